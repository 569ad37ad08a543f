"""The tools, and what a stroke of each does to a level. No Qt here."""

from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise

from tilewright.editor.edits import inks, shapes
from tilewright.editor.edits.inks import Ink
from tilewright.editor.edits.patches import Patch, place
from tilewright.editor.edits.shapes import Area
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.layers import Layer

_ERASED = {"symbol": "pieces", "charge": "charges", "jelly": "jelly", "locked": "locks"}


class Tool(Enum):
    BRUSH = "Brush"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    ERASER = "Eraser"
    EYEDROPPER = "Eyedropper"
    SELECT = "Select"
    STAMP = "Stamp"

    @property
    def uses_ink(self) -> bool:
        return self in (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)


@dataclass(frozen=True)
class Kit:
    """What the designer has in hand. All open levels share one."""

    tool: Tool = Tool.BRUSH
    ink: Ink = Ink("symbol", "R")  # noqa: RUF009 - it is immutable
    stamp: Patch | None = None
    symmetry: Symmetry = Symmetry.NONE
    hidden: frozenset[Layer] = frozenset()
    shows_swaps: bool = False


@dataclass(frozen=True)
class Stroke:
    """One drag. Its result is always worked out afresh from the level that it began on."""

    kit: Kit
    base: Level
    trail: tuple[Cell, ...]  # the cells and slots that the pointer has been on
    removing: bool = False  # takes the ink's part out, where it would have painted
    varied: bool = False  # a rectangle's outline alone; a fill of like cells everywhere

    def to(self, spot: Cell, varied: bool) -> "Stroke":
        trail = self.trail if spot == self.trail[-1] else (*self.trail, spot)
        return replace(self, trail=trail, varied=varied)

    @property
    def label(self) -> str:
        tool, ink = self.kit.tool, self.kit.ink
        if not tool.uses_ink:
            return "Stamp" if tool is Tool.STAMP else "Erase"
        if self.removing:
            return f"Erase {_ERASED[ink.part]}"
        if tool in (Tool.LINE, Tool.RECTANGLE):
            return f"{tool.value} of {ink.name(self.base)}"
        return f"{'Fill with' if tool is Tool.FILL else 'Paint'} {ink.name(self.base)}"

    def spots(self) -> set[Cell]:
        return shapes.mirrored(self.base, self._own_spots(), self.kit.symmetry)

    def _own_spots(self) -> list[Cell]:
        first, last, stamp = self.trail[0], self.trail[-1], self.kit.stamp
        match self.kit.tool:
            case Tool.LINE:
                return shapes.line(first, last)
            case Tool.RECTANGLE:
                area = Area.between(first, last)
                return area.edge() if self.varied else area.cells()
            case Tool.FILL:
                return list(shapes.flood(self.base, last, self.kit.ink, self.varied))
            case Tool.STAMP if stamp is not None:
                covered = Area.at(stamp.centred_on(last), stamp.rows, stamp.cols).on(self.base)
                return covered.cells() if covered and last.row >= 0 else []
            case _:
                steps = set(pairwise(self.trail))
                return list({first}.union(*(shapes.line(a, b) for a, b in steps)))

    def result(self) -> Level:
        kit, last = self.kit, self.trail[-1]
        if kit.tool.uses_ink:
            spots = self.spots()
            if not self.removing:
                return inks.paint(self.base, spots, kit.ink)
            removed = inks.paint(self.base, spots, kit.ink.remover)
            return inks.erase(removed, [s for s in spots if s.row < 0 and kit.ink.part != "symbol"])
        if kit.tool is Tool.ERASER:
            return inks.erase(self.base, self.spots(), kit.hidden)
        if kit.tool is Tool.STAMP and kit.stamp is not None and last.row >= 0:
            return place(self.base, kit.stamp, kit.stamp.centred_on(last), kit.symmetry)
        return self.base
