"""What a wave does to elements: the hits in their cells, and those from afar."""

from tilewright.engine.kernel.cells import Cells, first, nowhere
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, left, lowest_bit, up, uses
from tilewright.engine.kernel.matching import alike, shape_at
from tilewright.engine.kernel.sorts import count_down, gained, has, having, hits_on, take_off, whole
from tilewright.engine.kernel.state import (
    BESIDE,
    BY_BEAM,
    BY_BURST,
    BY_CLEAR,
    BY_PRISM,
    GAINS,
    HITS,
    ON,
    REMOVED,
    SORT_ROOM,
    Sort,
    State,
    Table,
    charged,
    of_kind,
    vacant,
)
from tilewright.engine.kernel.strike import Strike, shapes_of
from tilewright.engine.kernel.walls import touching


@routine
def tied_to(state: State, sort: Sort, kind: int) -> Cells:
    """The cells in which a sort has been given this kind."""
    cells = state.pool[sort.plane]
    for bit in range(3):
        cells &= state.pool[sort.end_plane - 3 + bit] ^ ((kind >> bit & 1) - 1)
    return cells


@kernel
def over_own_kind(state: State, sort: Sort) -> Cells:
    pool, bits = state.pool, sort.end_plane - 3
    own = pool[sort.plane], pool[bits], pool[bits + 1], pool[bits + 2]
    return alike(own, (state.tiles, state.kind[0], state.kind[1], state.kind[2]))


@kernel
def _beside(table: Table, state: State, cells: Cells) -> Cells:
    return touching(table, state, table.are.splitting, cells)


@routine
def beside_own_kind(table: Table, state: State, sort: Sort, tiles: Cells) -> Cells:
    cells = nowhere()
    for kind in range(table.kinds):
        cells |= _beside(table, state, tiles & of_kind(state, kind)) & tied_to(state, sort, kind)
    return cells


@kernel
def sheltered(table: Table, state: State) -> Cells:
    """The tiles that a shape cannot reach for their covers."""
    cells = having(table, state, table.are.sheltering[ON])
    choosy = table.are.covers & table.are.by_kind
    while choosy:
        sort = table.sorts[lowest_bit(choosy)]
        choosy &= choosy - 1
        cells |= over_own_kind(state, sort) & sort.stops[ON] & sort.hurt_by[ON]
    return cells


@routine
def _destroy(table: Table, state: State, strike: Strike, index: int, gone: Cells) -> None:
    sort, number = table.sorts[index], count(gone & table.sorts[index].corners)
    if uses(sort.gives):
        before = 1000 * gained(table, state)
        state.moves_left += (
            before + 1000 * number * sort.gives
        ) // table.pace - before // table.pace
    state.tally[sort.tally + REMOVED] += number
    strike.points += number * sort.points
    strike.wounds[index].gone |= gone
    if has(table.are.pieces, index):
        strike.lost |= gone
    take_off(table, state, index, gone)


@kernel
def _count_hits(
    table: Table, state: State, strike: Strike, index: int, hurt: Cells, hits: int
) -> None:
    sort = table.sorts[index]
    state.tally[sort.tally + HITS] += hits
    if has(table.are.yielding, index):
        state.tally[sort.tally + GAINS] += count(hurt & sort.corners)
    state.hurt_sorts |= 1 << index
    strike.points += hits * sort.hit_points
    strike.wounds[index].hurt |= hurt


@routine
def _wound(table: Table, state: State, strike: Strike, index: int, hurt: Cells) -> None:
    """One hit to each."""
    sort = table.sorts[index]
    _count_hits(table, state, strike, index, hurt, count(hurt & sort.corners))
    if not has(table.are.permanent, index):
        gone = count_down(state, sort, hurt) if sort.least else hurt
        if gone:
            _destroy(table, state, strike, index, gone)


@routine
def smash(table: Table, state: State, strike: Strike, index: int, cells: Cells) -> bool:
    """All their hits at once, to those of a sort in these cells. Says if there were any."""
    cells &= state.pool[table.sorts[index].plane]
    if not cells:
        return False
    _count_hits(table, state, strike, index, cells, hits_on(state, table.sorts[index], cells))
    _destroy(table, state, strike, index, cells)
    return True


@kernel
def _shed(table: Table, state: State, strike: Strike) -> None:
    """Marks go when their tile is hit, and covers that travel when their piece does."""
    sorts = table.are.travelling | table.are.marks
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        going = strike.struck if has(table.are.marks, index) else strike.lost
        by_shape = going & strike.on & state.pool[table.sorts[index].plane]
        state.hurt_sorts |= bool(by_shape) << SORT_ROOM + index
        smash(table, state, strike, index, going)
    strike.struck = strike.lost = nowhere()


@routine
def _more_shapes(
    table: Table, state: State, strike: Strike, index: int, on: Cells, near: Cells
) -> int:
    """How many shapes hit these cells of a sort, besides the first that hit each."""
    sort, waiting, seen, more = table.sorts[index], strike.matched, nowhere(), 0
    while waiting:
        shape = shape_at(first(waiting), shapes_of(strike))
        waiting &= ~shape
        around = _beside(table, state, shape & strike.bordering)
        if has(table.are.by_kind, index):
            around = beside_own_kind(table, state, sort, shape & strike.bordering)
        hit = whole(table, sort, on & shape | near & around)
        more += count(hit & seen & sort.corners)
        seen |= hit
    return more


