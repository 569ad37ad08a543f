"""The tools, by mouse and by keyboard, in the real window."""

import random

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tilewright.editor.edits.inks import SymbolInk
from tilewright.editor.features.painting.panels.queue_dialog import QueueDialog
from tilewright.editor.features.painting.swatches import swatch_of
from tilewright.editor.ui.board import scenery
from tilewright.engine import Cell
from tilewright.engine.game import standing_runs
from tilewright.engine.level import Charge
from tilewright.levels.level_file import dumps, validate

from support.board import LEFT, RIGHT, click, drag, hold, hover, let_go, point, slot, wheel
from support.window import pump, wait_engine

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier
KEYS = (
    "B L R F E I M M 1 2 3 D H O A J C S G K X Y Z Del Esc Ctrl+A Ctrl+C Ctrl+X Ctrl+V "
    "Ctrl+Shift+V Shift+F Shift+X Shift+O Shift+R Shift+C Ctrl+Shift+Up Ctrl+Shift+Right "
    "Ctrl+Left Ctrl+Down Up Left Shift+Down Return Ctrl+3 Ctrl+5 Ctrl+Z"
)


def test_a_fast_drag_leaves_no_gaps_and_is_one_undo_step(easel):
    view = easel.open()
    drag(view, "r1c1", "r1c4", "r3c4")
    click(view, "r4c1")
    assert easel.board == "RRRR? ???R? ???R? R????"
    assert easel.history == ["Paint red hexagon"] * 2
    easel.keys("Ctrl+Z Ctrl+Z")
    assert easel.board == "????? ????? ????? ?????"


def test_every_ink_of_the_palette_paints(easel):
    view = easel.open()
    for swatch, button in easel.painting.palette.buttons.items():
        easel.keys("E")
        click(view, "r2c2")
        QTest.mouseClick(button, LEFT)
        click(view, "r2c2")
        hover(view, "r1c1")
        easel.keys("3")
        click(view, "r2c2", keys=ALT)
        assert swatch_of(easel.painting.hand.kit.ink) == swatch
        assert button.isChecked()


def test_keys_choose_inks_and_again_takes_the_next(easel):
    view = easel.open()
    for keys, cell in (("4", "r1c1"), ("A A", "r1c1"), ("J J J", "r1c1"), ("C C ]", "r1c2")):
        easel.keys(keys)
        click(view, cell)
    assert easel.level.board[0] == "G3???"
    assert easel.level.charges == {Cell(0, 0): Charge.COLUMN_BEAM}
    assert easel.level.jelly == {Cell(0, 0): 3}
    easel.keys("J")
    click(view, "r1c1", button=RIGHT)
    assert (easel.level.jelly, easel.level.board[0]) == ({}, "G3???")


def test_a_line_or_rectangle_follows_the_pointer_and_stops_at_the_edge(easel):
    view = easel.open()
    easel.keys("L")
    drag(view, "r1c1", "r1c5", "r3c3")
    assert easel.board == "R???? ?R??? ??R?? ?????"
    easel.keys("R H")
    drag(view, "r2c2", QPointF(5000, 5000), keys=SHIFT)
    assert easel.board == "R???? ?.... ?.R?. ?...."
    easel.keys("F 5")
    click(view, "r4c1")
    assert easel.board == "R???? B.... B.R?. B...."
    assert easel.history == ["Line of red hexagon", "Rectangle of hole", "Fill with blue square"]


def test_escape_takes_back_a_drag(easel):
    view = easel.open()
    click(view, "r4c5")
    hold(view, "r1c1")
    hover(view, "r1c3", LEFT)
    easel.keys("Esc")
    hover(view, "r2c3", LEFT)
    let_go(view, "r2c3")
    assert (easel.board, len(easel.history)) == ("????? ????? ????? ????R", 1)


def test_symmetry_repeats_strokes_and_queues(easel):
    view = easel.open()
    easel.keys("Shift+B")
    click(view, "r1c2", slot(1, 1))
    easel.keys("Shift+O 2")
    click(view, "r2c1")
    easel.keys("Shift+O 3")
    click(view, "r2c2")
    assert easel.board == "?R?R? OY??? ????O ?R?R?"
    assert easel.level.refill.queues == {0: "R", 4: "R"}


def test_the_pointer_previews_without_editing(easel):
    view = easel.open()
    easel.keys("Shift+X")

    def image_of_r2c1():
        return view.grab(view.cell_rect(Cell(1, 4)).toRect().adjusted(5, 5, -5, -5)).toImage()

    before = image_of_r2c1()
    hover(view, "r2c1")
    assert image_of_r2c1() != before
    assert (easel.history, easel.painting.page().line.words().status) == ([], "r2c1: dealt cell")


def test_the_board_holds_still_while_a_first_queue_is_drawn(easel):
    view = easel.open()
    start, end = point(view, slot(1, 1)), point(view, slot(5, 1))
    drag(view, start, end)
    assert easel.level.refill.queues == dict.fromkeys(range(5), "R")


def test_a_long_queue_scrolls_and_is_reached_from_play(easel):
    view = easel.open(refill={"queues": {"c2": "G" * 30}})
    wheel(view, slot(2, 1), 10)
    click(view, slot(2, 12))
    click(view, slot(2, 13), button=RIGHT)
    easel.painting.show_queue(1)
    easel.keys("O Return Up Return")
    assert easel.level.refill.queues == {1: "G" * 11 + "R" + "G" * 17 + "**"}


