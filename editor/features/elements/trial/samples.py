"""A small level that shows one element or kind, made from its traits alone. No Qt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tilewright.engine.charge import Charge
from tilewright.engine.elements import BLASTS, SHAPES, STRIKES, Cause, Element, Layer, Placed
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, MAX_SIDE, Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import Rulebook

_SIDE, _KINDS, _MOVES = 7, "RYGBP", 30
_FEW, _SOME = 3, 8
_LOW = [Cell(4, 3), Cell(6, 1), Cell(6, 5), Cell(3, 1), Cell(3, 5)]
_HIGH = [Cell(1, 2), Cell(1, 4), Cell(2, 3), Cell(2, 0), Cell(2, 6)]
_PATCH = [Cell(4, 3), Cell(4, 2), Cell(4, 4), Cell(3, 3), Cell(5, 3)]
_CHARGED = [Cell(4, 1), Cell(1, 3), Cell(5, 4), Cell(0, 5)]
_CHARGES = {
    Cause.BEAM: (Charge.ROW_BEAM, Charge.COLUMN_BEAM),
    Cause.BURST: (Charge.BURST,),
    Cause.PRISM: (Charge.PRISM,),
}


def of_kind(kind: str, rulebook: Rulebook) -> Level:
    return replace(_blank(rulebook, kind), objectives=(Objective(Goal.COLLECT, 20, kind),))


def of_element(it: Element, rulebook: Rulebook) -> Level:
    """The element must be sound, and in the rulebook."""
    side = min(MAX_SIDE, max(_SIDE, *(length + _FEW for length in it.size)))
    named = [each.kind for each in (it.until, it.leaves) if each is not None]
    level = _blank(rulebook, *filter(None, named), side=side)
    own = _scattered(it, level, _HIGH if it.cargo else _PATCH if it.extends else _LOW)
    level = place(level, *_beneath(it, own, rulebook), *own, *_above(it, own, rulebook))
    for other in _partners(it, rulebook):
        taken = {cell for one in level.placed for cell in one.cells}
        free = [
            replace(one, hits=1) if other.id == it.key and not other.counts_down else one
            for one in _scattered(other, level, _HIGH)
            if taken.isdisjoint(one.cells)
        ]
        level = place(level, *free)
    objectives = (_objective(it, level), *_wanted(it))
    return replace(level, charges=_charges(it, level), objectives=objectives)


def _blank(rulebook: Rulebook, *kinds: str, side: int = _SIDE) -> Level:
    used = "".join(dict.fromkeys([*kinds, *_KINDS]))[: len(_KINDS)]
    return Level((DEALT * side,) * side, _MOVES, kinds=used, rulebook=rulebook)


def _scattered(it: Element, level: Level, spots: Sequence[Cell]) -> list[Placed]:
    """The first has all of its hits, and the others few, so that the board can be won."""
    sides: Sequence[Direction | None] = [None] * len(spots)
    if it.layer is Layer.WALL:
        inside = (level.rows - 2, level.cols - 2)  # it needs a cell on its other side
        spots = [Cell(*map(min, cell, inside)) for cell in spots]
        sides = [Direction.DOWN, Direction.RIGHT, Direction.RIGHT] * len(spots)
    elif it.big:
        (rows, cols), side = it.size, level.rows
        lefts = (0, side - cols) if 2 * cols + _FEW <= side else ((side - cols) // 2,)
        spots = [Cell(side - rows, left) for left in lefts]
    elif it.cargo or it.permanent or it.makes:
        spots = spots if it.extends else spots[:2] if it.cargo else spots[1:3]
    return [
        Placed(
            it.id,
            cell,
            it.hits if it.counts_down or index == 0 else min(it.hits, 1 + index % _FEW),
            level.kinds[index % len(level.kinds)] if it.by_kind else None,
            it.size,
            side=sides[index],
        )
        for index, cell in enumerate(spots)
    ]


def _plain(rulebook: Rulebook) -> Iterable[Element]:
    """Those that any shape wears away, and that do nothing else."""
    return (
        each
        for each in rulebook
        if each.hurt_by & SHAPES
        and not (each.permanent or each.big or each.by_kind or each.after_move or each.leaves)
    )


def _beneath(it: Element, own: list[Placed], rulebook: Rulebook) -> list[Placed]:
    """A cover is shown on tiles, and on the blocks or the floors that it can guard."""
    block = next((each for each in _plain(rulebook) if each.layer is Layer.BLOCK), None)
    guards = it.holds and not it.tiles_only and Cause.SHAPE_ON not in it.hurt_by
    floor = next((each for each in _plain(rulebook) if each.layer is Layer.FLOOR), None)
    if floor is not None and it.shields_floors:
        return [Placed(floor.id, cell) for one in own for cell in one.cells]
    if block is None or not guards:
        return []
    return [Placed(block.id, cell) for one in own[1:3] for cell in one.cells]


def _above(it: Element, own: list[Placed], rulebook: Rulebook) -> list[Placed]:
    """What is freed once it is bare starts buried: under a higher floor, or else under blocks."""
    over = (
        each
        for each in _plain(rulebook)
        if each.layer in (Layer.FLOOR, Layer.BLOCK)
        and rulebook.depth(each.id) > rulebook.depth(it.id)
    )
    lid = min(over, key=lambda each: each.fills, default=None)
    if lid is None or Cause.BARE not in it.hurt_by:
        return []
    return [Placed(lid.id, cell) for one in own for cell in one.cells]


def _partners(it: Element, rulebook: Rulebook) -> list[Element]:
    """Its key, what its count counts, and what it is the key of."""
    named = {it.key, it.until and it.until.subject}
    opened = [each for each in rulebook if each.key == it.id][:1]
    return [*(each for each in rulebook if each.id in named - {it.id}), *opened]


def _charges(it: Element, level: Level) -> dict[Cell, str]:
    wanted = it.hurt_by & BLASTS if not it.hurt_by & (STRIKES - BLASTS) else frozenset()
    wanted |= {Cause.BEAM} if it.stops_beams else set()
    charges = [charge for cause in _CHARGES if cause in wanted for charge in _CHARGES[cause]]
    spots = [cell for cell in _CHARGED if not level.at(cell)] if charges else []
    return {cell: charges[index % len(charges)] for index, cell in enumerate(spots)}


def _wanted(it: Element) -> list[Objective]:
    """Something for it to leave, which no deal brings."""
    return [Objective(Goal.FIRED, 2, charge=Charge.BURST)] * it.leaves_wanted


def _objective(it: Element, level: Level) -> Objective:
    if it.counts_as is not None:
        return Objective.on(it.counts_as, Goal.DESTROY, None)
    made = level.rulebook[it.makes.element] if it.makes else it
    subject = it if it.measures else made
    if not subject.measures:
        return Objective(Goal.COLLECT, 25, level.kinds[0])
    measure = subject.measures[0]
    endless = measure is Goal.YIELD or subject is not it
    return Objective.on(
        subject.id, measure, (_SOME if subject.permanent else _FEW) if endless else None
    )
