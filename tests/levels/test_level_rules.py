"""Levels in format 2, and how their rules follow them into packs, zips, logs and saves."""

import json
import re
import shutil
import zipfile
from base64 import b64encode
from dataclasses import replace

import jsonschema
import pytest

from tilewright.engine import Cell, Game, Goal, Level, Mode, Objective, Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import attempts, load, load_pack, save, save_rulebook, templates, validate
from tilewright.levels.errors import NewerVersion
from tilewright.levels.level_file import dumps, from_data, loads, to_data
from tilewright.levels.rulebook_file.pictures import without_pictures
from tilewright.levels.saves import Saves
from tilewright.levels.schema import json_schema
from tilewright.solver import simulate

from support.attempts import attempt_at
from support.files import DATA, FULL, refusal
from support.orchard import BOX, HARVEST, ORCHARD, orchard_pack, png
from support.random_rulebooks import random_game

SAMPLE = DATA / "formats" / "level-2.json"
SHARED = "rules/rulebook.json"
USED = ORCHARD.without("seeder")
SMALL = {"format": 2, "rulebook": SHARED, "board": ["???", "???", "??."], "moves": 5}


@pytest.fixture
def pack(tmp_path):
    return orchard_pack(tmp_path / "pack", levels=2)


def rules_in(path):
    return json.loads(path.read_bytes()).get("rulebook")


def test_the_stored_samples_open_whole_and_are_written_the_same():
    assert load(SAMPLE) == HARVEST
    assert dumps(HARVEST, SAMPLE) == SAMPLE.read_text("utf-8")
    embedded = (DATA / "formats" / "level-2-embedded.json").read_text("utf-8")
    assert loads(embedded) == replace(HARVEST, rulebook=USED)
    assert dumps(HARVEST) == embedded


def test_any_level_comes_back_the_same_and_fits_the_schema(tmp_path):
    validator = jsonschema.Draft202012Validator(json_schema())
    for level in (HARVEST, *(one.example for one in templates()), *map(random_game, range(20))):
        save(level, path := tmp_path / "a.json")
        assert load(path) == level
        assert play_hash(loads(dumps(level))) == play_hash(level)
        validator.validate(json.loads(path.read_bytes()))
    assert not validator.is_valid(SMALL | {"format": 1})


def test_a_floor_over_the_whole_board_takes_a_line_for_each_row():
    lawn = tuple(Placed("grass", Cell(row, col)) for row in range(9) for col in range(9))
    level = Level(("?" * 9,) * 9, 5, rulebook=ORCHARD, elements=lawn[:10] + lawn[11:])
    (entry,) = to_data(level)["elements"]
    assert entry["cells"][:3] == ["r1c1:r1c9", "r2c1 r2c3:r2c9", "r3c1:r3c9"]
    assert len(entry["cells"]) == 9


def test_a_hand_written_list_may_use_rectangles_and_the_elements_own_size():
    listed = [
        {"element": "grass", "cells": ["R2C2:r1c1, r1c3"]},
        {"element": "shed", "cells": ["r1c1"]},
    ]
    level = from_data(SMALL | {"board": ["@@?", "@@?", "???"], "elements": listed}, SAMPLE)
    assert Placed("shed", Cell(0, 0), size=(2, 2)) in level.placed
    grass = {str(one.cell) for one in level.placed if one.element == "grass"}
    assert grass == {"r1c1", "r1c2", "r1c3", "r2c1", "r2c2"}


def test_format_1_is_written_whenever_it_says_everything(pack):
    save(FULL, pack / "classic.json")
    assert (pack / "classic.json").read_text("utf-8") == dumps(FULL)
    assert to_data(FULL)["format"] == 1
    assert to_data(replace(FULL, rulebook=CLASSIC.with_elements(BOX)))["format"] == 1
    for later in (replace(FULL, route_outcome="expired"), Level(("???", "???", "??_"), 1)):
        assert to_data(later)["format"] == 2 and loads(dumps(later)) == later


