"""Spawn points and dispensers, worked out from docs/flow.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Charge, Game, Goal, Objective, Outcome, Refill
from tilewright.engine.elements import Element, Leaving
from tilewright.engine.events import SpentQueue
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.refill_hash import draw, move_key, pick

from support.paper import SWAP, at, cells, held, one, paper, rows, settled, sketch
from support.saga_paper import aside, halves, made

KINDS = "ROYGBPTV"
COLUMNS = "___/___/___/___"


def column(wave, col=0):
    """In the order in which it filled."""
    return "".join(row[col] for row in reversed(wave.after.board))


def dispensing(*supplies, queue="ROYG"):
    return Spawn(queue, tiles=False, supplies=supplies)


def test_a_spawn_point_in_a_stream_draws_only_when_nothing_comes():
    assert rows(settled("R__/___/___", spawns={"r2c1": "GB"})) == "___/G__/R__"


def test_each_spawn_point_has_its_own_stream_of_chance():
    for seed in range(5):
        wave = settled("___/#__/___/___", spawns={"r1c2": Spawn(), "r3c1": Spawn()}, seed=seed)
        key = move_key(seed, 0)
        assert column(wave, 1) == "".join(KINDS[draw(key, 1, n) >> 29] for n in range(4))
        lower = "".join(KINDS[draw(pick(key, 11, 2), 0, n) >> 29] for n in range(2))
        assert column(wave) == f"{lower}#_"


def test_a_spawn_points_weights_replace_the_levels():
    def only(kind):
        return dict.fromkeys(KINDS.replace(kind, ""), 0)

    spawns = {"r2c1": Spawn(), "r2c3": Spawn(weights=only("G"))}
    wave = settled("___/___/___", spawns=spawns, refill=Refill(weights=only("R")))
    assert rows(wave) == "___/R_G/R_G"


@pytest.mark.parametrize(("fall", "after"), [("through", "1__/G__/R_Y"), ("rest", "1__/___/__Y")])
def test_a_spawn_point_under_an_obstacle(fall, after):
    assert rows(settled("1_Y/___/___", spawns={"r1c1": "RGB"}, fall=fall)) == after


def test_the_first_spawn_point_by_number_is_named_when_queues_run_out():
    closed = dict.fromkeys(["r1c1", "r1c2"], Spawn(tiles=False))
    spawns = closed | {"r2c2": Spawn("R")}
    game = Game(sketch(COLUMNS, spawns=spawns, refill=Refill(then="stop"), opening="settled"))
    assert (game.outcome, game.spent_queue) == (Outcome.QUEUE_EMPTY, SpentQueue(1, 1, at("r2c2")))


@pytest.mark.parametrize(
    ("draws", "queue", "green", "drawn"),
    [
        ("weighted", "", 0.001, "RRR"),
        ("no_runs", "", 0.001, "RRG"),
        ("no_runs", "", 0, "RRR"),
        ("no_runs", "R", 0.001, "RGR"),
    ],
)
def test_the_draw_that_would_complete_a_run_takes_another_kind(draws, queue, green, drawn):
    refill = Refill(weights=dict.fromkeys(KINDS, 0) | {"R": 1, "G": green})
    spawns = {"r1c1": Spawn(), "r1c2": Spawn(), "r1c3": Spawn(queue)}
    wave = settled("___/###/BOB", spawns=spawns, refill=refill, draws=draws)
    assert wave.after.board[0] == drawn


@pytest.mark.parametrize(
    ("supply", "painted", "filled"),
    [
        (Supply("egg", keep=2), 0, "@@RO"),
        (Supply("egg", keep=2), 1, "@ROY"),
        (Supply("egg", chance=1), 0, "@@@@"),
        (Supply("egg", chance=1, most=3), 0, "@@@R"),
        (Supply("egg", chance=1, most=3), 2, "@ROY"),
        (Supply("egg", chance=1, most=2), 2, "ROYG"),
        (Supply("egg", keep=3, total=2), 0, "@@RO"),
    ],
)
def test_a_dispenser_gives_until_it_is_at_its_most(supply, painted, filled):
    eggs = [one("egg", cell) for cell in ("r4c2", "r4c3")[:painted]]
    assert column(settled(COLUMNS, *eggs, spawns={"r1c1": dispensing(supply)})) == filled


def test_a_supplys_chance_is_read_from_its_draws_bits():
    supplies = Supply("egg", every=9, total=1, most=1), Supply(charge="burst", chance=0.5)
    for seed in range(5):
        spawns = {"r1c1": dispensing(*supplies)}
        wave = settled(COLUMNS, one("egg", "r4c3"), spawns=spawns, seed=seed)
        lucky = [pick(draw(move_key(seed, 0), 0, n), 13, 1) >> 17 < 16384 for n in range(4)]
        assert [bool(fall.charge) for fall in wave.falls] == lucky
        assert column(wave) == "ROYG"


@pytest.mark.parametrize(
    ("supply", "delivered"),
    [
        (Supply("acorn", keep=2), 2),
        (Supply("acorn", chance=1, most=3), 3),
        (Supply("acorn", chance=1, total=5), 5),
        (Supply("acorn", chance=1), 12),
    ],
)
def test_cargo_dispensed_onto_an_exit_leaves_at_once_and_not_for_ever(supply, delivered):
    wave = settled(COLUMNS, spawns={"r1c1": dispensing(supply)}, exits="r1c1")
    gone = [(fall.path, fall.supply) for fall in wave.falls if fall.delivered]
    assert gone == [(cells("r1c1"), supply)] * delivered
    assert (column(wave), wave.points) == ("ROYG", 400 * delivered)


def test_a_queued_core_comes_first_and_then_supplies_in_order_on_the_queues_tiles():
    supplies = Supply("bubble", hits=2, keep=1), Supply(charge="prism", keep=1)
    wave = settled(COLUMNS, spawns={"r1c1": dispensing(*supplies, queue="*ROY")}, exits="r4c3")
    assert (column(wave), wave.after.charges) == ("*ROY", {at("r2c1"): Charge.PRISM})
    assert held(wave.after) == {"core r4c1": 1, "bubble r3c1": 2}


def test_a_supply_gets_a_tile_even_with_tiles_off():
    wave = settled(COLUMNS, spawns={"r1c1": dispensing(Supply("key", keep=1), queue="")})
    assert column(wave) == KINDS[draw(move_key(0, 0), 0, 0) >> 29] + "___"
    assert held(wave.after) == {"key r4c1": 1}


def test_a_shared_supply_keeps_one_count_and_the_hash_says_who_gives():
    def bottom(shared, seed):
        spawn = dispensing(Supply("egg", chance=1, total=1, shared=shared), queue="")
        return settled(COLUMNS, spawns={"r1c1": spawn, "r1c3": spawn}, seed=seed).after.board[-1]

    found = [bottom(True, seed) for seed in range(8)]
    assert found == [("@__", "__@")[pick(move_key(n, 0), 10, 256 + 2) >> 31] for n in range(8)]
    assert ({*found}, bottom(False, 0)) == ({"@__", "__@"}, "@_@")


def supplied(cell, supply, **more):
    return paper(flow=Flow(spawns={at(cell): Spawn(supplies=(supply,))}), **more)


@pytest.mark.parametrize(("every", "after"), [(1, {"egg r1c1": 1}), (2, {})])
def test_a_supply_is_due_in_each_move_that_is_a_multiple(every, after):
    assert held(Game(supplied("r1c1", Supply("egg", every=every))).play(SWAP).settled) == after


def test_a_countdown_is_spared_in_the_move_that_dispensed_it():
    game = Game(supplied("r1c1", Supply("timer", hits=5, every=1, total=1)))
    assert held(game.play(SWAP).settled) == {"timer r1c1": 5}
    assert [*held(game.play(max(game.legal_swaps())).end).values()] == [4]


@pytest.mark.parametrize(("total", "before", "after"), [(3, 3, 3), (None, 0, 1)])
def test_an_objective_with_no_count_includes_a_supplys_total(total, before, after):
    level = supplied("r1c1", Supply("egg", every=1, total=total))
    move = Game(replace(level, objectives=(Objective.on("egg", Goal.DESTROY),))).play(SWAP)
    assert (move.before.remaining, move.settled.remaining) == ((before,), (after,))


@pytest.mark.parametrize("every", [1, 2])
def test_an_objective_waits_for_the_supply_of_what_would_leave_its_element(every):
    nest = Element("nest", "piece", hurt_by=["beam"], leaves=Leaving("egg"))
    goals = [Objective.on("egg", Goal.DESTROY)]
    level = supplied("r1c1", Supply("nest", every=every, total=3), elements=[nest], goals=goals)
    move = Game(level).play(SWAP)
    assert level.needed(goals[0]) == 3
    assert (move.before.remaining, move.settled.remaining) == ((3,), (3,))
    assert move.outcome is Outcome.PLAYING


def first_draw(seed):
    return draw(move_key(seed, 0), 0, 0)


@pytest.mark.parametrize("seed", range(6))
def test_any_supply_that_is_due_may_come(seed):
    supplies = Supply("egg", keep=1), Supply("acorn"), Supply("sponge", keep=1)
    spawns = {"r1c1": dispensing(*supplies)}
    wave = settled(COLUMNS, spawns=spawns, seed=seed, dispenses="random")
    order = ("sponge", "egg") if pick(first_draw(seed), 22, 0) >> 31 else ("egg", "sponge")
    assert held(wave.after) == {f"{order[0]} r4c1": 1, f"{order[1]} r3c1": 1}


@pytest.mark.parametrize("seed", range(6))
def test_a_charge_may_come_as_its_twin_and_both_count(seed):
    twins = (Supply(charge=it, either_way=True, keep=1) for it in ("row_beam", "column_beam"))
    spawns = {"r1c1": dispensing(*twins)}
    charge = "column_beam" if pick(first_draw(seed), 23, 0) >> 31 else "row_beam"
    assert settled(COLUMNS, spawns=spawns, seed=seed).after.charges == {at("r4c1"): charge}


def test_a_cover_wraps_whatever_else_is_given_and_nothing_on_its_own():
    wrap = Supply("bubble", wraps=True, keep=2)
    wave = settled(COLUMNS, spawns={"r1c1": dispensing(wrap, Supply("egg", keep=1))})
    assert held(wave.after) == {"egg r4c1": 1, "bubble r4c1": 1, "bubble r3c1": 1}
    assert column(wave) == "@ROY"
    assert settled(COLUMNS, spawns={"r1c1": dispensing(wrap, queue="")}) is None


@pytest.mark.parametrize(("restarts", "owed"), [(False, [1, 1, 1]), (True, [0, 0, 1])])
def test_a_supply_that_restarts_counts_from_when_it_last_gave(restarts, owed):
    supply = Supply("key", every=3, restarts=restarts)
    game = Game(halves(flow=Flow(spawns={at("r1c7"): Spawn(supplies=(supply,))})))
    made(game, "....x")  # due from move 3, it has no room until move 5
    assert held(game.position) == {"key r1c7": 1}
    assert [aside(game) and game.save()["flow"]["supply1.owed"] for _ in range(3)] == owed
