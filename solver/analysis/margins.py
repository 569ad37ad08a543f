"""How a bot does with fewer and with more moves than a level gives."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch import simulate
from tilewright.solver.batch.results import MOST_MOVES, Curve, budget_for
from tilewright.solver.batch.sweep import Step, Sweep
from tilewright.solver.bots.bot import Bot
from tilewright.solver.watch import Watch

EXTRA_MOVES = 5
_SKETCHED = (0.25, 0.5, 0.75, 1.35)  # of the budget, where each has to be played
_SKETCH_SHARE, _LEAST_SKETCH_PLAYS = 4, 20


class Margins(NamedTuple):
    curve: Curve  # up to well past the level's own budget
    wins: int  # at that budget
    gains: tuple[int, ...]  # the further wins of each extra move
    expired: int  # plays that a countdown ends, given all those moves


def budget_with(level: Level, extra: int) -> int:
    """That gives a bot so many more moves. On a clock, it is at least a second more."""
    return max(level.budget + 1, budget_for(level, level.moves_in(level.budget) + extra))


def margins(
    level: Level,
    bot: Bot,
    plays: int,
    seed: int,
    threads: int | None,
    watch: Watch,
    *,
    closely: bool = False,
) -> Margins:
    """Where the rules look at the budget, the first extra moves are played only if `closely`."""
    moves = level.moves_in(level.budget)
    more = min(MOST_MOVES, max(moves * 3 // 4, 2 * EXTRA_MOVES))
    horizon = budget_with(level, more)
    if level.wins_by_budget:
        return _swept(Sweep(level, bot, seed, threads), horizon, plays, watch, closely)
    longer = simulate(
        level, plays=plays, seed=seed, bot=bot, budget=horizon, threads=threads, watch=watch
    )
    by_move, later = longer.wins_by_move, range(moves + 1, level.moves_in(horizon) + 1)
    return Margins(
        longer.curve,
        sum(count for move, count in by_move.items() if move <= moves),
        tuple(by_move.get(move, 0) for move in later),
        longer.outcomes.get(Outcome.EXPIRED, 0),
    )


def _swept(sweep: Sweep, horizon: int, plays: int, watch: Watch, closely: bool) -> Margins:
    level = sweep.level
    moves = level.moves_in(level.budget)
    extra = range(moves + 1, moves + 1 + EXTRA_MOVES * closely)
    near = [level.budget, *(budget_for(level, each) for each in extra)]
    far = [*(budget_for(level, round(share * moves)) for share in _SKETCHED), horizon]
    few = min(plays, max(_LEAST_SKETCH_PLAYS, plays // _SKETCH_SHARE))
    steps = [*(Step(each, plays) for each in near), *(Step(each, few) for each in far)]
    shares = [0, *accumulate(step.plays for step in steps)]
    for step, (start, end) in zip(steps, pairwise(shares), strict=True):
        sweep = sweep.after(step, watch.part(start / shares[-1], end / shares[-1]))
    # Another budget is another game, which may lose a seed that was won: these gains are net.
    best = accumulate(map(sweep.wins, near), max)
    gains = tuple(after - before for before, after in pairwise(best))
    return Margins(
        sweep.curve, sweep.wins(level.budget), gains, round(plays * sweep.expired(near[-1]))
    )
