"""Writing a pack's report, in the form that the file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.pack import Pack
from tilewright.solver.export.page import report_page
from tilewright.solver.export.summary import summarise
from tilewright.solver.export.tables import csv_table, xlsx_table
from tilewright.solver.watch import Watch

WRITERS = {".html": report_page, ".htm": report_page, ".csv": csv_table, ".xlsx": xlsx_table}


def write_reports(pack: Pack, paths: Sequence[Path], watch: Watch | None = None) -> None:
    watch = watch or Watch()
    for path in paths:
        if path.suffix.lower() not in WRITERS:
            raise FileError(path, "a report's name must end in .html, .csv or .xlsx")
    if not pack.entries:
        raise FileError(pack.folder, "there are no levels here to report on")
    summary = summarise(pack, watch.part(0, 0.9))
    for path in paths:
        watch.report(0.9, f"Writing {path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, WRITERS[path.suffix.lower()](summary))
