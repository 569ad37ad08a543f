"""The ways in which a board can mirror itself."""

from enum import StrEnum

from tilewright.engine.grid import Cell


class Symmetry(StrEnum):
    NONE = "none"
    LEFT_RIGHT = "left-right"
    UP_DOWN = "up-down"
    BOTH = "both"
    ROTATIONAL = "rotational"  # a half turn

    def images(self, cell: Cell, rows: int, cols: int) -> frozenset[Cell]:
        """A cell and the cells that mirror it."""
        across = Cell(cell.row, cols - 1 - cell.col)
        below = Cell(rows - 1 - cell.row, cell.col)
        opposite = Cell(below.row, across.col)
        match self:
            case Symmetry.NONE:
                return frozenset({cell})
            case Symmetry.LEFT_RIGHT:
                return frozenset({cell, across})
            case Symmetry.UP_DOWN:
                return frozenset({cell, below})
            case Symmetry.BOTH:
                return frozenset({cell, across, below, opposite})
            case Symmetry.ROTATIONAL:
                return frozenset({cell, opposite})
