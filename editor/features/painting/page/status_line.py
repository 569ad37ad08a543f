"""The line under the board."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme, widgets

_MARGIN = 10


class Words(NamedTuple):
    status: str
    note: str
    warns: bool


class StatusLine(QWidget):
    """It changes with every cell passed, and a QLabel would lay the page out again each time.

    Its words take a trial stroke to work out, so it asks for them only once a frame.
    """

    def __init__(self, words: Callable[[], Words]) -> None:
        super().__init__()
        self.words = words
        self.setFixedHeight(self.fontMetrics().height() + 6)
        self.setAccessibleName("Painting status")

    def paintEvent(self, event: QPaintEvent) -> None:
        status, note, warns = self.words()
        self.setAccessibleDescription(f"{status}. {note}")
        colours, metrics = theme.colours(), self.fontMetrics()
        room = self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0)
        left = status, colours.text, Qt.AlignmentFlag.AlignLeft
        tone = colours.warning if warns else colours.muted
        right = note, tone, Qt.AlignmentFlag.AlignRight
        with QPainter(self) as painter:
            # The first has all the room that it needs.
            for text, colour, side in (right, left) if warns else (left, right):
                shown = widgets.fitted(metrics, text, room.width())
                painter.setPen(QColor(colour))
                painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
                used = metrics.horizontalAdvance(shown) + 2 * _MARGIN
                room.adjust(*((0, 0, -used, 0) if warns else (used, 0, 0, 0)))
