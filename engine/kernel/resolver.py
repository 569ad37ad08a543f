"""A move from the swap to the outcome, in the order in which docs/rules.md gives it."""

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.charges import earn, fire
from tilewright.engine.kernel.dealing import deal, reshuffle
from tilewright.engine.kernel.falling import fall, slide
from tilewright.engine.kernel.journal import CLEARED, DIED, MATCHED, SETTLED, SWAPPED, note
from tilewright.engine.kernel.machine.blocks import Memory, copy
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit
from tilewright.engine.kernel.matching import exchange, find_swaps, forget_swaps, runs, threes
from tilewright.engine.kernel.obstacles import damage, grow_moss, peel
from tilewright.engine.kernel.refill import enter_core, refill
from tilewright.engine.kernel.state import (
    CHARGES,
    LOST,
    MOSS,
    PLAYING,
    RUNAWAY,
    SCORE,
    STUCK,
    UNLIMITED,
    WON,
    State,
    Table,
    blocked,
    charged,
    empty,
    of_kind,
    remaining,
    remove,
)
from tilewright.engine.mode import ENDLESS_DEEP_WAVES, ENDLESS_MOST
from tilewright.engine.refill_hash import SLIDE_SIDE, move_key, pick

TILE_POINTS, CHARGE_POINTS, TOP_MULTIPLIER = 20, 60, 6
MOST_WAVES, IMAGINED_WAVES = 1_000, 24
MOST_ROUNDS = 16 * 256  # every round moves a piece down a row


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
    remove(state, cleared)
    return worth


@kernel
def strike(
    table: Table,
    state: State,
    row_threes: Cells,
    column_threes: Cells,
    swapped: Cells,
    journal: Memory | None,
) -> None:
    """The first half of a wave: find, fire, earn, clear and score."""
    in_rows, in_columns = runs(row_threes, column_threes)
    hit = matched = in_rows | in_columns
    note(journal, MATCHED, 0, matched, nowhere(), state)
    if not swapped & ~charged(state):
        hit |= swapped
    # Firing comes first here so that a keeper's old charge is spent before it wears the new one.
    hit, blasted = fire(table, state, hit, journal)
    keepers, charges = nowhere(), state.tally[CHARGES]
    if table.earns_charges:
        keepers = earn(state, row_threes, column_threes, swapped, journal)
    struck = hit & ~(state.cores | state.locks | blocked(table, state))
    if table.has_jelly:
        peel(state, struck)
    if table.has_obstacles:
        damage(state, matched, hit, blasted)
    cleared = struck & state.tiles & ~keepers
    points = TILE_POINTS * _clear(table, state, cleared)
    points += CHARGE_POINTS * (state.tally[CHARGES] - charges)
    multiplier = min(state.waves, TOP_MULTIPLIER)
    state.tally[SCORE] += points * multiplier
    note(journal, CLEARED, multiplier, cleared, nowhere(), state)


@kernel
def _settle(table: Table, state: State, journal: Memory | None) -> None:
    """The second half of a wave: fall and refill, and slide until nothing moves."""
    entered = False
    for turn in range(MOST_ROUNDS):
        fall(table, state, journal)
        drawn = refill(table, state, journal)
        if state.outcome != PLAYING:
            break
        if not entered and enter_core(table, state, drawn, journal):
            entered = True
            if state.cores & table.floor:
                continue
        if not table.slides:
            break
        right_first = pick(state.key, SLIDE_SIDE, state.waves * MOST_ROUNDS + turn) >> 31 == 1
        if not slide(table, state, right_first, journal):
            break
    note(journal, SETTLED, 0, nowhere(), nowhere(), state)


@kernel
def _cascade(table: Table, state: State, swapped: Cells, journal: Memory | None) -> None:
    most = state.imagined or MOST_WAVES
    while state.outcome == PLAYING:
        row_threes, column_threes = threes(state)
        if not row_threes | column_threes | swapped:
            return
        if state.waves == most:
            state.outcome = RUNAWAY
            return
        state.waves += 1
        strike(table, state, row_threes, column_threes, swapped, journal)
        _settle(table, state, journal)
        swapped = nowhere()


@kernel
def _all_met(table: Table, state: State) -> bool:
    for objective in range(table.objectives):
        if remaining(table, state, objective):
            return False
    return table.objectives > 0


@routine
def resolve(table: Table, state: State, swap: int, journal: Memory | None) -> None:
    """Play a legal swap up to the check for a dead board."""
    charges, moss = state.tally[CHARGES], state.tally[MOSS]
    state.moves_played += 1
    state.moves_left -= 1
    state.key = move_key(state.seed, state.moves_played)
    state.cleared, state.drawn, state.waves = nowhere(), nowhere(), 0
    swapped = exchange(state, swap)
    note(journal, SWAPPED, 0, swapped, nowhere(), state)
    _cascade(table, state, swapped, journal)
    forget_swaps(state)
    if state.outcome != PLAYING:
        return
    if table.refunds and not state.imagined:
        refund = state.tally[CHARGES] - charges + (state.waves >= ENDLESS_DEEP_WAVES)
        state.moves_left = min(ENDLESS_MOST, state.moves_left + refund)
    if _all_met(table, state) and not (table.plays_on and state.moves_left > 0):
        state.outcome = WON
    elif state.moves_left <= 0:
        state.outcome = LOST
    else:
        if table.has_obstacles and state.tally[MOSS] == moss:
            grow_moss(state, journal)
        find_swaps(table, state)


@kernel
def imagine(future: State, state: State, seed: int) -> None:
    """Copy a state as a bot may know it: other luck, no queues, and no count of the moves."""
    copy(future, state)
    future.seed, future.imagined = seed, IMAGINED_WAVES
    future.moves_played, future.moves_left = 0, UNLIMITED


@routine
def _deal_afresh(table: Table, state: State) -> bool:
    """Relaxed's way out: new tiles, and if those do not help, no more obstacles either."""
    for clearing in range(2):
        if clearing:
            for _ in range(5):
                damage(state, nowhere(), table.cells, table.cells)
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
    """Turn a painted state into an opening, which may be dead until `check_board`."""
    state.seed, state.key = seed, move_key(seed, 0)
    if table.dealt and not deal(table, state, table.dealt):
        state.outcome = STUCK
    else:
        find_swaps(table, state)
