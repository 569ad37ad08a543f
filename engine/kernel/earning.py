"""What a wave's shapes earn and score."""

from tilewright.engine.kernel.arsenal import (
    ACROSS,
    BY_SWAP,
    CROSS,
    EARNS,
    SQUARE,
    THREE,
    Reward,
)
from tilewright.engine.kernel.cells import Cells, any_one, first, nowhere, number_of, only, take
from tilewright.engine.kernel.charges import count_charge, wear
from tilewright.engine.kernel.journal import EARNED, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, down, left, right, up, uses
from tilewright.engine.kernel.matching import Shapes, in_squares, runs
from tilewright.engine.kernel.state import CHARGES, State, Table
from tilewright.engine.kernel.strike import Strike, next_shape
from tilewright.engine.refill_hash import AIM, KEEPER, pick


@kernel
def notable(table: Table, shapes: Shapes, matched: Cells) -> Cells:
    """Some cells of each shape that the shape table has to be asked about."""
    if uses(table.arsenal.weighs_all):
        return matched
    if not table.arsenal.weighs_shapes:
        return nowhere()
    row_threes, column_threes, squares = shapes
    in_rows, in_columns = runs(row_threes, column_threes)
    fours = row_threes & left(row_threes) | column_threes & up(column_threes)
    return fours | in_rows & in_columns | squares


@kernel
def _longest(row_starts: Cells, column_starts: Cells) -> tuple[int, Cells, Cells]:
    """The length of a shape's longest runs, and their middles in rows and in columns."""
    length = 3 if row_starts | column_starts else 0
    while row_starts & left(row_starts) | column_starts & up(column_starts):
        row_starts &= left(row_starts)
        column_starts &= up(column_starts)
        length += 1
    for _ in range((length - 1) >> 1):
        row_starts, column_starts = right(row_starts), down(column_starts)
    return length, row_starts, column_starts


@kernel
def _aimed(state: State, strike: Strike, reward: Reward, in_row: bool, index: int) -> int:
    upright = in_row if reward.aim == ACROSS else not in_row
    if reward.aim == BY_SWAP and reward.upright != reward.earns:
        upright = bool(strike.swapped & up(strike.swapped))
        if count(strike.swapped) < 2:
            upright, state.used_chance = pick(state.key, AIM, index) >> 31 == 1, True
    return reward.upright if upright else reward.earns


@kernel
def _keeper(
    table: Table, state: State, strike: Strike, free: Cells, middle: Cells, index: int
) -> Cells:
    if free & strike.swapped:
        return first(free & strike.swapped)
    if uses(table.arsenal.random_keeper):
        state.used_chance = True
        return any_one(free, pick(state.key, KEEPER, index))
    return first(free & middle if free & middle else free)


@routine
def earn(
    table: Table,
    state: State,
    strike: Strike,
    waiting: Cells,
    passed_over: Cells,
    armed: Cells,
    journal: Memory | None,
) -> Cells:
    """Ask the shape table about the shapes on the `waiting` cells. Returns the keepers."""
    arsenal, keepers, earning = table.arsenal, nowhere(), True
    while waiting:
        shape = next_shape(strike, waiting)
        waiting &= ~shape
        if arsenal.fizzles and shape & armed:
            strike.bordering &= ~(shape | waiting)
            earning = False
        row_threes, column_threes = strike.row_threes & shape, strike.column_threes & shape
        in_rows, in_columns = runs(row_threes, column_threes)
        length, row_middles, column_middles = _longest(row_threes, column_threes)
        for number in range(arsenal.reward_count):
            reward = arsenal.rewards[number]
            if reward.shape == CROSS:
                middle = in_rows & in_columns
            elif reward.shape == SQUARE:
                middle = in_squares(strike.squares & shape)
            else:
                middle = (row_middles | column_middles) & -int(length - 3 >= reward.shape - THREE)
            if not middle:
                continue
            strike.shape_points += reward.points
            if reward.earns and earning and shape & ~passed_over:
                index = 256 * state.waves + number_of(first(shape))
                keeper = _keeper(table, state, strike, shape & ~passed_over, middle, index)
                code = _aimed(state, strike, reward, bool(row_middles), index)
                wear(state, keeper, code)
                keepers, earning = keepers | keeper, not arsenal.once_a_wave
                state.tally[CHARGES] += 1
                strike.shape_points += arsenal.points.earned
                if uses(arsenal.count_total):
                    count_charge(table, state, EARNS, code, 0)
                note(journal, EARNED, code, keeper, shape, state)
            break
    return keepers


@kernel
def _score_run(table: Table, strike: Strike, threes: int) -> None:
    points = table.arsenal.points
    strike.runs += 1
    if points.most_by_run:
        strike.run_points += points.run * threes * min(strike.runs, points.most_by_run)
    else:
        strike.shape_points += points.run * threes


@routine
def score_runs(table: Table, strike: Strike) -> None:
    """A run has as many threes as it has tiles after its second."""
    starts = strike.column_threes & ~down(strike.column_threes)
    while starts:
        number, starts = take(starts)
        cell, threes = only(number), 0
        while cell & strike.column_threes:
            cell, threes = down(cell), threes + 1
        _score_run(table, strike, threes)
    for row in range(15, -1, -1):
        starts = strike.row_threes & ~right(strike.row_threes) & 1 << row
        while starts:
            number, starts = take(starts)
            cell, threes = only(number), 0
            while cell & strike.row_threes:
                cell, threes = right(cell), threes + 1
            _score_run(table, strike, threes)
