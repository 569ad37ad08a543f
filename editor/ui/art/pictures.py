"""Whole boards as small pictures."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPixmap

from tilewright.editor.ui import theme
from tilewright.editor.ui.art.raster import blank_image, paint_ground, sprite_image
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.drawing import BOX
from tilewright.resources.art.ground import MARGIN, Cells, open_cells
from tilewright.resources.art.scene import figures


def thumbnail(
    level: Level,
    size: int,
    *,
    dark: bool | None = None,
    ratio: float = 1.0,
    position: Position | None = None,
) -> QPixmap:
    """The board, centred in a square. It is made of cached sprites, as lists need many."""
    pixels = round(size * ratio)
    cell = max(1, int(pixels / (max(level.rows, level.cols) + 2 * MARGIN / BOX)))
    width, height = level.cols * cell, level.rows * cell
    left, top = (pixels - width) // 2, (pixels - height) // 2
    dark = theme.colours().dark if dark is None else dark
    image = _tray(open_cells(level.board), pixels, (left, top, width, height), cell, dark).copy()
    with QPainter(image) as painter:
        for each in figures(level, position or Position.painted(level)):
            corner = QPoint(left + each.cell.col * cell, top + each.cell.row * cell)
            painter.drawImage(corner, sprite_image(each.sprite, cell))
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)


@lru_cache(maxsize=32)
def _tray(
    cells: Cells, pixels: int, board: tuple[int, int, int, int], cell: int, dark: bool
) -> QImage:
    image = blank_image(QSize(pixels, pixels))
    with QPainter(image) as painter:
        paint_ground(painter, QRectF(*board), cell, cells, dark)
    return image
