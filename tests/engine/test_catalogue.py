"""Each template, alone and against each charge, worked out from docs/elements.md on paper.

The classic six are in test_obstacles.py.
"""

import pytest

from tilewright.engine import Charge, Game, Goal, Objective, Outcome
from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.placing import misplaced
from tilewright.levels.catalogue import catalogue, templates

from support.paper import BOARD, SWAP, at, first_wave, held, one, paper

ROW, COLUMN, BURST, PRISM = Charge
# A cell that each charge reaches and the run does not touch: for a tile, a block and a 2x2.
TILE = {ROW: "r2c6", COLUMN: "r5c3", BURST: "r3c4", PRISM: "r5c5"}
BLOCK = TILE | {PRISM: "r5c6"}
SQUARE = {ROW: "r1c6", COLUMN: "r5c2", BURST: "r3c4", PRISM: "r5c6"}
CLEARS = {ROW: 7, COLUMN: 8, BURST: 10, PRISM: 4}  # tiles, on the bare board

each_charge = pytest.mark.parametrize("charge", Charge)


def goal(element, measure=Goal.DESTROY, count=None):
    return Objective.on(element, measure, count)


def test_the_catalogue_and_its_examples_are_sound():
    assert not list(rulebook_faults(catalogue()))
    assert {each for template in templates() for each in template.elements} == set(catalogue())
    for template in templates():
        assert not list(misplaced(template.example))
        assert {each.id for each in template.elements} <= set(template.example.sorts)


@each_charge
def test_the_bare_board(charge):
    assert len(first_wave(paper(charge=charge)).cleared) == CLEARS[charge]


def test_a_chain_takes_a_shape_for_its_tile_and_ignores_one_beside_it():
    wave = first_wave(paper(one("chain", "r2c1", 2), one("chain", "r3c2", 2)))
    assert held(wave.after) == {"chain r2c1": 1, "chain r3c2": 2}
    assert (wave.after_clear.board[1], wave.points) == ("R__YBOG", 40)
    assert wave.after[at("r1c1")] == "G"  # nothing fell through it


@each_charge
@pytest.mark.parametrize("cover", ["chain", "ice", "bubble"])
def test_a_cover_of_two_hits_loses_one_to_a_charge_and_saves_its_tile(cover, charge):
    wave = first_wave(paper(one(cover, TILE[charge], 2), charge=charge))
    assert held(wave.after_clear) == {f"{cover} {TILE[charge]}": 1}
    assert len(wave.cleared) == CLEARS[charge] - 1


def test_ice_stays_and_a_bubble_falls_with_its_tile():
    wave = first_wave(paper(one("ice", "r1c1"), one("bubble", "r1c2")))
    assert held(wave.after) == {"ice r1c1": 1, "bubble r2c2": 1}
    assert wave.after.board[1].startswith("GB")


@pytest.mark.parametrize(("cover", "legal"), [("chain", False), ("ice", True), ("bubble", True)])
def test_only_a_cover_that_holds_bars_a_swap(cover, legal):
    assert Game(paper(one(cover, "r2c4"))).play(SWAP).accepted == legal


def test_a_locked_crate_loses_its_padlock_first():
    level = paper(one("crate", "r3c1"), one("padlock", "r3c1"), one("crate", "r3c3"))
    assert held(first_wave(level).after) == {"crate r3c1": 1}


@each_charge
def test_a_locked_crate_against_a_charge(charge):
    cell = BLOCK[charge]
    wave = first_wave(paper(one("crate", cell), one("padlock", cell), charge=charge))
    left = {f"crate {cell}": 1} | ({f"padlock {cell}": 1} if charge is PRISM else {})
    assert held(wave.after) == left


def test_a_colour_box_minds_only_a_shape_of_its_kind():
    red, blue = one("colour_box", "r3c1", 2, "R"), one("colour_box", "r3c2", 2, "B")
    wave = first_wave(paper(red, blue, one("colour_box", "r3c4", 1, "R")))
    assert held(wave.after) == {"colour_box r3c1": 1, "colour_box r3c2": 2, "colour_box r3c4": 1}
    assert [each.kind for each in wave.after.placed] == ["R", "B", "R"]


def test_a_steel_box_ignores_a_shape_beside_it():
    assert held(first_wave(paper(one("steel_box", "r3c2"))).after) == {"steel_box r3c2": 1}


@each_charge
@pytest.mark.parametrize(
    ("element", "kind"), [("colour_box", "B"), ("steel_box", None), ("egg", None), ("sponge", None)]
)
def test_any_charge_breaks(element, kind, charge):
    level = paper(one(element, BLOCK[charge], 1, kind), charge=charge, goals=[goal(element)])
    move = Game(level).play(SWAP)
    assert (held(move.waves[0].after_clear), move.outcome) == ({}, Outcome.WON)


@pytest.mark.parametrize("piece", ["egg", "sponge"])
def test_an_egg_breaks_beside_a_shape_and_another_falls_into_its_place(piece):
    wave = first_wave(paper(one(piece, "r3c1"), one(piece, "r1c5"), one(piece, "r4c2")))
    assert held(wave.after) == {f"{piece} r1c5": 1, f"{piece} r4c2": 1}
    fallen = first_wave(paper(one(piece, "r1c6"), charge=ROW))
    assert held(fallen.after) == {f"{piece} r2c6": 1}


