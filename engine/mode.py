"""The ways in which a game can be limited and ended."""

from enum import StrEnum

ENDLESS_START, ENDLESS_MOST, ENDLESS_DEEP_WAVES = 20, 40, 3
TIMED_SECONDS = 90
DAILY_MOVES = 28


class Mode(StrEnum):
    CAMPAIGN = "campaign"  # the level's own objectives and budget
    ENDLESS = "endless"
    TIMED = "timed"
    DAILY = "daily"
    RELAXED = "relaxed"
