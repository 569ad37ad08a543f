import random
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QColor

from tilewright.editor.features.elements.trial import samples
from tilewright.editor.ui.art.hues import hues
from tilewright.editor.ui.board.animation import aftermath, effects, falling, script
from tilewright.editor.ui.board.animation.clearing import Clearing
from tilewright.editor.ui.board.animation.timing import Timing
from tilewright.editor.ui.board.loose import is_loose
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine import Cell, Game, Level, Outcome
from tilewright.engine.elements import Cause, Element, Layer, Placed
from tilewright.engine.level import Refill
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.position import Position
from tilewright.engine.presets import PRESETS
from tilewright.levels.catalogue import catalogue
from tilewright.resources.art.pictures import element_sprite
from tilewright.resources.art.scene import figures

from support.frames import differing, frame, picture
from support.random_rulebooks import random_game

pytestmark = pytest.mark.usefixtures("qapp")

# The swap makes a run of three in row 4, from column 1.
BOARD, SWAP = ("GBYGB", "BYGBY", "YGRYG", "RRBGB", "GBYBY"), "r3c3-r4c3"


def scripted(*placed):
    queues = {col: ("OPT", "PTO", "TOP")[col % 3] * 3 for col in range(5)}
    level = Level(BOARD, 9, kinds="RGBYOPT", refill=Refill(queues), rulebook=catalogue())
    level = place(level, *placed)
    return level, Game(level).play(SWAP)


def test_under_any_rulebook_each_beat_ends_on_the_position_that_follows():
    seen = Counter()
    for seed in range(30):
        game, dice = Game(level := random_game(seed, sides=(5, 7))), random.Random(seed)
        while game.outcome is Outcome.PLAYING and game.moves_played < 3:
            move = game.play(dice.choice(game.legal_swaps()))
            beats, position = [script.swap_beat(level, move, False)], move.swapped
            for wave in move.waves[:2]:
                beats += list(script.wave_beats(level, position, wave, False, False))[1:]
                position = wave.after
                seen.update(spawned=len(wave.spawned), left=len(wave.left_tiles))
                seen.update(fired=sum(bool(blast.element) for blast in wave.blasts))
                seen.update(carried=sum(bool(fall.elements) for fall in wave.falls))
            beats += script.closing_beats(level, move.waves[-1].after, move, False)
            seen.update(made=len(move.spawned), ticked=len(move.ticked))
            settling = move.waves[-1].after
            for clip in (
                aftermath.clip(level, settling, move),
                script.fade(level, settling, move.settled),
            ):
                assert not differing(level, clip, 0, settling), seed
            for beat in beats:
                assert not differing(level, beat.clip, 1, beat.ends_at), seed
                for clip in beat.effects:
                    frame(level, clip, dice.random())
    assert len(+seen) == 6, seen


def test_what_grows_back_swells_in_its_place():
    level, _ = scripted(Placed("hedge", Cell(0, 4)))
    eager = level.rulebook.with_elements(replace(level.rulebook["hedge"], every=1))
    move = Game(level := replace(level, rulebook=eager)).play(SWAP)
    clip = aftermath.clip(level, before := move.waves[-1].after, move)
    assert move.spawned == (Placed("hedge", Cell(0, 4), 2),)
    assert not differing(level, clip, 0, before) and not differing(level, clip, 1, move.settled)
    for at_rest in (before, move.settled):
        assert Cell(0, 4) in differing(level, clip, 0.5, at_rest)


def test_a_big_block_that_is_hit_shakes_as_one():
    level, move = scripted(Placed("cupboard", Cell(3, 3), 5, size=(2, 2)))
    wave = move.waves[0]
    clip = Clearing(level, move.swapped, wave).clip()
    assert set(wave.damage[0].placed.cells) <= differing(level, clip, 0.62, wave.after_clear)


def test_a_chest_is_hit_only_once_the_key_has_flown_to_it():
    key, chest = Placed("key", Cell(3, 0)), Placed("chest", Cell(0, 4), 2)
    level, move = scripted(key, chest)
    timing = Timing(level, move.waves[0])
    assert [(each.key, each.opened) for each in timing.unlockings] == [(key, chest)]
    clip = Clearing(level, move.swapped, move.waves[0]).clip()
    assert chest.cell not in differing(level, clip, 0.5, move.swapped)
    assert chest.cell in differing(level, clip, 1, move.swapped)


