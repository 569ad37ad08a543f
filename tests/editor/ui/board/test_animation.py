import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.editor.ui.board.animation.animator import MOST_WAVES_SHOWN
from tilewright.editor.ui.scoreboard.draws import draws
from tilewright.engine import Cell, Game, Level, Outcome
from tilewright.levels import load

from support.board import click
from support.random_levels import random_level

CONSERVATORY = load(Path(__file__).parents[3] / "data" / "levels" / "conservatory.json")
WINNING, REJECTED = "r3c3-r3c4", "r1c1-r1c2"


def start(view, level, swap):
    """Returns the move, and a list that fills with what the view signals."""
    game, told = Game(level), []
    view.show_position(level, game.position)
    view.held.connect(lambda wave: told.append(f"held {wave.number}"))
    view.wave_shown.connect(lambda wave: told.append(f"wave {wave.number}"))
    view.move_finished.connect(lambda move: told.append("finished"))
    move = game.play(swap or game.legal_swaps()[0])
    view.animate(move)
    return move, told


def frame(view):
    return view.grab().toImage()


def test_the_clock_plays_a_move_wave_by_wave_to_its_end(view, qtbot):
    view.paused, view.speed = False, 50
    move, told = start(view, CONSERVATORY, WINNING)
    assert (view.busy, view.position, told) == (True, move.before, [])
    qtbot.waitUntil(lambda: not view.busy, timeout=30_000)
    assert told == ["wave 1", "wave 2", "finished"]
    assert view.position == move.end
    assert view.queues == {0: "", 1: "", 2: ""}


def test_a_swap_during_the_refill_is_ignored(view, qtbot):
    start(view, CONSERVATORY, WINNING)
    view.advance(0.5)
    with qtbot.assertNotEmitted(view.swap_requested):
        click(view, "r4c1", "r4c2")
    assert view.picker.picked is None


def test_a_rejected_swap_visibly_crosses_and_rolls_back(view):
    def hue_at(cell):
        return frame(view).pixelColor(view.cell_rect(cell).center().toPoint() * ratio).hue()

    ratio = view.devicePixelRatioF()
    move, told = start(view, CONSERVATORY, REJECTED)
    before, teal = frame(view), hue_at(Cell(0, 1))
    view.advance(0.2)
    assert abs(hue_at(Cell(0, 0)) - teal) < 15
    view.advance(1)
    assert (told, view.position, frame(view)) == (["finished"], move.before, before)


def test_stepping_holds_before_each_clear(view):
    view.stepping = True
    move, told = start(view, CONSERVATORY, WINNING)
    view.advance(60)
    view.advance(60)
    assert (told, view.position) == (["held 1"], move.swapped)
    view.step()
    view.advance(60)
    assert (told[1:], view.position) == (["wave 1", "held 2"], move.waves[0].after)
    view.stepping = False
    view.advance(60)
    assert told[3:] == ["wave 2", "finished"]


def test_skipping_ends_the_move_once_with_its_draws_counted(view):
    move, told = start(view, CONSERVATORY, WINNING)
    view.advance(0.5)
    view.skip()
    view.skip()
    view.advance(60)
    assert (told, view.position) == (["wave 1", "finished"], move.end)
    assert view.drawn == {Cell(0, col): 2 for col in range(3)}


def test_showing_another_position_cancels_without_a_word(view):
    move, told = start(view, CONSERVATORY, WINNING)
    view.show_position(CONSERVATORY, move.before)
    view.advance(60)
    assert (told, view.busy, view.position) == ([], False, move.before)


def test_a_listener_may_skip_from_inside_a_signal(view):
    _, told = start(view, CONSERVATORY, WINNING)
    view.wave_shown.connect(view.skip)
    view.advance(60)
    assert told == ["wave 1", "finished"]


def test_a_runaway_is_cut_short(view):
    level = Level(("RRG", "GBR", "BGB"), moves=3, kinds="RGB")
    level = replace(level, refill=replace(level.refill, weights={"G": 0, "B": 0}))
    move, told = start(view, level, "r1c3-r2c3")
    assert move.outcome is Outcome.RUNAWAY
    view.advance(20)
    assert told == [f"wave {n + 1}" for n in range(MOST_WAVES_SHOWN)] + ["finished"]
    assert view.position == move.end


def test_a_hint_shows_until_the_next_move(view):
    game = Game(CONSERVATORY)
    view.show_position(CONSERVATORY, game.position)
    plain = frame(view)
    view.show_hint(game.legal_swaps()[0])
    assert frame(view) != plain
    view.animate(game.play(REJECTED))
    view.advance(1)
    assert frame(view) == plain


def test_with_reduced_motion_nothing_leaves_its_cell(view):
    def between_the_swapped_cells(still):
        view.reduced_motion = still
        start(view, CONSERVATORY, WINNING)
        edge = view.cell_rect(Cell(2, 3)).toRect()
        edge.setWidth(2)
        before = view.grab(edge).toImage()
        view.advance(0.08)
        return view.grab(edge).toImage() != before

    assert between_the_swapped_cells(still=False)
    assert not between_the_swapped_cells(still=True)


@pytest.mark.parametrize("still", [False, True])
def test_moves_with_every_element_paint_and_end_as_the_resolver_says(view, still):
    view.reduced_motion, seen = still, Counter()
    view.resize(160, 200)
    for seed in range(30):
        game, dice, drawn = Game(random_level(seed, sides=(4, 6))), random.Random(seed), Counter()
        view.show_position(game.level, game.position)
        for _ in range(3):
            if not game.legal_swaps():
                break
            move = game.play(dice.choice(game.legal_swaps()))
            view.animate(move)
            while view.busy:
                view.advance(dice.uniform(0.05, 0.5))
                view.repaint()
            drawn += draws(game.level, move.waves)
            assert (view.position, view.drawn) == (game.position, drawn)
            seen.update(spread=len(move.spawned), reshuffle=move.reshuffled)
            for wave in move.waves:
                seen.update(blast.charge for blast in wave.blasts)
                seen.update(each.placed.element for each in wave.damage)
                seen.update(delivered=sum(fall.delivered for fall in wave.falls))
    assert len(+seen) == 11, seen
