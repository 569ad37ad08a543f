"""Elements going off when they are hit or destroyed."""

from tilewright.engine.kernel.cells import Cells, first, nowhere
from tilewright.engine.kernel.effects import set_off
from tilewright.engine.kernel.firing import count_fired, extend
from tilewright.engine.kernel.journal import fired
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import routine
from tilewright.engine.kernel.machine.lanes import lowest_bit
from tilewright.engine.kernel.sorts import whole
from tilewright.engine.kernel.state import NOTHING, State, Table
from tilewright.engine.kernel.strike import Strike, begin_round

HIT, DESTROYED = range(2)  # places in Wounds.due


@routine
def _fire_from(
    table: Table,
    state: State,
    strike: Strike,
    index: int,
    code: int,
    cells: Cells,
    free: Cells,
    journal: Memory | None,
) -> None:
    """A charge, or with no code the sort's blast."""
    effect = table.arsenal.effects[code] if code else table.sorts[index].blast
    if code:
        count_fired(table, state, strike, code)
    what = fired(code, NOTHING, strike.link, index)
    reached = set_off(table, state, strike, effect, cells, nowhere(), free, what, journal)
    extend(table, state, reached, state)


@routine
def go_off(table: Table, state: State, strike: Strike, journal: Memory | None) -> bool:
    """Set the next round's causes, and say if there are any. Each element goes off once a wave."""
    begin_round(strike, nowhere())
    sorts = table.are.going_off
    while sorts:  # first, as what their own blows hit has to wait for the round after
        wounds = strike.wounds[lowest_bit(sorts)]
        sorts &= sorts - 1
        wounds.due[HIT], wounds.fired = wounds.hurt & ~wounds.fired, wounds.hurt
        wounds.due[DESTROYED], wounds.blown = wounds.gone & ~wounds.blown, wounds.gone
    sorts = table.are.going_off
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        for why in range(2):
            waiting = strike.wounds[index].due[why]
            code = sort.fires if why == HIT else sort.releases
            while waiting:
                cells = whole(table, sort, first(waiting))
                waiting &= ~cells
                if why == DESTROYED and sort.blast.square:
                    _fire_from(table, state, strike, index, 0, cells, table.cells, journal)
                if code:
                    free = table.cells & ~cells if why == HIT else table.cells
                    _fire_from(table, state, strike, index, code, cells, free, journal)
    strike.link += 1
    return bool(strike.beam | strike.burst | strike.prism)
