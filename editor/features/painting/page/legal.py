"""The overlay of the opening's legal swaps."""

from dataclasses import dataclass, replace

from tilewright.editor.ui.board import Highlight, SwapMarks
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import DEALT, Level
from tilewright.engine.position import Position
from tilewright.solver.wording import legal_moves


@dataclass(frozen=True)
class Opening:
    """A level as its own seed opens it. One that cannot be played has no deal, and no swap."""

    level: Level
    dealt: Position
    swaps: tuple[Swap, ...] = ()
    runs: frozenset[Cell] = frozenset()

    @classmethod
    def of(cls, level: Level) -> "Opening":
        from tilewright.engine.game import Game, standing_runs  # loads the compiled resolver

        settles = level.rules.opening == "settled"
        runs = frozenset() if settles else standing_runs(level)
        if runs or level.routes.faults:
            return cls(level, Position.painted(level), runs=runs)
        game = Game(replace(level, tutorial=()))
        shown, legal = (
            (game.position, game.legal_swaps()) if settles else (game.dealt, game.dealt_swaps)
        )
        # Two charges can be swapped either way, which is one mark.
        return cls(level, shown, tuple(dict.fromkeys(swap.ordered() for swap in legal)))

    def __str__(self) -> str:
        if self.runs:
            return "A run stands"
        if self.level.routes.faults:
            return "The flow cannot be played"
        count = legal_moves(self.swaps) if self.swaps else "No legal swaps"
        if self.level.rules.opening == "settled":
            return f"{count} once seed {self.level.seed} has settled"
        return f"{count} with seed {self.level.seed}" if any(self.level.cells(DEALT)) else count

    def paint(self, stage: Stage) -> None:
        """Tiles that were dealt or fell in are drawn small, to tell them from painted ones."""
        for cell in self.level.cells():
            symbol, charge = self.dealt[cell], self.dealt.charges.get(cell)
            arrived = symbol.isalpha() and symbol != self.level[cell]
            if arrived or (charge and charge != self.level.charges.get(cell)):
                if self.level[cell] != DEALT:
                    stage.frame(stage.layout.rect(cell), stage.colours.canvas, 0, 0.7)
                stage.sprites(stage.dressed(symbol, charge), cell, 0.72)
        Highlight(self.runs, "error").paint(stage)
        SwapMarks(self.swaps).paint(stage)
