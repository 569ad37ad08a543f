"""The checks that involve more than one field. levels.schema has each field's own range.

Together they are what the compiled resolver relies on, since it checks nothing itself.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from tilewright.engine import classic
from tilewright.engine import level as model
from tilewright.engine.charge_faults import booster_faults, counting_faults, unknown_charges
from tilewright.engine.contradictions import subject_fault
from tilewright.engine.elements import Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.identity import own_flow
from tilewright.engine.level import DEALT, EMPTY, FILLED, HOLE, Goal, Level
from tilewright.engine.objectives import CHARGE_GOALS, COUNTED_GOALS, ELEMENT_GOALS
from tilewright.engine.placing import misplaced
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.rules import MAX_BOOSTERS
from tilewright.levels.errors import Problem, name_some, quote
from tilewright.levels.level_file.flow import flow_problems
from tilewright.levels.level_file.makes import makes_problems
from tilewright.levels.level_file.tutorial import tutorial_problems
from tilewright.levels.looks import LETTERS, look_problems
from tilewright.levels.rulebook_file.validation import rulebook_problems, with_suggestion
from tilewright.levels.schema import SYMBOL_NAMES, SYMBOLS_HELP
from tilewright.levels.text.records import field_place, item_place

NEEDS_FORMAT_2 = 'needs "format": 2'

_ON_TILES = "can only be on a tile"
_WORTH_SLACK = 0.011  # three thirds written as 0.33
_LATER_NAMES = {EMPTY: "empty", FILLED: "a block or a piece"}
_NAMES = SYMBOL_NAMES | _LATER_NAMES


def format_of(level: Level) -> int:
    """The oldest format that can say all of the level."""
    later = (
        level.rulebook != CLASSIC
        or level.elements
        or level.makes
        or level.lost
        or level.budget_locked
        or level.fields
        or level.tutorial
        or level.flow != STRAIGHT
        or own_flow(level)
        or not _LATER_NAMES.keys().isdisjoint("".join(level.board))
        or any(each.element or each.type in ELEMENT_GOALS for each in level.objectives)
        or any(each.charge or each.partner for each in level.objectives)
        or any(each.type in (Goal.FIRED, Goal.PAIRS) for each in level.objectives)
        or level.route_outcome == Outcome.EXPIRED
    )
    return 2 if later else 1


def level_problems(
    level: Level, unread: Collection[str] = (), version: int | None = None
) -> Iterator[Problem]:
    """`unread` names fields whose faults are known: nothing is said that would follow from them."""
    version = version or format_of(level)
    kinds_faults = [] if "kinds" in unread else list(_kinds(level.kinds))
    yield from kinds_faults
    kinds = LETTERS if kinds_faults or "kinds" in unread else frozenset(level.kinds)
    yield from look_problems("palette", level.palette)

    rules_faults = rulebook_problems(level.rulebook) if version > 1 else ()
    yield from (Problem(f"rulebook.{place}", cause) for place, cause in rules_faults)
    ruled = not rules_faults and "rulebook" not in unread

    shape_faults = [] if "board" in unread else list(_shape(level.board))
    yield from shape_faults
    yield from _symbols(level, kinds, version)
    if not shape_faults and "board" not in unread:
        yield from _misplaced(level, "charges", level.charges, _NAMES, f"a charge {_ON_TILES}")
        if version == 1:
            yield from _overlays(level)
        elif ruled:
            yield from _elements(level, whole="elements" not in unread)
        if ruled and kinds is not LETTERS:
            yield from flow_problems(level)
        yield from _columns(level)
        yield from tutorial_problems(level)

    if ruled and version > 1:
        yield from _charges(level)
        yield from makes_problems(level)
    yield from _refill(level, kinds)
    yield from _objectives(level, kinds, ruled)
    if "moves" not in unread and "seconds" not in unread:
        yield from _budget(level)
    if level.stars is not None and sorted(level.stars) != list(level.stars):
        yield Problem("stars", "the three thresholds must rise from first to last")


def _kinds(kinds: str) -> Iterator[Problem]:
    if strange := sorted(set(kinds) - LETTERS):
        yield Problem("kinds", f"{quote(strange[0])} is not a letter from A to Z")
    elif len(set(kinds)) < len(kinds):
        yield Problem("kinds", f"{max(set(kinds), key=kinds.count)} is listed twice")
    elif not model.MIN_KINDS <= len(kinds) <= model.MAX_KINDS:
        cause = f"a level uses {model.MIN_KINDS} to {model.MAX_KINDS} kinds, not {len(kinds)}"
        yield Problem("kinds", cause)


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


def _symbols(level: Level, kinds: frozenset[str], version: int) -> Iterator[Problem]:
    known = _NAMES if version > 1 else SYMBOL_NAMES
    strange = set("".join(level.board)).difference(kinds, known, DEALT)
    if not strange:
        return
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for row, line in enumerate(level.board[: model.MAX_SIDE]):
        for col, symbol in enumerate(line[: model.MAX_SIDE]):
            if symbol in strange:
                cells[symbol].append(Cell(row, col))
    for symbol, where in cells.items():
        cause = _no_kind(symbol, level)
        if symbol not in LETTERS:
            later = f"{EMPTY} (empty), {FILLED} (a listed block or piece), " * (version > 1)
            cause = f"{quote(symbol)} is not a cell; use a kind's letter, {later}{SYMBOLS_HELP}"
            cause += f". {symbol} {NEEDS_FORMAT_2}" * (symbol in _LATER_NAMES)
        yield Problem(f"board {name_cells(where)}", cause)


def _no_kind(letter: str, level: Level) -> str:
    return f"{quote(letter)} is not one of the level's kinds ({level.kinds[:26]})"


def _overlays(level: Level) -> Iterator[Problem]:
    """What `misplaced` would find in a classic level, in format 1's own words."""
    bare = HOLE + classic.STONE
    yield from _misplaced(level, "locks", level.locks, SYMBOL_NAMES, f"a lock {_ON_TILES}")
    yield from _misplaced(level, "jelly", level.jelly, bare, "jelly cannot lie there")
    for cell, layers in level.jelly.items():
        if not 1 <= layers <= classic.MAX_JELLY:
            cause = f"jelly has 1 to {classic.MAX_JELLY} layers, not {layers}"
            yield Problem(f"jelly {cell}", cause)


