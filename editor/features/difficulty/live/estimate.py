"""A win rate that tightens the longer it is left. No Qt; importing it imports Numba.

Each play records the move on which it was won. So one estimate answers for every budget up to
its horizon, and two estimates can be compared play by play, since they use the same seeds. Where
the rules look at the budget, each budget is played by itself instead.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilewright.editor.features.difficulty.live.reading import Change, Rate
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.plays import ended
from tilewright.solver.batch import all_cores, iter_plays
from tilewright.solver.batch.results import MOST_MOVES, Curve, Simulation, budget_for, in_moves
from tilewright.solver.batch.stats import paired_difference, wilson
from tilewright.solver.batch.sweep import Step, Sweep
from tilewright.solver.boosters import boosted
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.rating import Rating
from tilewright.solver.rating.plays import rate as rate_level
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


Known = Estimate | Sweep


def readings(
    level: Level,
    target: float,
    bot: BotSpec,
    known: Known | None,
    before: Rate | None,
    watch: Watch,
) -> Iterator[tuple[Known, Rate, Change | None]]:
    """Ever better estimates, going on from what is known. The last one is final."""
    found: Iterator[tuple[Known, bool]]
    if level.wins_by_budget:
        sweep = known if isinstance(known, Sweep) else new_sweep(level, bot)
        found = _sweep(sweep, level.budget, target, watch)
    else:
        estimate = known if isinstance(known, Estimate) else Estimate()
        tighter = _tighten(level, target, bot, estimate, watch)
        found = ((each, each.is_final(level, target)) for each in tighter)
    shown_at = -math.inf
    for each, final in found:
        if final or time.monotonic() > shown_at + _SHOWN_SECONDS:
            if isinstance(each, Sweep):
                rate = _swept_rate(each, level.budget, target, final)
            else:
                rate = each.rate(level, target)
            shown_at = time.monotonic()
            yield each, rate, _change(before, rate) if before else None


def rating(level: Level, calibration: Calibration | None, watch: Watch) -> Rating:
    return rate_level(level, calibration=calibration, threads=_threads(), watch=watch)


def new_sweep(level: Level, bot: BotSpec) -> Sweep:
    return Sweep(level, make_bot(bot), threads=_threads())


def _threads() -> int:
    return max(1, all_cores() - 1)  # one core is the window's


def _sweep(sweep: Sweep, budget: int, target: float, watch: Watch) -> Iterator[tuple[Sweep, bool]]:
    """The level's own budget, the search for the target's, and then its own until that is tight."""
    deadline = time.monotonic() + _PATIENCE_SECONDS

    def next_step() -> Step | None:
        plays = sweep.plays(budget)
        if plays >= _STAGES[0] and (step := sweep.next_step(target, _STAGES[0])):
            return step
        low, high = wilson(sweep.wins(budget), plays)
        tight = plays in _STAGES and high - low <= 2 * TIGHT
        return None if tight else next((Step(budget, n) for n in _STAGES if n > plays), None)

    sweep = sweep.after(Step(budget, FIRST_PLAYS), watch)
    while (step := next_step()) and time.monotonic() < deadline:
        yield sweep, False
        for sweep in sweep.playing(step, watch):  # noqa: B020
            yield sweep, False
            if time.monotonic() > deadline:
                break
    yield sweep, True


def _swept_rate(sweep: Sweep, budget: int, target: float, final: bool) -> Rate:
    curve, searched = sweep.curve, sweep.next_step(target, _STAGES[0]) is None
    return Rate(
        sweep.rate(budget),
        wilson(sweep.wins(budget), sweep.plays(budget)),
        sweep.won(budget),
        curve,
        suggested=sweep.closest(target, _STAGES[0]) if searched else None,
        out_of_reach=searched and max(curve.band()[1]) < target,
        final=final,
        expired=sweep.expired(),
    )


class BoostedPlays:
    """The estimate's seeds played with boosters, kept level with it."""

    def __init__(self, level: Level, boosters: Sequence[str], bot: BotSpec) -> None:
        self._level, self._boosters, self._bot = level, boosters, bot
        self._sweep: Sweep | None = None

    def catch_up(self, plays: int, watch: Watch) -> Iterator[float | str]:
        """The win rate now and then, and last that of so many plays; or why there is none."""
        budget, shown_at = self._level.budget, time.monotonic()
        try:
            sweep = self._sweep or new_sweep(boosted(self._level, self._boosters), self._bot)
            for sweep in sweep.playing(Step(budget, plays), watch):  # noqa: B020
                late = time.monotonic() > shown_at + _SHOWN_SECONDS
                if late and sweep.plays(budget) >= FIRST_PLAYS:
                    shown_at = time.monotonic()
                    yield sweep.rate(budget)
        except ValueError as error:  # such as a policy that cannot see these charges
            yield str(error)
        else:
            self._sweep = sweep
            yield sweep.rate(budget)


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
            in_moves(level, estimate.horizon),
            plays=until - estimate.plays,
            first=estimate.plays,
            bot=bot,
            threads=_threads(),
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
