"""The classic elements, worked out from docs/rules.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Cell, Game, Level, Outcome
from tilewright.engine.level import Charge, CoreSupply, Goal, Objective, Refill, Rules

at = Cell.parse

# r2c3-r2c4 makes RRR in row 2. What falls in (P, T, V) matches nothing.
BASE = ("GBOYG", "RRYRB", "BOGBO", "OYBGY", "GBOYR")
SWAP = "r2c3-r2c4"
FILLER = Refill({col: ("PTV" * 9)[col % 3 :] for col in range(5)}, "stop")


def level_with(board=BASE, goal=None, fall="slide", locks=(), **cells):
    rows = [list(row) for row in board]
    for name, symbol in cells.items():
        rows[at(name).row][at(name).col] = symbol
    return Level(
        tuple(map("".join, rows)),
        9,
        kinds="ROYGBPTV",
        refill=FILLER,
        rules=Rules(fall=fall),
        locks=frozenset(map(at, locks)),
        objectives=(Objective(goal),) if goal else (),
    )


def armed(level, charge):
    """The charge rides to r2c3, and fires there."""
    return replace(level, charges={**level.charges, at("r2c4"): charge})


def first_wave(level, swap=SWAP):
    return Game(level).play(swap).waves[0]


# A cell that the charge reaches and that the run does not touch, and the tiles cleared without it.
REACH = {Charge.ROW_BEAM: ("r2c5", 4), Charge.COLUMN_BEAM: ("r5c3", 6), Charge.BURST: ("r3c4", 9)}


def test_a_crate_loses_one_layer_a_wave_at_its_edges_only():
    wave = first_wave(level_with(r3c1="1", r3c2="3", r3c4="2", goal=Goal.CRATES))
    assert wave.after_clear.board[2] == "_2G2O"
    assert (wave.after.progress, wave.after.remaining, wave.points) == ((1,), (2,), 60)


def test_a_crate_that_is_both_touched_and_blasted_loses_one_layer():
    assert first_wave(armed(level_with(r3c3="5"), Charge.COLUMN_BEAM)).after[at("r3c3")] == "4"


@pytest.mark.parametrize("charge", REACH)
@pytest.mark.parametrize(("before", "after"), [("2", "1"), ("1", "_"), ("%", "_"), ("#", "#")])
def test_beams_and_bursts_against_each_block(charge, before, after):
    cell, cleared = REACH[charge]
    wave = first_wave(armed(level_with(**{cell: before}), charge))
    assert wave.after_clear[at(cell)] == after
    assert wave.after_clear.score == 20 * cleared


@pytest.mark.parametrize("block", "1%#")
def test_a_prism_leaves_the_block_beside_its_tile(block):
    wave = first_wave(armed(level_with(r5c4=block), Charge.PRISM))
    assert wave.after_clear.board[4] == f"GBO{block}_"


@pytest.mark.parametrize("block", "3#")
def test_a_beam_passes_over_a_block(block):
    assert at("r5c3") in first_wave(armed(level_with(r4c3=block), Charge.COLUMN_BEAM)).cleared


@pytest.mark.parametrize("charge", Charge)
def test_a_blast_breaks_a_lock_and_does_nothing_else_there(charge):
    cell, cleared = REACH.get(charge, ("r5c5", 3))
    level = level_with(locks=[cell], goal=Goal.LOCKS)
    level = replace(level, charges={at(cell): Charge.BURST}, jelly={at(cell): 1})
    after = first_wave(armed(level, charge)).after_clear
    assert (after[at(cell)], after.charges, after.jelly) == (
        level[at(cell)],
        level.charges,
        level.jelly,
    )
    assert (after.locks, after.progress, after.score) == (frozenset(), (1,), 20 * cleared)


def test_a_locked_tile_counts_in_a_run_but_cannot_be_swapped():
    wave = first_wave(level_with(locks=["r2c1"]))
    assert (wave.after_clear.board[1], wave.points) == ("R__YB", 40)
    assert not Game(level_with(locks=["r2c3"])).play(SWAP).accepted


def test_a_locked_tile_is_no_keeper():
    # The refill makes a run of four whose first middle, r1c2, is locked.
    level = level_with(r1c2="P", r1c4="P", locks=["r1c2"], fall="through")
    move = Game(replace(level, refill=Refill({0: "PT", 1: "V", 2: "PT", 3: "V"}, "stop"))).play(
        SWAP
    )
    assert move.waves[0].after.board[0] == "PPPPG"
    assert [(e.charge, str(e.keeper)) for e in move.waves[1].earned] == [("row_beam", "r1c1")]


def test_through_lets_pieces_pass_blocks_and_locks():
    level = level_with(r1c1="#", r1c2="3", locks=["r1c3"], fall="through")
    assert first_wave(level).after.board[:2] == ("#2OYG", "PTVYB")


def test_slide_feeds_a_covered_cell_from_a_diagonal():
    # Only r1c4 lies above any of the three, so it slides and its column draws again.
    level = level_with(r1c1="#", r1c2="#", r1c3="#")
    assert first_wave(level).after.board[:2] == ("###PG", "__YYB")


def test_a_slide_goes_on_down_and_the_feeding_column_refills():
    board = ("#GB", "ROY", "RBO", "YRG")
    wave = first_wave(level_with(board), "r4c1-r4c2")
    assert wave.after_clear.board == ("#GB", "_OY", "_BO", "_YG")
    assert wave.after.board == ("#PB", "GVY", "OTO", "BYG")


def test_either_side_feeds_equally_often():
    level = replace(level_with(("G#Y", ".R.", ".R.", "RG.")), refill=Refill())
    fed = [Game(level, seed).play("r4c1-r4c2").waves[0].after[at("r4c2")] for seed in range(400)]
    assert set(fed) == {"G", "Y"}
    assert 160 < fed.count("G") < 240


def test_a_crate_on_the_floor_keeps_a_core_in_until_it_breaks():
    def delivered(crate):
        level = level_with(("GBOY", "BOGB", "*YBO", "?RGR", "#BRY"), r4c1=crate, fall="through")
        level = replace(level, objectives=(Objective(Goal.CORES, 1),))
        return Game(level).play("r4c3-r5c3").end.progress

    assert (delivered("2"), delivered("1")) == ((0,), (1,))


def test_moss_takes_a_plain_neighbour_after_a_move_that_removed_none():
    level = level_with(r5c4="%", locks=["r5c3"], goal=Goal.MOSS)
    move = Game(replace(level, charges={at("r4c4"): Charge.BURST})).play(SWAP)
    assert (move.spawned[0].cell, move.settled.board[4], move.end.remaining) == (
        at("r5c5"),
        "GBO%%",
        (2,),
    )


def test_moss_rests_after_a_move_that_removed_some_or_ended_the_game():
    assert Game(level_with(r5c4="%", r3c1="%")).play(SWAP).spawned == ()
    assert Game(replace(level_with(r5c4="%"), moves=1)).play(SWAP).spawned == ()


def test_clearing_the_last_moss_wins():
    assert Game(level_with(r3c1="%", goal=Goal.MOSS)).play(SWAP).outcome is Outcome.WON


def test_jelly_under_a_crate_waits_for_the_crate():
    level = replace(level_with(r2c5="1"), jelly={at("r2c5"): 1})
    assert first_wave(armed(level, Charge.ROW_BEAM)).after.jelly == level.jelly


def test_worth_multiplies_a_drawn_tiles_points_and_painted_tiles_have_none():
    refill = Refill({0: "TP", 1: "TV", 2: "TP"}, "stop", worth=(0, 0, 1))
    move = Game(replace(level_with(), refill=refill)).play(SWAP)
    assert [wave.points for wave in move.waves] == [60, 3 * 3 * 20 * 2]


def test_one_core_enters_a_wave_in_an_allowed_column_and_never_in_a_queued_draw():
    level = replace(level_with(), refill=Refill({0: "P"}), cores=CoreSupply(5, 3, (0, 2, 4)))
    for seed in range(20):
        top = Game(level, seed).play(SWAP).waves[0].after.board[0]
        assert (top[0], top.count("*"), top[2]) == ("P", 1, "*")


def test_no_core_enters_past_the_total_or_the_number_at_once():
    for supply in (CoreSupply(1, 3), CoreSupply(9, 1)):
        level = replace(level_with(r1c5="*"), refill=Refill(), cores=supply)
        assert "".join(Game(level).play(SWAP).end.board).count("*") == 1
