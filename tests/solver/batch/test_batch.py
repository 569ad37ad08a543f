import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tilewright.engine import Game, Level, Mode, Outcome
from tilewright.engine.level import Goal, Objective, Refill
from tilewright.levels import load
from tilewright.solver import BotSpec, Cancelled, Watch, balance, simulate
from tilewright.solver.batch import iter_plays, replay
from tilewright.solver.batch.results import Curve
from tilewright.solver.batch.stats import paired_difference, wilson
from tilewright.solver.batch.survey import survey
from tilewright.solver.certificates import Standing, standing

LEVELS = Path(__file__).parents[2] / "data" / "levels"
COLLECT, JELLY = load(LEVELS / "bench-collect.json"), load(LEVELS / "bench-jelly.json")


def rows_of(level, **options):
    return np.concatenate(list(iter_plays(level, **options)))


@pytest.mark.parametrize(
    "bot", ["solver", "random", "greedy", "novice", "peek", BotSpec("mcts", rollouts=8)]
)
def test_results_are_equal_on_any_threads_and_in_any_parts(bot):
    whole = simulate(JELLY, plays=40, bot=bot, threads=1)
    assert whole == simulate(JELLY, plays=40, bot=bot, threads=2)
    assert whole == simulate(JELLY, plays=9, bot=bot) + simulate(JELLY, plays=31, first=9, bot=bot)
    assert whole != simulate(JELLY, plays=40, bot=bot, seed=1)


@pytest.mark.parametrize("bot", ["solver", "novice"])
def test_a_batch_play_is_the_game_that_a_player_would_have(bot):
    for row in rows_of(JELLY, plays=4, bot=bot):
        game = Game(JELLY, row["seed"])
        assert all(game.advance(swap) for swap in replay(JELLY, bot, row["seed"]))
        assert (game.position.score, game.moves_played) == (row["score"], row["moves"])


def test_random_play_matches_the_independent_figures():
    rows = rows_of(load(LEVELS / "bench-plain.json"), plays=1000, bot="random")
    moves = rows["moves"].sum()
    assert rows["tiles"].sum() / moves == pytest.approx(4.75, abs=0.02)
    assert rows["choices"].sum() / moves == pytest.approx(8.9, abs=0.1)
    assert rows["reshuffles"].sum() / moves == pytest.approx(0.0015, abs=0.0002)


def test_a_mirrored_obstacle_level_is_as_hard():
    board = ("????????", "?##?????", "??????%?", "2???#???", "33??????", "???##?1?", "????????")
    goals = Objective(Goal.CRATES), Objective(Goal.COLLECT, 15, "R")
    level = Level(board, 34, kinds="ROYGB", objectives=goals)
    mirrored = replace(level, board=tuple(row[::-1] for row in board))
    rates = [
        simulate(each, plays=8000, bot="greedy", budget=22).win_rate for each in (level, mirrored)
    ]
    assert 0.2 < rates[0] < 0.8
    assert rates[0] == pytest.approx(rates[1], abs=3 * (0.5 / 8000) ** 0.5)


def test_broken_plays_are_reported_apart_from_losses():
    result = simulate(load(LEVELS / "conservatory.json"), plays=400, bot="random")
    assert result.outcomes.keys() == {Outcome.WON, Outcome.LOST, Outcome.QUEUE_EMPTY}
    assert result.outcomes[Outcome.QUEUE_EMPTY] == pytest.approx(200, abs=30)


def test_endless_and_timed_are_bounded():
    assert simulate(COLLECT, plays=3, mode=Mode.TIMED).moves_played == 3 * 30
    assert (
        simulate(
            replace(COLLECT, kinds="ROYG"), plays=1, bot="greedy", mode=Mode.ENDLESS
        ).moves_played
        == 2000
    )


def test_cancelling_stops_the_workers_in_the_middle_of_a_play():
    watch, threads = Watch(), threading.active_count()
    timer = threading.Timer(0.1, watch.cancel)
    timer.start()
    with pytest.raises(Cancelled):
        simulate(Level(("?" * 16,) * 16, 100_000), bot="mcts", watch=watch)
    timer.join()
    assert threading.active_count() == threads


