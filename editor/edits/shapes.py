"""The sets of cells that tools cover."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.queues import owners, place_of
from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.symmetry import Symmetry

_ACROSS, _DOWN = (Turn.LEFT_RIGHT,), (Turn.UP_DOWN,)
_FLIPS: dict[Symmetry, list[tuple[Turn, ...]]] = {
    Symmetry.NONE: [],
    Symmetry.LEFT_RIGHT: [_ACROSS],
    Symmetry.UP_DOWN: [_DOWN],
    Symmetry.BOTH: [_ACROSS, _DOWN, _ACROSS + _DOWN],
    Symmetry.ROTATIONAL: [_ACROSS + _DOWN],
}


class Area(NamedTuple):
    """A rectangle of cells."""

    rows: range
    cols: range

    @classmethod
    def between(cls, a: Cell, b: Cell) -> "Area":
        return cls(
            range(min(a.row, b.row), max(a.row, b.row) + 1),
            range(min(a.col, b.col), max(a.col, b.col) + 1),
        )

    @classmethod
    def at(cls, corner: Cell, rows: int, cols: int) -> "Area":
        return cls(range(corner.row, corner.row + rows), range(corner.col, corner.col + cols))

    @classmethod
    def whole(cls, level: Level) -> "Area":
        return cls(range(level.rows), range(level.cols))

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Area":
        rows, cols = zip(*cells, strict=True)
        return cls(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1))

    @classmethod
    def of(cls, one: Placed) -> "Area":
        return cls.at(one.cell, *one.size)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    @property
    def first(self) -> Cell:
        return Cell(self.rows[0], self.cols[0])

    @property
    def last(self) -> Cell:
        return Cell(self.rows[-1], self.cols[-1])

    def cells(self) -> list[Cell]:
        return [Cell(row, col) for row in self.rows for col in self.cols]

    def edge(self) -> list[Cell]:
        rows, cols = zip(self.first, self.last, strict=True)
        return [cell for cell in self.cells() if cell.row in rows or cell.col in cols]

    def holds(self, cell: Cell) -> bool:
        return cell.row in self.rows and cell.col in self.cols

    def on(self, level: Level) -> "Area | None":
        """The part that lies on the board."""
        rows = range(max(self.rows.start, 0), min(self.rows.stop, level.rows))
        cols = range(max(self.cols.start, 0), min(self.cols.stop, level.cols))
        return Area(rows, cols) if rows and cols else None

    def unbroken(self, level: Level) -> "Area":
        """Grown until it cuts through no big element."""
        for one in level.placed:
            if one.size != ONE_CELL and len(set(map(self.holds, one.cells))) > 1:
                return Area.around([self.first, self.last, *one.cells]).unbroken(level)
        return self

    def images(self, level: Level, symmetry: Symmetry) -> list[tuple["Area", tuple[Turn, ...]]]:
        """Its mirror images, each with the flips that lead there."""
        corners = images(level, (self.first, self.last), symmetry)
        return [(Area.around(it), how) for it, how in zip(corners, _FLIPS[symmetry], strict=True)]


def line(start: Cell, end: Cell) -> list[Cell]:
    down, right = end.row - start.row, end.col - start.col
    steps = max(abs(down), abs(right), 1)
    return [
        Cell(start.row + round(down * i / steps), start.col + round(right * i / steps))
        for i in range(steps + 1)
    ]


def walk(trail: Sequence[Cell]) -> list[Cell]:
    """The trail with its gaps filled, so that each cell shares an edge with the last.

    A quick hand skips a corner, so a gap is crossed by going straight on, and then turning.
    """
    found = [trail[0]]
    for start, end in pairwise(trail):
        a, b = found[-2:] if len(found) > 1 else (start, end)
        across = abs(b.col - a.col) >= abs(b.row - a.row)
        corner = Cell(start.row, end.col) if across else Cell(end.row, start.col)
        for leg in (start, corner), (corner, end):
            found += line(*leg)[1:] if leg[0] != leg[1] else ()
    return found


def untangled(path: Sequence[Cell]) -> list[Cell]:
    """Going back along a path takes it back. It ends if it comes round to its start."""
    found: list[Cell] = []
    for cell in path:
        if len(found) > 2 and cell == found[0]:
            break
        found[found.index(cell) if cell in found else len(found) :] = [cell]
    return found


def images(level: Level, cells: Sequence[Cell], symmetry: Symmetry) -> list[list[Cell]]:
    """The mirror images of a row of cells, each in the same order."""
    found = []
    for flips in _FLIPS[symmetry]:
        image = list(cells)
        for flip in flips:
            image = [flip.cell(cell, level.rows, level.cols) for cell in image]
        found.append(image)
    return found


def flood(
    level: Level, start: Cell, likeness: Callable[[Cell], object], everywhere: bool = False
) -> set[Cell]:
    """The cells like this one that touch it, or else all of them. From a slot: its whole row."""
    if start.row < 0:
        side = place_of(start.col)[0]
        return {Cell(start.row, lane) for lane in owners(level) if place_of(lane)[0] is side}
    wanted = likeness(start)
    alike = {cell for cell in level.every_cell() if likeness(cell) == wanted}
    if everywhere:
        return alike
    found, edge = {start}, [start]
    while edge:
        new = alike.intersection(edge.pop().neighbours()) - found
        found |= new
        edge += new
    return found


def mirrored(level: Level, spots: Iterable[Cell], symmetry: Symmetry) -> set[Cell]:
    """The spots and their images. A queue's image is that of the spawn point that mirrors its."""
    found, size = set(spots), (level.rows, level.cols)
    slots = {spot for spot in found if spot.row < 0}
    found = found.union(*(symmetry.images(spot, *size) for spot in found - slots))
    whose = owners(level) if slots else {}
    lanes = {owner: lane for lane, owner in whose.items()}
    for row, lane in slots:
        if isinstance(owner := whose.get(lane), Cell):
            found.update(
                Cell(row, lanes[it]) for it in lanes.keys() & symmetry.images(owner, *size)
            )
        elif owner is not None and symmetry in (Symmetry.LEFT_RIGHT, Symmetry.BOTH):
            found.add(Cell(row, level.cols - 1 - owner))
    return found
