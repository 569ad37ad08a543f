"""Tile Conservatory, played in the real window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.frame.workbench import Page
from tilewright.engine import Cell, Outcome
from tilewright.engine.level import Goal, Objective

from support.attempts import CONSERVATORY, WINNING_SWAP
from support.player import click, click_swap, press, settle
from support.window import wait_until

INTO_COLUMN_4 = "r2c3-r3c3"


def counters(page):
    """Moves left, score, the objective's count, and whether it is ticked."""
    board, (row,) = page.scoreboard, page.scoreboard.objectives.rows
    return board.budget.text(), board.score.text(), row.count.text(), row.tick.isVisible()


def said(page):
    return page.status.headline.text(), page.status.detail.text()


def test_the_bad_swap_rolls_back(play):
    page = play(CONSERVATORY)
    page.board.speed = 0
    still = page.board.grab().toImage()
    click_swap(page.board, "r1c1-r1c2")
    page.board.advance(0.1)
    assert page.board.busy
    assert page.board.grab().toImage() != still
    settle(page.board)
    assert page.board.position.board == CONSERVATORY.board
    assert counters(page) == ("1", "0", "0 / 6", False)
    assert said(page) == ("r1c1-r1c2 is not a legal swap", "No move was spent.")


def test_six_leaves_win_on_the_second_clear(play):
    page = play(CONSERVATORY)
    assert page.scoreboard.objectives.rows[0].name.text() == "Red leaf"
    seen = []
    page.board.wave_shown.connect(lambda: seen.append((*counters(page), said(page)[0])))
    click_swap(page.board, WINNING_SWAP)
    settle(page.board)
    assert seen == [("0", "60", "3 / 6", False, "Move 1"), ("0", "180", "6 / 6", True, "Move 1")]
    assert said(page) == ("Level won", "180 points in 1 move.")


def test_seven_lose_with_one_still_needed(play):
    page = play(replace(CONSERVATORY, objectives=(Objective(Goal.COLLECT, 7, "R"),)))
    start, end = (page.board.cell_rect(cell).center().toPoint() for cell in WINNING_SWAP)
    QTest.mousePress(page.board, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(page.board, end)
    QTest.mouseRelease(page.board, Qt.MouseButton.LeftButton, pos=end)
    settle(page.board)
    assert counters(page) == ("0", "180", "6 / 7", False)
    assert said(page) == ("Out of moves", "Still needed: 1 red leaf.")


def test_a_swap_during_the_refill_is_ignored(play):
    # With moves and leaves to spare, only the lock on input can refuse the second swap.
    refill = replace(CONSERVATORY.refill, then="random")
    page = play(replace(CONSERVATORY, moves=5, objectives=(), refill=refill))
    page.board.speed = 0
    click_swap(page.board, WINNING_SWAP)
    while not page.board.drawn:
        page.board.advance(0.02)
    legal = page.session.timeline.game.legal_swaps()[0]
    click_swap(page.board, legal)
    settle(page.board)
    assert page.session.timeline.route == (WINNING_SWAP,)
    click_swap(page.board, legal)
    assert page.session.timeline.route == (WINNING_SWAP, legal)


def test_restart_restores_board_counters_and_queues_even_in_a_cascade(play):
    page = play(CONSERVATORY)
    for finish in (settle, lambda board: board.advance(0.9)):
        click_swap(page.board, WINNING_SWAP)
        finish(page.board)
        click(page.buttons["restart"])
        assert (page.board.position.board, page.board.busy) == (CONSERVATORY.board, False)
        assert counters(page) == ("1", "0", "0 / 6", False)
        assert page.board.queues == CONSERVATORY.refill.queues
    click_swap(page.board, WINNING_SWAP)
    settle(page.board)
    assert said(page)[0] == "Level won"


def test_playing_never_alters_the_level(bench, play):
    page = play(CONSERVATORY)
    click_swap(page.board, WINNING_SWAP)
    press(bench.window, Qt.Key.Key_P)
    assert bench.tabs.current.page is Page.PAINT
    assert bench.document.level is CONSERVATORY
    assert (bench.document.modified, bench.document.undo_stack.count()) == (False, 0)


def test_the_hint_is_a_legal_swap_and_spends_nothing(play):
    page = play(CONSERVATORY)
    click(page.buttons["hint"])
    wait_until(lambda: page.board.hint)
    assert page.board.hint in page.session.timeline.game.legal_swaps()
    assert counters(page) == ("1", "0", "0 / 6", False)


def test_a_spent_queue_names_its_column_and_wave_and_leads_there(bench, play):
    page = play(CONSERVATORY)
    click_swap(page.board, INTO_COLUMN_4)
    settle(page.board)
    assert said(page)[0] == "Column 4's queue ran out in wave 1"
    click(page.status.show_queue)
    assert bench.tabs.current.page is Page.PAINT
    press(bench.window, Qt.Key.Key_Space)  # paints at the keyboard's cursor
    assert len(bench.document.level.refill.queues[3]) == 1


def test_a_spent_queue_is_extended_in_place_and_play_goes_on(bench, play):
    page = play(CONSERVATORY)
    click_swap(page.board, INTO_COLUMN_4)
    settle(page.board)
    click(page.status.pieces["G"])
    settle(page.board)
    assert bench.document.level.refill.queues[3] == "G"
    assert page.board.position[Cell(0, 3)] == "G"
    assert page.session.timeline.game.outcome is not Outcome.QUEUE_EMPTY
    bench.document.undo_stack.undo()
    assert bench.document.level == CONSERVATORY


def test_a_standing_run_is_explained_until_it_is_mended(bench, play):
    page = play(replace(CONSERVATORY, board=("TTTV", *CONSERVATORY.board[1:])))
    assert "r1c1, r1c2, r1c3" in said(page)[1]
    assert not page.board.accept_swaps
    bench.document.edit("Mend", CONSERVATORY)
    assert said(page)[0] == "Your move"
