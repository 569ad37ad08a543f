"""How good a position is: roughly, minus the moves that winning from it will take.

Only + - * / and square roots are used, which every platform rounds alike.
"""

from math import sqrt

from tilewright.engine.kernel.cells import Cells, beside, first, nowhere, only, take
from tilewright.engine.kernel.charges import of_charge, with_codes
from tilewright.engine.kernel.damage import tied_to
from tilewright.engine.kernel.habits import awake
from tilewright.engine.kernel.machine.blocks import erase, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, left, lowest_bit, right, up, uses
from tilewright.engine.kernel.matching import pairs
from tilewright.engine.kernel.sorts import has, having, hits_on, more_than, remaining, with_hits
from tilewright.engine.kernel.state import (
    BESIDE,
    BY_BEAM,
    BY_BURST,
    BY_CLEAR,
    BY_PRISM,
    CHARGES,
    EXPIRED,
    HITS,
    NOTHING,
    ON,
    PLAYING,
    SCORE,
    WON,
    State,
    Table,
    of_kind,
)
from tilewright.engine.kernel.walls import parted
from tilewright.solver.kernel.hoarding import best_pair, charges_to_go
from tilewright.solver.kernel.prospects import Prospects, look_ahead
from tilewright.solver.kernel.settings import (
    CARPET,
    COLLECT,
    DELIVER,
    DRAW_ON,
    EARN,
    GATE,
    KEYS,
    OBJECTIVE,
    OVER,
    PEEL,
    SCORE_UP,
    SPARE,
    BotSettings,
    Task,
    WorkWeights,
)

LEAST_WORK = 0.1
# Promise is measured against no more than this, or on a long level it would never be cashed in.
WORK_IN_SIGHT, MOVES_IN_SIGHT = 40.0, 12.0
# In moves: a game lost to a countdown, and one that shows 1. One that shows n costs an nth of that.
DOOM, URGENCY, URGENT_MOVES = 1e9, 24.0, 12
# The work, in cells, where cargo has to be swapped or to slide. Most of it is making that legal.
DETOUR, DETOUR_READY = 24, 0.8
LAST_MAKER = 40.0  # in moves: losing all that makes what is wanted


@kernel
def _awkwardness(bot: BotSettings, weights: WorkWeights, cells: Cells) -> float:
    awkward = count(cells & bot.edges) + 2 * count(cells & bot.corners)
    return weights.awkward * awkward + weights.low * count(cells & bot.low)


@routine
def _moves_for(
    weights: WorkWeights, work: float, wanted: Cells, targets: Cells, found: Prospects
) -> float:
    """A shape helps on the `wanted` cells, and a charge on the `targets`."""
    promise = weights.matchable * sqrt(count(wanted & found.matchable))
    promise += weights.upright * sqrt(count(wanted & found.upright))
    promise += weights.movers * sqrt(count(wanted & found.movers))
    promise += weights.earners * bool(wanted & (found.beam | found.burst))
    if found.aimed_at:
        promise += weights.aimed * count(targets & found.aimed_at)
        promise += weights.primed * count(targets & found.primed_at)
    work = max(work, LEAST_WORK)
    in_sight = min(work, WORK_IN_SIGHT)
    work -= promise * in_sight / (in_sight + (1 + weights.doubt) * max(0.0, promise))
    return weights.rate * work + weights.tail * sqrt(work)


@routine
def _layers(table: Table, state: State, cells: Cells) -> int:
    """The hits that the obstacles on these cells will take."""
    layers, sorts = 0, table.are.obstacles
    while sorts:
        layers += hits_on(state, table.sorts[lowest_bit(sorts)], cells)
        sorts &= sorts - 1
    return layers


@kernel
def _combined(overlap: float, summed: float, squared: float) -> float:
    """The moves for several tasks, which partly advance side by side."""
    return summed + overlap * (sqrt(squared) - summed)


