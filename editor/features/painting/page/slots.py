"""A layout in which the lanes on every side of the board have slots that can be painted."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from tilewright.editor.edits.queues import place_of
from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import MAX_SIDE


@dataclass(frozen=True)
class SlotLayout(BoardLayout):
    others: tuple[int, ...] = ()  # the numbers of the lanes that are not above the board

    def shows(self, cell: Cell) -> bool:
        if cell.col not in self.others or cell.row >= 0:
            return super().shows(cell)
        return 0 <= -1 - cell.row - self.queue_from < self.slots(place_of(cell.col)[0])

    def rect(self, cell: Cell) -> QRectF:
        if cell.col < MAX_SIDE or cell.row >= 0:
            return super().rect(cell)
        index = -1 - cell.row - self.queue_from
        return self.lane(*place_of(cell.col), index, index + 1)

    def at(self, point: QPointF) -> Cell | None:
        slots = (
            Cell(-1 - self.queue_from - index, lane)
            for lane in self.others
            for index in range(self.slots(place_of(lane)[0]))
        )
        return super().at(point) or next((s for s in slots if self.rect(s).contains(point)), None)

    def around(self, spot: Cell) -> QRectF:
        """The board, or else all the lanes on this slot's side of it."""
        if spot.row >= 0:
            return self.board
        side = place_of(spot.col)[0]
        lines = self.rows if side in Direction.DOWN.sides else self.cols
        return self.lane(side, 0).united(self.lane(side, lines - 1))
