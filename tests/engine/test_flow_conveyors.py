"""Conveyors, worked out from docs/flow.md on paper."""

import pytest

from tilewright.engine import Game, Goal, Objective, Outcome, Rules
from tilewright.engine.elements import Element
from tilewright.engine.flow import Flow

from support.paper import BOARD, SWAP, at, belt, held, one, paper, wall

BOTTOM = belt("r6c1 r6c2 r6c3 r6c4 r6c5 r6c6 r6c7")


def conveyed(conveyors, *placed, **more):
    return Game(paper(*placed, flow=Flow(conveyors=conveyors), **more)).play(SWAP)


def test_a_belt_moves_one_step_through_walls_and_a_wave_with_nothing_in_it_does_not_count():
    move = conveyed(BOTTOM, wall("wall", "r6c1-r6c2"))
    assert (move.conveyed.before.board[-1], move.settled.board[-1]) == ("YGYOBYB", "BYGYOBY")
    assert (len(move.waves), move.conveyed.after_waves, move.conveyed.steps) == (1, 1, BOTTOM)
    assert move.settled.placed == (wall("wall", "r6c1-r6c2"),)


def test_a_rejected_swap_moves_no_belt():
    move = Game(paper(flow=Flow(conveyors=BOTTOM))).play("r1c1-r1c2")
    assert (move.conveyed, move.settled.board) == (None, BOARD)


def test_a_run_that_a_belt_makes_goes_in_the_next_wave_by_number():
    _, second = conveyed(belt("r3c4 r4c5")).waves
    assert second.matched == {at("r1c4"), at("r2c4"), at("r3c4")}
    assert (second.number, second.points) == (2, 3 * 20 * 2)


@pytest.mark.parametrize(
    ("element", "ends"),
    [
        *((each, "r6c2") for each in ("lock", "bubble", "key", "crate", "stone", "egg")),
        *((each, "r6c1") for each in ("ice", "jelly")),
    ],
)
def test_what_a_belt_carries_and_what_it_runs_under(element, ends):
    move = conveyed(BOTTOM, one(element, "r6c1"))
    assert held(move.settled) == {f"{element} {ends}": 1}
    assert move.settled.board[-1][::2] == "BGOY"


GATE = Element("gate", "cover", hurt_by=["count"], until=Objective(Goal.SCORE, 9000))


@pytest.mark.parametrize("jam", [one("cupboard", "r5c1", size=(2, 2)), one("gate", "r6c1")])
def test_only_the_belt_under_what_is_big_or_counted_waits(jam):
    other = belt("r3c7 r4c7")
    move = conveyed(BOTTOM | other, jam, elements=[GATE])
    assert move.conveyed.steps == other
    assert (move.settled.board[-1][2:], move.settled[at("r3c7")]) == ("YOBYB", "O")


def test_cargo_that_is_carried_to_an_exit_is_delivered_in_time_to_win():
    move = conveyed(belt("r5c1 r6c1"), one("core", "r5c1"), goals=[Objective(Goal.CORES)])
    assert [(wave.number, wave.points) for wave in move.waves] == [(1, 60), (2, 400)]
    assert move.outcome is Outcome.WON


def test_pieces_fall_into_the_gap_that_a_carried_block_opens():
    board = (*BOARD[:-1], "YGYOBY_")
    move = conveyed(belt("r5c6 r5c7"), one("stone", "r5c7"), board=board, rules=Rules(fall="rest"))
    assert [wave.after[at("r6c7")] for wave in move.waves] == ["_", "O"]
