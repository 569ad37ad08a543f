"""What changed since an earlier version of the pack."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from tilewright.editor.features.campaign.exports import first_lines
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.levels.pack import Pack
from tilewright.solver import wording
from tilewright.solver.campaign.diff import PLAYS, Change, Diff, Kind


def choose_earlier(parent: QWidget) -> Path | None:
    title, choices = "Compare with an Earlier Version", ["Exported Zip…", "Folder…", "Cancel"]
    answer = widgets.ask(parent, title, "Where is the earlier version?", choices)
    if answer == choices[0]:
        return next(iter(widgets.choose_open(parent, title, "Zip (*.zip)")), None)
    return widgets.choose_folder(parent, title) if answer == choices[1] else None


def _effect_tone(change: Change) -> str:
    return "muted" if change.effect is None or change.effect.noise else "warning"


_KIND_TONES = {Kind.ADDED: "good", Kind.REMOVED: "error"}
_COLUMNS = (
    Column[Change]("#", lambda one: str(one.row.number), lambda one: one.row.number, width=56),
    Column[Change]("Level", lambda one: one.row.name, width=170),
    Column[Change](
        "Change",
        lambda one: one.kind + ", released" * one.released,
        tone=lambda one: "error" if one.released else _KIND_TONES.get(one.kind),
        width=130,
    ),
    Column[Change]("What", lambda one: "; ".join(one.edits)),
    Column[Change](
        "Bot win rate",
        lambda one: str(one.effect or ""),
        lambda one: one.effect.difference if one.effect else 0,
        _effect_tone,
        width=390,
    ),
)


class ChangesView(QFrame):
    def __init__(self, bench: Workbench, earlier: Path, pack: Pack, found: Diff) -> None:
        super().__init__()
        widgets.set_role(self, "panel")
        self._bench, self._pack = bench, pack
        self.table = Table("Changed levels", _COLUMNS)
        self.table.show_rows(found.changes)
        self.table.on_activate(self._open)
        self.table.on_select(self._show_edits)
        self._edits = widgets.label(wrap=True)
        method = (
            f"Since {earlier}. Where play changed, {wording.bot(pack.bot)} played both versions "
            f"on the same {PLAYS:,} seeds."
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 12, 14, 12)
        column.addWidget(widgets.label(str(found), "title"))
        column.addWidget(widgets.label(method, "muted", wrap=True))
        if settings := [f"Pack {setting}" for setting in found.settings]:
            told = widgets.label(first_lines(settings), wrap=True)
            told.setToolTip(widgets.plain_tip("\n".join(settings)))
            column.addWidget(told)
        column.addWidget(self.table, 1)
        column.addWidget(self._edits)
        self.setFocusProxy(self.table)

    def _show_edits(self) -> None:
        change = self.table.selected()
        self._edits.setText("\n".join(change.edits) if change else "")

    def _open(self, change: Change) -> None:
        if change.kind is not Kind.REMOVED:
            self._bench.open_path(self._pack.folder / change.row.file)
