"""The selection, the clipboard, stamps and pictures, in the real window."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from tilewright.editor.features.painting import stamps
from tilewright.engine import Cell
from tilewright.engine.level import Charge
from tilewright.levels.errors import NewerVersion

from support.board import LEFT, click, drag, hover
from support.contents import Content, content

SAMPLE = Path(__file__).parents[3] / "data" / "formats" / "stamp-1.json"
BOARD = "RG???", "?????", "??1#?", "?????"
DRESSED = {"charges": {"r1c1": "row_beam"}, "jelly": ["20000"] + ["00000"] * 3, "locks": ["r1c1"]}


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


@pytest.fixture
def view(easel):
    """With the two tiles selected."""
    view = easel.open(*BOARD, **DRESSED)
    easel.keys("M")
    drag(view, "r1c1", "r1c2")
    return view


def test_a_moved_selection_takes_all_it_holds_and_spares_what_it_passes(easel, view):
    drag(view, "r1c1", "r2c2", "r3c3")
    assert easel.board == "????? ????? ??RG? ?????"
    drag(view, "r3c3", "r4c3")
    assert easel.board == "????? ????? ??1#? ??RG?"
    assert content(easel.level, Cell(3, 2)) == Content("R", Charge.ROW_BEAM, 2, True)
    assert easel.history == ["Move the selection"] * 2


def test_the_selection_follows_undo_and_redo(easel, view):
    drag(view, "r1c1", "r3c3")
    easel.keys("Ctrl+Z Ctrl+Down")
    assert easel.board == "????? RG??? ??1#? ?????"
    easel.keys("Ctrl+Right Ctrl+Right Ctrl+Down Ctrl+Down Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+Up")
    assert easel.board == "????? ??RG? ??1#? ?????"


def test_a_move_that_is_called_off_still_spares_what_the_selection_covers(easel, view):
    drag(view, "r1c1", "r3c3")
    QTest.mousePress(view, LEFT, pos=view.grid.rect(Cell(2, 2)).center().toPoint())
    hover(view, "r4c3")
    assert easel.board == "????? ????? ??1#? ??RG?"
    easel.keys("Esc")
    QTest.mouseRelease(view, LEFT)
    easel.keys("Ctrl+Up")
    assert easel.board == "????? ??RG? ??1#? ?????"


def test_a_selection_comes_back_whole_from_over_the_edge(easel, view):
    easel.keys("Ctrl+Left Ctrl+Left Ctrl+Left")
    assert easel.level.board[0] == "G????"
    easel.keys("Ctrl+Right")
    assert easel.level.board == BOARD


def test_ctrl_drags_a_copy(easel, view):
    drag(view, "r1c1", "r2c1", "r4c1", keys=Qt.KeyboardModifier.ControlModifier)
    assert easel.board == "RG??? ????? ??1#? RG???"


def test_flips_and_turns_act_on_the_selection_or_else_the_board(easel, view):
    easel.keys("X Z")
    assert easel.board == "G???? R???? ??1#? ?????"
    assert easel.level.charges == {Cell(1, 0): Charge.COLUMN_BEAM}
    easel.keys("Esc Y")
    assert easel.board == "????? ??1#? R???? G????"


def test_cut_and_paste_between_levels(easel, view, clipboard):
    easel.keys("Ctrl+X")
    assert (easel.level.board[0], easel.level.jelly, clipboard.text()) == ("?????", {}, "R G\n")
    other = easel.open(kinds="TVG")
    hover(other, "r2c5")
    easel.keys("Ctrl+V")
    assert (easel.board, easel.level.kinds) == ("????? ???RG ????? ?????", "TVGR")
    assert content(easel.level, Cell(1, 3)) == Content("R", Charge.ROW_BEAM, 2, True)
    assert easel.notices == ["New kinds: red hexagon."]


def test_text_is_pasted_and_the_board_grows_to_hold_it(easel, clipboard):
    easel.open("???", "???", "???")
    clipboard.setText("r\tg\t#\t2\r\ny\t*\t?\t.\r\n")
    easel.keys("Ctrl+V")
    assert (easel.board, easel.notices) == ("RG#2 Y*?. ????", ["The board grew to 3 × 4."])


@pytest.mark.parametrize("text", ["", "hello", "Dear all, the build is <b>broken</b>."])
def test_other_text_is_refused_with_a_reason(easel, clipboard, text):
    easel.open()
    clipboard.setText(text)
    easel.keys("Ctrl+V")
    assert easel.history == []
    assert easel.notices[0].startswith("Nothing was pasted. The clipboard")


def test_a_stamp_is_saved_turned_painted_and_deleted(easel, view, dialogs):
    dialogs.answer("a/b: <pair>")
    easel.keys("Shift+T Z")
    click(view, "r3c5")
    assert easel.board == "RG??? ????? ??1#R ????G"
    assert [stamp.name for stamp in stamps.load_all()[0].values()] == ["a/b: <pair>"]
    QTest.mouseClick(easel.painting.palette.shelf.delete, LEFT)
    assert stamps.load_all() == ({}, [])


def test_the_sample_stamp_opens_and_a_newer_one_is_left_out(easel, home):
    folder = home / "data" / "stamps"
    folder.mkdir(parents=True)
    shutil.copy(SAMPLE, folder)
    newer = json.dumps(json.loads(SAMPLE.read_bytes()) | {"format": stamps.FORMAT + 1})
    (folder / "newer.json").write_text(newer, encoding="utf-8")
    view, shelf = easel.open(), easel.painting.palette.shelf
    shelf.reload()
    easel.keys("T")
    click(view, "r1c1")
    assert easel.board == "R2??? .*??? ????? ?????"
    assert content(easel.level, Cell(0, 0)) == Content("R", Charge.BURST, 1, True)
    assert "newer Tilewright" in shelf.note.text()
    stamp = stamps.loads(SAMPLE.read_bytes(), SAMPLE)
    stamp.path.write_text(newer, encoding="utf-8")
    with pytest.raises(NewerVersion):
        stamps.save(stamp)


def test_the_board_is_copied_and_saved_as_a_picture(easel, dialogs, clipboard, tmp_path):
    easel.open(*BOARD)
    dialogs.answer(tmp_path / "b.png", tmp_path / "b.svg", tmp_path / "gone" / "b.png")
    easel.keys("Ctrl+Alt+C Ctrl+Alt+P Ctrl+Alt+P Ctrl+Alt+P")
    saved = QImage(str(tmp_path / "b.png"))
    assert saved.size() == clipboard.image().size()
    assert saved.pixelColor(61, 61).hue() in (*range(350, 360), *range(10))
    assert (tmp_path / "b.svg").read_text(encoding="utf-8").startswith("<svg")
    assert easel.notices[-1].startswith("The picture was not saved")
    assert easel.notices[-1].endswith("gone: this folder is not there")
