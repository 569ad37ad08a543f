"""Where pieces go, worked out from docs/flow.md on paper."""

import weakref
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Flow, Level, Refill, Rules
from tilewright.engine.flow import Portal, Spawn

from support.oracle.ways import Ways
from support.paper import at, belt, cells, one, sketch, wall
from support.random_flows import random_flow

OPEN = "???/???/???"
CLOSED = Spawn(tiles=False)
RING = {"right": "r1c1", "left": "r2c2", "up": "r2c1"}


def named(found):
    return " ".join(map(str, sorted(found)))


def faults(level):
    return [(fault.what, named(fault.cells)) for fault in level.routes.faults]


@pytest.mark.parametrize(
    ("level", "spawns", "exits"),
    [
        (sketch(OPEN), "r1c1 r1c2 r1c3", "r3c1 r3c2 r3c3"),
        (sketch(OPEN, gravity="up"), "r3c1 r3c2 r3c3", "r1c1 r1c2 r1c3"),
        (sketch(OPEN, gravity="left"), "r1c3 r2c3 r3c3", "r1c1 r2c1 r3c1"),
        (sketch(".??/?.?/#?."), "r1c2 r1c3 r2c1", "r2c1 r2c3 r3c2"),
        (sketch("???/.../???", holes="rest"), "r1c1 r1c2 r1c3", "r3c1 r3c2 r3c3"),
        (sketch(OPEN, portals=["r3c1-r1c2"]), "r1c1 r1c3", "r3c2 r3c3"),
        (sketch(OPEN, currents={"up": "r1c1"}), "r1c1 r1c2 r1c3 r2c1", "r1c1 r3c1 r3c2 r3c3"),
        (sketch(OPEN, currents={"right": "r3c1 r3c2"}), "r1c1 r1c2 r1c3", "r3c3"),
        (sketch(OPEN, wall("wall", "r1c1-r2c1")), "r1c1 r1c2 r1c3", "r3c1 r3c2 r3c3"),
        (sketch("???/???/#??", conveyors=belt("r3c1 r3c2")), "r1c1 r1c2 r1c3", "r3c1 r3c2 r3c3"),
        (
            sketch(OPEN, spawns={"r1c1": CLOSED, "r2c2": Spawn()}, exits="r2c3"),
            "r1c2 r1c3 r2c2",
            "r2c3",
        ),
    ],
)
def test_spawn_points_and_exits(level, spawns, exits):
    assert (named(level.routes.spawns), named(level.routes.exits)) == (spawns, exits)


def test_a_columns_queue_belongs_to_its_top_cell_and_keeps_it_open():
    level = sketch(
        ".??/???/???", spawns={"r2c1": CLOSED, "r3c1": Spawn()}, refill=Refill({0: "RG"})
    )
    assert [level.routes.spawns[cell].queue for cell in cells("r2c1 r3c1")] == ["RG", ""]


@pytest.mark.parametrize(
    ("level", "found"),
    [
        (sketch(OPEN, currents={"up": "r3c2"}), [("circle", "r2c2 r3c2")]),
        (sketch("???/?.?/???", currents={"up": "r3c2"}), [("circle", "r1c2 r3c2")]),
        (sketch("???/?.?/???", currents={"up": "r3c2"}, holes="rest"), []),
        (sketch(OPEN, currents=RING), [("circle", "r1c1 r1c2 r2c1 r2c2")]),
        (sketch(OPEN, wall("wall", "r1c1-r1c2"), currents=RING), []),
        (
            sketch(OPEN, wall("fence", "r1c1-r1c2"), currents=RING),
            [("circle", "r1c1 r1c2 r2c1 r2c2")],
        ),
        (sketch("#??/???/???", currents=RING), []),
        (sketch("#??/???/???", currents=RING, fall="through"), [("circle", "r1c1 r1c2 r2c1 r2c2")]),
        (sketch(OPEN, portals=["r3c1-r1c1"]), []),
        (sketch(OPEN, conveyors=belt("r1c1 r1c2 r3c3")), []),
        (sketch(OPEN, conveyors={at("r1c1"): at("r1c2")}), [("leak", "r1c1 r1c2")]),
        (
            sketch(OPEN, conveyors=belt("r1c1 r1c2") | {at("r1c3"): at("r1c2")}),
            [("merge", "r1c1 r1c2 r1c3")],
        ),
    ],
)
def test_faults_name_their_cells(level, found):
    assert faults(level) == found


@pytest.mark.parametrize("portal", [Portal(at("r2c2"), None), Portal(None, at("r2c2"))])
def test_a_portal_needs_both_ends(portal):
    level = sketch(OPEN)
    level = replace(level, flow=replace(level.flow, portals=(portal,)))
    assert faults(level) == [("portal", "r2c2")]


