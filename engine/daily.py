"""The Daily board: a pure function of the UTC date. solver.daily sizes its objectives."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import TypeVar

from tilewright.engine.grid import Cell
from tilewright.engine.level import (
    DEALT,
    HOLE,
    MAX_SEED,
    CoreSupply,
    Goal,
    Level,
    Objective,
)
from tilewright.engine.mode import DAILY_MOVES

T = TypeVar("T")

_SIDE = 8
_KINDS = "ROYGBPTV"
# Holes in the top left quarter; the other three quarters mirror it.
_OUTLINES: tuple[tuple[tuple[int, int], ...], ...] = (
    (),
    ((0, 0),),
    ((0, 0), (0, 1), (1, 0)),
    ((0, 3),),
    ((3, 0),),
    ((3, 3),),
    ((0, 0), (0, 3)),
    ((1, 1),),
)
_THIRD_GOALS = (Goal.CORES, Goal.CHARGES, Goal.SCORE)


def utc_day(moment: datetime) -> date:
    """The day whose Daily is on at this moment, in any time zone."""
    return moment.astimezone(UTC).date()


def daily_board(day: date) -> Level:
    """The day's level, with every objective's count still 1."""
    quarter = _pick(day, "outline", _OUTLINES)
    last = _SIDE - 1
    holes = {Cell(row, col) for r, c in quarter for row in (r, last - r) for col in (c, last - c)}
    shuffled = sorted(_KINDS, key=lambda kind: _number(day, f"kind {kind}"))
    kinds = shuffled[: _pick(day, "kinds", (5, 6, 6))]
    third = _pick(day, "goal", _THIRD_GOALS)
    return Level(
        board=tuple(
            "".join(HOLE if Cell(row, col) in holes else DEALT for col in range(_SIDE))
            for row in range(_SIDE)
        ),
        moves=DAILY_MOVES,
        name=f"Daily {day.isoformat()}",
        kinds="".join(kind for kind in _KINDS if kind in kinds),
        cores=CoreSupply(total=DAILY_MOVES) if third is Goal.CORES else None,
        objectives=(
            Objective(Goal.COLLECT, 1, kinds[0]),
            Objective(Goal.COLLECT, 1, kinds[1]),
            Objective(third, 1),
        ),
        seed=_number(day, "seed") & MAX_SEED,
    )


def _number(day: date, purpose: str) -> int:
    """Unlike hash() and random, SHA-256 is the same on every platform and Python version."""
    digest = hashlib.sha256(f"{day.isoformat()} {purpose}".encode("ascii")).digest()
    return int.from_bytes(digest[:8], "big")


def _pick(day: date, purpose: str, choices: Sequence[T]) -> T:
    return choices[_number(day, purpose) % len(choices)]
