"""A sheet's board as its author sees it, with merged cells and formulas."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from tilewright.engine.level import DEALT, MAX_SIDE, MIN_SIDE
from tilewright.levels.errors import FileError, Source, name_some
from tilewright.levels.formats.base import Imported
from tilewright.levels.formats.drawn.board import MOST_ROWS, read_board
from tilewright.levels.formats.drawn.cells import read_cell
from tilewright.levels.formats.drawn.settings import Settings
from tilewright.levels.formats.words import Words
from tilewright.levels.text import Row
from tilewright.levels.text.workbook_gaps import Gaps, Merged

_MOST_GAPS = 4 * MAX_SIDE**2


def read_sheet(rows: list[Row], gaps: Gaps, source: Source, known: Words) -> Imported:
    if max(len(gaps.merged), len(gaps.uncomputed)) > _MOST_GAPS:
        cause = f"too many merged cells, or formulas with no value: the limit is {_MOST_GAPS:,}"
        raise FileError(source, cause)
    pieces = _merged_pieces(rows, gaps.merged, known) if len(rows) <= MOST_ROWS else {}
    spread = {(r, c): text for it, text in pieces.items() for r in it.rows for c in it.columns}

    def read(more: Mapping[tuple[int, int], str]) -> Imported:
        return read_board(_with_cells(rows, more), source, "row", known, lambda _: True)

    said = []
    if pieces:
        names = name_some([it.name for it in pieces], 6)
        said.append(f"What a merged cell names is in each of its cells ({names}).")
    if gaps.uncomputed:
        names = name_some(list(gaps.uncomputed.values()), 6)
        # They do not matter if the level is the same whether they give a piece or nothing.
        blank = filled = None
        with suppress(FileError):
            blank = read(spread).level
            filled = read(spread | dict.fromkeys(gaps.uncomputed, DEALT)).level
        if blank is None or filled is None or replace(filled, name=blank.name) != blank:
            cause = "a formula has no stored value; open the workbook in a spreadsheet and save it"
            raise FileError.at(source, names, cause)
        said.append(f"Formulas with no stored value are left out ({names}).")
    found = read(spread)
    return replace(found, warnings=(*said, *found.warnings))


def _merged_pieces(rows: list[Row], merged: list[Merged], known: Words) -> dict[Merged, str]:
    """Not a title, a setting or a remark that is merged to give it room."""
    by_number = {row.number: row for row in rows}
    pieces: dict[Merged, str] = {}
    top = next((row.number for row in rows if sum(map(bool, row.cells)) >= MIN_SIDE), 0)
    for one in merged:
        row = by_number.get(one.rows.start)
        if row is None or one.columns.start > len(row.cells):
            continue
        text = row.cells[one.columns.start - 1]
        alone = len(one.rows) == 1 == sum(map(bool, row.cells))
        is_title = alone and row.number < top and (len(text) > 1 or text.isdigit())
        fits = max(len(one.rows), len(one.columns)) <= MAX_SIDE
        if text and fits and len(read_cell(text, known)) == 1 and not is_title:
            pieces |= {} if _is_setting(row, known) else {one: text}
    return pieces


def _is_setting(row: Row, known: Words) -> bool:
    try:
        return Settings(known).take(row)
    except ValueError:
        return False  # "crate 2", or a fault that reading the board names


def _with_cells(rows: list[Row], more: Mapping[tuple[int, int], str]) -> list[Row]:
    lines = {row.number: list(row.cells) for row in rows}
    for (number, column), text in more.items():
        cells = lines.setdefault(number, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = text
    return [Row(number, tuple(lines[number])) for number in sorted(lines)]
