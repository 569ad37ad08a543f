import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tilewright.editor.ui.board import FlowMap, HeatMap
from tilewright.editor.ui.board.animation import effects, falling, script, streams
from tilewright.editor.ui.board.animation.animator import Animator
from tilewright.engine import Game, Outcome, Position
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.level import Refill, Rules

from support.board import click
from support.frames import differing, frame, picture
from support.random_flows import random_flow
from support.waterworks import at, belt, flowing, wall, waterworks

pytestmark = pytest.mark.usefixtures("qapp")

# The swap makes a run of three in row 4, from column 1.
BOARD, SWAP = ("GBYGB", "BYGBY", "YGRYG", "RRBGB", "GBYBY"), "r3c3-r4c3"


def sightings(level, wave, now):
    """The place and size of each piece that is on its way."""
    clock = streams.Clock(wave)
    for fall in wave.falls:
        row, col = fall.path[-1]
        for motion in streams.motions(level, fall, clock):
            if (pose := motion(now)).opacity and pose.scale:
                yield (row + pose.down, col + pose.across), pose.scale


def moments(wave):
    return [streams.Clock(wave).length * n / 40 for n in range(41)]


def test_a_piece_is_seen_at_both_ends_of_a_portal_and_never_between():
    level = flowing(BOARD, portals=((at("r5c5"), at("r1c1")),))
    wave = Game(level).play(SWAP).waves[0]
    halfway = dict(sightings(level, wave, streams.Clock(wave).seconds(0.5)))
    shrunk = sorted(place for place, size in halfway.items() if size == pytest.approx(0.5))
    assert (shrunk[0], shrunk[-1]) == (pytest.approx((-0.275, 0)), pytest.approx((4.275, 4)))
    columns = {col for now in moments(wave) for (_, col), _ in sightings(level, wave, now)}
    assert columns == {0, 1, 2, 4}


def test_in_a_train_round_corners_and_through_portals_no_two_pieces_overlap():
    level, waves = replace(waterworks(), rules=Rules(fall="rest")), []
    game = Game(level)
    while len(waves) < 25:
        waves += game.play(game.legal_swaps()[-1]).waves
    assert any(fall.path[-1].col - fall.path[0].col > 3 for it in waves for fall in it.falls)
    for wave in waves:
        for now in moments(wave):
            for (a, big), (b, small) in combinations(sightings(level, wave, now), 2):
                # Two that take one corner come within the square root of a half.
                assert math.dist(a, b) >= 0.7 * (big + small) / 2


def test_a_belt_carries_its_cells_and_nothing_else_moves():
    level = flowing(BOARD, Placed("crate", at("r2c5"), 2), conveyors=belt("r2c4", "r2c5", "r5c5"))
    conveyed = Game(level).play(SWAP).conveyed
    clip = streams.convey(level, conveyed)
    assert not differing(level, clip, 0, conveyed.before)
    moved = differing(level, clip, 0.5, conveyed.before)
    assert set(conveyed.steps) <= moved
    assert not moved & {at("r3c5"), at("r4c5"), at("r3c4"), at("r4c4")}


def test_a_block_that_a_belt_carries_off_a_floor_grows_on_the_way():
    placed = Placed("jelly", at("r1c4")), Placed("crate", at("r1c4"), 5)
    level = flowing(BOARD, *placed, conveyors=belt("r1c4", "r1c5"))
    conveyed = Game(level).play(SWAP).conveyed
    first = frame(level, streams.convey(level, conveyed), 0)
    before = picture(level, lambda stage: stage.standing(conveyed.before))
    rim = (slice(6, 14), slice(62, 63))  # of jelly, which a crate of full size would hide
    assert abs(first[rim] - before[rim]).mean() < 12


def test_a_swap_across_a_wall_shakes_and_does_not_cross():
    def hue(level):
        clip = script.swap_beat(level, Game(level).play("r1c1-r1c2"), False).clip
        blue, green, *_ = frame(level, clip, 0.47)[10, 10]
        return "green" if green > blue else "blue"

    assert hue(flowing(BOARD)) == "blue"
    assert hue(flowing(BOARD, wall("wall", "r1c1", "r1c2"))) == "green"


def test_a_fence_breaks_on_its_edge():
    fences = wall("fence", "r4c3", "r4c4"), wall("fence", "r4c3", "r5c3", 3)
    level = flowing(BOARD, *fences)
    move = Game(level).play(SWAP)
    assert [effects.middle(each.placed) for each in move.waves[0].damage] == [(3.5, 2), (3, 2.5)]
    _, clearing, _ = script.wave_beats(level, move.swapped, move.waves[0], False, False)
    assert not differing(level, clearing.clip, 1, move.waves[0].after_clear)


def test_under_any_flow_each_beat_goes_from_its_position_to_the_next():
    seen = Counter()
    for seed in range(24):
        game, dice = Game(level := random_flow(seed, sides=(5, 6))), random.Random(seed)
        shown = [(game.opening, game.position)] * (game.opening is not None)
        while game.outcome is Outcome.PLAYING and game.moves_played < 2:
            shown.append((game.play(dice.choice(game.legal_swaps())), game.position))
            seen.update(conveyed=shown[-1][0].conveyed is not None)
        for each, end in (it for it in shown if len(it[0].waves) < 6):
            animator = Animator(level, each, end, still=seed % 4 == 0, stepping=False)
            for beat in animator.advance(1000):
                marks = beat.cue is not None and beat.cue[0] is script.Cue.WAVE_FOUND
                assert marks or not differing(level, beat.clip, 1, beat.ends_at), seed
            assert animator.beat.ends_at.board == end.board, seed
            for wave in each.waves:
                clip = falling.fall(level, wave)
                # A piece makes room for the floors and covers of the cell that it is going to.
                layered = {
                    cell
                    for it in wave.after.placed
                    if not level.rulebook[it.element].conveyed
                    for cell in it.cells
                }
                excused = {it.path[0] for it in wave.falls if layered & {it.path[0], it.path[-1]}}
                assert differing(level, clip, 0, wave.after_clear) <= excused, seed
                seen.update(supplied=any(fall.supply for fall in wave.falls))
                seen.update(delivered=any(fall.delivered for fall in wave.falls))
        seen.update(opened=game.opening is not None)
    assert len(+seen) == 4, seen


