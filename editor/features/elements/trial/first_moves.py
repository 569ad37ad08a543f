"""Small levels whose first move, pinned as their route, shows a shape, a charge or a pair."""

from collections.abc import Mapping
from dataclasses import replace

from tilewright.editor.edits.cells import write
from tilewright.editor.ui.widgets.diagrams import SHAPE_CELLS
from tilewright.engine.charge import Shape, Trigger
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import DEALT, Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.rulebook import Rulebook

_SIDE, _KINDS, _MOVES = 7, "RYGBP", 30
_MIDDLE, _ABOVE, _BESIDE = Cell(3, 3), Cell(2, 3), Cell(3, 2)
_MOVES_LEFT = 4
_OBSTACLES = ("???????", "???????", "?#???.?", "?????.?", "??##???", "???????", "???????")


def of_shape(shape: Shape, rulebook: Rulebook) -> Level:
    cells = {Cell(_MIDDLE.row + row, _MIDDLE.col + col) for row, col in SHAPE_CELLS[shape]}
    tiles = dict.fromkeys(cells ^ {_MIDDLE, _ABOVE}, _KINDS[0])
    return _laid(rulebook, tiles, {}, Swap(_ABOVE, _MIDDLE))


def of_charge(charge: str, rulebook: Rulebook) -> Level:
    """It is set off in the way that shows its own effect, if there is one."""
    it = rulebook.charges[charge]
    if Trigger.TAP in it.fired_by:
        return _laid(rulebook, {}, {_MIDDLE: charge}, Swap.tap(_MIDDLE))
    if it.has_kind and Trigger.CLEARED in it.fired_by:
        return replace(of_shape(Shape.THREE, rulebook), charges={_ABOVE: charge})
    if Trigger.SWAP in it.fired_by or rulebook.pair(charge, None):
        return of_pair(charge, None, rulebook)
    return of_pair(
        charge,
        min(rulebook.charges, key=lambda other: bool(rulebook.pair(charge, other))),
        rulebook,
    )


def of_pair(first: str, second: str | None, rulebook: Rulebook) -> Level:
    charges = {_BESIDE: first} | ({} if second is None else {_MIDDLE: second})
    return _laid(rulebook, {}, charges, Swap(_BESIDE, _MIDDLE))


def of_bonus(rulebook: Rulebook) -> Level:
    """The first move wins."""
    level = of_shape(Shape.THREE, rulebook)
    return replace(
        level,
        moves=1 + _MOVES_LEFT,
        objectives=(Objective(Goal.COLLECT, 3, _KINDS[0]),),
        rules=replace(level.rules, ends="met"),
    )


def of_ways(rulebook: Rulebook) -> Level:
    """With stones and holes for the pieces to meet."""
    wanted = (Objective(Goal.COLLECT, 20, _KINDS[0]),)
    return Level(_OBSTACLES, _MOVES, kinds=_KINDS, objectives=wanted, rulebook=rulebook)


def _laid(
    rulebook: Rulebook, tiles: Mapping[Cell, str], charges: Mapping[Cell, str], move: Swap
) -> Level:
    """Tiles of other kinds fence it in, so that no deal adds to what the move does."""
    level = Level(
        (DEALT * _SIDE,) * _SIDE,
        _MOVES,
        kinds=_KINDS,
        charges=charges,
        objectives=(Objective(Goal.COLLECT, 40, _KINDS[2]),),
        route=(move,),
        rulebook=rulebook,
        rules=replace(rulebook.rules, charges=True, boosters=()),
    )
    near = {other for cell in tiles for other in cell.neighbours()}
    near |= {far for cell in move for other in cell.neighbours() for far in other.neighbours()}
    fence = {cell: _KINDS[1 + (2 * cell.row + cell.col) % 4] for cell in near}
    pieces = {cell: DEALT for cell, charge in charges.items() if rulebook.kindless(charge)}
    return write(level, {**fence, **tiles, **pieces})
