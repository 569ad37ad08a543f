"""The tiers that producers sort levels into, and the difficulties at which they begin."""

from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple

from tilewright.levels.text.records import choose


class Tier(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    VERY_HARD = "very hard"


def read_pattern(text: str) -> tuple[Tier, ...]:
    """Tiers with commas between them. Raises ValueError."""
    words = filter(str.strip, text.split(","))
    return tuple(choose(word.strip(), Tier, "a tier") for word in words)


class Tiers(NamedTuple):
    """The least difficulty of each tier but the first."""

    normal: float = 55
    hard: float = 74
    very_hard: float = 80

    def of(self, difficulty: float) -> Tier:
        return list(Tier)[bisect_right(self, difficulty)]

    @property
    def rise(self) -> bool:
        return self.normal < self.hard < self.very_hard


class TierTargets(NamedTuple):
    """The win rate that a level aims at, where it is meant to be of a tier."""

    easy: float = 0.85
    normal: float = 0.7
    hard: float = 0.45
    very_hard: float = 0.25

    def of(self, tier: Tier) -> float:
        return self[list(Tier).index(tier)]
