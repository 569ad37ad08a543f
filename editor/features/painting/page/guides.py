"""What the painting page draws to help: previews, the selection, mirror lines, free slots."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from tilewright.editor.edits.queues import lane_queues, queued
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.page.edges import edge_line
from tilewright.editor.ui.board.scenery import paint_queued
from tilewright.editor.ui.board.stage import Stage, faded, pen
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import HOLE, Level
from tilewright.engine.position import Position
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.lanes import Lane
from tilewright.resources.art.pictures import piece

_GHOST = 0.7


def paint_blanks(stage: Stage, lanes: Iterable[int], queues: Mapping[int, str]) -> None:
    """A dot in each hole and a plus at the end of each queue: they can be painted too."""
    layout, painter, level = stage.layout, stage.painter, stage.level
    painter.setPen(pen(faded(stage.colours.muted, 0.5), max(2, layout.cell * 0.06)))
    for cell in level.cells(HOLE):
        painter.drawPoint(layout.centre(*cell))
    painter.setPen(pen(faded(stage.colours.muted, 0.6), 1.5))
    arm = max(2, layout.slot * 0.15)
    for col in lanes:
        free = Cell(-1 - len(queues.get(col, "")), col)
        if layout.shows(free):
            centre = layout.rect(free).center()
            for reach in (QPointF(arm, 0), QPointF(0, arm)):
                painter.drawLine(centre - reach, centre + reach)


def paint_with_preview(stage: Stage, would_be: Level, spots: Collection[Cell]) -> None:
    """The pieces, with a ghost of what a click would make of these cells and slots."""
    level, layout = stage.level, stage.layout
    stage.preview(Position.painted(level), would_be, _GHOST)
    for cell in set(would_be.cells(HOLE)).difference(level.cells(HOLE)):
        stage.frame(layout.rect(cell), stage.colours.canvas, 0, _GHOST)
        stage.sprites([piece(HOLE)], cell)
    stage.painter.setOpacity(_GHOST)
    old, new = lane_queues(level), lane_queues(would_be)
    for slot in slots_written(old, spots):
        if layout.shows(slot) and (symbol := queued(new, slot)) != queued(old, slot):
            stage.frame(layout.rect(slot), stage.colours.canvas, 0, 1)
            if symbol:
                paint_queued(stage, symbol, layout.rect(slot).center(), layout.slot)
    stage.painter.setOpacity(1)


def slots_written(queues: Mapping[int, str], spots: Collection[Cell]) -> set[Cell]:
    """A slot past its queue's end stands for the first free one."""
    return {Cell(max(row, -1 - len(queues.get(col, ""))), col) for row, col in spots if row < 0}


def paint_outlines(
    stage: Stage, spots: Collection[Cell], areas: Collection[Area], refused: bool
) -> None:
    """Round each big element that would land, or else round each cell and slot."""
    layout, colour = stage.layout, stage.colours.error if refused else stage.colours.accent
    for area in areas:
        stage.frame(layout.rect(area.first).united(layout.rect(area.last)), colour, 2)
    for spot in spots:
        if layout.shows(spot) and not areas:
            stage.frame(layout.rect(spot), colour, 1.5)


def paint_edges(stage: Stage, edges: Iterable[Swap], refused: bool) -> None:
    colour = stage.colours.error if refused else stage.colours.accent
    stage.painter.setPen(pen(colour, max(3, stage.layout.cell * 0.06)))
    stage.painter.drawLines([edge_line(stage.layout, edge) for edge in edges])


def paint_spawn(stage: Stage, cell: Cell, lane: Lane | None) -> None:
    """The chosen spawn point, and the lane of its queue."""
    stage.frame(stage.layout.rect(cell), stage.colours.accent, 3)
    if lane is not None and stage.layout.slots(lane.side):
        area = stage.layout.lane(lane.side, lane.line).adjusted(-1, -1, 1, 1)
        stage.frame(area, stage.colours.accent, 1.5, 0.1)


def paint_selection(stage: Stage, area: Area) -> None:
    rect = stage.layout.rect(area.first).united(stage.layout.rect(area.last))
    painter = stage.painter
    painter.setBrush(faded(stage.colours.accent, 0.16))
    painter.setPen(pen(stage.colours.canvas, 3.5))
    painter.drawRoundedRect(rect, 3, 3)
    _dashed(stage, 2)
    painter.drawRoundedRect(rect, 3, 3)


def paint_mirrors(stage: Stage, symmetry: Symmetry) -> None:
    rim = stage.layout.rim
    board: QRectF = stage.layout.board.adjusted(-rim, -rim, rim, rim)
    middle = board.center()
    _dashed(stage, 1.5)
    if symmetry in (Symmetry.LEFT_RIGHT, Symmetry.BOTH):
        stage.painter.drawLine(QLineF(middle.x(), board.top(), middle.x(), board.bottom()))
    if symmetry in (Symmetry.UP_DOWN, Symmetry.BOTH):
        stage.painter.drawLine(QLineF(board.left(), middle.y(), board.right(), middle.y()))
    if symmetry is Symmetry.ROTATIONAL:
        stage.painter.drawEllipse(middle, stage.layout.cell * 0.45, stage.layout.cell * 0.45)


def _dashed(stage: Stage, width: float) -> None:
    dashes = pen(stage.colours.accent, width)
    dashes.setDashPattern([3, 3])
    stage.painter.setPen(dashes)
    stage.painter.setBrush(Qt.BrushStyle.NoBrush)
