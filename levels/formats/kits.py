"""What the game kits' readers and writers have in common."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import msgspec

from tilewright.engine.classic import CRATES, MOSS, STONE
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import (
    DEALT,
    HOLE,
    MAX_SIDE,
    MIN_KINDS,
    MIN_SIDE,
    Charge,
    Goal,
    Level,
    Refill,
)
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.errors import FileError, Source
from tilewright.levels.flow_parts import flow_parts

T = TypeVar("T")

NUMBERED = "Level {}"  # a kit's level has no name but its file's number


class Square(NamedTuple):
    """A cell as the kits have it, which is as format 1 does."""

    symbol: str = DEALT
    charge: Charge | None = None
    jelly: int = 0
    locked: bool = False


def squares(level: Level) -> dict[Cell, Square]:
    """The whole grid of a level that has only classic elements."""
    charges, jelly = level.charges, level.jelly
    return {
        cell: Square(level[cell], charges.get(cell), jelly.get(cell, 0), cell in level.locks)
        for cell in grid(level.rows, level.cols)
    }


def grid(rows: int, cols: int) -> list[Cell]:
    """Every cell, holes too, in reading order."""
    return [Cell(row, col) for row in range(rows) for col in range(cols)]


def check_size(rows: int, cols: int, source: Source, place: str) -> None:
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= cols <= MAX_SIDE):
        cause = f"{cols} columns by {rows} rows; a board has {MIN_SIDE} to {MAX_SIDE} of each"
        raise FileError.at(source, place, cause)


def lay_out(contents: Mapping[Cell, Square]) -> Level:
    """A level with this whole grid, and nothing else yet."""
    last = max(contents)
    return Level(
        board=tuple(
            "".join(contents[Cell(row, col)].symbol for col in range(last.col + 1))
            for row in range(last.row + 1)
        ),
        jelly={cell: held.jelly for cell, held in contents.items() if held.jelly},
        locks=frozenset(cell for cell, held in contents.items() if held.locked),
        charges={cell: held.charge for cell, held in contents.items() if held.charge},
    )


def with_kinds(level: Level, drawn: Sequence[str]) -> Level:
    """The kit draws these, each as often as it is listed. Other kinds in use are never drawn."""
    wanted = {objective.kind for objective in level.objectives if objective.kind}
    used = {*drawn, *wanted, *"".join(level.board)}
    kinds = [kind for kind in BUILT_IN if kind in used]
    kinds += [kind for kind in BUILT_IN if kind not in used][: max(0, MIN_KINDS - len(kinds))]
    weights = {kind: float(drawn.count(kind)) for kind in kinds if drawn.count(kind) != 1}
    return replace(level, kinds="".join(kinds), refill=Refill(weights=weights))


def read_stars(scores: Sequence[int]) -> tuple[int, int, int] | None:
    first, second, third = sorted(max(score, 0) for score in scores)
    return (first, second, third) if third else None


def write_stars(level: Level, kept: Sequence[int], warnings: list[str]) -> list[int]:
    if len(kept) == 3 and read_stars(kept) == level.stars:
        return list(kept)
    if level.stars is None:
        warnings.append("The level has no star scores, so 1, 2 and 3 points are written.")
    return list(level.stars or (1, 2, 3))


def kept(level: Level, key: str, record: type[T], warnings: list[str]) -> T:
    """What the level kept of the kit's file that it came from, if it came from one."""
    try:
        return msgspec.convert(level.foreign.get(key, {}), record)
    except msgspec.ValidationError as error:
        warnings.append(f"The fields kept from the kit's file are damaged and left out: {error}.")
        return record()


def keeping(level: Level, key: str, record: object) -> Level:
    data: Any = msgspec.json.decode(msgspec.json.encode(record))
    return replace(level, foreign={key: data})


class CellNotes:
    """Gathers the cells that earn the same warning, so that it is given once."""

    def __init__(self) -> None:
        self._cells: defaultdict[str, list[Cell]] = defaultdict(list)

    def add(self, cell: Cell, notes: Iterable[str]) -> None:
        for note in notes:
            self._cells[note].append(cell)

    def warnings(self) -> list[str]:
        return [f"{note} ({name_cells(cells)})." for note, cells in self._cells.items()]


def differences(level: Level, scores: Sequence[int] = ()) -> Iterator[str]:
    """How a kit's level will play differently here."""
    yield (
        "It plays by Tilewright's rules: which shapes earn special tiles, what those clear and "
        "how they combine differ in detail from the game's."
    )
    if level.stars or any(objective.type is Goal.SCORE for objective in level.objectives):
        yield (
            "Scores are carried over as they are, but Tilewright scores in its own way (20 a tile "
            "and 60 a charge, times the wave), so check score goals and stars."
        )
    if sorted(scores) != list(scores):
        yield "The star scores did not rise from first to last, and were put in order."
    if level.timed:
        pace = level.rules.seconds_per_move
        yield f"Bots spend {pace:g} seconds on each move of a timed level; players may be faster."
    if level.locks or any(level.cells(CRATES + STONE + MOSS)):
        yield "Pieces slide diagonally round obstacles, and may take other paths than in the game."
    if any(level.cells(MOSS)):
        yield "Moss takes one tile after each move that removes none; the game may pick another."
    if not level.objectives:
        yield "No goal could be carried over, so the level cannot be won until it is given one."
    if set("".join(level.board)) <= {HOLE, STONE}:
        yield "The board has no playable cell."


def unheld(level: Level) -> Iterator[str]:
    """What a level may have that neither kit has a place for."""
    refill, rules = level.refill, level.rules
    parts = {
        "scripted refill queues": any(refill.queues.values()) or refill.then == "stop",
        "bonus tiles": refill.worth is not None,
        "the rule that shapes earn no charges": not rules.charges,
        "the rule that cores cannot be swapped": not rules.swap_cores,
        "the rule that pieces fall through obstacles": rules.fall == "through",
        "the columns where cores enter": level.cores and level.cores.columns is not None,
    }
    for part, present in parts.items():
        if present:
            yield f"The kit cannot hold {part}, so the level will play differently there."
    for part, cells in flow_parts(level).items():
        where = f" ({name_cells(cells)})" * bool(cells)
        yield f"Left out, so the level will play differently in the kit: {part}{where}."
    labels = {
        "name": level.name and not re.fullmatch(NUMBERED.format(r"\d+"), level.name),
        "notes": level.notes,
        "palette": level.palette,
        "seed": level.seed,
        "pinned route": level.route,
        "target": level.target,
        "certificate": level.certificate,
    }
    if left := [label for label, present in labels.items() if present]:
        yield f"Left out, with no effect on play: the level's {', '.join(left)}."
