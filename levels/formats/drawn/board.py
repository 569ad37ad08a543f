"""Finding the board among a drawing's rows, beside its title, rulers and settings."""

import itertools
import operator
import re
import string
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from tilewright.engine import classic
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import DEALT, HOLE, MAX_SIDE, MIN_SIDE
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.errors import FileError, Problem, Source, name_some, quote
from tilewright.levels.formats import words
from tilewright.levels.formats.base import Imported, built
from tilewright.levels.formats.drawn.cells import Laden, read_cell
from tilewright.levels.formats.drawn.settings import Settings
from tilewright.levels.formats.words import Words
from tilewright.levels.level_file.data import symbols
from tilewright.levels.text import Row

MOST_ROWS, _LONGEST_ROW = 200, 4000
_USUAL = frozenset([*BUILT_IN, *classic.SYMBOLS, DEALT, HOLE, ""])
_SYMBOLS = _USUAL | frozenset(string.ascii_uppercase)
_LIKE_A_ROW = 0.7  # the share of a line's cells that must be known symbols
_RULE = re.compile(r"[-=_+|:~`\s]+|```\w+")  # a table's border, or a chat's code fence
_ROW_LABEL = re.compile(r"\s*r\d{1,2}[\s:|]+", re.IGNORECASE)
# A row that tells of play in a way that no drawing can: "gravity up", "portal r1c1 > r4c4".
_OF_PLAY = re.compile(
    r"(gravity|currents?|portals?|walls?|conveyors?|spawns?|dispensers?|exits?)\b"
    r".*?\b(r\d+c\d+|up|left|right)\b",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # a symbol each, where it is one; empty where a spreadsheet's cell is
    spaced: bool  # its cells are set apart, so it is hardly a word


def read_board(
    rows: list[Row],
    source: Source,
    unit: str,
    known: Words,
    has_cells: Callable[[int], bool] = lambda _: False,
) -> Imported:
    """The level in these rows. `unit` is what its author would call one: a line or a row.

    `has_cells` says whether a row that is missing from them is made of empty cells.
    """
    if len(rows) > MOST_ROWS or any(sum(map(len, row.cells)) > _LONGEST_ROW for row in rows):
        raise FileError(source, f"this is not a board: it has too many {unit}s, or too long a one")
    settings, problems, lines = Settings(known), [], []
    for row in rows:
        try:
            if not _RULE.fullmatch("".join(row.cells)) and not settings.take(row):
                lines.append(_line(row, known))
        except ValueError as error:
            advice = '; if this is the title, write "name" before it' * (row is rows[0])
            problems.append(Problem(f"{unit} {row.number}", f"{error}{advice}"))

    warnings: list[str] = []
    lines = _without_remarks(lines, unit, warnings)
    grid = _find_grid(_without_rulers(lines, warnings))
    if not grid:
        cause = "no board was found; write it a row to a line, like G T T V or GTTV"
        raise FileError(source, [*problems, Problem("", cause if rows else "the file is empty")])
    if {cell for line in grid for cell in line.cells} <= {*string.digits, HOLE, ""}:
        cause = "it has only numbers, and those are crates; write tiles as letters, like G T T V"
        raise FileError(source, [*problems, Problem("", cause)])
    fields = settings.fields
    for line in lines:
        if line.number < grid[0].number and "name" not in fields and not _is_ruler(line.cells):
            fields["name"] = line.text
            warnings.append(
                f"{unit.title()} {line.number}, {quote(line.text)}, is taken as the name."
            )
        elif not grid[0].number <= line.number <= grid[-1].number and not _is_ruler(line.cells):
            warnings.append(f"{unit.title()} {line.number}, {quote(line.text)}, is left out.")

    outside = (line.text for line in lines if not grid[0].number <= line.number <= grid[-1].number)
    if lost := [found[1].lower() for found in map(_OF_PLAY.match, outside) if found]:
        fields["lost"] = list(dict.fromkeys(lost))
    grid = _with_empty_rows(grid, rows, unit, has_cells, warnings)
    cells = _board(grid, unit, known.rulebook != CLASSIC, problems, warnings)
    board = list(map("".join, cells))
    laden = {
        Cell(row, col): cell
        for row, held in enumerate(cells)
        for col, cell in enumerate(held)
        if isinstance(cell, Laden)
    }
    named = [(cell, one) for cell, held in laden.items() for one in held.elements]
    fields["charges"] = {str(cell): str(held.charge) for cell, held in laden.items() if held.charge}
    _fill_in(fields, board, "".join(one.kind or "" for _, one in named), warnings)
    try:
        placed = words.gathered(named, known.rulebook)
        level = built({"board": board, **fields}, placed, known.rulebook, source)
    except FileError as error:
        problems += error.problems
    if problems:
        raise FileError(source, problems)
    return Imported(level, tuple(warnings))


def read_piece(text: str) -> tuple[str, ...] | None:
    """The rows of text that is nothing but cells, however few; None for any other text."""
    lines = re.sub(r"\A\s*\n|\n\s*\Z", "", text[: 2 * _LONGEST_ROW]).split("\n")
    rows = [Row(0, tuple(map(str.strip, line.split("\t")))) for line in lines if line.strip(" ")]
    if not text.strip() or len(rows) > MAX_SIDE or len(text) > _LONGEST_ROW:
        return None
    known = Words()
    cells = (_line(row, known).cells if any(row.cells) else row.cells for row in rows)
    grid = [[cell or HOLE for cell in row] for row in cells]
    even = len(set(map(len, grid))) == 1 and 0 < len(grid[0]) <= MAX_SIDE
    if not even or any(c not in _SYMBOLS or isinstance(c, Laden) for cells in grid for c in cells):
        return None
    return tuple(map("".join, grid))


def _line(row: Row, known: Words) -> _Line:
    filled = [cell for cell in row.cells if cell]
    text = " ".join(filled)
    lone = read_cell(text, known) if len(filled) == 1 < len(row.cells) else ""
    is_title = isinstance(lone, Laden) and bool(row.cells[0])  # "Eggs"
    if len(filled) > 1 or (len(lone) == 1 and not is_title):
        return _Line(row.number, text, [read_cell(cell, known) for cell in row.cells], spaced=True)
    bare = text[label.end() :] if (label := _ROW_LABEL.match(text)) else text
    parts = [part for part in re.split(r"[\s,;|\"'\[\]]+", bare) if part]
    cells = [read_cell(part, known) for part in parts]
    # "Jelly ring 2" is a title.
    in_words = not any(len(part) == 1 and not part.isdigit() for part in parts)
    prose = in_words and 0 < sum(isinstance(cell, Laden) for cell in cells) < len(cells)
    pieces = all(len(cell) == 1 for cell in cells) and not (prose and text[:1].isupper())
    if len(parts) >= MIN_SIDE and (pieces or _is_ruler(cells)):
        return _Line(row.number, text, cells, spaced=True)
    return _Line(row.number, text, list(symbols("".join(parts))), spaced=len(filled) == len(text))


def _is_ruler(cells: list[str]) -> bool:
    """Whether these count off the columns or the rows: 1 2 3, c1 c2 c3, r1 r2 r3 or A B C."""
    marks = [cell for cell in cells if cell]
    counts = [[f"{mark}{n}" for n in range(1, len(marks) + 1)] for mark in ("", "C", "R")]
    return len(marks) >= MIN_SIDE and marks in (*counts, list(string.ascii_uppercase[: len(marks)]))


def _without_remarks(lines: list[_Line], unit: str, warnings: list[str]) -> list[_Line]:
    """Less the words that are written to the right of the board."""

    def edge(line: _Line) -> int:
        return max((i + 1 for i, cell in enumerate(line.cells) if len(cell) == 1), default=0)

    width = max((edge(line) for line in lines if line.spaced), default=0)
    kept = []
    for line in lines:
        remark = " ".join(filter(None, line.cells[width:]))
        if remark and line.spaced and edge(line) >= MIN_SIDE:
            warnings.append(f"{unit.title()} {line.number}: {quote(remark.lower())} is left out.")
            line = line._replace(cells=line.cells[: edge(line)])
        kept.append(line)
    return kept


def _margin(lines: list[_Line]) -> int:
    """How many empty columns are to the left of these lines."""
    return min(len(list(itertools.takewhile(operator.not_, line.cells))) for line in lines)


def _without_rulers(lines: list[_Line], warnings: list[str]) -> list[_Line]:
    rows = [line for line in lines if line.spaced and len(line.cells) >= MIN_SIDE]
    if len(rows) <= MIN_SIDE:
        return lines
    top, below = rows[0], {cell for line in rows[1:] for cell in line.cells}
    # A B C may be a board's own first row, but then its letters are used below it too.
    if _is_ruler(top.cells) and not {"A", "C"} <= below & set(top.cells):
        lines, rows = [line for line in lines if line is not top], rows[1:]
        if set(top.cells) <= _SYMBOLS:
            warnings.append(f"{quote(top.text)} is taken as the columns' headings, not as cells.")
    side = _margin(rows)
    labels = [line.cells[side] if side < len(line.cells) else "" for line in rows]
    if _is_ruler(labels) and all(labels) and labels[0] != "A":
        if set(labels) <= _SYMBOLS:
            warnings.append("The first column is taken as the rows' numbers, not as crates.")
        return [
            line._replace(cells=line.cells[side + 1 :]) if line in rows else line for line in lines
        ]
    return lines


def _find_grid(lines: list[_Line]) -> list[_Line]:
    """From the first line that looks like a board's row to the last."""
    widths = Counter(len(line.cells) for line in lines if set(line.cells) <= _SYMBOLS)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    alike = [line for line in lines if len(line.cells) == width]
    in_cells = sum(line.spaced for line in alike) * 2 > len(alike)
    capitals = sum(line.text == line.text.upper() for line in alike) * 2 > len(alike)

    def is_row(line: _Line) -> bool:
        cells = [cell for cell in line.cells if cell]
        if line.spaced:
            return sum(cell in _SYMBOLS for cell in cells) > len(cells) / 2
        if (capitals and line.text.istitle() and line.text != line.text.upper()) or not cells:
            return False
        if len(cells) != width and (in_cells or len(alike) < 2):
            return False
        known = _USUAL.union(*(other.cells for other in alike if other is not line))
        share = sum(cell in known for cell in cells) / len(cells)
        return share >= _LIKE_A_ROW or (not in_cells and len(cells) == width and share > 0.5)

    found = [index for index, line in enumerate(lines) if is_row(line)]
    return lines[found[0] : found[-1] + 1] if len(found) > 1 else []


def _with_empty_rows(
    grid: list[_Line],
    rows: list[Row],
    unit: str,
    has_cells: Callable[[int], bool],
    warnings: list[str],
) -> list[_Line]:
    """One between every two of the board's rows is only spacing, or a table's border."""
    steps = {below.number - above.number for above, below in itertools.pairwise(grid)}
    if len(steps) == 1 and len(grid) >= MIN_SIDE:
        return grid
    written = {row.number: "".join(row.cells) for row in rows}
    between = range(grid[0].number, min(grid[-1].number, grid[0].number + MOST_ROWS))
    gaps = [n for n in between if n not in written or _RULE.fullmatch(written[n])]
    holes = [n for n in gaps if n not in written and has_cells(n)]
    for numbers, fate in (
        (holes, "is empty, and so is a row of holes"),
        (
            [n for n in gaps if n not in holes],
            "is left out; for a row of holes, write . in each cell",
        ),
    ):
        if numbers:
            named = name_some(list(map(str, numbers)), 6)
            warnings.append(f"{unit.title()} {named}, inside the board, {fate}.")
    blank = [""] * _margin(grid) + [HOLE] * (max(len(line.cells) for line in grid) - _margin(grid))
    return sorted([*grid, *(_Line(number, "", blank, spaced=True) for number in holes)])


def _board(
    grid: list[_Line], unit: str, has_rulebook: bool, problems: list[Problem], warnings: list[str]
) -> list[list[str]]:
    margin = _margin(grid)
    rows = [line.cells[margin:] for line in grid]
    if unit == "row" and all(line.spaced for line in grid):  # a sheet does not store empty cells
        rows = [cells + [""] * (max(map(len, rows)) - len(cells)) for cells in rows]
    empty = []
    for row, (line, cells) in enumerate(zip(grid, rows, strict=True)):
        for col, cell in enumerate(cells):
            if not cell:
                empty.append(Cell(row, col))
            elif len(cell) > 1:
                cause = f"{quote(cell)} is not a piece; a cell holds one letter or symbol"
                cause += (
                    ", or an element of the pack's rulebook, or one of its charges" * has_rulebook
                )
                problems.append(Problem(f"{unit} {line.number}, {Cell(row, col)}", cause))
    if empty:
        warnings.append(
            f"Empty cells are taken as holes; write ? to deal a tile ({name_cells(empty)})."
        )
    return [[cell if len(cell) == 1 else HOLE for cell in cells] for cells in rows]


def _fill_in(fields: dict[str, Any], board: list[str], tied: str, warnings: list[str]) -> None:
    if "kinds" not in fields:
        wanted = tied + "".join(one.get("kind", "") for one in fields.get("objectives", ()))
        fields["kinds"] = words.guess_kinds(board, wanted)
        if set(fields["kinds"]) - set("".join(board) + wanted):
            warnings.append(f"No kinds are given, so the level has {fields['kinds']}.")
        if others := sorted(set(fields["kinds"]) - BUILT_IN.keys()):
            warnings.append(f"These letters are read as kinds of tile: {', '.join(others)}.")
    if not fields.keys() & {"moves", "seconds"}:
        fields["moves"] = words.DEFAULT_MOVES
        warnings.append(words.NO_BUDGET)
    if "objectives" not in fields:
        warnings.append(words.NO_GOAL)
