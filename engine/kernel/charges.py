"""Reading and writing the charges on the board, and what they reach."""

from tilewright.engine.kernel.arsenal import ALL, CODES, OF_KIND, PAIRS, Effect
from tilewright.engine.kernel.cells import Cells, around, beside, first, if_any, nowhere, whole_rows
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import (
    count,
    down,
    left,
    lowest_bit,
    right,
    up,
    uses,
    where_set,
)
from tilewright.engine.kernel.sorts import has, having
from tilewright.engine.kernel.state import State, Table, charged, of_kind


@kernel
def of_charge(state: State, code: int) -> Cells:
    cells = ~nowhere()
    for bit in range(4):
        cells &= state.charges[bit] ^ ((code >> bit & 1) - 1)
    return cells


@routine
def _with_codes(table: Table, state: State, codes: int) -> Cells:
    if codes == table.arsenal.codes:
        return charged(state)
    cells = nowhere()
    while codes:
        cells |= of_charge(state, lowest_bit(codes))
        codes &= codes - 1
    return cells


@kernel
def with_codes(table: Table, state: State, codes: int) -> Cells:
    """The cells of a set of charges."""
    return _with_codes(table, state, codes) if uses(codes) else nowhere()


@kernel
def code_at(state: State, cell: Cells) -> int:
    code = 0
    for bit in range(4):
        code |= if_any(state.charges[bit] & cell) & 1 << bit
    return code


@kernel
def line_of(table: Table, one: int, other: int) -> int:
    """The number of two charges' line in the pair table, or 0."""
    return table.arsenal.line_of[CODES * one + other]


@kernel
def wear(state: State, cells: Cells, code: int) -> None:
    """In place of any charge that these pieces had."""
    for bit in range(4):
        state.charges[bit] = state.charges[bit] & ~cells | cells & -(code >> bit & 1)


@kernel
def drop_kind(state: State, cells: Cells) -> None:
    """Make pieces of their own of the charges on these tiles."""
    state.tiles &= ~cells
    state.things |= cells
    for bit in range(3):
        state.kind[bit] &= ~cells
    for step in range(2):
        state.worth[step] &= ~cells


@routine
def give(table: Table, state: State, tiles: Cells, code: int) -> None:
    wear(state, tiles, code)
    if has(table.arsenal.kindless, code):
        drop_kind(state, tiles)


@routine
def count_charge(table: Table, state: State, what: int, code: int, partner: int) -> None:
    for number in range(table.arsenal.count_total):
        it = table.arsenal.counts[number]
        fits = has(it.charges, code) and has(it.partners, partner)
        if what == PAIRS:
            fits |= has(it.charges, partner) and has(it.partners, code)
        state.tally[it.tally] += fits and it.what == what


@routine
def _beam_until_stopped(table: Table, state: State, rows: Cells, columns: Cells) -> Cells:
    stops = having(table, state, table.are.stopping & ~table.are.walls)
    across = having(table, state, table.are.stopping & table.are.walls & ~table.are.twins)
    along = having(table, state, table.are.stopping & table.are.twins)
    east, west, south, north, reached = rows, rows, columns, columns, rows | columns
    while east | west | south | north:
        east, west = right(east & ~across), left(west) & ~across
        south, north = down(south & ~along), up(north) & ~along
        reached |= east | west | south | north
        east, west, south, north = east & ~stops, west & ~stops, south & ~stops, north & ~stops
    return reached


@routine
def beams_of(table: Table, state: State, effect: Effect, cells: Cells) -> Cells:
    rows, columns = cells & -int(effect.rows > 0), cells & -int(effect.columns > 0)
    for _ in range(effect.rows >> 1):
        rows |= up(rows) | down(rows)
    for _ in range(effect.columns >> 1):
        columns |= left(columns) | right(columns)
    if uses(table.are.stopping):
        return _beam_until_stopped(table, state, rows, columns) & table.cells
    return (whole_rows(rows) | where_set(columns)) & table.cells


@kernel
def area_of(table: Table, effect: Effect, cells: Cells) -> Cells:
    square, diamond = cells & -int(effect.square > 0), cells & -int(effect.diamond > 0)
    for _ in range(effect.square):
        square = around(square)
    for _ in range(effect.diamond):
        diamond |= beside(diamond)
    return (square | diamond) & table.cells


@routine
def kin_of(table: Table, state: State, cells: Cells) -> Cells:
    """All tiles of the kinds that are in these cells; with none there, those of the commonest."""
    kin, commonest = nowhere(), nowhere()
    for kind in range(table.kinds):
        tiles = of_kind(state, kind)
        kin |= tiles & if_any(tiles & cells)
        if not cells & state.tiles and count(tiles) > count(commonest):
            commonest = tiles
    return kin | commonest


@routine
def reach_of(table: Table, state: State, firing: Cells) -> Cells:
    """These charges, and what they would hit that is not left to chance."""
    reached = firing
    while firing:
        code = code_at(state, first(firing))
        effect, cells = table.arsenal.effects[code], firing & of_charge(state, code)
        firing &= ~cells
        reached |= area_of(table, effect, cells)
        if effect.rows | effect.columns:
            reached |= beams_of(table, state, effect, cells)
        if effect.calls == OF_KIND:
            reached |= kin_of(table, state, cells)
        elif effect.calls == ALL:
            reached |= state.tiles
    return reached
