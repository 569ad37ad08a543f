"""Marks that other features lay over a board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPolygonF, qGray

from tilewright.editor.ui.board.stage import Stage, pen
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.level import HOLE
from tilewright.engine.position import Position
from tilewright.resources.art.drawing import INK, WHITE, mix
from tilewright.resources.art.figure import Tier

# Ever lighter as well as warmer, so that it reads in greyscale and without colour vision.
_HEAT = ("#2b2f77", "#7a3591", "#cf4a6c", "#f58a3c", "#ffe066")
_LEAST_CELL_FOR_FIGURES = 26  # pixels
_ARROW_HEAD = ((0.04, -0.09), (0.19, 0), (0.04, 0.09))
_ARROWS = dict(zip(Direction, "↑→↓←", strict=True))


class Overlay(Protocol):
    def paint(self, stage: Stage) -> None: ...


@dataclass(frozen=True)
class Highlight:
    """Outlines cells, and the queues of `columns`."""

    cells: Collection[Cell]
    tone: Literal["error", "warning", "accent", "good"] = "accent"
    columns: Collection[int] = ()

    def paint(self, stage: Stage) -> None:
        layout, colour = stage.layout, getattr(stage.colours, self.tone)
        width = max(2, layout.cell * 0.055)
        for cell in self.cells:
            if layout.shows(cell):
                stage.frame(layout.rect(cell), colour, width, 0.2)
        band = layout.band
        # With no queues in view, the column's head stands for its queue.
        height = band.height() or layout.rim * 2
        for col in self.columns:
            if 0 <= col < layout.cols:
                left = layout.left + col * layout.cell
                lane = QRectF(left, band.bottom() - height, layout.cell, height)
                stage.frame(lane, colour, width, 0.2)


@dataclass(frozen=True)
class SwapMarks:
    """A badge for each swap or tap. Weights, 0 to 1, give colour and size."""

    swaps: Sequence[Swap]
    labels: Sequence[str] | None = None
    weights: Sequence[float] | None = None
    one_way: Collection[Swap] = ()  # those that differ from their reverse

    def paint(self, stage: Stage) -> None:
        for i, swap in reversed(list(enumerate(self.swaps))):
            if not all(cell in stage.level for cell in swap):
                continue
            label = "" if self.labels is None else self.labels[i]
            weight = 0 if self.weights is None else max(0.0, min(1.0, self.weights[i]))
            colour = QColor(INK) if self.weights is None else HeatMap.colour(weight)
            paint_swap_badge(stage, swap, colour, 1 + 0.3 * weight, label, swap in self.one_way)


def paint_swap_badge(
    stage: Stage, swap: Swap, colour: QColor, scale: float, text: str = "", one_way: bool = False
) -> None:
    """A capsule that joins the two cells. Unlike a beam's mark, it is never a bare arrow.

    A tap's is round. It keeps to a corner of its cell, unless it has text, which others might hide.
    """
    layout, painter = stage.layout, stage.painter
    centre = (layout.centre(*swap.a) + layout.centre(*swap.b)) / 2
    upright, size = swap.a.col == swap.b.col, max(layout.cell, 28) * scale
    way = swap.a.direction_to(swap.b) if one_way else None
    if swap.is_tap and not text:
        centre += QPointF(0.27, 0.27) * layout.cell
    elif way is not None and text:  # it keeps to its right, so that its reverse has room
        centre += QPointF(*reversed(way.turned().shift)) * size * 0.22
        text += _ARROWS[way]
    font = painter.font()
    font.setPixelSize(round(size * 0.24))
    font.setBold(True)
    painter.setFont(font)
    width, height = (size * 0.3, size * 0.5) if upright else (size * 0.5, size * 0.3)
    if swap.is_tap:
        width = height = size * 0.38
    badge = QRectF(0, 0, max(width, painter.fontMetrics().horizontalAdvance(text) + 6), height)
    badge.moveCenter(centre)
    ink = QColor(INK if qGray(colour.rgb()) > 140 else WHITE)
    painter.setPen(pen(ink, max(1.2, size * 0.025)))
    painter.setBrush(colour)
    radius = size * (0.19 if swap.is_tap else 0.15)
    painter.drawRoundedRect(badge, radius, radius)
    if text:
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        return
    if swap.is_tap:
        painter.drawEllipse(centre, size * 0.115, size * 0.115)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    if swap.is_tap:
        painter.drawEllipse(centre, size * 0.06, size * 0.06)
        return
    # Two heads: back to back, or one behind the other.
    onward = 0 if way is None else sum(way.shift)
    for sign, back in ((onward, 0.02), (onward, 0.18)) if onward else ((1, 0), (-1, 0)):
        head = [(x - back, y) for x, y in _ARROW_HEAD]
        points = [QPointF(y, x) if upright else QPointF(x, y) for x, y in head]
        painter.drawPolygon(QPolygonF([centre + point * size * sign for point in points]))


@dataclass(frozen=True)
class HeatMap:
    """Colours the painted level's cells by a value from 0 to `top`, by default the largest."""

    values: Mapping[Cell, float]
    format: str = "{:.0%}"
    top: float | None = None

    @staticmethod
    def colour(fraction: float) -> QColor:
        along = max(0.0, min(1.0, fraction)) * (len(_HEAT) - 1)
        step = min(int(along), len(_HEAT) - 2)
        return QColor(mix(_HEAT[step], _HEAT[step + 1], along - step))

    def paint(self, stage: Stage) -> None:
        layout, painter = stage.layout, stage.painter
        top = self.top or max(self.values.values(), default=0) or 1
        font = painter.font()
        font.setPixelSize(max(8, min(18, round(layout.cell * 0.28))))
        font.setBold(True)
        painter.setFont(font)
        metrics = painter.fontMetrics()
        values = {cell: value for cell, value in self.values.items() if cell in stage.level}
        for cell, value in values.items():
            stage.frame(layout.rect(cell), self.colour(value / top).name(), 0, 0.88)
        _lay_edges(stage)
        for cell, value in values.items():
            rect, fraction = layout.rect(cell), value / top
            text = self.format.format(value)
            if (width := metrics.horizontalAdvance(text)) < layout.cell - 2:
                painter.setPen(QColor(INK if fraction > 0.6 else WHITE))
                painter.drawText(rect.center() + QPointF(-width, metrics.capHeight()) / 2, text)


