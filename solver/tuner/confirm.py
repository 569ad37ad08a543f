"""Certifies a level at the budget that it has."""

from tilewright.engine.certificate import RULES_VERSION, Certificate
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.solver.batch import simulate
from tilewright.solver.bots.bot import Bot
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.watch import Watch


def confirm(
    level: Level,
    target: float,
    *,
    plays: int,
    seed: int,
    bot: Bot,
    threads: int | None,
    watch: Watch,
) -> Certificate:
    """Measured on the `plays` plays after those that a search may use."""
    confirmed = simulate(
        level, plays=plays, seed=seed, bot=bot, first=plays, threads=threads, watch=watch
    )
    low, high = confirmed.interval
    return Certificate(
        play_hash(level),
        RULES_VERSION,
        SOLVER_VERSION,
        bot.spec,
        seed,
        plays,
        target,
        level.budget,
        round(confirmed.win_rate, 6),
        (round(low, 4), round(high, 4)),
    )