def at(element, cells="r1c1", **more):
    return {"element": element, "cells": [cells]} | more


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            {"elements": [at("gras", "r1c1:r1c2")]},
            "elements.gras r1c1, r1c2: the rulebook has no element 'gras'; did you mean 'grass'?",
        ),
        (
            {"board": ["@@?", "@@?", "???"], "elements": [at("shed"), at("shed", "r2c1")]},
            "elements.shed r2c1: shed overlaps the shed at r1c1, in r2c1",
        ),
        ({"elements": [at("shed", "r3c1")]}, "shed reaches off the board"),
        ({"elements": [at("grass", "r3c3")]}, "cannot lie on the hole at r3c3"),
        ({"elements": [at("grass", hits=3)]}, "grass has 1 to 2 hits, not 3"),
        ({"elements": [at("seeder")]}, "the board must have @"),
        (
            {"board": ["@??"] + ["???"] * 2, "elements": [at("box")]},
            "needs one of the level's kinds",
        ),
        ({"board": ["@??"] + ["???"] * 2}, "the board has @ at r1c1"),
        ({"board": ["@??"] + ["???"] * 2, "elements": [at("seeder", "a1")]}, "seeder.cells: 'a1'"),
        ({"board": ["_??"] + ["???"] * 2, "charges": {"r1c1": "burst"}}, "the cell is empty"),
        ({"elements": [at("grass", "r1c1:r999c999")]}, "larger than any board"),
        ({"elements": [at("grass", "r1c1:r16c16")] * 25}, "the limit is 6,144"),
        ({"objectives": [{"type": "destroy", "element": "bx"}]}, "did you mean 'box'?"),
        (
            {"objectives": [{"type": "destroy"}]},
            "objectives[#1].element: a destroy objective needs",
        ),
        ({"objectives": [{"type": "deliver", "element": "box"}]}, "cannot be counted by 'deliver'"),
        (
            {"rulebook": "gone.json", "elements": [at("grass")]},
            "'gone.json': there is no such file",
        ),
        ({"rulebook": "clasic"}, "did you mean 'classic'?"),
        ({"rulebook": "/rules/rulebook.json"}, "from the level's own folder"),
        ({"rulebook": {"format": 1, "elements": [{"id": "a"}]}}, "rulebook.elements.a.layer"),
        ({"rulebook": 3, "elements": [at("grass")]}, "rulebook: expected text or an object"),
        ({"format": 1}, 'rulebook: this needs "format": 2'),
    ],
)
def test_one_fault_gives_one_problem(change, said):
    message = refusal(from_data, SMALL | change, SAMPLE)
    assert said in message and "\n" not in message


def test_text_that_is_in_no_folder_cannot_name_a_file():
    assert "open that file instead" in refusal(loads, SAMPLE.read_bytes(), "the clipboard")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("1.json", '"shed"', '"barn"', "no element 'barn'"),
        ("1.json", '"board"', "<<<<<<< ", "not JSON"),
        ("1.json", SHARED, "gone.json", "no such file"),
        (SHARED, '"format": 1', '"format": 2', "newer Tilewright"),
        (SHARED, '"hits": 4', '"hits": 44', "elements.shed.hits"),
    ],
)
def test_a_file_that_cannot_be_read_whole_is_not_saved_over(pack, file, old, new, said):
    (pack / file).write_text((pack / file).read_text("utf-8").replace(old, new), "utf-8")
    before = (pack / "1.json").read_bytes()
    assert said in refusal(load, pack / "1.json")
    assert said in refusal(save, FULL, pack / "1.json")
    assert (pack / "1.json").read_bytes() == before


def test_a_level_is_not_saved_over_a_rulebook(pack):
    assert "this is a rulebook" in refusal(save, FULL, pack / SHARED)
    assert load_pack(pack).rulebook == ORCHARD


