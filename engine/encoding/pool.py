"""Where a level's elements lie in the state's pool, and how they are written and read there."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.elements import MAX_MADE, MAX_RESTARTING, Element, Layer, Placed
from tilewright.engine.encoding.codes import Codes
from tilewright.engine.encoding.planes import EVERYWHERE, Plane, Record, grid_of, plane_of
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.kernel import state as layout
from tilewright.engine.level import (
    MAX_BIG,
    MAX_CHARGE_COUNTS,
    MAX_SORTS,
    MAX_WALL_SORTS,
    Goal,
    Level,
    Objective,
)
from tilewright.engine.objectives import CHARGE_GOALS

assert (MAX_SORTS + MAX_WALL_SORTS, MAX_BIG) == (layout.SORT_ROOM, layout.BIG_ROOM)
assert (MAX_MADE, MAX_RESTARTING + 1) == (layout.MADE_ROOM, 1 << layout.CLOCK_BITS)

_COUNTERS = {
    Goal.DESTROY: layout.REMOVED,
    Goal.DELIVER: layout.REMOVED,
    Goal.LAYERS: layout.HITS,
    Goal.YIELD: layout.GAINS,
    Goal.COVER: layout.GAINS,
}
_SHIFTS = np.arange(layout.MOST_PLANES, dtype=np.uint16)[:, None, None]


@dataclass(frozen=True)
class Slot:
    """One sort. Its planes are as `state.Sort` says, with `bits` of hits less `least`."""

    element: Element
    number: int
    plane: int
    most: int
    tally: int
    side: Direction | None = None  # of a wall
    dispensed_ticking: bool = False

    @property
    def least(self) -> int:
        return int(not self.element.counts_down)

    @property
    def bits(self) -> int:
        return (self.most - self.least).bit_length()

    @property
    def spent(self) -> int:
        return (self.plane + 1 + self.bits) * self.element.hits_apart

    @property
    def clock(self) -> int:
        return (self.kind_plane - layout.CLOCK_BITS) * self.element.restarts

    @property
    def kind_plane(self) -> int:
        more = self.element.hits_apart + layout.CLOCK_BITS * self.element.restarts
        return self.plane + 1 + self.bits + more

    @property
    def end_plane(self) -> int:
        return self.kind_plane + 3 * self.element.by_kind + self.dispensed_ticking

    def hits(self, states: NDArray[np.void]) -> NDArray[np.int64]:
        """The hits left, indexed [board, row, column]. A countdown has one."""
        grids = grid_of(states["pool"][:, self.plane : self.plane + 1 + self.bits * self.least])
        above_one = (grids[:, 1:] << _SHIFTS[: grids.shape[1] - 1]).sum(axis=1, dtype=np.int64)
        spent = grid_of(states["pool"][:, self.spent]) if self.spent else 0
        return np.asarray(grids[:, 0] + above_one - spent)

    def code(self, hits: int, kind: int) -> int:
        """One cell's part of its planes, a bit for each."""
        left = (hits - self.least) << 1 if hits >= self.least else 1 << self.spent - self.plane
        return 1 | left | kind << self.kind_plane - self.plane

    def hits_in(self, code: int) -> int:
        if self.spent and code >> self.spent - self.plane & 1:
            return 0
        return (code >> 1 & (1 << self.bits) - 1) + self.least


def _gates(level: Level, element: Element) -> Iterator[tuple[Objective, list[int]]]:
    """The counts that open an element, each with the plane of the cells for which it holds."""
    taken: list[Cell] = []
    for one in level.elements:
        if one.element == element.id and one.until is not None:
            taken += one.cells
            yield one.until, plane_of(one.cells)
    if element.until is not None:
        yield element.until, [EVERYWHERE ^ lane for lane in plane_of(taken)]


def _names_charges(count: Objective) -> bool:
    """Whether it counts charges, but not simply all those earned."""
    return count.type in CHARGE_GOALS and (count.type, count.charge) != (Goal.CHARGES, None)


def _weights(level: Level) -> dict[Cell, tuple[float, ...]]:
    """Each spawn point's, for the level's kinds in order."""
    return {
        cell: tuple(
            level.refill.weight(kind) if spawn.weights is None else spawn.weights.get(kind, 1)
            for kind in level.kinds
        )
        for cell, spawn in level.routes.spawns.items()
    }


