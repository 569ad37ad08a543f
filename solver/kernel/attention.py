"""The player: it weighs only the swaps that it notices, and those roughly."""

from tilewright.engine.kernel.cells import Cells, around, beside, nowhere, only, take
from tilewright.engine.kernel.machine.blocks import scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down
from tilewright.engine.kernel.matching import exchange, find_shapes, find_swaps, in_shapes
from tilewright.engine.kernel.resolver import end_move, imagine, resolve
from tilewright.engine.kernel.sorts import has, having, remaining
from tilewright.engine.kernel.state import (
    NOTHING,
    PLAYING,
    RUNAWAY,
    State,
    Table,
    charged,
    of_kind,
)
from tilewright.engine.refill_hash import DICE, FUTURE, MASK, mix, pick
from tilewright.solver.kernel.settings import (
    CARPET,
    COLLECT,
    DELIVER,
    EARN,
    SCORE_UP,
    SPARE,
    BotSettings,
    Decision,
    Task,
)
from tilewright.solver.kernel.valuation import value

RUINED = -1e12


@kernel
def chance(dice: int, index: int) -> float:
    return mix(dice + index) / (MASK + 1.0)


@kernel
def _places_of(table: Table, state: State, task: Task) -> Cells:
    """Roughly where a shape would help with an element."""
    sort = table.sorts[task.subject]
    cells = state.pool[sort.plane]
    if task.what == DELIVER:
        ways = cells
        while cells:
            cell, cells = take(cells)
            ways |= table.flow.ways[cell] if table.flows else ~(down(only(cell)) - 1)
        return ways
    if task.what == CARPET:
        return beside(cells) & ~cells
    if sort.twin != NOTHING:
        cells |= state.pool[table.sorts[sort.twin].plane]
    return cells if has(table.are.floors, task.subject) else cells | beside(cells)


@routine
def _in_mind(table: Table, bot: BotSettings, state: State) -> tuple[Cells, Cells]:
    """The places where there is work to do or a countdown, and the tiles to collect."""
    places, tiles = having(table, state, table.are.ticking), nowhere()
    for number in range(bot.task_count):
        task = bot.tasks[number]
        if not remaining(table, state, task.objective):
            continue
        if task.what == COLLECT:
            tiles |= of_kind(state, task.subject)
        elif task.what != SCORE_UP and task.what != EARN and task.what != SPARE:
            places |= _places_of(table, state, task)
    return places, tiles


@routine
def _foresee(table: Table, future: State, swap: int) -> None:
    """Play a move as far as the player sees. A cascade that goes further is taken to end there."""
    resolve(table, future, swap, None)
    if future.outcome == RUNAWAY:
        future.outcome = PLAYING
        end_move(table, future, 0)
        if future.outcome == PLAYING:
            find_swaps(table, future)


@routine
def weigh_noticed(
    table: Table, bot: BotSettings, state: State, decision: Decision, dice: int
) -> None:
    """If it notices no swap, the best is the one that it came nearest to noticing."""
    manner, future, luck = bot.manner, scratch(State), pick(dice, FUTURE, 0)
    (places, tiles), recent = _in_mind(table, bot, state), around(state.cleared)
    waves, hasty = int(manner.waves + chance(dice, 1)), chance(dice, 2) < manner.haste
    overlooks = 1 - min(1.0, max(manner.notice, manner.glances / decision.choices))
    for choice in range(decision.choices):
        swap, roll = decision.swaps[choice], pick(dice, DICE, choice)
        imagine(table, future, state, luck)
        swapped = exchange(table, future, swap)
        shape = in_shapes(find_shapes(table, future))
        big, fires = count(shape) > 3, bool(charged(future) & (shape if shape else swapped))
        missed = overlooks * (1 - manner.big_draw * big) * (1 - manner.charge_draw * fires)
        missed *= 1 - manner.goal_draw * bool((shape | swapped) & places)
        missed *= 1 - manner.kind_draw * (count(shape & tiles) > 1)
        missed *= 1 - manner.recent_draw * bool(swapped & recent)
        effort = chance(roll, 0) / (1 - missed)
        if hasty or effort >= 1:
            decision.values[choice] = RUINED * (1 + effort)
            continue
        imagine(table, future, state, luck)
        future.imagined = waves
        _foresee(table, future, swap)
        liking = manner.big_liking * big + manner.charge_liking * fires
        liking += manner.pair_liking * (count(charged(state) & swapped) == 2)
        error = manner.error * (chance(roll, 1) - chance(roll, 2))
        decision.values[choice] = value(table, bot, future) + liking + error
        decision.resolved += 1
