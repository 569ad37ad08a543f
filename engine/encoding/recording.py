"""A journal, as Python makes and reads it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.journal import HEADER_BYTES, Entry, Header
from tilewright.engine.kernel.machine.blocks import Memory, dtype_of, planes_before, records
from tilewright.engine.kernel.state import State

Entries = NDArray[np.void]

_BEFORE_POOL = planes_before(State, "pool")


@cache
def _entry(pooled: int) -> np.dtype[np.void]:
    """An entry whose state ends after this many planes of its pool."""
    whole, entry = dtype_of(State), dtype_of(Entry)
    names = list(whole.names or ())
    state = [(name, whole[name]) for name in names[: names.index("pool")]]
    head = [(name, entry[name]) for name in ("cells", "others", "event", "value")]
    return np.dtype([*head, ("state", [*state, ("pool", "u2", (pooled, 16))])])


class Journal:
    """With no room it only counts what happens."""

    def __init__(self, room: int, pooled: int = 0) -> None:
        self._entry = _entry(pooled)
        self.memory: Memory = np.zeros(HEADER_BYTES + room * self._entry.itemsize, np.uint8)
        self._header = records(Header, self.memory[:HEADER_BYTES])[0]
        self._header["room"], self._header["stride"] = room, self._entry.itemsize
        self._header["planes"] = _BEFORE_POOL + pooled

    @property
    def noted(self) -> int:
        return int(self._header["noted"])

    def entries(self) -> Entries:
        used = self.memory[HEADER_BYTES : HEADER_BYTES + self.noted * self._entry.itemsize]
        return (used if self.noted == self._header["room"] else used.copy()).view(self._entry)
