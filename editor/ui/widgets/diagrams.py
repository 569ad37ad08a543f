"""Small boards that show a shape, and what an effect hits."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtGui import QIcon

from tilewright.editor.ui import art
from tilewright.engine.charge import Call, Effect, Shape
from tilewright.engine.grid import Cell
from tilewright.resources.art.drawing import BOX, document, tag

# The tiles of each shape, about the one that completes it.
SHAPE_CELLS = {
    Shape.THREE: ((0, -1), (0, 0), (0, 1)),
    Shape.FOUR: ((0, -2), (0, -1), (0, 0), (0, 1)),
    Shape.FIVE: ((0, -2), (0, -1), (0, 0), (0, 1), (0, 2)),
    Shape.CROSS: ((0, -1), (0, 0), (0, 1), (1, 0), (2, 0)),
    Shape.SQUARE: ((0, 0), (0, 1), (1, 0), (1, 1)),
}
_REACH = 3
_ANYWHERE = ((-2, 2), (2, -3), (3, 2), (-3, -1), (1, 3), (-1, -3), (2, 0), (-3, 3), (3, -2))
_UNHIT, _TILE, _OWN = "#8d99b5", "#e5484d", "#3559d9"
_HIT, _CALLED, _SOUGHT, _AGAIN = "#f58a2e", "#c355d6", "#1fb8b2", "#d92d20"


@lru_cache(maxsize=len(Shape))
def shape_icon(shape: Shape) -> QIcon:
    down = -int(shape is Shape.CROSS)
    return _board({Cell(row + down, col): _TILE for row, col in SHAPE_CELLS[shape]}, 2)


@lru_cache(maxsize=256)
def effect_icon(effect: Effect) -> QIcon:
    """It goes off in the middle. What lies wherever play puts it is shown in typical places."""
    span = range(-_REACH, _REACH + 1)
    board = [Cell(row, col) for row in span for col in span]
    anywhere = [Cell(*cell) for cell in _ANYWHERE]
    called = {
        None: [],
        Call.KIND: anywhere,
        Call.ALL: board,
        Call.RANDOM: anywhere[: effect.count],
        Call.PATH: [Cell(0, col + 1) for col in range(min(effect.count or _REACH, _REACH))],
    }[effect.calls]
    colours = dict.fromkeys(called, _CALLED)
    colours |= {cell: _AGAIN if effect.again else _HIT for cell in board if _hits(effect, cell)}
    colours |= dict.fromkeys(anywhere[: effect.seekers], _SOUGHT)
    return _board(colours | {Cell(0, 0): _OWN}, _REACH)


def _hits(effect: Effect, cell: Cell) -> bool:
    down, across = map(abs, cell)
    lines = 2 * down < effect.rows or 2 * across < effect.columns
    return lines or max(down, across) <= effect.square or down + across <= effect.diamond


def _board(colours: Mapping[Cell, str], reach: int) -> QIcon:
    span = range(-reach, reach + 1)
    step = BOX / len(span)
    cells = (
        tag(
            "rect",
            x=(col + reach + 0.06) * step,
            y=(row + reach + 0.06) * step,
            width=0.88 * step,
            height=0.88 * step,
            rx=0.2 * step,
            fill=colours.get(Cell(row, col), _UNHIT),
            fill_opacity=1 if (row, col) in colours else 0.25,
        )
        for row in span
        for col in span
    )
    return art.svg_icon(document("".join(cells), (0, 0, BOX, BOX), 1))
