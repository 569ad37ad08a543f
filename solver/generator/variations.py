"""Unmeasured variations of a level: some of its layers drawn anew, around the cells to keep."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from tilewright.engine.contents import Content, content, every_cell
from tilewright.engine.grid import Cell
from tilewright.engine.level import (
    CORE,
    CRATES,
    DEALT,
    HOLE,
    MOSS,
    STONE,
    Goal,
    Level,
    Objective,
)
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.drafts import TRIES, NoDraft
from tilewright.solver.generator.recipe import Element
from tilewright.solver.generator.sketch import NoRoom, Sketch

_SYMBOLS = {Element.HOLES: HOLE, Element.CRATES: CRATES, Element.STONES: STONE, Element.MOSS: MOSS}
_LEAST_FREE = 0.8  # of the original's free cells

Layer = Element | Goal  # of the goals, jelly and cores are layers of the board


def variation(level: Level, keep: Collection[Cell], seed: int | str) -> Level:
    """Keeps the size, symmetry, kinds and types of objective. Other painted tiles are dealt."""
    random = Random(f"variation {seed}")
    base = replace(
        level,
        charges={cell: charge for cell, charge in level.charges.items() if cell in keep},
        refill=replace(level.refill, then="random"),
        notes="",
        route=(),
        route_outcome=None,
        stars=None,
        certificate=None,
    )
    symmetry = symmetry_of(level)
    for _ in range(TRIES):
        sketch = Sketch(base, symmetry, random, keep)
        least_free = _LEAST_FREE * len(sketch.free())
        sketch.rub_out(level.kinds)
        try:
            _redraw(sketch, _pick_layers(level, keep, random))
        except NoRoom:
            continue
        if len(sketch.free()) >= least_free:
            varied = sketch.level()
            objectives = tuple(_fitted(objective, varied) for objective in level.objectives)
            return replace(varied, objectives=objectives)
    remedy = "keep fewer of its cells" if keep else "it is too small or too crowded"
    raise NoDraft(f"there is no room to vary this board; {remedy}")


def symmetry_of(level: Level) -> Symmetry:
    """The fullest symmetry of the layout. Tiles and cores do not count."""
    terrain = terrain_of(level)
    for symmetry in (Symmetry.BOTH, Symmetry.LEFT_RIGHT, Symmetry.ROTATIONAL, Symmetry.UP_DOWN):
        if all(
            terrain[image] == held
            for cell, held in terrain.items()
            for image in symmetry.images(cell, level.rows, level.cols)
        ):
            return symmetry
    return Symmetry.NONE


def terrain_of(level: Level) -> dict[Cell, Content]:
    """What gives each cell its character: its terrain, its jelly and whether it is locked."""
    held = {cell: content(level, cell) for cell in every_cell(level)}
    pieces = level.kinds + CORE
    return {
        cell: replace(each, symbol=DEALT if each.symbol in pieces else each.symbol, charge=None)
        for cell, each in held.items()
    }


def _pick_layers(level: Level, keep: Collection[Cell], random: Random) -> set[Layer]:
    """One or two of the layers that the level has. Every level has an outline."""
    cells: dict[Layer, Collection[Cell]] = {e: list(level.cells(s)) for e, s in _SYMBOLS.items()}
    cells |= {Element.LOCKS: level.locks, Goal.JELLY: level.jelly}
    if level.cores is not None:
        cells[Goal.CORES] = list(level.cells(CORE))
    # A layer that is kept whole is what the designer wants to stay as it is.
    loose = [
        layer
        for layer, used in cells.items()
        if any(cell not in keep for cell in used) or layer is Element.HOLES
    ]
    if len(loose) == 1 and random.random() < 0.5:  # an outline alone soon repeats itself
        loose.append(random.choice((Element.CRATES, Element.STONES, Element.LOCKS)))
    return set(random.sample(loose, min(len(loose), random.choice((1, 2, 2)))))


def _redraw(sketch: Sketch, layers: set[Layer]) -> None:
    symbols = "".join(symbol for element, symbol in _SYMBOLS.items() if element in layers)
    sketch.rub_out(
        symbols + CORE * (Goal.CORES in layers),
        jelly=Goal.JELLY in layers,
        locks=Element.LOCKS in layers,
    )
    for element in Element:
        if element in layers:
            sketch.draw(element)
    if Goal.JELLY in layers:
        sketch.draw_jelly()
    if Goal.CORES in layers:
        sketch.draw_cores()


def _fitted(objective: Objective, level: Level) -> Objective:
    """An objective cannot ask for more than the new board holds."""
    if objective.count is None or objective.type not in (Goal.JELLY, Goal.CRATES, Goal.LOCKS):
        return objective
    held = level.needed(replace(objective, count=None))
    return replace(objective, count=max(1, min(objective.count, held)))