def test_an_egg_can_be_swapped_and_keeps_a_hit_from_the_floor():
    wave = first_wave(paper(one("egg", "r2c3"), one("jelly", "r2c4"), charge=ROW))
    assert held(wave.after) == {"jelly r2c4": 1}


@pytest.mark.parametrize(("piece", "row"), [("egg", "_______"), ("sponge", "_____OG")])
def test_a_sponge_stops_a_beam_and_an_egg_does_not(piece, row):
    assert first_wave(paper(one(piece, "r2c5"), charge=ROW)).after_clear.board[1] == row


def test_a_sponge_stops_a_beam_down_a_column():
    wave = first_wave(paper(one("sponge", "r4c3"), charge=COLUMN))
    assert "".join(line[2] for line in wave.after_clear.board) == "____OY"


def test_a_cupboard_loses_one_hit_to_a_shape_along_its_whole_side():
    level = paper(one("cupboard", "r3c1", 8, size=(2, 2)), goals=[goal("cupboard", Goal.LAYERS)])
    after = first_wave(level).after
    assert (held(after), after.progress, after.remaining) == ({"cupboard r3c1": 7}, (1,), (7,))


def test_a_cupboard_goes_whole_and_counts_once():
    wave = first_wave(paper(one("cupboard", "r3c3", size=(2, 2)), goals=[goal("cupboard")]))
    assert wave.after_clear.board[2:4] == ("BO__OGB", "OY__YBO")
    assert wave.after.progress == (1,)


@each_charge
@pytest.mark.parametrize("big", ["cupboard", "fireworks_crate"])
def test_a_big_block_loses_one_hit_to_a_charge(big, charge):
    wave = first_wave(paper(one(big, SQUARE[charge], 4, size=(2, 2)), charge=charge))
    assert held(wave.after) == {f"{big} {SQUARE[charge]}": 3}


def test_a_fireworks_crate_hits_the_whole_board_in_a_round_of_its_own():
    crate = one("fireworks_crate", "r3c1", size=(2, 2))
    wave = first_wave(paper(crate, one("crate", "r1c1", 3), one("steel_box", "r6c7", 2)))
    assert held(wave.after_clear) == {"crate r1c1": 1, "steel_box r6c7": 1}
    assert (len(wave.cleared), wave.points) == (42 - 6, 20 * 36)
    assert [(blast.element, blast.cell) for blast in wave.blasts] == [(crate.element, crate.cell)]


def test_a_mailbox_yields_a_letter_for_each_shape_beside_it_and_stays():
    goals = [goal("mailbox", Goal.YIELD, 9)]
    after = first_wave(paper(one("mailbox", "r3c1"), one("mailbox", "r1c2"), goals=goals)).after
    assert (after.progress, len(after.placed)) == ((2,), 2)
    # The swap now makes YYY too, down from r2c4. r3c3 is beside both shapes.
    board = ("GBOGYBO", BOARD[1], "BOGYOGB", "OYBYGBO", "GBOGROG", BOARD[5])
    assert first_wave(paper(one("mailbox", "r3c3"), goals=goals, board=board)).after.progress == (
        2,
    )


@each_charge
@pytest.mark.parametrize("block", ["mailbox", "spring"])
def test_a_charge_does_nothing_to(block, charge):
    wave = first_wave(paper(one(block, BLOCK[charge]), charge=charge))
    assert (held(wave.after), wave.damage) == ({f"{block} {BLOCK[charge]}": 1}, ())


def test_a_timer_falls_with_its_tile_and_counts_down():
    move = Game(paper(one("timer", "r1c1", 5), one("timer", "r2c2", 5))).play(SWAP)
    assert (held(move.settled), move.outcome) == ({"timer r2c1": 4}, Outcome.PLAYING)
    assert move.ticked == (one("timer", "r2c1", 4),)


@pytest.mark.parametrize(
    ("needed", "moves", "outcome"),
    [(4, 9, Outcome.EXPIRED), (4, 1, Outcome.EXPIRED), (3, 9, Outcome.WON)],
)
def test_a_timer_at_zero_loses_unless_the_move_won(needed, moves, outcome):
    level = paper(one("timer", "r6c7"), goals=[Objective(Goal.COLLECT, needed, "R")], moves=moves)
    move = Game(level).play(SWAP)
    assert (move.outcome, held(move.end)) == (outcome, {"timer r6c7": outcome is Outcome.WON})


@each_charge
def test_a_charge_stops_a_timer(charge):
    move = Game(paper(one("timer", TILE[charge]), charge=charge)).play(SWAP)
    assert (held(move.waves[0].after), len(move.waves[0].cleared)) == ({}, CLEARS[charge])
    assert move.outcome is Outcome.PLAYING


