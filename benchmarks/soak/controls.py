"""Using a control at random, as a hand would."""

import random
from collections.abc import Iterator

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

# These leave the window: they quit, start training or name other machines.
BARRED = ("file.quit", "lab.", "cluster", "scheduler", "address")
WORDS = (
    *("", "Pond", "RG*", "<b>R&D</b>", "=1+1", "a/b\\c", "x" * 300),
    *("7", "0", "16", "99999999999", "easy, hard", "beam"),
)
_CLICKED = QAbstractButton, QAbstractItemView, QTabBar
_TYPED = QLineEdit, QPlainTextEdit
_STEPPED = QAbstractSpinBox, QComboBox, QSlider
_LEFT = Qt.MouseButton.LeftButton


def descendants(parent: QObject) -> Iterator[QObject]:
    """`findChildren` would make the window keep every object that it ever found."""
    for child in parent.children():
        yield child
        yield from descendants(child)


def is_barred(name: str) -> bool:
    return any(word in name.lower() for word in BARRED)


def controls_in(within: QWidget) -> list[QWidget]:
    kinds = (*_CLICKED, *_TYPED, *_STEPPED)
    found = (it for it in (within, *descendants(within)) if isinstance(it, kinds))
    return [
        it
        for it in found
        if it.isVisible() and it.isEnabled() and not is_barred(it.accessibleName())
    ]


def use(control: QWidget, chance: random.Random) -> None:
    if isinstance(control, _TYPED):
        control.selectAll()
        QTest.keyClicks(control, chance.choice(WORDS)[:40])
        if chance.random() < 0.3:
            QTest.keyClick(control, Qt.Key.Key_Tab)
    elif isinstance(control, QComboBox) and chance.random() < 0.5:
        control.showPopup()
    elif isinstance(control, _STEPPED):
        QTest.keyClick(control, chance.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))
    elif isinstance(control, QAbstractItemView):
        _use_list(control, chance)
    else:
        QTest.mouseClick(control, _LEFT, pos=_somewhere(control, chance))


def _use_list(view: QAbstractItemView, chance: random.Random) -> None:
    area, roll = view.viewport(), chance.random()
    at = _somewhere(area, chance)
    rows = 0 if isinstance(view, QHeaderView) or not view.model() else view.model().rowCount()
    if rows:  # most of a short list is blank
        view.scrollTo(item := view.model().index(chance.randrange(rows), 0))
        at.setY(view.visualRect(item).center().y())
    if roll < 0.15:
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.postEvent(area, QContextMenuEvent(reason, at, area.mapToGlobal(at)))
    elif roll < 0.3:
        QTest.mouseClick(area, _LEFT, Qt.KeyboardModifier.ShiftModifier, at)
    elif roll < 0.4:
        QTest.mouseDClick(area, _LEFT, pos=at)
    else:
        QTest.mouseClick(area, _LEFT, pos=at)


def _somewhere(widget: QWidget, chance: random.Random) -> QPoint:
    return QPoint(*(chance.randrange(max(side, 1)) for side in (widget.width(), widget.height())))
