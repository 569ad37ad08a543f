"""What the game kits' readers and writers have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import msgspec

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import DEALT, MAX_SIDE, MIN_KINDS, MIN_SIDE, Level, Refill
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.placing import stacks, with_placed
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError, Source

T = TypeVar("T")

_MOST_LOST = 100  # that a level file holds
NUMBERED = "Level {}"  # a kit's level has no name but its file's number
ANY_MOVE = Objective(Goal.SCORE, 1)  # for a level that asks for nothing, which a kit lets be won
ASKS_NOTHING = "It asks for nothing, so any move wins in the kit. Its goal here is one point."


class Square(NamedTuple):
    """A cell as the kits have it."""

    symbol: str = DEALT  # a tile, a hole or nothing. A block or a piece lies on DEALT
    charge: str | None = None
    elements: tuple[str, ...] = ()  # in order of id, each once for every hit that it has

    def holding(self, *elements: str | None) -> "Square":
        return self._replace(elements=tuple(sorted((*self.elements, *filter(None, elements)))))


def squares(level: Level) -> dict[Cell, Square]:
    """The whole grid of a level whose elements each lie in one cell."""
    bare, there = with_placed(level, ()), stacks(level.placed)
    return {
        cell: Square(
            DEALT if level.rulebook.kindless(charge := level.charges.get(cell)) else bare[cell],
            charge,
        ).holding(*(one.element for one in there.get(cell, ()) for _ in range(one.hits)))
        for cell in grid(level.rows, level.cols)
    }


def grid(rows: int, cols: int) -> list[Cell]:
    """Every cell, holes too, in reading order."""
    return [Cell(row, col) for row in range(rows) for col in range(cols)]


def check_size(rows: int, cols: int, source: Source, place: str) -> None:
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= cols <= MAX_SIDE):
        cause = f"{cols} columns by {rows} rows; a board has {MIN_SIDE} to {MAX_SIDE} of each"
        raise FileError.at(source, place, cause)


def lay_out(contents: Mapping[Cell, Square], preset: Rulebook) -> Level:
    """A level with this whole grid, and nothing else yet."""
    last = max(contents)
    level = Level(
        board=tuple(
            "".join(contents[Cell(row, col)].symbol for col in range(last.col + 1))
            for row in range(last.row + 1)
        ),
        charges={cell: held.charge for cell, held in contents.items() if held.charge},
        rulebook=preset,
    )
    hits = Counter((name, cell) for cell, held in contents.items() for name in held.elements)
    return with_placed(level, (Placed(name, cell, n) for (name, cell), n in hits.items()))


def with_kinds(level: Level, drawn: Sequence[str]) -> Level:
    """The kit draws these, each as often as it is listed. Other kinds in use are never drawn."""
    wanted = {objective.kind for objective in level.objectives if objective.kind}
    used = {*drawn, *wanted, *"".join(level.board)}
    kinds = [kind for kind in BUILT_IN if kind in used]
    kinds += [kind for kind in BUILT_IN if kind not in used][: max(0, MIN_KINDS - len(kinds))]
    weights = {kind: float(drawn.count(kind)) for kind in kinds if drawn.count(kind) != 1}
    return replace(level, kinds="".join(kinds), refill=Refill(weights=weights))


def lost(*names: Iterable[str]) -> tuple[str, ...]:
    """For `Level.lost`: each name once."""
    return tuple(dict.fromkeys(name for some in names for name in some))[:_MOST_LOST]


def read_stars(scores: Sequence[int]) -> tuple[int, int, int] | None:
    first, second, third = sorted(max(score, 0) for score in scores)
    return (first, second, third) if third else None


def write_stars(level: Level, kept: Sequence[int], warnings: list[str], step: int = 1) -> list[int]:
    """A level with no stars gets one at each `step` of points."""
    if len(kept) == 3 and read_stars(kept) == level.stars:
        return list(kept)
    stars = list(level.stars or (step, 2 * step, 3 * step))
    if level.stars is None:
        scores = "{:,}, {:,} and {:,}".format(*stars)
        warnings.append(f"The level has no star scores, so {scores} points are written.")
    return stars


def kept(level: Level, key: str, record: type[T], warnings: list[str]) -> T:
    """What the level kept of the kit's file that it came from, if it came from one."""
    try:
        return msgspec.convert(level.foreign.get(key, {}), record)
    except msgspec.ValidationError as error:
        warnings.append(f"The fields kept from the kit's file are damaged and left out: {error}.")
        return record()


def keeping(level: Level, key: str, record: object) -> Level:
    data: Any = msgspec.json.decode(msgspec.json.encode(record))
    return replace(level, foreign={**level.foreign, key: data})


class CellNotes:
    """Gathers the cells that earn the same warning, so that it is given once."""

    def __init__(self) -> None:
        self._cells: defaultdict[str, list[Cell]] = defaultdict(list)

    def add(self, cell: Cell, notes: Iterable[str]) -> None:
        for note in notes:
            self._cells[note].append(cell)

    def warnings(self) -> list[str]:
        return [f"{note} ({name_cells(cells)})." for note, cells in self._cells.items()]


def oddities(level: Level, scores: Sequence[int] = ()) -> Iterator[str]:
    """What to say of any kit's level as it is read."""
    if sorted(scores) != list(scores):
        yield "The star scores did not rise from first to last, and were put in order."
    if level.timed:
        pace = level.rules.seconds_per_move
        yield f"Bots spend {pace:g} seconds on each move of a timed level; players may be faster."
    if not level.objectives:
        yield "No goal could be carried over, so the level cannot be won until it is given one."
    if set(level.cells()) <= level.sealed:
        yield "The board has no playable cell."


def awaited_kit(level: Level) -> str | None:
    """The kit that it came from, if it was read under the classic rules and never moved."""
    records = ((key, it) for key, it in level.foreign.items() if key in PRESETS)
    return next((key for key, it in records if isinstance(it, dict) and not it.get("preset")), None)
