import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from tilewright import solver
from tilewright.editor.features.difficulty.balance.runs import Balancer
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.ui.plots import Line, Rule
from tilewright.engine import Cell
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Objective
from tilewright.levels.pack import Budgets, load_pack
from tilewright.solver.certificates import Standing, standing

from support.board import click, drag, pick, slot
from support.packs import quick_pack
from support.window import pump, wait_engine, wait_idle, wait_until

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def document(bench, level):
    document = bench.open_level(level.with_budget(2))
    bench.service(Balancer).choose_plays(document, 200)
    return document


@pytest.fixture
def panel(bench, document):
    panel = bench.panels.show("balance")
    pump()
    return panel


@pytest.fixture
def held(bench, monkeypatch):
    """Balance measures, and then waits for `held.release` before it returns."""
    wait_engine(bench)
    real, measured, release = solver.balance, threading.Event(), threading.Event()

    def slow(*args, **options):
        result = real(*args, **options)
        measured.set()
        release.wait(60)
        return result

    monkeypatch.setattr("tilewright.solver.batch.within.balance", slow)
    measured.release = release.set
    yield measured
    release.set()


def test_the_budget_is_one_undoable_edit_with_a_certificate(bench, document, panel, qtbot):
    before = document.level
    assert panel.heading.text() == "Not certified"
    qtbot.mouseClick(panel.go, LEFT)
    wait_idle(bench)
    expected = solver.balance(before, 0.7, plays=200)
    assert (document.level, document.undo_stack.count()) == (expected.apply(before), 1)
    assert panel.heading.text().startswith("Certified")
    (curve,) = (mark for mark in panel.plot.marks if isinstance(mark, Line))
    assert (curve.y, curve.band) == (expected.curve.rates, expected.curve.band())
    rules = {(mark.x, mark.y) for mark in panel.plot.marks if isinstance(mark, Rule)}
    assert rules == {(None, 0.7), (expected.budget, None)}

    document.edit("Rename", replace(document.level, name="Pond"))
    assert panel.heading.text().startswith("Certified")
    document.edit("Paint", replace(document.level, board=(".????", *before.board[1:])))
    assert panel.heading.text() == "Stale certificate"
    assert not any(isinstance(mark, Line) for mark in panel.plot.marks)
    document.undo_stack.setIndex(0)
    assert document.level == before


def test_a_result_for_a_changed_board_is_never_applied(bench, document, panel, held):
    bench.commands.run("measure.balance")
    wait_until(lambda: held.is_set() and any(isinstance(m, Line) for m in panel.plot.marks))
    assert panel.go.text() == "Cancel"
    painted = replace(document.level, board=(".????", *document.level.board[1:]))
    document.edit("Paint", painted)
    held.release()
    wait_idle(bench)
    assert (document.level, panel.go.text()) == (painted, "Balance")


def test_nor_if_it_changed_behind_another_tab_but_a_rename_is_no_change(bench, document, held):
    other = bench.open_level(document.level)
    for each in (document, other):
        bench.service(Balancer).start(each)
    wait_until(held.is_set)
    document.edit("One more move", document.level.with_budget(3))
    other.edit("Rename", replace(other.level, name="Pond"))
    held.release()
    wait_idle(bench)
    assert (document.level.moves, document.level.certificate) == (3, None)
    assert (other.level.name, standing(other.level)) == ("Pond", Standing.FRESH)


def test_stop_leaves_the_level_alone(bench, document, panel, held, qtbot):
    qtbot.mouseClick(panel.go, LEFT)
    wait_until(held.is_set)
    qtbot.mouseClick(panel.go, LEFT)
    held.release()
    wait_idle(bench)
    assert document.undo_stack.count() == 0


def test_a_target_out_of_reach_is_explained(bench, document, panel):
    hopeless = replace(document.level, objectives=(Objective(Goal.SCORE, 10**9),))
    document.edit("Ask too much", hopeless)
    bench.commands.run("measure.balance")
    wait_idle(bench)
    assert (document.level, panel.heading.text()) == (hopeless, "70% is out of reach")
    assert "at most 0.0%" in panel.detail.text()


