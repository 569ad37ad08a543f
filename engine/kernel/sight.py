"""The board as a player sees it, from which reshuffles and the bots' futures are seeded."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.machine.blocks import Block, Row, planes, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lane_numbers, wide_total, widen
from tilewright.engine.kernel.sorts import more_than
from tilewright.engine.kernel.state import CARRIED, CLOCK, NOTHING, State, Table
from tilewright.engine.refill_hash import STRIDE, mix

VISIBLE = CARRIED + 10
_RELEASED_ORDER = (0, 1, 2, 3, 8, 4, 5, 6, 7, 9, 10)  # certificates have `things` before `charges`


class Seen(Block):
    """All of a classic board: the carried planes, then those of classic.SEEN."""

    planes: Annotated[Row[Cells], VISIBLE]


@kernel
def see(seen: Seen, table: Table, state: State) -> None:
    for plane, source in enumerate(_RELEASED_ORDER):
        seen.planes[plane] = planes(state)[source]
    for plane in range(VISIBLE - CARRIED):
        cells, index = nowhere(), table.seen_sorts[plane]
        if index != NOTHING:
            cells = more_than(state, table.sorts[index], table.seen_layers[plane])
        seen.planes[CARRIED + plane] = cells


@routine
def position_key(table: Table, state: State) -> int:
    seen, bits = scratch(Seen), widen(lane_numbers() + 1) * STRIDE
    see(seen, table, state)
    for plane in range(VISIBLE):
        bits = mix(bits + widen(seen.planes[plane]))  # type: ignore[arg-type, assignment]
    if table.beyond_classic:
        for plane in range(table.visible):
            bits = mix(bits + widen(state.pool[plane]))  # type: ignore[arg-type, assignment]
        for index in range(table.sort_count):
            bits = mix(bits + state.tally[table.sorts[index].tally + CLOCK])  # type: ignore[arg-type, assignment]
    return wide_total(bits)
