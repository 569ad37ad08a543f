"""What the resolver works on: a table that never changes, and a state that is one block."""

from typing import Annotated

from tilewright.engine.kernel.arsenal import COUNT_ROOM, Arsenal, Effect
from tilewright.engine.kernel.cells import Cells, in_column
from tilewright.engine.kernel.courses import CELL_ROOM, LOOP_ROOM, STOCK_ROOM, Courses
from tilewright.engine.kernel.machine.blocks import Block, Byte, Row, planes, planes_before
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import Lanes, every_lane, lane, uses

# In the order of Outcome, Cause and Prey.
PLAYING, WON, LOST, STUCK, RUNAWAY, QUEUE_EMPTY, EXPIRED = range(7)
ON, BESIDE, BY_BEAM, BY_BURST, BY_PRISM, BY_CLEAR = range(6)
PLAIN, BARE, ANY = range(3)

# Places in the tally. The first eight count the tiles cleared of each kind that is collected.
SCORE, CHARGES, FIRST_SORT = 8, 9, 10
# Each sort then has four, a plane's worth. It GAINS what it yields, or the cells that it covers.
REMOVED, HITS, GAINS, CLOCK = range(4)
# After the level's sorts come its counts of charges.

SORT_ROOM, TWIN_ROOM, BIG_ROOM, QUEUE_ROOM = 32, 8, 128, 10_000
OBJECTIVE_ROOM, GATE_ROOM, MADE_ROOM, STEP_ROOM = 16, BIG_ROOM + SORT_ROOM, 16, 32
CLOCK_BITS, MOST_PLANES = 4, 13  # of a sort: its cells, 4 of hits, `spent`, a clock and 3 of kind
POOL_ROOM = (
    (SORT_ROOM - TWIN_ROOM) * MOST_PLANES
    + (LOOP_ROOM + 10)  # trails
    + (CELL_ROOM + 3 * STOCK_ROOM + SORT_ROOM) // 16  # counters
)  # A wall and its twin together take no more than one sort can.
QUEUED_CARGO = 8
NOTHING = -1  # in place of a sort or a kind
NONE_LEFT = -1  # in place of a count, for an element that play adds to
UNLIMITED = 1 << 40  # in place of the moves left


class Sort(Block):
    """One of the level's elements. Sorts are numbered from the top of a cell to its bottom.

    Its planes in the pool are its cells, the bits of its hits, `spent`, its `clock`, and the bits
    of its kind. A countdown that can be dispensed has no kind, and a last plane for those that
    just were.
    A wall is two sorts with one tally: those to the right of their cells, and a twin for the rest.
    """

    corners: Cells  # the cells that count: all but those of a big one that are not its first
    hurt_by: Annotated[Row[Cells], 6]  # for each cause: everywhere, or nowhere
    stops: Annotated[Row[Cells], 6]  # likewise: it keeps the cause from what is under it
    shields: Cells  # even a shape of the wrong kind
    needs_piece: Cells
    blast: Effect
    plane: int
    bits: int
    end_plane: int
    least: int  # what its bits add to: 1, or 0 for a countdown
    most: int
    tally: int
    counted_as: int  # the tally of the sort that it counts as, or 0
    spent: int  # the plane of its cells that have no hits left, if those are apart; or 0
    clock: int  # the first plane of the moves that each has waited, all ones once hit; or 0
    twin: int
    first_big: int
    end_big: int
    first_gate: int
    end_gate: int
    key: int  # the place in the tally of its keys, or 0
    buried_by: int  # a set of sorts
    stilled_by: int  # the set of covers under which it does nothing after a move
    feeders: int  # the set of sorts that it spreads from as from its own
    every: int
    regrows_to: int
    made_count: int
    made_next: int  # the counter of its place in `makes`, if that has more than one
    amount: int
    reach: int
    fenced_by: int  # the set of walls that its reach does not cross
    fires: int
    releases: int
    gives: int
    takes: int
    side_count: int
    sides: Annotated[Row[int], 4]  # that it spreads to
    checked: int  # the bit of State.hurt_sorts that keeps it from spreading
    leaves: int
    leaves_hits: int
    leaves_charge: int
    leaves_kind: int
    leaves_around: int
    leaves_up_to: int
    leaves_wanted: int
    hit_points: int
    points: int
    makes: Annotated[Row[Byte], MADE_ROOM]
    makes_hits: Annotated[Row[Byte], MADE_ROOM]


class Gate(Block):
    """Cells that open when a count is reached."""

    cells: Cells
    tally: int
    needed: int


