"""The tiers that producers sort levels into, and the difficulties at which they begin."""

from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple


class Tier(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    VERY_HARD = "very hard"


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
