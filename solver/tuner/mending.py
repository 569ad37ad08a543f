"""The tuner's advice in one phrase, for a level whose budget must stay."""

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.budget import confirm
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.tuner.changes import advice
from tilewright.solver.tuner.dials import By
from tilewright.solver.tuner.plan import Plan
from tilewright.solver.tuner.trials import Trials
from tilewright.solver.tuner.tune import tolerance
from tilewright.solver.tuner.vetting import without_stale_route
from tilewright.solver.watch import Watch

_SEARCH_PLAYS = 400  # a pack may have many levels to mend
_MOST_LEVERS = 2  # more would not make one phrase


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
    trials = Trials(level, few, seed, bot, threads, watch.part(0, 0.7))
    best = Plan(trials, target, _MOST_LEVERS).best_version(By.AUTO)
    if best.level == level or abs(best.rate - target) > tolerance(target, few):
        return ""
    mended, rest = without_stale_route(best.level), watch.part(0.7, 1)
    rate = confirm(
        mended, target, plays=plays, seed=seed, bot=bot, threads=threads, watch=rest
    ).win_rate
    if abs(rate - target) > tolerance(target, plays):
        return ""
    return f"{advice(level, mended, best.edits)} gives {wording.percent(rate)}"
