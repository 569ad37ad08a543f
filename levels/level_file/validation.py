"""The checks that involve more than one field. levels.schema has each field's own range.

Together they are what the compiled resolver relies on, since it checks nothing itself.
"""

import re
import string
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from tilewright.engine import level as model
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import (
    CLEARING_GOALS,
    CORE,
    CRATES,
    DEALT,
    HOLE,
    MOSS,
    STONE,
    Goal,
    Level,
)
from tilewright.engine.palette import SHAPES
from tilewright.levels.errors import Problem, quote, suggest
from tilewright.levels.text.records import field_place, item_place

_LETTERS = frozenset(string.ascii_uppercase)
_COLOUR = re.compile(r"#([0-9a-fA-F]{3}){1,2}")
_WORTH_SLACK = 0.011  # three thirds written as 0.33
_NAMES = {HOLE: "a hole", CORE: "a core", STONE: "a stone", MOSS: "moss"}
_NAMES |= dict.fromkeys(CRATES, "a crate")


def level_problems(level: Level, unread: Collection[str] = ()) -> Iterator[Problem]:
    """`unread` names fields whose faults are known: nothing is said that would follow from them."""
    kinds_faults = [] if "kinds" in unread else list(_kinds(level.kinds))
    yield from kinds_faults
    kinds = _LETTERS if kinds_faults or "kinds" in unread else frozenset(level.kinds)
    yield from _palette(level)

    shape_faults = [] if "board" in unread else list(_shape(level.board))
    yield from shape_faults
    yield from _symbols(level, kinds)
    if not shape_faults and "board" not in unread:
        yield from _overlays(level)
        yield from _columns(level)

    yield from _refill(level, kinds)
    yield from _objectives(level, kinds)
    if "moves" not in unread and "seconds" not in unread:
        yield from _budget(level)
    if level.stars is not None and sorted(level.stars) != list(level.stars):
        yield Problem("stars", "the three thresholds must rise from first to last")


def _kinds(kinds: str) -> Iterator[Problem]:
    if strange := sorted(set(kinds) - _LETTERS):
        yield Problem("kinds", f"{quote(strange[0])} is not a letter from A to Z")
    elif len(set(kinds)) < len(kinds):
        yield Problem("kinds", f"{max(set(kinds), key=kinds.count)} is listed twice")
    elif not model.MIN_KINDS <= len(kinds) <= model.MAX_KINDS:
        cause = f"a level uses {model.MIN_KINDS} to {model.MAX_KINDS} kinds, not {len(kinds)}"
        yield Problem("kinds", cause)


def _palette(level: Level) -> Iterator[Problem]:
    for kind, look in level.palette.items():
        place = field_place("palette", kind)
        if kind not in _LETTERS:
            yield Problem(place, "a kind is one letter from A to Z")
        if look.shape is not None and look.shape not in SHAPES:
            cause = f"{quote(look.shape)} is not a shape; {suggest(look.shape, SHAPES)}"
            yield Problem(f"{place}.shape", cause)
        if look.colour is not None and not _COLOUR.fullmatch(look.colour):
            cause = f"{quote(look.colour)} is not a colour; write it like #e0a800"
            yield Problem(f"{place}.colour", cause)


def _shape(board: tuple[str, ...]) -> Iterator[Problem]:
    sides = f"a board has {model.MIN_SIDE} to {model.MAX_SIDE}"
    if not model.MIN_SIDE <= len(board) <= model.MAX_SIDE:
        yield Problem("board", f"{sides} rows, not {len(board):,}")
    widths = [len(row) for row in board[: model.MAX_SIDE]]
    if not widths:
        return
    usual = max(widths, key=widths.count)
    if not model.MIN_SIDE <= usual <= model.MAX_SIDE:
        yield Problem("board", f"{sides} columns, not {usual:,}")
    for index, width in enumerate(widths):
        if width != usual:
            cause = f"{quote(board[index])} has {width:,} cells, and the other rows have {usual:,}"
            yield Problem(f"board, row {index + 1}", cause)


def _symbols(level: Level, kinds: frozenset[str]) -> Iterator[Problem]:
    strange = set("".join(level.board)).difference(kinds, _NAMES, DEALT)
    if not strange:
        return
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for row, line in enumerate(level.board[: model.MAX_SIDE]):
        for col, symbol in enumerate(line[: model.MAX_SIDE]):
            if symbol in strange:
                cells[symbol].append(Cell(row, col))
    for symbol, where in cells.items():
        cause = _no_kind(symbol, level)
        if symbol not in _LETTERS:
            cause = (
                f"{quote(symbol)} is not a cell; use a kind's letter, ? (dealt), . (hole), "
                f"* (core), 1-{model.MAX_CRATE} (crate), # (stone) or % (moss)"
            )
        yield Problem(f"board {name_cells(where)}", cause)


