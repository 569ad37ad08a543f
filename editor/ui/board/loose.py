"""Which pieces the player can take hold of."""

from tilewright.engine.charge import Trigger
from tilewright.engine.elements import Element, Grip, Layer, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Position


def is_loose(level: Level, position: Position, cell: Cell) -> bool:
    """Whether a cell holds a piece that a swap can take out of it."""
    if cell not in level:
        return False
    there = [level.rulebook[one.element] for one in position.placed if cell in one.cells]
    filled = position[cell] in level.kinds or cell in position.charges
    filled = filled or any(each.layer is Layer.PIECE for each in there)
    return filled and not any(map(_bars_swaps, there))


def is_tappable(level: Level, position: Position, cell: Cell) -> bool:
    charge = level.rulebook.charges.get(position.charges.get(cell, ""))
    return charge is not None and Trigger.TAP in charge.fired_by and is_loose(level, position, cell)


def is_one_way(level: Level, position: Position, swap: Swap) -> bool:
    """Whether it matters which piece is dragged, as a pair goes off where the drag ends."""
    first, second = map(position.charges.get, swap)
    return bool(first and second and not swap.is_tap and level.rulebook.pair(first, second))


def wall_across(position: Position, swap: Swap) -> Placed | None:
    return next((one for one in position.placed if one.edge == swap.ordered()), None)


def _bars_swaps(element: Element) -> bool:
    hides = element.grip is Grip.STAYS and not element.in_runs
    return element.holds or hides or not element.swappable
