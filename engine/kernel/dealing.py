"""Laying tiles out with no run and with a legal swap: the deal, and the reshuffle.

Tiles are placed cell by cell, tightest cell first, and a dead end is repaired by taking the last
ones back. If the layout has no legal swap, one is planted and the rest is laid around it. Trying
every place for that swap is an exact search, which only the limit on steps cuts short.
"""

from typing import Annotated

from tilewright.engine.kernel.cells import (
    Cells,
    any_one,
    around,
    first,
    if_any,
    lowest,
    nowhere,
    only,
    take,
)
from tilewright.engine.kernel.falling import obstacles
from tilewright.engine.kernel.machine.blocks import Block, Byte, Row, copy, planes, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, left, right, up, uses
from tilewright.engine.kernel.matching import completing, find_swaps, in_view, squaring, swappable
from tilewright.engine.kernel.refill import draw_worth, next_draws
from tilewright.engine.kernel.sight import position_key
from tilewright.engine.kernel.sorts import having, plain
from tilewright.engine.kernel.state import (
    CARRIED,
    State,
    Table,
    charged,
    duplicate,
    empty,
    loose,
    of_kind,
    place,
    remove,
)
from tilewright.engine.kernel.walls import edges, parted
from tilewright.engine.refill_hash import LAYOUT, below, pick

EXACT_TILES = 12
EXACT_STEPS = 1 << 32  # more than any search of EXACT_TILES can take
ATTEMPT_STEPS, ALL_STEPS = 3_000, 150_000
REDEALS = 20  # before a swap is planted, which favours the top left
PLENTY = 1_000  # the stock of a kind that is dealt


class Arrangement(Block):
    placed: Annotated[Row[Cells], 8]  # by kind, those that stay where they are included
    open: Cells
    stock: Annotated[Row[int], 8]


class Search(Block):
    given: Arrangement
    layout: Arrangement  # the attempt under way
    before: Annotated[Row[Cells], 8]  # the dead board, by kind
    barred: Annotated[Row[Cells], 8]  # where a kind completes a run; everywhere, once used up
    paired: Cells  # two cells kept for charged tiles
    walls: Annotated[Row[Cells], 2]
    splits: Annotated[Row[Cells], 2]  # the walls that stop runs
    trail: Annotated[Row[Cells], 257]
    trail_kind: Annotated[Row[Byte], 256]
    untried: Annotated[Row[Byte], 256]  # a bit for each kind that also fits there
    odds: Annotated[Row[int], 8]  # the level's in a deal; a reshuffle goes by the stock
    odds_so_far: Annotated[Row[int], 8]
    split: int  # whether there can be any of those
    squares: int
    key: int
    rolls: int
    steps: int
    attempt_steps: int
    dealing: Byte
    cautious: Byte  # keep as much of the dead board as will fit


@kernel
def _roll(search: Search) -> int:
    search.rolls += 1
    return pick(search.key, LAYOUT, search.rolls)


@routine
def _completing_any(search: Search, tiles: Cells) -> Cells:
    walls = search.splits[0], search.splits[1]
    return completing(tiles, walls) | squaring(tiles, walls) & -search.squares


@kernel
def _completing(search: Search, tiles: Cells) -> Cells:
    if uses(search.split | search.squares):
        return _completing_any(search, tiles)
    return completing(tiles, (nowhere(), nowhere()))


@kernel
def _bar(search: Search, kind: int, placed: Cells, stock: int) -> None:
    search.barred[kind] = _completing(search, placed) | -int(stock == 0)
    if not search.dealing:
        # Squaring uses up a plentiful kind early, while there is still room for it.
        search.odds[kind] = stock * stock


@kernel
def _tightest(search: Search) -> Cells:
    """An open cell that no kind fits, or else one that just one fits, or else the first."""
    layout, once, twice = search.layout, nowhere(), nowhere()
    for kind in range(8):
        twice |= once & ~search.barred[kind]
        once |= ~search.barred[kind]
    if layout.open & ~once:
        return first(layout.open & ~once)
    return first(layout.open & ~twice if layout.open & ~twice else layout.open)


@kernel
def _choose_kind(search: Search, cell: Cells, kinds: int) -> int:
    for kind in range(8 if search.cautious else 0):
        if kinds >> kind & 1 and search.before[kind] & cell:
            return kind
    total, chosen = 0, 0
    for kind in range(8):
        total += search.odds[kind] * (kinds >> kind & 1)
        search.odds_so_far[kind] = total
    roll = below(_roll(search), total)
    for kind in range(7):
        chosen += roll >= search.odds_so_far[kind]
    return chosen


@kernel
def _toggle(search: Search, cell: Cells, kind: int, stock: int) -> None:
    """Place a tile or take it back."""
    layout = search.layout
    placed, stock = layout.placed[kind] ^ cell, layout.stock[kind] + stock
    layout.open ^= cell
    layout.placed[kind], layout.stock[kind] = placed, stock
    _bar(search, kind, placed, stock)


