"""Swaps numbered as Unity ML-Agents numbers them.

Rows count from the bottom. All the swaps to the right come first, then all the swaps upward.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.grid import Cell, Swap


@cache
def action_table(rows: int, cols: int) -> NDArray[np.int64]:
    """For each action: its first cell's row and column in reading order, and 1 if it goes down."""
    across = [(row, col, 0) for row in reversed(range(rows)) for col in range(cols - 1)]
    down = [(row, col, 1) for row in reversed(range(rows - 1)) for col in range(cols)]
    return np.array(across + down, np.int64)


def swap_of(action: int, rows: int, cols: int) -> Swap:
    row, col, down = action_table(rows, cols)[action].tolist()
    return Swap(Cell(row, col), Cell(row + down, col + 1 - down))
