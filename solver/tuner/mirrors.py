"""The mirrors and turns that a board has, or nearly has, and that its edits must keep."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level

_NEARLY = 0.25  # the share of what is drawn that may lack its image

# What is drawn, and where. A link, such as a portal, has two places.
_Mark = tuple[object, tuple[frozenset[Cell], ...]]


class Mirror(NamedTuple):
    """About the middle of the outline, which need not be that of the grid."""

    middle: tuple[int, int]  # twice its row and column
    down: int  # -1 turns the rows over
    across: int
    swaps: bool  # rows for columns

    def cell(self, cell: Cell) -> Cell:
        row, col = 2 * cell.row - self.middle[0], 2 * cell.col - self.middle[1]
        row, col = (col, row) if self.swaps else (row, col)
        return Cell(
            (self.down * row + self.middle[0]) // 2, (self.across * col + self.middle[1]) // 2
        )

    def placed(self, one: Placed) -> Placed:
        if one.edge:
            a, b = map(self.cell, one.edge)
            return Placed.between(one.element, a, b, one.hits)
        size = (one.size[1], one.size[0]) if self.swaps else one.size
        return replace(one, cell=min(map(self.cell, one.cells)), size=size)

    def unmatched(self, marks: Collection[_Mark]) -> int:
        return sum(
            (what, tuple(frozenset(map(self.cell, cells)) for cells in places)) not in marks
            for what, places in marks
        )


def place_of(one: Placed) -> frozenset[Cell]:
    return frozenset(one.edge or one.cells)


@dataclass(frozen=True)
class Symmetries:
    """Those that one sort of element keeps to."""

    middle: tuple[int, int]
    mirrors: tuple[Mirror, ...]

    @classmethod
    def of(cls, level: Level, element: str) -> "Symmetries":
        """The board's. If it has none, or for cargo, which starts at one end, the sort's own."""
        (every, holes), rulebook = _outline(level), level.rulebook
        drawn = holes | _marks(one for one in level.placed if not rulebook[one.element].cargo)
        # Flow seldom mirrors as the layout on it does, so it decides only on a bare board.
        kept = _nearly(every, drawn or set(_flow_marks(level)))
        own = _marks(one for one in level.placed if one.element == element)
        if rulebook[element].cargo or (not kept and len(own) > 1):
            kept = _nearly(every, own)
        return cls(every[0].middle, kept)

    def images(self, these: Iterable[Placed]) -> list[Placed]:
        """They, and all that mirror them."""
        found, waiting = dict[frozenset[Cell], Placed](), list(these)
        for one in waiting:
            if place_of(one) not in found:
                found[place_of(one)] = one
                waiting += (mirror.placed(one) for mirror in self.mirrors)
        return sorted(found.values(), key=Placed.order)

    def among(self, these: Iterable[Placed], painted: Iterable[Placed]) -> list[Placed]:
        """The painted ones that lie where these or their images do."""
        places = set(map(place_of, self.images(these)))
        return [one for one in painted if place_of(one) in places]

    def spoilt(self, before: Iterable[Placed], after: Iterable[Placed]) -> bool:
        old, new = _marks(before), _marks(after)
        return any(mirror.unmatched(new) > mirror.unmatched(old) for mirror in self.mirrors)

    def offset(self, cells: Collection[Cell]) -> tuple[float, float]:
        """Of their middle from the board's."""
        rows, cols = zip(*cells, strict=True)
        return (
            (min(rows) + max(rows) - self.middle[0]) / 2,
            (min(cols) + max(cols) - self.middle[1]) / 2,
        )

    def remoteness(self, one: Placed) -> float:
        return sum(part**2 for part in self.offset(place_of(one)))


def silhouette(level: Level) -> set[tuple[bool, Mirror]]:
    """The mirrors that hold exactly if an acorn may face a berry: with the cargo, and without."""
    (every, holes), found = _outline(level), set()
    for cargo in (True, False):
        sorts = ((level.rulebook[one.element], one) for one in level.placed)
        marks = holes | {(it.layer, (place_of(one),)) for it, one in sorts if cargo or not it.cargo}
        found |= {(cargo, mirror) for mirror in every if not mirror.unmatched(marks)}
    return found


def _outline(level: Level) -> tuple[list[Mirror], set[_Mark]]:
    """The mirrors that its extent allows, and the holes within that."""
    cells = set(level.cells())
    rows, cols = (range(min(line), max(line) + 1) for line in zip(*cells, strict=True))
    middle = rows[0] + rows[-1], cols[0] + cols[-1]
    turns = product((1, -1), (1, -1), {False, len(rows) == len(cols)})
    _, *every = (Mirror(middle, *turn) for turn in sorted(turns, key=_identity_first))
    holes = set(map(Cell._make, product(rows, cols))) - cells
    return every, {(None, (frozenset([hole]),)) for hole in holes}


def _identity_first(turn: tuple[int, int, bool]) -> tuple[bool, int, int]:
    return turn[2], -turn[0], -turn[1]


def _nearly(mirrors: Iterable[Mirror], marks: Collection[_Mark]) -> tuple[Mirror, ...]:
    return tuple(each for each in mirrors if each.unmatched(marks) <= _NEARLY * len(marks))


def _marks(placed: Iterable[Placed]) -> set[_Mark]:
    """Kinds do not count: a red box may face a blue one."""
    return {((one.element, one.hits), (place_of(one),)) for one in placed}


def _flow_marks(level: Level) -> Iterator[_Mark]:
    flow = level.flow
    currents = ((cell, cell.towards(way)) for cell, way in flow.currents.items())
    for what, links in (
        ("current", currents),
        ("conveyor", flow.conveyors.items()),
        ("portal", flow.portals),
        ("spawn", zip(flow.spawns)),
        ("exit", zip(flow.exits or ())),
    ):
        yield from ((what, tuple(frozenset([end]) for end in link if end)) for link in links)
