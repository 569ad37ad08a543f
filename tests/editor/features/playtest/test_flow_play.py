import random
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tilewright.editor.features.playtest.fixtures import script_draws
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.engine import Game, Outcome, Swap
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.level import CoreSupply, Refill, Rules
from tilewright.levels.level_file import validate

from support.player import click, click_swap, press, settle
from support.random_flows import random_flow
from support.waterworks import at, belt, flowing, wall, waterworks

# The swap makes a run of three in row 4, from column 1.
BOARD, SWAP = ("GBYGB", "BYGBY", "YGRYG", "RRBGB", "GBYBY"), "r3c3-r4c3"
SETTLED = Rules(opening="settled")


def played(level, moves, seed=3):
    timeline, dice = Timeline(level, seed), random.Random(seed)
    while timeline.cursor < moves and not timeline.over:
        timeline.play(dice.choice(timeline.game.legal_swaps()))
    return timeline


def replayed(level, seed=None):
    game = Game(level, seed)
    return [game.play(swap).end for swap in level.route]


def test_queues_at_spawn_points_give_the_same_play_under_any_seed():
    giving = {at("r3c5"): Spawn(supplies=(Supply("egg", every=2), Supply(charge="burst", every=3)))}
    level = flowing(("_____",) * 5, gravity="left", spawns=giving, conveyors=belt("r1c1", "r2c1"))
    level = replace(level, rules=replace(SETTLED, fall="rest", draws="no_runs"))
    timeline = played(level, 5)
    assert any(fall.supply for wave in timeline.waves(5) for fall in wave.falls)
    scripted = script_draws(level, timeline)
    assert validate(scripted) == []
    strict = replace(scripted, refill=replace(scripted.refill, then="stop"))
    assert replayed(strict, 99) == [move.end for move in timeline.moves()]


def test_any_flows_play_is_kept_exactly():
    for seed in range(20):
        timeline = played(level := random_flow(seed, sides=(5, 6)), 3, seed)
        if timeline.cursor and timeline.game.outcome is not Outcome.RUNAWAY:
            scripted = script_draws(level, timeline)
            assert validate(scripted) == [], seed
            assert replayed(scripted) == [move.end for move in timeline.moves()], seed


def test_a_play_that_queues_cannot_hold_says_why():
    # The egg comes first and then the core, which in a queue would go before it.
    giving = {at("r1c1"): Spawn(supplies=(Supply("egg", every=1, total=1),))}
    level = flowing(("_BYGB", *BOARD[1:]), spawns=giving)
    level = replace(level, cores=CoreSupply(1, columns=(0,)))
    timeline = Timeline(level, 1)
    timeline.play(Swap.parse(SWAP))
    with pytest.raises(ValueError, match="at r1c1, a queued core would come before"):
        script_draws(level, timeline)


def test_the_opening_is_played_and_can_be_taken_apart(bench, play):
    level = replace(flowing(("RRRGB", *BOARD[1:])), rules=SETTLED)
    page = play(replace(level, refill=Refill({0: "O", 1: "B", 2: "O"})))
    assert (page.board.busy, page.status.headline.text()) == (True, "The opening")
    assert (page.board.position.board[0], page.scoreboard.score.text()) == ("RRRGB", "0")
    settle(page.board)
    assert [stage.name for stage in page.session.stages] == ["Dealt", "Wave 1", "Opening"]
    assert (page.board.position.board[0], page.scoreboard.score.text()) == ("OBOGB", "60")
    assert page.board.accept_swaps and page.board.queues[0] == ""
    for _ in range(2):
        press(bench.window, Qt.Key.Key_Comma)
    assert (page.status.headline.text(), page.board.queues[0]) == ("The opening: dealt", "O")


def test_the_conveyors_step_is_a_stage_between_the_waves(play):
    # Once the first wave has fallen, the belt brings the third B to r5c3.
    level = flowing((*BOARD[:4], "GBYBY"), conveyors=belt("r5c3", "r1c5"))
    page = play(replace(level, refill=Refill({0: "OY", 1: "YO", 2: "OR", 3: "R"})))
    click_swap(page.board, SWAP)
    settle(page.board)
    stages = page.session.stages
    assert [each.name for each in stages][:5] == ["Before", "Swap", "Wave 1", "Belts", "Wave 2"]
    assert (stages[2].matched, stages[3].matched) == (set(), {at(f"r5c{n}") for n in (2, 3, 4)})


def test_a_spent_queue_names_its_spawn_point_and_can_be_extended(play):
    level = flowing(BOARD, gravity="left", spawns={at("r4c5"): Spawn("OY")})
    page = play(replace(level, refill=Refill(then="stop")))
    click_swap(page.board, SWAP)
    settle(page.board)
    assert page.status.headline.text() == "The queue at r4c5 ran out in wave 1"
    assert page.status.show_queue.text() == "Show the queue at r4c5"
    click(page.status.pieces["O"])
    settle(page.board)
    assert page.session.document.level.flow.spawns[at("r4c5")].queue == "OYO"
    assert (page.board.position.board[3], page.board.accept_swaps) == ("GBOYO", True)


def test_a_wall_and_a_fault_say_why(play):
    page = play(level := flowing(BOARD, wall("fence", "r3c3", "r4c3")))
    click_swap(page.board, SWAP)
    settle(page.board)
    assert page.status.detail.text() == "The fence is in the way. No move was spent."
    lone = replace(level.flow, portals=((at("r5c1"), None),))
    page.session.document.edit("Paint", replace(level, flow=lone))
    assert page.status.detail.text() == "The portal at r5c1 has no exit."
    assert page.board.overlay("marked").cells == [at("r5c1")]


def test_the_flow_map_is_shown_and_hidden_by_its_key(bench, play):
    page = play(waterworks())
    plain = page.board.grab().toImage()
    press(bench.window, Qt.Key.Key_F)
    assert page.board.grab().toImage() != plain
    press(bench.window, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    assert page.board.grab().toImage() == plain
