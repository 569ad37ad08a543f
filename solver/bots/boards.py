"""Many plays of one level, side by side."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.game import Game
from tilewright.engine.kernel.entries import see_board
from tilewright.engine.kernel.machine.blocks import Memory, allocate, records
from tilewright.engine.kernel.matching import OPENING
from tilewright.engine.kernel.sight import Seen
from tilewright.engine.kernel.state import PLAYING, State, Table
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.solver.kernel import entries
from tilewright.solver.kernel.entries import BOT_CHOOSES, Numbers, Play
from tilewright.solver.kernel.settings import BotSettings, Decision

Rows = NDArray[np.void]


class Boards:
    """`states` and `rows` are records of State and Play, one for each board.

    Compiled play returns early once `stop[0]` is set, from any thread.
    """

    def __init__(
        self, level: Level, mode: Mode, table: Memory, memory: Memory, stop: Memory | None = None
    ) -> None:
        self.level, self.mode, self.table, self.memory = level, mode, table, memory
        self.stop = np.zeros(1, np.uint8) if stop is None else stop
        self.states = records(State, memory)
        self._rows, self._decision = allocate(Play, len(self.states)), allocate(Decision)
        self.rows: Rows = records(Play, self._rows)
        self.decision = records(Decision, self._decision)[0]  # the last decision of a built-in bot

    @classmethod
    def of_game(cls, game: Game) -> Self:
        """One board, which is a copy of the game."""
        return cls(game.level, game.mode, *game.blocks())

    def open(self, painted: Memory, seeds: Sequence[int] | Numbers) -> None:
        self.rows["seed"] = seeds
        entries.open_boards(self.table, painted, self.memory, self._rows, len(self.rows))
        if self.level.rules.opening == "settled":
            totals = {name: self.rows[name].copy() for name in ("waves", "choices", "resolved")}
            self._play(allocate(BotSettings), np.full(len(self.rows), OPENING, np.int64), 1)
            for name, total in totals.items():  # they are over moves, and this was none
                self.rows[name] = total

    @property
    def playing(self) -> NDArray[np.bool_]:
        return np.asarray(self.states["outcome"] == PLAYING)

    def seen(self) -> bytes:
        """The first board as a player sees it."""
        seen, table = allocate(Seen), records(Table, self.table)[0]
        see_board(self.table, self.memory, seen)
        beyond = self.states[0]["pool"][: table["visible"] * table["beyond_classic"]]
        return bytes(records(Seen, seen)[0]["planes"].tobytes() + beyond.tobytes())

    def step(self, swaps: Numbers) -> None:
        """Play one numbered swap or tap on each board that is not over."""
        self._play(allocate(BotSettings), np.maximum(swaps, 0).astype(np.int64) & ~OPENING, 1)

    def run(self, bot: Memory, moves: int) -> Numbers:
        """Let a built-in bot play up to `moves` on each board. Returns the last swap of each."""
        return self._play(bot, np.full(len(self.rows), BOT_CHOOSES, np.int64), moves)

    def _play(self, bot: Memory, swaps: Numbers, moves: int) -> Numbers:
        entries.play_boards(
            self.table, bot, self._decision, self.memory, self._rows, swaps, int(moves), self.stop
        )
        return swaps
