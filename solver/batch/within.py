"""Balance, where the designer allows only some budgets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver.batch.budget import Balance, balance, confirm
from tilewright.solver.batch.results import Curve
from tilewright.solver.watch import Watch


class Held(NamedTuple):
    balance: Balance
    free: Balance  # what it would be with no hold


def balance_within(
    level: Level,
    target: float,
    hold: range | None,
    *,
    plays: int,
    seed: int,
    bot: BotSpec,
    threads: int | None = None,
    watch: Watch | None = None,
    on_curve: Callable[[Curve], None] | None = None,
) -> Held:
    """The allowed budget that is nearest to Balance's own, however far its rate is from the target.

    Under a hold, only a level that the bot never wins with any budget is out of reach.
    """
    watch = watch or Watch()
    free = balance(
        level,
        target,
        plays=plays,
        seed=seed,
        bot=bot,
        threads=threads,
        watch=watch.part(0, 0.7 if hold else 1),
        on_curve=on_curve,
    )
    if hold is None or free.budget in hold or not free.best_rate:
        return Held(free, free)
    too_easy = free.budget < hold[0] if free.budget else free.best_rate >= target
    measure = partial(confirm, target=target, plays=plays, seed=seed, bot=bot, threads=threads)
    nearest = level.with_budget(hold[0] if too_easy else hold[-1])
    issued = measure(nearest, watch=watch.part(0.7, 1, "Confirming"))
    if issued.win_rate in (0, 1) and issued.budget != level.budget and level.budget in hold:
        issued = measure(level, watch=watch.part(1, 1))  # no budget in range is any better
    found = Balance(target, issued.budget, issued.win_rate, issued.interval, free.curve)
    return Held(replace(found, certificate=issued, expired=free.expired), free)
