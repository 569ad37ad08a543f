from dataclasses import replace

import pytest

from tilewright.editor.features.playtest.fixtures import pin_route, script_draws
from tilewright.editor.features.playtest.reasons import reasons_of
from tilewright.editor.features.playtest.stages import stages_of
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.engine import Game, Level, Outcome, Swap
from tilewright.engine.elements import Element, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply, Goal, Objective, Refill
from tilewright.engine.mode import Mode
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file import validate

from support.attempts import CONSERVATORY, WINNING_SWAP

OPEN = Level(("?" * 7,) * 7, moves=20, kinds="ROYGB", objectives=(Objective(Goal.SCORE, 10**6),))
TIMED = replace(OPEN, moves=None, seconds=10)


def played(level, moves, seed=3, mode=Mode.CAMPAIGN):
    timeline = Timeline(level, seed, mode)
    while timeline.cursor < moves and not timeline.over:
        timeline.play(timeline.game.legal_swaps()[0])
    return timeline


def test_every_point_of_the_timeline_is_the_game_as_it_stood():
    timeline, game = played(OPEN, 6), Game(OPEN, 3)
    stood = [game.position, *(game.play(swap).end for swap in timeline.route)]
    for cursor in (0, 6, 2, 5, 1):
        timeline.seek(cursor)
        assert (timeline.game.position, timeline.game.moves_left) == (stood[cursor], 20 - cursor)


def test_the_moves_ahead_stay_until_another_swap_is_made():
    timeline = played(OPEN, 6)
    timeline.seek(2)
    timeline.play(Swap(*reversed(timeline.next_swap)))
    timeline.play(Swap.parse("r1c1-r5c5"))
    assert (timeline.cursor, len(timeline)) == (3, 6)
    timeline.play(timeline.game.legal_swaps()[-1])
    assert (timeline.cursor, len(timeline)) == (4, 4)


def test_paced_moves_end_a_timed_game_where_a_bots_would():
    timeline = played(TIMED, 99)
    assert (len(timeline), timeline.game.outcome) == (4, Outcome.LOST)  # 3 s each, begun by 9 s
    timeline.seek(3)
    assert (timeline.seconds_left, timeline.over) == (1, False)


def test_a_logged_attempt_replays_on_its_own_clock():
    route = played(OPEN, 6).route
    timeline = Timeline(TIMED, 3)
    assert timeline.load(route, times=(1, 2, 3, 4, 5, 6, 10)) == []
    assert (len(timeline), timeline.game.outcome) == (6, Outcome.LOST)
    timeline.seek(2)
    assert timeline.seconds_left == 8
    timeline.seek(6)
    with pytest.raises(ValueError, match="time ends after move 4"):
        pin_route(TIMED, timeline)


def test_the_stage_table_of_the_worked_example():
    stages = stages_of(CONSERVATORY, Game(CONSERVATORY).play(WINNING_SWAP))
    assert [(stage.name, stage.cleared, stage.moves_left) for stage in stages] == [
        ("Before", 0, 1),
        ("Swap", 0, 0),
        ("Wave 1", 3, 0),
        ("Wave 2", 3, 0),
    ]
    assert [stage.position.board for stage in stages[1:3]] == [
        ("GTTV", "TGRR", "RRRV", "VGTG"),
        ("RRRV", "GTTR", "TGRV", "VGTG"),
    ]


@pytest.mark.parametrize(
    ("board", "swap", "reason"),
    [
        ("RRGRB/GBRYO/BYOGY", "r1c3-r2c3", "row beam for four in a row of red hexagon. r1c3"),
        ("RRGRR/GBRYO/BYOGY", "r1c3-r2c3", "prism for a run of five or more of red hexagon. r1c3"),
        ("RRGRB/GBRYO/BYRGY", "r1c3-r1c4", "burst for runs that share a cell of red hexagon. r1c3"),
    ],
)
def test_a_charge_comes_with_its_reason(board, swap, reason):
    level = Level(tuple(board.split("/")), moves=1)
    move = Game(level).play(swap)
    first = reasons_of(level, move, stages_of(level, move))[0]
    assert first.text == f"Wave 1: {reason} keeps it, as it was swapped."


@pytest.mark.parametrize("seed", range(4))
def test_scripted_draws_give_the_same_play_under_any_seed(seed):
    level = replace(OPEN, cores=CoreSupply(4), refill=Refill(queues={0: "RGB", 6: "RGBY" * 20}))
    timeline = played(level, 5, seed)
    scripted = script_draws(level, timeline)
    assert validate(scripted) == []
    assert scripted.refill.queues[6] == "RGBY" * 20
    game = Game(replace(scripted, refill=replace(scripted.refill, then="stop")), seed + 99)
    assert [game.play(swap).end for swap in scripted.route] == [m.end for m in timeline.moves()]


@pytest.mark.parametrize(
    "level",
    [
        replace(OPEN, refill=Refill(worth=(0.4, 0.3, 0.3))),
        replace(OPEN, board=("???????",) * 3 + ("?#?2?%?",) + ("???????",) * 3),
    ],
)
def test_what_queues_cannot_hold_is_held_by_the_seed(level):
    timeline = played(level, 5)
    scripted = script_draws(level, timeline)
    game = Game(scripted)
    assert all(map(game.advance, scripted.route))
    assert game.position == timeline.game.position


def test_a_route_is_pinned_only_under_campaign_rules():
    with pytest.raises(ValueError, match="Campaign"):
        pin_route(OPEN, played(OPEN, 1, mode=Mode.ENDLESS))


def test_a_runaway_on_a_big_board_is_taken_apart_only_at_its_start_and_end():
    game = Game(Level(("?" * 16,) * 16, moves=5, kinds="ROY"))
    moves = (game.copy().play(swap) for swap in game.legal_swaps())
    move = next(move for move in moves if move.outcome is Outcome.RUNAWAY)
    stages = stages_of(game.level, move)
    assert len(stages) <= 6
    assert (stages[-1].name, stages[-1].position) == ("Wave 1,000", move.settled)


def test_what_elements_do_after_a_move_is_a_stage_under_their_names():
    fuse = Element(
        "fuse", "block", name="lit fuse", hits=9, hurt_by=["prism"], after_move="counts_down"
    )
    rulebook = catalogue().with_elements(fuse, replace(catalogue()["spring"], every=1))
    placed = Placed("fuse", Cell(6, 0), 9), Placed("spring", Cell(6, 6))
    level = place(replace(OPEN, rulebook=rulebook), *placed)
    move = played(level, 1).last_move
    last = stages_of(level, move)[-1]
    assert (last.name, last.position) == ("Lit fuse and moss", move.settled)


def test_draws_become_queues_on_a_board_with_elements():
    placed = Placed("egg", Cell(0, 0)), Placed("cupboard", Cell(5, 5), 8, size=(2, 2))
    level = place(replace(OPEN, rulebook=catalogue()), *placed)
    timeline = played(level, 3)
    scripted = script_draws(level, timeline)
    game = Game(scripted)
    assert all(map(game.advance, scripted.route))
    assert ("?" in "".join(scripted.board), game.position) == (False, timeline.game.position)
