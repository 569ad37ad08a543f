"""The refill queues as text, which is the quick way to write a long one."""

import re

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

from tilewright.editor.edits import set_queue
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui import art, widgets
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.level import Level
from tilewright.resources.sentences import some


class QueueDialog(QDialog):
    def __init__(self, document: LevelDocument, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        level = document.level
        self.setWindowTitle("Refill Queues")
        self.setMinimumWidth(480)
        self.fields = [QLineEdit(level.refill.queues.get(col, "")) for col in range(level.cols)]
        self.fault = widgets.label(role="error", wrap=True)
        form = QFormLayout()
        form.setVerticalSpacing(3)
        for col, field in enumerate(self.fields):
            field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            field.setAccessibleName(f"Queue of column {col + 1}")
            field.textChanged.connect(self._edited)
            form.addRow(f"c{col + 1}", field)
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
        layout.addLayout(form)
        layout.addWidget(self.fault)
        layout.addWidget(buttons)

    def open_at(self, column: int) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.open()
        self.fields[column].setFocus()
        self.fields[column].end(False)  # Qt selects it all, and typing would replace it

    def _edited(self) -> Level | None:
        """The level with these queues, or None, with the fault shown, if it cannot have them."""
        level, faults = self._document.level, []
        for col, field in enumerate(self.fields[: level.cols]):
            try:
                level = set_queue(level, col, re.sub(r"[\s,;]", "", field.text()).upper())
                widgets.set_role(field, None)
            except ValueError as fault:
                faults.append(f"c{col + 1}: {fault}")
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
