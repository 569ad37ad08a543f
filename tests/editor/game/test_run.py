import os
import random
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from tilewright.editor.game.run import Run
from tilewright.engine import Game, Level, Outcome, Swap
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import read_log
from tilewright.levels.saves import Saves

from support import endless_player
from support.attempts import attempt_at

OPEN = Level(board=("?" * 7,) * 7, moves=12)


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path, pytest.fail)


@pytest.mark.parametrize("mode", Mode)
def test_a_run_reloaded_before_every_move_goes_as_one_never_saved(saves, mode):
    straight = Game(OPEN, 1, mode, live_clock=True)
    Run(attempt_at(OPEN, mode), saves)
    for _ in range(11):
        run = Run(saves.run(mode), saves)
        swap = straight.legal_swaps()[-1]
        assert run.play(swap).end == straight.play(swap).end
        assert run.game.moves_left == straight.moves_left


def test_a_rejected_swap_is_not_kept(saves):
    run = Run(attempt_at(OPEN), saves)
    assert not run.play(Swap.parse("r1c1-r3c3")).accepted
    assert saves.run(Mode.CAMPAIGN).route == ()


def test_a_save_whose_swaps_do_not_give_its_score_is_refused(saves):
    run = Run(attempt_at(OPEN), saves)
    run.play(run.game.legal_swaps()[0])
    with pytest.raises(ValueError, match="score"):
        Run(replace(run.attempt, score=run.attempt.score + 20), saves)


def test_a_timed_level_is_lost_when_its_seconds_are_spent(saves):
    run = Run(attempt_at(replace(OPEN, moves=None, seconds=30)), saves)
    run.play(run.game.legal_swaps()[0])
    run.spend(29.9)
    assert not run.over
    run.spend(5)
    (logged,) = read_log(saves.log).attempts
    assert (logged.outcome, logged.seconds) == (Outcome.LOST, 30)


def test_a_process_killed_at_random_moments_ends_as_one_never_interrupted(tmp_path):
    calm, killed = (Saves(tmp_path / name, pytest.fail) for name in ("calm", "killed"))
    endless_player.play(calm.folder)

    chance, shown = random.Random(7), []
    command = [sys.executable, "-m", "support.endless_player", str(killed.folder)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    for _ in range(3):
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            shown += [process.stdout.readline() for _ in range(chance.randint(1, 30))]
            time.sleep(chance.random() / 300)
            process.kill()
            shown += process.stdout.readlines()
    endless_player.play(killed.folder)

    shown = [line for line in shown if line.endswith(b"\n")]
    assert len(shown) == len(set(shown)) > 0, "a move that had been shown was played again"
    assert read_log(killed.log).attempts == read_log(calm.log).attempts
    assert killed.records() == calm.records()
