"""Flashes, splinters and figures. They play over the pieces and may outlast their wave."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient

from tilewright.editor.ui.board.animation.clips import (
    Clip,
    ease_out,
    overshoot,
    part,
    swell,
    toward,
)
from tilewright.editor.ui.board.stage import Place, Stage, faded, pen
from tilewright.engine.events import Blast, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.level import Charge
from tilewright.resources.art import sparks
from tilewright.resources.art.drawing import WHITE, hex_colour
from tilewright.resources.art.marks import SPECTRUM

GOLD, CORE_BLUE = "#ffd54a", "#4fe3ff"
BEAM_SPEED = 45  # cells a second
PRISM_REACHES = 0.16  # seconds until its rays arrive


def shatter(cell: Cell, colour: str | None, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        sinking = cell.row + 0.3 * along * along, cell.col
        scale, opacity = 0.7 + ease_out(along), 1 - part(along, 0.45, 0.55)
        stage.sprites([sparks.shards(colour)], sinking, scale, opacity)

    return Clip(0.42, draw, delay)


def flare(place: Place, colour: str | None, size: float, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        stage.sprites([sparks.glow(colour)], place, size * (0.4 + 0.6 * ease_out(along)), 1 - along)

    return Clip(0.34, draw, delay)


def blast_clips(blast: Blast, colour: str | None, delay: float) -> Iterator[Clip]:
    colour = hex_colour(colour)
    if blast.charge is Charge.BURST:
        yield flare(blast.cell, colour, 3.4, delay)
        yield shockwave(blast.cell, colour, 1.9, delay)
    elif blast.charge is Charge.PRISM:
        yield _rays(blast, delay)
        yield flare(blast.cell, SPECTRUM[-1], 2, delay)
    else:
        yield _beam(blast, colour, delay)


def _beam(blast: Blast, colour: str, delay: float) -> Clip:
    seconds = 0.46

    def draw(stage: Stage, along: float) -> None:
        layout = stage.layout
        reach = (0.5 + along * seconds * BEAM_SPEED) * layout.cell
        girth = layout.cell * 0.55 * (1 - part(along, 0.35, 0.65)) * part(along, -0.08, 0.16)
        across = blast.charge is Charge.ROW_BEAM
        corner = QPointF(reach, girth) if across else QPointF(girth, reach)
        edge = QPointF(0, girth) if across else QPointF(girth, 0)
        centre = layout.centre(*blast.cell)
        light = QLinearGradient(centre - edge, centre + edge)
        for offset, shade in ((0, faded(colour, 0)), (0.25, faded(colour, 0.9))):
            light.setColorAt(offset, shade)
            light.setColorAt(1 - offset, shade)
        light.setColorAt(0.4, Qt.GlobalColor.white)
        light.setColorAt(0.6, Qt.GlobalColor.white)
        tray = layout.board.adjusted(-layout.rim, -layout.rim, layout.rim, layout.rim)
        stage.painter.fillRect(QRectF(centre - corner, centre + corner).intersected(tray), light)

    return Clip(seconds, draw, delay)


def shockwave(place: Place, colour: str, radius: float, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        layout, painter = stage.layout, stage.painter
        reach = layout.cell * radius * (0.2 + 0.8 * ease_out(along))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shade, width in ((colour, 0.24), (WHITE, 0.1)):
            painter.setPen(pen(faded(shade, 1.6 * (1 - along)), layout.cell * width * (1 - along)))
            painter.drawEllipse(layout.centre(*place), reach, reach)

    return Clip(0.42, draw, delay)


def _rays(blast: Blast, delay: float) -> Clip:
    seconds = 0.5
    targets = sorted(
        blast.reached - {blast.cell},
        key=lambda cell: math.atan2(cell.row - blast.cell.row, cell.col - blast.cell.col),
    )

    def draw(stage: Stage, along: float) -> None:
        layout, painter = stage.layout, stage.painter
        head = part(along * seconds, 0, PRISM_REACHES)
        tail = part(along, 0.5, 0.5)
        for i, target in enumerate(targets):
            ends = (layout.centre(*toward(blast.cell, target, share)) for share in (tail, head))
            ray = QLineF(next(ends), next(ends))
            colour = SPECTRUM[i * len(SPECTRUM) // len(targets)]
            for shade, width in ((colour, 0.13), (WHITE, 0.04)):
                painter.setPen(pen(shade, layout.cell * width * (1 - 0.7 * tail)))
                painter.drawLine(ray)

    return Clip(seconds, draw, delay)


def points(wave: Wave, still: bool) -> Clip:
    """The wave's points where it matched, and from the second wave on its multiplier."""
    cells = wave.matched or wave.cleared or {Cell(0, 0)}
    middle = sum(c.row for c in cells) / len(cells), sum(c.col for c in cells) / len(cells)
    row, col = min(cells, key=lambda cell: (math.dist(cell, middle), cell))

    def draw(stage: Stage, along: float) -> None:
        size = max(14, stage.layout.cell * 0.42)
        centre = stage.layout.centre(row - (0 if still else 0.6 * ease_out(along)), col)
        scale = 1 if still else overshoot(part(along, 0, 0.22))
        opacity = 1 - part(along, 0.75, 0.25)
        stage.caption(f"+{wave.points:,}", centre, size, WHITE, scale, opacity)
        if wave.multiplier > 1:
            above = centre - QPointF(0, size * 1.1)
            size *= 1 + 0.07 * wave.multiplier
            stage.caption(f"×{wave.multiplier}", above, size, GOLD, scale, opacity)

    return Clip(0.9, draw)


def delivery(cell: Cell, delay: float, still: bool) -> Iterator[Clip]:
    floor = cell.row + 0.45, cell.col
    if not still:
        yield flare(floor, CORE_BLUE, 2.2, delay)
        yield shockwave(floor, CORE_BLUE, 1.1, delay)
    yield notice("Delivered", cell, CORE_BLUE, delay)


def notice(text: str, place: Place, colour: str = WHITE, delay: float = 0) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        size = max(14, stage.layout.cell * 0.36)
        stage.caption(text, stage.layout.centre(*place), size, colour, 1, min(1, 3 * swell(along)))

    return Clip(1.1, draw, delay)