def _elements(level: Level, whole: bool) -> Iterator[Problem]:
    """One problem for all the cells that share a cause."""
    alike: defaultdict[tuple[str, str], list[Placed]] = defaultdict(list)
    for one, cause in misplaced(level):
        if one is not None:
            alike[one.element, cause].append(one)
        elif whole:
            yield Problem("elements", cause)
    for (element, cause), placed in alike.items():
        where = [str(one.edge or one.cell) for one in sorted(placed, key=Placed.order)]
        place = f"{field_place('elements', element)} {name_some(where, 6)}"
        yield Problem(place, with_suggestion(cause, level.rulebook))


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


def _charges(level: Level) -> Iterator[Problem]:
    book = level.rulebook
    for charge in dict.fromkeys(level.charges.values()):
        for _, cause in unknown_charges("", [charge], book):
            where = (cell for cell, there in level.charges.items() if there == charge)
            yield Problem(f"charges {name_cells(where)}", with_suggestion(cause, book))
    if len(level.rules.boosters) <= MAX_BOOSTERS:  # the field's own range tells of more
        for field, cause in booster_faults(level.rules, book):
            yield Problem(f"rules.{field}", with_suggestion(cause, book))
    opening = [one.until for one in level.elements] + [book[each].until for each in level.sorts]
    counts = {
        (each.measure, each.charge, each.partner)
        for each in (*level.objectives, *filter(None, opening))
        if each.measure in CHARGE_GOALS
    }
    if len(counts) > model.MAX_CHARGE_COUNTS:
        cause = f"they and the objectives count charges in {len(counts)} ways"
        yield Problem("elements", f"{cause}: the limit is {model.MAX_CHARGE_COUNTS}")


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
        for symbol in sorted(set(queue).difference(kinds, classic.CORE), key=queue.index)[:8]:
            cause = f"{_no_kind(symbol, level)} or a core (*)"
            yield Problem(f"{place}, piece {queue.index(symbol) + 1}", cause)
    for kind in refill.weights:
        if kind not in kinds:
            yield Problem(field_place("refill.weights", kind), _no_kind(kind, level))
    if not any(refill.weight(kind) > 0 for kind in kinds):
        yield Problem("refill.weights", "at least one kind needs a weight above 0")
    if refill.worth is not None and abs(sum(refill.worth) - 1) > _WORTH_SLACK:
        yield Problem("refill.worth", f"the chances must add up to 1, not {sum(refill.worth):g}")


def _objectives(level: Level, kinds: frozenset[str], ruled: bool) -> Iterator[Problem]:
    for index, objective in enumerate(level.objectives):
        place = item_place("objectives", index)
        faults = list(counting_faults(objective, level.rulebook)) if ruled else []
        if ruled and not faults and (fault := subject_fault(objective, level.rulebook)):
            faults = [("element", fault)]
        for field, cause in faults:
            yield Problem(f"{place}.{field}", with_suggestion(cause, level.rulebook))
        if objective.count is None and objective.type in COUNTED_GOALS:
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
