import base64
import re
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tilewright.engine import Cell, Level, Position
from tilewright.engine.elements import Element, Placed
from tilewright.engine.level import Charge, Goal, Objective, Refill
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue
from tilewright.resources import art
from tilewright.resources.art.elements import icon
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.likeness import count
from tilewright.resources.art.pictures import objective_sprite
from tilewright.resources.art.scene import figures

from support.random_rulebooks import random_game

LEVEL = Level(
    ("RG?*", "1#%.", ".5BR"),
    moves=5,
    charges={Cell(0, 0): Charge.BURST},
    jelly={Cell(0, 0): 2},
    locks=frozenset({Cell(0, 0)}),
    refill=Refill({1: "O*"}),
)
WORN = ("jelly-2", "hexagon-e5484d", "bomb-mark", "lock")


def uses(svg):
    return re.findall(r'href="#([^"]+)"', svg)


def test_the_art_needs_no_qt():
    code = "import sys, tilewright.resources.art; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_board_defines_all_that_it_refers_to_exactly_once():
    svg = art.board_svg(LEVEL, queues=True)
    ids = [node.get("id") for node in ElementTree.fromstring(svg).iter() if node.get("id")]
    assert len(ids) == len(set(ids))
    assert {*uses(svg), *re.findall(r"url\(#([^)]+)\)", svg)} == set(ids)


def test_a_board_draws_each_cell_and_what_it_wears_in_order():
    drawn = uses(art.board_svg(LEVEL))
    order = [next(i for i, name in enumerate(drawn) if word in name) for word in WORN]
    assert order == sorted(order)
    assert len(drawn) == 10 + 3 + 4  # twelve cells less two holes, three extras, and the exits
    first, second = uses(art.board_svg(LEVEL, queues=True))[len(drawn) :]
    assert (first, "core" in second) == ("triangle-f58a2e", True)


def test_an_obstacle_makes_room_for_the_jelly_under_it():
    level = Level(("1%1", "...", "..."), jelly={Cell(0, 0): 1, Cell(0, 1): 1})
    assert ["inset" in name for name in uses(art.board_svg(level))[2:]] == [True, False, True]


def test_an_empty_cell_in_play_shows_nothing():
    emptied = Position(("____", "___.", ".___"))
    assert uses(art.board_svg(LEVEL, emptied)) == ["exit-down"] * 4


@pytest.mark.parametrize("board", [("...",) * 3, ("R.R", ".R.", "R.R"), ("RRR", "R.R", "RRR")])
def test_any_pattern_of_holes_is_well_formed(board):
    root = ElementTree.fromstring(art.board_svg(Level(board, moves=1), cell=100))
    assert (root.get("width"), root.get("height")) == ("328", "328")


def test_a_designers_text_never_reaches_the_markup():
    svg = art.piece_svg("R", Look("<b>", '"><script>', '"/><script>'))
    assert "script" not in svg
    ElementTree.fromstring(svg)


def test_short_colours_mean_the_same_as_long_ones():
    assert art.piece_svg("R", Look(colour="#F80")) == art.piece_svg("R", Look(colour="#ff8800"))


def test_every_objective_has_an_icon_of_its_own():
    level = replace(LEVEL, rulebook=catalogue())
    asked = [Objective(goal, 1) for goal in (Goal.COLLECT, Goal.SCORE, Goal.CHARGES)]
    asked += [Objective.on(each.id, each.measures[0]) for each in catalogue() if each.measures]
    assert len({art.objective_svg(level, objective) for objective in asked}) == len(asked)
    assert art.objective_svg(LEVEL, Objective(Goal.COLLECT, 1, "G")) == art.piece_svg("G")


def test_a_cell_is_described_in_words():
    position = Position.painted(LEVEL)
    assert (
        art.describe(LEVEL, position, Cell(0, 0)) == "red hexagon, burst, lock, jelly of 2 layers"
    )
    assert art.describe(LEVEL, position, Cell(2, 1)) == "crate of 5 layers, exit"


def own(*texts):
    wrapped = (f'<svg xmlns="http://www.w3.org/2000/svg">{text}</svg>' for text in texts)
    return [Picture("own.svg", each.encode()) for each in wrapped]