@routine
def _furthest(table: Table, cargo: Cells) -> Cells:
    """The piece with the longest way to an exit."""
    if not table.flows:
        return first(cargo)
    found, longest = 0, -1
    while cargo:
        cell, cargo = take(cargo)
        length = count(table.flow.ways[cell]) + DETOUR * table.flow.detours[cell]
        if length > longest:
            found, longest = cell, length
    return only(found)


@kernel
def _moves_for_cargo(
    table: Table, bot: BotSettings, state: State, found: Prospects, cargo: Cells, needed: int
) -> float:
    """Each piece that is needed is a task of its own: the cells on its way to an exit."""
    weights, way, all_cargo = bot.weights, nowhere(), having(table, state, table.are.cargo)
    for _ in range(count(cargo) - needed):
        cargo &= ~_furthest(table, cargo)
    unseen, summed, squared = needed - count(cargo), 0.0, 0.0
    while cargo:
        cell, cargo = take(cargo)
        piece = only(cell)
        under = table.cells & ~(down(piece) - 1) & ~all_cargo
        sinkable = bool(piece & state.swaps_down)
        if uses(table.flows):
            under = table.flow.ways[cell] & ~all_cargo
            onward = piece | table.flow.ways[cell] & beside(piece)
            sinkable = parted(onward, (state.swaps_right, state.swaps_down))
        work = weights.each_cargo + count(under) + _awkwardness(bot, weights.cargo, under)
        work -= weights.shared_column * count(under & way)
        work -= weights.sinkable * sinkable
        if uses(table.flow.detours[cell]):
            ready = parted(
                piece | table.flow.shortcuts[cell], (state.swaps_right, state.swaps_down)
            )
            work += DETOUR * (table.flow.detours[cell] - DETOUR_READY * ready)
        if table.are.obstacles:
            work += _layers(table, state, under | piece)
        moves = _moves_for(weights.cargo, work, under, under, found)
        summed, squared = summed + moves, squared + moves * moves
        way |= under
    return (
        _combined(weights.cargo_overlap, summed, squared)
        + weights.unseen_cargo * unseen * bot.height
    )


@kernel
def _where_to_hit(table: Table, state: State, index: int, cells: Cells) -> tuple[Cells, Cells]:
    """Where a shape would hurt these cells of a sort, and where a charge would."""
    sort = table.sorts[index]
    if has(table.are.marks, index):
        return cells, cells
    cells &= with_hits(state, sort)
    near = cells & (sort.hurt_by[BESIDE] | sort.hurt_by[BY_CLEAR])
    if has(table.are.off_tiles, index):
        near &= ~state.tiles | sort.hurt_by[BY_CLEAR]
    wanted = cells & sort.hurt_by[ON] | near | beside(near)
    targets = wanted | cells & (
        sort.hurt_by[BY_BEAM] | sort.hurt_by[BY_BURST] | sort.hurt_by[BY_PRISM]
    )
    if has(table.are.by_kind, index):
        fitting = nowhere()
        for kind in range(table.kinds):
            tied = tied_to(state, sort, kind)
            fitting |= (tied | beside(tied)) & of_kind(state, kind)
        return wanted & fitting, cells
    return wanted, targets


@routine
def _moves_for_walls(
    table: Table, bot: BotSettings, state: State, found: Prospects, task: Task, needed: int
) -> float:
    """A wall is hit from the cell on either side."""
    sort, twin = table.sorts[task.subject], table.sorts[table.sorts[task.subject].twin]
    east, south = state.pool[sort.plane], state.pool[twin.plane]
    work = float(needed)
    if task.amount != OBJECTIVE or table.tallies[task.objective] != sort.tally + HITS:
        hits = hits_on(state, sort, east) + hits_on(state, twin, south)
        work = hits * min(1.0, needed / max(1, count(east) + count(south)))
    sides = east | right(east) | south | down(south)
    wanted = sides & sort.hurt_by[BESIDE]
    return _moves_for(bot.weights.floors, work * task.effort, wanted, sides, found)


