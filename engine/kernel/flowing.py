"""Falling on a level with a flow of its own, in the order in which docs/flow.md gives it."""

from tilewright.engine.kernel.carrying import Load, carry
from tilewright.engine.kernel.cells import nowhere, only, take
from tilewright.engine.kernel.dispensing import Draws, draw_all
from tilewright.engine.kernel.falling import MOST_TURNS, arrived, deliver, obstacles, right_first
from tilewright.engine.kernel.journal import DREW, MOVED, STEPPED, SUPPLIED, note
from tilewright.engine.kernel.machine.blocks import Memory, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import uses
from tilewright.engine.kernel.matching import any_shape
from tilewright.engine.kernel.redrawing import redraw
from tilewright.engine.kernel.refill import enter_core
from tilewright.engine.kernel.state import (
    PLAYING,
    QUEUE_EMPTY,
    State,
    Table,
    empty,
    remove,
)
from tilewright.engine.kernel.stepping import load_slides, load_steps, walled_in


@kernel
def _note_draws(draws: Draws, beat: int, state: State, journal: Memory | None) -> None:
    if journal is not None and draws.filled:
        note(journal, DREW, beat, draws.filled, nowhere(), state)
        while draws.unusual:
            cell, draws.unusual = take(draws.unusual)
            note(journal, SUPPLIED, draws.origins[cell], only(cell), nowhere(), state)


@routine
def flow_down(table: Table, state: State, draws: Draws, journal: Memory | None) -> bool:
    """The second half of a wave. Says if anything happened in it."""
    flow, load = table.flow, scratch(Load)
    barred = walled_in(table, state) if uses(table.are.walls) else nowhere()
    for stock in range(flow.stock_count):
        draws.given[stock] = 0
    beat, steps_taken, entered = 0, 0, False
    for turn in range(MOST_TURNS):
        draws.doors = nowhere()
        while True:
            delivered = deliver(table, state, journal)
            if delivered:
                remove(table, state, delivered)
            if not empty(table, state):
                break
            fixed = obstacles(table, state)
            moved = load_steps(
                table, state, load, fixed, barred, MOST_TURNS * state.waves + steps_taken
            )
            if moved:
                carry(state, load, table.in_use, table.carried)
                note(journal, STEPPED, beat + 1, moved, fixed, state)
                draws.doors &= ~moved
                steps_taken += 1
            draw_all(table, state, draws, fixed & table.passable & ~barred)
            _note_draws(draws, beat + 1, state, journal)
            if not delivered | moved | draws.filled:
                break
            beat += 1
        if draws.spent:
            state.outcome, state.spent_at = QUEUE_EMPTY, take(draws.spent)[0]
            break
        if not entered and enter_core(table, state, draws.doors, journal):
            entered = True
            if arrived(table, state):
                continue
        if not (table.slides and empty(table, state)):
            break
        if uses(table.clears_sliding):
            if flow.trails - flow.loops:
                redraw(table, state)
            if any_shape(table, state):
                break
        if not load_slides(table, state, load, int(not right_first(table, state, turn))):
            break
        carry(state, load, table.in_use, table.carried)
        beat += 1
        if journal is not None:
            for leap in range(load.leap_count):
                note(journal, MOVED, beat, load.leaps[leap].starts, load.leaps[leap].ends, state)
    if uses(flow.trails - flow.loops) and state.outcome == PLAYING:
        redraw(table, state)
    for plane in range(flow.trails):
        state.pool[plane] = nowhere()
    return beat > 0 or state.outcome != PLAYING
