"""What the art shows, in words, for tooltips and screen readers."""

from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.level import DEALT, EMPTY, HOLE, Level
from tilewright.engine.position import Position
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art.flow_words import flow_at
from tilewright.resources.sentences import explain, explain_charge, listed, reached

_NAMES = {DEALT: "dealt cell", HOLE: "hole", EMPTY: "empty"}
_SIDES = dict(zip(Direction, ("above", "to the right", "below", "to the left"), strict=True))


def name_symbol(level: Level, symbol: str) -> str:
    if symbol == classic.CORE:
        return level.rulebook[classic.SUPPLIED].called()
    return _NAMES.get(symbol) or level.look(symbol).name or symbol


def name_placed(level: Level, one: Placed) -> str:
    """For example "2x2 safe of 8 layers" or "timer with 3 moves left"."""
    if one.element not in level.rulebook:
        return one.element
    element, plural = level.rulebook[one.element], "s" * (one.hits != 1)
    name = f"{one.size[1]}x{one.size[0]} " * (one.size != ONE_CELL) + element.called()
    if element.counts_down:
        name += f" with {one.hits} move{plural} left"
    elif element.hits_apart and one.size != ONE_CELL:
        each = f"{listed(list(map(str, one.parts)))} layers" if one.parts else None
        name += f" of {each} in its cells" if each else f" of {one.hits} layer{plural} in each cell"
    elif element.hits > 1 and not element.permanent:
        name += f" of {one.hits} layer{plural}"
    if one.kind is not None:
        name += f" for {level.look(one.kind).name}"
    if one.until is not None:
        name += f" until {reached(one.until, level.rulebook)}"
    return name


def describe(level: Level, position: Position, cell: Cell) -> str:
    """For example "red hexagon, row beam, lock, jelly of 2 layers": what fills it comes first."""
    rulebook = level.rulebook
    stack = _top_first(rulebook, position, cell)
    fillers = [one for one in stack if rulebook[one.element].fills]
    words = [name_placed(level, one) for one in fillers] or [name_symbol(level, position[cell])]
    if (charge := position.charges.get(cell)) is not None:
        words = [*words * (not rulebook.kindless(charge)), rulebook.charge_name(charge)]
        words += ["about to go off again"] * (cell in position.lit)
    if cell in position.worth:
        words.append(f"worth {position.worth[cell]} times")
    words += [name_placed(level, one) for one in stack if one not in fillers]
    words += [f"{name_placed(level, one)} {side}" for one, side in _walls(rulebook, position, cell)]
    return ", ".join(words + [name for name, _ in flow_at(level, cell)])


def explain_cell(level: Level, position: Position, cell: Cell) -> str:
    """A paragraph for a cell's charge, for each element from the top, its walls and its flow."""
    rulebook, said = level.rulebook, []
    walls: dict[tuple[str, str], list[str]] = {}
    if charge := rulebook.charges.get(position.charges.get(cell, "")):
        said.append((charge.called(), explain_charge(charge, rulebook)))
    for one in _top_first(rulebook, position, cell):
        element = level.element(one.element)
        does = explain(replace(element, until=one.until or element.until), rulebook)
        said.append((name_placed(level, replace(one, until=None)), does))
    for one, side in _walls(rulebook, position, cell):
        walls.setdefault((name_placed(level, one), one.element), []).append(side)
    for (name, wall), sides in walls.items():
        said.append((f"{name} {listed(sides)}", explain(rulebook[wall], rulebook)))
    said += flow_at(level, cell)
    return "\n\n".join(f"{name[:1].upper()}{name[1:]}\n{does}" for name, does in said)


def _walls(rulebook: Rulebook, position: Position, cell: Cell) -> list[tuple[Placed, str]]:
    """Clockwise from the top, each with the words for its side."""
    on = {one.edge: one for one in position.placed if one.side and one.element in rulebook}
    edges = ((Swap(cell, cell.towards(way)).ordered(), words) for way, words in _SIDES.items())
    return [(on[edge], words) for edge, words in edges if edge in on]


def _top_first(rulebook: Rulebook, position: Position, cell: Cell) -> list[Placed]:
    near = (one for one in position.placed if one.cell == cell or one.size != ONE_CELL)
    there = (one for one in near if cell in one.cells and one.element in rulebook)
    return rulebook.stacked(there)[::-1]
