"""Small levels for a rulebook, painted at random."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import HOLE, Goal, Level, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import Rulebook

KINDS = "ROYGBPTV"
NEVER = 999_999  # a count that only shows progress
COUNTERS = Objective(Goal.COLLECT, NEVER, KINDS[0]), Objective(Goal.CHARGES, NEVER)


def tiles(dice: Random, pattern: Sequence[str], kinds: str) -> tuple[str, ...]:
    """A pattern with each `?` painted so as to make no run or square, if any kind allows that."""
    grid = {(row, col): held for row, line in enumerate(pattern) for col, held in enumerate(line)}
    for (row, col), held in grid.items():
        if held == "?":
            groups = [[(row, col + a), (row, col + b)] for a, b in ((-2, -1), (-1, 1), (1, 2))]
            groups += [[(row + a, col), (row + b, col)] for a, b in ((-2, -1), (-1, 1), (1, 2))]
            groups += [
                [(row + a, col), (row, col + b), (row + a, col + b)]
                for a in (-1, 1)
                for b in (-1, 1)
            ]
            alike = [set(map(grid.get, group)) for group in groups]
            grid[row, col] = dice.choice([it for it in kinds if {it} not in alike] or kinds)
    return tuple(
        "".join(grid[row, col] for col in range(len(line))) for row, line in enumerate(pattern)
    )


def blank(dice: Random, rows: int = 6, cols: int = 6, holes: float = 0) -> list[str]:
    return ["".join("?."[dice.random() < holes] for _ in range(cols)) for _ in range(rows)]


def painted(
    dice: Random, book: Rulebook, pattern: Sequence[str] = (), kinds: int = 5, **fields: Any
) -> Level:
    """With every tile painted, so that a wrong deal fails only the cases about deals."""
    board = tiles(dice, pattern or blank(dice, *dice.choice([(5, 6), (6, 5)])), KINDS[:kinds])
    usual: dict[str, Any] = {"moves": 20, "objectives": COUNTERS, "seed": dice.getrandbits(16)}
    return Level(board, kinds=KINDS[:kinds], rulebook=book, **usual | fields)


def reordered(dice: Random, level: Level) -> Level:
    """With its kinds listed in another order, by which they are numbered."""
    return replace(level, kinds="".join(dice.sample(level.kinds, len(level.kinds))))


def motif(dice: Random, book: Rulebook, pattern: str, kinds: int = 6) -> Level:
    """A pattern, perhaps mirrored, with the move that it is drawn for as the pinned route.

    Its two lower-case letters are the tiles to swap, and `/` parts its rows.
    """
    rows = [row[::-1] for row in pattern.split("/")] if dice.random() < 0.5 else pattern.split("/")
    marked = [Cell(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it.islower()]
    route = (Swap(*dice.sample(marked, 2)),)
    return painted(dice, book, [row.upper() for row in rows], kinds, route=route)


def transposed(pattern: str) -> str:
    return "/".join(map("".join, zip(*pattern.split("/"), strict=True)))


def some(dice: Random, cells: Sequence[Cell], share: float) -> list[Cell]:
    return dice.sample(cells, min(len(cells), max(1, round(share * len(cells)))))


def armed(dice: Random, level: Level, charges: Sequence[str], share: float = 0.2) -> Level:
    cells = some(dice, list(level.cells(level.kinds)), share)
    return replace(level, charges={**level.charges, **{it: dice.choice(charges) for it in cells}})


def one_of(dice: Random, level: Level, element: Element, cell: Cell) -> Placed:
    hits = dice.randint(1, min(element.hits, dice.choice([2, 5])))
    if element.layer is Layer.WALL:
        return Placed.between(element.id, cell, dice.choice(cell.neighbours()), hits)
    kind = dice.choice(level.kinds) if element.by_kind else None
    size = min(element.size[0], 2), min(element.size[1], 2)
    hits = min(element.hits, hits + 1) if element.counts_down else hits
    return Placed(element.id, cell, hits, kind, size)


def strewn(dice: Random, level: Level, *elements: Element | None, share: float = 1) -> Level:
    """With some of each, about as thickly as leaves room to play, and objectives to count them."""
    present, placed = [each for each in elements if each], []
    for each in present:
        room = {Layer.FLOOR: 0.6, Layer.WALL: 0.3, Layer.COVER: 0.2}.get(each.layer, 0.13)
        cells = some(dice, list(level.cells()), share * room / (3 if each.big else 1))
        placed += [one_of(dice, level, each, cell) for cell in cells]
    counts = (Objective.on(it.id, goal, NEVER) for it in present for goal in it.measures[:1])
    objectives = tuple(dict.fromkeys((*level.objectives, *counts)))
    on_board = (it for it in placed if not any(c in level and level[c] == HOLE for c in it.cells))
    return place(replace(level, objectives=objectives), *on_board)


def ruled(level: Level, **ways: Any) -> Level:
    return replace(level, rules=replace(level.rules, **ways))


def first(book: Rulebook, test: Callable[[Element], object]) -> Element | None:
    return next(filter(test, book), None)


class Cast:
    """An element for each part that scenes call for, if the rulebook has one that can play it."""

    def __init__(self, book: Rulebook) -> None:
        self.floor = first(book, lambda it: it.layer is Layer.FLOOR and it.hurt_by and not it.big)
        self.block = first(book, lambda it: it.layer is Layer.BLOCK and it.obstructs)
        self.seal = first(book, lambda it: it.seals)
        self.holder = first(book, lambda it: it.holds and it.in_runs)
        self.cargo = first(book, lambda it: it.cargo)
        self.spreader = first(book, lambda it: it.after_move == "spreads")
