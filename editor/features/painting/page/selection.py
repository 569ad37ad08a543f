"""A level's selected area, and the edits that act on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, Signal

from tilewright.editor.edits import inks, resize
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.laying import Painted
from tilewright.editor.edits.patches import Patch, cut_out, place, rejoined
from tilewright.editor.edits.shapes import Area
from tilewright.editor.edits.tutorials import shifted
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
    # If it was moved: the level that it was lifted from, and its own cell for each of that one's.
    source: Level | None = None
    cells: Mapping[Cell, Cell] = field(default_factory=dict)
    result: Level | None = None

    def placed(self) -> Painted:
        result, refusal = place(self.under, self.patch, self.corner)
        if self.source is None or (refusal and result is self.under):
            return Painted(result, refusal)
        top, left = self.corner
        went = {old: Cell(top + row, left + col) for old, (row, col) in self.cells.items()}
        return Painted(shifted(rejoined(self.source, result, went), went), refusal)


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

    def clear(self, cutting: bool = False) -> None:
        if area := self._whole:
            afloat, level = self._floating(), self._document.level
            left = cut_out(level, area) if cutting else inks.erase(level, area.cells())
            self._document.edit("Cut" if cutting else "Erase", afloat.under if afloat else left)

    def paste(self, patch: Patch, corner: Cell, offered: Rulebook) -> str:
        """As near the corner as lets all of it lie on the board, which grows if it must.

        Returns why some or all of it was left out.
        """
        level = self._document.level
        under = resize(level, max(level.rows, patch.rows), max(level.cols, patch.cols))
        under = patch.adopted(under, offered)
        return self._lay("Paste", _Afloat(patch, _inside(under, patch, corner), under))

    def move(self, down: int, right: int, merge: object = None, copying: bool = False) -> None:
        """It may hang over the board's edge, but never leaves the board altogether."""
        if lifted := self._lift(copying):
            patch, corner, under = lifted.patch, lifted.corner, lifted.under
            row = max(1 - patch.rows, min(corner.row + down, under.rows - 1))
            col = max(1 - patch.cols, min(corner.col + right, under.cols - 1))
            self._lay("Move the selection", replace(lifted, corner=Cell(row, col)), merge)

    def turn(self, how: Turn) -> None:
        if lifted := self._lift():
            patch, (row, col) = lifted.patch, lifted.corner
            turned = patch.turned(how)
            # About its middle, and rounded so that four turns bring it home.
            down, right = int((patch.rows - turned.rows) / 2), int((patch.cols - turned.cols) / 2)
            corner = _inside(lifted.under, turned, Cell(row + down, col + right))
            cells = {old: how.cell(it, patch.rows, patch.cols) for old, it in lifted.cells.items()}
            self._lay(how.value, replace(lifted, patch=turned, corner=corner, cells=cells))

    def _floating(self) -> _Afloat | None:
        afloat = self._afloat
        return afloat if afloat and afloat.result == self._document.level else None

    def _lift(self, copying: bool = False) -> _Afloat | None:
        level, area = self._document.level, self._whole
        if afloat := self._floating():
            return _Afloat(afloat.patch, afloat.corner, level) if copying else afloat
        if area is None:
            return None
        patch = self.copy()
        if copying:
            return _Afloat(patch, area.first, level)
        cells = dict(zip(area.cells(), patch.level.every_cell(), strict=True))
        return _Afloat(patch, area.first, cut_out(level, area), level, cells)

    def _lay(self, label: str, afloat: _Afloat, merge: object = None) -> str:
        patch, (result, refusal) = afloat.patch, afloat.placed()
        if refusal and result is afloat.under:
            self.refused.emit(refusal)
            return refusal
        hold = Area.at(afloat.corner, patch.rows, patch.cols), replace(afloat, result=result)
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
