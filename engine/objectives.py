"""What a level asks for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from tilewright.engine.charge import charge_id, spell


class Goal(StrEnum):
    """What an objective counts."""

    COLLECT = "collect"
    CORES = "cores"
    SCORE = "score"
    CHARGES = "charges"
    JELLY = "jelly"
    CRATES = "crates"
    LOCKS = "locks"
    MOSS = "moss"
    # These name an element.
    DESTROY = "destroy"
    LAYERS = "layers"
    DELIVER = "deliver"
    YIELD = "yield"
    COVER = "cover"
    # These, and CHARGES, may name charges.
    FIRED = "fired"
    PAIRS = "pairs"


ELEMENT_GOALS = (Goal.DESTROY, Goal.LAYERS, Goal.DELIVER, Goal.YIELD, Goal.COVER)
CHARGE_GOALS = (Goal.CHARGES, Goal.FIRED, Goal.PAIRS)

# The classic elements' own words, and what each is short for.
SHORT_GOALS = {
    Goal.CORES: (Goal.DELIVER, "core"),
    Goal.JELLY: (Goal.LAYERS, "jelly"),
    Goal.CRATES: (Goal.DESTROY, "crate"),
    Goal.LOCKS: (Goal.DESTROY, "lock"),
    Goal.MOSS: (Goal.DESTROY, "moss"),
}

# Every other goal, without a count, asks for all.
COUNTED_GOALS = frozenset({Goal.COLLECT, Goal.CORES, Goal.SCORE, Goal.YIELD, *CHARGE_GOALS})


@dataclass(frozen=True)
class Objective:
    """Read `measure` and `subject`, which are the same however the objective is spelt."""

    type: Goal
    count: int | None = None
    kind: str | None = None
    element: str | None = None
    charge: str | None = None  # None for any. One stands for its `turned` twin too
    partner: str | None = None  # the other half of a pair

    def __post_init__(self) -> None:
        spell(self, type=Goal, charge=charge_id, partner=charge_id)

    @classmethod
    def on(cls, element: str, measure: Goal, count: int | None = None) -> Self:
        """In the classic word where there is one, so that a classic level stays in format 1."""
        for short, meaning in SHORT_GOALS.items():
            if meaning == (measure, element) and (count is not None or short not in COUNTED_GOALS):
                return cls(short, count)
        return cls(measure, count, element=element)

    @property
    def measure(self) -> Goal:
        """COLLECT, SCORE, or one of the CHARGE_GOALS or ELEMENT_GOALS."""
        return SHORT_GOALS[self.type][0] if self.type in SHORT_GOALS else self.type

    @property
    def subject(self) -> str | None:
        """The id of the element that it counts."""
        return SHORT_GOALS[self.type][1] if self.type in SHORT_GOALS else self.element
