"""What shapes earn and score, worked out from docs/charges.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Objective
from tilewright.engine.charge import Earning, Reward
from tilewright.engine.presets import PRESETS
from tilewright.engine.scoring import Scoring
from tilewright.levels.catalogue import catalogue

from support.lattice import area, by_number, chosen, each_of, lattice, played, standing
from support.paper import at, held, one, wall

CLASSIC, SAGA, MODERN, CANDY, GARDEN, COOKIE = PRESETS.values()
THREE, FOUR, FIVE, UPRIGHT = "r5c3:r5c5", "r5c3:r5c6", "r5c3:r5c7", "r3c5:r6c5"
CORNER, SQUARE = "r3c3:r5c3 r5c3:r5c5", "r4c4:r5c5"
BOOKS = PRESETS | {"threes": replace(CLASSIC, shapes=(Reward("three", "burst"),))}


def earned(wave):
    return ", ".join(f"{each.charge} {each.keeper}" for each in wave.earned)


@pytest.mark.parametrize(
    ("book", "reds", "expected"),
    [
        ("classic", THREE, ""),
        ("classic", FOUR, "row_beam r5c4"),
        ("classic", UPRIGHT, "column_beam r4c5"),
        ("classic", "r5c2:r5c7", "prism r5c4"),
        ("classic", f"{FIVE} {CORNER}", "prism r5c5"),
        ("classic", f"{FOUR} {CORNER}", "burst r5c3"),
        ("threes", THREE, "burst r5c4"),
        ("threes", FIVE, "burst r5c5"),
        ("saga", FOUR, "column_beam r5c4"),
        ("saga", UPRIGHT, "row_beam r4c5"),
        ("saga", "r5c4:r5c6 r4c5:r6c5", "burst r5c5"),
        ("saga", FIVE, "prism r5c5"),
        ("modern", SQUARE, "propeller r4c4"),
        ("modern", f"{SQUARE} r3c5", "propeller r4c4"),
        ("modern", f"{SQUARE} r5c6 r6c5", "burst r5c5"),
        ("modern", f"{SQUARE} {FOUR}", "column_beam r5c4"),
        ("modern", "r2c2:r3c3 r6c6:r7c7", "propeller r2c2, propeller r6c6"),
        ("cookie-crunch", FIVE, ""),
    ],
)
def test_a_shape_takes_the_first_line_that_fits(book, reds, expected):
    wave = standing(BOOKS[book], reds)
    assert (wave.matched, earned(wave)) == (area(reds), expected)
    for each in wave.earned:
        kindless = book == "modern" or (book, each.charge) == ("saga", "prism")
        assert wave.after_clear[each.keeper] == ("?" if kindless else "R")


def test_a_square_matches_only_with_a_line_for_it_and_no_wall_in_it():
    walled = MODERN.with_elements(catalogue()["wall"])
    assert standing(CLASSIC, SQUARE) is standing(walled, SQUARE, wall("wall", "r4c5-r5c5")) is None
    reds = {"R": "r4c5:r4c6 r5c6 r5c4"}
    assert earned(played(lattice(MODERN, paint=reds)).waves[0]) == "propeller r5c5"


@pytest.mark.parametrize(
    ("book", "swap", "expected"),
    [
        ("classic", "r4c5-r5c5", "row_beam r5c5"),
        ("saga", "r4c5-r5c5", "column_beam r5c5"),
        ("candy-kit", "r4c5-r5c5", "column_beam r5c5"),
        ("jelly-garden", "r5c5-r4c5", "column_beam r5c5"),
        ("candy-kit", "r4c5-r4c6", "row_beam r4c6"),
        ("jelly-garden", "r4c5-r4c6", "row_beam r4c6"),
    ],
)
def test_the_swapped_tile_keeps_a_beam_that_is_aimed_as_the_line_says(book, swap, expected):
    # r4c5 goes down into four in row 5, or right into four in column 6.
    reds = {"R": "r4c5 r5c3:r5c4 r5c6 r2c6:r3c6"}
    assert earned(played(lattice(BOOKS[book], paint=reds), swap).waves[0]) == expected


@pytest.mark.parametrize("seed", range(4))
def test_with_no_swap_the_kits_choose_the_keeper_and_the_aim_by_the_hash(seed):
    index = 256 + 16 * 2 + 4  # wave 1, and r5c3
    keeper = chosen(by_number(area(FOUR)), 14, index, move=0, seed=seed)
    charge = chosen(["row_beam", "column_beam"], 15, index, move=0, seed=seed)
    assert earned(standing(GARDEN, FOUR, seed=seed)) == f"{charge} {keeper}"


def test_crossing_runs_come_before_five_in_one_kit_only():
    charges = [standing(book, f"{FIVE} {CORNER}").earned[0].charge for book in (CANDY, GARDEN)]
    assert charges == ["burst", "prism"]


def test_a_covered_tile_is_passed_over_as_keeper():
    assert earned(standing(MODERN, FOUR, one("lock", "r5c4"))) == "column_beam r5c3"


@pytest.mark.parametrize(
    ("earning", "charges", "keepers", "crates", "reds"),
    [
        ({}, "", "r2c2 r5c2 r8c2", "", 9),
        ({"keeper_cleared": True}, "", "r2c2 r5c2 r8c2", "", 12),
        ({"once_a_wave": True}, "", "r2c2", "", 11),
        ({}, "burst r5c1", "r2c2 r5c2 r8c2", "", 9),
        ({"fizzles": True}, "burst r5c1", "r2c2", "r5c5 r8c5", 11),
    ],
)
def test_the_ways_of_earning(earning, charges, keepers, crates, reds):
    wave = standing(
        replace(CLASSIC, earning=Earning(**earning)),
        "r2c1:r2c4 r5c1:r5c4 r8c1:r8c4",
        *each_of("crate", "r2c5 r5c5 r8c5"),
        charges=charges,
        goals=[Objective(Goal.COLLECT, 99, "R")],
    )
    assert {each.keeper for each in wave.earned} == area(keepers)
    assert {each.cell for each in wave.after_clear.placed} == area(crates)
    assert wave.after_clear.progress == (reds,)


@pytest.mark.parametrize(
    ("book", "reds", "charges", "placed", "points"),
    [
        ("classic", FOUR, "", "", 3 * 20 + 60),
        ("modern", FOUR, "", "", 4 * 20 + 60),
        ("saga", THREE, "", "", 60),
        ("saga", FOUR, "", "", 120),
        ("saga", FIVE, "", "", 200),
        ("saga", CORNER, "", "", 200),
        ("saga", THREE, "row_beam r5c3", "", 60 + 6 * 60),
        ("saga", THREE, "", "jelly r5c3, crate r4c3, lock r5c4, core r9c1", 60 + 11_040),
        ("candy-kit", FOUR, "", "", 4 * 10),
        ("candy-kit", THREE, "", "honey r5c3, crate r4c3, cherry r9c1", 6 * 10),
        ("jelly-garden", FIVE, "", "", 5 * 10),
        ("jelly-garden", THREE, "", "jelly r5c3, wire r5c4, crate r4c3, acorn r9c1", 40 + 300),
        ("cookie-crunch", FIVE, "", "", 60 * 3),
        # The column's run is the first, and then the rows' from the bottom.
        ("cookie-crunch", f"{FOUR} {CORNER} r1c1:r1c5", "", "", 60 * (1 + 2 * 2 + 3 * 3)),
    ],
)
def test_each_preset_scores_as_its_game_does(book, reds, charges, placed, points):
    placed = (one(*each.split()) for each in placed.split(",") if each)
    assert standing(BOOKS[book], reds, *placed, charges=charges).points == points


@pytest.mark.parametrize(
    ("scoring", "times"),
    [
        ({}, (2, 2, 2)),
        ({"most": 1}, (1, 1, 1)),
        ({"multiplier": "none"}, (1, 1, 1)),
        ({"multiplier": "run"}, (1, 2, 1)),
        ({"shapes_only": True}, (2, 2, 1)),
    ],
)
def test_what_the_multiplier_multiplies(scoring, times):
    # Wave 1 takes r5c1:r5c3. Four T then lie in row 5, and one fires along it at the jelly.
    points = Scoring(tile=1, blasted=10, run=100, earned=1_000, fired=10_000, **scoring)
    book = replace(CLASSIC, scoring=points, shapes=(Reward("four", "burst", points=100_000),))
    level = lattice(
        book.with_elements(replace(CLASSIC["jelly"], hit_points=1_000_000)),
        one("jelly", "r5c9"),
        paint={"R": "r5c1:r5c3", "T": "r4c2:r4c3 r5c4:r5c5"},
        charges="row_beam r5c5",
        opening="settled",
    )
    first, second = Game(level).opening.waves[:2]
    parts = 3 + 1_000 + 100_000, 2 * 100, 5 * 10 + 10_000 + 1_000_000
    assert first.points == 3 + 100
    assert second.points == sum(part * each for part, each in zip(parts, times, strict=True))
    assert not held(second.after) and second.earned[0].keeper == at("r5c3")


@pytest.mark.parametrize(("book", "reds"), [(CANDY, 3), (GARDEN, 2)])
def test_a_tile_with_a_charge_counts_for_its_kind_in_one_kit_only(book, reds):
    wave = standing(book, THREE, charges="burst r5c4", goals=[Objective(Goal.COLLECT, 9, "R")])
    assert wave.after_clear.progress == (reds,)
