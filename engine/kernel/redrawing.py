"""The rules for draws: a tile that was drawn with a kind that they rule out takes another."""

from tilewright.engine.kernel.cells import Cells, nowhere, only, take
from tilewright.engine.kernel.courses import (
    CELL_ROOM,
)
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, right
from tilewright.engine.kernel.matching import completing, in_view, squaring
from tilewright.engine.kernel.state import (
    NOTHING,
    State,
    Table,
    of_kind,
    place,
)
from tilewright.engine.kernel.walls import Edges, edges
from tilewright.engine.refill_hash import (
    REDRAW,
    below,
    pick,
)

NO_RUNS, NO_THIRD, NO_REPEATS = range(1, 4)  # places in Rules.draws


@kernel
def _ruled_out(table: Table, cell: Cells, tiles: Cells, walls: Edges, repeated: bool) -> bool:
    if table.draws == NO_REPEATS:
        return repeated
    if table.draws == NO_THIRD:
        return bool(cell & (right(tiles & right(tiles)) | down(tiles & down(tiles))))
    if table.arsenal.squares and cell & squaring(tiles, walls):
        return True
    return bool(cell & completing(tiles, walls))


@routine
def redraw(table: Table, state: State) -> None:
    flow, walls = table.flow, edges(table, state, table.are.splitting)
    seen, last = in_view(table, state), NOTHING
    waiting = state.pool[flow.loops] & seen
    while waiting:
        number, waiting = take(waiting)
        cell, mix, safe, total = only(number), 0, 0, 0
        for plane in range(flow.loops + 1, flow.trails):
            mix |= bool(state.pool[plane] & cell) << plane - flow.loops - 1
        odds, own = flow.mixes[mix].odds, 0
        for kind in range(table.kinds):
            tiles = of_kind(state, kind) & seen & ~waiting
            own = kind if cell & tiles else own
            if not _ruled_out(table, cell, tiles, walls, kind == last):
                safe, total = safe | 1 << kind, total + odds[kind]
        last = own
        if total and not safe >> own & 1:
            roll, kind = below(pick(state.key, REDRAW, CELL_ROOM * state.waves + number), total), -1
            while roll >= 0:
                kind += 1
                roll -= odds[kind] * (safe >> kind & 1)
            for bit in range(3):
                state.kind[bit] &= ~cell
            place(state, cell, kind)
            last = kind
    for plane in range(flow.loops, flow.trails):
        state.pool[plane] = nowhere()
