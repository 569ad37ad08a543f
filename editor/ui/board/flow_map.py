"""An overlay of where pieces go, what feeds each cell, and cargo's ways to the exits."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF

from tilewright.editor.ui.art.raster import blank_image
from tilewright.editor.ui.board.stage import Place, Stage, beyond, faded, pen
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.drawing import INK
from tilewright.resources.art.flow_scene import cargo_inlets, flow_figures, has_routes, headings
from tilewright.resources.art.flow_signs import belt
from tilewright.resources.art.scene import Tier

CARGO_WAY = "#ffd54a"
_VEIL = 0.66  # over the pieces, so that the lines can be read
_BAND = 0.09  # of a cell, at its top and its bottom


@dataclass(frozen=True)
class FlowMap:
    """Each spawn point's stream has a colour. Cargo is where `position` has it, or as painted."""

    level: Level
    position: Position | None = None
    # Its hundreds of lines take longer than a frame, and seldom change.
    _drawn: dict[object, QImage] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def cargo_ways(self) -> dict[Cell, tuple[Cell, ...] | None]:
        """From each cell that holds cargo or lets it in. None where no exit can be reached."""
        level = self.level
        if not has_routes(level):
            return {}
        placed = (self.position or level).placed
        lying = [(one.cell, one.element) for one in placed if level.rulebook[one.element].cargo]
        return {cell: level.way_out(cell, sort) for cell, sort in (*cargo_inlets(level), *lying)}

    def paint(self, stage: Stage) -> None:
        if not has_routes(self.level):
            return
        device, ratio = stage.painter.device(), stage.layout.ratio
        size = QSize(device.width(), device.height()) * ratio
        if (
            key := (size.toTuple(), stage.layout, stage.colours, frozenset(stage.hidden))
        ) not in self._drawn:
            self._drawn.clear()
            self._drawn[key] = image = blank_image(size)
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as painter:
                painter.setRenderHints(stage.painter.renderHints())
                self._draw(replace(stage, painter=painter))
        stage.painter.drawImage(0, 0, self._drawn[key])

    def _draw(self, stage: Stage) -> None:
        routes, layout = self.level.routes, stage.layout
        series = stage.colours.series[:-1]  # the last is grey, which here means several streams
        colours = {cell: series[i % len(series)] for i, cell in enumerate(routes.spawns)}
        for cell in routes.cells - routes.sealed:
            feeding = [colours[each] for each in sorted(routes.fed_by.get(cell, ()))]
            _tint(stage, layout.rect(cell), feeding, in_play=self.position is not None)
        if self.position is None:  # the veil all but hides a belt
            for cell, ways in headings(self.level.flow.conveyors).items():
                stage.sprites([belt(*ways, rails_only=True)], cell)
        standing = stage.figures(self.position or Position.painted(self.level))
        self._paint_ways(stage)
        self._paint_steps(stage, colours)
        stage.lay(each for each in standing if each.placed and self._stands_out(each.placed))
        stage.lay(each for each in flow_figures(self.level, True) if each.tier is Tier.EDGE)
        for cell in (cell for fault in routes.faults for cell in fault.cells):
            stage.frame(layout.rect(cell), stage.colours.error, max(2, layout.cell * 0.055))
        for cell in (cell for cell, way in self.cargo_ways.items() if way is None):
            stage.frame(layout.rect(cell), stage.colours.error, max(2, layout.cell * 0.055))
            centre = layout.centre(cell.row + 0.3, cell.col)
            stage.caption("No exit", centre, max(9, layout.cell * 0.22))

    def _stands_out(self, one: Placed) -> bool:
        """In play, cargo may be on its way, so only the board can say where to draw it."""
        return self.position is None and (bool(one.side) or self.level.rulebook[one.element].cargo)

    def _paint_steps(self, stage: Stage, colours: dict[Cell, str]) -> None:
        routes, width = (
            self.level.routes,
            max(1.5, stage.layout.cell * (0.035 if self.position else 0.055)),
        )

        def colour(cell: Cell) -> str:
            feeding = routes.fed_by.get(cell, ())
            return colours[min(feeding)] if len(feeding) == 1 else stage.colours.muted

        falls_into = {cell for spawn in routes.spawns for cell in routes.stream(spawn)}
        slid_into = routes.fed_by.keys() - falls_into - set(routes.steps.values())
        for cell, targets in routes.slides.items():
            for target in slid_into.intersection(targets) if cell in routes.fed_by else ():
                _arrow(stage, cell, target, colour(cell), width * 0.7, Qt.PenStyle.DotLine)
        for cell, target in routes.steps.items():
            if cell in routes.portals:
                _leap(stage, cell, target, colour(cell), width * 0.6)
            else:
                _arrow(stage, cell, target, colour(cell), width, Qt.PenStyle.SolidLine)
        for cell, shade in colours.items():
            stage.painter.setPen(pen(stage.colours.canvas, width * 0.6))
            stage.painter.setBrush(QColor(shade))
            stage.painter.drawEllipse(stage.layout.centre(*cell), width * 2.4, width * 2.4)

    def _paint_ways(self, stage: Stage) -> None:
        layout, path = stage.layout, QPainterPath()
        for way in filter(None, self.cargo_ways.values()):
            for a, b in self._stretches(way):
                path.moveTo(layout.centre(*a))
                path.lineTo(layout.centre(*b))
        width = max(4, layout.cell * (0.13 if self.position else 0.24))
        stage.painter.strokePath(path, pen(faded(INK, 0.7), width + 2))
        stage.painter.strokePath(path, pen(CARGO_WAY, width))

    def _stretches(self, way: tuple[Cell, ...]) -> Iterator[tuple[Place, Place]]:
        """A way breaks off at a portal or a conveyor's jump, and goes on from its other end."""
        flow = self.level.flow
        belts = headings(flow.conveyors)
        for a, b in pairwise(way):
            if self.level.routes.portals.get(a) == b:
                out, into = flow.gravity_at(a), flow.gravity_at(b)
            elif flow.conveyors.get(a) == b and not a.direction_to(b):
                out, into = belts[a][1], belts.get(b, belts[a])[0]
            else:
                yield a, b
                continue
            yield a, beyond(a, out, 0.4)
            yield beyond(b, into, -0.4), b
        yield way[-1], beyond(way[-1], flow.gravity_at(way[-1]), 0.4)


