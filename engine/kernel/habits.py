"""What elements do after a move: count down, grow back, spread, and make others."""

from tilewright.engine.kernel.cells import Cells, any_one, first, nowhere, towards
from tilewright.engine.kernel.courses import DOWN, RIGHT
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lowest_bit, uses
from tilewright.engine.kernel.sorts import (
    count_down,
    count_up,
    has,
    having,
    more_than,
    plain,
    put,
    room,
    whole,
)
from tilewright.engine.kernel.state import (
    ANY,
    BARE,
    CLOCK,
    CLOCK_BITS,
    Sort,
    State,
    Table,
    add_to,
    counter,
    loose,
)
from tilewright.engine.kernel.walls import edges, touching
from tilewright.engine.refill_hash import SPREAD, pick


@kernel
def awake(table: Table, state: State, index: int) -> Cells:
    """A sort's cells, but for those under a cover that keeps them from acting."""
    sort = table.sorts[index]
    return state.pool[sort.plane] & ~whole(table, sort, having(table, state, sort.stilled_by))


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


@kernel
def _left_alone(table: Table, state: State, index: int) -> bool:
    """Whether this move is the last of `every` in a row in which none of a sort was hit."""
    if has(state.hurt_sorts, table.sorts[index].checked):
        state.tally[table.sorts[index].tally + CLOCK] = 0
        return False
    return _is_due(table, state, index)


@routine
def regrow(table: Table, state: State) -> None:
    sorts = table.are.regrowing
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        if _left_alone(table, state, index):
            sort = table.sorts[index]
            worn = awake(table, state, index) & ~more_than(state, sort, sort.regrows_to - 1)
            count_up(state, sort.plane + 1, sort.bits, worn)


@kernel
def _showing(state: State, sort: Sort, moves: int) -> Cells:
    cells = state.pool[sort.plane]
    for bit in range(CLOCK_BITS):
        cells &= state.pool[sort.clock + bit] ^ ((moves >> bit & 1) - 1)
    return cells


@kernel
def _restart(state: State, sort: Sort, cells: Cells) -> None:
    for bit in range(CLOCK_BITS):
        state.pool[sort.clock + bit] &= ~cells


@routine
def forget_hits(table: Table, state: State) -> None:
    """Restart the makers that were hit with no end of a move to follow, as in the opening."""
    sorts = table.are.restarting
    while sorts:
        sort = table.sorts[lowest_bit(sorts)]
        sorts &= sorts - 1
        _restart(state, sort, _showing(state, sort, -1))


@routine
def _due_makers(table: Table, state: State, index: int) -> Cells:
    sort, cells = table.sorts[index], awake(table, state, index)
    if not sort.clock:
        return cells if _is_due(table, state, index) else nowhere()
    count_up(state, sort.clock, CLOCK_BITS, cells)  # those that were hit come round to 0
    due = cells & _showing(state, sort, sort.every)
    _restart(state, sort, due | ~cells)
    return due


@routine
def _nearest(
    table: Table, state: State, near: Cells, reach: int, fencing: int, tiles: Cells, taken: int
) -> Cells:
    """One of the nearest of these tiles, or none. `taken` were before it in this move."""
    for _ in range(reach):
        near |= touching(table, state, fencing, near) & table.grid
        prey = near & tiles
        if prey:
            cell = any_one(prey, pick(state.key, SPREAD, taken))
            state.used_chance |= bool(prey & ~cell)
            return cell
    return nowhere()


@kernel
def _past_walls(table: Table, state: State, cells: Cells, way: int) -> Cells:
    """Those of these cells that can spread that way."""
    east, south = edges(table, state, table.are.fencing)
    walls = east if way & 1 else south
    return cells & ~(walls if way in (RIGHT, DOWN) else towards(walls, way ^ 2))


@routine
def _to_a_side(
    table: Table, state: State, sort: Sort, own: Cells, prey: Cells, taken: int
) -> Cells:
    able = nowhere()
    for side in range(sort.side_count):
        way = sort.sides[side]
        able |= _past_walls(table, state, own, way) & towards(prey, way ^ 2)
    if not able:
        return able
    one = any_one(able, pick(state.key, SPREAD, taken))
    state.used_chance |= bool(able & ~one)
    for side in range(sort.side_count):
        cell = prey & towards(_past_walls(table, state, one, sort.sides[side]), sort.sides[side])
        if cell:
            return cell
    return nowhere()


@routine
def _fed_hits(table: Table, state: State, sort: Sort, cell: Cells) -> int:
    """The most that any feeder gives that could have spread to this cell."""
    near, hits, feeders = nowhere(), 1, sort.feeders
    if not sort.side_count:
        near = cell | touching(table, state, table.are.fencing, cell)
    for side in range(sort.side_count):
        back = sort.sides[side] ^ 2
        near |= towards(_past_walls(table, state, cell, back), back)
    while feeders:
        index = lowest_bit(feeders)
        feeders &= feeders - 1
        if near & awake(table, state, index):
            hits = max(hits, table.sorts[index].makes_hits[0])
    return hits


@routine
def _spread(table: Table, state: State, index: int, taken: int) -> bool:
    sort, own, sorts = table.sorts[index], nowhere(), table.sorts[index].feeders | 1 << index
    while sorts:
        own |= awake(table, state, lowest_bit(sorts))
        sorts &= sorts - 1
    prey = plain(table, state) & room(table, state, index)
    if sort.takes == BARE:
        prey &= ~having(table, state, table.are.floors)
    elif sort.takes == ANY and has(table.are.blocks | table.are.pieces, index):
        prey = loose(state) & ~state.pool[sort.plane]
    if sort.side_count:
        cell = _to_a_side(table, state, sort, own, prey, taken)
    else:
        cell = _nearest(table, state, own, 1, table.are.fencing, prey, taken)
    if cell:
        hits = _fed_hits(table, state, sort, cell) if uses(sort.feeders) else 1
        put(table, state, index, cell, hits)
    return bool(cell)


@routine
def _make(table: Table, state: State, sort: Sort, maker: Cells, taken: int) -> bool:
    turn = 0
    if sort.made_count > 1:
        turn = counter(state, sort.made_next)
        add_to(state, sort.made_next, (turn + 1) % sort.made_count - turn)
    tiles = plain(table, state) & room(table, state, sort.makes[turn])
    cell = _nearest(table, state, maker, sort.reach, sort.fenced_by, tiles, taken)
    if cell:
        put(table, state, sort.makes[turn], cell, sort.makes_hits[turn])
    return bool(cell)


@routine
def spread_and_make(table: Table, state: State) -> None:
    taken, sorts = 0, table.are.spreading
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        if _left_alone(table, state, index):
            taken += _spread(table, state, index, taken)
    sorts = table.are.making
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, waiting = table.sorts[index], _due_makers(table, state, index)
        while waiting:
            maker = whole(table, sort, first(waiting))
            waiting &= ~maker
            for _ in range(sort.amount):
                taken += _make(table, state, sort, maker, taken)
