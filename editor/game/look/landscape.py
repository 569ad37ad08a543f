"""The garden behind every screen: by day in the light theme, by night in the dark one."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPixmap

from tilewright.editor.ui import art
from tilewright.engine.palette import Look
from tilewright.resources.art.pictures import sprites_svg
from tilewright.resources.art.tiles import tile

_SKY = {False: ("#c9e4ff", "#f1ecff", "#ffeedd"), True: ("#12142b", "#232149", "#3a2b57")}
_HILLS = {False: ("#cfe9d3", "#b2dcbc", "#93cda6"), True: ("#243553", "#1c3346", "#162b38")}
_GOLDEN = (math.sqrt(5) - 1) / 2


def scatter(number: int, salt: int = 0) -> float:
    """From 0 to 1, evenly spread and the same every time."""
    return (number * _GOLDEN + math.sin(number * 12.9 + salt * 78.2) * 0.31 * salt) % 1


@lru_cache(maxsize=1)
def landscape(
    width: int, height: int, ratio: float, dark: bool, kinds: tuple[Look, ...]
) -> QPixmap:
    """Drawn once for a size, so that a frame of the board only copies from it."""
    picture = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
    picture.setDevicePixelRatio(ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        sky = QLinearGradient(0, 0, 0, height)
        for place, colour in zip((0, 0.5, 0.85), _SKY[dark], strict=True):
            sky.setColorAt(place, QColor(colour))
        painter.fillRect(0, 0, width + 1, height + 1, sky)
        (_paint_stars if dark else _paint_clouds)(painter, width, height)
        for depth, colour in enumerate(_HILLS[dark]):
            _paint_hill(painter, width, height, depth, colour)
            _paint_flowers(painter, width, height, depth, dark, kinds)
    return picture


def _ridge(x: float, height: int, depth: int) -> float:
    swell = math.sin(x / (210 - 25 * depth) + 2.3 * depth) + 0.4 * math.sin(x / 83 + depth)
    return height - 150 + 52 * depth + swell * (22 - 5 * depth)


def _paint_hill(painter: QPainter, width: int, height: int, depth: int, colour: str) -> None:
    hill = QPainterPath(QPointF(0, height + 1))
    for x in range(0, width + 16, 8):
        hill.lineTo(x, _ridge(x, height, depth))
    hill.lineTo(width + 16, height + 1)
    painter.fillPath(hill, QColor(colour))


def _paint_flowers(
    painter: QPainter, width: int, height: int, depth: int, dark: bool, kinds: tuple[Look, ...]
) -> None:
    """The tiles grow on stalks along each ridge."""
    side = 12 + 6 * depth
    stalk = QColor(_HILLS[dark][2]).lighter(170) if dark else QColor(_HILLS[dark][2]).darker(125)
    painter.setOpacity(0.4 + 0.2 * depth)
    for number in range(width // 170):
        x = width * scatter(number + 11 * depth + 1)
        ground, tall = _ridge(x, height, depth) + 3, side * (0.7 + scatter(number, 2))
        painter.fillRect(QRectF(x - 1, ground - tall, 2, tall), stalk)
        head = QRectF(x - side / 2, ground - tall - side * 0.7, side, side)
        kind = kinds[(number * 11 + depth) % len(kinds)]
        art.paint_svg(painter, head, sprites_svg([tile(kind)]))
    painter.setOpacity(1)


def _paint_clouds(painter: QPainter, width: int, height: int) -> None:
    for number in range(1, width // 220 + 1):
        x, y = width * scatter(number), height * (0.08 + 0.5 * scatter(number, 3))
        size = 22 + 18 * scatter(number, 5)
        cloud = QPainterPath()
        cloud.setFillRule(Qt.FillRule.WindingFill)
        cloud.addRoundedRect(QRectF(x - 2 * size, y, 4 * size, size), size / 2, size / 2)
        cloud.addEllipse(QPointF(x - 0.6 * size, y), 0.85 * size, 0.85 * size)
        cloud.addEllipse(QPointF(x + 0.6 * size, y + 0.15 * size), 0.65 * size, 0.65 * size)
        painter.fillPath(cloud, QColor(255, 255, 255, 140))


def _paint_stars(painter: QPainter, width: int, height: int) -> None:
    for number in range(width // 14):
        painter.setBrush(QColor(255, 246, 220, round(30 + 110 * scatter(number, 4))))
        radius = 0.6 + scatter(number, 6)
        centre = QPointF(width * scatter(number), height * 0.75 * scatter(number, 3))
        painter.drawEllipse(centre, radius, radius)
