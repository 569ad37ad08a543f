"""Finds a version of a level that meets a target at the level's own budget."""

from dataclasses import dataclass, replace

from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.analysis.plays import require_objectives
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.budget import confirm
from tilewright.solver.batch.stats import standard_error
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.tuner.changes import changes
from tilewright.solver.tuner.dials import By, counted_objectives
from tilewright.solver.tuner.levers import levers
from tilewright.solver.tuner.plan import Plan
from tilewright.solver.tuner.trials import Trials
from tilewright.solver.tuner.vetting import without_stale_route
from tilewright.solver.watch import Watch

TOLERANCE = 0.05
_SEARCH_SHARE = 0.7  # of the progress bar


@dataclass(frozen=True)
class Tuning:
    level: Level  # certified if the target was reached
    target: float
    reached: bool
    win_rate: float  # on seeds that the search did not use
    interval: tuple[float, float]
    changes: tuple[str, ...]
    cells: tuple[Cell, ...] = ()  # where the board has changed


def require_tunable(level: Level) -> None:
    require_objectives(level)
    if is_scripted(level):
        raise ValueError(
            "the level is fully scripted, so it has no win rate to tune; prove it instead"
        )


def tolerance(target: float, plays: int) -> float:
    """On a few hundred plays, sampling error alone can be more than TOLERANCE."""
    return max(TOLERANCE, 3 * standard_error(target, plays))


def tune(
    level: Level,
    target: float,
    *,
    by: By = By.AUTO,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Tuning:
    """The nearest version that was found, whether or not it is within 5 points of the target."""
    require_tunable(level)
    if by is By.COUNTS and not counted_objectives(level):
        raise ValueError("no objective has a count to change; tune the colour weights instead")
    if by is By.BOARD and next(levers(level, {}), None) is None:
        raise ValueError("the board has no element to change; tune the counts or the weights")
    watch, bot = watch or Watch(), make_bot(bot)
    allowed = tolerance(target, plays)
    for games, part in ((plays, watch.part(0, 0.8)), (2 * plays, watch.part(0.8, 1))):
        trials = Trials(level, games, seed, bot, threads, part.part(0, _SEARCH_SHARE))
        best = Plan(trials, target).best_version(by)
        tuned = without_stale_route(best.level) if best.level != level else level
        part = part.part(_SEARCH_SHARE, 1, "Confirming on fresh seeds")
        certificate = confirm(
            tuned, target, plays=games, seed=seed, bot=bot, threads=threads, watch=part
        )
        reached = abs(certificate.win_rate - target) <= allowed
        # Where the search and the fresh seeds disagree, one was unlucky: try once more, on more.
        if reached or abs(best.rate - target) > allowed:
            break
    return Tuning(
        replace(tuned, certificate=certificate) if reached else tuned,
        target,
        reached,
        certificate.win_rate,
        certificate.interval,
        tuple(changes(level, tuned, best.edits)),
        tuple(sorted({cell for edit in best.edits for cell in edit.cells})),
    )


def summary(tuning: Tuning) -> str:
    """The result in a sentence."""
    rate = wording.rate(tuning.win_rate, tuning.interval)
    budget = wording.budget(tuning.level, tuning.level.budget)
    target = wording.percent(tuning.target)
    if not tuning.reached:
        return f"{target} is out of reach in {budget}; the bot wins the nearest version {rate}"
    state = "as tuned" if tuning.changes else "as it is"
    return f"bot win rate {rate} in {budget} {state}, on fresh seeds; the target is {target}"
