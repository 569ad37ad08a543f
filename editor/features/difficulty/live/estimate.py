"""A win rate that tightens the longer it is left. No Qt; importing it imports Numba.

Each play records the move on which it was won. So one estimate answers for every budget up to
its horizon, and two estimates can be compared play by play, since they use the same seeds.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilewright.editor.features.difficulty.live.reading import Change, Rate
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.plays import ended
from tilewright.solver.batch import all_cores, iter_plays
from tilewright.solver.batch.budget import MOST_MOVES
from tilewright.solver.batch.results import Curve, Simulation, budget_for
from tilewright.solver.batch.stats import paired_difference, wilson
from tilewright.solver.watch import Watch

FIRST_PLAYS = 16  # fewer say too little to show
TIGHT = 0.02  # half the interval
_STAGES = (400, 800, 1_600, 2_400)  # the last is tight at any win rate
_PILOT_PLAYS = 64
_PATIENCE_SECONDS = 45  # a slow bot or a huge board rests before it is tight
_SHOWN_SECONDS = 0.1  # a figure that changes faster cannot be read
_NEVER = 0


@dataclass(frozen=True)
class Estimate:
    won_on: tuple[int, ...] = ()  # for each play, in order
    horizon: int = 0  # the moves that every play was given
    searched: bool = False  # the horizon was set by a pilot that looked as far as Balance does
    rested: bool = False
    expired: int = 0  # plays that a countdown is known to end, and so no budget wins

    @property
    def plays(self) -> int:
        return len(self.won_on)

    def wins(self, level: Level) -> tuple[bool, ...]:
        """Which plays win within the level's budget."""
        moves = level.moves_in(level.budget)
        return tuple(_NEVER < move <= moves for move in self.won_on)

    def covers(self, level: Level) -> bool:
        return self.plays >= FIRST_PLAYS and level.moves_in(level.budget) <= self.horizon

    def curve(self, level: Level) -> Curve:
        wins = Counter(move for move in self.won_on if move != _NEVER)
        most = min(budget_for(level, min(self.horizon, MOST_MOVES)), MAX_SECONDS)
        return Simulation(level.with_budget(most), {Outcome.PLAYING: self.plays}, wins).curve

    def reaches(self, target: float) -> bool:
        return self.plays - self.won_on.count(_NEVER) >= target * self.plays > 0

    def answers(self, target: float) -> bool:
        """Whether playing further could not change the budget that it suggests."""
        return self.searched and (self.reaches(target) or self.horizon >= MOST_MOVES)

    def is_final(self, level: Level, target: float) -> bool:
        if not (self.covers(level) and self.answers(target)):
            return False
        low, high = wilson(sum(self.wins(level)), self.plays)
        return self.rested or (self.plays in _STAGES and high - low <= 2 * TIGHT)

    def rate(self, level: Level, target: float) -> Rate:
        wins, curve = self.wins(level), self.curve(level)
        reached = self.searched and curve.rates[-1] >= target
        return Rate(
            sum(wins) / self.plays,
            wilson(sum(wins), self.plays),
            wins,
            curve,
            suggested=curve.closest(target) if reached else None,
            out_of_reach=self.horizon >= MOST_MOVES and curve.band()[1][-1] < target,
            final=self.is_final(level, target),
            expired=self.expired / self.plays,
        )


def readings(
    level: Level,
    target: float,
    bot: BotSpec,
    known: Estimate | None,
    before: Rate | None,
    watch: Watch,
) -> Iterator[tuple[Estimate, Rate, Change | None]]:
    """Ever better estimates, going on from what is known. The last one is final."""
    shown_at = -math.inf
    for estimate in _tighten(level, target, bot, known or Estimate(), watch):
        if time.monotonic() > shown_at + _SHOWN_SECONDS or estimate.is_final(level, target):
            rate, shown_at = estimate.rate(level, target), time.monotonic()
            yield estimate, rate, _change(before, rate) if before else None


def _change(before: Rate, now: Rate) -> Change:
    """Noise is judged on the seeds that both played."""
    pairs = Counter(zip(before.wins, now.wins, strict=False))
    _, low, high = paired_difference(pairs[True, False], pairs[False, True], pairs.total())
    return Change(before.value, is_noise=low <= 0 <= high)


def _tighten(
    level: Level, target: float, bot: BotSpec, estimate: Estimate, watch: Watch
) -> Iterator[Estimate]:
    own, deadline = level.moves_in(level.budget), time.monotonic() + _PATIENCE_SECONDS
    most = max(own, MOST_MOVES)

    def extend(estimate: Estimate, until: int) -> Iterator[Estimate]:
        for rows in iter_plays(
            replace(level, moves=estimate.horizon, seconds=None),
            plays=until - estimate.plays,
            first=estimate.plays,
            bot=bot,
            threads=max(1, all_cores() - 1),  # one core is the window's
            watch=watch,
        ):
            moves = (rows["moves"] * ended(rows, Outcome.WON)).tolist()
            expired = estimate.expired + int(ended(rows, Outcome.EXPIRED).sum())
            estimate = replace(estimate, won_on=(*estimate.won_on, *moves), expired=expired)
            yield estimate

    if not estimate.covers(level):
        # Only as far as the budget at first, so that a very hard level answers quickly too.
        *_, estimate = extend(Estimate(horizon=own), FIRST_PLAYS)
    yield estimate
    while not estimate.is_final(level, target):
        if not estimate.answers(target):
            *_, pilot = extend(Estimate(horizon=most), _PILOT_PLAYS)
            # If the pilot has misled once, every play goes all the way.
            horizon = most if estimate.searched else max(own, _horizon(pilot, target))
            won_on = tuple(move if move <= horizon else _NEVER for move in pilot.won_on)
            estimate = Estimate(won_on, horizon, searched=True, expired=pilot.expired)
        elif estimate.plays == _STAGES[-1] or time.monotonic() > deadline:
            estimate = replace(estimate, rested=True)
        else:
            for longer in extend(estimate, next(n for n in _STAGES if n > estimate.plays)):
                yield (estimate := longer)
                if time.monotonic() > deadline:
                    break
            continue
        yield estimate


def _horizon(pilot: Estimate, target: float) -> int:
    """Well past the move by which the pilot's plays meet the target."""
    wins = sorted(move for move in pilot.won_on if move != _NEVER)
    enough = round(max(target + 0.2, 0.95) * pilot.plays)
    if enough > len(wins):
        return pilot.horizon
    return min(int(1.2 * wins[enough - 1]) + 2, pilot.horizon)
