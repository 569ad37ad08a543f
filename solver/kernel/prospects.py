"""What a position offers on the next move, read off the board without playing it."""

from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.charges import reach_of, with_codes
from tilewright.engine.kernel.machine.blocks import Block
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, left, right, up, uses
from tilewright.engine.kernel.matching import (
    Opening,
    between_walls,
    matchers,
    openings,
    square_makers,
    swappable,
)
from tilewright.engine.kernel.state import State, Table, charged
from tilewright.engine.kernel.walls import touching


class Prospects(Block):
    matchable: Cells  # cells that some legal swap would make part of a run
    upright: Cells  # part of a run that lies along gravity
    movers: Cells  # tiles that can step into a run
    beam: Cells  # those that would earn each charge
    burst: Cells
    prism: Cells
    square: Cells
    paired: Cells  # charges that can be swapped with each other
    primed: Cells  # charges that some legal swap would fire
    aimed_at: Cells  # what all charges reach
    primed_at: Cells  # what the primed ones reach


@kernel
def _offer(found: Prospects, opening: Opening, free: Cells) -> Opening:
    """Note the charges that steps one way would earn, and return the steps that are allowed."""
    ahead, before, between, after = opening
    found.movers |= matchers(opening) & free
    found.beam |= between & (before | after) & free
    found.burst |= ahead & (before | between | after) & free
    found.prism |= before & after & free
    return ahead & free, before & free, between & free, after & free


@routine
def _offer_squares(found: Prospects, table: Table, state: State) -> None:
    rightward, leftward, downward, upward = square_makers(table, state)
    rightward, leftward = rightward & state.swaps_right, leftward & right(state.swaps_right)
    downward, upward = downward & state.swaps_down, upward & down(state.swaps_down)
    found.square = rightward | leftward | downward | upward
    found.movers |= found.square
    found.matchable |= right(rightward) | left(leftward) | down(downward) | up(upward)


@kernel
def _at_will(table: Table) -> int:
    """The charges that need no shape or other charge to go off."""
    return table.arsenal.swapped_off | table.arsenal.tapped_off | table.arsenal.pair_with_tiles


@kernel
def look_ahead(found: Prospects, table: Table, state: State) -> None:
    """`found` must be zeroed."""
    free, ways = swappable(table, state), openings(table, state)
    if uses(table.are.walls):
        ways = between_walls(table, state, ways)
    east = _offer(found, ways[0], free & left(free))
    west = _offer(found, ways[1], free & right(free))
    south = _offer(found, ways[2], free & up(free))
    north = _offer(found, ways[3], free & down(free))

    # The middle cell of each run of three that can be made, and the cell where its tile lands.
    rows = right(right(east[0])) | left(left(west[0])) | down(south[2]) | up(north[2])
    rows |= left(down(south[1]) | up(north[1])) | right(down(south[3]) | up(north[3]))
    columns = down(down(south[0])) | up(up(north[0])) | right(east[2]) | left(west[2])
    columns |= up(right(east[1]) | left(west[1])) | down(right(east[3]) | left(west[3]))
    landings = right(matchers(east)) | left(matchers(west))
    landings |= down(matchers(south)) | up(matchers(north))
    rows, columns = rows | left(rows) | right(rows), columns | up(columns) | down(columns)
    found.upright = columns & ~table.flow.sideways | rows & table.flow.sideways
    found.matchable = rows | columns
    if uses(table.arsenal.squares):
        _offer_squares(found, table, state)

    armed = charged(state) & free
    if armed:
        found.paired = armed & touching(table, state, table.are.walls, armed)
        found.primed = found.paired | armed & (found.movers | found.matchable & ~landings)
        found.primed |= armed & with_codes(table, state, _at_will(table))
        found.aimed_at = reach_of(table, state, armed)
        found.primed_at = found.aimed_at
        if armed & ~found.primed:
            found.primed_at = reach_of(table, state, found.primed)
