"""`tilewright calibrate`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.outputs import check_file
from tilewright.editor.cli.runner import Result, Status, prepare_engine, run_each
from tilewright.levels.errors import FileError, quote
from tilewright.levels.pack import load_pack
from tilewright.solver import wording
from tilewright.solver.calibration import calibrate as fitting
from tilewright.solver.calibration.calibrate import PLAYS, Fit, Refusal
from tilewright.solver.calibration.columns import Column
from tilewright.solver.calibration.naming import Numbering
from tilewright.solver.calibration.samples import Samples, gather
from tilewright.solver.calibration.stored import (
    check_destination,
    load_calibration,
    save_calibration,
)
from tilewright.solver.watch import Watch


def calibrate(
    data: Annotated[
        list[Path],
        typer.Argument(metavar="DATA", help="Telemetry tables (CSV, xlsx) or attempt logs."),
    ],
    pack: Annotated[
        Path | None, typer.Option(metavar="PACK", help="The levels that the tables name.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save it, for rate and balance."),
    ] = None,
    numbering: Annotated[
        Numbering | None,
        typer.Option(
            help="Whether level 3 is the file numbered 3, the third or the one named Level 3."
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT=HEADING",
            help="Read this from that column, as in attempts=rounds; with no heading, from none. "
            f"WHAT is one of {', '.join(Column)}. May be repeated.",
        ),
    ] = None,
    plays: options.Plays = PLAYS,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line.")] = False,
) -> Status:
    """Fit the bots' figures to players' win rates, and predict those for every level.

    All the files make one fit. Exits 1 if there is too little data, or the bots do not explain it.
    """
    columns = _chosen(column or ())

    def work(_: Path, watch: Watch) -> Result:
        for source in data:
            if source.is_dir() or source.suffix.lower() == ".zip":
                raise FileError(source, "this is not a table or a log; a pack goes after --pack")
        levels = None if pack is None else load_pack(pack)
        if output is not None:
            check_destination(output, levels, data)
            check_file(output, "a calibration", load_calibration)
        samples = gather(data, levels, numbering, watch.part(0, 0.02), columns=columns)
        prepare_engine()
        try:
            fit = fitting.calibrate(
                samples, plays=plays, seed=seed, threads=threads, watch=watch.part(0.02, 1)
            )
        except Refusal as refusal:
            refused = {"calibrated": False, "reason": str(refusal)}
            read, told = _reading(samples, refusal.notes)
            return Result(refused | read, f"Not calibrated: {refusal}{told}", finding=True)
        if output is not None:
            save_calibration(fit.calibration, output)
        saved = f"Saved as {output}" if output else "Not saved; add -o FILE"
        written = {"output": output and str(output)}
        read, told = _reading(samples, fit.notes)
        return Result(_data(fit) | read | written, f"{_text(fit)}{told}\n\n{saved}")

    return run_each(data[:1], work, as_json=as_json)


def _chosen(choices: Sequence[str]) -> dict[Column, str]:
    chosen: dict[Column, str] = {}
    for choice in choices:
        what, equals, heading = choice.partition("=")
        what = what.strip().lower().replace("-", "_")
        if not equals or what not in tuple(Column):
            cause = f"write WHAT=HEADING, where WHAT is one of {', '.join(Column)}"
            raise typer.BadParameter(f"{quote(choice)}: {cause}", param_hint="'--column'")
        if chosen.setdefault(Column(what), heading.strip()) != heading.strip():
            raise typer.BadParameter(f"{what} is given twice", param_hint="'--column'")
    return chosen


def _reading(samples: Samples, notes: Sequence[str]) -> tuple[dict[str, Any], str]:
    """How the data was read, for --json and for people."""
    columns = [{"file": each.file, **each.read} for each in samples.layouts]
    data = {"columns": columns, "numbering": samples.numbering, "warnings": notes}
    lines = [f"Read {each}" for each in samples.layouts]
    lines += [f"Levels go by {samples.numbering.words}"] if samples.numbering else []
    lines += [f"warning: {note}" for note in notes]
    return data, "\n".join(["", "", *lines]) if lines else ""


def _data(fit: Fit) -> dict[str, Any]:
    return {
        "calibrated": True,
        "attempts": fit.calibration.attempts,
        "mean_miss": fit.calibration.error,
        "mean_miss_of_average": fit.calibration.error_of_average,
        "chance": fit.calibration.chance,
        "levels": [
            {
                "name": each.sample.name,
                "file": each.sample.file or None,
                "attempts": each.sample.attempts,
                "observed": each.observed,
                "predicted": each.win_rate,
                "miss": each.miss,
            }
            for each in fit.predictions
        ],
    }


def _text(fit: Fit) -> str:
    rows = [
        (
            each.sample.name,
            f"{each.sample.attempts:,}",
            "-" if each.observed is None else wording.percent(each.observed),
            wording.percent(each.win_rate),
            "not in the fit" if each.miss is None else f"{100 * each.miss:+.1f}",
        )
        for each in fit.predictions
    ]
    table = console.table(
        [("Level, worst fit first", "Attempts", "Players", "Predicted", "Miss"), *rows]
    )
    return f"{fitting.summary(fit.calibration)}\n\n{table}"
