"""All that one cell holds, read and written as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, FILLED, HOLE, STONE, Charge, Level
from tilewright.engine.placing import tidy, with_placed


@dataclass(frozen=True)
class Content:
    symbol: str = DEALT
    charge: Charge | None = None
    jelly: int = 0
    locked: bool = False
    elements: tuple[Placed, ...] = ()  # those of Level.elements that start here, moved to r1c1

    @property
    def is_tile(self) -> bool:
        return self.symbol == DEALT or self.symbol.isalpha()

    def settled(self) -> "Content":
        """Without what its symbol cannot carry."""
        if self.is_tile:
            return self
        jelly = 0 if self.symbol in HOLE + STONE else self.jelly
        return Content(self.symbol, jelly=jelly, elements=self.elements)


def content(level: Level, cell: Cell) -> Content:
    worn = level.charges.get(cell), level.jelly.get(cell, 0), cell in level.locks
    own = tuple(replace(one, cell=Cell(0, 0)) for one in level.elements if one.cell == cell)
    return Content(level[cell], *worn, own)


def every_cell(level: Level) -> list[Cell]:
    """Holes too, in reading order."""
    return [Cell(row, col) for row in range(level.rows) for col in range(level.cols)]


def put(level: Level, contents: Mapping[Cell, Content]) -> Level:
    """Cells off the board are passed over, and a kind that the level lacks is left to the deal.

    An element goes if the rulebook lacks it, or if it no longer has all of its cells.
    """
    board = [list(line) for line in level.board]
    charges, jelly, locks = dict(level.charges), dict(level.jelly), set(level.locks)
    elements = [one for one in level.elements if one.cell not in contents]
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
        for one in (one for one in new.elements if one.element in level.rulebook):
            kind = one.kind if one.kind is None or one.kind in level.kinds else level.kinds[0]
            elements.append(replace(one, cell=cell, kind=kind))
    lines = tuple(map("".join, board))
    level = replace(level, board=lines, charges=charges, jelly=jelly, locks=frozenset(locks))
    if not (elements or level.elements or FILLED in "".join(lines)):
        return level
    level = tidy(replace(level, elements=tuple(elements)))
    return with_placed(level, level.placed)
