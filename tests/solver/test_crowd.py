"""`player` and `crowd`. benchmarks/crowd.py holds them to the same on many more levels."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tilewright.engine import Game, Goal, Level, Objective
from tilewright.engine.presets import PRESETS
from tilewright.levels import load
from tilewright.solver import BotSpec, simulate
from tilewright.solver.batch import iter_plays, play_seed, replay
from tilewright.solver.bots.crowd import SKILLS, skill_of

from support.files import DATA

OPEN = ("?" * 8,) * 8


def asking(goal, count=None, board=OPEN):
    return Level(board, 20, kinds="ROYGB", objectives=(Objective(goal, count),))


LEVELS = {
    **{name: load(DATA / f"levels/bench-{name}.json") for name in ("collect", "jelly", "cores")},
    "score": asking(Goal.SCORE, 8000),
    "crates": asking(Goal.CRATES, board=(*OPEN[:6], "?222222?", "?333333?")),
    "moss": asking(Goal.MOSS, board=(*OPEN[:6], "%%%%%%%%", "%%%%%%%%")),
    "pairs": asking(Goal.PAIRS, 2),
}


def moves_needed(level, bot, plays):
    return simulate(level, plays=plays, bot=bot, budget=300).moves_played / plays


def rows_of(level, bot, **more):
    return np.concatenate(list(iter_plays(level, plays=20, bot=bot, **more)))


@pytest.mark.parametrize("name", LEVELS)
def test_the_crowd_is_somewhat_behind_the_solver_and_skill_tells(name):
    solver, crowd = (moves_needed(LEVELS[name], bot, 150) for bot in ("solver", "crowd"))
    assert 1.15 < crowd / solver < 2
    weak, strong = (moves_needed(LEVELS[name], BotSpec("player", skill=s), 80) for s in (0, 1))
    assert strong < crowd < weak


def test_the_weakest_player_still_aims():
    weakest = moves_needed(LEVELS["cores"], BotSpec("player", skill=0), 100)
    assert weakest < moves_needed(LEVELS["cores"], "greedy", 100) / 2


@pytest.mark.parametrize("seed", [0, 77])
def test_any_run_of_plays_is_shared_out_evenly(seed):
    shares = Counter(skill_of(play_seed(seed, index)) for index in range(1234, 1334))
    assert shares.keys() == set(SKILLS)
    assert max(shares.values()) - min(shares.values()) <= 4


@pytest.mark.parametrize("preset", ["classic", "modern"])
def test_each_play_of_the_crowd_is_one_of_its_players(preset):
    level = LEVELS["jelly"].under(PRESETS[preset])
    crowd = rows_of(level, "crowd", threads=3)
    players = {skill: rows_of(level, BotSpec("player", skill=skill)) for skill in SKILLS}
    assert all(row == players[skill_of(row["seed"])][at] for at, row in enumerate(crowd))


def test_a_play_can_be_watched_again_from_its_seed():
    level = LEVELS["jelly"]
    row = rows_of(level, "crowd")[3]
    game = Game(level, int(row["seed"]))
    for swap in replay(level, "crowd", int(row["seed"])):
        game.advance(swap)
    assert game.position.score == row["score"]


def test_it_does_not_look_at_the_moves_left():
    level = LEVELS["collect"]
    short, long = (simulate(replace(level, moves=n), plays=60, bot="crowd") for n in (30, 90))
    assert 0 < short.wins == long.curve.wins[29]