def test_a_level_that_was_read_follows_a_change_to_its_rulebook(pack):
    smaller = ORCHARD.without("gate")
    kept = tuple(one for one in HARVEST.elements if one.element != "gate")
    save_rulebook(smaller, pack / SHARED)
    save(level := replace(HARVEST, rulebook=smaller, elements=kept), pack / "1.json", was_read=True)
    assert load(pack / "1.json") == level and rules_in(pack / "1.json") == SHARED
    (pack / SHARED).write_bytes(b'{"format": 9}')
    with pytest.raises(NewerVersion):
        save(level, pack / "1.json", was_read=True)


@pytest.mark.parametrize(
    ("place", "named"),
    [
        ("pack/3.json", SHARED),
        ("pack/drafts/a.json", f"../{SHARED}"),
        ("a.json", f"pack/{SHARED}"),
        ("twin/a.json", SHARED),
        ("desk/a.json", None),
        ("rival/a.json", None),
    ],
)
def test_a_level_saved_elsewhere_stays_whole(pack, tmp_path, place, named):
    save_rulebook(ORCHARD, tmp_path / "twin" / SHARED)
    save_rulebook(ORCHARD.with_elements(replace(BOX, points=5)), tmp_path / "rival" / SHARED)
    (path := tmp_path / place).parent.mkdir(exist_ok=True)
    save(load(pack / "1.json"), path)
    if named:
        assert rules_in(path) == named and load(path) == HARVEST
    else:
        shutil.rmtree(pack)
        assert load(path) == replace(HARVEST, rulebook=USED)


def test_rules_that_differ_from_their_file_are_embedded_only_if_the_level_uses_them(pack):
    level = load(path := pack / "1.json")
    save(replace(level, moves=3, rulebook=level.rulebook.without("seeder")), path)
    assert rules_in(path) == SHARED
    dearer = replace(BOX, points=5)
    save(replace(level, rulebook=level.rulebook.with_elements(dearer)), path)
    assert load(path).rulebook["box"] == dearer and load_pack(pack).rulebook == ORCHARD
    save(level, path)
    assert rules_in(path) == SHARED


def test_a_redrawn_picture_does_not_part_an_open_level_from_its_pack(pack):
    level = load(path := pack / "1.json")
    (pack / "rules" / "pictures" / "box-2.png").write_bytes(png(7))
    save(replace(level, moves=3), path)
    assert rules_in(path) == SHARED and load(path).rulebook["box"].pictures[1].data == png(7)


def test_a_hand_written_path_is_kept(pack, tmp_path):
    (path := tmp_path / "other" / "a.json").parent.mkdir()
    path.write_text(text := json.dumps(SMALL | {"rulebook": f"../pack/{SHARED}"}), "utf-8")
    save(load(path), path)
    assert path.read_text("utf-8") == text
    save(replace(load(path), moves=6), path)
    assert rules_in(path) == f"../pack/{SHARED}"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            {"rulebook": ORCHARD.with_elements(replace(BOX, blast=99))},
            "rulebook.elements.box.blast",
        ),
        ({"rulebook": CLASSIC, "objectives": ()}, "the rulebook has no element"),
        ({"elements": ()}, "no block or piece is listed"),
        ({"objectives": (Objective(Goal.YIELD, 1, element="box"),)}, "cannot be counted"),
    ],
)
def test_a_level_made_in_code_is_checked_before_it_is_played(change, said):
    level = replace(HARVEST, **change)
    assert said in str(validate(level)[0])
    with pytest.raises(ValueError, match=said):
        simulate(level, plays=1)


def test_a_placed_value_of_the_wrong_type_is_named():
    level = Level(("???",) * 3, 1, rulebook=ORCHARD, elements=(Placed("grass", Cell(0, 0), "2"),))
    assert "hits" in str(validate(level)[0])


def zipped(folder):
    return shutil.make_archive(str(folder), "zip", folder.parent, folder.name)


def test_a_packs_levels_share_one_rulebook_in_a_folder_and_in_a_zip(pack):
    archive = load_pack(zipped(pack))
    for opened in (load_pack(pack), archive):
        assert [entry.file for entry in opened.entries] == ["1.json", "2.json"]
        assert opened.level(0).rulebook is opened.level(1).rulebook is opened.rulebook
        assert opened.level(0) == HARVEST
        shutil.rmtree(pack, ignore_errors=True)
    assert load_pack(DATA / "levels").rulebook is CLASSIC


