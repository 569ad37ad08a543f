"""Measures what the bots need to win a level."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch import simulate
from tilewright.solver.batch.results import MOST_MOVES, Curve, budget_for
from tilewright.solver.batch.sweep import Sweep
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.calibration.model import Effort
from tilewright.solver.watch import Watch

_QUARTILES = (0.25, 0.5, 0.75)
_QUARTILES_APART = 1.349  # standard deviations
_LEAST_SPREAD = 0.05


def measure_efforts(
    level: Level, bots: Sequence[BotSpec], plays: int, seed: int, threads: int | None, watch: Watch
) -> list[Effort]:
    """Played with no regard to the level's own budget, so the result holds for every budget."""
    efforts, budget = [], budget_for(level, MOST_MOVES)
    for index, bot in enumerate(bots):
        part = watch.part(index / len(bots), (index + 1) / len(bots))
        if level.wins_by_budget:
            sweep = _swept(Sweep(level, make_bot(bot), seed, threads), plays, part)
            curve, expired = sweep.curve, sweep.expired()
        else:
            played = simulate(
                level, plays=plays, seed=seed, bot=bot, budget=budget, threads=threads, watch=part
            )
            curve, expired = played.curve, played.outcomes.get(Outcome.EXPIRED, 0) / played.plays
        efforts.append(replace(effort_of(curve), expired=expired))
    return efforts


def _swept(sweep: Sweep, plays: int, watch: Watch) -> Sweep:
    """With the budgets on either side of each quartile played."""
    for done, share in enumerate(_QUARTILES):
        sweep = sweep.searched(share, plays, watch.part(done / 3, (done + 1) / 3))
    return sweep


def effort_of(curve: Curve) -> Effort:
    """From the quartiles, which a few plays that never win do not disturb."""
    budgets, rates = np.append(0, curve.budgets), np.append(0, curve.rates)
    rates = np.maximum.accumulate(rates)  # budgets that were played apart need not rise

    def budget_for(share: float) -> float:
        after = int(np.searchsorted(rates, share))
        if after == len(rates):  # past the end of the curve: the further, the fewer it won
            return float(budgets[-1] * (1 + 2 * (share - rates[-1])))
        between = slice(after - 1, after + 1)
        return float(np.interp(share, rates[between], budgets[between]))

    low, typical, high = map(budget_for, _QUARTILES)
    return Effort(typical, max(_LEAST_SPREAD, math.log(high / low) / _QUARTILES_APART))
