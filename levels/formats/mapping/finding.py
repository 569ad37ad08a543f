"""What in a file of an unknown format looks like a grid, and what its fields are called."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from tilewright.engine.level import MAX_SIDE, MIN_SIDE
from tilewright.levels.formats.mapping import grids
from tilewright.levels.formats.mapping.fields import FORMAT, Layer, Mapping
from tilewright.levels.formats.mapping.paths import MISSING, Misfit, below, get, steps, text_of

_WIDTH = r"(board|grid|map|level|field|num|n)?(w|width|cols|columns|columncount|colcount|sizex)"
_HEIGHT = r"(board|grid|map|level|field|num|n)?(h|height|rows|rowcount|sizey)"
_X, _Y = r"(pos|grid)?(x|col|column|c)", r"(pos|grid)?(y|row|r)"
_BOARD = r"board|grid|tile|cell|map|layout|gem|item|piece|field|cand|slot"
_CODE = r"type|kind|colou?r|code|id$|value|tile|item|hp|health|hits|layers|text"
_MOST_FIELDS, _MOST_ITEMS = 2000, 8


class FoundGrid(NamedTuple):
    layer: Layer
    size: grids.Size
    width: str | None  # the paths of the fields that give its size
    height: str | None
    columns: int | None = None  # of a flat grid that no field measures


def key_of(path: str) -> str:
    """The last step of a path, in small letters alone: `m_MoveLimit` is movelimit."""
    return re.sub(r"^m_|[\W_]", "", (steps(path) or ("",))[-1]).lower()


def walk(data: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every field, but for those in long lists."""
    yield path, data
    if isinstance(data, dict):
        for key in list(data)[:_MOST_FIELDS]:
            yield from walk(data[key], below(path, key))
    elif isinstance(data, list) and len(data) <= _MOST_ITEMS:
        for index, item in enumerate(data):
            yield from walk(item, below(path, index)) if isinstance(item, dict) else ()


def is_number(value: Any) -> bool:
    return not isinstance(value, dict | list) and bool(re.fullmatch(r"-?\d{1,9}", text_of(value)))


def leaves(objects: list[Any]) -> list[str]:
    found = (pair for one in objects[:256] if isinstance(one, dict) for pair in walk(one))
    return list(dict.fromkeys(path for path, it in found if not isinstance(it, dict | None)))


def _named(paths: list[str], pattern: str) -> str | None:
    """Also by the last two steps, for `size.x`."""
    for path in paths:
        both = "".join(key_of(step) for step in steps(path)[-2:])
        if re.fullmatch(pattern, key_of(path)) or re.fullmatch(pattern, both):
            return path
    return None


def find_grids(data: Any) -> list[FoundGrid]:
    """The likeliest first."""
    fields = list(islice(walk(data), _MOST_FIELDS))
    numbers = [path for path, value in fields if is_number(value)]
    sides = _named(numbers, _WIDTH), _named(numbers, _HEIGHT)
    found: list[tuple[int, FoundGrid]] = []
    for path, value in fields:
        if any(path.startswith(f"{it.layer.path}.") and it.layer.row for _, it in found):
            continue
        tries = ((layer, it) for layer in _shapes(path, value) for it in (sides, (None, None)))
        for layer, (width, height) in tries:
            if grid := _fitted(data, layer, width, height):
                score = 2 * bool(re.search(_BOARD, key_of(path))) + bool(grid.width or grid.height)
                found.append((score + (layer.shape != "flat"), grid))
                break
    found.sort(key=lambda pair: (-pair[0], -pair[1].size[0] * pair[1].size[1]))
    return [grid for _, grid in found]