@routine
def _fill(search: Search) -> bool:
    """Fill the attempt's open cells with no run."""
    layout = search.layout
    for kind in range(8):
        if _completing(search, layout.placed[kind]) & layout.placed[kind] & search.given.open:
            return False
        _bar(search, kind, layout.placed[kind], layout.stock[kind])
    depth, advancing = 0, True
    for _ in range(search.attempt_steps):
        search.steps -= 1
        if not advancing:
            _toggle(search, search.trail[depth], search.trail_kind[depth], 1)
        elif not layout.open:
            return True
        else:
            cell, fitting = _tightest(search), 0
            for kind in range(8):
                fitting |= (not cell & search.barred[kind]) << kind
            search.trail[depth], search.untried[depth] = cell, fitting
        advancing = search.untried[depth] != 0
        if advancing:
            kind = _choose_kind(search, search.trail[depth], search.untried[depth])
            search.untried[depth] ^= 1 << kind
            search.trail_kind[depth] = kind
            _toggle(search, search.trail[depth], kind, -1)
        elif depth == 0:
            return False
        depth += 1 if advancing else -1
    return False


@kernel
def _plant(layout: Arrangement, cells: Cells, kind: int) -> bool:
    """Make these cells hold a kind, if they can."""
    new = cells & ~layout.placed[kind]
    if new & ~layout.open or count(new) > layout.stock[kind]:
        return False
    layout.open &= ~new
    layout.placed[kind] |= new
    layout.stock[kind] -= count(new)
    return True


@kernel
def _step(cells: Cells, direction: int) -> Cells:
    """Directions go round the clock, so that direction + 2 is the opposite one."""
    if direction & 1:
        return down(cells) if direction & 2 else up(cells)
    return right(cells) if direction & 2 else left(cells)


@kernel
def _walled(search: Search, swapped: Cells) -> bool:
    return parted(swapped, (search.walls[0], search.walls[1]))


@routine
def _fill_around_match(search: Search, free: Cells) -> bool:
    """Try each way for a tile to step into a line of its kind. `free` is what can be swapped."""
    offset = _roll(search)
    for index in range(256):
        gap = only((index + offset) & 255) & free
        for way in range(32 if gap else 0):
            mover, near = _step(gap, way & 3) & free, _step(gap, way >> 2 & 3)
            far = _step(near, way >> 2 & 3) if way & 16 else _step(gap, (way >> 2) + 2)
            if count(mover | near | far) < 3 or _walled(search, gap | mover):
                continue
            if parted(gap | near | far, (search.splits[0], search.splits[1])):
                continue
            for turn in range(8):
                copy(search.layout, search.given)
                if _plant(search.layout, mover | near | far, (turn + offset) & 7):
                    if _fill(search):
                        return True
                    if search.steps <= 0:
                        return False
    return False


@routine
def _fill_around_charges(search: Search, armed: Cells, free: Cells) -> bool:
    """Try each way to put two of the charged tiles side by side."""
    for kinds in range(64):
        one, other = kinds >> 3, kinds & 7
        ones, others = armed & search.before[one], armed & search.before[other]
        for place_and_way in range(512 if ones and others and count(ones | others) > 1 else 0):
            cell = only(place_and_way >> 1)
            partner = _step(cell, place_and_way & 1)
            both = (cell | partner) & search.given.open & free
            if count(both) == 2 and not _walled(search, both):
                copy(search.layout, search.given)
                _plant(search.layout, cell, one)
                _plant(search.layout, partner, other)
                if _fill(search):
                    search.paired = cell | partner
                    return True
                if search.steps <= 0:
                    return False
    return False


@kernel
def _begin(search: Search, table: Table, state: State, cells: Cells, key: int) -> None:
    search.given.open, search.paired = cells, nowhere()
    for kind in range(8):
        search.before[kind] = of_kind(state, kind) & cells
        search.given.placed[kind] = of_kind(state, kind) & in_view(table, state) & ~cells
        search.given.stock[kind] = count(search.before[kind])
    search.walls[0], search.walls[1] = edges(table, state, table.are.walls)
    search.splits[0], search.splits[1] = edges(table, state, table.are.splitting)
    search.split, search.squares = table.are.splitting, table.arsenal.squares
    exact = count(cells) <= EXACT_TILES
    search.steps = EXACT_STEPS if exact else ALL_STEPS
    search.attempt_steps = EXACT_STEPS if exact else ATTEMPT_STEPS
    search.key, search.rolls = key, 0
    search.dealing = search.cautious = False
    state.used_chance = True


@kernel
def _write_kinds(search: Search, state: State) -> None:
    cells = search.given.open
    for bit in range(3):
        state.kind[bit] &= ~cells
    for kind in range(8):
        place(state, search.layout.placed[kind] & cells, kind)


