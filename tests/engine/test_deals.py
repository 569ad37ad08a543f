"""Deals and reshuffles against a second reading of docs/deals.md, and `play_hash` of export.md."""

import hashlib
import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Level, Outcome
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Refill
from tilewright.engine.trace import Recording
from tilewright.levels import level_file, validate

from support.oracle import runtime
from support.random_charges import random_charged
from support.random_flows import random_flow
from support.random_levels import random_level
from support.random_rulebooks import random_game
from support.random_twists import random_twisted


def starved(level):
    """With all eight kinds, so that boards are often dead."""
    more = "".join(kind for kind in "ROYGBPTV" if kind not in level.kinds)
    return replace(level, kinds=level.kinds + more)


def met_in(level, monkeypatch):
    """Plays it at random, which the oracle has to repeat from the seed alone."""
    played, dice, met = Recording(level), random.Random(0), set()
    while played.game.outcome is Outcome.PLAYING and len(played.moves) < 6:
        played.play(dice.choice(played.game.legal_swaps()))
    if any(move.waves[12:] for move in (*played.moves, played.opened.opening) if move):
        return met

    class Watched(runtime.Runtime):
        def check_board(self):
            met.update(["reshuffled"] * (done := super().check_board()), self.met)
            return done

    with monkeypatch.context() as patch:
        patch.setattr(runtime, "Runtime", Watched)
        assert runtime.divergence(level, played.replay()) is None
    return met


def test_classic_boards_are_dealt_and_reshuffled_as_the_manual_says(monkeypatch):
    seen = Counter()
    for seed in range(24):
        seen.update(met_in(random_level(seed, sides=(3, 5), kinds=(3, 8)), monkeypatch))
    assert min(seen["reshuffled"], seen["a swap was planted"]) >= 2, seen


@pytest.mark.parametrize(
    ("board", "charged", "wanted"),
    [
        (("RO.", "YG.", "BPT"), ((0, 0), (2, 2)), "charges were planted"),
        (("RRO", "..R", "RR."), (), "a swap was planted"),
        (("R.RR", "RR.R", "OO.O"), (), "a tile was taken back"),
    ],
)
def test_the_last_resorts_of_a_reshuffle(board, charged, wanted, monkeypatch):
    level = Level(board, 3, kinds="ROYGBPT", charges={Cell(*at): "burst" for at in charged})
    assert wanted in met_in(level, monkeypatch)


@pytest.mark.parametrize("make", [random_game, random_flow, random_charged, random_twisted])
def test_boards_beyond_classic_are_too(make, monkeypatch):
    levels = (starved(make(seed, sides=(4, 5))) for seed in range(1, 5))
    assert sum("reshuffled" in met_in(it, monkeypatch) for it in levels if not validate(it)) >= 1


def test_a_reshuffle_whose_first_attempt_fails_is_cautious(monkeypatch):
    rows = ["RRO.RRY.RRO.", "RRY.RRO.RRY.", "." * 12] * 2
    level = Level(("R." * 6, ".R" * 6, "." * 12, *rows, "RROY" + "." * 8), 1, kinds="ROY")
    locks = frozenset(cell for cell in level.cells("R") if cell.row > 2)
    assert {"cautious", "reshuffled"} <= met_in(replace(level, locks=locks), monkeypatch)


def test_a_dead_board_that_is_dealt_again_draws_its_worth_as_the_manual_says(monkeypatch):
    assert "dealt again" in met_in(starved(random_charged(73, sides=(4, 5))), monkeypatch)


def hash_by_the_manual(data):
    """From a level's file in format 1."""

    def cell(name):
        return list(Cell.parse(name))

    refill, rules, cores = data.get("refill", {}), data.get("rules", {}), data.get("cores")
    kinds, columns = data.get("kinds", "ROYGBP"), range(1, len(data["board"][0]) + 1)
    jelly = enumerate(data.get("jelly", ()))
    parts = {
        "board": data["board"],
        "kinds": kinds,
        "charges": sorted([cell(at), it] for at, it in data.get("charges", {}).items()),
        "jelly": [[[r, c], int(n)] for r, row in jelly for c, n in enumerate(row) if n in "123"],
        "locks": sorted(map(cell, data.get("locks", ()))),
        "queues": sorted(
            [int(at[1:]) - 1, it] for at, it in refill.get("queues", {}).items() if it
        ),
        "then": refill.get("then", "random"),
        "weights": [float(refill.get("weights", {}).get(kind, 1)) for kind in kinds],
        "worth": [float(chance) for chance in refill.get("worth", ())],
        "cores": cores and [cores["total"], cores.get("at_once", 3)],
        "core_columns": cores and sorted({col - 1 for col in cores.get("columns", columns)}),
        "rules": [
            rules.get("charges", True),
            rules.get("swap_cores", True),
            rules.get("fall", "slide"),
        ],
        "objectives": [
            [it["type"], it.get("kind"), it.get("count")] for it in data.get("objectives", ())
        ],
        "moves": data.get("moves"),
        "seconds": "seconds" in data and [data["seconds"], float(rules.get("seconds_per_move", 3))],
    }
    text = json.dumps({name: part for name, part in parts.items() if part}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def test_play_hash_is_as_the_manual_says():
    timed = Level(("???",) * 3, seconds=30, refill=Refill(weights={"R": 0.00001}))
    for level in [timed, *map(random_level, range(30))]:
        data = json.loads(level_file.dumps(level))
        assert hash_by_the_manual(data) == play_hash(level_file.from_data(data))
