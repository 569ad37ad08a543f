"""What the art shows, in words, for tooltips and screen readers."""

from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, EMPTY, HOLE, Level
from tilewright.engine.position import Position
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import explain, reached

_NAMES = {DEALT: "dealt cell", HOLE: "hole", EMPTY: "empty"}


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
    if cell in position.charges:
        words.append(rulebook.charge_name(position.charges[cell]))
    if cell in position.worth:
        words.append(f"worth {position.worth[cell]} times")
    return ", ".join(words + [name_placed(level, one) for one in stack if one not in fillers])


def explain_cell(level: Level, position: Position, cell: Cell) -> str:
    """A paragraph for each element in a cell, from the top."""
    said = []
    for one in _top_first(level.rulebook, position, cell):
        name, element = name_placed(level, replace(one, until=None)), level.rulebook[one.element]
        does = explain(replace(element, until=one.until or element.until), level.rulebook)
        said.append(f"{name[:1].upper()}{name[1:]}\n{does}")
    return "\n\n".join(said)


def _top_first(rulebook: Rulebook, position: Position, cell: Cell) -> list[Placed]:
    there = (one for one in position.placed if cell in one.cells and one.element in rulebook)
    return rulebook.stacked(there)[::-1]
