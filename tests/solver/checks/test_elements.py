"""Each reason why an element cannot do its part, on a board worked out by hand."""

from dataclasses import replace

import pytest

from tilewright.engine.charge import Charge
from tilewright.engine.elements import Cause, Element, Layer, Leaving, Making, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply, Goal, Level, Objective, Refill, Rules
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue
from tilewright.solver.checks import check, static_problems

OPEN = "?????? ?????? ?????? ?????? ??????"
ISLAND = "????.? ????.. ????.. ????.. ????.."  # r1c6 is in no line of three
NO_CHARGES = Rules(charges=False)
NO_RED = Refill(weights={"R": 0})
BESIDE = {Cause.SHAPE_BESIDE}
BOOK = catalogue().with_elements(
    Element("gate", Layer.BLOCK, hurt_by={Cause.COUNT}, until=Objective(Goal.CRATES, 2)),
    Element("nest", Layer.BLOCK, hurt_by=BESIDE, leaves=Leaving("egg")),
    Element(
        "hen", Layer.BLOCK, permanent=True, after_move="makes", every=2, makes=Making("egg", 1, 1)
    ),
    Element("pillar", Layer.BLOCK, permanent=True, stops_beams=True),
    Element("cannon", Layer.BLOCK, permanent=True, hurt_by=BESIDE, fires=Charge.ROW_BEAM),
    Element("anvil", Layer.PIECE, cargo=True, falls=False, swappable=False),
)


def at(element, cell, *more, **fields):
    return Placed(element, Cell.parse(cell), *more, **fields)


def level(*placed, wants=None, board=OPEN, **fields):
    """`wants` is an element, a measure and a count; by default, all of the first one placed."""
    wants = wants or (placed[0].element, BOOK[placed[0].element].measures[0])
    blank = Level(tuple(board.split()), 20, objectives=(Objective.on(*wants),), rulebook=BOOK)
    return place(replace(blank, **fields), *placed)


def found(*placed, **fields):
    problems = static_problems(level(*placed, **fields))
    return [" ".join([each.severity, each.code, *map(str, each.cells)]) for each in problems]


def cause(*placed, **fields):
    return static_problems(level(*placed, **fields))[0].cause


STEEL = at("steel_box", "r5c1"), at("steel_box", "r5c6")


def test_steel_boxes_need_a_charge():
    assert found(*STEEL, rules=NO_CHARGES) == ["error needs_charge r5c1 r5c6"]
    assert cause(*STEEL, rules=NO_CHARGES) == (
        "No charge can be earned here, so the steel boxes at r5c1, r5c6 can never break."
    )
    unasked = found(*STEEL, rules=NO_CHARGES, objectives=(Objective(Goal.SCORE, 9),))
    assert unasked == ["warning needs_charge r5c1 r5c6"]


@pytest.mark.parametrize(
    "other",
    [at("present", "r4c3"), at("fireworks_crate", "r1c1", size=(2, 2)), at("cannon", "r5c3")],
)
def test_another_element_may_bring_the_charge(other):
    steel = at("steel_box", "r5c1")
    assert found(steel, other, rules=NO_CHARGES) == []


def test_a_beam_ends_at_what_stops_it_for_good():
    row = (*STEEL, at("cannon", "r5c2"))
    assert found(*row, at("pillar", "r5c4"), rules=NO_CHARGES) == [
        "error unreachable_obstacles r5c6"
    ]
    assert found(*row, at("sponge", "r5c4"), rules=NO_CHARGES) == []


def test_a_colour_box_needs_its_kind_or_a_charge():
    boxes = at("colour_box", "r5c1", kind="R"), at("colour_box", "r5c6", kind="G")
    assert found(*boxes, refill=NO_RED, rules=NO_CHARGES) == ["error kind_never_falls r5c1"]
    assert found(*boxes, refill=NO_RED) == ["warning kind_never_falls r5c1"]
    assert cause(*boxes, refill=NO_RED).startswith("No red hexagon ever falls")
    assert found(*boxes, refill=replace(NO_RED, queues={0: "RRR"}), rules=NO_CHARGES) == []


def test_a_chest_needs_a_key_for_each_hit():
    chest, keys = at("chest", "r5c3", 2), (at("key", "r1c1"), at("key", "r1c2"))
    assert found(chest, *keys) == []
    assert found(chest, keys[0]) == found(chest) == ["error too_few_keys r5c3"]
    assert cause(chest) == "The level has no key, so the chest at r5c3 can never open."
    assert cause(chest, keys[0]).startswith("Only 1 of the 2 keys needed can be cleared")
    # A key inside it is no help, unless another chest's key lets it out.
    assert "error too_few_keys r5c3" in found(chest, keys[0], at("key", "r5c3"))
    assert found(chest, keys[0], at("chest", "r5c5"), at("key", "r5c5")) == []


def test_what_lies_under_something_that_never_goes():
    crate, chest = at("crate", "r5c3"), at("chest", "r5c3")
    assert found(crate, chest) == ["error unreachable_obstacles r5c3", "warning too_few_keys r5c3"]
    assert cause(crate, chest).startswith("The chest on top never goes")


def test_a_count_that_cannot_be_reached():
    gate, crates = at("gate", "r5c1"), (at("crate", "r5c3"), at("crate", "r5c5"))
    assert found(gate, *crates) == []
    assert found(gate, crates[0]) == ["error count_out_of_reach r5c1"]
    assert "only 1 of the 2 crates" in cause(gate, crates[0])
    assert found(replace(gate, until=Objective(Goal.CRATES, 1)), crates[0]) == []


