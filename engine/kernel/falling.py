"""Pieces falling and sliding, and cores leaving through the floor."""

from tilewright.engine.kernel.cells import Cells, nowhere, over
from tilewright.engine.kernel.journal import DELIVERED, MOVED, note
from tilewright.engine.kernel.machine.blocks import Memory, planes
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import count, down, left, right, up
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
def _aslant(cells: Cells, rightward: bool) -> Cells:
    return down(right(cells) if rightward else left(cells))


@kernel
def slide(table: Table, state: State, rightward: bool, journal: Memory | None) -> bool:
    """Feed each empty cell from a diagonal above it, one side first. Says if any piece moved."""
    hungry, resting, carried = empty(table, state), loose(state), planes(state)
    to_right, to_left = resting & up(left(hungry)), resting & up(right(hungry))
    if not to_right | to_left:
        return False
    if to_right & to_left | right(to_right) & left(to_left):
        state.used_chance = True
    for _ in range(2):
        sliding = resting & up(left(hungry) if rightward else right(hungry))
        for plane in range(CARRIED):
            moving = carried[plane] & sliding
            carried[plane] = carried[plane] ^ moving | _aslant(moving, rightward)
        landed = _aslant(sliding, rightward)
        note(journal, MOVED, 0, sliding, landed, state)
        resting &= ~sliding
        hungry &= ~landed
        rightward = not rightward
    return True
