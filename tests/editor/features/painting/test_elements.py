"""Choosing, setting, painting and pasting a rulebook's own elements, in the real window."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tilewright.editor import edits
from tilewright.editor.edits.inks import SymbolInk
from tilewright.editor.features.elements.service import Elements
from tilewright.engine import Cell, Level
from tilewright.engine.elements import Element, Placed
from tilewright.engine.level import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC, MAX_ELEMENTS
from tilewright.levels import level_file
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path

from support.board import LEFT, click, drag, hover, pick, point, wheel
from support.window import wait_idle, wait_until

SAMPLE = Path(__file__).parents[3] / "data" / "formats" / "stamp-2.json"
SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier
GATE = Element(
    "gate", "block", group="Doors", hurt_by=["count"], until=Objective("collect", 9, "R")
)
RULES = catalogue().with_elements(GATE)
CUPBOARD = Placed("cupboard", Cell(0, 0), 8, size=(2, 2))


def show(easel, *placed, rulebook=RULES):
    easel.bench.open_level(place(Level(("?????",) * 4, 9, rulebook=rulebook), *placed))
    easel.bench.window.activateWindow()
    wait_until(easel.view.hasFocus)
    return easel.view


def find(easel, text):
    easel.keys("/")
    QTest.keyClicks(easel.bench.window.focusWidget(), text)
    easel.keys("Return")


def from_menu(widget, at, *path):
    """Open a context menu, and choose the entries that start with these words."""
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
    QApplication.sendEvent(widget, event)
    popup = menu = QApplication.activePopupWidget()
    for words in path:
        action = next(each for each in menu.actions() if each.text().startswith(words))
        menu = action.menu()
    popup.close()
    action.trigger()
    widget.window().activateWindow()
    wait_until(widget.window().isActiveWindow)


def test_an_element_is_found_set_by_keys_painted_and_picked_up_again(easel):
    view = show(easel)
    find(easel, "box col")
    easel.keys("+ N N")
    click(view, "r1c1")
    box = Placed("colour_box", Cell(0, 0), 2, "Y")
    assert easel.level.placed == (box,)
    find(easel, "statue")
    easel.keys("Alt+Right Alt+Up")
    click(view, "r3c3")
    assert easel.level.placed[1] == Placed("statue", Cell(2, 1), size=(2, 3))
    click(view, "r1c1", keys=ALT)
    click(view, "r1c5")
    assert replace(box, cell=Cell(0, 4)) in easel.level.placed


def test_the_strip_sets_hits_kind_and_count_by_mouse_and_wheel(easel):
    view, palette = show(easel), easel.painting.palette
    strip = easel.painting.page().settings
    QTest.mouseClick(palette.buttons["colour_box"], LEFT)
    assert [chip.isVisible() for chip in strip.hit_chips] == [True] * 3 + [False] * 2
    QTest.mouseClick(strip.hit_chips[2], LEFT)
    QTest.mouseClick(strip.kind_chips[3], LEFT)
    wheel(strip.kind_chips[0].parent(), QPointF(5, 5), 1)
    wheel(view, "r1c1", -1, keys=SHIFT)
    QTest.mouseClick(palette.buttons["gate"], LEFT)
    QTest.mouseClick(strip.counted, LEFT)
    pick("crates")
    strip.count.selectAll()
    QTest.keyClicks(strip.count, "4\r")
    click(view, "r1c2")
    QTest.mouseClick(palette.buttons["colour_box"], LEFT)
    click(view, "r1c1")
    assert easel.level.placed == (
        Placed("colour_box", Cell(0, 0), 2, "B"),
        Placed("gate", Cell(0, 1), until=Objective(Goal.CRATES, 4)),
    )


def test_a_painted_element_is_changed_and_removed_where_it_lies(easel):
    view = show(easel, CUPBOARD, Placed("padlock", Cell(1, 1)))
    where = point(view, "r2c2").toPoint()
    easel.keys("E")
    from_menu(view, where, "Padlock", "Remove")
    from_menu(view, where, "Cupboard", "Change")
    easel.keys("- - Alt+Down")
    assert easel.level.placed == (replace(CUPBOARD, hits=6, size=(3, 2)),)
    assert view.selection.area.size == (3, 2)
    assert easel.history == ["Erase padlock", "Change the cupboard", "Change the cupboard"]


def test_a_selection_takes_in_and_moves_the_whole_of_a_big_element(easel):
    view = show(easel, CUPBOARD)
    easel.keys("M")
    click(view, "r2c2")
    drag(view, "r2c2", "r3c5")
    assert easel.board == "????? ???@@ ???@@ ?????"
    easel.keys("Ctrl+Right")
    assert easel.level.placed == ()
    easel.keys("Ctrl+Left")
    assert easel.level.placed == (replace(CUPBOARD, cell=Cell(1, 3)),)


def test_a_ghost_shows_all_of_a_big_element_and_the_line_says_why_one_cannot_lie(easel):
    view = show(easel, Placed("stone", Cell(3, 4)))
    find(easel, "cupboard")
    far = view.cell_rect(Cell(1, 1)).toRect().adjusted(9, 9, -9, -9)
    before = view.grab(far).toImage()
    hover(view, "r1c1")
    assert view.grab(far).toImage() != before
    find(easel, "timer")
    hover(view, "r4c5")
    assert (
        easel.painting.page().line.words().note == "Timer can only be on a tile, and r4c5 has none"
    )


def test_no_key_shifts_when_a_kind_goes_or_an_element_comes(easel):
    show(easel)
    palette, document, hand = easel.painting.palette, easel.bench.document, easel.painting.hand
    egg = palette.buttons["egg"]
    from_menu(egg, egg.rect().center(), "Choose", "U")
    document.edit("Drop a kind", edits.set_kinds(easel.level, "RYGBP"))
    easel.bench.add_elements(document, [Element("acid", "piece", cargo=True, group="Doors")])
    assert palette.groups["Doors"].grid.buttons == [
        palette.buttons["gate"],
        palette.buttons["acid"],
    ]
    easel.view.setFocus()
    easel.keys("4 2")
    assert hand.kit.ink == SymbolInk("G")
    easel.keys("U")
    assert (hand.kit.ink.element, palette.buttons["egg"].key) == ("egg", "U")


def test_what_is_in_hand_follows_a_change_of_its_rules(easel):
    view = show(easel)
    find(easel, "gate")
    book = easel.bench.rulebooks.of(easel.bench.document)
    book.edit("Widen", lambda rules: rules.with_elements(replace(GATE, size=(1, 3))))
    click(view, "r1c2")
    assert easel.level.board[0] == "@@@??"
    easel.keys("Ctrl+Z")
    book.edit("Delete", lambda rules: rules.without("gate"))
    assert "gate" not in easel.painting.palette.buttons
    assert easel.painting.hand.kit.ink == SymbolInk("R")


def test_the_fullest_rulebook_is_searched_and_its_recent_ones_keep_their_places(easel):
    rocks = [Element(f"rock_{n}", "block", permanent=True) for n in range(MAX_ELEMENTS - 6)]
    show(easel, rulebook=CLASSIC.with_elements(*rocks))
    palette = easel.painting.palette
    for number in (300, 301, 302, 303, 304, 305, 300):
        palette.buttons[f"rock_{number}"].click()
    find(easel, "393")
    names = [button.accessibleName() for button in palette.recent.grid.buttons]
    assert names == [f"Rock {number}" for number in (300, 393, 302, 303, 304, 305)]
    assert not palette.buttons["rock_393"].visibleRegion().isEmpty()
    QTest.mouseClick(palette.groups["Blocks"].fold, LEFT)
    assert not palette.buttons["rock_393"].isVisible()


def test_the_palette_explains_an_element_and_leads_to_its_rules(easel, monkeypatch):
    opened = []
    monkeypatch.setattr(Elements, "open", lambda self, element=None: opened.append(element))
    show(easel, rulebook=RULES.with_elements(replace(GATE, name="<b>gate")))
    gate = easel.painting.palette.buttons["gate"]
    assert "&lt;b&gt;gate\nA block. It goes once 9 red hexagon" in gate.toolTip()
    from_menu(gate, gate.rect().center(), "Edit")
    easel.bench.service(Elements).asked_for_new.connect(lambda: opened.append("the templates"))
    QTest.mouseClick(easel.painting.palette.new, LEFT)
    assert opened == ["gate", "the templates"]


@pytest.mark.parametrize(
    ("answer", "board"), [("Add", "@@1??"), ("Leave Out", "??1??"), ("Cancel", "?????")]
)
def test_pasting_unknown_elements_offers_to_add_them(easel, dialogs, answer, board):
    show(easel, CUPBOARD, Placed("crate", Cell(0, 2)))
    easel.keys("Ctrl+C")
    easel.open()
    dialogs.answer(answer)
    easel.keys("Ctrl+V")
    assert "no cupboard" in dialogs.shown[-1][1]
    assert (easel.level.board[0], "cupboard" in easel.level.rulebook) == (board, answer == "Add")
    assert level_file.validate(easel.level) == []


def test_a_pasted_level_plays_by_the_rules_here_and_says_so(easel):
    show(easel, CUPBOARD)
    QGuiApplication.clipboard().setText(level_file.dumps(easel.level))
    small = replace(RULES["cupboard"], hits=2, size=(1, 1), points=50)
    show(easel, rulebook=CLASSIC.with_elements(small))
    easel.keys("Ctrl+V")
    assert easel.level.placed == (Placed("cupboard", Cell(0, 0), 2),)
    assert easel.notices == ["Here, cupboard has other rules, and those apply."]


def test_the_sample_stamp_brings_its_elements(easel, dialogs, home):
    (home / "data" / "stamps").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "data" / "stamps")
    view = easel.open()
    easel.painting.palette.shelf.reload()
    dialogs.answer("Add")
    easel.keys("T")
    click(view, "r1c2")
    assert easel.level.placed == (
        replace(CUPBOARD, hits=6),
        Placed("colour_box", Cell(0, 2), 2, "G"),
        Placed("egg", Cell(1, 2)),
    )


def test_a_level_pasted_whole_offers_its_elements_to_the_pack(bench, dialogs, tmp_path):
    level = Level(("???",) * 3, 9)
    level_file.save(level, tmp_path / "1.json")
    bench.open_path(tmp_path)
    wait_idle(bench)
    QGuiApplication.clipboard().setText(
        level_file.dumps(place(replace(level, rulebook=RULES), CUPBOARD))
    )
    dialogs.answer("Add")
    bench.commands.run("file.paste_level")
    wait_idle(bench)
    assert dialogs.shown[-1][1] == "The pack's rulebook has no cupboard. Add it?"
    assert load_rulebook(pack_rulebook_path(tmp_path))["cupboard"] == RULES["cupboard"]
    assert bench.document.level.rulebook.path == pack_rulebook_path(tmp_path)
