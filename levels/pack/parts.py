"""The values that a pack is made of."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from tilewright.levels.pack.tiers import Tier

EPISODE_LENGTH = 15
_EASIEST = 0.99


@dataclass(frozen=True)
class Entry:
    file: str  # its name in the pack's folder
    target: float | None = None  # in place of the curve's or the tier's
    _: KW_ONLY
    episode: str = ""
    tier: Tier | None = None  # in place of the curve or the pattern
    released: str = ""  # the level's fingerprint as it shipped


class Budgets(NamedTuple):
    """The moves that certifying may give a level. A timed one gets the seconds that they take."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least} to {self.most} moves"


@dataclass(frozen=True)
class TargetCurve:
    """Win rates on a straight line from the first level to the last, with regular breathers."""

    start: float = 0.92
    end: float = 0.5
    easier_every: int = 5  # 0 for none
    easier_by: float = 0.06

    def at(self, index: int, count: int) -> float:
        """Past the last of `count` levels, the line is flat."""
        last = max(count - 1, 1)
        target = self.start + (self.end - self.start) * min(index, last) / last
        if self.is_breather(index):
            target = max(target, min(target + self.easier_by, _EASIEST))
        return round(target, 4)

    def is_breather(self, index: int) -> bool:
        return self.easier_every > 0 and (index + 1) % self.easier_every == 0


@dataclass(frozen=True)
class Episode:
    """Its targets depend on a level's place in it, and never on how many levels it has."""

    name: str
    curve: TargetCurve | None = None
    length: int = EPISODE_LENGTH  # the levels over which a curve runs
    pattern: tuple[Tier, ...] = ()  # repeated, in place of a curve
    budgets: Budgets | None = None  # in place of the pack's


@dataclass(frozen=True)
class Defaults:
    """What a pack's new levels start with. None leaves a blank level's own."""

    rows: int | None = None
    columns: int | None = None
    kinds: str | None = None
    moves: int | None = None
    budget_locked: bool = False


class Slot(NamedTuple):
    """What a pack asks of the level in one place, besides a target."""

    episode: str = ""
    tier: Tier | None = None
    budgets: Budgets | None = None
    released: str = ""
    stray: bool = False  # it is in the folder, and the manifest does not list it