class Wish(Block):
    """What can be left for a count: a tile of a kind, one of some charges, or a sort."""

    kind: int
    sort: int
    hits: int  # 0 if nothing serves
    charge_count: int
    charges: Annotated[Row[int], 4]


class Traits(Block):
    """For each trait, the set of the level's sorts that have it: a bit for each."""

    floors: int
    blocks: int
    pieces: int
    marks: int
    covers: int
    walls: int
    twins: int
    splitting: int  # runs
    fencing: int  # what spreads
    jamming: int  # conveyors
    struck: int  # it takes hits in its cell, or keeps them from another
    permanent: int
    obstacles: int  # in the way of tiles, and not for good
    by_kind: int
    holding: int
    travelling: int
    hiding: int  # its tile is in no run
    shielding: int  # covers only
    roofing: int  # covers that shield the floors
    off_tiles: int  # covers that a shape beside hurts only on no tile
    sheltering: Annotated[Row[int], 6]  # covers that keep each cause from a tile, of any kind
    stopping: int  # beams
    anchored: int  # pieces that do not fall
    unswappable: int
    reshuffled: int
    cargo: int
    yielding: int
    extending: int
    distant: int  # hurt from afar
    buried: int
    going_off: int
    leaving: int
    reacting: int  # distant, or going off
    ticking: int
    dispensed_ticking: int
    spreading: int
    making: int
    restarting: int
    regrowing: int
    giving: int
    by_clear: int  # hurt by a clear beside it


class Table(Block):
    """A level under a mode."""

    cells: Cells  # all but holes
    grid: Cells  # holes too
    ground: Cells  # all but holes and the cells that are sealed as the level opens
    exits: Cells
    dealt: Cells
    supply_columns: Cells
    passable: Cells  # where an obstacle would let pieces fall through: everywhere, or nowhere
    kind_steps: Annotated[Row[Lanes], 7]  # a draw above step n is past kind n
    worth_steps: Annotated[Row[Lanes], 2]
    queue_lengths: Lanes
    inner: Annotated[Row[Cells], 2]  # the edges with no hole beside them, as walls.Edges
    are: Traits
    sorts: Annotated[Row[Sort], SORT_ROOM]
    bigs: Annotated[Row[Cells], BIG_ROOM]
    gates: Annotated[Row[Gate], GATE_ROOM]
    flow: Courses
    arsenal: Arsenal
    odds: Annotated[Row[int], 8]
    kinds: int
    collected: int  # a bit for each kind that an objective or a gate counts
    objectives: int
    tallies: Annotated[Row[int], 16]  # for each objective, its place in the tally
    needed: Annotated[Row[int], 16]
    goals: Annotated[Row[int], 16]  # its place in Goal
    subjects: Annotated[Row[int], 16]  # the sort that it counts
    families: Annotated[Row[int], 16]  # the set of that sort and those that count as it
    sources: Annotated[Row[int], 16]  # the set of sorts that leave one of those
    sought: Annotated[Row[int], 16]  # the set of those that a seeker hits for it
    sort_count: int
    tallied: int  # the planes of the tally that the sorts and the counts of charges use
    gate_count: int
    in_use: int  # of the state's CARRIED planes: up to one of TIERS, or all
    carried: int  # the pool's first planes travel with the pieces
    conveyed: int  # and these with a conveyor
    visible: int  # those before the counters
    pooled: int  # the planes in use
    flows: int  # whether it has a flow of its own
    belt_count: int
    blows: int  # 1 if elements lose a hit to each blow
    supplied: int  # the cargo that queues and the supply bring
    supply_total: int
    supply_at_once: int
    seen_sorts: Annotated[Row[int], 10]  # classic.SEEN
    seen_layers: Annotated[Row[int], 10]
    deep_waves: int  # Endless gives a move back for so many
    most_moves: int  # but never past this
    budget: int  # in moves or seconds
    pace: int  # the thousandths of those that a move takes
    draws: int  # its place in Rules.draws
    slides_right: Byte
    clears_sliding: Byte
    redeals: Byte
    exits_wait: Byte
    beyond_classic: Byte
    opens_settled: Byte
    earns_charges: Byte
    has_worth: Byte
    slides: Byte
    scripted: Byte  # has a queue, or stops without one
    stops: Byte
    refunds: Byte  # Endless
    plays_on: Byte  # to the last move
    never_stuck: Byte  # Relaxed
    dispenses_any: Byte  # of the supplies that are due
    queues: Annotated[Row[Byte], 16 * QUEUE_ROOM]
    wishes: Annotated[Row[Wish], OBJECTIVE_ROOM + GATE_ROOM]
    level_seed: int
    free_from: int  # as a game starts
    steps: Annotated[Row[int], STEP_ROOM]  # the tutorial's moves


