from dataclasses import replace

import pytest

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Objective
from tilewright.engine.placing import with_placed
from tilewright.levels import validate
from tilewright.levels.catalogue import templates
from tilewright.solver.tuner.dials import count_dial, weight_dials
from tilewright.solver.tuner.edits import single_edits
from tilewright.solver.tuner.tune import tune

from support.random_rulebooks import random_game

EXAMPLES = {template.name: template.example for template in templates()}


def edits_of(level):
    return {edit.label: edit.level for edit in single_edits(level, {})}


def hits(level, element):
    return [one.hits for one in level.placed if one.element == element]


@pytest.mark.parametrize("seed", range(8))
def test_every_edit_under_a_random_rulebook_is_a_valid_change(seed):
    level = random_game(seed)
    edits = edits_of(level)
    assert any("thing" in label for label in edits)
    assert all(edited != level and not validate(edited) for edited in edits.values())


def test_edits_go_both_ways_in_the_rulebooks_names():
    level = EXAMPLES["Timer"]
    bomb = replace(level.rulebook["timer"], name="fuse")
    edits = edits_of(replace(level, rulebook=level.rulebook.with_elements(bomb)))
    assert hits(edits["Give fuses 5 moves more"], "timer") == [25] * 5
    assert hits(edits["Give fuses 2 moves fewer"], "timer") == [18] * 5
    assert hits(edits["Add a fuse at r3c4"], "timer") == [20] * 6
    assert hits(edits["Remove the fuse at r5c4"], "timer") == [20] * 4


def test_a_big_element_is_edited_whole():
    edits = edits_of(EXAMPLES["Fireworks crate"])
    assert edits["Add fireworks crates at r4c1, r4c6"].board[3:] == ("@@???@@",) * 4
    assert not any(label.startswith("Remove the fire") for label in edits)  # the objective's all
    assert edits["Move the fireworks crates 1 cell away from the sides"].board[6] == "?@@?@@?"
    assert hits(edits["Take a layer off all thick fireworks crates"], "fireworks_crate") == [3, 3]


def test_nothing_loses_what_it_depends_on():
    chests = EXAMPLES["Chest and key"]  # three keys, for chests of three hits
    edits = edits_of(chests)
    assert not {"Remove the key at r4c4", "Add a layer to all chests"} & set(edits)
    assert "Add a layer to all chests" in edits_of(edits["Add a key at r2c4"])
    assert "Remove the key at r4c4" in edits_of(edits["Take a layer off all thick chests"])

    statue = EXAMPLES["Statue"]
    buried = Placed("statue", Cell(4, 1), size=(3, 2))
    turf = [Placed("turf", Cell(4, 1)), Placed("turf", Cell(6, 6))]
    edits = edits_of(with_placed(statue, [buried, *turf]))
    assert any("Move" in label for label in edits)
    for edited in edits.values():
        (own,) = (one for one in edited.placed if one.element == "statue")
        assert any(one.element == "turf" and one.cell in own.cells for one in edited.placed)


def test_a_kind_that_an_element_is_tied_to_stays():
    level = replace(EXAMPLES["Colour box"], kinds="PRYGB")  # boxes of all but P
    assert edits_of(level)["Remove a kind (purple ring)"].kinds == "RYGB"
    easiest = weight_dials(level)[0].turn(0)
    assert set(easiest.refill.weights) == {"P"}


@pytest.mark.parametrize(
    ("name", "objective", "most"),
    [
        ("Egg", Objective(Goal.DESTROY, 2, element="egg"), 8),
        ("Chain", Objective(Goal.LAYERS, 2, element="chain"), 8),
        ("Carpet", Objective(Goal.COVER, 2, element="carpet"), 44),
        ("Acorn and berry", Objective(Goal.DELIVER, 1, element="acorn"), 1),
    ],
)
def test_a_count_goes_as_far_as_the_board_can_supply(name, objective, most):
    dial = count_dial(replace(EXAMPLES[name], objectives=(objective,)), [0])
    assert dial.turn(dial.notches - 1).objectives[0].count == most


def test_a_yield_is_tuned():
    tuning = tune(EXAMPLES["Mailbox"].with_budget(12), 0.5, plays=80)
    assert tuning.reached and tuning.changes[0].startswith("letters: 8 → ")
