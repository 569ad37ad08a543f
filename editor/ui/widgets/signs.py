"""An icon that stands beside some words."""

from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme


class Sign(QWidget):
    """Unlike a label's picture, it follows the theme and changes without a new layout."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._icon = QIcon()
        self.setFixedSize(side, side)

    def show_icon(self, name: str, tone: theme.Tone) -> None:
        if (icon := theme.icon(name, tone)) is not self._icon:
            self._icon = icon
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())
