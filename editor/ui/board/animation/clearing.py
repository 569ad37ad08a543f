"""A wave from its matches to the moment before anything falls."""

import math
from collections.abc import Iterator

from tilewright.editor.ui.board.animation import effects
from tilewright.editor.ui.board.animation.clips import Clip, ease_in, overshoot, part, swell, toward
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.events import Blast, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.level import MOSS, Charge, Level
from tilewright.engine.position import Position
from tilewright.resources.art import marks

_POP = 0.2  # seconds in which one piece goes
_LINK = 0.13  # between a blast and those that it sets off
_LAST_LINK = 6  # a longer chain fires together from here on
_SWOLLEN = 1.1
_SPLINTERS = {MOSS: "#5c8f2c"}
_WOOD, _STEEL = "#c98d4b", "#aeb8ca"


def mark(before: Position, wave: Wave, still: bool, stepping: bool) -> Clip:
    """Picks out what matched and, where there is time to look, what the blasts will reach."""
    blasts = wave.blasts if still or stepping else ()
    reached = frozenset[Cell]().union(*(blast.reached for blast in blasts)) - wave.matched

    def draw(stage: Stage, along: float) -> None:
        stage.floor(before)
        for cells, colour in ((reached, stage.colours.accent), (wave.matched, effects.GOLD)):
            for cell in cells:
                stage.frame(stage.layout.rect(cell), colour, 0, 0.65 * along)
        stage.pieces(before, wave.matched)
        for cell in wave.matched:
            grows = not still and cell not in before.locks
            stage.piece(before, cell, scale=1 + (_SWOLLEN - 1) * along * grows)

    return Clip(0.3 if still else 0.08, draw)


def _fires(blast: Blast) -> float:
    return min(blast.link, _LAST_LINK) * _LINK


def _hit_times(wave: Wave) -> dict[Cell, float]:
    """When a blast first reaches each cell. What matched is hit at once."""
    times = dict.fromkeys(wave.matched, 0.0)
    for blast in wave.blasts:
        times[blast.cell] = min(times.get(blast.cell, math.inf), _fires(blast))
        for cell in blast.reached:
            travel = math.dist(cell, blast.cell) / effects.BEAM_SPEED
            arrives = effects.PRISM_REACHES if blast.charge is Charge.PRISM else travel
            times[cell] = min(times.get(cell, math.inf), _fires(blast) + arrives)
    return times


def clear(before: Position, wave: Wave) -> Clip:
    after, times = wave.after_clear, _hit_times(wave)
    keepers = {earned.keeper for earned in wave.earned}
    drawn_to = {cell: earned.keeper for earned in wave.earned for cell in earned.shape}
    moving = wave.cleared | wave.damaged | keepers
    seconds = max(times.values(), default=0) + _POP + 0.12 * bool(keepers)

    def draw(stage: Stage, along: float) -> None:
        def since_hit(cell: Cell) -> float:
            return part(along * seconds, times.get(cell, 0), _POP)

        stage.floor(after)
        for cell in wave.peeled:
            gone = since_hit(cell)
            stage.jelly(cell, before.jelly.get(cell, 0), 1 + 0.2 * gone, 1 - gone)
        stage.pieces(after, moving)
        for cell in wave.cleared:
            gone, size = ease_in(since_hit(cell)), _SWOLLEN if cell in wave.matched else 1
            if cell not in drawn_to:
                stage.piece(before, cell, scale=size * (1 - gone))
            elif gone < 1:
                stage.piece(before, cell, toward(cell, drawn_to[cell], gone), size - 0.4 * gone)
        for cell in wave.damaged:
            gone = since_hit(cell)
            shaken = cell.row, cell.col + 0.07 * math.sin(4 * math.pi * gone)
            stage.piece(before if gone < 0.4 else after, cell, shaken, 1 - 0.08 * swell(gone))
        for cell in wave.unlocked:
            gone = since_hit(cell)
            stage.sprites([marks.lock()], cell, 1 + 0.45 * gone, 1 - gone)
        for cell in keepers:
            born = part(along * seconds, _POP * 0.8, _POP * 0.8)
            size = 1.35 - 0.35 * overshoot(born) if born else _SWOLLEN
            stage.piece(after if born else before, cell, scale=size)

    return Clip(seconds, draw)


def sparks(level: Level, before: Position, wave: Wave) -> Iterator[Clip]:
    times = _hit_times(wave)
    for blast in wave.blasts:
        yield from effects.blast_clips(blast, level.look(before[blast.cell]).colour, _fires(blast))
    merged = frozenset[Cell]().union(*(earned.shape for earned in wave.earned))
    colours = {cell: level.look(before[cell]).colour for cell in wave.cleared - merged}
    colours |= {cell: _SPLINTERS.get(before[cell], _WOOD) for cell in wave.damaged}
    colours |= dict.fromkeys(wave.unlocked, _STEEL)
    for cell, colour in colours.items():
        yield effects.shatter(cell, colour, times.get(cell, 0) + _POP / 3)
    for earned in wave.earned:
        yield effects.flare(earned.keeper, effects.GOLD, 2, _POP * 0.7)
