"""Levels whose rules look at the budget, and boosters as a condition of a measurement."""

from dataclasses import replace

import pytest

from tilewright.engine import Flow, Game, Outcome, Spawn, Supply
from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level, Objective, Rules
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.solver import BotSpec, Cancelled, Watch, balance, simulate
from tilewright.solver.analysis.analyse import analyse
from tilewright.solver.batch import play_seed, replay
from tilewright.solver.batch.results import in_moves
from tilewright.solver.boosters import boosters_named
from tilewright.solver.calibration.efforts import measure_efforts
from tilewright.solver.checks.played import trial

from support.small_levels import with_a_winning_bonus

PLAIN = Level(("?????",) * 5, 6, kinds="ROYGB", objectives=(Objective(Goal.COLLECT, 12, "R"),))
CLOCKS = CLASSIC.with_elements(Element("clock", Layer.MARK, gives=3))
WITH_CLOCKS = place(
    replace(PLAIN, rulebook=CLOCKS), *(Placed("clock", Cell(2, col)) for col in (1, 2, 3))
)
LEVELS = {
    "bonus": with_a_winning_bonus(),
    "limit": replace(PLAIN, rules=Rules(ends="limit")),
    "gifts": WITH_CLOCKS,
    "timed gifts": replace(WITH_CLOCKS, moves=None, seconds=20),
}


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_balance_finds_what_simulate_does_at_each_budget(level):
    def rate(budget, plays=50, first=0):
        return simulate(level, plays=plays, first=first, budget=budget, bot="greedy").win_rate

    found = balance(level, 0.6, plays=50, bot="greedy")
    curve = found.curve
    assert found.win_rate == rate(found.budget, first=50)
    assert curve.rates == tuple(map(rate, curve.budgets, curve.played))
    step = 3 if level.timed else 1
    every = range(step, found.budget + 3 * step, step)
    assert found.budget == min(every, key=lambda budget: abs(rate(budget) - 0.6))
    assert balance(found.apply(level), 0.6, plays=50, bot="greedy") == found


def test_a_search_reports_progress_stops_when_told_and_gives_up():
    level, shares = LEVELS["bonus"], []
    balance(level, 0.6, plays=40, bot="random", watch=Watch(lambda done, _: shares.append(done)))
    assert shares == sorted(shares) and shares[-1] == 1
    watch = Watch(lambda *_: watch.cancel())
    with pytest.raises(Cancelled):
        balance(level, 0.6, bot="random", watch=watch)
    hopeless = replace(level, objectives=(level.objectives[0], Objective(Goal.SCORE, 10**9)))
    found = balance(hopeless, 0.6, bot="random")
    assert (found.reachable, found.curve.budgets[-1], found.best_rate) == (False, 200, 0)


def test_the_analysis_and_calibration_play_each_budget():
    level = LEVELS["bonus"]
    plays = [simulate(level, plays=60, bot="greedy", budget=n) for n in range(1, 14)]
    own = plays[level.budget - 1]
    analysis = analyse(level, plays=60, bot="greedy", others=())
    assert (analysis.players[0].win_rate, analysis.rows["score"].sum()) == (
        own.win_rate,
        own.total_score,
    )
    # More moves only add to this bonus, so they lose no seed.
    assert analysis.wins + analysis.rescued == plays[level.budget + 4].wins
    (effort,) = measure_efforts(level, [BotSpec("greedy")], 60, 0, None, Watch())
    half = next(each.level.budget for each in plays if each.win_rate >= 0.5)
    assert half - 1 < effort.typical <= half


def test_a_batch_plays_the_moves_that_elements_give():
    level = WITH_CLOCKS.with_budget(2)
    analysis, games = analyse(level, plays=12, bot="greedy", others=()), []
    for index in range(12):
        games.append(Game(level, play_seed(0, index)))
        assert all(map(games[-1].advance, replay(level, "greedy", games[-1].seed)))
    assert analysis.rows["moves"].tolist() == [game.moves_played for game in games]
    assert max(analysis.rows["moves"]) > 2 and Outcome.PLAYING not in analysis.outcomes
    spare = [game.moves_left for game in games if game.outcome is Outcome.WON]
    assert [n for n, wins in enumerate(analysis.moves_left) for _ in range(wins)] == sorted(spare)


@pytest.mark.parametrize("name", ["gifts", "timed gifts"])
def test_a_game_that_gifts_keep_going_is_cut_off(name):
    clocks = Spawn(supplies=(Supply("clock", chance=1),))
    endless = replace(
        LEVELS[name], objectives=(), flow=Flow(spawns={Cell(0, col): clocks for col in range(5)})
    )
    played = simulate(endless, plays=1, bot="random")
    assert played.outcomes == {Outcome.PLAYING: 1}
    assert trial(endless, 4, Watch()).moves == 4 * endless.moves_in(endless.budget)
    if endless.timed:
        assert simulate(in_moves(endless, 9), plays=1, bot="random").moves_played == 9


def test_boosters_go_by_id_or_name_and_certify_nothing():
    level = PLAIN.under(PRESETS["modern"])
    named = boosters_named(level, ["Bomb", "burst", "light-ball", "rocket", "column rocket"])
    assert named == ("burst", "burst", "prism", "row_beam", "column_beam")
    with pytest.raises(ValueError, match=r"no charge 'bom'.*did you mean 'bomb'"):
        simulate(level, boosters=["bom"])
    with pytest.raises(ValueError, match="at most 16 boosters, not 17"):
        simulate(level, boosters=["bomb"] * 17)
    found = balance(level, 0.6, plays=50, bot="greedy", boosters=["bomb"])
    same = level.with_boosters("burst").with_budget(found.budget)
    assert found.win_rate == simulate(same, plays=50, first=50, bot="greedy").win_rate
    with pytest.raises(ValueError, match="with boosters does not certify"):
        found.apply(level)
