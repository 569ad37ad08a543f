"""Turns SVG into pixels, once for each size."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tilewright.resources.art.drawing import BOX, Sprite, document
from tilewright.resources.art.ground import MARGIN, Cells, ground
from tilewright.resources.art.pictures import sprites_svg


def paint_svg(painter: QPainter, rect: QRectF, svg: str) -> None:
    QSvgRenderer(svg.encode()).render(painter, rect)


def blank_image(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def svg_image(svg: str, size: QSize | None = None) -> QImage:
    """At `size` in pixels, or else at the drawing's own size."""
    renderer = QSvgRenderer(svg.encode())
    image = blank_image(size or renderer.defaultSize())
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


@lru_cache(maxsize=256)
def sprite_image(sprite: Sprite, pixels: int) -> QImage:
    return svg_image(sprites_svg([sprite]), QSize(pixels, pixels))


def paint_ground(painter: QPainter, board: QRectF, cell: float, cells: Cells, dark: bool) -> None:
    """The tray under a board whose cells, `cell` wide each, fill the rectangle."""
    scale = cell / BOX
    rim = MARGIN * scale
    area = board.adjusted(-rim, -rim, rim, rim)
    view = -MARGIN, -MARGIN, area.width() / scale, area.height() / scale
    paint_svg(painter, area, document(ground(cells, dark), view, scale))
