"""The palette's buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.board.stage import pen

_CHIP = 12


class PaletteButton(QToolButton):
    """Ringed while it is in hand, and with its key, if it has one, in a corner."""

    def __init__(self, icon: QIcon, name: str, side: int, key: str = "", keys: str = "") -> None:
        super().__init__()
        self._key = key
        self.setCheckable(True)
        self.setIcon(icon)
        self.setIconSize(QSize(side - 9, side - 9))
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name)
        self.setToolTip(widgets.plain_tip(f"{name} ({keys})" if keys else name))

    def nextCheckState(self) -> None:
        """The hand decides which is checked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, checked = theme.colours(), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if checked:
                painter.setPen(pen(colours.accent, 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            if self._key:
                font = painter.font()
                font.setPixelSize(9)
                font.setBold(True)
                painter.setFont(font)
                chip = self.rect().adjusted(self.width() - _CHIP, self.height() - _CHIP, 0, 0)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent if checked else colours.hover))
                painter.drawRoundedRect(chip, 3, 3)
                painter.setPen(QColor(colours.on_accent if checked else colours.muted))
                painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, self._key)


def button_grid(buttons: Sequence[PaletteButton], across: int) -> QWidget:
    sheet = QWidget()
    grid = QGridLayout(sheet)
    grid.setContentsMargins(0, 0, 0, 2)
    grid.setSpacing(1)
    grid.setColumnStretch(across, 1)
    for index, button in enumerate(buttons):
        grid.addWidget(button, *divmod(index, across))
    return sheet
