"""A rectangle lifted from a board: what is moved, copied, pasted and kept as a stamp."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.shapes import Area
from tilewright.engine.contents import Content, content, put
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, MAX_KINDS, Level
from tilewright.engine.palette import Look
from tilewright.engine.symmetry import Symmetry


@dataclass(frozen=True)
class Patch:
    rows: int
    cols: int
    contents: Mapping[Cell, Content]  # of every cell, counted from the patch's own corner
    palette: Mapping[str, Look] = field(default_factory=dict)

    @classmethod
    def lift(cls, level: Level, area: Area) -> "Patch":
        top, left = area.first
        held = {Cell(c.row - top, c.col - left): content(level, c) for c in area.cells()}
        symbols = {one.symbol for one in held.values()}
        palette = {kind: look for kind, look in level.palette.items() if kind in symbols}
        return cls(len(area.rows), len(area.cols), held, palette)

    @property
    def kinds(self) -> str:
        return "".join(sorted({c.symbol for c in self.contents.values() if c.symbol.isalpha()}))

    def as_level(self) -> Level:
        """For drawing and writing it. It may be too small to be a valid level."""
        blank = Level((DEALT * self.cols,) * self.rows, kinds=self.kinds, palette=self.palette)
        return put(blank, self.contents)

    def turned(self, how: Turn) -> "Patch":
        rows, cols = (self.cols, self.rows) if how.rotates else (self.rows, self.cols)
        contents = {
            how.cell(cell, self.rows, self.cols): how.content(held)
            for cell, held in self.contents.items()
        }
        return Patch(rows, cols, contents, self.palette)

    def orientations(self) -> list["Patch"]:
        """All eight that flips and rotations lead to."""
        found = [self, self.turned(Turn.LEFT_RIGHT)]
        for _ in range(6):
            found.append(found[-2].turned(Turn.CLOCKWISE))
        return found

    def centred_on(self, cell: Cell) -> Cell:
        """The corner that puts its middle on this cell."""
        return Cell(cell.row - (self.rows - 1) // 2, cell.col - (self.cols - 1) // 2)


def place(level: Level, patch: Patch, corner: Cell, symmetry: Symmetry = Symmetry.NONE) -> Level:
    """The patch's kinds join the level's while there is room; any others are left to the deal."""
    own = {
        cell: held
        for (row, col), held in patch.contents.items()
        if (cell := Cell(corner.row + row, corner.col + col)) in level
    }
    landed = {held.symbol for held in own.values()}
    missing = [kind for kind in patch.kinds if kind in landed and kind not in level.kinds]
    added = missing[: MAX_KINDS - len(level.kinds)]
    looks = {kind: patch.palette[kind] for kind in added if kind in patch.palette}
    level = replace(level, kinds=level.kinds + "".join(added), palette={**level.palette, **looks})
    images = {
        image: held
        for cell, held in own.items()
        for image in symmetry.images(cell, level.rows, level.cols)
    }
    return put(level, images | own)
