"""A blast as it is seen: each part of its effect has a clip that shows what that part hit."""

import cmath
import math
from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient

from tilewright.editor.ui.board.animation import effects
from tilewright.editor.ui.board.animation.clips import Clip, ease_both, part, swell, toward
from tilewright.editor.ui.board.animation.effects import GOLD
from tilewright.editor.ui.board.animation.reach import (
    FLIGHT,
    FRONT_SPEED,
    RAY,
    Beam,
    Reach,
    Spread,
)
from tilewright.editor.ui.board.stage import Place, Stage, faded, pen
from tilewright.engine.charge import Call, ChargeSort
from tilewright.engine.grid import Cell
from tilewright.resources.art import sparks
from tilewright.resources.art.charges import Missile, charge_icon, missile
from tilewright.resources.art.drawing import SPECTRUM, WHITE

_GLOWS, _FADES = 0.3, 0.32  # seconds, of a cell that an area hit and of a beam or a ray
_SPIN = 900  # degrees a second
_MOST_RAYS = 40  # more would only hide each other, and they are slow to draw
_NEAR = 2  # cells; an area that is no wider needs no front


def blast_clips(reach: Reach, colour: str, fires: float, crowded: bool) -> Iterator[Clip]:
    """Among many, flares and rings would only hide each other, and they are slow to draw."""
    blast = reach.blast
    for spread in reach.spreads:
        yield from _spread(spread, colour, fires + spread.starts, crowded)
    if reach.calls and blast.effect.calls is Call.PATH:
        roller = next((it for it in reach.halves if it.effect.calls), reach.halves[0])
        yield _roll(missile(roller, colour if roller.has_kind else None), reach, fires)
    elif reach.calls:
        yield _rays(reach, fires)
        yield effects.flare(blast.cell, SPECTRUM[-1], 2, fires)
    seeker = next((it for it in reach.halves if it.effect.seekers), reach.halves[0])
    flier = missile(seeker, colour if seeker.has_kind else None)
    for number, (target, leaves) in enumerate(reach.seekers):
        bend = (1, -1, 0.4, -0.4)[number % 4]
        yield _flight(flier, reach.carried, blast.cell, target, bend, fires + leaves)
        yield effects.flare(target, colour, 2, fires + leaves + FLIGHT)


def _spread(spread: Spread, colour: str, delay: float, crowded: bool) -> Iterator[Clip]:
    if spread.area:
        yield _scorch(spread, colour, delay)
    if spread.area and not crowded:
        centre = spread.middle
        radius = max(math.dist(centre, cell) for cell in spread.area) + 0.5
        yield effects.flare(centre, colour, 1.5 + min(radius, 4), delay)
        ring = effects.shockwave if radius <= _NEAR else _front
        yield ring(centre, colour, radius, delay)
    rocket = missile(spread.rocket) if spread.rocket else None
    for beam in spread.beams:
        yield _beam(beam, spread.speed, colour, rocket, delay)


def _scorch(spread: Spread, colour: str, delay: float) -> Clip:
    """Each cell glows as the front passes, so that the area's own shape shows."""
    times, glow = {cell: spread.front_at(cell) for cell in spread.area}, [sparks.ember(colour)]
    seconds = max(times.values()) + _GLOWS

    def draw(stage: Stage, along: float) -> None:
        for cell, arrives in times.items():
            if (age := part(along * seconds, arrives, _GLOWS)) > 0:
                stage.sprites(glow, cell, opacity=0.8 * (1 - age * age))

    return Clip(seconds, draw, delay)


def _front(place: Place, colour: str, radius: float, delay: float) -> Clip:
    """A ring that crosses the tray as fast as its hits do."""

    def draw(stage: Stage, along: float) -> None:
        layout, painter, rim = stage.layout, stage.painter, stage.layout.rim
        reach, strength = layout.cell * (radius + 0.5) * along, 1 - part(along, 0.7, 0.3)
        painter.save()
        painter.setClipRect(layout.board.adjusted(-rim, -rim, rim, rim))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shade, width in ((colour, 0.4), (GOLD, 0.26), (WHITE, 0.1)):
            painter.setPen(pen(faded(shade, strength), layout.cell * width * strength))
            painter.drawEllipse(layout.centre(*place), reach, reach)
        painter.restore()

    return Clip((radius + 0.5) / FRONT_SPEED, draw, delay)