def test_queues_are_typed_and_a_wrong_letter_is_named(easel):
    view = easel.open(refill={"queues": {"c1": "G"}})
    easel.keys("Q")
    dialog = view.findChild(QueueDialog)
    QTest.keyClicks(dialog.fields[0], "r, x")
    QTest.keyClick(dialog.fields[0], Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert dialog.fault.text().startswith("c1: Piece 3 is 'X'")
    QTest.keyClick(dialog.fields[0], Qt.Key.Key_Backspace)
    QTest.keyClicks(dialog.fields[3], "**")
    QTest.keyClick(dialog.fields[0], Qt.Key.Key_Return)
    assert easel.level.refill.queues == {0: "GR", 3: "**"}


def test_a_level_is_painted_by_keyboard_alone(easel):
    view = easel.open()
    easel.keys("Right Space Down 2 R Return Right Right Down Return B 3 Down")
    QTest.keyPress(view, Qt.Key.Key_Space)
    easel.keys("Left Left")
    QTest.keyRelease(view, Qt.Key.Key_Space)
    assert easel.board == "?R??? ?OOO? ?OOO? ?YYY?"
    assert len(easel.history) == 3
    easel.keys("Del Up Shift+Up Shift+Left Ctrl+Up")
    assert easel.board == "?O??? ?OOO? ??OO? ??YY?"
    assert view.accessibleDescription() == "r2c1: dealt cell"


def test_rows_and_columns_come_and_go_at_the_pointer_or_the_rulers(easel):
    view = easel.open("RGB?", "GBR?", "BRG?", refill={"queues": {"c2": "Y"}})
    hover(view, "r1c2")
    easel.keys("Ctrl+Shift+Left")
    assert (easel.level.board[0], easel.level.refill.queues) == ("R?GB?", {2: "Y"})
    _, cols = scenery.ruler_rects(view.grid)
    click(view, QPointF(point(view, "r1c1").x(), cols.center().y()))
    click(view, QPointF(point(view, "r1c2").x(), cols.center().y()), keys=SHIFT)
    easel.keys("Shift+C")
    assert (easel.level.board[0], easel.level.refill.queues) == ("GB?", {0: "Y"})
    click(view, scenery.ruler_rects(view.grid)[0].center())
    easel.keys("Shift+R")
    assert (easel.level.rows, easel.notices) == (3, ["A board has 3 to 16 rows and columns."])


def test_an_insert_repeats_in_place(easel):
    hover(easel.open("RGB", "GBR", "BRG"), "r2c1")
    easel.keys("Ctrl+Shift+Down Ctrl+Shift+Down")
    assert easel.board == "RGB GBR ??? ??? BRG"


def test_a_hidden_layer_is_spared_and_comes_back_with_its_ink(easel):
    view = easel.open("RGB", "GBR", "BRG", jelly=["200", "000", "000"])
    easel.keys("Ctrl+3 E")
    click(view, "r1c1")
    assert (easel.level.board[0], easel.level.jelly) == ("?GB", {Cell(0, 0): 2})
    assert easel.painting.page().line.words().note == "Hidden: floors"
    easel.keys("J")
    assert not view.hidden


def test_deal_and_freeze_again_deals_another_opening_and_thaw_undoes_it(easel):
    easel.open("R????", "??#??", "?????", "?????")
    wait_engine(easel.bench)
    easel.keys("Ctrl+D")
    first = easel.board
    easel.keys("Ctrl+D")
    assert easel.board != first
    assert "?" not in first + easel.board
    assert (easel.board[0], standing_runs(easel.level)) == ("R", frozenset())
    easel.keys("Shift+D")
    assert easel.board == "????? ??#?? ????? ?????"


def test_the_legal_swaps_follow_each_edit(easel):
    view = easel.open("RRG", "OYR", "BPO")
    wait_engine(easel.bench)
    easel.keys("W")
    assert [str(swap) for swap in view.overlay("legal swaps").swaps] == ["r1c3-r2c3"]
    click(view, "r1c3")
    assert easel.painting.page().line.words().note == "A run stands"
    easel.keys("W")
    assert view.overlay("legal swaps") is None


def test_the_kind_in_hand_gives_way_in_a_level_without_it(easel):
    easel.open()
    easel.keys("6")
    easel.open(kinds="TVG")
    assert easel.painting.hand.kit.ink == SymbolInk("T")


def test_marked_cells_stay_until_the_next_edit(easel):
    view = easel.open()
    easel.painting.show_cells({Cell(1, 1)}, "error")
    assert view.overlay(view.SHOWN).cells == {Cell(1, 1)}
    click(view, "r1c1")
    assert view.overlay(view.SHOWN) is None


def test_undoing_any_session_restores_the_file_and_redoing_restores_the_result(easel):
    view, dice = easel.open(), random.Random(4)
    first = dumps(easel.level)
    for step in range(400):
        easel.keys(dice.choice(KEYS.split()))
        spots = [QPointF(dice.gauss(0.5, 0.15) * view.width(), dice.random() * view.height())]
        spots += [spots[0] + QPointF(dice.gauss(0, 60), dice.gauss(0, 60))]
        if step % 2:
            drag(view, *spots, button=dice.choice([LEFT, LEFT, LEFT, RIGHT]))
        assert validate(easel.level) == []
    pump()
    stack, last = easel.bench.document.undo_stack, dumps(easel.level)
    steps = stack.index()
    assert steps > 50
    stack.setIndex(0)
    assert dumps(easel.level) == first
    stack.setIndex(steps)
    assert dumps(easel.level) == last
