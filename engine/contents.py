"""All that one cell holds as one value, in the spelling of format 1 and the foreign formats."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.kinds import retied
from tilewright.engine.level import DEALT, FILLED, Charge, Level
from tilewright.engine.placing import is_tile, tidy, with_placed


@dataclass(frozen=True)
class Content:
    symbol: str = DEALT
    charge: Charge | None = None
    jelly: int = 0
    locked: bool = False
    elements: tuple[Placed, ...] = ()  # those of Level.elements that start here, moved to r1c1

    @property
    def is_tile(self) -> bool:
        return is_tile(self.symbol)


def content(level: Level, cell: Cell) -> Content:
    worn = level.charges.get(cell), level.jelly.get(cell, 0), cell in level.locks
    own = tuple(replace(one, cell=Cell(0, 0)) for one in level.elements if one.cell == cell)
    return Content(level[cell], *worn, own)


def every_cell(level: Level) -> list[Cell]:
    """Holes too, in reading order."""
    return [Cell(row, col) for row in range(level.rows) for col in range(level.cols)]


def put(level: Level, contents: Mapping[Cell, Content]) -> Level:
    """Cells off the board are passed over, and a kind that the level lacks is left to the deal.

    What a cell cannot carry is left out. An element goes if the rulebook lacks it, or if it no
    longer has all of its cells.
    """
    given = {cell: new for cell, new in contents.items() if cell in level}
    board = [list(line) for line in level.board]
    charges = {cell: charge for cell, charge in level.charges.items() if cell not in given}
    jelly = {cell: layers for cell, layers in level.jelly.items() if cell not in given}
    locks = set(level.locks - given.keys())
    elements = [
        one
        for one in level.elements
        if one.cell not in given
        and not (level.rulebook[one.element].fills and _is_refilled(level, one, given))
    ]
    for cell, new in given.items():
        known = not new.symbol.isalpha() or new.symbol in level.kinds
        board[cell.row][cell.col] = new.symbol if known else DEALT
        if new.charge and new.is_tile:
            charges[cell] = new.charge
        if new.jelly:
            jelly[cell] = new.jelly
        if new.locked:
            locks.add(cell)
        own = (one for one in new.elements if one.element in level.rulebook)
        elements += (retied(replace(one, cell=cell), level.kinds) for one in own)
    level = replace(
        level,
        board=tuple(map("".join, board)),
        charges=charges,
        jelly=jelly,
        locks=frozenset(locks),
        elements=tuple(elements),
    )
    level = tidy(level)
    return with_placed(level, level.placed) if elements or FILLED in "".join(level.board) else level


def _is_refilled(level: Level, one: Placed, given: Mapping[Cell, Content]) -> bool:
    """Whether a cell of a big block is given to something else."""
    return any(
        new.symbol != FILLED
        or any(
            each.element in level.rulebook and level.rulebook[each.element].fills
            for each in new.elements
        )
        for new in filter(None, map(given.get, one.cells))
    )
