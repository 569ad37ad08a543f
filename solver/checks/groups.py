"""Elements that nothing in play tells apart, and what may become of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tilewright.engine.elements import ONE_CELL, Cause, Element, Layer, Placed
from tilewright.engine.grid import Direction
from tilewright.engine.level import Level, Objective
from tilewright.solver.checks.edges import Edges
from tilewright.solver.checks.inlets import Dispenser
from tilewright.solver.checks.masks import mask_of


@dataclass(eq=False)
class Group:
    """Either some painted elements of one sort, or those of a sort that play adds."""

    element: Element
    hits: int  # of each; among painted ones, only where keys hurt them
    kind: str | None = None
    counts: tuple[Objective, ...] = ()  # any of which opens them
    side: Direction | None = None  # of walls, whose masks hold the cell above or to the left
    placed: list[Placed] = field(default_factory=list)
    parents: list["Group"] = field(default_factory=list)  # those that spread, make or leave them
    supplied: int = 0  # the most that queues and the `cores` section bring
    dispensers: list[Dispenser] = field(default_factory=list)

    # Masks of cells.
    painted: int = 0
    bigs: tuple[int, ...] = ()
    at: int = 0  # where one may ever be
    struck: int = 0  # by a shape or a blast, which may come again and again
    hurt: int = 0  # by anything
    gone: int = 0  # destroyed or delivered
    shifted: int = 0  # swapped, reshuffled or conveyed away
    eaten: int = 0  # taken by what spreads, which counts for nothing
    leads: int = 0  # from where one may get to be struck, or to go

    @property
    def lasting(self) -> int:
        """The cells that hold one for good."""
        it = self.element
        fixed = not it.moves or (it.layer is Layer.PIECE and not it.falls)
        return self.painted & ~(self.gone | self.shifted | self.eaten) if fixed else 0

    @property
    def keys_needed(self) -> int:
        return 1 if self.element.counts_down else self.hits

    def whole(self, cells: int) -> int:
        """These cells, with the rest of each big one that they are part of."""
        return cells | sum(big for big in self.bigs if big & cells) if self.bigs else cells

    def beyond_reach(self) -> list[Placed]:
        """The painted ones that never go, or if permanent, are never struck."""
        left = self.painted & ~self.leads
        return [one for one in self.placed if mask_of([one.cell]) & left] if left else []


def painted_groups(level: Level) -> list[Group]:
    groups: dict[object, Group] = {}
    for one in level.placed:
        element = level.element(one.element)
        hits, until = one.hits if Cause.KEY in element.hurt_by else 1, one.until or element.until
        if (alike := (one.element, hits, one.kind, until, one.side)) not in groups:
            groups[alike] = Group(element, hits, one.kind, (until,) if until else (), one.side)
        groups[alike].placed.append(one)
    for group in groups.values():
        group.bigs = tuple(mask_of(one.cells) for one in group.placed if one.size != ONE_CELL)
        group.painted = group.at = group.whole(mask_of(one.cell for one in group.placed))
    return list(groups.values())


def added_group(level: Level, element: str, hits: int) -> Group:
    """One that is put where a painted one had its own count takes that count over."""
    counts = [one.until for one in level.elements if one.element == element]
    it = level.element(element)
    return Group(it, hits, counts=tuple(filter(None, dict.fromkeys([it.until, *counts]))))


def lasting(groups: Iterable[Group]) -> int:
    cells = 0
    for group in groups:
        cells |= group.lasting
    return cells


def lasting_walls(groups: Iterable[Group]) -> Edges:
    return Edges.of((group.side, group.lasting) for group in groups)


def anywhere(groups: Iterable[Group]) -> int:
    """Where one of any of these may ever be."""
    cells = 0
    for group in groups:
        cells |= group.at
    return cells
