"""The ways in which a game can be limited and ended."""

from dataclasses import replace
from enum import StrEnum

from tilewright.engine.level import Level

ENDLESS_START, ENDLESS_MOST, ENDLESS_DEEP_WAVES = 20, 40, 3
TIMED_SECONDS = 90
DAILY_MOVES = 28


class Mode(StrEnum):
    CAMPAIGN = "campaign"  # the level's own objectives and budget
    ENDLESS = "endless"
    TIMED = "timed"
    DAILY = "daily"
    RELAXED = "relaxed"


def under_mode(level: Level, mode: Mode) -> Level:
    """The level with the objectives and the budget that a mode gives it."""
    match mode:
        case Mode.ENDLESS:
            return replace(level, objectives=(), moves=ENDLESS_START, seconds=None)
        case Mode.TIMED:
            return replace(level, objectives=(), moves=None, seconds=TIMED_SECONDS)
        case Mode.DAILY:
            return replace(level, moves=DAILY_MOVES, seconds=None)
        case _:
            return level
