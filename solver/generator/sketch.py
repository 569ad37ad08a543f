"""A board under construction, drawn one layer at a time."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, EMPTY, HOLE, Level
from tilewright.engine.placing import is_tile, tidy, with_placed
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.motifs import PATTERNS, Motif

Share = tuple[float, float]  # of the board: the least and the most

_TRIES = 40
_CELLS_A_MOVE = 4
_OPEN_CELLS = 2  # from each spawn point on, left free of obstacles so that refill can enter


class NoRoom(Exception):
    """No figure fits what is already on the board."""


def has_flow(level: Level) -> bool:
    """Whether its pieces take ways of its own, for which its outline was made."""
    return level.flow != STRAIGHT or bool(level.walls) or level.rules.holes == "rest"


class Sketch:
    """Draws over a level. Nothing is drawn on, or rubbed out of, the `kept` cells."""

    def __init__(
        self, level: Level, symmetry: Symmetry, random: Random, kept: Collection[Cell] = ()
    ) -> None:
        self.base, self.symmetry, self.random = level, symmetry, random
        self.placed, self.supply = list(level.placed), level.cores
        touched = (one for one in level.placed if any(cell in kept for cell in one.cells))
        self.kept = frozenset(kept).union(*(one.cells for one in touched))
        # What each cell would hold with no element in it.
        self._ground = {
            Cell(row, col): symbol if symbol in HOLE + EMPTY or is_tile(symbol) else DEALT
            for row, line in enumerate(level.board)
            for col, symbol in enumerate(line)
        }

    def level(self) -> Level:
        base, tiles = self.base, self.tiles()
        level = replace(
            base,
            board=tuple(
                "".join(self._ground[Cell(row, col)] for col in range(base.cols))
                for row in range(base.rows)
            ),
            charges={cell: charge for cell, charge in base.charges.items() if cell in tiles},
            cores=self.supply,
        )
        return tidy(with_placed(level, self.placed))

    def of(self, element: Element) -> list[Placed]:
        return [one for one in self.placed if one.element == element.id]

    def under(self, test: Callable[[Element], object]) -> set[Cell]:
        """The cells of the elements that pass a test."""
        passing = (one for one in self.placed if test(self.base.rulebook[one.element]))
        return {cell for one in passing for cell in one.cells}

    def cells(self) -> set[Cell]:
        return {cell for cell, symbol in self._ground.items() if symbol != HOLE}

    def standing(self) -> set[Cell]:
        """The cells that are in play."""
        return self.cells() - self.under(lambda it: it.seals)

    def tiles(self) -> set[Cell]:
        ground = {cell for cell, symbol in self._ground.items() if is_tile(symbol)}
        return ground - self.under(lambda it: it.fills)

    def free(self) -> set[Cell]:
        """The cells whose tiles can be swapped."""
        return self.tiles() - self.under(lambda it: it.holds or not (it.in_runs and it.swappable))

    def plain(self) -> set[Cell]:
        """The tiles that may be drawn on, with nothing on them yet."""
        return self.tiles() - self.under(lambda it: it.layer is not Layer.FLOOR) - self.kept

    def sheltered(self) -> set[Cell]:
        """The plain tiles where an obstacle keeps no piece from coming in or going out."""
        base, flow = self.base, self.base.flow
        depth = _OPEN_CELLS if base.rows > 6 else 1
        if not has_flow(base):  # whose outline, and so whose spawn points, may yet change
            return self.whole({cell for cell in self.plain() if cell.row >= depth})
        routes = base.routes
        ways = {cell for spawn in routes.spawns for cell in routes.stream(spawn)[:depth]}
        ways.update(*routes.portals.items(), flow.exits or ())
        return self.whole(self.plain() - ways)

    def whole(self, cells: set[Cell]) -> set[Cell]:
        """Those cells whose mirror images are among them too."""
        return {cell for cell in cells if self.images(cell) <= cells}

    def images(self, cell: Cell) -> frozenset[Cell]:
        return self.symmetry.images(cell, self.base.rows, self.base.cols)

    def deal(self, symbols: str) -> None:
        """Leave these symbols' cells to the deal."""
        held = {cell for cell, symbol in self._ground.items() if symbol in symbols}
        self._ground.update(dict.fromkeys(held - self.kept, DEALT))

    def rub_out(self, element: Element) -> None:
        for one in self.of(element):
            if self.kept.isdisjoint(one.cells):
                self.placed.remove(one)
                if element.layer is Layer.COVER:
                    emptied = (cell for cell in one.cells if self._ground[cell] == EMPTY)
                    self._ground.update(dict.fromkeys(emptied, DEALT))

    def cut(self, motifs: Sequence[Motif], share: Share, room: set[Cell]) -> set[Cell]:
        """Clear cells that are to go out of play for good, leaving a board that is good to play."""
        rings = self.figure(motifs, self.cuttable(room), share, solid=True, fits=self.can_spare)
        cells = set().union(*rings)
        self.clear(cells)
        return cells

    def cuttable(self, room: set[Cell]) -> set[Cell]:
        """Most floors can lose a cell. One that is big, or a seed, cannot."""
        return self.whole(room - self.under(lambda it: it.big or it.extends))

    def clear(self, cells: set[Cell]) -> None:
        self.placed = [one for one in self.placed if cells.isdisjoint(one.cells)]

    def punch(self, cells: Iterable[Cell]) -> None:
        self._ground.update(dict.fromkeys(cells, HOLE))

    def figure(
        self,
        motifs: Sequence[Motif],
        room: set[Cell],
        share: Share,
        *,
        solid: bool = False,
        fits: Callable[[set[Cell]], bool] = lambda cells: True,
    ) -> list[set[Cell]]:
        """Neighbouring rings of one motif, innermost first, covering a share of the board."""
        base, random = self.base, self.random
        area = len(self._ground)
        if motifs is PATTERNS:  # which have to be cleared in time
            area = min(area, _CELLS_A_MOVE * base.moves_in(base.budget))
        least, most = (part * area for part in share)
        for _ in range(_TRIES):
            rings = random.choice(motifs).rings(base.rows, base.cols, self.symmetry)
            first = 0 if solid else random.choice((0, 0, 0, 1, 1, 2))
            options = []
            for last in range(first + 1, len(rings) + 1):
                whole = set().union(*rings[first:last])
                cells = whole & room
                # A figure that is mostly hidden no longer reads as a figure.
                if least <= len(cells) <= most and len(cells) >= 0.6 * len(whole) and fits(cells):
                    options.append([ring & room for ring in rings[first:last] if ring & room])
            if options:
                return random.choice(options)
        raise NoRoom

    def can_spare(self, cut: set[Cell]) -> bool:
        """Still one roomy board of the full size, with no new dead ends."""
        standing = self.standing()
        cells = standing - cut
        return (
            len(cells) >= 0.7 * len(self._ground)
            and self._thin_lines(cells) <= self._thin_lines(standing)
            and _cramped(cells) <= _cramped(standing)
            and _regions(cells) <= _regions(standing)
        )

    def _thin_lines(self, cells: set[Cell]) -> set[tuple[int, int]]:
        """Rows (axis 0) and columns that are all but gone. An outermost one may be a tip."""
        thin = set()
        for axis, lines in enumerate((self.base.rows, self.base.cols)):
            counts = Counter(cell[axis] for cell in cells)
            thin |= {(axis, n) for n in range(lines) if counts[n] < (3 if 0 < n < lines - 1 else 1)}
        return thin


def _cramped(cells: set[Cell]) -> set[Cell]:
    """Cells at the end of a spur, or in no line of three."""

    def in_line(cell: Cell, down: int, across: int) -> bool:
        return any(
            all(Cell(cell.row + down * i, cell.col + across * i) in cells for i in range(s, s + 3))
            for s in (-2, -1, 0)
        )

    return {
        cell
        for cell in cells
        if sum(near in cells for near in cell.neighbours()) < 2
        or not (in_line(cell, 1, 0) or in_line(cell, 0, 1))
    }


def _regions(cells: set[Cell]) -> int:
    unseen, regions = set(cells), 0
    while unseen:
        regions += 1
        edge = {unseen.pop()}
        while edge:
            edge = {near for cell in edge for near in cell.neighbours()} & unseen
            unseen -= edge
    return regions
