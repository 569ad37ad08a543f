"""How good a position is: roughly, minus the moves that winning from it will take.

Only + - * / and square roots are used, which every platform rounds alike.
"""

from math import sqrt

from tilewright.engine.kernel.cells import Cells, beside, first, highest, nowhere
from tilewright.engine.kernel.machine.blocks import erase, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, count_by_lane, down, greatest
from tilewright.engine.kernel.matching import pairs
from tilewright.engine.kernel.state import (
    BURST,
    CHARGES,
    COLUMN_BEAM,
    CORES,
    CRATES,
    JELLY,
    LOCKS,
    PLAYING,
    PRISM,
    ROW_BEAM,
    SCORE,
    WON,
    State,
    Table,
    of_kind,
    remaining,
)
from tilewright.solver.kernel.mind import Chore, Mind
from tilewright.solver.kernel.prospects import Prospects, look_ahead

LEAST_WORK = 0.15  # the share of a chore that no promise removes
POINTS_IN_SIGHT = 20.0  # moves to go, for a game that is played for points alone


@kernel
def _awkwardness(mind: Mind, chore: Chore, cells: Cells) -> float:
    awkward = count(cells & mind.edges) + 2 * count(cells & mind.corners)
    return chore.awkward * awkward + chore.low * count(cells & mind.low)


@kernel
def _moves_for(chore: Chore, work: float, wanted: Cells, found: Prospects) -> float:
    promise = chore.matchable * sqrt(count(wanted & found.matchable))
    promise += chore.upright * sqrt(count(wanted & found.upright))
    if found.aimed_at:
        promise += chore.aimed * count(wanted & found.aimed_at)
        promise += chore.primed * count(wanted & found.primed_at)
    work = max(work - promise, LEAST_WORK * work, LEAST_WORK)
    return chore.rate * work + chore.tail * sqrt(work)


@kernel
def _layers(state: State, cells: Cells) -> int:
    """The hits that the obstacles on these cells will take."""
    layers = count((state.moss | state.locks) & cells)
    for layer in range(5):
        layers += count(state.crates[layer] & cells)
    return layers


@kernel
def _core_work(table: Table, mind: Mind, state: State, needed: int) -> tuple[float, Cells]:
    """The cells to clear under the cores that are needed, and which they are."""
    weights, cores = mind.weights, state.cores
    for _ in range(count(cores) - needed):
        cores &= ~first(cores)
    work, farthest, way = float((needed - count(cores)) * mind.height), 0, nowhere()
    while cores:
        top = highest(cores)
        under = table.cells & ~(down(top) - 1) & ~state.cores
        work += count(under) + 1.0 * count(top) - weights.shared_column * count(under & way)
        farthest = max(farthest, greatest(count_by_lane(under)))
        way |= under
        cores &= ~top
    work += weights.farthest_core * farthest + _awkwardness(mind, weights.cores, way)
    return work + (_layers(state, way) if table.has_obstacles else 0), way


@kernel
def _moves_for_objective(
    table: Table, mind: Mind, state: State, found: Prospects, tally: int, needed: int
) -> float:
    weights = mind.weights
    if tally == SCORE:
        return weights.score_rate * needed / 1000
    if tally == CHARGES:
        in_sight = 0.5 if found.beam | found.burst else 0.0
        return weights.charge_rate * (needed - in_sight)
    if tally < CORES:
        chore, wanted = weights.collect, of_kind(state, tally)
        in_row, in_column = pairs(state)
        at_hand = weights.wanted_tiles * count(wanted)
        at_hand += weights.wanted_pairs * (count(wanted & in_row) + count(wanted & in_column))
        work = needed - at_hand * needed / (needed + count(wanted))
    elif tally == CORES:
        chore = weights.cores
        work, wanted = _core_work(table, mind, state, needed)
    elif tally == JELLY:
        chore, wanted = weights.jelly, state.jelly[0]
        work = needed + (_layers(state, wanted) if table.has_obstacles else 0)
        for layer in range(3):
            work += _awkwardness(mind, chore, state.jelly[layer])
    else:
        chore = weights.obstacles
        held = state.crates[0] if tally == CRATES else state.locks if tally == LOCKS else state.moss
        work = _layers(state, held) + _awkwardness(mind, chore, held)
        work *= min(1.0, needed / max(1, count(held)))
        wanted = held if tally == LOCKS else held | beside(held)
    return _moves_for(chore, work, wanted, found)


@kernel
def _readiness(table: Table, mind: Mind, state: State, found: Prospects) -> float:
    """What helps with any objective, in moves."""
    weights, ready = mind.weights, 0.0
    if state.outcome == PLAYING:
        ready += weights.choices * sqrt(count(state.swaps_right) + count(state.swaps_down))
    if found.aimed_at:
        ready += weights.beams * count(state.charges[ROW_BEAM] | state.charges[COLUMN_BEAM])
        ready += weights.bursts * count(state.charges[BURST])
        ready += weights.prisms * count(state.charges[PRISM])
        ready += weights.primed * bool(found.primed) + weights.paired * bool(found.paired)
    if table.earns_charges:
        ready += weights.next_beam * bool(found.beam) + weights.next_burst * bool(found.burst)
        ready += weights.next_prism * bool(found.prism)
    if table.has_obstacles:
        ready -= weights.clutter * _layers(state, table.cells) + weights.moss * count(state.moss)
    return ready


@routine
def value(table: Table, mind: Mind, state: State) -> float:
    weights = mind.weights
    if state.outcome == WON:
        return weights.victory
    found = scratch(Prospects)
    erase(found)
    look_ahead(found, table, state)
    summed, squared = 0.0, 0.0
    for objective in range(table.objectives):
        needed = remaining(table, state, objective)
        if needed:
            moves = _moves_for_objective(
                table, mind, state, found, table.tallies[objective], needed
            )
            summed, squared = summed + moves, squared + moves * moves
    in_sight = to_go = summed + weights.overlap * (sqrt(squared) - summed)
    if not table.objectives or (table.plays_on and not summed):
        in_sight = POINTS_IN_SIGHT
        to_go = (
            -weights.score_rate * state.tally[SCORE] / 1000 - table.refunds * state.tally[CHARGES]
        )
    return _readiness(table, mind, state, found) * in_sight / (in_sight + weights.horizon) - to_go
