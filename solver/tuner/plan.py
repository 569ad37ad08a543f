"""The order in which the tuner tries its dials and levers: the least change that will do."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.plays import ended, play_rows, shortfall
from tilewright.solver.batch import simulate
from tilewright.solver.batch.stats import standard_error
from tilewright.solver.bots.bot import Bot
from tilewright.solver.tuner.dials import (
    By,
    Dial,
    count_dial,
    counted_objectives,
    weight_dials,
    whole_counts,
)
from tilewright.solver.tuner.edits import kind_edits
from tilewright.solver.tuner.levers import Edit, Lever, levers
from tilewright.solver.tuner.search import nearest_notch
from tilewright.solver.tuner.vetting import Vetting
from tilewright.solver.watch import Watch

_GOOD_ENOUGH = 0.025  # beyond this, and beyond sampling error, another change is worth trying
_ACCEPTABLE = 0.04  # nearer than this is not worth another number of kinds
_WORTH_A_CHANGE = 0.015
_LEAST_SCALE = 0.6
_PROBE_PLAYS = 64
_TELLING = 2.5  # standard errors by which a lever must be seen to work
_MOST_LEVERS = 4


@dataclass(frozen=True)
class Version:
    level: Level
    rate: float
    edits: tuple[Edit, ...] = ()  # of the board and the kinds; numbers can be read off the level


@dataclass
class Plan:
    target: float
    by: By
    vetting: Vetting
    plays: int
    seed: int
    bot: Bot
    threads: int | None
    watch: Watch
    _played: int = 0
    _too_hard: list[Version] = field(default_factory=list)

    def best_version(self, level: Level) -> Version:
        start = self._measured(level)
        best = self._tuned(start)
        if self.by in (By.AUTO, By.WEIGHTS) and self._miss(best) > max(_ACCEPTABLE, self._enough):
            # A whole kind is a great step, so the other changes start afresh from it.
            for edit in kind_edits(level):
                if (len(edit.level.kinds) > len(level.kinds)) != (start.rate > self.target):
                    continue
                if self.vetting.passes(edit.level):
                    other = replace(self._measured(edit.level), edits=(edit,))
                    best = self._better(best, self._tuned(other))
        return best

    @property
    def _enough(self) -> float:
        return max(_GOOD_ENOUGH, standard_error(self.target, self.plays))

    def _miss(self, version: Version) -> float:
        return abs(version.rate - self.target)

    def _better(self, old: Version, new: Version) -> Version:
        return new if self._miss(new) < self._miss(old) - _WORTH_A_CHANGE else old

    def _tuned(self, best: Version) -> Version:
        self._too_hard = [best] * (best.rate < self.target)
        steps: dict[By, Sequence[Callable[[Version], Version]]] = {
            By.AUTO: (self._some_counts, self._board, self._weights, self._any_counts),
            By.NUMBERS: (self._some_counts, self._weights, self._any_counts),
            By.COUNTS: (self._any_counts,),
            By.WEIGHTS: (self._weights,),
            By.BOARD: (self._board,),
        }
        for step in steps[self.by]:
            if self._miss(best) > self._enough:
                best = step(best)
        return best

    def _some_counts(self, best: Version) -> Version:
        """A count of all that there is stays. Where something must also be cleared, easing the
        others soon stops helping."""
        level = best.level
        free = [index for index in counted_objectives(level) if index not in whole_counts(level)]
        return self._counts(best, free, _LEAST_SCALE * (len(free) < len(level.objectives)))

    def _any_counts(self, best: Version) -> Version:
        return self._counts(best, counted_objectives(best.level), 0)

    def _counts(self, best: Version, indices: Sequence[int], least: float) -> Version:
        if indices:
            best = self._turned(best, count_dial(best.level, indices, least, rounded=True))
        if len(indices) > 1 and self._miss(best) > self._enough:  # a coarse one leaves gaps
            finest = max(indices, key=lambda index: best.level.needed(best.level.objectives[index]))
            best = self._turned(best, count_dial(best.level, [finest], _LEAST_SCALE, rounded=True))
        return best

    def _weights(self, best: Version) -> Version:
        # An even mix can only be made easier, so the nearest version that is too hard is tried too.
        harder = max(self._too_hard, key=lambda version: version.rate, default=best)
        for start in (best,) if harder.level == best.level else (best, harder):
            for index in range(len(weight_dials(start.level))):
                if self._miss(best) > self._enough:
                    start = self._turned(start, weight_dials(start.level)[index])
                    best = self._better(best, start)
        return best

    def _board(self, best: Version) -> Version:
        """One lever if one will do. Otherwise the strongest, all the way, and then another."""
        effects = dict(self._effects(best.level))
        for _ in range(_MOST_LEVERS):
            easier = best.rate < self.target
            useful = [lever for lever, (ease, _) in effects.items() if (ease > 0) == easier]
            if not useful or self._miss(best) <= self._enough:
                break
            enough = (it for it in useful if abs(effects[it][1]) >= self._miss(best))
            lever = next(enough, None) or max(useful, key=lambda it: abs(effects[it][0]))
            del effects[lever]
            if (pulled := self._pulled(best, lever, easier)) is not best:
                best = pulled
                effects = {it: effect for it, effect in effects.items() if it.about != lever.about}
        return best

    def _effects(self, level: Level) -> Iterator[tuple[Lever, tuple[float, float]]]:
        """Those that clearly work, each with what it does to ease and to the win rate at most."""
        before = None
        for lever in levers(level, {}):
            if edits := self._sound_edits(lever, level):
                before = self._ease(level) if before is None else before
                after = self._ease(edits[-1].level)
                gain = after - before
                if abs(gain.mean()) > _TELLING * gain.std() / np.sqrt(len(gain)):
                    yield lever, (gain.mean(), float(np.mean(after >= 0) - np.mean(before >= 0)))

    def _ease(self, level: Level) -> NDArray[np.float64]:
        """For each play, the share of the moves that a win left, or less what a loss lacked.

        Unlike the win rate, it tells two versions apart when both always lose, or always win.
        """
        plays = min(self.plays, _PROBE_PLAYS)
        self._advance(plays)
        rows = play_rows(level, plays, self.seed, self.bot, self.threads, self.watch.quiet())
        spare = np.maximum(0, 1 - rows["moves"] / level.moves_in(level.budget))
        lacked = np.maximum(shortfall(rows, level), 1e-3)
        return np.where(ended(rows, Outcome.WON), spare, -lacked)

    def _sound_edits(self, lever: Lever, level: Level) -> list[Edit]:
        self._advance(0)
        edits = list(lever.edits(level))
        if not edits or self.vetting.passes(edits[-1].level):
            return edits
        return edits[: bisect_left(edits, True, key=lambda it: not self.vetting.passes(it.level))]

    def _pulled(self, start: Version, lever: Lever, easier: bool) -> Version:
        edits = self._sound_edits(lever, start.level)
        if not edits:
            return start
        row = edits[::-1] if easier else edits
        dial = Dial(len(row), len(row) // 2, max(1, len(row) // 4), lambda notch: row[notch].level)
        notch, rate = self._nearest(dial, lambda notch: (*start.edits, row[notch]))
        pulled = Version(row[notch].level, rate, (*start.edits, row[notch]))
        # Far from the target a win rate hardly moves, though the level does.
        far = min(start.rate, 1 - start.rate) < 0.1 and (rate < self.target) == easier
        if far and self._miss(pulled) > _ACCEPTABLE:
            return Version(edits[-1].level, rate, (*start.edits, edits[-1]))
        return self._better(start, pulled) if self.vetting.passes(pulled.level) else start

    def _turned(self, start: Version, dial: Dial) -> Version:
        if (dial := self._sound_part(dial)).notches == 1:
            return start
        notch, rate = self._nearest(dial, lambda _: start.edits)
        turned = Version(dial.turn(notch), rate, start.edits)
        return self._better(start, turned) if self.vetting.passes(turned.level) else start

    def _sound_part(self, dial: Dial) -> Dial:
        """Without the hard end that the checks refuse, such as more than a dispenser can give."""

        def fails(notch: int) -> bool:
            return not self.vetting.passes(dial.turn(notch))

        if dial.start == dial.notches - 1 or not fails(dial.notches - 1):
            return dial
        notches = bisect_left(range(dial.notches), True, lo=dial.start + 1, key=fails)
        return replace(dial, notches=notches)

    def _measured(self, level: Level) -> Version:
        return Version(level, self._nearest(Dial(1, 0, 1, lambda _: level), lambda _: ())[1])

    def _nearest(self, dial: Dial, edits: Callable[[int], tuple[Edit, ...]]) -> tuple[int, float]:
        tallies: dict[int, tuple[int, int]] = {}

        def play(notch: int, first: int, plays: int) -> int:
            self._advance(plays)
            wins = simulate(
                dial.turn(notch),
                plays=plays,
                first=first,
                seed=self.seed,
                bot=self.bot,
                threads=self.threads,
                watch=self.watch.quiet(),
            ).wins
            tallies[notch] = tallies.get(notch, (0, 0))[0] + wins, first + plays
            return wins

        found = nearest_notch(play, dial.notches, dial.start, dial.stride, self.target, self.plays)
        hard = [notch for notch, (wins, plays) in tallies.items() if wins < self.target * plays]
        for notch in sorted(hard)[:1]:
            if self.vetting.passes(level := dial.turn(notch)):
                wins, plays = tallies[notch]
                self._too_hard.append(Version(level, wins / plays, edits(notch)))
        return found.notch, found.rate

    def _advance(self, plays: int) -> None:
        # The search's length is not known beforehand, so the bar slows as it fills.
        self.watch.report(self._played / (self._played + 2 * self.plays), "Trying versions")
        self._played += plays
