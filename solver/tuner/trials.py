"""Plays versions of one level on the same seeds, and none of them twice."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.plays import ended, shortfall
from tilewright.solver.batch import iter_plays
from tilewright.solver.batch.survey import survey
from tilewright.solver.bots.bot import Bot
from tilewright.solver.tuner.dials import Dial
from tilewright.solver.tuner.figures import Survival
from tilewright.solver.tuner.search import nearest_notch
from tilewright.solver.watch import Watch

_PROBES = (64, 200)  # plays; the second only where the first leaves doubt
_HINTED, _TELLING = 1.0, 2.6  # standard errors of a difference
_NARROWEST_LOSS = 1e-3
_SURVEY_PLAYS = 100


class Gain(NamedTuple):
    ease: float
    win_rate: float


@dataclass
class Trials:
    level: Level  # as it was given: what a loss lacks is measured against its objectives
    plays: int  # the most for one version
    seed: int
    bot: Bot
    threads: int | None
    watch: Watch
    _eases: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    _played: int = 0

    @cached_property
    def survival(self) -> Survival:
        level, plays, quiet = self.level, min(self.plays, _SURVEY_PLAYS), self.watch.quiet()
        if not level.placed:
            return {}
        seen = survey(
            level, plays=plays, seed=self.seed, bot=self.bot, threads=self.threads, watch=quiet
        )
        left = (seen.floors_left + seen.obstacles_left) / plays
        return {cell: float(left[cell]) for cell in level.cells()}

    def nearest(self, dial: Dial, target: float) -> tuple[int, float]:
        """The notch, and its win rate."""

        def wins(notch: int, first: int, plays: int) -> int:
            return int(np.sum(self._ease(dial.turn(notch), first + plays)[first:] >= 0))

        found = nearest_notch(wins, dial.notches, dial.start, dial.stride, target, self.plays)
        return found.notch, found.rate

    def rate(self, level: Level, target: float) -> float:
        """Only as closely as tells it from the target."""
        return self.nearest(Dial(1, 0, 1, lambda _: level), target)[1]

    def gain(self, before: Level, after: Level) -> Gain | None:
        """None unless it is clear: of many edits that do nothing, some would seem to."""
        for plays in _PROBES:
            old, new = (self._ease(each, min(plays, self.plays)) for each in (before, after))
            gain = new - old
            error = gain.std() / np.sqrt(len(gain))
            if abs(gain.mean()) > _TELLING * error:
                return Gain(float(gain.mean()), float(np.mean(new >= 0) - np.mean(old >= 0)))
            if abs(gain.mean()) <= _HINTED * error:
                break
        return None

    def _ease(self, level: Level, plays: int) -> NDArray[np.float64]:
        """For each play, the share of the moves that a win left, or less what a loss lacked.

        Unlike the win rate, it tells two versions apart when both always lose, or always win.
        """
        # The search's length is not known beforehand, so the bar slows as it fills.
        self.watch.report(self._played / (self._played + 3 * self.plays), "Trying versions")
        key = play_hash(level)
        known = self._eases.get(key, np.empty(0))
        if (more := plays - len(known)) > 0:
            self._played += more
            chunks = iter_plays(
                level,
                plays=more,
                first=len(known),
                seed=self.seed,
                bot=self.bot,
                threads=self.threads,
                watch=self.watch.quiet(),
            )
            for rows in chunks:
                spare = np.maximum(0, 1 - rows["moves"] / level.moves_in(level.budget))
                lacked = np.maximum(shortfall(rows, self.level), _NARROWEST_LOSS)
                known = np.append(known, np.where(ended(rows, Outcome.WON), spare, -lacked))
            self._eases[key] = known
        return known[:plays]
