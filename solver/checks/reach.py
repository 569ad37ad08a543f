"""What could ever happen where on a board, given any luck and any number of moves.

Every set here errs on the side of too many cells. So what lies outside one is certain never to
happen, and a check may call it an error.
"""

from tilewright.engine.level import CORE, CRATES, DEALT, MOSS, STONE, Charge, Level
from tilewright.solver.checks import masks
from tilewright.solver.checks.masks import ALONG_COLUMNS, ALONG_ROWS, down, holding, up


class Reach:
    """All attributes but `charges` are masks of cells."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.cells = masks.mask_of(level.cells())
        self._stones, self._moss = holding(level, STONE), holding(level, MOSS)
        self._breakable = holding(level, CRATES) | self._moss
        self._locks = masks.mask_of(level.locks)
        ground = self.cells & ~self._stones
        self._floor = ground & ~masks.grown(up(ground), up)
        self._slides = level.rules.fall == "slide"
        # Only a cell under an obstacle is ever fed diagonally, and moss may grow anywhere.
        obstacles = self.cells if self._moss else self._stones | self._breakable | self._locks
        self._sheltered = masks.grown(down(obstacles), down) if self._slides else 0

        self.charges = set(level.charges.values())  # the sorts that may ever be on the board
        self.earns_charges = False
        self.tiled = holding(level, level.kinds + DEALT)  # may hold a tile
        self.cored = holding(level, CORE)  # may hold a core
        self.vacant = 0  # may be empty for a moment
        self.hit = 0  # by a match, a blast or a prism
        self.knocked = 0  # where a crate or moss would lose a layer
        while self._spread():
            pass
        self.fed = masks.grown(self.entrances(), self._landings)
        self.leads_out = masks.grown(self._floor & self.cored, self._core_origins)

    def entrances(self, columns: tuple[int, ...] | None = None) -> int:
        """Where a piece drawn in these columns, or in any, may come onto the board."""
        chosen = range(self._level.cols) if columns is None else columns
        return self._across_gaps(masks.tops(chosen), down) & self.vacant

    @property
    def _free(self) -> int:
        """The cells that no obstacle holds for good."""
        held = self._stones | self._breakable & ~self.knocked | self._locks & ~self.hit
        return self.cells & ~held

    def _spread(self) -> bool:
        """Add what the possibilities found so far make possible. Says if that was anything."""
        before = self.tiled, self.cored, self.vacant, self.hit, self.knocked
        self._strike()
        cleared = self.hit & self.tiled
        broken = self.knocked & (self._breakable | (self.tiled if self._moss else 0))
        self.vacant |= cleared | broken | self.cored & self._floor | self._origins(self.vacant)
        swapped = self.cored & self._swappable_by_core()
        self.tiled |= self.entrances() | self._landings(self.tiled) | swapped
        self.cored |= self.entrances(self._core_columns()) | self._landings(self.cored)
        self.cored |= masks.beside(swapped) & self.tiled & self._free
        return before != (self.tiled, self.cored, self.vacant, self.hit, self.knocked)

    def _strike(self) -> None:
        matched = masks.runs(self.tiled)
        self._earn()
        self.hit |= matched
        if self.earns_charges or len(self._level.charges) > 1:
            loose = self.tiled & self._free
            self.hit |= loose & masks.beside(loose)
        # A reshuffle can carry a charge to any tile's cell.
        firing, blasted = self.hit & self.tiled, 0
        if Charge.ROW_BEAM in self.charges:
            blasted |= masks.whole_lines(firing, ALONG_ROWS)
        if Charge.COLUMN_BEAM in self.charges:
            blasted |= masks.whole_lines(firing, ALONG_COLUMNS)
        if Charge.BURST in self.charges:
            wide = firing | masks.sideways(firing)
            blasted |= wide | up(wide) | down(wide)
        if Charge.PRISM in self.charges and firing:
            self.hit |= self.tiled
        self.hit |= blasted & self.cells
        self.knocked |= (masks.beside(matched) | blasted) & self.cells

    def _earn(self) -> None:
        if not self._level.rules.charges:
            return
        tiled = self.tiled
        room = {
            Charge.ROW_BEAM: masks.lines(tiled, ALONG_ROWS, 4),
            Charge.COLUMN_BEAM: masks.lines(tiled, ALONG_COLUMNS, 4),
            Charge.BURST: masks.lines(tiled, ALONG_ROWS) & masks.lines(tiled, ALONG_COLUMNS),
            Charge.PRISM: masks.lines(tiled, ALONG_ROWS, 5) | masks.lines(tiled, ALONG_COLUMNS, 5),
        }
        self.earns_charges = any(room.values())
        self.charges |= {charge for charge, cells in room.items() if cells}

    def _core_columns(self) -> tuple[int, ...]:
        level = self._level
        queued = (column for column, queue in level.refill.queues.items() if CORE in queue)
        return tuple({*queued, *supplied_columns(level)})

    def _swappable_by_core(self) -> int:
        """The cells that a core may be swapped out of: the tile that steps in must make a run."""
        if not self._level.rules.swap_cores:
            return 0
        return masks.completing(self.tiled, self.tiled & self._free)

    def _across_gaps(self, cells: int, step: masks.Step) -> int:
        gaps = ~self.cells if self._slides else -1
        return masks.grown(cells, lambda reached: step(reached & gaps)) & self._free

    def _landings(self, pieces: int) -> int:
        """Where pieces in these cells may fall or slide next."""
        below = down(pieces & self._free)
        return self.vacant & (
            self._across_gaps(below, down) | masks.sideways(below) & self._sheltered
        )

    def _origins(self, vacant: int) -> int:
        """From where a piece may fall or slide into these cells."""
        aslant = up(masks.sideways(vacant & self._sheltered))
        return self._across_gaps(up(vacant), up) | aslant & self._free

    def _core_origins(self, cells: int) -> int:
        swapping = masks.beside(cells & self.tiled & self._free) & self._swappable_by_core()
        return self.cored & (self._origins(cells & self.vacant) | swapping)


def supplied_columns(level: Level) -> tuple[int, ...]:
    """The columns in which a core may take the place of a random draw."""
    if level.cores is None or level.refill.then != "random":
        return ()
    return tuple(range(level.cols)) if level.cores.columns is None else level.cores.columns
