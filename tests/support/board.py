"""Real mouse events on a board. A place is a cell, its name, or a point."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tilewright.engine import Cell

from support.window import wait_until

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_BUTTON, NO_KEY = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


def slot(column, number):
    """Both counted from 1, as the rulers show them."""
    return Cell(-number, column - 1)


def point(view, place):
    if isinstance(place, QPointF):
        return place
    return view.cell_rect(Cell.parse(place) if isinstance(place, str) else place).center()


def _send(view, kind, place, button, held, keys):
    at = point(view, place)
    QApplication.sendEvent(view, QMouseEvent(kind, at, view.mapToGlobal(at), button, held, keys))


def hover(view, place, held=NO_BUTTON, keys=NO_KEY):
    _send(view, QEvent.Type.MouseMove, place, NO_BUTTON, held, keys)


def hold(view, place, button=LEFT, keys=NO_KEY):
    _send(view, QEvent.Type.MouseButtonPress, place, button, button, keys)


def let_go(view, place, button=LEFT, keys=NO_KEY):
    _send(view, QEvent.Type.MouseButtonRelease, place, button, NO_BUTTON, keys)


def drag(view, *places, button=LEFT, keys=NO_KEY):
    hold(view, places[0], button, keys)
    for place in places[1:]:
        hover(view, place, button, keys)
    let_go(view, places[-1], button, keys)


def click(view, *places, button=LEFT, keys=NO_KEY):
    for place in places:
        drag(view, place, button=button, keys=keys)


def wheel(view, place, notches, keys=NO_KEY):
    at, none = point(view, place), QPointF().toPoint()
    turn = QPointF(0, 120 * notches).toPoint()
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, view.mapToGlobal(at), none, turn, NO_BUTTON, keys, phase, False)
    QApplication.sendEvent(view, event)


def pick(text):
    """Type in the picker that is open, and take its first match."""
    picker = QApplication.activePopupWidget()
    search, window = picker.search, picker.parentWidget().window()
    QTest.keyClicks(search, text)
    QTest.keyClick(search, Qt.Key.Key_Return)
    window.activateWindow()  # off screen, nothing gives the keys back after a popup
    wait_until(window.isActiveWindow)
