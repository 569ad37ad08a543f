"""The edges that walls are painted on."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from tilewright.editor.edits.cells import wall_between
from tilewright.editor.edits.laying import Painted, lay
from tilewright.editor.edits.shapes import walk
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level


def outline(level: Level, cells: Collection[Cell]) -> list[Swap]:
    """A hole shuts them in as well as a wall does."""
    inside = level.routes.cells.intersection(cells)
    outside = level.routes.cells - inside
    return [Swap(a, b).ordered() for a in sorted(inside) for b in a.neighbours() if b in outside]


def edges_along(corners: Sequence[Cell]) -> list[Swap]:
    """Those on the grid's lines through these corners. Each is named as the cell below right."""
    edges = []
    for a, b in pairwise(walk(corners)):
        row, col = first = min(a, b)
        edges.append(Swap(Cell(row - 1, col) if a.row == b.row else Cell(row, col - 1), first))
    return edges


def walls_among(level: Level, cells: Collection[Cell]) -> list[Placed]:
    """Those that have one of these cells on each side."""
    return [one for one in level.walls if all(cell in cells for cell in one.edge or ())]


def lay_walls(level: Level, model: Placed, edges: Iterable[Swap]) -> Painted:
    """On each edge between two cells, or between a cell and a hole."""
    room = level.routes.cells
    inner = (edge for edge in dict.fromkeys(edges) if all(cell in level for cell in edge))
    walls = [wall_between(model, *edge) for edge in inner if not room.isdisjoint(edge)]
    return (
        lay(level, walls)
        if walls
        else Painted(level, "A wall lies between two cells, or beside a hole")
    )
