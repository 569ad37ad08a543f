from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tilewright.editor.edits.rebasing import rebased
from tilewright.editor.features.elements.trial import first_moves
from tilewright.editor.frame.documents.fitting import joined
from tilewright.engine import Cell, Game
from tilewright.engine.charge import Effect
from tilewright.engine.elements import Placed
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import load, save
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file import validate
from tilewright.levels.rulebook_file import pack_rulebook_path, save_rulebook

from support.rulebook_editor import agreeing, click, edit, field, files, on_disk, type_in
from support.window import choose_game, pump, wait_engine, wait_idle
from support.workspace import SMALL, write_pack

SAGA, MODERN, CANDY = (PRESETS[name] for name in ("saga", "modern", "candy-kit"))
FISH = Cell(1, 1)


@pytest.fixture
def folder(tmp_path):
    """Under saga: a and b have a fish, c crosses holes, and d is classic."""
    folder = write_pack(tmp_path / "pack")
    # Nothing else names the fish, so that it can be deleted.
    lone = SAGA.without("fish_parcel").with_charges(replace(SAGA.charges["fry"], counts_as=None))
    save_rulebook(lone, pack_rulebook_path(folder))
    blank = SMALL.under(on_disk(folder))
    fired = (Objective(Goal.FIRED, 2, charge="fish"),)
    fishy = replace(blank, charges={FISH: "fish"}, objectives=fired).with_boosters("fish")
    crossing = replace(blank, rules=replace(blank.rules, holes="cross"))
    for name, level in zip("abc", (fishy, fishy, crossing), strict=True):
        save(replace(level, name=name), folder / f"{name}.json")
    return folder


def choose(view, name, words):
    box = field(view, name)
    box.activated.emit(box.findText(words))


def pick(words):
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, words)
    QTest.keyClick(search, Qt.Key.Key_Return)
    pump()


def test_each_sample_s_first_move_is_legal_and_makes_what_it_shows():
    for book in (SAGA, MODERN, CANDY):
        shown = [(first_moves.of_charge(it, book), Goal.FIRED, it, None) for it in book.charges]
        shown += [
            (first_moves.of_shape(it.shape, book), Goal.CHARGES, it.earns, None)
            for it in book.shapes
            if it.earns
        ]
        shown += [
            (first_moves.of_pair(it.first, it.second, book), Goal.PAIRS, it.first, it.second)
            for it in book.pairs[::3]
            if it.second
        ]
        for level, goal, charge, partner in shown:
            level = replace(level, objectives=(Objective(goal, 1, charge=charge, partner=partner),))
            game = Game(level, 1)
            game.play(level.route[0])
            assert not validate(level) and game.outcome == "won", (book.preset, goal, charge)


def test_a_new_charge_is_earned_by_a_square_and_pairs_with_a_burst(bench, tmp_path):
    wait_engine(bench)
    folder = write_pack(tmp_path / "pack")
    view, _ = edit(bench, folder / "a.json", None)
    view.parts.setCurrentIndex(2)
    click(view.new)
    pick("nothing")
    view.window().activateWindow()
    type_in(view.heading.name, "Star")
    choose(view, "It is", "A piece with no kind")
    click(field(view, "A tap"))
    choose(view, "Diamond", "No diamond")
    assert any("does nothing" in it.text() for it in view.forms.findChildren(QLabel))
    assert view.warning.isVisible() and on_disk(folder).charges["star"].effect.diamond == 2
    choose(view, "Rows", "3 rows")
    assert view.heading.sentence.text().endswith("When cleared or tapped it hits 3 rows.")
    assert on_disk(folder).charges["star"].effect == Effect(rows=3)

    view.show_page(view.shapes)
    click(view.shapes.table.add)
    pick("square")
    choose(view, "Earns", "Star")
    wait_idle(bench)
    click(view.trial.show_me)
    assert "star" in view.trial.game.position.charges.values()

    view.show_page(view.pairs)
    grid = view.pairs.table.grid
    at = grid.visualItemRect(grid.item(5, 3)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=at)
    click(field(view, "Has an effect of its own"))
    assert on_disk(folder).pair("burst", "star").effect == Effect(rows=3, square=1)

    bench.commands.run("edit.undo")
    bench.commands.run("edit.undo")
    assert view.page is view.shapes and on_disk(folder).pairs == ()

    view.shapes.table.lines.setCurrentRow(2)
    for _ in range(2):  # the second would leave no shape to five in a line
        click(view.shapes.table.up)
    assert view.warning.isVisible() and "move it up" in view.warning.text()
    assert [it.shape for it in on_disk(folder).shapes] == ["five", "four", "cross", "square"]


