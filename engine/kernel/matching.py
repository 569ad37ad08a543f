"""Shapes, and the moves that are legal."""

from tilewright.engine.kernel.cells import Cells, nowhere, only
from tilewright.engine.kernel.charges import with_codes
from tilewright.engine.kernel.machine.blocks import planes
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, left, right, up, uses
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import CARRIED, State, Table, charged, loose, unused
from tilewright.engine.kernel.walls import Edges, edges

# A swap's number is twice its upper or left cell's, plus 1 if the other cell is below it.
# That cell is dragged onto the other, unless the number has BACKWARDS. A tap's is TAP and twice
# its cell's. OPENING stands for the waves before the first move, and GO_ON for taking up a game
# that ran out of moves.
OPENING, BACKWARDS, TAP, GO_ON = 512, 1024, 2048, 4096

# Where three of a kind begin along a row and down a column, and the top left cells of squares.
Shapes = tuple[Cells, Cells, Cells]

Kinds = tuple[Cells, Cells, Cells, Cells]  # the tiles, and the three bits of their kinds

# Tiles that step one way, by where they find two more of their kind: straight ahead, or else
# across their path with both before them in reading order, one on each side, or both after them.
Opening = tuple[Cells, Cells, Cells, Cells]
Openings = tuple[Opening, Opening, Opening, Opening]  # to the right, to the left, down and up


@kernel
def unhidden(table: Table, state: State) -> Cells:
    return ~having(table, state, table.are.hiding)


@kernel
def in_view(table: Table, state: State) -> Cells:
    """The tiles that count in runs."""
    return state.tiles & unhidden(table, state)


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
def find_shapes(table: Table, state: State) -> Shapes:
    in_row, in_column = pairs(table, state)
    squares = nowhere()
    if uses(table.arsenal.squares):
        squares = in_row & up(in_row) & in_column & left(in_column)
    return in_row & left(in_row), in_column & up(in_column), squares


@kernel
def any_shape(table: Table, state: State) -> bool:
    row_threes, column_threes, squares = find_shapes(table, state)
    return bool(row_threes | column_threes | squares)


@kernel
def runs(row_threes: Cells, column_threes: Cells) -> tuple[Cells, Cells]:
    """The cells of all row runs, and of all column runs."""
    return (
        row_threes | right(row_threes) | right(right(row_threes)),
        column_threes | down(column_threes) | down(down(column_threes)),
    )


@kernel
def in_squares(squares: Cells) -> Cells:
    tall = squares | down(squares)
    return tall | right(tall)


@kernel
def in_shapes(shapes: Shapes) -> Cells:
    in_rows, in_columns = runs(shapes[0], shapes[1])
    return in_rows | in_columns | in_squares(shapes[2])


@kernel
def shape_at(cell: Cells, shapes: Shapes) -> Cells:
    """All the runs and squares that are joined to a cell by shared cells."""
    shape = cell
    while True:
        wide = shape | left(shape)
        rows, columns = wide | left(wide), shape | up(shape) | up(up(shape))
        grown = in_shapes((shapes[0] & rows, shapes[1] & columns, shapes[2] & (wide | up(wide))))
        if not grown ^ shape:
            return shape
        shape = grown


@kernel
def _unwalled(walls: Edges) -> Cells:
    """The top left cells of the squares that no wall parts."""
    return ~(walls[0] | up(walls[0]) | walls[1] | left(walls[1]))


@routine
def squaring(tiles: Cells, walls: Edges) -> Cells:
    """Where one more of these tiles would be part of a square."""
    whole, east, south = _unwalled(walls), left(tiles), up(tiles)
    top, bottom = whole & tiles & east, whole & south & up(east)
    return bottom & east | right(bottom & tiles) | down(top & up(east) | right(top & south))


