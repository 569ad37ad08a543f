"""Swaps and taps, by the resolver's numbers."""

from tilewright.engine.encoding.planes import Record, cells_of
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.kernel.matching import BACKWARDS, TAP


def swap_number(swap: Swap) -> int | None:
    """None if the cells share no edge or lie beyond the largest board."""
    (row, col), other = min(swap), max(swap)
    if not (0 <= row < 16 and 0 <= col < 16):
        return None
    if other == (row, col):
        return TAP + (col * 16 + row) * 2
    if other not in ((row, col + 1), (row + 1, col)):
        return None
    return (col * 16 + row) * 2 + other[0] - row + BACKWARDS * (swap[0] == other)


def numbered_swap(number: int) -> Swap:
    (col, row), downward = divmod(number >> 1 & 255, 16), number & 1
    cell, other = Cell(row, col), Cell(row + downward, col + 1 - downward)
    if number & TAP:
        return Swap.tap(cell)
    return Swap(other, cell) if number & BACKWARDS else Swap(cell, other)


def swaps_of(state: Record) -> list[Swap]:
    """The legal swaps and taps, in reading order. A pair is listed both ways round."""
    rights, downs = state["swaps_right"].tolist(), state["swaps_down"].tolist()
    swaps = []
    for col, lanes in enumerate(zip(rights, downs, strict=True)):
        for downward, rows in enumerate(lanes):
            while rows:
                row = rows.bit_length() - 1
                rows ^= 1 << row
                swaps.append(_SWAPS[(col * 16 + row) * 2 + downward])
    if two_way := set(cells_of(state["two_way"])):
        swaps += [Swap(b, a) for a, b in swaps if a in two_way and b in two_way]
    return sorted([*swaps, *map(Swap.tap, cells_of(state["taps"]))])


_SWAPS = [numbered_swap(number) for number in range(512)]
