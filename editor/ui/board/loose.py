"""Which pieces the player can take hold of."""

from tilewright.engine.elements import Element, Grip, Layer, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Position


def is_loose(level: Level, position: Position, cell: Cell) -> bool:
    """Whether a cell holds a piece that a swap can take out of it."""
    if cell not in level:
        return False
    there = [level.rulebook[one.element] for one in position.placed if cell in one.cells]
    filled = position[cell] in level.kinds or any(each.layer is Layer.PIECE for each in there)
    return filled and not any(map(_bars_swaps, there))


def wall_across(position: Position, swap: Swap) -> Placed | None:
    return next((one for one in position.placed if one.edge == swap.ordered()), None)


def _bars_swaps(element: Element) -> bool:
    hides = element.grip is Grip.STAYS and not element.in_runs
    return element.holds or hides or not element.swappable
