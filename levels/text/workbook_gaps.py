"""A workbook's cells that read as empty and are not: merged ones, and formulas with no value."""

import io
import re
from typing import Any, NamedTuple

from defusedxml.ElementTree import iterparse

from tilewright.levels.errors import Source
from tilewright.levels.text.tables import damage_refused, open_workbook

_ANY = re.compile(rb"[<:](f|mergeCell)[\s>/]")


class Merged(NamedTuple):
    """Counted from 1. Only its top left holds its value."""

    name: str  # "B2:C3"
    rows: range
    columns: range


class Gaps(NamedTuple):
    merged: list[Merged]
    uncomputed: dict[tuple[int, int], str]  # each cell's name, by its row and column from 1


def workbook_gaps(data: bytes, source: Source) -> dict[str, Gaps]:
    """By sheet, for a workbook that `parse_sheets` has taken."""
    with damage_refused(source):
        return {sheet.title: _gaps(sheet) for sheet in open_workbook(data, source).worksheets}


def _gaps(sheet: Any) -> Gaps:
    from openpyxl.utils import coordinate_to_tuple, get_column_letter
    from openpyxl.worksheet.cell_range import CellRange

    gaps, row, column = Gaps([], {}), 0, 0
    # openpyxl tells of neither unless it loads every cell of a merged range, however large.
    with sheet._get_source() as stream:
        xml = stream.read()
    for event, node in iterparse(io.BytesIO(xml), ("start", "end")) if _ANY.search(xml) else ():
        tag = node.tag.rpartition("}")[2]
        if (event, tag) == ("start", "row"):
            row, column = int(node.get("r", row + 1)), 0
        elif (event, tag) == ("end", "c"):
            column = coordinate_to_tuple(node.get("r"))[1] if node.get("r") else column + 1
            value = node.findtext("{*}v", node.findtext("{*}is"))
            stored = value or (value == "" and node.get("t") in ("str", "inlineStr"))
            if node.find("{*}f") is not None and not stored:
                gaps.uncomputed[row, column] = f"{get_column_letter(column)}{row}"
            node.clear()
        elif (event, tag) == ("end", "mergeCell"):
            it = CellRange(node.get("ref"))
            rows, columns = range(it.min_row, it.max_row + 1), range(it.min_col, it.max_col + 1)
            gaps.merged.append(Merged(it.coord, rows, columns))
    return gaps
