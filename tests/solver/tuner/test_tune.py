from dataclasses import replace
from itertools import pairwise

import pytest

from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Objective, Refill
from tilewright.levels.level_file import dumps, loads
from tilewright.solver import simulate
from tilewright.solver.certificates import Standing, standing
from tilewright.solver.tuner.dials import By, count_dial, weight_dials
from tilewright.solver.tuner.edits import single_edits
from tilewright.solver.tuner.ranking import nearest_to, rank_edits
from tilewright.solver.tuner.tune import tune

from support.attempts import CONSERVATORY
from support.small_levels import COLLECT, JELLY, MIXED


def fresh_rate(level):
    return simulate(level, plays=1500, seed=99).win_rate


@pytest.mark.parametrize(
    ("level", "by", "target"),
    [(COLLECT, By.AUTO, 0.3), (COLLECT, By.WEIGHTS, 0.85), (JELLY, By.AUTO, 0.6)],
)
def test_it_lands_on_the_target_and_keeps_the_budget(level, by, target):
    tuning = tune(level, target, by=by)
    tuned = loads(dumps(tuning.level), "tuned")
    assert tuning.changes
    assert (tuned.board, tuned.budget) == (level.board, level.budget)
    assert by is not By.WEIGHTS or tuned.objectives == level.objectives
    assert abs(fresh_rate(tuned) - target) <= 0.06
    assert standing(tuned, target) is Standing.FRESH
    plays = tuned.certificate.plays
    assert tuning.win_rate == simulate(tuned, plays=plays, first=plays).win_rate


def test_threads_do_not_matter():
    one, two = (tune(MIXED, 0.5, plays=60, threads=threads) for threads in (1, 2))
    assert one == two


def test_a_target_out_of_reach_is_not_certified():
    tuning = tune(JELLY.with_budget(1), 0.9, plays=100)
    assert not tuning.reached
    assert tuning.level.certificate is None


def test_a_count_is_not_gutted_when_jelly_is_what_is_hard():
    level = replace(JELLY, objectives=(*JELLY.objectives, Objective(Goal.COLLECT, 5, "R")))
    tuning = tune(level.with_budget(7), 0.6, plays=200)
    assert tuning.reached
    assert tuning.level.objectives[1].count >= 3


def test_nothing_to_tune():
    with pytest.raises(ValueError, match="no objective has a count"):
        tune(JELLY, 0.5, by=By.COUNTS)
    with pytest.raises(ValueError, match="fully scripted"):
        tune(CONSERVATORY, 0.5)


def test_counts_move_in_proportion_one_step_at_a_time():
    level = replace(MIXED, objectives=(Objective(Goal.COLLECT, 20, "R"), Objective(Goal.CORES, 2)))
    dial = count_dial(level, [0, 1])
    versions = [dial.turn(notch) for notch in range(70)]
    counts = [tuple(each.count for each in version.objectives) for version in versions]
    assert versions[dial.start] == level
    assert counts[0] == (1, 1)
    assert (40, 4) in counts
    assert all(sum(after) - sum(before) == 1 for before, after in pairwise(counts))
    assert all(version.cores.total >= version.objectives[1].count for version in versions)


@pytest.mark.parametrize("goal", [Goal.CRATES, Goal.CORES])
def test_a_count_never_passes_what_the_board_holds(goal):
    level = replace(MIXED, cores=None, objectives=(Objective(goal, 1),))
    assert count_dial(level, [0]).notches == 1


@pytest.mark.parametrize("weights", [{}, {"B": 0}, {"R": 30, "O": 10, "Y": 10, "G": 10, "B": 4}])
def test_every_colour_mix_is_a_valid_level(weights):
    level = replace(COLLECT, refill=Refill(weights=weights))
    for dial in weight_dials(level):
        assert dial.turn(dial.start) == level
        for notch in (0, dial.notches // 2, dial.notches - 1):
            version = dial.turn(notch)
            assert loads(dumps(version), "mix") == version
            shares = [version.refill.weight(kind) for kind in version.kinds]
            assert sorted(shares)[-3] > 0.15 * max(shares)
            assert (version.refill.weight("B") == 0) == (weights.get("B") == 0)


def test_edits_are_valid_and_go_where_things_survive():
    painted = replace(MIXED, board=("B?*???", *MIXED.board[1:]), refill=Refill(queues={0: "BR"}))
    edits = {edit.label: edit.level for edit in single_edits(painted, {Cell(5, 5): 0.9})}
    assert all(loads(dumps(level), "edit") == level != painted for level in edits.values())
    assert edits["Take a layer off all thick jelly"].jelly == {Cell(5, 5): 1, Cell(2, 2): 1}
    assert edits["Remove the crate at r4c6"].board[3] == "??????"
    fewer = edits["Remove a kind (blue square)"]
    assert (fewer.kinds, fewer.board[0], fewer.refill.queues) == ("ROYG", "??*???", {0: "R"})


def test_edits_are_ranked_by_their_measured_effect():
    effects = rank_edits(COLLECT, plays=150)
    by_label = {effect.edit.label: effect.comparison for effect in effects}
    assert by_label["Remove a kind (blue square)"].interval[0] > 0
    assert by_label["Add a kind (purple ring)"].interval[1] < 0
    sizes = [abs(effect.comparison.difference) for effect in effects]
    assert sizes == sorted(sizes, reverse=True)
    assert effects[0].comparison.after.wins == simulate(effects[0].edit.level, plays=150).wins
    assert nearest_to(1.0, effects).edit.label == "Remove a kind (blue square)"
    assert nearest_to(effects[0].comparison.before.win_rate, effects) is None
