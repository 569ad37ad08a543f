"""Losing a hit to each blow, and the saga preset's blockers, worked out on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Objective
from tilewright.engine.elements import Element, Leaving
from tilewright.engine.flow import Flow

from support.paper import BOARD, SWAP, at, belt, cells, first_wave, held, one, wall
from support.saga_paper import SAGA, saga

ROW, COLUMN = {"r2c4": "row_beam"}, {"r2c4": "column_beam"}  # they fire in r2c3
# SWAP also makes YYY in r2c4 to r4c4.
TWO_SHAPES = ("GBOPGBO", "RRYRBOG", "BOGYOGB", "OYBYGBO", "GBOPROG", "YGYOBYB")


def after(*placed, swap=SWAP, **more):
    return held(first_wave(saga(*placed, **more), swap).after_clear)


@pytest.mark.parametrize(("hits", "two_shapes", "and_a_beam"), [("round", 4, 4), ("each", 3, 2)])
def test_each_shape_and_each_effect_is_a_blow(hits, two_shapes, and_a_beam):
    more = {"board": TWO_SHAPES, "rules": {"hits": hits}}
    assert after(one("bale", "r3c3", 5), **more) == {"bale r3c3": two_shapes}
    assert after(one("bale", "r3c3", 5), charges=COLUMN, **more) == {"bale r3c3": and_a_beam}


def test_the_events_tell_of_all_the_hits_of_a_wave_at_once():
    wave = first_wave(saga(bale := one("bale", "r3c3", 5), charges=COLUMN))
    assert [(each.placed, each.left) for each in wave.damage] == [(bale, 3)]
    assert wave.points == 60 + 2 * 20 + 4 * 60


def test_a_charge_passes_over_its_own_cell_and_through_tiles_that_were_hit():
    jelly = [one("jelly", cell, 2) for cell in ("r2c2", "r2c3", "r2c6")]
    assert after(*jelly, charges=ROW) == {"jelly r2c3": 1, "jelly r2c6": 1}


def test_a_lit_piece_hits_its_own_cell_as_it_goes_off_again():
    # The crate holds the wrapper up, and loses a hit to the shape and to each burst.
    level = saga(one("jelly", "r2c3", 3), one("bale", "r3c3", 5), charges={"r2c4": "burst"})
    first, second, *_ = Game(level).play(SWAP).waves
    assert held(first.after_clear) == {"jelly r2c3": 2, "bale r3c3": 3}
    assert held(second.after_clear)["jelly r2c3"] == 1


def test_a_pair_is_one_blow_on_its_two_cells():
    jelly = [one("jelly", cell, 2) for cell in ("r5c2", "r5c3")]
    pair = {"r5c2": "row_beam", "r5c3": "row_beam"}
    assert after(*jelly, charges=pair, swap="r5c2-r5c3") == {"jelly r5c2": 1, "jelly r5c3": 1}


def test_a_later_blow_gets_past_what_an_earlier_one_destroyed():
    assert at("r2c1") not in first_wave(saga(one("lock", "r2c1"))).cleared
    assert at("r2c1") in first_wave(saga(one("lock", "r2c1"), charges=ROW)).cleared
    for hits, reached in (("round", False), ("each", True)):
        level = saga(one("sponge", "r3c3"), charges=COLUMN, rules={"hits": hits})
        assert (at("r6c3") in first_wave(level).cleared) is reached


def test_a_call_breaks_a_lock_without_turning_its_tile():
    level = saga(one("lock", "r5c5"), charges={"r1c1": "prism", "r2c1": "burst"})
    wave = first_wave(level, "r1c1-r2c1")
    assert set(wave.blasts[0].turned) == set(cells("r2c2 r2c4"))
    assert (held(wave.after_clear), wave.after_clear[at("r5c5")]) == ({}, "R")


def test_what_a_blast_destroys_goes_off_after_the_next_round():
    wave = first_wave(
        saga(one("puffball", "r3c1"), one("puffball", "r4c2"), one("bale", "r4c1", 5))
    )
    assert [(str(blast.cell), blast.link) for blast in wave.blasts] == [("r3c1", 0), ("r4c2", 1)]
    assert held(wave.after_clear) == {"bale r4c1": 3}


def test_clears_beside_it_are_one_more_blow():
    it = Element("it", "block", hits=5, hurt_by=["shape_beside", "clear_beside"])
    assert after(one("it", "r3c2", 5), elements=[it]) == {"it r3c2": 3}


def arsenal(hits, **more):
    """The shape borders its top two cells, and a column beam crosses its right two."""
    goal = Objective(Goal.LAYERS, element="arsenal")
    return saga(one("arsenal", "r3c2", hits, size=(2, 2)), goals=[goal], **more)


def test_each_cell_of_an_arsenal_loses_its_own_hits():
    assert Game(arsenal(2)).position.remaining == (8,)
    wave = first_wave(arsenal(2, charges=COLUMN))
    (left,) = wave.after.placed
    assert (left.hits, left.parts, wave.after.remaining) == (2, (1, 0, 2, 1), (4,))
    assert [(each.left, each.parts) for each in wave.damage] == [(2, (1, 0, 2, 1))]


def test_a_cell_with_no_hits_left_is_not_hurt_again():
    wave = first_wave(arsenal(1, charges=COLUMN))
    assert (wave.after.placed[0].parts, wave.after.progress) == ((0, 0, 1, 0), (3,))


def test_an_arsenal_hits_the_whole_board_with_its_last_hit():
    wave = first_wave(arsenal(1, charges={"r2c4": "column_beam", "r2c2": "column_beam"}))
    assert wave.after_clear.board == ("_" * 7,) * 6 and wave.after.remaining == (0,)


def test_the_parts_of_an_arsenal_are_saved_and_checked():
    game = Game(level := arsenal(2, charges=COLUMN))
    game.play(SWAP)
    saved = game.save()
    assert Game.restore(level, saved).key() == game.key()
    for parts in ([1, 0, 2], [0, 0, 0, 0], [3, 0, 2, 1], [-1, 0, 2, 1]):
        with pytest.raises(ValueError, match="damaged"):
            Game.restore(level, saved | {"elements": [saved["elements"][0] | {"parts": parts}]})


def test_a_husk_takes_a_shape_on_its_tile_and_a_touch_only_off_tiles():
    husks = [one("husk", cell, 3) for cell in ("r2c1", "r3c1", "r3c2")]
    wave = first_wave(saga(one("barrel", "r3c2", 2), *husks))
    left = {"husk r2c1": 2, "husk r3c1": 3, "husk r3c2": 2, "barrel r3c2": 2}
    assert held(wave.after_clear) == left and wave.cleared == set(cells("r2c2 r2c3"))


def test_glass_lets_a_shape_clear_its_tile_but_keeps_it_from_the_jelly():
    wave = first_wave(saga(one("jelly", "r2c1"), one("glass", "r2c1"), one("jelly", "r2c2")))
    assert held(wave.after_clear) == {"jelly r2c1": 1} and at("r2c1") in wave.cleared


def test_glass_takes_a_blast_and_shields_a_block_from_a_touch():
    placed = one("glass", "r2c6", 2), one("crate", "r3c1"), one("glass", "r3c1")
    wave = first_wave(saga(*placed, charges=ROW))
    assert held(wave.after_clear) == {"glass r2c6": 1, "crate r3c1": 1, "glass r3c1": 1}
    assert at("r2c6") not in wave.cleared


def test_a_tile_in_amber_counts_in_a_run_and_stays():
    wave = first_wave(saga(one("amber", "r2c1")))
    assert (held(wave.after), at("r2c1") in wave.cleared) == ({}, False)


def test_amber_takes_a_touch_and_its_tile_stays():
    wave = first_wave(saga(one("amber", "r3c1")))
    assert (held(wave.after_clear), wave.after_clear[at("r3c1")]) == ({}, "B")


def test_only_a_blast_opens_a_clam_which_stops_it_and_leaves_a_prism():
    assert after(one("clam", "r3c1")) == {"clam r3c1": 1}
    wave = first_wave(saga(one("clam", "r2c6"), charges=ROW))
    assert wave.after_clear.charges == {at("r2c6"): "prism"} and at("r2c7") not in wave.cleared


def test_a_beam_passes_a_barrel():
    wave = first_wave(saga(one("barrel", "r2c6", 2), charges=ROW))
    assert held(wave.after_clear) == {"barrel r2c6": 1} and at("r2c7") in wave.cleared


def test_a_key_opens_every_chest_by_one_and_a_gate_opens_whole():
    gate = one("gate", "r5c1", size=(2, 2), until=Objective(Goal.COLLECT, 3, "R"))
    chests = one("chest", "r6c6", 2), one("chest", "r6c7")
    assert after(one("key", "r2c1"), gate, *chests) == {"chest r6c6": 1}


@pytest.mark.parametrize(
    ("name", "cleared"),
    [("row", "r3c2 r3c3 r3c4 r3c5 r3c6 r3c7"), ("column", "r1c1 r4c1 r5c1 r6c1"),
     ("burst", "r3c2 r4c1 r4c2")],
)  # fmt: skip
def test_a_parcel_releases_its_charge_over_its_own_cell_too(name, cleared):
    placed = one("jelly", "r3c1"), one(f"{name}_parcel", "r3c1")
    wave = first_wave(saga(*placed, goals=[Objective(Goal.FIRED, 5)]))
    assert wave.cleared - wave.matched == set(cells(cleared))
    assert (held(wave.after_clear), wave.after_clear.progress) == ({}, (1,))


def test_a_release_follows_the_blast():
    it = replace(SAGA["row_parcel"], blast=1)
    wave = first_wave(saga(one("row_parcel", "r3c1"), elements=[it]))
    assert sorted(len(blast.reached) for blast in wave.blasts) == [6, 7]


def test_parcels_of_every_sort_count_as_parcels():
    goals = [Objective(measure, element="parcel") for measure in (Goal.LAYERS, Goal.DESTROY)]
    placed = one("row_parcel", "r3c1"), one("fish_parcel", "r3c2", 4), one("parcel", "r6c7", 2)
    game = Game(saga(*placed, goals=goals))
    assert game.position.remaining == (7, 3)
    # The shape and the beam each take one from the second.
    assert game.play(SWAP).waves[0].after_clear.remaining == (4, 2)


def test_all_of_an_element_that_play_adds_to_includes_what_counts_as_it():
    box = Element("box", "block", hurt_by=["shape_beside"], leaves=Leaving("row_parcel", 3))
    goal = Objective(Goal.LAYERS, element="parcel")
    game = Game(saga(one("box", "r3c1"), elements=[box], goals=[goal]))
    assert game.position.remaining == (1,)
    assert (game.play(SWAP).waves[0].after.remaining, game.outcome) == ((3,), "playing")


def test_a_gate_and_a_seeker_go_by_what_an_element_counts_as():
    gate = one("gate", "r5c1", size=(2, 2), until=Objective(Goal.LAYERS, 1, element="parcel"))
    assert after(gate, one("row_parcel", "r3c1", 2)) == {"row_parcel r3c1": 1}
    goals = Objective(Goal.LAYERS, element="parcel"), Objective(Goal.FIRED, 9, charge="fish")
    placed = one("pond", "r3c1"), one("row_parcel", "r6c7", 2), one("bale", "r6c5", 5)
    for seed in range(6):
        wave = first_wave(saga(*placed, goals=goals, seed=seed))
        assert [flight.target for flight in wave.blasts[0].flights] == [at("r6c7")]
        assert wave.after_clear.progress == (1, 1)


def test_pots_add_jelly_up_to_two_under_blocks_too_but_not_in_sealed_cells():
    pots = one("jelly_pot", "r1c1"), one("jelly_pot", "r1c3")
    others = one("stone", "r1c4"), one("jelly", "r2c4", 3), one("bale", "r1c2", 5)
    wave = first_wave(saga(*pots, *others, goals=[Objective(Goal.JELLY)]))
    layers = {"r1c1": 1, "r1c2": 2, "r1c3": 1, "r2c1": 1, "r2c2": 2, "r2c3": 1, "r2c4": 3}
    assert wave.after_clear.jelly == {at(cell): hits for cell, hits in layers.items()}
    assert wave.after_clear.remaining == (11,)


def test_jelly_that_a_pot_thickens_is_among_the_events():
    wave = first_wave(saga(one("jelly_pot", "r3c1"), one("jelly", "r4c1"), one("jelly", "r4c2", 2)))
    grown = {str(it.cell): it.hits for it in wave.spawned}
    assert grown == {"r2c1": 1, "r2c2": 1, "r3c1": 1, "r3c2": 1, "r4c1": 2}


def test_a_floor_may_lie_under_a_permanent_block_that_a_conveyor_carries():
    flow = Flow(conveyors=belt("r6c6 r6c7"))
    game = Game(saga(one("stone", "r6c7"), one("jelly", "r6c7"), flow=flow))
    assert held(game.play(SWAP).end) == {"stone r6c6": 1, "jelly r6c7": 1}


def test_a_fence_loses_a_hit_to_the_shape_and_to_the_beam_and_an_iron_one_stops_that():
    wave = first_wave(saga(wall("fence", "r2c3-r3c3", 3), charges=COLUMN))
    assert held(wave.after_clear) == {"fence r2c3": 1} and at("r3c3") in wave.cleared
    wave = first_wave(saga(wall("iron_fence", "r2c3-r3c3", 3), charges=COLUMN))
    assert held(wave.after_clear) == {"iron_fence r2c3": 2} and at("r3c3") not in wave.cleared


def test_a_wall_beside_a_hole_is_hit_and_stops_beams():
    board = (*BOARD[:2], "BO.BOGB", *BOARD[3:])
    assert after(wall("fence", "r2c3-r3c3", 3), board=board) == {"fence r2c3": 2}
    wave = first_wave(saga(wall("iron_wall", "r3c3-r4c3"), board=board, charges=COLUMN))
    assert wave.cleared - wave.matched == {at("r1c3")}
