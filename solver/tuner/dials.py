"""Dials: rows of versions of one level, each a small step harder than the one before."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise, takewhile

import numpy as np

from tilewright.engine import classic
from tilewright.engine.flow import Spawn
from tilewright.engine.level import MAX_COUNT, Goal, Level, Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.solver import shippable
from tilewright.solver.tuner.needs import most_of, wanted_kinds

_MOST_STEPS = 5000  # of one objective's count
_MOST_FADED = 2  # kinds
_LEAST_VARIETY = 3.6  # kinds, in effect; with fewer, cascades on a large board hardly end


class By(StrEnum):
    """What the tuner may change."""

    AUTO = "auto"  # counts, the board, weights and kinds, in that order
    COUNTS = "counts"
    WEIGHTS = "weights"  # and if need be one kind more or fewer
    BOARD = "board"  # hits, placement and the numbers that elements and dispensers have
    NUMBERS = "numbers"  # counts, then weights


@dataclass(frozen=True)
class Dial:
    notches: int
    start: int  # the notch that is the level as it was given
    stride: int  # notches that are likely to make a clear difference
    turn: Callable[[int], Level]


def counted_objectives(level: Level) -> list[int]:
    """Which objectives have a count. "Clear them all" has none, and is left as it is."""
    return [index for index, objective in enumerate(level.objectives) if objective.count]


def whole_counts(level: Level) -> list[int]:
    """Which objectives have a count that is all that the level holds."""
    objectives = enumerate(level.objectives)
    return [index for index, one in objectives if one.count and one.count == most_of(level, one)]


def every_choice(level: Level, objective: Objective) -> list[int]:
    """Each count to three significant figures, as far as the level can supply."""
    count = level.needed(objective)
    step = max(10 if objective.type is Goal.SCORE else 1, 10 ** (len(str(count)) - 3))
    most = min(step * _MOST_STEPS, MAX_COUNT)
    if (held := most_of(level, objective)) is not None:
        most = held
    return sorted({*range(step, most + 1, step), count})


def fine_choices(level: Level, objective: Objective) -> list[int]:
    return _shippable(level, objective, every_choice(level, objective))


def round_choices(level: Level, objective: Objective) -> list[int]:
    """The counts that a designer would write first: round ones, and all that there is."""
    count, held = level.needed(objective), most_of(level, objective)
    most = min(MAX_COUNT, max(1000, 100 * count)) if held is None else held
    return _shippable(level, objective, [*shippable.round_counts(most), held or count])


def _shippable(level: Level, objective: Objective, counts: list[int]) -> list[int]:
    fewest = shippable.FEWEST_TILES if objective.measure is Goal.COLLECT else 1
    return sorted({*(count for count in counts if count >= fewest), level.needed(objective)})


def count_dial(
    level: Level,
    indices: Sequence[int],
    ladder: Callable[[Level, Objective], list[int]] = every_choice,
    span: tuple[float, float] | None = None,
) -> Dial:
    """Scales these objectives' counts in proportion. Each notch moves one count by one step.

    With a `span`, they are scaled no further, and those that are equal move together.
    """
    counts = {index: level.needed(level.objectives[index]) for index in indices}
    least, most = span or (0, math.inf)
    choices = {
        index: [
            each
            for each in ladder(level, level.objectives[index])
            if each == count or least <= each / count <= most
        ]
        for index, count in counts.items()
    }
    # A count steps up when the common scale passes half way to its next choice.
    steps = sorted(
        ((lower + higher) / 2 / counts[index], index)
        for index, values in choices.items()
        for lower, higher in pairwise(values)
    )
    scales = np.array([scale for scale, _ in steps])
    owners = np.array([index for _, index in steps])
    stops = [*(np.unique(scales, return_index=True)[1] if span else range(len(steps))), len(steps)]
    start, further = np.searchsorted(stops, np.searchsorted(scales, [1, 1.12])).tolist()

    def turn(notch: int) -> Level:
        taken = owners[: stops[notch]]
        return with_counts(level, {i: choices[i][np.count_nonzero(taken == i)] for i in indices})

    return Dial(len(stops), start, max(1, further - start), turn)


def with_counts(level: Level, counts: Mapping[int, int]) -> Level:
    """With other counts for these objectives, and enough supplied to meet them."""
    objectives = tuple(
        replace(objective, count=counts[index]) if index in counts else objective
        for index, objective in enumerate(level.objectives)
    )
    supply = level.cores
    wanted = [counts[index] for index in counts if objectives[index].subject == classic.SUPPLIED]
    if supply is not None and wanted:
        supply = replace(supply, total=max(supply.total, *wanted))
    return replace(level, objectives=objectives, cores=supply)


def weight_dials(level: Level) -> list[Dial]:
    """The ways to change the colour mix, the one that suits the objectives best first."""
    wanted = wanted_kinds(level)
    weights = {kind: level.refill.weight(kind) for kind in level.kinds}
    dials = [_mix_dial(level, _thinned(weights, wanted), _evened(weights, wanted))]
    if wanted and wanted < set(weights):
        favour = _mix_dial(level, _favoured(weights, wanted, 1), _favoured(weights, wanted, -1))
        only_collects = all(objective.kind for objective in level.objectives)
        dials.insert(0 if only_collects else 1, favour)
    return dials


Mix = dict[str, float]


def _mix_dial(level: Level, easier: Iterator[Mix], harder: Iterator[Mix]) -> Dial:
    own = [level.refill.weight(kind) for kind in level.kinds]
    least = min(_LEAST_VARIETY, _variety(own))
    rarest = min(shippable.RAREST, shippable.evenness(own))

    def shippable_mix(mix: Mix) -> bool:
        weights = list(mix.values())
        return _variety(weights) >= least and shippable.evenness(weights) >= rarest

    below, above = (list(takewhile(shippable_mix, side)) for side in (easier, harder))
    mixes = [*reversed(below), None, *above]

    def turn(notch: int) -> Level:
        mix = mixes[notch]
        if mix is None:
            return level
        weights = {kind: weight for kind, weight in mix.items() if weight != 1}
        refill, spawns = replace(level.refill, weights=weights), level.flow.spawns.items()
        flow = replace(level.flow, spawns={c: _following(level, it, mix) for c, it in spawns})
        return replace(level, refill=refill, flow=flow)

    return Dial(len(mixes), len(below), 3, turn)


def _following(level: Level, spawn: Spawn, mix: Mix) -> Spawn:
    """Weights of its own change in proportion to the level's."""
    if spawn.weights is None:
        return spawn
    weights = {}
    for kind in mix:
        own, before = spawn.weights.get(kind, 1), level.refill.weight(kind)
        same = mix[kind] == before
        weights[kind] = own if same else shippable.round_weight(own * mix[kind] / before)
    return replace(spawn, weights={kind: weight for kind, weight in weights.items() if weight != 1})


