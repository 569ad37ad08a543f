"""A move from the swap to the outcome, in the order in which docs/rules.md gives it."""

from tilewright.engine.kernel.cells import Cells, highest, nowhere
from tilewright.engine.kernel.charges import wear, with_codes
from tilewright.engine.kernel.conveying import convey
from tilewright.engine.kernel.damage import any_bare, any_opened, smash
from tilewright.engine.kernel.dealing import deal, redeal, reshuffle
from tilewright.engine.kernel.dispensing import Draws, begin_draws, deal_supplies
from tilewright.engine.kernel.falling import MOST_TURNS, arrived, fall, slide
from tilewright.engine.kernel.flowing import flow_down
from tilewright.engine.kernel.gifts import place_boosters, spend_moves, unmet
from tilewright.engine.kernel.habits import forget_hits, regrow, spread_and_make, tick
from tilewright.engine.kernel.journal import CONVEYED, DIED, SETTLED, SWAPPED, note
from tilewright.engine.kernel.machine.blocks import Memory, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import uses
from tilewright.engine.kernel.matching import (
    OPENING,
    any_move,
    any_shape,
    exchange,
    find_shapes,
    find_swaps,
    forget_swaps,
)
from tilewright.engine.kernel.refill import enter_core, refill
from tilewright.engine.kernel.rounds import strike_wave
from tilewright.engine.kernel.sorts import has, remaining
from tilewright.engine.kernel.state import (
    CHARGES,
    EXPIRED,
    LOST,
    NOTHING,
    PLAYING,
    RUNAWAY,
    STUCK,
    UNLIMITED,
    WON,
    State,
    Table,
    duplicate,
    empty,
)
from tilewright.engine.kernel.strike import Strike, begin
from tilewright.engine.kernel.tutoring import awaits_step, hold_to_step, set_key

MOST_WAVES, IMAGINED_WAVES = 1_000, 24


@kernel
def _settle(table: Table, state: State, journal: Memory | None) -> None:
    """The second half of a wave: fall and refill, and slide until nothing moves."""
    entered = False
    for turn in range(MOST_TURNS):
        fall(table, state, journal)
        drawn = refill(table, state, journal)
        if state.outcome != PLAYING:
            break
        if not entered and enter_core(table, state, highest(drawn), journal):
            entered = True
            if arrived(table, state):
                continue
        if not table.slides or (uses(table.clears_sliding) and any_shape(table, state)):
            break
        if not slide(table, state, turn, journal):
            break


@kernel
def _cascade(
    table: Table, state: State, strike: Strike, move: int, swapped: Cells, journal: Memory | None
) -> None:
    """All the waves of a move, and between them the conveyors' step and the end bonus."""
    most, draws, opening = state.imagined or MOST_WAVES, scratch(Draws), move & OPENING
    # A board that has been stirred gets a wave even with no shape, which counts unless it is idle.
    belts, stirred, lit = 0, opening, nowhere()
    strike.runs, strike.spare = 0, NOTHING
    strike.bonus_due = 0 if opening else table.arsenal.has_bonus
    if uses(table.flows):
        belts = 0 if opening else table.belt_count
        begin_draws(table, state, draws, not opening)
    while state.outcome == PLAYING:
        shapes = find_shapes(table, state)
        quiet = not shapes[0] | shapes[1] | shapes[2] | swapped | lit
        if quiet and not (uses(table.gate_count) and any_opened(table, state)):
            if not uses(belts | stirred | strike.bonus_due):
                return
            if not stirred:
                if not belts:
                    lit = spend_moves(table, state, strike, journal)
                    continue
                belts, moved = 0, convey(table, state)
                if moved:
                    note(journal, CONVEYED, 0, moved, nowhere(), state)
                    stirred = 1
                continue
            quiet = not any_bare(table, state)
            if quiet and not empty(table, state) | arrived(table, state):
                stirred = 0
                continue
        else:
            quiet = False
        if state.waves >= most and not quiet:
            state.outcome = RUNAWAY
            return
        state.waves += 1
        strike_wave(table, state, strike, shapes, move, swapped, lit, journal)
        if not uses(table.flows):
            _settle(table, state, journal)
        elif not flow_down(table, state, draws, journal):
            state.waves -= quiet
        note(journal, SETTLED, 0, nowhere(), nowhere(), state)
        swapped, stirred, lit = nowhere(), 0, with_codes(table, state, table.arsenal.lit)


@kernel
def _all_met(table: Table, state: State) -> bool:
    for objective in range(table.objectives):
        if remaining(table, state, objective):
            return False
    return table.objectives > 0


