"""Unmeasured variations of a level: some of its layers drawn anew, around the cells to keep."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from tilewright.engine import classic
from tilewright.engine.elements import Layer
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, EMPTY, HOLE, Level, Objective
from tilewright.engine.placing import stacks
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.drafts import TRIES, NoDraft
from tilewright.solver.generator.drawing import draw
from tilewright.solver.generator.recipe import OUTLINE, stands_alone, usual
from tilewright.solver.generator.sketch import NoRoom, Sketch, has_flow
from tilewright.solver.tuner.needs import lacks, most_of

_LEAST_FREE = 0.8  # of the original's free cells
_LAYERS = (Layer.BLOCK, Layer.COVER, Layer.MARK, Layer.FLOOR, Layer.PIECE)


def variation(level: Level, keep: Collection[Cell], seed: int | str) -> Level:
    """Keeps the size, symmetry, kinds and types of objective. Other painted tiles are dealt.

    A flow stays as it is, and with it the walls, the outline and the cargo that it was made for.
    """
    random = Random(f"variation {seed}")
    settles = level.rules.opening == "settled"  # and so fills its empty cells at once
    base = replace(
        level,
        board=tuple(line.replace(EMPTY, DEALT) if settles else line for line in level.board),
        charges={cell: charge for cell, charge in level.charges.items() if cell in keep},
        refill=replace(level.refill, then="random"),
        notes="",
        tutorial=(),
        route=(),
        route_outcome=None,
        stars=None,
        certificate=None,
    )
    symmetry, known = symmetry_of(level), set(lacks(level))
    for _ in range(TRIES):
        sketch = Sketch(base, symmetry, random, keep)
        least_free = _LEAST_FREE * len(sketch.free())
        sketch.deal(level.kinds)
        try:
            _redraw(sketch, _pick_layers(level, sketch.kept, random))
        except NoRoom:
            continue
        varied = _emptied_like(level, sketch.level()) if settles else sketch.level()
        varied = replace(varied, objectives=tuple(_fitted(one, varied) for one in level.objectives))
        sound = known.issuperset(lacks(varied)) and not varied.routes.faults
        if sound and len(sketch.free()) >= least_free:
            return varied
    remedy = "keep fewer of its cells" if keep else "it is too small or too crowded"
    raise NoDraft(f"there is no room to vary this board; {remedy}")


def _emptied_like(level: Level, varied: Level) -> Level:
    """Empty where the level is, unless something new needs a tile there."""
    new = set(varied.placed) - set(level.placed)
    taken = stacks(one for one in new if level.rulebook[one.element].layer is not Layer.FLOOR)
    board = [list(line) for line in varied.board]
    for cell in set(level.cells(EMPTY)).intersection(varied.cells(DEALT)).difference(taken):
        board[cell.row][cell.col] = EMPTY
    return replace(varied, board=tuple(map("".join, board)))


def symmetry_of(level: Level) -> Symmetry:
    """The fullest symmetry of the layout. Tiles and cargo do not count."""
    terrain = terrain_of(level)
    for symmetry in (Symmetry.BOTH, Symmetry.LEFT_RIGHT, Symmetry.ROTATIONAL, Symmetry.UP_DOWN):
        if all(
            terrain[image] == held
            for cell, held in terrain.items()
            for image in symmetry.images(cell, level.rows, level.cols)
        ):
            return symmetry
    return Symmetry.NONE


def terrain_of(level: Level) -> dict[Cell, object]:
    """What gives each cell its character: a hole, or its elements and their hits."""
    held = stacks(one for one in level.placed if not level.rulebook[one.element].cargo)
    return {
        Cell(row, col): (
            symbol in HOLE + EMPTY and symbol,
            {(one.element, one.hits) for one in held.get(Cell(row, col), ())},
        )
        for row, line in enumerate(level.board)
        for col, symbol in enumerate(line)
    }


def _pick_layers(level: Level, kept: Collection[Cell], random: Random) -> set[str]:
    """One or two of the level's elements, and its outline."""
    # An element that is kept whole is what the designer wants to stay as it is.
    unkept = {one.element for one in level.placed if one.cell not in kept and not one.side}
    if level.cores is None:  # drawing this cargo would bring a supply
        unkept.discard(classic.SUPPLIED)
    straight = not has_flow(level)
    elements = [it for it in level.rulebook if it.id in unkept and (straight or not it.cargo)]
    elements.sort(key=lambda it: _LAYERS.index(it.layer))
    loose = [OUTLINE] * straight + [it.id for it in elements]
    if not elements and (not straight or random.random() < 0.5):  # an outline alone soon repeats
        resting = level.rules.fall == "rest"  # and so nothing would get past a permanent block
        fitting = (it for it in usual(level.rulebook) if not (resting and it.seals))
        plain = [it.id for it in fitting if it.id in classic.BY_ID and stands_alone(it)]
        loose += [random.choice(plain)] if plain else []
    return set(random.sample(loose, min(len(loose), random.choice((1, 2, 2)))))


def _redraw(sketch: Sketch, layers: set[str]) -> None:
    """A cover goes along with the block or piece that it lies on."""
    rulebook = sketch.base.rulebook
    moved = sketch.under(lambda it: it.id in layers and it.fills) - sketch.kept
    layers = layers | {
        one.element
        for one in sketch.placed
        if rulebook[one.element].layer is Layer.COVER and not moved.isdisjoint(one.cells)
    }
    sketch.deal(HOLE * (OUTLINE in layers))
    for each in layers - {OUTLINE}:
        sketch.rub_out(rulebook[each])
    draw(sketch, layers)


def _fitted(objective: Objective, level: Level) -> Objective:
    """An objective cannot ask for more than the new board holds."""
    if objective.count is None or (most := most_of(level, objective)) is None:
        return objective
    return replace(objective, count=max(1, min(objective.count, most)))
