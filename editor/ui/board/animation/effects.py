"""Flashes, splinters and figures. They play over the pieces and may outlast their wave."""

import math
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient

from tilewright.editor.ui.board.animation.clips import (
    Clip,
    ease_both,
    ease_in,
    ease_out,
    overshoot,
    part,
    swell,
    toward,
)
from tilewright.editor.ui.board.stage import Place, Stage, beyond, faded, pen
from tilewright.engine.elements import Placed
from tilewright.engine.events import Blast, Wave
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Charge
from tilewright.resources.art import sparks
from tilewright.resources.art.drawing import SPECTRUM, WHITE, Sprite, hex_colour

GOLD, CARGO_BLUE = "#ffd54a", "#4fe3ff"
BEAM_SPEED, FRONT_SPEED = 45, 14  # cells a second
PRISM_REACHES = 0.16  # seconds until its rays arrive


def middle(one: Placed) -> Place:
    if one.side:
        return beyond(one.cell, one.side, 0.5)
    (top, left), (rows, cols) = one.cell, one.size
    return top + (rows - 1) / 2, left + (cols - 1) / 2


def shatter(place: Place, colours: tuple[str, ...], delay: float, size: float = 1) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        sinking = place[0] + 0.3 * along * along, place[1]
        scale, opacity = 0.7 + ease_out(along), 1 - part(along, 0.45, 0.55)
        stage.sprites([sparks.shards(colours)], sinking, scale * size, opacity)

    return Clip(0.42, draw, delay)


def flare(place: Place, colour: str | None, size: float, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        stage.sprites([sparks.glow(colour)], place, size * (0.4 + 0.6 * ease_out(along)), 1 - along)

    return Clip(0.34, draw, delay)


def throw(sprite: Sprite, start: Place, end: Place, seconds: float, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        row, col = toward(start, end, ease_both(along))
        stage.sprites([sprite], (row - 0.7 * swell(along), col), 0.6 + 0.4 * swell(along))

    return Clip(seconds, draw, delay)


def fly_off(sprite: Sprite, start: Place, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        row = start[0] - 0.7 * ease_out(part(along, 0, 0.4)) - 1.6 * ease_in(part(along, 0.4, 0.6))
        scale, opacity = 0.85 * overshoot(part(along, 0, 0.3)), 1 - part(along, 0.7, 0.3)
        stage.sprites([sprite], (row, start[1] + 0.5 * along * along), scale, opacity)

    return Clip(0.85, draw, delay)


def element_blast(blast: Blast, source: Placed, colour: str, delay: float) -> Iterator[Clip]:
    """It goes off from all of the element's cells, and as far as it reached."""
    if blast.charge is Charge.BURST:
        centre = middle(source)
        radius = max((math.dist(centre, cell) for cell in blast.reached), default=1) + 0.5
        yield flare(centre, GOLD, 2.4 + max(source.size), delay)
        yield _front(centre, colour, radius, delay)
        return
    across = blast.charge is Charge.ROW_BEAM
    lines = {cell.row if across else cell.col: cell for cell in source.cells}
    for cell in (blast.cell,) if blast.charge is Charge.PRISM else lines.values():
        yield from blast_clips(replace(blast, cell=cell), colour, delay)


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
    ends = min(blast.reached | {blast.cell}), max(blast.reached | {blast.cell})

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
        rim = layout.rim  # it ends where something stopped it
        tray = layout.rect(ends[0]).united(layout.rect(ends[1])).adjusted(-rim, -rim, rim, rim)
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


def _front(place: Place, colour: str, radius: float, delay: float) -> Clip:
    """A ring that crosses the tray as fast as its hits do."""

    def draw(stage: Stage, along: float) -> None:
        layout, painter, rim = stage.layout, stage.painter, stage.layout.rim
        reach, strength = layout.cell * (radius + 1) * along, 1 - part(along, 0.7, 0.3)
        painter.save()
        painter.setClipRect(layout.board.adjusted(-rim, -rim, rim, rim))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shade, width in ((colour, 0.4), (GOLD, 0.26), (WHITE, 0.1)):
            painter.setPen(pen(faded(shade, strength), layout.cell * width * strength))
            painter.drawEllipse(layout.centre(*place), reach, reach)
        painter.restore()

    return Clip((radius + 1) / FRONT_SPEED, draw, delay)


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
    hit = {each.placed.cell for each in wave.damage}
    hit |= {each.path[-1] for each in wave.falls if each.delivered}
    cells = wave.matched or wave.cleared or hit or {Cell(0, 0)}
    mean = sum(c.row for c in cells) / len(cells), sum(c.col for c in cells) / len(cells)
    row, col = min(cells, key=lambda cell: (math.dist(cell, mean), cell))

    def draw(stage: Stage, along: float) -> None:
        size = max(14, stage.layout.cell * 0.42)
        centre = stage.layout.centre(row - (0 if still else 0.6 * ease_out(along)), col)
        larger = size * (1 + 0.07 * wave.multiplier)
        gap = (size + larger) * 0.56 * (wave.multiplier > 1)
        # The two stop at the view's top together, or each would be pushed onto the other.
        if centre.y() > -stage.layout.cell:
            centre.setY(max(centre.y(), gap + larger * 0.7))
        scale = 1 if still else overshoot(part(along, 0, 0.22))
        opacity = 1 - part(along, 0.75, 0.25)
        stage.caption(f"+{wave.points:,}", centre, size, WHITE, scale, opacity)
        if wave.multiplier > 1:
            above = centre - QPointF(0, gap)
            stage.caption(f"×{wave.multiplier}", above, larger, GOLD, scale, opacity)

    return Clip(0.9, draw)


def delivery(cell: Cell, way: Direction, delay: float, still: bool) -> Iterator[Clip]:
    floor = beyond(cell, way, 0.45)
    if not still:
        yield flare(floor, CARGO_BLUE, 2.2, delay)
        yield shockwave(floor, CARGO_BLUE, 1.1, delay)
    yield notice("Delivered", cell, CARGO_BLUE, delay)


def notice(text: str, place: Place, colour: str = WHITE, delay: float = 0) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        size = max(14, stage.layout.cell * 0.36)
        stage.caption(text, stage.layout.centre(*place), size, colour, 1, min(1, 3 * swell(along)))

    return Clip(1.1, draw, delay)
