"""Sets of cells, between Python and the resolver."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.grid import Cell

Record = Any  # one element of a structured array, which NumPy's types cannot describe
Plane = NDArray[np.uint16]

EVERYWHERE = 0xFFFF
_ROWS = np.arange(16, dtype=np.uint16)[:, None]
_CELLS = [Cell(row, col) for row in range(16) for col in range(16)]


def plane_of(cells: Iterable[Cell]) -> list[int]:
    lanes = [0] * 16
    for row, col in cells:
        lanes[col] |= 1 << row
    return lanes


def grid_of(planes: Plane) -> Plane:
    """Planes as zeros and ones, indexed [..., row, column]."""
    return planes[..., None, :] >> _ROWS & np.uint16(1)


def cells_of(plane: Plane) -> list[Cell]:
    """In reading order."""
    return [_CELLS[place] for place in np.flatnonzero(grid_of(plane)).tolist()]
