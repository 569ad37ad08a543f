"""Marks as pyqtgraph's scene items."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPen

from tilewright.editor.ui.plots.marks import (
    Bars,
    Colour,
    Line,
    Mark,
    Numbers,
    Points,
    Rule,
    qcolour,
)

_MANY_POINTS = 500  # beyond this they are stamped from a bitmap, which is quicker but less sharp


def floats(values: Numbers) -> NDArray[np.float64]:
    return np.asarray(values, dtype=np.float64)


def pen(colour: Colour, width: float = 1, opacity: float = 1, dashed: bool = False) -> QPen:
    # A cosmetic pen's width is in the screen's own pixels.
    made = QPen(
        qcolour(colour, opacity), width * QGuiApplication.primaryScreen().devicePixelRatio()
    )
    made.setCosmetic(True)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        made.setDashPattern([4, 3])
    return made


def items_of(mark: Mark, across: tuple[float, float]) -> Iterator[Any]:
    if isinstance(mark, Rule):
        yield _rule(mark, across)
    elif len(mark.x) == 0:
        return
    elif isinstance(mark, Line):
        yield from _line(mark)
    elif isinstance(mark, Points):
        yield from _points(mark)
    else:
        yield from _bars(mark)


def extent_of(mark: Mark) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The values on each axis that must be in view for the whole mark to show."""
    if isinstance(mark, Rule):
        across, up = ([] if value is None else [value] for value in (mark.x, mark.y))
        return floats(across), floats(up)
    spread = mark.band if isinstance(mark, Line) else mark.errors
    x, y = floats(mark.x), np.concatenate([floats(part) for part in (mark.y, *(spread or ()))])
    if isinstance(mark, Bars):
        x, y = np.concatenate([x - mark.width * 0.6, x + mark.width * 0.6]), np.append(y, 0)
        return (y, x) if mark.horizontal else (x, y)
    return x, y


def _line(line: Line) -> Iterator[Any]:
    x = floats(line.x)
    if line.band is not None:
        edges = [pg.PlotCurveItem(x, floats(edge)) for edge in line.band]
        yield pg.FillBetweenItem(*edges, brush=qcolour(line.colour, 0.2))
    width, opacity = (1, 0.3) if line.faint else (2, 1)
    stroke = pen(line.colour, width, opacity, line.dashed)
    yield pg.PlotCurveItem(x, floats(line.y), pen=stroke, antialias=True, connect="finite")


def _points(points: Points) -> Iterator[Any]:
    x, y, colours = floats(points.x), floats(points.y), points.colours()
    for colour in dict.fromkeys(colours):
        chosen = np.array([each == colour for each in colours]) & np.isfinite(x + y)
        if points.errors is not None:
            low, high = (floats(end)[chosen] for end in points.errors)
            yield _whiskers(x[chosen], low, high, pen(colour, 1.5, 0.6))
        yield pg.ScatterPlotItem(
            x[chosen],
            y[chosen],
            size=points.size,
            pen=pen(colour, 1.5) if points.hollow else pen("field"),
            brush=qcolour("field" if points.hollow else colour),
            antialias=True,
            useCache=len(x) > _MANY_POINTS,
        )


def _bars(bars: Bars) -> Iterator[Any]:
    place, length = floats(bars.x), floats(bars.y)
    geometry = (
        {"y": place, "height": bars.width, "x0": 0, "width": length}
        if bars.horizontal
        else {"x": place, "width": bars.width, "height": length}
    )
    brushes = [qcolour(colour, 0.9) for colour in bars.colours()]
    yield pg.BarGraphItem(**geometry, brushes=brushes, pen=QPen(Qt.PenStyle.NoPen))
    if bars.errors is not None:
        low, high = map(floats, bars.errors)
        yield _whiskers(place, low, high, pen("text", 1.5, 0.8), bars.horizontal)


def _whiskers(place: Numbers, low: Numbers, high: Numbers, stroke: QPen, flat: bool = False) -> Any:
    ends = np.repeat(floats(place), 2), np.column_stack([low, high]).ravel()
    return pg.PlotCurveItem(
        *(ends[::-1] if flat else ends), connect="pairs", pen=stroke, antialias=True
    )


def _rule(rule: Rule, across: tuple[float, float]) -> Any:
    upright = rule.x is not None
    line = pg.InfiniteLine(
        rule.x if upright else rule.y,
        angle=90 if upright else 0,
        pen=pen(rule.colour, 1.2, 0.35 if rule.faint else 1, rule.dashed),
    )
    if rule.label:
        # Curves here rise to the right, so there is room right of a line and above one.
        cramped = rule.x is not None and rule.x > 0.25 * across[0] + 0.75 * across[1]
        anchors = [(cramped and not rule.faint, 1)] * 2 if upright else [(0, 1), (0, 0)]
        line.label = pg.InfLineLabel(
            line,
            rule.label.replace("{", "{{").replace("}", "}}"),
            position=0.01,
            anchors=anchors,
            color=qcolour(rule.colour),
        )
    return line
