"""The two steps under the other edits: writing cells, and carrying them to another board."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Charge, Level
from tilewright.engine.placing import is_tile, tidy, with_placed

_CROSSED = {Charge.ROW_BEAM: Charge.COLUMN_BEAM, Charge.COLUMN_BEAM: Charge.ROW_BEAM}


def write(level: Level, symbols: Mapping[Cell, str]) -> Level:
    """Put tiles, holes, or dealt or empty cells in the place of whatever fills these cells.

    Each keeps what it can still carry. A kind that the level lacks is left to the deal.
    """
    new = {
        cell: DEALT if symbol.isalpha() and symbol not in level.kinds else symbol
        for cell, symbol in symbols.items()
        if cell in level
    }
    kept = [
        one
        for one in level.placed
        if not level.rulebook[one.element].fills or new.keys().isdisjoint(one.cells)
    ]
    charges = {cell: each for cell, each in level.charges.items() if is_tile(new.get(cell, DEALT))}
    board = _spelt(level.rows, level.cols, {cell: level[cell] for cell in level.every_cell()} | new)
    return tidy(with_placed(replace(level, board=board, charges=charges), kept), new)


def carry(
    level: Level, rows: int, cols: int, move: Callable[[Cell], Cell], rotates: bool = False
) -> Level:
    """The level's cells, moved onto a board of this size.

    A big element keeps its size, and goes whole if any of its cells lands off the board.
    """
    to = {
        cell: new
        for cell in level.every_cell()
        if 0 <= (new := move(cell)).row < rows and 0 <= new.col < cols
    }
    crossed = _CROSSED if rotates else {}
    moved = replace(
        level,
        board=_spelt(rows, cols, {new: level[cell] for cell, new in to.items()}),
        charges={to[c]: crossed.get(each, each) for c, each in level.charges.items() if c in to},
    )
    placed = (
        replace(
            one, cell=min(to[c] for c in one.cells), size=one.size[::-1] if rotates else one.size
        )
        for one in level.placed
        if all(cell in to for cell in one.cells)
    )
    return tidy(with_placed(moved, placed))


def _spelt(rows: int, cols: int, symbols: Mapping[Cell, str]) -> tuple[str, ...]:
    return tuple(
        "".join(symbols.get(Cell(row, col), DEALT) for col in range(cols)) for row in range(rows)
    )