def _tint(stage: Stage, rect: QRectF, feeding: list[str], in_play: bool) -> None:
    """A stripe for each spawn point that feeds the cell, or hatching if none does.

    In play the tiles must keep their colours, so only the stripes' ends are drawn.
    """
    painter, band = stage.painter, rect.height() * _BAND
    if not in_play:
        painter.fillRect(rect, faded(stage.colours.canvas, _VEIL))
    spans = (
        [(rect.top(), band), (rect.bottom() - band, band)]
        if in_play
        else [(rect.top(), rect.height())]
    )
    for place, colour in enumerate(feeding):
        width = rect.width() / len(feeding)
        for top, height in spans:
            stripe = QRectF(rect.left() + place * width, top, width, height)
            painter.fillRect(stripe, faded(colour, 0.4 if in_play else 0.24))
    if not feeding:
        painter.fillRect(rect, QBrush(QColor(stage.colours.warning), Qt.BrushStyle.BDiagPattern))
        stage.frame(rect, stage.colours.warning, 1.5)


def _arrow(stage: Stage, a: Cell, b: Cell, colour: str, width: float, style: Qt.PenStyle) -> None:
    line, drawn = QLineF(stage.layout.centre(*a), stage.layout.centre(*b)), pen(colour, width)
    drawn.setStyle(style)
    stage.painter.setPen(drawn)
    stage.painter.drawLine(line)
    ahead = (line.p2() - line.p1()) * (max(3, stage.layout.cell * 0.1) / line.length())
    aside, tip = QPointF(ahead.y(), -ahead.x()), line.p2() - ahead * 2.2
    stage.painter.setPen(pen(colour, 1))
    stage.painter.setBrush(QColor(colour))
    stage.painter.drawPolygon(
        QPolygonF([tip, tip - ahead * 1.8 + aside, tip - ahead * 1.8 - aside])
    )


def _leap(stage: Stage, entry: Cell, exit_: Cell, colour: str, width: float) -> None:
    """A thin thread from a portal's entry to its exit."""
    centre, gravity = stage.layout.centre, stage.level.flow.gravity_at
    out, into = gravity(entry), gravity(exit_)
    thread = QPainterPath(centre(*entry))
    thread.cubicTo(
        centre(*beyond(entry, out, 1.5)), centre(*beyond(exit_, into, -1.5)), centre(*exit_)
    )
    dashed = pen(faded(colour, 0.8), width)
    dashed.setStyle(Qt.PenStyle.DashLine)
    stage.painter.strokePath(thread, dashed)
