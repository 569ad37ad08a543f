"""Where on the board, and when in a play, things happen."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.certificate import BotSpec
from tilewright.engine.elements import Element, Layer
from tilewright.engine.encoding.planes import grid_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.kernel.state import STUCK
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.solver.batch.play import DEFAULT_PLAYS, map_boards
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.watch import Watch

Counts = NDArray[np.int64]

_MOST_CHOICES, _MOST_WAVES = 480, 1000


@dataclass(frozen=True)
class Survey:
    """Totals over all plays. The maps are indexed [row, column]."""

    plays: int
    cleared: Counts  # moves in which the cell was cleared
    jelly_left: Counts  # layers, at the end of a play
    obstacles_left: Counts  # plays that ended with a crate, moss or lock there
    core_moves: Counts  # moves that began with a core in the cell
    dead: Counts  # times it was cleared by a move that left the board dead
    total_progress: Counts  # [move, objective] from move 0; a finished play keeps its last
    choices: Counts  # [n]: positions that had n legal swaps
    waves: Counts  # [n]: moves that had n waves

    @property
    def progress(self) -> NDArray[np.float64]:
        """The mean of each objective after each move."""
        return self.total_progress / self.plays

    def __add__(self, other: "Survey") -> "Survey":
        return Survey(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def _survey_boards(bot: Bot, boards: Boards, moves: int) -> Survey:
    level, states, objectives = boards.level, boards.states, len(boards.level.objectives)

    def heat(planes: Any) -> Counts:
        grids = grid_of(planes.reshape(-1, 16))[:, : level.rows, : level.cols]
        return np.asarray(grids.sum(axis=0, dtype=np.int64))

    def held(test: Callable[[Element], object], layers: bool = False) -> Counts:
        """For each board and cell: whether one of these elements is there, or all their hits."""
        slots = [slot for slot in Pool.of(level).slots.values() if test(slot.element)]
        hits = sum((slot.hits(states) for slot in slots), np.zeros((len(states), 16, 16), np.int64))
        return (hits if layers else np.minimum(hits, 1))[:, : level.rows, : level.cols]

    cleared, cores, dead = np.zeros((3, level.rows, level.cols), np.int64)
    choices, waves = np.zeros(_MOST_CHOICES + 1, np.int64), np.zeros(_MOST_WAVES + 1, np.int64)
    progress = np.zeros((moves + 1, objectives), np.int64)
    for move in range(1, moves + 1):
        playing, before = boards.playing, boards.rows[["choices", "reshuffles"]].copy()
        if boards.stop[0] or not playing.any():
            progress[move:] = progress[move - 1]
            break
        cores += held(lambda it: it.cargo)[playing].sum(axis=0)
        bot.play_boards(boards, 1)
        died = (boards.rows["reshuffles"] > before["reshuffles"]) | (states["outcome"] == STUCK)
        cleared += heat(states["cleared"][playing])
        dead += heat(states["cleared"][playing & died])
        np.add.at(choices, (boards.rows["choices"] - before["choices"])[playing], 1)
        np.add.at(waves, states["waves"][playing], 1)
        progress[move] = boards.rows["progress"][:, :objectives].sum(axis=0)
    obstacles = held(lambda it: it.obstructs).sum(axis=0)
    jelly = held(lambda it: it.layer is Layer.FLOOR and not it.permanent, layers=True).sum(axis=0)
    return Survey(len(states), cleared, jelly, obstacles, cores, dead, progress, choices, waves)


def survey(
    level: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Survey:
    """Follow, move by move, the same plays that `simulate` makes."""
    player = make_bot(bot)
    player.check_level(level)
    work = partial(_survey_boards, player)
    chunks = map_boards(
        work, level, Mode.CAMPAIGN, seed, range(plays), threads, watch, player.least_batch
    )
    return reduce(Survey.__add__, chunks)
