"""All that one cell of a classic level holds, to compare as one value."""

from typing import NamedTuple


class Content(NamedTuple):
    symbol: str = "?"
    charge: str | None = None
    jelly: int = 0
    locked: bool = False


def content(level, cell):
    worn = level.charges.get(cell), level.jelly.get(cell, 0), cell in level.locks
    return Content(level[cell], *worn)
