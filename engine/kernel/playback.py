"""Reading a move's journal as the events that are animated and explained."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.events import Blast, Earned, Fall, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import journal
from tilewright.engine.kernel.encoding import CHARGES, Record, cells_of, decode_position
from tilewright.engine.kernel.state import QUEUE_EMPTY, SCORE
from tilewright.engine.level import CORE, Level
from tilewright.engine.position import Position

Entries = NDArray[np.void]


@dataclass
class _Way:
    path: list[Cell]
    drawn: bool = False
    delivered: bool = False


def _by_column(cell: Cell) -> tuple[int, int]:
    return cell.col, cell.row


def _falls(entries: Entries, after: Position) -> tuple[Fall, ...]:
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
            moving = [lift(cell) for cell in sorted(cells, key=_by_column)]
            targets = sorted(cells_of(entry["others"]), key=_by_column)
            for way, target in zip(moving, targets, strict=True):
                way.path.append(target)
                standing[target] = way
        elif entry["event"] == journal.DREW:
            for cell in cells:
                standing[cell] = way = _Way([cell], drawn=True)
                ways.append(way)
        elif entry["event"] == journal.DELIVERED:
            for cell in cells:
                lift(cell).delivered = True

    def fall(way: _Way) -> Fall:
        path, end = tuple(way.path), way.path[-1]
        if way.delivered:
            return Fall(CORE, None, 1, path, way.drawn, True)
        worth = after.worth.get(end, 1)
        return Fall(after[end], after.charges.get(end), worth, path, way.drawn, False)

    return tuple(map(fall, ways))


def _lost(before: Record, after: Record, *names: str) -> frozenset[Cell]:
    """The cells that left any plane of these fields."""
    gone = np.vstack([before[name] & ~after[name] for name in names])
    return frozenset(cells_of(np.bitwise_or.reduce(gone)))


def _wave(level: Level, number: int, entries: Entries) -> Wave:
    clearing = entries[entries["event"] == journal.CLEARED][0]
    start, cleared, end = entries[0]["state"], clearing["state"], entries[-1]["state"]
    after = decode_position(level, end)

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
            Blast(CHARGES[value % 4], cell, reached, value // 4)
            for value, cell, reached in marks(journal.FIRED)
        ),
        cleared=frozenset(cells_of(clearing["cells"])),
        peeled=_lost(start, cleared, "jelly"),
        damaged=_lost(start, cleared, "crates", "moss"),
        unlocked=_lost(start, cleared, "locks"),
        points=after.score - int(start["tally"][SCORE]),
        after_clear=decode_position(level, cleared),
        falls=_falls(entries, after),
        after=after,
        finished=bool(end["outcome"] != QUEUE_EMPTY),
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
