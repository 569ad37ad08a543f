"""A journal, as Python makes and reads it."""

from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.journal import ENTRY_BYTES, HEADER_BYTES, KEEPING, Entry, Header
from tilewright.engine.kernel.machine.blocks import Memory, dtype_of, records
from tilewright.engine.kernel.state import POOL, State

Entries = NDArray[np.void]  # the fields of Entry, and the `state` of those that keep one

_FIELDS = ("cells", "others", "event", "value")
_WITH_STATE = np.dtype([*((name, dtype_of(Entry)[name]) for name in _FIELDS), ("state", object)])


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
        found = np.empty(len(noted), _WITH_STATE)
        for name in _FIELDS:
            found[name] = noted[name]
        keeping = np.flatnonzero(KEEPING >> noted["event"] & 1)
        for index, state in zip(keeping, states.copy(), strict=True):
            found["state"][index] = state
        return found