@routine
def _moves_for_makers(table: Table, state: State, task: Task, needed: int) -> float:
    """The risk of destroying them while an objective still needs more than they have made."""
    made = table.sorts[task.source]
    there = count(state.pool[made.plane])
    if table.tallies[task.objective] == made.tally + HITS:
        there = hits_on(state, made, table.cells)
    if there >= needed:
        return 0.0
    return LAST_MAKER / (1 + hits_on(state, table.sorts[task.subject], table.cells))


@kernel
def _moves_for_element(
    table: Table, bot: BotSettings, state: State, found: Prospects, task: Task, needed: int
) -> float:
    sort, weights = table.sorts[task.subject], bot.weights.floors
    cells = state.pool[sort.plane]
    if task.what == DELIVER:
        return _moves_for_cargo(table, bot, state, found, cells, needed)
    if task.what == SPARE:
        return _moves_for_makers(table, state, task, needed)
    if uses(table.are.walls) and sort.twin != NOTHING:
        return _moves_for_walls(table, bot, state, found, task, needed)
    if task.what == CARPET:
        bare = table.cells & ~(cells | having(table, state, table.are.permanent & table.are.blocks))
        work = needed + _layers(table, state, bare) + _awkwardness(bot, weights, bare)
        return _moves_for(weights, work, bare & beside(cells), bare, found)
    if task.amount == OVER:
        cells &= state.pool[table.sorts[task.source].plane]
    if task.what == PEEL:
        work = float(needed)
        if task.amount != OBJECTIVE or table.tallies[task.objective] != sort.tally + HITS:
            work = hits_on(state, sort, cells) * min(
                1.0, needed / max(1, count(cells & sort.corners))
            )
        work += _layers(table, state, cells)
        for layer in range(sort.most if sort.least else 1):
            work += _awkwardness(bot, weights, more_than(state, sort, layer) & cells)
    elif task.what == DRAW_ON:
        weights, work = bot.weights.obstacles, float(needed + _layers(table, state, cells))
    else:
        weights = bot.weights.obstacles
        marks = count(cells) if has(table.are.marks, task.subject) else 0
        work = marks + _layers(table, state, cells) + _awkwardness(bot, weights, cells)
        work *= min(1.0, needed / max(1, count(cells & sort.corners)))
        work += task.unseen * max(0, needed - count(cells))
    wanted, targets = _where_to_hit(table, state, task.subject, cells)
    return _moves_for(weights, work * task.effort, wanted, targets, found)


@kernel
def _moves_for_task(
    table: Table, bot: BotSettings, state: State, found: Prospects, task: Task, needed: int
) -> float:
    weights = bot.weights
    if task.what == SCORE_UP:
        return weights.score_rate * needed / 1000
    if task.what == EARN:
        return weights.charge_rate * task.effort * charges_to_go(table, state, found, task, needed)
    if task.what != COLLECT:
        return _moves_for_element(table, bot, state, found, task, needed)
    wanted = of_kind(state, task.subject)
    in_row, in_column = pairs(table, state)
    at_hand = weights.wanted_tiles * count(wanted)
    at_hand += weights.wanted_pairs * (count(wanted & in_row) + count(wanted & in_column))
    work = needed - at_hand * needed / (needed + count(wanted))
    return _moves_for(weights.collect, work, wanted, wanted, found)


@kernel
def _amount(table: Table, state: State, task: Task) -> int:
    """How much of a task is left."""
    needed = remaining(table, state, task.objective)
    if task.amount == OBJECTIVE or not needed:
        return needed
    if task.amount == GATE:
        gate = table.gates[task.source]
        return max(0, gate.needed - state.tally[gate.tally])
    if task.amount == KEYS:
        opened, keys = table.sorts[task.source], 0
        twin = opened if opened.twin == NOTHING else table.sorts[opened.twin]
        while keys < opened.most and more_than(state, opened, keys) | more_than(state, twin, keys):
            keys += 1
        return keys
    sort = table.sorts[task.subject]
    where = state.pool[table.sorts[task.source].plane] if task.amount == OVER else sort.corners
    return count(state.pool[sort.plane] & where)


