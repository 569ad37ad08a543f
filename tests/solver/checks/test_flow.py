from dataclasses import replace

import pytest

from tilewright.engine import Cell, CoreSupply, Element, Objective, Placed, Refill, Spawn, Supply
from tilewright.solver.checks import check, static_problems
from tilewright.solver.checks.report import errors_at_any_budget

from support.paper import belt, cells
from support.streams import CLOSED, OPEN, each, flowing, portals, under_row, walls

NO_CHARGES = {"charges": False}
STILL = {"swap_cores": False, "fall": "rest"}  # cargo only ever follows its stream
CORE = "?*???? ?????? ?????? ?????? ??????"
ONE_CORE = [Objective("cores", 1)]


def found(level):
    """By code: the severity, then the cells."""
    problems = static_problems(level)
    assert all(one.cause.endswith(".") and one.remedy for one in problems)
    return {one.code: " ".join([one.severity, *map(str, one.cells)]) for one in problems}


def said(level):
    return " ".join(one.message for one in static_problems(level))


def acorns(count=None):
    return [Objective("deliver", count, element="acorn")]


def dispensing(*supplies, at="r1c2", board=OPEN, **more):
    return flowing(board, spawns=each(at, Spawn(supplies=supplies)), **more)


@pytest.mark.parametrize(
    ("flow", "expected"),
    [
        ({"currents": each("r3c2", "up")}, {"gravity_circle": "error r2c2 r3c2"}),
        ({"portals": portals("r2c2>")}, {"lone_portal": "error r2c2"}),
        ({"portals": portals(">r4c1")}, {"lone_portal": "error r4c1"}),
        (
            {"conveyors": belt("r2c1 r2c2") | each("r2c3", Cell(1, 1))},
            {"conveyor_merges": "error r2c1 r2c2 r2c3"},
        ),
        ({"conveyors": each("r2c1", Cell(1, 1))}, {"conveyor_leaks": "error r2c1 r2c2"}),
    ],
)
def test_a_fault_of_the_flow_is_an_error_and_nothing_is_played(flow, expected):
    level = flowing(CORE, goals=ONE_CORE, **flow)
    assert found(level) == expected
    report = check(level)
    assert (len(report.problems), report.trial, report.legal_swaps) == (1, None, ())


@pytest.mark.parametrize("gravity", ["down", "up", "left", "right"])
def test_cargo_follows_any_gravity_to_the_default_exits(gravity):
    assert found(flowing(CORE, goals=ONE_CORE, rules=STILL, gravity=gravity)) == {}


def test_cargo_needs_an_exit_on_its_way():
    def problems(**more):
        return found(flowing(CORE, goals=ONE_CORE, **{"rules": STILL} | more))

    blocked = {"blocked_core": "error r1c2"}
    assert problems(exits=cells("r5c2")) == problems(exits=cells("r3c2")) == {}
    assert problems(exits=cells("r5c5")) == blocked
    assert problems(exits=cells("r5c5"), rules={}) == {}  # by swaps
    assert problems(exits=cells("r5c5"), portals=portals("r5c2>r3c5")) == {}
    assert problems(exits=cells("r5c5"), conveyors=belt("r5c2 r5c3 r5c4 r5c5")) == {}
    assert problems(exits=cells("r5c5"), conveyors=belt("r5c2 r5c3 r5c4")) == blocked
    assert problems(portals=portals("r5c2>r1c2"))["blocked_core"] == "error r1c2"
    assert "The level has none" in said(flowing(CORE, goals=ONE_CORE, exits=()))


def test_a_wall_that_can_be_broken_does_not_break_the_level():
    assert found(flowing(CORE, *under_row("fence", 3), goals=ONE_CORE)) == {}
    walled = found(flowing(CORE, *under_row("wall", 3), goals=ONE_CORE))
    assert walled["blocked_core"] == "error r1c2"
    assert walled["unfed_cells"].split()[1:] == [f"r{r}c{c}" for r in (4, 5) for c in range(1, 7)]
    gap = under_row("wall", 3, cols=5)
    assert "blocked_core" not in found(flowing(CORE, *gap, goals=ONE_CORE))


def test_a_wall_that_nothing_here_can_break_is_as_good_as_permanent():
    grille = Element("grille", "wall", hurt_by={"beam"})
    level = flowing(CORE, *under_row("grille", 3), goals=ONE_CORE, elements=[grille])
    assert found(level) == {}
    problems = found(replace(level, rules=replace(level.rules, charges=False)))
    assert problems["blocked_core"] == "error r1c2"
    assert problems["needs_charge"].startswith("warning r3c1")


def test_an_objective_on_walls():
    board, goal = "???.?? ???... ???...", [Objective("destroy", element="fence")]
    near, far = walls("fence", "r1c1-r2c1 r1c5-r1c6")
    assert "unreachable_obstacles" not in found(flowing(board, near, goals=goal, rules=NO_CHARGES))
    level = flowing(board, near, far, goals=goal, rules=NO_CHARGES)
    assert found(level)["unreachable_obstacles"] == "error r1c5 r1c6"
    assert "the fence between r1c5 and r1c6" in said(level)


