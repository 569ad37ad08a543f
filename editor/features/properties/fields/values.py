"""The section of the Level panel with a level's values of the studio's own fields."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QToolButton, QWidget

from tilewright.editor.features.properties.section import CAPTION_WIDTH, Section, line
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.field_values import FieldEditor
from tilewright.engine.level import FieldValue, Level
from tilewright.levels.pack.studio_fields import StudioField, field_text, with_field

_WIDEST_CAPTION = 104
_SHOWN_TEXT = 200


class StudioFields(Section):
    title = "Studio fields"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editors: dict[str, FieldEditor] = {}
        self.resets: dict[str, QToolButton] = {}  # of undefined values too, which they remove
        self._rows: object = None
        self.note = widgets.label(role="muted", wrap=True)
        self.define = widgets.button("Define Fields…", lambda: bench.commands.run("pack.fields"))
        self.define.setFlat(True)
        self.form.addRow(self.note)
        self.form.addRow(line(self.define))
        self.define.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _defined(self) -> tuple[StudioField, ...] | None:
        """None for a level that is not in the open pack."""
        pack, row = self.bench.pack, self.bench.row_of(self.bench.document)
        return None if pack is None or row is None else pack.pack.fields

    def applies(self, level: Level) -> bool:
        return bool(level.fields or self._defined())

    def part(self, level: Level) -> object:
        return id(self.bench.document), level.fields, self._defined()

    def show_level(self, level: Level) -> None:
        defined = self._defined()
        names = {field.name for field in defined or ()}
        strays = {name: value for name, value in level.fields.items() if name not in names}
        if self._rows != (rows := (defined, repr(strays))):
            self._rows = rows
            self._build(defined or (), strays)
        for name, editor in self.editors.items():
            editor.set_value(level.fields.get(name))
            self.resets[name].setVisible(name in level.fields)
        self.note.setText(
            "Open its pack to edit these."
            if defined is None
            else f"The pack does not define {'this one' if len(strays) == 1 else 'these'}:"
        )
        self.form.setRowVisible(self.note, bool(strays))
        self.form.setRowVisible(self.form.rowCount() - 1, bool(strays) and defined is not None)

    def _build(self, defined: tuple[StudioField, ...], strays: dict[str, FieldValue]) -> None:
        if (focused := self.focusWidget()) is not None:
            focused.clearFocus()  # or it would move on, and scroll the panel
        for row in reversed(range(self.form.rowCount())):
            if (caption := self.form.itemAt(row, QFormLayout.ItemRole.LabelRole)) is not None:
                parts = caption, self.form.itemAt(row, QFormLayout.ItemRole.FieldRole)
                # Later, since it may be one of their own buttons that was clicked.
                for widget in [part.widget() for part in parts if part is not None]:
                    if widget is not None:
                        widget.hide()
                        widget.deleteLater()
                self.form.takeRow(row)
        self.editors, self.resets = {}, {}
        for row, field in enumerate(defined):
            editor = self.editors[field.name] = FieldEditor(field)
            self.field(editor.control, field.name)
            editor.changed.connect(partial(self._take, editor))
            back = f"Use the pack's default for {field.name}"
            self._insert(row, field.name, editor, "mdi6.restore", back)
        for row, (name, value) in enumerate(strays.items(), len(defined) + 1):
            shown = widgets.label(field_text(value)[:_SHOWN_TEXT], wrap=True)
            shown.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._insert(row, name, shown, "mdi6.close", f"Remove the value of {name}")
        self._chain()

    def _insert(self, row: int, name: str, control: QWidget, icon: str, deed: str) -> None:
        one_line = " ".join(name.split())
        shown = widgets.fitted(self.fontMetrics(), one_line, _WIDEST_CAPTION)
        caption = widgets.label(shown, "muted")
        caption.setMinimumWidth(CAPTION_WIDTH)
        caption.setToolTip(widgets.plain_tip(name))
        reset = self.resets[name] = widgets.icon_button(icon, deed, partial(self._reset, name))
        policy = reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        reset.setSizePolicy(policy)
        both = line(control, reset)
        both.setStretch(0, 1)
        both.setAlignment(reset, Qt.AlignmentFlag.AlignTop)
        holder = QWidget()
        holder.setLayout(both)
        caption.setFixedHeight(reset.sizeHint().height())
        self.form.insertRow(row, caption, holder)

    def _chain(self) -> None:
        """Tab would reach controls that are made late only after all the others."""
        last: QWidget = self.note
        for name, reset in self.resets.items():
            for widget in (*([self.editors[name].control] if name in self.editors else ()), reset):
                QWidget.setTabOrder(last, widget)
                last = widget

    def _take(self, editor: FieldEditor) -> None:
        name, value = editor.field.name, editor.value()
        self.edit(f"Set {name}", lambda level: with_field(level, name, value), editor)

    def _reset(self, name: str) -> None:
        if name in self.editors:
            self.editors[name].setFocus()
        self.edit(f"Clear {name}", lambda level: with_field(level, name, None))
