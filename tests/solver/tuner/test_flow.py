from dataclasses import replace

import pytest

from tilewright.engine import Cell, Objective, Spawn, Supply
from tilewright.levels.level_file.validation import level_problems
from tilewright.solver.tuner.dials import weight_dials
from tilewright.solver.tuner.edits import single_edits
from tilewright.solver.tuner.needs import most_of

from support.random_flows import random_flow
from support.streams import OPEN, each, flowing, walls


def edits(level):
    return {edit.label: edit for edit in single_edits(level, {})}


def test_every_edit_of_a_flow_can_be_saved_and_played():
    for seed in range(25):
        for edit in edits(random_flow(seed)).values():
            assert not [*level_problems(edit.level), *edit.level.routes.faults], (seed, edit.label)


def test_walls_are_thickened_and_removed_but_never_laid_in_a_cell():
    offered = edits(flowing(OPEN, *walls("fence", "r2c2-r2c3")))
    about = {label: edit for label, edit in offered.items() if "fence" in label}
    assert list(about) == ["Add a layer to all fences", "Remove the fence between r2c2 and r2c3"]
    assert [[one.hits for one in edit.level.walls] for edit in about.values()] == [[2], []]
    assert {edit.cells for edit in about.values()} == {(Cell(1, 1), Cell(1, 2))}


def test_the_wall_that_breaks_a_circle_stays():
    level = flowing(OPEN, *walls("wall", "r2c2-r3c2"), currents=each("r3c2", "up"))
    assert not any("wall" in label for label in edits(level))


def test_additions_follow_the_gravity():
    level = flowing(" ".join(["?????"] * 5), gravity="left")
    added = [label for label in edits(level) if label.startswith("Add a crate")]
    assert added == ["Add a crate at r3c1", "Add a crate at r3c3"]


def test_a_shared_supply_is_changed_as_one():
    supply = Supply("acorn", every=2, shared=True)
    offered = edits(flowing(spawns=each("r1c2 r1c5", Spawn(supplies=(supply,)))))
    start = "Let the supply of acorns at r1c2, r1c5 give one"
    for pace, every in (("a move", 1), ("every 3 moves", 3)):
        changed = offered[f"{start} {pace}, not every 2"].level
        assert changed.supplies == [replace(supply, every=every)]


@pytest.mark.parametrize(
    ("supply", "most"),
    [(Supply("egg", keep=1), None), (Supply("egg", keep=1, total=3), 6), (Supply("egg"), 0)],
)
def test_a_count_can_go_as_high_as_the_dispensers_give(supply, most):
    level = flowing(spawns=each("r1c2 r1c5", Spawn(supplies=(supply,))))
    assert most_of(level, Objective("destroy", 1, element="egg")) == most


def test_a_spawn_points_own_weights_follow_the_dial():
    spawns = each("r1c1", Spawn(weights={"R": 2, "G": 0}))
    level = flowing(goals=[Objective("collect", 20, "R")], spawns=spawns)
    favour, mix = weight_dials(level)
    richer = favour.turn(favour.start - 25)
    assert richer.refill.weights == {"R": 1.5}
    assert richer.flow.spawns[Cell(0, 0)].weights == {"R": 3, "G": 0}
    wider = mix.turn(mix.start + 5)
    new = wider.kinds[-1]
    assert (wider.refill.weight(new), wider.flow.spawns[Cell(0, 0)].weights[new]) == (0.1, 0.2)
