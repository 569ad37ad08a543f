"""Tutorials and extra moves in the game's window."""

from dataclasses import replace

import pytest
from msgspec import structs
from PySide6.QtCore import Qt

from tilewright.engine import Game, Goal, Mode, Objective, Outcome
from tilewright.levels import save
from tilewright.levels.attempts import read_log

from support.tutorials import FIRST, LESSON, SECOND
from support.window import pump

TIMED = replace(LESSON, moves=None, seconds=20)


@pytest.fixture
def start(open_game, tmp_path):
    def start(level):
        (folder := tmp_path / "pack").mkdir(exist_ok=True)
        save(level, folder / "1.json")
        player = open_game(folder)
        player.choose(Mode.CAMPAIGN)
        player.press(Qt.Key.Key_Return)
        return player

    return start


def one_move_short():
    """The first step loses it, and the second wins it with a score worth three stars."""
    game = Game(LESSON)
    game.advance(FIRST)
    needed = Objective(Goal.SCORE, game.position.score + 1)
    return replace(LESSON, moves=1, objectives=(needed,), stars=(1, 2, 3))


def logged(player):
    lines = player.saves.log.read_text().splitlines() if player.saves.log.exists() else []
    attempts = read_log(player.saves.log).attempts if lines else ()
    assert len(lines) == len(attempts)
    return [(each.outcome, each.extra_moves) for each in attempts]


def test_a_tutorial_holds_the_clock_refuses_other_moves_and_resumes_at_its_step(start, clock):
    player = start(TIMED)
    player.answer("Start")
    assert player.window.game.coach.step == LESSON.tutorial[0]
    clock.advance(100)
    player.move(SECOND)
    assert not player.run.attempt.route and player.run.seconds_left == 20
    player.move(FIRST)
    player.quit()

    player = start(TIMED)
    player.answer("Resume")
    assert player.window.game.coach.step == LESSON.tutorial[1]
    player.move(SECOND)
    assert player.window.game.coach.step is None and player.run.seconds_left == 14
    clock.advance(14)
    assert player.result() == "Time's up"
    pump()
    assert player.window.isActiveWindow()
    player.answer("15 more seconds")
    clock.advance(5)
    player.move()
    player.quit()

    player = start(TIMED)
    player.answer("Resume")
    assert player.run.seconds_left == 10
    clock.advance(10)
    assert player.result() == "Time's up" and list(player.sheet.buttons) == ["Try again", "Map"]
    assert logged(player) == [(Outcome.LOST, 15)]


def test_a_win_with_extra_moves_is_logged_once_as_such_and_earns_one_star(start):
    player = start(one_move_short())
    player.move(FIRST)
    assert player.result() == "Out of moves" and not logged(player)
    assert player.window.game.scoreboard.meter.accessibleName() == "3 of 3 stars reached"
    player.answer("5 more moves")
    assert player.window.game.scoreboard.meter.accessibleName() == "1 of 3 stars reached"
    player.quit()

    player = start(one_move_short())
    assert player.run.game.moves_left == 5
    assert player.window.game.scoreboard.meter.accessibleName() == "1 of 3 stars reached"
    player.move(SECOND)
    assert player.result() == "Level won" and logged(player) == [(Outcome.WON, 5)]
    (records,) = player.saves.records().packs.values()
    assert (records["1.json"].passed, records["1.json"].stars) == (True, 1)


def test_an_offer_that_is_not_taken_is_a_loss_and_it_can_be_switched_off(start):
    player = start(one_move_short())
    player.move(FIRST)
    player.result()
    player.answer("Try again")
    assert logged(player) == [(Outcome.LOST, 0)] and not player.run.attempt.route
    player.move(FIRST)
    player.result()
    player.quit()
    assert logged(player) == [(Outcome.LOST, 0)] * 2

    player.saves.save_settings(structs.replace(player.saves.settings(), extra_moves=False))
    player = start(one_move_short())
    player.move(FIRST)
    player.result()
    assert list(player.sheet.buttons) == ["Try again", "Map"] and len(logged(player)) == 3
