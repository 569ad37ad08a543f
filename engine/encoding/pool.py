"""Where a level's elements lie in the state's pool, and how they are written and read there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.encoding.planes import EVERYWHERE, Plane, Record, grid_of, plane_of
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import state as layout
from tilewright.engine.level import MAX_BIG, MAX_SORTS, Goal, Level, Objective

assert (MAX_SORTS, MAX_BIG) == (layout.SORT_ROOM, layout.BIG_ROOM)

_COUNTERS = {
    Goal.DESTROY: layout.REMOVED,
    Goal.DELIVER: layout.REMOVED,
    Goal.LAYERS: layout.HITS,
    Goal.YIELD: layout.GAINS,
    Goal.COVER: layout.GAINS,
}
_SHIFTS = np.arange(11, dtype=np.uint16)[:, None, None]


@dataclass(frozen=True)
class Slot:
    """One sort. Its planes are its cells, then `bits` of hits less `least`, then its kind's."""

    element: Element
    number: int
    plane: int
    most: int

    @property
    def least(self) -> int:
        return int(not self.element.counts_down)

    @property
    def bits(self) -> int:
        return (self.most - self.least).bit_length()

    @property
    def end_plane(self) -> int:
        return self.plane + 1 + self.bits + 3 * self.element.by_kind

    @property
    def tally(self) -> int:
        return layout.FIRST_SORT + 4 * self.number

    def hits(self, states: NDArray[np.void]) -> NDArray[np.int64]:
        """The hits left, indexed [board, row, column]. A countdown has one."""
        grids = grid_of(states["pool"][:, self.plane : self.plane + 1 + self.bits * self.least])
        above_one = (grids[:, 1:] << _SHIFTS[: grids.shape[1] - 1]).sum(axis=1, dtype=np.int64)
        return np.asarray(grids[:, 0] + above_one)


def _gates(level: Level, element: Element) -> Iterator[tuple[Objective, list[int]]]:
    """The counts that open an element, each with the plane of the cells for which it holds."""
    taken: list[Cell] = []
    for one in level.elements:
        if one.element == element.id and one.until is not None:
            taken += one.cells
            yield one.until, plane_of(one.cells)
    if element.until is not None:
        yield element.until, [EVERYWHERE ^ lane for lane in plane_of(taken)]


class Pool:
    """It follows from the elements that a level uses, never from the rest of its rulebook."""

    def __init__(self, level: Level) -> None:
        if len(level.sorts) > MAX_SORTS:
            raise ValueError(f"a level has at most {MAX_SORTS} sorts of element")
        self._kinds = level.kinds
        numbered = list(enumerate(level.rulebook[each] for each in level.sorts))
        slots, self.carried, self.planes = [], 0, 0
        for number, element in sorted(numbered, key=lambda each: not each[1].moves):
            slots.append(Slot(element, number, self.planes, level.sorts[element.id]))
            self.planes = slots[-1].end_plane
            self.carried = self.planes if element.moves else self.carried
        self.slots = {slot.element.id: slot for slot in sorted(slots, key=lambda s: s.number)}
        # These never move, so their size and their count are read from the level.
        own = (one for one in level.elements if one.kept_apart)
        self.fixtures = {(one.element, cell): one for one in own for cell in one.cells}
        self.gates = [
            (name, count, cells)
            for name, slot in self.slots.items()
            for count, cells in _gates(level, slot.element)
            if self.counts(count)
        ]
        self._last_read: dict[str, tuple[bytes, list[Placed]]] = {}
        # What each objective needs, or None if it asks that none be left of what play adds to.
        self.needs = [
            None if level.open_ended(each) else level.needed(each) for each in level.objectives
        ]
        counts = [*level.objectives, *(count for _, count, _ in self.gates)]
        # The places in the tally on which the rest of a game can depend.
        self.telling = sorted(
            {*range(layout.FIRST_SORT), *(slot.tally + layout.CLOCK for slot in slots)}
            | {self.tally_of(each) for each in counts}
        )

    @classmethod
    def of(cls, level: Level) -> Self:
        """Made once for each level, as every position that is read asks for it."""
        if "_pool" not in vars(level):
            vars(level)["_pool"] = cls(level)
        pool: Self = vars(level)["_pool"]
        return pool

    def number(self, element: str | None) -> int:
        return self.slots[element].number if element in self.slots else layout.NOTHING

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
        return layout.SCORE if objective.measure is Goal.SCORE else layout.CHARGES

    def write(self, state: Record, placed: Iterable[Placed]) -> None:
        """Into a state that holds no element yet."""
        planes: list[list[Cell]] = [[] for _ in range(self.planes)]
        for one in placed:
            slot = self.slots[one.element]
            kind = self._kinds.index(one.kind) if one.kind else 0
            code = 1 | (one.hits - slot.least) << 1 | kind << 1 + slot.bits
            for bit in range(slot.end_plane - slot.plane):
                planes[slot.plane + bit] += one.cells if code >> bit & 1 else ()
        for plane, cells in enumerate(planes):
            state["pool"][plane] = plane_of(cells)
        for slot in self.slots.values():
            union = {Layer.BLOCK: "blocks", Layer.PIECE: "things"}.get(slot.element.layer)
            if name := "held" if slot.element.holds else union:
                state[name] |= state["pool"][slot.plane]

    def read(self, state: Record) -> list[Placed]:
        found, pool = [], state["pool"]
        for name, slot in self.slots.items():
            planes = pool[slot.plane : slot.end_plane]
            # From one position to the next, most sorts have not changed.
            if (last := self._last_read.get(name)) is None or last[0] != planes.tobytes():
                self._last_read[name] = last = planes.tobytes(), list(self._read(slot, planes))
            found += last[1]
        return found

    def _read(self, slot: Slot, planes: Plane) -> Iterator[Placed]:
        name, bits, least, grids = slot.element.id, slot.bits, slot.least, grid_of(planes)
        codes = (grids << _SHIFTS[: len(grids)]).sum(axis=0, dtype=int)
        rows, cols = np.nonzero(grids[0])
        places = zip(rows.tolist(), cols.tolist(), codes[rows, cols].tolist(), strict=True)
        for row, col, code in places:
            cell, hits = Cell(row, col), (code >> 1 & (1 << bits) - 1) + least
            if (painted := self.fixtures.get((name, cell))) is None:
                kind = self._kinds[code >> 1 + bits] if slot.element.by_kind else None
                yield Placed(name, cell, hits, kind)
            elif painted.cell == cell:
                yield replace(painted, hits=hits)