def test_a_spring_makes_moss_every_second_move():
    # A stone leaves it one tile, r6c6; and r5c1-r5c2 makes a run far from there.
    board = (*BOARD[:3], "YOBGYBO", "BYOYROG", BOARD[5])
    game = Game(paper(one("spring", "r6c7"), one("stone", "r5c7"), board=board))
    assert game.play(SWAP).spawned == ()
    assert game.play("r5c1-r5c2").spawned == (one("moss", "r6c6"),)


def test_a_present_leaves_a_burst_that_falls():
    wave = first_wave(paper(one("present", "r1c1"), one("present", "r3c2", 2)))
    assert (wave.after_clear.charges, wave.left_tiles) == ({at("r1c1"): BURST}, {at("r1c1")})
    assert (wave.after.charges, held(wave.after)) == ({at("r2c1"): BURST}, {"present r3c2": 1})


@each_charge
def test_a_charge_opens_a_present_and_does_not_set_off_what_it_leaves(charge):
    wave = first_wave(paper(one("present", BLOCK[charge]), charge=charge))
    assert (wave.after_clear.charges, len(wave.blasts)) == ({at(BLOCK[charge]): BURST}, 1)


def test_every_chest_loses_a_hit_for_each_key():
    keys = one("key", "r2c1"), one("key", "r2c2"), one("key", "r6c1")
    wave = first_wave(paper(*keys, one("chest", "r6c7", 3), one("chest", "r4c6", 2)))
    assert held(wave.after) == {"key r6c1": 1, "chest r6c7": 1}
    assert wave.after[at("r4c6")] == "B"


def test_a_tile_in_a_chest_is_in_no_run():
    assert not Game(paper(one("chest", "r2c1"))).play(SWAP).accepted


@each_charge
def test_a_charge_cannot_open_a_chest_but_can_clear_a_key(charge):
    wave = first_wave(paper(one("chest", TILE[charge]), charge=charge))
    assert (len(wave.after.placed), len(wave.cleared)) == (1, CLEARS[charge] - 1)
    wave = first_wave(paper(one("key", TILE[charge]), one("chest", "r6c7"), charge=charge))
    assert held(wave.after) == {}


def test_a_carpet_extends_under_a_shape_on_it_and_not_one_beside_it():
    goals = [goal("carpet", Goal.COVER)]
    after = first_wave(paper(one("carpet", "r2c1"), one("stone", "r6c7"), goals=goals)).after
    assert list(held(after)) == ["carpet r2c1", "carpet r2c2", "carpet r2c3", "stone r6c7"]
    assert (after.progress, after.remaining) == ((2,), (42 - 4,))
    assert len(first_wave(paper(one("carpet", "r3c1"))).after.placed) == 1


@pytest.mark.parametrize(("charge", "cells"), [(ROW, 7), (COLUMN, 6), (BURST, 9), (PRISM, 4)])
def test_a_carpet_extends_under_a_blast_that_touches_it(charge, cells):
    wave = first_wave(paper(one("carpet", TILE[charge]), charge=charge))
    assert {each.cell for each in wave.after.placed} == wave.blasts[0].reached
    assert len(wave.after.placed) == cells


def test_a_carpet_does_not_extend_under_a_block():
    wave = first_wave(paper(one("carpet", "r2c1"), one("crate", "r2c7"), charge=ROW))
    assert list(held(wave.after)) == [f"carpet r2c{col}" for col in range(1, 7)]


@pytest.mark.parametrize(
    ("more", "freed"), [((), 1), (("turf", "r4c2"), 0), (("crate", "r4c2"), 0)]
)
def test_a_statue_counts_once_all_its_cells_are_bare(more, freed):
    placed = [one("statue", "r2c1", size=(3, 2)), one("turf", "r2c1"), one("turf", "r2c2")]
    level = paper(*placed, *([one(*more)] if more else []), goals=[goal("statue")])
    assert first_wave(level).after.progress == (freed,)


@each_charge
@pytest.mark.parametrize("turf", [1, 2])
def test_a_charge_frees_a_statue_only_by_taking_the_last_of_its_turf(charge, turf):
    corner = {ROW: "r2c6", COLUMN: "r4c3", BURST: "r3c4", PRISM: "r4c5"}[charge]
    placed = one("statue", corner, size=(3, 2)), one("turf", TILE[charge], turf)
    wave = first_wave(paper(*placed, charge=charge, goals=[goal("statue")]))
    assert wave.after.progress == (turf == 1,)


def test_acorns_and_berries_are_counted_apart():
    goals = [goal("acorn", Goal.DELIVER), goal("berry", Goal.DELIVER)]
    wave = first_wave(paper(one("acorn", "r1c3"), one("berry", "r1c1"), charge=COLUMN, goals=goals))
    assert (wave.after.progress, held(wave.after)) == ((1, 0), {"berry r2c1": 1})
    assert wave.points == 20 * 7 + 400
    assert [fall.elements for fall in wave.falls if fall.delivered] == [(one("acorn", "r6c3"),)]


@each_charge
@pytest.mark.parametrize("cargo", ["acorn", "berry"])
def test_no_charge_hurts_cargo(cargo, charge):
    wave = first_wave(paper(one(cargo, BLOCK[charge]), charge=charge))
    assert held(wave.after_clear) == {f"{cargo} {BLOCK[charge]}": 1}
