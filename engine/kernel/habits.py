"""What elements do after a move: count down, spread, and make others."""

from tilewright.engine.kernel.cells import Cells, any_one, first, nowhere, towards
from tilewright.engine.kernel.courses import DOWN, RIGHT
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lowest_bit
from tilewright.engine.kernel.sorts import (
    count_down,
    has,
    having,
    more_than,
    plain,
    put,
    room,
    whole,
)
from tilewright.engine.kernel.state import ANY, BARE, CLOCK, State, Table, loose
from tilewright.engine.kernel.walls import edges, touching
from tilewright.engine.refill_hash import SPREAD, pick


@kernel
def awake(table: Table, state: State, index: int) -> Cells:
    """A sort's cells, but for those under a cover that shields them."""
    sort, above = table.sorts[index], table.are.shielding & ((1 << index) - 1)
    return state.pool[sort.plane] & ~whole(table, sort, having(table, state, above))


@routine
def tick(table: Table, state: State) -> bool:
    """Says if a countdown has run out."""
    sorts, expired = table.are.ticking, nowhere()
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        cells = awake(table, state, index)
        if has(table.are.dispensed_ticking, index):
            cells &= ~state.pool[table.sorts[index].end_plane - 1]
            state.pool[table.sorts[index].end_plane - 1] = nowhere()
        count_down(state, table.sorts[index], cells)
        expired |= cells & ~more_than(state, table.sorts[index], 0)
    return bool(expired)


@kernel
def _is_due(table: Table, state: State, index: int) -> bool:
    clock = table.sorts[index].tally + CLOCK
    state.tally[clock] += 1
    due = state.tally[clock] >= table.sorts[index].every
    if due:
        state.tally[clock] = 0
    return due


@routine
def _take_tile(
    table: Table,
    state: State,
    near: Cells,
    reach: int,
    tiles: Cells,
    index: int,
    hits: int,
    taken: int,
) -> bool:
    """Put a sort on one of the nearest of these tiles. `taken` were before it in this move."""
    for _ in range(reach):
        near |= touching(table, state, table.are.fencing, near)
        prey = near & tiles
        if prey:
            cell = any_one(prey, pick(state.key, SPREAD, taken))
            put(table, state, index, cell, hits)
            state.used_chance |= bool(prey & ~cell)
            return True
    return False


@kernel
def _past_walls(table: Table, state: State, cells: Cells, way: int) -> Cells:
    """Those of these cells that can spread that way."""
    east, south = edges(table, state, table.are.fencing)
    walls = east if way & 1 else south
    return cells & ~(walls if way in (RIGHT, DOWN) else towards(walls, way ^ 2))


@routine
def _spread(table: Table, state: State, index: int, taken: int) -> bool:
    sort, own = table.sorts[index], awake(table, state, index)
    prey = plain(table, state) & room(table, state, index)
    if sort.takes == BARE:
        prey &= ~having(table, state, table.are.floors)
    elif sort.takes == ANY and has(table.are.blocks | table.are.pieces, index):
        prey = loose(state) & ~state.pool[sort.plane]
    if not sort.side_count:
        return _take_tile(table, state, own, 1, prey, index, 1, taken)
    able = nowhere()
    for side in range(sort.side_count):
        way = sort.sides[side]
        able |= _past_walls(table, state, own, way) & towards(prey, way ^ 2)
    if not able:
        return False
    one = any_one(able, pick(state.key, SPREAD, taken))
    state.used_chance |= bool(able & ~one)
    for side in range(sort.side_count):
        cell = prey & towards(_past_walls(table, state, one, sort.sides[side]), sort.sides[side])
        if cell:
            put(table, state, index, cell, 1)
            break
    return True


@routine
def spread_and_make(table: Table, state: State) -> None:
    taken, sorts = 0, table.are.spreading
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        if has(state.hurt_sorts, table.sorts[index].checked):
            state.tally[table.sorts[index].tally + CLOCK] = 0
        elif _is_due(table, state, index):
            taken += _spread(table, state, index, taken)
    sorts = table.are.making
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        waiting = awake(table, state, index) if _is_due(table, state, index) else nowhere()
        while waiting:
            maker = whole(table, sort, first(waiting))
            waiting &= ~maker
            for _ in range(sort.amount):
                tiles = plain(table, state) & room(table, state, sort.makes)
                taken += _take_tile(
                    table, state, maker, sort.reach, tiles, sort.makes, sort.makes_hits, taken
                )
