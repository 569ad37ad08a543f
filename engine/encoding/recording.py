"""A journal, as Python makes and reads it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.encoding.planes import Plane, Record
from tilewright.engine.kernel.journal import ENTRY_BYTES, HEADER_BYTES, KEEPING, Entry, Header
from tilewright.engine.kernel.machine.blocks import Memory, dtype_of, records
from tilewright.engine.kernel.state import POOL, State


class Noted(NamedTuple):
    """What the journal says of one event."""

    event: int
    value: int
    cells: Plane
    others: Plane
    state: Record  # None, but for the events that keep one


@dataclass(frozen=True)
class Entries:
    """A stretch of a journal. A move that runs away has 70,000, so each is read when asked for."""

    records: NDArray[np.void]  # of Entry
    events: NDArray[np.uint32]  # their events as one bit each, close together for searching
    kept: NDArray[np.int64]  # for each, how many states have been kept up to and with it
    states: NDArray[np.void]

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: int) -> Noted:
        cells, others, event, value = self.records[index].item()[:4]
        state = self.states[self.kept[index] - 1] if KEEPING >> event & 1 else None
        return Noted(event, value, cells, others, state)

    def part(self, span: slice) -> "Entries":
        return Entries(self.records[span], self.events[span], self.kept[span], self.states)

    def places(self, *events: int) -> list[int]:
        wanted = sum(1 << event for event in events)
        return np.flatnonzero(self.events & wanted).tolist()

    def of(self, *events: int) -> list[Noted]:
        return [self[index] for index in self.places(*events)]


@cache
def _state(pooled: int) -> np.dtype[np.void]:
    """A state that ends after this many planes of its pool."""
    whole = dtype_of(State)
    names = list(whole.names or ())
    head = [(name, whole[name]) for name in names[: names.index("pool")]]
    return np.dtype([*head, ("pool", "u2", (pooled, 16))])


class Journal:
    """With no room it only counts what happens."""

    def __init__(self, room: int = 0, state_room: int = 0, pooled: int = 0) -> None:
        self._pooled, self._states_at = pooled, HEADER_BYTES + room * ENTRY_BYTES
        size = self._states_at + state_room * _state(pooled).itemsize
        self.memory: Memory = np.zeros(size, np.uint8)
        self._header = records(Header, self.memory[:HEADER_BYTES])[0]
        self._header["room"], self._header["state_room"] = room, state_room
        self._header["planes"] = POOL + pooled

    @property
    def overflowed(self) -> bool:
        header = self._header
        return bool(header["noted"] > header["room"] or header["kept"] > header["state_room"])

    def enlarged(self) -> Self:
        """A blank one with room for all that this one was told."""
        return type(self)(int(self._header["noted"]), int(self._header["kept"]), self._pooled)

    def entries(self) -> Entries:
        noted = records(Entry, self.memory[HEADER_BYTES : self._states_at])[: self._header["noted"]]
        states = self.memory[self._states_at :].view(_state(self._pooled))[: self._header["kept"]]
        events = np.left_shift(np.uint32(1), noted["event"].astype(np.uint32))
        if len(noted) < self._header["room"]:  # so that the room to spare is not held on to
            noted, states = noted.copy(), states.copy()
        return Entries(noted, events, np.cumsum(events & KEEPING > 0), states)
