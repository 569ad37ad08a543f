"""What a mode makes of a level's objectives and budget, for showing them. No Qt."""

from tilewright.engine.events import Move
from tilewright.engine.level import Level, Objective
from tilewright.engine.mode import Mode, under_mode

SCORE_MODES = frozenset({Mode.ENDLESS, Mode.TIMED})


def time_limit(level: Level, mode: Mode) -> int | None:
    return None if mode is Mode.RELAXED else under_mode(level, mode).seconds


def objectives_of(level: Level, mode: Mode) -> tuple[Objective, ...]:
    return under_mode(level, mode).objectives


def moves_during(move: Move) -> int | None:
    """The moves left while its waves play, before any are won back or given."""
    if move.moves_left is None:
        return None
    return move.moves_left - move.refund - move.gained
