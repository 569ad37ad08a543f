"""The codes are those that X11 gives under `setxkbmap fr` and `ru`."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tilewright.editor.edits.inks import SymbolInk
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.features.properties.basics import Basics
from tilewright.editor.ui.keys import AnyLayout, us_key

from support.window import pump
from support.workspace import SMALL

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems have other codes")
Held = Qt.KeyboardModifier


def pressed(text, code, held=Held.NoModifier):
    return QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), held, code, 0, 0, text)


@pytest.mark.parametrize(
    ("text", "code", "held", "meant"),
    [
        ("&", 10, Held.NoModifier, "1"),
        ("-", 15, Held.NoModifier, "6"),
        ("à", 19, Held.ControlModifier, "0"),
        (")", 20, Held.NoModifier, "-"),
        ("ы", 39, Held.ControlModifier, "S"),
        ("И", 56, Held.ShiftModifier, "B"),
        ("х", 34, Held.NoModifier, "["),
        (".", 61, Held.NoModifier, None),  # Turkish has no other key for it
        ("\u0e31", 29, Held.NoModifier, "Y"),  # a Thai vowel
        ("-", 15, Held.ControlModifier, None),  # zooms out
        ("a", 24, Held.NoModifier, None),  # AZERTY's A is A, though it is where Q would be
        ("ù", 48, Held.NoModifier, None),
        ("[", 14, Held.GroupSwitchModifier, None),
        ("!", 10, Held.ShiftModifier, None),
        (";", 52, Held.NoModifier, None),  # Dvorak
    ],
)
def test_a_key_stands_for_the_one_in_its_place(qapp, text, code, held, meant):
    assert us_key(pressed(text, code, held)) == meant


def test_such_keys_choose_tools_and_still_type(bench, qapp):
    layout, window = AnyLayout(qapp), bench.window.windowHandle()
    window.installEventFilter(layout)
    bench.open_level(SMALL, modified=False)
    pump()
    hand = bench.service(Painting).hand
    for key in (pressed("é", 11), pressed("к", 27)):
        QApplication.sendEvent(window, key)
    assert (hand.kit.ink, hand.kit.tool) == (SymbolInk("O"), Tool.RECTANGLE)
    (name := bench.panels.show("level").findChild(Basics).name).setFocus()
    for key in (pressed("é", 11), pressed("и", 56)):
        QApplication.sendEvent(window, key)
    assert (name.text(), hand.kit.tool) == ("éи", Tool.RECTANGLE)
    layout.deleteLater()
