"""Elements in the kits and in drawings, and imports into a pack with a rulebook."""

import contextlib
import json
import shutil
from dataclasses import replace

import pytest

from tilewright.engine import Cell
from tilewright.engine.elements import Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Goal, Objective
from tilewright.engine.presets import CANDY_KIT
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import load, load_pack, save
from tilewright.levels.converting import conversions
from tilewright.levels.destination import Destination
from tilewright.levels.formats import WRITABLE, read_data
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.transfer import Import

from support.files import IMPORTS, read, refusal, warned
from support.random_rulebooks import random_game
from support.studio import STUDIO, change_element, level_with, studio_pack

KITS = pytest.mark.parametrize("key", ["candy-kit", "jelly-garden"])
REDS = Objective(Goal.COLLECT, 9, "R")


@KITS
def test_a_kit_gets_stand_ins_and_each_loss_is_named(key):
    level = level_with(
        Placed("egg", Cell(0, 0)),
        Placed("steel_box", Cell(0, 1), 3),
        Placed("chain", Cell(0, 2)),
        Placed("mailbox", Cell(0, 3)),
        Placed("crate", Cell(0, 4)),
        objectives=(REDS, Objective.on("mailbox", Goal.YIELD, 5)),
        rulebook=STUDIO.with_elements(replace(STUDIO["crate"], stops_beams=True)),
    )
    written = WRITABLE[key].write(level, 1)
    back = read(written.data).level
    assert (back.board[0], back.objectives[0]) == ("?1?#1?", REDS)
    assert [(one.cell, back.rulebook[one.element].swappable) for one in back.elements] == [
        (Cell(0, 2), False)
    ]
    assert warned(written, "geodes", "left out", "r1c1")
    assert warned(written, "steel boxes", "as crates, by the kit's rule", "r1c2")
    assert warned(written, "chains", "as locks (r1c3)")
    assert warned(written, "rule for crates", "stops_beams")
    assert warned(written, "letters", "goal is left out")


@pytest.mark.parametrize(
    ("key", "counts"), [("candy-kit", {"cherry": 3}), ("jelly-garden", {"acorn": 2, "berry": 1})]
)
def test_cargo_is_counted_as_the_kits_and_a_level_with_no_goal_left_is_refused(key, counts):
    goals = [Objective.on("acorn", Goal.DELIVER), Objective.on("berry", Goal.DELIVER)]
    cargo = [Placed("acorn", Cell(0, 0)), Placed("acorn", Cell(0, 1)), Placed("berry", Cell(0, 2))]
    written = WRITABLE[key].write(level_with(*cargo, objectives=goals), 1)
    back = read(written.data).level
    assert {one.element: one.count for one in back.objectives if one.element} == counts
    with pytest.raises(CannotHold, match="cannot count geodes"):
        WRITABLE[key].write(level_with(Placed("egg", Cell(0, 0))), 1)


def test_a_refusal_names_the_levels_own_goal_and_not_its_stand_in():
    goals = [Objective.on("steel_box", Goal.DESTROY)]
    with pytest.raises(CannotHold, match=r"this level's is steel boxes$"):
        WRITABLE["jelly-garden"].write(
            level_with(Placed("steel_box", Cell(0, 0)), objectives=goals), 1
        )


@KITS
def test_no_element_of_any_rulebook_is_lost_in_silence(key):
    told = 0
    for level in map(random_game, range(12)):
        with contextlib.suppress(CannotHold):
            level = replace(level, objectives=level.objectives[-1:])
            written = WRITABLE[key].write(level, 1)
            read(written.data)
            for each in level.sorts.keys() - {it.id for it in CLASSIC}:
                told += 1
                assert warned(written, level.rulebook[each].called(2))
    assert told > 10


def drawn(text):
    return read_data(text, "sample", None, STUDIO)[0].level


def test_a_sheet_names_the_rulebooks_elements_kinds_and_goals():
    level = drawn(
        "Geodes,,,\n"
        'goal,"collect 2 geodes, all steel boxes and 10 letters, 8 ruby",,\n'
        "Geode,ruby + chain 2,Steel box 2,green colour box 3\n"
        "cupboard 6,cupboard 6,?,jelly 2\n"
        "cupboard 6,cupboard 6,mailbox,crate 2 + padlock\n"
    )
    assert (level.name, level.board) == ("Geodes", ("@R@@", "@@??", "@@@2"))
    assert set(level.placed) == {
        Placed("egg", Cell(0, 0)),
        Placed("chain", Cell(0, 1), 2),
        Placed("steel_box", Cell(0, 2), 2),
        Placed("colour_box", Cell(0, 3), 3, "G"),
        Placed("cupboard", Cell(1, 0), 6, size=(2, 2)),
        Placed("jelly", Cell(1, 3), 2),
        Placed("mailbox", Cell(2, 2)),
        Placed("crate", Cell(2, 3), 2),
        Placed("padlock", Cell(2, 3)),
    }
    assert level.objectives == (
        Objective(Goal.DESTROY, 2, element="egg"),
        Objective(Goal.DESTROY, element="steel_box"),
        Objective(Goal.YIELD, 10, element="mailbox"),
        Objective(Goal.COLLECT, 8, "R"),
    )


