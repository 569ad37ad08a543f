"""A move as a sequence of beats. With `still`, fades take the place of all motion."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tilewright.editor.ui.board.animation import clearing, effects, falling
from tilewright.editor.ui.board.animation.clips import (
    Clip,
    ease_both,
    overshoot,
    part,
    swell,
    toward,
)
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.events import Move, Wave
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import CORE, Level
from tilewright.engine.position import Position
from tilewright.resources.art.pictures import trappings

_FASTEST_PACE = 3


class Cue(Enum):
    """What the start of a beat means to those who watch the move."""

    WAVE_FOUND = auto()
    WAVE_CLEARS = auto()
    WAVE_REFILLS = auto()


@dataclass(frozen=True)
class Beat:
    clip: Clip  # draws all the jelly and pieces
    ends_at: Position
    effects: tuple[Clip, ...] = ()
    cue: tuple[Cue, Wave] | None = None
    pace: float = 1


def wave_beats(
    level: Level, before: Position, wave: Wave, still: bool, stepping: bool
) -> Iterator[Beat]:
    pace = min(1.08 ** min(max(wave.number - 3, 0), 20), _FASTEST_PACE)
    clip = clearing.mark(before, wave, still, stepping)
    yield Beat(clip, before, (), (Cue.WAVE_FOUND, wave), pace)

    shown = [] if still else list(clearing.sparks(level, before, wave))
    if wave.points:
        shown.append(effects.points(wave, still))
    clip = fade(before, wave.after_clear) if still else clearing.clear(before, wave)
    yield Beat(clip, wave.after_clear, tuple(shown), (Cue.WAVE_CLEARS, wave), pace)

    clip = fade(wave.after_clear, wave.after) if still else falling.fall(level, wave)
    delivered = tuple(falling.deliveries(level, wave, still))
    yield Beat(clip, wave.after, delivered, (Cue.WAVE_REFILLS, wave), pace)


def opening_beat(level: Level, move: Move, still: bool) -> Beat:
    if not move.accepted:
        return Beat(_roll_back(level, move.before, move.swap, still), move.before)
    if still:
        return Beat(fade(move.before, move.swapped), move.swapped)
    return Beat(Clip(0.17, _crossing(move.before, move.swap, ease_both)), move.swapped)


def closing_beats(level: Level, before: Position, move: Move, still: bool) -> Iterator[Beat]:
    if move.moss_grew is not None:
        clip = fade(before, move.settled) if still else _grow(before, move.settled, move.moss_grew)
        yield Beat(clip, move.settled)
    if move.reshuffled:
        clip = (
            replace(fade(move.settled, move.end), seconds=0.8)
            if still
            else _reshuffle(level, move.settled, move.end)
        )
        middle = (level.rows - 1) / 2, (level.cols - 1) / 2
        yield Beat(clip, move.end, (effects.notice("No swaps: reshuffling", middle),))


def _crossing(
    position: Position, swap: Swap, curve: Callable[[float], float]
) -> Callable[[Stage, float], None]:
    def draw(stage: Stage, along: float) -> None:
        way = curve(along)
        stage.standing(position, swap)
        stage.piece(position, swap.b, toward(swap.b, swap.a, way), 1 - 0.14 * swell(way))
        stage.piece(position, swap.a, toward(swap.a, swap.b, way), 1 + 0.14 * swell(way))

    return draw


def is_loose(level: Level, position: Position, cell: Cell) -> bool:
    """Whether a cell holds a piece that can leave it."""
    return cell in level and position[cell] in level.kinds + CORE and cell not in position.locks


def _roll_back(level: Level, position: Position, swap: Swap, still: bool) -> Clip:
    cells = [cell for cell in swap if cell in level]
    crosses = swap.b in swap.a.neighbours() and all(is_loose(level, position, c) for c in swap)
    there_and_back = _crossing(
        position, swap, lambda along: ease_both(part(along, 0, 0.4) - part(along, 0.55, 0.45))
    )

    def draw(stage: Stage, along: float) -> None:
        if still:
            stage.standing(position)
        elif crosses:
            there_and_back(stage, along)
        else:
            stage.standing(position, cells)
            for cell in cells:
                shake = 0.06 * math.sin(6 * math.pi * along) * (1 - along)
                stage.piece(position, cell, (cell.row, cell.col + shake))
        stage.painter.setOpacity(swell(part(along, 0 if still else 0.25, 1 if still else 0.75)))
        for cell in cells:
            stage.frame(stage.layout.rect(cell), stage.colours.error, 3, 0.15)
        stage.painter.setOpacity(1)

    return Clip(0.44, draw)


def _grow(before: Position, after: Position, cell: Cell) -> Clip:
    def draw(stage: Stage, along: float) -> None:
        stage.standing(before, [cell])
        stage.piece(before, cell, scale=1 - 0.5 * along)
        stage.piece(after, cell, scale=overshoot(along))

    return Clip(0.4, draw)


def _reshuffle(level: Level, before: Position, after: Position) -> Clip:
    """The tiles whirl into the middle, and out again as they now lie."""
    tiles = {c for c in level.cells() if before[c] in level.kinds and c not in before.locks}
    middle = complex(level.cols - 1, level.rows - 1) / 2

    def draw(stage: Stage, along: float) -> None:
        position, way = (before, 1) if along < 0.5 else (after, -1)
        inwards = swell(along) ** 2
        turn = complex(math.cos(inwards * math.pi), way * math.sin(inwards * math.pi))
        stage.standing(position, tiles)
        for cell in tiles:
            place = middle + (complex(cell.col, cell.row) - middle) * turn * (1 - 0.97 * inwards)
            stage.piece(position, cell, (place.imag, place.real), 1 - 0.5 * inwards)

    return Clip(1, draw)


def fade(before: Position, after: Position) -> Clip:
    def holding(position: Position, cell: Cell) -> object:
        return position[cell], trappings(position, cell)

    def draw(stage: Stage, along: float) -> None:
        changed = {c for c in stage.level.cells() if holding(before, c) != holding(after, c)}
        stage.standing(after, changed)
        for cell in changed:
            stage.piece(before, cell, opacity=1 - along)
            stage.piece(after, cell, opacity=along)

    return Clip(0.18, draw)
