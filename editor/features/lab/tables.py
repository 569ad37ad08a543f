"""The lab's two tabs: the runs, and their ranking."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QSpinBox,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.lab.level_choice import LevelChoice
from tilewright.editor.features.lab.plan_form import swatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.solver import wording
from tilewright.solver.learning.methods import EPISODES, Method
from tilewright.solver.learning.results.comparison import Comparison
from tilewright.solver.learning.results.table import text_rows
from tilewright.solver.learning.runs import Report, State

_COLUMN_GAP = 14


class Table(widgets.Tree):
    """Rows of text, each with its method's colour. The selection stays as they change."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._methods: Sequence[Method | None] = ()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        theme.changed().connect(self._colour)

    def show_rows(self, rows: Sequence[Sequence[str]], methods: Sequence[Method | None]) -> None:
        """The first row holds the headings."""
        self.setColumnCount(len(rows[0]))
        self.setHeaderLabels(rows[0])
        while self.topLevelItemCount() > len(methods):
            self.takeTopLevelItem(len(methods))
        for index, row in enumerate(rows[1:]):
            item = self.topLevelItem(index) or QTreeWidgetItem(self)
            for column, text in enumerate(row):
                item.setText(column, text)
            item.setToolTip(len(row) - 1, widgets.plain_tip(row[-1]))
        self._methods = methods
        self._colour()

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + _COLUMN_GAP

    def _colour(self) -> None:
        for index, method in enumerate(self._methods):
            if method is not None and (item := self.topLevelItem(index)):
                item.setIcon(0, swatch(method))


def _button(text: str, icon: str, tip: str) -> QPushButton:
    button = QPushButton(theme.icon(icon), text)
    button.setToolTip(tip)
    return button


def _lay_out(tab: QWidget, table: Table, left: list[QWidget], right: list[QWidget]) -> QVBoxLayout:
    row = QHBoxLayout()
    for part in left:
        row.addWidget(part)
    row.addStretch()
    for part in right:
        row.addWidget(part)
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 8, 0, 0)
    column.addLayout(row)
    column.addWidget(table, 1)
    return column


class RunsTab(QWidget):
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._reports: Sequence[Report] = ()
        self.table = Table("Runs")
        self.table.currentItemChanged.connect(self.selection_changed)
        self.watch = _button(
            "Watch", "mdi6.play-outline", "Watch it play the first of the comparison's levels."
        )
        self.rate = _button(
            "Rate the Pack", "mdi6.scale-balance", "Make this policy the open pack's bot."
        )
        self.save = _button("Save Policy…", "mdi6.content-save-outline", "Save a copy of its file.")
        self.tensorboard = _button("TensorBoard", "mdi6.open-in-new", "Open these runs there.")
        _lay_out(self, self.table, [self.watch, self.rate, self.save], [self.tensorboard])
        self.show_reports(())

    @property
    def selected(self) -> Report | None:
        row = self.table.currentIndex().row()
        return self._reports[row] if 0 <= row < len(self._reports) else None

    def show_reports(self, reports: Sequence[Report]) -> None:
        self._reports = reports
        headings = ["Method", "Seed", "Steps", "Minutes", "Reward", "Entropy", "State"]
        self.table.show_rows([headings, *map(_row, reports)], [r.run.method for r in reports])
        if self.selected is None and (first := self.table.topLevelItem(0)):
            self.table.setCurrentItem(first)


def _row(report: Report) -> list[str]:
    last, state = report.last, report.state.capitalize()
    figures = [f"{last.steps:,}", f"{last.seconds / 60:.1f}"]
    figures += [f"{last.reward:#.3g}", f"{last.entropy:.2f}"]
    if report.state is State.FAILED:
        state += f": {report.failure}"
    elif report.state in (State.TRAINING, State.STOPPED):
        state += f" at {wording.percent(report.spent)}"
    shown = figures if report.curve else [""] * len(figures)
    return [report.run.method.title, str(report.run.seed), *shown, state]


class ComparisonTab(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.table = Table("Comparison")
        self.levels = LevelChoice(bench, "Levels to compare on")
        self.episodes = QSpinBox(minimum=2, maximum=1_000_000, value=EPISODES, suffix=" episodes")
        self.episodes.setAccessibleName("Episodes")
        self.compare = _button("Compare", "mdi6.podium", "Rank the methods on fresh episodes.")
        self.picture = _button("Picture…", "mdi6.image-outline", "Save the ranking and curves.")
        self.csv = _button("CSV…", "mdi6.table", "Save the table.")
        self.note = widgets.label("", "muted", wrap=True)
        left: list[QWidget] = [self.levels, self.episodes, self.compare]
        _lay_out(self, self.table, left, [self.picture, self.csv]).addWidget(self.note)
        self.show_comparison(None)

    def show_comparison(self, comparison: Comparison | None) -> None:
        if comparison is None:
            self.table.show_rows([["Method", "Best action", "Sampled", "Verdict"]], [])
            self.note.setText("Compare ranks the trained policies and the ticked bots.")
        else:
            methods = [standing.entrant.method for standing in comparison.standings]
            self.table.show_rows(text_rows(comparison), methods)
            self.note.setText("\n".join([comparison.caption, *comparison.refusals]))
        widgets.set_role(self.note, "warning" if comparison and comparison.refusals else "muted")
