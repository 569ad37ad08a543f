"""What a wave does to elements: the hits in their cells, and those from afar."""

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, every_lane, left, lowest_bit, up, uses
from tilewright.engine.kernel.matching import alike
from tilewright.engine.kernel.sorts import (
    count_down,
    gained,
    has,
    having,
    hits_on,
    more_than,
    take_off,
    whole,
    with_hits,
)
from tilewright.engine.kernel.state import (
    BESIDE,
    BY_BEAM,
    BY_BURST,
    BY_CLEAR,
    BY_PRISM,
    CLOCK_BITS,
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
from tilewright.engine.kernel.strike import Strike, next_shape
from tilewright.engine.kernel.walls import touching

Blasts = tuple[Cells, Cells, Cells]  # what beams, bursts and prisms reach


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
    if uses(sort.counted_as):
        state.tally[sort.counted_as + REMOVED] += number
    strike.points += number * sort.points
    strike.wounds[index].gone |= gone
    if has(table.are.pieces, index):
        strike.lost |= gone
    take_off(table, state, index, gone)


@kernel
def _count_hits(
    table: Table, state: State, strike: Strike, index: int, hurt: Cells, struck: int, hits: int
) -> None:
    """`struck` is how many elements, or cells with hits of their own, share these hits."""
    sort = table.sorts[index]
    state.tally[sort.tally + HITS] += hits
    if has(table.are.yielding, index):
        state.tally[sort.tally + GAINS] += struck
    if uses(sort.counted_as):
        state.tally[sort.counted_as + HITS] += hits
    if uses(sort.clock):
        for bit in range(CLOCK_BITS):
            state.pool[sort.clock + bit] |= hurt
    state.hurt_sorts |= 1 << index
    strike.points += hits * sort.hit_points
    strike.wounds[index].hurt |= hurt


@routine
def _wound_apart(table: Table, state: State, strike: Strike, index: int, hurt: Cells) -> None:
    sort, hits = table.sorts[index], count(hurt)
    struck = whole(table, sort, hurt)
    _count_hits(table, state, strike, index, struck, hits, hits)
    last = hurt & ~more_than(state, sort, 1)
    count_down(state, sort, hurt & ~last)
    state.pool[sort.spent] |= last
    gone = struck & ~whole(table, sort, with_hits(state, sort))
    if gone:
        _destroy(table, state, strike, index, gone)


@routine
def _wound(table: Table, state: State, strike: Strike, index: int, hurt: Cells) -> None:
    """One hit to each element in these cells, which have hits left."""
    sort = table.sorts[index]
    if uses(sort.spent):
        _wound_apart(table, state, strike, index, hurt)
        return
    hurt = whole(table, sort, hurt)
    hits = count(hurt & sort.corners)
    _count_hits(table, state, strike, index, hurt, hits, hits)
    if not has(table.are.permanent, index):
        gone = count_down(state, sort, hurt) if sort.least else hurt
        if gone:
            _destroy(table, state, strike, index, gone)


@routine
def smash(table: Table, state: State, strike: Strike, index: int, cells: Cells) -> bool:
    """All their hits at once, to those of a sort in these cells. Says if there were any."""
    sort = table.sorts[index]
    cells &= state.pool[sort.plane]
    if not cells:
        return False
    struck, hits = count(cells & sort.corners), hits_on(state, sort, cells)
    _count_hits(table, state, strike, index, cells, struck, hits)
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
        shape = next_shape(strike, waiting)
        waiting &= ~shape
        around = _beside(table, state, shape & strike.bordering)
        if has(table.are.by_kind, index):
            around = beside_own_kind(table, state, sort, shape & strike.bordering)
        hit = whole(table, sort, on & shape | near & around)
        more += count(hit & seen & sort.corners)
        seen |= hit
    return more


@routine
def _batter_walls(
    table: Table, state: State, strike: Strike, bordering: Cells, blasts: Blasts
) -> None:
    beam, burst, prism = blasts
    sorts = table.are.struck & table.are.walls
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        reached = bordering & sort.hurt_by[BESIDE] | beam & sort.hurt_by[BY_BEAM]
        reached |= burst & sort.hurt_by[BY_BURST] | prism & sort.hurt_by[BY_PRISM]
        reached |= up(reached) if has(table.are.twins, index) else left(reached)
        if reached & state.pool[sort.plane]:
            _wound(table, state, strike, index, reached & state.pool[sort.plane])


@routine
def blow(
    table: Table,
    state: State,
    strike: Strike,
    on: Cells,
    bordering: Cells,
    blasts: Blasts,
    close: Cells,
) -> None:
    """Each cause goes down through a cell until something takes it, or shields the rest."""
    near, (beam, burst, prism) = _beside(table, state, bordering) & ~strike.matched, blasts
    prism |= _beside(table, state, prism) & (state.blocks | state.things & ~charged(state))
    bare, roofed = vacant(table, state), having(table, state, table.are.roofing)
    touched = (on | near | beam | burst | prism | close) & ~strike.passed
    sorts = table.are.struck & ~table.are.walls
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        cells = state.pool[sort.plane] & touched & ~(bare & sort.needs_piece)
        if uses(table.are.roofing) and has(table.are.floors, index):
            cells &= ~roofed
        if not cells:
            continue
        by_on, by_near = cells & sort.hurt_by[ON] & on, cells & sort.hurt_by[BESIDE] & near
        if has(table.are.by_kind, index) and by_on | by_near:
            by_on &= over_own_kind(state, sort)
            by_near &= beside_own_kind(table, state, sort, bordering)
        if uses(table.are.off_tiles) and has(table.are.off_tiles, index):
            by_near &= ~state.tiles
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
        hurt &= with_hits(state, sort)
        if hurt:
            state.hurt_sorts |= bool(by_on | by_near) << SORT_ROOM + index
            if has(table.are.yielding & table.are.permanent, index) and not table.blows:
                more = _more_shapes(table, state, strike, index, by_on, by_near)
                state.tally[sort.tally + GAINS] += more
            _wound(table, state, strike, index, hurt)
    if uses(table.are.walls):
        _batter_walls(table, state, strike, bordering, blasts)  # last: they act as they were found
    _shed(table, state, strike)


@kernel
def damage(table: Table, state: State, strike: Strike) -> None:
    """All of a round's causes as one blow, but for those that have had their own."""
    close, rest = nowhere(), every_lane(table.blows - 1)
    if uses(table.are.by_clear):
        close = _beside(table, state, strike.struck)
    blasts = strike.beam & rest, strike.burst & rest, strike.prism & rest
    blow(table, state, strike, strike.on & rest, strike.bordering & rest, blasts, close)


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
                    _wound(table, state, strike, index, with_hits(state, sort))
                    again = True
            freed = _opened(table, state, sort)
            if has(table.are.buried, index):
                freed |= _bare(table, state, sort)
            again |= smash(table, state, strike, index, freed)
        _shed(table, state, strike)
