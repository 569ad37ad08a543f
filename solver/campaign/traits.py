"""What a level is made of, and which levels are nearly the same."""

import operator
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tilewright.engine import classic
from tilewright.engine.elements import Element, Layer, plural_of
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.levels.flow_parts import flow_parts

MOST_DIFFERENT = 2  # cells, between near-duplicates
_BANDS = MOST_DIFFERENT + 1
_COMPARED = 12  # earlier layouts kept for each band, so that the work stays linear


def elements_met(level: Level) -> list[Element]:
    """Those that are painted or that play can bring: floors, then cargo, then the rest."""
    painted = {one.element for one in level.placed}
    if not painted.issuperset(filter(None, (each.subject for each in level.objectives))):
        level = replace(level, objectives=())  # asking for an element does not bring it
    met = [element for element in level.rulebook if element.id in level.sorts]
    return sorted(met, key=lambda it: (it.layer is not Layer.FLOOR, not it.cargo))


def elements_of(level: Level) -> tuple[str, ...]:
    """What a player has to learn to play this level, under the rulebook's names."""
    present: dict[str, object] = {"holes": any(HOLE in line for line in level.board)}
    given = {*level.charges.values(), *level.rules.boosters, *(it.charge for it in level.supplies)}
    given.update(objective.charge for objective in level.objectives)
    for charge in filter(given.__contains__, level.rulebook.charges):
        present[plural_of(level.rulebook.family_name(charge))] = True
    for element in elements_met(level):
        name = level.rulebook[element.counts_as or element.id].called(2)
        present[name] = True
        in_layers = not (element.counts_down or element.big)
        layered = in_layers and level.sorts[element.id] > 1
        present[f"layered {name}"] = layered or present.get(f"layered {name}")
        present[f"entering {name}"] = element.id == classic.SUPPLIED and level.cores
    present |= {
        "bonus tiles": level.refill.worth and any(level.refill.worth[1:]),
        "colour weights": len(set(map(level.refill.weight, level.kinds))) > 1,
        "queues": any(level.refill.queues.values()),
        "falling through": level.rules.fall == "through",
        "time limit": level.timed,
        "boosters": level.rules.boosters,
        "taps": level.has_taps,
    }
    present |= dict.fromkeys(map(str, flow_parts(level)), True)
    return tuple(element for element, there in present.items() if there)


class Silhouette(NamedTuple):
    """A board without its colours, which a few moves wash out anyway."""

    family: tuple[object, ...]  # only levels of one family can be near-duplicates
    cols: int
    cells: tuple[str, ...]  # all that each holds, in reading order

    def mirrored(self) -> "Silhouette":
        starts = range(0, len(self.cells), self.cols)
        cells = (held for at in starts for held in reversed(self.cells[at : at + self.cols]))
        return self._replace(cells=tuple(cells))

    def distance(self, other: "Silhouette") -> int:
        """The cells that differ."""
        return sum(map(operator.ne, self.cells, other.cells))

    def bands(self) -> Iterator[tuple[object, ...]]:
        """Two layouts that differ in fewer cells than there are bands agree in a whole band."""
        for band in range(_BANDS):
            yield self.family, band, self.cells[band::_BANDS]


@cache
def _colourless(kinds: str) -> dict[int, int]:
    return str.maketrans(kinds, DEALT * len(kinds))


def layout_of(level: Level) -> Silhouette:
    board, cols = "".join(level.board), level.cols
    coloured = level.refill.then != "random"  # in a scripted puzzle the colours are the level
    cells = list(board if coloured else board.translate(_colourless(level.kinds)))

    def mark(where: Iterable[Cell], word: str) -> None:
        for row, col in where:
            cells[row * cols + col] = sys.intern(f"{cells[row * cols + col]} {word}")

    for cell, charge in level.charges.items():
        mark([cell], charge)
    for one in sorted(level.placed, key=lambda one: (one.element, one.side or "", one.hits)):
        mark(one.edge or one.cells, f"{one.element} {one.hits} {coloured and one.kind} {one.side}")
    parts = flow_parts(level)
    for part, where in parts.items():
        mark(where, part)
    for cell, way in level.flow.currents.items():
        mark([cell], _unmirrored(way))
    goals = tuple(sorted((it.measure, it.subject or it.charge or "") for it in level.objectives))
    flow = _unmirrored(level.flow.gravity), *parts
    family = level.rows, cols, len(level.kinds), level.timed, goals, flow
    return Silhouette(family, cols, tuple(cells))


def _unmirrored(way: Direction) -> str:
    """The same for a direction and its mirror image."""
    return way if way.shift[0] else "sideways"


def near_duplicates(layouts: Sequence[Silhouette | None]) -> dict[int, int]:
    """For each layout that nearly repeats an earlier one or its mirror image, that one's index."""
    earlier: defaultdict[tuple[object, ...], list[tuple[int, Silhouette]]] = defaultdict(list)
    repeats = {}
    for index, layout in enumerate(layouts):
        if layout is None:
            continue
        originals = (
            number
            for band in layout.bands()
            for number, other in earlier.get(band, ())
            if layout.distance(other) <= MOST_DIFFERENT
        )
        if (original := next(originals, None)) is not None:
            repeats[index] = original
            continue
        for image in dict.fromkeys((layout, layout.mirrored())):
            for band in image.bands():
                earlier[band].append((index, image))
                del earlier[band][:-_COMPARED]
    return repeats
