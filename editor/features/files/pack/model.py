"""A pack's levels as a list. Only the rows on screen are ever read."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.ui import theme, widgets
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.solver import wording
from tilewright.solver.campaign.rows import State, row_of

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_STATES: dict[State, tuple[str, theme.Tone]] = {
    State.UNCERTIFIED: ("not balanced", "muted"),
    State.SCRIPTED: ("scripted", "muted"),
    State.STALE: ("stale", "warning"),
    State.FRESH: ("bot wins", "good"),
}


class Summary(NamedTuple):
    title: str
    status: str = ""
    tone: theme.Tone = "muted"
    level: Level | None = None
    detail: str = ""


def summarise(pack: PackDocument, row: int) -> Summary:
    level, path = pack.peek(row), pack.path_at(row)
    if level is None:
        return Summary(path.stem)
    if isinstance(level, FileError):
        return Summary(path.stem, "cannot be read", "error", detail=str(level))
    document = pack.document_at(row)
    title = (level.name.strip() or path.stem) + " •" * bool(document and document.modified)
    known = row_of(pack.pack, row, level, pack.bot)
    words, tone = _STATES[known.state]
    if known.state is State.FRESH and known.rate is not None:
        words += f" {wording.percent(known.rate.win_rate)}"
    detail = [path.name, known.objectives]
    detail += [] if known.target is None else [f"Target: {wording.percent(known.target)}"]
    status = f"{wording.budget(level, level.budget)}, {words}"
    return Summary(title, status, tone, level, "\n".join(filter(None, detail)))


class PackModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pack: PackDocument | None = None
        self.files: list[str] = []

    def show_pack(self, pack: PackDocument | None) -> None:
        if pack is not None and pack is not self.pack:
            pack.level_changed.connect(self._row_changed)
        self.beginResetModel()
        self.pack = pack
        self.files = [] if pack is None else [entry.file for entry in pack.pack.entries]
        self.endResetModel()

    def summary(self, index: Index) -> Summary:
        if self.pack is None or index.row() >= len(self.pack):
            return Summary("")
        return summarise(self.pack, index.row())

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.files)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        row = self.summary(index)
        if role == _Role.ToolTipRole:
            return widgets.plain_tip(f"{row.title}\n{row.detail}")
        return f"{index.row() + 1}. {row.title}, {row.status}"

    def flags(self, index: Index) -> Qt.ItemFlag:
        moving = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | moving

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def _row_changed(self, row: int) -> None:
        if (index := self.index(row)).isValid():  # a pack that was closed may still be heard
            self.dataChanged.emit(index, index)