def _variety(weights: Sequence[float]) -> float:
    """How many equally common kinds would match as readily as this mix."""
    return sum(weights) ** 2 / sum(weight**2 for weight in weights)


def _favoured(weights: Mix, wanted: set[str], sign: int) -> Iterator[Mix]:
    """The wanted kinds ever more common, or ever rarer."""
    for steps in range(1, round(1 / shippable.WEIGHT_STEP) + 1):
        if (factor := 1 + sign * steps * shippable.WEIGHT_STEP) >= shippable.RAREST:
            yield {
                k: shippable.round_weight(w * factor) if k in wanted else w
                for k, w in weights.items()
            }


def _thinned(weights: Mix, wanted: set[str]) -> Iterator[Mix]:
    """An unwanted kind grows rarer, and then another, so that the rest match more readily."""
    mix, top = dict(weights), max(weights.values())
    spare = [kind for kind in _commonest_first(weights)[::-1] if kind not in wanted and mix[kind]]
    for kind in spare[:_MOST_FADED]:
        while (less := _stepped(mix[kind], top, -1)) >= shippable.RAREST * top and less < mix[kind]:
            mix[kind] = less
            yield dict(mix)


def _evened(weights: Mix, wanted: set[str]) -> Iterator[Mix]:
    """Rare kinds become as common as the rest."""
    mix, top = dict(weights), max(weights.values())
    for kind in _commonest_first(weights):
        # A weight of 0 keeps a painted kind out of the refill on purpose.
        while kind not in wanted and 0 < mix[kind] < top:
            mix[kind] = min(top, _stepped(mix[kind], top, 1))
            yield dict(mix)


def _stepped(weight: float, top: float, way: int) -> float:
    return shippable.round_weight(weight + way * shippable.WEIGHT_STEP * max(1, top))


def _commonest_first(weights: Mix) -> list[str]:
    return sorted(weights, key=weights.__getitem__, reverse=True)


def spare_kinds(kinds: str) -> list[str]:
    """The built-in kinds that could still be added."""
    return [kind for kind in BUILT_IN if kind not in kinds][: len(BUILT_IN) - len(kinds)]
