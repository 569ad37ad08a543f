"""A pack's levels beside their targets and their neighbours."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from statistics import NormalDist, median
from typing import NamedTuple

from tilewright.solver.campaign.rows import Rate, Row
from tilewright.solver.campaign.traits import near_duplicates
from tilewright.solver.wording import percent

SPIKE_DEPTH = 0.15
_FALSE_ALARM = 0.05  # the chance that noise alone shows an inversion anywhere in a pack


class Concern(StrEnum):
    BROKEN = "broken"
    STALE = "stale"
    UNCERTIFIED = "uncertified"
    OFF_TARGET = "off target"
    INVERTED = "inverted"
    SPIKE = "spike"
    DUPLICATE = "near-duplicate"
    OUT_OF_RANGE = "out of range"
    CHANGED = "changed since release"
    FIELD = "field"
    UNLISTED = "unlisted"
    PICTURE = "no picture"
    LENGTH = "length"
    HARSH = "harsh"


class Flag(NamedTuple):
    concern: Concern
    message: str

    def __str__(self) -> str:
        return f"{self.concern}: {self.message}"


@dataclass(frozen=True)
class Ladder:
    rows: Sequence[Row]
    flags: Mapping[int, Sequence[Flag]]  # by index, for the levels that have any
    introduced: Mapping[int, Sequence[str]]  # the elements that first appear in a level

    @property
    def novice_rate(self) -> float | None:
        """The median over the levels: how harsh the pack's budgets are on a weak player."""
        rates = [row.novice_rate for row in self.rows if row.novice_rate is not None]
        return median(rates) if rates else None


def ladder_of(rows: Sequence[Row], tolerance: float) -> Ladder:
    """Set each row beside the others. A level that has no rate is stepped over."""
    rated = [(row, row.rate) for row in rows if row.rate is not None]
    flags = defaultdict(list)
    for index, flag in (
        *_inversions(rated, tolerance),
        *_spikes(rated),
        *_duplicates(rows),
    ):
        flags[index].append(flag)
    return Ladder(rows, dict(flags), _introductions(rows))


Rated = Sequence[tuple[Row, Rate]]
Flags = Iterator[tuple[int, Flag]]


def misses(interval: tuple[float, float], target: float, tolerance: float) -> bool:
    """Whether the whole interval is further from the target than the tolerance."""
    return not interval[0] - tolerance <= target <= interval[1] + tolerance


def is_off_target(row: Row, tolerance: float) -> bool:
    if row.rate is None or row.target is None or row.as_released:
        return False
    return misses(row.rate.interval, row.target, tolerance)


def _margin(first: Rate, second: Rate, comparisons: int) -> float:
    """The gap between two rates that sampling error can explain."""
    plays = first.plays + second.plays
    pooled = (first.win_rate * first.plays + second.win_rate * second.plays) / plays
    error = math.sqrt(max(0, pooled * (1 - pooled)) * plays / (first.plays * second.plays))
    return NormalDist().inv_cdf(1 - _FALSE_ALARM / comparisons) * error


def _inversions(rated: Rated, tolerance: float) -> Flags:
    """The fault is the later level's, or if that is on target, the earlier one's."""
    aimed = [(row, rate) for row, rate in rated if row.target is not None]
    for (before, its), (row, rate) in pairwise(aimed):
        breather = (row.target or 0) > (before.target or 0)
        wrong_way = (its.win_rate - rate.win_rate) * (1 if breather else -1)
        if wrong_way <= 0 or wrong_way <= _margin(its, rate, len(aimed) - 1):
            continue
        if is_off_target(row, tolerance):
            found, meant = ("harder", "easier") if breather else ("easier", "at least as hard")
            yield row.index, _inverted(found, rate, before, its, meant)
        elif is_off_target(before, tolerance):
            found, meant = ("easier", "harder") if breather else ("harder", "at least as easy")
            yield before.index, _inverted(found, its, row, rate, meant)


def _inverted(found: str, rate: Rate, other: Row, its: Rate, meant: str) -> Flag:
    rates = f"{percent(rate.win_rate)} against {percent(its.win_rate)}"
    message = f"{found} than level {other.number} ({rates}), and meant to be {meant}"
    return Flag(Concern.INVERTED, message)


def _spikes(rated: Rated) -> Flags:
    """A level with a tier is meant to stand out."""
    for (_, before), (row, rate), (_, after) in zip(rated, rated[1:], rated[2:], strict=False):
        nearest = min(before, after)
        depth = nearest.win_rate - rate.win_rate
        if (
            depth >= SPIKE_DEPTH
            and not row.slot.tier
            and depth > _margin(nearest, rate, len(rated))
        ):
            message = f"{100 * depth:.0f} points harder than the levels on both sides of it"
            yield row.index, Flag(Concern.SPIKE, message)


def _duplicates(rows: Sequence[Row]) -> Flags:
    for at, original in near_duplicates([row.layout for row in rows]).items():
        message = f"nearly the same board and goals as level {rows[original].number}"
        yield rows[at].index, Flag(Concern.DUPLICATE, message)


def _introductions(rows: Sequence[Row]) -> dict[int, list[str]]:
    seen: set[str] = set()
    introduced = {}
    for row in rows:
        if not seen.issuperset(row.elements):
            introduced[row.index] = [element for element in row.elements if element not in seen]
            seen.update(row.elements)
    return introduced
