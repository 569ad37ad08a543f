"""The winding path of the level map. Only the rows in view are painted, however long the pack."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from tilewright.editor.game.progress import Progress
from tilewright.editor.ui import theme
from tilewright.editor.ui.scoreboard.stars import GOLD, paint_star
from tilewright.engine.mode import Mode

_RADIUS, _ROW, _STEP, _EDGE, _TOP = 29, 132, 96, 90, 62
_ROW_COLOURS = ("#1f8a4c", "#2f6fe0", "#9a3fc0", "#c8402f", "#0e8288")
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class Trail(QAbstractScrollArea):
    selected = Signal(int)
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.index = 0
        self._progress: Progress | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QAbstractScrollArea { background: transparent; }")
        self.setAccessibleName("Level map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.verticalScrollBar().setSingleStep(_ROW // 4)

    def show_progress(self, progress: Progress, index: int) -> None:
        self._progress = progress
        self._fit()
        self.select(index)

    def select(self, index: int) -> None:
        self.index = index
        self._reveal()
        self.viewport().update()
        self.setAccessibleDescription(f"Level {index + 1} of {self._count}")
        self.selected.emit(index)

    def centre_of(self, index: int) -> QPointF:
        """In the viewport."""
        row, col = self._place(index)
        across = (self.width() - 2 * _EDGE) / (self._columns - 1)
        y = _TOP + row * _ROW + 13 * math.sin(col * 1.7 + row)
        return QPointF(_EDGE + col * across, y - self.verticalScrollBar().value())

    @property
    def _count(self) -> int:
        return len(self._progress or ())

    @property
    def _columns(self) -> int:
        return max(2, min(8, (self.width() - 2 * _EDGE) // _STEP + 1))

    def _place(self, index: int) -> tuple[int, int]:
        row, along = divmod(index, self._columns)
        return row, self._columns - 1 - along if row % 2 else along

    def _in_view(self) -> range:
        first = max(0, self.verticalScrollBar().value() // _ROW - 1)
        last = first + self.height() // _ROW + 3
        return range(first * self._columns, min(self._count, last * self._columns))

    def _fit(self) -> None:
        rows = math.ceil(self._count / self._columns)
        self.verticalScrollBar().setRange(0, max(0, rows * _ROW - self.height()))
        self.verticalScrollBar().setPageStep(self.height())

    def _reveal(self) -> None:
        bar, top = self.verticalScrollBar(), self._place(self.index)[0] * _ROW
        bar.setValue(min(top, max(bar.value(), top + _ROW - self.height())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._reveal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.activated.emit()
        elif key in _ARROWS and self._count:
            row, col = map(sum, zip(self._place(self.index), _ARROWS[key], strict=True))
            if not 0 <= col < self._columns:  # off the side: follow the path round its bend
                onward = (col < 0) == bool(row % 2)
                index = self.index + (1 if onward else -1)
            else:
                index = row * self._columns + (self._columns - 1 - col if row % 2 else col)
            self.select(max(0, min(index, self._count - 1)) if row >= 0 else self.index)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self._count:
            self.select(0 if key == Qt.Key.Key_Home else self._count - 1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in self._in_view():
            way = self.centre_of(index) - event.position()
            if math.hypot(way.x(), way.y()) <= _RADIUS + 8:
                if index == self.index:
                    self.activated.emit()
                else:
                    self.select(index)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._progress is None:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_path(painter)
            for index in self._in_view():
                self._paint_stop(painter, self._progress, index)

    def _paint_path(self, painter: QPainter) -> None:
        path = QPainterPath()
        for index in self._in_view():
            end = self.centre_of(index)
            if path.elementCount() == 0:
                path.moveTo(end)
                continue
            start, row = path.currentPosition(), self._place(index - 1)[0]
            bends = index % self._columns == 0
            reach = QPointF((80 if bends else 45) * (-1 if row % 2 else 1), 0)
            path.cubicTo(start + reach, end + reach if bends else end - reach, end)
        edge, sand = ("#6b6499", "#453f70") if theme.colours().dark else ("#dcc39a", "#fff6e0")
        for colour, width in ((edge, 26), (sand, 20)):
            painter.strokePath(path, QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
        dots = QPen(QColor(edge), 4, c=Qt.PenCapStyle.RoundCap)
        dots.setDashPattern([0.01, 3])
        painter.strokePath(path, dots)

    def _paint_stop(self, painter: QPainter, progress: Progress, index: int) -> None:
        """Done is filled, open is ringed, and locked is small and wears a padlock."""
        colours, centre = theme.colours(), self.centre_of(index)
        done, is_open = progress.is_done(index), progress.is_open(index)
        hue = QColor(_ROW_COLOURS[self._place(index)[0] % len(_ROW_COLOURS)])
        radius = _RADIUS if is_open else _RADIUS - 6
        if index == self.index:
            painter.setPen(QPen(QColor(colours.text), 3 if self.hasFocus() else 1.5))
            painter.setBrush(QColor(GOLD))
            painter.drawEllipse(centre + QPointF(0, 2), radius + 9, radius + 10)
        rim = hue if is_open else QColor(colours.disabled)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(rim.darker(140))
        painter.drawEllipse(centre + QPointF(0, 4), radius + 1, radius + 1)
        painter.setPen(QPen(rim, 4 if is_open else 2))
        painter.setBrush(hue if done else QColor(colours.panel if is_open else colours.hover))
        painter.drawEllipse(centre, radius - 1, radius - 1)

        number, font = str(index + 1), QFont(self.font())
        font.setPixelSize((22 if is_open else 16) * 3 // max(3, len(number) + 1))
        font.setWeight(QFont.Weight.ExtraBold)
        painter.setFont(font)
        painter.setPen(QColor("white" if done else colours.text if is_open else colours.muted))
        painter.drawText(_square(centre, 2 * radius), Qt.AlignmentFlag.AlignCenter, number)

        stars = progress.records[index].stars
        if stars and progress.mode is Mode.CAMPAIGN:
            for place in range(3):
                below = QPointF(21 * (place - 1), radius + (12 if place == 1 else 6))
                paint_star(painter, centre + below, 11, place < stars)
        badge = "lock" if not is_open else "play" if index == progress.running else "check" * done
        if badge:
            corner = centre + QPointF(radius - 6, 6 - radius)
            painter.setPen(QPen(rim, 1.5))
            painter.setBrush(QColor(colours.panel))
            painter.drawEllipse(corner, 10, 10)
            icon = theme.icon(f"mdi6.{badge}", "text" if is_open else "muted")
            icon.paint(painter, _square(corner, 14).toRect())


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
