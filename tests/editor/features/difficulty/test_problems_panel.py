import threading
from dataclasses import replace

from PySide6.QtCore import Qt

from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.features.difficulty.problems import Checker
from tilewright.editor.features.painting.service import Painting
from tilewright.engine import Cell
from tilewright.solver.checks import origin

from support.conservatory import conservatory
from support.window import wait_until


def rows(bench):
    wait_until(lambda: bench.service(Checker).complete, 600)
    panel = bench.panels.show("problems")
    return [panel.item(row).text() for row in range(panel.count())]


def shown(bench):
    board = bench.service(Painting).board()
    return board.overlay(board.SHOWN)


def test_checks_follow_each_edit_and_a_click_shows_the_cells(bench, level, qtbot):
    document = bench.open_level(level)
    (verdict,) = rows(bench)
    assert verdict.startswith("No problems") and "random plays" in verdict
    document.edit("Paint", replace(level, board=("RRR??", *level.board[1:4], "??GGG")))
    panel = bench.panels.widget("problems")
    assert panel.verdict.text() == "Checking…"
    assert "red hexagon" in rows(bench)[0]
    middle = panel.visualItemRect(panel.item(0)).center()
    qtbot.mouseClick(panel.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert list(shown(bench).cells) == [Cell(0, 0), Cell(0, 1), Cell(0, 2)]
    bench.commands.run("measure.next_problem")
    assert list(shown(bench).cells) == [Cell(4, 2), Cell(4, 3), Cell(4, 4)]
    bench.commands.run("measure.balance")
    assert not any("Balancing" in job.title for job in bench.jobs.active)
    document.undo_stack.undo()
    assert rows(bench) == [verdict]


def test_a_spent_queue_is_marked(bench):
    bench.open_level(conservatory(route=["r2c2-r3c2"]))
    assert "column 4" in rows(bench)[0]
    bench.commands.run("measure.previous_problem")
    assert shown(bench).columns == (3,)


def test_what_needs_no_play_is_listed_before_the_rules_are_ready(bench, level, monkeypatch):
    monkeypatch.setattr(bench.jobs.engine, "ready", False)
    monkeypatch.setattr(bench.jobs.engine, "prepare", lambda: None)
    bench.open_level(replace(level, objectives=()))
    wait_until(lambda: "no objectives" in bench.panels.show("problems").item(0).text())
    bench.service(Meter).measure()
    wait_until(lambda: "Add an objective" in bench.service(Meter).reading.hindrance)
    assert not bench.service(Checker).complete


def test_an_edit_is_checked_off_the_ui_thread(bench, level, monkeypatch):
    threads = set()
    monkeypatch.setattr(origin, "losses", lambda _: threads.add(threading.current_thread()) or ())
    bench.open_level(level).edit("Paint", replace(level, board=("RRR??", *level.board[1:])))
    assert "red hexagon" in rows(bench)[0]
    bench.service(Meter).measure()
    wait_until(lambda: bench.service(Meter).reading.hindrance)
    assert threads and threading.main_thread() not in threads
