"""Playing each budget by itself, for a level whose rules look at the budget."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch.play import iter_plays
from tilewright.solver.batch.results import MOST_MOVES, Curve, budget_for
from tilewright.solver.batch.stats import wilson
from tilewright.solver.bots.bot import Bot
from tilewright.solver.watch import Watch

_FIRST_PLAYS = 32
_SURE = 3.0  # standard errors that settle which side of the target a budget is on
_WON = list(Outcome).index(Outcome.WON)


class Step(NamedTuple):
    """Play this budget until it has so many plays."""

    budget: int
    plays: int


@dataclass(frozen=True)
class Sweep:
    """The plays made so far. Play i has the same seed at every budget, and in `simulate`."""

    level: Level = field(repr=False)
    bot: Bot
    seed: int = 0
    threads: int | None = None
    outcomes: Mapping[int, bytes] = field(default_factory=dict)  # by budget, a byte for each play

    def plays(self, budget: int) -> int:
        return len(self.outcomes.get(budget, b""))

    def wins(self, budget: int) -> int:
        return self.outcomes.get(budget, b"").count(_WON)

    def won(self, budget: int) -> tuple[bool, ...]:
        """Play by play."""
        return tuple(each == _WON for each in self.outcomes.get(budget, b""))

    def rate(self, budget: int) -> float:
        return self.wins(budget) / max(1, self.plays(budget))

    def expired(self, budget: int | None = None) -> float:
        """The share of plays that a countdown ends."""
        return self.share(Outcome.EXPIRED, budget)

    def share(self, outcome: Outcome, budget: int | None = None) -> float:
        """Of the plays that end so; by default, at the largest budget played."""
        played = self.outcomes[max(self.outcomes) if budget is None else budget]
        return played.count(list(Outcome).index(outcome)) / len(played)

    @property
    def curve(self) -> Curve:
        budgets = tuple(sorted(self.outcomes))
        plays = tuple(map(self.plays, budgets))
        return Curve(max(plays, default=0), budgets, tuple(map(self.wins, budgets)), plays)

    def playing(self, step: Step, watch: Watch) -> Iterator["Sweep"]:
        """With ever more of the step's plays."""
        sweep, first = self, self.plays(step.budget)
        if step.plays <= first:
            return
        for rows in iter_plays(
            self.level,
            plays=step.plays - first,
            seed=self.seed,
            bot=self.bot,
            budget=step.budget,
            first=first,
            threads=self.threads,
            watch=watch,
        ):
            more = sweep.outcomes.get(step.budget, b"") + rows["outcome"].astype(np.uint8).tobytes()
            yield (sweep := replace(sweep, outcomes={**sweep.outcomes, step.budget: more}))

    def after(self, step: Step, watch: Watch) -> "Sweep":
        sweep = self
        for sweep in self.playing(step, watch):  # noqa: B007
            pass
        return sweep

    def searched(
        self,
        target: float,
        plays: int,
        watch: Watch,
        on_curve: Callable[[Curve], None] | None = None,
    ) -> "Sweep":
        """With all the plays that `closest` needs. No budget gets more than `plays`."""
        sweep, done = self, 0
        while step := sweep.next_step(target, plays):
            # The search's length is not known beforehand, so the bar slows as it fills.
            start, done = done, done + step.plays - sweep.plays(step.budget)
            part = watch.part(start / (start + plays), done / (done + plays))
            for sweep in sweep.playing(step, part):  # noqa: B020
                if on_curve is not None:
                    on_curve(sweep.curve)
        return sweep

    def next_step(self, target: float, plays: int) -> Step | None:
        """None once the search is over."""
        found = self._either_side(target, plays)
        if isinstance(found, Step):
            return found
        return next((Step(each, plays) for each in found if self.plays(each) < plays), None)

    def closest(self, target: float, plays: int) -> int | None:
        """Of the budgets that ever win. None if none meets the target, or that is not yet known."""
        found = self._either_side(target, plays)
        winning = [] if isinstance(found, Step) else [each for each in found if self.wins(each)]
        return min(winning, key=lambda each: abs(self.rate(each) - target), default=None)

    def _either_side(self, target: float, plays: int) -> list[int] | Step:
        """The first budget that meets the target and the one before; or what to play to find them.

        It climbs by half again and then halves the gap, so the level's own budget has no say, and
        one that is far from the target costs a few dozen plays.
        """
        moves = range(max(1, len(self.level.tutorial)), MOST_MOVES + 1)
        budgets = sorted({min(budget_for(self.level, each), MAX_SECONDS) for each in moves})
        low, high = -1, len(budgets)
        while high - low > 1:
            climbing = high == len(budgets)
            at = min(low + 1 + (low + 1) // 2, high - 1) if climbing else (low + high) // 2
            budget = budgets[at]
            played = self.plays(budget)
            least, most = wilson(self.wins(budget), played, _SURE)
            if played < plays and least <= target <= most:
                return Step(budget, min(plays, max(_FIRST_PLAYS, 2 * played)))
            low, high = (low, at) if self.rate(budget) >= target else (at, high)
        return [] if high == len(budgets) else budgets[max(0, low) : high + 1]
