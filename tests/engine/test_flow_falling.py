"""Gravity, portals, slides, exits and the opening, worked out from docs/flow.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Objective, Outcome
from tilewright.engine.flow import Spawn
from tilewright.engine.game import UnplayableLevel
from tilewright.engine.refill_hash import move_key, pick

from support.paper import BOARD, SWAP, cells, held, one, paper, rows, settled, sketch, wall

SEEDS = range(8)


def top_bit(seed, purpose, index):
    return pick(move_key(seed, 0), purpose, index) >> 31


@pytest.mark.parametrize(
    ("gravity", "after"),
    [
        ("down", "___/___/_R_"),
        ("up", "_R_/___/___"),
        ("left", "___/R__/___"),
        ("right", "___/__R/___"),
    ],
)
def test_a_piece_falls_along_the_levels_gravity(gravity, after):
    assert rows(settled("___/_R_/___", gravity=gravity)) == after


def test_a_stream_follows_a_current_round_a_corner_a_cell_in_each_beat():
    wave = settled("___/___/___", currents={"right": "r3c1 r3c2"}, spawns={"r1c1": "ROYGBP"})
    assert rows(wave) == "B__/G__/YOR"
    first, second = wave.falls[:2]
    assert (first.path, first.beats) == (cells("r1c1 r2c1 r3c1 r3c2 r3c3"), (1, 2, 3, 4, 5))
    assert (second.path, second.beats) == (cells("r1c1 r2c1 r3c1 r3c2"), (2, 3, 4, 5))
    assert {fall.spawn for fall in wave.falls} == {*cells("r1c1")}


@pytest.mark.parametrize(
    ("holes", "fall", "after"),
    [
        ("cross", "rest", "___/.__/R_G"),
        ("rest", "rest", "R__/.__/__G"),
        ("rest", "through", "R__/.__/__G"),
        ("rest", "slide", "___/.__/_RG"),
    ],
)
def test_a_hole_is_crossed_or_rested_on(holes, fall, after):
    assert rows(settled("R_G/.__/___", holes=holes, fall=fall)) == after


@pytest.mark.parametrize(
    ("fall", "after"),
    [("rest", "R__/1__/__G"), ("through", "___/1__/R_G"), ("slide", "___/1__/_RG")],
)
def test_the_three_ways_to_meet_an_obstacle(fall, after):
    assert rows(settled("R_G/1__/___", fall=fall)) == after


def test_passing_an_obstacle_goes_on_as_its_cell_would():
    turning = settled("R__/#__/___", fall="through", currents={"right": "r2c1"})
    assert rows(turning) == "___/#__/_R_"
    assert rows(settled("R__/#__/___", fall="through", portals=["r2c1-r1c3"])) == "___/#__/__R"


@pytest.mark.parametrize(
    ("gravity", "board", "ends"),
    [
        ("down", "_R_/_#_/___", ("___/_#_/R__", "___/_#_/__R")),
        ("up", "___/_#_/_R_", ("R__/_#_/___", "__R/_#_/___")),
        ("right", "___/R#_/___", ("__R/_#_/___", "___/_#_/__R")),
        ("left", "___/_#R/___", ("R__/_#_/___", "___/_#_/R__")),
    ],
)
def test_the_top_bit_slides_a_piece_to_the_right_or_down(gravity, board, ends):
    found = [rows(settled(board, gravity=gravity, fall="slide", seed=seed)) for seed in SEEDS]
    assert found == [ends[top_bit(seed, 2, 4096)] for seed in SEEDS]
    assert {*found} == {*ends}


def test_nothing_slides_into_another_gravity():
    assert rows(settled("R_G/#__/___", fall="slide", currents={"right": "r2c2"})) == "R__/#__/__G"


@pytest.mark.parametrize(("block", "after"), [("1", "R__/#_1/__G"), ("#", "___/#_#/_RG")])
def test_no_slide_is_taken_that_could_lead_back(block, after):
    currents = {"right": "r3c2", "up": "r3c3 r2c3", "left": "r1c3 r1c2"}
    assert rows(settled(f"R__/#_{block}/_G_", fall="slide", currents=currents)) == after


@pytest.mark.parametrize(
    ("walls", "slides"),
    [
        (["r1c1-r1c2"], True),
        (["r2c1-r2c2"], True),
        (["r1c1-r1c2", "r1c2-r2c2"], True),
        (["r1c1-r1c2", "r2c1-r2c2"], False),
        (["r1c1-r2c1", "r1c2-r2c2"], False),
        (["r1c2-r2c2", "r2c1-r2c2"], False),
    ],
)
@pytest.mark.parametrize("sort", ["wall", "fence"])
def test_a_slide_beside_a_wall_needs_one_way_round_the_corner(sort, walls, slides):
    wave = settled("R_G/#__/___", *(wall(sort, edge) for edge in walls), fall="slide")
    assert rows(wave) == ("___/#__/_RG" if slides else "R__/#__/__G")


def test_a_portal_takes_a_piece_off_its_way_and_ignores_walls():
    (fall,) = settled("R__/___/___", wall("wall", "r2c1-r2c2"), portals=["r2c1-r2c2"]).falls
    assert fall.path == cells("r1c1 r2c1 r2c2 r3c2")


def test_a_portal_into_a_full_cell_holds_its_piece_back():
    assert rows(settled("R_G/__B/__Y", portals=["r2c1-r1c3"])) == "__G/R_B/__Y"


def test_a_portal_leads_into_a_cell_in_the_beat_in_which_it_is_left():
    wave = settled("__G/__B/R__", portals=["r3c1-r1c3"])
    assert rows(wave) == "__R/__G/__B"
    assert {fall.beats for fall in wave.falls} == {(0, 1)}


def test_a_piece_goes_round_a_loop_of_portals_once():
    (fall,) = settled("R__/___/___", portals=["r3c1-r2c2", "r3c2-r2c1"]).falls
    assert fall.path == cells("r1c1 r2c1 r3c1 r2c2 r3c2 r2c1 r3c1")


def test_a_full_loop_of_portals_stands_still():
    assert rows(settled("R_Y/G__/B__", portals=["r3c1-r1c1"])) == "R__/G__/B_Y"


def test_the_hash_chooses_between_two_streams_into_one_cell():
    currents = {"right": "r1c1", "left": "r1c3"}
    found = [rows(settled("R_G/._./._.", currents=currents, seed=seed)) for seed in SEEDS]
    ends = "___/.G./.R.", "___/.R./.G."
    assert found == [ends[top_bit(seed, 9, 256 * 4096 + 16)] for seed in SEEDS]
    assert {*found} == {*ends}


def test_an_exit_takes_cargo_that_passes_and_replaces_the_default_ones():
    wave = settled("**R/___/___", exits="r2c1 r2c3")
    assert (rows(wave), wave.points) == ("___/___/_*R", 400)
    assert [fall.path for fall in wave.falls if fall.delivered] == [cells("r1c1 r2c1")]


def test_cargo_in_a_cover_that_travels_passes_an_exit():
    wave = settled("*__/___/___", one("bubble", "r1c1"), exits="r2c1")
    assert held(wave.after) == {"bubble r3c1": 1, "core r3c1": 1}


def test_a_circle_of_gravity_cannot_be_played():
    with pytest.raises(UnplayableLevel, match="r2c2, r3c2"):
        Game(sketch("???/???/???", currents={"up": "r3c2"}))


def test_an_empty_start_waits_for_the_first_move_if_the_opening_is_painted():
    game = Game(paper(board=(*BOARD[:-1], "YGYOBY_")))
    assert (game.opening, game.position.board[-1]) == (None, "YGYOBY_")
    assert [row[-1] for row in game.play(SWAP).settled.board] == list("POGBOG")


def test_an_empty_start_fills_where_pieces_can_reach_if_the_opening_is_settled():
    game = Game(sketch("____/____/_#__/____", kinds="ROYGBPTV", opening="settled", fall="rest"))
    assert game.opening.before.board == ("____", "____", "_#__", "____")
    assert len(game.opening.waves[0].falls) == 14
    assert [row.find("_") for row in game.position.board] == [-1, -1, -1, 1]
    assert (game.moves_played, game.moves_left) == (0, 9)


def test_a_painted_run_goes_in_a_settled_opening_but_wins_nothing_yet():
    board = "/".join((BOARD[0], "RRRYBOG", *BOARD[2:]))
    more = {"goals": [Objective(Goal.COLLECT, 3, "R")], "refill": paper().refill}
    with pytest.raises(UnplayableLevel, match="r2c1, r2c2, r2c3"):
        Game(sketch(board, **more))
    game = Game(sketch(board, one("timer", "r6c1", 5), opening="settled", **more))
    assert (game.position.score, game.position.remaining) == (60, (0,))
    assert (game.outcome, *held(game.position).values()) == (Outcome.PLAYING, 5)
    assert game.play(game.legal_swaps()[0]).outcome is Outcome.WON


@pytest.mark.parametrize(("portals", "top", "middle"), [("own", "R", "_"), ("shared", "_", "R")])
def test_only_its_portal_feeds_an_exit_that_is_its_own(portals, top, middle):
    level = sketch("R_B/___/___", portals=["r1c3-r2c1"], fall="rest", opening="settled")
    shut = replace(level.flow, spawns=dict.fromkeys(level.routes.spawns, Spawn(tiles=False)))
    level = replace(level, flow=shut, rules=replace(level.rules, portals=portals))
    first = [row[0] for row in Game(level).position.board]
    assert (first[0], sorted(first[1:])) == (top, sorted(["B", middle]))
