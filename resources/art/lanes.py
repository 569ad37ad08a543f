"""Where each spawn point's queue is shown: in a lane outside the board."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.resources.art.flow_scene import has_routes

BESIDE = (Direction.DOWN, Direction.LEFT, Direction.RIGHT)  # above is kept for the columns


class Lane(NamedTuple):
    spawn: Cell
    queue: str
    side: Direction  # of the board
    line: int  # the column, or the row
    named: bool = False  # it does not lead straight into its spawn point


def lanes(level: Level, empty: bool = False) -> list[Lane]:
    """Each lies behind its spawn point if it can. One that finds no room at all is left out.

    With `empty`, so do those of the spawn points that have no queue.
    """
    if not (empty or level.refill.queues or level.flow.spawns) or not has_routes(level):
        return []
    routes, found, waiting = level.routes, {}, []
    for col, queue in level.refill.queues.items():
        if (top := routes.tops.get(col, Cell(0, col))) not in routes.spawns:
            found[Direction.UP, col] = Lane(top, queue, Direction.UP, col)
    for cell, spawn in routes.spawns.items():
        back = level.flow.gravity_at(cell).opposite
        if (empty or spawn.queue) and next(routes.line(cell, back), None) is None:
            found[back, _line(cell, back)] = Lane(cell, spawn.queue, back, _line(cell, back))
        elif empty or spawn.queue:
            waiting.append(cell)
    for cell in waiting:
        if free := next((place for place in _places(level, cell) if place not in found), None):
            found[free] = Lane(cell, routes.spawns[cell].queue, *free, named=True)
    return list(found.values())


def heads_column(level: Level, spawn: Cell) -> bool:
    """Whether its queue is shown, and spoken of, as a column's."""
    return spawn == level.routes.tops[spawn.col] and level.flow.gravity_at(spawn) is Direction.DOWN


def _line(cell: Cell, side: Direction) -> int:
    return cell.col if side.shift[0] else cell.row


def _places(level: Level, cell: Cell) -> Iterator[tuple[Direction, int]]:
    """In line with the cell, and then ever further from that."""
    back = level.flow.gravity_at(cell).opposite
    sides = sorted(BESIDE, key=lambda side: (side is not back, side is not back.opposite))
    for away in range(max(level.rows, level.cols)):
        for side in sides:
            for line in (_line(cell, side) + away, _line(cell, side) - away):
                if 0 <= line < (level.cols if side.shift[0] else level.rows):
                    yield side, line
