from contextlib import suppress
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Element, Objective, Placed, Spawn, Supply
from tilewright.engine.placing import misplaced
from tilewright.levels.catalogue import catalogue
from tilewright.solver.checks import static_problems
from tilewright.solver.generator.drafts import NoDraft, draft
from tilewright.solver.generator.generate import vary
from tilewright.solver.generator.recipe import Aim, Recipe
from tilewright.solver.generator.variations import variation

from support.random_flows import random_flow
from support.streams import CLOSED, each, flowing, portals, walls

WIDE = " ".join(["????????"] * 8)


def cargo(level):
    return [one for one in level.placed if level.rulebook[one.element].cargo]


def test_a_variation_keeps_the_flow_and_what_it_was_made_for():
    varied_any = 0
    for seed in range(40):
        level = random_flow(seed, sides=(7, 9))
        with suppress(NoDraft):
            varied = variation(level, (), seed)
            assert (varied.flow, varied.walls) == (level.flow, level.walls)
            assert list(varied.cells()) == list(level.cells()) and cargo(varied) == cargo(level)
            assert not [*misplaced(varied), *varied.routes.faults]
            varied_any += varied.placed != level.placed
    assert varied_any >= 15


def test_obstacles_keep_clear_of_where_pieces_come_in_and_of_portals():
    level = flowing(WIDE, gravity="right", portals=portals("r4c5>r5c6"))
    drawn = {one.cell for seed in range(30) for one in variation(level, (), seed).placed}
    assert drawn.isdisjoint({Cell(3, 4), Cell(4, 5)})
    assert min(cell.col for cell in drawn) == 2 and min(cell.row for cell in drawn) < 2


def test_a_board_that_opens_empty_is_varied_and_still_does():
    level = flowing(WIDE.replace("?", "_"), gravity="up", rules={"opening": "settled"})
    varied = variation(level, (), 1)
    taken = {one.cell for one in varied.placed}
    assert taken and set(varied.cells("_")) == set(level.cells()) - taken


def test_a_count_of_what_is_dispensed_is_not_cut_to_what_is_painted():
    spawns = each("r1c2", Spawn(supplies=(Supply("egg", keep=2),)))
    level = flowing(WIDE, spawns=spawns, goals=[Objective("destroy", 9, element="egg")])
    assert variation(level, (), 1).objectives == level.objectives


def test_a_warning_about_the_flow_does_not_stop_its_variations():
    goals = [Objective("collect", 25, "R")]
    level = flowing(WIDE, kinds="RGBYP", goals=goals, spawns=each("r1c1", CLOSED))
    (varied,) = vary(level, 1, 0.5, plays=40)
    assert varied.flow == level.flow and varied.certificate
    assert [one.code for one in static_problems(varied)] == ["unfed_cells"]


def test_where_pieces_rest_on_obstacles_no_permanent_one_is_added():
    level = flowing(WIDE, rules={"fall": "rest"}, portals=portals("r8c1>r1c8"))
    assert not any(variation(level, (), seed).sealed for seed in range(20))


def test_a_broken_flow_is_not_varied():
    with pytest.raises(ValueError, match="the portal at r2c2 has no exit"):
        vary(flowing(portals=portals("r2c2>")), 1, 0.5)


def test_drafts_use_neither_walls_nor_what_waits_for_them():
    count = Objective("destroy", 1, element="fence")
    gate = Element("gate", "block", hurt_by={"count"}, until=count)
    rulebook = catalogue().only(["wall", "fence"]).with_elements(gate)
    for recipe in (Recipe.usual(rulebook), Recipe.everything(rulebook)):
        used = {each for seed in range(12) for each in draft(recipe, seed).sorts}
        assert used and used.isdisjoint({"wall", "fence", "gate"})
    with pytest.raises(ValueError, match="draws no walls, so it cannot use fences"):
        replace(recipe, aims=frozenset({Aim.at(rulebook["fence"])}))
    fence, painted = walls("fence", "r4c4-r4c5"), Placed("gate", Cell(5, 3))
    varied = variation(flowing(WIDE, painted, *fence, elements=[gate]), (), 1)
    assert varied.walls == tuple(fence) and "gate" in varied.sorts