def test_queued_and_supplied_cargo_needs_a_way_out_from_its_spawn_point():
    flow = {"gravity": "right", "exits": cells("r2c6"), "rules": STILL, "goals": ONE_CORE}
    assert found(flowing(spawns=each("r2c1", Spawn("R*")), **flow)) == {}
    astray = flowing(spawns=each("r3c1", Spawn("R*")), **flow)
    assert found(astray) == {"blocked_core_column": "error r3c1 r3c2 r3c3 r3c4 r3c5 r3c6"}
    assert "by the spawn point at r3c1" in said(astray)
    (any_row,) = static_problems(flowing(cores=CoreSupply(1), **flow))
    assert any_row.severity == "warning" and "points at r1c1, r3c1, r4c1, r5c1" in any_row.cause
    nowhere = flowing(cores=CoreSupply(1, columns=(3,)), **flow)
    assert found(nowhere) == {"too_few_cores": "error"}
    assert "in a column in which a spawn point draws" in said(nowhere)


def test_dispensed_cargo_needs_a_way_out():
    more = {"rules": STILL, "exits": cells("r5c2"), "goals": acorns(3)}
    supply, stream = Supply("acorn", keep=1), "r1c4 r2c4 r3c4 r4c4 r5c4"
    assert found(dispensing(supply, **more)) == {}
    assert found(dispensing(supply, at="r1c4", **more)) == {"blocked_dispenser": f"error {stream}"}
    both = found(dispensing(supply, at="r1c2 r1c4", **more))
    assert both == {"blocked_dispenser": f"warning {stream}"}
    two_each = found(dispensing(replace(supply, total=2), at="r1c2 r1c4", **more))
    assert two_each == {"blocked_dispenser": f"error {stream}"}


@pytest.mark.parametrize(
    ("supply", "more", "code", "words"),
    [
        (Supply("berry", keep=1), {}, "too_few_cores", "Give a dispenser a supply of acorns"),
        (Supply("acorn"), {}, "dispenser_short", "at r1c2 is never due"),
        (Supply("acorn", chance=0.1, total=3), {}, "dispenser_short", "gives 3 in all"),
        (Supply("acorn", every=3), {}, "dispenser_too_slow", "at least 12 moves"),
        (
            Supply("acorn", keep=1),
            {"board": OPEN.replace("??", "?#", 1)},
            "dispenser_short",
            "is sealed in",
        ),
    ],
)
def test_a_dispenser_that_cannot_supply_an_objective(supply, more, code, words):
    level = dispensing(supply, goals=acorns(4), **more)
    assert found(level) == {code: "error r1c2"}
    assert words in said(level)


@pytest.mark.parametrize(
    ("supply", "more"),
    [
        (Supply("acorn", chance=0.1, total=4), {}),
        (Supply("acorn", every=3), {"moves": 12}),
        (Supply("acorn", every=9, chance=0.01), {}),
        (Supply("acorn", every=5), {"at": "r1c2 r1c3"}),
        (Supply("acorn", keep=1), {"board": OPEN.replace("??", "?3", 1)}),
        (
            Supply("acorn", keep=1),
            {"board": OPEN.replace("??", "?#", 1), "rules": {"fall": "through"}},
        ),
    ],
)
def test_a_dispenser_that_just_can(supply, more):
    assert found(dispensing(supply, goals=acorns(4), **more)) == {}


def test_a_total_that_never_comes_keeps_none_left_from_being_met():
    goals, coming = [Objective("destroy", element="egg")], Supply("egg", every=2)
    assert found(dispensing(coming, Supply("egg", keep=1, total=3), goals=goals)) == {}
    stalled = dispensing(coming, Supply("egg", total=3), goals=goals)
    assert found(stalled) == {"dispenser_short": "error r1c2"}


def test_a_shared_supply_counts_once():
    level = dispensing(Supply("acorn", every=5, shared=True), at="r1c2 r1c3", goals=acorns(4))
    assert found(level) == {"dispenser_too_slow": "error r1c2 r1c3"}


def test_a_slow_dispenser_leaves_the_budget_to_be_found_and_only_warns_against_the_clock():
    level = dispensing(Supply("acorn", every=3, total=4), goals=acorns())
    assert found(level) == {"dispenser_too_slow": "error r1c2"}
    assert errors_at_any_budget(level) == []
    assert found(replace(level, moves=None, seconds=30)) == {"dispenser_too_slow": "warning r1c2"}


def test_dispensers_of_what_is_not_cargo():
    eggs = [Objective("destroy", 4, element="egg")]
    assert found(dispensing(Supply("egg", every=2), goals=eggs)) == {}
    few = dispensing(Supply("egg", every=2, total=3), goals=eggs)
    assert found(few) == {"dispenser_short": "error r1c2"}
    assert found(dispensing(Supply("egg"))) == {"idle_dispenser": "warning r1c2"}


