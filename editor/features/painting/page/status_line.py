"""The line under the board."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme, widgets

_MARGIN = 10


class StatusLine(QWidget):
    """It changes with every cell passed, and a QLabel would lay the page out again each time."""

    def __init__(self) -> None:
        super().__init__()
        self.status = self.note = ""
        self._warns = False
        self.setFixedHeight(self.fontMetrics().height() + 6)
        self.setAccessibleName("Painting status")

    def tell(self, status: str, note: str, warns: bool = False) -> None:
        self.status, self.note, self._warns = status, note, warns
        self.setAccessibleDescription(f"{status}. {note}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics = theme.colours(), self.fontMetrics()
        room = self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0)
        left = self.status, colours.text, Qt.AlignmentFlag.AlignLeft
        tone = colours.warning if self._warns else colours.muted
        right = self.note, tone, Qt.AlignmentFlag.AlignRight
        with QPainter(self) as painter:
            # The first has all the room that it needs.
            for text, colour, side in (right, left) if self._warns else (left, right):
                shown = widgets.fitted(metrics, text, room.width())
                painter.setPen(QColor(colour))
                painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
                used = metrics.horizontalAdvance(shown) + 2 * _MARGIN
                room.adjust(*((0, 0, -used, 0) if self._warns else (used, 0, 0, 0)))