def unmeasured_grids(data: Any) -> list[FoundGrid]:
    """As a last resort, the flat runs that would fill a board of some width."""
    fields, found = list(islice(walk(data), _MOST_FIELDS)), []
    numbers = [(path, int(text_of(value))) for path, value in fields if is_number(value)]
    for path, value in fields:
        for layer in (it for it in _shapes(path, value) if it.shape == "flat"):
            cells = grids.run_of(value, layer)
            sides = range(MIN_SIDE, MAX_SIDE + 1)
            widths = [it for it in sides if len(cells) % it == 0 and len(cells) // it in sides]
            if widths:
                squarest = None, min(widths, key=lambda it: abs(it - len(cells) ** 0.5))
                field, cols = next((it for it in numbers if it[1] in widths), squarest)
                size, fixed = (len(cells) // cols, cols), None if field else cols
                found.append(FoundGrid(_with_fields(layer, cells), size, field, None, fixed))
                break
    return sorted(found, key=lambda grid: -grid.size[0] * grid.size[1])


def _fitted(data: Any, layer: Layer, width: str | None, height: str | None) -> FoundGrid | None:
    for way in (layer, replace(layer, by_column=True))[: 1 + (layer.shape == "rows")]:
        trial = Mapping(
            format=FORMAT, name="a", container="json", width=width, height=height, layers=[way]
        )
        with suppress(Misfit):
            size = grids.size_of(data, trial)
            values = list(grids.read_grid(data, way, size).values())
            if min(size) >= MIN_SIDE or layer.shape == "cells":
                return FoundGrid(_with_fields(way, values), size, width, height)
    return None


def _with_fields(layer: Layer, values: list[Any]) -> Layer:
    """Of a cell's fields, those that look like a type, or else those that differ."""
    objects = [it for it in values if isinstance(it, dict)]
    paths = [path for path in leaves(objects) if path not in (layer.x, layer.y)]
    spread = {path: len({text_of(get(it, path)) for it in objects}) for path in paths}
    shared = [path for path in paths if spread[path] < len(objects) or len(objects) < 9]
    typed = [path for path in shared if re.search(_CODE, key_of(path))]
    chosen = typed or [path for path in shared if spread[path] > 1] or paths[:1]
    return replace(layer, fields=chosen[:4])


def _shapes(path: str, value: Any) -> Iterator[Layer]:
    if isinstance(value, str):
        for mark in "\n;|/":
            if len(rows := [row for row in value.split(mark) if row.strip()]) >= MIN_SIDE:
                layers = _runs(Layer(path=path, row_split=mark), rows[0])
                yield from (it for it in layers if it.split not in (mark, None))
        if len(value) >= MIN_SIDE**2:
            layers = _runs(Layer(path=path, shape="flat"), value)
            yield from (
                it for it in layers if it.split or re.search(_BOARD, key_of(path)) or it.packed
            )
    elif isinstance(value, list) and value:
        first = next((it for it in value if it not in (None, MISSING)), None)
        paths = leaves(value)
        if (x := _named(paths, _X)) and (y := _named(paths, _Y)):
            upwards = key_of(y).endswith("y")  # as in Unity
            lowest = [min((text_of(get(it, axis)) for it in value), default="") for axis in (x, y)]
            layer = Layer(
                path=path, shape="cells", x=x, y=y, first_row="bottom" if upwards else "top"
            )
            yield replace(layer, origin=int(lowest == ["1", "1"] and len(value) >= MIN_SIDE**2))
        if len(value) >= MIN_SIDE**2 and not isinstance(first, list) and len(value) > 16:
            yield Layer(path=path, shape="flat")
        for row, inner in list(walk(first))[:20] if isinstance(first, dict) else [("", first)]:
            layers = _runs(Layer(path=path, row=row), inner)
            words = len(value) >= MIN_SIDE**2 and len(text_of(inner)) < 5
            yield from (it for it in layers if not (it.split == "" and (words or "type" in row)))
        if not isinstance(first, list):
            yield Layer(path=path, shape="flat")


def _runs(layer: Layer, value: Any) -> Iterator[Layer]:
    """The ways in which this may be a run of cells."""
    if isinstance(value, list):
        yield layer
    elif isinstance(value, str):
        if re.fullmatch(r"([0-9a-f]{2}[0-9a-f]{2}(0000|ffff)){3,}", value):
            yield replace(layer, packed=4)
        elif re.fullmatch(r"(0[0-9a-f]){9,}", value):
            yield replace(layer, packed=1)
        marks = [mark for mark in ",;\t| " if value.strip().count(mark) >= MIN_SIDE - 1]
        yield from (replace(layer, split=mark) for mark in marks or [""])