@routine
def square_makers(table: Table, state: State) -> Opening:
    """The tiles that would make a square one step to the right, to the left, down and up."""
    here, (in_row, in_column) = kinds_of(table, state), pairs(table, state)
    east = from_right(here)
    falling, rising = alike(here, from_below(east)), alike(east, from_below(here))
    whole = _unwalled(edges(table, state, table.are.splitting))
    # By their top left cells: the squares that lack only the one corner, whose tile is then needed.
    top_left, top_right = whole & up(in_row) & left(in_column), whole & up(in_row) & in_column
    low_left, low_right = whole & in_row & left(in_column), whole & in_row & in_column
    return (
        falling & left(top_left) | down(rising & left(low_left)),
        right(rising & right(top_right) | down(falling & right(low_right))),
        falling & up(top_left) | right(rising & up(top_right)),
        down(rising & down(low_left) | right(falling & down(low_right))),
    )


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
    free, armed = swappable(table, state), charged(state) & unhidden(table, state)
    state.swaps_right = free & left(free) & (across | armed & left(armed))
    state.swaps_down = free & up(free) & (along | armed & up(armed))


@routine
def _store_more_moves(table: Table, state: State) -> None:
    """Those into a square, those that fire one charge, and taps."""
    arsenal, free, seen = table.arsenal, swappable(table, state), unhidden(table, state)
    anyhow = with_codes(table, state, arsenal.swapped_off) & seen
    across, along = anyhow | left(anyhow), anyhow | up(anyhow)
    pairing, tiles = with_codes(table, state, arsenal.pair_with_tiles) & seen, state.tiles & seen
    across |= pairing & left(tiles) | tiles & left(pairing)
    along |= pairing & up(tiles) | tiles & up(pairing)
    if arsenal.squares:
        rightward, leftward, downward, upward = square_makers(table, state)
        across, along = across | rightward | left(leftward), along | downward | up(upward)
    state.swaps_right |= free & left(free) & across
    state.swaps_down |= free & up(free) & along
    state.taps = with_codes(table, state, arsenal.tapped_off) & seen & free
    state.two_way = charged(state) & seen & -arsenal.has_lines


@routine
def _store_swaps_between_walls(table: Table, state: State) -> None:
    _store_swaps(table, state, between_walls(table, state, openings(table, state)))
    if uses(table.arsenal.more_moves):
        _store_more_moves(table, state)
    east, south = edges(table, state, table.are.walls)
    state.swaps_right &= ~east
    state.swaps_down &= ~south


@kernel
def find_swaps(table: Table, state: State) -> bool:
    """Store the legal moves of a board with no shape standing, and say if there is one."""
    if uses(table.are.walls):
        _store_swaps_between_walls(table, state)
    else:
        _store_swaps(table, state, openings(table, state))
        if uses(table.arsenal.more_moves):
            _store_more_moves(table, state)
    return any_move(state)


@kernel
def any_move(state: State) -> bool:
    return bool(state.swaps_right | state.swaps_down | state.taps)


@kernel
def count_moves(state: State) -> int:
    return count(state.swaps_right) + count(state.swaps_down) + count(state.taps)


@kernel
def is_two_way(state: State, swap: int) -> bool:
    cell = only(swap >> 1) & state.two_way
    return bool(state.two_way & (down(cell) if swap & 1 else right(cell)))


@kernel
def forget_swaps(state: State) -> None:
    state.swaps_right = state.swaps_down = state.taps = nowhere()


@kernel
def is_legal(state: State, swap: int) -> bool:
    legal = state.swaps_down if swap & 1 else state.swaps_right
    return bool(only(swap >> 1 & 255) & (state.taps if swap & TAP else legal))


@kernel
def _exchanged(plane: Cells, cell: Cells, downward: int) -> Cells:
    if downward:
        differs = (plane ^ up(plane)) & cell
        return plane ^ (differs | down(differs))
    differs = (plane ^ left(plane)) & cell
    return plane ^ (differs | right(differs))


@kernel
def exchange(table: Table, state: State, swap: int) -> Cells:
    """Exchange two pieces, and return their cells. A tap leaves its one where it is."""
    cell, carried = only(swap >> 1 & 255), planes(state)
    if uses(swap & TAP):
        return cell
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
