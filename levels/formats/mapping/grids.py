"""A layer's values by cell, taken from a file's data and put back."""

import re
from collections.abc import Sequence
from typing import Any

from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_SIDE
from tilewright.levels.errors import quote, suggest
from tilewright.levels.formats.mapping.fields import Layer, Mapping
from tilewright.levels.formats.mapping.paths import (
    MISSING,
    Misfit,
    change,
    get,
    listed,
    number,
    put,
    steps,
    text_of,
)
from tilewright.levels.text.records import item_place

Size = tuple[int, int]  # rows and columns
Grid = dict[Cell, Any]

_TABLE_MARKS = ",", ";", "\t"


def required(data: Any, path: str) -> Any:
    if (value := get(data, path)) is not MISSING:
        return value
    parent = get(data, path.rpartition(".")[0])
    hint = (
        f"; {suggest(steps(path)[-1], [*parent][:30])}" if parent and type(parent) is dict else ""
    )
    raise Misfit(path, f"the mapping needs this field, and the file has none{hint}")


def _mark_in(text: str, mark: str) -> str:
    """A spreadsheet saves a table with its own country's mark."""
    used = [it for it in _TABLE_MARKS if it in text]
    return used[0] if mark in _TABLE_MARKS and len(used) == 1 else mark


def _pieces(text: str, mark: str) -> list[str]:
    if mark == " ":
        return text.split()
    if not mark:
        return list(text.strip())
    lines = text.replace(f"{mark}\n", "\n").replace("\n", mark) if mark != "\n" else text
    return [piece.strip().removeprefix('"').removesuffix('"') for piece in lines.split(mark)]


def run_of(value: Any, layer: Layer) -> list[Any]:
    """The cells of one row, or of a flat grid."""
    if layer.packed and not isinstance(value, list):
        size = layer.packed
        if not re.fullmatch(f"([0-9a-fA-F]{{{2 * size}}})*", text := text_of(value)):
            raise Misfit(layer.path, f"{quote(text)} is not numbers of {size} bytes in hex")
        data = bytes.fromhex(text)
        numbers = (data[at : at + size] for at in range(0, len(data), size))
        return [int.from_bytes(it, "little", signed=size > 1) for it in numbers]
    if layer.split is not None and isinstance(value, str):
        return _pieces(value, _mark_in(value, layer.split))
    if not isinstance(value, list):
        raise Misfit(layer.path, f"expected a list of cells, found {quote(text_of(value))}")
    return value


def _spelt(cells: list[Any], old: Any, layer: Layer) -> Any:
    """A run of cells, written like the old one."""
    if isinstance(old, list) or (layer.split is None and not layer.packed):
        return cells
    if old is not MISSING and [*map(text_of, run_of(old, layer))] == [*map(text_of, cells)]:
        return old
    if size := layer.packed:
        return "".join(int(it).to_bytes(size, "little", signed=size > 1).hex() for it in cells)
    texts, old = [*map(text_of, cells)], old if type(old) is str else ""
    mark = _mark_in(old, layer.split or "")
    between = r"\s+" if mark == " " else rf'"?[ \t]*(?:{re.escape(mark)}|\n)[ \n]*"?'
    gaps = re.findall(between, old.strip(" \n")) if mark else []
    if len(gaps) != len(texts) - 1:
        gaps = (gaps or [mark])[:1] * (len(texts) - 1)
    lead = old[: len(old) - len(old.lstrip(' "' if mark else " "))]
    tail = '"' * (bool(mark) and old.endswith('"'))
    return lead + "".join(a + b for a, b in zip(texts, [*gaps, tail], strict=True))


def _rows(value: Any, layer: Layer) -> list[Any]:
    if layer.row_split and isinstance(value, str):
        return [row for row in value.split(layer.row_split) if row.strip()]
    return listed(value)


def _runs(value: Any, layer: Layer) -> list[list[Any]]:
    if layer.shape == "flat":
        return [run_of(value, layer)]
    return [run_of(get(row, layer.row), layer) for row in _rows(value, layer)]


def _is_closed(runs: list[list[Any]], layer: Layer) -> bool:
    """Whether the last cell of each line has a mark after it too."""
    return (
        bool(layer.split and runs)
        and all(run[-1:] == [""] for run in runs)
        and "" not in layer.codes
    )


def _lines(data: Any, layer: Layer) -> list[list[Any]]:
    lines = _runs(required(data, layer.path), layer)
    lines = [line[:-1] for line in lines] if _is_closed(lines, layer) else lines
    for index, line in enumerate(lines):
        if len(line) != len(lines[0]):
            cause = f"has {len(line)} cells, where the first has {len(lines[0])}"
            raise Misfit(item_place(layer.path, index), cause)
    return lines


def _positions(data: Any, layer: Layer) -> dict[tuple[int, int], Any]:
    found: dict[tuple[int, int], Any] = {}
    for index, entry in enumerate(listed(get(data, layer.path))):
        place = item_place(layer.path, index)
        y, x = number(entry, layer.y, place), number(entry, layer.x, place)
        if x is None or y is None:
            raise Misfit(place, f"has no {layer.x if x is None else layer.y}")
        if (at := (y - layer.origin, x - layer.origin)) in found:
            raise Misfit(place, f"a second cell is at {layer.x} {x}, {layer.y} {y}")
        found[at] = entry
    return found


