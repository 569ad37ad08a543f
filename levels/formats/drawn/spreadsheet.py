"""A board drawn in a spreadsheet, a piece to a cell: CSV, TSV, xlsx or the clipboard."""

import re
from dataclasses import replace

from tilewright.levels.errors import FileError, Problem, quote
from tilewright.levels.formats.base import Format, Imported, Input
from tilewright.levels.formats.drawn.board import read_board
from tilewright.levels.formats.drawn.workbook import read_sheet
from tilewright.levels.formats.words import Words
from tilewright.levels.limits import MAX_FILE
from tilewright.levels.text import parse_sheets
from tilewright.levels.text.tables import is_workbook
from tilewright.levels.text.workbook_gaps import workbook_gaps

# In typed text these may indent a row or end it. Only between two cells do they make a table.
_TWO_CELLS = re.compile(r"^[\t;,| ]*+[^\t;,|\n]++[\t;,|][\t;,| ]*+[^\t;,|\n]", re.MULTILINE)


def _recognises(file: Input) -> bool:
    if file.is_json or file.is_xml:
        return False
    return is_workbook(file.data) or len(_TWO_CELLS.findall(file.text[:65536])) >= 3


def _read(file: Input) -> list[Imported]:
    known = Words(file.rulebook)
    if not is_workbook(file.data):
        (only,), lines = parse_sheets(file.data, file.source, MAX_FILE), file.text.split("\n")
        # A blank line is spacing, and ",,," a row of empty cells.
        return [
            read_board(
                only.rows, file.source, "row", known, lambda n: bool(lines[n - 1].strip(" "))
            )
        ]
    sheets = parse_sheets(file.data, file.source, MAX_FILE)
    gaps = workbook_gaps(file.data, file.source)
    if len(sheets) == 1:
        return [read_sheet(sheets[0].rows, gaps[sheets[0].name], file.source, known)]
    levels, problems = [], []
    for name, rows in sheets:
        try:
            levels.append(replace(read_sheet(rows, gaps[name], file.source, known), part=name))
        except FileError as error:
            problems += [Problem(f"sheet {quote(name)}", str(one)) for one in error.problems]
    if not levels:
        raise FileError(file.source, problems)
    skipped = tuple(f"Not imported: {problem}." for problem in problems)
    return [replace(levels[0], warnings=levels[0].warnings + skipped), *levels[1:]]


FORMAT = Format("spreadsheet", "spreadsheet", (".csv", ".tsv", ".xlsx"), _recognises, _read)