@pytest.mark.parametrize(
    ("level", "cell", "by"),
    [
        (sketch(OPEN), "r3c2", "r1c2"),
        (sketch(OPEN, portals=["r3c1-r1c3"]), "r3c3", "r1c1"),
        (sketch(OPEN, portals=["r3c1-r2c3"]), "r3c3", "r1c1 r1c3"),
        (sketch("???/?#?/???"), "r3c2", "r1c1 r1c3"),
        (sketch("???/?#?/???", fall="through"), "r3c2", "r1c2"),
        (sketch("???/?1?/???", fall="rest"), "r3c2", "r1c2"),
        (sketch("???/?#?/???", fall="rest", conveyors=belt("r3c2 r3c3")), "r3c2", "r1c3"),
    ],
)
def test_what_feeds_a_cell(level, cell, by):
    assert named(level.routes.fed_by[at(cell)]) == by


@pytest.mark.parametrize(
    ("level", "unfed"),
    [
        (sketch("???/?#?/???"), ""),
        (sketch("???/?#?/???", fall="rest"), "r3c2"),
        (sketch(OPEN, spawns={"r1c1": CLOSED}), "r1c1"),
        (sketch(OPEN, spawns={"r1c1": CLOSED}, fall="rest"), "r1c1 r2c1 r3c1"),
        (sketch(OPEN, wall("wall", "r1c1-r2c1")), ""),
        (sketch(OPEN, wall("wall", "r1c1-r2c1"), wall("wall", "r2c1-r2c2")), "r2c1"),
        (sketch(OPEN, wall("fence", "r1c1-r2c1"), fall="rest"), ""),
        (sketch("???/.../???", holes="rest"), "r3c1 r3c2 r3c3"),
        (sketch(OPEN, portals=["r3c1-r1c1"], fall="rest"), "r1c1 r2c1 r3c1"),
    ],
)
def test_the_cells_that_nothing_feeds(level, unfed):
    assert named(level.routes.unfed) == unfed


@pytest.mark.parametrize(
    ("level", "swaps", "way"),
    [
        (sketch(OPEN), False, "r1c1 r2c1 r3c1"),
        (sketch(OPEN, one("crate", "r2c1")), False, "r1c1 r2c1 r3c1"),
        (sketch(OPEN, portals=["r2c1-r2c3"]), False, "r1c1 r2c1 r2c3 r3c3"),
        (sketch("???/#??/???"), False, "r1c1 r2c2 r3c2"),
        # Its spawn point keeps the second column full, so nothing is likely to slide into it.
        (sketch("??./.?./.?.", exits="r3c2"), True, "r1c1 r1c2 r2c2 r3c2"),
        (sketch("???/#??/???", fall="rest"), False, None),
        (sketch("???/#??/???", fall="rest"), True, "r1c1 r1c2 r2c2 r3c2"),
        (sketch("???/#??/???", wall("wall", "r1c1-r1c2"), fall="rest"), True, None),
        (
            sketch(OPEN, conveyors=belt("r3c1 r3c2 r3c3"), exits="r3c3"),
            False,
            "r1c1 r2c1 r3c1 r3c2 r3c3",
        ),
    ],
)
def test_cargos_way_to_an_exit(level, swaps, way):
    assert level.routes.way(at("r1c1"), swaps) == (way and cells(way))


def test_routes_agree_with_the_second_reading():
    slides = barred = 0
    for seed in range(80):
        level = random_flow(seed)
        routes = level.routes
        lasting = {one.edge for one in level.walls if level.rulebook[one.element].permanent}
        ways = Ways(level, level.sealed, lasting)
        assert routes.exits == ways.exits
        assert {*routes.default_spawns, *level.flow.spawns} == {*ways.spawn_points}
        room = ways.cells - (set() if level.rules.fall == "through" else ways.sealed)
        steps = {cell: ways.step(cell, ways.lasting_walls) for cell in room}
        assert routes.steps == {cell: to for cell, to in steps.items() if to in room}
        for cell in room if level.rules.fall == "slide" else ():
            corners = {ways.slide(cell, side, ways.lasting_walls) for side in (1, -1)} & room
            taken = {to for to in corners if not ways.leads_back(to, cell)}
            assert set(routes.slides.get(cell, ())) == taken
            slides, barred = slides + len(taken), barred + len(corners - taken)
    assert slides > 500 and barred > 10


def test_cargo_that_cannot_be_swapped_has_no_way_that_needs_a_swap():
    rules = Rules(fall="rest")
    level = Level(("?*?", "???", "???"), rules=rules, flow=Flow(exits={Cell(2, 0)}))
    assert level.way_out(Cell(0, 1))[-1] == Cell(2, 0)
    assert replace(level, rules=replace(rules, swap_cores=False)).way_out(Cell(0, 1)) is None


def test_routes_are_worked_out_once_but_not_kept_for_a_whole_pack():
    pack = [sketch(OPEN) for _ in range(200)]
    first = weakref.ref(pack[0].routes)
    assert pack[0].routes is first()
    assert all(level.routes.exits for level in pack)
    assert first() is None
