"""pyqtgraph's view, axes and scene, put together without its menus and buttons."""

import html
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtWidgets import QGraphicsView

from tilewright.editor.ui import theme
from tilewright.editor.ui.plots.items import extent_of, floats, items_of, pen
from tilewright.editor.ui.plots.marks import Axis, Mark, Numbers, qcolour

_TICK_STEPS = [base * 10.0**power for power in range(-6, 13) for base in (1, 2, 5)]
_PIXELS_A_TICK = {"bottom": 52, "left": 30}


class Canvas:
    def __init__(self, zoom: bool) -> None:
        self._view = pg.GraphicsView()
        self._view.setAntialiasing(True)
        self.widget: QGraphicsView = self._view
        self._box = pg.ViewBox(enableMenu=False)
        self._box.setMouseEnabled(x=zoom, y=False)
        self._box.disableAutoRange()
        self._sides = {side: pg.AxisItem(side, linkView=self._box) for side in _PIXELS_A_TICK}
        layout = pg.GraphicsLayout()
        layout.setContentsMargins(2, 8, 14, 2)
        layout.setSpacing(0)
        layout.addItem(self._sides["left"], 0, 0)
        layout.addItem(self._box, 0, 1)
        layout.addItem(self._sides["bottom"], 1, 1)
        self._view.setCentralItem(layout)
        for item in self._sides.values():
            item.enableAutoSIPrefix(False)
            item.setStyle(tickLength=0, tickTextOffset=5, tickAlpha=255)
            item.setZValue(-1000)
            item.boundingRect = partial(_with_room, item.boundingRect)
        self._sides["left"].setGrid(255)
        self._items: list[Any] = []
        self._dressed: dict[str, object] = {}
        self._ranges = (0.0, 1.0), (0.0, 1.0)
        self._ring = pg.ScatterPlotItem(size=17, brush=None)
        self._ring.setZValue(1000)
        self._box.addItem(self._ring)

    def draw(self, marks: Sequence[Mark], x: Axis, y: Axis) -> None:
        zoomed = not np.allclose(self._box.viewRange()[0], self._ranges[0]) and self._items
        for item in self._items:
            self._box.removeItem(item)
            if isinstance(item, QObject):
                item.deleteLater()  # or the garbage collector might, on a worker thread
        extents = [extent_of(mark) for mark in marks]
        self._ranges = _range(x, [e[0] for e in extents]), _range(y, [e[1] for e in extents])
        self._view.setBackground(qcolour("field"))
        self._box.setLimits(xMin=self._ranges[0][0], xMax=self._ranges[0][1])
        self._box.setYRange(*self._ranges[1], padding=0)
        if not zoomed:
            self.reset_zoom()
        for side, axis in (("bottom", x), ("left", y)):
            self._dress(side, replace(axis, low=None, high=None))
        # Left to the first paint, this would move every item and so ask for a second one.
        self._box.prepareForPaint()
        self._items = [item for mark in marks for item in items_of(mark, self._ranges[0])]
        for depth, item in enumerate(self._items):
            item.setZValue(depth)
            self._box.addItem(item, ignoreBounds=True)

    def reset_zoom(self) -> None:
        self._box.setXRange(*self._ranges[0], padding=0)

    def ring(self, x: Numbers, y: Numbers) -> None:
        """Circle these values, to show what the pointer or the keyboard is on."""
        self._ring.setData(floats(x), floats(y), pen=pen("text", 1.5, 0.7))

    def area(self) -> QRectF:
        """The part of the widget inside the axes."""
        return QRectF(self.widget.mapFromScene(self._box.sceneBoundingRect()).boundingRect())

    def pixels(self, x: Numbers, y: Numbers) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        (left, right), (bottom, top) = self._box.viewRange()
        area = self.area()
        return (
            area.left() + (floats(x) - left) / (right - left) * area.width(),
            area.bottom() - (floats(y) - bottom) / (top - bottom) * area.height(),
        )

    def value_at(self, pixel: QPointF) -> QPointF:
        return QPointF(self._box.mapSceneToView(self.widget.mapToScene(pixel.toPoint())))

    def _dress(self, side: str, axis: Axis) -> None:
        if (dress := (axis, theme.colours())) == self._dressed.get(side):
            return
        item, self._dressed[side] = self._sides[side], dress
        item.setPen(pen("border", opacity=side == "bottom"))
        item.setTickPen(pen("border", opacity=0.6))
        item.setTextPen(pen("muted"))
        item.setLabel(html.escape(axis.label), color=qcolour("muted").name())
        item.tickSpacing = partial(_tick_spacing, axis, _PIXELS_A_TICK[side])
        item.tickStrings = lambda values, *_: [axis.text(value) for value in values]
        item.setTicks([list(enumerate(axis.names))] if axis.names else None)


def _with_room(bounds: Callable[[], QRectF]) -> QRectF:
    """An axis drops a label that juts out of its bounds, as the one at either end does."""
    return bounds().adjusted(-14, -10, 14, 10)


def _tick_spacing(
    axis: Axis, room: int, low: float, high: float, pixels: float
) -> list[tuple[float, float]]:
    """One level of ticks, at round values."""
    least = max(abs(high - low) * room / max(pixels, 1), axis.whole)
    return [(next((step for step in _TICK_STEPS if step >= least), least), 0)]


def _range(axis: Axis, extents: list[NDArray[np.float64]]) -> tuple[float, float]:
    values = np.concatenate([np.empty(0), *extents])
    values = values[np.isfinite(values)] if np.isfinite(values).any() else floats([0, 1])
    low = float(values.min()) if axis.low is None else axis.low
    high = float(values.max()) if axis.high is None else axis.high
    margin = (high - low) * 0.03 if high > low else 0.5
    return low - margin, max(low, high) + margin
