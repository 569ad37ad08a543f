"""The ladder's rows, sorted and filtered. cells.py paints them."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tilewright.editor.ui import theme, widgets
from tilewright.levels.pack.tiers import Tier, Tiers
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Concern, Ladder
from tilewright.solver.campaign.rate import Rated, player_flags
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.campaign.verdict import state_flags
from tilewright.solver.checks import Problem, Severity, tally
from tilewright.solver.rating import Rating
from tilewright.solver.rating.words import explained, number

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_STATES = list(State)
_TOLD_ELSEWHERE = (Concern.STALE, Concern.UNCERTIFIED)


class Column(IntEnum):
    NUMBER = 0
    LEVEL = 1
    OBJECTIVES = 2
    BUDGET = 3
    TARGET = 4
    MEASURED = 5
    NOVICE = 6
    DIFFICULTY = 7
    CERTIFICATE = 8
    PROBLEMS = 9


_HEADINGS = {Column.NUMBER: "#", Column.MEASURED: "Bot win rate"}
_NOVICE_TIP = (
    "The novice bot's win rate with the same budget. Near 0%, the budget leaves a beginner no "
    "room: for gentler ones, choose a weaker bot in Settings."
)
_COLUMN_TIPS = {
    Column.NOVICE: _NOVICE_TIP,
    Column.DIFFICULTY: "How hard players would find it, from the crowd's plays. In a long pack "
    "only the levels on screen are rated, until you choose Rate.",
}


class Findings(NamedTuple):
    words: str = ""
    tone: theme.Tone = "muted"
    details: Sequence[str] = ()


class Show(NamedTuple):
    """A filter."""

    title: str
    keeps: Callable[["LadderModel", Row], object]


def _flagged(concern: Concern) -> Callable[["LadderModel", Row], bool]:
    return lambda model, row: any(
        f.concern is concern for f in model.ladder.flags.get(row.index, ())
    )


def _in_tier(tier: Tier) -> Show:
    return Show(tier.capitalize(), lambda model, row: model.tier_of(row) is tier)


def _is_due(row: Row) -> bool:
    return row.state in (State.STALE, State.UNCERTIFIED)


SHOWS = (
    Show("All levels", lambda *_: True),
    Show("Need attention", lambda model, row: _is_due(row) or model.findings(row).details),
    Show("Stale or uncertified", lambda _, row: _is_due(row)),
    Show("Errors or warnings", lambda model, row: row.error or model.problems_of(row)),
    Show("Not imported whole", lambda _, row: row.lost),
    Show("Off target", _flagged(Concern.OFF_TARGET)),
    Show("Inverted", _flagged(Concern.INVERTED)),
    Show("Spikes", _flagged(Concern.SPIKE)),
    Show("Near-duplicates", _flagged(Concern.DUPLICATE)),
    Show("Introduce an element", lambda model, row: row.index in model.ladder.introduced),
    *map(_in_tier, Tier),
)


class LadderModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ladder: Ladder = Ladder((), {}, {})
        self.overridden: frozenset[str] = frozenset()  # the files with a target of their own
        self.problems_of: Callable[[Row], Sequence[Problem] | None] = lambda _: None
        self.rating_of: Callable[[Row], Rated | None] = lambda _: None
        self.tiers = Tiers()
        self.rows: list[Row] = []  # as listed
        self._words: list[str] = []
        self._found: Sequence[Row] = ()  # the rows with those words
        self._show = SHOWS[0]
        self._column, self._descending = Column.NUMBER, False

    @property
    def in_order(self) -> bool:
        """Whether a row's place on screen says where it is in the pack, so it can be dragged."""
        return self._column is Column.NUMBER and not self._descending

    @property
    def filtered(self) -> bool:
        return bool(self._words) or self._show is not SHOWS[0]

    def show_ladder(self, ladder: Ladder, overridden: frozenset[str]) -> None:
        self.ladder, self.overridden = ladder, overridden
        self._search()

    def show_problems(self) -> None:
        if self._show is not SHOWS[0] or self._column is Column.PROBLEMS:
            self._arrange()
        else:
            self._repaint(Column.PROBLEMS)

    def show_ratings(self) -> None:
        if self._show is not SHOWS[0] or self._column in (Column.DIFFICULTY, Column.PROBLEMS):
            self._arrange()
        else:
            self._repaint(Column.DIFFICULTY)

    def rating(self, row: Row) -> Rating | None:
        rated = self.rating_of(row)
        return rated if isinstance(rated, Rating) else None

    def tier_of(self, row: Row) -> Tier | None:
        rating = self.rating(row)
        return self.tiers.of(rating.difficulty) if rating else None

    def set_filter(self, text: str, show: Show) -> None:
        self._words, self._show = text.casefold().split(), show
        self._search()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = Column(column), order is Qt.SortOrder.DescendingOrder
        self._arrange()

    def findings(self, row: Row) -> Findings:
        if row.level is None:
            return Findings(row.error, "error", [row.error])
        problems = self.problems_of(row) or ()
        broken = any(problem.severity is Severity.ERROR for problem in problems)
        flags = [
            flag
            for flag in self.ladder.flags.get(row.index, ())
            if flag.concern not in _TOLD_ELSEWHERE
            and not (broken and flag.concern is Concern.BROKEN)
        ]
        flags += player_flags(row, None if broken else self.rating_of(row))
        if not (problems or flags or row.lost):
            return Findings()
        words = [f"lost {', '.join(row.lost)}"] * bool(row.lost)
        words += [tally(problems)] * bool(problems) + [flag.concern.value for flag in flags]
        details = [problem.message for problem in problems]
        details += [wording.sentence(str(flag)) for flag in flags]
        return Findings(", ".join(words), "error" if broken else "warning", details)

    def text(self, row: Row, column: Column) -> str:
        match column:
            case Column.NUMBER:
                return str(row.number)
            case Column.LEVEL:
                return " ".join(row.name.split())
            case Column.OBJECTIVES:
                return row.objectives
            case Column.BUDGET:
                return wording.budget(row.level, row.level.budget) if row.level else ""
            case Column.TARGET:
                return "" if row.target is None else wording.percent(row.target)
            case Column.MEASURED:
                return wording.rate(row.rate.win_rate, row.rate.interval) if row.rate else ""
            case Column.NOVICE:
                return "" if row.novice_rate is None else wording.percent(row.novice_rate)
            case Column.DIFFICULTY:
                rating = self.rating(row)
                return f"{number(rating)} {self.tier_of(row)}" if rating else ""
            case Column.CERTIFICATE:
                return row.state.value
            case Column.PROBLEMS:
                return self.findings(row).words

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        column, flags = Column(section), Qt.AlignmentFlag
        if role == _Role.TextAlignmentRole:
            return flags.AlignLeft | flags.AlignVCenter
        if role == _Role.ToolTipRole and column in _COLUMN_TIPS:
            return widgets.plain_tip(_COLUMN_TIPS[column])
        return _HEADINGS.get(column, column.name.title()) if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self.text(self.rows[index.row()], Column(index.column()))
        if role == _Role.ToolTipRole:
            return widgets.plain_tip(self._tip(self.rows[index.row()], Column(index.column())))
        return None

    def _tip(self, row: Row, column: Column) -> str:
        match column:
            case Column.LEVEL:
                notes = row.level.notes[:400] if row.level else ""
                new = ", ".join(self.ladder.introduced.get(row.index, ()))
                return "\n".join(filter(None, (row.name, row.file, new and f"New: {new}", notes)))
            case Column.OBJECTIVES:
                return row.objectives
            case Column.TARGET if row.file in self.overridden:
                return "This level's override, in place of the curve's target"
            case Column.MEASURED if row.rate:
                plays = wording.counted(row.rate.plays, "play")
                return f"With its 95% interval, on {plays}. The upright line is the target."
            case Column.NOVICE if row.novice_rate is not None:
                return _NOVICE_TIP
            case Column.DIFFICULTY if rated := self.rating_of(row):
                if isinstance(rated, str):
                    return wording.sentence(rated)
                return explained(rated, self.tiers)
            case Column.CERTIFICATE:
                return "\n".join(wording.sentence(flag.message) for flag in state_flags(row))
            case Column.PROBLEMS:
                return "\n".join(self.findings(row).details)
        return ""

    def _matches(self, row: Row) -> bool:
        text = f"{row.number} {row.name} {row.file} {row.objectives} {' '.join(row.elements)}"
        return all(map(text.casefold().__contains__, self._words))

    def _sort_key(self, row: Row) -> Any:
        match self._column:
            case Column.NUMBER:
                return row.index
            case Column.BUDGET:
                return row.level.moves_in(row.level.budget) if row.level else 0
            case Column.TARGET:
                return row.target or 0
            case Column.MEASURED:
                return row.rate.win_rate if row.rate else -1
            case Column.NOVICE:
                return -1 if row.novice_rate is None else row.novice_rate
            case Column.DIFFICULTY:
                return rating.difficulty if (rating := self.rating(row)) else -math.inf
            case Column.CERTIFICATE:
                return _STATES.index(row.state)
            case Column.PROBLEMS:
                found = self.findings(row)
                return found.tone != "error", -len(found.details)
        return self.text(row, self._column).casefold()

    def _search(self) -> None:
        rows = self.ladder.rows
        self._found = list(filter(self._matches, rows)) if self._words else rows
        self._arrange()

    def _arrange(self) -> None:
        rows = list(self._found)
        if self._show is not SHOWS[0]:
            rows = [row for row in rows if self._show.keeps(self, row)]
        if not self.in_order:
            rows.sort(key=self._sort_key, reverse=self._descending)
        if [row.file for row in rows] == [row.file for row in self.rows]:
            self.rows = rows
            self._repaint(Column.NUMBER)
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def _repaint(self, first: Column) -> None:
        if self.rows:
            last = self.index(len(self.rows) - 1, Column.PROBLEMS)
            self.dataChanged.emit(self.index(0, first), last)
