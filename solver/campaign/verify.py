"""Measuring a pack again, on plays that no certificate saw, without changing anything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright import solver
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.levels.pack import Pack
from tilewright.solver.bots.specs import complete
from tilewright.solver.campaign import verdict
from tilewright.solver.campaign.checksums import check_export
from tilewright.solver.campaign.ladder import Ladder
from tilewright.solver.campaign.rows import Rate, State, rating_bot, read_rows
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.checks import Problem, Severity
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

PLAYS = 2000

_Measured = tuple[Rate | None, Sequence[Problem]]


def failed_levels(ladder: Ladder) -> list[int]:
    """The indices of the levels that fail a verification."""
    return [index for index, flags in ladder.flags.items() if any(map(verdict.fails, flags))]


def describe(ladder: Ladder, plays: int) -> str:
    failed, levels = len(failed_levels(ladder)), counted(len(ladder.rows), "level")
    verdict = f"{failed:,} of {levels} failed" if failed else f"{levels} passed"
    return f"{verdict}, on {counted(plays, 'fresh play')} each"


@dataclass(frozen=True)
class _Task:
    level: Level
    bot: BotSpec | None  # None for a scripted puzzle
    plays: int
    seed: int


def verify(
    pack: Pack,
    *,
    plays: int = PLAYS,
    workers: Workers | None = None,
    watch: Watch | None = None,
) -> Ladder:
    """The pack's ladder from new measurements, with what is stale or broken flagged too."""
    watch, bot = watch or Watch(), rating_bot(pack)
    complete(bot)  # an unknown bot is the pack's fault, not each level's
    if pack.zipped is not None:
        check_export(pack.folder, watch.part(0, 0.005))
    rows = read_rows(pack, watch.part(0.005, 0.01))
    tasks = {
        row.index: _Task(
            for_worker(row.level), None if row.state is State.SCRIPTED else bot, plays, pack.seed
        )
        for row in rows
        if row.level is not None
    }
    problems = {}

    def keep(index: int, measured: _Measured) -> None:
        rate, problems[index] = measured
        rows[index] = replace(rows[index], rate=rate)

    (workers or Workers()).run(_measure, tasks, keep, watch.part(0.01, 1))
    return verdict.judge(pack, rows, problems)


def _measure(task: _Task, threads: int, watch: Watch) -> _Measured:
    """The level's rate if it can be played, and its problems."""
    level, certificate = task.level, task.level.certificate
    problems = verdict.problems_in(level, watch)
    if task.bot is None or any(each.severity is Severity.ERROR for each in problems):
        return None, problems
    try:
        played = solver.simulate(
            level,
            plays=task.plays,
            seed=task.seed,
            first=2 * certificate.plays if certificate else 0,
            bot=task.bot,
            threads=threads,
            watch=watch,
        )
    except ValueError as error:  # a policy that does not fit this level
        return None, [Problem(Severity.ERROR, "unplayable", str(error), ""), *problems]
    return Rate(played.win_rate, played.interval, played.plays), problems
