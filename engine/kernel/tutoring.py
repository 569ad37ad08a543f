"""A tutorial: its moves are the only legal ones, and their luck is the level's own."""

from tilewright.engine.kernel.cells import nowhere, only
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import uses
from tilewright.engine.kernel.matching import TAP, forget_swaps, is_legal
from tilewright.engine.kernel.state import PLAYING, State, Table
from tilewright.engine.refill_hash import move_key


@kernel
def set_key(table: Table, state: State) -> None:
    """For the move that `moves_played` counts. The deal is move 0."""
    seed = table.level_seed if uses(state.moves_played < state.free_from) else state.seed
    state.key = move_key(seed, state.moves_played)


@kernel
def awaits_step(state: State) -> bool:
    return state.moves_played + 1 < state.free_from


@routine
def hold_to_step(table: Table, state: State) -> None:
    """Leave the next step as the only legal move. If it is not legal, the tutorial ends here."""
    if state.moves_played < state.free_from:
        state.used_chance = 0  # it has gone this way on every seed
    if state.outcome != PLAYING or not awaits_step(state):
        return
    step = table.steps[state.moves_played]
    if not is_legal(state, step):
        state.free_from = state.moves_played + 1
        return
    cell = only(step >> 1 & 255)
    forget_swaps(state)
    state.two_way = nowhere()
    if step & TAP:
        state.taps = cell
    elif step & 1:
        state.swaps_down = cell
    else:
        state.swaps_right = cell
