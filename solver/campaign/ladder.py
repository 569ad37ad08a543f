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
    """Judge each row's rate. A level that has none is stepped over."""
    rated = [(row, row.rate) for row in rows if row.rate is not None]
    flags = defaultdict(list)
    for index, flag in (
        *_off_target(rated, tolerance),
        *_inversions(rated),
        *_spikes(rated),
        *_duplicates(rows),
    ):
        flags[index].append(flag)
    return Ladder(rows, dict(flags), _introductions(rows))


Rated = Sequence[tuple[Row, Rate]]
Flags = Iterator[tuple[int, Flag]]


def is_off_target(row: Row, tolerance: float) -> bool:
    """Whether the whole of its interval is further from the target than the tolerance."""
    if row.rate is None or row.target is None:
        return False
    low, high = row.rate.interval
    return not low - tolerance <= row.target <= high + tolerance


def _off_target(rated: Rated, tolerance: float) -> Flags:
    for row, rate in rated:
        if row.target is not None and is_off_target(row, tolerance):
            way = "easier" if rate.win_rate > row.target else "harder"
            message = f"{percent(rate.win_rate)} is {way} than its target of {percent(row.target)}"
            yield row.index, Flag(Concern.OFF_TARGET, message)


def _margin(first: Rate, second: Rate, comparisons: int) -> float:
    """The gap between two rates that sampling error can explain."""
    plays = first.plays + second.plays
    pooled = (first.win_rate * first.plays + second.win_rate * second.plays) / plays
    error = math.sqrt(max(0, pooled * (1 - pooled)) * plays / (first.plays * second.plays))
    return NormalDist().inv_cdf(1 - _FALSE_ALARM / comparisons) * error


def _inversions(rated: Rated) -> Flags:
    for (before, its), (row, rate) in pairwise(rated):
        breather = (row.target or 0) > (before.target or 0)
        wrong_way = (its.win_rate - rate.win_rate) * (1 if breather else -1)
        if wrong_way > 0 and wrong_way > _margin(its, rate, len(rated) - 1):
            found, meant = ("harder", "easier") if breather else ("easier", "at least as hard")
            message = (
                f"{found} than level {before.number} ({percent(rate.win_rate)} against "
                f"{percent(its.win_rate)}), and meant to be {meant}"
            )
            yield row.index, Flag(Concern.INVERTED, message)


def _spikes(rated: Rated) -> Flags:
    for (_, before), (row, rate), (_, after) in zip(rated, rated[1:], rated[2:], strict=False):
        nearest = min(before, after)
        depth = nearest.win_rate - rate.win_rate
        if depth >= SPIKE_DEPTH and depth > _margin(nearest, rate, len(rated)):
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
