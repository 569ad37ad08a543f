"""What a learner is paid for."""

from enum import StrEnum


class Reward(StrEnum):
    WORTH = "worth"  # 0.01 for each unit of worth cleared, cascades included
    PROGRESS = "progress"  # the share of the objectives that a move completes; 1 in all for a win
