"""What happens between a press and its release, whether of the mouse or of a key."""

from abc import ABC, abstractmethod

from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.page.selection import Selection
from tilewright.editor.features.painting.tools import Stroke
from tilewright.editor.features.painting.wall_strokes import WallStroke
from tilewright.editor.frame.documents import LevelDocument
from tilewright.engine.grid import Cell


class Gesture(ABC):
    """It edits the document as it goes, and is the key that merges those edits into one step."""

    def __init__(self, document: LevelDocument, start: Cell) -> None:
        self.document = document
        self.start = self.spot = start
        self._base = document.level

    def reach(self, spot: Cell, varied: bool) -> None:
        self._follow(spot, varied)
        self.spot = spot

    @abstractmethod
    def _follow(self, spot: Cell, varied: bool) -> None: ...

    def cancel(self) -> None:
        self.document.edit("", self._base, merge=self)


class Drawing(Gesture):
    def __init__(self, document: LevelDocument, stroke: Stroke) -> None:
        super().__init__(document, stroke.trail[0])
        self.stroke = stroke

    def _follow(self, spot: Cell, varied: bool) -> None:
        self._draw(self.stroke.to(spot, varied))

    def round(self, corner: Cell) -> None:
        if isinstance(self.stroke, WallStroke):
            self._draw(self.stroke.round(corner))

    def _draw(self, stroke: Stroke) -> None:
        self.stroke = stroke
        self.document.edit(stroke.label, stroke.result.level, merge=self)


class Selecting(Gesture):
    def __init__(self, document: LevelDocument, start: Cell, selection: Selection) -> None:
        super().__init__(document, start)
        self._selection = selection

    def _follow(self, spot: Cell, varied: bool) -> None:
        self._selection.select(Area.between(self.start, spot).unbroken(self.document.level))

    def cancel(self) -> None:
        self._selection.select(None)


class Moving(Gesture):
    def __init__(
        self, document: LevelDocument, start: Cell, selection: Selection, copying: bool
    ) -> None:
        super().__init__(document, start)
        self._selection, self._copying = selection, copying
        self._from = selection.hold

    def _follow(self, spot: Cell, varied: bool) -> None:
        if spot != self.spot:
            down, right = spot.row - self.spot.row, spot.col - self.spot.col
            self._selection.move(down, right, self, self._copying)
            self._copying = False  # the copy is afloat now, and it is what moves

    def cancel(self) -> None:
        super().cancel()
        self._selection.restore(self._from)
