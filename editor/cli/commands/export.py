"""`tilewright export` and `tilewright report`"""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import options
from tilewright.editor.cli.outputs import check_file
from tilewright.editor.cli.runner import Result, Status, prepare_engine, run_each
from tilewright.levels.errors import FileError
from tilewright.levels.export_manifest import read_export_manifest
from tilewright.levels.pack import load_pack
from tilewright.levels.text.archives import open_archive
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_MOST_LISTED = 20


def export(
    pack: options.Pack,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.zip", help="The zip to write.")
    ],
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Export in spite of errors and stale certificates, and record that."
        ),
    ] = False,
    as_json: options.Json = False,
) -> Status:
    """Write a pack as one zip that a game can load. The same pack gives the same bytes.

    Exits 1, and writes nothing, if a level has an error or a stale certificate.
    """

    def work(path: Path, watch: Watch) -> Result:
        from tilewright.solver.campaign.export.archive import export_pack
        from tilewright.solver.campaign.export.report import WRITERS

        if output.suffix.lower() in WRITERS:
            raise FileError(output, "an export is a zip; `tilewright report` writes this kind")
        if output.suffix.lower() == ".json":
            raise FileError(output, "an export is a zip; end its name in .zip")
        check_file(output, "an export", _is_export)
        opened = load_pack(path)
        prepare_engine()
        done = export_pack(opened, output, force=force, watch=watch)
        data = {
            "levels": done.levels if done.written else 0,
            "output": str(output) if done.written else None,
            "blockers": [blocker.to_data() for blocker in done.blockers],
            "warnings": [warning.to_data() for warning in done.warnings],
        }
        if done.written:
            lines = [f"{output}: {counted(done.levels, 'level')}"]
            lines += [*_listed("overridden", done.blockers), *_listed("warning", done.warnings)]
        else:
            lines = [f"{path}: not exported", *_listed("error", done.blockers)]
            lines.append("Mend the errors and run `tilewright certify`, or add --force.")
        return Result(data, "\n".join(lines), finding=not done.written)

    return run_each([pack], work, as_json=as_json)


def _is_export(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return path.suffix.lower() == ".zip"  # torn by a copy, and of use to nobody
    with open_archive(path) as archive:
        return read_export_manifest(archive, path) is not None


def _listed(label: str, items: Sequence[object]) -> Iterator[str]:
    yield from (f"  {label}: {item}" for item in items[:_MOST_LISTED])
    if len(items) > _MOST_LISTED:
        yield f"  and {len(items) - _MOST_LISTED:,} more; --json lists them all"


def report(
    pack: options.Pack,
    outputs: Annotated[
        list[Path],
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .html, .csv or .xlsx file. May be repeated."
        ),
    ],
    calibration: options.Calibration = None,
    as_json: options.Json = False,
) -> Status:
    """Write a pack's ladder, table and boards as one web page, or its table as CSV or xlsx."""

    def work(path: Path, watch: Watch) -> Result:
        from tilewright.solver.campaign.export.report import WRITERS, is_report, write_reports

        for output in outputs:
            if output.suffix.lower() in WRITERS:
                check_file(output, "a report", is_report)
        opened, fitted = load_pack(path), options.calibration_in(calibration)
        prepare_engine()
        write_reports(opened, outputs, watch, fitted)
        count = len(opened.entries)
        text = "\n".join(f"{output}: {counted(count, 'level')}" for output in outputs)
        return Result({"levels": count, "outputs": list(map(str, outputs))}, text)

    return run_each([pack], work, as_json=as_json)
