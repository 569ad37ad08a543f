"""The checks know each way in which the saga preset's elements bring what is asked for."""

from dataclasses import replace

import pytest

from tilewright.engine import Goal, Level, Objective, Refill
from tilewright.engine.elements import MAX_REACH, Made, Making, Placed
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.placing import place
from tilewright.solver.checks import static_errors

from support.paper import at, one
from support.saga_paper import SAGA

PEN = [Placed.between("wall", at("r3c3"), cell) for cell in at("r3c3").neighbours()]
TOP = [at(f"r1c{col}") for col in range(1, 7)]


def errors(goal, *placed, **fields):
    level = Level(("??????",) * 6, 20, objectives=(goal,), rulebook=SAGA, rules=SAGA.rules)
    return [each.code for each in static_errors(place(replace(level, **fields), *placed))]


def order(element, count, measure=Goal.DESTROY):
    return Objective.on(element, measure, count)


def test_a_well_feeds_moss():
    assert errors(order("moss", 9), one("well", "r3c3")) == []
    assert errors(order("moss", 9), one("stump", "r3c3")) == ["too_few_to_clear"]


def test_a_level_s_own_list_is_made():
    own = {"workshop": Making("amber", 1, 1, 9, (Made("bale", 2),))}
    assert errors(order("bale", 9), one("workshop", "r3c3", 5), makes=own) == []
    assert errors(order("sponge", 9), one("workshop", "r3c3", 5), makes=own) == ["too_few_to_clear"]


@pytest.mark.parametrize(("reach", "found"), [(MAX_REACH, []), (9, ["too_few_to_clear"])])
def test_a_maker_in_a_pen(reach, found):
    own = {"workshop": Making("bale", reach=reach)}
    assert errors(order("bale", 9), one("workshop", "r3c3", 5), *PEN, makes=own) == found


def test_a_pond_s_fish_count_as_fish():
    fish = Objective(Goal.FIRED, 30, charge="fish")
    assert errors(fish, one("pond", "r3c3")) == []
    assert errors(fish, one("well", "r3c3")) == ["too_few_charges"]
    assert errors(replace(fish, count=1), one("fish_parcel", "r3c3")) == []


@pytest.mark.parametrize(("count", "found"), [(5, []), (6, ["too_few_to_clear"])])
def test_all_parcels_count_as_one_sort(count, found):
    parcels = one("row_parcel", "r3c3", 2), one("fish_parcel", "r4c4", 3)
    assert errors(order("parcel", count, Goal.LAYERS), *parcels) == found


@pytest.mark.parametrize(("count", "found"), [(8, []), (9, ["too_few_to_clear"])])
def test_each_quarter_of_an_arsenal_has_its_hits(count, found):
    arsenal = one("arsenal", "r3c3", 2, size=(2, 2))
    assert errors(order("arsenal", count, Goal.LAYERS), arsenal) == found


def test_a_clover_leaves_what_is_wanted():
    clovers, no_red = (one("clover", "r3c3"), one("clover", "r4c4")), Refill(weights={"R": 0})
    assert errors(order("barrel", 2), *clovers) == []
    assert errors(order("barrel", 3), *clovers) == ["too_few_to_clear"]
    assert errors(Objective(Goal.COLLECT, 2, "R"), *clovers, refill=no_red) == []
    assert errors(Objective(Goal.COLLECT, 3, "R"), *clovers, refill=no_red) == ["goal_kind_short"]


@pytest.mark.parametrize(("count", "found"), [(9, []), (19, ["too_few_to_clear"])])
def test_a_pot_lays_jelly(count, found):
    assert errors(order("jelly", count, Goal.LAYERS), one("jelly_pot", "r3c3")) == found


def test_a_lock_does_not_pause_a_timer_and_amber_does():
    island = ("????.?", "????..", *("??????",) * 4)
    timer = one("timer", "r1c6", 3)
    rules = replace(SAGA.rules, charges=False, fall="rest")
    slow = Flow(spawns=dict.fromkeys(TOP[:1], Spawn(supplies=(Supply("barrel", every=5),))))
    goal, fields = order("barrel", 2), {"board": island, "rules": rules, "flow": slow}
    assert errors(goal, timer, one("lock", "r1c6"), **fields) == ["countdown_runs_out"]
    assert errors(goal, timer, one("amber", "r1c6"), **fields) == []
