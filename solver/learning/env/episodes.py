"""Many games at once, each on one of a list of levels. Needs neither Gymnasium nor torch."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.engine.encoding.blocks import OUTCOMES, decode_position
from tilewright.engine.encoding.recording import Journal
from tilewright.engine.game import UnplayableLevel, encode_level
from tilewright.engine.kernel import entries
from tilewright.engine.kernel.machine.blocks import Block, Memory, allocate, records
from tilewright.engine.kernel.matching import OPENING
from tilewright.engine.kernel.state import PLAYING, State, Table
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.mode import Mode
from tilewright.engine.position import Outcome, Position
from tilewright.solver.batch.results import longest_play
from tilewright.solver.learning.env import compiled, flow
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.env.observer import Observer
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.sources import name_of

Flags = NDArray[np.bool_]

_DEALS = 50  # tried before a level counts as one that always opens stuck


class Episodes:
    """A game that ends stays as it is until it is restarted.

    A game terminates when the rules end it. A level without objectives has no loss to learn about,
    so its budget only truncates the episode.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        count: int,
        layout: ObservationLayout,
        reward: Reward,
        flat: bool,
    ) -> None:
        if count < 1:
            raise ValueError(f"a batch needs at least one board, not {count}")
        self.levels, self.layout, self.reward, self.flat = levels, layout, reward, flat
        self.level_of = np.zeros(count, np.int64)
        # Totals over all boards. Each move counts as its share of an episode's budget, and an
        # early end as the rest, so reward per episode is known long before one is over.
        self.steps, self.earned, self.played = 0, 0.0, 0.0
        # For each board, the reward of its episode so far, and of the one before.
        self.running, self.finished = np.zeros(count), np.full(count, np.nan)

        self._observer = Observer(layout, flat)
        self._charts = self._observer.charts(levels)
        self._advances = np.stack([flow.advance(level, layout.rows) for level in levels])
        self._budgets = np.array([level.moves_in(level.budget) for level in levels])
        self._longest = np.array(
            [longest_play(it) if it.objectives else it.moves_in(it.budget) for it in levels]
        )
        self._tables, self._painted = allocate(Table, len(levels)), allocate(State, len(levels))
        self._states, self._dealt = allocate(State, count), allocate(State)
        self._take_views()
        for index, level in enumerate(levels):
            moves = int(self._budgets[index]) if level.objectives else None
            try:
                encoded = encode_level(level, Mode.CAMPAIGN, moves)
            except UnplayableLevel as error:
                raise UnplayableLevel(f"{name_of(level)}: {error}") from None
            self._table_rows[index], self._painted_rows[index] = encoded
        self._chances: dict[int, np.random.Generator] = {}  # boards may share one
        self.restart(np.random.default_rng(0))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Copying and pickling leave the blocks unaligned, and turn their views into copies."""
        vars(self).update(state)
        self._tables = _aligned(Table, self._tables)
        self._painted, self._states, self._dealt = (
            _aligned(State, memory) for memory in (self._painted, self._states, self._dealt)
        )
        self._take_views()

    def __len__(self) -> int:
        return len(self.level_of)

    def restart(self, chance: np.random.Generator, boards: Iterable[int] | None = None) -> None:
        """Start every game again, or these. `chance` picks their levels and seeds from here on."""
        for board in range(len(self)) if boards is None else boards:
            self._chances[board] = chance
            self._open(board)

    def restart_ended(self, ended: Flags | None = None) -> None:
        """Those that have ended by the rules, unless the caller says which have."""
        for board in np.flatnonzero(np.logical_or(*self._ends()) if ended is None else ended):
            self.finished[board] = self.running[board]
            self._open(int(board))

    def observe(self) -> tuple[NDArray[np.float32], Flags]:
        seen = self._observer.see(self._tables, self._charts, self._states, self.level_of)
        return seen, self.masks()

    def masks(self) -> Flags:
        return self._observer.masks(self._states, len(self))

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Returns rewards, terminated and truncated. A masked action changes nothing."""
        swaps = self._swaps_for(np.asarray(actions))
        swaps[np.logical_or(*self._ends())] = -1
        rewards, before = np.empty(len(self)), self._moves.copy()
        by_progress = self.reward is Reward.PROGRESS
        compiled.step(self._tables, self._states, self.level_of, swaps, by_progress, rewards)
        terminated, truncated = self._ends()

        moved, budgets = self._moves > before, self._budgets[self.level_of]
        self.steps += int(moved.sum())
        self.running += rewards
        self.earned += float(rewards.sum())
        rest = np.maximum(0, budgets - before)  # a move that an element gave counts as none
        self.played += float((moved * np.where(terminated, rest, rest > 0) / budgets).sum())
        return rewards, terminated, truncated

    def labels(self, futures: int) -> NDArray[np.float32]:
        """What each legal action gains on average, over refills that are imagined blindly."""
        labels = np.zeros((len(self), self.layout.actions), np.float32)
        games = (self._tables, self._states, self.level_of, self._observer.swaps)
        by_progress, key = self.reward is Reward.PROGRESS, self._seed(0)
        compiled.label(*games, by_progress, self._advances, futures, key, labels)
        return labels

    def position(self, board: int) -> Position:
        return decode_position(self.levels[int(self.level_of[board])], self._games[board])

    def outcome(self, board: int) -> Outcome:
        return OUTCOMES[int(self._outcomes[board])]

    def _take_views(self) -> None:
        self._table_rows = self._tables.reshape(len(self.levels), -1)
        self._painted_rows = self._painted.reshape(len(self.levels), -1)
        self._state_rows = self._states.reshape(len(self), -1)
        self._games = records(State, self._states)
        self._outcomes, self._moves = self._games["outcome"], self._games["moves_played"]

    def _ends(self) -> tuple[Flags, Flags]:
        terminated = self._outcomes != PLAYING
        return terminated, ~terminated & (self._moves >= self._longest[self.level_of])

    def _swaps_for(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        if actions.shape != (len(self),) or actions.dtype.kind not in "iu":
            raise ValueError(f"a step takes one whole number for each board: {len(self)} in all")
        if actions.min() < 0 or actions.max() >= self.layout.actions:
            raise ValueError(f"actions are numbered from 0 to {self.layout.actions - 1}")
        return self._observer.swaps[actions]

    def _seed(self, board: int) -> int:
        return int(self._chances[board].integers(MAX_SEED + 1))

    def _open(self, board: int) -> None:
        self.level_of[board] = index = int(self._chances[board].integers(len(self.levels)))
        self.running[board], state = 0, self._state_rows[board]
        for _ in range(_DEALS):
            state[:] = self._painted_rows[index]
            entries.open_game(self._table_rows[index], state, self._seed(board), self._dealt)
            if self.levels[index].rules.opening == "settled":
                entries.try_swap(self._table_rows[index], state, OPENING, Journal(0).memory)
            if self._outcomes[board] == PLAYING:
                return
        stuck = self.outcome(board) is Outcome.STUCK
        why = "it opens stuck, with no legal swap" if stuck else "it ends as its opening settles"
        raise UnplayableLevel(f"{name_of(self.levels[index])}: {why}")


def _aligned(block: type[Block], memory: Memory) -> Memory:
    moved = allocate(block, len(records(block, memory)))
    moved[:] = memory
    return moved
