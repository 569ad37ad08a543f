"""The solver: every legal swap, tried on the same imagined futures."""

from tilewright.engine.kernel.cells import take
from tilewright.engine.kernel.machine.blocks import scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import lane, lowest_bit, set_lanes
from tilewright.engine.kernel.matching import BACKWARDS, TAP, is_two_way
from tilewright.engine.kernel.resolver import imagine, resolve
from tilewright.engine.kernel.state import State, Table
from tilewright.engine.refill_hash import FUTURE, pick
from tilewright.solver.kernel.settings import BotSettings, Decision
from tilewright.solver.kernel.valuation import value


@kernel
def _add(decision: Decision, swap: int) -> None:
    decision.swaps[decision.choices], decision.values[decision.choices] = swap, 0.0
    decision.choices += 1


@routine
def _list_more(decision: Decision, state: State) -> None:
    """Pairs the other way round, and taps."""
    for choice in range(decision.choices):
        if is_two_way(state, decision.swaps[choice]):
            _add(decision, decision.swaps[choice] | BACKWARDS)
    taps = state.taps
    while taps:
        cell, taps = take(taps)
        _add(decision, TAP | cell << 1)


@kernel
def list_swaps(decision: Decision, state: State) -> None:
    decision.choices = 0
    columns = set_lanes(state.swaps_right | state.swaps_down)
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        swaps = lane(state.swaps_right, column) | lane(state.swaps_down, column) << 16
        while swaps:
            found = lowest_bit(swaps)
            swaps &= swaps - 1
            _add(decision, (column << 4 | found & 15) << 1 | found >> 4)
    if state.taps | state.two_way:
        _list_more(decision, state)


@kernel
def best_choice(decision: Decision) -> int:
    """The first of the highest value."""
    best = 0
    for choice in range(1, decision.choices):
        if decision.values[choice] > decision.values[best]:
            best = choice
    return best


@routine
def weigh_swaps(
    table: Table, bot: BotSettings, state: State, decision: Decision, key: int, futures: int
) -> None:
    """Give each listed swap its mean value over the futures that `key` stands for."""
    future = scratch(State)
    for sample in range(futures):
        seed = pick(key, FUTURE, sample)
        for choice in range(decision.choices):
            imagine(table, future, state, seed)
            resolve(table, future, decision.swaps[choice], None)
            decision.values[choice] += value(table, bot, future) / futures
    decision.resolved += futures * decision.choices
