"""Cells and swaps, and their written names."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})", re.ASCII)


class Direction(StrEnum):
    """Round the clock."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"

    @property
    def shift(self) -> tuple[int, int]:
        """In rows and columns."""
        return _SHIFTS[self]

    def turned(self, quarters: int = 1) -> "Direction":
        """Clockwise."""
        return _CLOCK[(_CLOCK.index(self) + quarters) % 4]

    @property
    def opposite(self) -> "Direction":
        return self.turned(2)

    @property
    def sides(self) -> tuple["Direction", "Direction"]:
        """The two across it, the one that leads to higher numbers first."""
        return (
            (Direction.RIGHT, Direction.LEFT) if self.shift[0] else (Direction.DOWN, Direction.UP)
        )


_CLOCK = tuple(Direction)
_SHIFTS = dict(zip(Direction, ((-1, 0), (0, 1), (1, 0), (0, -1)), strict=True))


class Cell(NamedTuple):
    """Counted from 0 at the top left, and written from 1: Cell(0, 1) is r1c2.

    Cells sort in reading order.
    """

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _CELL.fullmatch("".join(text.split()).lower())
        if found is None:
            raise ValueError(f"{text!r} is not a cell; write it like r2c3")
        return cls(int(found[1]) - 1, int(found[2]) - 1)

    @property
    def number(self) -> int:
        """As the rules number it: column by column, top first."""
        return 16 * self.col + self.row

    def towards(self, way: Direction) -> "Cell":
        rows, cols = _SHIFTS[way]
        return Cell(self.row + rows, self.col + cols)

    def direction_to(self, other: "Cell") -> Direction | None:
        """None unless the other cell is its neighbour."""
        return next((way for way in _CLOCK if self.towards(way) == other), None)

    def neighbours(self) -> tuple["Cell", ...]:
        """The four cells that share an edge with this one, on the board or not."""
        row, col = self
        return Cell(row - 1, col), Cell(row, col - 1), Cell(row, col + 1), Cell(row + 1, col)


class Swap(NamedTuple):
    """A move: the piece in `a` is dragged onto `b`, written r3c3-r3c4. It need not be legal.

    A tap is a move from a cell to itself, written r3c3.
    """

    a: Cell
    b: Cell

    def __str__(self) -> str:
        return str(self.a) if self.is_tap else f"{self.a}-{self.b}"

    @classmethod
    def tap(cls, cell: Cell) -> Self:
        return cls(cell, cell)

    @property
    def is_tap(self) -> bool:
        return self.a == self.b

    @property
    def is_move(self) -> bool:
        """Whether it is a tap or joins neighbours, and so could be legal on some board."""
        return self.is_tap or self.b in self.a.neighbours()

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            first, second = text.split("-") if "-" in text else (text, text)
            return cls(Cell.parse(first), Cell.parse(second))
        except ValueError:
            cause = f"{text!r} is not a swap; write it like r3c3-r3c4, or a tap like r3c3"
            raise ValueError(cause) from None

    def ordered(self) -> "Swap":
        """The same swap with its cells in reading order."""
        return Swap(min(self), max(self))


def name_cells(cells: Iterable[Cell], most: int = 6) -> str:
    """Cells for a message: "r1c1, r1c2 and 5 more"."""
    names = [str(cell) for cell in sorted(cells)]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
