"""The ladder's rows, sorted and filtered. cells.py paints them."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tilewright.editor.features.campaign.table.search import Test, tests_of
from tilewright.editor.frame.documents.outline import Heading, Line, is_released, outline
from tilewright.editor.ui import theme, widgets
from tilewright.levels.pack import Pack
from tilewright.levels.pack.studio_fields import fields_text
from tilewright.levels.pack.tiers import Tier
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Concern, Ladder
from tilewright.solver.campaign.plan_words import describe_episode
from tilewright.solver.campaign.rate import Rated, player_flags
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.campaign.verdict import OF_THE_STATE, error_flags, state_flags
from tilewright.solver.checks import Problem, Severity, tally
from tilewright.solver.rating import Rating
from tilewright.solver.rating.words import explained, number

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_STATES = list(State)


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
    Show("Out of range", _flagged(Concern.OUT_OF_RANGE)),
    Show("Inverted", _flagged(Concern.INVERTED)),
    Show("Spikes", _flagged(Concern.SPIKE)),
    Show("Near-duplicates", _flagged(Concern.DUPLICATE)),
    Show("Budget locked", lambda _, row: row.level and row.level.budget_locked),
    Show("Released", lambda _, row: row.slot.released),
    Show("Not released", lambda _, row: not row.slot.released),
    Show("Changed since release", lambda _, row: row.change),
    Show("Introduce an element", lambda model, row: row.index in model.ladder.introduced),
    *map(_in_tier, Tier),
)


class LadderModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ladder: Ladder = Ladder((), {}, {})
        self.pack = Pack(Path(), "")  # the one that the ladder is of
        self._folded: Collection[str] = ()
        self.problems_of: Callable[[Row], Sequence[Problem] | None] = lambda _: None
        self.rating_of: Callable[[Row], Rated | None] = lambda _: None
        self.lines: Sequence[Line] = ()
        self.keys: list[str | Heading] = []  # each line's file, or its heading
        self._typed = ""
        self._tests: list[Test] = []
        self._found: Sequence[Row] = ()  # the rows with those words
        self._show = SHOWS[0]
        self._column, self._descending = Column.NUMBER, False

    @property
    def in_order(self) -> bool:
        """Whether a row's place on screen says where it is in the pack, so it can be dragged."""
        return self._column is Column.NUMBER and not self._descending

    @property
    def filtered(self) -> bool:
        return bool(self._tests) or self._show is not SHOWS[0]

    @property
    def rows(self) -> list[Row]:
        """As listed."""
        return self.rows_at(range(len(self.lines)))

    def rows_at(self, places: Iterable[int]) -> list[Row]:
        lines = (self.lines[place] for place in places)
        return [self.ladder.rows[line] for line in lines if not isinstance(line, Heading)]

    def at(self, place: int) -> Row | Heading:
        line = self.lines[place]
        return line if isinstance(line, Heading) else self.ladder.rows[line]

    def is_overridden(self, row: Row) -> bool:
        return self.pack.entries[row.index].target is not None

    def show_ladder(self, pack: Pack, ladder: Ladder, folded: Collection[str]) -> None:
        self.pack, self.ladder, self._folded = pack, ladder, folded
        self._search()

    def about(self, heading: Heading) -> str:
        """An episode's plan, and how its levels stand."""
        rows, pack = self.ladder.rows[heading.span.start : heading.span.stop], self.pack
        states = Counter(row.state for row in rows if _is_due(row))
        flagged = sum(map(self._is_flagged, rows))
        tally = [
            wording.counted(len(rows), "level"),
            *["released"] * is_released(pack, heading.span),
        ]
        tally += [
            f"{count:,} {what}" for what, count in (*states.items(), ("flagged", flagged)) if count
        ]
        return f"{', '.join(tally)} · {describe_episode(pack, pack.episode_named[heading.name])}"

    def _is_flagged(self, row: Row) -> bool:
        flags = (*self.ladder.flags.get(row.index, ()), *error_flags(self.problems_of(row) or ()))
        return any(flag.concern not in OF_THE_STATE for flag in flags)

    def show_problems(self) -> None:
        if self._show is not SHOWS[0] or self._column is Column.PROBLEMS:
            self._arrange()
        else:
            self._repaint(Column.NUMBER if self.pack.episodes else Column.PROBLEMS)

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
        return self.pack.tiers.of(rating.difficulty) if rating else None

    def set_filter(self, text: str, show: Show) -> None:
        self._typed, self._show = text, show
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
            if flag.concern not in OF_THE_STATE and not (broken and flag.concern is Concern.BROKEN)
        ]
        advice = player_flags(row, None if broken else self.rating_of(row))
        if not (problems or flags or advice or row.lost):
            return Findings()
        words = [f"lost {', '.join(row.lost)}"] * bool(row.lost)
        words += [tally(problems)] * bool(problems) + [it.concern.value for it in (*flags, *advice)]
        details = [problem.message for problem in problems]
        details += [wording.sentence(str(flag)) for flag in flags]
        details += [wording.sentence(f"advice: {flag.message}") for flag in advice]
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
        return 0 if parent.isValid() else len(self.lines)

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
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        row, column = self.at(index.row()), Column(index.column())
        if role == _Role.ToolTipRole:
            tip = self.about(row) if isinstance(row, Heading) else self._tip(row, column)
            return widgets.plain_tip(tip)
        if isinstance(row, Heading):
            return row.name if column is Column.LEVEL else ""
        return self.text(row, column)

    def _tip(self, row: Row, column: Column) -> str:
        match column:
            case Column.LEVEL:
                notes = row.level.notes[:400] if row.level else ""
                new = ", ".join(self.ladder.introduced.get(row.index, ()))
                own = fields_text(row.level, self.pack.fields) if row.level else ""
                return "\n".join(
                    filter(None, (row.name, row.file, new and f"New: {new}", own, notes))
                )
            case Column.OBJECTIVES:
                return row.objectives
            case Column.BUDGET if row.level and row.level.budget_locked:
                return "Locked: certifying measures this budget, and never changes it"
            case Column.BUDGET if row.slot.budgets:
                return f"Certifying keeps it within {row.slot.budgets}"
            case Column.TARGET if self.is_overridden(row):
                return "This level's override, in place of the curve's or the tier's target"
            case Column.MEASURED if row.rate:
                plays = wording.counted(row.rate.plays, "play")
                return f"With its 95% interval, on {plays}. The upright line is the target."
            case Column.NOVICE if row.novice_rate is not None:
                return _NOVICE_TIP
            case Column.DIFFICULTY if rated := self.rating_of(row):
                if isinstance(rated, str):
                    return wording.sentence(rated)
                return explained(rated, self.pack.tiers)
            case Column.CERTIFICATE:
                return "\n".join(wording.sentence(flag.message) for flag in state_flags(row))
            case Column.PROBLEMS:
                return "\n".join(self.findings(row).details)
        return ""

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
        self._tests = tests = tests_of(self._typed, self.pack.fields)
        rows = self.ladder.rows
        self._found = [row for row in rows if all(test(row) for test in tests)] if tests else rows
        self._arrange()

    def _arrange(self) -> None:
        rows = list(self._found)
        if self._show is not SHOWS[0]:
            rows = [row for row in rows if self._show.keeps(self, row)]
        if not self.in_order:
            rows.sort(key=self._sort_key, reverse=self._descending)
        lines: Sequence[Line] = [row.index for row in rows]
        if self.in_order and not self.filtered and len(rows) == len(self.pack.entries):
            lines = outline(self.pack, self._folded)
        files = [it if isinstance(it, Heading) else self.ladder.rows[it].file for it in lines]
        if files == self.keys:
            self.lines = lines
            self._repaint(Column.NUMBER)
        else:
            self.beginResetModel()
            self.lines, self.keys = lines, files
            self.endResetModel()

    def _repaint(self, first: Column) -> None:
        if self.lines:
            last = self.index(len(self.lines) - 1, Column.PROBLEMS)
            self.dataChanged.emit(self.index(0, first), last)
