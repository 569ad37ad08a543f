"""Effects, seekers and what sets a charge off, worked out from docs/charges.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Game, Goal, Mode, Objective, Outcome, Refill, Swap
from tilewright.engine.charge import ChargeSort, Effect, Pair, Reward
from tilewright.engine.elements import Element
from tilewright.engine.presets import PRESETS
from tilewright.levels.catalogue import catalogue

from support.lattice import SWAP, area, by_number, chosen, lattice, played, standing
from support.paper import at, held, one

BOOK, SAGA, MODERN = catalogue(), PRESETS["saga"], PRESETS["modern"]
ANYHOW = "cleared", "swap", "tap"


def trying(effect, *placed, charges="it r5c5", book=BOOK, traits=(), **more):
    """A level with the charge `it` on the G in r5c5, which anything sets off."""
    sort = ChargeSort("it", Effect(**effect), **{"fired_by": ANYHOW} | dict(traits))
    return lattice(book.with_charges(sort), *placed, charges=charges, **more)


def tapped(*args, **more):
    return played(trying(*args, **more), "r5c5").waves[0]


@pytest.mark.parametrize(
    ("effect", "cleared"),
    [
        ({"rows": 1}, "r5"),
        ({"rows": 3, "columns": 1}, "r4 r5 r6 c5"),
        ({"columns": 5}, "c3 c4 c5 c6 c7"),
        ({"square": 2}, "r3c3:r7c7"),
        ({"square": 15}, "all"),
        ({"diamond": 1}, "r4c5:r6c5 r5c4:r5c6"),
        ({"diamond": 2}, "r4c4:r6c6 r3c5 r7c5 r5c3 r5c7"),
        ({"calls": "kind"}, "G"),
        ({"calls": "all"}, "all"),
        ({"calls": "kind", "square": 1}, "G r4c4:r6c6"),
    ],
)
def test_what_each_part_reaches(effect, cleared):
    assert tapped(effect).cleared == area(cleared)


@pytest.mark.parametrize(
    ("effect", "broken"),
    [({"rows": 3}, "beam"), ({"diamond": 1}, "burst"), ({"calls": "all"}, "prism")],
)
def test_each_part_hurts_as_its_own_cause(effect, broken):
    places = {"beam": "r4c5", "burst": "r5c4", "prism": "r6c5"}
    book = BOOK.with_elements(*(replace(BOOK["crate"], id=it, hurt_by=[it]) for it in places))
    wave = tapped(effect, *map(one, places, places.values()), book=book)
    assert [each.placed.element for each in wave.damage] == [broken]


def test_each_of_several_rows_is_a_beam_that_can_be_stopped():
    assert tapped({"rows": 3}, one("sponge", "r4c7")).cleared == area("r4c1:r4c6 r5 r6")


@pytest.mark.parametrize(
    ("has_kind", "swap", "cleared"),
    [
        (True, "r5c5-r5c4", "Y r5c5"),  # the other piece's kind
        (True, "r5c5", "G"),  # its own
        (False, "r5c5", "O r5c5"),  # the first of the commonest
    ],
)
def test_the_kind_that_is_called(has_kind, swap, cleared):
    level = trying({"calls": "kind"}, traits={"has_kind": has_kind})
    assert played(level, swap).waves[0].cleared == area(cleared)


def test_tiles_are_called_at_random_one_at_a_time_from_the_fresh_ones():
    wave = tapped({"rows": 3, "calls": "random", "count": 2}, charges="it r5c5, burst r1")
    fresh = by_number(area("all -r1 -r4 -r5 -r6"))
    first = chosen(fresh, 16, 4096)
    second = chosen([cell for cell in fresh if cell != first], 16, 4097)
    assert wave.blasts[0].called == {first, second}


@pytest.mark.parametrize(
    ("swap", "count", "turned", "charge"),
    [
        ("r5c5-r5c6", 2, "r5c8 r5c9", "column_beam"),
        ("r5c4-r5c5", 2, "r5c2 r5c3", "column_beam"),
        ("r5c5-r4c5", 0, "r1c5:r3c5", "row_beam"),
    ],
)
def test_a_path_goes_the_way_of_the_swap_and_turns_fresh_tiles(swap, count, turned, charge):
    effect = {"calls": "path", "count": count, "turns": ["row_beam", "column_beam"]}
    blast = played(trying(effect, one("crate", "r5c7")), swap).waves[0].blasts[0]
    assert blast.turned == dict.fromkeys(area(turned), charge)


@pytest.mark.parametrize("seed", range(3))
def test_with_no_swap_the_hash_chooses_the_path(seed):
    way = chosen(["r4c5", "r5c6", "r6c5", "r5c4"], 16, 4096, seed=seed)
    assert tapped({"calls": "path", "count": 1}, seed=seed).cleared == area(f"r5c5 {way}")


def test_turned_tiles_take_a_charge_each_by_the_hash_and_fire_in_the_next_link():
    turns, reds = ["row_beam", "column_beam", "burst"], "r5c5 r9c1 r1c2 r1c9 r9c9"
    wave = tapped(
        {"calls": "kind", "turns": turns},
        one("lock", "r9c9"),
        paint={"R": reds},
        goals=[Objective(Goal.COLLECT, 99, "R")],
    )
    cells = map(at, ("r9c1", "r1c2", "r1c9"))
    expected = {cell: chosen(turns, 16, 4096 + n) for n, cell in enumerate(cells)}
    assert {each.cell: each.charge for each in wave.blasts if each.link == 1} == expected
    assert wave.after_clear.progress == (4,)


def test_turned_tiles_that_wait_stay_unfired_and_nothing_is_hit():
    wave = tapped({"calls": "kind", "turns": ["burst"], "waits": True}, one("jelly", "r1c3"))
    assert (wave.cleared, wave.damage) == (area("r5c5"), ())
    assert wave.after_clear.charges == dict.fromkeys(area("G -r5c5"), "burst")


def test_a_tile_in_a_shape_keeps_its_kind_though_it_is_turned_into_a_charge_with_none():
    dud = ChargeSort("dud", Effect(rows=1), has_kind=False, fired_by=["tap"])
    effect = Effect(calls="kind", turns=["dud"], waits=True)
    book = BOOK.with_charges(dud, ChargeSort("it", effect))
    after = standing(book, "r5c3:r5c6 r1c1", charges="it r5c6").after_clear
    assert {cell: (after[cell], charge) for cell, charge in after.charges.items()} == {
        at("r1c1"): ("?", "dud"),
        at("r5c4"): ("R", "row_beam"),
    }


def test_a_quiet_effect_fires_nothing_that_no_other_hits():
    wave = tapped({"rows": 1, "quiet": True}, charges="it r5c5, column_beam r5c1")
    assert wave.cleared == area("r5")
    book = BOOK.with_charges(ChargeSort("loud", Effect(square=1)))
    level = trying({"rows": 1, "quiet": True}, book=book, charges="it r5c4, loud r5c5")
    level = replace(level, charges={**level.charges, at("r5c3"): "column_beam"})
    assert played(level).waves[0].cleared == area("r5 r4c3:r6c5 c3")


def test_a_lit_piece_stays_falls_and_goes_off_once_more():
    goals = [Objective(Goal.FIRED, 9)]
    level = trying({"square": 1, "again": True}, one("jelly", "r5c5", 3), goals=goals)
    first, second = played(level, "r5c5").waves[:2]
    assert (first.cleared, held(first.after)) == (area("r4c4:r6c6 -r5c5"), {"jelly r5c5": 2})
    assert (first.after_clear.lit, first.after.lit) == (area("r5c5"), area("r6c5"))
    assert [(each.again, each.reached) for each in second.blasts] == [(True, area("r5c4:r7c6"))]
    assert at("r6c5") in second.cleared
    assert (second.after.lit, second.after.progress) == (set(), (1,))


def test_charges_fire_link_by_link_in_reading_order():
    wave = tapped({"rows": 1}, charges="it r5c5, column_beam r5c9 r5c1, burst r1c9 r9c1")
    chain = [f"{each.link} {each.cell}" for each in wave.blasts]
    assert chain == ["0 r5c5", "1 r5c1", "1 r5c9", "2 r1c9", "2 r9c1"]


def test_a_spared_charge_stays_and_one_that_clearing_does_not_fire_just_goes():
    book = BOOK.with_charges(
        ChargeSort("shy", Effect(columns=1), spared=True),
        ChargeSort("dud", Effect(columns=1), fired_by=["tap"]),
    )
    placed = one("jelly", "r5c1"), one("lock", "r5c2")
    wave = tapped({"rows": 1}, *placed, book=book, charges="it r5c5, shy r5c1 r5c2, dud r5c3")
    assert (wave.cleared, held(wave.after_clear)) == (area("r5c3:r5c9"), {"jelly r5c1": 1})


def test_a_charge_with_no_kind_is_in_no_run():
    assert standing(MODERN, "r5c3:r5c5", charges="burst r5c4") is None


def test_seekers_take_the_lines_in_order_and_no_cell_twice():
    # The acorn in r2c1 steps to r3c1 next. Nothing wants the ice, or can hurt the stone.
    placed = [one("jelly", "r9c9"), one("egg", "r9c1"), one("acorn", "r2c1"), one("stone", "r7c7")]
    placed += [one("timer", "r8c8", 9), one("crate", "r9c5"), one("ice", "r1c5")]
    goals = [Objective(Goal.JELLY), Objective(Goal.COLLECT, 5, "R")]
    goals += [Objective.on("egg", Goal.DESTROY), Objective.on("acorn", Goal.DELIVER)]
    wave = tapped({"seekers": 8}, *placed, paint={"R": "r1c9"}, goals=goals)
    lines = "r9c9", "r9c1 r3c1 r8c8", "r1c9", "r9c5 r1c5", "all -r2c1 -r7c7"
    free, expected = area("all -r5c5"), []
    for n in range(8):
        best = next(cells for line in lines if (cells := free & area(line)))
        expected.append(chosen(by_number(best), 16, 4096 + n))
        free.remove(expected[-1])
    assert [each.target for each in wave.blasts[0].flights] == expected


def test_a_seeker_wants_what_would_leave_its_aim_but_not_what_is_met():
    book = PRESETS["candy-kit"]
    goals = [Objective.on("syrup", Goal.DESTROY, 5), Objective.on("honey", Goal.DESTROY)]
    placed = one("thick_syrup", "r1c1"), one("frost", "r9c9")
    wave = tapped({"seekers": 1}, *placed, one("honey", "r5c5"), book=book, goals=goals)
    assert wave.cleared == area("r5c5 r1c1")


def test_a_seeker_frees_wanted_cargo_and_leaves_alone_the_source_that_it_rests_on():
    source = Element("source", "block", permanent=True, hurt_by={"burst"}, yields=True)
    placed = one("core", "r2c1"), one("bubble", "r2c1"), one("source", "r3c1"), one("crate", "r9c9")
    goals = [Objective(Goal.CORES, 1)]
    wave = tapped({"seekers": 2}, *placed, book=BOOK.with_elements(source), goals=goals)
    assert [str(each.target) for each in wave.blasts[0].flights] == ["r2c1", "r9c9"]


def test_a_seeker_with_no_target_does_not_fly():
    assert not tapped({"square": 15, "seekers": 3}).blasts[0].flights


@pytest.mark.parametrize(
    ("fired_by", "placed", "moves"),
    [
        (["tap"], (), "r1c1"),
        (["swap"], (), "r1c1-r1c2 r1c1-r2c1"),
        (["swap"], (one("crate", "r1c2"), one("core", "r2c1")), "r1c1-r2c1"),
        (ANYHOW, (one("lock", "r1c1"),), ""),
        (["cleared"], (), ""),
    ],
)
def test_the_moves_that_a_charge_allows_and_a_board_is_dead_without(fired_by, placed, moves):
    game = Game(trying({"rows": 1}, *placed, charges="it r1c1", traits={"fired_by": fired_by}))
    assert set(game.dealt_swaps) == set(map(Swap.parse, moves.split()))
    assert game.reshuffled_at_start == (not moves)


def test_a_tap_costs_a_move_and_one_on_anything_else_is_rejected():
    game = Game(lattice(MODERN, charges="row_beam r5c5"))
    assert not game.play("r5c4").accepted
    assert (game.play("r5c5").waves[0].cleared, game.moves_left) == (area("r5"), 8)


def test_two_charges_are_listed_both_ways_only_where_there_are_pairs():
    moves = [Game(lattice(book, charges="burst r5c4 r5c5")).legal_swaps() for book in (BOOK, SAGA)]
    assert [sorted(map(str, each)) for each in moves] == [[SWAP], [SWAP, "r5c5-r5c4"]]


def test_a_cover_that_takes_the_hit_breaks_the_pair():
    book = SAGA.with_elements(BOOK["bubble"])
    level = lattice(book, one("bubble", "r5c4"), charges="row_beam r5c4, column_beam r5c5")
    wave = played(level).waves[0]
    assert (wave.cleared, wave.after_clear.charges) == (area("c4"), {at("r5c5"): "row_beam"})


@pytest.mark.parametrize(
    ("goal", "charge", "partner", "count"),
    [
        ("charges", None, None, 1),
        ("charges", "row_beam", None, 1),
        ("charges", "burst", None, 0),
        ("fired", None, None, 3),
        ("fired", "column_beam", None, 2),
        ("pairs", None, None, 1),
        ("pairs", "burst", None, 1),
        ("pairs", "column_beam", "burst", 1),
        ("pairs", "burst", "burst", 0),
    ],
)
def test_objectives_count_charges_and_their_twins(goal, charge, partner, count):
    # The swap also makes four in column 5, and the pair sets off a third charge.
    level = lattice(
        SAGA,
        charges="burst r5c4, row_beam r5c5, column_beam r5c9",
        paint={"R": "r5c4 r3c5:r4c5 r6c5"},
        goals=[Objective(goal, 9, charge=charge, partner=partner)],
    )
    assert played(level).waves[0].after_clear.progress == (count,)


@pytest.mark.parametrize(
    ("calls", "has_kind"), [("all", False), ("kind", True), ("random", False), ("path", True)]
)
def test_no_chain_of_charges_hangs(calls, has_kind):
    """Every tile turns others into its like, seeks, and goes off again; every shape earns one."""
    count = 200 * (calls == "random")
    effect = Effect(calls=calls, count=count, turns=["it"], seekers=16, carries="it", rows=1)
    effect = replace(effect, again=True)
    sort = ChargeSort("it", effect, has_kind=has_kind, fired_by=ANYHOW)
    book = replace(
        BOOK.with_charges(sort), shapes=(Reward("three", "it"),), pairs=(Pair("it", "it", effect),)
    )
    level = lattice(book, charges="it all -r9", moves=1)
    game = Game(replace(level, refill=replace(level.refill, queues={})))
    wave = game.copy().play(SWAP).waves[0]
    assert len({each.cell for each in wave.blasts}) == len(wave.blasts) > 60
    while game.outcome is Outcome.PLAYING:
        assert game.advance(game.legal_swaps()[0])
    assert game.outcome in (Outcome.LOST, Outcome.RUNAWAY)


def test_relaxed_goes_on_from_a_runaway_with_nothing_lit():
    # Only R falls, and every shape earns a charge that the next shape lights.
    sort = ChargeSort("it", Effect(square=15, again=True), fired_by=ANYHOW)
    book = replace(BOOK.with_charges(sort), shapes=(Reward("three", "it"),))
    level = lattice(book, charges="it r5c5")
    level = replace(level, refill=Refill(weights=dict.fromkeys("OYGBPTV", 0.0001)))
    game = Game(level, mode=Mode.RELAXED)
    assert game.advance("r5c5") and game.outcome is Outcome.PLAYING
    assert not game.position.lit
    assert Game.restore(level, game.save()).position == game.position
