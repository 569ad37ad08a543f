"""What surrounds the pieces: the ground, the queues around it and the rulers."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from tilewright.editor.ui.art.raster import blank_image, paint_ground, sprite_image
from tilewright.editor.ui.board.layout import (
    LABEL_HEIGHT,
    LABEL_WIDTH,
    RULER_HEIGHT,
    RULER_WIDTH,
    BoardLayout,
)
from tilewright.editor.ui.board.stage import Stage, beyond, faded, pen
from tilewright.editor.ui.theme import Colours
from tilewright.engine.classic import CORE
from tilewright.engine.grid import Cell
from tilewright.resources.art.flow_scene import core_inlets, has_routes
from tilewright.resources.art.ground import Cells
from tilewright.resources.art.lanes import Lane
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.pictures import level_piece

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_NAMED_FROM = 26  # narrower cells have room for their number alone


def backdrop(
    size: QSize, layout: BoardLayout, cells: Cells, colours: Colours, see_through: bool
) -> QImage:
    image = blank_image(size * layout.ratio)
    if not see_through:
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)  # copied each frame, not blended
        image.fill(QColor(colours.canvas))
    image.setDevicePixelRatio(layout.ratio)
    with QPainter(image) as painter:
        paint_ground(painter, layout.board, layout.cell, cells, colours.dark)
    return image


def paint_queues(stage: Stage, lanes: Iterable[Lane], free: int) -> None:
    """The coming pieces, the first nearest the board, and a count of those that do not show."""
    layout, painter = stage.layout, stage.painter
    _small_font(painter)
    for spawn, queue, side, line, named in lanes:
        if not (slots := layout.slots(side)):
            continue
        shown, (down, across) = queue[layout.queue_from : layout.queue_from + slots], side.shift
        if shown:
            x, y = (layout.rim, -1) if down else (-1, layout.rim)
            lane = layout.lane(side, line, 0, len(shown)).adjusted(x, y, -x, -y)
            stage.frame(lane, stage.colours.muted, 0, 0.16)
        for index, symbol in enumerate(shown):
            centre = layout.lane(side, line, index, index + 1).center()
            paint_queued(stage, symbol, centre, layout.slot)
        more = len(queue) - layout.queue_from - slots
        if words := [str(spawn)] * (named and bool(shown)) + [f"+{more}"] * (more > 0):
            label = QRectF(0, 0, LABEL_WIDTH, LABEL_HEIGHT if len(words) > 1 else RULER_HEIGHT)
            used = min(len(shown) + free, slots)
            end = layout.lane(side, line, used, used).center()
            label.moveCenter(end + QPointF(across * label.width(), down * label.height()) / 2)
            painter.setPen(QColor(stage.colours.muted))
            painter.drawText(label, _CENTRED, "\n".join(words))


def paint_queued(stage: Stage, symbol: str, centre: QPointF, side: float) -> None:
    snap = stage.layout.snap
    pixels = max(1, round(side * stage.layout.ratio))
    image = sprite_image(level_piece(stage.level, symbol), pixels)
    corner = snap(centre.x() - side / 2), snap(centre.y() - side / 2)
    stage.painter.drawImage(QRectF(*corner, snap(side), snap(side)), image)


def paint_core_inlets(stage: Stage) -> None:
    """A small core at each spawn point by which the level's own supply of them enters."""
    layout, level = stage.layout, stage.level
    if level.cores is None or Layer.FLOW in stage.hidden or not has_routes(level):
        return
    for cell in core_inlets(level):
        way = level.flow.gravity_at(cell)
        (row, col), (down, across) = beyond(cell, way, -0.55), way.sides[0].shift
        centre = layout.centre(row + 0.33 * down, col + 0.33 * across)  # clear of its chute
        paint_queued(stage, CORE, centre, layout.snap(layout.cell * 0.26))


def ruler_rects(layout: BoardLayout) -> tuple[QRectF, QRectF]:
    """The rows' ruler and the columns'. They stay in view when the board is panned."""
    board = layout.board
    left = max(0, board.left() - layout.rim - RULER_WIDTH)
    top = max(0, board.top() - layout.rim - RULER_HEIGHT)
    return (
        QRectF(left, board.top(), RULER_WIDTH, board.height()),
        QRectF(board.left(), top, board.width(), RULER_HEIGHT),
    )


def paint_rulers(stage: Stage, marked: Cell | None) -> None:
    layout, painter, colours = stage.layout, stage.painter, stage.colours
    side, top = ruler_rects(layout)
    for ruler, pinned in ((side, side.left() == 0), (top, top.top() == 0)):
        if pinned:
            painter.fillRect(ruler, faded(colours.canvas, 0.88))
    _small_font(painter)

    def name(rect: QRectF, text: str, current: bool) -> None:
        painter.setPen(QColor(colours.accent if current else colours.muted))
        if current:
            chip = QRectF(0, 0, min(RULER_WIDTH - 2, rect.width()), RULER_HEIGHT - 3)
            chip.moveCenter(rect.center())
            stage.frame(chip, colours.accent, 0, 0.2)
            painter.setPen(pen(colours.accent, 1))
        painter.drawText(rect, _CENTRED, text)

    for row in range(layout.rows):
        rect = QRectF(side.left(), side.top() + row * layout.cell, RULER_WIDTH, layout.cell)
        name(rect, f"r{row + 1}", marked is not None and marked.row == row)
    prefix = "c" * (layout.cell >= _NAMED_FROM)
    for col in range(layout.cols):
        rect = QRectF(top.left() + col * layout.cell, top.top(), layout.cell, RULER_HEIGHT)
        name(rect, f"{prefix}{col + 1}", marked is not None and marked.col == col)
    for index in range(layout.queue_from, layout.queue_from + layout.queue_rows):
        slot = layout.rect(Cell(-1 - index, 0))
        rect = QRectF(side.left(), slot.top(), RULER_WIDTH, slot.height())
        name(
            rect,
            str(index + 1) if index else "next",
            marked is not None and marked.row == -1 - index,
        )


def _small_font(painter: QPainter) -> None:
    font = QFont()
    font.setPixelSize(11)
    painter.setFont(font)