def test_dispensed_charges_and_keys_open_what_needs_them():
    def problems(element, supply):
        goal = [Objective("destroy", element=element)]
        spawns = each("r1c2", Spawn(supplies=supply))
        one = Placed(element, Cell(2, 2))
        return found(flowing(OPEN, one, goals=goal, rules=NO_CHARGES, spawns=spawns))

    assert problems("steel_box", ()) == {"needs_charge": "error r3c3"}
    assert problems("steel_box", (Supply(charge="burst", every=2),)) == {}
    assert problems("chest", ()) == {"too_few_keys": "error r3c3"}
    assert problems("chest", (Supply("key", every=2),)) == {}


def test_a_kind_comes_by_the_weights_and_queues_of_the_spawn_points():
    def problems(spawns, **weights):
        goal = [Objective("collect", 40, "R")]
        return found(flowing(goals=goal, spawns=spawns, refill=Refill(weights=weights)))

    assert problems({}, R=0) == {"goal_kind_missing": "error"}
    assert problems(each("r1c1", Spawn(weights={})), R=0) == {}
    assert problems(each("r2c1", Spawn("R" * 40)), R=0) == {}
    assert problems(each("r2c1", Spawn("R" * 39)), R=0) == {"goal_kind_short": "error"}
    no_red = each("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", Spawn(weights={"R": 0}))
    assert list(problems(no_red)) == ["goal_kind_short"]  # 30 could be dealt


def test_a_painted_run_is_no_error_across_a_wall_or_where_the_opening_settles():
    board = "RRR??? ?????? ??????"
    assert found(flowing(board)) == {"standing_run": "error r1c1 r1c2 r1c3"}
    assert found(flowing(board, *walls("fence", "r1c1-r1c2"))) == {}
    rail = Element("rail", "wall", permanent=True)
    assert "standing_run" in found(flowing(board, *walls("rail", "r1c1-r1c2"), elements=[rail]))
    assert found(flowing(board, rules={"opening": "settled"})) == {}
    assert found(flowing("____ ____ ____", rules={"opening": "settled"})) == {}


def test_a_cell_walled_off_from_every_line_and_the_conveyor_that_fetches_from_it():
    nook = walls("wall", "r5c1-r5c2 r4c1-r5c1")
    jelly = {"jelly": each("r5c1", 1), "goals": [Objective("jelly")], "rules": NO_CHARGES}
    assert found(flowing(OPEN, *nook, **jelly)) == {"unreachable_jelly": "error r5c1"}
    board = "???.1 ???.. ???.."
    crates = {"goals": [Objective("crates")], "rules": NO_CHARGES}
    assert found(flowing(board, **crates)) == {"unreachable_obstacles": "error r1c5"}
    assert found(flowing(board, conveyors=belt("r1c3 r1c5"), **crates)) == {}


def test_cells_that_nothing_feeds():
    shut = {"spawns": each("r1c1", CLOSED)}
    assert found(flowing(**shut)) == {"unfed_cells": "warning r1c1"}  # the rest by slides
    resting = flowing(rules={"fall": "rest"}, **shut)
    assert found(resting) == {"unfed_cells": "warning r1c1 r2c1 r3c1 r4c1 r5c1"}
    assert found(flowing(rules={"fall": "rest"}, portals=portals("r5c6>r1c1"), **shut)) == {}
    gap = "?????? .????? ?????? ?????? ??????"
    assert found(flowing(gap, rules={"fall": "rest"})) == {}
    below = found(flowing(gap, rules={"fall": "rest", "holes": "rest"}))
    assert below == {"unfed_cells": "warning r3c1 r4c1 r5c1"}


def test_a_board_with_no_tiles_is_told_where_to_get_them():
    assert "let the opening settle" in said(flowing(OPEN.replace("?", "_")))
    shut = flowing(spawns=each("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", CLOSED))
    (stuck,) = (one for one in check(shut).problems if one.code == "gets_stuck")
    assert "let a spawn point draw" in stuck.remedy


def test_parts_of_a_flow_that_do_nothing():
    stone = "?????? ?????? ??#??? ?????? ??????"
    assert found(flowing(stone, spawns=each("r3c3", Spawn()))) == {"idle_spawn": "warning r3c3"}
    queue = flowing(gravity="left", refill=Refill({0: "R", 5: "R"}))
    assert found(queue) == {"idle_queue": "warning r1c1"}
    exits = flowing(CORE, goals=ONE_CORE, rules=STILL, exits=cells("r5c2 r5c3 r3c5"))
    assert found(exits) == {"idle_exit": "warning r3c5"}


def test_a_belt_is_jammed_only_by_what_never_goes():
    pillar = Element("pillar", "block", permanent=True, size=(2, 2))
    row = belt("r5c1 r5c2 r5c3")
    cupboard = Placed("cupboard", Cell(3, 0), size=(2, 2))
    assert found(flowing(OPEN, cupboard, conveyors=row)) == {}
    level = flowing(OPEN, replace(cupboard, element="pillar"), conveyors=row, elements=[pillar])
    assert found(level) == {"jammed_conveyor": "warning r4c1 r4c2 r5c1 r5c2 r5c3"}
