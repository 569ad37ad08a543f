"""Walls, worked out from docs/flow.md on paper."""

import pytest

from tilewright.engine import Game, Goal, Objective, Outcome, Rules, Swap
from tilewright.engine.elements import Element, Making

from support.paper import BOARD, SWAP, cells, first_wave, held, one, paper, rows, settled, wall


def screen(**traits):
    return Element("screen", "wall", **{"permanent": "hurt_by" not in traits} | traits)


def test_no_swap_crosses_any_wall():
    game = Game(paper(wall("screen", SWAP), elements=[screen()]))
    assert Swap.parse(SWAP) not in game.legal_swaps()
    assert not game.play(SWAP).accepted


@pytest.mark.parametrize("stops", [False, True])
def test_a_run_ends_at_a_wall_that_stops_runs(stops):
    game = Game(paper(wall("screen", "r2c1-r2c2"), elements=[screen(stops_runs=stops)]))
    assert game.play(SWAP).accepted != stops


def test_three_in_a_line_may_be_painted_or_dealt_across_a_wall():
    board = (BOARD[0], "RRRYBOG", *BOARD[2:])
    assert Game(paper(wall("wall", "r2c2-r2c3"), board=board)).dealt.board == board


@pytest.mark.parametrize("stops", [False, True])
def test_no_shape_is_beside_the_cell_across_a_wall_that_stops_runs(stops):
    placed = wall("screen", "r2c1-r3c1"), one("crate", "r3c1")
    wave = first_wave(paper(*placed, elements=[screen(stops_runs=stops)]))
    assert ("crate r3c1" in held(wave.after)) == stops


@pytest.mark.parametrize(("stops", "row"), [(False, "_______"), (True, "_____OG")])
def test_a_beam_ends_before_a_wall_that_stops_beams_and_still_hurts_it(stops, row):
    sort = screen(hurt_by=["beam"], stops_beams=stops)
    wave = first_wave(paper(wall("screen", "r2c5-r2c6"), elements=[sort], charge="row_beam"))
    assert (wave.after_clear.board[1], held(wave.after)) == (row, {})


@pytest.mark.parametrize(
    ("edge", "charge", "left"),
    [
        ("r2c1-r3c1", None, 2),
        ("r2c3-r3c3", "burst", 2),
        ("r3c1-r3c2", None, 3),
        ("r3c4-r4c4", "burst", 2),
        ("r4c4-r5c4", "burst", 3),
        ("r6c3-r6c4", "column_beam", 2),
        ("r5c5-r5c6", "prism", 2),
    ],
)
def test_a_wall_loses_one_hit_to_whatever_reaches_either_side(edge, charge, left):
    assert [*held(first_wave(paper(wall("fence", edge, 3), charge=charge)).after).values()] == [
        left
    ]


def test_a_wall_takes_nothing_from_what_is_in_the_cell():
    placed = wall("fence", "r6c3-r6c4"), one("crate", "r6c3")
    assert held(first_wave(paper(*placed, charge="column_beam")).after) == {}


def test_a_wall_shields_in_the_round_that_breaks_it():
    wave = first_wave(paper(wall("fence", "r2c1-r3c1"), one("crate", "r3c1")))
    assert held(wave.after) == {"crate r3c1": 1}


@pytest.mark.parametrize(("hits", "top"), [(1, "PG"), (2, "G_")])
def test_pieces_fall_as_soon_as_a_wall_is_broken(hits, top):
    goal = Objective.on("fence", Goal.DESTROY)
    level = paper(wall("fence", "r1c1-r2c1", hits), rules=Rules(fall="rest"), goals=[goal])
    move = Game(level).play(SWAP)
    assert "".join(row[0] for row in move.waves[0].after.board[:2]) == top
    assert (move.outcome is Outcome.WON) == (hits == 1)


def test_a_key_hurts_a_wall_wherever_it_is():
    placed = wall("screen", "r6c6-r6c7"), one("key", "r2c1")
    sort = screen(hurt_by=["key"], key="key")
    assert held(first_wave(paper(*placed, elements=[sort])).after) == {}


@pytest.mark.parametrize(("stops", "grown"), [(False, 1), (True, 0)])
def test_moss_does_not_spread_across_a_wall_that_stops_spreading(stops, grown):
    placed = one("moss", "r6c7"), wall("screen", "r5c7-r6c7"), wall("screen", "r6c6-r6c7")
    move = Game(paper(*placed, elements=[screen(stops_spreading=stops)])).play(SWAP)
    assert len(move.spawned) == grown


def test_what_is_made_goes_round_a_wall():
    maker = Element(
        "maker", "block", permanent=True, after_move="makes", makes=Making("key", 1, 9, 2)
    )
    move = Game(paper(one("maker", "r6c7"), wall("wall", "r6c6-r6c7"), elements=[maker])).play(SWAP)
    assert {each.cell for each in move.spawned} == {*cells("r4c7 r5c6 r5c7")}


@pytest.mark.parametrize(("reach", "made"), [(29, 0), (30, 1)])
def test_the_greatest_reach_passes_walls(reach, made):
    maker = Element(
        "maker", "block", permanent=True, after_move="makes", makes=Making("key", 1, 1, reach)
    )
    pen = wall("wall", "r6c6-r6c7"), wall("wall", "r5c7-r6c7")
    move = Game(paper(one("maker", "r6c7"), *pen, elements=[maker])).play(SWAP)
    assert len(move.spawned) == made


@pytest.mark.parametrize("sort", ["wall", "fence"])
@pytest.mark.parametrize(
    ("other", "after"), [("r3c2-r3c3", "___/._./.R."), ("r1c1-r2c1", None), ("r2c1-r2c2", None)]
)
def test_a_slide_may_go_round_by_a_hole_unless_that_way_is_walled_too(sort, other, after):
    walls = wall(sort, "r1c1-r1c2"), wall(sort, other)
    wave = settled("R__/._./._.", *walls, fall="slide", holes="rest")
    assert (wave and rows(wave)) == after


def test_a_wall_beside_a_hole_bars_no_step_across_it():
    assert rows(settled("R__/.__/___", wall("wall", "r1c1-r2c1"))) == "___/.__/R__"
