"""The first half of a wave: fire, earn, clear and score, and what elements then do."""

from tilewright.engine.kernel.aftermath import go_off
from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.charges import drop_kind, with_codes
from tilewright.engine.kernel.damage import blow, damage, damage_from_afar, sheltered
from tilewright.engine.kernel.earning import earn, notable, score_runs
from tilewright.engine.kernel.firing import extend, fire, play_charges
from tilewright.engine.kernel.journal import CLEARED, HURT, LEFT, MATCHED, note
from tilewright.engine.kernel.leaving import leave
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit, uses
from tilewright.engine.kernel.matching import Shapes, in_shapes
from tilewright.engine.kernel.state import SCORE, State, Table, charged, of_kind, remove
from tilewright.engine.kernel.strike import Strike, begin, begin_round, next_shape


@kernel
def _worth(table: Table, state: State, pieces: Cells) -> int:
    if table.has_worth:
        return count(pieces) + count(pieces & state.worth[0]) + count(pieces & state.worth[1])
    return count(pieces)


@kernel
def _count_cleared(table: Table, state: State, cleared: Cells, collected: Cells) -> int:
    """Returns their worth."""
    kinds, worth = table.collected, _worth(table, state, cleared)
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        state.tally[kind] += count(collected & of_kind(state, kind))
    state.cleared |= cleared
    state.tiles_cleared += count(cleared)
    state.worth_cleared += worth
    return worth


@routine
def _extend_under_shapes(table: Table, state: State, strike: Strike) -> None:
    waiting = strike.matched
    while waiting:
        shape = next_shape(strike, waiting)
        waiting &= ~shape
        extend(table, state, shape, state)


@routine
def _blow_on(table: Table, state: State, strike: Strike, on: Cells, bordering: Cells) -> None:
    blow(table, state, strike, on, bordering, (nowhere(), nowhere(), nowhere()), nowhere())


@routine
def _blows_of_shapes(table: Table, state: State, strike: Strike) -> Cells:
    """Returns the tiles that covers kept from those, or keep from the move's own blow."""
    waiting, bordering, covered = strike.matched, strike.matched, nowhere()
    while waiting:
        shape = next_shape(strike, waiting)
        waiting &= ~shape
        if table.arsenal.fizzles and shape & charged(state):
            bordering = nowhere()
        covered |= sheltered(table, state) & shape
        _blow_on(table, state, strike, shape, shape & bordering)
    return covered | sheltered(table, state) & ~strike.matched


@kernel
def _clear(
    table: Table, state: State, strike: Strike, going: Cells, keepers: Cells, worn: Cells
) -> None:
    """`worn` is where there were charges before any was earned."""
    points = table.arsenal.points
    counted = going | keepers & -table.arsenal.keeper_cleared
    worth = _count_cleared(table, state, counted, counted & ~(worn & -points.plain_only))
    blasted = _worth(table, state, counted & ~strike.matched)
    strike.shape_points += points.tile * (worth - blasted)
    strike.points += points.blasted * blasted
    remove(table, state, going)
    if uses(table.arsenal.kindless):
        drop_kind(state, keepers & with_codes(table, state, table.arsenal.kindless))


@routine
def _rounds(
    table: Table, state: State, strike: Strike, move: int, earning: Cells, journal: Memory | None
) -> None:
    armed, covered, pair, cleared = charged(state), nowhere(), nowhere(), nowhere()
    begin(strike, table, state)
    if uses(table.are.extending):
        _extend_under_shapes(table, state, strike)
    if uses(table.blows):
        covered = _blows_of_shapes(table, state, strike)
    elif uses(table.are.covers):
        covered = sheltered(table, state)
    if uses(table.arsenal.points.run):
        score_runs(table, strike)
    strike.hit = strike.live = strike.matched & ~covered | strike.forced
    if strike.swapped & armed:
        pair = play_charges(table, state, strike, move, covered)
        if uses(table.blows):
            _blow_on(table, state, strike, strike.on & ~strike.matched, nowhere())
    while True:
        # Firing comes first so that a keeper's old charge is spent before it wears the new one.
        if strike.live & charged(state):
            fire(table, state, strike, pair, journal)
        worn, keepers = charged(state), nowhere()
        if earning:
            keepers = earn(table, state, strike, earning, covered | strike.kept, armed, journal)
            strike.kept |= keepers
        strike.struck = strike.hit & (state.tiles | worn)
        strike.lost = going = strike.struck & ~strike.kept
        if uses(table.are.struck | table.are.marks | table.are.travelling):
            damage(table, state, strike)
        _clear(table, state, strike, going, keepers, worn)
        cleared |= going
        if not uses(table.are.reacting):
            break
        damage_from_afar(table, state, strike)
        if not go_off(table, state, strike, journal):
            break
        pair = earning = nowhere()
    points = table.arsenal.points
    multiplier = min(state.waves, points.most)
    state.tally[SCORE] += strike.shape_points * multiplier + strike.run_points
    state.tally[SCORE] += strike.points * (1 if points.shapes_only else multiplier)
    note(journal, CLEARED, multiplier, cleared, nowhere(), state)
    if journal is not None:
        for index in range(table.sort_count):
            wounds = strike.wounds[index]
            if wounds.hurt:
                note(journal, HURT, index, wounds.hurt, wounds.gone, state)
    if uses(table.are.leaving):
        note(journal, LEFT, 0, leave(table, state, strike), nowhere(), state)


@kernel
def strike_wave(
    table: Table,
    state: State,
    strike: Strike,
    shapes: Shapes,
    move: int,
    swapped: Cells,
    lit: Cells,
    journal: Memory | None,
) -> None:
    matched = in_shapes(shapes)
    note(journal, MATCHED, 0, matched, nowhere(), state)
    earning = notable(table, shapes, matched)
    if uses(table.sort_count) or earning | (matched | swapped | lit) & charged(state):
        strike.row_threes, strike.column_threes, strike.squares = shapes
        strike.swapped, strike.forced = swapped, lit
        begin_round(strike, matched)
        _rounds(table, state, strike, move, earning, journal)
        return
    # Most waves only clear plain tiles.
    points = table.arsenal.points
    multiplier = min(state.waves, points.most)
    state.tally[SCORE] += points.tile * multiplier * _count_cleared(table, state, matched, matched)
    remove(table, state, matched)
    note(journal, CLEARED, multiplier, matched, nowhere(), state)
