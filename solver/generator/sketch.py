"""A board under construction, drawn one layer at a time."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from tilewright.engine.contents import every_cell
from tilewright.engine.grid import Cell
from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MOSS, STONE, CoreSupply, Level
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.motifs import ISLETS, OUTLINES, PATTERNS, Motif
from tilewright.solver.generator.recipe import Element

_TRIES = 40
_CELLS_A_MOVE = 4
_OPEN_ROWS = 2  # at the top, left free of obstacles so that refill can enter


class NoRoom(Exception):
    """No figure fits what is already on the board."""


class Sketch:
    """Draws over a level. Nothing is drawn on, or rubbed out of, the `kept` cells."""

    def __init__(
        self, level: Level, symmetry: Symmetry, random: Random, kept: Collection[Cell] = ()
    ) -> None:
        self._base = level
        self._symmetry = symmetry
        self._random = random
        self._kept = frozenset(kept)
        self._symbols = {cell: level[cell] for cell in every_cell(level)}
        self._jelly = dict(level.jelly)
        self._locks = set(level.locks)
        self._supply = level.cores

    def level(self) -> Level:
        base = self._base
        tiles = self._holding(DEALT + base.kinds)
        return replace(
            base,
            board=tuple(
                "".join(self._symbols[Cell(row, col)] for col in range(base.cols))
                for row in range(base.rows)
            ),
            charges={cell: charge for cell, charge in base.charges.items() if cell in tiles},
            jelly=dict(sorted(self._jelly.items())),
            locks=frozenset(self._locks),
            cores=self._supply,
        )

    def free(self) -> set[Cell]:
        """The cells whose tiles can be swapped."""
        return self._holding(DEALT + self._base.kinds) - self._locks

    def rub_out(self, symbols: str = "", *, jelly: bool = False, locks: bool = False) -> None:
        self._put(self._holding(symbols) - self._kept, DEALT)
        if jelly:
            self._jelly = {cell: n for cell, n in self._jelly.items() if cell in self._kept}
        if locks:
            self._locks &= self._kept

    def draw(self, element: Element) -> None:
        match element:
            case Element.HOLES:
                self._draw_holes()
            case Element.STONES:
                self._draw_stones()
            case Element.CRATES:
                self._draw_crates()
            case Element.LOCKS:
                self._locks.update(*self._figure(PATTERNS, self._sheltered(), (0.07, 0.2)))
            case Element.MOSS:
                rings = self._figure(PATTERNS, self._sheltered(), (0.06, 0.16), solid=True)
                self._put(set().union(*rings), MOSS)

    def draw_jelly(self) -> None:
        room = self._whole(set(self._symbols) - self._holding(HOLE + STONE) - self._kept)
        rings = self._figure(PATTERNS, room, (0.22, 0.6))
        for ring, layers in zip(rings, self._thickness(len(rings), 2), strict=True):
            self._jelly.update(dict.fromkeys(ring, layers))

    def draw_cores(self) -> None:
        """Paint the first cores at the top of the deepest clear columns, where more will enter."""
        base = self._base
        tops = {}
        for col in range(base.cols):
            column = [Cell(row, col) for row in range(base.rows)]
            cells = [cell for cell in column if self._symbols[cell] != HOLE]
            clear = all(self._symbols[cell] != STONE for cell in cells)
            if clear and len(cells) >= 0.7 * base.rows and cells[0] in self.free() - self._kept:
                tops[col] = cells[0]
        # A core in an outer column is slow to move, as few runs pass under it.
        pairs = [col for col in tops if 0 < col < base.cols - 1 - col in tops]
        if not pairs:
            raise NoRoom
        left = self._random.choice(pairs)
        chosen = {left, base.cols - 1 - left}
        if base.cols % 2 and base.cols // 2 in tops and self._random.random() < 0.6:
            chosen.add(base.cols // 2)
        self._put((tops[col] for col in chosen), CORE)
        painted = len(self._holding(CORE))
        total = max(painted, self._supply.total if self._supply else 0)
        self._supply = CoreSupply(total, at_once=painted, columns=tuple(sorted(chosen)))

    def _draw_holes(self) -> None:
        self._cut(OUTLINES, HOLE, (0.04, 0.24))
        if self._random.random() < 0.5:
            self._cut(OUTLINES, HOLE, (0.02, 0.12))

    def _draw_stones(self) -> None:
        self._cut(ISLETS, STONE, (0.025, 0.1), self._sheltered())

    def _draw_crates(self) -> None:
        rings = self._figure(PATTERNS, self._sheltered(), (0.1, 0.28))
        most = self._random.choice((2, 2, 3))
        for ring, layers in zip(rings, self._thickness(len(rings), most), strict=True):
            self._put(ring, CRATES[layers - 1])

    def _cut(
        self,
        motifs: Sequence[Motif],
        symbol: str,
        share: tuple[float, float],
        room: set[Cell] | None = None,
    ) -> None:
        """Take cells out of play for good, leaving a board that is good to play on."""
        room = self._whole(self.free() - self._kept) if room is None else room
        standing = set(self._symbols) - self._holding(HOLE + STONE)
        rings = self._figure(
            motifs, room, share, solid=True, fits=lambda cut: self._sound(standing, cut)
        )
        for cell in set().union(*rings):
            self._symbols[cell] = symbol
            self._jelly.pop(cell, None)

    def _figure(
        self,
        motifs: Sequence[Motif],
        room: set[Cell],
        share: tuple[float, float],
        *,
        solid: bool = False,
        fits: Callable[[set[Cell]], bool] = lambda cells: True,
    ) -> list[set[Cell]]:
        """Neighbouring rings of one motif, innermost first, covering a share of the board."""
        base, random = self._base, self._random
        area = len(self._symbols)
        if motifs is PATTERNS:  # which have to be cleared in time
            area = min(area, _CELLS_A_MOVE * base.moves_in(base.budget))
        least, most = (part * area for part in share)
        for _ in range(_TRIES):
            rings = random.choice(motifs).rings(base.rows, base.cols, self._symmetry)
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

    def _thickness(self, rings: int, most: int) -> list[int]:
        """Layers for each ring: even, or thickening toward the middle."""
        if self._random.random() < 0.3:
            return [self._random.randint(1, 2)] * rings
        return [min(most, rings - ring) for ring in range(rings)]

    def _sound(self, standing: set[Cell], cut: set[Cell]) -> bool:
        """Still one roomy board of the full size, with no new dead ends."""
        cells = standing - cut
        return (
            len(cells) >= 0.7 * len(self._symbols)
            and self._thin_lines(cells) <= self._thin_lines(standing)
            and _cramped(cells) <= _cramped(standing)
            and _regions(cells) <= _regions(standing)
        )

    def _thin_lines(self, cells: set[Cell]) -> set[tuple[int, int]]:
        """Rows (axis 0) and columns that are all but gone. An outermost one may be a tip."""
        thin = set()
        for axis, lines in enumerate((self._base.rows, self._base.cols)):
            counts = Counter(cell[axis] for cell in cells)
            thin |= {(axis, n) for n in range(lines) if counts[n] < (3 if 0 < n < lines - 1 else 1)}
        return thin

    def _sheltered(self) -> set[Cell]:
        open_rows = _OPEN_ROWS if self._base.rows > 6 else 1
        return self._whole({cell for cell in self.free() - self._kept if cell.row >= open_rows})

    def _whole(self, cells: set[Cell]) -> set[Cell]:
        """Those cells whose mirror images are among them too."""
        size = self._base.rows, self._base.cols
        return {cell for cell in cells if self._symmetry.images(cell, *size) <= cells}

    def _holding(self, symbols: str) -> set[Cell]:
        return {cell for cell, symbol in self._symbols.items() if symbol in symbols}

    def _put(self, cells: Iterable[Cell], symbol: str) -> None:
        self._symbols.update(dict.fromkeys(cells, symbol))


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
