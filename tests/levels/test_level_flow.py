"""Flow and walls in a level's file."""

import json
import random
from dataclasses import replace

import jsonschema
import pytest

from tilewright.engine import Cell, Direction, Flow, Placed, Portal, Spawn, Supply
from tilewright.engine.identity import play_hash
from tilewright.engine.level import MAX_QUEUE, Rules
from tilewright.levels import attempts, load, save, validate
from tilewright.levels.level_file import dumps, from_data, loads, to_data
from tilewright.levels.schema import json_schema

from support.attempts import attempt_at
from support.files import DATA, refusal
from support.mill import MILL, WALLS
from support.random_flows import random_flow

SAMPLE = DATA / "formats" / "level-2-flow.json"
SMALL = {"format": 2, "board": ["????", "????", "???."], "moves": 5}
WALLED = SMALL | {"rulebook": to_data(MILL)["rulebook"]}
cell = Cell.parse


def links(text):
    return {cell(a): cell(b) for a, b in (pair.split(">") for pair in text.split())}


def test_the_stored_sample_opens_whole_and_is_written_the_same():
    assert load(SAMPLE) == MILL
    assert dumps(MILL) == SAMPLE.read_text("utf-8")
    jsonschema.validate(json.loads(SAMPLE.read_bytes()), json_schema())


def test_any_flow_comes_back_the_same_and_fits_the_schema():
    validator = jsonschema.Draft202012Validator(json_schema())
    for seed in range(60):
        text = dumps(level := random_flow(seed))
        back = loads(text)  # with the rules that it uses, and no others
        assert replace(back, rulebook=level.rulebook) == level, seed
        assert (dumps(back), play_hash(back)) == (text, play_hash(level))
        validator.validate(json.loads(text))


def test_an_attempt_log_keeps_the_flow():
    assert attempts.loads(attempts.dumps(attempt_at(MILL)), "log").level == MILL


def test_any_conveyors_come_back_the_same_sound_or_not():
    level, dice = from_data(SMALL), random.Random(0)
    cells = list(level.cells())
    for _ in range(300):
        pairs = (dice.sample(cells, 2) for _ in range(dice.randint(1, 14)))
        tangled = replace(level, flow=Flow(conveyors=dict(pairs)))
        assert from_data(to_data(tangled)) == tangled


@pytest.mark.parametrize(
    ("paths", "meant"),
    [
        (["r1c1:r1c3 > r1c1"], "r1c1>r1c2 r1c2>r1c3 r1c3>r1c1"),
        (["r1c1:r2c1:r2c2:r1c2:r1c1"], "r1c1>r2c1 r2c1>r2c2 r2c2>r1c2 r1c2>r1c1"),
        (["r1c1 > r1c3 > r3c1:r1c1"], "r1c1>r1c3 r1c3>r3c1 r3c1>r2c1 r2c1>r1c1"),
        (["r2c4:r2c2"], "r2c4>r2c3 r2c3>r2c2"),  # it leaks
        (["r1c1:r1c2:r2c2", "r1c3:r1c2"], "r1c1>r1c2 r1c2>r2c2 r1c3>r1c2"),  # they merge
        (["r3c1:r1c1:r1c2:r1c1"], "r3c1>r2c1 r2c1>r1c1 r1c1>r1c2 r1c2>r1c1"),
    ],
)
def test_a_conveyor_is_a_path(paths, meant):
    level = from_data(data := SMALL | {"flow": {"conveyors": paths}})
    assert level.flow.conveyors == links(meant)
    assert to_data(level) == data


@pytest.mark.parametrize(
    ("loose", "written"),
    [
        ({"gravity": "Left "}, {"gravity": "left"}),
        (
            {"currents": {"UP": ["r2c1, R1C1"], "down": ["r3c1"]}},
            {"currents": {"up": ["r1c1", "r2c1"]}},
        ),
        ({"exits": ["r3c3:r3c1"]}, {"exits": ["r3c1:r3c3"]}),
        ({"exits": []}, {"exits": []}),
        ({"portals": ["r3c1->r1c2", "?→r2c2"]}, {"portals": ["? > r2c2", "r3c1 > r1c2"]}),
        ({"conveyors": ["r1c2 > r1c3>r1c1", "r1c1 > r1c2"]}, {"conveyors": ["r1c1:r1c3 > r1c1"]}),
        (
            {
                "spawns": [
                    {"cells": [name], "queue": "r g", "weights": {}} for name in ("r2c2", "r2c1")
                ]
            },
            {"spawns": [{"cells": ["r2c1 r2c2"], "queue": "RG", "weights": {}}]},
        ),
        (
            {"spawns": [{"cells": ["r1c1"], "supplies": [{"charge": "Row beam", "every": "3"}]}]},
            {"spawns": [{"cells": ["r1c1"], "supplies": [{"charge": "row_beam", "every": 3}]}]},
        ),
    ],
)
def test_a_flow_has_one_spelling(loose, written):
    assert to_data(from_data(SMALL | {"flow": loose}))["flow"] == written


