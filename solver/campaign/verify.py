"""Measuring a pack again, on plays that no certificate saw, without changing anything."""

from dataclasses import dataclass, replace

from tilewright import solver
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import own_charges, own_rules
from tilewright.engine.level import Level
from tilewright.levels.pack import Pack
from tilewright.resources.sentences import listed
from tilewright.solver.bots.specs import complete
from tilewright.solver.campaign.checksums import check_export
from tilewright.solver.campaign.ladder import Concern, Flag, Ladder, ladder_of
from tilewright.solver.campaign.rows import Rate, Row, State, rating_bot, read_rows, targets_apart
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

PLAYS = 2000
_REMARKS = frozenset({Concern.SPIKE, Concern.DUPLICATE})  # these may well be meant


def failed_levels(ladder: Ladder) -> list[int]:
    """The indices of the levels that fail a verification."""
    flagged = ladder.flags.items()
    return [index for index, flags in flagged if any(f.concern not in _REMARKS for f in flags)]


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
    found = {row.index: state_flags(row) for row in rows}

    def keep(index: int, result: tuple[Rate | None, list[str]]) -> None:
        rate, errors = result
        rows[index] = replace(rows[index], rate=rate)
        found[index] += [Flag(Concern.BROKEN, error) for error in errors]

    (workers or Workers()).run(_measure, tasks, keep, watch.part(0.01, 1))
    ladder = ladder_of(rows, pack.tolerance)
    flags = {index: [*own, *ladder.flags.get(index, ())] for index, own in found.items()}
    return replace(ladder, flags={index: some for index, some in flags.items() if some})


def state_flags(row: Row) -> list[Flag]:
    """Why a level's certificate cannot be relied on, if it cannot."""
    if row.level is None:
        return [Flag(Concern.BROKEN, row.error)]
    if row.state is State.UNCERTIFIED:
        return [Flag(Concern.UNCERTIFIED, "its budget was never measured")]
    if row.state is not State.STALE:
        return []
    if row.rate and row.level.certificate and row.target is not None:
        was, now = targets_apart(row.level.certificate.target, row.target)
        return [Flag(Concern.STALE, f"it was balanced for {was}, and its target is now {now}")]
    own = [row.level.rulebook[each].called(2) for each in own_rules(row.level)]
    rules = [f"the rule of {listed(own, 'or')}"] if own else []
    rules += ["the charges", "the scoring"] if own_charges(row.level) else []
    causes = listed(["the level", "the bot", *(rules or ["the rules"])], "or")
    return [Flag(Concern.STALE, f"{causes} changed after it was measured")]


def _measure(task: _Task, threads: int, watch: Watch) -> tuple[Rate | None, list[str]]:
    """The level's rate if it can be played, and its errors."""
    from tilewright.solver.checks import check
    from tilewright.solver.checks.prover import Verdict, prove

    level, certificate = task.level, task.level.certificate
    if errors := check(level, plays=0, watch=watch).errors:
        return None, [error.message for error in errors]
    if task.bot is None:
        unwinnable = prove(level, watch=watch).verdict is Verdict.UNWINNABLE
        return None, ["no route wins this scripted puzzle"] if unwinnable else []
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
        return None, [str(error)]
    return Rate(played.win_rate, played.interval, played.plays), []
