"""The conveyors' step."""

from tilewright.engine.kernel.carrying import Load, add_part, carry
from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.machine.blocks import scratch
from tilewright.engine.kernel.machine.compiler import routine
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import (
    CONVEYED_PLANES,
    State,
    Table,
)


@routine
def convey(table: Table, state: State) -> Cells:
    """Move each belt that is not jammed. Returns their cells."""
    flow, load = table.flow, scratch(Load)
    running, jams = flow.conveyors, having(table, state, table.are.jamming)
    for belt in range(table.belt_count if jams & running else 0):
        if flow.belts[belt] & jams:
            running &= ~flow.belts[belt]
    load.leaping, load.leap_count = nowhere(), 0
    for way in range(4):
        load.steps[way] = running & flow.conveying[way]
    for jump in range(flow.jump_count):
        add_part(load, flow.jumps[jump], running)
    carry(state, load, CONVEYED_PLANES, table.conveyed)
    return running
