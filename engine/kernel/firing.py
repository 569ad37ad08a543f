"""The chain of charges in a round: those that the move plays, and those that are hit."""

from tilewright.engine.kernel.arsenal import FIRES, PAIRS
from tilewright.engine.kernel.cells import Cells, first, nowhere
from tilewright.engine.kernel.charges import code_at, count_charge, line_of, wear, with_codes
from tilewright.engine.kernel.effects import set_off
from tilewright.engine.kernel.journal import fired
from tilewright.engine.kernel.machine.blocks import Memory, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lowest_bit, uses
from tilewright.engine.kernel.matching import BACKWARDS, TAP, unhidden
from tilewright.engine.kernel.sorts import has, put, room
from tilewright.engine.kernel.state import NOTHING, State, Table, charged, duplicate
from tilewright.engine.kernel.strike import Strike


@routine
def extend(table: Table, state: State, cells: Cells, before: State) -> None:
    """Lay under a shape or a blast each floor that the player spreads and that it touched."""
    sorts = table.are.extending
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        if cells & before.pool[table.sorts[index].plane]:
            put(table, state, index, cells & room(table, state, index), 1)


@kernel
def count_fired(table: Table, state: State, strike: Strike, code: int) -> None:
    strike.points += table.arsenal.points.fired
    if uses(table.arsenal.count_total):
        count_charge(table, state, FIRES, code, 0)


@routine
def play_charges(table: Table, state: State, strike: Strike, move: int, covered: Cells) -> Cells:
    """Hit the charges that the move sets off. Returns the centre of their pair, if they are one."""
    swapped, seen = strike.swapped, unhidden(table, state)
    armed = swapped & charged(state) & seen
    if not armed:
        return nowhere()
    centre = first(armed)
    if armed & ~centre and not move & BACKWARDS:
        centre ^= armed
    other = swapped & ~centre
    code, partner = code_at(state, centre), code_at(state, other)
    line = line_of(table, code, partner) if other & (state.tiles | armed) & seen else 0
    if not other & armed:
        if not (line or move & TAP or has(table.arsenal.swapped_off, code)):
            return nowhere()
        strike.borrower = centre
    strike.on |= armed
    if armed & covered:
        line = 0
    elif other & armed:
        count_charge(table, state, PAIRS, code, partner)
    hit = armed & ~covered
    if line and table.arsenal.lines[line].effect.waits:
        second = other if table.arsenal.lines[line].first == code else centre
        second &= armed & state.tiles & ~strike.matched
        hit, strike.on = hit & ~second, strike.on & ~second
    strike.hit |= hit
    strike.live |= hit
    strike.forced |= hit
    return centre if line else nowhere()


@kernel
def _pass_over(table: Table, strike: Strike, firing: Cells) -> None:
    """What set a charge off has hit its cell, so its own blows do not."""
    if uses(table.blows):
        strike.passed = firing & (strike.on | strike.beam | strike.burst | strike.prism)


@routine
def _fire_pair(
    table: Table, state: State, strike: Strike, centre: Cells, journal: Memory | None
) -> Cells:
    other = strike.swapped & ~centre
    code, partner = code_at(state, centre), code_at(state, other)
    line = table.arsenal.lines[line_of(table, code, partner)]
    count_fired(table, state, strike, code)
    if partner:
        count_fired(table, state, strike, partner)
    strike.borrower = own = centre if line.first == code else other
    wear(state, strike.swapped & ~strike.hit, 0)  # a half that waits is turned with the rest
    strike.spent |= strike.swapped & charged(state)
    _pass_over(table, strike, strike.swapped & charged(state))
    what = fired(line.first, code + partner - line.first, 0, NOTHING)
    return set_off(table, state, strike, line.effect, centre, own, table.cells, what, journal)


@kernel
def _due(table: Table, state: State, strike: Strike) -> Cells:
    inert = with_codes(table, state, table.arsenal.inert) & ~strike.forced
    return strike.live & charged(state) & ~(strike.spent | inert)


@routine
def fire(table: Table, state: State, strike: Strike, pair: Cells, journal: Memory | None) -> None:
    """Fire the pair that is centred there, if any, and then every charge that is hit."""
    before = scratch(State)
    firing = _due(table, state, strike) & ~(strike.swapped if pair else nowhere())
    while firing | pair:
        if uses(table.are.extending):
            duplicate(table, before, state)
        while firing | pair:
            if pair:
                reached, pair = _fire_pair(table, state, strike, pair, journal), nowhere()
            else:
                cell = first(firing)
                firing &= ~cell
                code = code_at(state, cell)
                strike.spent |= cell
                _pass_over(table, strike, cell)
                if not has(table.arsenal.lit, code):
                    count_fired(table, state, strike, code)
                effect, what = (
                    table.arsenal.effects[code],
                    fired(code, NOTHING, strike.link, NOTHING),
                )
                reached = set_off(
                    table, state, strike, effect, cell, cell, table.cells, what, journal
                )
            if uses(table.are.extending):
                extend(table, state, reached, before)
        firing = _due(table, state, strike)
        strike.link += 1
    strike.passed = nowhere()
