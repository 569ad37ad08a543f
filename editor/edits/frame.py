"""Edits that move every cell. Flow, queues, supply columns, the tutorial and the route follow."""

from collections.abc import Callable, Collection
from dataclasses import replace
from enum import Enum

from tilewright.editor.edits.cells import carry
from tilewright.editor.edits.spawns import own_spawns, with_spawns, without_spawns
from tilewright.editor.edits.stretching import stretched
from tilewright.editor.edits.tutorials import carried
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.level import MAX_SIDE, MIN_SIDE, Level


class Turn(Enum):
    """The flips and the rotations, by the name that an edit's history gives them."""

    LEFT_RIGHT = "Flip left-right"
    UP_DOWN = "Flip up-down"
    CLOCKWISE = "Rotate clockwise"
    ANTICLOCKWISE = "Rotate anticlockwise"

    @property
    def rotates(self) -> bool:
        return self in (Turn.CLOCKWISE, Turn.ANTICLOCKWISE)

    def cell(self, cell: Cell, rows: int, cols: int) -> Cell:
        """Where a cell of an area of this size goes."""
        row, col = cell
        match self:
            case Turn.LEFT_RIGHT:
                return Cell(row, cols - 1 - col)
            case Turn.UP_DOWN:
                return Cell(rows - 1 - row, col)
            case Turn.CLOCKWISE:
                return Cell(col, rows - 1 - row)
            case Turn.ANTICLOCKWISE:
                return Cell(cols - 1 - col, row)

    def way(self, way: Direction) -> Direction:
        if self.rotates:
            return way.turned(1 if self is Turn.CLOCKWISE else -1)
        sideways = way in Direction.DOWN.sides
        return way.opposite if sideways == (self is Turn.LEFT_RIGHT) else way

    def board(self, level: Level, gravity: bool) -> Level:
        """The cells and their flow, turned. Without `gravity`, the level's own stays as it is."""
        rows, cols = (level.cols, level.rows) if self.rotates else (level.rows, level.cols)
        new = carry(level, rows, cols, lambda c: self.cell(c, level.rows, level.cols), self.way)
        return new if gravity else replace(new, flow=replace(new.flow, gravity=level.flow.gravity))


def resize(level: Level, rows: int, cols: int, *, anchor: tuple[float, float] = (0, 0)) -> Level:
    """`anchor` is where the old board sits, down and across: 0 first, 0.5 middle, 1 last."""
    down, right = int((rows - level.rows) * anchor[0]), int((cols - level.cols) * anchor[1])
    return _reline(level, rows, cols, lambda row: row + down, lambda col: col + right)


def insert_row(level: Level, before: int) -> Level:
    return _reline(level, level.rows + 1, level.cols, lambda row: row + (row >= before), _same)


def insert_column(level: Level, before: int) -> Level:
    return _reline(level, level.rows, level.cols + 1, _same, lambda col: col + (col >= before))


def delete_rows(level: Level, rows: Collection[int]) -> Level:
    return _reline(level, level.rows - len(rows), level.cols, _without(rows), _same)


def delete_columns(level: Level, cols: Collection[int]) -> Level:
    return _reline(level, level.rows, level.cols - len(cols), _same, _without(cols))


def turn(level: Level, how: Turn, *, gravity: bool = False) -> Level:
    """A level's flow turns with it, gravity included.

    One with none stays so, and its queues stay above it, unless `gravity` asks that they turn.
    """

    def move(cell: Cell) -> Cell:
        return how.cell(cell, level.rows, level.cols)

    def column(col: int) -> int:
        return level.cols - 1 - col if how is Turn.LEFT_RIGHT else col

    if level.flow == STRAIGHT and not gravity:
        return _follow(level, how.board(level, gravity=False), move, column)
    queued = {cell: spawn for cell, spawn in level.routes.spawns.items() if spawn.queue}
    spawns = own_spawns(level) | queued
    bare = without_spawns(level, spawns)
    if how.rotates and level.cores is not None:  # its columns would be rows
        bare = replace(bare, cores=replace(level.cores, columns=None))
    turned = how.board(replace(bare, flow=replace(bare.flow, spawns=spawns)), gravity=True)
    spawns = dict(turned.flow.spawns)
    turned = _follow(bare, replace(turned, flow=replace(turned.flow, spawns={})), move, column)
    # The queues that are left fed nothing, and must not start to.
    return with_spawns(without_spawns(turned, {*turned.routes.spawns, *spawns}), spawns)


def _same(line: int) -> int:
    return line


def _without(gone: Collection[int]) -> Callable[[int], int]:
    return lambda line: -1 if line in gone else line - sum(other < line for other in gone)


def _reline(
    level: Level, rows: int, cols: int, row: Callable[[int], int], col: Callable[[int], int]
) -> Level:
    if (rows, cols) == (level.rows, level.cols):
        return level
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= cols <= MAX_SIDE):
        raise ValueError(f"A board has {MIN_SIDE} to {MAX_SIDE} rows and columns.")

    def move(cell: Cell) -> Cell:
        return Cell(row(cell.row), col(cell.col))

    bare = without_spawns(level, own_spawns(level))
    moved = _follow(bare, carry(bare, rows, cols, move), move, col)
    if level.flow == STRAIGHT:
        return moved
    return stretched(level, moved, {c: move(c) for c in level.every_cell() if move(c) in moved})


def _follow(
    level: Level, moved: Level, move: Callable[[Cell], Cell], column: Callable[[int], int]
) -> Level:
    """`moved` has the new board. Whatever lands off it is dropped."""
    cols = moved.cols
    queues = {column(c): q for c, q in level.refill.queues.items() if 0 <= column(c) < cols}
    cores = level.cores
    if cores is not None and cores.columns is not None:
        columns = sorted(column(col) for col in cores.columns if 0 <= column(col) < cols)
        cores = replace(cores, columns=tuple(columns) or None)
    tutorial = carried(level, {c: move(c) for c in level.every_cell() if move(c) in moved})
    refill = replace(level.refill, queues=queues)
    moved = replace(moved, refill=refill, cores=cores, tutorial=tutorial)
    route: list[Swap] = []
    for swap in level.route:
        if not all(cell in level for cell in swap):
            continue  # it was rejected, and changed nothing
        if not all(move(cell) in moved for cell in swap):
            return replace(moved, route=tuple(route), route_outcome=None)
        route.append(Swap(*map(move, swap)))
    return replace(moved, route=tuple(route))
