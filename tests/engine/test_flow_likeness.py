"""Levels that differ only in how their flow is drawn, and so must play alike."""

import random
from collections import defaultdict
from dataclasses import replace
from math import sqrt

import pytest

from tilewright.engine import Cell, Game, Goal, Objective, Outcome
from tilewright.engine.flow import Flow, Portal, Spawn
from tilewright.engine.grid import Direction
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import CoreSupply
from tilewright.solver.batch import simulate

from support.paper import at, belt, one, sketch
from support.random_flows import random_flow
from support.random_levels import random_level
from support.random_rulebooks import random_game

PLAYS = 20_000
# Deals and reshuffles lay tiles from the top left, which can move a win rate by a point. So these
# fill by falling, and have few enough kinds, and enough room, that they are seldom dead.
EVEN = {"kinds": "ROYG", "charges": False, "opening": "settled"}
PLAIN = sketch(
    ".._____/.______/_______/......./_______/_______/_______/_______/______.",
    *(one("jelly", cell) for cell in ("r2c4", "r3c2", "r5c1", "r8c2")),
    moves=28,
    cores=CoreSupply(2, 2),
    goals=[Objective(Goal.JELLY), Objective(Goal.CORES, 1)],
    **EVEN,
)
WINDING = sketch(
    "_______/_______/_______/_______/_______/_______",
    *(one("jelly", cell, 3) for cell in ("r1c1", "r1c6", "r3c7", "r6c2")),
    currents={"right": "r5c1 r5c2 r5c3 r6c1 r6c2 r6c3"},
    portals=["r6c4-r1c6"],
    conveyors=belt("r3c5 r3c6 r3c7"),
    moves=17,
    goals=[Objective(Goal.JELLY)],
    **EVEN,
)


def moved(level, to, turn):
    """With each cell moved, and each direction turned, by a function."""
    symbols, flow = {to(cell): level[cell] for cell in level.every_cell()}, level.flow
    rows, cols = (range(last + 1) for last in max(symbols))
    return replace(
        level,
        board=tuple("".join(symbols[row, col] for col in cols) for row in rows),
        jelly={to(cell): layers for cell, layers in level.jelly.items()},
        flow=Flow(
            gravity=turn(flow.gravity),
            currents={to(cell): turn(way) for cell, way in flow.currents.items()},
            portals=tuple(Portal(*map(to, ends)) for ends in flow.portals),
            conveyors={to(a): to(b) for a, b in flow.conveyors.items()},
        ),
    )


def mirrored(level):
    return moved(
        level,
        lambda cell: Cell(cell.row, level.cols - 1 - cell.col),
        lambda way: way.opposite if way.shift[1] else way,
    )


def turned(level):
    return moved(level, lambda cell: Cell(cell.col, level.rows - 1 - cell.row), Direction.turned)


def with_portals(level):
    portals = tuple(Portal(Cell(2, col), Cell(4, col)) for col in range(level.cols))
    return replace(level, rules=replace(level.rules, holes="rest"), flow=Flow(portals=portals))


def win_rate(level, seed):
    return simulate(level, plays=PLAYS, seed=seed, bot="random").outcomes[Outcome.WON] / PLAYS


def errors_apart(level, other):
    """The gap between two win rates, in standard errors."""
    a, b = win_rate(level, 1), win_rate(other, 2)
    assert 0.35 < a < 0.65
    return abs(a - b) / sqrt((a * (1 - a) + b * (1 - b)) / PLAYS)


@pytest.mark.parametrize(
    ("level", "change"),
    [
        (PLAIN, mirrored),
        (PLAIN, turned),
        (PLAIN, with_portals),
        (WINDING, mirrored),
        (WINDING, turned),
    ],
)
def test_the_win_rate_is_kept(level, change):
    assert errors_apart(level, change(level)) < 3.5


def turned_without_its_gravity(level):
    return replace(turned(level), flow=Flow())


def mirrored_without_its_portal(level):
    return replace(mirrored(level), flow=replace(mirrored(level).flow, portals=level.flow.portals))


@pytest.mark.parametrize(
    ("level", "fault"),
    [(PLAIN, turned_without_its_gravity), (WINDING, mirrored_without_its_portal)],
)
def test_the_win_rate_does_show_a_wrong_flow(level, fault):
    assert errors_apart(level, fault(level)) > 7


def draws_of(waves):
    found = defaultdict(str)
    for fall in (fall for wave in waves for fall in wave.falls if fall.drawn):
        found[fall.spawn] += fall.piece
    return found


@pytest.mark.parametrize("edited", ["r1c2", "r4c2"])
def test_editing_one_queue_leaves_the_other_spawn_points_draws(edited):
    level = sketch(
        "______/______/######/______/______/______",
        spawns={f"r4c{col}": Spawn() for col in range(1, 7)},
        kinds="ROYG",
        opening="settled",
    )
    spawns = {**level.flow.spawns, at(edited): Spawn("GGGROY")}
    other = replace(level, flow=replace(level.flow, spawns=spawns))
    if edited == "r1c2":
        other = replace(level, refill=replace(level.refill, queues={1: "GGGROY"}))
    diverged = 0
    for seed in range(20):
        before, after = (draws_of(Game(each, seed).opening.waves) for each in (level, other))
        assert "GGGROY".startswith(after.pop(at(edited))[:6]) and len(after) == 11
        for point, drawn in after.items():
            assert drawn.startswith(before[point]) or before[point].startswith(drawn)
            diverged += drawn != before[point]
    assert diverged > 10  # they drew more or fewer pieces, but the same ones


@pytest.mark.parametrize("make", [random_level, random_game])
def test_a_flow_that_spells_out_the_default_plays_as_none_does(make):
    moves = 0
    for seed in range(25):
        plain, dice = make(seed), random.Random(seed)
        routes = plain.routes
        currents = dict.fromkeys(plain.cells(), Direction.DOWN)
        spawns = dict.fromkeys(routes.spawns, Spawn())
        flow = Flow(gravity=Direction.LEFT, currents=currents, spawns=spawns, exits=routes.exits)
        games = Game(plain), Game(replace(plain, flow=flow))
        assert not games[1].level.falls_straight
        assert games[0].dealt == games[1].dealt
        # The rules leave a reshuffle's layout open, and classic levels keep their released ones.
        parted = games[0].reshuffled_at_start and plays_classic(plain)
        while games[0].outcome is Outcome.PLAYING and not parted:
            swap = dice.choice(games[0].legal_swaps())
            played = [game.play(swap) for game in games]
            straight, general = (
                ([wave.after for wave in it.waves[:12]], it.settled, it.outcome, it.spent_queue)
                for it in played
            )
            assert straight == general, seed
            parted, moves = played[0].reshuffled and plays_classic(plain), moves + 1
    assert moves > 80


def test_the_same_seed_gives_the_same_result_on_any_number_of_threads():
    for seed in range(6):
        level = random_flow(seed)
        single, many = (simulate(level, plays=300, bot="random", threads=n) for n in (1, 3))
        assert single == many
