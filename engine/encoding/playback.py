"""Reading a move's journal as the events that are animated and explained."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from tilewright.engine import classic
from tilewright.engine.elements import Placed
from tilewright.engine.encoding.blocks import CHARGES, decode_position
from tilewright.engine.encoding.planes import cells_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.recording import Entries
from tilewright.engine.events import Blast, Damage, Earned, Fall, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import journal
from tilewright.engine.kernel.state import QUEUE_EMPTY, SCORE
from tilewright.engine.level import FILLED, Level
from tilewright.engine.placing import stacks
from tilewright.engine.position import Position


@dataclass
class _Way:
    path: list[Cell]
    drawn: bool = False
    delivered: Placed | None = None


def _by_column(cell: Cell) -> tuple[int, int]:
    return cell.col, cell.row


def _falls(level: Level, entries: Entries, after: Position) -> tuple[Fall, ...]:
    ways: list[_Way] = []
    standing: dict[Cell, _Way] = {}

    def lift(cell: Cell) -> _Way:
        if cell not in standing:
            ways.append(_Way([cell]))
            return ways[-1]
        return standing.pop(cell)

    for entry in entries:
        cells = cells_of(entry["cells"])
        if entry["event"] == journal.MOVED:
            lifted = [lift(cell) for cell in sorted(cells, key=_by_column)]
            targets = sorted(cells_of(entry["others"]), key=_by_column)
            for way, target in zip(lifted, targets, strict=True):
                way.path.append(target)
                standing[target] = way
        elif entry["event"] == journal.DREW:
            for cell in cells:
                standing[cell] = way = _Way([cell], drawn=True)
                ways.append(way)
        elif entry["event"] == journal.DELIVERED:
            for one in Pool.of(level).read(entry["state"]):
                if one.cell in cells and level.rulebook[one.element].cargo:
                    lift(one.cell).delivered = one

    moving = {each for each in level.sorts if level.rulebook[each].moves}
    carried = stacks(one for one in after.placed if one.element in moving) if moving else {}

    def fall(way: _Way) -> Fall:
        path, end = tuple(way.path), way.path[-1]
        if (cargo := way.delivered) is not None:
            symbol = classic.spell([cargo]).symbols.get(end, FILLED)
            return Fall(symbol, None, 1, path, way.drawn, True, (cargo,))
        worth, elements = after.worth.get(end, 1), tuple(carried.get(end, ()))
        return Fall(after[end], after.charges.get(end), worth, path, way.drawn, False, elements)

    return tuple(map(fall, ways))


def newcomers(before: Iterable[Placed], after: Iterable[Placed]) -> tuple[Placed, ...]:
    """The elements that have appeared, between two moments in which nothing moved."""
    known = set(map(Placed.order, before))
    return tuple(one for one in after if one.order() not in known)


def _damage(
    level: Level, hurt: Entries, before: Sequence[Placed], after: Sequence[Placed]
) -> tuple[Damage, ...]:
    names, left = list(level.sorts), {one.order(): one.hits for one in after}
    hit = {(cell, names[it["value"]], "") for it in hurt for cell in cells_of(it["cells"])}
    found = sorted((one for one in before if one.order() in hit), key=Placed.order)
    return tuple(Damage(one, left.get(one.order(), 0)) for one in found)


def _wave(level: Level, number: int, entries: Entries) -> Wave:
    clearing = entries[entries["event"] == journal.CLEARED][0]
    leaving = entries[entries["event"] == journal.LEFT]
    start, end, pool = entries[0]["state"], entries[-1]["state"], Pool.of(level)
    after_clear = decode_position(level, (leaving[0] if len(leaving) else clearing)["state"])
    after, found = decode_position(level, end), pool.read(start)
    struck = pool.read(clearing["state"]) if len(leaving) else after_clear.placed
    fired_by = [None, *level.sorts]
    damage = _damage(level, entries[entries["event"] == journal.HURT], found, struck)

    def marks(event: int) -> list[tuple[int, Cell, frozenset[Cell]]]:
        return [
            (int(each["value"]), cells_of(each["cells"])[0], frozenset(cells_of(each["others"])))
            for each in entries[entries["event"] == event]
        ]

    return Wave(
        number=number,
        multiplier=int(clearing["value"]),
        matched=frozenset(cells_of(entries[0]["cells"])),
        earned=tuple(
            Earned(CHARGES[value], keeper, shape) for value, keeper, shape in marks(journal.EARNED)
        ),
        blasts=tuple(
            Blast(CHARGES[value & 3], cell, reached, value >> 8, fired_by[value >> 2 & 63])
            for value, cell, reached in marks(journal.FIRED)
        ),
        cleared=frozenset(cells_of(clearing["cells"])),
        points=after.score - int(start["tally"][SCORE]),
        after_clear=after_clear,
        falls=_falls(level, entries, after),
        after=after,
        finished=bool(end["outcome"] != QUEUE_EMPTY),
        damage=damage,
        spawned=newcomers(found, struck) + newcomers(struck, after_clear.placed),
        left_tiles=frozenset(cell for each in leaving for cell in cells_of(each["cells"])),
    )


class Waves(Sequence[Wave]):
    """A move's waves, each read from the journal when it is first asked for."""

    def __init__(self, level: Level, entries: Entries) -> None:
        self._level, self._entries = level, entries
        self._starts = np.flatnonzero(entries["event"] == journal.MATCHED)
        self._ends = np.flatnonzero(entries["event"] == journal.SETTLED)
        self._read: dict[int, Wave] = {}

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> Wave: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Wave]: ...
    def __getitem__(self, index: int | slice) -> Wave | Sequence[Wave]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index not in self._read:
            entries = self._entries[self._starts[index] : self._ends[index] + 1]
            self._read[index] = _wave(self._level, index + 1, entries)
        return self._read[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def after_the_waves(
    level: Level, entries: Entries, settled: Position
) -> tuple[tuple[Placed, ...], tuple[Placed, ...]]:
    """The countdowns that went down at the end of a move, and what then spread or was made."""
    ends = np.flatnonzero(entries["event"] == journal.SETTLED)
    if not len(ends) or not any(level.rulebook[each].after_move for each in level.sorts):
        return (), ()
    before = Pool.of(level).read(entries[ends[-1]]["state"])
    hits = {one.order(): one.hits for one in before}
    ticked = tuple(one for one in settled.placed if one.hits < hits.get(one.order(), 0))
    return ticked, newcomers(before, settled.placed)
