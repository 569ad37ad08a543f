"""`tilewright certify`, `tilewright verify` and `tilewright diff`"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_pack
from tilewright.editor.cli.runner import Result, Status, prepare_engine, run_each
from tilewright.engine.level import MAX_SEED, Level
from tilewright.levels.origin import loss_text
from tilewright.levels.pack import Pack, load_pack
from tilewright.solver import wording
from tilewright.solver.campaign import certify as certifying
from tilewright.solver.campaign import diff as comparing
from tilewright.solver.campaign import verify as verifying
from tilewright.solver.campaign.ladder import Flag
from tilewright.solver.campaign.rate import player_flags
from tilewright.solver.campaign.rows import Row
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.watch import Watch

PackPlays = Annotated[
    int | None, options.whole("Plays for each level. Default: the pack's.", 1, options.MAX_PLAYS)
]
PackSeed = Annotated[int | None, options.whole("Default: the pack's seed.", 0, MAX_SEED)]
_HEADINGS = ("#", "level", "budget", "target", "bot win rate", "novice")
_MOST_OLD = 20


def certify(
    pack: options.Pack,
    everything: Annotated[
        bool, typer.Option("--all", help="Balance the fresh levels again too.")
    ] = False,
    fit: Annotated[
        bool,
        typer.Option("--fit", help="Adjust objective counts where whole moves miss the target."),
    ] = False,
    keep_budgets: Annotated[
        bool, typer.Option("--keep-budgets", help="Measure each level at the budget that it has.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and write nothing.")
    ] = False,
    plays: PackPlays = None,
    seed: PackSeed = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> Status:
    """Balance each level that is stale or was never measured, and save it as it finishes.

    A locked budget is kept, and so is the pack's range. Stopped in any way, it resumes when run
    again. Exits 1 if a level could not be certified.
    """

    def work(path: Path, watch: Watch) -> Result:
        opened = _open(path, seed, "balance --write")
        results = certifying.certify(
            replace(opened, plays=plays or opened.plays),
            everything=everything,
            fit=fit,
            keep_budgets=keep_budgets,
            dry_run=dry_run,
            workers=Workers(threads, cluster, prepare_engine),
            watch=watch,
        )
        for one in results:
            if one.reason and one.verdict is certifying.Verdict.CERTIFIED:
                console.note(f"warning: {opened.path_of(one.row.index)}: {one.reason}")
        tally = Counter(result.verdict for result in results)
        data = {
            "levels": len(results),
            "certified": tally[certifying.Verdict.CERTIFIED],
            "kept": tally[certifying.Verdict.KEPT],
            "failed": sum(result.failed for result in results),
            "written": not dry_run,
            "results": list(map(_certified_data, results)),
        }
        done = [one for one in results if one.verdict is certifying.Verdict.CERTIFIED]
        lines = [f"{path}: {certifying.describe(results)}{' (dry run: not saved)' * dry_run}"]
        table = [_HEADINGS, *(_cells(one.row, one.was) for one in done)]
        lines += [console.table(table)] if done else []
        lines += _findings(results)
        if kept := len(certifying.kept_off_target(results)):
            lines.append(f"Fresh but off target: {kept:,}. --fit or --all balances them again.")
        lines += _losses(one.row for one in results)
        return Result(data, "\n".join(lines), finding=any(result.failed for result in results))

    return run_each([pack], work, as_json=as_json)


def verify(
    pack: options.Pack,
    plays: options.Plays = verifying.PLAYS,
    seed: PackSeed = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> Status:
    """Measure every level again on fresh plays, and change nothing.

    Exits 1 if a level has a flag other than spike, near-duplicate or unlisted.
    """

    def work(path: Path, watch: Watch) -> Result:
        workers = Workers(threads, cluster, prepare_engine)
        opened = _open(path, seed, "simulate")
        ladder = verifying.verify(opened, plays=plays, workers=workers, watch=watch)
        flags = [ladder.flags.get(row.index, ()) for row in ladder.rows]
        failed = verifying.failed_levels(ladder)
        data = {
            "levels": len(ladder.rows),
            "failed": len(failed),
            "results": [_data(row, own) for row, own in zip(ladder.rows, flags, strict=True)],
        }
        lines = [console.table([_HEADINGS, *map(_cells, ladder.rows)])]
        lines += [f"  {row.file}: {flag}" for row in ladder.rows for flag in flags[row.index]]
        lines += _losses(ladder.rows)
        lines.append(f"{path}: {verifying.describe(ladder, plays)}")
        return Result(data, "\n".join(lines), finding=bool(failed))

    return run_each([pack], work, as_json=as_json)


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="A pack's folder or exported zip.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="A later version of it.")],
    plays: options.Plays = comparing.PLAYS,
    seed: PackSeed = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> Status:
    """Show what changed between two versions of a pack, and what that did to difficulty."""

    def work(path: Path, watch: Watch) -> Result:
        workers = Workers(threads, cluster, prepare_engine)
        after = _open(path, seed, "analyse NEW --against OLD")
        found = comparing.diff(load_pack(old), after, plays=plays, workers=workers, watch=watch)
        lines = [f"{old} → {new}: {found}", *(f"  pack {setting}" for setting in found.settings)]
        for change in found.changes:
            released = " (RELEASED)" * change.released
            lines.append(f"  {change.kind} {change.row.number}. {change.row.name}{released}")
            lines += [f"    {edit}" for edit in change.edits]
            lines += [f"    bot win rate {change.effect}"] if change.effect else []
            lines += [f"    {loss_text(change.row.lost)}"] * bool(change.effect and change.row.lost)
        changes = [_change_data(change) for change in found.changes]
        data = {"settings": found.settings, "changes": changes, "unchanged": found.unchanged}
        return Result(data, "\n".join(lines))

    return run_each([new], work, as_json=as_json)


def _open(path: Path, seed: int | None, for_a_level: str) -> Pack:
    pack = open_pack(path, for_a_level)
    options.note_caveats([pack.bot])
    return pack if seed is None else replace(pack, seed=seed)


def _data(row: Row, flags: Iterable[Flag]) -> dict[str, Any]:
    budget: dict[str, int] = {row.level.unit: row.level.budget} if row.level else {}
    return {
        "number": row.number,
        "file": row.file,
        "name": row.name,
        "state": row.state,
        **budget,
        "target": row.target,
        "win_rate": row.rate and row.rate.win_rate,
        "interval": row.rate and row.rate.interval,
        "novice_rate": row.novice_rate,
        "lost": row.lost,
        "episode": row.slot.episode or None,
        "tier": row.slot.tier,
        "flags": [flag._asdict() for flag in flags],
        "advice": [flag._asdict() for flag in player_flags(row, None)],
    }


def _certified_data(one: certifying.Certified) -> dict[str, Any]:
    told = {"verdict": one.verdict, "reason": one.reason, "remedy": one.remedy}
    was = one.was or one.row.level
    return _data(one.row, one.flags) | told | {"old_budget": was and was.budget}


def _findings(results: Sequence[certifying.Certified]) -> Iterator[str]:
    """All about what was played or is amiss in the folder, and the first few about the rest."""
    old = 0
    for one in results:
        if (remarks := list(_remarks(one))) and not (one.was or one.failed or one.row.slot.stray):
            old += 1
            remarks = remarks if old <= _MOST_OLD else []
        yield from (f"  {one.row.file}: {remark}" for remark in remarks)
    if old > _MOST_OLD:
        yield f"  and {old - _MOST_OLD:,} more flagged levels; --json lists them all"


def _remarks(one: certifying.Certified) -> Iterator[str]:
    if one.reason and one.verdict is not certifying.Verdict.CERTIFIED:
        yield f"{one.verdict}: {one.reason}"
    yield from (str(flag) for flag in one.flags if flag.message != one.reason)
    if one.remedy:
        yield f"to meet its target: {one.remedy}"
    if one.verdict is certifying.Verdict.CERTIFIED:
        yield from (f"advice: {flag.message}" for flag in player_flags(one.row, None))


def _losses(rows: Iterable[Row]) -> list[str]:
    return [f"  {row.file}: {loss_text(row.lost)}" for row in rows if row.lost]


def _change_data(change: comparing.Change) -> dict[str, Any]:
    row, effect = change.row, change.effect and change.effect.to_data()
    identity = {"number": row.number, "file": row.file, "name": row.name, "lost": row.lost}
    told = {"change": change.kind, "edits": change.edits, "released": change.released}
    return identity | told | {"effect": effect}


def _cells(row: Row, was: Level | None = None) -> tuple[object, ...]:
    old = f"{was.budget} → " if was and row.level and was.budget != row.level.budget else ""
    return (
        row.number,
        " ".join(row.name.split())[:40],
        old + wording.budget(row.level, row.level.budget) if row.level else "-",
        "-" if row.target is None else wording.percent(row.target),
        wording.rate(row.rate.win_rate, row.rate.interval) if row.rate else "-",
        "-" if row.novice_rate is None else wording.percent(row.novice_rate),
    )
