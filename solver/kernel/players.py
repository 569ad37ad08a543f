"""How each built-in bot chooses a swap."""

from tilewright.engine.kernel.cells import nth_of_two
from tilewright.engine.kernel.machine.blocks import copy, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.resolver import imagine, resolve
from tilewright.engine.kernel.state import (
    SCORE,
    UNLIMITED,
    WON,
    State,
    Table,
    position_key,
    remaining,
)
from tilewright.engine.refill_hash import FUTURE, MASK, WHIM, mix, pick
from tilewright.solver.kernel.lookahead import best_choice, list_swaps, weigh_swaps
from tilewright.solver.kernel.mind import GREEDY, MCTS, PEEK, RANDOM, SOLVER, Mind, Thought
from tilewright.solver.kernel.tree import search_tree
from tilewright.solver.kernel.valuation import value

RUINED = -1e12
TIE_BREAK = 1e-11  # less than the least progress: one point of the largest count


@kernel
def _whim(state: State) -> int:
    """A bot's own dice: they differ from play to play, and tell nothing of what will fall."""
    return pick(state.seed, WHIM, state.moves_played)


@kernel
def _chance(whim: int, index: int) -> float:
    return mix(whim + index) / (MASK + 1.0)


@kernel
def _progress(table: Table, before: State, after: State) -> float:
    """The share of each objective that was done, added up. With no objectives, the points."""
    if not table.objectives:
        return float(after.tally[SCORE] - before.tally[SCORE])
    done = 0.0
    for objective in range(table.objectives):
        tally = table.tallies[objective]
        gain = min(after.tally[tally] - before.tally[tally], remaining(table, before, objective))
        done += gain / max(1, table.needed[objective])
    return done


@kernel
def _appeal(table: Table, mind: Mind, before: State, after: State, whim: int) -> float:
    """To a novice, who overlooks small matches and is drawn to big ones and to any progress."""
    extra = min(4, max(0, after.tiles_cleared - before.tiles_cleared - 3))
    noticed = _chance(whim, 1) < 0.15 + 0.7 * mind.skill + 0.1 * extra
    impulse = 0.25 * extra + (_progress(table, before, after) > 0) + 1.5 * _chance(whim, 2)
    judged = mind.skill * value(table, mind, after) + (1 - mind.skill) * impulse
    return judged if noticed else RUINED * _chance(whim, 3) + RUINED


@routine
def _glance(table: Table, mind: Mind, state: State, thought: Thought) -> None:
    """Greedy and the novice look at the first wave only."""
    future, whim = scratch(State), _whim(state)
    for choice in range(thought.choices):
        imagine(future, state, pick(whim, FUTURE, 0))
        future.imagined = 1
        resolve(table, future, thought.swaps[choice], None)
        dice = pick(whim, WHIM, choice)
        if mind.bot == GREEDY:
            thought.values[choice] = _progress(table, state, future) + TIE_BREAK * _chance(dice, 0)
        else:
            thought.values[choice] = _appeal(table, mind, state, future, dice)
    thought.resolved += thought.choices


@routine
def _peek(table: Table, mind: Mind, state: State, thought: Thought) -> None:
    """The one bot that is not blind: it values each swap on what will really fall."""
    future = scratch(State)
    for choice in range(thought.choices):
        copy(future, state)
        future.moves_left = UNLIMITED
        resolve(table, future, thought.swaps[choice], None)
        thought.values[choice] = RUINED if future.outcome > WON else value(table, mind, future)
    thought.resolved += thought.choices


@routine
def _think(table: Table, mind: Mind, state: State, thought: Thought) -> int:
    list_swaps(thought, state)
    if mind.bot == SOLVER:
        weigh_swaps(table, mind, state, thought, position_key(state), mind.futures)
    elif mind.bot == MCTS:
        search_tree(table, mind, state, thought, position_key(state))
    elif mind.bot == PEEK:
        _peek(table, mind, state, thought)
    else:
        _glance(table, mind, state, thought)
    return thought.swaps[best_choice(thought)]


@kernel
def choose(table: Table, mind: Mind, state: State, thought: Thought) -> int:
    """A legal swap in a game that is not over. No bot looks at the moves left."""
    if mind.bot == RANDOM:
        return nth_of_two(state.swaps_right, state.swaps_down, _whim(state))
    return _think(table, mind, state, thought)