def test_an_elements_blast_reaches_near_cells_before_far_ones():
    level, move = scripted(Placed("fireworks_crate", Cell(3, 3), 1, size=(2, 2)))
    timing = Timing(level, move.waves[0])
    assert 0 < timing.at(Cell(2, 3)) < timing.at(Cell(1, 2)) < timing.at(Cell(0, 0))


def test_a_mark_falls_with_its_tile_and_a_cover_that_stays_does_not():
    level, move = scripted(Placed("key", Cell(0, 0)), Placed("ice", Cell(1, 1), 2))
    wave = move.waves[0]
    clip = falling.fall(level, wave)
    assert Placed("key", Cell(1, 0)) in wave.after.placed
    assert not differing(level, clip, 0, wave.after_clear)


def test_what_is_made_sets_out_from_its_maker():
    spring = Placed("spring", Cell(0, 4))
    quick = catalogue().with_elements(replace(catalogue()["spring"], every=1))
    level = replace(scripted(spring)[0], rulebook=quick)
    move = Game(level).play(SWAP)
    before, (made,) = move.waves[-1].after, move.spawned
    clip = aftermath.clip(level, before, move)
    assert differing(level, clip, 0.15, before) == {spring.cell}
    assert differing(level, clip, 1, before) == {made.cell}


def test_chips_have_the_colours_of_what_was_hit():
    moss, mailbox = (hues(element_sprite(catalogue()[each]))[0] for each in ("moss", "mailbox"))
    assert 70 < QColor(moss).hue() < 140
    assert 200 < QColor(mailbox).hue() < 240


def test_the_player_can_take_hold_of_just_what_the_rules_let_move():
    ids = ("egg", "bubble", "ice", "acorn", "timer", "steel_box", "chain", "chest")
    placed = [Placed(each, Cell(*divmod(index, 5))) for index, each in enumerate(ids)]
    level, move = scripted(*placed)
    loose = [one.element for one in placed if is_loose(level, move.before, one.cell)]
    assert loose == ["egg", "bubble", "ice", "acorn", "timer"]


def test_a_badge_counts_down_to_what_opens_an_element():
    reds, blues = (Objective(Goal.COLLECT, 40, kind) for kind in "RB")
    gate = Element("gate", Layer.BLOCK, hurt_by=frozenset({Cause.COUNT}), until=reds)
    level = replace(scripted()[0], rulebook=catalogue().with_elements(gate))
    level = place(level, Placed("gate", Cell(0, 4)), Placed("gate", Cell(4, 4), until=blues))

    def badges(position):
        names = (each.sprite.name for each in figures(level, position) if each.is_count)
        return [name.split("-")[1:] for name in names]

    red, blue = badges(Position.painted(level))
    assert red[0] == blue[0] == "40" and red != blue
    after = Game(level).play(SWAP).waves[0].after
    assert after.counted == {reds: 3}
    assert [each[0] for each in badges(after)] == ["37", "40"]


@pytest.mark.parametrize("multiplier", [2, 9])
def test_points_and_their_multiplier_stay_apart_on_the_top_row(multiplier, monkeypatch):
    level, move = scripted()
    wave = replace(move.waves[0], matched=frozenset({Cell(0, 2)}), multiplier=multiplier)
    drawn = []
    monkeypatch.setattr(Stage, "_blend", lambda _, image, target, opacity: drawn.append(target))
    picture(level, lambda stage: effects.points(wave, still=False).draw(stage, 0.7))
    points, times = drawn
    assert times.top() >= 0 and times.bottom() - points.top() < 6  # their clear margins may meet


@pytest.mark.parametrize(
    "name", ["arsenal", "burst_parcel", "jelly_pot", "pond", "clover", "well", "workshop", "glass"]
)
def test_the_saga_elements_end_each_beat_on_the_position_that_follows(name):
    saga = PRESETS["saga"]
    game, dice = Game(level := samples.of_element(saga[name], saga)), random.Random(1)
    stirred = 0
    while game.outcome is Outcome.PLAYING and stirred < 4:
        move = game.play(dice.choice(game.legal_swaps()))
        starts = [move.swapped, *(wave.after for wave in move.waves)]
        for before, wave in zip(starts, move.waves, strict=False):
            if wave.damage:
                stirred += 1
                clearing = Clearing(level, before, wave)
                assert list(clearing.sparks())
                assert not differing(level, clearing.clip(), 1, wave.after_clear)
        if move.spawned:
            stirred += 1
            assert not differing(level, aftermath.clip(level, starts[-1], move), 1, move.settled)
    assert stirred
