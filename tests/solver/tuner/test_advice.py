"""What the tuner proposes is what a designer might have drawn."""

from dataclasses import replace

import pytest

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.placing import place
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.catalogue import catalogue
from tilewright.solver import simulate
from tilewright.solver.checks import check
from tilewright.solver.generator.drafts import draft
from tilewright.solver.generator.recipe import OUTLINE, Aim, Recipe
from tilewright.solver.shippable import length_remark, sensible_budget
from tilewright.solver.tuner.dials import By, count_dial, round_choices, weight_dials
from tilewright.solver.tuner.edits import kind_edits, single_edits
from tilewright.solver.tuner.levers import levers
from tilewright.solver.tuner.tune import tune

from support.attempts import CONSERVATORY
from support.random_rulebooks import random_rulebook
from support.small_levels import COLLECT

FLIPS = {
    Symmetry.LEFT_RIGHT: [(False, True)],
    Symmetry.UP_DOWN: [(True, False)],
    Symmetry.BOTH: [(False, True), (True, False)],
    Symmetry.ROTATIONAL: [(True, True)],
}


def drawing(level, down=False, across=False):
    def flipped(row, col):
        return level.rows - 1 - row if down else row, level.cols - 1 - col if across else col

    return {
        (one.element, one.hits, frozenset(flipped(*cell) for cell in one.edge or one.cells))
        for one in level.placed
        if not level.rulebook[one.element].cargo
    }


def tins(hits):
    """An element that no code knows, in two mirrored columns."""
    tin = replace(catalogue()["crate"], id="tin", name="tin", hits=5)
    level = Level(
        ("???????",) * 6,
        14,
        kinds="ROYGB",
        rulebook=catalogue().with_elements(tin),
        objectives=(Objective(Goal.DESTROY, element="tin"),),
    )
    cells = (Cell(row, col) for row in (3, 4, 5) for col in (1, 5))
    return place(level, *(Placed("tin", cell, hits) for cell in cells))


@pytest.mark.parametrize("seed", range(8))
def test_every_edit_keeps_the_symmetry_under_any_rulebook(seed):
    rulebook, symmetry = random_rulebook(seed), list(FLIPS)[seed % 4]
    element = next(it for it in reversed(rulebook.elements) if it.measures and not it.cargo)
    elements, aims = frozenset({OUTLINE, "jelly", "crate"}), frozenset({Aim.at(element)})
    level = draft(Recipe(elements=elements, aims=aims, rulebook=rulebook, symmetry=symmetry), seed)
    versions = [edit.level for lever in levers(level, {}) for edit in lever.edits(level)]
    assert len({frozenset(drawing(version)) for version in versions}) > 2
    for version in versions:
        assert all(drawing(version) == drawing(version, *flip) for flip in FLIPS[symmetry])


@pytest.mark.parametrize(("hits", "target"), [(1, 0.3), (4, 0.6)])
def test_the_board_alone_is_brought_to_the_target(hits, target):
    level = tins(hits)
    assert abs(simulate(level, plays=100, bot="crowd").win_rate - target) > 0.25
    tuning = tune(level, target, by=By.BOARD, bot="crowd", plays=300)
    tuned = tuning.level
    assert abs(simulate(tuned, plays=800, bot="crowd", seed=7).win_rate - target) < 0.1
    assert (tuned.moves, tuned.kinds, tuned.refill) == (14, level.kinds, level.refill)
    assert drawing(tuned) == drawing(tuned, across=True) != drawing(level)
    assert all("tin" in change for change in tuning.changes) and not check(tuned, plays=0).problems
    assert {one.cell for one in set(tuned.placed) ^ set(level.placed)} <= set(tuning.cells)


def test_two_sorts_that_face_each_other_stay_so():
    pair = Placed("acorn", Cell(0, 1)), Placed("berry", Cell(0, 5))
    level = place(tins(2), *pair)
    edited = [edit.level for edit in single_edits(level, {}) if edit.cells]
    assert edited and all(set(pair) <= set(each.placed) for each in edited)


def test_a_count_of_all_that_there_is_follows_the_board():
    level = replace(tins(1), objectives=(Objective(Goal.DESTROY, 6, element="tin"),))
    edited = [edit.level for edit in single_edits(level, {}) if edit.cells]
    assert {len(each.placed) for each in edited} - {6}
    assert all(each.objectives[0].count == len(each.placed) for each in edited)


def test_no_kind_gets_rarer_than_half_the_commonest():
    for dial in weight_dials(replace(COLLECT, kinds="ROYGBP")):
        for version in map(dial.turn, range(dial.notches)):
            weights = [version.refill.weight(kind) for kind in version.kinds]
            assert min(weights) >= max(weights) / 2


@pytest.mark.parametrize(("kinds", "offered"), [("ROYG", [5]), ("ROYGB", [6, 4]), ("ROYGBP", [5])])
def test_there_are_four_to_six_kinds(kinds, offered):
    assert [len(edit.level.kinds) for edit in kind_edits(replace(COLLECT, kinds=kinds))] == offered


def test_equal_counts_stay_equal_and_none_is_a_handful():
    level = replace(COLLECT, objectives=tuple(Objective(Goal.COLLECT, 23, kind) for kind in "RO"))
    dial = count_dial(level, [0, 1], round_choices, (0, 2))
    counts = [{each.count for each in dial.turn(n).objectives} for n in range(dial.notches)]
    assert counts == [{count} for count in (*range(10, 21), 23, 25, 30, 35, 40, 45)]
    assert counts[dial.start] == {23}


def test_a_level_is_tuned_at_a_budget_that_would_be_shipped():
    assert [sensible_budget(COLLECT.with_budget(n)) for n in (6, 12, 60, 61)] == [20, 12, 60, 40]
    assert sensible_budget(replace(COLLECT, moves=6, budget_locked=True)) == 6
    assert length_remark(COLLECT) == "8 moves is too short to ship (12 to 60 are usual)"
    assert length_remark(CONSERVATORY) == ""  # a puzzle may have any
