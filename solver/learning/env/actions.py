"""Swaps numbered as Unity ML-Agents numbers them, and after them the taps.

Rows count from the bottom. All the swaps to the right come first, then all the swaps upward.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.grid import Cell, Swap

ACROSS, DOWN, TAP = range(3)


@cache
def action_table(rows: int, cols: int, taps: bool = False) -> NDArray[np.int64]:
    """For each action: its first cell's row and column in reading order, and which way it goes."""
    across = [(row, col, ACROSS) for row in reversed(range(rows)) for col in range(cols - 1)]
    down = [(row, col, DOWN) for row in reversed(range(rows - 1)) for col in range(cols)]
    tapped = [(row, col, TAP) for row in reversed(range(rows)) for col in range(cols)]
    return np.array(across + down + tapped * taps, np.int64)


def swap_of(action: int, rows: int, cols: int) -> Swap:
    row, col, way = action_table(rows, cols, True)[action].tolist()
    return Swap(Cell(row, col), Cell(row + (way == DOWN), col + (way == ACROSS)))
