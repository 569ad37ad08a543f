"""Charges as data on the board: taps, the direction of a drag, and what each effect shows."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.ui.board.animation.reach import FLIGHT
from tilewright.editor.ui.board.animation.timing import WIND_UP, Timing
from tilewright.engine import Cell, Game, Level, Position
from tilewright.engine.presets import JELLY_GARDEN, MODERN, PRESETS, SAGA
from tilewright.resources.art import describe
from tilewright.resources.art.scene import figures

from support.board import click, drag, point

SPACE, RIGHT, ESCAPE = Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Escape


def laid(rulebook, **charges):
    """A 6x6 board with no run and no square, and these charges by cell."""
    board = tuple(("ROYGBP" * 3)[2 * row :][:6] for row in range(6))
    placed = {Cell.parse(cell): charge for cell, charge in charges.items()}
    return Level(board, 9, rulebook=rulebook, charges=placed)


def keys(view, *pressed):
    for key in pressed:
        QTest.keyClick(view, key)


@pytest.mark.parametrize(
    ("gesture", "asked"),
    [
        (lambda view: click(view, "r1c1"), ["r1c1"]),
        (lambda view: click(view, "r2c1", "r1c1"), ["r2c1-r1c1"]),
        (lambda view: click(view, "r5c5", "r1c1"), ["r1c1"]),
        (lambda view: drag(view, "r1c2", "r1c1"), ["r1c2-r1c1"]),
        (lambda view: drag(view, "r1c1", 2 * point(view, "r1c1") - point(view, "r2c1")), []),
        (lambda view: click(view, "r1c1", button=Qt.MouseButton.RightButton), []),
        (lambda view: click(view, "r6c6"), []),
        (lambda view: keys(view, SPACE, SPACE), ["r1c1"]),
        (lambda view: keys(view, SPACE, RIGHT), ["r1c1-r1c2"]),
        (lambda view: keys(view, SPACE, ESCAPE, SPACE), []),
    ],
)
def test_a_charge_is_tapped_unless_the_gesture_swaps_it_or_it_is_held(view, gesture, asked):
    level = laid(MODERN, r1c1="burst", r1c2="row_beam", r6c6="burst")
    view.show_level(replace(level, locks=frozenset({Cell(5, 5)})))
    moves = []
    view.swap_requested.connect(lambda swap: moves.append(str(swap)))
    gesture(view)
    assert moves == asked


def test_a_charge_with_no_kind_shows_and_is_told_without_a_tile():
    level = laid(MODERN, r1c1="burst")
    position = Position.painted(level)
    drawn = [each.sprite.name for each in figures(level, position) if each.cell == (0, 0)]
    assert [name.split("-")[:2] for name in drawn] == [["bomb", "piece"]]
    assert describe(level, position, Cell(0, 0)) == "bomb"


def first_wave(level, swap):
    wave = Game(level).play(swap).waves[0]
    return wave, Timing(level, wave)


def test_a_carried_rocket_clears_outwards_from_where_its_seeker_lands():
    wave, timing = first_wave(laid(MODERN, r1c1="propeller", r2c1="row_beam"), "r2c1-r1c1")
    (flight,) = wave.blasts[0].flights
    assert timing.at(Cell(0, 1)) < WIND_UP + FLIGHT == pytest.approx(timing.at(flight.target))
    row = sorted(flight.reached - {(0, 0), (0, 1), (1, 0)}, key=timing.at)
    away = [abs(cell.col - flight.target.col) for cell in row]
    assert len(row) >= 4 and away == sorted(away)


def test_turned_tiles_all_show_their_charges_before_any_of_them_fires():
    wave, timing = first_wave(laid(SAGA, r1c1="prism", r1c2="row_beam"), "r1c1-r1c2")
    turned = wave.blasts[0].turned
    assert len(turned) == 5  # the other oranges
    assert max(it.moment for it in timing.turnings.values()) < min(map(timing.at, turned))


def test_tiles_that_wait_are_turned_and_not_cleared():
    level = laid(JELLY_GARDEN, r1c1="prism", r1c2="burst")
    wave, timing = first_wave(level, "r1c1-r1c2")
    assert len(timing.turnings) == 6 and wave.cleared.isdisjoint(timing.turnings)


@pytest.mark.parametrize("preset", ["saga", "modern", "candy-kit", "jelly-garden"])
def test_a_presets_charges_and_pairs_paint_and_end_as_the_resolver_says(view, preset):
    book, dice, fired = PRESETS[preset], random.Random(1), set()
    view.resize(130, 150)
    for pair in dice.sample(book.pairs, 5):
        level = laid(book, r3c3=pair.first, r5c1=dice.choice(list(book.charges)))
        if pair.second:
            level = replace(level, charges={**level.charges, Cell(2, 3): pair.second})
        game = Game(level)
        view.reduced_motion = dice.random() < 0.2
        view.show_position(level, game.position)
        view.animate(move := game.play("r3c3-r3c4"))
        while view.busy:
            view.advance(dice.uniform(0.1, 0.4))
            view.repaint()
        assert view.position == game.position
        fired.add((move.waves[0].blasts[0].charge, move.waves[0].blasts[0].partner))
    assert len(fired) == 5
