import random
from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Game, Objective, Outcome, Refill, Spawn, Supply, Swap
from tilewright.engine.spawning import with_spawn
from tilewright.solver.checks import check
from tilewright.solver.checks.prover import is_scripted, prove

from support.paper import belt, cells
from support.random_flows import with_random_flow
from support.streams import CLOSED, each, flowing

# The one legal swap, r1c3-r1c4, clears the first three cells of the top row.
BOARD, SWAP = "RRGR OYBP YBPO", Swap.parse("r1c3-r1c4")
STOP, TOPS = Refill(then="stop"), "r1c1 r1c2 r1c3 r1c4"


def puzzle(board=BOARD, red=3, **more):
    more = {"refill": STOP, "moves": 1, "goals": [Objective("collect", red, "R")]} | more
    return flowing(board, **more)


@pytest.mark.parametrize(
    ("spawn", "refill", "scripted"),
    [
        (Spawn(), Refill(), False),
        (Spawn(), STOP, True),
        (CLOSED, Refill(), True),
        (Spawn("RG", tiles=False), Refill(), True),
        (Spawn(supplies=(Supply("acorn", every=2),)), STOP, True),
        (Spawn(supplies=(Supply("acorn", chance=0.5),)), STOP, False),
        (Spawn(tiles=False, supplies=(Supply("acorn", chance=1),)), Refill(), True),
        (Spawn(tiles=False, supplies=(Supply(charge="burst", keep=1),)), STOP, False),
    ],
)
def test_a_level_is_scripted_if_no_spawn_point_draws_by_luck(spawn, refill, scripted):
    spawns = each(TOPS, CLOSED) | each("r1c1", spawn)
    assert is_scripted(puzzle(spawns=spawns, refill=refill)) is scripted


def test_a_spawn_points_queue_wins_or_runs_out():
    def proof(queue):
        return prove(
            puzzle(gravity="left", spawns=each("r1c4", Spawn()), refill=Refill({3: queue}, "stop"))
        )

    assert (proof("OBO").verdict, proof("OBO").routes) == ("winnable", ((SWAP,),))
    assert [one.ending for one in proof("OB").spent] == ["runs out in column 4, wave 1"]
    level = puzzle("OYBP RRGR YBPO", gravity="left", spawns=each("r2c4", Spawn("OB")))
    assert [one.ending for one in prove(level).spent] == ["runs out at r2c4, wave 1"]
    (problem,) = check(replace(level, route=(Swap.parse("r2c3-r2c4"),)), plays=0).problems
    assert "runs out of queue at r2c4, in wave 1" in problem.cause and problem.columns == ()


def test_with_closed_spawn_points_nothing_runs_out():
    proof = prove(puzzle(spawns=each(TOPS, CLOSED), rules={"fall": "rest"}))
    assert (proof.verdict, proof.unique) == ("winnable", True)


def test_a_dispensers_cargo_and_a_conveyor_are_part_of_the_proof():
    dispenser = Spawn(tiles=False, supplies=(Supply("acorn", every=1),))
    more = {
        "goals": [Objective("deliver", 1, element="acorn")],
        "spawns": each(TOPS, CLOSED) | each("r1c1", dispenser),
        "exits": cells("r3c4"),
        "rules": {"fall": "rest"},
    }
    assert prove(puzzle(conveyors=belt("r1c1 r3c4"), **more)).verdict == "winnable"
    assert prove(puzzle(**more)).verdict == "unwinnable"


def test_a_settled_opening_is_proved_unless_it_is_luck_or_runs_out():
    def settling(queues, then="stop"):
        refill = Refill(dict(enumerate(queues)), then)
        return puzzle("____ OYBP YBPO", refill=refill, rules={"opening": "settled", "fall": "rest"})

    assert prove(settling(["RG", "RO", "GY", "R"])).routes == ((SWAP,),)
    assert "enters as the opening" in prove(settling("RRG", "random")).doubt
    short = settling("RRG")
    assert (prove(short).verdict, prove(short).endings) == ("unwinnable", {Outcome.QUEUE_EMPTY: 1})
    (problem,) = check(settling(["RR", "R", "G"])).problems
    assert (problem.code, problem.cells, problem.columns) == (
        "opening_queue_empty",
        (Cell(0, 3),),
        (3,),
    )


def scripted(seed):
    dice = random.Random(seed)
    dealt = flowing("????? ????? ????? ????? ?????", kinds="RGBY")
    board = " ".join(Game(dealt, seed).position.board)
    level = with_random_flow(puzzle(board, dice.randint(3, 8), kinds="RGBY", moves=2), seed)
    for cell, spawn in level.routes.spawns.items():
        queue = "".join(dice.choices("RGBY", k=dice.randint(4, 20)))
        level = with_spawn(level, cell, replace(spawn, queue=queue))
    return replace(level, objectives=level.objectives[:1])


def every_route(game, route=()):
    """Each with its end, or with None where it meets chance. No two are taken for the same."""
    if game.used_chance or game.outcome is not Outcome.PLAYING:
        yield route, None if game.used_chance else game.outcome
        return
    for swap in game.legal_swaps():
        (after := game.copy()).advance(swap)
        yield from every_route(after, (*route, swap))


def test_on_random_flows_every_route_is_counted_and_the_wins_hold_on_any_seed():
    seen = Counter()
    for seed in range(50):
        level = scripted(seed)
        if Game(level).used_chance:
            continue
        proof, ends = prove(level), dict(every_route(Game(level)))
        assert proof.endings + Counter({None: proof.by_chance}) == Counter(ends.values()), seed
        for other, route in enumerate(proof.routes[:6], 1):
            game = Game(level, other)
            assert all(map(game.advance, route)) and game.outcome is Outcome.WON, seed
        seen.update(set(ends.values()))
    assert min(seen[end] for end in (None, Outcome.WON, Outcome.LOST, Outcome.QUEUE_EMPTY)) >= 5