def test_the_choices_reach_the_certificate(bench, document, panel, qtbot):
    assert "sees what will fall" in panel.bot.name.itemText(panel.bot.name.findData("peek"))
    qtbot.keyClicks(panel.bot.name, "n")
    panel.bot.strength.setValue(80)
    panel.target.setValue(50)
    qtbot.keyClick(panel.plays, Qt.Key.Key_Home)
    qtbot.mouseClick(panel.go, LEFT)
    wait_idle(bench)
    held = document.level.certificate
    assert (held.bot, held.target, held.plays) == (BotSpec("novice", skill=0.8), 0.5, 40)


def test_a_new_level_is_painted_balanced_and_exported(bench, dialogs, qtbot, tmp_path):
    def press(keys):
        QTest.keySequence(bench.window.focusWidget() or bench.window, QKeySequence(keys))
        pump()

    wait_until(bench.window.isActiveWindow)
    press("Ctrl+N")
    board, document = bench.service(Painting).board(), bench.document
    wait_until(board.hasFocus)
    for key, places in (("H", [Cell(0, 0)]), ("O", [Cell(5, 3)]), ("1", [Cell(3, 3), slot(3, 1)])):
        press(key)
        click(board, *places)
    press("J")
    drag(board, Cell(4, 2), Cell(4, 5))
    objectives = bench.panels.show("level").findChild(Objectives)
    objectives.add.click()
    pick("jelly")
    painted = document.level
    assert [painted[cell] for cell in (Cell(0, 0), Cell(5, 3), Cell(3, 3))] == [".", "*", "R"]
    assert (painted.refill.queues, len(painted.jelly)) == ({2: "R"}, 4)

    qtbot.keyClick(bench.panels.show("balance").plays, Qt.Key.Key_Home)
    press("Ctrl+B")
    wait_idle(bench)
    assert standing(document.level, 0.7) is Standing.FRESH
    problems = bench.panels.widget("problems")
    wait_until(lambda: "dead" in problems.verdict.text() or "reshuffle" in problems.verdict.text())

    dialogs.answer(zipped := tmp_path / "pack.zip")
    press("Ctrl+E")
    wait_idle(bench)
    assert load_pack(zipped).level(0) == document.level


def test_a_target_that_is_still_being_typed_is_the_one_balanced_to(bench, document, panel, qtbot):
    panel.target.setFocus()
    panel.target.selectAll()
    qtbot.keyClicks(panel.target, "40")
    qtbot.keyClick(panel.target, Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
    wait_idle(bench)
    assert document.level.certificate.target == 0.4
    assert panel.target.isEnabled()


def test_moves_that_were_certified_are_not_reported_as_seconds(bench, document, panel):
    bench.commands.run("measure.balance")
    wait_idle(bench)
    moves = document.level.moves
    document.edit("Time it", replace(document.level, moves=None, seconds=60))
    assert panel.detail.text().endswith(f"with a budget of {moves}.")


def balanced_in(bench, meter, pack, bot=None):
    """The Balance panel's heading and the live reading, once the first level is balanced."""
    bench.open_path(pack.path_of(0))
    panel = bench.panels.show("balance")
    if bot is not None:
        meter.choose_bot(bench.document, bot)
    bench.commands.run("measure.balance")
    wait_until(lambda: bench.document.level.certificate and meter.reading.rate)
    wait_idle(bench)
    return panel.heading.text(), meter.reading


def test_a_level_is_not_balanced_and_stale_at_once(bench, meter, tmp_path):
    heading, reading = balanced_in(
        bench, meter, quick_pack(tmp_path / "pack", 1), BotSpec("novice")
    )
    assert (heading, reading.verdict[0] == "Balanced") == ("Stale certificate", False)


def test_balance_keeps_to_the_packs_range_and_offers_no_budget_outside_it(bench, meter, tmp_path):
    pack = quick_pack(tmp_path / "pack", 1, budgets=Budgets(12, 14))
    heading, reading = balanced_in(bench, meter, pack)
    assert (bench.document.level.moves, heading.partition(":")[0]) == (14, "Off target")
    assert (reading.suggestion, reading.verdict[0]) == (None, "Too hard")
    assert reading.reason_to_tune == "No budget in its range meets its target."
