"""Pieces on their way. Straight down all share one speed, so those in a column never overtake."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tilewright.editor.ui.board.animation import effects, streams
from tilewright.editor.ui.board.animation.cast import Motion, Pose, Role, performed, resized
from tilewright.editor.ui.board.animation.clips import Clip, part, swell, toward
from tilewright.editor.ui.board.stage import Place
from tilewright.engine.events import Fall, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.level import HOLE, Level
from tilewright.resources.art.scene import Figure, figures, filler_sizes, loose_figures

_GRAVITY = 70  # cells a second, each second
_BOUNCE, _RESIZING = 0.11, 0.15  # seconds


def _seconds_for(cells: float) -> float:
    return math.sqrt(2 * cells / _GRAVITY)


@dataclass(frozen=True)
class _Way:
    fall: Fall
    places: tuple[Place, ...]
    appears: float | None  # the row at which a drawn piece comes into sight

    @property
    def length(self) -> float:
        return sum(_stride(a, b) for a, b in pairwise(self.places))

    def place(self, distance: float) -> Place:
        for start, end in pairwise(self.places):
            stride = _stride(start, end)
            if distance < stride:
                return toward(start, end, distance / stride)
            distance -= stride
        return self.places[-1]


def _stride(a: Place, b: Place) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _ways(level: Level, wave: Wave) -> Iterator[_Way]:
    waiting = Counter[int]()
    for fall in wave.falls:
        places: list[Place] = list(fall.path)
        appears = None
        if fall.drawn:
            col = fall.path[0].col
            appears = next(row for row, line in enumerate(level.board) if line[col] != HOLE) - 1
            places.insert(0, (appears - waiting[col], col))
            waiting[col] += 1
        if fall.delivered:
            places.append((fall.path[-1].row + 1, fall.path[-1].col))
        yield _Way(fall, tuple(places), appears)


def fall(level: Level, wave: Wave) -> Clip:
    if _flows(wave):
        clock = streams.Clock(wave)
        seconds, moving = clock.length, [streams.motions(level, it, clock) for it in wave.falls]
    else:
        ways = list(_ways(level, wave))
        seconds = max((_seconds_for(way.length) + _BOUNCE for way in ways), default=0)
        moving = [[_motion(way)] for way in ways]
    landing = {one.path[-1] for one in wave.falls if not one.delivered}
    roles: list[Role] = []
    landed = defaultdict[Cell, list[Figure]](list)
    for each in figures(level, wave.after):
        if each.loose and each.cell in landing:
            landed[each.cell].append(each)
        else:
            roles.append((each, None))
    sizes = filler_sizes(level, wave.after) if any(one.elements for one in wave.falls) else {}
    for one, motions in zip(wave.falls, moving, strict=True):
        carried = landed[one.path[-1]]
        if one.delivered:
            carried = loose_figures(level, one.path[-1], one.piece, placed=one.elements)
        size = sizes.get(one.path[0], 1) / (1 if one.delivered else sizes.get(one.path[-1], 1))
        roles += [resized((each, it), size, _RESIZING) for it in motions for each in carried]
    return performed(seconds, roles)


def _flows(wave: Wave) -> bool:
    return any(each.beats for each in wave.falls)


def _motion(way: _Way) -> Motion:
    lands, end = _seconds_for(way.length), way.fall.path[-1]

    @lru_cache(maxsize=1)  # all that a piece carries asks in turn
    def pose(now: float) -> Pose:
        row, col = way.place(_GRAVITY * now * now / 2)
        shown = 1 if way.appears is None else part(row, way.appears + 0.25, 0.55)
        if way.fall.delivered:
            return Pose(row - end.row, col - end.col, 1 - part(row, end.row, 1), shown)
        row -= 0.07 * swell(part(now, lands, _BOUNCE))
        return Pose(row - end.row, col - end.col, 1, shown)

    return pose


def deliveries(level: Level, wave: Wave, still: bool) -> Iterator[Clip]:
    if _flows(wave):
        clock = streams.Clock(wave)
        arrivals = [0 if still else clock.seconds(one.beats[-1]) for one in wave.falls]
    else:
        arrivals = [_seconds_for(max(0, way.length - 1)) for way in _ways(level, wave)]
    for one, arrives in zip(wave.falls, arrivals, strict=True):
        if one.delivered:
            cell = one.path[-1]
            yield from effects.delivery(cell, level.flow.gravity_at(cell), arrives, still)
