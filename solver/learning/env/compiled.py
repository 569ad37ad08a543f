"""Observing, stepping and labelling a batch of boards, each in one call over the resolver."""

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.cells import take
from tilewright.engine.kernel.charges import with_codes
from tilewright.engine.kernel.machine.blocks import Memory, planes, scratch, view
from tilewright.engine.kernel.machine.compiler import entry, kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lane, lowest_bit
from tilewright.engine.kernel.matching import is_legal
from tilewright.engine.kernel.resolver import imagine, play, resolve
from tilewright.engine.kernel.sorts import has, hits_on, remaining
from tilewright.engine.kernel.state import NONE_LEFT, NOTHING, REMOVED, State, Table
from tilewright.engine.refill_hash import FUTURE, pick
from tilewright.solver.learning.env.sight import Sight, look, share_left, urgency

Numbers = NDArray[np.int64]
Shares = NDArray[np.float64]

WORTH_REWARD = 0.01


@kernel
def _earned(table: Table, state: State, by_progress: bool) -> float:
    """The reward of the whole episode so far."""
    if not by_progress:
        return WORTH_REWARD * state.worth_cleared
    done = 0.0
    for objective in range(table.objectives):
        done += 1 - share_left(table, state, objective)
    return done / table.objectives


@routine
def _hits_on_the_way_to(table: Table, state: State, index: int, destroying: bool) -> float:
    """Those on what hides a sort, and with `destroying` its own but for each one's last."""
    sort, are = table.sorts[index], table.are
    cells, hits = state.pool[sort.plane], 0.0
    over = are.shielding & ((1 << index) - 1)
    if has(are.buried, index):
        over |= sort.buried_by | are.blocks & ~are.permanent
    for other in range(table.sort_count):
        if has(over, other):
            hits += hits_on(state, table.sorts[other], cells)
    if destroying:
        hits += hits_on(state, sort, cells) - count(cells & sort.corners)
        if sort.twin != NOTHING:
            twin = table.sorts[sort.twin]
            hits += hits_on(state, twin, table.cells) - count(state.pool[twin.plane])
    return hits


@routine
def _hits_in_the_way(table: Table, state: State, objective: int) -> float:
    """The hits that an objective takes but does not count: on its elements, or what hides them."""
    hits = 0.0
    destroying = table.tallies[objective] == table.sorts[table.subjects[objective]].tally + REMOVED
    for index in range(table.sort_count):
        sort = table.sorts[index]
        if has(table.families[objective], index):
            hits += _hits_on_the_way_to(table, state, index, destroying)
        if has(table.sources[objective], index):  # its last hit leaves one, with hits of its own
            there = count(state.pool[sort.plane] & sort.corners)
            hits += hits_on(state, sort, table.cells) + there * (sort.leaves_hits - 1)
    return hits


@kernel
def _under_way(table: Table, state: State, advance: Shares) -> float:
    """Credit for what objectives count only at its end, less a price on a countdown that is low."""
    credit = 0.0
    for objective in range(table.objectives):
        index, needed = table.subjects[objective], table.needed[objective]
        if index == NOTHING:
            continue
        part = 0.0 - _hits_in_the_way(table, state, objective) / 2
        cargo = state.pool[table.sorts[index].plane] & -int(has(table.are.cargo, index))
        while cargo:
            number, cargo = take(cargo)
            part += advance[number]
        if needed == NONE_LEFT:
            needed = remaining(table, state, objective) + state.tally[table.tallies[objective]]
        credit += part / max(1, needed)
    credit /= table.objectives
    for index in range(table.sort_count):
        if has(table.are.ticking, index):
            credit -= urgency(table, state, index) ** 2
    return credit


@entry
def observe(
    tables: Memory,
    states: Memory,
    level_of: Numbers,
    code_sets: Numbers,
    chosen_planes: Numbers,
    chosen_gauges: Numbers,
    rows: int,
    cols: int,
    flat: bool,
    by_traits: bool,
    seen: NDArray[np.float32],
) -> None:
    """Write each board's row of `seen`, which holds zeros."""
    sight = scratch(Sight)
    stride = len(chosen_planes) + (0 if flat else len(chosen_gauges))
    for board in range(len(level_of)):
        table, state = view(Table, tables, level_of[board]), view(State, states, board)
        look(sight, table, state, by_traits)
        for plane in range(code_sets.shape[1]):
            sight.charge_traits[plane] = with_codes(table, state, code_sets[level_of[board], plane])
        for channel in range(len(chosen_planes)):
            for col in range(cols):
                bits = lane(planes(sight)[chosen_planes[channel]], col) & ((1 << rows) - 1)
                while bits:
                    seen[board, (lowest_bit(bits) * cols + col) * stride + channel] = 1
                    bits &= bits - 1
        for index in range(len(chosen_gauges)):
            first = rows * cols * stride if flat else len(chosen_planes)
            for cell in range(1 if flat else rows * cols):
                seen[board, first + cell * stride + index] = sight.gauges[chosen_gauges[index]]


@entry
def find_masks(states: Memory, swaps: Numbers, masks: NDArray[np.bool_]) -> None:
    """`swaps` gives each action's swap, by the resolver's numbers."""
    for board in range(len(masks)):
        state = view(State, states, board)
        for action in range(len(swaps)):
            masks[board, action] = is_legal(state, swaps[action])


@entry
def step(
    tables: Memory,
    states: Memory,
    level_of: Numbers,
    swaps: Numbers,
    by_progress: bool,
    rewards: NDArray[np.float64],
) -> None:
    """Play each board's swap. One that is negative or illegal changes nothing."""
    for board in range(len(level_of)):
        table, state = view(Table, tables, level_of[board]), view(State, states, board)
        before = _earned(table, state, by_progress)
        if swaps[board] >= 0 and is_legal(state, swaps[board]):
            play(table, state, swaps[board], None)
        rewards[board] = _earned(table, state, by_progress) - before


@kernel
def _standing(table: Table, state: State, by_progress: bool, advance: Shares) -> float:
    credit = _under_way(table, state, advance) if by_progress else 0.0
    return _earned(table, state, by_progress) + credit


@entry
def label(
    tables: Memory,
    states: Memory,
    level_of: Numbers,
    swaps: Numbers,
    by_progress: bool,
    advances: Shares,
    futures: int,
    key: int,
    labels: NDArray[np.float32],
) -> None:
    """Add each legal action's mean gain over refills imagined from `key`, not from the game."""
    future = scratch(State)
    for board in range(len(level_of)):
        table, state = view(Table, tables, level_of[board]), view(State, states, board)
        advance = advances[level_of[board]]
        before = _standing(table, state, by_progress, advance)
        for action in range(len(swaps)):
            for sample in range(futures if is_legal(state, swaps[action]) else 0):
                imagine(table, future, state, pick(key, FUTURE, board * futures + sample))
                resolve(table, future, swaps[action], None)
                gain = _standing(table, future, by_progress, advance) - before
                labels[board, action] += gain / futures
