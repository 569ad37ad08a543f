"""Draws resources/tilewright-tiles.png, the tileset of Tiled maps. Run it when the art changes.

The picture is kept as a file because commands never import Qt, which does the drawing.
"""

import os
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPainter

from tilewright.editor.ui.art.raster import blank_image, paint_svg
from tilewright.engine.level import Charge
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.formats.tiled.tileset import (
    COLUMNS,
    IMAGE,
    ROWS,
    TILE_SIZE,
    TILES,
    Tile,
    meaning,
)
from tilewright.levels.formats.words import Named
from tilewright.resources import art
from tilewright.resources.art.pictures import element_sprite, sprites_svg


def svg_of(tile: Tile) -> str:
    if isinstance(what := meaning(tile), Named):
        return sprites_svg([element_sprite(CLASSIC[what.element], what.hits)])
    if tile.layer == "charges":
        return art.charge_svg(Charge(tile.value))
    return art.piece_svg(tile.value)


def draw() -> QImage:
    image = blank_image(QSize(COLUMNS * TILE_SIZE, ROWS * TILE_SIZE))
    font = QFont()
    font.setBold(True)
    font.setPixelSize(TILE_SIZE // 3)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor("#1d2330"))
        for index, tile in enumerate(TILES):
            row, column = divmod(index, COLUMNS)
            box = QRectF(column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)
            paint_svg(painter, box, svg_of(tile))
            if tile.layer == "board" and tile.value.isalpha() and tile.value not in BUILT_IN:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, tile.value)  # they share a look
    return image


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QGuiApplication([])
    draw().save(str(Path(__file__).parents[1] / "resources" / IMAGE))
