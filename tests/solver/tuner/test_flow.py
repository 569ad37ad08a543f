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


def test_walls_are_thickened_and_lengthened_but_never_laid_in_a_cell():
    offered = edits(flowing(OPEN, *walls("fence", "r2c2-r2c3")))
    thicker = offered["Add a layer to all fences"]
    assert [one.hits for one in thicker.level.walls] == [2]
    assert thicker.cells == (Cell(1, 1), Cell(1, 2))
    assert len(offered["Add a fence between r3c2 and r3c3"].level.walls) == 2
    assert all(edit.level.placed == edit.level.walls for edit in offered.values())


def test_the_wall_that_breaks_a_circle_stays():
    level = flowing(OPEN, *walls("wall", "r2c2-r3c2"), currents=each("r3c2", "up"))
    assert all(level.walls[0] in edit.level.walls for edit in edits(level).values())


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
    favour, _ = weight_dials(level)
    richer = favour.turn(favour.start - 10)
    assert richer.refill.weights == {"R": 1.5}
    assert richer.flow.spawns[Cell(0, 0)].weights == {"R": 3, "G": 0}
