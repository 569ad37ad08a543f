import numpy as np
import pytest

from tilewright.solver.tuner.search import nearest_notch


def search(rates, start, target, seed, plays=1000):
    """On a dial whose true win rates are known."""
    random, played = np.random.default_rng(seed), []

    def play(notch, first, count):
        assert 0 <= first < first + count <= plays
        played.append(count)
        return int(random.binomial(count, rates[notch]))

    return nearest_notch(play, len(rates), start, 8, target, plays).notch, sum(played)


@pytest.mark.parametrize("target", [0.1, 0.5, 0.7, 0.95])
@pytest.mark.parametrize("start", [0, 300, 1999])
def test_it_lands_near_the_target_from_anywhere_in_few_plays(start, target):
    rates = 1 / (1 + np.exp(np.clip((np.arange(2000) - 320) / 12, -50, 50)))
    found = [search(rates, start, target, seed) for seed in range(40)]
    assert np.mean([abs(rates[notch] - target) <= 0.04 for notch, _ in found]) >= 0.9
    assert np.mean([plays for _, plays in found]) < 3500


def test_a_coarse_dial_gives_the_nearer_side():
    assert search([0.99, 0.8, 0.4, 0.1], 3, 0.68, 0)[0] == 1


@pytest.mark.parametrize(("rate", "end"), [(1.0, 499), (0.0, 0)])
def test_a_dial_that_never_crosses_the_target_ends_soon(rate, end):
    notch, plays = search([rate] * 500, 250, 0.5, 0)
    assert notch == end
    assert plays < 500
