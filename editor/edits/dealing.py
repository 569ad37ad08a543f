"""Between dealt cells and a fixed opening."""

from collections.abc import Collection

from tilewright.editor.edits.inks import Ink, paint
from tilewright.engine.contents import content, put
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import DEALT, Level


def freeze(level: Level, cells: Collection[Cell], seed: int) -> Level:
    """Paint the dealt ones among these cells as the resolver deals them from this seed.

    Raises ValueError if a run stands, or if every deal would make one.
    """
    from tilewright.engine.game import Game, standing_runs  # loads the compiled resolver

    dealt = Game(level, seed).dealt
    tiles = {c: Ink("symbol", dealt[c]).on(content(level, c)) for c in cells if level[c] == DEALT}
    frozen = put(level, tiles)
    if runs := standing_runs(frozen):
        raise ValueError(f"no deal avoids a run at {name_cells(runs)}; add a kind or change a tile")
    return frozen


def thaw(level: Level, cells: Collection[Cell]) -> Level:
    """Leave the tiles among these cells to the deal. They keep their charges and locks."""
    return paint(level, [c for c in cells if level[c] in level.kinds], Ink("symbol", DEALT))
