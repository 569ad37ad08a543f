"""Geometric figures to draw boards with.

A motif is a set of rings around a landmark of the board and its mirror images. Taking whole
rings keeps every figure regular, where scattering cells would look like noise.
"""

from collections import defaultdict
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from tilewright.engine.grid import Cell
from tilewright.engine.symmetry import Symmetry


class Landmark(Enum):
    """A place as shares of the board's height and width."""

    CENTRE = (0.5, 0.5)
    TOP = (0.0, 0.5)
    BOTTOM = (1.0, 0.5)
    SIDE = (0.5, 0.0)
    TOP_CORNER = (0.0, 0.0)
    BOTTOM_CORNER = (1.0, 0.0)
    UPPER_QUARTER = (0.28, 0.25)
    LOWER_QUARTER = (0.72, 0.25)
    FLANK = (0.5, 0.25)
    LOWER_MIDDLE = (0.7, 0.5)


# The ring that a cell lies on, from its distance down and across to the landmark.
Figure = Callable[[int, int], int]

SQUARE: Figure = max
CROSS: Figure = min


def diamond(down: int, across: int) -> int:
    return down + across


def rows(down: int, across: int) -> int:
    return down


def columns(down: int, across: int) -> int:
    return across


def wide(down: int, across: int) -> int:
    return max(down, across - 1)


def tall(down: int, across: int) -> int:
    return max(down - 1, across)


def saltire(down: int, across: int) -> int:
    return abs(down - across)


class Motif(NamedTuple):
    landmark: Landmark
    figure: Figure

    def rings(self, height: int, width: int, symmetry: Symmetry) -> list[set[Cell]]:
        """Every cell of the board, innermost ring first."""
        row, col = map(_snap, self.landmark.value, (height, width))
        rings: dict[int, set[Cell]] = defaultdict(set)
        for cell in (Cell(r, c) for r in range(height) for c in range(width)):
            ring = min(
                self.figure(int(abs(image.row - row)), int(abs(image.col - col)))
                for image in symmetry.images(cell, height, width)
            )
            rings[ring].add(cell)
        return [rings[ring] for ring in sorted(rings)]


def _snap(share: float, side: int) -> float:
    """To a cell, or between the two middle cells of an even side."""
    return (side - 1) / 2 if share == 0.5 else round(share * (side - 1))


def _around(landmarks: tuple[Landmark, ...], *figures: Figure) -> tuple[Motif, ...]:
    return tuple(Motif(landmark, figure) for landmark in landmarks for figure in figures)


_CORNERS = (Landmark.TOP_CORNER, Landmark.BOTTOM_CORNER)
_EDGES = (Landmark.TOP, Landmark.BOTTOM, Landmark.SIDE)
_INNER = (Landmark.UPPER_QUARTER, Landmark.LOWER_QUARTER, Landmark.FLANK, Landmark.LOWER_MIDDLE)

OUTLINES = (
    *_around(_CORNERS, diamond, diamond, SQUARE, wide, tall),
    *_around(_EDGES, diamond, SQUARE, wide),
    *_around((Landmark.CENTRE,), SQUARE, diamond, wide, tall),
)
ISLETS = _around((Landmark.CENTRE, Landmark.SIDE, Landmark.BOTTOM, *_INNER), SQUARE, wide, tall)
PATTERNS = (
    *_around((Landmark.CENTRE,), SQUARE, SQUARE, diamond, diamond, wide, tall),
    *_around((Landmark.CENTRE,), CROSS, saltire, rows, columns),
    *_around((Landmark.BOTTOM,), diamond, diamond, SQUARE, wide, rows),
    *_around((Landmark.SIDE,), diamond, SQUARE, columns),
    *_around((Landmark.BOTTOM_CORNER,), diamond, SQUARE),
    *_around((Landmark.TOP,), diamond),
    *_around(_INNER, SQUARE, diamond),
)
