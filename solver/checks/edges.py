"""Walls as masks, and the lines and neighbours that they leave."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Self

from tilewright.engine.grid import Direction
from tilewright.solver.checks import masks
from tilewright.solver.checks.masks import Way, down, left, right, up


@dataclass(frozen=True)
class Edges:
    """Some walls, by the cells that have one to their right and those that have one below."""

    right: int = 0
    below: int = 0

    @classmethod
    def of(cls, walls: Iterable[tuple[Direction | None, int]]) -> Self:
        """From masks of cells, each with the side that its walls are on."""
        found: dict[Direction | None, int] = {Direction.RIGHT: 0, Direction.DOWN: 0}
        for side, cells in walls:
            found[side] |= cells
        return cls(*found.values())

    @cached_property
    def along_rows(self) -> Way:
        if not (walls := self.right):
            return left, right
        return lambda mask: left(mask) & ~walls, lambda mask: right(mask & ~walls)

    @cached_property
    def along_columns(self) -> Way:
        if not (walls := self.below):
            return up, down
        return lambda mask: up(mask) & ~walls, lambda mask: down(mask & ~walls)

    @property
    def ways(self) -> tuple[Way, Way]:
        return self.along_rows, self.along_columns

    def beside(self, mask: int) -> int:
        (west, east), (north, south) = self.along_rows, self.along_columns
        return west(mask) | east(mask) | north(mask) | south(mask)

    def runs(self, mask: int) -> int:
        return masks.lines(mask, self.along_rows) | masks.lines(mask, self.along_columns)

    def squares(self, mask: int) -> int:
        """The cells of the mask that lie in a 2x2 of it with no wall inside."""
        (west, _), (north, _) = self.ways
        across, upright = mask & west(mask), mask & north(mask)
        corners = across & up(across) & upright & left(upright)
        return corners | right(corners) | down(corners | right(corners))

    def shapes(self, mask: int, squares: bool) -> int:
        return self.runs(mask) | (self.squares(mask) if squares else 0)

    def cornering(self, mask: int) -> int:
        """The cells with some of the mask beside them both in their row and in their column."""
        (west, east), (north, south) = self.ways
        return (west(mask) | east(mask)) & (north(mask) | south(mask))

    def completing(self, mask: int, movers: int, to_swaps: "Edges") -> int:
        """The cells where a mover that steps in from next door makes a line of three with the mask.

        The cell that it left is no part of that line, and it crosses none of `to_swaps`.
        """
        found = 0
        ways = (self.along_rows, to_swaps.along_rows), (self.along_columns, to_swaps.along_columns)
        for ((back, forth), (step_back, step_forth)), (_, (one, other)) in permutations(ways):
            before, after = forth(mask), back(mask)
            last, first = before & forth(before), after & back(after)
            found |= (before & after | last | first) & (one(movers) | other(movers))
            found |= last & step_back(movers) | first & step_forth(movers)
        return found


NO_WALLS = Edges()
