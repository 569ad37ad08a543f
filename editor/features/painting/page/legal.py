"""The overlay of the opening's legal swaps."""

from dataclasses import dataclass

from tilewright.editor.ui.board import Highlight, SwapMarks
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import DEALT, Level
from tilewright.engine.position import Position


@dataclass(frozen=True)
class Opening:
    """A level as its own seed deals it. Where a run stands there is no deal, and no swap."""

    level: Level
    dealt: Position
    swaps: tuple[Swap, ...] = ()
    runs: frozenset[Cell] = frozenset()

    @classmethod
    def of(cls, level: Level) -> "Opening":
        from tilewright.engine.game import Game, standing_runs  # loads the compiled resolver

        if runs := standing_runs(level):
            return cls(level, Position.painted(level), runs=runs)
        game = Game(level)
        return cls(level, game.dealt, tuple(game.dealt_swaps))

    def __str__(self) -> str:
        if self.runs:
            return "A run stands"
        count = f"{len(self.swaps) or 'No'} legal swap{'s' * (len(self.swaps) != 1)}"
        return f"{count} with seed {self.level.seed}" if any(self.level.cells(DEALT)) else count

    def paint(self, stage: Stage) -> None:
        """Dealt tiles are drawn small, over their question marks, to tell them from painted."""
        for cell in self.level.cells(DEALT):
            if self.dealt[cell] != DEALT:
                tile = stage.dressed(self.dealt[cell], self.dealt.charges.get(cell))
                stage.sprites(tile, cell, 0.72)
        Highlight(self.runs, "error").paint(stage)
        SwapMarks(self.swaps).paint(stage)
