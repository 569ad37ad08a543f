"""How each built-in bot chooses a swap."""

from tilewright.engine.kernel.cells import nowhere, nth_of_two
from tilewright.engine.kernel.machine.blocks import scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, uses
from tilewright.engine.kernel.matching import BACKWARDS, TAP, count_moves, is_two_way
from tilewright.engine.kernel.resolver import imagine, resolve
from tilewright.engine.kernel.sight import position_key
from tilewright.engine.kernel.sorts import remaining
from tilewright.engine.kernel.state import (
    SCORE,
    UNLIMITED,
    WON,
    State,
    Table,
    duplicate,
)
from tilewright.engine.refill_hash import DICE, FUTURE, below, mix, pick
from tilewright.solver.kernel.attention import RUINED, chance, weigh_noticed
from tilewright.solver.kernel.lookahead import best_choice, list_swaps, weigh_swaps
from tilewright.solver.kernel.settings import (
    GREEDY,
    MCTS,
    PEEK,
    PLAYER,
    RANDOM,
    SOLVER,
    BotSettings,
    Decision,
)
from tilewright.solver.kernel.tree import search_tree
from tilewright.solver.kernel.valuation import value

TIE_BREAK = 1e-11  # less than the least progress: one point of the largest count


@kernel
def _own_dice(state: State) -> int:
    """A bot's own dice: they differ from play to play, and tell nothing of what will fall."""
    return pick(state.seed, DICE, state.moves_played)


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
def _appeal(table: Table, bot: BotSettings, before: State, after: State, dice: int) -> float:
    """To a novice, who overlooks small matches and is drawn to big ones and to any progress."""
    extra = min(4, max(0, after.tiles_cleared - before.tiles_cleared - 3))
    noticed = chance(dice, 1) < 0.15 + 0.7 * bot.skill + 0.1 * extra
    impulse = 0.25 * extra + (_progress(table, before, after) > 0) + 1.5 * chance(dice, 2)
    judged = bot.skill * value(table, bot, after) + (1 - bot.skill) * impulse
    return judged if noticed else RUINED * chance(dice, 3) + RUINED


@routine
def _glance(table: Table, bot: BotSettings, state: State, decision: Decision) -> None:
    """Greedy and the novice look at the first wave only."""
    future, dice = scratch(State), _own_dice(state)
    for choice in range(decision.choices):
        imagine(table, future, state, pick(dice, FUTURE, 0))
        future.imagined = 1
        resolve(table, future, decision.swaps[choice], None)
        roll = pick(dice, DICE, choice)
        if bot.sort == GREEDY:
            decision.values[choice] = _progress(table, state, future) + TIE_BREAK * chance(roll, 0)
        else:
            decision.values[choice] = _appeal(table, bot, state, future, roll)
    decision.resolved += decision.choices


@routine
def _peek(table: Table, bot: BotSettings, state: State, decision: Decision) -> None:
    """The one bot that is not blind: it values each swap on what will really fall."""
    future = scratch(State)
    for choice in range(decision.choices):
        duplicate(table, future, state)
        future.moves_left = UNLIMITED
        resolve(table, future, decision.swaps[choice], None)
        decision.values[choice] = RUINED if future.outcome > WON else value(table, bot, future)
    decision.resolved += decision.choices


@routine
def _think(table: Table, bot: BotSettings, state: State, decision: Decision) -> int:
    list_swaps(decision, state)
    if bot.sort == SOLVER:
        weigh_swaps(table, bot, state, decision, position_key(table, state), bot.futures)
    elif bot.sort == MCTS:
        search_tree(table, bot, state, decision, position_key(table, state))
    elif bot.sort == PEEK:
        _peek(table, bot, state, decision)
    elif bot.sort == PLAYER:
        weigh_noticed(table, bot, state, decision, _own_dice(state))
    else:
        _glance(table, bot, state, decision)
    return decision.swaps[best_choice(decision)]


@routine
def _any_move(state: State, dice: int) -> int:
    """A pair is one move, and is dragged either way."""
    if below(mix(dice + 1), count_moves(state)) < count(state.taps):
        return TAP | nth_of_two(state.taps, nowhere(), dice)
    swap = nth_of_two(state.swaps_right, state.swaps_down, dice)
    return swap | BACKWARDS * (is_two_way(state, swap) and mix(dice + 2) >> 31 == 1)


@kernel
def choose(table: Table, bot: BotSettings, state: State, decision: Decision) -> int:
    """A legal swap in a game that is not over. No bot looks at the moves left."""
    if bot.sort == RANDOM:
        if uses(table.arsenal.more_moves):
            return _any_move(state, _own_dice(state))
        return nth_of_two(state.swaps_right, state.swaps_down, _own_dice(state))
    return _think(table, bot, state, decision)
