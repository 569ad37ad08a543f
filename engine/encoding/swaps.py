"""Swaps, by the resolver's numbers."""

from tilewright.engine.encoding.planes import Record
from tilewright.engine.grid import Cell, Swap


def swap_number(swap: Swap) -> int | None:
    """None if the cells share no edge or lie beyond the largest board."""
    (row, col), other = min(swap), max(swap)
    if not (0 <= row < 16 and 0 <= col < 16) or other not in ((row, col + 1), (row + 1, col)):
        return None
    return (col * 16 + row) * 2 + other[0] - row


def numbered_swap(number: int) -> Swap:
    (col, row), downward = divmod(number >> 1, 16), number & 1
    return Swap(Cell(row, col), Cell(row + downward, col + 1 - downward))


def swaps_of(state: Record) -> list[Swap]:
    """The legal swaps, in reading order."""
    rights, downs = state["swaps_right"].tolist(), state["swaps_down"].tolist()
    numbers = []
    for col, lanes in enumerate(zip(rights, downs, strict=True)):
        for downward, rows in enumerate(lanes):
            while rows:
                row = rows.bit_length() - 1
                rows ^= 1 << row
                numbers.append((col * 16 + row) * 2 + downward)
    return sorted(_SWAPS[number] for number in numbers)


_SWAPS = [numbered_swap(number) for number in range(512)]
