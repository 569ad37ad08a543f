"""The traits and settings that other games' presets brought, worked out from the docs on paper."""

from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Game, Refill
from tilewright.engine.elements import Element
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.presets import PRESETS

from support.lattice import SWAP, area, each_of, lattice, played, standing
from support.paper import at, held, one, rows, settled, sketch

CLASSIC, CANDY, GARDEN = map(PRESETS.get, ("classic", "candy-kit", "jelly-garden"))
THREE, REDS = "r5c5:r5c7", {"R": "r5c4 r5c6 r5c7"}  # the swap makes that of these


@pytest.mark.parametrize(
    ("book", "placed", "left"),
    [
        # Row 5 is cleared: r5c5 to r5c7 by a shape, and the rest by a beam.
        (CLASSIC, "crate r4c1", "crate"),
        (GARDEN, "crate r4c1", ""),
        (GARDEN, "jelly r5c1, crate r5c1", "jelly"),
        (CANDY, "honey r5c1, crate r5c1", ""),
        (GARDEN, "jelly r5c1, wire r5c1", "jelly"),
        (CANDY, "thick_syrup r5c1", "syrup"),
    ],
)
def test_what_a_blast_leaves(book, placed, left):
    placed = (one(*each.split()) for each in placed.split(","))
    wave = standing(book, THREE, *placed, charges="row_beam r5c5")
    assert [each.element for each in wave.after_clear.placed] == left.split()


def test_a_block_broken_from_beside_lets_nothing_past():
    wave = standing(CANDY, THREE, one("honey", "r4c5"), one("crate", "r4c5"))
    assert held(wave.after_clear) == {"honey r4c5": 1}


@pytest.mark.parametrize(("book", "left"), [(CLASSIC, {}), (GARDEN, {"jelly r5c1": 1})])
def test_a_floor_that_needs_a_piece_is_not_hit_in_an_empty_cell(book, left):
    level = lattice(book, one("jelly", "r5c1"), charges="row_beam r5c6", paint=REDS | {"_": "r5c1"})
    assert held(played(level).waves[0].after_clear) == left


def test_a_floor_may_bar_swaps_and_still_let_its_tile_match():
    assert not Game(lattice(CANDY, one("frost", "r5c5"), paint=REDS)).play(SWAP).accepted
    wave = played(lattice(CANDY, one("frost", "r5c6"), paint=REDS)).waves[0]
    assert (wave.cleared, held(wave.after_clear)) == (area(THREE), {})


@pytest.mark.parametrize(
    ("book", "placed", "taken"),
    [
        (CANDY, "", "r8c1"),
        (CANDY, "cherry r8c1", "r8c1"),
        (CANDY, "stone r8c1", "r8c3"),
        (CANDY, "stone r8c1 r8c3", "r9c2"),
        (GARDEN, "", "r9c2"),
        (GARDEN, "jelly r9c2", "r7c2"),
        (GARDEN, "jelly r9c2 r7c2 r8c1 r8c3", ""),
    ],
)
def test_what_spreads_tries_its_sides_in_turn_for_what_it_takes(book, placed, taken):
    element, _, cells = placed.partition(" ")
    move = played(lattice(book, one("moss", "r8c2"), *each_of(element, cells), paint=REDS))
    assert {each.cell for each in move.spawned} == area(taken)
    assert "cherry r8c1" not in held(move.end)


@pytest.mark.parametrize(
    ("book", "hit", "grown"), [(CLASSIC, "r1c5", 0), (CANDY, "r1c5", 1), (CANDY, "r5c3", 0)]
)
def test_a_blast_may_not_hold_back_what_spreads(book, hit, grown):
    # The swap makes three in column 4, and a burst in it sets off a beam up column 5.
    book = replace(book, earning=CLASSIC.earning)
    level = lattice(
        book,
        *each_of("moss", f"r9c9 {hit}"),
        paint={"R": "r5c5 r3c4 r4c4"},
        charges="burst r3c4, column_beam r2c5",
    )
    assert len(played(level).spawned) == grown


