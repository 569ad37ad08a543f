"""The rule `no_runs`: tiles drawn into a run take another kind."""

from tilewright.engine.kernel.cells import only, take
from tilewright.engine.kernel.courses import (
    CELL_ROOM,
)
from tilewright.engine.kernel.machine.compiler import routine
from tilewright.engine.kernel.matching import completing, in_view
from tilewright.engine.kernel.state import (
    State,
    Table,
    of_kind,
    place,
)
from tilewright.engine.kernel.walls import edges
from tilewright.engine.refill_hash import (
    REDRAW,
    below,
    pick,
)


@routine
def avoid_runs(table: Table, state: State) -> None:
    """Give another kind to each tile that was drawn at random into a run."""
    flow, walls = table.flow, edges(table, state, table.are.splitting)
    seen = in_view(table, state)
    waiting = state.pool[flow.loops] & seen
    while waiting:
        number, waiting = take(waiting)
        cell, mix, safe, total = only(number), 0, 0, 0
        for plane in range(flow.loops + 1, flow.trails):
            mix |= bool(state.pool[plane] & cell) << plane - flow.loops - 1
        odds, in_run = flow.mixes[mix].odds, False
        for kind in range(table.kinds):
            tiles = of_kind(state, kind) & seen & ~waiting
            if not cell & completing(tiles, walls):
                safe, total = safe | 1 << kind, total + odds[kind]
            elif cell & tiles:
                in_run = True
        if in_run and total:
            roll, kind = below(pick(state.key, REDRAW, CELL_ROOM * state.waves + number), total), -1
            while roll >= 0:
                kind += 1
                roll -= odds[kind] * (safe >> kind & 1)
            for bit in range(3):
                state.kind[bit] &= ~cell
            place(state, cell, kind)
