"""Which pieces step, and which slide, on a level with a flow of its own."""

from tilewright.engine.kernel.carrying import Load, add_one, add_part, leaping_into, stepped, unload
from tilewright.engine.kernel.cells import Cells, any_one, nowhere, only, over, take
from tilewright.engine.kernel.courses import CELL_ROOM, DOWN, LEFT, RIGHT, UP
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, left, right, up, uses
from tilewright.engine.kernel.sorts import having
from tilewright.engine.kernel.state import State, Table, empty, loose
from tilewright.engine.kernel.walls import all_edges, edges
from tilewright.engine.refill_hash import MERGE, pick


@routine
def walled_in(table: Table, state: State) -> Cells:
    """The cells whose step a wall bars."""
    steps = table.flow.stepping
    east, south = edges(table, state, table.are.walls)
    upright = down(south) & steps[UP] | south & steps[DOWN]
    return upright | east & steps[RIGHT] | right(east) & steps[LEFT]


@routine
def _has_been_round(table: Table, state: State, start: int, end: Cells) -> bool:
    """Whether a piece's step to `end` would take it through a portal for the second time."""
    flow, cell = table.flow, start
    while not only(cell) & end:
        if flow.loop_at[cell] and state.pool[flow.loop_at[cell] - 1] & only(start):
            return True
        cell = flow.steps[cell]
    return False


@routine
def mark_portals(table: Table, state: State, piece: Cells, cell: int, end: Cells) -> None:
    """Note on a piece the portals between `cell` and `end`."""
    flow = table.flow
    while not only(cell) & end:
        if flow.loop_at[cell]:
            state.pool[flow.loop_at[cell] - 1] |= piece
        cell = flow.steps[cell]


@kernel
def _wanting(table: Table, state: State, cell: int, able: Cells, passable: Cells) -> Cells:
    """The pieces whose step leads to a cell."""
    found = table.flow.feeders[cell]
    while found & passable:
        obstacle, _ = take(found & passable)
        found = found & ~only(obstacle) | table.flow.feeders[obstacle]
    found &= able
    unasked = found if uses(table.flow.loops) else nowhere()
    while unasked:
        piece, unasked = take(unasked)
        if _has_been_round(table, state, piece, only(cell)):
            found &= ~only(piece)
    return found


@routine
def load_steps(
    table: Table, state: State, load: Load, fixed: Cells, barred: Cells, beat: int
) -> Cells:
    """Follow the flow upstream from the empty cells. Returns the pieces that step."""
    flow, steps = table.flow, table.flow.stepping
    able, passable = (state.tiles | state.things) & ~(fixed | barred), fixed & ~barred
    passable &= table.passable
    junctions = flow.junctions | stepped(passable, steps)
    wanted = stepped(able, steps) | junctions | flow.leap_ends
    room, straight, leaping = empty(table, state) & wanted, nowhere(), nowhere()
    breaks = ~(able & steps[DOWN] & up(~junctions))
    load.leaping, load.leap_count = nowhere(), 0
    while room:
        meeting, simple = room & junctions, room & ~junctions
        room = down(simple) & steps[UP] | up(simple) & steps[DOWN]
        room = able & (room | left(simple) & steps[RIGHT] | right(simple) & steps[LEFT])
        # Most pieces fall down, and a whole stack of those is followed at once.
        room = over(room, breaks)
        straight |= room
        room &= down(breaks) | 1
        for leap in range(flow.leap_count if simple & flow.leap_ends else 0):
            found = able & leaping_into(simple, flow.leaps[leap])
            room, leaping = room | found, leaping | found
        while meeting:
            cell, meeting = take(meeting)
            piece = _wanting(table, state, cell, able, passable)
            if not piece:
                continue
            if count(piece) > 1:
                piece = any_one(piece, pick(state.key, MERGE, CELL_ROOM * beat + cell))
                state.used_chance = True
            start, _ = take(piece)
            if uses(flow.loops):
                mark_portals(table, state, piece, start, only(cell))
            add_one(load, start, cell)
            room |= piece
        room &= wanted
    for way in range(4):
        load.steps[way] = straight & steps[way]
    for leap in range(flow.leap_count if leaping else 0):
        add_part(load, flow.leaps[leap], leaping)
    return straight | load.leaping


@kernel
def _barred_diagonals(table: Table, state: State) -> tuple[Cells, Cells]:
    """The squares of four cells, by their top left, whose falling and rising ones walls bar."""
    top, side = all_edges(table, state)
    bottom, far_side = up(top), left(side)
    north_east, south_west = top | far_side, side | bottom
    north_west, south_east = top | side, far_side | bottom
    return north_east & south_west, south_east & north_west


@kernel
def _cornered(start: int, end: int, falling: Cells, rising: Cells) -> bool:
    corner = min(start, end) & ~15 | min(start & 15, end & 15)
    return bool(only(corner) & (falling if abs(start - end) == 17 else rising))


@routine
def load_slides(table: Table, state: State, load: Load, first_side: int) -> bool:
    """Feed each empty cell from a diagonal behind it, one side first. Says if any piece slides."""
    flow, resting = table.flow, loose(state) & ~having(table, state, table.are.anchored)
    flanking = left(resting) | right(resting)
    hungry = empty(table, state) & (down(flanking) | up(flanking) & ~flow.falling)
    falling, rising = _barred_diagonals(table, state)
    fed = nowhere()
    unload(load)
    for turn in range(2):
        waiting = hungry & flow.sliding_into[first_side ^ turn]
        while waiting:
            end, waiting = take(waiting)
            start = flow.slides_from[first_side ^ turn][end]
            if not only(start) & resting or _cornered(start, end, falling, rising):
                continue
            if only(start) & load.leaping | only(end) & fed:
                state.used_chance = True
            else:
                add_one(load, start, end)
                fed |= only(end)
    return load.leap_count > 0
