"""The crowd's plays of a level, and the figures that a rating rests on."""

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.margins import EXTRA_MOVES, budget_with
from tilewright.solver.analysis.plays import ended, play_rows, require_objectives
from tilewright.solver.batch.results import in_moves
from tilewright.solver.bots.boards import Rows
from tilewright.solver.bots.crowd import CROWD, skill_of
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.calibration.aim import players_win_rate
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.rating import PLAYS, Players, Rating
from tilewright.solver.warmup import load
from tilewright.solver.watch import Watch

Figures = NDArray[np.float64]

_LEAST_DONE = 1e-4  # of the objectives, so that a play that does nothing needs finitely many moves


def rate(
    level: Level,
    *,
    plays: int = PLAYS,
    seed: int = 0,
    calibration: Calibration | None = None,
    threads: int | None = None,
    watch: Watch | None = None,
) -> Rating:
    """Its win rate is `simulate`'s with the crowd. Raises ValueError if it cannot be played."""
    require_objectives(level)
    load()
    watch, bot, moves = watch or Watch(), make_bot(CROWD), level.moves_in(level.budget)
    players = None
    if calibration is not None:
        predicted = players_win_rate(level, calibration, seed, threads, watch.part(0, 0.7))
        players, watch = Players(predicted, calibration.error), watch.part(0.7, 1)
    if level.wins_by_budget:
        rows = play_rows(level, plays, seed, bot, threads, watch.part(0, 0.5))
        extended = level.with_budget(budget_with(level, EXTRA_MOVES))
        longer = play_rows(extended, plays, seed, bot, threads, watch.part(0.5, 1))
        won, allowed = ended(rows, Outcome.WON), moves
    else:
        allowed = moves + EXTRA_MOVES
        rows = longer = play_rows(in_moves(level, allowed), plays, seed, bot, threads, watch)
        won = ended(rows, Outcome.WON) & (rows["moves"] <= moves)
    # A win on moves that elements gave is within the budget all the same.
    needed = _moves_needed(level, rows, allowed) / max(1, moves)
    needed[won] = np.minimum(needed[won], 1)
    played = max(1, int(rows["moves"].sum()))
    return Rating(
        plays,
        wins=int(won.sum()),
        near_misses=int((ended(longer, Outcome.WON) & ~won).sum()),
        luck=_unexplained(np.log(needed), np.array([skill_of(each) for each in rows["seed"]])),
        fewest=float(needed.min()),
        most=float(needed.max()),
        choices=max(1.0, int(rows["choices"].sum()) / played),
        waves=max(1.0, int(rows["waves"].sum()) / played),
        players=players,
    )


def _moves_needed(level: Level, rows: Rows, allowed: int) -> Figures:
    """By each play. One that was not won is taken to go on at its pace."""
    count = len(level.objectives)
    done, left = rows["progress"][:, :count], rows["remaining"][:, :count]
    share = np.where(left > 0, done / np.maximum(1, done + left), 1).mean(axis=1)
    to_win = np.maximum(1, rows["moves"]).astype(float)
    counts = [each.count or 0 for each in level.objectives]
    if level.rules.ends == "limit" and all(counts):  # a win goes on, and overshoots
        to_win *= np.minimum(1, (np.array(counts) / np.maximum(1, done)).max(axis=1))
    at_its_pace = (allowed + 1) / np.maximum(share, _LEAST_DONE)
    return np.asarray(np.where(ended(rows, Outcome.WON), to_win, at_its_pace))


def _unexplained(results: Figures, skills: Figures) -> float:
    """The share of the results' variance that a straight line through the skills leaves."""
    if not np.ptp(results):
        return 0.0
    return 1 - float(np.corrcoef(results, skills)[0, 1]) ** 2 if np.ptp(skills) else 1.0