def test_a_wall_is_given_by_the_cells_that_it_parts():
    level = from_data(
        WALLED | {"elements": [{"element": "wall", "between": ["r2c1|r1c1 r1c1-r1c2"]}]}
    )
    assert {(one.cell, one.side) for one in level.walls} == {
        (Cell(0, 0), Direction.DOWN),
        (Cell(0, 0), Direction.RIGHT),
    }
    assert to_data(level)["elements"] == [{"element": "wall", "between": ["r1c1-r1c2 r1c1-r2c1"]}]


@pytest.mark.parametrize(
    "later",
    [
        {"flow": {"gravity": "up"}},
        {"rules": {"fall": "rest"}},
        {"rules": {"holes": "rest"}},
        {"rules": {"opening": "settled"}},
        {"rules": {"draws": "no_runs"}},
    ],
)
def test_any_flow_needs_format_2(later):
    assert to_data(from_data(SMALL | later)) == SMALL | later
    assert 'needs "format": 2' in refusal(from_data, SMALL | later | {"format": 1})


def test_a_flow_that_changes_nothing_leaves_format_1():
    usual = {"flow": {"gravity": "down", "portals": []}, "rules": {"holes": "cross"}}
    assert to_data(from_data(SMALL | usual)) == SMALL | {"format": 1}


def spawn(**fields):
    return {"spawns": [{"cells": ["r2c2"], **fields}]}


def supply(**fields):
    return spawn(supplies=[fields])


@pytest.mark.parametrize(
    ("flow", "said"),
    [
        ({"gravity": "lft"}, "flow.gravity: 'lft' is not one of the choices; did you mean 'left'?"),
        ({"portal": []}, "flow.portal: unknown field; did you mean 'portals'?"),
        ({"currents": {"up": ["r1c1"], "left": ["r1c1"]}}, "left: r1c1 already has a current"),
        ({"currents": {"up": ["r3c4"]}}, "flow.currents r3c4: it is a hole"),
        ({"exits": ["r4c1:r4c2"]}, "flow.exits r4c1, r4c2: it is off the board"),
        ({"exits": ["r1c1 r1c1"]}, "flow.exits: r1c1 is listed twice"),
        ({"exits": ["r1c1:r99c99"]}, "larger than any board"),
        ({"portals": ["r1c1"]}, "flow.portals[#1]: 'r1c1' is not a portal"),
        ({"portals": ["? > ?"]}, "is not a portal"),
        ({"portals": ["r1c1 > r1c1"]}, "flow.portals r1c1: it leads to its own cell"),
        ({"portals": ["r1c1 > r2c2", "r1c1 > r2c3"]}, "r1c1: 2 portals have their entry here"),
        ({"portals": ["r1c1 > ?"] * 129}, "flow.portals: has 129 entries: the limit is 128"),
        ({"conveyors": ["r1c1"]}, "flow.conveyors[#1]: 'r1c1' leads nowhere"),
        ({"conveyors": ["r1c1:r2c2"]}, "'r1c1:r2c2' is no stretch of a row or a column"),
        ({"conveyors": ["r1c1:r1c2", "r1c1:r2c1"]}, "[#2]: r1c1 already leads on"),
        ({"conveyors": ["r1c1 r1c2"]}, "'r1c1 r1c2' is not a cell"),
        ({"conveyors": ["r3c1:r3c4"]}, "flow.conveyors r3c4: it is a hole"),
        ({"spawns": [{"queue": "R"}]}, "flow.spawns[#1].cells: this field is required"),
        ({"spawns": [{"cells": ["r1c1"]}] * 2}, "[#2]: r1c1 already has a spawn point"),
        (spawn(queue="RT"), "flow.spawns r2c2: its queue has 'T', which is not one of"),
        (spawn(queue="R" * (MAX_QUEUE + 1)), "[#1]: its queue has 10,001 pieces: the limit"),
        (spawn(weights={"T": 1}), "r2c2: it has a weight for 'T'"),
        (spawn(weights={"R": 1, "r": 2}), "weight is given twice"),
        (spawn(weights=dict.fromkeys("ROYGBP", 0)), "a weight above 0"),
        (spawn(supplies=[{"charge": "burst"}] * 17), "has 17 entries: the limit is 16"),
        (supply(every=2), "r2c2: a supply is an element or a charge"),
        (supply(element="cor"), "r2c2: the rulebook has no element 'cor'; did you mean 'core'?"),
        (supply(element="crate"), "crate does not move with the pieces"),
        (supply(element="core", chance=20), "supplies[#1].chance: 20 is too large: the limit is 1"),
        (supply(element="core", total=10_001), "the limit is 10,000"),
    ],
)
def test_one_fault_gives_one_problem(flow, said):
    message = refusal(from_data, SMALL | {"flow": flow})
    assert said in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"between": ["r1c1-r2c2"]}, "elements.wall.between: r1c1 and r2c2 share no edge"),
        ({"between": ["r1c1"]}, "'r1c1' is not an edge"),
        ({"between": ["r2c4-r2c5"]}, "elements.wall r2c4-r2c5: wall needs a cell on each side"),
        ({"between": ["r1c1-r1c2 r1c2-r1c1"]}, "same edge"),
        ({"cells": ["r1c1"]}, "elements.wall r1c1: wall lies on an edge"),
        ({"element": "jelly", "between": ["r1c1-r1c2"]}, "jelly lies in a cell, not on an edge"),
        ({}, 'elements.wall: needs its "cells", or for a wall'),
    ],
)
def test_a_misplaced_wall_is_named(entry, said):
    assert said in refusal(from_data, WALLED | {"elements": [{"element": "wall"} | entry]})


