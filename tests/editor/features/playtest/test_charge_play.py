"""Taps, pairs, boosters, gifts and the end bonus in a playtest."""

from dataclasses import replace

from tilewright.editor.features.playtest.fixtures import pin_route, script_draws
from tilewright.editor.features.playtest.stages import stages_of
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.editor.ui.scoreboard.words import headline
from tilewright.engine import Cell, Level, Mode, Outcome, Swap
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.level import Goal, Objective
from tilewright.engine.presets import JELLY_GARDEN, MODERN
from tilewright.engine.spawning import with_spawn

from support.player import click, settle

BOARD = tuple(("ROYGBP" * 3)[2 * row :][:6] for row in range(6))
ROCKETS = Level(
    BOARD, 4, rulebook=MODERN, charges={Cell(2, 2): "row_beam", Cell(2, 3): "column_beam"}
)


def test_a_click_taps_and_the_tap_is_explained_and_pinned(play):
    page = play(ROCKETS)
    click(page.board, page.board.cell_rect(Cell(2, 3)).center().toPoint())
    settle(page.board)
    session = page.session
    assert [each.name for each in session.stages[:3]] == ["Before", "Tap", "Wave 1"]
    assert session.reasons[0].text == "Wave 1: column rocket at r3c4 hits its column."
    assert page.scoreboard.budget.text() == "3"
    assert list(map(str, pin_route(ROCKETS, session.timeline).route)) == ["r3c4"]


def test_a_route_is_unpinned_with_its_outcome(bench):
    pinned = replace(ROCKETS, route=(Swap.parse("r3c4"),), route_outcome="playing")
    document = bench.open_level(pinned, "Pinned")
    bench.commands.run("play.unpin")
    assert document.level == ROCKETS and not bench.commands["play.unpin"].isEnabled()


def test_a_loss_with_moves_left_is_put_down_to_the_score():
    level = ROCKETS.under(replace(MODERN, bonus=replace(MODERN.bonus, wins=True)))
    level = replace(level, objectives=(Objective(Goal.COLLECT, 3, "R"), Objective(Goal.SCORE, 9)))
    said = [headline(level, Mode.CAMPAIGN, Outcome.LOST, moves) for moves in (3, 4)]
    assert said == ["The score fell short", "Out of moves"]


def test_a_pair_dragged_the_other_way_is_another_move():
    timeline = Timeline(ROCKETS, 0)
    for drag, column in (("r3c3-r3c4", 3), ("r3c4-r3c3", 2)):
        timeline.seek(0)
        move = timeline.play(Swap.parse(drag))
        assert str(move.swap) == drag and Cell(0, column) in move.waves[0].cleared


def test_the_bonus_is_a_stage_with_a_rocket_for_each_move_left():
    level = replace(ROCKETS, objectives=(Objective(Goal.FIRED, 1),))
    stages = stages_of(level, Timeline(level, 0).play(Swap.parse("r3c4")))
    place = [each.name for each in stages].index("Bonus")
    before, bonus = stages[place - 1 : place + 1]
    assert len(bonus.position.charges) - len(before.position.charges) == bonus.moves_left == 3


def test_queued_draws_paint_a_booster_once_and_hold_a_tile_for_a_dispensed_rocket():
    level = Level(("??????",) * 6, 4, rulebook=MODERN).with_boosters("burst")
    for column in range(6):
        level = with_spawn(
            level, Cell(0, column), Spawn(supplies=(Supply(charge="row_beam", every=1),))
        )
    timeline = Timeline(level, 3)
    (cell,) = timeline.game.position.charges
    timeline.play(Swap.tap(cell))
    scripted = script_draws(level, timeline)
    assert (scripted.charges, scripted.rules.boosters) == ({cell: "burst"}, ())
    assert set("".join(it.queue for it in scripted.routes.spawns.values())) <= set(level.kinds)


def test_the_clock_takes_the_seconds_that_an_element_gives():
    level = Level(
        ("RRGY", "BYRG", "GBYB"),
        seconds=10,
        rulebook=JELLY_GARDEN,
        elements=(Placed("clock", Cell(0, 0)),),
    )
    timeline = Timeline(level, 0)
    timeline.spend(8)
    timeline.play(Swap.parse("r1c3-r2c3"), paced=False)
    assert timeline.seconds_left == 7
