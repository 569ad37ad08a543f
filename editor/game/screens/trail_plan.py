"""Where the level map's stops and banners lie. No Qt."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

ROW, BANNER = 132, 104  # their heights


class Stretch(NamedTuple):
    """An episode's part of the trail, or all of it."""

    name: str  # empty if it has no banner
    levels: range
    number: int  # from 0
    top: int  # of its banner
    first_row: int


class Row(NamedTuple):
    stretch: Stretch
    levels: range
    top: int
    number: int  # within its stretch

    @property
    def backward(self) -> bool:
        return self.number % 2 == 1


class TrailPlan:
    def __init__(self, count: int, episodes: Mapping[str, range], columns: int) -> None:
        self.count, self.columns = count, columns
        self.stretches: list[Stretch] = []
        self.height = self.rows = 0
        for number, (name, levels) in enumerate((episodes or {"": range(count)}).items()):
            if levels:
                self.stretches.append(Stretch(name, levels, number, self.height, self.rows))
                rows = math.ceil(len(levels) / columns)
                self.rows += rows
                self.height += BANNER * bool(name) + rows * ROW

    def row(self, number: int) -> Row:
        """Counted along the whole trail."""
        at = bisect_right(self.stretches, number, key=lambda it: it.first_row) - 1
        stretch = self.stretches[at]
        within = number - stretch.first_row
        levels = stretch.levels[within * self.columns : (within + 1) * self.columns]
        top = stretch.top + BANNER * bool(stretch.name) + within * ROW
        return Row(stretch, levels, top, within)

    def place(self, index: int) -> tuple[int, int]:
        """A level's row and column."""
        at = bisect_right(self.stretches, index, key=lambda it: it.levels.start) - 1
        stretch = self.stretches[at]
        row, along = divmod(index - stretch.levels.start, self.columns)
        return stretch.first_row + row, self.columns - 1 - along if row % 2 else along

    def nearest(self, row: int, column: int) -> int:
        """The level at a place, or the last of its row if that ends sooner."""
        found = self.row(row)
        along = self.columns - 1 - column if found.backward else column
        return found.levels[min(along, len(found.levels) - 1)]

    def rows_between(self, top: int, bottom: int) -> list[Row]:
        """With one more at each end, whose path or banner may reach in."""
        first, last = (
            bisect_right(range(self.rows), y, key=lambda number: self.row(number).top)
            for y in (top, bottom)
        )
        return [self.row(number) for number in range(max(0, first - 2), min(self.rows, last + 1))]
