"""The line under the board."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme

_MARGIN = 10


class StatusLine(QWidget):
    """It changes with every cell passed, and a QLabel would lay the page out again each time."""

    def __init__(self) -> None:
        super().__init__()
        self.status = self.note = ""
        self.setFixedHeight(self.fontMetrics().height() + 6)
        self.setAccessibleName("Painting status")

    def tell(self, status: str, note: str) -> None:
        self.status, self.note = status, note
        self.setAccessibleDescription(f"{status}. {note}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics = theme.colours(), self.fontMetrics()
        room = self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0)
        with QPainter(self) as painter:
            for text, colour, side in (
                (self.status, colours.text, Qt.AlignmentFlag.AlignLeft),
                (self.note, colours.muted, Qt.AlignmentFlag.AlignRight),
            ):
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                painter.setPen(QColor(colour))
                painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
                room.adjust(metrics.horizontalAdvance(shown) + 2 * _MARGIN, 0, 0, 0)
