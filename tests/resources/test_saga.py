"""The traits of the `saga` preset, in pictures and in words."""

from dataclasses import replace

import pytest

from tilewright.engine import Cell, Level
from tilewright.engine.elements import Made, Making, Placed
from tilewright.engine.flow import Supply
from tilewright.engine.placing import place
from tilewright.engine.position import Position
from tilewright.engine.presets import PRESETS
from tilewright.resources.art.elements import DRAWINGS
from tilewright.resources.art.flow_words import describe_supply
from tilewright.resources.art.likeness import element_icon
from tilewright.resources.art.scene import figures
from tilewright.resources.art.words import describe, explain_cell
from tilewright.resources.sentences import explain, explain_charge
from tilewright.solver.campaign.rule_changes import changed_makes

SAGA = PRESETS["saga"]
BARE = Level(("????",) * 4, 9, rulebook=SAGA)
WORKS = place(BARE, Placed("workshop", Cell(0, 0)))
OWN = replace(WORKS, makes={"workshop": Making("bale", 2, amount=3, then=(Made("timer", 9),))})


def test_each_element_has_a_picture_of_its_own():
    assert {each.art for each in SAGA} <= set(DRAWINGS)
    assert len({element_icon(each).markup for each in SAGA}) == len(SAGA.elements)


@pytest.mark.parametrize("art", ["arsenal", "stone"])
def test_each_cell_shows_its_own_hits(art):
    level = replace(BARE, rulebook=SAGA.with_elements(replace(SAGA["arsenal"], art=art)))
    level = place(level, whole := Placed("arsenal", Cell(0, 0), 2, size=(2, 2)))
    shown = set()
    for parts in (None, (2, 2, 2, 1), (1, 2, 2, 2), (0, 2, 2, 2)):
        position = replace(Position.painted(level), elements=(replace(whole, parts=parts),))
        shown.add(tuple(it.sprite.markup for it in figures(level, position) if it.placed))
    assert len(shown) == 4
    assert (
        describe(level, position, Cell(1, 1)) == "2x2 arsenal of 0, 2, 2 and 2 layers in its cells"
    )


@pytest.mark.parametrize(
    ("element", "words"),
    [
        ("arsenal", "Each of its cells takes up to 2 hits"),
        ("husk", "only where it is on no tile"),
        ("lock", "What is under it still counts down."),
        ("glass", "keeps every hit from the floors"),
        ("workshop", "starts again when it is hit"),
        ("fish_parcel", "When destroyed it sets off a fish. It counts as a parcel."),
        ("old_stump", "A bramble with 3 hits can spread from it"),
        ("jelly_pot", "up to 2 layers"),
        ("clover", "leaves something that the level still asks for"),
    ],
)
def test_a_trait_is_told(element, words):
    assert words in explain(SAGA[element], SAGA)


def test_charges_and_supplies_are_told():
    assert explain_charge(SAGA.charges["fry"], SAGA).endswith("It counts as a fish.")
    stripes = Supply(charge="row_beam", either_way=True, every=3, restarts=True)
    assert describe_supply(stripes, SAGA) == (
        "row stripes or column stripes (one every 3 moves, counted from the last)"
    )
    assert "husks on whatever else" in describe_supply(Supply("husk", wraps=True), SAGA)


def test_a_levels_own_list_is_told_on_the_board_and_in_a_diff():
    own = "3 things on tiles beside it, taking in turn a bale with 2 hits and a timer with 9 moves"
    assert own in explain_cell(OWN, Position.painted(OWN), Cell(0, 0))
    assert list(changed_makes(WORKS, OWN)) == [
        f"workshops make a sponge on the nearest tile, past any wall → {own}"
    ]
    assert not list(changed_makes(OWN, OWN))
