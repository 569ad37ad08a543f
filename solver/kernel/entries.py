"""Many boards of one level, opened and played in one call."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.machine.blocks import Block, Memory, Row, is_raised, view
from tilewright.engine.kernel.machine.compiler import entry, kernel
from tilewright.engine.kernel.matching import OPENING, count_moves, is_legal
from tilewright.engine.kernel.resolver import begin_play, deal_opening, play
from tilewright.engine.kernel.sorts import remaining
from tilewright.engine.kernel.state import CHARGES, PLAYING, SCORE, State, Table, duplicate
from tilewright.solver.kernel.players import choose
from tilewright.solver.kernel.roster import member_of
from tilewright.solver.kernel.settings import BotSettings, Decision

Numbers = NDArray[np.int64]

BOT_CHOOSES = -1

_member_of = kernel(member_of)


class Play(Block):
    """One play so far. `waves`, `choices` and `resolved` are totals over its moves."""

    index: int
    seed: int
    outcome: int
    moves: int
    score: int
    tiles: int
    worth: int
    reshuffles: int
    resolved: int
    charges: int
    waves: int
    choices: int
    progress: Annotated[Row[int], 16]
    remaining: Annotated[Row[int], 16]


@kernel
def _sum_up(row: Play, table: Table, state: State) -> None:
    row.outcome, row.moves, row.reshuffles = state.outcome, state.moves_played, state.reshuffles
    row.score, row.charges = state.tally[SCORE], state.tally[CHARGES]
    row.tiles, row.worth = state.tiles_cleared, state.worth_cleared
    for objective in range(table.objectives):
        row.progress[objective] = state.tally[table.tallies[objective]]
        row.remaining[objective] = remaining(table, state, objective)


@entry
def open_boards(tables: Memory, painted: Memory, states: Memory, rows: Memory, boards: int) -> None:
    """Open each board with the seed in its row."""
    table = view(Table, tables, 0)
    for board in range(boards):
        state, row = view(State, states, board), view(Play, rows, board)
        duplicate(table, state, view(State, painted, 0))
        deal_opening(table, state, row.seed)
        begin_play(table, state)
        _sum_up(row, table, state)


@entry
def play_boards(
    tables: Memory,
    bots: Memory,
    decisions: Memory,
    states: Memory,
    rows: Memory,
    swaps: Numbers,
    moves: int,
    stop: Memory,
) -> None:
    """Play up to `moves` moves on each board that is not over.

    A board's swap is its number in `swaps`, or the bot's choice where that is BOT_CHOOSES. The
    last swap played is written back. An illegal swap changes nothing. OPENING is played as a swap.
    """
    table, decision = view(Table, tables, 0), view(Decision, decisions, 0)
    members = view(BotSettings, bots, 0).members
    for board in range(len(swaps)):
        state, row, given = view(State, states, board), view(Play, rows, board), swaps[board]
        bot = view(BotSettings, bots, _member_of(state.seed, members))
        decision.resolved = 0
        for _ in range(moves):
            if state.outcome != PLAYING or is_raised(stop):
                break
            if given != BOT_CHOOSES and given != OPENING and not is_legal(state, given):
                break
            swaps[board] = choose(table, bot, state, decision) if given == BOT_CHOOSES else given
            row.choices += count_moves(state)
            play(table, state, swaps[board], None)
            row.waves += state.waves
            row.resolved += 1
        row.resolved += decision.resolved
        _sum_up(row, table, state)
