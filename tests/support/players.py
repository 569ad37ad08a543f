"""Simulated players and their telemetry, as we have no data from people.

None of them is a bot that a calibration measures, and they play other seeds than it does.
"""

import csv
import math
from collections.abc import Sequence
from pathlib import Path
from random import Random

from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch import iter_plays
from tilewright.solver.calibration.stored import Calibration, Term
from tilewright.solver.certificates import SOLVER_VERSION

SORTS = (*(BotSpec("novice", skill=skill) for skill in (0.1, 0.3, 0.7, 0.9)), BotSpec("greedy"))
AIMING = (*(BotSpec("player", skill=s) for s in (0.2, 0.4, 0.6, 1)), BotSpec("solver", futures=1))
MOST_ATTEMPTS = 8
_WON = list(Outcome).index(Outcome.WON)


def play_sessions(
    level: Level, players: int, seed: int, sorts: Sequence[BotSpec] = SORTS
) -> list[tuple[int, int]]:
    """Each player's attempts and wins. A player tries until the first win, or gives up."""
    random, sessions = Random(seed), []
    each = players // len(sorts)
    for number, bot in enumerate(sorts):
        chunks = iter_plays(level, plays=each * MOST_ATTEMPTS, seed=seed + number, bot=bot)
        results = (outcome == _WON for rows in list(chunks) for outcome in rows["outcome"])
        for _ in range(each):
            patience, attempts, won = random.randint(1, MOST_ATTEMPTS), 0, False
            while attempts < patience and not won:
                attempts, won = attempts + 1, next(results)
            sessions.append((attempts, int(won)))
    return sessions


def write_telemetry(path: Path, levels: list[Level], players: int, seed: int = 7000) -> None:
    """One row for each player and level. The levels are numbered from 1."""
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["player_id", "dt", "level", "num_attempts", "num_success"])
        for number, level in enumerate(levels, 1):
            for player, counts in enumerate(play_sessions(level, players, seed + 10 * number)):
                table.writerow([f"p{player}", "2026-03-01", number, *counts])


def flat_calibration(rate: float) -> Calibration:
    """It predicts that rate for every level."""
    odds, terms = math.log(rate / (1 - rate)), (Term(BotSpec("crowd"), 0, 0),)
    return Calibration(2, RULES_VERSION, SOLVER_VERSION, odds, terms, 10, 300, (0, 1), 0.03, 0.2)
