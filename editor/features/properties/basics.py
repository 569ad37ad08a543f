"""A level's name, size and budget, and its notes."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton, QToolButton

from tilewright.editor import edits
from tilewright.editor.features.properties.section import Section, show_choice, show_number
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.losses import LossNote
from tilewright.engine.level import MAX_MOVES, MAX_SECONDS, MAX_SIDE, MIN_SIDE, Level
from tilewright.levels.pack.parts import Slot
from tilewright.solver import wording
from tilewright.solver.batch.holds import hold_of

LOCK_TIP = "Certify and Balance measure a locked budget, and never change it. You still can."


def with_unit(level: Level, unit: str) -> Level:
    """Moves for seconds or the reverse, at the pace that the level gives its bots."""
    if unit == level.unit:
        return level
    if unit == "moves":
        return replace(level, seconds=None, moves=min(level.moves_in(level.budget), MAX_MOVES))
    seconds = int(level.budget * level.rules.seconds_per_move)
    return replace(level, moves=None, seconds=min(max(seconds, 1), MAX_SECONDS))


def toggle_lock(bench: Workbench) -> None:
    if (document := bench.document) is not None:
        lock = not document.level.budget_locked
        label = "Lock the budget" if lock else "Unlock the budget"
        document.edit(label, replace(document.level, budget_locked=lock))


def slot_text(level: Level, slot: Slot) -> str:
    """What its pack asks of the level's budget, and whether it has shipped."""
    said = ["Released: bulk actions leave it as it is."] * bool(slot.released)
    if allowed := hold_of(replace(level, budget_locked=False), slot.budgets):
        span = f"{allowed[0]:,} to {wording.budget(level, allowed[-1])}"
        inside = level.budget in allowed
        said.append(f"The pack's range is {span}." if inside else f"Outside the pack's {span}.")
    return " ".join(said)


class Basics(Section):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.name = self.field(QLineEdit(placeholderText="Untitled"), "Name")
        self.name.textEdited.connect(
            lambda name: self.edit("Rename", lambda level: replace(level, name=name), "name")
        )
        self.rows = self.number(
            "Rows", MIN_SIDE, MAX_SIDE, lambda level, rows: edits.resize(level, rows, level.cols)
        )
        self.cols = self.number(
            "Columns", MIN_SIDE, MAX_SIDE, lambda level, cols: edits.resize(level, level.rows, cols)
        )
        self.budget = self.number(
            "Budget", 1, MAX_MOVES, Level.with_budget, "Balance measures this for you."
        )
        self.unit = self.choice("Limit", {"moves": "moves", "seconds": "seconds"}, with_unit)
        self.lock = self.field(QToolButton(), "Lock the budget")
        self.lock.setCheckable(True)
        self.lock.clicked.connect(lambda: toggle_lock(bench))
        self.slot = widgets.label(role="muted", wrap=True)
        self.add_row("Name", self.name)
        self.add_row("Size", self.rows, "rows", self.cols, "columns")
        self.add_row("Budget", self.budget, self.unit, self.lock)
        self.form.addRow(self.slot)

    def _slot(self) -> Slot:
        pack, row = self.bench.pack, self.bench.row_of(self.bench.document)
        return Slot() if pack is None or row is None else pack.pack.slot_of(row)

    def part(self, level: Level) -> object:
        budget = level.moves, level.seconds, level.budget_locked, level.rules.seconds_per_move
        return level.name, level.rows, level.cols, budget, self._slot()

    def show_level(self, level: Level) -> None:
        if self.name.text() != level.name:
            self.name.setText(level.name)
            self.name.setCursorPosition(0)
        show_number(self.rows, level.rows)
        show_number(self.cols, level.cols)
        show_number(self.budget, level.budget)
        show_choice(self.unit, level.unit)
        locked = level.budget_locked
        self.lock.setChecked(locked)
        self.lock.setIcon(
            theme.icon("mdi6.lock")
            if locked
            else theme.icon("mdi6.lock-open-variant-outline", "muted")
        )
        heading = "The budget is locked" if locked else "Lock the budget"
        self.lock.setToolTip(widgets.plain_tip(f"{heading}\n{LOCK_TIP}"))
        self.slot.setText(slot_text(level, self._slot()))
        self.form.setRowVisible(self.slot, bool(self.slot.text()))


class Losses(Section):
    title = "Not imported whole"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.note = LossNote()
        tip = "Stop saying this beside the level's ratings. Undo brings it back."
        self.dismiss = self.field(QPushButton("Dismiss"), "Dismiss the loss", tip)
        self.dismiss.clicked.connect(
            lambda: self.edit("Dismiss the loss", lambda level: replace(level, lost=()))
        )
        self.form.addRow(self.note)
        self.form.addRow(self.dismiss)

    def applies(self, level: Level) -> bool:
        return bool(level.lost)

    def part(self, level: Level) -> object:
        return level.lost

    def show_level(self, level: Level) -> None:
        self.note.show_level(level)


class Notes(Section):
    title = "Notes"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.notes = self.field(QPlainTextEdit(tabChangesFocus=True), "Notes")
        self.notes.setPlaceholderText("The idea of this level")
        self.notes.setUndoRedoEnabled(False)
        self.notes.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 16)
        self.notes.textChanged.connect(self._typed)
        self.form.addRow(self.notes)

    def part(self, level: Level) -> object:
        return level.notes

    def show_level(self, level: Level) -> None:
        if self.notes.toPlainText() != level.notes:
            self.notes.setPlainText(level.notes)

    def _typed(self) -> None:
        notes = self.notes.toPlainText()
        self.edit("Edit the notes", lambda level: replace(level, notes=notes), "notes")
