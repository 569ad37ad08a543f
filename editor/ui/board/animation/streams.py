"""Pieces that follow a level's flow. All keep one beat, so a stream moves as a train."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from tilewright.editor.ui.board.animation.cast import UNSEEN, Motion, Pose, Role, performed, resized
from tilewright.editor.ui.board.animation.clips import Clip, ease_both, part, toward
from tilewright.editor.ui.board.stage import Place, beyond
from tilewright.engine.events import Conveyed, Fall, Wave
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.resources.art.flow_scene import headings
from tilewright.resources.art.scene import Figure, figures, filler_sizes

_MOUTH = 0.55  # from a cell's middle to where a piece vanishes, or appears
_GATHERING, _SPEED = 70, 11  # beats a second, each second; and the most that the eye follows
_LONGEST = 2.5  # seconds, beyond which a long stream runs faster
_BELT_STEP = 0.5  # seconds


class Leg(NamedTuple):
    """A straight stretch between two moments, in beats."""

    leaves: float
    arrives: float
    start: Place
    end: Place
    sizes: tuple[float, float] = (1, 1)


class Clock:
    """Between a wave's beats and seconds. It gathers speed as a fall does, and then holds it."""

    def __init__(self, wave: Wave) -> None:
        last = max((each.beats[-1] + each.delivered for each in wave.falls), default=0)
        self._speed = max(_SPEED, last / _LONGEST)
        self._gathering = _GATHERING * self._speed / _SPEED
        self._gathered = self._speed / self._gathering
        self.length = self.seconds(last)

    def beats(self, now: float) -> float:
        early = min(now, self._gathered)
        return self._gathering * early * early / 2 + self._speed * (now - early)

    def seconds(self, beats: float) -> float:
        early = min(beats, self._speed * self._gathered / 2)
        return math.sqrt(2 * early / self._gathering) + (beats - early) / self._speed


def motions(level: Level, fall: Fall, clock: Clock) -> list[Motion]:
    """One for each time that the piece is in sight: it is at both ends of a portal at once."""
    return [
        lru_cache(maxsize=1)(lambda now, seen=seen: _pose(seen, fall.path[-1], clock.beats(now)))
        for seen in _sightings(list(_legs(level, fall)))
    ]


def _legs(level: Level, fall: Fall) -> Iterator[Leg]:
    gravity, portals = level.flow.gravity_at, level.routes.portals
    first = fall.spawn or fall.path[0]
    visits = [(first, fall.beats[0]), *zip(fall.path, fall.beats, strict=True)]
    hops = [(beat, hop) for (a, _), (b, beat) in pairwise(visits) for hop in _hops(level, a, b)]
    hops = [(fall.beats[0], (None, first))] * fall.drawn + hops
    for beat, group in groupby(hops, lambda each: each[0]):
        within = [hop for _, hop in group]  # several, where it passes through obstacles
        for index, (a, b) in enumerate(within):
            times = beat - 1 + index / len(within), beat - 1 + (index + 1) / len(within)
            if a is None:
                yield _appearing(b, gravity(b), *times)
            elif portals.get(a) == b:
                yield _vanishing(a, gravity(a), *times)
                yield _appearing(b, gravity(b), *times)
            else:
                yield Leg(*times, a, b)
    if fall.delivered:
        last = fall.path[-1]
        yield _vanishing(last, gravity(last), fall.beats[-1], fall.beats[-1] + 1)


def _hops(level: Level, start: Cell, end: Cell) -> list[tuple[Cell | None, Cell]]:
    """A step that passes obstacles may turn corners and take portals on its way."""
    if start == end:
        return []
    stream = level.routes.stream(start) if level.rules.fall == "through" else ()
    passed = list(takewhile(end.__ne__, stream)) if end in stream else [start]
    return list(pairwise([*passed, end]))


def _appearing(cell: Cell, way: Direction, leaves: float, arrives: float) -> Leg:
    return Leg(leaves, arrives, beyond(cell, way, -_MOUTH), cell, (0, 1))


def _vanishing(cell: Cell, way: Direction, leaves: float, arrives: float) -> Leg:
    return Leg(leaves, arrives, cell, beyond(cell, way, _MOUTH), (1, 0))


def _sightings(legs: Sequence[Leg]) -> list[list[Leg]]:
    found: list[list[Leg]] = [[]]
    for leg in legs:
        found[-1].append(leg)
        found += [[]] * (not leg.sizes[1])
    return list(filter(None, found))


def _pose(legs: Sequence[Leg], home: Cell, beats: float) -> Pose:
    leg = legs[max(0, bisect_right(legs, beats, key=lambda each: each.leaves) - 1)]
    along = part(beats, leg.leaves, leg.arrives - leg.leaves)
    (row, col), (was, will_be) = toward(leg.start, leg.end, along), leg.sizes
    size = was + (will_be - was) * along
    return Pose(row - home.row, col - home.col, size) if size else UNSEEN


def convey(level: Level, conveyed: Conveyed) -> Clip:
    """The belts' step. A jump goes under the board, as a portal does."""
    ways = headings(level.flow.conveyors)
    sizes, growth = filler_sizes(level, conveyed.after), dict[Cell, float]()
    arriving: dict[Cell, list[Leg]] = {}
    for a, b in conveyed.steps.items():
        under = [_vanishing(a, ways[a][1], 0, 1), _appearing(b, ways[b][0], 0, 1)]
        arriving[b] = [Leg(0, 1, a, b)] if a.direction_to(b) else under
        growth[b] = sizes.get(a, 1) / sizes.get(b, 1)

    def riding(leg: Leg, home: Cell) -> Motion:
        return lambda now: _pose([leg], home, ease_both(part(now, 0, _BELT_STEP)))

    def is_carried(figure: Figure) -> bool:
        one = figure.placed
        return figure.loose or (one is not None and level.rulebook[one.element].conveyed)

    roles: list[Role] = []
    for each in figures(level, conveyed.after):
        legs = arriving.get(each.cell, ()) if is_carried(each) else ()
        rides = [(each, riding(leg, each.cell)) for leg in legs]
        roles += [resized(it, growth[each.cell], _BELT_STEP) for it in rides] or [(each, None)]
    return performed(_BELT_STEP, roles)