def test_typed_text_names_elements_too():
    level = drawn("goal geodes\nR egg G\nsteel_box2 _ R\negg egg egg")
    assert level.board == ("R@G", "@_R", "@@@")
    assert "r1c2: 'PIANO' is not a piece" in refusal(drawn, "R,piano,G\nG,B,R\nB,R,G")
    assert "is not a piece" in refusal(drawn, "R,crate + stone,G\nG,B,R\nB,R,G")
    assert "1 to 3 hits, not 9" in refusal(drawn, "R,steel box 9,G\nG,B,R\nB,R,G")


def imported(paths, folder):
    batch = Import(paths, Destination(folder))
    warnings = [warning for task in batch.tasks for warning in task.run().warnings]
    batch.finish()
    return " ".join(warnings)


def names_the_packs(path):
    return json.loads(path.read_text("utf-8"))["rulebook"] == "rules/rulebook.json"


def test_a_pack_comes_back_from_tiled_with_one_rulebook(tmp_path):
    pack = studio_pack(tmp_path / "pack")
    for task in conversions([pack.folder], WRITABLE["tmx"], Destination(tmp_path / "maps")):
        task.run()
    assert imported([tmp_path / "maps"], tmp_path / "back") == ""
    back = load_pack(tmp_path / "back")
    assert [back.level(i) for i in range(len(back.entries))] == list(map(pack.level, range(3)))
    assert all(names_the_packs(back.path_of(index)) for index in range(3))


def test_foreign_levels_join_the_packs_rulebook(tmp_path):
    pack = studio_pack(tmp_path / "pack")
    (tmp_path / "typed.txt").write_text("goal geodes\nR geode G\nG B R\nB R G", "utf-8")
    said = imported([tmp_path / "typed.txt", IMPORTS / "candy-kit.json"], pack.folder)
    assert load(pack.folder / "typed.json").elements == (Placed("egg", Cell(0, 1)),)
    assert names_the_packs(pack.folder / "typed.json")
    assert load(pack.folder / "candy-kit.json").rulebook == CANDY_KIT
    assert "keeps its own rules, of the candy-kit preset" in said and pack.rulebook == STUDIO


def test_a_kits_levels_share_a_rulebook_which_later_ones_take_as_it_is_then(tmp_path):
    imported([IMPORTS / "candy-kit.json"] * 2, tmp_path / "pack")
    assert names_the_packs(tmp_path / "pack" / "candy-kit-2.json")
    change_element(tmp_path / "pack", "honey", hit_points=25)
    late = shutil.copy(IMPORTS / "candy-kit.json", tmp_path / "late.json")
    assert "plays by the pack's rulebook" in imported([late], tmp_path / "pack")
    assert load(tmp_path / "pack" / "late.json").rulebook["honey"].hit_points == 25
    imported([late], tmp_path / "alone")
    assert [path.name for path in (tmp_path / "alone").iterdir()] == ["late.json"]


def test_a_pack_gains_new_elements_and_keeps_its_own_rules(tmp_path):
    pack = studio_pack(tmp_path / "pack")
    own = STUDIO.with_elements(replace(STUDIO["egg"], id="pearl", name="", pictures=()))
    level = level_with(Placed("egg", Cell(0, 0)), Placed("pearl", Cell(0, 1)), rulebook=own)
    save(level, tmp_path / "new.json")
    change_element(pack.folder, "egg", falls=False)
    said = imported([tmp_path / "new.json"], pack.folder)
    assert "Added to the pack's rulebook: pearl" in said and "another rule for geodes" in said
    assert "pearl" in pack.rulebook and not load(pack.folder / "new.json").rulebook["egg"].falls


def test_levels_of_one_batch_do_not_change_each_other(tmp_path):
    first = studio_pack(tmp_path / "a").folder
    second = shutil.copytree(first, tmp_path / "b")
    change_element(second, "egg", falls=False)
    sources = [first / "1.json", second / "1.json"]
    assert "keeps its own rules" in imported(sources, tmp_path / "both")
    for source, name in zip(sources, ("1.json", "1-2.json"), strict=True):
        assert play_hash(load(tmp_path / "both" / name)) == play_hash(load(source))
