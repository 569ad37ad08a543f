"""The ribbon over an episode's stretch of the level map."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPen, QPolygonF

from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.stars import GOLD

_TAIL, _DROP, _PAD = 34, 10, 22
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def paint_banner(
    painter: QPainter, box: QRectF, hue: QColor, name: str, tally: str, share: float
) -> None:
    """`tally` says how far the player has come, and a bar shows that `share`."""
    body = box.adjusted(_TAIL, 0, -_TAIL, -_DROP)
    painter.setPen(Qt.PenStyle.NoPen)
    for edge, way in ((body.left(), -1), (body.right(), 1)):
        _paint_tail(painter, body, edge, way, hue)
    sheen = QLinearGradient(body.topLeft(), body.bottomLeft())
    sheen.setColorAt(0, hue.lighter(108))
    sheen.setColorAt(1, hue.darker(118))
    painter.setBrush(sheen)
    painter.drawRoundedRect(body, 6, 6)
    painter.setPen(QPen(QColor(255, 255, 255, 70), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(body.adjusted(5, 5, -5, -5), 3, 3)

    line = QRectF(body.left() + _PAD, body.top() + 9, body.width() - 2 * _PAD, body.height() - 30)
    painter.setPen(QColor("white"))
    _set_font(painter, 14, QFont.Weight.DemiBold)
    painter.drawText(line, _RIGHT, tally)
    room = line.width() - painter.fontMetrics().horizontalAdvance(tally) - _PAD
    _set_font(painter, 22, QFont.Weight.ExtraBold)
    shown = " ".join(name.split())
    shown = widgets.fitted(painter.fontMetrics(), shown, int(room))
    painter.drawText(line, _LEFT, shown)

    bar = QRectF(line.left(), line.bottom() + 1, line.width(), 7)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(hue.darker(190))
    painter.drawRoundedRect(bar, 3.5, 3.5)
    if share:
        bar.setWidth(max(bar.height(), bar.width() * share))
        painter.setBrush(QColor(GOLD))
        painter.drawRoundedRect(bar, 3.5, 3.5)


def _paint_tail(painter: QPainter, body: QRectF, edge: float, way: int, hue: QColor) -> None:
    """A forked end that hangs behind the ribbon, and the fold that joins them."""
    top, bottom = body.top() + _DROP, body.bottom() + _DROP
    inner, tip = edge - way * 16, edge + way * _TAIL
    fork = (tip - way * 15, (top + bottom) / 2)
    tail = [(inner, top), (tip, top), fork, (tip, bottom), (inner, bottom)]
    fold = [(edge, body.bottom() - 4), (inner, bottom), (inner, body.bottom() - 4)]
    for corners, shade in ((tail, 140), (fold, 230)):
        painter.setBrush(hue.darker(shade))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def _set_font(painter: QPainter, size: int, weight: QFont.Weight) -> None:
    font = painter.font()
    font.setPixelSize(size)
    font.setWeight(weight)
    painter.setFont(font)