def _slots(level: Level, plane: int) -> Iterator[Slot]:
    """In the order of their planes: what moves, then what only a conveyor moves, then the rest."""

    def how_fixed(each: tuple[int, Element]) -> tuple[bool, bool]:
        return not each[1].moves, not (level.flow.conveyors and each[1].conveyed)

    supplied, twins = {each.element for each in level.supplies}, itertools.count(len(level.sorts))
    for number, it in sorted(enumerate(map(level.element, level.sorts)), key=how_fixed):
        side = Direction.RIGHT if it.layer is Layer.WALL else None
        tally, ticking = layout.FIRST_SORT + 4 * number, it.counts_down and it.id in supplied
        yield (slot := Slot(it, number, plane, level.sorts[it.id], tally, side, ticking))
        if side:
            slot = replace(slot, number=next(twins), plane=slot.end_plane, side=Direction.DOWN)
            yield slot
        plane = slot.end_plane


class Pool:
    """It follows from the elements that a level uses, never from the rest of its rulebook."""

    def __init__(self, level: Level) -> None:
        self._kinds, self.trails, self.codes = level.kinds, 0, Codes(level)
        self.weights = {} if level.falls_straight else _weights(level)
        usual = tuple(map(level.refill.weight, level.kinds))
        self.mixes = list(dict.fromkeys([usual, *self.weights.values()]))
        if not level.falls_straight:
            mix_bits = (len(self.mixes) - 1).bit_length()
            self.trails = len(level.routes.looping) + (level.rules.draws != "weighted") * (
                1 + mix_bits
            )
        self.sorts = sorted(_slots(level, self.trails), key=lambda slot: slot.number)
        self.slots = {slot.element.id: slot for slot in self.sorts[: len(level.sorts)]}
        self.twins = {slot.element.id: slot for slot in self.sorts[len(level.sorts) :]}
        if len(self.slots) > MAX_SORTS or len(self.twins) > MAX_WALL_SORTS:
            raise ValueError(
                f"a level has at most {MAX_SORTS} sorts of element, and {MAX_WALL_SORTS} of wall"
            )
        self.carried = self._end_of(lambda it: it.moves)
        self.conveyed = self._end_of(lambda it: it.conveyed)
        self.visible = self._end_of(lambda _: True)
        # Counters follow, one in each lane: for each spawn point's queue, supply and maker's list.
        queued = [cell for cell in self.weights if level.routes.spawns[cell].queue]
        self.dequeued = {cell: 16 * self.visible + index for index, cell in enumerate(queued)}
        first = 16 * self.visible + len(queued)
        self.stocked = range(first, first + 3 * len(level.supplies), 3)
        listing = (name for name, it in self.slots.items() if len(it.element.made) > 1)
        self.made_next = {name: at for at, name in enumerate(listing, self.stocked.stop)}
        self.planes = -(-(self.stocked.stop + len(self.made_next)) // 16)
        # These never move, so their size and their count are read from the level.
        own = (one for one in level.elements if one.kept_apart)
        self.fixtures = {(one.element, cell): one for one in own for cell in one.cells}
        self.gates = [
            (name, count, cells)
            for name, slot in self.slots.items()
            for count, cells in _gates(level, slot.element)
            if self.counts(count)
        ]
        self._last_read: dict[int, tuple[bytes, list[Placed]]] = {}
        # What each objective needs, or None if it asks that none be left of what play adds to.
        self.needs = [
            None if level.open_ended(each) else level.needed(each) for each in level.objectives
        ]
        counts = [*level.objectives, *(count for _, count, _ in self.gates)]
        first = layout.FIRST_SORT + 4 * len(self.sorts)
        named = dict.fromkeys(replace(each, count=None) for each in counts if _names_charges(each))
        self.charge_counts = {each: first + index for index, each in enumerate(named)}
        if len(named) > MAX_CHARGE_COUNTS:
            raise ValueError(f"a level has at most {MAX_CHARGE_COUNTS} different counts of charges")
        self.tallied = len(self.sorts) - (-len(named) // 4)
        # The places in the tally on which the rest of a game can depend.
        self.telling = sorted(
            {*range(layout.FIRST_SORT), *(slot.tally + layout.CLOCK for slot in self.sorts)}
            | {self.tally_of(each) for each in counts}
            | {slot.tally + layout.REMOVED for slot in self.sorts if slot.element.gives}
        )

    @classmethod
    def of(cls, level: Level) -> Self:
        """Made once for each level, as every position that is read asks for it."""
        if "_pool" not in vars(level):
            vars(level)["_pool"] = cls(level)
        pool: Self = vars(level)["_pool"]
        return pool

    def _end_of(self, test: Callable[[Element], bool]) -> int:
        return max((it.end_plane for it in self.sorts if test(it.element)), default=self.trails)

    def slot_of(self, one: Placed) -> Slot:
        return (self.twins if one.side is Direction.DOWN else self.slots)[one.element]

    def number(self, element: str | None) -> int:
        return self.slots[element].number if element in self.slots else layout.NOTHING

    def numbers(self, elements: Iterable[str]) -> int:
        """As a set of sorts."""
        return sum(1 << self.slots[each].number for each in set(elements) if each in self.slots)

    def counts(self, objective: Objective) -> bool:
        """Whether the level has what it takes to count."""
        if objective.measure is Goal.COLLECT:
            return objective.kind in tuple(self._kinds)
        return objective.subject is None or objective.subject in self.slots

    def tally_of(self, objective: Objective) -> int:
        if objective.subject is not None:
            return self.slots[objective.subject].tally + _COUNTERS[objective.measure]
        if objective.measure is Goal.COLLECT:
            return self._kinds.index(objective.kind or "")
        if _names_charges(objective):
            return self.charge_counts[replace(objective, count=None)]
        return layout.SCORE if objective.measure is Goal.SCORE else layout.CHARGES

    def write(self, state: Record, placed: Iterable[Placed]) -> None:
        """Into a state that holds no element yet."""
        planes: list[list[Cell]] = [[] for _ in range(self.planes)]
        for one in placed:
            slot, cells = self.slot_of(one), one.cells or (one.cell,)
            kind = self._kinds.index(one.kind) if one.kind else 0
            for cell, hits in zip(cells, one.parts or itertools.repeat(one.hits), strict=False):
                code = slot.code(hits, kind)
                for bit in range(code.bit_length()):
                    planes[slot.plane + bit] += (cell,) * (code >> bit & 1)
        for plane, members in enumerate(planes):
            state["pool"][plane] = plane_of(members)
        for slot in self.slots.values():
            union = {Layer.BLOCK: "blocks", Layer.PIECE: "things"}.get(slot.element.layer)
            if name := "held" if slot.element.holds else union:
                state[name] |= state["pool"][slot.plane]

    def read(self, state: Record) -> list[Placed]:
        found, pool = [], state["pool"]
        for slot in self.sorts:
            planes, number = pool[slot.plane : slot.end_plane], slot.number
            # From one position to the next, most sorts have not changed.
            if (last := self._last_read.get(number)) is None or last[0] != planes.tobytes():
                self._last_read[number] = last = planes.tobytes(), list(self._read(slot, planes))
            found += last[1]
        return found

    def _read(self, slot: Slot, planes: Plane) -> Iterator[Placed]:
        name, kind_at, grids = slot.element.id, slot.kind_plane - slot.plane, grid_of(planes)
        codes = (grids << _SHIFTS[: len(grids)]).sum(axis=0, dtype=int)
        rows, cols = np.nonzero(grids[0])
        places = zip(rows.tolist(), cols.tolist(), codes[rows, cols].tolist(), strict=True)
        for row, col, code in places:
            cell, hits = Cell(row, col), slot.hits_in(code)
            if (painted := self.fixtures.get((name, cell))) is None:
                kind = self._kinds[code >> kind_at] if slot.element.by_kind else None
                yield Placed(name, cell, hits, kind, side=slot.side)
            elif painted.cell == cell and slot.spent:
                yield painted.with_parts([slot.hits_in(int(codes[it])) for it in painted.cells])
            elif painted.cell == cell:
                yield replace(painted, hits=hits)
