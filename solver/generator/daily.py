"""Size the Daily objectives so that its 28 moves are a fair budget."""

from dataclasses import replace
from datetime import date

import numpy as np

from tilewright.engine.daily import daily_board
from tilewright.engine.level import Goal, Level
from tilewright.engine.mode import Mode
from tilewright.solver.batch import iter_plays, simulate
from tilewright.solver.watch import Watch

# The solver outplays most people, so a fair day is one that it nearly always completes.
FAIR_PERCENT = 90

_PLAYS = 120
_HALVINGS = 5
# More than 28 moves can bring, so that the solver works on every objective to the end.
_OUT_OF_REACH = {Goal.COLLECT: 150, Goal.DELIVER: 12, Goal.CHARGES: 30, Goal.SCORE: 40_000}
_ROUNDED_TO = {Goal.SCORE: 100}


def daily_level(day: date, watch: Watch | None = None) -> Level:
    """The day's level. Seeds and arithmetic are integers, so everybody gets the same counts."""
    watch = watch or Watch()
    board = daily_board(day)
    typical = _typical_progress(board, watch.part(0, 1 / (_HALVINGS + 1)))
    fair, too_hard = 48, 112  # percent of the typical progress
    for step in range(1, _HALVINGS + 1):
        percent = (fair + too_hard) // 2
        played = simulate(
            _scaled(board, typical, percent),
            plays=_PLAYS,
            seed=board.seed,
            mode=Mode.DAILY,
            watch=watch.part(step / (_HALVINGS + 1), (step + 1) / (_HALVINGS + 1)),
        )
        if played.wins * 100 >= FAIR_PERCENT * played.plays:
            fair = percent
        else:
            too_hard = percent
    return _scaled(board, typical, fair)


def _typical_progress(board: Level, watch: Watch) -> list[int]:
    """The median progress on each objective after the last move."""
    endless = _with_counts(board, [_OUT_OF_REACH[goal.measure] for goal in board.objectives])
    chunks = iter_plays(endless, plays=_PLAYS, seed=board.seed, mode=Mode.DAILY, watch=watch)
    progress = np.sort(np.concatenate([chunk["progress"] for chunk in chunks]), axis=0)
    return [int(count) for count in progress[_PLAYS // 2, : len(board.objectives)]]


def _scaled(board: Level, typical: list[int], percent: int) -> Level:
    units = [_ROUNDED_TO.get(objective.type, 1) for objective in board.objectives]
    counts = [
        max(1, count * percent // (100 * unit)) * unit
        for count, unit in zip(typical, units, strict=True)
    ]
    return _with_counts(board, counts)


def _with_counts(board: Level, counts: list[int]) -> Level:
    pairs = zip(board.objectives, counts, strict=True)
    return replace(board, objectives=tuple(replace(goal, count=count) for goal, count in pairs))