@routine
def deal(table: Table, state: State, cells: Cells) -> bool:
    """Deal tiles by weight. Fails if a run cannot be avoided; a legal swap is only tried for."""
    search = scratch(Search)
    _begin(search, table, state, cells, state.key)
    search.dealing = True
    for kind in range(8):
        search.odds[kind] = table.odds[kind]
        search.given.stock[kind] = PLENTY if table.odds[kind] else 0
    playable = False
    for _ in range(REDEALS if table.redeals else 1):
        copy(search.layout, search.given)
        if not _fill(search):
            return False
        _write_kinds(search, state)
        playable = find_swaps(table, state)
        if playable:
            break
    if not playable and _fill_around_match(search, swappable(table, state)):
        _write_kinds(search, state)
    while table.has_worth and cells:
        draw_worth(table, state, lowest(cells), next_draws(state, cells))
        cells &= ~lowest(cells)
    return True


@routine
def _write_reshuffle(search: Search, table: Table, state: State, dead: State) -> None:
    """Move the dead board's own tiles to the cells laid out for their kinds."""
    waiting = unmoved = search.given.open
    remove(table, state, waiting)
    _write_kinds(search, state)
    # Only tiles with a charge, worth or a mark differ from others of their kind.
    special = charged(dead) | dead.worth[0] | having(table, dead, table.are.marks)
    while unmoved & special:
        cell = first(waiting & search.paired if waiting & search.paired else waiting)
        tiles = nowhere()
        for kind in range(8):
            tiles |= search.before[kind] & if_any(cell & search.layout.placed[kind])
        tiles &= unmoved
        tile = any_one(tiles & charged(dead) if cell & search.paired else tiles, _roll(search))
        for plane in range(CARRIED):
            planes(state)[plane] |= cell & if_any(planes(dead)[plane] & tile)
        for plane in range(table.carried):
            state.pool[plane] |= cell & if_any(dead.pool[plane] & tile)
        waiting &= ~cell
        unmoved &= ~tile
    search.rolls += count(waiting)


@kernel
def _free(table: Table, state: State) -> Cells:
    """The pieces that no cover keeps from being reshuffled."""
    return loose(state) & ~having(table, state, table.are.travelling | table.are.hiding)


@routine
def _rearrange(table: Table, state: State, key: int) -> bool:
    search, dead = scratch(Search), scratch(State)
    cells = _free(table, state) & state.tiles
    _begin(search, table, state, cells, key)
    duplicate(table, dead, state)
    copy(search.layout, search.given)
    search.cautious = not _fill(search)
    if not search.cautious:
        _write_reshuffle(search, table, state, dead)
        if find_swaps(table, state):
            return True
        duplicate(table, state, dead)
    if not _fill_around_match(search, swappable(table, state)):
        search.steps = max(search.steps, ALL_STEPS)
        if not _fill_around_charges(search, charged(state) & cells, swappable(table, state)):
            return False
    _write_reshuffle(search, table, state, dead)
    if find_swaps(table, state):
        return True
    duplicate(table, state, dead)
    return False


@kernel
def _traded(plane: Cells, one: Cells, other: Cells) -> Cells:
    return plane & ~(one | other) | one & if_any(plane & other) | other & if_any(plane & one)


@routine
def _scatter(table: Table, state: State, pieces: Cells, key: int) -> None:
    """Each of these pieces changes places with a tile, and the board stays at rest."""
    room = empty(table, state)
    pieces &= ~(around(room) if table.flows else up(left(room) | right(room)))
    passed = ~table.cells | obstacles(table, state) & table.passable
    while room:
        cell, room = take(room)
        behind = table.flow.feeders[cell] if table.flows else up(only(cell))
        pieces &= ~behind
        room |= behind & passed
        passed &= ~behind
    while pieces:
        piece, tiles = first(pieces), _free(table, state) & state.tiles
        pieces &= ~piece
        if piece & having(table, state, table.are.cargo):
            tiles &= ~table.exits
        if not tiles:
            continue
        tile = any_one(tiles, pick(key, LAYOUT, -count(pieces) - 1))
        for plane in range(CARRIED):
            planes(state)[plane] = _traded(planes(state)[plane], piece, tile)
        for plane in range(table.carried):
            state.pool[plane] = _traded(state.pool[plane], piece, tile)


@routine
def redeal(table: Table, state: State) -> bool:
    """Deal a dead board's plain tiles again. If that gives no move, the board stays as it was."""
    dead, cells = scratch(State), _free(table, state) & plain(table, state)
    duplicate(table, dead, state)
    remove(table, state, cells)
    if deal(table, state, cells) and find_swaps(table, state):
        return True
    duplicate(table, state, dead)
    return False


@routine
def reshuffle(table: Table, state: State) -> bool:
    """Lay a dead board's tiles out again. If they cannot be, the board stays as it was."""
    # Not from the seed, so that a painted board opens the same way every time.
    key = position_key(table, state) + state.moves_played
    pieces = _free(table, state) & having(table, state, table.are.reshuffled)
    if pieces:
        dead = scratch(State)
        duplicate(table, dead, state)
        _scatter(table, state, pieces, key)
        if _rearrange(table, state, key):
            return True
        duplicate(table, state, dead)
    return _rearrange(table, state, key)
