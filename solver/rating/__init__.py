"""How hard players would find a level. Importing this does not import Numba; `plays` does."""

from dataclasses import dataclass
from math import log
from typing import Any, NamedTuple

from tilewright.levels.pack.tiers import Tiers
from tilewright.solver.batch.stats import wilson

PLAYS = 500


class Coefficients(NamedTuple):
    """`python -m benchmarks.commercial FOLDER tiers` chooses them."""

    floor: float  # under the win rate: people get past what the crowd seldom wins
    choices: float  # the more swaps there are, the more of the good ones people miss
    waves: float  # cascades help people more than the win rate shows


FITTED = Coefficients(floor=0.1, choices=0.4, waves=0.6)
# These are not fitted. They keep the levels that are always or never won in order.
_CEILING, _SHORTFALL = 0.02, 0.25
_ORIGIN, _STEP = 55, 10  # so that most levels lie between 0 and 100
_MOST_ATTEMPTS = 1000  # that a prediction can tell from never


class Players(NamedTuple):
    """What a calibration predicts."""

    win_rate: float
    miss: float  # the calibration's, on average

    @property
    def attempts(self) -> float | None:
        return 1 / self.win_rate if self.win_rate * _MOST_ATTEMPTS >= 1 else None


@dataclass(frozen=True)
class Rating:
    """What the crowd's plays of a level measured, at its own budget."""

    plays: int
    wins: int
    near_misses: int  # losses that a few more moves win
    luck: float  # the share of the variance in the moves needed that skill does not explain
    fewest: float  # of the moves that any play needed, as a share of the budget
    most: float
    choices: float  # legal swaps and taps, a move
    waves: float  # a move
    players: Players | None = None  # given a calibration

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.plays)

    @property
    def attempts(self) -> float | None:
        """For a win, on average."""
        return self.plays / self.wins if self.wins else None

    @property
    def near_miss_share(self) -> float | None:
        return self.near_misses / (self.plays - self.wins) if self.wins < self.plays else None

    @property
    def difficulty(self) -> float:
        return self.difficulty_by(FITTED)

    def difficulty_by(self, weights: Coefficients) -> float:
        odds = (1 - self.win_rate + _CEILING) / (self.win_rate + weights.floor)
        margin = _SHORTFALL * log(max(1, self.fewest)) + log(min(1, self.most))
        board = weights.choices * log(self.choices) - weights.waves * log(self.waves)
        return round(_ORIGIN + _STEP * (log(odds) + margin + board), 2)

    def to_data(self, tiers: Tiers) -> dict[str, Any]:
        players = self.players and {
            "player_win_rate": self.players.win_rate,
            "player_attempts": self.players.attempts,
            "mean_miss": self.players.miss,
        }
        return {
            "difficulty": self.difficulty,
            "tier": tiers.of(self.difficulty).value,
            "plays": self.plays,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": self.interval,
            "attempts": self.attempts,
            "luck": self.luck,
            "near_misses": self.near_miss_share,
            **(players or {}),
        }
