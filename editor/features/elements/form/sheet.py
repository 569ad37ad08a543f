"""Rows of fields on cards. Each row has room under it to say what is wrong."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets import fields
from tilewright.editor.ui.widgets.layouts import Part, column, holder, row

Option = tuple[str, Any] | tuple[str, Any, QIcon]  # the words, and the value
_CAPTION_WIDTH = 104
_TYPING_MS = 350
_LONGEST_TEXT = 60
_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class Text(QLineEdit):
    """Reports what was typed once the typing pauses, and not for each letter."""

    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(maxLength=_LONGEST_TEXT)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._report)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self.flush)

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._report()

    def show_text(self, text: str, usual: str = "") -> None:
        self.setPlaceholderText(usual)
        if not self._pause.isActive() and self.text().strip() != text:
            self.setText(text)

    def _report(self) -> None:
        self.typed.emit(self.text().strip())


class Choice(widgets.DropDown):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(most_shown=16)
        self.setIconSize(QSize(20, 20))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(90)
        self.setFixedHeight(max(30, self.sizeHint().height()))  # with an icon or without
        self.values: list[Any] = []  # Qt would turn tuples into lists, and enums into text
        self.activated.connect(lambda index: self.chosen.emit(self.values[index]))

    def show_options(self, options: Iterable[Option], value: object) -> None:
        self.clear()
        self.values = []
        for words, each, *icon in options:
            self.addItem(next(iter(icon), QIcon()), words)
            self.values.append(each)
        self.setCurrentIndex(self.values.index(value) if value in self.values else -1)


class Sheet(fields.Form):
    def __init__(self) -> None:
        super().__init__()
        self.cards = QVBoxLayout(self)
        self.cards.setContentsMargins(0, 0, 6, 0)
        self.cards.setSpacing(8)
        self._form = QFormLayout()
        self._rows: dict[str, tuple[QFormLayout, QWidget, QLabel]] = {}

    def flush(self) -> None:
        """Take in what is half typed."""
        fields.commit_typing()
        for text in self.findChildren(Text):
            text.flush()

    def card(self, title: str) -> None:
        self._form = QFormLayout()
        self._form.setVerticalSpacing(6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        card = holder(column(widgets.label(title, "heading"), self._form), card=True)
        self.cards.addWidget(card)

    def add_row(self, name: str, caption: str | None, *parts: Part) -> None:
        """With no caption it takes the card's whole width."""
        line = row(*parts)
        for index, part in enumerate(parts):
            line.setStretch(index, int(part is None or isinstance(part, Choice | Text | QLayout)))
        fault = widgets.label(role="error", wrap=True)
        fault.hide()
        lines = column(line, fault)
        lines.setSpacing(2)
        field = holder(lines)
        if caption is None:
            self._form.addRow(field)
        else:
            words = widgets.label(caption, "muted")
            words.setMinimumWidth(_CAPTION_WIDTH)
            self._form.addRow(words, field)
        self._rows[name] = self._form, field, fault

    def show_rows(self, shown: Callable[[str], bool], faults: dict[str, str]) -> None:
        """A row that is at fault always shows, and a sheet with no row does not."""
        filled = []
        for name, (form, field, fault) in self._rows.items():
            fault.setText(faults.get(name, ""))
            fault.setVisible(name in faults)
            form.setRowVisible(field, visible := shown(name) or name in faults)
            filled.append(visible)
        self.setVisible(any(filled))

    def caption(self, name: str) -> QLabel:
        form, field, _ = self._rows[name]
        return cast(QLabel, form.labelForField(field))

    def set_caption(self, name: str, caption: str) -> None:
        self.caption(name).setText(caption)

    def text(self, name: str, take: Callable[[str], object], tip: str = "") -> Text:
        made = self.field(Text(), name, tip)
        made.typed.connect(take)
        return made

    def choice(self, name: str, take: Callable[[Any], object], tip: str = "") -> Choice:
        made = self.field(Choice(), name, tip)
        made.chosen.connect(take)
        return made

    def number(
        self, name: str, low: int, high: int, take: Callable[[int], object], tip: str = ""
    ) -> QSpinBox:
        made = self.field(fields.spin(name, low, high, low), name, tip)
        made.setFixedWidth(58 if high < 1000 else 88)
        made.valueChanged.connect(take)
        return made

    def switch(self, words: str, take: Callable[[bool], object], tip: str = "") -> QCheckBox:
        made = self.field(QCheckBox(words), words, tip)
        made.clicked.connect(lambda: take(made.isChecked()))
        return made

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier and isinstance(
                watched, Text
            ):
                watched.flush()
            return any(map(event.matches, _UNDOING))  # Undo belongs to the rulebook's history
        return super().eventFilter(watched, event)


def show_number(box: QSpinBox, value: int, most: int | None = None) -> None:
    box.blockSignals(True)
    if most is not None:
        box.setMaximum(max(most, value))
    if box.value() != value:
        box.setValue(value)
    box.blockSignals(False)
