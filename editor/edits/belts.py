"""Edits of conveyors. A belt that was closed stays closed, by a jump if need be."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from tilewright.engine.grid import Cell

Links = Mapping[Cell, Cell]


def onward(links: Links, cell: Cell) -> Iterator[Cell]:
    """The cells that its contents go through, until they come round."""
    seen = {cell}
    while cell in links and (cell := links[cell]) not in seen:
        seen.add(cell)
        yield cell


def carried(links: Links, to: Mapping[Cell, Cell]) -> dict[Cell, Cell]:
    """With its cells moved. A belt passes over those that `to` lacks."""
    ahead = {a: next((b for b in onward(links, a) if b in to), None) for a in links if a in to}
    return {to[a]: to[b] for a, b in ahead.items() if b is not None}


def without(links: Links, cells: Collection[Cell]) -> dict[Cell, Cell]:
    return carried(links, {cell: cell for cell in (*links, *links.values()) if cell not in cells})


def turned_round(links: Links, cell: Cell) -> dict[Cell, Cell]:
    """With the belt through this cell running the other way."""
    belt = [cell, *onward(links, cell)]
    if len(belt) < 2:
        return dict(links)
    return without(links, belt) | {b: a for a, b in pairwise([*belt, cell])}


def drawn(links: Links, path: Sequence[Cell]) -> dict[Cell, Cell]:
    """With a belt along a path of distinct cells, which extends or joins those at its ends.

    From a belt back to the same one it replaces the stretch between, and against one it turns
    that round.
    """
    first, last = path[0], path[-1]
    if all(links.get(b) == a for a, b in pairwise(path)):
        return turned_round(links, first)
    kept = without(links, path[1:-1])
    if last in (rest := list(onward(kept, first))):
        return without(kept, rest[: rest.index(last)]) | dict(pairwise(path))
    tail = next((a for a, b in kept.items() if b == last), last)
    return kept | {tail: kept.get(first, first)} | dict(pairwise(path))
