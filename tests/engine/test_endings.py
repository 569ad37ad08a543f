"""The end bonus, boosters and what changes the limit, worked out from the docs on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Mode, Objective, Outcome
from tilewright.engine.presets import PRESETS
from tilewright.engine.scoring import EndBonus

from support.lattice import SWAP, area, by_number, chosen, lattice, played
from support.paper import at, one

CLASSIC, SAGA, MODERN, GARDEN = map(PRESETS.get, ("classic", "saga", "modern", "jelly-garden"))
REDS = Objective(Goal.COLLECT, 3, "R")


def three(book, *placed, goals=(REDS,), **more):
    """The swap makes three R in r5c5 to r5c7, for 60 points, and nothing follows."""
    return lattice(book, *placed, paint={"R": "r5c4 r5c6 r5c7"}, goals=goals, **more)


@pytest.mark.parametrize(
    ("more", "mode", "score"),
    [
        ({}, Mode.CAMPAIGN, 60 + 8 * 6_000),
        ({"moves": 1}, Mode.CAMPAIGN, 60),
        ({}, Mode.RELAXED, 60),
        ({"moves": None, "seconds": 60}, Mode.CAMPAIGN, 60),
    ],
)
def test_each_move_left_gives_points_where_moves_are_counted(more, mode, score):
    move = Game(three(SAGA, **more), mode=mode).play(SWAP)
    assert (move.outcome, move.end.score) == (Outcome.WON, score)


def test_the_moves_left_become_charges_and_all_that_no_cover_holds_go_off():
    level = three(MODERN, one("lock", "r9c9"), charges="burst r9c1 r9c9", moves=3)
    move, plain, given = played(level), by_number(area("all -r9c1 -r9c9")), {}
    for left in (2, 1):
        cell = chosen([it for it in plain if it not in given], 18, 2 * left)
        given[cell] = chosen(["row_beam", "column_beam"], 18, 2 * left + 1)
    assert [(each.after_waves, each.moves, each.charges) for each in move.bonus] == [(1, 2, given)]
    fired = {each.cell: each.charge for each in move.waves[1].blasts if each.link == 0}
    assert fired == given | {at("r9c1"): "burst"}
    assert (move.outcome, move.moves_left) == (Outcome.WON, 2)


def test_more_moves_than_tiles_take_more_rounds():
    move = played(three(replace(CLASSIC, bonus=EndBonus(charges=["burst"])), moves=101))
    assert move.bonus[0].moves == 81 and sum(each.moves for each in move.bonus) == 100


@pytest.mark.parametrize(
    ("wins", "score", "outcome"),
    [(True, 860, Outcome.WON), (True, 861, Outcome.LOST), (False, 860, Outcome.PLAYING)],
)
def test_a_bonus_may_count_towards_the_score_that_is_asked_for(wins, score, outcome):
    book = replace(CLASSIC, bonus=EndBonus(points=100, wins=wins))
    assert played(three(book, goals=[REDS, Objective(Goal.SCORE, score)])).outcome is outcome


@pytest.mark.parametrize(("moves", "outcome"), [(2, Outcome.PLAYING), (1, Outcome.WON)])
def test_a_game_that_plays_to_its_limit_is_won_only_there(moves, outcome):
    move = played(three(SAGA, ends="limit", moves=moves))
    assert (move.outcome, move.end.score) == (outcome, 60)


@pytest.mark.parametrize("book", [CLASSIC, SAGA])
def test_boosters_go_onto_plain_tiles_by_the_hash(book):
    level = three(book, one("lock", "r1c1"), charges="row_beam r2c1", seed=7)
    plain, expected = by_number(area("all -r1c1 -r2c1")), dict(level.charges)
    for n, charge in enumerate(("prism", "burst")):
        expected[chosen([it for it in plain if it not in expected], 17, n, 0, 7)] = charge
    assert Game(level.with_boosters("prism", "burst")).position.charges == expected


def test_an_element_gives_moves_in_time_to_save_the_game():
    move = played(three(GARDEN, one("clock", "r5c6"), goals=(), moves=1))
    assert (move.gained, move.moves_left) == (5, 5) and move.outcome is not Outcome.LOST


@pytest.mark.parametrize(("pace", "lost"), [(5, False), (6, True)])
def test_on_a_timed_level_it_gives_seconds_and_a_bot_whole_moves(pace, lost):
    limit = {"moves": None, "seconds": 2, "seconds_per_move": pace}
    move = played(three(GARDEN, one("clock", "r5c6"), goals=(), **limit))
    assert (move.gained, move.outcome is Outcome.LOST) == (5, lost)