@routine
def _danger(table: Table, state: State, found: Prospects) -> float:
    """What the countdowns threaten, in moves. One that a next swap could stop counts for less."""
    danger, sorts = 0.0, table.are.ticking
    handy = found.matchable | found.movers | found.primed_at
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort, cells = table.sorts[index], awake(table, state, index)
        reached = beside(handy) & sort.hurt_by[BESIDE] | handy
        for moves in range(1, URGENT_MOVES + 1):
            due = cells & sort.corners & ~more_than(state, sort, moves)
            danger += (count(due) - 0.6 * count(due & reached)) * URGENCY / (moves * (moves + 1))
    return danger


@kernel
def _choices(table: Table, state: State) -> int:
    """The swaps of a charge that goes off anyhow are no more choice than the charge itself."""
    others = ~with_codes(table, state, table.arsenal.swapped_off | table.arsenal.pair_with_tiles)
    across, along = state.swaps_right & left(others), state.swaps_down & up(others)
    return count(across & others) + count(along & others)


@kernel
def _readiness(table: Table, bot: BotSettings, state: State, found: Prospects) -> float:
    """What helps with any objective, in moves."""
    weights, ready = bot.weights, 0.0
    if state.outcome == PLAYING:
        ready += weights.choices * sqrt(_choices(table, state))
    in_row, in_column = pairs(table, state)
    ready += weights.pairs * (count(in_row) + count(in_column))
    if found.aimed_at:
        codes = table.arsenal.codes
        while codes:
            ready += weights.charges[lowest_bit(codes)] * count(of_charge(state, lowest_bit(codes)))
            codes &= codes - 1
        if uses(table.arsenal.has_lines):
            ready += best_pair(table, weights, state)
        ready += weights.primed * bool(found.primed) + weights.paired * bool(found.paired)
    if table.earns_charges:
        ready += weights.next_beam * bool(found.beam) + weights.next_burst * bool(found.burst)
        ready += weights.next_prism * bool(found.prism)
        if uses(table.arsenal.squares):
            ready += weights.next_square * bool(found.square)
    if table.are.obstacles:
        spreaders = count(having(table, state, table.are.spreading))
        ready -= (
            weights.clutter * _layers(table, state, table.cells) + weights.spreaders * spreaders
        )
    return ready


@routine
def value(table: Table, bot: BotSettings, state: State) -> float:
    weights = bot.weights
    if state.outcome == WON:
        return weights.victory
    if state.outcome == EXPIRED:
        return -DOOM
    found = scratch(Prospects)
    erase(found)
    look_ahead(found, table, state)
    summed, squared = 0.0, 0.0
    for number in range(bot.task_count):
        needed = _amount(table, state, bot.tasks[number])
        if needed:
            moves = _moves_for_task(table, bot, state, found, bot.tasks[number], needed)
            summed, squared = summed + moves, squared + moves * moves
    to_go = _combined(weights.overlap, summed, squared)
    in_sight = min(to_go, MOVES_IN_SIGHT)
    if not table.objectives or (table.plays_on and not summed):
        in_sight = MOVES_IN_SIGHT
        to_go = (
            -weights.score_rate * state.tally[SCORE] / 1000 - table.refunds * state.tally[CHARGES]
        )
    if table.are.ticking and not table.never_stuck:
        to_go += _danger(table, state, found)
    ready = _readiness(table, bot, state, found)
    # No store of charges is worth the whole way to go, or the bot would hoard them for ever.
    return ready * in_sight / (in_sight + weights.horizon + weights.glut * max(0.0, ready)) - to_go
