from dataclasses import replace

from tilewright.engine.level import Goal, Objective
from tilewright.levels.catalogue import catalogue
from tilewright.solver import wording
from tilewright.solver.batch.stats import wilson

from support.small_levels import MIXED


def test_a_rounded_interval_never_claims_certainty():
    assert wording.span(wilson(1000, 1000)) == "99-100%"
    assert wording.span(wilson(0, 1000)) == "0-1%"


def test_demands_read_as_words():
    assert wording.demands(MIXED) == "3 red hexagon, 1 core, all jelly in 10 moves"
    assert wording.objectives(replace(MIXED, objectives=(Objective(Goal.MOSS, 1),))) == "1 moss"


def test_one_of_any_element_is_in_the_singular():
    glass = replace(catalogue()["carpet"], name="glass", plural="glass")
    asked = (
        Objective.on("steel_box", Goal.DESTROY, 1),
        Objective.on("berry", Goal.DELIVER, 1),
        Objective.on("mailbox", Goal.YIELD, 1),
        Objective.on("chain", Goal.LAYERS, 1),
        Objective.on("carpet", Goal.COVER, 1),
    )
    level = replace(MIXED, objectives=asked, rulebook=catalogue().with_elements(glass))
    assert wording.objectives(level) == "1 steel box, 1 berry, 1 letter, 1 chain layer, 1 glass"
