"""The start page's offer of what a crash left. Nothing opens until it is chosen."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from tilewright.editor.features.files.recovery.autosave import Autosave
from tilewright.editor.features.files.recovery.drafts import Draft
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets


class RecoveryOffer(QFrame):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._autosave = bench.service(Autosave)
        widgets.set_role(self, "card")
        column = QVBoxLayout(self)
        heading = "Tilewright did not close properly. These unsaved edits were kept."
        column.addWidget(widgets.label(heading, "warning", wrap=True))
        self._rows = {file: self._row(file) for file in self._autosave.found}
        for row in self._rows.values():
            column.addWidget(row)
        self._autosave.found_changed.connect(self._refresh)
        self._refresh()

    def _row(self, file: Path) -> QWidget:
        found, row = self._autosave.found[file], QWidget()
        line = QHBoxLayout(row)
        line.setContentsMargins(0, 0, 0, 0)
        choices = {"Discard": partial(self._discard, file)}
        text = title = str(found)
        if isinstance(found, Draft):
            title = found.title
            text = f"{title}, {found.time:%d %b %H:%M} ({found.path or 'never saved'})"
            choices = {"Recover": partial(self._autosave.restore, file), **choices}
        line.addWidget(widgets.label(text, wrap=True), 1)
        for verb, run in choices.items():
            button = QPushButton(verb)
            button.setAccessibleName(f"{verb} {title}")
            widgets.set_role(button, "primary" if verb == "Recover" else None)
            button.clicked.connect(lambda _=False, run=run: run())
            line.addWidget(button)
        return row

    def _discard(self, file: Path) -> None:
        question = "Discard these unsaved edits for good?"
        if widgets.ask(self, "Discard Edits", question, ["Discard", "Cancel"]) == "Discard":
            self._autosave.discard(file)

    def _refresh(self) -> None:
        for file in self._rows.keys() - self._autosave.found.keys():
            self._rows.pop(file).hide()
        if not self._rows:
            self.hide()
