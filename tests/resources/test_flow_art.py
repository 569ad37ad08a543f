from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tilewright.engine import Position
from tilewright.engine.elements import Element, Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.level import Refill
from tilewright.engine.palette import Picture
from tilewright.engine.placing import place
from tilewright.resources import art
from tilewright.resources.art.lanes import lanes
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.scene import figures
from tilewright.resources.art.words import explain_cell
from tilewright.resources.sentences import explain

from support.random_flows import random_flow
from support.waterworks import at, belt, flowing, wall, waterworks

SMALL = ("???",) * 3


def signs(level, layer=Layer.FLOW, **more):
    found = figures(level, Position.painted(level), **more)
    return [each.sprite.name for each in found if each.layer is layer]


def test_default_spawn_points_and_exits_show_only_where_they_matter():
    plain = flowing(SMALL)
    assert signs(plain) == []
    assert signs(plain, defaults=True) == ["exit-down"] * 3 + ["spawn-up"] * 3
    dispensing = flowing(SMALL, spawns={at("r1c1"): Spawn(supplies=(Supply("acorn", keep=1),))})
    for level in (place(plain, Placed("core", at("r1c1"))), dispensing):
        assert signs(level).count("exit-down") == 3
    turned = flowing(SMALL, gravity="left", spawns={at("r1c3"): Spawn(tiles=False)})
    assert signs(turned) == ["gravity-left"] * 9 + ["spawn-closed-right"] + ["spawn-right"] * 2


def test_walls_and_flow_are_hidden_apart():
    level = waterworks()
    assert len(signs(level, Layer.WALLS, hidden=[Layer.FLOW])) == 5 + 2  # two show their hits
    assert (
        signs(level, hidden=[Layer.FLOW]) == signs(level, Layer.WALLS, hidden=[Layer.WALLS]) == []
    )


def test_a_portals_ends_share_a_number_and_a_lone_end_has_none():
    ends = (("r3c1", "r1c2"), ("r3c2", "r1c3"), ("r3c3", "r1c2"))
    portals = (*((at(a), at(b)) for a, b in ends), (at("r2c2"), None))
    assert sorted(name for name in signs(flowing(SMALL, portals=portals)) if "portal" in name) == [
        "portal-entry-1-down",
        "portal-entry-1-down",
        "portal-entry-2-down",
        "portal-entry-lone-down",
        "portal-exit-1-up",
        "portal-exit-2-up",
    ]


def test_a_belt_turns_corners_goes_under_at_a_jump_and_shows_where_it_leaks():
    bent = belt("r1c1", "r1c2", "r2c2")
    assert signs(flowing(SMALL, conveyors=bent)) == [
        *("belt-right", "belt-right-down", "belt-down"),
        *("belt-arrow-right", "belt-arrow-down", "belt-down-0-down", "belt-up-0-left"),
    ]
    assert "belt-fault-right" in signs(flowing(SMALL, conveyors={at("r1c1"): at("r1c2")}))


@pytest.mark.parametrize(("view", "long"), [("0 0 50 10", True), ("0 0 10 10", False)])
def test_a_walls_long_picture_is_turned_with_its_edge_and_a_square_one_gets_a_rail(view, long):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}"/>'.encode()
    hedge = Element("hedge", "wall", permanent=True, pictures=[Picture("a.svg", svg)])
    level = flowing(SMALL)
    level = replace(level, rulebook=level.rulebook.with_elements(hedge))
    level = place(level, wall("hedge", "r1c1", "r1c2"))
    (drawn,) = (each.sprite for each in figures(level, Position.painted(level)) if each.placed)
    assert ('rotate(90)"><image' in drawn.markup, "rail" in drawn.name) == (long, not long)


def test_a_queue_lies_behind_its_spawn_point_or_else_under_its_name():
    def placed(level):
        return {str(it.spawn): (it.side, it.line, it.named) for it in lanes(level)}

    spawns = {at("r2c1"): Spawn("R"), at("r2c2"): Spawn("G")}
    down = replace(flowing(SMALL, spawns=spawns), refill=Refill({0: "B"}))
    assert placed(down) == {
        "r1c1": ("up", 0, False),
        "r2c1": ("down", 0, True),
        "r2c2": ("down", 1, True),
    }
    assert placed(replace(down, flow=replace(down.flow, gravity="right"))) == {
        "r1c1": ("left", 0, False),
        "r2c1": ("left", 1, False),
        "r2c2": ("right", 1, True),
    }


def test_a_cells_walls_and_flow_are_put_in_words():
    level = waterworks()
    position = Position.painted(level)
    said = {
        "r1c2": "dispenser of acorns",
        "r2c8": "fence of 3 layers below",
        "r2c3": "wall to the left",
        "r5c4": "conveyor jumping to r5c1",
        "r7c2": "portal 2 to r1c7",
        "r1c7": "portal 2 from r7c2",
        "r7c6": "current going right",
        "r7c9": "exit",
    }
    for cell, words in said.items():
        assert art.describe(level, position, at(cell)) == f"dealt cell, {words}"
    tip = explain_cell(level, position, at("r1c2"))
    assert tip.endswith("It gives acorns (one every 2 moves, at most 3 on the board) and tiles.")
    assert explain(replace(level.rulebook["wall"], stops_runs=False), level.rulebook) == (
        "A permanent wall between two cells that stops swaps, falling pieces and spreading."
    )


def test_any_flow_is_well_formed_and_equal_names_mean_equal_drawings():
    sprites = set()
    for level in map(random_flow, range(30)):
        ElementTree.fromstring(art.board_svg(level, queues=True))
        sprites |= {each.sprite for each in figures(level, Position.painted(level), defaults=True)}
    assert len({each.name for each in sprites}) == len(sprites)
