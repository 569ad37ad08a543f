"""What the sections of the Level panel share."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import Form
from tilewright.engine.level import Level
from tilewright.levels.level_file import validate

Edit = Callable[[Level], Level]
_Field = TypeVar("_Field", bound=QWidget)
CAPTION_WIDTH = 76
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Section(Form):
    """Shows part of the current level, and turns what is typed into edits of it."""

    title = ""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.form = QFormLayout(self)
        self.form.setContentsMargins(4, 0, 0, 8)
        self.form.setVerticalSpacing(5)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._shown: object = None
        self._showing = False
        # Successive values of one field are one undo step, each made from the level before them
        # all: a board stepped down to 5 rows and back to 8 loses nothing.
        self._run: tuple[Hashable, Level, Level] | None = None  # the field, before, latest
        self._merge = object()

    def applies(self, level: Level) -> bool:
        """If not, it is hidden with its heading."""
        return True

    def title_for(self, level: Level) -> str:
        return self.title

    def part(self, level: Level) -> object:
        """All that this section shows, so that painting need not refresh it."""
        raise NotImplementedError

    def show_level(self, level: Level) -> None:
        raise NotImplementedError

    def refresh(self, *, force: bool = False) -> None:
        if (document := self.bench.document) is None:
            return
        part = self.part(document.level)
        if force or part != self._shown:
            self._shown, self._showing = part, True
            try:
                self.show_level(document.level)
            finally:
                self._showing = False

    def edit(self, label: str, change: Edit, field: Hashable = None) -> None:
        """An edit that would leave the level invalid is refused, with the reason."""
        document = self.bench.document
        if self._showing or document is None:
            return
        run = self._run
        if field is None or run is None or run[0] != field or run[2] is not document.level:
            run, self._merge = (field, document.level, document.level), object()
        try:
            level = change(run[1])
            if problems := validate(level):
                raise ValueError(f"Not changed: {problems[0].cause}.")
        except ValueError as refusal:
            self.bench.notify(str(refusal), "warning")
            self.refresh(force=True)
            return
        document.edit(label, level, self._merge)
        self._run = field, run[1], document.level

    def add_row(self, caption: str, *fields: QWidget | str) -> QHBoxLayout:
        """Fields side by side, with words between them."""
        row = line(*fields)
        name = widgets.label(caption, "muted")
        name.setMinimumWidth(CAPTION_WIDTH)
        self.form.addRow(name, row)
        return row

    def number(
        self, name: str, low: int, high: int, change: Callable[[Level, int], Level], tip: str = ""
    ) -> QSpinBox:
        box = self.field(QSpinBox(minimum=low, maximum=high), name, tip)
        box.valueChanged.connect(lambda value: self._set(box, change, value))
        return shrinkable(box)

    def decimal(
        self,
        name: str,
        low: float,
        high: float,
        change: Callable[[Level, float], Level],
        tip: str = "",
    ) -> QDoubleSpinBox:
        box = self.field(_Decimal(minimum=low, maximum=high), name, tip)
        box.valueChanged.connect(lambda value: self._set(box, change, round(value, 2)))
        return shrinkable(box)

    def switch(self, text: str, change: Callable[[Level, bool], Level], tip: str = "") -> QCheckBox:
        box = self.field(QCheckBox(text), text, tip)
        box.clicked.connect(
            lambda on: self.edit(
                f"{box.accessibleName()}: {'on' if on else 'off'}", lambda old: change(old, on)
            )
        )
        return box

    def choice(
        self, name: str, options: dict[str, str], change: Callable[[Level, str], Level]
    ) -> QComboBox:
        """`options` gives the words for each value."""
        box = self.field(widgets.DropDown(), name)
        for value, words in options.items():
            box.addItem(words, value)
        box.activated.connect(lambda: self._set(box, change, box.currentData()))
        return shrinkable(box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            self._run = None
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.ShortcutOverride:
            return _is_for_the_window(watched, event)
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            entered = event.key() in _ENTER and isinstance(watched, QLineEdit | QAbstractSpinBox)
            if entered:
                self.bench.commands.run("view.board")
            return entered
        return super().eventFilter(watched, event)

    def _set(self, box: QWidget, change: Callable[..., Level], value: object) -> None:
        self.edit(f"Set {box.accessibleName().lower()}", lambda old: change(old, value), box)


class _Decimal(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        whole, point, part = super().textFromValue(value).partition(self.locale().decimalPoint())
        return f"{whole}{point}{part.rstrip('0')}" if part.strip("0") else whole


def _is_for_the_window(field: QObject, key: QKeyEvent) -> bool:
    """Whether a key that a text field would take should be a shortcut instead."""
    if not key.text().isascii() and _ALT_GR in key.modifiers():
        key.accept()  # a letter typed with AltGr, which Windows reports as Ctrl+Alt
        return False
    # Undo belongs to the level's history, and a number has no use for letters.
    undoes = any(map(key.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    return undoes or (isinstance(field, QAbstractSpinBox) and key.text().isalpha())


def shrinkable(widget: _Field) -> _Field:
    """Qt would make room for the longest value that a field could hold."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    widget.setMinimumWidth(52)
    return widget


def line(*fields: QWidget | str) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(5)
    for field in fields:
        if isinstance(field, str):
            row.addWidget(widgets.label(field, "muted"))
        else:
            grows = field.sizePolicy().horizontalPolicy() is QSizePolicy.Policy.Ignored
            row.addWidget(field, int(grows))
    return row


def show_number(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Leaves alone a field that already says this, where someone may be typing."""
    if box.value() != value:
        box.setValue(value)  # type: ignore[arg-type]


def show_choice(box: QComboBox, value: str) -> None:
    box.setCurrentIndex(box.findData(value))


def show_words(field: QWidget, words: str, tip: str | None = None) -> None:
    """Name a field again, in words that come from the rulebook."""
    field.setAccessibleName(words)
    if isinstance(field, QCheckBox):
        field.setText(widgets.menu_text(words))
    if tip is not None:
        field.setToolTip(widgets.plain_tip(tip))
