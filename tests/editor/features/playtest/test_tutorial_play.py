"""Recording, editing and playing a tutorial in the playtest, and taking extra moves."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.edits import delete_rows, insert_column, resize, turn
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.tutorials import shifted
from tilewright.editor.features.playtest.fixtures import keep_tutorial, pin_route
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.engine import Cell, Game, Goal, Objective, Outcome, Swap

from support.player import click, click_swap, press, settle
from support.tutorials import FIRST, ILLEGAL, LESSON, SECOND, with_actions
from support.window import wait_until

Key, Ctrl = Qt.Key, Qt.KeyboardModifier.ControlModifier
UNTAUGHT = replace(LESSON, tutorial=())
HARD = replace(UNTAUGHT, moves=1, objectives=(Objective(Goal.COLLECT, 400, "R"),))


def move(page, swap):
    click_swap(page.board, swap)
    settle(page.board)


def actions(level):
    return [str(step.action) for step in level.tutorial]


def test_steps_are_recorded_by_playing_and_edited_with_undo(bench, play):
    page = play(UNTAUGHT)
    document, tab = bench.document, bench.panels.widget("playtest").tutorial
    page.session.set_seed(21)
    press(bench.window, Key.Key_T)
    move(page, ILLEGAL)
    assert document.level == UNTAUGHT
    move(page, FIRST)
    (step,) = document.level.tutorial
    assert (step.action, document.level.seed) == (FIRST, 21)
    assert step.bright >= {Cell(0, 0), Cell(0, 1), *FIRST}
    QTest.keyClicks(tab.caption, "Hi <b>")
    second = page.session.timeline.game.legal_swaps()[0]
    move(page, second)
    assert [(it.action, it.caption) for it in document.level.tutorial] == [
        (FIRST, "Hi <b>"),
        (second, ""),
    ]
    assert Game(document.level, 5).advance(FIRST)

    press(bench.window, Key.Key_Z, Ctrl)
    assert len(document.level.tutorial) == page.session.timeline.cursor == 1
    click(tab.buttons["bright"])
    for cell in (Cell(5, 5), Cell(0, 0), FIRST.a):
        click(page.board, page.board.cell_rect(cell).center().toPoint())
    assert document.level.tutorial[0].bright == (step.bright | {Cell(5, 5)}) - {Cell(0, 0)}
    assert page.session.timeline.cursor == 0 and page.tutor.coach.step.caption == "Hi <b>"
    for _ in range(4):
        document.undo_stack.undo()
    assert document.level == UNTAUGHT and page.tutor.coach.step is None


def test_recording_over_a_step_keeps_the_captions_and_shows_what_it_broke(bench, play):
    page, other = play(with_actions(LESSON, SECOND, FIRST)), bench.panels.widget("playtest")
    QTest.keyClicks(other.tutorial.caption, "Mine")
    press(bench.window, Key.Key_T)
    move(page, FIRST)
    level = bench.document.level
    assert actions(level) == [str(FIRST)] * 2 and level.tutorial[0].caption == "Mine"
    assert other.tutorial.problem.text().startswith("Step 2 of the tutorial")
    other.tutorial.steps.setCurrentRow(1)
    click(other.tutorial.buttons["delete_step"])
    assert bench.document.level.tutorial == level.tutorial[:1]
    assert not other.tutorial.problem.text()


def test_a_step_shows_refuses_other_moves_and_comes_back_on_rewinding(bench, play):
    page = play(replace(LESSON, moves=None, seconds=60))
    coach, session = page.tutor.coach, page.session
    assert (coach.step, coach.heading) == (LESSON.tutorial[0], "Step 1 of 2")
    corner = page.board.cell_rect(Cell(5, 0)).center().toPoint()
    move(page, SECOND)
    dim = page.board.grab().toImage().pixelColor(corner).value()
    assert session.timeline.cursor == 0 and "Only r2c3-r1c3 is" in page.status.detail.text()
    press(bench.window, Key.Key_H)
    wait_until(lambda: page.board.hint == FIRST)
    move(page, Swap(FIRST.b, FIRST.a))
    assert coach.step == LESSON.tutorial[1] and not session.stopwatch.running
    assert session.timeline.seconds_left == 57
    move(page, SECOND)
    assert coach.step is None and session.stopwatch.running
    assert page.board.grab().toImage().pixelColor(corner).value() > 1.5 * dim
    press(bench.window, Key.Key_Left, Ctrl)
    assert coach.step == LESSON.tutorial[1]
    press(bench.window, Key.Key_R)
    assert coach.step == LESSON.tutorial[0]


def test_nothing_that_is_kept_takes_the_tutorials_seed_away():
    timeline = Timeline(LESSON, 8)
    timeline.load([FIRST])
    for keep in (pin_route, keep_tutorial):
        with pytest.raises(ValueError, match="play with seed 7"):
            keep(LESSON, timeline)


def test_steps_follow_the_cells_that_an_edit_moves():
    flipped = turn(LESSON, Turn.LEFT_RIGHT)
    assert actions(flipped) == ["r2c4-r1c4", "r5c2-r6c2"]
    assert flipped.tutorial[1].bright == {Cell(4, 1), Cell(5, 1)}
    assert turn(flipped, Turn.LEFT_RIGHT) == LESSON
    assert actions(turn(LESSON, Turn.CLOCKWISE)) == ["r3c5-r3c6", "r5c2-r5c1"]
    assert actions(resize(LESSON, 8, 8, anchor=(1, 0.5))) == ["r4c4-r3c4", "r7c6-r8c6"]
    assert actions(insert_column(LESSON, 3)) == ["r2c3-r1c3", "r5c6-r6c6"]
    assert delete_rows(LESSON, {5}).tutorial == LESSON.tutorial[:1]
    down = {Cell(row, col): Cell(row + 1, col) for row in (0, 1, 4, 5) for col in range(6)}
    assert actions(shifted(LESSON, down)) == ["r3c3-r2c3", "r5c5-r6c5"]


def test_extra_moves_are_offered_once_and_stay_on_the_timeline(bench, play):
    page = play(HARD)
    session, offer = page.session, page.status.offer
    move(page, FIRST)
    assert offer.isVisible() and offer.text() == "5 more moves"
    bench.commands["play.offer_extra"].trigger()
    assert not offer.isVisible()
    bench.commands["play.offer_extra"].trigger()
    click(offer)
    assert page.scoreboard.budget.text() == "5" and page.board.accept_swaps
    while not session.timeline.over:
        session.timeline.play(session.timeline.game.legal_swaps()[0])
    session.to_end()
    assert session.timeline.cursor == 6 and not offer.isVisible()
    session.seek(1)
    assert session.timeline.game.moves_left == 5
    session.seek(0)
    move(page, SECOND)
    assert len(session.timeline) == 1 and offer.isVisible()


@pytest.mark.parametrize(
    ("level", "times", "extra", "left"),
    [(HARD, (), 5, 4), (replace(HARD, moves=None, seconds=10), (4, 12, 20), 15, 5)],
)
def test_a_replay_takes_the_extra_moves_where_the_budget_ran_out(level, times, extra, left):
    timeline = Timeline(level, level.seed)
    assert not timeline.load([FIRST, SECOND], times, extra)
    assert (timeline.game.outcome, timeline.game.extra) == (Outcome.PLAYING, extra)
    assert (timeline.game.moves_left or timeline.seconds_left) == left
    assert timeline.under(replace(level, name="Renamed")).route == (FIRST, SECOND)
    with pytest.raises(ValueError, match="no extra moves"):
        pin_route(level, timeline)


def test_a_seed_is_found_for_steps_that_no_longer_work(bench, play):
    dealt = replace(LESSON, board=("??????",) * 6, tutorial=())
    illegal = next(it for it in (FIRST, SECOND, ILLEGAL) if not Game(dealt).advance(it))
    page = play(with_actions(dealt, illegal))
    assert page.session.timeline.game.step is None
    bench.commands.run("play.find_seed")
    wait_until(lambda: bench.document.level.seed != LESSON.seed)
    assert Game(dealt, bench.document.level.seed).advance(illegal)
    wait_until(lambda: page.session.timeline.game.step is not None, 5)
