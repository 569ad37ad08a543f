"""Balancing every level of a pack that needs it, and saving each as it finishes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tilewright import solver
from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError, explain
from tilewright.levels.level_file import save_measured
from tilewright.levels.on_save import after_save
from tilewright.levels.pack import Pack
from tilewright.solver.bots.specs import complete
from tilewright.solver.campaign.ladder import is_off_target
from tilewright.solver.campaign.rows import Row, State, rating_bot, read_rows, row_of
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.watch import Watch

NOVICE = BotSpec("novice")


class Verdict(StrEnum):
    CERTIFIED = "certified"
    KEPT = "kept"  # it was fresh already
    SCRIPTED = "scripted"
    OUT_OF_REACH = "out of reach"
    FAILED = "failed"


class Certified(NamedTuple):
    row: Row  # as the level's file now has it
    verdict: Verdict
    reason: str = ""

    @property
    def failed(self) -> bool:
        return self.verdict in (Verdict.OUT_OF_REACH, Verdict.FAILED)


@dataclass(frozen=True)
class _Task:
    level: Level
    target: float
    bot: BotSpec
    plays: int
    seed: int
    fit_within: float | None
    balanced: bool  # only the novice's rate is missing


def certify(
    pack: Pack,
    *,
    everything: bool = False,
    fit: bool = False,
    workers: Workers | None = None,
    watch: Watch | None = None,
) -> list[Certified]:
    """Balance what is stale, or `everything`, with the pack's bot, plays and seed.

    The level files are the only record of progress, so a run that is stopped in any way resumes
    by being run again. `fit` also moves objective counts where whole moves miss the target.
    """
    if pack.read_only:
        raise FileError(pack.folder, "a zip cannot be certified; certify the pack's folder")
    watch, bot = watch or Watch(), rating_bot(pack)
    complete(bot)  # an unknown bot is refused before any level is
    results, tasks = [], {}
    for row in read_rows(pack, watch.part(0, 0.01)):
        if row.level is None:
            results.append(Certified(row, Verdict.FAILED, row.error))
        elif row.target is None:
            results.append(Certified(row, Verdict.SCRIPTED))
        else:
            results.append(Certified(row, Verdict.KEPT))
            redo = everything or (fit and is_off_target(row, pack.tolerance))
            balanced = not redo and _is_settled(row, pack.plays)
            if not balanced or row.novice_rate is None:
                within = pack.tolerance if fit else None
                tasks[row.index] = _Task(
                    for_worker(row.level), row.target, bot, pack.plays, pack.seed, within, balanced
                )

    def keep(index: int, found: Level | tuple[Verdict, str]) -> None:
        row = results[index].row
        if isinstance(found, Level):
            assert row.level is not None
            found = replace(found, rulebook=row.level.rulebook)
            try:
                save_measured(pack.path_of(index), row.level, found)
                said = " ".join(after_save(pack.path_of(index), found))
                results[index] = Certified(row_of(pack, index, found, bot), Verdict.CERTIFIED, said)
            except (FileError, OSError) as error:
                cause = f"it was not saved: {explain(error)}"
                results[index] = Certified(row, Verdict.FAILED, cause)
        else:
            results[index] = Certified(row, *found)

    (workers or Workers()).run(_measure, tasks, keep, watch.part(0.01, 1))
    return results


def describe(results: Sequence[Certified]) -> str:
    """Like "3 certified, 20 already fresh, 1 out of reach"."""
    tally = Counter(result.verdict for result in results)
    words = {Verdict.KEPT: "already fresh"}
    return ", ".join(f"{tally[one]:,} {words.get(one, one)}" for one in Verdict if tally[one])


def _is_settled(row: Row, plays: int) -> bool:
    """A quick certificate does not stand in for a thorough one."""
    return row.state is State.FRESH and row.rate is not None and row.rate.plays >= plays


def _measure(task: _Task, threads: int, watch: Watch) -> Level | tuple[Verdict, str]:
    """The level with its budget and certificate, or why it has none."""
    from tilewright.solver.campaign.fit import fitted

    def balance(level: Level) -> "solver.Balance":
        return solver.balance(
            level,
            task.target,
            plays=task.plays,
            seed=task.seed,
            bot=task.bot,
            threads=threads,
            watch=watch,
        )

    level = task.level
    try:
        if not task.balanced:
            found = balance(level)
            if not found.reachable:
                return Verdict.OUT_OF_REACH, found.reason
            level = found.apply(level)
            if task.fit_within is not None:
                level = fitted(level, balance, task.bot, task.fit_within, threads, watch)
    except ValueError as error:  # it cannot be played, or not by this bot
        return Verdict.FAILED, str(error)
    assert level.certificate is not None
    return replace(level, certificate=_with_novice(level, level.certificate, threads, watch))


def _with_novice(level: Level, certificate: Certificate, threads: int, watch: Watch) -> Certificate:
    plays, seed = certificate.plays, certificate.seed
    novice = solver.simulate(
        level, plays=plays, seed=seed, first=plays, bot=NOVICE, threads=threads, watch=watch
    )
    return replace(certificate, novice_rate=novice.win_rate)
