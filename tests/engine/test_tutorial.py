"""Tutorials and extra moves, as docs/rules.md has them."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import PRESETS, Cell, Game, Goal, Level, Mode, Objective, Outcome, Swap
from tilewright.engine.identity import play_hash
from tilewright.engine.kernel.state import STEP_ROOM
from tilewright.engine.level import Refill
from tilewright.engine.mode import extra_budget
from tilewright.engine.refill_hash import draw, move_key
from tilewright.engine.trace import trace
from tilewright.engine.tutorial import MAX_STEPS

from support.comparing import compare
from support.random_charges import random_charged
from support.random_flows import random_flow
from support.random_levels import random_level
from support.small_levels import COLLECT, with_a_winning_bonus, with_timers
from support.tutorials import FIRST, ILLEGAL, LESSON, SECOND, taught, with_actions

UNTAUGHT = replace(LESSON, tutorial=())
OUT_OF_REACH = replace(COLLECT, moves=2, objectives=(Objective(Goal.COLLECT, 500, "R"),))


def played_out(game):
    while game.outcome is Outcome.PLAYING:
        game.advance(game.legal_swaps()[0])
    return game


def restored(level, game):
    return Game.restore(level, json.loads(json.dumps(game.save())))


def test_a_step_is_the_only_legal_move_and_any_other_leaves_no_trace():
    game = Game(LESSON, 1)
    assert SECOND in Game(UNTAUGHT).legal_swaps()
    assert (game.step, game.legal_swaps()) == (LESSON.tutorial[0], [FIRST.ordered()])
    before = game.save()
    assert not game.play(SECOND).accepted and game.save() == before
    assert game.advance(FIRST) and game.step == LESSON.tutorial[1]
    assert game.advance(SECOND) and game.step is None and game.moves_left == 6
    assert len(game.legal_swaps()) > 1
    assert Game(LESSON).dealt_swaps == Game(UNTAUGHT).dealt_swaps


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1])
def test_the_levels_seed_holds_through_the_last_step_and_the_plays_after_it(seed):
    game, own = Game(LESSON, seed), Game(UNTAUGHT, LESSON.seed)
    assert game.position == own.position
    for action in (FIRST, SECOND):
        assert game.play(action).end == own.play(action).end
    wave = game.play(game.legal_swaps()[0]).waves[0]
    drawn, key = Counter(), move_key(seed, 3)
    for fall in (fall for fall in wave.falls if fall.drawn):
        column = fall.path[0].col
        bits = draw(key, column, drawn[column]) >> 17
        assert fall.piece == LESSON.kinds[sum(bits >= round(32768 * n / 5) for n in range(1, 5))]
        drawn[column] += 1
    assert drawn.total() >= 3


def test_the_tutorial_ends_before_a_step_that_is_not_legal_also_in_a_saved_game():
    level = with_actions(LESSON, FIRST, ILLEGAL, SECOND)
    game, short = Game(level, 3), Game(with_actions(LESSON, FIRST), 3)
    for each in (game, short):
        each.advance(FIRST)
    for _ in range(3):
        game = restored(level, game)
        assert game.step is None and game.legal_swaps() == short.legal_swaps()
        swap = next(it for it in game.legal_swaps() if it != SECOND)
        assert game.play(swap).end == short.play(swap).end


def test_a_game_saved_between_steps_goes_on_with_the_next_and_with_its_own_seed():
    game = Game(LESSON, 99)
    game.advance(FIRST)
    again = restored(LESSON, game)
    assert (again.seed, again.step, again.legal_swaps()) == (99, LESSON.tutorial[1], [SECOND])
    assert played_out(again).position == played_out(game).position
    with pytest.raises(ValueError, match="does not fit"):
        Game.restore(LESSON, game.save() | {"steps": 3})


def test_a_pair_goes_off_as_its_step_writes_it_whichever_way_it_is_dragged():
    book = PRESETS["modern"]
    a, b = Cell(3, 2), Cell(3, 3)
    level = replace(COLLECT, charges={a: "row_beam", b: "row_beam"}, moves=30).under(book)
    ends = [Game(level).play(swap).end for swap in (Swap(a, b), Swap(b, a))]
    assert ends[0] != ends[1]
    for action, end in zip((Swap(a, b), Swap(b, a)), ends, strict=True):
        for dragged in (Swap(a, b), Swap(b, a)):
            game = Game(with_actions(level, action), 5)
            assert game.advance(dragged) and game.position == end


def test_the_oracle_agrees_on_another_seed_than_the_levels():
    seen = Counter()
    for seed in range(36):
        level = (random_level, random_flow, random_charged)[seed % 3](seed)
        level = taught(level, 1 + seed % 4)
        if seed % 5 == 0:
            level = with_actions(level, *level.own_route, Swap.tap(Cell(0, 0)), FIRST)
        for number, (move, _) in enumerate(compare(level, level.seed ^ 1), 1):
            seen["step" if number <= len(level.tutorial) else "free"] += 1
            seen["tap"] += move.swap.is_tap and number <= len(level.tutorial)
            if number > len(level.tutorial) + 1:
                break
    assert seen["step"] > 50 and seen["free"] > 30 and seen["tap"], seen


def test_the_longest_tutorial_fits():
    level = taught(replace(OUT_OF_REACH, moves=40), MAX_STEPS)
    steps = trace(level, seed=5)["steps"]
    assert [step["tutorial_step"] for step in steps] == list(range(1, STEP_ROOM + 1))
    assert (
        steps[-1]["end"] == trace(replace(level, tutorial=()), level.own_route)["steps"][-1]["end"]
    )


def test_only_the_modes_that_keep_a_levels_own_aims_keep_its_tutorial():
    kept = {mode for mode in Mode if Game(LESSON, 1, mode).step}
    assert kept == {Mode.CAMPAIGN, Mode.RELAXED}
    assert Game(LESSON, 1, Mode.ENDLESS).position.board == Game(UNTAUGHT, 1).position.board


def test_the_hash_holds_the_actions_and_with_them_the_seed_but_no_caption():
    reworded = replace(LESSON.tutorial[0], caption="Hello", bright=frozenset({Cell(4, 4)}))
    assert play_hash(replace(LESSON, tutorial=(reworded, LESSON.tutorial[1]))) == play_hash(LESSON)
    others = LESSON, UNTAUGHT, replace(LESSON, seed=8), with_actions(LESSON, SECOND, FIRST)
    assert len(set(map(play_hash, others))) == 4
    assert play_hash(replace(UNTAUGHT, seed=8)) == play_hash(UNTAUGHT)


@pytest.mark.parametrize("ends", ["met", "limit"])
def test_extra_moves_play_on_as_a_larger_budget_would(ends):
    level = replace(COLLECT, moves=3, rules=replace(COLLECT.rules, ends=ends))
    level, outcomes = replace(level, objectives=(Objective(Goal.COLLECT, 8, "R"),)), set()
    for seed in range(12):
        game = Game(level, seed)
        assert not game.can_extend
        if played_out(game).outcome is Outcome.LOST:
            game.extend(5)
            game = restored(level, game)
            assert (game.moves_left, game.extra) == (5, 5)
            longer = played_out(Game(level.with_budget(8), seed))
            assert played_out(game).position == longer.position
            assert (game.outcome, game.moves_played) == (longer.outcome, longer.moves_played)
            outcomes.add(game.outcome)
    assert outcomes == {Outcome.WON, Outcome.LOST}


def test_a_timed_level_gets_the_seconds_of_five_moves_on_either_clock():
    level = replace(OUT_OF_REACH, moves=None, seconds=6)
    assert extra_budget(level) == 15 and extra_budget(OUT_OF_REACH) == 5
    paced, live = played_out(Game(level)), Game(level, live_clock=True)
    paced.extend(15)
    assert paced.seconds_left == 15 and played_out(paced).moves_played == 7
    legal = live.legal_swaps()
    live.time_up()
    live.extend(15)
    assert (live.outcome, live.legal_swaps()) == (Outcome.PLAYING, legal)


def test_a_board_that_the_last_move_left_dead_is_reshuffled_or_gets_no_offer():
    def lost(board, fallen):
        refill = Refill(dict(enumerate(fallen)))
        game = Game(replace(OUT_OF_REACH, board=board, moves=1, kinds="ROYGBPTV", refill=refill))
        assert game.advance("r1c3-r2c3") and game.outcome is Outcome.LOST
        return game

    game = lost(("RRG", "OYR", "BPO"), "TOV")
    assert game.extend(5) and game.legal_swaps()
    assert sorted("".join(game.position.board)) == sorted("TOVOYGBPO")
    assert not lost(("RRG", "OYR", "BPT"), "VRO").can_extend  # no three alike


def test_losses_that_more_moves_cannot_mend_get_no_offer():
    short = replace(with_a_winning_bonus(), moves=30)
    short = replace(short, objectives=(short.objectives[0], Objective(Goal.SCORE, 10**6)))
    for game, outcome in (
        (Game(with_timers(1)), Outcome.EXPIRED),
        (Game(short), Outcome.LOST),
        (Game(replace(OUT_OF_REACH, objectives=())), Outcome.LOST),
        (Game(OUT_OF_REACH, mode=Mode.DAILY), Outcome.LOST),
        (
            Game(Level(("RRG", "OYR", "BPT"), 3, kinds="ROYGBPT", refill=Refill(then="stop"))),
            Outcome.QUEUE_EMPTY,
        ),
    ):
        assert played_out(game).outcome is outcome and not game.can_extend
        with pytest.raises(ValueError, match="run out of moves or time"):
            game.extend(5)
