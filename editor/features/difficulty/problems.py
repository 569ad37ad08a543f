"""Checks after each edit, and the Problems panel that lists what they find."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidgetItem

from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.jobs import Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.checks import Problem, Report, Severity, static_problems
from tilewright.solver.checks.report import PLAYS, with_plays

PANEL = "problems"
_CALM_MS = 120  # so that the list does not flicker during a drag
_ICONS = {Severity.ERROR: "mdi6.close-circle", Severity.WARNING: "mdi6.alert"}


class Checker(QObject):
    """What needs no play is reported first, even before the rules are compiled."""

    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.report = Report(())
        self.complete = False
        self._bench = bench
        self._checked: Level | None = None
        self._job = Latest(bench.jobs, self)
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._calm.timeout.connect(self._check)
        bench.level_changed.connect(self._follow)
        bench.document_changed.connect(self._check_another)

    def _subject(self) -> Level | None:
        """The level in front, without what no check looks at."""
        if (document := self._bench.document) is None:
            return None
        return replace(document.level, name="", notes="", target=None, certificate=None)

    def _follow(self) -> None:
        if self._subject() != self._checked:
            self._job.cancel()
            self._checked = None
            self._calm.start()
            if self.complete:
                self.complete = False
                self.changed.emit()

    def _check(self) -> None:
        self._calm.stop()
        self._job.cancel()
        level = self._checked = self._subject()
        if level is not None:
            self._job.start(
                "Checking",
                lambda _: static_problems(level),
                on_done=partial(self._play, level),
                needs_engine=False,
                quiet=True,
            )

    def _check_another(self) -> None:
        self._show(Report(()), complete=False)
        self._check()

    def _play(self, level: Level, found: list[Problem]) -> None:
        self._show(Report(tuple(found)), complete=False)
        self._job.start(
            "Checking",
            lambda watch: with_plays(level, found, PLAYS, watch),
            on_done=self._show,
            quiet=True,
        )

    def _show(self, report: Report, complete: bool = True) -> None:
        self.report, self.complete = report, complete
        count = len(report.problems)
        self._bench.panels.set_title(PANEL, f"Problems ({count})" if count else "Problems")
        self._bench.commands.refresh()
        self.changed.emit()


class ProblemsPanel(widgets.SentenceList):
    def __init__(self, bench: Workbench, checker: Checker) -> None:
        super().__init__("Problems")
        self._bench, self._checker = bench, checker
        self._problems: tuple[Problem, ...] = ()
        self.setMinimumHeight(40)
        self.verdict = QListWidgetItem(self)
        self.verdict.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.itemSelectionChanged.connect(self._show_cells)
        self.itemClicked.connect(self._show_cells)
        self.itemActivated.connect(self._show_cells)
        checker.changed.connect(self._refresh)
        self._refresh()

    def step(self, by: int) -> None:
        """Show the next problem, or the one before."""
        if self._problems:
            start = self.currentRow() if self.selectedItems() else min(0, -by)
            self.setCurrentRow((start + by) % len(self._problems))
            self._show_cells()

    def _refresh(self) -> None:
        report = self._checker.report
        if report.problems != self._problems:
            self.clearSelection()
            for _ in self._problems:
                self.takeItem(0)
            self._problems = report.problems
            for row, problem in enumerate(report.problems):
                icon = theme.icon(_ICONS[problem.severity], problem.severity.value)
                item = QListWidgetItem(icon, problem.message)
                item.setData(
                    Qt.ItemDataRole.AccessibleTextRole, f"{problem.severity}: {problem.message}"
                )
                self.insertItem(row, item)
        if not self._checker.complete:
            self._say("mdi6.timer-sand", "muted", "Checking…")
        elif report.problems:
            self._say("mdi6.information-outline", "muted", _verdict(report))
        else:
            self._say("mdi6.check-circle", "good", f"No problems. {_verdict(report)}")

    def _say(self, icon: str, tone: theme.Tone, text: str) -> None:
        self.verdict.setIcon(theme.icon(icon, tone))
        self.verdict.setText(text)
        self.verdict.setHidden(not text)

    def _show_cells(self) -> None:
        if (document := self._bench.document) and (selected := self.selectedItems()):
            problem = self._problems[self.row(selected[0])]
            cells = [cell for cell in problem.cells if cell in document.level]
            self._bench.service(Painting).show_cells(cells, problem.severity.value, problem.columns)


def _verdict(report: Report) -> str:
    """On dead boards, unless a problem has given it already."""
    swaps = wording.legal_moves(report.legal_swaps)
    told = report.trial is None or any(p.cause == str(report.trial) for p in report.problems)
    parts = [
        f"The opening has {swaps}." * bool(report.legal_swaps),
        str(report.trial) * (not told),
    ]
    return " ".join(filter(None, parts))
