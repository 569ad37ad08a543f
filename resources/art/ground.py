"""The tray that a board's cells lie in. It follows the board's edge and goes around holes."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tilewright.engine.level import HOLE
from tilewright.resources.art.drawing import BOX, Point, box, fill, rounded, stroke

RIM = 9  # how far the tray reaches past its cells
MARGIN = 14  # room for the rim and its edge

Cells = frozenset[tuple[int, int]]


class Ground(NamedTuple):
    edge: str
    tray: str
    even: str
    odd: str


LIGHT = Ground("#a9b4cc", "#bfc8dc", "#e0e6f3", "#d5dcec")
DARK = Ground("#454d68", "#20253a", "#363d57", "#2e344b")


def open_cells(board: Sequence[str]) -> Cells:
    return frozenset(
        (row, col)
        for row, line in enumerate(board)
        for col, symbol in enumerate(line)
        if symbol != HOLE
    )


@lru_cache(maxsize=64)
def ground(cells: Cells, dark: bool) -> str:
    if not cells:
        return ""
    colours = DARK if dark else LIGHT
    tray = "".join(rounded(loop, 22) for loop in _outlines(cells))
    squares = ["", ""]
    for row, col in sorted(cells):
        squares[(row + col) % 2] += _square(row, col)
    checks = (fill(d, c) for d, c in zip(squares, (colours.even, colours.odd), strict=True) if d)
    return stroke(tray, colours.edge, 5) + fill(tray, colours.tray) + "".join(checks)


@cache
def _square(row: int, col: int) -> str:
    x, y = col * BOX, row * BOX
    return box(x + 2, y + 2, x + BOX - 2, y + BOX - 2, 14)


def _outlines(cells: Cells) -> Iterator[list[Point]]:
    """The corners of each closed edge, walked with the cells on the right and pushed outwards."""
    steps = set()
    for row, col in cells:
        sides = (
            ((row - 1, col), (col, row, 1, 0)),
            ((row, col + 1), (col + 1, row, 0, 1)),
            ((row + 1, col), (col + 1, row + 1, -1, 0)),
            ((row, col - 1), (col, row + 1, 0, -1)),
        )
        steps |= {step for neighbour, step in sides if neighbour not in cells}
    left = set(steps)
    while left:
        step, loop = min(left), list[Point]()
        while step in left:
            left.remove(step)
            x, y, dx, dy = step
            x, y = x + dx, y + dy
            # Turning left first joins cells that touch at a corner, so no two edges cross.
            step = next(s for s in ((x, y, dy, -dx), (x, y, dx, dy), (x, y, -dy, dx)) if s in steps)
            if step[2:] != (dx, dy):
                loop.append((x * BOX + RIM * (dy + step[3]), y * BOX - RIM * (dx + step[2])))
        yield loop
