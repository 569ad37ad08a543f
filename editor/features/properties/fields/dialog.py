"""The dialog that defines a pack's own fields."""

from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidgetItem, QSizePolicy

from tilewright.editor.features.properties.fields.draft import Draft, DraftForm
from tilewright.editor.features.properties.fields.ordered import OrderedList
from tilewright.editor.features.properties.fields.redefining import Found, finder, redefine
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.jobs import Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.engine.level import MAX_FIELDS, FieldValue
from tilewright.levels.errors import name_some, quote
from tilewright.levels.pack.studio_fields import (
    MAX_NAME,
    FieldType,
    Redefinition,
    StudioField,
    definition_faults,
    type_of,
)

_DRAFT = Qt.ItemDataRole.UserRole
_ICONS = {
    FieldType.NUMBER: "mdi6.numeric",
    FieldType.TEXT: "mdi6.format-text",
    FieldType.CHOICE: "mdi6.format-list-bulleted",
    FieldType.FLAG: "mdi6.checkbox-marked-outline",
}
_LEAD = "What your game needs to know of a level besides its board. Fields never affect play."
_EMPTY = "Add a field such as a music track, a reward in coins, or whether the level is a boss."


class FieldsDialog(QDialog):
    """OK makes one undoable edit of the pack and its levels."""

    def __init__(self, bench: Workbench, document: PackDocument) -> None:
        super().__init__(bench.window)
        self.setWindowTitle("Studio Fields")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._document, self._given = bench, document, document.pack.fields
        self._values: dict[str, list[FieldValue]] | None = None
        self.fields = OrderedList("Field", MAX_FIELDS, self._add)
        self.fields.setFixedWidth(230)
        self.form = DraftForm(self._values_of)
        self._empty = widgets.label(_EMPTY, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.strays = widgets.label(role="muted", wrap=True)
        self.adopt = widgets.button("Define Them", self._adopt)
        self.adopt.setAutoDefault(False)
        self._offer = holder(row(self.strays, self.adopt, grow=self.strays))
        self.fault = widgets.label(role="error", wrap=True)
        self.fault.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        card = holder(column(self.form, self._empty), card=True)
        body = row(self.fields, card, grow=card)
        foot = row(self.fault, buttons, grow=self.fault)
        layout = column(
            widgets.label(_LEAD, "muted", wrap=True), body, self._offer, foot, grow=body
        )
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.resize(680, 460)

        self.fields.list.currentItemChanged.connect(self._show_current)
        self.fields.edited.connect(self._follow)
        self.form.edited.connect(self._follow)
        self.fields.fill([_item(Draft.of(field)) for field in self._given])
        self._show_current(self.fields.list.currentItem())
        self._follow()
        (self.fields.list if self._given else self.fields.add).setFocus()
        bench.pack_changed.connect(self.reject)
        self._reading = Latest(bench.jobs, self)
        self.finished.connect(self._reading.cancel)
        self._reading.start(
            "Reading levels", finder(document), on_done=self._take, needs_engine=False, quiet=True
        )

    @property
    def drafts(self) -> list[Draft]:
        return [item.data(_DRAFT) for item in self.fields.items]

    def accept(self) -> None:
        if self._refuse():
            return
        changes = [change for draft in self.drafts if (change := draft.change)]
        kept = {change.old.name for change in changes}
        changes += [Redefinition(old, None) for old in self._given if old.name not in kept]
        fields = tuple(draft.defined for draft in self.drafts)
        if redefine(self, self._document, self._given, fields, changes):
            super().accept()

    def _refuse(self) -> bool:
        """Show the first field that is not ready, if there is one."""
        faults = [*definition_faults(draft.defined for draft in self.drafts)]
        for index, draft in enumerate(self.drafts):
            for name in draft.defined.choices:
                if not name or len(name) > MAX_NAME:
                    faults.append((index, f"a choice needs a name of 1 to {MAX_NAME} characters"))
        if self.drafts and self.form.default.fault:
            faults.append((self.fields.list.currentRow(), f"its default {self.form.default.fault}"))
        for index, cause in faults[:1]:
            self.fields.list.setCurrentRow(index)
            self.fault.setText(f"{self.drafts[index].name or 'Unnamed'}: {cause}.")
        return bool(faults)

    def _values_of(self, draft: Draft) -> list[FieldValue] | None:
        return self._values.get(draft.old.name, []) if self._values and draft.old else None

    def _take(self, found: Found) -> None:
        self._values = {}
        for values in found.values.values():
            for name, value in values.items():
                self._values.setdefault(name, []).append(value)
        self.form.show_usage()
        self._follow()

    def _undefined(self) -> list[str]:
        olds = [*self._given, *filter(None, (draft.old for draft in self.drafts))]
        known = {it.name for it in olds} | {draft.name for draft in self.drafts}
        names = [it for it in self._values or () if it not in known and 0 < len(it) <= MAX_NAME]
        return names[: MAX_FIELDS - len(self.drafts)]

    def _adopt(self) -> None:
        for name in self._undefined():
            field = StudioField(name, type_of((self._values or {})[name]))
            self.fields.append(_item(Draft.of(field)))

    def _add(self) -> None:
        taken = {draft.name.casefold() for draft in self.drafts}
        name = next(it for n in count(len(taken) + 1) if (it := f"field {n}") not in taken)
        self.fields.append(_item(Draft(None, name)))
        self.form.name.setFocus()
        self.form.name.selectAll()

    def _show_current(self, item: QListWidgetItem | None) -> None:
        self.form.setVisible(item is not None)
        self._empty.setVisible(item is None)
        if item is not None:
            self.form.show_draft(item.data(_DRAFT))

    def _follow(self) -> None:
        self.fault.clear()
        for item, draft in zip(self.fields.items, self.drafts, strict=True):
            item.setText(draft.name or "Unnamed")
            item.setIcon(theme.icon(_ICONS[draft.type], "muted"))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, str(draft.type))
        names = name_some([quote(it) for it in self._undefined()], 4)
        self.strays.setText(f"Levels also have values for {names}.")
        self._offer.setVisible(bool(names))


def _item(draft: Draft) -> QListWidgetItem:
    item = QListWidgetItem()
    item.setData(_DRAFT, draft)
    return item
