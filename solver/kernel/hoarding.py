"""What the charges in hand are worth together, and to an objective that counts them."""

from tilewright.engine.kernel.cells import around, beside, first
from tilewright.engine.kernel.charges import code_at, line_of, with_codes
from tilewright.engine.kernel.machine.compiler import routine
from tilewright.engine.kernel.machine.lanes import count
from tilewright.engine.kernel.matching import swappable
from tilewright.engine.kernel.state import State, Table, charged
from tilewright.solver.kernel.prospects import Prospects
from tilewright.solver.kernel.settings import (
    NEXT_CROSS,
    NEXT_FIVE,
    NEXT_FOUR,
    NEXT_SQUARE,
    Task,
    Weights,
)

# Shares of a task's unit: for a shape that is one swap away, and for a charge that is yet to fire.
IN_SIGHT, IN_HAND = 0.5, 0.6


@routine
def best_pair(table: Table, weights: Weights, state: State) -> float:
    best, armed = 0.0, charged(state) & swappable(table, state)
    while armed:
        cell = first(armed)
        armed &= ~cell
        near = armed & (around(cell) | beside(beside(cell)))
        while near:
            other = first(near)
            near &= ~other
            worth = weights.lines[line_of(table, code_at(state, cell), code_at(state, other))]
            best = max(best, worth if other & beside(cell) else worth * weights.near_pair)
    return best


@routine
def charges_to_go(table: Table, state: State, found: Prospects, task: Task, needed: int) -> float:
    offered = NEXT_FOUR * bool(found.beam) | NEXT_CROSS * bool(found.burst)
    offered |= NEXT_FIVE * bool(found.prism) | NEXT_SQUARE * bool(found.square)
    done = IN_SIGHT if offered & task.shapes else 0.0
    if not task.charges:
        return needed - done
    ones = with_codes(table, state, task.charges & table.arsenal.codes)
    if not task.partners:
        return needed - IN_HAND * min(needed, count(ones) + done)
    others = with_codes(table, state, task.partners & table.arsenal.codes)
    halves = min(min(count(ones), needed) + min(count(others), needed), count(ones | others))
    closeness = 0.1 * bool(ones & around(others) & ~others) + 0.2 * bool(ones & beside(others))
    return needed - IN_HAND / 2 * min(2 * needed, halves + done) - closeness
