"""Single plays out of a batch, and what their scores suggest."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch import iter_plays
from tilewright.solver.bots.boards import Rows
from tilewright.solver.bots.bot import Bot
from tilewright.solver.watch import Watch

MOST_PLAYS = 100_000  # whose rows are all kept

NOTABLE = MEDIAN, LUCKIEST, NEAREST_MISS = "median", "luckiest", "nearest miss"

_OUTCOMES = list(Outcome)
_STAR_SHARES = (0.95, 0.5, 0.15)  # of the wins that earn one, two and three stars
_LEAST_WINS_FOR_STARS = 10


@dataclass(frozen=True)
class Play:
    index: int
    seed: int  # of its game
    outcome: Outcome
    moves: int
    score: int
    remaining: tuple[int, ...]  # for each objective

    @classmethod
    def of(cls, row: Any, level: Level) -> Self:
        return cls(
            int(row["index"]),
            int(row["seed"]),
            _OUTCOMES[row["outcome"]],
            int(row["moves"]),
            int(row["score"]),
            tuple(row["remaining"][: len(level.objectives)].tolist()),
        )


def require_objectives(level: Level) -> None:
    if not level.objectives:
        raise ValueError("the level has no objectives, so it cannot be won; add one")


def require_few(plays: int) -> None:
    if plays > MOST_PLAYS:
        raise ValueError(f"this keeps every play, and takes at most {MOST_PLAYS:,} of them")


def play_rows(
    level: Level, plays: int, seed: int, bot: Bot, threads: int | None, watch: Watch
) -> Rows:
    require_few(plays)
    chunks = iter_plays(level, plays=plays, seed=seed, bot=bot, threads=threads, watch=watch)
    return np.concatenate(list(chunks))


def ended(rows: Rows, outcome: Outcome) -> NDArray[np.bool_]:
    return np.asarray(rows["outcome"] == _OUTCOMES.index(outcome))


def lost(rows: Rows) -> NDArray[np.bool_]:
    return ended(rows, Outcome.LOST) | ended(rows, Outcome.EXPIRED)


def shortfall(rows: Rows, level: Level) -> NDArray[np.float64]:
    """For each play, the share of each objective that was still needed, averaged."""
    needed = np.array([max(1, level.needed(objective)) for objective in level.objectives])
    return np.asarray((rows["remaining"][:, : len(needed)] / needed).mean(axis=1))


def notable_plays(rows: Rows, level: Level) -> dict[str, Play]:
    """The median play, the luckiest and, if any was lost, the nearest miss."""
    won = ended(rows, Outcome.WON)
    # Best first: wins by their speed, and then the rest by how little they lacked.
    order = np.lexsort((-rows["score"], np.where(won, rows["moves"], shortfall(rows, level)), ~won))
    places = {MEDIAN: order[len(order) // 2], LUCKIEST: order[0]}
    if len(losses := order[lost(rows)[order]]):
        places[NEAREST_MISS] = losses[0]
    return {name: Play.of(rows[place], level) for name, place in places.items()}


def suggest_stars(rows: Rows) -> tuple[int, int, int] | None:
    """Round, rising thresholds that nearly all wins, half of them and the best reach."""
    scores = rows["score"][ended(rows, Outcome.WON)]
    if len(scores) < _LEAST_WINS_FOR_STARS:
        return None
    one, two, three = np.quantile(scores, [1 - share for share in _STAR_SHARES]).tolist()
    step = max(10, 10 ** math.floor(math.log10(max(1, three - one) / 5)))
    first = max(step, int(one // step) * step)
    second = max(first + step, round(two / step) * step)
    return first, second, max(second + step, round(three / step) * step)
