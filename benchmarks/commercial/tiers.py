"""Whether `difficulty` finds the levels that the publisher marked as hard."""

import csv
from collections.abc import Callable, Iterator
from itertools import product
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from benchmarks.commercial.game import Game
from benchmarks.figure import Figure
from tilewright.engine import Level
from tilewright.levels.pack.tiers import Tier, Tiers
from tilewright.solver import Watch, simulate
from tilewright.solver.campaign.rate import Rated, rate_each
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.rating import FITTED, Coefficients, Rating

FOLDS, RESAMPLES, SOLVER_PLAYS = 5, 1000, 10
_STEPS = (0, 0.2, 0.4, 0.6)
CANDIDATES = [Coefficients(*each) for each in product((0.05, 0.1, 0.2), _STEPS, (*_STEPS, 0.8))]

Scores, Flags = NDArray[np.float64], NDArray[np.bool_]


def auc(scores: Scores, hard: Flags) -> float:
    """The chance that a hard level scores above a normal one. A tie counts as half."""
    normal = np.sort(scores[~hard])
    below = np.searchsorted(normal, scores[hard]) + np.searchsorted(normal, scores[hard], "right")
    return float(below.mean() / (2 * len(normal)))


def tiers(game: Game) -> Iterator[Figure | str]:
    with (game.folder / "tiers.csv").open(newline="", encoding="utf-8") as file:
        labels = {int(line["number"]): line for line in csv.DictReader(file)}
    numbers, levels = zip(*game.levels(), strict=True)
    found: dict[int, Rated] = {}
    rate_each(len(levels), levels.__getitem__, found.__setitem__)
    yield from (f"{numbers[at]}: {why}" for at, why in found.items() if isinstance(why, str))
    rated = {at: each for at, each in sorted(found.items()) if isinstance(each, Rating)}
    solver: dict[int, float] = {}
    Workers().run(_by_the_solver, {at: levels[at] for at in rated}, solver.__setitem__, Watch())
    tier = np.array([labels[numbers[at]]["tier"] for at in rated])
    episode = np.array([int(labels[numbers[at]]["episode"]) for at in rated])
    hard, both = tier != "normal", np.isin(tier, ("normal", "hard"))

    def scores(figure: Callable[[Rating], float]) -> Scores:
        return np.array([figure(each) for each in rated.values()])

    def told(name: str, score: Scores, among: Flags, least: float | None = None) -> Figure:
        low, high = _interval(score[among], hard[among], episode[among])
        name = f"{name} ({low:.3f}-{high:.3f})"
        return Figure(name, auc(score[among], hard[among]), at_least=least)

    options = {each: scores(methodcaller("difficulty_by", each)) for each in CANDIDATES}

    def best(among: Flags) -> Coefficients:
        return max(options, key=lambda each: auc(options[each][among], hard[among]))

    held_out, fold = np.zeros(len(rated)), np.unique(episode, return_inverse=True)[1] % FOLDS
    for each in range(FOLDS):
        own = options[best(both & (fold != each))]
        # Other coefficients give another scale, so the folds are put together by rank.
        held_out[fold == each] = np.searchsorted(np.sort(own[fold != each]), own[fold == each])
        held_out[fold == each] /= (fold != each).sum()
    yield f"{both.sum():,} hard and normal levels; 95% intervals from resampling the episodes"
    yield told("AUC on episodes that it was not fitted on", held_out, both, 0.72)
    yield told("as shipped", options[FITTED], both, 0.72)
    yield told("as shipped, with the harder tiers too", options[FITTED], tier != "")
    yield f"shipped: {FITTED}; best here: {best(both)}"
    for name, score in {
        "the crowd's win rate": -scores(lambda it: it.win_rate),
        "the moves that its best play needs": scores(lambda it: it.fewest),
        f"the solver's win rate in {SOLVER_PLAYS} plays": -np.array([solver[at] for at in rated]),
        "fewer waves a move": -scores(lambda it: it.waves),
        "fewer swaps to choose from": -scores(lambda it: it.choices),
        "the move limit": np.array([levels[at].budget for at in rated], float),
    }.items():
        yield told(name, score, both)
    wins = 100 * scores(lambda it: it.win_rate)
    yield Figure("the crowd's median win rate", float(np.median(wins)), "%")
    for name in sorted(set(tier)):
        yield Figure(f"  on {name} levels", float(np.median(wins[tier == name])), "%")
    ours = np.array([Tiers().of(each) for each in options[FITTED]])
    for own_tier in Tier:
        if count := int((ours == own_tier).sum()):
            name = f"of {count:,} rated {own_tier}, the publisher calls hard or worse"
            yield Figure(name, 100 * float(hard[ours == own_tier].mean()), "%")


def _by_the_solver(level: Level, threads: int, watch: Watch) -> float:
    return simulate(level, plays=SOLVER_PLAYS, threads=threads, watch=watch).win_rate


def _interval(scores: Scores, hard: Flags, episode: NDArray[np.int64]) -> tuple[float, float]:
    dice, groups = np.random.default_rng(0), [np.flatnonzero(episode == it) for it in set(episode)]
    drawn = dice.integers(len(groups), size=(RESAMPLES, len(groups)))
    picks = (np.concatenate([groups[each] for each in draw]) for draw in drawn)
    low, high = np.percentile([auc(scores[each], hard[each]) for each in picks], (2.5, 97.5))
    return float(low), float(high)