def test_a_statue_must_be_buried_and_under_what_can_go():
    statue, cells = at("statue", "r3c1", size=(3, 2)), "r3c1 r3c2 r4c1 r4c2 r5c1 r5c2"
    assert found(statue, at("turf", "r4c2")) == []
    assert found(statue) == [f"warning bare_at_start {cells}"]
    assert found(statue, STEEL[0], rules=NO_CHARGES)[0] == f"error stays_buried {cells}"
    assert cause(statue, STEEL[0], rules=NO_CHARGES).startswith("The steel box on top never goes")


def test_a_source_needs_a_shape_beside_it():
    letters = {"board": ISLAND, "wants": ("mailbox", Goal.YIELD, 50)}
    assert found(at("mailbox", "r1c6"), **letters) == ["error idle_source r1c6"]
    both = found(at("mailbox", "r1c6"), at("mailbox", "r5c1"), **letters)
    assert both == ["warning idle_source r1c6"]


def test_a_carpet_needs_a_start_and_a_way_to_each_cell():
    assert found(wants=("carpet", Goal.COVER)) == ["error nothing_to_spread"]
    seed = at("carpet", "r3c2")
    assert found(seed, board=ISLAND) == []  # a beam gets there
    assert found(seed, board=ISLAND, rules=NO_CHARGES)[0] == "error cannot_be_covered r1c6"
    counts = [found(seed, wants=("carpet", Goal.COVER, count)) for count in (29, 30)]
    assert counts == [[], ["error cannot_be_covered"]]


def test_an_objective_is_held_to_what_is_painted_left_and_made():
    def eggs(count, *placed):
        return found(*placed, wants=("egg", Goal.DESTROY, count))

    egg, nest = at("egg", "r1c1"), at("nest", "r5c3")
    assert eggs(2, egg, nest) == eggs(500, at("hen", "r5c3")) == []
    assert eggs(3, egg, nest) == eggs(1) == ["error too_few_to_clear"]
    assert eggs(None) == ["warning nothing_to_clear"]
    # All the eggs means the one in the nest too.
    sealed = found(egg, at("nest", "r1c6"), board=ISLAND)
    assert sealed == ["error unreachable_obstacles r1c6"]


def test_each_cargo_needs_enough_of_it_and_a_way_out():
    acorn = at("acorn", "r1c1")
    assert found(acorn, at("anvil", "r1c3")) == ["warning blocked_core r1c3"]
    assert found(at("anvil", "r1c3"), acorn) == ["error blocked_core r1c3"]
    assert found(acorn, at("chest", "r1c1"))[0] == "error blocked_core r1c1"
    two = {"wants": ("acorn", Goal.DELIVER, 2), "cores": CoreSupply(5)}
    assert found(acorn, at("berry", "r1c2"), **two) == ["error too_few_cores r1c1"]
    # All is five, but a refill that stops brings none.
    stopped = {"cores": CoreSupply(5), "refill": Refill(then="stop")}
    assert found(at("core", "r1c1"), **stopped) == ["error too_few_cores r1c1"]


def test_a_countdown_out_of_reach_is_an_error_only_if_it_comes_too_soon_for_certain():
    def eggs(count, moves):
        # But for the lock, a reshuffle could bring it within reach.
        placed = at("timer", "r1c6", moves), at("lock", "r1c6"), at("hen", "r5c1")
        fields = {"board": ISLAND, "rules": NO_CHARGES, "wants": ("egg", Goal.DESTROY, count)}
        return [each for each in found(*placed, **fields) if "countdown" in each]

    # The hen lays after moves 2, 4 and 6.
    assert eggs(3, 7) == ["warning countdown_runs_out r1c6"]
    assert eggs(4, 7) == eggs(3, 6) == ["error countdown_runs_out r1c6"]
    assert eggs(3, 25) == []  # the budget ends first


def test_the_trial_finds_countdowns_that_nearly_always_run_out():
    def codes(moves):
        timed = level(at("timer", "r5c1", moves), objectives=(Objective(Goal.SCORE, 10**6),))
        return [each.code for each in check(timed, plays=20).problems]

    assert (codes(1), codes(30)) == (["often_expires"], [])


def test_a_picture_that_could_not_be_read_names_what_it_shows():
    lost = Picture("art/a.png", fault="there is no such file")
    book = BOOK.with_elements(replace(BOOK["egg"], name="pearl", pictures=(lost,)))
    book = replace(book, kinds={"R": Look("ruby", picture=lost)})
    pearl, ruby = static_problems(level(at("egg", "r1c1"), rulebook=book))
    assert (pearl.severity, pearl.code, pearl.cells) == ("warning", "unreadable_picture", ((0, 0),))
    assert pearl.cause == "The picture of pearl, art/a.png, is not shown: there is no such file."
    assert "ruby" in ruby.cause


def test_what_grows_back_has_any_number_of_hits_but_is_destroyed_once():
    def errors(*wants):
        problems = static_problems(level(at("hedge", "r3c3"), wants=("hedge", *wants)))
        return [each.code for each in problems if each.severity == "error"]

    assert errors(Goal.LAYERS, 5) == errors(Goal.LAYERS) == errors(Goal.DESTROY) == []
    assert errors(Goal.DESTROY, 2) == ["too_few_to_clear"]