def test_more_cells_than_any_board_has_are_refused():
    rows = [f"r{row}c1:r{row}c16" for row in range(1, 18)]
    assert "flow.exits: too many cells" in refusal(from_data, SMALL | {"flow": {"exits": rows}})


def test_a_flow_that_cannot_be_played_is_saved_and_opened(tmp_path):
    flow = Flow(
        currents={Cell(1, 0): "up"},
        portals=(Portal(Cell(0, 1), None), Portal(None, Cell(0, 2))),
        conveyors=links("r2c2>r2c3 r2c4>r2c3"),
    )
    save(level := replace(from_data(SMALL), flow=flow), tmp_path / "a.json")
    assert load(tmp_path / "a.json") == level
    assert {fault.what for fault in level.routes.faults} == {"circle", "portal", "merge", "leak"}


def test_a_flow_made_in_code_is_checked():
    level = replace(from_data(SMALL), rulebook=WALLS)
    given = Spawn(supplies=(Supply("fence", keep=1),))
    for change, said in [
        ({"flow": Flow(spawns={Cell(0, 0): given})}, "cannot be dispensed"),
        ({"flow": Flow(conveyors={Cell(0, 0): Cell(0, 0)})}, "leads to its own cell"),
        ({"flow": Flow(spawns={Cell(0, 0): Spawn(weights={"R": "a"})})}, "weights.R"),
        ({"rules": Rules(opening="setled")}, "did you mean 'settled'?"),
        ({"elements": (Placed("wall", Cell(1, 1), side=Direction.UP),)}, "lies on an edge"),
    ]:
        assert said in str(validate(replace(level, **change))[0])


def test_a_kind_that_only_a_goal_names_falls_from_no_spawn_point():
    goal = {"objectives": [{"type": "collect", "kind": "T", "count": 1}]}
    level = from_data(SMALL | goal | {"flow": spawn(weights={"R": 2})})
    assert level.flow.spawns[Cell(1, 1)].weights == {"R": 2, "T": 0}
    assert loads(dumps(level)) == level


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"gravity": "left"}, "gravity: unknown field here; it belongs in 'flow'"),
        ({"rules": {"gravity": "left"}}, "rules.gravity: unknown field here; it belongs in 'flow'"),
        ({"flow": {"opening": "settled"}}, "it belongs in 'rules'"),
        ({"flow": {"left": ["r1c1"]}}, "it belongs in 'flow.currents'"),
    ],
)
def test_a_field_in_the_wrong_place_is_sent_to_its_own(slip, said):
    assert said in refusal(from_data, SMALL | slip)


def test_a_wall_in_a_classic_level_is_told_where_to_come_from():
    message = refusal(
        from_data, SMALL | {"elements": [{"element": "wall", "between": ["r1c1-r1c2"]}]}
    )
    assert "--add wall" in message and 'must name as its "rulebook"' in message
