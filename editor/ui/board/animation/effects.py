"""Flashes, splinters and figures. They play over the pieces and may outlast their wave."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, Qt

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
from tilewright.engine.events import Wave
from tilewright.engine.grid import Cell, Direction
from tilewright.resources.art import sparks
from tilewright.resources.art.drawing import WHITE, Sprite

GOLD, CARGO_BLUE = "#ffd54a", "#4fe3ff"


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


def shockwave(place: Place, colour: str, radius: float, delay: float) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        layout, painter = stage.layout, stage.painter
        reach = layout.cell * radius * (0.2 + 0.8 * ease_out(along))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shade, width in ((colour, 0.24), (WHITE, 0.1)):
            painter.setPen(pen(faded(shade, 1.6 * (1 - along)), layout.cell * width * (1 - along)))
            painter.drawEllipse(layout.centre(*place), reach, reach)

    return Clip(0.42, draw, delay)


def points(wave: Wave, still: bool) -> Clip:
    """The wave's points where it matched, and from the second wave on its multiplier."""
    hit = {each.placed.cell for each in wave.damage}
    hit |= {each.path[-1] for each in wave.falls if each.delivered}
    cells = (
        wave.matched or {it.cell for it in wave.blasts[:1]} or wave.cleared or hit or {Cell(0, 0)}
    )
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