def test_a_charge_in_use_goes_only_with_consent_and_comes_back(bench, folder, dialogs):
    view, document = edit(bench, folder / "a.json", None)
    view.show_page(view.charges, "burst")
    assert view.usage.count.text() == "A change reaches 3 levels." and not view.delete.isVisible()
    view.show_page(view.charges, "fish")
    assert view.usage.count.text() == "A change reaches 2 levels."
    before, level = files(folder), document.level
    listed = agreeing()
    click(view.delete)
    assert listed[0][1] == "b: 1 charge removed, 1 booster removed, 1 objective dropped"
    assert not load(folder / "b.json").charges and not document.level.rules.boosters
    bench.commands.run("edit.undo")
    assert (files(folder), document.level) == (before, level)
    view.book.edit("Earn", lambda it: replace(it, shapes=(replace(it.shapes[0], earns="fish"),)))
    view.show_page(view.charges, "fish")
    click(view.delete)
    assert "five in a line" in dialogs.shown[-1][1] and "fish" in on_disk(folder).charges


def test_levels_follow_the_rulebook_s_ways_and_undo_gives_back_their_own(bench, folder):
    bench.open_path(folder / "c.json")
    document, book, before = bench.document, bench.rulebooks.of_pack, files(folder)
    ways = replace(SAGA.rules, holes="cross", dead="deal")
    book.edit("Ways", lambda it: replace(it, rules=ways), consent=lambda _: False)
    assert document.level.rules == ways and load(folder / "b.json").rules.holes == "cross"
    book.undo_stack.undo()
    assert document.level.rules == replace(SAGA.rules, holes="cross")
    assert files(folder) == before and not document.modified


def test_a_pack_moves_to_another_game_in_one_step(bench, folder):
    bench.open_path(folder / "d.json")
    classic, before = bench.document, files(folder)
    choose_game("Modern")
    bench.commands.run("pack.game")
    for _ in range(2):
        for level in (classic.level, *(load(folder / f"{name}.json") for name in "ad")):
            assert level.has_taps and level.rules.opening == "painted"
            assert level.rulebook.path == pack_rulebook_path(folder)
        assert load(folder / "a.json").charges == {FISH: "fish"} and not classic.modified
        assert "wheel" not in on_disk(folder).charges
        bench.commands.run("edit.undo")
        assert files(folder) == before
        assert classic.level.rulebook is CLASSIC and not classic.modified
        bench.commands.run("edit.redo")


def test_a_studio_s_own_work_stays_when_its_game_changes():
    egg, crate = catalogue()["egg"], replace(CANDY["crate"], name="bale")
    own = CANDY.with_elements(egg, crate).with_charges(replace(CANDY.charges["burst"], name="pop"))
    moved = rebased(own, MODERN, ["thick_syrup"])
    assert moved["egg"] == egg and moved["crate"] == replace(MODERN["crate"], name="bale")
    assert "syrup" in moved and "honey" not in moved
    assert moved.charges["burst"] == replace(MODERN.charges["burst"], name="pop")
    assert rebased(SAGA, CLASSIC) is CLASSIC


def test_a_level_does_not_join_a_pack_that_would_play_it_otherwise():
    level = place(SMALL.under(CLASSIC.with_elements(catalogue()["egg"])), Placed("egg", FISH))
    assert "egg" in joined(CLASSIC, level)
    with pytest.raises(ValueError, match="scoring"):
        joined(SAGA, level)
