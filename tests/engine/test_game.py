import json
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine import Cell, Game, Level, Mode, Outcome, refill_hash
from tilewright.engine.game import UnplayableLevel
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Charge, CoreSupply, Goal, Objective, Refill, Rules
from tilewright.engine.trace import trace
from tilewright.solver import hint

from support import oracle
from support.paper import held, one, paper

OPEN = Level(("????????",) * 8, 10)
EASY = replace(OPEN, objectives=(Objective(Goal.SCORE, 60),))
SAMPLE = Path(__file__).parents[1] / "data" / "formats" / "game-1.json"


def play_out(game, choose=lambda game: game.legal_swaps()[0], most=300):
    moves = []
    while game.outcome is Outcome.PLAYING and len(moves) < most:
        moves.append(game.play(choose(game)))
    return moves


def test_a_standing_run_is_refused_with_its_cells():
    with pytest.raises(UnplayableLevel, match="r2c1, r2c2, r2c3"):
        Game(Level(("???", "RRR", "???"), 1))


def test_the_published_vectors_follow_the_published_recipe():
    for case in refill_hash.vectors():
        key = oracle.mix(oracle.mix(case["seed"] + 0x61C88647) + case["move"])
        bits = oracle.mix(key + (16 * case["drawn"] + case["column"]) * 0x61C88647)
        assert (case["key"], case["bits"]) == (key, bits)


def test_a_tiny_weight_keeps_a_share_and_zero_has_none():
    assert refill_hash.steps([1e-9, 0, 1, 1e-9]) == [1, 1, 32767]


def test_a_timed_level_gives_a_bot_the_move_that_straddles_the_end():
    game = Game(replace(OPEN, moves=None, seconds=10))
    assert [move.moves_left for move in play_out(game)] == [None] * 4
    assert (game.outcome, game.seconds_left) == (Outcome.LOST, 0)


def test_a_live_clock_ends_only_when_told():
    game = Game(replace(OPEN, moves=None, seconds=3), live_clock=True)
    assert len(play_out(game, most=9)) == 9
    game.time_up()
    assert (game.outcome, game.legal_swaps()) == (Outcome.LOST, [])


def test_endless_refunds_charges_and_deep_moves_up_to_forty():
    moves, left = play_out(Game(replace(EASY, kinds="ROYGB"), mode=Mode.ENDLESS), hint, 60), 20
    for move in moves:
        earned = sum(len(wave.earned) for wave in move.waves)
        left = min(40, left - 1 + earned + (len(move.waves) >= 3))
        assert move.moves_left == left
    assert max(move.moves_left for move in moves) == 40


def test_daily_plays_all_its_moves_before_it_is_won():
    game = Game(EASY, mode=Mode.DAILY)
    assert (len(play_out(game)), game.outcome) == (28, Outcome.WON)


def test_relaxed_deals_a_stuck_board_afresh_and_has_no_budget():
    game = Game(Level(("ROY", "GBP", "TVR"), 1, kinds="ROYGBPTV"), mode=Mode.RELAXED)
    assert game.reshuffled_at_start
    assert (len(play_out(game, most=50)), game.outcome) == (50, Outcome.PLAYING)


def test_relaxed_is_not_lost_to_moss():
    level = Level(("????%", "????%", "????%", "????%"), 1)
    for seed in range(10):
        assert len(play_out(Game(level, seed, Mode.RELAXED), most=60)) == 60


def test_trace_shows_jelly_locks_and_worth_only_where_the_level_has_them():
    assert trace(OPEN)["start"].keys() == {"board", "charges", "score", "progress", "outcome"}
    level = Level(
        ("R?.", "???", "???"),
        1,
        jelly={Cell(0, 1): 2},
        locks=frozenset({Cell(0, 0)}),
        refill=Refill(worth=(0, 1, 0)),
    )
    start = trace(level)["start"]
    assert (start["jelly"], start["locks"]) == (["020", "000", "000"], ["r1c1"])
    assert start["worth"] == ["120", "222", "222"]


@pytest.mark.parametrize(
    "change",
    [
        {"moves": 11},
        {"kinds": "ROYGB"},
        {"board": ("R???????", *OPEN.board[1:])},
        {"charges": {Cell(0, 0): Charge.BURST}},
        {"jelly": {Cell(0, 0): 1}},
        {"locks": frozenset({Cell(0, 0)})},
        {"refill": Refill({0: "R"})},
        {"refill": Refill(then="stop")},
        {"refill": Refill(weights={"R": 2})},
        {"refill": Refill(worth=(0.5, 0.5, 0))},
        {"cores": CoreSupply(1)},
        {"rules": Rules(charges=False)},
        {"rules": Rules(swap_cores=False)},
        {"rules": Rules(fall="through")},
        {"objectives": EASY.objectives},
    ],
)
def test_the_play_hash_follows_all_that_affects_play(change):
    assert play_hash(replace(OPEN, **change)) != play_hash(OPEN)


def test_the_play_hash_ignores_the_rest():
    same = replace(OPEN, name="x", notes="y", seed=4, stars=(1, 2, 3), target=0.5)
    assert play_hash(replace(same, refill=Refill({0: ""}, weights={"R": 1.0}))) == play_hash(OPEN)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "newer version"),
        ({"rules_version": 0}, "version 0 of the rules"),
        ({"play_hash": "0"}, "level has changed"),
        ({"board": ["RRR"]}, "does not fit"),
        ({"board": ["RRRRRRRR"] * 8}, "a run stands"),
        ({"locks": ["r9c9"]}, "does not fit"),
        ({"dequeued": [-1] * 8}, "damaged"),
        ({"seed": None}, "damaged"),
    ],
)
def test_a_save_that_does_not_fit_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        Game.restore(OPEN, Game(OPEN).save() | change)


def test_the_stored_sample_opens_whole():
    saved = json.loads(SAMPLE.read_text(encoding="utf-8"))
    game = Game.restore(EASY, saved)
    assert game.save() == saved
    assert game.play(game.legal_swaps()[0]).accepted


def test_a_game_with_elements_is_saved_as_format_2_and_its_sample_opens_whole():
    timer, square = one("timer", "r6c1", 9), one("cupboard", "r3c1", 8, size=(2, 2))
    level = paper(timer, square, one("spring", "r6c7"), one("colour_box", "r5c4", 2, "B"))
    saved = json.loads((SAMPLE.parents[1] / "formats" / "game-2.json").read_text(encoding="utf-8"))
    game = Game.restore(level, saved)
    assert json.loads(json.dumps(game.save())) == saved
    # One move has been played: a hit on the cupboard, a tick, and half of the spring's wait.
    assert sorted(held(game.position).values()) == [1, 2, 7, 8]
    assert [each.element for each in game.play(game.legal_swaps()[0]).spawned] == ["moss"]


@pytest.mark.parametrize(
    "change", [{"hits": 9}, {"cell": "r3c2"}, {"size": [2, 3]}, {"element": "egg"}, {"kind": "R"}]
)
def test_a_save_whose_elements_do_not_fit_is_refused(change):
    level = paper(one("cupboard", "r3c1", 8, size=(2, 2)))
    saved = Game(level).save()
    with pytest.raises(ValueError, match="does not fit"):
        Game.restore(level, saved | {"elements": [saved["elements"][0] | change]})
