"""How a blast gets to each cell that it hit, and how long after it fires."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tilewright.engine.charge import Call, ChargeSort, Effect
from tilewright.engine.events import Blast
from tilewright.engine.grid import Cell
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art.charges import sort_of

FRONT_SPEED = 14  # cells a second
_BEAM_SPEED, _ROCKET_SPEED, _ROLLING_SPEED = 45, 20, 9
RAY = 0.16  # seconds until a ray arrives
FLIGHT = 0.6
_ONE_BY_ONE, _ALL_OUT = 0.09, 0.6  # between one ray or seeker and the next, and for them all


def staggered(count: int) -> list[float]:
    """The moments for so many things that go one by one, which hurry if they are many."""
    return [n * min(_ONE_BY_ONE, _ALL_OUT / count) for n in range(count)]


class Beam(NamedTuple):
    """It goes both ways from `start`, as far as its ends."""

    start: Cell
    ends: tuple[Cell, Cell]
    across: bool


class Spread(NamedTuple):
    """What an effect's rows, columns, square and diamond hit about some cells."""

    origin: Collection[Cell]
    starts: float
    beams: list[Beam]
    area: set[Cell]
    rocket: ChargeSort | None  # the piece that flies along the beams, where they are no light

    @property
    def speed(self) -> float:
        return _BEAM_SPEED if self.rocket is None else _ROCKET_SPEED

    @property
    def middle(self) -> tuple[float, float]:
        first, last = min(self.origin), max(self.origin)
        return (first.row + last.row) / 2, (first.col + last.col) / 2

    def front_at(self, cell: Cell) -> float:
        return math.dist(cell, self.middle) / FRONT_SPEED

    def arrivals(self) -> Iterator[tuple[Cell, float]]:
        for start, (first, last), _ in self.beams:
            for row in range(first.row, last.row + 1):
                for cell in (Cell(row, col) for col in range(first.col, last.col + 1)):
                    yield cell, self.starts + math.dist(cell, start) / self.speed
        yield from ((cell, self.starts + self.front_at(cell)) for cell in self.area)


class Reach:
    """`origin` is all the cells of an element that went off, or else the charge's own."""

    def __init__(self, rulebook: Rulebook, blast: Blast, origin: Collection[Cell]) -> None:
        self.blast, effect = blast, blast.effect
        self.halves = [sort_of(rulebook, it) for it in (blast.charge, blast.partner) if it]
        self.carried = sort_of(rulebook, effect.carries) if effect.carries else None
        own = () if blast.element else self.halves
        self.spreads = [_spread(effect, origin, 0, blast.beamed, blast.reached, own)]
        self.calls = self._calls()
        leaves = staggered(len(blast.flights))
        self.seekers = [(it.target, at) for it, at in zip(blast.flights, leaves, strict=True)]
        if (load := self.carried) is not None:
            self.spreads += [
                _spread(load.effect, [it.target], at + FLIGHT, it.reached, it.reached, [load])
                for it, at in zip(blast.flights, leaves, strict=True)
            ]

    def _calls(self) -> dict[Cell, float]:
        blast = self.blast
        away = {cell: math.dist(cell, blast.cell) for cell in blast.called}
        if blast.effect.calls is Call.PATH:
            return {cell: far / _ROLLING_SPEED for cell, far in away.items()}
        nearest_first = sorted(away, key=lambda cell: (away[cell], cell))
        one_by_one = blast.effect.calls is Call.RANDOM or blast.turned
        leaves = staggered(len(away)) if one_by_one else [0.0] * len(away)
        return {cell: at + RAY for cell, at in zip(nearest_first, leaves, strict=True)}

    @property
    def calling(self) -> float:
        """For how long the piece stays in its cell, sending out rays."""
        rolls = self.blast.effect.calls is Call.PATH
        return 0 if rolls else max(self.calls.values(), default=0)

    def arrivals(self) -> dict[Cell, float]:
        """For every cell that it reached, the soonest of its parts."""
        found = [arrival for spread in self.spreads for arrival in spread.arrivals()]
        found += [*self.calls.items(), *((cell, at + FLIGHT) for cell, at in self.seekers)]
        soonest = dict(sorted(found, key=lambda each: -each[1]))
        return {cell: soonest.get(cell, self.calling) for cell in self.blast.reached}


def _spread(
    effect: Effect,
    origin: Collection[Cell],
    starts: float,
    beamed: Collection[Cell],
    reached: Collection[Cell],
    charges: Collection[ChargeSort],
) -> Spread:
    def is_near(cell: Cell, centre: Cell) -> bool:
        steps = abs(cell.row - centre.row), abs(cell.col - centre.col)
        return max(steps) <= effect.square or sum(steps) <= effect.diamond

    wide = effect.square or effect.diamond
    area = {cell for cell in reached if wide and any(is_near(cell, it) for it in origin)}
    beams = [
        *_beams(effect.rows, origin, beamed, across=True),
        *_beams(effect.columns, origin, beamed, across=False),
    ]
    rockets = (it for it in charges if not it.has_kind and (it.effect.rows or it.effect.columns))
    return Spread(origin, starts, beams, area, next(rockets, None))


def _beams(
    count: int, origin: Collection[Cell], beamed: Collection[Cell], across: bool
) -> Iterator[Beam]:
    axis, corner = int(not across), min(origin)
    lines = {cell[axis] + step - count // 2 for cell in origin for step in range(count)}
    for line in sorted(lines):
        start = Cell(line, corner.col) if across else Cell(corner.row, line)
        if crossed := [cell for cell in beamed if cell[axis] == line]:
            yield Beam(start, (min(start, *crossed), max(start, *crossed)), across)