def size_of(data: Any, mapping: Mapping) -> Size:
    """From the fields for it, or else from the first layer."""
    layer = mapping.layers[0]
    required(data, layer.path)
    for path in filter(None, (mapping.height, mapping.width)):
        required(data, path)
    rows, cols = number(data, mapping.height), number(data, mapping.width)
    if layer.shape == "rows":
        lines = _lines(data, layer)
        own = len(lines), len(lines[0]) if lines else 0
        own = own[::-1] if layer.by_column else own
    elif layer.shape == "cells":
        at = _positions(data, layer) or [(-1, -1)]
        own = max(y for y, _ in at) + 1, max(x for _, x in at) + 1
    else:
        count = len(_lines(data, layer)[0])
        side = round(count**0.5)
        cols = mapping.defaults.width if cols is None and rows is None else cols
        own = count // cols if cols else side, count // rows if rows else side
    size = own[0] if rows is None else rows, own[1] if cols is None else cols
    if not 0 < min(size) <= max(size) <= MAX_SIDE:
        cause = f"the board has {size[0]} rows and {size[1]} columns: the limit is {MAX_SIDE}"
        raise Misfit(layer.path, cause)
    return size


def _order(layer: Layer, size: Size) -> list[list[Cell]]:
    """The board's cells, in the lines that the file has them in."""
    rows, cols = range(size[0])[:: -1 if layer.first_row == "bottom" else 1], range(size[1])
    if layer.by_column and layer.shape != "cells":
        return [[Cell(row, col) for row in rows] for col in cols]
    return [[Cell(row, col) for col in cols] for row in rows]


def read_grid(data: Any, layer: Layer, size: Size) -> Grid:
    order, board = _order(layer, size), f"the board of {size[0]} rows and {size[1]} columns"
    cells = [cell for line in order for cell in line]
    if layer.shape == "cells":
        grid = dict.fromkeys(cells, MISSING)
        for (y, x), entry in _positions(data, layer).items():
            if not (0 <= y < size[0] and 0 <= x < size[1]):
                at = f"{layer.x} {x + layer.origin}, {layer.y} {y + layer.origin}"
                raise Misfit(layer.path, f"the cell at {at} is outside {board}")
            grid[order[y][x]] = entry
        return grid
    flat = layer.shape == "flat"
    lines = _lines(data, layer)
    values = [value for line in lines for value in line]
    if len(values) != len(cells) or not (flat or len(lines) == len(order)):
        shape = f"{len(values)} cells" + f" in {len(lines)} lines" * (not flat)
        raise Misfit(layer.path, f"has {shape}, which is not {board}")
    return dict(zip(cells, values, strict=True))


def write_grid(data: Any, layer: Layer, size: Size, grid: Grid, olds: Sequence[Cell]) -> Any:
    """`olds` is where each of the file's lines begins on the new board."""
    order, old = _order(layer, size), get(data, layer.path)
    lines = [[grid[cell] for cell in line] for line in order]
    if layer.shape == "cells":
        return put(data, layer.path, _entries(data, layer, lines))
    end = [""] * (old is not MISSING and _is_closed(_runs(old, layer), layer))
    if layer.shape == "flat":
        cells = [it for line in lines for it in line]
        return put(data, layer.path, _spelt(cells + end, old, layer))
    axis, rows = int(layer.by_column), _rows(old, layer)
    was = {cell[axis]: row for cell, row in zip(olds, rows, strict=False)}
    likes = [was.get(line[0][axis], rows[-1] if rows else MISSING) for line in order]
    rows = [
        put(like, layer.row, _spelt(line + end, get(like, layer.row), layer))
        for like, line in zip(likes, lines, strict=True)
    ]
    if not layer.row_split or isinstance(old, list):
        return put(data, layer.path, rows)
    closed = isinstance(old, str) and old.endswith(layer.row_split)
    return put(data, layer.path, layer.row_split.join(rows + [""] * closed))


def line_starts(layer: Layer, size: Size, shift: Size) -> list[Cell]:
    return [Cell(line[0].row + shift[0], line[0].col + shift[1]) for line in _order(layer, size)]


def _entries(data: Any, layer: Layer, lines: list[list[Any]]) -> list[Any]:
    """Those that the file had keep their order, and new ones follow."""
    rank = {at: index for index, at in enumerate(_positions(data, layer))}
    held = [
        (y, x) for y, line in enumerate(lines) for x, it in enumerate(line) if it is not MISSING
    ]
    in_order = sorted(held, key=lambda at: rank.get(at, len(rank)))
    if [*rank] == sorted(rank):
        in_order = held
    return [
        change(change(lines[y][x], layer.x, x + layer.origin), layer.y, y + layer.origin)
        for y, x in in_order
    ]
