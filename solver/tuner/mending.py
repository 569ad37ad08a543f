"""The tuner's advice in one phrase, for a level whose budget must stay."""

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.resources.sentences import listed
from tilewright.solver import wording
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.budget import confirm
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.tuner.changes import changes
from tilewright.solver.tuner.dials import By
from tilewright.solver.tuner.plan import Plan
from tilewright.solver.tuner.tune import tolerance
from tilewright.solver.tuner.vetting import Vetting, without_stale_route
from tilewright.solver.watch import Watch

_SEARCH_PLAYS = 400  # a pack may have many levels to mend


def mend(
    level: Level,
    target: float,
    *,
    bot: BotSpec | Bot | str = "solver",
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    threads: int | None = None,
    watch: Watch | None = None,
) -> str:
    """ "collect 38 red in place of 50 gives 71%", or nothing if no change is found or needed."""
    if not level.objectives or is_scripted(level):
        return ""
    watch, bot, few = watch or Watch(), make_bot(bot), min(plays, _SEARCH_PLAYS)
    plan = Plan(target, By.AUTO, Vetting(level), few, seed, bot, threads, watch.part(0, 0.7))
    best = plan.best_version(level)
    if best.level == level or abs(best.rate - target) > tolerance(target, few):
        return ""
    mended, rest = without_stale_route(best.level), watch.part(0.7, 1)
    rate = confirm(
        mended, target, plays=plays, seed=seed, bot=bot, threads=threads, watch=rest
    ).win_rate
    if abs(rate - target) > tolerance(target, plays):
        return ""
    advice = [each.advice for each in changes(level, mended, best.edits) if each.advice]
    return f"{listed(advice)} gives {wording.percent(rate)}"
