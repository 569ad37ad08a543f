"""Observing, stepping and labelling a batch of boards, each in one call over the resolver."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.machine.blocks import Block, Memory, Row, erase, planes, scratch, view
from tilewright.engine.kernel.machine.compiler import entry, kernel
from tilewright.engine.kernel.machine.lanes import count, lane, left, lowest_bit, right
from tilewright.engine.kernel.matching import is_legal
from tilewright.engine.kernel.resolver import imagine, play, resolve
from tilewright.engine.kernel.sight import Seen, see
from tilewright.engine.kernel.sorts import has, having, hits_on, remaining
from tilewright.engine.kernel.state import (
    CARRIED,
    NOTHING,
    REMOVED,
    State,
    Table,
    of_kind,
)
from tilewright.engine.refill_hash import FUTURE, pick

Numbers = NDArray[np.int64]

WORTH_REWARD = 0.01
_KINDS = 8


class Sight(Block):
    """All that can be observed, in the order of layout.PLANES and layout.GAUGES."""

    kinds: Annotated[Row[Cells], 8]
    worths: Annotated[Row[Cells], 3]
    charges: Annotated[Row[Cells], 4]
    crates: Annotated[Row[Cells], 5]
    jelly: Annotated[Row[Cells], 3]
    cores: Cells
    holes: Cells
    stones: Cells
    moss: Cells
    locks: Cells
    wanted: Cells
    swaps_right: Cells
    swaps_down: Cells
    same_kind: Annotated[Row[Cells], 44]
    gauges: Annotated[Row[float], 17]


@kernel
def _share_left(table: Table, state: State, objective: int) -> float:
    left_over = remaining(table, state, objective)
    return left_over / (left_over + state.tally[table.tallies[objective]]) if left_over else 0.0


@kernel
def _earned(table: Table, state: State, by_progress: bool) -> float:
    """The reward of the whole episode so far."""
    if not by_progress:
        return WORTH_REWARD * state.worth_cleared
    done = 0.0
    for objective in range(table.objectives):
        done += 1 - _share_left(table, state, objective)
    return done / table.objectives


@kernel
def _under_way(table: Table, state: State, rows: int) -> float:
    """Credit for progress that objectives count only at its end: cores dropped, crates cracked."""
    credit = 0.0
    for objective in range(table.objectives):
        index, part = table.subjects[objective], 0.0
        if index == NOTHING:
            continue
        sort = table.sorts[index]
        cells = state.pool[sort.plane]
        if has(table.are.cargo, index):
            for row in range(rows):
                part += count(cells & (1 << row)) * row / rows
        elif table.tallies[objective] == sort.tally + REMOVED:
            part -= (hits_on(state, sort, cells) - count(cells & sort.corners)) / 2
        credit += part / max(1, table.needed[objective])
    return credit / table.objectives


@kernel
def _from_offset(cells: Cells, down: int, across: int) -> Cells:
    """In each cell, what lies this far below it and to its right."""
    for _ in range(abs(across)):
        cells = left(cells) if across > 0 else right(cells)
    return cells >> down if down > 0 else cells << -down


@kernel
def _see_tiles(sight: Sight, state: State) -> None:
    for kind in range(_KINDS):
        sight.kinds[kind] = of_kind(state, kind)
    sight.worths[0] = state.tiles & ~state.worth[0]
    sight.worths[1] = state.worth[0] & ~state.worth[1]
    sight.worths[2] = state.worth[1]
    for charge in range(4):
        sight.charges[charge] = state.charges[charge]
    plane = 0
    for down in range(-4, 5):
        for across in range(-2, 3):
            if down or across:
                differs = nowhere()
                for bit in range(3):
                    differs |= state.kind[bit] ^ _from_offset(state.kind[bit], down, across)
                both = state.tiles & _from_offset(state.tiles, down, across)
                sight.same_kind[plane] = both & ~differs
                plane += 1


@kernel
def _see(sight: Sight, table: Table, state: State) -> None:
    erase(sight)
    _see_tiles(sight, state)
    seen = scratch(Seen)
    see(seen, table, state)
    for layer in range(3):
        sight.jelly[layer] = seen.planes[CARRIED + layer]
    for layer in range(5):
        sight.crates[layer] = seen.planes[CARRIED + 3 + layer]
    sight.moss, sight.locks = seen.planes[CARRIED + 8], seen.planes[CARRIED + 9]
    sight.cores, sight.holes = having(table, state, table.are.cargo), ~table.cells
    sight.stones = having(table, state, table.are.blocks & table.are.permanent)
    sight.swaps_right, sight.swaps_down = state.swaps_right, state.swaps_down
    for objective in range(table.objectives):
        tally, share = table.tallies[objective], _share_left(table, state, objective)
        goal = table.goals[objective]
        if goal < 8:
            sight.gauges[goal] = max(sight.gauges[goal], share)
        if tally < _KINDS and share:
            sight.wanted |= sight.kinds[tally]
            sight.gauges[8 + tally] = max(sight.gauges[8 + tally], share)
    sight.gauges[16] = state.moves_left / max(1, state.moves_left + state.moves_played)


@entry
def observe(
    tables: Memory,
    states: Memory,
    level_of: Numbers,
    chosen_planes: Numbers,
    chosen_gauges: Numbers,
    rows: int,
    cols: int,
    flat: bool,
    seen: NDArray[np.float32],
) -> None:
    """Write each board's row of `seen`, which holds zeros."""
    sight = scratch(Sight)
    stride = len(chosen_planes) + (0 if flat else len(chosen_gauges))
    for board in range(len(level_of)):
        _see(sight, view(Table, tables, level_of[board]), view(State, states, board))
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
def _standing(table: Table, state: State, by_progress: bool, rows: int) -> float:
    credit = _under_way(table, state, rows) if by_progress else 0.0
    return _earned(table, state, by_progress) + credit


@entry
def label(
    tables: Memory,
    states: Memory,
    level_of: Numbers,
    swaps: Numbers,
    by_progress: bool,
    rows: int,
    futures: int,
    key: int,
    labels: NDArray[np.float32],
) -> None:
    """Add each legal action's mean gain over refills imagined from `key`, not from the game."""
    future = scratch(State)
    for board in range(len(level_of)):
        table, state = view(Table, tables, level_of[board]), view(State, states, board)
        before = _standing(table, state, by_progress, rows)
        for action in range(len(swaps)):
            for sample in range(futures if is_legal(state, swaps[action]) else 0):
                imagine(table, future, state, pick(key, FUTURE, board * futures + sample))
                resolve(table, future, swaps[action], None)
                gain = _standing(table, future, by_progress, rows) - before
                labels[board, action] += gain / futures
