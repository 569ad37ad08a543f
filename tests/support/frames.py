"""Frames of an animation as arrays of pixels."""

import numpy as np
from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QPainter

from tilewright.editor.ui import theme
from tilewright.editor.ui.art.raster import blank_image
from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine import Cell

CELL = 20


def picture(level, draw):
    image = blank_image(QSize(level.cols * CELL, level.rows * CELL))
    layout = BoardLayout(level.rows, level.cols, 0, 0, False, 1)
    layout = layout.placed(CELL, 0, 0, QSizeF(image.size()))
    with QPainter(image) as painter:
        draw(Stage(painter, layout, level, (), theme.colours()))
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def frame(level, clip, along):
    return picture(level, lambda stage: clip.draw(stage, along))


def differing(level, clip, along, position):
    """The cells in which a frame is not the position at rest."""
    apart = abs(frame(level, clip, along) - picture(level, lambda stage: stage.standing(position)))
    cells = apart.max(axis=2).reshape(level.rows, CELL, level.cols, CELL)
    return {Cell(*map(int, cell)) for cell in np.argwhere((cells > 60).sum(axis=(1, 3)) > 8)}
