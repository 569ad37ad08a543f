from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tilewright.editor.ui.board import HeatMap, Highlight, Layer, SwapMarks
from tilewright.engine import Cell, Level, Position, Swap
from tilewright.engine.level import Charge, Refill

from support.board import click, drag, hold, hover, let_go, point, slot, wheel

LEVEL = Level(("RGBY", "GB.R", "BYRG"), moves=5, refill=Refill({1: "RGBRGBRGB"}))
Key = Qt.Key


@pytest.fixture
def asked(view):
    view.show_level(LEVEL)
    swaps = []
    view.swap_requested.connect(lambda swap: swaps.append(str(swap)))
    return swaps


def picture(view, cell):
    return view.grab(view.cell_rect(cell).toRect()).toImage()


def test_two_clicks_on_neighbours_ask_for_a_swap(view, asked):
    click(view, "r1c1", "r1c2")
    assert asked == ["r1c1-r1c2"]


def test_a_click_elsewhere_picks_afresh_and_a_second_on_the_same_cell_drops_it(view, asked):
    click(view, "r1c1", "r3c3", "r3c3", "r3c2")
    assert asked == []
    click(view, "r3c1")
    assert asked == ["r3c2-r3c1"]


def test_a_drag_asks_once_for_the_neighbour_in_its_direction(view, asked):
    drag(view, "r3c1", "r1c1", "r1c4")
    assert asked == ["r3c1-r2c1"]


def test_a_shaky_click_is_no_drag(view, asked):
    drag(view, "r1c1", point(view, "r1c1") + QPointF(4, 2))
    assert (asked, view.picker.picked) == ([], Cell(0, 0))


def test_no_swap_goes_into_a_hole_or_off_the_board(view, asked):
    drag(view, "r2c2", "r2c3")
    drag(view, "r3c4", point(view, "r3c4") + QPointF(0, 60))
    assert asked == []


def test_the_keyboard_swaps_with_a_pick_or_with_shift(view, asked):
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Space, Key.Key_Down):
        QTest.keyClick(view, key)  # the first arrow only shows the cursor
    QTest.keyClick(view, Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert asked == ["r1c2-r2c2", "r2c2-r2c1"]
    assert view.accessibleDescription() == "r2c1: green leaf"
    for key in (Key.Key_Return, Key.Key_Escape, Key.Key_Up):
        QTest.keyClick(view, key)
    assert len(asked) == 2


@pytest.mark.parametrize("covered", [False, True])
def test_a_locked_or_covered_board_takes_no_swap(view, asked, covered):
    view.accept_swaps = covered
    view.set_covered(covered, "Paused")
    click(view, "r1c1", "r1c2")
    drag(view, "r1c1", "r2c1")
    for key in (Key.Key_Space, Key.Key_Right):
        QTest.keyClick(view, key)
    assert asked == []


def test_a_covered_board_gives_nothing_away(view):
    view.set_covered(True, "Paused")
    view.show_level(LEVEL)
    first = view.grab().toImage()
    view.show_level(replace(LEVEL, board=("YYOO", "PP.O", "OPOP")))
    assert view.grab().toImage() == first


def test_zoom_keeps_the_cell_under_the_pointer_and_fit_comes_back(view):
    view.show_level(LEVEL)
    fitted, at = view.cell_rect(Cell(2, 3)), point(view, "r3c4")
    wheel(view, at, 3)
    assert view.cell_rect(Cell(2, 3)).width() > 1.6 * fitted.width()
    assert (point(view, "r3c4") - at).manhattanLength() < 3
    view.zoom_to_fit()
    assert view.cell_rect(Cell(2, 3)) == fitted


def test_the_middle_button_pans_but_cannot_lose_the_board(view):
    view.show_level(LEVEL)
    start, middle = point(view, "r1c1"), Qt.MouseButton.MiddleButton
    hold(view, start, middle)
    hover(view, start + QPointF(30, 20), middle)
    assert point(view, "r1c1") == start + QPointF(30, 20)
    hover(view, QPointF(5000, 5000), middle)
    let_go(view, start, middle)
    assert view.cell_rect(Cell(0, 0)).intersects(view.rect().toRectF())


def test_the_wheel_scrolls_a_long_queue_and_a_click_names_its_column(view, qtbot):
    view.show_level(LEVEL)
    lowest = point(view, slot(2, 1))
    wheel(view, lowest, 20)
    assert view.grid.at(lowest) == slot(2, 6)  # four of its nine show
    with qtbot.waitSignal(view.queue_clicked) as clicked:
        click(view, lowest)
    assert clicked.args == [1]


def test_a_queue_shows_what_is_left_of_it(view):
    view.show_level(LEVEL)
    second = picture(view, slot(2, 2))
    view.show_position(LEVEL, Position.painted(LEVEL), {Cell(0, 1): 3})
    assert picture(view, slot(2, 2)) == second
    view.show_position(LEVEL, Position.painted(LEVEL), {Cell(0, 1): 1})
    assert picture(view, slot(2, 2)) != second


@pytest.mark.parametrize(
    ("layer", "with_it"),
    [
        (Layer.FLOORS, {"jelly": {Cell(0, 0): 2}}),
        (Layer.CHARGES, {"charges": {Cell(0, 0): Charge.PRISM}}),
        (Layer.COVERS, {"locks": frozenset({Cell(0, 0)})}),
        (Layer.TILES, {"board": ("OGBY", *LEVEL.board[1:])}),
    ],
)
def test_a_hidden_layer_leaves_no_trace(view, layer, with_it):
    def looks_the_same():
        view.show_level(LEVEL)
        plain = view.grab().toImage()
        view.show_level(replace(LEVEL, **with_it))
        return view.grab().toImage() == plain

    assert not looks_the_same()
    view.hide_layers([layer])
    assert looks_the_same()


@pytest.mark.parametrize(
    "overlay",
    [
        Highlight({Cell(0, 0), Cell(9, 9)}, "error", columns=[1, 12]),
        SwapMarks([Swap.parse("r1c1-r1c2"), Swap.parse("r9c9-r9c8")]),
        SwapMarks([Swap.parse("r1c1-r2c1")], labels=["1"], weights=[1]),
        HeatMap({Cell(0, 0): 0, Cell(9, 9): 0}),
    ],
)
def test_an_overlay_marks_its_own_cells_until_it_is_removed(view, overlay):
    view.show_level(LEVEL)
    marked, other = picture(view, Cell(0, 0)), picture(view, Cell(2, 3))
    view.set_overlay("test", overlay)
    assert picture(view, Cell(0, 0)) != marked
    assert picture(view, Cell(2, 3)) == other
    view.set_overlay("test", None)
    assert picture(view, Cell(0, 0)) == marked
