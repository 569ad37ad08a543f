"""The ways in which a game can be limited and ended."""

import math
from dataclasses import replace
from enum import StrEnum

from tilewright.engine.level import Level

ENDLESS_START, ENDLESS_MOST, ENDLESS_DEEP_WAVES = 20, 40, 3
TIMED_SECONDS = 90
DAILY_MOVES = 28
EXTRA_MOVES = 5


class Mode(StrEnum):
    CAMPAIGN = "campaign"  # the level's own objectives and budget
    ENDLESS = "endless"
    TIMED = "timed"
    DAILY = "daily"
    RELAXED = "relaxed"


def extra_budget(level: Level) -> int:
    """What is offered after a loss: five moves, or the seconds that they would take."""
    return math.ceil(EXTRA_MOVES * level.pace)


def stars_earned(level: Level, score: int, extra: int) -> int:
    """By a win. One that took `extra` moves or seconds earns one at most."""
    return min(level.stars_for(score), 1 if extra else 3)


def under_mode(level: Level, mode: Mode) -> Level:
    """The level with the objectives and the budget that a mode gives it, and then no tutorial."""
    match mode:
        case Mode.ENDLESS:
            return replace(level, objectives=(), moves=ENDLESS_START, seconds=None, tutorial=())
        case Mode.TIMED:
            return replace(level, objectives=(), moves=None, seconds=TIMED_SECONDS, tutorial=())
        case Mode.DAILY:
            return replace(level, moves=DAILY_MOVES, seconds=None, tutorial=())
        case _:
            return level
