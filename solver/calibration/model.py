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
_SHUFFLES = 1999
_LEVELS_AT_ONCE = 200_000  # over all the shuffles in memory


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

    def rates(self, efforts: Sequence[Effort], budgets: Sequence[int]) -> Floats:
        """One level's win rate at each budget."""
        figures = np.array([figures_of(efforts, budget) for budget in budgets])
        return np.minimum(self.predict(figures), ceiling_of(efforts))


def fit(figures: Floats, attempts: Floats, wins: Floats) -> Model:
    """Weighted least squares on the log-odds, with no coefficient below zero."""
    log_odds, weights = _observed(attempts, wins)
    (coefficients,), _ = _fit_each(figures[None], log_odds, weights)
    intercept = weights @ (log_odds - figures @ coefficients)
    return Model(float(intercept), tuple(coefficients.tolist()))


def chance_of(figures: Floats, attempts: Floats, wins: Floats) -> float:
    """How often the same results fit as well when they are dealt to the levels at random."""
    log_odds, weights = _observed(attempts, wins)
    _, (own,) = _fit_each(figures[None], log_odds, weights)
    random, levels = np.random.default_rng(0), len(figures)
    at_once, as_good = max(1, _LEVELS_AT_ONCE // levels), 0
    for done in range(0, _SHUFFLES, at_once):
        orders = np.tile(np.arange(levels), (min(at_once, _SHUFFLES - done), 1))
        _, explained = _fit_each(figures[random.permuted(orders, axis=1)], log_odds, weights)
        as_good += int((explained >= own * (1 - 1e-9)).sum())
    return (as_good + 1) / (_SHUFFLES + 1)


def _observed(attempts: Floats, wins: Floats) -> tuple[Floats, Floats]:
    """Each level's log-odds of a win, and its share of the weight."""
    won, lost = wins + 0.5, attempts - wins + 0.5
    weights = 1 / (1 / won + 1 / lost + _LEVEL_SCATTER**2)
    return np.log(won / lost), weights / weights.sum()


def _fit_each(tables: Floats, log_odds: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """For each table of figures, the coefficients and the variance that they explain."""
    centred = tables - (weights @ tables)[:, None]
    scale = np.sqrt(weights @ centred**2).clip(1e-9)
    standard = centred / scale[:, None]
    weighted, width = standard.transpose(0, 2, 1) * weights, tables.shape[2]
    gram = weighted @ standard + _RIDGE * np.eye(width)
    moment = weighted @ (log_odds - weights @ log_odds)

    # With so few figures, trying every subset solves the constrained problem exactly.
    best, explained = np.zeros_like(moment), np.zeros(len(tables))
    for size in range(1, width + 1):
        for used in map(list, combinations(range(width), size)):
            trial = np.zeros_like(moment)
            solved = np.linalg.solve(gram[:, used][..., used], moment[:, used, None])
            trial[:, used] = solved[..., 0]
            gain = (trial * moment).sum(axis=1)
            better = (trial.min(axis=1) >= 0) & (gain > explained)
            best[better], explained[better] = trial[better], gain[better]
    return best / scale, explained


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
