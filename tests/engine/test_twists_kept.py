"""Saves, files and hashes carry all of a level's traits, and of a game's state under them."""

import json
import random
from dataclasses import replace

import pytest

from tilewright.engine import Flow, Game, Goal, Objective, Outcome, Spawn, Supply
from tilewright.engine.elements import Leaving, Made, Making
from tilewright.engine.identity import play_hash
from tilewright.levels.level_file import dumps, loads

from support.paper import at, one
from support.random_twists import random_twisted
from support.saga_paper import SAGA, saga


@pytest.mark.parametrize("seed", range(12))
def test_a_game_that_is_saved_after_every_move_plays_as_one_that_is_not(seed):
    level, dice = random_twisted(seed, moves=6), random.Random(seed)
    game = resumed = Game(level)
    reread = loads(dumps(level), "")
    while game.outcome is Outcome.PLAYING and game.moves_played < 6:
        resumed = Game.restore(reread, json.loads(json.dumps(resumed.save())))
        swap = dice.choice(game.legal_swaps())
        assert game.advance(swap) and resumed.advance(swap)
        assert resumed.save() == game.save()


SUPPLIES = Supply(charge="row_beam", every=2), Supply("husk", keep=1)
LEVEL = saga(
    *(one(name, f"r6c{n}") for n, name in enumerate(("workshop", "row_parcel", "jelly_pot"), 1)),
    *(one(name, f"r5c{n}") for n, name in enumerate(("glass", "clover", "pond"), 1)),
    one("arsenal", "r5c6", size=(2, 2)),
    goals=[Objective.on("timer", Goal.DESTROY, 3)],
    flow=Flow(spawns={at("r1c1"): Spawn(supplies=SUPPLIES)}),
)


def with_traits(element, **traits):
    return replace(LEVEL, rulebook=SAGA.with_elements(replace(SAGA[element], **traits)))


def supplying(place, **settings):
    supplies = (replace(it, **settings) if n == place else it for n, it in enumerate(SUPPLIES))
    return replace(LEVEL, flow=Flow(spawns={at("r1c1"): Spawn(supplies=tuple(supplies))}))


def test_levels_that_play_differently_have_different_hashes_and_keep_them_in_files():
    rules = {"hits": "round", "portals": "shared", "dispenses": "first"}
    levels = [
        LEVEL,
        *(replace(LEVEL, rules=replace(LEVEL.rules, **{it: rules[it]})) for it in rules),
        with_traits("arsenal", hits_apart=False),
        with_traits("husk", beside_off_tiles=False),
        with_traits("glass", lets_act={"makes"}),
        with_traits("glass", shields_floors=False),
        with_traits("workshop", restarts=False),
        with_traits("row_parcel", releases="burst"),
        with_traits("row_parcel", counts_as=None),
        with_traits("jelly_pot", leaves=Leaving("jelly", around=True, up_to=3)),
        *(with_traits("row_parcel", after_move="regrows", regrows_to=most) for most in (2, 3)),
        with_traits("clover", leaves=Leaving()),
        with_traits("timer", hits=7),  # the moves on one that a clover leaves
        replace(LEVEL, rulebook=SAGA.with_charges(replace(SAGA.charges["fry"], counts_as=None))),
        replace(LEVEL, makes={"workshop": Making("crate")}),
        replace(LEVEL, makes={"workshop": Making("crate", then=(Made("crate", 2),))}),
        supplying(0, either_way=True),
        supplying(0, restarts=True),
        supplying(1, wraps=True),
    ]
    hashes = list(map(play_hash, levels))
    assert len(set(hashes)) == len(levels)
    assert [play_hash(loads(dumps(level), "")) for level in levels] == hashes
