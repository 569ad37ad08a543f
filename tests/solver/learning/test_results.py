import csv
from dataclasses import replace

import numpy as np
import pytest

from tilewright.levels import load
from tilewright.solver.learning.methods import METHODS
from tilewright.solver.learning.results.comparison import (
    Entrant,
    compare,
    reference_entrant,
    summarise,
)
from tilewright.solver.learning.results.curves import smooth
from tilewright.solver.learning.results.table import save_csv
from tilewright.solver.learning.rewards import Reward

from support.lab import BENCHMARK, TINY


def test_the_heuristics_reproduce_the_benchmark():
    entrants = [reference_entrant("simple"), reference_entrant("greedy")]
    result = compare(entrants, [load(BENCHMARK)], Reward.WORTH, episodes=500)
    assert [each.best.mean for each in result.standings] == pytest.approx([37.1, 34.2], abs=0.25)
    assert result.verdicts() == ["ahead of Simple heuristic", ""]


@pytest.mark.parametrize(("seeds", "luck_of_training"), [(1, 0), (3, 2)])
def test_intervals_hold_the_true_mean_95_times_in_100(seeds, luck_of_training):
    chance, held = np.random.default_rng(0), 0
    by_level = np.array([-50, 0, 50])[:, None]
    for _ in range(1000):
        by_seed = luck_of_training * chance.normal(size=(seeds, 1, 1))
        rewards = by_level + by_seed + chance.normal(size=(seeds, 3, 80))
        low, high = summarise(rewards, rewards > 0).interval
        held += low < 0 < high
    assert 930 <= held <= 975


def test_equals_are_only_noise_apart_and_names_stay_text(tmp_path):
    entrants = [Entrant(title, METHODS["simple"]) for title in ("=1+1", "Twin")]
    result = compare(entrants, [TINY, replace(TINY, moves=9)], Reward.PROGRESS, episodes=40)
    save_csv(result, tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        first, _ = csv.DictReader(file)
    assert (first["title"], first["verdict"]) == ("'=1+1", "only noise apart from Twin")
    assert first["episodes"] == "40"
    assert float(first["best_low"]) < float(first["best"]) < float(first["best_high"])


def test_smoothing_keeps_a_level_curve_and_damps_a_jump():
    smoothed = smooth(np.array([5.0] * 50 + [10.0]))
    assert smoothed == pytest.approx([5] * 50 + [6], abs=1e-3)
