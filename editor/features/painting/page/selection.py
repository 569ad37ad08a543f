"""A level's selected area, and the edits that act on it."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from tilewright.editor.edits import inks, resize
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.laying import adopting
from tilewright.editor.edits.patches import Patch, place
from tilewright.editor.edits.shapes import Area
from tilewright.editor.frame.documents import LevelDocument
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook


@dataclass(frozen=True)
class _Afloat:
    """A patch that was moved or pasted. Until the next other edit, what it covers is not lost."""

    patch: Patch
    corner: Cell
    under: Level
    result: Level


Hold = tuple[Area | None, _Afloat | None]  # all that a selection is


class Selection(QObject):
    changed = Signal()
    refused = Signal(str)  # why some or all of the last edit was left out; empty if none was

    def __init__(self, document: LevelDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._area: Area | None = None
        self._afloat: _Afloat | None = None
        # How it stood on each level that moving it has led through, so that it follows an undo.
        self._trail: list[tuple[Level, Hold]] = []
        document.changed.connect(self._follow_history)

    @property
    def hold(self) -> Hold:
        return self._area, self._afloat

    def restore(self, hold: Hold) -> None:
        self._area, self._afloat = hold
        self.changed.emit()

    @property
    def area(self) -> Area | None:
        return self._area and self._area.on(self._document.level)

    @property
    def _whole(self) -> Area | None:
        """With the rest of any big element that it cuts, as a row chosen by its ruler may."""
        return self.area and self.area.unbroken(self._document.level)

    def select(self, area: Area | None) -> None:
        self._trail.clear()
        self.restore((area, None))

    def extend(self, start: Cell, end: Cell) -> None:
        """Move the corner that is at `start`. If none is, the selection begins there."""
        area = self.area
        if area is not None:
            rows, cols = zip(area.first, area.last, strict=True)
            if start.row in rows and start.col in cols:
                start = Cell(sum(rows) - start.row, sum(cols) - start.col)
        self.select(Area.between(start, end))

    def copy(self) -> Patch:
        """The selected cells, or the whole board if there are none."""
        level = self._document.level
        return Patch.lift(level, self._whole or Area.whole(level))

    def clear(self, label: str) -> None:
        if area := self._whole:
            afloat = self._floating()
            level = afloat.under if afloat else inks.erase(self._document.level, area.cells())
            self._document.edit(label, level)

    def paste(self, patch: Patch, corner: Cell, offered: Rulebook) -> str:
        """As near the corner as lets all of it lie on the board, which grows if it must.

        Returns why some or all of it was left out.
        """
        level = self._document.level
        under = resize(level, max(level.rows, patch.rows), max(level.cols, patch.cols))
        under = adopting(under, offered, patch.level.placed)
        return self._lay("Paste", patch, _inside(under, patch, corner), under)

    def move(self, down: int, right: int, merge: object = None, copying: bool = False) -> None:
        """It may hang over the board's edge, but never leaves the board altogether."""
        if lifted := self._lift(copying):
            patch, corner, under = lifted
            row = max(1 - patch.rows, min(corner.row + down, under.rows - 1))
            col = max(1 - patch.cols, min(corner.col + right, under.cols - 1))
            self._lay("Move the selection", patch, Cell(row, col), under, merge)

    def turn(self, how: Turn) -> None:
        if lifted := self._lift():
            patch, (row, col), under = lifted
            turned = patch.turned(how)
            # About its middle, and rounded so that four turns bring it home.
            down, right = int((patch.rows - turned.rows) / 2), int((patch.cols - turned.cols) / 2)
            corner = Cell(row + down, col + right)
            self._lay(how.value, turned, _inside(under, turned, corner), under)

    def _floating(self) -> _Afloat | None:
        afloat = self._afloat
        return afloat if afloat and afloat.result == self._document.level else None

    def _lift(self, copying: bool = False) -> tuple[Patch, Cell, Level] | None:
        level, area = self._document.level, self._whole
        if afloat := self._floating():
            return afloat.patch, afloat.corner, level if copying else afloat.under
        if area is None:
            return None
        return self.copy(), area.first, level if copying else inks.erase(level, area.cells())

    def _lay(
        self, label: str, patch: Patch, corner: Cell, under: Level, merge: object = None
    ) -> str:
        result, refusal = place(under, patch, corner)
        if refusal and result is under:
            self.refused.emit(refusal)
            return refusal
        hold = Area.at(corner, patch.rows, patch.cols), _Afloat(patch, corner, under, result)
        self._trail += [(self._document.level, self.hold), (result, hold)]
        self._document.edit(label, result, merge)
        self.restore(hold)
        self.refused.emit(refusal)
        return refusal

    def _follow_history(self) -> None:
        for level, hold in reversed(self._trail):
            if level is self._document.level:
                self.restore(hold)
                return


def _inside(level: Level, patch: Patch, corner: Cell) -> Cell:
    return Cell(
        max(0, min(corner.row, level.rows - patch.rows)),
        max(0, min(corner.col, level.cols - patch.cols)),
    )
