from dataclasses import replace

from tilewright.engine.level import Goal, Objective
from tilewright.solver import wording
from tilewright.solver.batch.stats import wilson

from support.small_levels import MIXED


def test_a_rounded_interval_never_claims_certainty():
    assert wording.span(wilson(1000, 1000)) == "99-100%"
    assert wording.span(wilson(0, 1000)) == "0-1%"


def test_demands_read_as_words():
    assert wording.demands(MIXED) == "3 red hexagon, 1 core, all jelly in 10 moves"
    assert wording.objectives(replace(MIXED, objectives=(Objective(Goal.MOSS, 1),))) == "1 moss"
