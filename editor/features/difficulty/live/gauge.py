"""The win rate on a scale from 0 to 100%: its interval, where it was, and the target."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.solver.wording import percent

_INSET, _TRACK, _DOT = 8, 12, 4.5
_GRAB = 10  # pixels from the target within which it can be dragged
_GLIDE_MS = 160


class Gauge(QWidget):
    target_set = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._target = 0.5
        self._before: float | None = None
        self._tone = "accent"
        self._marks: tuple[float, ...] = ()  # low, rate and high, as drawn now
        self._from: tuple[float, ...] = ()
        self._to: tuple[float, ...] = ()
        self._dragging = False
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._glide_to)
        self.setFixedHeight(self.fontMetrics().height() + 24)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Target win rate")
        self.setAccessibleDescription(percent(self._target))
        self.setToolTip(widgets.plain_tip("Drag the marker to change the target."))

    def show_target(self, target: float) -> None:
        if not self._dragging and target != self._target:
            self._target = target
            self.setAccessibleDescription(percent(target))
            self.update()

    def show_rate(
        self, rate: float, interval: tuple[float, float], before: float | None, tone: str
    ) -> None:
        self._before, self._tone = before, tone
        self._to = (interval[0], rate, interval[1])
        self._from = self._marks or (self._to if before is None else (before,) * 3)
        self._glide.stop()
        self._glide.start()
        self._glide_to(0)

    def clear(self, before: float | None = None) -> None:
        self._glide.stop()
        if self._marks or before != self._before:
            self._marks, self._before = (), before
            self.update()

    def x_of(self, share: float) -> float:
        return _INSET + share * (self.width() - 2 * _INSET)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, middle = theme.colours(), _TRACK / 2 + 5
        ink = QColor(getattr(colours, self._tone))

        def bar(low: float, high: float, colour: QColor, opacity: float = 1) -> None:
            left, right = self.x_of(low) - _TRACK / 2, self.x_of(high) + _TRACK / 2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.setOpacity(opacity)
            box = QRectF(left, middle - _TRACK / 2, right - left, _TRACK)
            painter.drawRoundedRect(box, _TRACK / 2, _TRACK / 2)
            painter.setOpacity(1)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            bar(0, 1, QColor(colours.hover))
            if self._marks:
                low, rate, high = self._marks
                bar(0, rate, ink, 0.16)
                bar(low, high, ink, 0.4)
            if self._before is not None:
                was = QPointF(self.x_of(self._before), middle)
                painter.setPen(QPen(QColor(colours.muted), 1.4))
                if self._marks:
                    painter.drawLine(was, QPointF(self.x_of(self._marks[1]), middle))
                painter.setBrush(QColor(colours.panel))
                painter.drawEllipse(was, 3.5, 3.5)
            self._paint_target(painter, middle)
            if self._marks:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawEllipse(QPointF(self.x_of(self._marks[1]), middle), _DOT, _DOT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = event.button() == Qt.MouseButton.LeftButton and self._on_target(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._target = _whole((event.position().x() - _INSET) / (self.width() - 2 * _INSET))
            self.update()
        elif self._on_target(event):
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.setAccessibleDescription(percent(self._target))
            self.update()
            self.target_set.emit(self._target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -0.01, Qt.Key.Key_Right: 0.01}.get(Qt.Key(event.key())):
            self.target_set.emit(_whole(self._target + step))
        else:
            super().keyPressEvent(event)

    def _on_target(self, event: QMouseEvent) -> bool:
        return abs(event.position().x() - self.x_of(self._target)) <= _GRAB

    def _glide_to(self, share: float) -> None:
        self._marks = tuple(a + (b - a) * share for a, b in zip(self._from, self._to, strict=True))
        self.update()

    def _paint_target(self, painter: QPainter, middle: float) -> None:
        colours, x = theme.colours(), self.x_of(self._target)
        held = self.hasFocus() or self._dragging
        stroke = QPen(QColor(colours.accent if held else colours.text), 2)
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(stroke)
        painter.drawLine(QPointF(x, middle - 10), QPointF(x, middle + 10))
        text = f"target {percent(self._target)}"
        width = self.fontMetrics().horizontalAdvance(text)
        left = min(max(x - width / 2, 0), self.width() - width)
        painter.setPen(QColor(colours.accent if held else colours.muted))
        painter.drawText(QPointF(left, middle + 12 + self.fontMetrics().ascent()), text)


def _whole(share: float) -> float:
    return min(max(round(share, 2), 0.01), 0.99)
