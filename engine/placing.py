"""Putting elements on a level's board, and where each may lie."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.contradictions import count_fault
from tilewright.engine.elements import MAX_COVERS, ONE_CELL, Element, Layer, Placed
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.level import (
    DEALT,
    EMPTY,
    FILLED,
    HOLE,
    MAX_BIG,
    MAX_SORTS,
    MAX_WALL_SORTS,
    Level,
)

Stacks = Mapping[Cell, Sequence[Placed]]
_EMPTIED = str.maketrans(dict.fromkeys((FILLED, *classic.SYMBOLS), DEALT))


def is_tile(symbol: str) -> bool:
    return symbol == DEALT or symbol.isalpha()


def stacks(placed: Iterable[Placed]) -> dict[Cell, list[Placed]]:
    """The elements in each cell that has any, in the order given."""
    found = defaultdict(list)
    for one in placed:
        for cell in one.cells:
            found[cell].append(one)
    return dict(found)


def with_placed(level: Level, placed: Iterable[Placed]) -> Level:
    """The level with just these elements. A cell that a block or a piece has left is dealt."""
    placed = list(placed)
    spelt = classic.spell(placed)
    fillers = (one for one in placed if level.rulebook[one.element].fills)
    filled = {cell: FILLED for one in fillers for cell in one.cells} | spelt.symbols
    rows = [list(line.translate(_EMPTIED)) for line in level.board]
    for (row, col), symbol in filled.items():
        if 0 <= row < len(rows) and 0 <= col < len(rows[row]):
            rows[row][col] = symbol
    charges = {cell: charge for cell, charge in level.charges.items() if cell not in filled}
    return replace(
        level,
        board=tuple(map("".join, rows)),
        charges=charges,
        jelly=spelt.jelly,
        locks=spelt.locks,
        elements=spelt.elements,
    )


def place(level: Level, *placed: Placed) -> Level:
    """Add elements in turn, each in the place of whatever cannot share its cells.

    One that cannot lie there at all, off the board or a mark on a block, is passed over.
    """
    held, there = dict.fromkeys(level.placed), stacks(level.placed)
    walls = {one.edge: one for one in level.walls}
    for new in placed:
        if new.side and refusal(level, new, there) is None:
            held.pop(walls.get(new.edge, new), None)
            walls[new.edge], held[new] = new, None
        elif refusal(level, new, there) is None:
            for rival in rivals(level, new, there):
                del held[rival]
                for cell in rival.cells:
                    there[cell].remove(rival)
            held[new] = None
            for cell in new.cells:
                there.setdefault(cell, []).append(new)
    return tidy(with_placed(level, held), stacks(placed))


def rivals(level: Level, new: Placed, there: Stacks) -> set[Placed]:
    """Those whose place a new element would take. `there` is the `stacks` of the board."""
    if new.side:
        return {one for one in level.walls if one.edge == new.edge}
    element = level.rulebook[new.element]
    near = (one for cell in new.cells for one in there.get(cell, ()))
    return {one for one in near if _excludes(element, level.rulebook[one.element])}


def refusal(level: Level, new: Placed, there: Stacks) -> str | None:
    """Why `place` would pass over an element, as words that follow its name."""
    if (level.rulebook[new.element].layer is Layer.WALL) != bool(new.side):
        return "lies in a cell, not on an edge" if new.side else "lies on an edge, not in a cell"
    if new.edge:
        return _edge_fault(level, new.edge)
    if not all(cell in level for cell in new.cells):
        return "reaches off the board"
    if level.rulebook[new.element].fills:
        return None
    gone = rivals(level, new, there)
    others = {cell: [one for one in there.get(cell, ()) if one not in gone] for cell in new.cells}
    return next(filter(None, (_cell_fault(level, new, cell, others) for cell in others)), None)


def lift(level: Level, *placed: Placed) -> Level:
    """Take elements off the board."""
    gone = set(placed)
    return tidy(with_placed(level, (one for one in level.placed if one not in gone)), stacks(gone))


def tidy(level: Level, changed: Collection[Cell] | None = None) -> Level:
    """Without the elements and the flow that can no longer lie where they are, after a change.

    It is quicker if told which cells changed.
    """
    named = level.flow.cells()
    if len(kept := {cell for cell in named if _on_board(level, cell)}) < len(named):
        level = replace(level, flow=level.flow.within(kept))
    while stray := {one for one, _ in _strays(level, changed)}:
        level = with_placed(level, (one for one in level.placed if one not in stray))
    return level


def misplaced(level: Level) -> Iterator[tuple[Placed | None, str]]:
    """All that keeps the elements from being played: the one at fault, if one is, and the cause."""
    known = [one for one in level.placed if one.element in level.rulebook]
    for one in level.placed:
        if one.element not in level.rulebook:
            yield one, f"the rulebook has no element {one.element!r}"
        elif fault := _own_fault(level, one):
            yield one, fault
    if len(known) < len(level.placed):
        return
    yield from _strays(level)
    fillers = stacks(one for one in known if level.rulebook[one.element].fills)
    for cell in level.cells(FILLED):
        if cell not in fillers:
            yield None, f"the board has {FILLED} at {cell}, but no block or piece is listed there"
    if len(level.sorts) > MAX_SORTS:
        yield None, f"it uses {len(level.sorts)} sorts of element: the limit is {MAX_SORTS}"
    if (
        walls := sum(level.rulebook[it].layer is Layer.WALL for it in level.sorts)
    ) > MAX_WALL_SORTS:
        yield None, f"it uses {walls} sorts of wall: the limit is {MAX_WALL_SORTS}"
    if (big := sum(one.kept_apart for one in known)) > MAX_BIG:
        yield None, f"{big} elements are big or have their own count: the limit is {MAX_BIG}"


def _on_board(level: Level, cell: Cell) -> bool:
    return cell in level and level[cell] != HOLE


def _edge_fault(level: Level, edge: Swap) -> str | None:
    if beyond := next((cell for cell in edge if cell not in level), None):
        return f"needs a cell on each side, and there is none at {beyond}"
    holes = all(level[cell] == HOLE for cell in edge)
    return f"cannot lie between the two holes at {edge}" if holes else None


def _excludes(element: Element, other: Element) -> bool:
    return element.id == other.id or (element.fills and other.fills)


def _own_fault(level: Level, one: Placed) -> str | None:
    element = level.rulebook[one.element]
    name = element.called()
    if not 1 <= one.hits <= element.hits:
        span = f"1 to {element.hits}" if element.hits > 1 else "1"
        unit = "move" if element.counts_down else "hit"
        return f"{name} has {span} {unit}{'s' * (element.hits > 1)}, not {one.hits}"
    if (element.layer is Layer.WALL) != (one.side in (Direction.RIGHT, Direction.DOWN)):
        where = "on an edge" if element.layer is Layer.WALL else "in a cell, not on an edge"
        return f"{name} lies {where}"
    if one.size != ONE_CELL and not element.big:
        return f"{name} takes one cell, not {one.size[0]}x{one.size[1]}"
    if min(one.size) < 1:
        return f"{name} takes at least one cell"
    if element.by_kind and one.kind not in tuple(level.kinds):
        return f"{name} needs one of the level's kinds ({level.kinds})"
    if one.kind is not None and not element.by_kind:
        return f"{name} is not tied to a kind"
    if one.parts is not None:
        return f"{name} starts with the same hits in each of its cells"
    if one.until is None:
        return None
    if not element.takes_own_count:
        return f"{name} cannot have a count of its own"
    return count_fault(one.until, level.rulebook)


def _strays(level: Level, among: Collection[Cell] | None = None) -> Iterator[tuple[Placed, str]]:
    """Each is judged beside those that were found sound before it, so that one of a pair stays."""
    rulebook = level.rulebook
    sound: dict[Cell, list[Placed]] = {}
    near = None if among is None else set(among)
    walls: dict[Swap, Placed] = {}
    for one in level.walls:
        name, edge = rulebook[one.element].called(), one.edge
        if edge and (fault := _edge_fault(level, edge)):
            yield one, f"{name} {fault}"
        elif edge and (other := walls.setdefault(edge, one)) is not one:
            yield one, f"{name} is on the same edge as the {rulebook[other.element].called()}"
    judged = (one for one in level.placed if near is None or not near.isdisjoint(one.cells))
    for one in sorted(judged, key=lambda one: not rulebook[one.element].fills):
        (top, left), (rows, cols) = one.cell, one.size
        if min(top, left) < 0 or top + rows > level.rows or left + cols > level.cols:
            fault = f"reaches off the board, which ends at r{level.rows}c{level.cols}"
            cells: Collection[Cell] = ()
        else:
            fault, cells = None, one.cells
        for cell in cells:
            fault = fault or _cell_fault(level, one, cell, sound)
        if fault:
            yield one, f"{rulebook[one.element].called()} {fault}"
        else:
            for cell in cells:
                sound.setdefault(cell, []).append(one)


def _cell_fault(level: Level, one: Placed, cell: Cell, others: Stacks) -> str | None:
    rulebook, symbol = level.rulebook, level[cell]
    element, there = rulebook[one.element], others.get(cell, ())
    for other in there:
        if _excludes(element, rulebook[other.element]):
            return f"overlaps the {rulebook[other.element].called()} at {other.cell}, in {cell}"
    if symbol == HOLE:
        return f"cannot lie on the hole at {cell}"
    if element.fills:
        spelt = symbol == FILLED or symbol in classic.SYMBOLS
        return None if spelt else f"fills {cell}, where the board must have {FILLED}"
    beneath = [rulebook[other.element] for other in there]
    filler = next((each for each in beneath if each.fills), None)
    if element.layer is Layer.FLOOR:
        walled = filler is not None and filler.seals and cell not in level.flow.conveyors
        return f"cannot lie under the permanent block at {cell}" if walled else None
    if (element.layer is Layer.MARK or element.tiles_only) and (filler or not is_tile(symbol)):
        return f"can only be on a tile, and {cell} has none"
    if element.moves and (not filler.moves if filler else symbol == EMPTY):
        return f"travels with a piece, and {cell} has none"
    covers = sum(each.layer is Layer.COVER for each in beneath)
    if element.layer is Layer.COVER and covers >= MAX_COVERS:
        return f"is one cover too many at {cell}: the limit is {MAX_COVERS}"
    return None
