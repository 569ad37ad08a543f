"""Writing a pack's report, in the form that the file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.limits import MAX_TABLE
from tilewright.levels.pack import Pack
from tilewright.levels.text import read_bytes, read_sheets
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.campaign.export.page import report_page
from tilewright.solver.campaign.export.summary import summarise
from tilewright.solver.campaign.export.tables import FIELD, HEADINGS, csv_table, xlsx_table
from tilewright.solver.watch import Watch

WRITERS = {".html": report_page, ".htm": report_page, ".csv": csv_table, ".xlsx": xlsx_table}


def is_report(path: Path) -> bool:
    """Whether the file is an earlier report, with no column or sheet of somebody's own."""
    if WRITERS.get(path.suffix.lower()) is report_page:
        return b": campaign report</title>" in read_bytes(path, MAX_TABLE)
    first, *others = read_sheets(path)
    headings = {cell for cell in first.rows[0].cells if not cell.startswith(FIELD)}
    return not others and {"number", "state"} <= headings <= set(HEADINGS)


def write_reports(
    pack: Pack,
    paths: Sequence[Path],
    watch: Watch | None = None,
    calibration: Calibration | None = None,
) -> None:
    watch = watch or Watch()
    for path in paths:
        if path.suffix.lower() not in WRITERS:
            raise FileError(path, "a report's name must end in .html, .csv or .xlsx")
    if not pack.entries:
        raise FileError(pack.folder, "there are no levels here to report on")
    tiers = any(WRITERS[path.suffix.lower()] is report_page for path in paths)
    summary = summarise(pack, watch.part(0, 0.9), calibration, tiers)
    for path in paths:
        watch.report(0.9, f"Writing {path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, WRITERS[path.suffix.lower()](summary))
