"""Reading and writing the planes of the level's elements."""

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.courses import GIVEN
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit, uses
from tilewright.engine.kernel.state import (
    GAINS,
    HITS,
    NONE_LEFT,
    NOTHING,
    REMOVED,
    Sort,
    State,
    Table,
    charged,
    counter,
    remove,
    vacant,
)


@kernel
def has(sorts: int, index: int) -> bool:
    return sorts >> index & 1 == 1


@kernel
def having(table: Table, state: State, sorts: int) -> Cells:
    """The cells of a set of sorts."""
    cells = nowhere()
    while uses(sorts):
        cells |= state.pool[table.sorts[lowest_bit(sorts)].plane]
        sorts &= sorts - 1
    return cells


@kernel
def whole(table: Table, sort: Sort, cells: Cells) -> Cells:
    """These cells of a sort, with the rest of each big one that they are part of."""
    for big in range(sort.first_big, sort.end_big):
        if cells & table.bigs[big]:
            cells |= table.bigs[big]
    return cells


@kernel
def more_than(state: State, sort: Sort, hits: int) -> Cells:
    """The cells of a sort that have more hits left than this."""
    cells, enough = state.pool[sort.plane], hits + 1 - sort.least
    for bit in range(sort.bits):
        digit = state.pool[sort.plane + 1 + bit]
        cells = cells & digit if enough >> bit & 1 else cells | digit
    return nowhere() if enough >> sort.bits else cells


@kernel
def hits_on(state: State, sort: Sort, cells: Cells) -> int:
    """The hits that it will take to destroy a sort in these cells. A countdown takes one."""
    cells &= ~state.pool[sort.spent] if uses(sort.spent) else sort.corners
    hits = count(state.pool[sort.plane] & cells)
    for bit in range(sort.bits * sort.least):
        hits += count(state.pool[sort.plane + 1 + bit] & cells) << bit
    return hits


@kernel
def count_down(state: State, sort: Sort, cells: Cells) -> Cells:
    """Take one off the bits in these cells. Returns those in which they were 0."""
    for plane in range(sort.plane + 1, sort.plane + 1 + sort.bits):
        digit = state.pool[plane]
        state.pool[plane] = digit ^ cells
        cells &= ~digit
    return cells


@kernel
def count_up(state: State, first_plane: int, bits: int, cells: Cells) -> None:
    for plane in range(first_plane, first_plane + bits):
        digit = state.pool[plane]
        state.pool[plane] = digit ^ cells
        cells &= digit


@kernel
def with_hits(state: State, sort: Sort) -> Cells:
    """A sort's cells, but for those that have lost all their own hits."""
    cells = state.pool[sort.plane]
    return cells & ~state.pool[sort.spent] if uses(sort.spent) else cells


@kernel
def _take_stock(table: Table, state: State, index: int) -> None:
    if has(table.are.blocks, index):
        state.blocks = having(table, state, table.are.blocks)
    elif has(table.are.holding, index):
        state.held = having(table, state, table.are.holding)


@kernel
def take_off(table: Table, state: State, index: int, cells: Cells) -> None:
    sort = table.sorts[index]
    for plane in range(sort.plane, sort.end_plane):
        state.pool[plane] &= ~cells
    if has(table.are.pieces, index):
        state.things &= ~cells
    _take_stock(table, state, index)


@routine
def put(table: Table, state: State, index: int, cells: Cells, hits: int) -> None:
    """Put a sort on cells that have `room` for it."""
    sort = table.sorts[index]
    if has(table.are.blocks | table.are.pieces, index):
        remove(table, state, cells)
    if has(table.are.pieces, index):
        state.things |= cells
    if has(table.are.extending, index):
        state.tally[sort.tally + GAINS] += count(cells)
    state.pool[sort.plane] |= cells
    for bit in range(sort.bits):
        state.pool[sort.plane + 1 + bit] |= cells & -((hits - sort.least) >> bit & 1)
    _take_stock(table, state, index)


@kernel
def plain(table: Table, state: State) -> Cells:
    """The tiles that carry no charge or element, and that nothing holds."""
    carrying = having(table, state, table.are.marks | table.are.travelling)
    return state.tiles & ~(charged(state) | state.held | carrying)


@routine
def room(table: Table, state: State, index: int) -> Cells:
    """Where play can put a sort."""
    if has(table.are.floors, index):
        return table.cells & ~(state.blocks | state.pool[table.sorts[index].plane])
    cells = plain(table, state)
    if has(table.are.covers, index):
        return cells & ~having(table, state, table.are.covers)
    return cells if has(table.are.marks, index) else cells | vacant(table, state)


@routine
def gained(table: Table, state: State) -> int:
    """The moves, or seconds, that elements have given in the game."""
    total, sorts = 0, table.are.giving
    while sorts:
        sort = table.sorts[lowest_bit(sorts)]
        sorts &= sorts - 1
        total += sort.gives * state.tally[sort.tally + REMOVED]
    return total


@routine
def _still_there(table: Table, state: State, objective: int) -> int:
    family, sources, left = table.families[objective], table.sources[objective], 0
    by_layer = table.tallies[objective] == table.sorts[table.subjects[objective]].tally + HITS
    for index in range(table.flow.stock_count):
        stock = table.flow.stocks[index]
        to_come = stock.total - counter(state, stock.counters + GIVEN)
        if stock.sort != NOTHING and has(family, stock.sort):
            left += to_come * (stock.hits if by_layer else 1)
        elif stock.sort != NOTHING and has(sources, stock.sort):
            left += to_come
    sorts = family | sources
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        if by_layer and has(family, index):
            left += hits_on(state, sort, table.cells)
        else:
            left += count(state.pool[sort.plane] & sort.corners)
    return left


@kernel
def remaining(table: Table, state: State, objective: int) -> int:
    """What an objective still needs."""
    needed = table.needed[objective]
    if needed == NONE_LEFT:
        return _still_there(table, state, objective)
    return max(0, needed - state.tally[table.tallies[objective]])
