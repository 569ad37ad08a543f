"""Attempts for tests of saves, logs and the game."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from tilewright.engine import Level, Outcome, Swap
from tilewright.engine.identity import play_hash
from tilewright.engine.mode import Mode
from tilewright.levels import load
from tilewright.levels.attempts import Attempt

DATA = Path(__file__).parent.parent / "data"
CONSERVATORY = load(DATA / "levels" / "conservatory.json")
WINNING_SWAP = Swap.parse("r3c3-r3c4")


def attempt_at(level: Level = CONSERVATORY, mode=Mode.CAMPAIGN, **fields):
    started = datetime(2027, 3, 14, 12, tzinfo=UTC)
    fresh = Attempt(
        id="a", level=level, level_hash=play_hash(level), mode=mode, seed=1, started=started
    )
    return replace(fresh, **fields)


def won_attempt(level: Level = CONSERVATORY, **fields):
    won = {"route": (WINNING_SWAP,), "times": (2.5,), "outcome": Outcome.WON, "score": 180}
    return attempt_at(level, **{"pack": "p", "file": "1.json", "met": 1} | won | fields)
