"""The record of a move. Given None for a journal, the resolver is compiled without it."""

from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.machine.blocks import Block, Memory, allocate, copy, records, view
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.state import State

# What an entry records, and what its `cells` and `others` then are. Each is written afterwards.
SWAPPED = 0
MATCHED = 1  # opens a wave: the cells of all shapes
FIRED = 2  # a charge, and what it reached; `value` is 4 * link + charge
EARNED = 3  # the keeper, and its shape; `value` is the charge
CLEARED = 4  # the tiles cleared
MOVED = 5  # pieces, and where they went, both in the same order down each column
DREW = 6  # cells filled from above
ENTERED = 7  # the cell whose last draw became a core
DELIVERED = 8  # cores
SETTLED = 9  # closes a wave
MOSS_GREW = 10  # the cell
DIED = 11  # no swap is legal, and a reshuffle follows


class Entry(Block):
    cells: Cells
    others: Cells
    state: State
    event: int
    value: int


def new_journal(room: int) -> Memory:
    """Entry 0 is a header: `event` is the room for entries, and `value` how many were noted."""
    journal = allocate(Entry, room + 1)
    records(Entry, journal)[0]["event"] = room
    return journal


@kernel
def note(
    journal: Memory | None, event: int, value: int, cells: Cells, others: Cells, state: State
) -> None:
    if journal is not None:
        header = view(Entry, journal, 0)
        header.value += 1
        if header.value <= header.event:
            entry = view(Entry, journal, header.value)
            entry.event, entry.value = event, value
            entry.cells, entry.others = cells, others
            copy(entry.state, state)
