"""The lab's tab: the plan on the left, and on the right the curves over the tables."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.lab import policies
from tilewright.editor.features.lab.curve_plots import CurvePlots
from tilewright.editor.features.lab.plan_form import PlanForm
from tilewright.editor.features.lab.session import Session, experiments_folder
from tilewright.editor.features.lab.tables import ComparisonTab, RunsTab
from tilewright.editor.features.lab.tensorboard import TensorBoard
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.solver.learning.methods import LEARNERS, REFERENCES
from tilewright.solver.learning.results.comparison import Comparison
from tilewright.solver.learning.results.table import save_csv
from tilewright.solver.learning.runs import Run, State

_PLAN_WIDTH = 290


class LabView(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.session = Session(bench, self)
        self.plan, self.curves = PlanForm(bench), CurvePlots()
        self.runs, self.ranking = RunsTab(), ComparisonTab(bench)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.runs, "Runs")
        self.tabs.addTab(self.ranking, "Comparison")
        self.train, self.stop, self.resume = map(QPushButton, ("Train", "Stop", "Resume"))
        widgets.set_role(self.train, "primary")
        self.stop.setToolTip("Stop. Each run saves a checkpoint first.")
        self.resume.setToolTip("Go on with the unfinished runs, from their checkpoints.")
        self.new, self.open = QPushButton("New"), QPushButton("Open…")
        self.new.setToolTip("Put these runs aside, and begin a new experiment.")
        self.open.setToolTip("Open the folder of an experiment, from here or the command line.")
        self.along = widgets.DropDown()
        self.along.addItems(["By steps", "By minutes"])
        self.along.setAccessibleName("What the curves are plotted against")
        self._title, self._place = (
            widgets.short_label(role="heading"),
            widgets.short_label(role="muted"),
        )
        self._step = widgets.short_label(role="muted")
        self._progress = QProgressBar(maximum=1000, textVisible=False)
        self._progress.setFixedHeight(6)
        self._progress.setAccessibleName("Progress")
        self._tensorboard = TensorBoard(self)
        self._lay_out()
        self._connect()
        self._show()

    def closeEvent(self, event: QCloseEvent) -> None:
        job = self.session.job
        if job is not None and job.title == "Training" and not job.cancelled:
            text = "Closing the lab stops the training at a checkpoint, from which it can resume."
            if widgets.ask(self, "Stop training?", text, ["Stop and Close", "Cancel"]) == "Cancel":
                event.ignore()
                return
        self.session.stop()
        self._tensorboard.stop()

    def _lay_out(self) -> None:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self.plan)
        scroll.setFixedWidth(max(_PLAN_WIDTH, self.plan.minimumSizeHint().width()))
        buttons = QHBoxLayout()
        for button in (self.train, self.stop, self.resume):
            buttons.addWidget(button)
        left = QVBoxLayout()
        left.addWidget(scroll, 1)
        left.addWidget(self._step)
        left.addWidget(self._progress)
        left.addLayout(buttons)

        names = QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(self._title)
        names.addWidget(self._place)
        heading = QHBoxLayout()
        heading.addLayout(names, 1)
        for part in (self.along, self.new, self.open):
            heading.addWidget(part)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        splitter.addWidget(self.curves)
        splitter.addWidget(self.tabs)
        splitter.setSizes([1000, 1000])
        right = QVBoxLayout()
        right.addLayout(heading)
        right.addWidget(splitter, 1)

        whole = QHBoxLayout(self)
        whole.setContentsMargins(14, 12, 14, 12)
        whole.addLayout(left)
        whole.addSpacing(10)
        whole.addLayout(right, 1)

    def _connect(self) -> None:
        bench, session = self._bench, self.session
        session.changed.connect(self._show)
        session.switched.connect(self._offer_levels)
        session.progressed.connect(self._show_progress)
        session.trained.connect(self._compare)
        self.along.currentIndexChanged.connect(self._show)
        self.runs.selection_changed.connect(self._enable)
        bench.pack_changed.connect(self._enable)
        bench.closing.connect(self._tensorboard.stop)
        self._tensorboard.failed.connect(self._warn)
        for box in self.plan.methods.values():
            box.toggled.connect(self._enable)
        for button, run in (
            (self.train, self._train),
            (self.stop, session.stop),
            (self.resume, session.resume),
            (self.new, self._new),
            (self.open, self._open),
            (self.runs.watch, self._watch),
            (self.runs.rate, self._rate_pack),
            (self.runs.save, self._save_policy),
            (self.runs.tensorboard, self._show_tensorboard),
            (self.ranking.compare, self._compare),
            (self.ranking.picture, self._save_picture),
            (self.ranking.csv, self._save_csv),
        ):
            button.clicked.connect(run)

    def _show(self) -> None:
        session, experiment = self.session, self.session.experiment
        if experiment is None:
            self._title.setText("A new experiment")
            self._place.setText("Choose levels and methods, then press Train.")
        else:
            self._title.setText(f"{experiment.about}: reward by {experiment.reward}")
            self._place.setText(str(experiment.folder))
        self.curves.draw(session.reports, session.comparison, bool(self.along.currentIndex()))
        self.runs.show_reports(session.reports)
        self.ranking.show_comparison(session.comparison)
        self._progress.setVisible(session.job is not None)
        self._step.setVisible(session.job is not None)
        if session.job is not None and session.job.cancelled:
            self._step.setText("Stopping…")
        self._enable()

    def _offer_levels(self) -> None:
        """Levels that were just chosen for training stay chosen, as they may be edited next."""
        opened = self.session.experiment is not None
        self.plan.levels.offer_trained(opened, choose=self.session.job is None)
        self.ranking.levels.offer_trained(opened, choose=True)

    def _show_progress(self, share: float, step: str) -> None:
        self._progress.setValue(round(share * self._progress.maximum()))
        self._step.setText(f"{self.session.job.title if self.session.job else ''}: {step}")

    def _enable(self) -> None:
        session, trained = self.session, self._selected() is not None
        idle, opened = session.job is None, session.experiment is not None
        states = {report.state for report in session.reports}
        unfinished = bool(states - {State.FINISHED})
        ranked = session.comparison is not None and bool(session.comparison.standings)
        for button, enabled in (
            (self.train, idle and bool(self.plan.chosen(LEARNERS))),
            (self.stop, session.job is not None and not session.job.cancelled),
            (self.resume, idle and State.TRAINING not in states and unfinished),
            (self.new, idle and opened),
            (self.open, idle),
            (self.runs.watch, trained),
            (self.runs.rate, trained and self._bench.pack is not None),
            (self.runs.save, trained),
            (self.runs.tensorboard, opened),
            (self.ranking.compare, idle),
            (self.ranking.picture, ranked),
            (self.ranking.csv, ranked),
        ):
            button.setEnabled(enabled)

    def _selected(self) -> Run | None:
        """The selected run, if it has saved a policy."""
        report = self.runs.selected
        return report.run if report is not None and report.has_policy else None

    def _train(self) -> None:
        plan = self.plan
        self.tabs.setCurrentWidget(self.runs)
        methods, reward = plan.chosen(LEARNERS), plan.reward.currentData()
        self.session.train(plan.levels.loader(), reward, methods, plan.seeds.value(), plan.budget())

    def _compare(self) -> None:
        self.tabs.setCurrentWidget(self.ranking)
        references, episodes = self.plan.chosen(REFERENCES), self.ranking.episodes.value()
        self.session.compare(self.ranking.levels.loader(), references, episodes)

    def _new(self) -> None:
        self.session.show(None)

    def _open(self) -> None:
        start = experiments_folder() if experiments_folder().is_dir() else None
        if folder := widgets.choose_folder(self, "Open an Experiment", start):
            self.session.open(folder)

    def _watch(self) -> None:
        if (run := self._selected()) and (experiment := self.session.experiment):
            policies.watch(self._bench, run, self.ranking.levels.loader() or experiment.levels)

    def _rate_pack(self) -> None:
        if run := self._selected():
            policies.rate_pack(self._bench, run)

    def _save_policy(self) -> None:
        if run := self._selected():
            policies.save(self._bench, self, run)

    def _show_tensorboard(self) -> None:
        if self.session.experiment is not None:
            self._bench.notify("TensorBoard will open in your browser.")
            self._tensorboard.show(self.session.experiment.folder)

    def _warn(self, text: str) -> None:
        self._bench.notify(text, "warning")

    def _save_picture(self) -> None:
        self._export("comparison.png", "Pictures (*.png *.svg *.pdf)", _save_picture)

    def _save_csv(self) -> None:
        self._export("comparison.csv", "CSV (*.csv)", save_csv)

    def _export(self, name: str, kinds: str, save: Callable[[Comparison, Path], None]) -> None:
        bench, result = self._bench, self.session.comparison
        if result and (path := widgets.choose_save(self, "Export the Comparison", name, kinds)):
            bench.jobs.start(
                "Exporting the comparison",
                lambda _: save(result, path),
                on_done=lambda _: bench.notify(f"Saved {path.name}", "good"),
                needs_engine=False,
            )


def _save_picture(comparison: Comparison, path: Path) -> None:
    from tilewright.solver.learning.results.picture import save_picture  # Matplotlib loads slowly

    save_picture(comparison, path)
