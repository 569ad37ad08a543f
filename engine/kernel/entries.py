"""The resolver as Python calls it."""

from tilewright.engine.kernel.machine.blocks import Memory, view
from tilewright.engine.kernel.machine.compiler import brief_entry
from tilewright.engine.kernel.matching import (
    GO_ON,
    OPENING,
    find_shapes,
    find_swaps,
    in_shapes,
    is_legal,
)
from tilewright.engine.kernel.resolver import begin_play, deal_opening, go_on, play
from tilewright.engine.kernel.sight import Seen, see
from tilewright.engine.kernel.state import PLAYING, State, Table, duplicate
from tilewright.engine.kernel.tutoring import hold_to_step


@brief_entry
def open_game(tables: Memory, states: Memory, seed: int, dealt: Memory) -> None:
    """Start a game from its painted state; `dealt` gets the state before any reshuffle."""
    table, state = view(Table, tables, 0), view(State, states, 0)
    deal_opening(table, state, seed)
    duplicate(table, view(State, dealt, 0), state)
    begin_play(table, state)


@brief_entry
def scan_board(tables: Memory, states: Memory, found: Memory) -> None:
    """Find the legal swaps of a state that Python wrote. Its shapes go first in `found`."""
    table, state = view(Table, tables, 0), view(State, states, 0)
    view(Seen, found, 0).planes[0] = in_shapes(find_shapes(table, state))
    if state.outcome == PLAYING:
        find_swaps(table, state)
        hold_to_step(table, state)


@brief_entry
def see_board(tables: Memory, states: Memory, seen: Memory) -> None:
    see(view(Seen, seen, 0), view(Table, tables, 0), view(State, states, 0))


@brief_entry
def try_swap(tables: Memory, states: Memory, swap: int, journal: Memory) -> bool:
    """Play a swap if it is legal. With no room in the journal, nothing is recorded."""
    table, state = view(Table, tables, 0), view(State, states, 0)
    if swap == GO_ON:
        go_on(table, state, journal)
        return True
    if swap != OPENING and not is_legal(state, swap):
        return False
    play(table, state, swap, journal)
    return True
