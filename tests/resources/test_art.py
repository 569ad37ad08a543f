import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tilewright.engine import Cell, Level, Position
from tilewright.engine.level import Charge, Goal, Objective, Refill
from tilewright.engine.palette import Look
from tilewright.resources import art

LEVEL = Level(
    ("RG?*", "1#%.", ".5BR"),
    moves=5,
    charges={Cell(0, 0): Charge.BURST},
    jelly={Cell(0, 0): 2},
    locks=frozenset({Cell(0, 0)}),
    refill=Refill({1: "O*"}),
)
WORN = ("jelly-2", "hexagon-e5484d", "burst", "lock")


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
    assert len(drawn) == 10 + 3  # twelve cells less two holes, and the three extras
    first, second = uses(art.board_svg(LEVEL, queues=True))[len(drawn) :]
    assert (first, "core" in second) == ("triangle-f58a2e", True)


def test_an_obstacle_makes_room_for_the_jelly_under_it():
    level = Level(("1%1", "...", "..."), jelly={Cell(0, 0): 1, Cell(0, 1): 1})
    assert ["inset" in name for name in uses(art.board_svg(level))[2:]] == [True, False, True]


def test_an_empty_cell_in_play_shows_nothing():
    emptied = Position(("____", "___.", ".___"))
    assert uses(art.board_svg(LEVEL, emptied)) == []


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
    icons = {art.objective_svg(LEVEL, Objective(goal, 1)) for goal in list(Goal)[:8]}
    assert len(icons) == 8
    assert art.objective_svg(LEVEL, Objective(Goal.COLLECT, 1, "G")) == art.piece_svg("G")


def test_a_cell_is_described_in_words():
    position = Position.painted(LEVEL)
    assert (
        art.describe(LEVEL, position, Cell(0, 0)) == "red hexagon, burst, lock, jelly of 2 layers"
    )
    assert art.describe(LEVEL, position, Cell(2, 1)) == "crate of 5 layers"
