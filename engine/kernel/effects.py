"""One effect going off."""

from tilewright.engine.kernel.arsenal import ALL, AT_RANDOM, OF_KIND, ON_PATH, Effect
from tilewright.engine.kernel.cells import Cells, any_one, first, nowhere, only, take, towards
from tilewright.engine.kernel.charges import area_of, beams_of, give, kin_of, wear, with_codes
from tilewright.engine.kernel.damage import blow
from tilewright.engine.kernel.journal import FIRED, FLEW, REACHED, TURNED, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, uses
from tilewright.engine.kernel.seeking import target
from tilewright.engine.kernel.sorts import having, plain
from tilewright.engine.kernel.state import BY_BEAM, BY_BURST, BY_PRISM, State, Table, charged
from tilewright.engine.kernel.strike import Strike, choice
from tilewright.engine.refill_hash import below


@routine
def _land(
    table: Table, state: State, strike: Strike, beam: Cells, burst: Cells, prism: Cells, quiet: int
) -> None:
    spared, immune = strike.kept, with_codes(table, state, table.arsenal.spared)
    if uses(table.arsenal.spared):
        spared |= immune & ~having(table, state, table.are.covers)
    beam, burst, prism = beam & ~spared, burst & ~spared, prism & ~spared
    blasts = beam, burst, prism
    strike.beam |= beam
    strike.burst |= burst
    strike.prism |= prism
    if uses(table.are.covers):
        beam &= ~having(table, state, table.are.sheltering[BY_BEAM])
        burst &= ~having(table, state, table.are.sheltering[BY_BURST])
        prism &= ~having(table, state, table.are.sheltering[BY_PRISM])
    hit = (beam | burst | prism) & ~immune
    strike.hit |= hit
    strike.live |= hit & quiet - 1
    if uses(table.blows) and blasts[0] | blasts[1] | blasts[2]:
        blow(table, state, strike, nowhere(), nowhere(), blasts, nowhere())


@kernel
def _way(state: State, strike: Strike, own: Cells) -> int:
    """The way in which a charge was swapped, or else any."""
    for way in range(4):
        if own & strike.swapped & towards(strike.swapped, way):
            return way
    return below(choice(state, strike, 4), 4)


@routine
def _picked(
    table: Table, state: State, strike: Strike, effect: Effect, cell: Cells, way: int, free: Cells
) -> Cells:
    fresh, picked = plain(table, state) & free & ~(strike.hit | strike.kept), nowhere()
    while fresh and cell and (not effect.count or count(picked) < effect.count):
        if effect.calls == AT_RANDOM:
            cell = any_one(fresh, choice(state, strike, count(fresh)))
        else:
            cell = towards(cell, way)
        picked, fresh = picked | cell & fresh, fresh & ~cell
    return picked


@routine
def _turn(
    table: Table,
    state: State,
    strike: Strike,
    effect: Effect,
    tiles: Cells,
    way: int,
    journal: Memory | None,
) -> None:
    while tiles:
        number, tiles = take(tiles)
        place = (effect.turn_count - 1) * (way & 1)
        if effect.calls != ON_PATH and effect.turn_count > 1:
            place = below(choice(state, strike, effect.turn_count), effect.turn_count)
        if effect.waits and not only(number) & strike.hit:
            give(table, state, only(number), effect.turns[place])
        else:  # it keeps its kind until it goes, since it may yet be its shape's keeper
            wear(state, only(number), effect.turns[place])
            strike.forced |= only(number) & effect.waits - 1
        note(journal, TURNED, effect.turns[place], only(number), nowhere(), state)


@routine
def _seek(
    table: Table, state: State, strike: Strike, effect: Effect, free: Cells, journal: Memory | None
) -> Cells:
    reached, carried = nowhere(), table.arsenal.effects[effect.carries]
    for _ in range(effect.seekers):
        taken = strike.on | strike.beam | strike.burst | strike.prism | strike.hit | strike.kept
        taken |= with_codes(table, state, table.arsenal.spared)
        cell = target(table, state, strike, free & ~taken)
        if not cell:
            break
        beam = beams_of(table, state, carried, cell) & free
        burst = (area_of(table, carried, cell) | cell) & free
        _land(table, state, strike, beam, burst, nowhere(), effect.quiet)
        note(journal, FLEW, 0, cell, beam | burst, state)
        reached |= beam | burst
    return reached


@routine
def set_off(
    table: Table,
    state: State,
    strike: Strike,
    effect: Effect,
    cells: Cells,
    own: Cells,
    free: Cells,
    what: int,
    journal: Memory | None,
) -> Cells:
    """Fire an effect from some cells at the `free` ones, and return all that it reached.

    `own` is the charge that fires, or a pair's first, and no cell for an element. `what` is from
    `journal.fired`.
    """
    beam, called, way = nowhere(), nowhere(), 0
    if effect.rows | effect.columns:
        beam = beams_of(table, state, effect, cells) & free
    burst = area_of(table, effect, cells) & free
    _land(table, state, strike, beam, burst, nowhere(), effect.quiet)
    if effect.calls == OF_KIND:
        lender = strike.swapped & ~own & state.tiles
        called = kin_of(table, state, lender if own & strike.borrower and lender else own) & free
    elif effect.calls == ALL:
        called = (state.tiles | charged(state) & state.things) & free
    elif effect.calls:
        way = _way(state, strike, own) if effect.calls == ON_PATH else 0
        called = _picked(table, state, strike, effect, first(cells), way, free)
    reached, turned = beam | burst, called
    if uses(effect.turn_count):  # before the call's own blow takes any cover off
        turned &= plain(table, state) & ~strike.kept
        turned &= ~having(table, state, table.are.sheltering[BY_PRISM])
    if called and not effect.waits:
        _land(table, state, strike, nowhere(), nowhere(), called, effect.quiet)
        reached |= called
    note(journal, FIRED, what, cells, reached, state)
    note(journal, REACHED, 0, beam, called, state)
    if uses(effect.turn_count):
        _turn(table, state, strike, effect, turned, way, journal)
    if uses(effect.seekers):
        reached |= _seek(table, state, strike, effect, free, journal)
    if uses(effect.lit) and own:
        wear(state, cells, effect.lit)
        strike.kept |= cells
    return reached
