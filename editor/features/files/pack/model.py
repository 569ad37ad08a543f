"""A pack's levels as a list. Only the rows on screen are ever read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tilewright.editor.features.files.pack.checking import Checks
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.documents.outline import Heading, Line, is_released
from tilewright.editor.ui import theme, widgets
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Concern
from tilewright.solver.campaign.plan_words import describe_episode
from tilewright.solver.campaign.rows import State, row_of
from tilewright.solver.campaign.verdict import OF_THE_STATE, may_be_broken, own_flags

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_STATES: dict[State, tuple[str, theme.Tone]] = {
    State.UNCERTIFIED: ("not balanced", "muted"),
    State.SCRIPTED: ("scripted", "muted"),
    State.RELEASED: ("released", "muted"),
    State.STALE: ("stale", "warning"),
    State.FRESH: ("bot wins", "good"),
}


class Summary(NamedTuple):
    title: str
    status: str = ""
    tone: theme.Tone = "muted"
    level: Level | None = None
    detail: str = ""
    brief: str = ""  # as much of the status as fits beside the title


def summarise(pack: PackDocument, row: int, checks: Checks | None = None) -> Summary:
    level, path = pack.peek(row), pack.path_at(row)
    if level is None:
        return Summary(path.stem)
    if isinstance(level, FileError):
        return Summary(path.stem, "cannot be read", "error", detail=str(level), brief="unreadable")
    document = pack.document_at(row)
    title = widgets.one_line(level.name.strip() or path.stem) + " •" * bool(
        document and document.modified
    )
    known = row_of(pack.pack, row, level, pack.bot)
    words, tone = _STATES[known.state]
    brief = "–" if known.state is State.UNCERTIFIED else words
    if known.state is State.FRESH and known.rate is not None:
        brief = wording.percent(known.rate.win_rate)
        words += f" {brief}"
    problems = checks.of(path.name, level) if checks and may_be_broken(known) else ()
    flags = own_flags(pack.pack, known, problems)
    said = OF_THE_STATE | ({Concern.OFF_TARGET} if known.retargeted else set())
    if told := [flag.concern for flag in flags if flag.concern not in said]:
        words, tone = told[0], "error" if told[0] is Concern.BROKEN else "warning"
        brief = words
    detail = [path.name, known.objectives, "Released" * bool(known.slot.released)]
    if known.target is not None:
        detail.append(f"Target: {wording.percent(known.target)} {known.slot.tier or ''}")
    detail += (wording.sentence(str(flag)) for flag in flags)
    status = f"{wording.budget(level, level.budget)}, {words}"
    return Summary(title, status, tone, level, "\n".join(filter(None, detail)), brief)


class PackModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pack: PackDocument | None = None
        self.checks: Checks | None = None
        self.files: list[str] = []
        self.lines: Sequence[Line] = ()
        self.places: dict[Line, int] = {}

    def show_pack(self, pack: PackDocument | None) -> None:
        if pack is not None and pack is not self.pack:
            pack.level_changed.connect(self._row_changed)
        self.beginResetModel()
        self.pack = pack
        self.files = [] if pack is None else [entry.file for entry in pack.pack.entries]
        self.lines = () if pack is None else pack.outline
        self.places = {line: place for place, line in enumerate(self.lines)}
        self.endResetModel()

    def summary(self, index: Index) -> Summary:
        if self.pack is None or len(self.files) != len(self.pack):
            return Summary("")
        if isinstance(line := self.lines[index.row()], Heading):
            pack = self.pack.pack
            about = wording.counted(len(line.span), "level")
            about += ", released" * is_released(pack, line.span)
            episode = pack.episode_named.get(line.name)
            detail = describe_episode(pack, episode) if episode else ""
            brief = "released" if is_released(pack, line.span) else str(len(line.span))
            return Summary(widgets.one_line(line.name), about, detail=detail, brief=brief)
        found = summarise(self.pack, line, self.checks)
        return found._replace(title=f"{line + 1}. {found.title}")

    def heading(self, index: Index) -> Heading | None:
        line = self.lines[index.row()] if index.isValid() else None
        return line if isinstance(line, Heading) else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        row = self.summary(index)
        if role == _Role.ToolTipRole:
            return widgets.plain_tip(f"{row.title}\n{row.status}\n{row.detail}")
        return f"{row.title}, {row.status}"

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.heading(index):
            return super().flags(index)
        moving = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | moving

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def _row_changed(self, row: int) -> None:
        if (index := self.index(self.places.get(row, -1))).isValid():
            self.dataChanged.emit(index, index)
