"""What destroyed elements leave behind."""

from tilewright.engine.kernel.cells import Cells, around, first, nowhere, number_of
from tilewright.engine.kernel.charges import give
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lowest_bit, uses
from tilewright.engine.kernel.sorts import (
    count_up,
    has,
    having,
    more_than,
    plain,
    put,
    remaining,
    room,
    whole,
)
from tilewright.engine.kernel.state import (
    NOTHING,
    OBJECTIVE_ROOM,
    Sort,
    State,
    Table,
    charged,
    place,
    remove,
    vacant,
)
from tilewright.engine.kernel.strike import Strike
from tilewright.engine.refill_hash import LEFT_KIND, WANTED, WANTED_CHARGE, below, pick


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
def _add_layers(table: Table, state: State, sort: Sort, gone: Cells) -> None:
    floor = table.sorts[sort.leaves]
    sealed = having(table, state, table.are.blocks & table.are.permanent) & ~table.flow.conveyors
    while gone:
        cells = whole(table, sort, first(gone))
        gone &= ~cells
        cells = (around(cells) if sort.leaves_around else cells) & table.cells & ~sealed
        for _ in range(sort.leaves_hits):
            cells &= ~more_than(state, floor, sort.leaves_up_to - 1)
            count_up(state, floor.plane + 1, floor.bits, cells & state.pool[floor.plane])
            put(table, state, sort.leaves, cells & ~state.pool[floor.plane], 1)


@routine
def _wishes(table: Table, state: State, chosen: int) -> tuple[int, int]:
    """How many choices there are, and which of the table's wishes the chosen one is."""
    choices, found = 0, NOTHING
    for objective in range(table.objectives):
        if table.wishes[objective].hits and remaining(table, state, objective):
            choices, found = choices + 1, objective if choices == chosen else found
    sorts = table.are.distant & ~table.are.walls
    while sorts:
        sort = table.sorts[lowest_bit(sorts)]
        sorts &= sorts - 1
        waiting = state.pool[sort.plane] & sort.corners
        while waiting:
            cell = first(waiting)
            waiting &= ~cell
            for number in range(sort.first_gate, sort.end_gate):
                gate, wish = table.gates[number], OBJECTIVE_ROOM + number
                shut = state.tally[gate.tally] < gate.needed
                if shut and table.wishes[wish].hits and cell & gate.cells:
                    choices, found = choices + 1, wish if choices == chosen else found
    return choices, found


@routine
def _leave_wanted(table: Table, state: State, cell: Cells) -> None:
    turn, choices = 256 * state.waves + number_of(cell), _wishes(table, state, NOTHING)[0]
    if not choices:
        place(state, cell, _drawn_kind(table, state, cell))
        return
    wish = table.wishes[_wishes(table, state, below(pick(state.key, WANTED, turn), choices))[1]]
    state.used_chance |= choices > 1
    if wish.sort == NOTHING or not has(table.are.blocks | table.are.pieces, wish.sort):
        place(state, cell, _drawn_kind(table, state, cell) if wish.kind == NOTHING else wish.kind)
    if wish.sort != NOTHING:
        put(table, state, wish.sort, cell & room(table, state, wish.sort), wish.hits)
    elif wish.charge_count:
        one = below(pick(state.key, WANTED_CHARGE, turn), wish.charge_count)
        give(table, state, cell, wish.charges[one])


@routine
def leave(table: Table, state: State, strike: Strike) -> Cells:
    """What this wave destroyed leaves what it holds. Returns the cells given a tile or a charge."""
    sorts, tiles = table.are.leaving, nowhere()
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, gone = table.sorts[index], strike.wounds[index].gone
        if not gone:
            continue
        cells = around(gone) if sort.leaves_around else gone
        if uses(sort.leaves_up_to):
            _add_layers(table, state, sort, gone)
        elif uses(sort.leaves_wanted):
            cells &= vacant(table, state)
            tiles |= cells
            while cells:
                _leave_wanted(table, state, first(cells))
                cells &= ~first(cells)
        elif sort.leaves == NOTHING:
            tiles |= _leave_tiles(table, state, sort, cells)
        else:
            cells &= room(table, state, sort.leaves)
            put(table, state, sort.leaves, cells, sort.leaves_hits)
    return tiles & (state.tiles | charged(state))
