"""Two versions of a level on the same seeds."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.analysis.plays import ended, play_rows
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.results import Simulation
from tilewright.solver.batch.stats import paired_difference
from tilewright.solver.bots.boards import Rows
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class Comparison:
    before: Simulation
    after: Simulation
    gained: int  # seeds that only the later version won
    lost: int
    difference: float  # in win rate, after less before
    interval: tuple[float, float]

    @classmethod
    def of(cls, before: Level, old: Rows, after: Level, new: Rows) -> Self:
        """From the two versions' plays of the same seeds."""
        won_before, won_after = ended(old, Outcome.WON), ended(new, Outcome.WON)
        gained = int(np.count_nonzero(won_after & ~won_before))
        lost = int(np.count_nonzero(won_before & ~won_after))
        difference, low, high = paired_difference(gained, lost, len(old))
        simulations = Simulation.of_rows(before, old), Simulation.of_rows(after, new)
        return cls(*simulations, gained, lost, difference, (low, high))

    @property
    def noise(self) -> bool:
        """Whether chance alone could explain the difference."""
        return self.interval[0] <= 0 <= self.interval[1]

    @property
    def change(self) -> str:
        """ "+12 points (+8 to +16)"."""
        low, high = map(_bound, self.interval)
        points = round(100 * self.difference)
        return f"{points:+} point{'s' * (abs(points) != 1)} ({low} to {high})"

    def to_data(self) -> dict[str, Any]:
        return {
            "plays": self.after.plays,
            "win_rate_before": self.before.win_rate,
            "win_rate": self.after.win_rate,
            "difference": self.difference,
            "interval": self.interval,
            "noise": self.noise,
        }

    def __str__(self) -> str:
        rates = " → ".join(wording.percent(side.win_rate) for side in (self.before, self.after))
        verdict = "easier" if self.difference > 0 else "harder"
        return f"{rates}: {self.change}, {'which may be only noise' if self.noise else verdict}"


def _bound(share: float) -> str:
    """An end that lies near zero keeps its side, since that decides what is noise."""
    points = 100 * share
    return f"{points:+.1f}" if 0 < abs(points) <= 0.5 else f"{round(points):+}"


def compare(
    before: Level,
    after: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Comparison:
    """Each version plays with its own budget."""
    watch, player = watch or Watch(), make_bot(bot)
    old = play_rows(before, plays, seed, player, threads, watch.part(0, 0.5))
    new = play_rows(after, plays, seed, player, threads, watch.part(0.5, 1))
    return Comparison.of(before, old, after, new)
