"""Where pieces may fall and slide."""

from collections.abc import Iterable

from tilewright.engine.level import Level
from tilewright.solver.checks import masks
from tilewright.solver.checks.masks import down, up


class Paths:
    """Masks of cells. `Reach` adds to the last three as it finds that more is possible."""

    def __init__(self, level: Level) -> None:
        self.cells = masks.on_board(level)
        ground = self.cells & ~masks.mask_of(level.sealed)
        self.floor = ground & ~masks.grown(up(ground), up)
        self._slides, self._columns = level.rules.fall == "slide", range(level.cols)
        self.free = 0  # no obstacle holds it for good
        self.vacant = 0  # may be empty for a moment, for a piece to enter
        self._sheltered = 0

    def shelter(self, obstacles: int) -> None:
        """Only a cell under an obstacle is ever fed diagonally."""
        if self._slides and down(obstacles) & ~self._sheltered:
            self._sheltered |= masks.grown(down(obstacles), down)

    def entrances(self, columns: Iterable[int] | None = None) -> int:
        """Where a piece drawn in these columns, or in any, may come onto the board."""
        chosen = self._columns if columns is None else columns
        return self._across_gaps(masks.tops(chosen), down) & self.vacant

    def landings(self, pieces: int) -> int:
        """Where pieces in these cells may fall or slide next."""
        below = down(pieces & self.free)
        return self.vacant & (
            self._across_gaps(below, down) | masks.sideways(below) & self._sheltered
        )

    def origins(self, vacant: int) -> int:
        """From where a piece may fall or slide into these cells."""
        aslant = up(masks.sideways(vacant & self._sheltered))
        return self._across_gaps(up(vacant), up) | aslant & self.free

    def _across_gaps(self, cells: int, step: masks.Step) -> int:
        gaps = ~self.cells if self._slides else -1
        return masks.grown(cells, lambda reached: step(reached & gaps)) & self.free
