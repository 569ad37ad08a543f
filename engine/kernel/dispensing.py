"""What spawn points give: their queues, their supplies, and tiles at random."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, any_one, nowhere, only, take
from tilewright.engine.kernel.charges import give, of_charge
from tilewright.engine.kernel.courses import (
    CELL_ROOM,
    GIVEN,
    MOVES_WAITED,
    OWED,
    STOCK_ROOM,
    Source,
    Stock,
)
from tilewright.engine.kernel.machine.blocks import Block, Row, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import (
    count,
    every_lane,
    lowest_bit,
    uses,
    where_greater,
)
from tilewright.engine.kernel.refill import draw_tiles
from tilewright.engine.kernel.sorts import gained, has, having, plain, put
from tilewright.engine.kernel.state import (
    NOTHING,
    QUEUED_CARGO,
    State,
    Table,
    add_to,
    counter,
    empty,
    place,
)
from tilewright.engine.kernel.stepping import mark_portals
from tilewright.engine.refill_hash import (
    DEALT_SUPPLY,
    DISPENSER,
    DUE_SUPPLY,
    EITHER_WAY,
    ODDS,
    STREAM,
    SUPPLY_CHANCE,
    below,
    draw,
    pick,
)


class Draws(Block):
    """What the spawn points have done in a move."""

    filled: Cells  # in this beat
    unusual: Cells  # the part of those that has a supply, or is not its spawn point's cell
    doors: Cells  # in this turn: the tiles drawn at random, with no supply, that have not moved
    spent: Cells  # the spawn points that have run out
    drawn: Annotated[Row[int], CELL_ROOM]  # by each spawn point
    given: Annotated[Row[int], STOCK_ROOM]  # in this wave
    origins: Annotated[Row[int], CELL_ROOM]  # of the unusual: spawn point | (stock + 1) << 8


@routine
def begin_draws(table: Table, state: State, draws: Draws, moved: bool) -> None:
    """At the start of a move, or of the opening."""
    spawns = table.flow.spawns & ~table.flow.ordinary
    while spawns:
        spawn, spawns = take(spawns)
        draws.drawn[spawn] = 0
    draws.spent = nowhere()
    for number in range(table.flow.stock_count * moved):
        stock = table.flow.stocks[number]
        if stock.every:
            add_to(state, stock.counters + MOVES_WAITED, 1)
            if counter(state, stock.counters + MOVES_WAITED) >= stock.every:
                add_to(state, stock.counters + MOVES_WAITED, -stock.every)
                add_to(state, stock.counters + OWED, 1 - counter(state, stock.counters + OWED))


@kernel
def _enough(table: Table, state: State, draws: Draws, number: int) -> int:
    """How many of a stock count as on the board, or NOTHING if it may give no more."""
    stock = table.flow.stocks[number]
    if stock.sort == NOTHING:
        there = count(of_charge(state, stock.charge) | of_charge(state, stock.twin))
    else:
        there = count(state.pool[table.sorts[stock.sort].plane])
    enough = max(there, draws.given[number])
    if enough >= stock.most or 0 < stock.total <= counter(state, stock.counters + GIVEN):
        return NOTHING
    return enough


@kernel
def _by_chance(table: Table, state: State, stock: Stock, bits: int, index: int) -> bool:
    chance = stock.chance
    if uses(stock.rising) and not state.imagined:
        left = 1000 * (table.budget + gained(table, state)) - state.moves_played * table.pace
        chance = max(1, ODDS // max(1, left // 1000))
    state.used_chance |= 0 < chance < ODDS
    return pick(bits, SUPPLY_CHANCE, index) >> 17 < chance


@routine
def _due(table: Table, state: State, draws: Draws, source: Source, bits: int, wraps: int) -> int:
    """The stock to give, if any, of those that wrap or of the others."""
    places, choices = 0, 0
    for place_in_list in range(source.stock_count):
        number = source.stocks[place_in_list]
        stock, enough = table.flow.stocks[number], _enough(table, state, draws, number)
        if enough == NOTHING or stock.wraps != wraps:
            continue
        if (
            enough < stock.keep
            or counter(state, stock.counters + OWED)
            or _by_chance(table, state, stock, bits, place_in_list)
        ):
            if wraps or not table.dispenses_any:
                return number
            places, choices = places | 1 << place_in_list, choices + 1
    if not choices:
        return NOTHING
    state.used_chance |= choices > 1
    for _ in range(below(pick(bits, DUE_SUPPLY, 0), choices)):
        places &= places - 1
    return source.stocks[lowest_bit(places)]


@routine
def _supply(table: Table, state: State, draws: Draws, number: int, cell: Cells, bits: int) -> None:
    stock = table.flow.stocks[number]
    draws.given[number] += 1
    add_to(state, stock.counters + GIVEN, int(stock.total > 0))
    add_to(state, stock.counters + OWED, -counter(state, stock.counters + OWED))
    if uses(stock.restarts):
        add_to(state, stock.counters + MOVES_WAITED, -counter(state, stock.counters + MOVES_WAITED))
    if stock.sort == NOTHING:
        state.used_chance |= stock.twin != stock.charge
        give(table, state, cell, stock.twin if pick(bits, EITHER_WAY, 0) >> 31 else stock.charge)
        return
    put(table, state, stock.sort, cell, stock.hits)
    ticks_next = state.moves_played and not table.never_stuck
    if ticks_next and has(table.are.dispensed_ticking, stock.sort):
        state.pool[table.sorts[stock.sort].end_plane - 1] |= cell


@routine
def deal_supplies(table: Table, state: State) -> None:
    draws, waiting = scratch(Draws), table.dealt & plain(table, state)
    for number in range(table.flow.stock_count):
        draws.given[number] = 0
    while waiting:
        cell, waiting = take(waiting)
        bits = pick(state.key, DEALT_SUPPLY, cell)
        for number in range(table.flow.stock_count):
            stock = table.flow.stocks[number]
            if not stock.dealt or _enough(table, state, draws, number) == NOTHING:
                continue
            delivered = has(table.are.cargo, stock.sort & 63) and bool(only(cell) & table.exits)
            if not delivered and _by_chance(table, state, stock, bits, number):
                _supply(table, state, draws, number, only(cell), bits)
                break


@kernel
def _random_kind(table: Table, state: State, source: Source, cell: Cells, bits: int) -> int:
    flow = table.flow
    if uses(flow.trails - flow.loops):
        for plane in range(flow.loops, flow.trails):
            state.pool[plane] |= cell & -((source.mix << 1 | 1) >> plane - flow.loops & 1)
    state.used_chance = True
    return count(where_greater(every_lane(bits >> 17), flow.mixes[source.mix].steps)) >> 4


@routine
def _wrap(
    table: Table, state: State, draws: Draws, source: Source, cell: Cells, bits: int, stock: int
) -> int:
    """Cover what was just given. Returns its stock, or with none that of the cover."""
    if cell & having(table, state, table.are.travelling):
        return stock
    cover = _due(table, state, draws, source, bits, 1)
    if cover != NOTHING:
        _supply(table, state, draws, cover, cell, bits)
        draws.doors &= ~cell
    return cover if stock == NOTHING else stock


@kernel
def _give(table: Table, state: State, draws: Draws, spawn: int, cell: Cells) -> int:
    """One draw into an empty cell. Returns the stock that it was of, if any."""
    source = table.flow.sources[spawn]
    stream = state.key if source.on_top else pick(state.key, STREAM, spawn & 15)
    bits = draw(stream, spawn >> 4, draws.drawn[spawn] & 0xFFFF)
    kind, stock, tiles = NOTHING, NOTHING, source.tiles
    if source.queue_length and counter(state, source.dequeued) < source.queue_length:
        tiles = True
        if not state.imagined:
            kind = table.queues[source.queue + counter(state, source.dequeued)]
    if source.stock_count and kind != QUEUED_CARGO:
        stock = _due(table, state, draws, source, bits, 0)
    whole_piece = stock != NOTHING and has(table.are.pieces, table.flow.stocks[stock].sort & 63)
    if kind == QUEUED_CARGO:
        add_to(state, source.dequeued, 1)
        put(table, state, table.supplied, cell, 1)
        state.cores_appeared += 1
    elif not whole_piece:
        if kind != NOTHING:
            add_to(state, source.dequeued, 1)
        elif source.tiles and table.stops and not state.imagined:
            draws.spent |= only(spawn)
            return NOTHING
        elif tiles or stock != NOTHING:
            kind = _random_kind(table, state, source, cell, bits)
            draws.doors |= cell & -int(stock == NOTHING)
        else:
            return NOTHING
        place(state, cell, kind)
        if table.has_worth:
            roll = every_lane(bits & (ODDS - 1))
            for step in range(2):
                state.worth[step] |= cell & where_greater(roll, table.worth_steps[step])
            state.used_chance = True
    if stock != NOTHING:
        _supply(table, state, draws, stock, cell, bits)
    if uses(source.wraps):
        stock = _wrap(table, state, draws, source, cell, bits, stock)
    draws.drawn[spawn] += 1
    draws.filled |= cell
    return stock


@routine
def _mouth(table: Table, spawn: int, passable: Cells) -> Cells:
    """Where a spawn point draws to, past any obstacles that pieces fall through."""
    cell = spawn
    while only(cell) & passable:
        passable &= ~only(cell)
        cell = table.flow.steps[cell]
    return only(cell)


@routine
def _draw_in_turn(table: Table, state: State, draws: Draws, passable: Cells) -> None:
    flow, room = table.flow, empty(table, state)
    waiting, covered = flow.spawns & room, flow.spawns & passable
    while covered:
        spawn, covered = take(covered)
        if _mouth(table, spawn, passable) & room:
            waiting |= only(spawn)
    while waiting:
        turn, rivals = waiting, count(waiting & flow.dispensers)
        if rivals:
            turn &= flow.dispensers
        if rivals > 1:
            turn = any_one(turn, pick(state.key, DISPENSER, CELL_ROOM * state.waves + rivals))
        spawn, _ = take(turn)
        waiting &= ~only(spawn)
        passing = bool(only(spawn) & passable)
        cell = _mouth(table, spawn, passable) if passing else only(spawn)
        if cell & draws.filled:
            state.used_chance |= bool(only(spawn) & flow.dispensers)
            continue
        stock = _give(table, state, draws, spawn, cell)
        if (passing or stock != NOTHING) and cell & draws.filled:
            mark_portals(table, state, cell, spawn, cell)
            state.used_chance |= rivals > 1 and stock != NOTHING
            draws.unusual |= cell
            draws.origins[take(cell)[0]] = spawn | (stock + 1) << 8


@kernel
def draw_all(table: Table, state: State, draws: Draws, passable: Cells) -> None:
    """Each spawn point that has room draws once."""
    flow, room = table.flow, empty(table, state)
    draws.filled, draws.unusual = room & flow.ordinary, nowhere()
    if draws.filled:
        draw_tiles(table, state, draws.filled)
        draws.doors |= draws.filled
        if uses(flow.trails - flow.loops):
            state.pool[flow.loops] |= draws.filled
    if flow.spawns & (room & ~flow.ordinary | passable):
        _draw_in_turn(table, state, draws, passable)
