"""The order in which the tuner tries its dials and levers: the least change that will do."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tilewright.engine.level import Level
from tilewright.solver.batch.stats import standard_error
from tilewright.solver.tuner.dials import (
    By,
    Dial,
    count_dial,
    counted_objectives,
    fine_choices,
    round_choices,
    weight_dials,
    whole_counts,
    with_counts,
)
from tilewright.solver.tuner.edits import kind_edits
from tilewright.solver.tuner.levers import Edit, Lever, levers
from tilewright.solver.tuner.trials import Trials
from tilewright.solver.tuner.vetting import Vetting

_GOOD_ENOUGH = 0.025  # beyond this, and beyond sampling error, another change is worth trying
_ACCEPTABLE = 0.035  # once something has changed
_WORTH_A_CHANGE = 0.015
_MILD = 0.6  # a count that is scaled further than this, either way, makes another level
_VISIBLE = 0.14  # nobody would set a weight of 0.95 beside another change
_FLAT = 0.1  # so near to 0% or 100%, a win rate hardly moves though the level does


@dataclass(frozen=True)
class Version:
    level: Level
    rate: float
    edits: tuple[Edit, ...] = ()  # of the board and the kinds; numbers can be read off the level


Step = Callable[[Version], Version]


class Plan:
    def __init__(self, trials: Trials, target: float, most_levers: int = 4) -> None:
        self._level, self._target, self._trials = trials.level, target, trials
        self._vetting = Vetting(trials.level)
        self._enough = max(_GOOD_ENOUGH, standard_error(target, trials.plays))
        self._most_levers = most_levers
        self._too_hard_as_given = trials.rate(trials.level, target) < target
        self._too_hard: list[Version] = []

    def best_version(self, by: By) -> Version:
        steps: dict[By, Sequence[Step]] = {
            By.AUTO: (
                self._mild_counts,
                partial(self._board, finish=self._recounted),
                partial(self._weights, least=_VISIBLE),
            ),
            By.NUMBERS: (self._mild_counts, self._weights),
            By.COUNTS: (),
            By.WEIGHTS: (self._weights,),
            By.BOARD: (self._board,),
        }
        start = self._measured(self._level, ())
        best = self._tuned(start, steps[by])
        # A whole kind is a great step, so the other changes start afresh from it.
        for edit in kind_edits(start.level) if by in (By.AUTO, By.WEIGHTS) else ():
            harder = len(edit.level.kinds) > len(start.level.kinds)
            wanted = harder != self._too_hard_as_given and not self._will_do(best)
            if wanted and self._vetting.passes(edit.level):
                self._too_hard.clear()
                other = self._tuned(self._measured(edit.level, (edit,)), steps[by])
                best = self._better(best, other)
        return best if by in (By.WEIGHTS, By.BOARD) else self._tuned(best, [self._any_counts])

    def _tuned(self, best: Version, steps: Sequence[Step]) -> Version:
        for step in steps:
            if not self._will_do(best):
                best = step(best)
        return best

    def _will_do(self, version: Version) -> bool:
        """A second sort of change is not made for the sake of a point or two."""
        changed = version.level != self._level
        return self._lands(version) or (changed and self._miss(version) <= _ACCEPTABLE)

    def _miss(self, version: Version) -> float:
        return abs(version.rate - self._target)

    def _lands(self, version: Version) -> bool:
        return self._miss(version) <= self._enough

    def _better(self, old: Version, new: Version) -> Version:
        return new if self._miss(new) < self._miss(old) - _WORTH_A_CHANGE else old

    def _measured(self, level: Level, edits: tuple[Edit, ...]) -> Version:
        return Version(level, self._trials.rate(level, self._target), edits)

    def _own_counts(self) -> dict[int, int]:
        """As they were given, but for any that asks for all there is: that follows the board."""
        whole, objectives = whole_counts(self._level), enumerate(self._level.objectives)
        return {index: one.count for index, one in objectives if one.count and index not in whole}

    def _mild_counts(self, best: Version) -> Version:
        """Where something must also be cleared, the counts neither vanish nor take over."""
        free = list(self._own_counts())
        return self._counts(best, free, _MILD * (len(free) < len(self._level.objectives)))

    def _any_counts(self, best: Version) -> Version:
        return self._counts(best, counted_objectives(best.level), 0)

    def _counts(self, best: Version, indices: Sequence[int], least: float) -> Version:
        """Round counts in the designer's own proportions, and if need be the largest unrounded."""
        if not indices:
            return best
        own = {index: best.level.objectives[index].count or 1 for index in indices}
        own |= self._own_counts()
        span = least, 1 / least if least else math.inf
        level = with_counts(best.level, own)
        found = self._turned(best, count_dial(level, indices, round_choices, span))
        if not self._lands(found):
            most = max(own.values())
            largest = [index for index in indices if own[index] == most]
            scale = (found.level.objectives[largest[0]].count or 1) / most
            span = max(_MILD, span[0] / scale), min(1 / _MILD, span[1] / scale)
            fine = self._turned(found, count_dial(found.level, largest, fine_choices, span))
            found = self._better(found, fine)
        return self._better(best, found)

    def _weights(self, best: Version, least: float = 0) -> Version:
        """Some weight changes by the share `least`, or none does."""
        # An even mix can only be made easier, so the nearest version that is too hard is tried too.
        harder = max(self._too_hard, key=lambda version: version.rate, default=best)
        for start in (best, harder) if best.rate > self._target else (best,):
            for index in range(len(weight_dials(start.level))):
                if not self._will_do(best):
                    turned = self._turned(start, weight_dials(start.level)[index])
                    if _reweighted(start.level, turned.level) >= least:
                        start = self._better(start, turned)
                    best = self._better(best, start)
        return best

    def _recounted(self, edited: Version) -> Version:
        """A board moves in coarse steps, after which the counts may not need to change at all."""
        level = with_counts(edited.level, self._own_counts())
        alone = self._measured(level, edited.edits) if self._vetting.passes(level) else edited
        if self._lands(alone):
            return alone
        return edited if self._lands(edited) else self._mild_counts(edited)

    def _board(self, best: Version, finish: Step = lambda version: version) -> Version:
        """The first lever that will do. Otherwise the strongest, all the way, and then another."""
        easier = best.rate < self._target
        hand = list(levers(best.level, self._trials.survival))
        # Many edits that only take back part of a change of kinds are no advice.
        for _ in range(self._most_levers if easier == self._too_hard_as_given else 1):
            useful: list[tuple[float, Lever, list[Edit]]] = []
            for lever in hand.copy():
                edits = self._sound_edits(lever, best.level)
                gain = self._trials.gain(best.level, edits[-1].level) if edits else None
                if not gain or (gain.ease > 0) != easier:
                    hand.remove(lever)
                    continue
                useful.append((abs(gain.ease), lever, edits))
                if abs(gain.win_rate) >= self._miss(best):
                    pulled = finish(self._pulled(best, edits, easier))
                    if self._will_do(pulled):
                        return pulled
            for _, lever, edits in sorted(useful, key=lambda each: -each[0]):
                pulled = finish(self._pulled(best, edits, easier))
                still_flat = min(pulled.rate, 1 - pulled.rate) < _FLAT
                short = easier == (pulled.rate < self._target)
                if (still_flat and short) or self._better(best, pulled) is pulled:
                    best, hand = pulled, [other for other in hand if other.about != lever.about]
                    break
            else:
                break
            if self._will_do(best) or not short:
                break
        return best

    def _sound_edits(self, lever: Lever, level: Level) -> list[Edit]:
        self._trials.watch.check()
        edits = list(lever.edits(level))
        return edits[: self._sound(len(edits), lambda notch: edits[notch].level)]

    def _sound(self, notches: int, turn: Callable[[int], Level], known: int = 0) -> int:
        """How many come before the far end that the checks refuse."""
        if not notches or self._vetting.passes(turn(notches - 1)):
            return notches
        return bisect_left(
            range(notches), True, lo=known, key=lambda notch: not self._vetting.passes(turn(notch))
        )

    def _pulled(self, start: Version, edits: list[Edit], easier: bool) -> Version:
        row = edits[::-1] if easier else edits
        dial = Dial(len(row), len(row) // 2, max(1, len(row) // 4), lambda notch: row[notch].level)
        pulled = self._nearest(start, dial, lambda notch: (*start.edits, row[notch]))
        if min(pulled.rate, 1 - pulled.rate) < _FLAT and not self._lands(pulled):
            furthest = self._measured(edits[-1].level, (*start.edits, edits[-1]))
            if (furthest.rate < self._target) == easier:
                return furthest
        return pulled

    def _turned(self, start: Version, dial: Dial) -> Version:
        dial = replace(dial, notches=self._sound(dial.notches, dial.turn, dial.start + 1))
        return self._nearest(start, dial, lambda _: start.edits)

    def _nearest(
        self, start: Version, dial: Dial, edits: Callable[[int], tuple[Edit, ...]]
    ) -> Version:
        notch, rate = self._trials.nearest(dial, self._target)
        found = Version(dial.turn(notch), rate, edits(notch))
        hard = notch + (rate > self._target)
        if not self._lands(found) and hard < dial.notches:
            other = self._measured(dial.turn(hard), edits(hard))
            if other.rate < self._target and self._vetting.passes(other.level):
                self._too_hard.append(other)
        return found if self._vetting.passes(found.level) else start


def _reweighted(before: Level, after: Level) -> float:
    old, new = before.refill.weight, after.refill.weight
    return max(abs(new(kind) / old(kind) - 1) for kind in before.kinds if old(kind))
