"""Runs, and the swaps that make them."""

from tilewright.engine.kernel.cells import Cells, nowhere, only
from tilewright.engine.kernel.machine.blocks import planes
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import down, left, right, up, uses
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import CARRIED, State, Table, charged, loose, unused

# A swap's number is twice its upper or left cell's, plus 1 if the other cell is below it.

Kinds = tuple[Cells, Cells, Cells, Cells]  # the tiles, and the three bits of their kinds

# Tiles that step one way, by where they find two more of their kind: straight ahead, or else
# across their path with both before them in reading order, one on each side, or both after them.
Opening = tuple[Cells, Cells, Cells, Cells]


@kernel
def in_view(table: Table, state: State) -> Cells:
    """The tiles that count in runs."""
    return state.tiles & ~having(table, state, table.are.hiding)


@kernel
def kinds_of(table: Table, state: State) -> Kinds:
    return in_view(table, state), state.kind[0], state.kind[1], state.kind[2]


@kernel
def from_right(kinds: Kinds) -> Kinds:
    """In each cell, what lies to its right."""
    return left(kinds[0]), left(kinds[1]), left(kinds[2]), left(kinds[3])


@kernel
def from_below(kinds: Kinds) -> Kinds:
    return up(kinds[0]), up(kinds[1]), up(kinds[2]), up(kinds[3])


@kernel
def alike(a: Kinds, b: Kinds) -> Cells:
    return a[0] & b[0] & ~((a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]))


@kernel
def pairs(table: Table, state: State) -> tuple[Cells, Cells]:
    """The tiles that have their own kind to their right, and those that have it below."""
    here = kinds_of(table, state)
    return alike(here, from_right(here)), alike(here, from_below(here))


@kernel
def threes(table: Table, state: State) -> tuple[Cells, Cells]:
    """Where three of a kind begin, along a row and down a column."""
    in_row, in_column = pairs(table, state)
    return in_row & left(in_row), in_column & up(in_column)


@kernel
def runs(row_threes: Cells, column_threes: Cells) -> tuple[Cells, Cells]:
    """The cells of all row runs, and of all column runs."""
    return (
        row_threes | right(row_threes) | right(right(row_threes)),
        column_threes | down(column_threes) | down(down(column_threes)),
    )


@kernel
def shape_at(cell: Cells, row_threes: Cells, column_threes: Cells) -> Cells:
    """All the runs that are joined to a cell by shared cells."""
    shape = cell
    while True:
        in_rows, in_columns = runs(
            row_threes & (shape | left(shape) | left(left(shape))),
            column_threes & (shape | up(shape) | up(up(shape))),
        )
        grown = in_rows | in_columns
        if not grown ^ shape:
            return shape
        shape = grown


@kernel
def swappable(table: Table, state: State) -> Cells:
    return loose(state) & ~having(table, state, table.are.unswappable)


@kernel
def openings(table: Table, state: State) -> tuple[Opening, Opening, Opening, Opening]:
    """The tiles that would make a run one step to the right, to the left, down and up."""
    here = kinds_of(table, state)
    east, south = from_right(here), from_below(here)
    row_gap, column_gap = alike(here, from_right(east)), alike(here, from_below(south))

    # The tiles that have their own kind next to them, in each direction and on each diagonal.
    on_east, on_south = alike(here, east), alike(here, south)
    on_west, on_north = right(on_east), down(on_south)
    south_east, rising = alike(here, from_below(east)), alike(east, south)
    north_west, north_east, south_west = down(right(south_east)), down(rising), right(rising)

    return (
        (
            row_gap & left(left(on_east)),
            north_east & left(down(on_north)),
            north_east & south_east,
            south_east & left(up(on_south)),
        ),
        (
            right(right(row_gap & on_west)),
            north_west & right(down(on_north)),
            north_west & south_west,
            south_west & right(up(on_south)),
        ),
        (
            column_gap & up(up(on_south)),
            south_west & right(up(on_west)),
            south_west & south_east,
            south_east & left(up(on_east)),
        ),
        (
            down(down(column_gap & on_north)),
            north_west & right(down(on_west)),
            north_west & north_east,
            north_east & left(down(on_east)),
        ),
    )


@kernel
def matchers(opening: Opening) -> Cells:
    return opening[0] | opening[1] | opening[2] | opening[3]


@kernel
def find_swaps(table: Table, state: State) -> bool:
    """Store the legal swaps of a board with no run standing, and say if there is one."""
    rightward, leftward, downward, upward = openings(table, state)
    across, along = (
        matchers(rightward) | left(matchers(leftward)),
        matchers(downward) | up(matchers(upward)),
    )
    free, armed = swappable(table, state), charged(state) & in_view(table, state)
    state.swaps_right = free & left(free) & (across | armed & left(armed))
    state.swaps_down = free & up(free) & (along | armed & up(armed))
    return bool(state.swaps_right | state.swaps_down)


@kernel
def forget_swaps(state: State) -> None:
    state.swaps_right = state.swaps_down = nowhere()


@kernel
def is_legal(state: State, swap: int) -> bool:
    return bool(only(swap >> 1) & (state.swaps_down if swap & 1 else state.swaps_right))


@kernel
def _exchanged(plane: Cells, cell: Cells, downward: int) -> Cells:
    if downward:
        differs = (plane ^ up(plane)) & cell
        return plane ^ (differs | down(differs))
    differs = (plane ^ left(plane)) & cell
    return plane ^ (differs | right(differs))


@kernel
def exchange(table: Table, state: State, swap: int) -> Cells:
    """Exchange two pieces, and return their cells."""
    cell, carried = only(swap >> 1), planes(state)
    if uses(table.carried):
        for plane in range(table.carried):
            state.pool[plane] = _exchanged(state.pool[plane], cell, swap & 1)
    if swap & 1:
        for plane in range(CARRIED):
            if unused(plane, table.in_use):
                break
            carried[plane] = _exchanged(carried[plane], cell, 1)
        return cell | down(cell)
    for plane in range(CARRIED):
        if unused(plane, table.in_use):
            break
        carried[plane] = _exchanged(carried[plane], cell, 0)
    return cell | right(cell)
