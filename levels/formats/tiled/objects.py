"""What a map's object is, and in which cells or on which edge it lies."""

import math
from dataclasses import replace
from typing import NamedTuple

import msgspec

from tilewright.engine.elements import Layer, Placed
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.objectives import Objective
from tilewright.levels.errors import FileError, quote
from tilewright.levels.formats.tiled import model, signs, tileset
from tilewright.levels.formats.tiled.flow import Posted
from tilewright.levels.formats.tiled.meanings import Meaning, refined, said_by
from tilewright.levels.formats.tiled.signs import Sign
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.text import parse_json

_FURTHEST = 2**26  # pixels


class _Box(NamedTuple):
    """In cells."""

    top: float
    left: float
    rows: float
    cols: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.top + self.rows / 2, self.left + self.cols / 2


def read_object(
    thing: model.Object, tile: Meaning | None, tiled: model.Map, known: Words
) -> Placed | Posted | None:
    """An element in the nearest cells, or a sign of flow in its middle one. Raises ValueError."""
    said = said_by(thing.properties)
    shown = tile.what if tile else None
    if sign := Sign.parse(str(said[signs.PROPERTY])) if said.get(signs.PROPERTY) else None:
        shown = sign
    if isinstance(shown, Sign):
        cell = Cell(*map(math.floor, _box(thing, tile, tiled).middle))
        _check_on_board([cell], f"its {shown.role}", tiled)
        turned = sign or shown.flipped(thing.gid & model.FLAGS, round(thing.rotation / 90))
        return Posted(cell, turned, {**(tile.said if tile else {}), **said})
    words = (said.get("element", ""), said.get(tileset.PROPERTY, ""), thing.type, thing.class_)
    named = next(filter(None, (known.element(str(word)) for word in words)), None)
    if said.get("element") and named is None:
        raise ValueError(f"the rulebook has no element {quote(said['element'])}")
    if isinstance(shown, Named) and (named is None or named.element == shown.element):
        named = shown
    if named is None:
        return None
    if named.element not in known.rulebook:
        raise ValueError(f"the rulebook has no element {quote(named.element)}")
    box, named, element = (
        _box(thing, tile, tiled),
        refined(named, said, known),
        known.rulebook[named.element],
    )
    if element.layer is Layer.WALL:
        placed = _on_edge(named, box)
    else:
        size = max(1, round(box.rows)), max(1, round(box.cols))
        placed = named.at(Cell(round(box.top), round(box.left)), size)
    corner = Cell(placed.cell.row + placed.size[0] - 1, placed.cell.col + placed.size[1] - 1)
    _check_on_board(list(placed.edge or (placed.cell, corner)), element.called(), tiled)
    return replace(placed, until=_count(said["until"])) if said.get("until") else placed


def _box(thing: model.Object, tile: Meaning | None, tiled: model.Map) -> _Box:
    if not all(abs(n) < _FURTHEST for n in (thing.x, thing.y, thing.width, thing.height)):
        raise ValueError("its place or its size is far off the board")
    alignment = (tile.alignment if tile else "").replace("unspecified", "") or "bottomleft"
    alignment = alignment if thing.gid else "topleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    if not math.isfinite(thing.rotation) or abs(thing.rotation / 90 % 1 - 0.5) < 0.45:
        raise ValueError("it is turned askew; set its rotation to 0")
    turn = 1j ** round(thing.rotation / 90 % 4)  # clockwise, about its place
    corners = [
        complex(thing.x, thing.y) + turn * complex(thing.width * dx, thing.height * dy)
        for dx, dy in ((-across, -down), (1 - across, 1 - down))
    ]
    left, right = sorted(it.real / tiled.tilewidth for it in corners)
    top, bottom = sorted(it.imag / tiled.tileheight for it in corners)
    return _Box(top, left, bottom - top, right - left)


def _on_edge(wall: Named, box: _Box) -> Placed:
    """The nearest edge that runs as its longer side does."""
    row, col = box.middle
    if math.isclose(box.rows, box.cols) or max(box.rows, box.cols) > 1.5:
        raise ValueError("a wall is a strip along one edge; for a longer one, place several")
    if box.rows > box.cols:
        return replace(wall.at(Cell(math.floor(row), round(col) - 1)), side=Direction.RIGHT)
    return replace(wall.at(Cell(round(row) - 1, math.floor(col))), side=Direction.DOWN)


def _check_on_board(cells: list[Cell], what: str, tiled: model.Map) -> None:
    if not all(0 <= row < tiled.height and 0 <= col < tiled.width for row, col in cells):
        raise ValueError(f"{what} reaches off the board")


def _count(given: object) -> Objective:
    try:
        data = parse_json(given, "") if isinstance(given, str) else given
        return msgspec.convert(data, Objective)
    except (FileError, msgspec.ValidationError):
        example = '{"type": "collect", "kind": "R", "count": 10}'
        raise ValueError(f"its property 'until' is not a count; write it like {example}") from None
