"""Earning charges, and firing them."""

from tilewright.engine.kernel.cells import Cells, around, first, nowhere, whole_rows
from tilewright.engine.kernel.journal import EARNED, FIRED, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import down, left, right, up, where_set
from tilewright.engine.kernel.matching import runs
from tilewright.engine.kernel.state import (
    BURST,
    CHARGES,
    COLUMN_BEAM,
    PRISM,
    ROW_BEAM,
    State,
    Table,
    charged,
    of_kind,
)


@kernel
def shape_at(cell: Cells, row_threes: Cells, column_threes: Cells) -> Cells:
    """All the runs that are joined to a cell by shared cells."""
    shape = cell
    while True:
        in_rows, in_columns = runs(
            row_threes & (shape | left(shape) | left(left(shape))),
            column_threes & (shape | up(shape) | up(up(shape))),
        )
        grown = in_rows | in_columns
        if not grown ^ shape:
            return shape
        shape = grown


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
    state: State, row_threes: Cells, column_threes: Cells, swapped: Cells, journal: Memory | None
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
        free = shape & ~state.locks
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


@kernel
def reach(table: Table, state: State, firing: Cells) -> tuple[Cells, Cells]:
    """What these beams and bursts reach, and what these prisms do."""
    blasted = whole_rows(firing & state.charges[ROW_BEAM])
    blasted |= where_set(firing & state.charges[COLUMN_BEAM])
    blasted |= around(firing & state.charges[BURST])
    prisms, called = firing & state.charges[PRISM], nowhere()
    if prisms:
        for kind in range(table.kinds):
            if prisms & of_kind(state, kind):
                called |= of_kind(state, kind)
    return blasted & table.cells, called


@kernel
def fire(table: Table, state: State, hit: Cells, journal: Memory | None) -> tuple[Cells, Cells]:
    """Spend every charge that is hit. Returns all that is hit, and the part of it blasted."""
    blasted, link = nowhere(), 0
    firing = hit & charged(state) & ~state.locks
    while firing:
        if journal is not None:
            _note_blasts(table, state, firing, link, journal)
        by_blast, by_prism = reach(table, state, firing)
        blasted |= by_blast
        hit |= by_blast | by_prism
        for charge in range(4):
            state.charges[charge] &= ~firing
        firing = hit & charged(state) & ~state.locks
        link += 1
    return hit, blasted


@kernel
def _note_blasts(table: Table, state: State, firing: Cells, link: int, journal: Memory) -> None:
    for charge in range(4):
        waiting = firing & state.charges[charge]
        while waiting:
            cell = first(waiting)
            waiting &= ~cell
            by_blast, by_prism = reach(table, state, cell)
            note(journal, FIRED, 4 * link + charge, cell, by_blast | by_prism, state)
