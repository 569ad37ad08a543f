"""Showing which levels use an element, and what a change would do to them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.rulebook import Fitted, Home
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.solver.wording import counted


class LevelList(QDialog):
    def __init__(self, parent: QWidget, title: str, text: str, lines: Sequence[str], verb: str):
        super().__init__(parent)
        self.setWindowTitle(title)
        self.levels = widgets.List()
        self.levels.setUniformItemSizes(True)
        self.levels.setAccessibleName("Levels")
        self.levels.addItems(list(lines))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        stack = QVBoxLayout(self)
        for part in (widgets.label(text, wrap=True), self.levels, buttons):
            stack.addWidget(part)
        self.resize(480, 300)

    def ask(self) -> bool:
        try:
            return bool(self.exec())
        finally:
            self.deleteLater()


def choose(parent: QWidget, text: str, titles: Sequence[str]) -> int | None:
    dialog = LevelList(parent, counted(len(titles), "Level"), text, titles, "Open")
    dialog.levels.setCurrentRow(0)
    dialog.levels.itemActivated.connect(dialog.accept)
    return dialog.levels.currentRow() if dialog.ask() else None


def agree(parent: QWidget, text: str, verb: str, fitted: Fitted) -> bool:
    once = {  # a level that is open stands for its file
        (home.path or home) if isinstance(home, LevelDocument) else home: _line(home, *step)
        for home, step in reversed(fitted.items())
    }
    title = f"This Changes {counted(len(once), 'Level')}"
    lines = list(reversed(once.values()))
    return LevelList(parent, title, f"{text} Undo brings everything back.", lines, verb).ask()


def _line(home: Home, before: Level, after: Level) -> str:
    title = home.title if isinstance(home, LevelDocument) else before.name.strip() or home.stem
    stay = {one.order() for one in after.placed}
    lost = sum(one.order() not in stay for one in before.placed)
    altered = len(set(before.placed) - set(after.placed)) - lost
    dropped = len(before.objectives) - len(after.objectives)
    parts = [f"{lost} removed"] * bool(lost) + [f"{altered} changed"] * bool(altered)
    if gone := len(before.charges) - len(after.charges):
        parts.append(f"{counted(gone, 'charge')} removed")
    if gone := len(before.under(after.rulebook).rules.boosters) - len(after.rules.boosters):
        parts.append(f"{counted(gone, 'booster')} removed")
    parts += ["tiles change"] * (not parts and before.board != after.board)
    if before.supplies != after.supplies:
        gone = len(before.supplies) - len(after.supplies)
        parts.append(f"{gone} no longer dispensed" if gone else "supply changed")
    parts += ["makers make something else"] * (before.makes != after.makes)
    if before.objectives != after.objectives:
        parts.append(f"{counted(dropped, 'objective')} dropped" if dropped else "objective changed")
    return f"{title}: {', '.join(parts)}"
