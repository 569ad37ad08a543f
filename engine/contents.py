"""All that one cell holds, read and written as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, STONE, Charge, Level


@dataclass(frozen=True)
class Content:
    symbol: str = DEALT
    charge: Charge | None = None
    jelly: int = 0
    locked: bool = False

    @property
    def is_tile(self) -> bool:
        return self.symbol == DEALT or self.symbol.isalpha()

    def settled(self) -> "Content":
        """Without what its symbol cannot carry."""
        if self.is_tile:
            return self
        return Content(self.symbol, jelly=0 if self.symbol in HOLE + STONE else self.jelly)


def content(level: Level, cell: Cell) -> Content:
    worn = level.charges.get(cell), level.jelly.get(cell, 0), cell in level.locks
    return Content(level[cell], *worn)


def every_cell(level: Level) -> list[Cell]:
    """Holes too, in reading order."""
    return [Cell(row, col) for row in range(level.rows) for col in range(level.cols)]


def put(level: Level, contents: Mapping[Cell, Content]) -> Level:
    """Cells off the board are passed over, and a kind that the level lacks is left to the deal."""
    board = [list(line) for line in level.board]
    charges, jelly, locks = dict(level.charges), dict(level.jelly), set(level.locks)
    for cell, given in contents.items():
        if cell not in level:
            continue
        new = given.settled()
        known = not new.symbol.isalpha() or new.symbol in level.kinds
        board[cell.row][cell.col] = new.symbol if known else DEALT
        charges.pop(cell, None)
        jelly.pop(cell, None)
        locks.discard(cell)
        if new.charge:
            charges[cell] = new.charge
        if new.jelly:
            jelly[cell] = new.jelly
        if new.locked:
            locks.add(cell)
    lines = tuple(map("".join, board))
    return replace(level, board=lines, charges=charges, jelly=jelly, locks=frozenset(locks))
