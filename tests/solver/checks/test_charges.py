"""The checks and the prover under other charges than the classic ones, worked out by hand."""

from dataclasses import replace

import pytest

from tilewright.engine.charge import ChargeSort, Effect, Pair
from tilewright.engine.elements import Cause, Element, Layer, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Goal, Level, Objective, Refill
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.scoring import Scoring
from tilewright.solver.checks import check, static_problems
from tilewright.solver.checks.prover import is_scripted, prove

MODERN, SAGA, CANDY = PRESETS["modern"], PRESETS["saga"], PRESETS["candy-kit"]
OPEN = "?????? " * 5
ISLAND = "????.? ????.. ????.. ????.. ????.."  # r1c6 is in no shape
POINTS = Objective(Goal.SCORE, 100)


def level(rulebook, *objectives, board=OPEN, charges=None, earns=True, **fields):
    painted = {Cell.parse(cell): charge for cell, charge in (charges or {}).items()}
    made = Level(tuple(board.split()), 20, rulebook=rulebook, charges=painted, **fields)
    return replace(made, objectives=objectives, rules=replace(made.rules, charges=earns))


def codes(level):
    return [each.code for each in static_problems(level)]


def errors(level):
    return [each.cause for each in static_problems(level) if each.severity == "error"]


@pytest.mark.parametrize("preset", PRESETS)
def test_an_open_board_has_no_problem_under_any_preset(preset):
    assert check(level(PRESETS[preset], POINTS), plays=0).problems == ()


def test_objectives_on_charges_that_cannot_be_had_are_named():
    assert errors(level(SAGA, Objective(Goal.CHARGES, 1, charge="fish"))) == [
        "An objective asks for fish, but no shape earns a fish."
    ]
    assert errors(level(MODERN, Objective(Goal.CHARGES, 1, charge="prism"), board="???? " * 4)) == [
        "An objective asks for light balls, but the board has no room for a run of five."
    ]
    fish = {"r1c1": "fish", "r3c3": "fish", "r5c5": "fish"}
    assert errors(level(SAGA, Objective(Goal.FIRED, 3, charge="fish"), charges=fish)) == []
    four = level(SAGA, Objective(Goal.FIRED, 4, charge="fish"), charges=fish)
    assert "only 3 can be had" in errors(four)[0]
    assert errors(four.with_boosters("fish")) == []
    for count, partner, found in ((1, "fish", 0), (2, "fish", 1), (3, None, 0), (1, "wheel", 1)):
        wanted = Objective(Goal.PAIRS, count, charge="fish", partner=partner)
        assert len(errors(level(SAGA, wanted, charges=fish))) == found


def test_a_score_needs_something_that_gives_points():
    book = replace(CLASSIC, scoring=Scoring(tile=0, earned=0))
    assert codes(level(book, POINTS)) == []
    assert codes(level(book, POINTS, earns=False)) == ["no_points"]


@pytest.mark.parametrize(
    ("effect", "reaches"),
    [
        (Effect(columns=1), False),
        (Effect(columns=3), False),
        (Effect(columns=5), True),
        (Effect(diamond=1), False),
        (Effect(diamond=2), True),
        (Effect(seekers=1), True),
    ],
)
def test_a_charge_reaches_as_far_as_its_effect(effect, reaches):
    book, jelly = CLASSIC.with_charges(ChargeSort("own", effect)), {Cell(0, 5): 1}
    made = level(book, Objective(Goal.JELLY), board=ISLAND, charges={"r3c2": "own"}, earns=False)
    assert ("unreachable_jelly" not in codes(replace(made, jelly=jelly))) is reaches


def test_squares_match_and_a_charge_with_no_kind_is_in_no_shape():
    narrow = "??.??? ??.??? ...???"
    made = level(MODERN, Objective(Goal.JELLY), board=narrow, earns=False, jelly={Cell(0, 0): 1})
    assert codes(made) == [] and "unreachable_jelly" in codes(made.under(CLASSIC))
    square = level(MODERN, POINTS, board="RR?? RR?? ????")
    assert errors(square) == [
        "A square of red hexagon stands in the opening at r1c1, r1c2, r2c1, r2c2."
    ]
    assert errors(replace(square, charges={Cell(0, 0): "burst"})) == []


def test_the_new_traits_open_ways():
    book = CLASSIC.with_elements(
        Element("soft", Layer.BLOCK, hurt_by={Cause.CLEAR_BESIDE}),
        Element("grate", Layer.BLOCK, permanent=True, hurt_by={Cause.BEAM}, lets_past={Cause.BEAM}),
    )
    soft = level(book, Objective.on("soft", Goal.DESTROY), board=ISLAND, earns=False)
    assert errors(place(soft, Placed("soft", Cell(4, 0)))) == []
    assert errors(place(soft, Placed("soft", Cell(0, 5)))) != []
    under = level(book, Objective(Goal.JELLY), jelly={Cell(4, 0): 1})
    assert errors(place(under, Placed("grate", Cell(4, 0)))) == []
    cherry = level(CANDY, Objective.on("cherry", Goal.DELIVER))
    cherry = place(cherry, Placed("cherry", Cell(0, 2)), Placed("moss", Cell(4, 5)))
    assert codes(cherry) == ["cargo_at_risk"]


def puzzle(rulebook, board, charges, *jelly):
    """One move on tiles that make no shape. The jelly goes before the refill is needed."""
    queues = {col: ("PBPB", "BPBP")[col % 2] for col in range(4)}
    made = level(rulebook, Objective(Goal.JELLY), board=board, charges=charges)
    cells = dict.fromkeys(map(Cell.parse, jelly), 1)
    return replace(made, moves=1, jelly=cells, refill=Refill(queues, "stop"))


def test_a_tap_is_a_move_of_the_opening_and_of_a_proof():
    made = puzzle(MODERN, "?.RO ..YG ..OR", {"r1c1": "row_beam"}, "r1c4")
    report = check(made)
    assert (report.problems, report.legal_swaps) == ((), (Swap.parse("r1c1"),))
    assert is_scripted(made) and prove(made).routes == (report.legal_swaps,)


def test_the_prover_drags_a_pair_both_ways():
    book = replace(CLASSIC, pairs=(Pair("burst", "burst", Effect(columns=1)),))
    board, bursts = "ROYG YGRO ORGY", {"r1c1": "burst", "r1c2": "burst"}
    for jelly, route in (("r3c1", "r1c2-r1c1"), ("r3c2", "r1c1-r1c2")):
        assert (Swap.parse(route),) in (routes := prove(puzzle(book, board, bursts, jelly)).routes)
        assert (Swap(*reversed(Swap.parse(route))),) not in routes
