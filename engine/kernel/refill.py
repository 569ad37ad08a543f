"""New pieces: from the queues, from the hash, and cores that enter."""

from tilewright.engine.kernel.cells import Cells, any_one, highest, in_column, lowest, nowhere
from tilewright.engine.kernel.falling import deliver, gaps_and_stops
from tilewright.engine.kernel.journal import DREW, ENTERED, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import (
    WideLanes,
    count,
    lane,
    lane_numbers,
    lowest_bit,
    narrow,
    set_lanes,
    where_greater,
    where_set,
    widen,
)
from tilewright.engine.kernel.sorts import put
from tilewright.engine.kernel.state import (
    QUEUE_EMPTY,
    QUEUE_ROOM,
    QUEUED_CARGO,
    State,
    Table,
    empty,
    place,
)
from tilewright.engine.refill_hash import CORE_COLUMN, ODDS, draw, pick


@kernel
def next_draws(state: State, landing: Cells) -> WideLanes:
    """The next draw's bits for every column, counted as drawn where a piece lands."""
    drawn = state.drawn
    state.drawn = drawn + (where_set(landing) & 1)
    return draw(state.key, widen(lane_numbers()), widen(drawn))  # type: ignore[arg-type, return-value]


@kernel
def _draw_kinds(table: Table, state: State, landing: Cells, bits: WideLanes) -> None:
    roll, odd, twos = narrow(bits >> 17), nowhere(), nowhere()
    # A kind is the number of steps that the roll is past; these are that number's three bits.
    for step in range(7):
        past = where_greater(roll, table.kind_steps[step])
        odd ^= past
        if step & 1:
            twos ^= past
    state.tiles |= landing
    state.kind[0] |= landing & odd
    state.kind[1] |= landing & twos
    state.kind[2] |= landing & where_greater(roll, table.kind_steps[3])


@kernel
def draw_worth(table: Table, state: State, tiles: Cells, bits: WideLanes) -> None:
    roll = narrow(bits & (ODDS - 1))
    for step in range(2):
        state.worth[step] |= tiles & where_greater(roll, table.worth_steps[step])
    state.used_chance = True


@kernel
def draw_tiles(table: Table, state: State, landing: Cells) -> None:
    """At random, into at most one cell of each column."""
    bits = next_draws(state, landing)
    _draw_kinds(table, state, landing, bits)
    if table.has_worth:
        draw_worth(table, state, landing, bits)
    state.used_chance = True


@kernel
def _dequeue(table: Table, state: State, landing: Cells) -> Cells:
    """Fill the cells whose columns have a queue left, and return those."""
    queued = landing & where_greater(table.queue_lengths, state.dequeued)
    columns = set_lanes(queued)
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        piece = table.queues[column * QUEUE_ROOM + lane(state.dequeued, column)]
        if piece == QUEUED_CARGO:
            put(table, state, table.supplied, queued & in_column(column), 1)
            state.cores_appeared += 1
        else:
            place(state, queued & in_column(column), piece)
    state.dequeued += where_set(queued) & 1
    return queued


@kernel
def refill(table: Table, state: State, journal: Memory | None) -> Cells:
    """Fill every cell that is open to the sky, lowest first. Returns those drawn at random."""
    _, stops = gaps_and_stops(table, state)
    waiting = empty(table, state) & (highest(stops) - 1)
    scripted = table.scripted and not state.imagined
    drawn_at_random, spent = nowhere(), nowhere()
    while waiting:
        landing = at_random = lowest(waiting)
        bits = next_draws(state, landing)
        if scripted:
            at_random = landing & ~_dequeue(table, state, landing)
            if table.stops:
                spent |= at_random
                waiting &= ~where_set(at_random)
                landing &= ~at_random
                at_random = nowhere()
        _draw_kinds(table, state, at_random, bits)
        if table.has_worth:
            draw_worth(table, state, landing & state.tiles, bits)
        drawn_at_random |= at_random
        waiting &= ~landing
        note(journal, DREW, 0, landing, nowhere(), state)
        if scripted:
            waiting |= deliver(table, state, journal)
    if spent:
        state.outcome = QUEUE_EMPTY
        state.spent_at = lowest_bit(set_lanes(spent)) << 4
    state.used_chance |= bool(drawn_at_random)
    return drawn_at_random


@kernel
def enter_core(table: Table, state: State, doors: Cells, journal: Memory | None) -> bool:
    """If a core is due, it takes the place of one of these tiles, in an allowed column."""
    if state.cores_appeared >= table.supply_total:
        return False
    doors &= table.supply_columns
    if not doors or count(state.pool[table.sorts[table.supplied].plane]) >= table.supply_at_once:
        return False
    cell = any_one(doors, pick(state.key, CORE_COLUMN, state.waves))
    put(table, state, table.supplied, cell, 1)
    state.cores_appeared += 1
    note(journal, ENTERED, 0, cell, nowhere(), state)
    return True
