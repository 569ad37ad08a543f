"""Grows, trims and moves the figure that one sort of element makes, so that it looks drawn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from tilewright.engine.elements import Layer, Placed
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.engine.placing import lift, place, refusal, stacks
from tilewright.solver.shippable import MOST_CROWDED
from tilewright.solver.tuner.mirrors import Symmetries, place_of

Survival = Mapping[Cell, float]  # how often what is in each cell outlasts a play
Shift = Callable[[float, float], tuple[int, int]]  # from a figure's offset from the middle

_AROUND = tuple(product((-1, 0, 1), repeat=2))
_ORNATE = 3  # with so many mirrors and turns, even one cell's images look deliberate


def _sign(offset: float) -> int:
    return (offset > 0) - (offset < 0)


SHIFTS: Mapping[str, Shift] = {
    "up": lambda row, col: (-1, 0),
    "down": lambda row, col: (1, 0),
    "left": lambda row, col: (0, -1),
    "right": lambda row, col: (0, 1),
    "toward the sides": lambda row, col: (0, _sign(col)),
    "away from the sides": lambda row, col: (0, -_sign(col)),
    "outward": lambda row, col: (_sign(row), _sign(col)),
    "inward": lambda row, col: (-_sign(row), -_sign(col)),
}


def shifts(symmetries: Symmetries) -> Iterator[str]:
    """Those of the SHIFTS that suit. Where it is mirrored, a figure can only open or close."""
    mirrors = symmetries.mirrors
    upright = not any(each.down < 0 or each.swaps for each in mirrors)
    yield from ("up", "down") if upright else ("outward", "inward")
    if not any(each.swaps for each in mirrors):
        mirrored = any(each.across < 0 for each in mirrors)
        yield from ("toward the sides", "away from the sides") if mirrored else ("left", "right")


def _shifted(one: Placed, shift: tuple[int, int]) -> Placed:
    return replace(one, cell=Cell(one.cell.row + shift[0], one.cell.col + shift[1]))


def _near(one: Placed) -> set[Cell]:
    return {Cell(c.row + down, c.col + across) for c in place_of(one) for down, across in _AROUND}


class Figure:
    """All of one sort on a level."""

    def __init__(self, level: Level, element: str, symmetries: Symmetries) -> None:
        self.level, self.it, self.symmetries = level, level.element(element), symmetries
        self.own = [one for one in level.placed if one.element == element]
        self._at = {place_of(one): one for one in self.own}
        self._in = {cell: one for one in self.own for cell in place_of(one)}

    def company(self, one: Placed) -> int:
        """How many others touch it, by a corner too."""
        return len({self._in[cell] for cell in _near(one) if cell in self._in} - {one})

    def sets(self) -> list[list[Placed]]:
        """Each with its mirror images."""
        found = (tuple(self.symmetries.among([one], self.own)) for one in self.own)
        return [list(each) for each in dict.fromkeys(found)]

    def with_more(self) -> list[Placed]:
        """What to add next: along a side of the figure, or in line with those that stand apart."""

        def awkwardness(new: list[Placed]) -> tuple[float, ...]:
            company = sum(map(self.company, new)) / len(new)
            return -company, len(new), min(map(self.symmetries.remoteness, new))

        rows = self._in_line() if self._scattered else self._along_sides()
        return min(filter(None, map(self._completed, rows)), key=awkwardness, default=[])

    def with_fewer(self, survival: Survival) -> list[Placed]:
        """What to take away next: from the rim, and never so that one is left by itself."""

        def awkwardness(gone: list[Placed]) -> tuple[float, ...]:
            stubborn = sum(survival.get(one.cell, 0) for one in gone) / len(gone)
            company = sum(map(self.company, gone)) / len(gone)
            return company, -stubborn, len(gone), -max(map(self.symmetries.remoteness, gone))

        def strands(gone: list[Placed]) -> bool:
            left = {cell: one for cell, one in self._in.items() if one not in gone}
            return not self._scattered and any(
                self.company(one) and {left.get(cell) for cell in _near(one)} <= {one, None}
                for one in left.values()
            )

        sets = self.sets()
        if not self._scattered:
            sets = [self.symmetries.among(side, self.own) for side, _ in self._sides()]
        sets.sort(key=awkwardness)
        return next((it for it in sets if len(it) < len(self.own) and not strands(it)), [])

    def moved(self, shift: Shift) -> Level | None:
        """With each group of them a cell further, if all have room and nothing rests on them."""
        carried = (one for one in self.level.placed if not self._in.keys().isdisjoint(one.cells))
        if self.it.fills and any(
            self.level.element(o.element).layer is Layer.COVER for o in carried
        ):
            return None
        moved = [
            _shifted(one, shift(*self.symmetries.offset([c for o in group for c in place_of(o)])))
            for group in self._groups()
            for one in group
        ]
        new = [one for one in moved if place_of(one) not in self._at]
        room = self._room | self._in.keys()
        if not new or not all(self._fits(one, room) for one in new) or self._overlap(moved):
            return None
        if self.symmetries.spoilt(self.own, moved):
            return None
        return place(lift(self.level, *self.own), *moved)

    def at_the_middle(self) -> list[Placed]:
        """A first figure, for a sort that is not on the board."""
        every = (Placed(self.it.id, cell) for cell in self.level.cells())
        return self._completed([one for one in every if self.symmetries.remoteness(one) <= 1.25])

    @cached_property
    def _scattered(self) -> bool:
        """Whether most of them stand apart. Walls run in lines however few they are."""
        if self.it.layer is Layer.WALL:
            return False
        beside = (any(cell in self._in for cell in one.cell.neighbours()) for one in self.own)
        return self.it.big or self.it.cargo or 2 * sum(beside) < len(self.own)

    def _groups(self) -> Iterator[list[Placed]]:
        left = dict.fromkeys(self.own)
        while left:
            group = [left.popitem()[0]]
            for one in group:
                touching = [other for other in left if _near(one) & place_of(other)]
                group += touching
                left = {other: None for other in left if other not in touching}
            yield group

    def _sides(self) -> Iterator[tuple[list[Placed], Direction]]:
        """Each straight stretch of the rim, with the way that it faces. A wall has only ends."""

        def next_to(one: Placed, way: Direction) -> Placed | None:
            return self._at.get(place_of(_shifted(one, way.shift)))

        singly = self.it.layer is Layer.WALL or len(self.symmetries.mirrors) >= _ORNATE
        for way in Direction:
            rim = [one for one in self.own if not next_to(one, way)]
            onward, back = way.sides
            for one in rim:
                if singly:
                    if one.side not in (way, way.opposite):
                        yield [one], way
                elif next_to(one, back) not in rim:
                    side = [one]
                    while (further := next_to(side[-1], onward)) and further in rim:
                        side.append(further)
                    yield side, way

    def _along_sides(self) -> Iterator[list[Placed]]:
        for side, way in self._sides():
            hits = min(one.hits for one in side)
            yield [replace(_shifted(one, way.shift), hits=hits) for one in side]

    def _in_line(self) -> Iterator[list[Placed]]:
        """Where their rows and columns cross, or else anywhere on one. Cargo keeps level."""
        rows, cols = {one.cell.row for one in self.own}, {one.cell.col for one in self.own}
        falls_down = bool(self.level.flow.gravity.shift[0])
        crossings, others = list[list[Placed]](), list[list[Placed]]()
        for cell in self.level.cells():
            in_row, in_col = cell.row in rows, cell.col in cols
            model = min(
                self.own, key=lambda o: (o.cell.row - cell.row) ** 2 + (o.cell.col - cell.col) ** 2
            )
            one = replace(model, cell=cell)
            lined_up = (in_row if falls_down else in_col) if self.it.cargo else in_row or in_col
            if lined_up and (new := self._completed([one])) and self._stand_apart(new):
                (crossings if in_row and in_col else others).append([one])
        yield from crossings or others

    def _stand_apart(self, new: Sequence[Placed]) -> bool:
        taken = {cell: one for one in (*self.own, *new) for cell in one.cells}
        return self.it.big or not any(
            cell in taken for one in new for cell in one.cell.neighbours()
        )

    def _completed(self, row: Sequence[Placed]) -> list[Placed]:
        """With their images, or nothing unless all have room."""
        if not all(self._fits(one, self._room) for one in row):
            return []
        new = [one for one in self.symmetries.images(row) if place_of(one) not in self._at]
        if not all(self._fits(one, self._room) for one in new) or self._overlap(new):
            return []
        crowds = self.it.fills or self.it.layer is Layer.COVER
        if crowds and sum(len(one.cells) for one in new) > self._room_to_crowd:
            return []
        return [] if self.symmetries.spoilt(self.own, [*self.own, *new]) else new

    def _fits(self, one: Placed, room: set[Cell]) -> bool:
        if one.edge:
            return room.issuperset(one.edge) and one.edge not in self._walled
        if not room.issuperset(one.cells) or refusal(self.level, one, self._stacks):
            return False
        return not self.it.cargo or len(self.level.way_out(one.cell, one.element) or ()) > 1

    @staticmethod
    def _overlap(these: Sequence[Placed]) -> bool:
        places = [part for one in these for part in one.cells or [one.edge]]
        return len(set(places)) < len(places)

    @cached_property
    def _stacks(self) -> dict[Cell, list[Placed]]:
        return stacks(self.level.placed)

    @cached_property
    def _walled(self) -> set[object]:
        return {one.edge for one in self.level.walls}

    @cached_property
    def _held(self) -> set[Cell]:
        above = (
            o for o in self.level.placed if self.level.element(o.element).layer is not Layer.FLOOR
        )
        return {cell for one in above for cell in one.cells}

    @cached_property
    def _room_to_crowd(self) -> float:
        return MOST_CROWDED * len(list(self.level.cells())) - len(self._held)

    @cached_property
    def _room(self) -> set[Cell]:
        """Where one more may go. What never moves keeps off the flow's own cells."""
        level, it = self.level, self.it
        if it.layer is Layer.WALL:
            return set(level.cells())
        if it.layer is Layer.FLOOR:
            floors = (o for o in level.placed if level.element(o.element).layer is Layer.FLOOR)
            rivals = (o for o in floors if level.element(o.element).height == it.height)
            return set(level.cells()) - level.sealed - {c for one in rivals for c in one.cells}
        room = set(level.cells(DEALT + EMPTY + level.kinds)) - set(level.charges) - self._held
        if not it.moves:
            flow = level.flow
            ends = {end for portal in flow.portals for end in portal if end}
            room -= {*level.routes.spawns, *flow.conveyors, *(flow.exits or ()), *ends}
        return room
