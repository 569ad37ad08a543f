"""One field while it is being defined, and the form that edits it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidgetItem, QWidget

from tilewright.editor.features.properties.fields.ordered import OrderedList
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.field_values import FieldEditor
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column, holder
from tilewright.engine.level import FieldValue
from tilewright.levels.pack.studio_fields import (
    MAX_CHOICES,
    MAX_NAME,
    FieldType,
    Redefinition,
    StudioField,
    as_choices,
    converted,
)
from tilewright.solver.wording import counted

_WAS = Qt.ItemDataRole.UserRole  # the value that levels have for a choice
_TYPES = list(FieldType)


@dataclass(eq=False)
class Draft:
    old: StudioField | None  # None for one that no level can have a value for
    name: str
    type: FieldType = FieldType.TEXT
    choices: list[tuple[str | None, str]] = field(default_factory=list)  # as it was, and as it is
    default: FieldValue | None = None  # as it was given, so that trying another type loses nothing

    @classmethod
    def of(cls, old: StudioField) -> "Draft":
        return cls(old, old.name, old.type, [(it, it) for it in old.choices], old.default)

    @property
    def defined(self) -> StudioField:
        choices = [name for _, name in self.choices if self.type is FieldType.CHOICE]
        made = StudioField(self.name, self.type, tuple(choices))
        return (
            made if self.default is None else replace(made, default=converted(self.default, made))
        )

    @property
    def change(self) -> Redefinition | None:
        chosen = self.choices if self.type is FieldType.CHOICE else []
        renamed = {was: name for was, name in chosen if was is not None and was != name}
        return Redefinition(self.old, self.defined, renamed) if self.old else None


class DraftForm(QWidget):
    edited = Signal()

    def __init__(self, values_of: Callable[[Draft], Sequence[FieldValue] | None]) -> None:
        """`values_of` gives the levels' values, once they have been read."""
        super().__init__()
        self._values_of = values_of
        self.draft = Draft(None, "")
        self.name = QLineEdit(maxLength=MAX_NAME)
        self.name.setAccessibleName("Name")
        self.name.textEdited.connect(self._rename)
        self.type = choice("Type", (it.capitalize() for it in _TYPES))
        self.type.activated.connect(self._retype)
        self.choices = OrderedList("Choice", MAX_CHOICES, self._add_choice)
        self.choices.list.setToolTip("Double-click or F2 renames a choice, in the levels too.")
        self.choices.edited.connect(self._take_choices)
        self.choices.list.itemChanged.connect(self._rename_choice)
        self.default = FieldEditor(self.draft.defined)
        self._default_place = column(self.default)
        self.usage = widgets.label(role="muted", wrap=True)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow("&Name", self.name)
        self._form.addRow("&Type", self.type)
        self._form.addRow("Choices", self.choices)
        self._form.addRow("Default", holder(self._default_place))
        self._form.addRow("", self.usage)

    def show_draft(self, draft: Draft) -> None:
        self.draft = draft
        self.name.setText(draft.name)
        self.type.setCurrentIndex(_TYPES.index(draft.type))
        self.choices.fill([_item(was, name) for was, name in draft.choices])
        self._form.setRowVisible(self.choices, draft.type is FieldType.CHOICE)
        self._show_default()
        self.show_usage()

    def show_usage(self) -> None:
        values, change = self._values_of(self.draft), self.draft.change
        lost = sum(change.carry(it) is None for it in values or ()) if change else 0
        said = f"Set in {counted(len(values), 'level')}." if values else ""
        self.usage.setText(f"{said} {lost:,} would lose the value." if lost else said)
        widgets.set_role(self.usage, "warning" if lost else "muted")

    def _show_default(self) -> None:
        defined, old = self.draft.defined, self.default
        self.default = FieldEditor(replace(defined, name="Default", default=None))
        self.default.set_value(False if defined.type is FieldType.FLAG else None)
        if defined.default is not None:
            self.default.set_value(defined.default)
        self.default.changed.connect(self._take_default)
        self._default_place.replaceWidget(old, self.default)
        old.hide()
        old.deleteLater()
        QWidget.setTabOrder(self.choices.remove, self.default.control)

    def _take_default(self) -> None:
        value = self.default.value()
        self.draft.default = None if value is False else value  # a flag is off unless it is set
        self.edited.emit()

    def _rename(self, name: str) -> None:
        self.draft.name = name.strip()
        self.edited.emit()

    def _retype(self, index: int) -> None:
        draft = self.draft
        draft.type = _TYPES[index]
        if draft.type is FieldType.CHOICE and not draft.choices:
            values = [*filter(None, [draft.default]), *(self._values_of(draft) or ())]
            draft.choices = [(it, it) for it in as_choices(values)]
        self.show_draft(draft)
        self.edited.emit()

    def _add_choice(self) -> None:
        self.choices.append(item := _item(None, ""))
        self.choices.list.setFocus()
        self.choices.list.editItem(item)

    def _rename_choice(self, item: QListWidgetItem) -> None:
        default = self.draft.defined.default
        if self.draft.choices[self.choices.list.row(item)][1] == default:
            self.draft.default = item.text().strip()
        self._take_choices()

    def _take_choices(self) -> None:
        self.draft.choices = [(it.data(_WAS), it.text().strip()) for it in self.choices.items]
        self._show_default()
        self.show_usage()
        self.edited.emit()


def _item(was: str | None, name: str) -> QListWidgetItem:
    item = QListWidgetItem(name)
    item.setData(_WAS, was)
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    return item
