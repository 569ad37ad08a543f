"""Each mode played to its end by mouse and keys, on a clock that moves only when told to."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime

from PySide6.QtCore import Qt

from tilewright.editor.game.screens.result import Stars
from tilewright.engine import Level, Outcome
from tilewright.engine.daily import daily_board
from tilewright.engine.level import Goal, Objective
from tilewright.engine.mode import Mode
from tilewright.levels import save
from tilewright.levels.attempts import read_log
from tilewright.solver.bots import hint

from support.attempts import CONSERVATORY, WINNING_SWAP, attempt_at
from support.player import click, click_swap, settle
from support.window import wait_idle, wait_until


def moves_shown(player):
    moves = []
    player.board.move_finished.connect(moves.append)
    return moves


def budget(player):
    return player.window.game.scoreboard.budget.text()


def earned(move):
    """What the rules of Endless pay for a move."""
    return sum(len(wave.earned) for wave in move.waves) + (len(move.waves) >= 3)


def test_campaign_opens_level_after_level_and_keeps_its_stars(open_game, pack):
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    level_map = player.window.map
    click(level_map.trail.viewport(), level_map.trail.centre_of(1).toPoint())
    assert (level_map.name.text(), level_map.play.isEnabled()) == ("<i>Room 2", False)
    click(level_map.trail.viewport(), level_map.trail.centre_of(0).toPoint())
    click(level_map.play)
    for onward in ("Next level", "Next level", "Map"):
        player.move(WINNING_SWAP)
        assert player.result() == "Level won"
        assert player.sheet.findChild(Stars).earned == 2
        last_words = player.sheet.text
        player.answer(onward)
    assert "last level" in last_words
    player.quit()

    again = open_game(pack)
    again.choose(Mode.CAMPAIGN)
    assert again.window.map.totals.text().split() == ["3", "of", "3", "done", "★", "6"]
    assert open_game().window.home.cards[Mode.CAMPAIGN].standing.text().startswith("0 of")


def test_a_lost_level_says_what_was_still_needed(open_game, pack):
    seven = replace(CONSERVATORY, objectives=(Objective(Goal.COLLECT, 7, "R"),))
    save(seven, pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    player.move(WINNING_SWAP)
    assert (player.result(), player.sheet.text) == ("Out of moves", "Still needed: 1 red leaf.")
    player.answer("Try again")
    assert player.board.position.board == CONSERVATORY.board


def test_endless_pays_moves_back_and_ends_at_zero(open_game):
    player = open_game()
    player.choose(Mode.ENDLESS)
    moves, in_hand = moves_shown(player), 20
    while in_hand:
        assert budget(player) == str(in_hand)
        player.move()
        in_hand += earned(moves[-1]) - 1
    assert len(moves) > 20
    assert player.result() == "Out of moves"
    player.answer("Menu")
    best = player.window.home.cards[Mode.ENDLESS].standing.text()
    assert best == f"Best {moves[-1].end.score:,}"


def test_endless_never_holds_more_than_40_moves(open_game):
    player = open_game()
    generous = Level(board=("?" * 8,) * 8, kinds="RGBY", moves=20)
    player.saves.save_run(attempt_at(generous, Mode.ENDLESS))
    player.choose(Mode.ENDLESS)
    moves, in_hand, lost_to_the_cap = moves_shown(player), 20, 0
    while not lost_to_the_cap:
        player.move(hint(player.run.game))
        in_hand += earned(moves[-1]) - 1
        lost_to_the_cap, in_hand = max(0, in_hand - 40), min(40, in_hand)
        assert budget(player) == str(in_hand)


def test_a_move_that_straddles_the_end_of_timed_settles_and_counts(open_game, clock):
    player = open_game()
    player.choose(Mode.TIMED)
    player.answer("Start")
    clock.advance(89.9)
    moves = moves_shown(player)
    player.board.speed = 0  # so that the move is under way for as long as the test needs
    click_swap(player.board, player.run.game.legal_swaps()[0])
    clock.advance(0.5)
    wait_until(lambda: budget(player) == "0:00")
    assert player.board.busy
    assert not player.sheet.isVisible()
    player.board.speed = 1
    settle(player.board)
    assert player.result() == "Time's up"
    assert player.saves.records().best[Mode.TIMED] == moves[0].end.score >= 60


def test_a_swap_after_the_end_of_timed_does_not_count(open_game, clock):
    player = open_game()
    player.choose(Mode.TIMED)
    player.answer("Start")
    swap = player.run.game.legal_swaps()[0]
    clock.advance(90)
    player.board.swap_requested.emit(swap)  # before the clock's next tick
    assert player.result() == "Time's up"
    assert player.run.attempt.score == 0


def test_a_space_meant_for_a_piece_does_not_put_the_result_away(open_game, clock):
    player = open_game()
    player.choose(Mode.TIMED)
    player.answer("Start")
    clock.advance(90)
    assert player.result() == "Time's up"
    player.press(Qt.Key.Key_Space)
    assert player.sheet.title == "Time's up"
    clock.advance(2)
    player.press(Qt.Key.Key_Space)
    assert player.sheet.title == "Ready?"


def test_a_run_with_no_move_is_not_offered_in_place_of_the_best(open_game):
    player = open_game()
    player.choose(Mode.TIMED)
    player.answer("Leave")
    assert player.window.home.cards[Mode.TIMED].standing.text() == "No best yet"


def test_timed_hides_the_board_and_stops_the_clock_while_paused_or_closed(open_game, clock):
    player = open_game()
    player.choose(Mode.TIMED)
    clock.advance(500)
    assert player.board.covered
    player.answer("Start")
    clock.advance(20)
    player.press(Qt.Key.Key_Escape)
    clock.advance(500)
    assert (player.sheet.title, player.board.covered, budget(player)) == ("Paused", True, "1:10")
    player.press(Qt.Key.Key_Escape)
    assert not player.board.covered
    clock.advance(5)
    player.quit()
    clock.advance(500)

    again = open_game()
    again.choose(Mode.TIMED)
    assert (again.board.covered, budget(again)) == (True, "1:05")


def test_thinking_time_is_saved_without_waiting_for_a_move(open_game, clock):
    player = open_game()
    player.choose(Mode.TIMED)
    player.answer("Start")
    clock.advance(30)
    wait_until(lambda: budget(player) == "1:00")
    assert player.saves.run(Mode.TIMED).seconds == 30


def test_a_daily_begun_before_midnight_ends_as_that_days(open_game, clock):
    eve, morrow = date(2027, 3, 14), date(2027, 3, 15)
    clock.moment = datetime(2027, 3, 14, 23, 59, 50, tzinfo=UTC)
    player = open_game()
    player.choose(Mode.DAILY)
    wait_idle(player.window.host)
    click(player.window.daily.play)
    assert player.run.attempt.seed == daily_board(eve).seed
    player.move()
    clock.advance(20)
    player.quit()

    player = open_game()
    player.choose(Mode.DAILY)
    assert player.window.daily.day.text() == "Sunday 14 March"
    click(player.window.daily.play)
    for _ in range(27):
        player.move()
    player.result()
    position = player.board.position
    player.answer("Done")
    ((day, result),) = player.saves.records().daily.items()
    assert (day, result.met, result.score) == (eve, position.remaining.count(0), position.score)

    wait_idle(player.window.host)
    click(player.window.daily.play)
    assert (player.run.attempt.day, player.run.attempt.seed) == (morrow, daily_board(morrow).seed)


def test_giving_up_a_daily_is_its_result(open_game):
    player = open_game()
    day = date(2027, 3, 14)
    player.saves.save_run(attempt_at(daily_board(day), Mode.DAILY, day=day))
    player.choose(Mode.DAILY)
    click(player.window.daily.play)
    player.move()
    click(player.window.game.pause_button)
    player.answer("Give up")
    assert player.saves.records().daily == {}
    player.answer("Give up")
    assert player.saves.records().daily[day].score == player.board.position.score
    assert read_log(player.saves.log).attempts[0].outcome is Outcome.PLAYING


def test_relaxed_deals_a_stuck_board_afresh_and_has_no_budget(open_game, pack):
    objectives = (Objective(Goal.SCORE, 1500),)
    save(Level(("???",) * 3, moves=1, kinds="ROYGBPTV", objectives=objectives), pack / "3.json")
    player = open_game(pack)
    player.choose(Mode.RELAXED)
    player.press(Qt.Key.Key_End)
    player.press(Qt.Key.Key_Return)
    moves = moves_shown(player)
    while not player.run.over:
        player.move()
    # With no kind thrice on the board, no reshuffle of the same tiles could have helped.
    stuck = [move for move in moves[:-1] if max(Counter("".join(move.settled.board)).values()) < 3]
    assert stuck
    assert all(move.reshuffled and move.outcome is Outcome.PLAYING for move in stuck)
    assert player.result() == "Level won"
    record = player.saves.records().of_level(player.run.attempt.pack, "3.json")
    assert (record.relaxed, record.won) == (True, False)