def _beam(beam: Beam, speed: float, colour: str, rocket: Missile | None, delay: float) -> Clip:
    lengths = [math.dist(beam.start, end) for end in beam.ends]
    seconds = max(lengths) / speed + _FADES

    def draw(stage: Stage, along: float) -> None:
        layout, flown = stage.layout, along * seconds * speed
        reach = (0.5 + flown) * layout.cell
        girth = layout.cell * (0.36 if rocket else 0.55)
        girth *= (1 - part(along, 0.35, 0.65)) * part(along, -0.08, 0.16)
        corner = QPointF(reach, girth) if beam.across else QPointF(girth, reach)
        edge = QPointF(0, girth) if beam.across else QPointF(girth, 0)
        centre = layout.centre(*beam.start)
        light = QLinearGradient(centre - edge, centre + edge)
        for offset, shade in ((0, faded(colour, 0)), (0.25, faded(colour, 0.9))):
            light.setColorAt(offset, shade)
            light.setColorAt(1 - offset, shade)
        light.setColorAt(0.4, Qt.GlobalColor.white)
        light.setColorAt(0.6, Qt.GlobalColor.white)
        rim = layout.rim  # it ends where something stopped it
        first, last = map(layout.rect, beam.ends)
        tray = first.united(last).adjusted(-rim, -rim, rim, rim)
        stage.painter.fillRect(QRectF(centre - corner, centre + corner).intersected(tray), light)
        if rocket is None:
            return
        for sign, length in zip((-1, 1), lengths, strict=True):
            way = sign * (1 if beam.across else 1j)
            at = complex(beam.start.col, beam.start.row) + way * (flown + 0.3)
            _fly(stage, rocket, at, way, along * seconds, 1, 1 - part(flown, length - 0.3, 0.8))

    return Clip(seconds, draw, delay)


def _rays(reach: Reach, delay: float) -> Clip:
    start = reach.blast.cell
    targets = sorted(
        reach.calls.keys() - {start},
        key=lambda cell: math.atan2(cell.row - start.row, cell.col - start.col),
    )
    targets = targets[:: 1 + len(targets) // _MOST_RAYS]
    seconds = reach.calling + _FADES

    def draw(stage: Stage, along: float) -> None:
        layout, painter = stage.layout, stage.painter
        for i, target in enumerate(targets):
            age = along * seconds - reach.calls[target]
            head, tail = part(age, -RAY, RAY), part(age, _FADES / 4, _FADES * 3 / 4)
            if head > tail:
                ends = (layout.centre(*toward(start, target, share)) for share in (tail, head))
                ray = QLineF(next(ends), next(ends))
                colour = SPECTRUM[i * len(SPECTRUM) // len(targets)]
                for shade, width in ((colour, 0.13), (WHITE, 0.04)):
                    painter.setPen(pen(shade, layout.cell * width * (1 - 0.7 * tail)))
                    painter.drawLine(ray)

    return Clip(seconds, draw, delay)


def _roll(roller: Missile, reach: Reach, delay: float) -> Clip:
    last = max(reach.calls, key=reach.calls.__getitem__)
    start, end = _point(reach.blast.cell), _point(last)
    arrives = max(reach.calls[last], RAY / 2)
    seconds = arrives + RAY / 2

    def draw(stage: Stage, along: float) -> None:
        now = along * seconds
        at = start + (end - start) * now / arrives
        _fly(stage, roller, at, end - start, now, 1.1, 1 - part(now, arrives, RAY / 2))

    return Clip(seconds, draw, delay)


def _flight(
    flier: Missile, load: ChargeSort | None, cell: Cell, target: Cell, bend: float, delay: float
) -> Clip:
    start, end = _point(cell), _point(target)
    aside = (end - start) * 0.22j * bend - 0.5j

    def point(along: float) -> complex:
        share = (along + ease_both(along)) / 2
        return start + (end - start) * share + aside * swell(share)

    def draw(stage: Stage, along: float) -> None:
        stage.sprites([sparks.SIGHTS], target, 1.5 - 0.5 * part(along, 0, 0.4), part(along, 0, 0.3))
        at, scale = point(along), 0.9 + 0.4 * swell(along)
        if load is not None:
            stage.sprites([charge_icon(load)], (at.imag + 0.4, at.real), 0.7)
        heading = point(min(1, along + 0.02)) - point(max(0, along - 0.02))
        _fly(stage, flier, at, heading, along * FLIGHT, scale, 1)

    return Clip(FLIGHT, draw, delay)


def _point(cell: Cell) -> complex:
    return complex(cell.col, cell.row)


def _fly(
    stage: Stage,
    flier: Missile,
    at: complex,
    way: complex,
    seconds: float,
    scale: float,
    opacity: float,
) -> None:
    """One with a nose points where it goes, and is never upside down."""
    turn = math.degrees(cmath.phase(way)) if flier.points else _SPIN * seconds * flier.spins
    flipped = flier.points and way.real < 0
    stage.turned(flier.sprite, (at.imag, at.real), turn, flipped, scale, opacity)
