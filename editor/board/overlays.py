"""Marks that other features lay over a board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPolygonF

from tilewright.editor.board.stage import Stage, pen
from tilewright.engine.grid import Cell, Swap
from tilewright.resources.art.drawing import INK, WHITE, mix

# Ever lighter as well as warmer, so that it reads in greyscale and without colour vision.
_HEAT = ("#2b2f77", "#7a3591", "#cf4a6c", "#f58a3c", "#ffe066")
_HALF_ARROW = ((0.1, -0.045), (0.1, -0.14), (0.27, 0), (0.1, 0.14), (0.1, 0.045))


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
    """A double arrow across each swap. Weights, 0 to 1, give colour and size."""

    swaps: Sequence[Swap]
    labels: Sequence[str] | None = None
    weights: Sequence[float] | None = None

    def paint(self, stage: Stage) -> None:
        layout = stage.layout
        for i, swap in reversed(list(enumerate(self.swaps))):
            if not all(cell in stage.level for cell in swap):
                continue
            if self.weights is None:
                paint_swap_arrow(stage, swap, WHITE, 1)
            else:
                weight = max(0.0, min(1.0, self.weights[i]))
                paint_swap_arrow(stage, swap, HeatMap.colour(weight).name(), 1.1 + 0.5 * weight)
            if self.labels is not None and self.labels[i]:
                centre = (layout.centre(*swap.a) + layout.centre(*swap.b)) / 2
                stage.caption(self.labels[i], centre, max(11, layout.cell * 0.26))


def paint_swap_arrow(stage: Stage, swap: Swap, colour: str, scale: float) -> None:
    layout, painter = stage.layout, stage.painter
    centre = (layout.centre(*swap.a) + layout.centre(*swap.b)) / 2
    outline = [*_HALF_ARROW, *((-x, -y) for x, y in _HALF_ARROW)]
    if swap.a.col == swap.b.col:
        outline = [(y, x) for x, y in outline]
    painter.setPen(pen(INK, max(1.2, layout.cell * 0.03)))
    painter.setBrush(QColor(colour))
    size = layout.cell * scale
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * size for x, y in outline]))


@dataclass(frozen=True)
class HeatMap:
    """Colours cells by a value from 0 to `top`, which defaults to the largest."""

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
        for cell, value in self.values.items():
            if cell not in stage.level:
                continue
            rect, fraction = layout.rect(cell), value / top
            stage.frame(rect, self.colour(fraction).name(), 0, 0.88)
            text = self.format.format(value)
            if (width := metrics.horizontalAdvance(text)) < layout.cell - 2:
                painter.setPen(QColor(INK if fraction > 0.6 else WHITE))
                painter.drawText(rect.center() + QPointF(-width, metrics.capHeight()) / 2, text)
