from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tilewright.engine import Game, Outcome
from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Objective
from tilewright.solver import Cancelled, Watch, simulate
from tilewright.solver.analysis.analyse import analyse
from tilewright.solver.analysis.compare import compare
from tilewright.solver.analysis.findings import findings
from tilewright.solver.analysis.places import Heat
from tilewright.solver.batch import play_seed, replay
from tilewright.solver.bots.bot import Bot

from support.small_levels import COLLECT, MIXED

PLAYS = 60
NOVICE = (BotSpec("novice"),)


@pytest.fixture(scope="module")
def analysis():
    return analyse(MIXED, plays=PLAYS, others=NOVICE)


@pytest.fixture(scope="module")
def games():
    """The same plays, one recorded move at a time."""
    played = []
    for index in range(PLAYS):
        game = Game(MIXED, play_seed(0, index))
        played.append((game, [game.play(swap) for swap in replay(MIXED, "solver", game.seed)]))
    return played


def ending(games, outcome):
    return [game for game, _ in games if game.outcome is outcome]


def test_margins_are_those_of_the_plays(analysis, games):
    spare = Counter(game.moves_left for game in ending(games, Outcome.WON))
    assert 0 < analysis.wins == spare.total() < PLAYS
    assert {left: n for left, n in enumerate(analysis.moves_left) if n} == spare
    assert analysis.rescued == simulate(MIXED, plays=PLAYS, budget=15).wins - analysis.wins > 0


def test_the_missing_objective_is_that_of_the_losses(analysis, games):
    losses = [game.position.remaining for game in ending(games, Outcome.LOST)]
    for index, report in enumerate(analysis.objectives):
        assert report.missing == sum(left[index] > 0 for left in losses) / len(losses)
        alone = sum(left[index] == sum(left) for left in losses)
        assert report.only_missing == alone / len(losses)
        final = np.mean([game.position.progress[index] for game, _ in games])
        assert (report.progress[0], report.progress[-1]) == (0, pytest.approx(final))
    said = [finding.text for finding in findings(analysis)]
    assert "Hardly ever the cause of a loss: red hexagon." in said


def test_heat_maps_are_those_of_the_plays(analysis, games):
    corner, crate, top = Cell(5, 5), Cell(3, 5), Cell(0, 2)
    ends = [game.position for game, _ in games]
    moves = [move for _, played in games for move in played]
    jelly = sum(end.jelly.get(corner, 0) for end in ends) / 2
    assert analysis.heat[Heat.FLOORS][corner] == pytest.approx(jelly / PLAYS)
    crates = sum(end[crate] in "12" for end in ends)
    assert analysis.heat[Heat.OBSTACLES][crate] == pytest.approx(crates / PLAYS)
    stays = sum(move.before[top] == "*" for move in moves)
    assert analysis.heat[Heat.CARGO][top] == pytest.approx(stays / PLAYS)
    cleared = sum(any(corner in wave.cleared for wave in move.waves) for move in moves)
    assert analysis.heat[Heat.CLEARED][corner] == pytest.approx(cleared / PLAYS)
    assert Cell(5, 0) not in analysis.heat[Heat.CLEARED]
    assert analysis.mean_waves == pytest.approx(np.mean([len(move.waves) for move in moves]))


def test_notable_plays(analysis, games):
    wins, losses = ending(games, Outcome.WON), ending(games, Outcome.LOST)
    assert analysis.notable["luckiest"].moves == min(game.moves_played for game in wins)
    miss = analysis.notable["nearest miss"]

    def lacking(left):
        return left[0] / 3 + left[1] + left[2] / 3

    assert lacking(miss.remaining) == min(lacking(game.position.remaining) for game in losses)
    assert games[miss.index][0].seed == miss.seed
    assert (analysis.notable["median"].outcome is Outcome.WON) == (len(wins) > PLAYS // 2)
    with pytest.raises(ValueError, match="no play 60"):
        analysis.play(PLAYS)


def test_stars_rise_and_split_the_wins():
    analysis = analyse(COLLECT.with_budget(30), plays=200, others=())
    scores = analysis.rows["score"]
    shares = [(scores >= threshold).mean() for threshold in analysis.stars]
    assert shares == pytest.approx([0.95, 0.5, 0.15], abs=0.1)


def test_each_bot_has_its_own_rate(analysis):
    novice = simulate(MIXED, plays=PLAYS, bot="novice").win_rate
    assert analysis.player("novice").win_rate == novice
    assert analysis.skill_gap == analysis.win_rate - novice


def test_a_timed_level_is_rescued_in_moves():
    timed = replace(COLLECT, moves=None, seconds=19)  # 7 moves of 3 seconds
    analysis = analyse(timed, plays=PLAYS, others=())
    assert analysis.wins == simulate(COLLECT, plays=PLAYS, budget=7).wins
    assert analysis.wins + analysis.rescued == simulate(COLLECT, plays=PLAYS, budget=12).wins


@pytest.mark.parametrize(("count", "rate"), [(1, 1), (900, 0)])
def test_a_level_that_is_always_or_never_won(count, rate):
    level = replace(COLLECT, objectives=(Objective(Goal.SCORE, count * 60),))
    analysis = analyse(level, plays=12, others=NOVICE)
    assert analysis.win_rate == rate
    assert ("nearest miss" in analysis.notable) == (analysis.stars is None) == (not rate)
    assert findings(analysis)


def test_no_objectives_and_cancelling():
    with pytest.raises(ValueError, match="no objectives"):
        analyse(replace(COLLECT, objectives=()))
    watch = Watch()
    with pytest.raises(Cancelled):
        analyse(COLLECT, plays=10, watch=watch, on_partial=lambda _: watch.cancel())


def test_versions_are_compared_on_the_same_seeds():
    longer = compare(COLLECT, COLLECT.with_budget(11), plays=200)
    assert longer.lost == 0  # more moves never lose a play that was won
    assert longer.gained == longer.after.wins - longer.before.wins
    assert 0 < longer.interval[0] < longer.difference < longer.interval[1]
    assert str(longer).endswith("easier")
    same = compare(COLLECT, replace(COLLECT, name="Renamed"), plays=50)
    assert (same.gained, same.lost, same.noise) == (0, 0, True)


def test_an_interval_that_only_just_clears_zero_does_not_read_as_holding_it():
    same = compare(COLLECT, COLLECT, plays=10)
    clear = replace(same, difference=0.04, interval=(0.003, 0.077))
    assert (clear.change, clear.noise) == ("+4 points (+0.3 to +8)", False)


def test_a_bot_that_wants_its_boards_in_batches_gets_them_in_every_part():
    sizes = []

    class Batched(Bot):
        least_batch = 8

        def choose(self, view):
            return view.legal_swaps[0]

        def choose_many(self, boards):
            sizes.append(len(boards.rows))
            return super().choose_many(boards)

    analyse(COLLECT.with_budget(1), plays=8, bot=Batched(), others=(), threads=1)
    assert set(sizes) == {8}
