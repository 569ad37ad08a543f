"""Runs, and the swaps that make them."""

from tilewright.engine.kernel.cells import Cells, nowhere, only
from tilewright.engine.kernel.machine.blocks import planes
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, left, right, up, uses
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import CARRIED, State, Table, charged, loose, unused
from tilewright.engine.kernel.walls import Edges, edges

# A swap's number is twice its upper or left cell's, plus 1 if the other cell is below it.

Kinds = tuple[Cells, Cells, Cells, Cells]  # the tiles, and the three bits of their kinds

# Tiles that step one way, by where they find two more of their kind: straight ahead, or else
# across their path with both before them in reading order, one on each side, or both after them.
Opening = tuple[Cells, Cells, Cells, Cells]
Openings = tuple[Opening, Opening, Opening, Opening]  # to the right, to the left, down and up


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
    in_row, in_column = alike(here, from_right(here)), alike(here, from_below(here))
    if uses(table.are.splitting):
        east, south = edges(table, state, table.are.splitting)
        return in_row & ~east, in_column & ~south
    return in_row, in_column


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
def completing(tiles: Cells, walls: Edges) -> Cells:
    """Where one more of these tiles would be part of a run."""
    rows, columns = ~walls[0], ~walls[1]
    east, west = left(tiles) & rows, right(tiles & rows)
    south, north = up(tiles) & columns, down(tiles & columns)
    in_row = east & (west | left(east)) | west & right(west)
    return in_row | south & (north | up(south)) | north & down(north)


@kernel
def swappable(table: Table, state: State) -> Cells:
    return loose(state) & ~having(table, state, table.are.unswappable)


@kernel
def openings(table: Table, state: State) -> Openings:
    """The tiles that would make a run one step each way, if there were no walls."""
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
def _within(opening: Opening, free: Cells, lines: Opening) -> Opening:
    return (
        opening[0] & free & lines[0],
        opening[1] & free & lines[1],
        opening[2] & free & lines[2],
        opening[3] & free & lines[3],
    )


@kernel
def between_walls(table: Table, state: State, ways: Openings) -> Openings:
    """The openings whose step crosses no wall, and whose run no wall splits."""
    east, south = edges(table, state, table.are.splitting)
    # Lines of three that no wall splits: by their first cell, their middle one, and their last.
    row, column = ~(east | left(east)), ~(south | up(south))
    mid_row, row_end, mid_column, column_end = (
        right(row),
        right(right(row)),
        down(column),
        down(down(column)),
    )
    east, south = edges(table, state, table.are.walls)
    return (
        _within(ways[0], ~east, (left(row), left(column_end), left(mid_column), left(column))),
        _within(
            ways[1],
            ~right(east),
            (right(row_end), right(column_end), right(mid_column), right(column)),
        ),
        _within(ways[2], ~south, (up(column), up(row_end), up(mid_row), up(row))),
        _within(ways[3], ~down(south), (down(column_end), down(row_end), down(mid_row), down(row))),
    )


@kernel
def matchers(opening: Opening) -> Cells:
    return opening[0] | opening[1] | opening[2] | opening[3]


@kernel
def _store_swaps(table: Table, state: State, ways: Openings) -> None:
    rightward, leftward, downward, upward = ways
    across, along = (
        matchers(rightward) | left(matchers(leftward)),
        matchers(downward) | up(matchers(upward)),
    )
    free, armed = swappable(table, state), charged(state) & in_view(table, state)
    state.swaps_right = free & left(free) & (across | armed & left(armed))
    state.swaps_down = free & up(free) & (along | armed & up(armed))


@routine
def _store_swaps_between_walls(table: Table, state: State) -> None:
    _store_swaps(table, state, between_walls(table, state, openings(table, state)))
    east, south = edges(table, state, table.are.walls)
    state.swaps_right &= ~east
    state.swaps_down &= ~south


@kernel
def find_swaps(table: Table, state: State) -> bool:
    """Store the legal swaps of a board with no run standing, and say if there is one."""
    if uses(table.are.walls):
        _store_swaps_between_walls(table, state)
    else:
        _store_swaps(table, state, openings(table, state))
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