class State(Block):
    """A level uses only the start of `tally` and of `pool`, and the rest is never touched."""

    tiles: Cells
    kind: Annotated[Row[Cells], 3]  # the bits of each tile's kind
    charges: Annotated[Row[Cells], 4]  # the bits of each charge's code
    things: Cells  # the pieces that are no tiles
    worth: Annotated[Row[Cells], 2]  # worth more than 1, and more than 2

    blocks: Cells  # these two follow from the pool
    held: Cells  # under a cover that holds

    swaps_right: Cells  # the legal swaps, by their first cell
    swaps_down: Cells
    taps: Cells  # the legal ones
    two_way: Cells  # a swap of two of these may play differently each way round
    cleared: Cells  # in the last move
    drawn: Lanes  # by each column in this move
    dequeued: Lanes  # by each column in this game
    seed: int
    key: int  # of this move's random picks
    moves_played: int
    moves_left: int
    waves: int  # in the last move
    tiles_cleared: int
    worth_cleared: int
    cores_appeared: int
    reshuffles: int
    hurt_sorts: int  # the set of those that were hit in this move; SORT_ROOM higher, by a shape
    outcome: int
    spent_at: int  # the number of the spawn point that ran out, or of any cell in its column
    imagined: int  # 0 in a real game; otherwise the waves after which a move is cut short
    used_chance: Byte
    free_from: Byte  # the first move after the tutorial, or 0 with none
    padding: Annotated[Row[Byte], 6]  # the tally's sorts start on a plane
    tally: Annotated[Row[int], FIRST_SORT + 4 * SORT_ROOM + COUNT_ROOM]
    pool: Annotated[Row[Cells], POOL_ROOM]


CARRIED = planes_before(State, "blocks")  # the first planes travel with the pieces
TIERS = tuple(planes_before(State, name) for name in ("charges", "things", "worth"))
CONVEYED_PLANES, POOL = planes_before(State, "swaps_right"), planes_before(State, "pool")
HEAD = POOL - SORT_ROOM - COUNT_ROOM // 4  # what a level with no element uses


@kernel
def unused(plane: int, in_use: int) -> bool:
    """Ends a loop over the CARRIED planes. Unrolled, it is one test for each of the TIERS."""
    return (plane == TIERS[0] or plane == TIERS[1] or plane == TIERS[2]) and plane == in_use


@kernel
def duplicate(table: Table, target: State, source: State) -> None:
    for plane in range(HEAD):
        planes(target)[plane] = planes(source)[plane]
    if uses(table.pooled | table.tallied):
        for plane in range(HEAD, HEAD + table.tallied):
            planes(target)[plane] = planes(source)[plane]
        for plane in range(table.pooled):
            target.pool[plane] = source.pool[plane]


@kernel
def counter(state: State, number: int) -> int:
    """Counters lie in the pool, one in each lane."""
    return lane(state.pool[number >> 4], number)


@kernel
def add_to(state: State, number: int, amount: int) -> None:
    state.pool[number >> 4] += in_column(number & 15) & amount


@kernel
def charged(state: State) -> Cells:
    return state.charges[0] | state.charges[1] | state.charges[2] | state.charges[3]


@kernel
def of_kind(state: State, kind: int) -> Cells:
    cells = state.tiles
    for bit in range(3):
        cells &= state.kind[bit] ^ ((kind >> bit & 1) - 1)
    return cells


@kernel
def loose(state: State) -> Cells:
    return (state.tiles | state.things) & ~state.held


@kernel
def vacant(table: Table, state: State) -> Cells:
    return table.cells & ~(state.tiles | state.things | state.blocks)


@kernel
def empty(table: Table, state: State) -> Cells:
    """The cells that a piece can enter."""
    return vacant(table, state) & ~state.held


@kernel
def remove(table: Table, state: State, cells: Cells) -> None:
    """Take pieces off the board, with all that they carry."""
    for plane in range(CARRIED):
        if unused(plane, table.in_use):
            break
        planes(state)[plane] &= ~cells
    if uses(table.carried):
        for plane in range(table.carried):
            state.pool[plane] &= ~cells


@kernel
def place(state: State, cells: Cells, kind: int) -> None:
    """Put tiles on cells that hold none."""
    state.tiles |= cells
    for bit in range(3):
        state.kind[bit] |= cells & every_lane(-(kind >> bit & 1))
