"""How good a position is: roughly, minus the moves that winning from it will take.

Only + - * / and square roots are used, which every platform rounds alike.
"""

from math import sqrt

from tilewright.engine.kernel.cells import Cells, beside, first, highest, in_column, nowhere
from tilewright.engine.kernel.machine.blocks import erase, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, lowest_bit, set_lanes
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
from tilewright.solver.kernel.prospects import Prospects, look_ahead
from tilewright.solver.kernel.settings import BotSettings, WorkWeights

LEAST_WORK = 0.1
# Promise is measured against no more than this, or on a long level it would never be cashed in.
WORK_IN_SIGHT, MOVES_IN_SIGHT = 40.0, 12.0


@kernel
def _awkwardness(bot: BotSettings, task: WorkWeights, cells: Cells) -> float:
    awkward = count(cells & bot.edges) + 2 * count(cells & bot.corners)
    return task.awkward * awkward + task.low * count(cells & bot.low)


@kernel
def _moves_for(task: WorkWeights, work: float, wanted: Cells, found: Prospects) -> float:
    promise = task.matchable * sqrt(count(wanted & found.matchable))
    promise += task.upright * sqrt(count(wanted & found.upright))
    promise += task.movers * sqrt(count(wanted & found.movers))
    promise += task.earners * bool(wanted & (found.beam | found.burst))
    if found.aimed_at:
        promise += task.aimed * count(wanted & found.aimed_at)
        promise += task.primed * count(wanted & found.primed_at)
    work = max(work, LEAST_WORK)
    in_sight = min(work, WORK_IN_SIGHT)
    work -= promise * in_sight / (in_sight + (1 + task.doubt) * max(0.0, promise))
    return task.rate * work + task.tail * sqrt(work)


@kernel
def _layers(state: State, cells: Cells) -> int:
    """The hits that the obstacles on these cells will take."""
    layers = count((state.moss | state.locks) & cells)
    for layer in range(5):
        layers += count(state.crates[layer] & cells)
    return layers


@kernel
def _combined(overlap: float, summed: float, squared: float) -> float:
    """The moves for several tasks, which partly advance side by side."""
    return summed + overlap * (sqrt(squared) - summed)


@kernel
def _moves_for_cores(
    table: Table, bot: BotSettings, state: State, found: Prospects, needed: int
) -> float:
    """Each core that is needed is a task of its own: the cells under it."""
    weights, cores, way = bot.weights, state.cores, nowhere()
    for _ in range(count(cores) - needed):
        cores &= ~first(cores)
    unseen, summed, squared = needed - count(cores), 0.0, 0.0
    while cores:
        core = highest(cores) & in_column(lowest_bit(set_lanes(cores)))
        under = table.cells & ~(down(core) - 1) & ~state.cores
        work = weights.each_core + count(under) + _awkwardness(bot, weights.cores, under)
        work -= weights.shared_column * count(under & way)
        work -= weights.sinkable * bool(core & state.swaps_down)
        if table.has_obstacles:
            work += _layers(state, under)
        moves = _moves_for(weights.cores, work, under, found)
        summed, squared = summed + moves, squared + moves * moves
        way |= under
        cores &= ~core
    return (
        _combined(weights.core_overlap, summed, squared) + weights.unseen_core * unseen * bot.height
    )


@kernel
def _moves_for_objective(
    table: Table, bot: BotSettings, state: State, found: Prospects, tally: int, needed: int
) -> float:
    weights = bot.weights
    if tally == SCORE:
        return weights.score_rate * needed / 1000
    if tally == CHARGES:
        in_sight = 0.5 if found.beam | found.burst else 0.0
        return weights.charge_rate * (needed - in_sight)
    if tally == CORES:
        return _moves_for_cores(table, bot, state, found, needed)
    if tally < CORES:
        task, wanted = weights.collect, of_kind(state, tally)
        in_row, in_column = pairs(state)
        at_hand = weights.wanted_tiles * count(wanted)
        at_hand += weights.wanted_pairs * (count(wanted & in_row) + count(wanted & in_column))
        work = needed - at_hand * needed / (needed + count(wanted))
    elif tally == JELLY:
        task, wanted = weights.jelly, state.jelly[0]
        work = needed + (_layers(state, wanted) if table.has_obstacles else 0)
        for layer in range(3):
            work += _awkwardness(bot, task, state.jelly[layer])
    else:
        task = weights.obstacles
        held = state.crates[0] if tally == CRATES else state.locks if tally == LOCKS else state.moss
        work = _layers(state, held) + _awkwardness(bot, task, held)
        work *= min(1.0, needed / max(1, count(held)))
        wanted = held if tally == LOCKS else held | beside(held)
    return _moves_for(task, work, wanted, found)


@kernel
def _readiness(table: Table, bot: BotSettings, state: State, found: Prospects) -> float:
    """What helps with any objective, in moves."""
    weights, ready = bot.weights, 0.0
    if state.outcome == PLAYING:
        ready += weights.choices * sqrt(count(state.swaps_right) + count(state.swaps_down))
    in_row, in_column = pairs(state)
    ready += weights.pairs * (count(in_row) + count(in_column))
    if found.aimed_at:
        ready += weights.row_beams * count(state.charges[ROW_BEAM])
        ready += weights.column_beams * count(state.charges[COLUMN_BEAM])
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
def value(table: Table, bot: BotSettings, state: State) -> float:
    weights = bot.weights
    if state.outcome == WON:
        return weights.victory
    found = scratch(Prospects)
    erase(found)
    look_ahead(found, table, state)
    summed, squared = 0.0, 0.0
    for objective in range(table.objectives):
        needed = remaining(table, state, objective)
        if needed:
            moves = _moves_for_objective(table, bot, state, found, table.tallies[objective], needed)
            summed, squared = summed + moves, squared + moves * moves
    to_go = _combined(weights.overlap, summed, squared)
    in_sight = min(to_go, MOVES_IN_SIGHT)
    if not table.objectives or (table.plays_on and not summed):
        in_sight = MOVES_IN_SIGHT
        to_go = (
            -weights.score_rate * state.tally[SCORE] / 1000 - table.refunds * state.tally[CHARGES]
        )
    ready = _readiness(table, bot, state, found)
    # No store of charges is worth the whole way to go, or the bot would hoard them for ever.
    return ready * in_sight / (in_sight + weights.horizon + weights.glut * max(0.0, ready)) - to_go