@routine
def _batter_walls(table: Table, state: State, strike: Strike) -> None:
    sorts = table.are.struck & table.are.walls
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        reached = strike.bordering & sort.hurt_by[BESIDE] | strike.beam & sort.hurt_by[BY_BEAM]
        reached |= strike.burst & sort.hurt_by[BY_BURST] | strike.prism & sort.hurt_by[BY_PRISM]
        reached |= up(reached) if has(table.are.twins, index) else left(reached)
        if reached & state.pool[sort.plane]:
            _wound(table, state, strike, index, reached & state.pool[sort.plane])


@routine
def damage(table: Table, state: State, strike: Strike) -> None:
    """Each cause goes down through a cell until something takes it, or shields the rest."""
    on, near = strike.on, _beside(table, state, strike.bordering) & ~strike.matched
    beam, burst, prism = strike.beam, strike.burst, strike.prism
    prism |= _beside(table, state, prism) & (state.blocks | state.things & ~charged(state))
    close, bare = nowhere(), vacant(table, state)
    if uses(table.are.by_clear):
        close = _beside(table, state, strike.struck)
    touched, sorts = on | near | beam | burst | prism | close, table.are.struck & ~table.are.walls
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        cells = state.pool[sort.plane] & touched & ~(bare & sort.needs_piece)
        if not cells:
            continue
        by_on, by_near = cells & sort.hurt_by[ON] & on, cells & sort.hurt_by[BESIDE] & near
        if has(table.are.by_kind, index) and by_on | by_near:
            by_on &= over_own_kind(state, sort)
            by_near &= beside_own_kind(table, state, sort, strike.bordering)
        hurt = (
            by_on
            | by_near
            | cells & (beam & sort.hurt_by[BY_BEAM] | close & sort.hurt_by[BY_CLEAR])
        )
        hurt |= cells & (burst & sort.hurt_by[BY_BURST] | prism & sort.hurt_by[BY_PRISM])
        on &= ~(by_on & sort.stops[ON] | cells & ~by_on & sort.shields)
        near &= ~(by_near & sort.stops[BESIDE] | cells & ~by_near & sort.shields)
        beam &= ~(cells & sort.stops[BY_BEAM])
        burst &= ~(cells & sort.stops[BY_BURST])
        prism &= ~(cells & sort.stops[BY_PRISM])
        close &= ~(cells & sort.stops[BY_CLEAR])
        if hurt:
            state.hurt_sorts |= bool(by_on | by_near) << SORT_ROOM + index
            if has(table.are.yielding & table.are.permanent, index):
                more = _more_shapes(table, state, strike, index, by_on, by_near)
                state.tally[sort.tally + GAINS] += more
            _wound(table, state, strike, index, whole(table, sort, hurt))
    if uses(table.are.walls):
        _batter_walls(table, state, strike)  # last, as they act in this round as it found them
    _shed(table, state, strike)


@kernel
def _opened(table: Table, state: State, sort: Sort) -> Cells:
    cells = nowhere()
    for number in range(sort.first_gate, sort.end_gate):
        gate = table.gates[number]
        if state.tally[gate.tally] >= gate.needed:
            cells |= gate.cells
    return cells & state.pool[sort.plane]


@routine
def any_opened(table: Table, state: State) -> bool:
    """Whether a count was reached too late in a wave, as by a delivery, to be acted on."""
    for index in range(table.sort_count):  # noqa: SIM110 (Numba has no generator expressions)
        if _opened(table, state, table.sorts[index]):
            return True
    return False


@routine
def _bare(table: Table, state: State, sort: Sort) -> Cells:
    over = state.blocks | having(table, state, sort.buried_by)
    return state.pool[sort.plane] & ~whole(table, sort, over)


@routine
def any_bare(table: Table, state: State) -> bool:
    """Whether a floor was laid bare between waves, as by a conveyor."""
    for index in range(table.sort_count):
        if has(table.are.buried, index) and _bare(table, state, table.sorts[index]):
            return True
    return False


@routine
def damage_from_afar(table: Table, state: State, strike: Strike) -> None:
    """Keys, counts and being laid bare, until none of them does any more."""
    again = True
    while again:
        again, sorts = False, table.are.distant
        while sorts:
            index = lowest_bit(sorts)
            sorts &= sorts - 1
            sort, wounds = table.sorts[index], strike.wounds[index]
            while sort.key and wounds.keys < state.tally[sort.key]:
                wounds.keys += 1
                if state.pool[sort.plane]:
                    _wound(table, state, strike, index, state.pool[sort.plane])
                    again = True
            freed = _opened(table, state, sort)
            if has(table.are.buried, index):
                freed |= _bare(table, state, sort)
            again |= smash(table, state, strike, index, freed)
        _shed(table, state, strike)
