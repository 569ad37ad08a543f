"""A board on which the designer marks the cells that every variation must keep."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from tilewright.editor.edits.shapes import line
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui.board import BoardCanvas, Highlight
from tilewright.editor.ui.board.canvas import ARROWS
from tilewright.engine.grid import Cell


class KeptCells(BoardCanvas):
    def __init__(self, document: LevelDocument) -> None:
        super().__init__(queues=False, navigable=False)
        self.cells: set[Cell] = set()
        self._document = document
        self._keeping = True  # whether the drag under way marks cells or unmarks them
        self._dragged: Cell | None = None  # where that drag last was
        self._cursor: Cell | None = None
        self.setAccessibleName("Cells to keep: move with the arrows, and mark with Space")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.changed.connect(self._follow_level)
        self._follow_level()

    def mark(self, cells: Iterable[Cell]) -> None:
        self.cells = {cell for cell in cells if cell in self.level}
        self.set_overlay("kept", Highlight(self.cells))

    def clear(self) -> None:
        self.mark(())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._keeping = self.cell_at(event.position()) not in self.cells
        self._dragged = None
        self._move_cursor(None)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        cell = self.cell_at(event.position())
        if cell is not None and event.buttons() & Qt.MouseButton.LeftButton:
            passed = set(line(self._dragged or cell, cell))
            self.mark(self.cells | passed if self._keeping else self.cells - passed)
        self._dragged = cell

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self._cursor
        if event.key() in ARROWS:
            down, across = ARROWS[event.key()]
            moved = Cell(0, 0) if cursor is None else Cell(cursor.row + down, cursor.col + across)
            self._move_cursor(moved if moved in self.level else cursor)
        elif event.key() == Qt.Key.Key_Space and cursor is not None:
            self.mark(self.cells ^ {cursor})
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._move_cursor(None)

    def _move_cursor(self, cell: Cell | None) -> None:
        self._cursor = cell
        self.set_overlay("cursor", None if cell is None else Highlight((cell,), "warning"))
        if cell is not None:
            self.announce(cell)

    def _follow_level(self) -> None:
        self.show_level(self._document.level)
        self._move_cursor(None)
        self.mark(self.cells)