def test_the_curve_equals_replaying_at_each_budget():
    curve = simulate(COLLECT, plays=100, budget=40).curve
    for budget in (15, 22, 29):
        assert curve.rate_at(budget) == simulate(COLLECT, plays=100, budget=budget).win_rate


@pytest.mark.parametrize(("target", "budget"), [(0.01, 3), (0.5, 3), (0.61, 5), (1, 6)])
def test_closest_is_the_smallest_budget_that_ever_wins(target, budget):
    assert Curve(10, (1, 2, 3, 4, 5, 6, 7), (0, 0, 5, 5, 7, 9, 9)).closest(target) == budget


def test_balance_picks_the_closest_budget_and_confirms_it_on_other_plays():
    shares, curves = [], []
    watch = Watch(lambda done, _: shares.append(done))
    result = balance(COLLECT, 0.7, plays=300, watch=watch, on_curve=curves.append)
    misses = [
        abs(simulate(COLLECT, plays=300, budget=result.budget + step).win_rate - 0.7)
        for step in (0, -1, 1)
    ]
    assert misses[0] == min(misses)
    fresh = simulate(COLLECT, plays=300, first=300, budget=result.budget)
    assert result.win_rate == pytest.approx(fresh.win_rate, abs=1e-6)
    assert (shares == sorted(shares), shares[-1], curves[-1]) == (True, 1, result.curve)


def test_balance_finds_seconds_for_a_timed_level():
    timed = replace(COLLECT, moves=None, seconds=5)
    moves = balance(COLLECT, 0.6, plays=40).budget
    assert balance(timed, 0.6, plays=40).apply(timed).seconds == 3 * moves


def test_a_bound_of_the_search_is_never_a_budget():
    never = balance(replace(COLLECT, refill=Refill(weights={"R": 0})), 0.7)
    assert (never.reachable, never.budget, never.best_rate) == (False, None, 0)
    slow = replace(COLLECT, objectives=(Objective(Goal.COLLECT, 175, "R"),))
    partly = balance(slow, 0.95, plays=200, bot="random")
    assert not partly.reachable and 0.05 < partly.win_rate < 0.9
    trivial = balance(replace(COLLECT, objectives=(Objective(Goal.SCORE, 1),)), 0.5, plays=40)
    assert not trivial.reachable and "first move" in trivial.reason


def test_a_certificate_goes_stale_with_play_and_not_with_a_rename():
    result = balance(COLLECT, 0.7, plays=40)
    level = result.apply(replace(COLLECT, name="Renamed"))
    assert standing(COLLECT) is Standing.NONE
    assert standing(replace(level, name="Again"), 0.7, BotSpec()) is Standing.FRESH
    older = replace(level, certificate=replace(level.certificate, solver_version=0))
    for stale in (replace(level, kinds="ROYGB"), level.with_budget(99), older):
        assert standing(stale) is Standing.STALE
    assert standing(level, 0.6) is standing(level, bot=BotSpec(futures=9)) is Standing.STALE
    with pytest.raises(ValueError, match="changed"):
        result.apply(replace(COLLECT, kinds="ROYGB"))


def test_intervals_match_published_examples():
    # Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_paired_interval_covers_the_true_difference():
    draws = np.random.default_rng(0).multinomial(200, [0.15, 0.1, 0.75], 2000)
    ends = [paired_difference(a, b, 200)[1:] for a, b, _ in draws]
    assert np.mean([low <= 0.05 <= high for low, high in ends]) == pytest.approx(0.95, abs=0.02)


def test_a_survey_follows_the_same_plays():
    found, rows = survey(JELLY.with_budget(8), plays=30), rows_of(JELLY, plays=30, budget=8)
    assert found.floors_left.sum() == rows["remaining"].sum()
    assert found.progress[-1, 0] == pytest.approx(rows["progress"][:, 0].mean())
    assert found.waves @ np.arange(len(found.waves)) == rows["waves"].sum()
    assert found.choices @ np.arange(len(found.choices)) == rows["choices"].sum()
    assert found.cleared[4, 4] == 0 < found.cleared[4, 3]
