"""Turns SVG into pixels, once for each size."""

import base64
import math
import re
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tilewright.resources.art.drawing import BOX, Sprite, document
from tilewright.resources.art.ground import MARGIN, Cells, ground
from tilewright.resources.art.pictures import sprites_svg

_SMALL_AREA, _LONGEST_SIDE = 400 * 400, 2048  # in pixels
_VIEW = re.compile(r'viewBox="\S+ \S+ (\S+) ')
_PICTURE = re.compile(
    r'width="(\d+)" height="(\d+)" xlink:href="data:image/(png|svg\+xml);base64,([^"]*)"'
)


def paint_svg(painter: QPainter, rect: QRectF, svg: str) -> None:
    if "<image" in svg and (view := _VIEW.search(svg)):
        scale = painter.deviceTransform().mapRect(rect).width() / float(view[1])
        svg = _PICTURE.sub(lambda found: _fitted(found[0], scale), svg)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    QSvgRenderer(svg.encode()).render(painter, rect)
    painter.restore()


@lru_cache(maxsize=16)  # each may take a megabyte
def _fitted(attributes: str, scale: float) -> str:
    """A studio's picture, redrawn with one pixel for each that it will cover.

    QtSvg would stretch it out of shape, skip pixels of a large PNG, and blur a small SVG.
    """
    _, width, height, form, encoded, _ = _PICTURE.split(attributes)
    room = QSize(*(max(1, math.ceil(int(side) * scale)) for side in (width, height)))
    image, data = blank_image(room), base64.b64decode(encoded)
    keep = Qt.AspectRatioMode.KeepAspectRatio
    with QPainter(image) as painter:
        if form != "png":
            renderer = QSvgRenderer(data)
            area = QRectF()
            area.setSize(renderer.viewBoxF().size().scaled(room, keep))
            area.moveCenter(QRectF(image.rect()).center())
            renderer.render(painter, area)
        elif not (whole := QImage.fromData(data)).isNull():
            small = whole.scaled(room, keep, Qt.TransformationMode.SmoothTransformation)
            spare = (room - small.size()) / 2
            painter.drawImage(spare.width(), spare.height(), small)
    file = QBuffer()
    image.save(file, "PNG", 100)  # type: ignore[call-overload]
    address = f"data:image/png;base64,{base64.b64encode(file.data().data()).decode()}"
    return f'width="{width}" height="{height}" xlink:href="{address}"'


def blank_image(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def svg_image(svg: str, size: QSize | None = None) -> QImage:
    """At `size` in pixels, or else at the drawing's own size."""
    image = blank_image(size or QSvgRenderer(svg.encode()).defaultSize())
    with QPainter(image) as painter:
        paint_svg(painter, QRectF(image.rect()), svg)
    return image


def sprite_image(sprite: Sprite, pixels: int) -> QImage:
    """`pixels` is a cell's side. One that would be huge is smaller, and is drawn scaled up."""
    rows, cols = sprite.size
    if rows * cols * pixels * pixels <= _SMALL_AREA:
        return _small_image(sprite, pixels)
    return _large_image(sprite, min(pixels, _LONGEST_SIDE // max(rows, cols)))


def _render(sprite: Sprite, pixels: int) -> QImage:
    rows, cols = sprite.size
    return svg_image(sprites_svg([sprite]), QSize(cols * pixels, rows * pixels))


# A big element at a close zoom takes megabytes, so few of those are kept.
_small_image, _large_image = lru_cache(maxsize=512)(_render), lru_cache(maxsize=32)(_render)


def paint_ground(painter: QPainter, board: QRectF, cell: float, cells: Cells, dark: bool) -> None:
    """The tray under a board whose cells, `cell` wide each, fill the rectangle."""
    scale = cell / BOX
    rim = MARGIN * scale
    area = board.adjusted(-rim, -rim, rim, rim)
    view = -MARGIN, -MARGIN, area.width() / scale, area.height() / scale
    paint_svg(painter, area, document(ground(cells, dark), view, scale))
