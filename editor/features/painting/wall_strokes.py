"""A stroke along the edges of cells. No Qt here."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from tilewright.editor.edits import shapes, walls
from tilewright.editor.edits.inks import ElementInk
from tilewright.editor.edits.laying import Painted, within_limits
from tilewright.editor.features.painting.tools import Stroke, Tool
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.placing import lift


@dataclass(frozen=True)
class WallStroke(Stroke):
    """It paints the same `side` of each cell in its trail, and the grid's lines through `corners`.

    A drag that began at a corner paints only those lines, once it has left that corner.
    """

    side: Direction = Direction.DOWN
    corners: tuple[Cell, ...] = ()
    from_corner: bool = False

    def round(self, corner: Cell) -> "WallStroke":
        return replace(self, corners=(*self.corners, corner))

    @cached_property
    def edges(self) -> list[Swap]:
        corners, cells = self.corners, shapes.walk(self.trail)
        if self.kit.tool is Tool.LINE and len(corners) > 1:
            (top, left), (row, col) = corners[0], corners[-1]
            corners = (
                corners[0],
                Cell(top, col) if abs(col - left) > abs(row - top) else Cell(row, left),
            )
        lines = walls.edges_along(corners) if corners else []
        sides = [Swap(cell, cell.towards(self.side)) for cell in cells]
        own = lines if lines and self.from_corner else sides + lines
        images = (it for edge in own for it in shapes.images(self.base, edge, self.kit.symmetry))
        return [Swap(*edge).ordered() for edge in (*own, *images)]

    @cached_property
    def spots(self) -> Collection[Cell]:
        return ()

    @cached_property
    def result(self) -> Painted:
        if self.removing:
            gone = (one for one in self.base.walls if one.edge in self.edges)
            return Painted(lift(self.base, *gone))
        level, ink = self._ready
        assert isinstance(ink, ElementInk)
        painted, refusal = walls.lay_walls(level, ink.model, self.edges)
        kept = within_limits(self.base, self.base if painted == level else painted)
        return Painted(kept.level, kept.refusal or refusal)