@pytest.mark.parametrize(("cell", "grown"), [("r5c6", 0), ("r5c1", 1)])
def test_a_mark_that_goes_in_a_shape_was_hit_by_one(cell, grown):
    mould = Element("mould", "mark", after_move="spreads", checked_by_blasts=False)
    placed = each_of("mould", f"r9c9 {cell}")
    level = lattice(CLASSIC.with_elements(mould), *placed, paint=REDS, charges="row_beam r5c7")
    assert len(played(level).spawned) == grown


@pytest.mark.parametrize("seed", range(4))
def test_slides_may_always_go_right_first(seed):
    wave = settled("_R_/_#_/___", fall="slide", slides="right", seed=seed)
    assert rows(wave) == "___/_#_/__R"


@pytest.mark.parametrize(
    ("clears", "after"), [("settled", "____/RR__/###R"), ("sliding", "____/RRR_/###_")]
)
def test_shapes_may_be_cleared_before_anything_slides(clears, after):
    assert rows(settled("R___/_RR_/###_", fall="slide", clears=clears)) == after


@pytest.mark.parametrize(
    ("draws", "board", "after"),
    [
        ("no_third", "____/####/BOBO", "RRGR/####/BOBO"),
        ("no_third", "_#B/_#O/_#B/_#O", "R#B/R#O/G#B/R#O"),
        ("no_third", "_RR/###/BOB", "RRR/###/BOB"),
        ("no_repeats", "_#_/_#_/_#B", "R#G/G#R/R#B"),
    ],
)
def test_draws_rule_out_kinds_by_what_came_before(draws, board, after):
    refill = Refill(weights=dict.fromkeys("OYBPTV", 0) | {"G": 0.001})
    spawns = {f"r1c{col}": Spawn() for col, held in enumerate(board[:4], 1) if held == "_"}
    assert rows(settled(board, spawns=spawns, refill=refill, draws=draws)) == after


@pytest.mark.parametrize(
    ("board", "after"), [("*__/#__/___", "___/#__/___"), ("*__/#__/R__", "*__/#__/R__")]
)
def test_an_exit_may_wait_until_nothing_is_below_it(board, after):
    closed = dict.fromkeys(["r1c1", "r1c2", "r1c3"], Spawn(tiles=False))
    level = sketch(board, exits="r1c1", spawns=closed, fall="rest")
    rules = replace(level.rules, exits="clear", opening="settled")
    assert "/".join(Game(replace(level, rules=rules)).dealt.board) == after


def test_a_dead_board_may_be_dealt_again_around_its_charges_and_locks():
    level = lattice(CLASSIC, one("lock", "r1c1"), charges="burst r5c5", dead="deal")
    game = Game(level)
    new = game.position
    assert game.reshuffled_at_start and game.legal_swaps()
    assert (new[at("r1c1")], new[at("r5c5")], new.charges) == ("O", "G", level.charges)
    assert set("RTV") <= set("".join(new.board))


@pytest.mark.parametrize(("moves", "share"), [(2, 1), (5, 1 / 4)])
def test_a_rising_chance_is_one_in_the_moves_left(moves, share):
    spawn = Spawn(supplies=(Supply(charge="burst", rising=True),))
    flow = Flow(spawns=dict.fromkeys(area("r1"), spawn))
    level = lattice(CANDY, charges="prism r5c4 r5c5", moves=moves, flow=flow)
    falls = (fall for seed in range(5) for fall in Game(level, seed).play(SWAP).waves[0].falls)
    came = Counter(bool(fall.supply) for fall in falls)
    assert came[True] / came.total() == pytest.approx(share, abs=0.07 * (share < 1))


@pytest.mark.parametrize(("most", "cells"), [(None, "r7c1:r8c2"), (3, "r7c1 r8c1 r7c2")])
def test_a_supply_may_come_in_the_deal_but_not_onto_an_exit(most, cells):
    supply = Supply("cherry", chance=1, dealt=True, most=most)
    flow = Flow(spawns={at("r1c9"): Spawn(supplies=(supply,))})
    game = Game(lattice(CANDY, paint={"?": "r7c1:r9c2"}, flow=flow))
    assert {each.cell for each in game.dealt.placed} == area(cells)
