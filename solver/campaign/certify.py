"""Balancing every level of a pack that needs it, and saving each as it finishes."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError, explain
from tilewright.levels.level_file import save_measured
from tilewright.levels.on_save import after_save
from tilewright.levels.pack import Pack
from tilewright.solver.batch.holds import hold_of
from tilewright.solver.bots.specs import complete
from tilewright.solver.campaign import verdict
from tilewright.solver.campaign.ladder import Concern, Flag, is_off_target
from tilewright.solver.campaign.measuring import Measured, Task, measure
from tilewright.solver.campaign.rows import Row, State, rating_bot, read_rows, row_of
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.watch import Watch


class Verdict(StrEnum):
    CERTIFIED = "certified"
    KEPT = "kept"  # it was fresh already
    SCRIPTED = "scripted"
    RELEASED = "released"
    OUT_OF_REACH = "out of reach"
    FAILED = "failed"


class Certified(NamedTuple):
    row: Row  # as the level's file now has it, or in a dry run, would
    verdict: Verdict
    reason: str = ""
    was: Level | None = None  # before it was played
    remedy: str = ""  # the change that would meet a target which it misses
    flags: Sequence[Flag] = ()

    @property
    def failed(self) -> bool:
        return self.verdict in (Verdict.OUT_OF_REACH, Verdict.FAILED)


def certify(
    pack: Pack,
    *,
    everything: bool = False,
    fit: bool = False,
    keep_budgets: bool = False,
    dry_run: bool = False,
    only: Collection[str] | None = None,
    workers: Workers | None = None,
    watch: Watch | None = None,
    on_result: Callable[[Certified], object] = lambda _: None,
) -> list[Certified]:
    """Balance what is stale, or `everything`, with the pack's bot, plays and seed.

    The level files are the only record of progress, so a run that is stopped in any way resumes
    by being run again. `fit` also moves objective counts where whole moves miss the target.
    `only` names the files that may be played, and `on_result` sees each as it finishes.
    """
    if pack.read_only and not dry_run:
        raise FileError(pack.folder, "a zip cannot be certified; certify the pack's folder")
    watch, bot = watch or Watch(), rating_bot(pack)
    complete(bot)  # an unknown bot is refused before any level is
    results = [_unplayed(pack, row) for row in read_rows(pack, watch.part(0, 0.01))]
    tasks = {}
    for row, said, reason, *_ in results:
        wanted = said is Verdict.KEPT and not reason and (only is None or row.file in only)
        if not wanted or row.level is None or row.target is None:
            continue
        hold = hold_of(row.level, row.slot.budgets, keep=keep_budgets)
        redo = everything or (fit and is_off_target(row, pack.tolerance))
        settled = not redo and _is_settled(row, pack.plays, hold)
        if not settled or row.novice_rate is None:
            tasks[row.index] = Task(
                for_worker(row.level),
                row.target,
                hold,
                bot,
                pack.plays,
                pack.seed,
                pack.tolerance,
                fit,
                settled,
            )

    def keep(index: int, found: Measured) -> None:
        results[index] = _taken(pack, results[index].row, found, dry_run)
        on_result(results[index]._replace(flags=verdict.own_flags(pack, results[index].row)))

    (workers or Workers()).run(measure, tasks, keep, watch.part(0.01, 0.97))
    rows = [result.row for result in results]
    problems = verdict.problems_of(list(filter(verdict.may_be_broken, rows)), watch.part(0.97, 1))
    flags = verdict.judge(pack, rows, problems).flags
    return [result._replace(flags=flags.get(result.row.index, ())) for result in results]


def describe(results: Sequence[Certified]) -> str:
    """Like "3 certified, 20 already fresh, 1 out of reach; 2 flagged"."""
    tally = Counter(result.verdict for result in results)
    words = {Verdict.KEPT: "already fresh"}
    text = ", ".join(f"{tally[one]:,} {words.get(one, one)}" for one in Verdict if tally[one])
    flagged = sum(bool(result.flags) and not result.failed for result in results)
    return f"{text}; {flagged:,} flagged" if flagged else text


def kept_off_target(results: Sequence[Certified]) -> list[str]:
    """The files of the fresh levels that another budget might serve, were they balanced again."""
    kept = (it for it in results if it.verdict is Verdict.KEPT and it.row.level)
    missing = (it.row for it in kept if any(f.concern is Concern.OFF_TARGET for f in it.flags))
    return [row.file for row in missing if row.level and not row.level.budget_locked]


def _unplayed(pack: Pack, row: Row) -> Certified:
    if row.level is None:
        return Certified(row, Verdict.FAILED, row.error)
    if row.slot.released:
        return Certified(row, Verdict.RELEASED)
    if row.state is State.SCRIPTED:
        return Certified(row, Verdict.SCRIPTED)
    if row.slot.stray and row.retargeted and pack.missing:
        return Certified(row, Verdict.KEPT, "it may be a listed level under another name")
    return Certified(row, Verdict.KEPT)


def _is_settled(row: Row, plays: int, hold: range | None) -> bool:
    """A quick certificate does not stand in for a thorough one."""
    allowed = hold is None or (row.level is not None and row.level.budget in hold)
    return row.state is State.FRESH and allowed and row.rate is not None and row.rate.plays >= plays


def _taken(pack: Pack, row: Row, found: Measured, dry_run: bool) -> Certified:
    assert row.level is not None
    if found.level is None:
        said = Verdict.OUT_OF_REACH if found.playable else Verdict.FAILED
        return Certified(row, said, found.reason, row.level, found.remedy)
    level, path, warned = (
        replace(found.level, rulebook=row.level.rulebook),
        pack.path_of(row.index),
        "",
    )
    if not dry_run:
        try:
            save_measured(path, row.level, level)
        except (FileError, OSError) as error:
            return Certified(row, Verdict.FAILED, f"it was not saved: {explain(error)}", row.level)
        warned = " ".join(after_save(path, level))
    now = row_of(pack, row.index, level, rating_bot(pack))
    return Certified(now, Verdict.CERTIFIED, warned, row.level, found.remedy)
