"""What elements do when they are hit or destroyed."""

from tilewright.engine.kernel.cells import Cells, around, first, nowhere, number_of
from tilewright.engine.kernel.charges import give
from tilewright.engine.kernel.effects import set_off
from tilewright.engine.kernel.firing import count_fired, extend
from tilewright.engine.kernel.journal import fired
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lowest_bit
from tilewright.engine.kernel.sorts import plain, put, room, whole
from tilewright.engine.kernel.state import (
    NOTHING,
    Sort,
    State,
    Table,
    charged,
    place,
    remove,
    vacant,
)
from tilewright.engine.kernel.strike import Strike, begin_round
from tilewright.engine.refill_hash import LEFT_KIND, pick


@routine
def go_off(table: Table, state: State, strike: Strike, journal: Memory | None) -> bool:
    """Set the next round's causes, and say if there are any. Each element goes off once a wave."""
    begin_round(strike, nowhere())
    sorts = table.are.going_off
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, wounds = table.sorts[index], strike.wounds[index]
        for code in (sort.fires, 0):
            if code:
                waiting, wounds.fired = wounds.hurt & ~wounds.fired, wounds.hurt
            else:
                waiting, wounds.blown = wounds.gone & ~wounds.blown, wounds.gone
            effect = table.arsenal.effects[code] if code else sort.blast
            while waiting and (code or effect.square):
                cells = whole(table, sort, first(waiting))
                waiting &= ~cells
                free, what = table.cells, fired(code, NOTHING, strike.link, index)
                if code:
                    free &= ~cells
                    count_fired(table, state, strike, code)
                reached = set_off(
                    table, state, strike, effect, cells, nowhere(), free, what, journal
                )
                extend(table, state, reached, state)
    strike.link += 1
    return bool(strike.beam | strike.burst | strike.prism)


@kernel
def _drawn_kind(table: Table, state: State, cell: Cells) -> int:
    roll, kind = pick(state.key, LEFT_KIND, 256 * state.waves + number_of(cell)) >> 17, 0
    while roll >= table.odds[kind]:
        roll -= table.odds[kind]
        kind += 1
    state.used_chance = True
    return kind


@kernel
def _leave_tiles(table: Table, state: State, sort: Sort, cells: Cells) -> Cells:
    """A charge alone goes onto the tile that is there. Otherwise there is a new one."""
    cells &= plain(table, state) | vacant(table, state)
    new = cells
    if sort.leaves_charge and sort.leaves_kind == NOTHING:
        new &= ~state.tiles
    remove(table, state, new)
    while new:
        cell, kind = first(new), sort.leaves_kind
        new &= ~cell
        place(state, cell, _drawn_kind(table, state, cell) if kind == NOTHING else kind)
    if sort.leaves_charge:
        give(table, state, cells, sort.leaves_charge)
    return cells


@routine
def leave(table: Table, state: State, strike: Strike) -> Cells:
    """What this wave destroyed leaves what it holds. Returns the cells given a tile or a charge."""
    sorts, tiles = table.are.leaving, nowhere()
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, cells = table.sorts[index], strike.wounds[index].gone
        if sort.leaves_around:
            cells = around(cells)
        if cells and sort.leaves == NOTHING:
            tiles |= _leave_tiles(table, state, sort, cells)
        elif cells:
            cells &= room(table, state, sort.leaves)
            put(table, state, sort.leaves, cells, sort.leaves_hits)
    return tiles & (state.tiles | charged(state))
