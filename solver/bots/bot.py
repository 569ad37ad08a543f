"""The one interface of all bots."""

from abc import ABC, abstractmethod

import numpy as np

from tilewright.engine.certificate import BotSpec
from tilewright.engine.encoding.swaps import swap_number
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.levels.user_code import failure
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.view import View
from tilewright.solver.kernel.entries import Numbers


class BotError(ValueError):
    """A user's bot failed, or chose a swap that is not legal."""


class Bot(ABC):
    """Subclass this and write `choose`.

    One bot plays many games at once, on several threads, so it must keep nothing between calls.
    """

    _spec: BotSpec | None = None
    least_batch = 1  # the fewest boards that are worth a call of `choose_many`

    @abstractmethod
    def choose(self, view: View) -> Swap | str:
        """One of `view.legal_swaps`, or its written name."""

    @property
    def spec(self) -> BotSpec:
        """How a certificate names this bot."""
        return self._spec or BotSpec(type(self).__name__)

    def check_level(self, level: Level) -> None:  # noqa: B027
        """Raise ValueError if the bot cannot play this level."""

    # The rest is for bots inside Tilewright, which work on all boards at once.

    def choose_many(self, boards: Boards) -> Numbers:
        """A numbered swap for each board; any number where the game is over."""
        return np.array([self._ask(view) if view else 0 for view in View.of_boards(boards)])

    def play_boards(self, boards: Boards, moves: int) -> Numbers:
        """Play up to `moves` on each board, and return the last swaps."""
        swaps = np.zeros(len(boards.rows), np.int64)
        for _ in range(moves):
            if boards.stop[0] or not boards.playing.any():
                break
            swaps = self.choose_many(boards)
            boards.step(swaps)
        return swaps

    def _ask(self, view: View) -> int | None:
        try:
            swap = self.choose(view)
            swap = Swap.parse(swap) if isinstance(swap, str) else swap
        except Exception as error:
            code = getattr(self.choose, "__code__", None)
            problem = failure(error, code.co_filename if code else "")
            raise BotError(f"the bot {self.spec.name} failed with {problem}") from error
        if not isinstance(swap, Swap) or swap.ordered() not in view.legal_swaps:
            raise BotError(f"the bot {self.spec.name} chose {swap}, which is not a legal swap")
        return swap_number(swap)
