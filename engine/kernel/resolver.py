"""A move from the swap to the outcome, in the order in which docs/rules.md gives it."""

from tilewright.engine.kernel.aftermath import go_off, leave
from tilewright.engine.kernel.cells import Cells, first, highest, nowhere
from tilewright.engine.kernel.charges import earn, extend, fire, past_covers
from tilewright.engine.kernel.conveying import convey
from tilewright.engine.kernel.damage import (
    Strike,
    any_bare,
    any_opened,
    begin,
    damage,
    damage_from_afar,
    sheltered,
    smash,
)
from tilewright.engine.kernel.dealing import deal, reshuffle
from tilewright.engine.kernel.dispensing import Draws, begin_draws
from tilewright.engine.kernel.falling import MOST_TURNS, arrived, fall, slide
from tilewright.engine.kernel.flowing import flow_down
from tilewright.engine.kernel.habits import spread_and_make, tick
from tilewright.engine.kernel.journal import (
    CLEARED,
    CONVEYED,
    DIED,
    HURT,
    LEFT,
    MATCHED,
    SETTLED,
    SWAPPED,
    note,
)
from tilewright.engine.kernel.machine.blocks import Memory, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit, uses
from tilewright.engine.kernel.matching import (
    exchange,
    find_swaps,
    forget_swaps,
    in_view,
    runs,
    shape_at,
    threes,
)
from tilewright.engine.kernel.refill import enter_core, refill
from tilewright.engine.kernel.sorts import has, remaining
from tilewright.engine.kernel.state import (
    CHARGES,
    EXPIRED,
    LOST,
    PLAYING,
    RUNAWAY,
    SCORE,
    STUCK,
    UNLIMITED,
    WON,
    State,
    Table,
    charged,
    duplicate,
    empty,
    of_kind,
    remove,
)
from tilewright.engine.refill_hash import SLIDE_SIDE, move_key, pick

TILE_POINTS, CHARGE_POINTS, TOP_MULTIPLIER = 20, 60, 6
MOST_WAVES, IMAGINED_WAVES = 1_000, 24
OPENING = 512  # in place of a swap: the waves before the first move


@kernel
def _clear(table: Table, state: State, cleared: Cells) -> int:
    """Count tiles and take them off the board. Returns their worth."""
    kinds = table.collected
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        state.tally[kind] += count(cleared & of_kind(state, kind))
    worth = tiles = count(cleared)
    if table.has_worth:
        worth += count(cleared & state.worth[0]) + count(cleared & state.worth[1])
    state.cleared |= cleared
    state.tiles_cleared += tiles
    state.worth_cleared += worth
    remove(table, state, cleared)
    return worth


@routine
def _extend_under_shapes(table: Table, state: State, strike: Strike) -> None:
    waiting = strike.matched
    while waiting:
        shape = shape_at(first(waiting), strike.row_threes, strike.column_threes)
        waiting &= ~shape
        extend(table, state, shape, state)


@kernel
def _strike(
    table: Table,
    state: State,
    row_threes: Cells,
    column_threes: Cells,
    swapped: Cells,
    journal: Memory | None,
) -> None:
    """The first half of a wave: find, fire, earn, clear and score, and what elements then do."""
    in_rows, in_columns = runs(row_threes, column_threes)
    hit = matched = in_rows | in_columns
    note(journal, MATCHED, 0, matched, nowhere(), state)
    if not swapped & ~(charged(state) & in_view(table, state)):
        hit |= swapped
    strike, covered = scratch(Strike), nowhere()
    if uses(table.sort_count):
        begin(strike, table, state)
        strike.row_threes, strike.column_threes = row_threes, column_threes
        strike.matched, strike.on, covered = matched, hit, sheltered(table, state)
        hit &= ~covered
        if uses(table.are.extending):
            _extend_under_shapes(table, state, strike)
    blasts, keepers, cleared = (nowhere(), nowhere(), nowhere()), nowhere(), nowhere()
    link, points, charges, earning = 0, 0, state.tally[CHARGES], table.earns_charges
    while True:
        # Firing comes first so that a keeper's old charge is spent before it wears the new one.
        hit, blasts, link = fire(table, state, hit, blasts, keepers, link, journal)
        if earning:
            keepers = earn(state, row_threes, column_threes, swapped, covered, journal)
        going = hit & state.tiles & ~keepers
        if uses(table.are.struck | table.are.marks | table.are.travelling):
            strike.beam, strike.burst, strike.prism = blasts
            strike.struck, strike.lost = hit & state.tiles, going
            damage(table, state, strike)
        points += TILE_POINTS * _clear(table, state, going)
        cleared |= going
        if not uses(table.are.reacting):
            break
        damage_from_afar(table, state, strike)
        if not go_off(table, state, strike, link, journal):
            break
        blasts = strike.beam & ~keepers, strike.burst & ~keepers, strike.prism & ~keepers
        hit, link, earning = past_covers(table, state, blasts), link + 1, 0
    points += CHARGE_POINTS * (state.tally[CHARGES] - charges)
    multiplier = min(state.waves, TOP_MULTIPLIER)
    state.tally[SCORE] += (points + strike.points if table.sort_count else points) * multiplier
    note(journal, CLEARED, multiplier, cleared, nowhere(), state)
    if journal is not None:
        for index in range(table.sort_count):
            wounds = strike.wounds[index]
            if wounds.hurt:
                note(journal, HURT, index, wounds.hurt, wounds.gone, state)
    if uses(table.are.leaving):
        note(journal, LEFT, 0, leave(table, state, strike), nowhere(), state)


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
        if not table.slides:
            break
        right_first = pick(state.key, SLIDE_SIDE, state.waves * MOST_TURNS + turn) >> 31 == 1
        if not slide(table, state, right_first, journal):
            break


