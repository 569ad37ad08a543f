"""Where on the board, and when in a play, things happen."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.certificate import BotSpec
from tilewright.engine.elements import Element, Layer
from tilewright.engine.encoding.planes import grid_of
from tilewright.engine.encoding.pool import Pool, Slot
from tilewright.engine.kernel.state import EXPIRED, LOST, STUCK, WON
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.solver.batch.play import DEFAULT_PLAYS, map_boards
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.watch import Watch

Counts = NDArray[np.int64]

_MOST_CHOICES = 2 * 480 + 256  # each swap both ways, and each tap
_MOST_WAVES = 1000


@dataclass(frozen=True)
class Survey:
    """Totals over all plays. The maps are indexed [row, column]."""

    plays: int
    cleared: Counts  # moves in which the cell was cleared
    floors_left: Counts  # layers of any floor, at the end of a play
    obstacles_left: Counts  # plays that ended with an obstacle there
    cargo_moves: Counts  # moves that began with cargo in the cell
    expired: Counts  # plays that ended with a countdown at 0 there
    losses: int  # plays that ran out of moves, or that a countdown ended
    left: Counts  # [sort, row, column]: losses that ended with something there still to do
    left_in: Counts  # [sort]: losses that ended with any such cell
    dead: Counts  # times it was cleared by a move that left the board dead
    total_progress: Counts  # [move, objective] from move 0; a finished play keeps its last
    choices: Counts  # [n]: positions that had n legal swaps
    waves: Counts  # [n]: moves that had n waves
    spare: Counter[int]  # wins, by the moves that were left

    @property
    def progress(self) -> NDArray[np.float64]:
        """The mean of each objective after each move."""
        return self.total_progress / self.plays

    def __add__(self, other: "Survey") -> "Survey":
        return Survey(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def is_peeled(element: Element) -> bool:
    return element.layer is Layer.FLOOR and not element.permanent


def _hits(level: Level, slot: Slot, states: Any) -> Counts:
    """For each board and cell. A wall counts in the cell on each side of it."""
    hits = slot.hits(states)
    if twin := Pool.of(level).twins.get(slot.element.id):
        below = twin.hits(states)
        hits = np.max([hits, np.roll(hits, 1, axis=2), below, np.roll(below, 1, axis=1)], axis=0)
    return hits[:, : level.rows, : level.cols]


def _to_do(level: Level, slot: Slot, states: Any) -> NDArray[np.bool_]:
    """For each board and cell: it is there and can go, or it should be spread there and is not."""
    there = _hits(level, slot, states) > 0
    if not slot.element.extends:
        return there & (not slot.element.permanent)
    ground = np.zeros((level.rows, level.cols), bool)
    for cell in set(level.cells()) - level.sealed:
        ground[cell] = True
    return ground & ~there


def _run_out(slot: Slot, states: Any) -> Any:
    """For each board, the plane of a countdown's cells in which it stands at 0."""
    planes = states["pool"][:, slot.plane : slot.plane + 1 + slot.bits]
    return planes[:, 0] & ~np.bitwise_or.reduce(planes[:, 1:], axis=1)


def _survey_boards(bot: Bot, boards: Boards, moves: int) -> Survey:
    level, states, objectives = boards.level, boards.states, len(boards.level.objectives)
    sorts = Pool.of(level).slots.values()

    def heat(planes: Any) -> Counts:
        grids = grid_of(planes.reshape(-1, 16))[:, : level.rows, : level.cols]
        return np.asarray(grids.sum(axis=0, dtype=np.int64))

    def held(test: Callable[[Element], object], layers: bool = False) -> Counts:
        """For each board and cell: whether one of these elements is there, or all their hits."""
        slots = [slot for slot in sorts if test(slot.element)]
        none = np.zeros((len(states), level.rows, level.cols), np.int64)
        hits = sum((_hits(level, slot, states) for slot in slots), none)
        return hits if layers else np.minimum(hits, 1)

    cleared, cargo, expired, dead = np.zeros((4, level.rows, level.cols), np.int64)
    choices, waves = np.zeros(_MOST_CHOICES + 1, np.int64), np.zeros(_MOST_WAVES + 1, np.int64)
    progress = np.zeros((moves + 1, objectives), np.int64)
    progress[0] = boards.rows["progress"][:, :objectives].sum(axis=0)  # of a settled opening
    for move in range(1, moves + 1):
        playing, before = boards.playing, boards.rows[["choices", "reshuffles"]].copy()
        if boards.stop[0] or not playing.any():
            progress[move:] = progress[move - 1]
            break
        cargo += held(lambda it: it.cargo)[playing].sum(axis=0)
        bot.play_boards(boards, 1)
        died = (boards.rows["reshuffles"] > before["reshuffles"]) | (states["outcome"] == STUCK)
        cleared += heat(states["cleared"][playing])
        dead += heat(states["cleared"][playing & died])
        np.add.at(choices, (boards.rows["choices"] - before["choices"])[playing], 1)
        np.add.at(waves, np.minimum(states["waves"][playing], _MOST_WAVES), 1)
        progress[move] = boards.rows["progress"][:, :objectives].sum(axis=0)
    lost = states[np.isin(states["outcome"], (LOST, EXPIRED))]
    left = np.zeros((len(sorts), len(lost), level.rows, level.cols), bool)
    for slot in sorts:
        left[slot.number] = _to_do(level, slot, lost)
        if slot.element.counts_down:
            expired += heat(_run_out(slot, lost))
    return Survey(
        plays=len(states),
        cleared=cleared,
        floors_left=held(is_peeled, layers=True).sum(axis=0),
        obstacles_left=held(lambda it: it.obstructs).sum(axis=0),
        cargo_moves=cargo,
        expired=expired,
        losses=len(lost),
        left=left.sum(axis=1),
        left_in=left.any(axis=(2, 3)).sum(axis=1),
        dead=dead,
        total_progress=progress,
        choices=choices,
        waves=waves,
        spare=Counter(states["moves_left"][states["outcome"] == WON].tolist()),
    )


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
    total = reduce(Survey.__add__, chunks)
    # There was room for all the moves that elements might have given.
    changes = np.flatnonzero(np.diff(total.total_progress, axis=0).any(axis=1))
    moves = max(level.moves_in(level.budget), changes.max(initial=0) + 1)
    return replace(total, total_progress=total.total_progress[: moves + 1])
