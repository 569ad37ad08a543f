"""When each thing happens within a wave, in seconds from the moment its shapes clear."""

import math
from typing import NamedTuple

from tilewright.editor.ui.board.animation.reach import Reach, staggered
from tilewright.engine.elements import Cause, Placed
from tilewright.engine.events import Blast, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level

POP = 0.2  # in which one piece goes
KEY_FLIGHT = 0.45
_LINK = 0.13  # between a blast and those that it sets off
_LAST_LINK = 6  # a longer chain fires together from here on
_LATEST = 3
WIND_UP = 0.4  # in which a pair becomes one
_ON_SHOW = 0.3  # for which tiles that were turned into charges wait to be seen


class Unlocking(NamedTuple):
    key: Placed
    opened: Placed
    leaves: float


class Turning(NamedTuple):
    charge: str
    moment: float


class Timing:
    def __init__(self, level: Level, wave: Wave) -> None:
        self._rulebook, self._wave = level.rulebook, wave
        self._cells = dict.fromkeys(wave.matched, 0.0)  # when each is first reached
        self._kept: dict[Cell, float] = {}  # charges that stay until they have done their part
        self.turnings: dict[Cell, Turning] = {}
        self.blasts: list[tuple[Reach, float]] = []
        for blast in wave.blasts:
            self._fire(blast)
        self._cells |= self._kept
        self.hits = {each.placed: self._hit(each.placed) for each in wave.damage}
        self.unlockings = [
            Unlocking(key, each.placed, self._reached(key) or 0)
            for each in wave.damage
            for key in self._keys(each.placed)
        ]

    def at(self, cell: Cell) -> float:
        return self._cells.get(cell, 0)

    @property
    def last(self) -> float:
        return max((*self._cells.values(), *self.hits.values()), default=0)

    def _fire(self, blast: Blast) -> None:
        fires, cell = min(blast.link, _LAST_LINK) * _LINK, blast.cell
        source = source_of(self._wave, blast)
        reach = Reach(self._rulebook, blast, source.cells if source else [cell])
        if source is not None:
            fires = self._hit(source) + POP / 2
        elif cell in self.turnings:
            fires = self._kept[cell]
        elif blast.element is None:
            fires = WIND_UP if blast.partner else max(fires, self.at(cell))
        fires = min(fires, _LATEST)
        if blast.element is None:
            self._cells.setdefault(cell, fires)
            self._kept[cell] = fires + reach.calling
        self.blasts.append((reach, fires))
        for hit, travel in reach.arrivals().items():
            self._cells[hit] = min(self._cells.get(hit, math.inf), fires + travel)
        shown = fires + max(reach.calls.values(), default=0) + _ON_SHOW
        for turned, wait in zip(sorted(blast.turned), staggered(len(blast.turned)), strict=True):
            self.turnings[turned] = Turning(blast.turned[turned], fires + reach.calls[turned])
            self._kept[turned] = shown + (0 if blast.effect.waits else wait)

    def _keys(self, one: Placed) -> list[Placed]:
        element = self._rulebook[one.element]
        gone = (each.placed for each in self._wave.damage if not each.left)
        return [key for key in gone if Cause.KEY in element.hurt_by and key.element == element.key]

    def _reached(self, one: Placed) -> float | None:
        """When a shape or a blast first comes to it, or beside it."""
        cells, causes = one.edge or one.cells, self._rulebook[one.element].hurt_by
        beside = {*(one.edge or (other for cell in cells for other in cell.neighbours()))}
        if Cause.SHAPE_BESIDE in causes and not beside.isdisjoint(self._wave.matched):
            return 0
        for near in (cells, beside):
            if times := [self._cells[cell] for cell in near if cell in self._cells]:
                return min(times)
        return None

    def _hit(self, one: Placed) -> float:
        if keys := self._keys(one):
            return min(self._reached(key) or 0 for key in keys) + KEY_FLIGHT
        causes = self._rulebook[one.element].hurt_by
        if Cause.BARE in causes:
            return max(map(self.at, one.cells)) + POP
        reached = self._reached(one)
        if reached is None or causes == {Cause.COUNT}:
            return POP
        return reached


def source_of(wave: Wave, blast: Blast) -> Placed | None:
    """The element that went off."""
    hit = (each.placed for each in wave.damage if each.placed.element == blast.element)
    return next((one for one in hit if blast.cell in one.cells), None)