def test_an_opening_can_be_stepped_and_skipped_and_uses_up_queues(view):
    level = flowing(("___", "___", "RRR"), spawns={at("r2c2"): Spawn("GBGBGB", tiles=False)})
    level = replace(level, rules=Rules(opening="settled"), refill=Refill({0: "OYOYOY"}))
    game, told = Game(level), []
    view.opening_finished.connect(lambda: told.append("finished"))
    view.show_position(level, game.position)
    view.stepping = True
    view.animate_opening(game.opening, game.position)
    view.advance(60)
    assert (view.busy, view.position.board) == (True, level.board)
    view.skip()
    assert (told, view.position) == (["finished"], game.position)
    drawn = sum(fall.spawn == at("r2c2") for it in game.opening.waves for fall in it.falls)
    assert drawn and [it.queue for it in view.lanes if it.named] == ["GBGBGB"[drawn:]]


def test_queues_on_every_side_fit_the_view_and_can_be_clicked(view, qtbot):
    spawns = {at(name): Spawn("RGBYO") for name in ("r2c1", "r2c2", "r2c3")}
    view.show_level(flowing(gravity="right", spawns=spawns))
    areas = {it.spawn: view.grid.lane(it.side, it.line) for it in view.lanes}
    assert len(areas) == 3
    for spawn, area in areas.items():
        assert view.rect().contains(area.toRect()) and not area.intersects(view.grid.board)
        with qtbot.waitSignal(view.lane_clicked) as clicked:
            click(view, area.center())
        assert clicked.args == [spawn]


def test_the_map_has_a_way_from_each_cargo_and_from_where_cargo_enters():
    giving = {at("r1c3"): Spawn(supplies=(Supply("berry", keep=1),))}
    walls = (wall("wall", f"r{row}c1", f"r{row}c2") for row in (1, 2, 3))
    acorn = Placed("acorn", at("r2c1"))
    level = flowing(("???",) * 3, acorn, *walls, spawns=giving, exits={at("r3c3")})
    down = tuple(map(at, ("r1c3", "r2c3", "r3c3")))
    assert FlowMap(level).cargo_ways == {acorn.cell: None, down[0]: down}
    later = Position(level.board, elements=(replace(acorn, cell=down[1]),))
    assert FlowMap(level, later).cargo_ways == {down[1]: down[1:], down[0]: down}


def test_cargo_that_cannot_be_swapped_has_no_way_round_a_wall():
    acorn = Placed("acorn", at("r1c2"))
    level = replace(
        flowing(("???",) * 3, acorn, wall("wall", "r2c2", "r3c2")), rules=Rules(fall="rest")
    )
    assert FlowMap(level).cargo_ways[acorn.cell]
    stiff = replace(level.rulebook["acorn"], swappable=False)
    for each in (
        replace(level, rules=Rules(fall="rest", swap_cores=False)),
        replace(level, rulebook=level.rulebook.with_elements(stiff)),
    ):
        assert FlowMap(each).cargo_ways == {acorn.cell: None}


def test_the_map_tints_a_stream_alike_through_a_portal_and_marks_what_nothing_feeds():
    closed = {at("r1c3"): Spawn(tiles=False)}
    level = flowing(("_____",) * 3, portals=((at("r3c1"), at("r1c5")),), spawns=closed)
    level = replace(level, rules=Rules(fall="rest"))
    drawn = picture(level, FlowMap(level).paint)
    first, second, unfed, _, last = (drawn[24:36, x + 3 : x + 6] for x in range(0, 100, 20))
    assert (first == last).all() and (first != second).any()
    assert (first == first[0, 0]).all() and (unfed != unfed[0, 0]).any()


def test_no_stream_is_as_grey_as_one_that_several_spawn_points_feed():
    level = flowing(("_" * 16,) * 3)
    starts = picture(level, FlowMap(level).paint)[10, 10::20, :3]
    assert (starts.max(axis=1) - starts.min(axis=1) > 60).all()


def test_the_map_leaves_a_belts_rails_in_sight():
    level = flowing(("___",) * 3, conveyors=belt("r2c1", "r2c2", "r2c3"))
    bare = flowing(level.board)
    drawn, without = (picture(each, FlowMap(each).paint) for each in (level, bare))
    assert (drawn[21, 23:26] != without[21, 23:26]).any()
    assert (drawn[25:28, 24:26] == without[25:28, 24:26]).all()


def test_a_heat_map_leaves_the_walls_in_sight():
    level = flowing(("___",) * 3, wall("wall", "r2c1", "r2c2"))
    heat = HeatMap(dict.fromkeys(level.cells(), 1))

    def both(stage):
        stage.standing(Position.painted(level))
        heat.paint(stage)

    alone = picture(level, lambda stage: stage.standing(Position.painted(level)))
    assert abs(picture(level, both) - alone)[24:36, 19:21].max() < 30
