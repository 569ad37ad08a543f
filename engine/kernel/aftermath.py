"""What elements do when they are hit or destroyed."""

from tilewright.engine.kernel.cells import Cells, around, first, nowhere, number_of
from tilewright.engine.kernel.charges import beam_from, extend
from tilewright.engine.kernel.damage import Strike
from tilewright.engine.kernel.journal import FIRED, fired, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit
from tilewright.engine.kernel.sorts import plain, put, room, whole
from tilewright.engine.kernel.state import (
    BURST,
    NOTHING,
    PRISM,
    ROW_BEAM,
    Sort,
    State,
    Table,
    of_kind,
    place,
    remove,
    vacant,
)
from tilewright.engine.refill_hash import LEFT_KIND, pick


@kernel
def _commonest(table: Table, state: State) -> Cells:
    tiles = of_kind(state, 0)
    for kind in range(1, table.kinds):
        if count(of_kind(state, kind)) > count(tiles):
            tiles = of_kind(state, kind)
    return tiles


@routine
def _shoot(
    table: Table, state: State, strike: Strike, cells: Cells, charge: int, blast: int
) -> Cells:
    """A charge from an element's cells, which it spares, or else a blast around them."""
    if blast or charge == BURST:
        reached = around(cells)
        for _ in range(1, blast):
            reached = around(reached)
    elif charge == PRISM:
        reached = _commonest(table, state)
    elif charge == ROW_BEAM:
        reached = beam_from(table, state, cells, nowhere())
    else:
        reached = beam_from(table, state, nowhere(), cells)
    reached &= table.cells if blast else table.cells & ~cells
    if charge == BURST:
        strike.burst |= reached
    elif charge == PRISM:
        strike.prism |= reached
    else:
        strike.beam |= reached
    extend(table, state, reached, state)
    return reached


@routine
def go_off(table: Table, state: State, strike: Strike, link: int, journal: Memory | None) -> bool:
    """Set the next round's causes, and say if there are any. Each element goes off once a wave."""
    strike.matched = strike.on = strike.beam = strike.burst = strike.prism = nowhere()
    sorts = table.are.going_off
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, wounds = table.sorts[index], strike.wounds[index]
        for blast in (0, sort.blast):
            if blast:
                waiting, charge, wounds.blown = wounds.gone & ~wounds.blown, BURST, wounds.gone
            else:
                waiting, charge, wounds.fired = wounds.hurt & ~wounds.fired, sort.fires, wounds.hurt
            while waiting and charge != NOTHING:
                cells = whole(table, sort, first(waiting))
                waiting &= ~cells
                reached = _shoot(table, state, strike, cells, charge, blast)
                note(journal, FIRED, fired(charge, link, index), cells, reached, state)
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
    if sort.leaves_charge != NOTHING and sort.leaves_kind == NOTHING:
        new &= ~state.tiles
    remove(table, state, new)
    while new:
        cell, kind = first(new), sort.leaves_kind
        new &= ~cell
        place(state, cell, _drawn_kind(table, state, cell) if kind == NOTHING else kind)
    if sort.leaves_charge != NOTHING:
        state.charges[sort.leaves_charge] |= cells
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
    return tiles & state.tiles
