"""The record of a move. Given None for a journal, the resolver is compiled without it."""

from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.machine.blocks import (
    Block,
    Memory,
    dtype_of,
    planes,
    view,
    view_at,
)
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.state import State

# What an entry records, and what its `cells` and `others` then are. Each is written afterwards.
SWAPPED = 0
MATCHED = 1  # opens a wave: the cells of all shapes
FIRED = 2  # a charge or an element, and what it reached; `value` is from `fired`
EARNED = 3  # the keeper, and its shape; `value` is the charge's code
CLEARED = 4  # the tiles cleared; `value` is the multiplier
MOVED = 5  # pieces, and where they went, both in the same order down each column
DREW = 6  # cells filled from a spawn point
ENTERED = 7  # the cell whose last draw became cargo
DELIVERED = 8  # cargo, still on the board; `value` is its sort
SETTLED = 9  # closes a wave
HURT = 10  # the cells of a sort that the wave hit, and those destroyed; `value` is the sort
LEFT = 11  # the cells in which a tile or a charge was left
DIED = 12  # no swap is legal, and a reshuffle follows
# Only on a level with a flow of its own, where MOVED, DREW and STEPPED have their beat as `value`:
STEPPED = 13  # pieces, and the obstacles
SUPPLIED = 14  # a cell of the last DREW; `value` is from Draws.origins
CONVEYED = 15  # the belts that moved
# The rest of the last FIRED:
REACHED = 16  # by its beams, and the tiles that it called
TURNED = 17  # one of those; `value` is its new code
FLEW = 18  # a seeker's target, and what it reached
SPENT = 19  # a round of the end bonus: the charges that it gave; `value` is its moves

# The events that keep the state. A long fall would take a gigabyte if each of its steps did.
KEEPING = sum(
    1 << event
    for event in (SWAPPED, MATCHED, CLEARED, DELIVERED, SETTLED, LEFT, DIED, CONVEYED, SPENT)
)


class Header(Block):
    """The entries follow it, and then the states, each cut short after its last plane in use."""

    room: int  # for entries
    noted: int  # which may be more
    state_room: int
    kept: int
    planes: int  # of each state


class Entry(Block):
    cells: Cells
    others: Cells
    event: int
    value: int


HEADER_BYTES, ENTRY_BYTES, PLANE_BYTES = (dtype_of(it).itemsize for it in (Header, Entry, Cells))


@kernel
def fired(code: int, partner: int, link: int, sort: int) -> int:
    """`partner` is NOTHING but for a pair, and `sort` but for an element. A blast has code 0."""
    return code | (partner + 1) << 8 | (sort + 1) << 16 | link << 24


@routine
def _write(
    journal: Memory, event: int, value: int, cells: Cells, others: Cells, state: State
) -> None:
    header = view(Header, journal, 0)
    if header.noted < header.room:
        entry = view_at(Entry, journal, HEADER_BYTES + header.noted * ENTRY_BYTES)
        entry.event, entry.value = event, value
        entry.cells, entry.others = cells, others
    header.noted += 1
    if KEEPING >> event & 1:
        if header.kept < header.state_room:
            start = HEADER_BYTES + header.room * ENTRY_BYTES
            kept = view_at(State, journal, start + header.kept * header.planes * PLANE_BYTES)
            for plane in range(header.planes):
                planes(kept)[plane] = planes(state)[plane]
        header.kept += 1


@kernel
def note(
    journal: Memory | None, event: int, value: int, cells: Cells, others: Cells, state: State
) -> None:
    if journal is not None:
        _write(journal, event, value, cells, others, state)
