"""Steps from cell to cell, taken by a whole mask at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Self

from tilewright.engine.grid import Cell
from tilewright.solver.checks.edges import Edges
from tilewright.solver.checks.masks import bit_of, shifted

Offset = tuple[int, int]  # in rows and columns


class Links:
    """Those that lead the same way and as far are one shift, so a straight fall is just one."""

    def __init__(self, starts: Mapping[Offset, int]) -> None:
        self._starts = starts
        self._shifts = [(bit_of(*offset), cells) for offset, cells in starts.items() if cells]

    @classmethod
    def of(cls, pairs: Iterable[tuple[Cell, Cell]]) -> Self:
        starts: dict[Offset, int] = defaultdict(int)
        for (row, col), (to_row, to_col) in pairs:
            starts[to_row - row, to_col - col] |= 1 << bit_of(row, col)
        return cls(dict(starts))

    def __or__(self, other: "Links") -> "Links":
        mine, theirs = self._starts, other._starts
        return Links({by: mine.get(by, 0) | theirs.get(by, 0) for by in {*mine, *theirs}})

    def onward(self, cells: int) -> int:
        found = 0
        for by, starts in self._shifts:
            if leaving := cells & starts:
                found |= shifted(leaving, by)
        return found

    def back(self, cells: int) -> int:
        found = 0
        for by, starts in self._shifts:
            found |= shifted(cells, -by) & starts
        return found

    def barred(self, walls: Edges) -> "Links":
        """Without those that cross a wall. A diagonal one needs one way round its corner."""
        (west, east), (north, south) = walls.along_rows, walls.along_columns
        sideways, upright = {-1: west, 0: int, 1: east}, {-1: north, 0: int, 1: south}
        kept = dict(self._starts)
        for (rows, cols), cells in kept.items():
            if rows in upright and cols in sideways:
                one, other = upright[rows], sideways[cols]
                ends = one(other(cells)) | other(one(cells))
                kept[rows, cols] = shifted(ends, -bit_of(rows, cols))
        return Links(kept)