def _no_kind(letter: str, level: Level) -> str:
    return f"{quote(letter)} is not one of the level's kinds ({level.kinds[:26]})"


def _overlays(level: Level) -> Iterator[Problem]:
    on_tiles = "can only be on a tile"
    yield from _misplaced(level, "charges", level.charges, _NAMES, f"a charge {on_tiles}")
    yield from _misplaced(level, "locks", level.locks, _NAMES, f"a lock {on_tiles}")
    yield from _misplaced(level, "jelly", level.jelly, HOLE + STONE, "jelly cannot lie there")
    for cell, layers in level.jelly.items():
        if not 1 <= layers <= model.MAX_JELLY:
            cause = f"jelly has 1 to {model.MAX_JELLY} layers, not {layers}"
            yield Problem(f"jelly {cell}", cause)


def _misplaced(
    level: Level, field: str, cells: Iterable[Cell], barred: Collection[str], rule: str
) -> Iterator[Problem]:
    board, rows, cols = level.board, level.rows, level.cols
    for cell in cells:
        row, col = cell
        if not (0 <= row < rows and 0 <= col < cols):
            yield Problem(f"{field} {cell}", f"off the board, which ends at r{rows}c{cols}")
        elif board[row][col] in barred:
            yield Problem(f"{field} {cell}", f"the cell is {_NAMES[board[row][col]]}, and {rule}")


def _columns(level: Level) -> Iterator[Problem]:
    beyond = f"the board's columns are 1 to {level.cols}"
    for column in level.refill.queues:
        if not 0 <= column < level.cols:
            yield Problem(f"refill.queues.c{column + 1}", f"there is no such column; {beyond}")
    if level.cores is None or (columns := level.cores.columns) is None:
        return
    if not columns:
        yield Problem("cores.columns", "name at least one column, or leave it out for all")
    for column in sorted(set(columns)):
        if not 0 <= column < level.cols:
            yield Problem("cores.columns", f"there is no column {column + 1}; {beyond}")
        elif columns.count(column) > 1:
            yield Problem("cores.columns", f"column {column + 1} is listed twice")


def _refill(level: Level, kinds: frozenset[str]) -> Iterator[Problem]:
    refill = level.refill
    for column, queue in refill.queues.items():
        place = f"refill.queues.c{column + 1}"
        if len(queue) > model.MAX_QUEUE:
            yield Problem(place, f"has {len(queue):,} pieces: the limit is {model.MAX_QUEUE:,}")
            continue
        for symbol in sorted(set(queue).difference(kinds, CORE), key=queue.index)[:8]:
            cause = f"{_no_kind(symbol, level)} or a core (*)"
            yield Problem(f"{place}, piece {queue.index(symbol) + 1}", cause)
    for kind in refill.weights:
        if kind not in kinds:
            yield Problem(field_place("refill.weights", kind), _no_kind(kind, level))
    if not any(refill.weight(kind) > 0 for kind in kinds):
        yield Problem("refill.weights", "at least one kind needs a weight above 0")
    if refill.worth is not None and abs(sum(refill.worth) - 1) > _WORTH_SLACK:
        yield Problem("refill.worth", f"the chances must add up to 1, not {sum(refill.worth):g}")


def _objectives(level: Level, kinds: frozenset[str]) -> Iterator[Problem]:
    for index, objective in enumerate(level.objectives):
        place = item_place("objectives", index)
        if objective.count is None and objective.type not in CLEARING_GOALS:
            yield Problem(f"{place}.count", f"a {objective.type} objective needs a count")
        if objective.type != Goal.COLLECT:
            if objective.kind is not None:
                yield Problem(f"{place}.kind", "only a collect objective has a kind")
        elif objective.kind is None:
            yield Problem(f"{place}.kind", "a collect objective needs the letter to collect")
        elif objective.kind not in kinds:
            yield Problem(f"{place}.kind", _no_kind(objective.kind, level))


def _budget(level: Level) -> Iterator[Problem]:
    if level.moves is None and level.seconds is None:
        yield Problem("moves", "a level needs moves, or seconds for a time limit")
    elif level.moves is not None and level.seconds is not None:
        yield Problem("seconds", "a level has moves or seconds, never both")
    elif level.seconds is not None and level.seconds > model.MAX_MOVES * (
        pace := level.rules.seconds_per_move
    ):
        cause = f"at {pace:g} seconds a move, that is past the limit of {model.MAX_MOVES:,} moves"
        yield Problem("seconds", cause)
