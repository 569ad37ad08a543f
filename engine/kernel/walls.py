"""Walls, which lie on the edges between cells."""

from tilewright.engine.kernel.cells import Cells, beside, nowhere
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, left, right, up, uses
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import State, Table

Edges = tuple[Cells, Cells]  # by the cell to the left of each, and by the cell above


@routine
def _edges(table: Table, state: State, sorts: int, side: int) -> Cells:
    return having(table, state, sorts) & table.inner[side]


@kernel
def edges(table: Table, state: State, sorts: int) -> Edges:
    """Where these sorts of wall stand, but for those beside a hole."""
    if not uses(sorts):
        return nowhere(), nowhere()
    below = table.are.twins
    return _edges(table, state, sorts & ~below, 0), _edges(table, state, sorts & below, 1)


@kernel
def all_edges(table: Table, state: State) -> Edges:
    """Where any wall stands, beside a hole too."""
    walls, below = table.are.walls, table.are.twins
    return having(table, state, walls & ~below), having(table, state, walls & below)


@kernel
def parted(cells: Cells, walls: Edges) -> bool:
    """Whether a wall stands between any two of these cells."""
    return bool(cells & (left(cells) & walls[0] | up(cells) & walls[1]))


@routine
def _touching(table: Table, state: State, sorts: int, cells: Cells) -> Cells:
    east, south = edges(table, state, sorts)
    return left(cells) & ~east | right(cells & ~east) | up(cells) & ~south | down(cells & ~south)


@kernel
def touching(table: Table, state: State, sorts: int, cells: Cells) -> Cells:
    """The cells beside these, but not across these sorts of wall."""
    return _touching(table, state, sorts, cells) if uses(sorts) else beside(cells)
