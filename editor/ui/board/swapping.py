"""Choosing a swap by two clicks, a drag or the keyboard, and a tap by one click or two keys."""

from PySide6.QtCore import QPointF

from tilewright.editor.ui.board.canvas import BoardCanvas
from tilewright.editor.ui.board.loose import is_loose, is_tappable
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import HOLE

_DRAG = 0.35  # of a cell, before a press becomes a swap


class SwapPicker:
    """Each input gives the swap that it completes, if any. Whether it is legal is not asked."""

    def __init__(self, canvas: BoardCanvas) -> None:
        self._canvas = canvas
        self.picked: Cell | None = None
        self.cursor: Cell | None = None  # None until the keyboard is used
        self._pressed: QPointF | None = None
        self._pressed_again = self._dragged = False

    def drop(self) -> None:
        self.picked = self._pressed = None

    def press(self, point: QPointF) -> Swap | None:
        cell = self._canvas.cell_at(point)
        self.cursor = None
        if cell is not None and (swap := self._finish(cell)):
            return swap
        self._pressed_again = cell == self.picked
        self.picked = cell if cell is not None and self._is_cell(cell) else None
        self._pressed, self._dragged = point, False
        return None

    def drag(self, point: QPointF) -> Swap | None:
        if self._pressed is None or self.picked is None:
            return None
        way = (point - self._pressed) / self._canvas.grid.cell
        if max(abs(way.x()), abs(way.y())) < _DRAG:
            return None
        self._dragged, (row, col) = True, self.picked
        if abs(way.x()) > abs(way.y()):
            return self._finish(Cell(row, col + (1 if way.x() > 0 else -1)))
        return self._finish(Cell(row + (1 if way.y() > 0 else -1), col))

    def release(self) -> Swap | None:
        pressed, self._pressed = self._pressed is not None, None
        if pressed and not self._dragged and (tap := self._tap()):
            return tap
        if pressed and self._pressed_again:
            self.picked = None
        return None

    def toggle(self) -> Swap | None:
        """Pick up the piece under the keyboard's cursor, or put it down, which taps it."""
        cursor = self._shown_cursor()
        if tap := self._tap():
            return tap
        self.picked = cursor if self.picked is None and self._is_cell(cursor) else None
        return None

    def _tap(self) -> Swap | None:
        cell, canvas = self.picked, self._canvas
        if cell is None or not is_tappable(canvas.level, canvas.position, cell):
            return None
        self.drop()
        return Swap.tap(cell)

    def arrow(self, down: int, right: int, at_once: bool) -> Swap | None:
        if self.cursor is None and self.picked is None:
            self._shown_cursor()
            return None
        cursor = self._shown_cursor()
        if at_once and self._is_cell(cursor):
            self.picked = cursor
        target = Cell(cursor.row + down, cursor.col + right)
        if self.picked is not None:
            swap = self._finish(target)
            self.cursor = target if swap else cursor
            return swap
        if target in self._canvas.level:
            self.cursor = target
        return None

    def _shown_cursor(self) -> Cell:
        level, position = self._canvas.level, self._canvas.position
        if self.cursor is None or self.cursor not in level:
            loose = (cell for cell in level.cells() if is_loose(level, position, cell))
            self.cursor = self.picked or next(loose, Cell(0, 0))
        return self.cursor

    def _is_cell(self, cell: Cell) -> bool:
        return cell in self._canvas.level and self._canvas.level[cell] != HOLE

    def _finish(self, cell: Cell) -> Swap | None:
        if self.picked is None or cell not in self.picked.neighbours() or not self._is_cell(cell):
            return None
        swap = Swap(self.picked, cell)
        self.drop()
        return swap
