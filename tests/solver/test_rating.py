"""Ratings, against plain batches of the crowd and against what must make a level harder."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tilewright.engine import Goal, Level, Objective, Rules
from tilewright.levels.pack.tiers import Tier, Tiers
from tilewright.solver import simulate
from tilewright.solver.rating import Rating
from tilewright.solver.rating.plays import rate

PLAYS = 100


def collect(count, moves=15, **more):
    goal = Objective(Goal.COLLECT, count, "R")
    return Level(("???????",) * 7, moves, kinds="ROYGB", objectives=(goal,), **more)


LEVELS = {
    "plain": collect(40),
    "timed": replace(collect(40), moves=None, seconds=37),
    "played to its limit": collect(40, rules=Rules(ends="limit")),
}


@pytest.mark.parametrize("name", LEVELS)
def test_its_rates_are_those_of_the_crowd_at_the_budget_and_five_moves_later(name):
    level = LEVELS[name]
    own = simulate(level, plays=PLAYS, seed=4, bot="crowd")
    moves = level.moves_in(level.budget) + 5
    later = simulate(replace(level, moves=moves, seconds=None), plays=PLAYS, seed=4, bot="crowd")
    rating = rate(level, plays=PLAYS, seed=4)
    assert 0 < own.wins < later.wins
    assert (rating.wins, rating.attempts) == (own.wins, PLAYS / own.wins)
    assert rating.near_miss_share == (later.wins - own.wins) / (PLAYS - own.wins)


def test_threads_do_not_change_it_and_the_seed_does():
    one, three = (rate(collect(40), plays=PLAYS, threads=n) for n in (1, 3))
    assert one == three != rate(collect(40), plays=PLAYS, seed=1)


@pytest.mark.parametrize("rules", [Rules(), Rules(ends="limit")])
def test_asking_for_more_is_harder_even_where_every_play_ends_alike(rules):
    ratings = [rate(collect(n, rules=rules), plays=PLAYS) for n in (1, 5, 30, 50, 300, 900, 9000)]
    assert [each.win_rate for each in ratings[:2] + ratings[-3:]] == [1, 1, 0, 0, 0]
    assert all(a.difficulty < b.difficulty for a, b in pairwise(ratings))
    assert ratings[0].near_miss_share is ratings[-1].attempts is None


def test_more_moves_are_easier():
    ratings = [rate(collect(60, moves), plays=PLAYS) for moves in (2, 4, 15, 25, 70, 140)]
    assert all(a.difficulty > b.difficulty for a, b in pairwise(ratings))


def test_a_name_and_an_unused_element_change_nothing():
    level = collect(40)
    assert rate(replace(level, name="9999 nightmare"), plays=20) == rate(level, plays=20)


def test_luck_evens_out_over_a_long_level():
    short, long = (rate(collect(n, moves), plays=300).luck for n, moves in ((6, 10), (400, 180)))
    assert 0 < long < short - 0.2 < 0.8


def test_a_level_that_cannot_be_won_by_definition_is_refused():
    with pytest.raises(ValueError, match="no objectives"):
        rate(replace(collect(1), objectives=()))


def test_the_formula_of_the_manual():
    """55 + 10 (ln (0.82 / 0.3) + 0.4 ln 9 - 0.6 ln 2)."""
    rating = Rating(100, 20, 0, 1, fewest=0.5, most=2, choices=9, waves=2)
    assert rating.difficulty == pytest.approx(55 + 10.055 + 8.789 - 4.159, abs=0.01)


def test_a_tier_begins_at_its_bound():
    tiers = [Tiers(10, 20, 30).of(each) for each in (9.9, 10, 19.9, 20, 30)]
    assert tiers == [Tier.EASY, Tier.NORMAL, Tier.NORMAL, Tier.HARD, Tier.VERY_HARD]
