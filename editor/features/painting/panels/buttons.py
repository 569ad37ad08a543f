"""The palette's buttons."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.board.stage import pen

_CHIP = 12


class PaletteButton(QToolButton):
    """Ringed while it is in hand, and with its key, if it has one, in a corner."""

    def __init__(self, side: int, margin: int = 9) -> None:
        super().__init__()
        self.key = ""
        self._draw: Callable[[], QIcon] = QIcon
        self._icon: QIcon | None = None
        self._side = side - margin
        self.setCheckable(True)
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(self, name: str, draw: Callable[[], QIcon], key: str = "", tip: str = "") -> None:
        """The picture is drawn only once it is in view, as there may be hundreds."""
        self.key, self._draw, self._icon = key, draw, None
        self.setAccessibleName(name)
        heading = f"{name} ({key})" if key else name
        self.setToolTip(widgets.plain_tip(f"{heading}\n{tip}".strip()))
        self.update()

    def nextCheckState(self) -> None:
        """The hand decides which is checked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, checked = theme.colours(), self.isChecked()
        if self._icon is None:
            self._icon = self._draw()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            inset = (self.width() - self._side) // 2
            self._icon.paint(painter, inset, inset, self._side, self._side)
            if checked:
                painter.setPen(pen(colours.accent, 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            if self.key:
                font, key = painter.font(), self.key.replace("Shift+", "⇧")
                font.setPixelSize(9)
                font.setBold(True)
                painter.setFont(font)
                width = max(_CHIP, painter.fontMetrics().horizontalAdvance(key) + 3)
                chip = self.rect().adjusted(self.width() - width, self.height() - _CHIP, 0, 0)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent if checked else colours.hover))
                painter.drawRoundedRect(chip, 3, 3)
                painter.setPen(QColor(colours.on_accent if checked else colours.muted))
                painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, key)


class ButtonGrid(QWidget):
    """As many buttons to a row as its width allows."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.buttons: list[PaletteButton] = []
        self.hint = ""  # stands in for the first row, which then comes without a jump
        self._side = side

    def hold(self, count: int, made: Callable[[PaletteButton, int], object]) -> None:
        """Have this many buttons. `made` is told of each new one, and of its place."""
        self.update()  # the hint comes or goes
        while len(self.buttons) > count:
            self.buttons[-1].hide()
            self.buttons.pop().deleteLater()
        for index in range(len(self.buttons), count):
            button = PaletteButton(self._side)
            button.setParent(self)
            button.show()
            self.buttons.append(button)
            made(button, index)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._side, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.buttons:
            with QPainter(self) as painter:
                painter.setPen(QColor(theme.colours().muted))
                painter.drawText(
                    self.rect().adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.hint
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        step = self._side + 1
        across = max(1, (self.width() + 1) // step)
        for index, button in enumerate(self.buttons):
            button.move(index % across * step, index // across * step)
        self.setFixedHeight(max(math.ceil(len(self.buttons) / across), bool(self.hint)) * step)
