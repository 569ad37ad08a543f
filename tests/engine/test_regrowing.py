"""What grows back, worked out on paper. In `made`, "." is a move aside and "x" hits r2c8."""

import json
from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Objective, Outcome
from tilewright.engine.elements import Making
from tilewright.levels.catalogue import catalogue
from tilewright.resources.sentences import explain
from tilewright.solver.tuner.needs import most_of

from support.paper import held, one
from support.saga_paper import SAGA, TOUCH, aside, halves, made

HEDGE = catalogue()["hedge"]  # every 2 moves, up to 3 hits


def garden(*placed, goals=(), moves=20, **traits):
    level = halves(*placed, goals=goals, elements=[replace(HEDGE, **traits)])
    return replace(level, moves=moves)


def test_it_gains_a_hit_every_second_move_until_it_is_whole():
    assert made(garden(one("hedge", "r5c10")), "......") == ["", "hedge 2", "", "hedge 3", "", ""]


def test_each_grows_from_its_own_hits_and_none_is_cut_back():
    hedges = one("hedge", "r5c8"), one("hedge", "r5c9", 3), one("hedge", "r5c10", 5)
    game = Game(garden(*hedges, every=1, hits=5, regrows_to=4))
    assert made(game, "..") == ["hedge 2, hedge 4", "hedge 3"]
    assert held(game.position) == {"hedge r5c8": 3, "hedge r5c9": 4, "hedge r5c10": 5}


def test_a_hit_on_any_of_them_starts_the_count_again_and_the_destroyed_stay_so():
    game = Game(garden(one("hedge", "r2c8"), one("hedge", "r5c10")))
    assert made(game, ".x..") == ["", "", "", "hedge 2"]
    assert held(game.position) == {"hedge r5c10": 2}


def test_a_hit_on_another_sort_does_not():
    assert made(garden(one("crate", "r2c8"), one("hedge", "r5c10")), ".x") == ["", "hedge 2"]


def test_a_big_one_gains_one_hit():
    level = garden(one("hedge", "r4c9", size=(2, 2)), size=(2, 2), every=1)
    assert made(level, "...") == ["hedge 2", "hedge 3", ""]


@pytest.mark.parametrize(("lets_act", "grown"), [((), ""), (("regrows",), "hedge 2")])
def test_under_a_shield_it_grows_only_if_that_lets_it(lets_act, grown):
    elements = [HEDGE, replace(catalogue()["padlock"], lets_act=lets_act)]
    level = halves(one("hedge", "r5c10"), one("padlock", "r5c10"), elements=elements)
    assert made(level, "..") == ["", grown]


def test_what_is_made_does_not_grow_in_the_same_move():
    nursery = replace(SAGA["well"], after_move="makes", every=2, makes=Making("hedge"))
    level = halves(one("well", "r5c10"), elements=[replace(HEDGE, every=1), nursery])
    assert made(level, "...") == ["", "hedge 1", "hedge 2"]


def test_nothing_grows_after_the_last_move():
    assert made(garden(one("hedge", "r5c10"), moves=2), "..") == ["", ""]


def test_all_its_layers_are_those_on_the_board_and_a_count_takes_in_what_grew():
    goals = [Objective.on("hedge", Goal.LAYERS), Objective.on("hedge", Goal.DESTROY)]
    game = Game(garden(one("hedge", "r2c8"), goals=goals))
    assert [aside(game).end.remaining for _ in range(2)] == [(1, 1), (2, 1)]
    move = game.play(TOUCH)  # as many hits as were painted, but it stands
    assert (move.end.remaining, move.outcome) == ((1, 1), Outcome.PLAYING)
    counted = Game(garden(one("hedge", "r2c8"), goals=[Objective.on("hedge", Goal.LAYERS, 1)]))
    made(counted, "..x")
    assert counted.outcome is Outcome.WON


def test_the_tuner_can_ask_for_any_number_of_its_layers_but_not_of_it():
    level = garden(one("hedge", "r2c8"))
    counts = (Objective.on("hedge", measure, 1) for measure in (Goal.LAYERS, Goal.DESTROY))
    assert [most_of(level, each) for each in counts] == [None, 1]


def test_its_sentence_says_when_and_how_far():
    said = "After 2 moves in which none is hurt, each grows back a hit, up to 3."
    assert explain(HEDGE, catalogue()).endswith(said)


def test_a_saved_game_keeps_the_count_and_the_hits_that_grew():
    game = Game(level := garden(one("hedge", "r5c10")))
    made(game, "...")
    assert made(Game.restore(level, json.loads(json.dumps(game.save()))), ".") == ["hedge 3"]
