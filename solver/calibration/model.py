"""The fit from the bots' effort on a level to its players' win rate.

A bot's win rate is useless where it is 0% or 100%, as the solver's is on most levels made for
people. So the model reads how far the budget lies above what each bot typically needs. No
coefficient may be negative, which keeps more moves from ever predicting fewer wins.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_FOLDS = 10
_MOST_FOR_LEAVE_ONE_OUT = 50
_RIDGE = 0.02
_LEVEL_SCATTER = 0.2  # in log-odds: what no number of attempts takes out of a level's error
_MOST_SPREADS = 8.0


@dataclass(frozen=True)
class Effort:
    """What one bot needs to win a level, in the level's unit."""

    typical: float  # the budget at which it wins half its plays
    spread: float  # the standard deviation of that budget's logarithm from play to play
    expired: float = 0.0  # the share of its plays that a countdown ends, whatever the budget

    def figures(self, budget: float) -> tuple[float, float]:
        """The budget's slack, and the same in units of the level's own luck."""
        slack = math.log(budget / self.typical)
        return slack, max(-_MOST_SPREADS, min(_MOST_SPREADS, slack / self.spread))


def ceiling_of(efforts: Sequence[Effort]) -> float:
    """No budget stops a countdown, and players are not expected to do better than the best bot."""
    return 1 - min(effort.expired for effort in efforts)


def figures_of(efforts: Sequence[Effort], budget: float) -> list[float]:
    return [figure for effort in efforts for figure in effort.figures(budget)]


@dataclass(frozen=True)
class Model:
    intercept: float
    coefficients: tuple[float, ...]

    def predict(self, figures: Floats) -> Floats:
        """A win rate for each row of figures."""
        log_odds = self.intercept + figures @ np.array(self.coefficients)
        return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def fit(figures: Floats, attempts: Floats, wins: Floats) -> Model:
    """Weighted least squares on the log-odds, with no coefficient below zero."""
    won, lost = wins + 0.5, attempts - wins + 0.5
    log_odds = np.log(won / lost)
    weights = 1 / (1 / won + 1 / lost + _LEVEL_SCATTER**2)
    weights /= weights.sum()
    centre, mean = weights @ figures, weights @ log_odds
    scale = np.sqrt(weights @ (figures - centre) ** 2).clip(1e-9)
    standard = (figures - centre) / scale
    gram = (standard.T * weights) @ standard + _RIDGE * np.eye(len(centre))
    moment = (standard.T * weights) @ (log_odds - mean)

    # With so few figures, trying every subset solves the constrained problem exactly.
    best = np.zeros(len(centre))
    for size in range(1, len(centre) + 1):
        for used in map(list, combinations(range(len(centre)), size)):
            trial = np.zeros(len(centre))
            trial[used] = np.linalg.solve(gram[np.ix_(used, used)], moment[used])
            if trial.min() >= 0 and trial @ moment > best @ moment:
                best = trial
    coefficients = best / scale
    return Model(float(mean - centre @ coefficients), tuple(coefficients.tolist()))


def cross_validate(figures: Floats, attempts: Floats, wins: Floats) -> tuple[Floats, Floats]:
    """Each level as predicted without it: by the model, and by the other levels' average."""
    levels = len(attempts)
    folds = np.arange(levels) % (levels if levels <= _MOST_FOR_LEAVE_ONE_OUT else _FOLDS)
    predicted, average = np.empty(levels), np.empty(levels)
    for fold in range(folds.max() + 1):
        out = folds == fold
        predicted[out] = fit(figures[~out], attempts[~out], wins[~out]).predict(figures[out])
        average[out] = np.mean(wins[~out] / attempts[~out])
    return predicted, average