@kernel
def end_move(table: Table, state: State, earned: int) -> None:
    if table.refunds and not state.imagined:
        refund = earned + (state.waves >= table.deep_waves)
        state.moves_left = min(table.most_moves, state.moves_left + refund)
    met = _all_met(table, state)
    if met and not (table.plays_on and state.moves_left > 0):
        state.outcome = WON
    elif uses(table.are.ticking) and not table.never_stuck and tick(table, state):
        state.outcome = WON if met else EXPIRED
    elif state.moves_left <= 0:
        state.outcome = LOST
    elif uses(table.are.regrowing | table.are.spreading | table.are.making):
        if uses(table.are.regrowing):
            regrow(table, state)
        spread_and_make(table, state)


@routine
def resolve(table: Table, state: State, swap: int, journal: Memory | None) -> None:
    """Play a legal swap or tap, or the OPENING, up to the check for a dead board."""
    charges, swapped, strike = state.tally[CHARGES], nowhere(), scratch(Strike)
    if not uses(swap & OPENING):
        state.moves_played += 1
        state.moves_left -= 1
        swapped = exchange(table, state, swap)
    set_key(table, state)
    state.cleared, state.drawn, state.waves, state.hurt_sorts = nowhere(), nowhere(), 0, 0
    note(journal, SWAPPED, 0, swapped, nowhere(), state)
    _cascade(table, state, strike, swap, swapped, journal)
    forget_swaps(state)
    if uses(strike.spare - NOTHING):
        state.outcome = LOST if unmet(table, state, True) > 0 else WON
    elif uses(swap & OPENING):
        place_boosters(table, state)
    elif state.outcome == PLAYING:
        end_move(table, state, state.tally[CHARGES] - charges)
    if uses(table.are.restarting):
        forget_hits(table, state)
    if state.outcome == PLAYING:
        find_swaps(table, state)


@kernel
def imagine(table: Table, future: State, state: State, seed: int) -> None:
    """Copy a state as a bot may know it: other luck, and no queues, steps or count of moves."""
    duplicate(table, future, state)
    future.seed, future.imagined = seed, IMAGINED_WAVES
    future.moves_played, future.moves_left, future.free_from = 0, UNLIMITED, 0


@routine
def _deal_afresh(table: Table, state: State) -> bool:
    """Relaxed's way out: new tiles, and if those do not help, no more obstacles either."""
    strike = scratch(Strike)
    begin(strike, table, state)
    lit = with_codes(table, state, table.arsenal.lit)  # after a runaway; they become plain tiles
    wear(state, lit, 0)
    state.tiles, state.things = state.tiles | lit, state.things & ~lit
    for clearing in range(2):
        for index in range(table.sort_count * clearing):
            if has(table.are.obstacles, index):
                smash(table, state, strike, index, table.cells)
        cells = state.tiles | empty(table, state) if clearing else state.tiles
        state.worth[0] = state.worth[1] = nowhere()
        if deal(table, state, cells) and find_swaps(table, state):
            return True
    return False


@routine
def _revive(table: Table, state: State) -> None:
    revived = state.outcome == PLAYING and (
        (table.redeals > 0 and redeal(table, state)) or reshuffle(table, state)
    )
    if revived or (table.never_stuck and _deal_afresh(table, state)):
        state.outcome = PLAYING
        state.reshuffles += 1
    else:
        forget_swaps(state)
        state.outcome = STUCK


@kernel
def check_board(table: Table, state: State, journal: Memory | None) -> None:
    """Reshuffle a board on which no move is legal, or end the game. Then a step may be due."""
    dead = state.outcome == PLAYING and not any_move(state)
    if dead or (state.outcome == RUNAWAY and table.never_stuck):
        note(journal, DIED, 0, nowhere(), nowhere(), state)
        _revive(table, state)
    if uses(state.free_from):
        hold_to_step(table, state)


@kernel
def play(table: Table, state: State, swap: int, journal: Memory | None) -> None:
    """Play a legal swap in a real game."""
    if uses(awaits_step(state)) and swap != OPENING:
        swap = table.steps[state.moves_played]  # whichever way round it was dragged
    resolve(table, state, swap, journal)
    check_board(table, state, journal)


@kernel
def go_on(table: Table, state: State, journal: Memory | None) -> None:
    """Take up a lost game that has been given more moves."""
    state.outcome = PLAYING
    set_key(table, state)
    find_swaps(table, state)
    check_board(table, state, journal)


@kernel
def deal_opening(table: Table, state: State, seed: int) -> None:
    """Turn a painted state into an opening, which may be dead until `begin_play`."""
    state.seed, state.free_from = seed, table.free_from
    set_key(table, state)
    if table.dealt and not deal(table, state, table.dealt):
        state.outcome = STUCK
        return
    if uses(table.flow.deals):
        deal_supplies(table, state)
    if not table.opens_settled:
        place_boosters(table, state)
    find_swaps(table, state)


@kernel
def begin_play(table: Table, state: State) -> None:
    """A level that opens settled is ready only once OPENING has been played.

    The caller does that as it would a swap, so that opening boards needs no copy of the resolver.
    """
    if not table.opens_settled:
        check_board(table, state, None)
