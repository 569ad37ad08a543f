"""Certifying one level, wherever it is played."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from tilewright import solver
from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import misses
from tilewright.solver.shippable import length_remark
from tilewright.solver.watch import Watch

if TYPE_CHECKING:
    from tilewright.solver.batch.within import Held

NOVICE = BotSpec("novice")


@dataclass(frozen=True)
class Task:
    level: Level
    target: float
    hold: range | None
    bot: BotSpec
    plays: int
    seed: int
    tolerance: float
    fit: bool
    balanced: bool  # only the novice's rate is missing


class Measured(NamedTuple):
    level: Level | None  # with its budget and certificate
    reason: str = ""  # why there is none
    remedy: str = ""
    playable: bool = True


def measure(task: Task, threads: int, watch: Watch) -> Measured:
    try:
        found = Measured(task.level) if task.balanced else _balanced(task, threads, watch)
    except ValueError as error:  # it cannot be played, or not by this bot
        return Measured(None, str(error), playable=False)
    if found.level is None or (certificate := found.level.certificate) is None:
        return found
    certificate = _with_novice(found.level, certificate, threads, watch)
    return found._replace(level=replace(found.level, certificate=certificate))


def _balanced(task: Task, threads: int, watch: Watch) -> Measured:
    from tilewright.solver.batch.within import balance_within
    from tilewright.solver.campaign.fit import fitted

    def balance(level: Level) -> "Held":
        return balance_within(
            level,
            task.target,
            task.hold,
            plays=task.plays,
            seed=task.seed,
            bot=task.bot,
            threads=threads,
            watch=watch,
        )

    held = balance(task.level)
    if not held.balance.reachable:
        return Measured(None, held.balance.reason, held.balance.remedy)
    level = held.balance.apply(task.level)
    if task.fit:
        level = fitted(
            level, lambda tried: balance(tried).balance, task.bot, task.tolerance, threads, watch
        )
    assert level.certificate is not None
    if task.hold is None or not misses(level.certificate.interval, task.target, task.tolerance):
        return Measured(level)
    free = (held if level.objectives == task.level.objectives else balance(level)).free
    return Measured(level, remedy=_remedy(level, free, task, threads, watch))


def _remedy(level: Level, free: "solver.Balance", task: Task, threads: int, watch: Watch) -> str:
    """A change of the level at its budget, and the budget that would do without one."""
    from tilewright.solver.tuner.mending import mend

    how: dict[str, Any] = {"bot": task.bot, "plays": task.plays, "seed": task.seed}
    ways = [mend(level, task.target, threads=threads, watch=watch, **how)]
    if free.budget is None or misses(free.interval, task.target, task.tolerance):
        return ways[0] or "no budget does, nor any change that the tuner would make"
    budget, rate = wording.budget(level, free.budget), wording.percent(free.win_rate)
    if not length_remark(level.with_budget(free.budget)):
        ways.append(f"{budget} would give {rate}")
    return "; or ".join(filter(None, ways)) or f"redesign it, since only {budget} would do"


def _with_novice(level: Level, certificate: Certificate, threads: int, watch: Watch) -> Certificate:
    plays, seed = certificate.plays, certificate.seed
    novice = solver.simulate(
        level, plays=plays, seed=seed, first=plays, bot=NOVICE, threads=threads, watch=watch
    )
    return replace(certificate, novice_rate=novice.win_rate)
