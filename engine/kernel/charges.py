"""Earning charges, and firing them."""

from tilewright.engine.kernel.cells import Cells, around, first, nowhere, whole_rows
from tilewright.engine.kernel.journal import EARNED, FIRED, fired, note
from tilewright.engine.kernel.machine.blocks import Memory, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import (
    down,
    left,
    lowest_bit,
    right,
    up,
    uses,
    where_set,
)
from tilewright.engine.kernel.matching import runs, shape_at
from tilewright.engine.kernel.sorts import having, put, room
from tilewright.engine.kernel.state import (
    BURST,
    BY_BEAM,
    BY_BURST,
    BY_PRISM,
    CHARGES,
    COLUMN_BEAM,
    NOTHING,
    PRISM,
    ROW_BEAM,
    State,
    Table,
    charged,
    duplicate,
    of_kind,
)
from tilewright.engine.kernel.walls import edges

Blasts = tuple[Cells, Cells, Cells]  # what beams, bursts and prisms reach


@kernel
def grade(row_threes: Cells, column_threes: Cells) -> tuple[int, Cells]:
    """The charge that a shape of more than three earns, and the cells that could keep it."""
    in_rows, in_columns = runs(row_threes, column_threes)
    length, row_starts, column_starts = 3, row_threes, column_threes
    while row_starts & left(row_starts) | column_starts & up(column_starts):
        row_starts &= left(row_starts)
        column_starts &= up(column_starts)
        length += 1
    if length < 5 and in_rows & in_columns:
        return BURST, in_rows & in_columns
    for _ in range((length - 1) >> 1):
        row_starts, column_starts = right(row_starts), down(column_starts)
    if length >= 5:
        return PRISM, row_starts | column_starts
    return (ROW_BEAM if row_starts else COLUMN_BEAM), row_starts | column_starts


@kernel
def earn(
    state: State,
    row_threes: Cells,
    column_threes: Cells,
    swapped: Cells,
    sheltered: Cells,
    journal: Memory | None,
) -> Cells:
    """Give each shape's charge to its keeper, and return the keepers."""
    in_rows, in_columns = runs(row_threes, column_threes)
    earning = row_threes & left(row_threes) | column_threes & up(column_threes)
    earning |= in_rows & in_columns
    keepers = nowhere()
    while earning:
        shape = shape_at(first(earning), row_threes, column_threes)
        earning &= ~shape
        charge, candidates = grade(row_threes & shape, column_threes & shape)
        free = shape & ~sheltered
        if free & swapped:
            free &= swapped
        elif free & candidates:
            free &= candidates
        if free:
            keeper = first(free)
            keepers |= keeper
            state.charges[charge] |= keeper
            state.tally[CHARGES] += 1
            note(journal, EARNED, charge, keeper, shape, state)
    return keepers


@routine
def _beam_until_stopped(table: Table, state: State, rows: Cells, columns: Cells) -> Cells:
    stops = having(table, state, table.are.stopping & ~table.are.walls)
    across, along = edges(table, state, table.are.stopping & table.are.walls)
    east, west, south, north, reached = rows, rows, columns, columns, rows | columns
    while east | west | south | north:
        east, west = right(east & ~across), left(west) & ~across
        south, north = down(south & ~along), up(north) & ~along
        reached |= east | west | south | north
        east, west, south, north = east & ~stops, west & ~stops, south & ~stops, north & ~stops
    return reached


@kernel
def beam_from(table: Table, state: State, rows: Cells, columns: Cells) -> Cells:
    """What beams from these cells reach, along their rows and along their columns."""
    if uses(table.are.stopping):
        return _beam_until_stopped(table, state, rows, columns)
    return whole_rows(rows) | where_set(columns)


@kernel
def reach(table: Table, state: State, firing: Cells) -> Blasts:
    rows, columns = firing & state.charges[ROW_BEAM], firing & state.charges[COLUMN_BEAM]
    beam, burst = beam_from(table, state, rows, columns), around(firing & state.charges[BURST])
    prisms, called = firing & state.charges[PRISM], nowhere()
    if prisms:
        for kind in range(table.kinds):
            if prisms & of_kind(state, kind):
                called |= of_kind(state, kind)
    return beam & table.cells, burst & table.cells, called


@routine
def reach_of(table: Table, state: State, firing: Cells) -> Cells:
    beam, burst, called = reach(table, state, firing)
    return beam | burst | called


@kernel
def past_covers(table: Table, state: State, blasts: Blasts) -> Cells:
    """The cells in which these blasts get as far as the tile."""
    beam, burst, prism = blasts
    if uses(table.are.covers):
        beam &= ~having(table, state, table.are.sheltering[BY_BEAM])
        burst &= ~having(table, state, table.are.sheltering[BY_BURST])
        prism &= ~having(table, state, table.are.sheltering[BY_PRISM])
    return beam | burst | prism


@routine
def extend(table: Table, state: State, cells: Cells, before: State) -> None:
    """Lay under a shape or a blast each floor that the player spreads and that it touched."""
    sorts = table.are.extending
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        if cells & before.pool[table.sorts[index].plane]:
            put(table, state, index, cells & room(table, state, index), 1)


@routine
def _extend_under_blasts(table: Table, state: State, firing: Cells) -> None:
    before = scratch(State)
    duplicate(table, before, state)
    while firing:
        cell = first(firing)
        firing &= ~cell
        extend(table, state, reach_of(table, state, cell), before)


@kernel
def fire(
    table: Table,
    state: State,
    hit: Cells,
    blasts: Blasts,
    spared: Cells,
    link: int,
    journal: Memory | None,
) -> tuple[Cells, Blasts, int]:
    """Spend the charge of every tile that is hit, in a chain, and add what that reaches."""
    firing = hit & charged(state)
    while firing:
        if journal is not None:
            _note_blasts(table, state, firing, link, journal)
        if uses(table.are.extending):
            _extend_under_blasts(table, state, firing)
        beam, burst, prism = reach(table, state, firing)
        blasts = (
            blasts[0] | beam & ~spared,
            blasts[1] | burst & ~spared,
            blasts[2] | prism & ~spared,
        )
        hit |= past_covers(table, state, blasts)
        for charge in range(4):
            state.charges[charge] &= ~firing
        firing = hit & charged(state)
        link += 1
    return hit, blasts, link


@routine
def _note_blasts(table: Table, state: State, firing: Cells, link: int, journal: Memory) -> None:
    for charge in range(4):
        waiting = firing & state.charges[charge]
        while waiting:
            cell = first(waiting)
            waiting &= ~cell
            reached = reach_of(table, state, cell)
            note(journal, FIRED, fired(charge, link, NOTHING), cell, reached, state)
