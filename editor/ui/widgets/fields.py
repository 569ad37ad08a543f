"""Fields for numbers, rates and choices, each named for screen readers."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QSpinBox, QWidget

from tilewright.editor.ui.widgets.lists import DropDown
from tilewright.editor.ui.widgets.text import plain_tip

_Field = TypeVar("_Field", bound=QWidget)
USUAL_PLAYS = 1000
_PLAYS = (40, 200, 1000, 5000, 20_000)


class Form(QWidget):
    """Scrolling it does not edit the fields that pass under the pointer."""

    def field(self, widget: _Field, name: str, tip: str = "") -> _Field:
        widget.setAccessibleName(name)
        widget.setToolTip(plain_tip(tip))
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)
        return widget

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        wheel = event.type() == QEvent.Type.Wheel
        if wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def spin(name: str, least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    made = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    made.setKeyboardTracking(False)
    made.setValue(value)
    made.setAccessibleName(name)
    return made


def commit_typing() -> None:
    """A number counts once Enter or a change of focus ends it. A shortcut or tool does neither."""
    field = QApplication.focusWidget()
    if isinstance(field, QAbstractSpinBox) and not field.keyboardTracking():
        field.interpretText()


def choice(name: str, options: Iterable[str] = ()) -> QComboBox:
    made = DropDown()
    made.setAccessibleName(name)
    made.addItems(list(options))
    return made


class RateField(QSpinBox):
    def __init__(self, name: str, rate: float) -> None:
        super().__init__(minimum=1, maximum=99, suffix="%")
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        self._given = rate
        self.setValue(round(100 * rate))
        self._shown = self.value()

    def rate(self) -> float:
        """A pack's curve sets targets between whole percents, and those stand until changed."""
        return self._given if self.value() == self._shown else self.value() / 100


class PlaysField(DropDown):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Plays")
        for plays in _PLAYS:
            self.addItem(f"{plays:,} plays", plays)
        self.setCurrentIndex(self.findData(USUAL_PLAYS))

    def plays(self) -> int:
        return int(self.currentData())
