"""Where elements may lie, and which traits cannot go together."""

from dataclasses import replace

import pytest

from tilewright.engine import Goal, Level, Objective
from tilewright.engine.contradictions import contradictions
from tilewright.engine.elements import Element, Leaving, Making
from tilewright.engine.placing import lift, misplaced, place
from tilewright.levels.catalogue import catalogue

from support.paper import at, held, one

BLANK = Level(("?????",) * 4, 5, rulebook=catalogue())
SQUARE = one("cupboard", "r1c1", 8, size=(2, 2))


def test_classic_elements_keep_their_short_spelling():
    level = place(BLANK, one("crate", "r1c1", 3), one("jelly", "r1c1", 2), one("lock", "r1c2"))
    assert (level.board[0], level.jelly, level.locks) == ("3????", {at("r1c1"): 2}, {at("r1c2")})
    assert level.elements == ()


def test_a_block_takes_the_place_of_a_whole_big_one_and_of_what_needs_a_tile():
    level = place(BLANK, SQUARE, one("timer", "r3c3", 9), one("ice", "r3c3"))
    level = place(level, one("egg", "r2c2"), one("steel_box", "r3c3"))
    assert level.board == ("?????", "?@???", "??@??", "?????")
    assert list(held(level)) == ["egg r2c2", "ice r3c3", "steel_box r3c3"]
    assert lift(level, *level.placed) == BLANK


@pytest.mark.parametrize(
    "stray", [one("timer", "r1c1"), one("bubble", "r2c2"), replace(SQUARE, cell=at("r4c4"))]
)
def test_what_cannot_lie_there_is_passed_over(stray):
    assert place(BLANK, SQUARE, stray) == place(BLANK, SQUARE)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ([one("dragon", "r4c4")], "no element 'dragon'"),
        ([replace(SQUARE, cell=at("r2c2"))], "cupboard overlaps the cupboard at r1c1, in r2c2"),
        ([one("egg", "r4c4")], "egg fills r4c4, where the board must have @"),
        ([one("ice", "r4c4", 4)], "ice has 1 to 3 hits, not 4"),
        ([one("ice", "r4c4", size=(1, 2))], "ice takes one cell"),
        ([one("ice", "r4c4", kind="R")], "not tied to a kind"),
        ([one("chain", "r1c2")], "chain can only be on a tile"),
        ([one("statue", "r3c1", size=(3, 2))], "off the board, which ends at r4c5"),
        ([one(cover, "r4c4") for cover in ("ice", "chain", "chest", "bubble")], "too many at r4c4"),
    ],
)
def test_a_misplaced_element_is_named_with_the_cause(more, cause):
    level = place(BLANK, SQUARE)
    ((_, said),) = misplaced(replace(level, elements=(*level.elements, *more)))
    assert cause in said


def test_a_level_of_too_many_sorts_is_refused():
    floors = [Element(f"floor_{number}", "floor", hurt_by=["beam"]) for number in range(25)]
    level = replace(BLANK, rulebook=BLANK.rulebook.with_elements(*floors))
    placed = [one(floor.id, "r1c1") for floor in floors]
    assert not list(misplaced(place(level, *placed[:24])))
    assert list(misplaced(place(level, *placed))) == [
        (None, "it uses 25 sorts of element: the limit is 24")
    ]


@pytest.mark.parametrize(
    ("like", "change", "trait"),
    [
        ("crate", {"hurt_by": []}, "hurt_by"),
        ("crate", {"hurt_by": ["shape_on"]}, "hurt_by"),
        ("crate", {"hits": 16}, "hits"),
        ("crate", {"permanent": True}, "hits"),
        ("crate", {"cargo": True}, "cargo"),
        ("steel_box", {"by_kind": True}, "by_kind"),
        ("egg", {"size": (2, 2)}, "size"),
        ("acorn", {"hurt_by": ["beam"]}, "cargo"),
        ("chest", {"key": "acorn"}, "key"),
        ("chest", {"key": "dragon"}, "key"),
        ("chest", {"in_runs": True}, "in_runs"),
        ("lock", {"permanent": True}, "in_runs"),
        ("mailbox", {"blast": 1}, "permanent"),
        ("spring", {"makes": Making("cupboard")}, "makes"),
        ("present", {"leaves": Leaving("egg", hits=2)}, "leaves"),
        ("statue", {"after_move": "spreads"}, "after_move"),
        (
            "crate",
            {"hurt_by": ["count"], "until": Objective(Goal.YIELD, 3, element="egg")},
            "until",
        ),
        ("crate", {"hurt_by": ["count"], "until": Objective(Goal.COLLECT, 3, "red")}, "until"),
        ("present", {"leaves": Leaving(kind="RG")}, "leaves"),
    ],
)
def test_a_contradiction_names_its_trait(like, change, trait):
    element = replace(catalogue()[like], id="mine", **change)
    assert {name for name, _ in contradictions(element, catalogue())} == {trait}
