"""Sets of cells: one lane for each column, in which bit 0 is the top row.

The rules are written as algebra on these sets, so a step costs the same on any board.
A single cell is also known by its number, 16 * column + row.
"""

from typing import TypeAlias

from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import (
    Lanes,
    count_by_lane,
    down,
    every_lane,
    lane,
    lane_numbers,
    left,
    lowest_bit,
    right,
    running_total,
    set_bits,
    set_lanes,
    up,
    where_greater,
    where_set,
)
from tilewright.engine.refill_hash import below

Cells: TypeAlias = Lanes


@kernel
def nowhere() -> Cells:
    return every_lane(0)


@kernel
def in_column(column: int) -> Cells:
    return ~where_set(lane_numbers() ^ column)


@kernel
def only(cell: int) -> Cells:
    return in_column(cell >> 4) & (1 << (cell & 15))


@kernel
def number_of(cell: Cells) -> int:
    return lowest_bit(set_lanes(cell)) << 4 | lowest_bit(set_bits(cell))


@kernel
def take(cells: Cells) -> tuple[int, Cells]:
    """The lowest number in a set that is not empty, and the rest of the set."""
    column = lowest_bit(set_lanes(cells))
    rest = cells & (cells + in_column(column))
    return column << 4 | lowest_bit(lane(cells, column)), rest


@kernel
def if_any(cells: Cells) -> int:
    """A mask in place of a branch that the processor could not guess."""
    return -int(bool(cells))


@kernel
def whole_rows(cells: Cells) -> Cells:
    return every_lane(set_bits(cells))


@kernel
def beside(cells: Cells) -> Cells:
    """The cells that share an edge with one of these."""
    return left(cells) | right(cells) | up(cells) | down(cells)


@kernel
def towards(cells: Cells, way: int) -> Cells:
    """Each cell one step on. The ways are in the order of Direction."""
    if way & 1:
        return left(cells) if way & 2 else right(cells)
    return down(cells) if way & 2 else up(cells)


@kernel
def around(cells: Cells) -> Cells:
    """The 3x3 around each cell."""
    tall = cells | up(cells) | down(cells)
    return tall | left(tall) | right(tall)


@kernel
def over(cells: Cells, stops: Cells) -> Cells:
    """These cells, and those above them as far as the next stop."""
    clear = ~stops
    for distance in (1, 2, 4, 8):
        cells |= clear & (cells >> distance)
        clear &= clear >> distance
    return cells


@kernel
def highest(cells: Cells) -> Cells:
    """The top one in each column."""
    return cells & ~(cells - 1)


@kernel
def lowest(cells: Cells) -> Cells:
    """The bottom one in each column."""
    filled = over(cells, nowhere())
    return filled ^ up(filled)


@kernel
def first(cells: Cells) -> Cells:
    """The first in reading order, of a set that is not empty."""
    rows = set_bits(cells)
    top = cells & (rows & -rows)
    return top & in_column(lowest_bit(set_lanes(top)))


@kernel
def nth_of_two(cells: Cells, others: Cells, bits: int) -> int:
    """A member of either set, chosen by 32 random bits: twice its cell, plus 1 if of `others`."""
    each = count_by_lane(cells) + count_by_lane(others)
    so_far = running_total(each)
    place = below(bits, lane(so_far, 15))
    column = lowest_bit(set_lanes(where_greater(so_far, every_lane(place))))
    members = lane(cells, column) | lane(others, column) << 16
    skip = place - lane(so_far - each, column)
    # The first few are skipped without a branch, which the processor would guess wrong.
    for skipped in range(3):
        members &= members - (skipped < skip)
    for _ in range(3, skip):
        members &= members - 1
    found = lowest_bit(members)
    return (column << 4 | found & 15) << 1 | found >> 4


@kernel
def any_one(cells: Cells, bits: int) -> Cells:
    """One of a set that is not empty, chosen by 32 random bits."""
    return only(nth_of_two(cells, nowhere(), bits) >> 1)
