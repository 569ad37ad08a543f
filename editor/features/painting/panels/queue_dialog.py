"""The refill queues as text, which is the quick way to write a long one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.edits.queues import Owner, name_owner, owners, queue_of, set_queue, typed
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.widgets import layouts
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.level import MAX_SIDE, Level
from tilewright.resources.sentences import some


class QueueDialog(QDialog):
    def __init__(self, document: LevelDocument, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        level = document.level
        self.setWindowTitle("Refill Queues")
        self.setMinimumWidth(480)
        points = () if level.flow == STRAIGHT else level.routes.spawns
        self._owners = list(dict.fromkeys([*points, *owners(level).values()]))
        self.fields = [QLineEdit(queue_of(level, owner)) for owner in self._owners]
        self.fault = widgets.label(role="error", wrap=True)
        form = QFormLayout()
        form.setVerticalSpacing(3)
        for owner, field in zip(self._owners, self.fields, strict=True):
            name = name_owner(owner)
            field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            field.setAccessibleName(f"Queue of {name}")
            field.textChanged.connect(self._edited)
            form.addRow(name, field)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._ok = buttons.button(standard.Ok)
        layout = QVBoxLayout(self)
        cargo = some(SUPPLIED, level.rulebook)
        hint = f"One letter a piece, and {CORE} for {cargo}. The first falls first."
        layout.addWidget(widgets.label(hint, "muted"))
        layout.addLayout(_legend(level))
        if len(self.fields) > MAX_SIDE:
            layout.addWidget(layouts.scrolled(layouts.holder(form), "Queues"), 1)
        else:
            layout.addLayout(form)
        layout.addWidget(self.fault)
        layout.addWidget(buttons)

    def open_at(self, owner: Owner | None) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.open()
        for field in self.fields[self._owners.index(owner) if owner in self._owners else 0 :][:1]:
            field.setFocus()
            field.end(False)  # Qt selects it all, and typing would replace it

    def _edited(self) -> Level | None:
        """The level with these queues, or None, with the fault shown, if it cannot have them."""
        level, faults = self._document.level, []
        for owner, field in zip(self._owners, self.fields, strict=True):
            try:
                level = set_queue(level, owner, typed(field.text()))
                widgets.set_role(field, None)
            except ValueError as fault:
                faults.append(f"{name_owner(owner)}: {fault}")
                widgets.set_role(field, "error")
        self.fault.setText(faults[0] if faults else "")
        self._ok.setEnabled(not faults)
        return None if faults else level

    def accept(self) -> None:
        if (level := self._edited()) is not None:
            self._document.edit("Edit the queues", level)
            super().accept()


def _legend(level: Level) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(3)
    for symbol in level.kinds + CORE:
        picture = QLabel()
        picture.setPixmap(art.piece_icon(level, symbol).pixmap(22, 22))
        row.addWidget(picture)
        row.addWidget(widgets.label(symbol))
        row.addSpacing(9)
    row.addStretch()
    return row