@kernel
def _cascade(
    table: Table, state: State, swapped: Cells, opening: int, journal: Memory | None
) -> None:
    """All the waves of a move, and the conveyors' step between them."""
    most, draws = state.imagined or MOST_WAVES, scratch(Draws)
    # A board that has been stirred gets a wave even with no shape, which counts unless it is idle.
    belts, stirred = 0, opening
    if uses(table.flows):
        belts = 0 if opening else table.belt_count
        begin_draws(table, state, draws, not opening)
    while state.outcome == PLAYING:
        row_threes, column_threes = threes(table, state)
        quiet = not row_threes | column_threes | swapped
        if quiet and not (uses(table.gate_count) and any_opened(table, state)):
            if not uses(belts | stirred):
                return
            if not stirred:
                belts, moved = 0, convey(table, state)
                if moved:
                    note(journal, CONVEYED, 0, moved, nowhere(), state)
                    stirred = 1
                continue
            quiet = not any_bare(table, state)
            if quiet and not empty(table, state) | arrived(table, state):
                return
        else:
            quiet = False
        if state.waves >= most and not quiet:
            state.outcome = RUNAWAY
            return
        state.waves += 1
        _strike(table, state, row_threes, column_threes, swapped, journal)
        if not uses(table.flows):
            _settle(table, state, journal)
        elif not flow_down(table, state, draws, journal):
            state.waves -= quiet
        note(journal, SETTLED, 0, nowhere(), nowhere(), state)
        swapped, stirred = nowhere(), 0


@kernel
def _all_met(table: Table, state: State) -> bool:
    for objective in range(table.objectives):
        if remaining(table, state, objective):
            return False
    return table.objectives > 0


@kernel
def _end_move(table: Table, state: State, earned: int) -> None:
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
    elif uses(table.are.spreading | table.are.making):
        spread_and_make(table, state)


@routine
def resolve(table: Table, state: State, swap: int, journal: Memory | None) -> None:
    """Play a legal swap, or the OPENING, up to the check for a dead board."""
    charges, swapped = state.tally[CHARGES], nowhere()
    if not uses(swap & OPENING):
        state.moves_played += 1
        state.moves_left -= 1
        swapped = exchange(table, state, swap)
    state.key = move_key(state.seed, state.moves_played)
    state.cleared, state.drawn, state.waves, state.hurt_sorts = nowhere(), nowhere(), 0, 0
    note(journal, SWAPPED, 0, swapped, nowhere(), state)
    _cascade(table, state, swapped, swap & OPENING, journal)
    forget_swaps(state)
    if state.outcome == PLAYING and not uses(swap & OPENING):
        _end_move(table, state, state.tally[CHARGES] - charges)
    if state.outcome == PLAYING:
        find_swaps(table, state)


@kernel
def imagine(table: Table, future: State, state: State, seed: int) -> None:
    """Copy a state as a bot may know it: other luck, no queues, and no count of the moves."""
    duplicate(table, future, state)
    future.seed, future.imagined = seed, IMAGINED_WAVES
    future.moves_played, future.moves_left = 0, UNLIMITED


@routine
def _deal_afresh(table: Table, state: State) -> bool:
    """Relaxed's way out: new tiles, and if those do not help, no more obstacles either."""
    strike = scratch(Strike)
    begin(strike, table, state)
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
    revived = state.outcome == PLAYING and reshuffle(table, state)
    if revived or (table.never_stuck and _deal_afresh(table, state)):
        state.outcome = PLAYING
        state.reshuffles += 1
    else:
        forget_swaps(state)
        state.outcome = STUCK


@kernel
def check_board(table: Table, state: State, journal: Memory | None) -> None:
    """Reshuffle a board on which no swap is legal, or end the game."""
    dead = state.outcome == PLAYING and not state.swaps_right | state.swaps_down
    if dead or (state.outcome == RUNAWAY and table.never_stuck):
        note(journal, DIED, 0, nowhere(), nowhere(), state)
        _revive(table, state)


@kernel
def play(table: Table, state: State, swap: int, journal: Memory | None) -> None:
    """Play a legal swap in a real game."""
    resolve(table, state, swap, journal)
    check_board(table, state, journal)


@kernel
def deal_opening(table: Table, state: State, seed: int) -> None:
    """Turn a painted state into an opening, which may be dead until `begin_play`."""
    state.seed, state.key = seed, move_key(seed, 0)
    if table.dealt and not deal(table, state, table.dealt):
        state.outcome = STUCK
    else:
        find_swaps(table, state)


@kernel
def begin_play(table: Table, state: State) -> None:
    """A level that opens settled is ready only once OPENING has been played.

    The caller does that as it would a swap, so that opening boards needs no copy of the resolver.
    """
    if not table.opens_settled:
        check_board(table, state, None)
