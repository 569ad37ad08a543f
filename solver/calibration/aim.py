"""Balances a level toward a win rate of players, as a calibration predicts it."""

from dataclasses import dataclass, replace

import numpy as np

from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.solver import wording
from tilewright.solver.analysis.plays import require_objectives
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.budget import TOO_EASY, confirm
from tilewright.solver.batch.results import MOST_MOVES, budget_for
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.calibration.calibrate import PLAYS
from tilewright.solver.calibration.efforts import measure_efforts
from tilewright.solver.calibration.model import Floats, ceiling_of
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class PlayerBalance:
    """A prediction for players. Only the certificate holds a measurement, and that is a bot's."""

    budgets: range
    rates: Floats  # predicted for players, at each budget
    budget: int | None  # None if the target is out of reach
    win_rate: float  # at that budget, or the nearest that there is
    certificate: Certificate | None
    remark: str  # why it is out of reach, or what to be wary of

    def apply(self, level: Level) -> Level:
        """The level's own target becomes the bot's rate there, so that it stays certified."""
        if self.certificate is None:
            raise ValueError(self.remark)
        balanced = level.with_budget(self.certificate.budget)
        return replace(balanced, target=self.certificate.target, certificate=self.certificate)


def players_win_rate(
    level: Level, calibration: Calibration, seed: int, threads: int | None, watch: Watch
) -> float:
    """At the level's own budget, from as many plays as a calibration is fitted on."""
    calibration.require_fresh()
    bots = [term.bot for term in calibration.terms]
    efforts = measure_efforts(level, bots, PLAYS, seed, threads, watch)
    return float(calibration.model.rates(efforts, [level.budget])[0])


def balance_for_players(
    level: Level,
    target: float,
    calibration: Calibration,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> PlayerBalance:
    calibration.require_fresh()
    require_objectives(level)
    watch, bot = watch or Watch(), make_bot(bot)
    bots = [term.bot for term in calibration.terms]
    efforts = measure_efforts(level, bots, plays, seed, threads, watch.part(0, 0.7, "Measuring"))
    budgets = range(1, min(budget_for(level, MOST_MOVES), MAX_SECONDS) + 1)
    rates, ceiling = calibration.model.rates(efforts, budgets), ceiling_of(efforts)
    why = f": {wording.expiry(level, 1 - ceiling)}" if ceiling < max(target, 0.5) else ""
    nearest = int(np.argmin(np.abs(rates - target)))
    budget, rate = budgets[nearest], float(rates[nearest])

    limit = wording.budget(level, budgets[-1])
    if min(effort.typical for effort in efforts) > budgets[-1]:
        remark = f"no bot wins half its plays within {limit}, so there is nothing to predict from"
        return PlayerBalance(budgets, rates, None, rate, None, remark + why)
    if rates[-1] < target or rates[0] > target + TOO_EASY:
        remark = (
            f"the nearest prediction for players is {wording.percent(rate)}, "
            f"in {wording.budget(level, budget)}"
        )
        return PlayerBalance(budgets, rates, None, rate, None, remark + why)

    part = watch.part(0.7, 1, "Certifying")
    measured = confirm(
        level.with_budget(budget),
        target,
        plays=plays,
        seed=seed,
        bot=bot,
        threads=threads,
        watch=part,
    )
    certificate = replace(measured, target=min(0.99, max(0.01, round(measured.win_rate, 2))))
    remark = ""
    if not calibration.seen[0] <= target <= calibration.seen[1]:
        remark = (
            f"the levels in the calibration were won {wording.span(calibration.seen)} of the "
            "time, so this is an extrapolation"
        )
    return PlayerBalance(budgets, rates, budget, rate, certificate, remark)


def summary(level: Level, result: PlayerBalance, calibration: Calibration) -> str:
    if result.certificate is None:
        return f"out of reach: {result.remark}"
    measured = result.certificate
    text = (
        f"{wording.budget(level, measured.budget)}: players are predicted to win "
        f"{wording.percent(result.win_rate)}, give or take {wording.points(calibration.error)}; "
        f"the bot wins {wording.rate(measured.win_rate, measured.interval)}"
    )
    return f"{text}. Note that {result.remark}" if result.remark else text
