"""Stars, and the meter that fills toward them."""

import math
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui import theme

GOLD = "#ffc83d"
_DEEP_GOLD, _GOLD_EDGE = "#eb9c00", "#8f5a00"  # on a light ground, pale gold reads as hollow


def paint_star(painter: QPainter, centre: QPointF, radius: float, earned: bool) -> None:
    """An earned star is solid and the others are hollow, so that they differ without colour."""
    corners = [
        centre
        + QPointF(math.sin(step * math.pi / 5), -math.cos(step * math.pi / 5))
        * (radius * (0.52 if step % 2 else 1))
        for step in range(10)
    ]
    colours = theme.colours()
    edge = QColor(_GOLD_EDGE if earned else colours.disabled)
    pen = QPen(edge, max(1.0, radius / (7 if earned else 10)))
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    gold = GOLD if colours.dark else _DEEP_GOLD
    painter.setBrush(QColor(gold if earned else colours.panel))
    painter.drawPolygon(QPolygonF(corners))


def paint_bar(painter: QPainter, track: QRectF, share: float, colour: str) -> None:
    radius = track.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours().border))
    painter.drawRoundedRect(track, radius, radius)
    if share > 0:
        filled = QRectF(track)
        filled.setWidth(max(track.height(), track.width() * min(1.0, share)))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(filled, radius, radius)


class StarMeter(QWidget):
    """The thresholds stand evenly apart, however close their scores are."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self._thresholds: tuple[int, ...] = ()
        self._score = self._most = 0

    def show_score(self, thresholds: tuple[int, ...], score: int, most: int) -> None:
        """The stars after the first `most` are out of reach, whatever the score."""
        within = thresholds[:most]
        self._thresholds, self._most = thresholds, most
        self._score = min(score, max(within, default=0))
        reached = sum(score >= threshold for threshold in within)
        self.setAccessibleName(f"{reached} of {len(thresholds)} stars reached")
        tip = "A win earns stars at " + " / ".join(f"{t:,}" for t in thresholds)
        self.setToolTip(tip + f". This one can earn only {most}" * (within != thresholds))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._thresholds:
            return
        radius, middle = self.height() / 2 - 1, self.height() / 2
        track = QRectF(0, middle - 3, self.width() - radius - 1, 6)
        filled = sum(
            1.0 if self._score >= high else max(0, self._score - low) / max(1, high - low)
            for low, high in pairwise((0, *self._thresholds))
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_bar(painter, track, filled / len(self._thresholds), GOLD)
            for number, threshold in enumerate(self._thresholds, 1):
                centre = QPointF(track.width() * number / len(self._thresholds), middle + 1)
                painter.setOpacity(1 if number <= self._most else 0.3)
                paint_star(painter, centre, radius, self._score >= threshold)
