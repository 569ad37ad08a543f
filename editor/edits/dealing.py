"""Between dealt cells and a fixed opening."""

from collections.abc import Collection
from dataclasses import replace

from tilewright.editor.edits.cells import write
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import DEALT, Level


def freeze(level: Level, cells: Collection[Cell], seed: int) -> Level:
    """Paint the dealt ones among these cells as the resolver deals them from this seed.

    Raises ValueError if a run stands or every deal would make one, unless the opening settles.
    """
    from tilewright.engine.game import Game, standing_runs  # loads the compiled resolver

    dealt = Game(replace(level, rules=replace(level.rules, boosters=()), seed=seed)).dealt
    tiled = (cell for cell in cells if level[cell] == DEALT and dealt[cell] in level.kinds)
    frozen = write(level, {cell: dealt[cell] for cell in tiled})
    if level.rules.opening == "painted" and (runs := standing_runs(frozen)):
        raise ValueError(f"no deal avoids a run at {name_cells(runs)}; add a kind or change a tile")
    return frozen


def thaw(level: Level, cells: Collection[Cell]) -> Level:
    """Leave the tiles among these cells to the deal. They keep all that they carry."""
    return write(level, {cell: DEALT for cell in cells if level[cell] in level.kinds})
