"""Charges that no shape earns: boosters at the start, and the bonus at the end."""

from tilewright.engine.kernel.cells import Cells, any_one, nowhere
from tilewright.engine.kernel.charges import give
from tilewright.engine.kernel.journal import SPENT, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.sorts import plain, remaining
from tilewright.engine.kernel.state import NOTHING, SCORE, UNLIMITED, State, Table, charged
from tilewright.engine.kernel.strike import Strike
from tilewright.engine.refill_hash import BONUS, BOOSTER, below, pick


@routine
def _onto_any_tile(table: Table, state: State, code: int, bits: int) -> Cells:
    cell = plain(table, state)
    if cell:
        cell, state.used_chance = any_one(cell, bits), True
        give(table, state, cell, code)
    return cell


@kernel
def place_boosters(table: Table, state: State) -> None:
    for number in range(table.arsenal.booster_count):
        code = table.arsenal.boosters[number]
        _onto_any_tile(table, state, code, pick(state.key, BOOSTER, number))


@routine
def unmet(table: Table, state: State, scores: bool) -> int:
    """How many of the score objectives, or of the others, are not met; NOTHING with none."""
    found = NOTHING
    for objective in range(table.objectives):
        if (table.tallies[objective] == SCORE) == scores:
            found = max(found, 0) + (remaining(table, state, objective) > 0)
    return found


@kernel
def _bonus_earned(table: Table, state: State) -> bool:
    others, scores = unmet(table, state, False), unmet(table, state, True)
    if state.imagined or state.moves_left > UNLIMITED >> 1 or others > 0:
        return False
    return scores == 0 or (others == 0 and (scores == NOTHING or table.arsenal.bonus.wins == 1))


@routine
def spend_moves(table: Table, state: State, strike: Strike, journal: Memory | None) -> Cells:
    """A round of the end bonus, if one is due. Returns the charges that go off."""
    bonus, given, strike.bonus_due = table.arsenal.bonus, nowhere(), 0
    if strike.spare == NOTHING:
        if not _bonus_earned(table, state):
            return given
        strike.spare = state.moves_left
        state.tally[SCORE] += bonus.points * strike.spare
    if not bonus.charge_count:
        note(journal, SPENT, strike.spare, given, nowhere(), state)
        return given
    before = strike.spare
    while strike.spare and plain(table, state):
        place = below(pick(state.key, BONUS, 2 * strike.spare + 1), bonus.charge_count)
        bits = pick(state.key, BONUS, 2 * strike.spare)
        given |= _onto_any_tile(table, state, bonus.charges[place], bits)
        strike.spare -= 1
    strike.bonus_due = 0 < strike.spare < before
    note(journal, SPENT, before - strike.spare, given, nowhere(), state)
    return charged(state) & ~state.held
