import re
from dataclasses import replace

from tilewright.engine.level import Goal, Objective
from tilewright.solver import simulate
from tilewright.solver.tuner.mending import mend

from support.attempts import CONSERVATORY
from support.small_levels import COLLECT, JELLY


def reds(count):
    return replace(COLLECT, moves=12, objectives=(Objective(Goal.COLLECT, count, "R"),))


def test_the_change_that_is_named_meets_the_target():
    said = mend(reds(50), 0.7, bot="crowd", plays=400)
    count, rate = re.fullmatch(
        r"collect (\d+) red hexagon in place of 50 gives (\d+)%", said
    ).groups()
    fresh = simulate(reds(int(count)), bot="crowd", plays=1500, seed=9).win_rate
    assert abs(fresh - 0.7) < 0.07
    assert abs(fresh - int(rate) / 100) < 0.07


def test_nothing_is_named_where_nothing_would_do():
    assert mend(JELLY.with_budget(1), 0.9, bot="crowd", plays=60) == ""
    assert mend(CONSERVATORY, 0.5) == mend(replace(JELLY, objectives=()), 0.5) == ""
