"""Pieces falling and sliding, and cores leaving through the floor."""

from tilewright.engine.kernel.cells import Cells, nowhere, over
from tilewright.engine.kernel.journal import DELIVERED, MOVED, note
from tilewright.engine.kernel.machine.blocks import Memory, planes
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import count, down, every_lane, left, right, up
from tilewright.engine.kernel.state import (
    CARRIED,
    CORES,
    SCORE,
    State,
    Table,
    blocked,
    empty,
    loose,
)

DELIVERY_POINTS = 400


@kernel
def gaps_and_stops(table: Table, state: State) -> tuple[Cells, Cells]:
    """The cells that a falling piece passes through, and those that it rests on."""
    held = blocked(table, state) | state.locks
    return ~table.cells | held & table.passable, held & ~table.passable


@kernel
def dropped(cells: Cells, gaps: Cells) -> Cells:
    """Each cell one step down. The addition carries it across any gaps on the way."""
    return (down(cells) + gaps) & ~gaps


@kernel
def deliver(table: Table, state: State, journal: Memory | None) -> Cells:
    arrived = state.cores & table.floor
    if arrived:
        state.cores &= ~arrived
        state.tally[CORES] += count(arrived)
        state.tally[SCORE] += DELIVERY_POINTS * count(arrived)
        note(journal, DELIVERED, 0, arrived, nowhere(), state)
    return arrived


@kernel
def fall(table: Table, state: State, journal: Memory | None) -> None:
    """Drop pieces straight down, a step at a time in all columns at once."""
    gaps, stops = gaps_and_stops(table, state)
    room, carried = ~(gaps | stops), planes(state)
    while True:
        pieces = (state.tiles | state.cores) & room
        falling = pieces & over(room & ~pieces, stops)
        if falling:
            for plane in range(CARRIED):
                moving = carried[plane] & falling
                carried[plane] = carried[plane] ^ moving | dropped(moving, gaps)
            note(journal, MOVED, 0, falling, dropped(falling, gaps), state)
        elif not deliver(table, state, journal):
            return


@kernel
def _feeders(resting: Cells, hungry: Cells) -> tuple[Cells, Cells]:
    """The pieces that could slide to the right, and those that could to the left."""
    return resting & up(left(hungry)), resting & up(right(hungry))


@kernel
def slide(table: Table, state: State, right_first: bool, journal: Memory | None) -> bool:
    """Feed each empty cell from a diagonal above it, one side first. Says if any piece moved."""
    hungry, resting, carried = empty(table, state), loose(state), planes(state)
    to_right, to_left = _feeders(resting, hungry)
    if not to_right | to_left:
        return False
    state.used_chance |= bool(to_right & to_left | right(to_right) & left(to_left))
    side = every_lane(-int(right_first))  # a mask, as a branch on a coin toss is slow
    to_right, to_left = to_right & side, to_left & ~side
    fed = down(right(to_right) | left(to_left))
    then_right, then_left = _feeders(resting & ~(to_right | to_left), hungry & ~fed)
    to_right, to_left = to_right | then_right, to_left | then_left
    for plane in range(CARRIED):
        landing = down(right(carried[plane] & to_right) | left(carried[plane] & to_left))
        carried[plane] = carried[plane] & ~(to_right | to_left) | landing
    note(journal, MOVED, 0, to_right, down(right(to_right)), state)
    note(journal, MOVED, 0, to_left, down(left(to_left)), state)
    return True