@dataclass(frozen=True)
class HeatRims:
    """A heat map that leaves the board readable: a rim round each cell, and a small figure."""

    values: Mapping[Cell, float]
    format: str = "{:.0%}"
    stale: bool = False  # it is then faint, and has no figures

    def paint(self, stage: Stage) -> None:
        layout, painter = stage.layout, stage.painter
        top = max(self.values.values(), default=0) or 1
        level = stage.level
        values = {c: v for c, v in self.values.items() if c in level and level[c] != HOLE}
        for cell, value in values.items():
            # The hotter, the bolder, so that it reads on a light ground as on a dark one.
            heat = value / top
            painter.setOpacity(0.3 if self.stale else 0.45 + 0.55 * heat)
            width = max(1.5, layout.cell * (0.03 + 0.08 * heat))
            stage.frame(layout.rect(cell), HeatMap.colour(heat).name(), width)
        painter.setOpacity(1)
        _lay_edges(stage)
        if not self.stale and layout.cell >= _LEAST_CELL_FOR_FIGURES:
            for cell, value in values.items():
                self._paint_figure(stage, layout.rect(cell), value, value / top)

    def _paint_figure(self, stage: Stage, cell: QRectF, value: float, heat: float) -> None:
        painter, text = stage.painter, self.format.format(value)
        font = painter.font()
        font.setPixelSize(max(9, min(13, round(cell.width() * 0.2))))
        font.setBold(True)
        painter.setFont(font)
        size = QSizeF(painter.fontMetrics().horizontalAdvance(text) + 4, font.pixelSize() + 1)
        tag = QRectF(cell.bottomLeft() + QPointF(1, -1 - size.height()), size)  # clear of the pips
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(HeatMap.colour(heat))
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(QColor(INK if heat > 0.6 else WHITE))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _lay_edges(stage: Stage) -> None:
    """Walls and portals are often the reason for what the colours show."""
    standing = stage.figures(Position.painted(stage.level))
    stage.lay(each for each in standing if each.tier is Tier.EDGE)
