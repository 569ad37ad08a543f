"""A rulebook's charges in Tiled maps and in drawings."""

import json
from dataclasses import replace

import pytest

from tilewright.engine import PRESETS, Cell, Element, Level, Look, Objective
from tilewright.levels.formats import WRITABLE, read_data

from support.files import refusal
from support.fireworks import FAIR, FIREWORKS

MODERN = PRESETS["modern"]
BOARD = "? bomb ?\nR+lock ? column_rocket\n? ? rocket\n"


def read(text, rulebook=MODERN):
    return read_data(text, "drawing", rulebook=rulebook)[0].level


@pytest.mark.parametrize("key", ["tmx", "tmj"])
def test_a_map_carries_charges_goals_ways_and_taps(key):
    namesake = Element("comet", "block", permanent=True)
    level = replace(FAIR, rulebook=FIREWORKS.with_elements(namesake))
    assert read(WRITABLE[key].write(level, None).data) == FAIR  # the copy has only what it uses


def test_a_map_names_a_preset_and_a_turned_rocket_needs_no_tile_under_it():
    level = Level(("???",) * 3, 5, rulebook=MODERN, charges={Cell(0, 0): "row_beam"})
    written = WRITABLE["tmj"].write(level, None)
    data = json.loads(written.data)
    assert {"name": "rulebook", "type": "string", "value": "modern"} in data["properties"]
    layers = {layer["name"]: layer.get("data") for layer in data["layers"]}
    layers["board"][0], layers["charges"][0] = layers["charges"][0] | 0xA0000000, 0
    turned = read(json.dumps(data), PRESETS["saga"])
    assert turned == replace(level, charges={Cell(0, 0): "column_beam"}) and not written.companions


def test_a_drawing_names_charges_in_cells_goals_and_boosters():
    rows = "goal fire 5 bombs\ngoal 2 light ball + rocket pairs\nGoal: 4 propellers\ngoal 3 pairs\n"
    level = read(f"Pairs 2\n{BOARD}{rows}boosters: bomb, light ball\n")
    assert level.charges == {Cell(0, 1): "burst", Cell(1, 2): "column_beam", Cell(2, 2): "row_beam"}
    assert level.objectives == (
        Objective("fired", 5, charge="burst"),
        Objective("pairs", 2, charge="prism", partner="row_beam"),
        Objective("charges", 4, charge="propeller"),
        Objective("pairs", 3),
    )
    assert (level.name, level.rules.boosters) == ("Pairs 2", ("burst", "prism"))
    assert "on a row of its own" in refusal(read, f"{BOARD}goal 5 bombs and 20 red")


def test_a_goal_of_a_kind_called_fire_collects_it():
    level = read(f"{BOARD}goal 30 fire\n", replace(MODERN, kinds={"R": Look("fire")}))
    assert level.objectives == (Objective("collect", 30, "R"),)
