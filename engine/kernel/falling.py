"""Pieces falling straight down and sliding, and cargo leaving."""

from tilewright.engine.kernel.cells import Cells, nowhere, over
from tilewright.engine.kernel.journal import DELIVERED, MOVED, note
from tilewright.engine.kernel.machine.blocks import Memory, planes
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import (
    count,
    down,
    every_lane,
    left,
    lowest_bit,
    right,
    up,
    uses,
)
from tilewright.engine.kernel.sorts import having, take_off
from tilewright.engine.kernel.state import (
    CARRIED,
    REMOVED,
    SCORE,
    State,
    Table,
    empty,
    loose,
    unused,
)
from tilewright.engine.refill_hash import SLIDE_SIDE, pick

MOST_TURNS = 16 * 256  # every turn moves a piece down a row


@kernel
def obstacles(table: Table, state: State) -> Cells:
    return state.blocks | state.held | having(table, state, table.are.anchored)


@kernel
def gaps_and_stops(table: Table, state: State) -> tuple[Cells, Cells]:
    """The cells that a falling piece passes through, and those that it rests on."""
    fixed = obstacles(table, state)
    return ~table.cells | fixed & table.passable, fixed & ~table.passable


@kernel
def dropped(cells: Cells, gaps: Cells) -> Cells:
    """Each cell one step down. The addition carries it across any gaps on the way."""
    return (down(cells) + gaps) & ~gaps


@kernel
def arrived(table: Table, state: State) -> Cells:
    """The cargo that is ready to leave."""
    cells = state.things & table.exits
    if cells:
        cells &= having(table, state, table.are.cargo)
        cells &= ~(state.held | having(table, state, table.are.travelling))
        if uses(table.exits_wait):
            lasting = having(table, state, table.are.blocks & table.are.permanent)
            cells &= ~over(up(state.tiles | state.things | state.blocks & ~lasting), nowhere())
    return cells


@routine
def _count_delivered(table: Table, state: State, cells: Cells, journal: Memory | None) -> None:
    sorts = table.are.cargo
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        own = cells & state.pool[sort.plane]
        if own:
            state.tally[sort.tally + REMOVED] += count(own)
            state.tally[SCORE] += sort.points * count(own)
            note(journal, DELIVERED, index, own, nowhere(), state)
            take_off(table, state, index, own)


@kernel
def deliver(table: Table, state: State, journal: Memory | None) -> Cells:
    cells = arrived(table, state)
    if cells:
        _count_delivered(table, state, cells, journal)
    return cells


@kernel
def fall(table: Table, state: State, journal: Memory | None) -> None:
    """Drop pieces straight down, a step at a time in all columns at once."""
    gaps, stops = gaps_and_stops(table, state)
    room, carried = ~(gaps | stops), planes(state)
    while True:
        pieces = (state.tiles | state.things) & room
        falling = pieces & over(room & ~pieces, stops)
        if falling:
            for plane in range(CARRIED):
                if unused(plane, table.in_use):
                    break
                moving = carried[plane] & falling
                carried[plane] = carried[plane] ^ moving | dropped(moving, gaps)
            if uses(table.carried):
                for plane in range(table.carried):
                    moving = state.pool[plane] & falling
                    state.pool[plane] = state.pool[plane] ^ moving | dropped(moving, gaps)
            note(journal, MOVED, 0, falling, dropped(falling, gaps), state)
        elif deliver(table, state, journal):
            gaps, stops = gaps_and_stops(table, state)  # it may have been cargo that does not fall
            room = ~(gaps | stops)
        else:
            return


@kernel
def right_first(table: Table, state: State, turn: int) -> bool:
    return (
        pick(state.key, SLIDE_SIDE, state.waves * MOST_TURNS + turn) >> 31 | table.slides_right
    ) == 1


@kernel
def _feeders(resting: Cells, hungry: Cells) -> tuple[Cells, Cells]:
    """The pieces that could slide to the right, and those that could to the left."""
    return resting & up(left(hungry)), resting & up(right(hungry))


@kernel
def _slid(plane: Cells, to_right: Cells, to_left: Cells) -> Cells:
    return plane & ~(to_right | to_left) | down(right(plane & to_right) | left(plane & to_left))


@kernel
def slide(table: Table, state: State, turn: int, journal: Memory | None) -> bool:
    """Feed each empty cell from a diagonal above it, one side first. Says if any piece moved."""
    hungry, carried = empty(table, state), planes(state)
    resting = loose(state) & ~having(table, state, table.are.anchored)
    to_right, to_left = _feeders(resting, hungry)
    if not to_right | to_left:
        return False
    state.used_chance |= bool(to_right & to_left | right(to_right) & left(to_left))
    # A mask, as a branch on a coin toss is slow.
    side = every_lane(-int(right_first(table, state, turn)))
    to_right, to_left = to_right & side, to_left & ~side
    fed = down(right(to_right) | left(to_left))
    then_right, then_left = _feeders(resting & ~(to_right | to_left), hungry & ~fed)
    to_right, to_left = to_right | then_right, to_left | then_left
    for plane in range(CARRIED):
        if unused(plane, table.in_use):
            break
        carried[plane] = _slid(carried[plane], to_right, to_left)
    if uses(table.carried):
        for plane in range(table.carried):
            state.pool[plane] = _slid(state.pool[plane], to_right, to_left)
    note(journal, MOVED, 0, to_right, down(right(to_right)), state)
    note(journal, MOVED, 0, to_left, down(left(to_left)), state)
    return True
