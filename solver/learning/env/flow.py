"""The planes that show a level's flow and its walls, and how far along its way each cell is.

`sight.TraitSight.walls` holds the walls' in this order. The rest never change in a game.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import MAX_SIDE, Level

_SIDES = {Direction.RIGHT: "wall right", Direction.DOWN: "wall below"}
_OF_A_WALL = ("", ": wanted", ": permanent", ": stops runs", ": 2 hits or more", ": 3 hits or more")
WALLS = tuple(side + what for side in _SIDES.values() for what in _OF_A_WALL)
FIXED = (
    *(f"gravity {way}" for way in Direction),
    "spawn point",
    "dispenser",
    "exit",
    "portal entry",
    "portal exit",
    *(f"conveyor {way}" for way in (*Direction, "jump")),
)
PLANES = (*WALLS, *FIXED)


def _fixed_cells(level: Level) -> dict[str, Collection[Cell]]:
    routes, flow = level.routes, level.flow
    belts = {a: a.direction_to(b) or "jump" for a, b in flow.conveyors.items()}
    cells = (
        *([cell for cell in routes.cells if flow.gravity_at(cell) is way] for way in Direction),
        routes.spawns.keys(),
        [cell for cell, spawn in routes.spawns.items() if spawn.supplies],
        routes.exits,
        routes.portals.keys(),
        routes.portals.values(),
        *([cell for cell in belts if belts[cell] == way] for way in (*Direction, "jump")),
    )
    return dict(zip(FIXED, cells, strict=True))


def chart(level: Level, planes: Sequence[str], rows: int, cols: int) -> NDArray[np.bool_]:
    """These of the FIXED planes, indexed [row, column, plane]."""
    found = np.zeros((rows, cols, len(planes)), bool)
    cells = _fixed_cells(level) if planes else {}
    for index, name in enumerate(planes):
        for row, col in cells[name]:
            found[row, col, index] = True
    return found


def occurring(level: Level) -> Iterator[str]:
    """The planes that can be lit on a level. With no flow and no walls, it needs none."""
    if level.flow != STRAIGHT:
        yield from (name for name, cells in _fixed_cells(level).items() if cells)
    asked = {name for each in level.objectives for name in level.family(each.subject)}
    for one in level.walls:
        it, side = level.rulebook[one.element], _SIDES[one.side or Direction.RIGHT]
        lit = (True, it.id in asked, it.permanent, it.stops_runs, one.hits >= 2, one.hits >= 3)
        yield from (side + what for what, on in zip(_OF_A_WALL, lit, strict=True) if on)


def advance(level: Level, rows: int) -> NDArray[np.float64]:
    """How far cargo in each cell has come, from 0 to under 1, by the cell's number."""
    if level.falls_straight:
        return np.tile(np.arange(MAX_SIDE) / rows, MAX_SIDE)
    ways = {cell: len(way) for cell in level.cells() if (way := level.way_out(cell))}
    found, longest = np.zeros(MAX_SIDE * MAX_SIDE), max(ways.values(), default=1)
    for cell, length in ways.items():
        found[cell.number] = 1 - length / longest
    return found
