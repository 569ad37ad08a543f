"""Feeders, makers with lists and clocks, and leaving what is wanted, worked out on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Objective
from tilewright.engine.elements import Made, Making
from tilewright.engine.placing import place
from tilewright.engine.refill_hash import below, move_key, pick

from support.paper import BOARD, SWAP, at, cells, first_wave, held, one, wall
from support.saga_paper import SAGA, aside, halves, made, saga

WORKSHOP = one("workshop", "r2c8", 5)  # TOUCH hits it


def test_moss_spreads_from_a_well_when_none_is_left():
    (moss,) = aside(Game(halves(one("well", "r5c10")))).spawned
    assert moss.element == "moss" and moss.cell in cells("r4c10 r5c9")


def test_a_move_that_hits_the_moss_stops_the_well_too():
    assert made(halves(one("well", "r5c10"), one("moss", "r2c7")), "x.") == ["", "moss 1"]


def test_a_bramble_has_the_hits_of_the_thickest_stump_beside_it():
    corner = [wall("wall", edge) for edge in ("r4c10-r5c10", "r4c8-r5c8", "r5c7-r5c8")]
    stumps = one("thick_stump", "r5c10"), one("old_stump", "r5c8")
    assert made(halves(*stumps, *corner), "....") == ["", "bramble 3", "", "bramble 1"]
    parted = halves(*stumps, *corner, wall("wall", "r5c8-r5c9"))
    assert made(parted, "..") == ["", "bramble 2"]


def test_a_feeder_keeps_to_the_sides_of_what_it_feeds():
    bramble = replace(SAGA["bramble"], every=1, spreads_to=["up"])
    level = halves(one("thick_stump", "r5c10"), one("old_stump", "r1c10"), elements=[bramble])
    assert aside(Game(level)).spawned == (one("bramble", "r4c10", 2),)


@pytest.mark.parametrize(("cover", "grown"), [("lock", ""), ("amber", ""), ("glass", "moss 1")])
def test_a_well_acts_only_under_a_cover_that_lets_it(cover, grown):
    assert made(halves(one("well", "r5c10"), one(cover, "r5c10")), ".") == [grown]


@pytest.mark.parametrize(("cover", "left"), [("lock", 4), ("husk", 4), ("amber", 5), ("chest", 5)])
def test_a_timer_counts_down_only_under_a_cover_that_lets_it(cover, left):
    end = aside(Game(halves(one("timer", "r5c10", 5), one(cover, "r5c10")))).end
    assert held(end)["timer r5c10"] == left


def test_the_saga_games_own_habits_go_on_under_glass():
    def under(name, hits=1):
        return halves(one(name, "r5c10", hits), one("glass", "r5c10"))

    assert made(under("moss"), ".") == made(under("well"), ".") == ["moss 1"]
    assert made(under("workshop", 5), "...") == ["", "", "sponge 1"]
    assert held(aside(Game(under("timer", 5))).end)["timer r5c10"] == 4


@pytest.mark.parametrize("cover", ["husk", "glass"])
def test_no_later_habit_joins_those_that_a_saga_cover_lets_act(cover):
    """It would change the hash of every level with such a cover."""
    assert SAGA[cover].lets_act == {"spreads", "feeds", "makes", "counts_down"}


def test_a_hit_restarts_only_the_workshop_that_took_it():
    level = halves(WORKSHOP, one("workshop", "r5c10"), makes={"workshop": Making("amber")})
    assert made(level, ".x....") == ["", "", "amber 1", "", "amber 1", "amber 1"]


def test_a_workshop_counts_from_the_move_after_its_cover_goes():
    assert made(halves(WORKSHOP, one("amber", "r2c8")), "..x..") == ["", "", "", "", "sponge 1"]


def test_a_hit_in_the_opening_does_not_delay_a_workshop():
    level = halves(WORKSHOP, rules={"opening": "settled"})
    game = Game(replace(level, board=("?????.RRRY", *level.board[1:])))
    assert held(game.position) == {"workshop r2c8": 4}
    assert made(game, "...") == ["", "", "sponge 1"]


LIST = {"workshop": Making("crate", 2, 2, 9, (Made("timer", 30), Made("lock")))}


def test_makers_go_round_one_list():
    turns = made(halves(WORKSHOP, makes=LIST), "......")
    assert turns[2::3] == ["crate 2, timer 30", "crate 2, lock 1"]
    both = made(halves(WORKSHOP, one("workshop", "r5c10"), makes=LIST), "...")
    assert both[2] == "crate 2, crate 2, lock 1, timer 30"


def test_a_saved_game_keeps_a_makers_count_and_its_place_in_the_list():
    game = Game(level := halves(WORKSHOP, makes=LIST))
    made(game, ".....")
    saved = game.save()
    assert made(Game.restore(level, saved), ".") == ["crate 2, lock 1"]
    for damage in ({"flow": {"workshop.next": 3}}, {"clocks": {"workshop": {"r1c1": 1}}}):
        with pytest.raises(ValueError, match="damaged"):
            Game.restore(level, saved | damage)


def test_a_hit_in_the_opening_leaves_no_count_behind():
    board = ("?????.RRRY", *halves().board[1:])
    game = Game(place(replace(halves(rules={"opening": "settled"}), board=board), WORKSHOP))
    assert held(game.position)["workshop r2c8"] == 4 and "clocks" not in game.save()


def test_a_maker_does_not_reach_round_a_wall_by_leaving_the_board():
    shut = wall("wall", "r4c10-r5c10"), wall("wall", "r5c9-r5c10")
    level = halves(one("workshop", "r5c10"), *shut, makes={"workshop": Making("key", reach=9)})
    assert made(level, "...") == ["", "", ""]


def test_a_wall_beside_a_hole_does_not_keep_a_maker_from_reaching_over_it():
    shut = [wall("wall", edge) for edge in ("r4c7-r5c7", "r5c7-r5c8", "r5c6-r5c7", "r5c5-r5c6")]
    game = Game(halves(one("workshop", "r5c7"), *shut, makes={"workshop": Making("key", reach=2)}))
    assert [aside(game).spawned for _ in range(3)][2] == (one("key", "r5c5"),)


def left_by_clover(*goals, placed=(), seed=0):
    """Its kind, its charge and its elements."""
    left = first_wave(saga(one("clover", "r2c1"), *placed, goals=goals, seed=seed)).after_clear
    there = {it.element: it.hits for it in left.placed if it.cell == at("r2c1")}
    return left[at("r2c1")], left.charges.get(at("r2c1")), there


def order(element, count=9):
    return Objective(Goal.DESTROY, count, element=element)


def test_a_clover_leaves_what_an_unmet_count_asks_for():
    met = Objective(Goal.COLLECT, 3, "R")
    assert left_by_clover(met, Objective(Goal.COLLECT, 5, "V")) == ("V", None, {})
    assert left_by_clover(met, order("barrel")) == ("@", None, {"barrel": 1})
    assert left_by_clover(Objective(Goal.FIRED, 1, charge="fish"))[1:] == ("fish", {})
    assert left_by_clover(Objective(Goal.FIRED, 1, charge="prism")) == ("?", "prism", {})
    kind, _, cover = left_by_clover(order("husk"))
    assert kind.isalpha() and cover == {"husk": 1}


def test_a_timer_that_a_clover_leaves_has_the_levels_moves_or_else_the_most():
    assert left_by_clover(order("timer"), placed=[one("timer", "r6c7", 12)])[2] == {"timer": 12}
    assert left_by_clover(order("timer"))[2] == {"timer": 99}


def test_with_nothing_that_serves_a_clover_leaves_a_tile():
    goals = order("arsenal"), Objective(Goal.JELLY, 4), Objective(Goal.CRATES)
    kind, *rest = left_by_clover(*goals, placed=[one("crate", "r6c7")])
    assert kind.isalpha() and rest == [None, {}]


@pytest.mark.parametrize("seed", range(8))
def test_a_clover_picks_among_objectives_then_gates_and_then_among_the_charges(seed):
    pair = Objective(Goal.PAIRS, 1, charge="burst", partner="column_beam")
    gates = [
        one("gate", cell, size=(2, 2), until=order(element))
        for cell, element in (("r5c1", "sponge"), ("r4c6", "barrel"))
    ]
    key, turn = move_key(seed, 1), 256 + 1
    charge = ("row_beam", "column_beam", "burst")[below(pick(key, 21, turn), 3)]
    choices = (charge, {}), (None, {"barrel": 1}), (None, {"sponge": 1})
    assert (
        left_by_clover(pair, placed=gates, seed=seed)[1:] == choices[below(pick(key, 20, turn), 3)]
    )


def test_a_clover_on_a_keeper_leaves_nothing():
    board = (BOARD[0], BOARD[1], "BORBOGB", *BOARD[3:])
    level = saga(one("clover", "r3c3"), board=board, goals=[order("barrel")])
    assert held(first_wave(level, "r3c3-r2c3").after_clear) == {}


def test_all_of_what_a_clover_can_leave_means_that_none_is_left():
    goals = order("barrel"), order("barrel", None)
    game = Game(saga(one("clover", "r2c1"), one("barrel", "r3c2"), goals=goals))
    assert game.play(SWAP).waves[0].after_clear.remaining == (8, 1)
