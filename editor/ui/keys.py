"""Shortcuts on keyboards whose keys do not type them: AZERTY's digits, or Cyrillic letters.

Such a key stands for the one in its place on a US keyboard. The text that it types is kept.
"""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_Modifier = Qt.KeyboardModifier
_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_SCAN_CODES = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
_X11_OFFSET = 8  # Wayland's too
_MAC_CODES = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K; ,/NM."))
_LAST_LATIN = 0x24F


def us_key(event: QKeyEvent) -> str | None:
    """The key that this one stands for, unless it stands for itself."""
    held, there = event.modifiers(), _place_of(event).strip()
    alt_gr = _Modifier.ControlModifier | _Modifier.AltModifier
    types_by_alt_gr = held & _Modifier.GroupSwitchModifier or (alt_gr in held and event.text())
    if not there or not 0 < event.key() <= sys.maxunicode:
        return None
    own = chr(event.key())
    if event.key() > _LAST_LATIN and unicodedata.category(own)[0] in "LM":
        return there
    if own == there or own.isdigit() or held & _Modifier.ShiftModifier or types_by_alt_gr:
        return None
    if there.isdigit():
        zooms = held & _Modifier.ControlModifier and own in "+-"
        return None if zooms else there
    return there if (there, own) == ("-", ")") else None  # AZERTY's own minus is its 6


def _place_of(event: QKeyEvent) -> str:
    if sys.platform == "darwin":  # where 0 is a key, and so is no sign of a made-up event
        return _MAC_CODES.get(event.nativeVirtualKey(), "") * event.spontaneous()
    return _SCAN_CODES.get(event.nativeScanCode() - _X11_OFFSET * (sys.platform != "win32"), "")


class AnyLayout(QObject):
    """Watches whichever window has the keyboard."""

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or (key := us_key(event)) is None:
            return False
        target = QApplication.focusWidget() or QApplication.activeWindow()
        if target is None or QApplication.activePopupWidget():
            return False
        if event.type() is not QEvent.Type.ShortcutOverride:
            same = event.modifiers(), event.text(), event.isAutoRepeat()
            QApplication.sendEvent(target, QKeyEvent(event.type(), ord(key), *same))
        event.accept()  # which keeps the key's own shortcut, if it has one, from going off
        return True