def on_a_tile(*placed):
    return place(Level(("RGB",) * 3, 5, rulebook=catalogue()), *placed)


def test_any_rulebook_draws_each_element_on_a_well_formed_board():
    for level in map(random_game, range(25)):
        svg = art.board_svg(level)
        ids = [node.get("id") for node in ElementTree.fromstring(svg).iter() if node.get("id")]
        assert sorted({*uses(svg), *re.findall(r"url\(#([^)]+)\)", svg)}) == sorted(ids)
        bodies = [each for each in figures(level, Position.painted(level)) if not each.is_count]
        assert {each.placed for each in bodies} - {None} == set(level.placed)
        assert all(
            each.sprite.size == each.placed.size
            for each in bodies
            if each.placed and each.placed.cells
        )


def test_a_stack_is_drawn_from_the_bottom_and_each_layer_can_be_hidden():
    ids = ["jelly", "carpet", "key", "bubble", "ice"]
    level = on_a_tile(*(Placed(each, Cell(0, 0)) for each in ids))

    def shown(*hidden):
        found = figures(level, Position.painted(level), hidden)
        return [each.placed and each.placed.element for each in found if each.cell == (0, 0)]

    assert shown() == [*ids[:2], None, *ids[2:]]
    assert shown(Layer.FLOORS, Layer.MARKS) == [None, "bubble", "ice"]
    assert shown(Layer.COVERS, Layer.TILES) == ids[:3]


def test_counts_lie_over_all_that_could_hide_them():
    level = on_a_tile(Placed("turf", Cell(0, 0), 2), Placed("ice", Cell(0, 0), 2))
    position = replace(Position.painted(level), worth={Cell(0, 0): 3})
    found = [each.is_count for each in figures(level, position) if each.cell == (0, 0)]
    assert found == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("pictures", "badged"), [(1, [2, 3, 4]), (2, [2, 3, 4]), (3, [3, 4]), (4, [])]
)
def test_a_count_is_added_where_the_picture_does_not_tell(pictures, badged):
    element = Element("safe", "block", hits=4, pictures=own(*map(str, range(pictures))))
    assert [hits for hits in range(1, 5) if count(element, hits, (1, 1))] == badged


@pytest.mark.parametrize("data", [b"", b"not a picture", b"<html/>"])
def test_a_picture_that_cannot_be_shown_falls_back_on_the_drawing(data):
    egg = catalogue()["egg"]
    assert art.element_svg(replace(egg, pictures=[Picture("egg.svg", data)])) == art.element_svg(
        egg
    )


def test_a_studios_svg_is_embedded_with_nothing_that_runs_or_reaches_out():
    text = '<script>a()</script><path id="p" onclick="a()"/><use href="#p"/><image href="b.png"/>'
    outer = art.element_svg(Element("safe", "block", pictures=own(text)))
    inner = base64.b64decode(re.search(r'base64,([^"]+)', outer)[1]).decode()
    assert 'id="p"' not in outer
    assert 'href="#p"' in inner
    assert not re.search(r"script|onclick|b\.png", inner)


def test_a_yield_is_pictured_by_its_product():
    level, letters = on_a_tile(), Objective.on("mailbox", Goal.YIELD, 5)
    assert objective_sprite(level, letters) == icon("letter")


def test_elements_are_described_in_the_rulebooks_words():
    level = on_a_tile(
        Placed("cupboard", Cell(0, 0), 8, size=(2, 2)),
        Placed("colour_box", Cell(2, 0), 1, "G"),
        Placed("timer", Cell(2, 2), 3),
    )
    level = replace(
        level,
        charges={Cell(2, 2): Charge.BURST},
        rulebook=level.rulebook.with_charges(replace(level.rulebook.charges["burst"], name="bomb")),
    )
    said = [
        art.describe(level, Position.painted(level), Cell(*at)) for at in ((1, 1), (2, 0), (2, 2))
    ]
    assert said == [
        "2x2 cupboard of 8 layers",
        "colour box of 1 layer for green leaf",
        "blue square, bomb, timer with 3 moves left",
    ]