def test_a_level_in_a_zip_finds_nothing_outside_it(pack, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.json", json.dumps(SMALL | {"rulebook": f"../pack/{SHARED}"}))
    assert "no such file in the zip" in refusal(load_pack(tmp_path / "a.zip").level, 0)


def test_a_copy_of_a_pack_has_its_rules(pack, tmp_path):
    rival = ORCHARD.with_elements(replace(BOX, points=5))
    save_rulebook(rival, pack / "rules" / "rival.json")
    (pack / "2.json").write_text(SAMPLE.read_text().replace(SHARED, "rules/rival.json"))
    source, copy = load_pack(zipped(pack)), tmp_path / "copy"
    source.copy_shared(copy)
    for index in (0, 1):
        source.copy_level(index, copy)
    assert (copy / "1.json").read_bytes() == (pack / "1.json").read_bytes()
    assert load(copy / "1.json") == HARVEST
    assert load(copy / "2.json").rulebook["box"] == rival["box"]


def test_a_log_replays_without_the_pack_and_holds_no_pictures(pack):
    line = attempts.dumps(attempt_at(load(pack / "1.json")))
    assert json.loads(line)["format"] == 2 and "pictures" not in line and "seeder" not in line
    assert json.loads(attempts.dumps(attempt_at()))["format"] == 1
    (attempt,) = attempts.read_log(DATA / "formats" / "attempts-2.jsonl").attempts
    assert attempt.level_hash == play_hash(HARVEST)
    assert attempt.level.rulebook["box"].called() == "apple box"
    game = Game(attempt.level, attempt.seed, attempt.mode)
    assert all(map(game.advance, attempt.route))
    assert (game.outcome, game.position.score) == (attempt.outcome, attempt.score)


def test_a_run_in_progress_keeps_its_rules_and_leaves_the_pictures_to_its_pack(tmp_path):
    saves = Saves(tmp_path, pytest.fail)
    saves.save_run(attempt_at(HARVEST))
    assert saves.run(Mode.CAMPAIGN).level.rulebook == without_pictures(USED) != USED
    shutil.copy(DATA / "formats" / "player-run-2.json", tmp_path / "run-campaign.json")
    assert saves.run(Mode.CAMPAIGN) == attempt_at(replace(HARVEST, rulebook=USED))


@pytest.mark.parametrize("text", [b64encode(b"<svg><script/></svg>").decode(), "not base64!"])
def test_an_embedded_picture_that_is_refused_is_saved_as_it_was(tmp_path, text):
    name, data = BOX.pictures[0].file, to_data(HARVEST)
    data["rulebook"]["files"][name] = text
    level = from_data(data, "harvest.json")
    refused = level.rulebook[BOX.id].pictures[0]
    assert refused.fault and not refused.data

    save(replace(level, moves=7), alone := tmp_path / "alone.json")
    assert json.loads(alone.read_bytes())["rulebook"]["files"][name] == text

    save_rulebook(level.rulebook, shared := tmp_path / "pack" / SHARED)
    assert json.loads(shared.read_bytes())["files"] == {name: text}
    assert not (shared.parent / name).exists()

    mended = replace(level, rulebook=level.rulebook.with_elements(BOX))
    assert text not in dumps(mended)


@pytest.mark.parametrize("kind", [" ", "red", "RG", "?", "é"])
def test_a_count_of_tiles_is_refused_unless_it_names_one_kind(kind):
    data = json.loads(dumps(HARVEST))
    gate = next(one for one in data["elements"] if one["element"] == "gate")
    gate["until"] = {"type": "collect", "kind": kind, "count": 5}
    said = refusal(loads, json.dumps(data))
    assert re.search(r"elements\.gate r\dc\d: a kind is one letter from A to Z", said)
