"""The open experiment and the work on it, apart from the widgets that show them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from tilewright.editor.features.lab.level_choice import Loader
from tilewright.editor.folders import data_dir
from tilewright.editor.frame.jobs import Job, JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.level import Level
from tilewright.solver.learning import processes
from tilewright.solver.learning.methods import METHODS
from tilewright.solver.learning.results import comparison
from tilewright.solver.learning.results.comparison import Comparison
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import Budget, Experiment, Report, State
from tilewright.solver.learning.sources import choose_reward

_LAST_FOLDER = "lab/experiment"
_REFRESH_MS = 700


def experiments_folder() -> Path:
    return data_dir() / "lab"


def _setting(
    load: Loader | None, experiment: Experiment | None, asked: str | None = None
) -> tuple[list[Level], Reward]:
    """The levels and the reward. Without `load`, those of the experiment."""
    if load is None and experiment is not None:
        load, asked = experiment.levels, asked or experiment.reward
    levels = load() if load else []
    return levels, choose_reward(levels, asked)


class Session(QObject):
    """Runs one piece of long work at a time: training, or a comparison."""

    changed = Signal()
    switched = Signal()  # to another experiment, or to none
    progressed = Signal(float, str)
    trained = Signal()  # training went to its end, and at least one run finished

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self.experiment: Experiment | None = None
        self.reports: Sequence[Report] = ()
        self.comparison: Comparison | None = None
        self.job: Job | None = None
        self._bench = bench
        self._reading = Latest(bench.jobs, self)
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        if last := bench.settings.value(_LAST_FOLDER):
            self.open(Path(str(last)), quietly=True)

    def open(self, folder: Path, *, quietly: bool = False) -> None:
        self._reading.start(
            "Opening the experiment",
            lambda _: Experiment.open(folder),
            on_done=self.show,
            on_error=(lambda _: None) if quietly else None,
            needs_engine=False,
            quiet=True,
        )

    def show(self, experiment: Experiment | None) -> None:
        """With None, the next training begins a new experiment."""
        if experiment != self.experiment:
            self.experiment, self.reports, self.comparison = experiment, (), None
            self.switched.emit()
        self._bench.settings.setValue(_LAST_FOLDER, str(experiment.folder) if experiment else "")
        self._refresh()
        self.changed.emit()

    def train(
        self,
        load: Loader | None,
        asked: str | None,
        methods: Sequence[str],
        seeds: int,
        budget: Budget,
    ) -> None:
        """The runs join the open experiment if it has the same levels and reward."""
        current = self.experiment

        def plan_and_train(watch: JobWatch) -> list[Report]:
            (levels, reward), experiment = _setting(load, current, asked), current
            if experiment is None or not experiment.is_on(levels, reward):
                folder = experiments_folder() / f"{datetime.now():%Y-%m-%d %H.%M.%S}"
                experiment = Experiment.begin(folder, levels, reward)
            runs = [experiment.plan(METHODS[m], n, budget) for n in range(seeds) for m in methods]
            watch.publish(experiment)
            return processes.train(runs, watch=watch)

        self._train(plan_and_train)

    def resume(self) -> None:
        runs = [report.run for report in self.reports]
        self._train(lambda watch: processes.train(runs, watch=watch))

    def compare(self, load: Loader | None, references: Sequence[str], episodes: int) -> None:
        experiment = self.experiment

        def rank(watch: JobWatch) -> Comparison:
            entrants = list(map(comparison.reference_entrant, references))
            entrants += comparison.trained_entrants(experiment) if experiment else []
            if not entrants:
                raise ValueError("train a method, or tick a bot to compare with")
            levels, reward = _setting(load, experiment)
            return comparison.compare(
                entrants, levels, reward, episodes=episodes, watch=watch, on_partial=watch.publish
            )

        self._start("Comparing", rank, self._show_comparison, self._show_comparison)

    def stop(self) -> None:
        if self.job is not None:
            self.job.cancel()
            self.changed.emit()

    def _train(self, work: Callable[[JobWatch], list[Report]]) -> None:
        self.comparison = None  # its policies are about to change
        self._start("Training", work, self.show, self._announce)

    def _start(
        self,
        title: str,
        work: Callable[[JobWatch], Any],
        on_partial: Callable[[Any], None],
        on_done: Callable[[Any], None],
    ) -> None:
        self.job = self._bench.jobs.start(
            title,
            work,
            owner=self,
            on_progress=self.progressed.emit,
            on_partial=on_partial,
            on_done=on_done,
            on_end=self._ended,
        )
        self.progressed.emit(0, "Starting")
        self._refresh()
        self.changed.emit()

    def _announce(self, reports: list[Report]) -> None:
        for report in reports:
            if report.failure:
                self._bench.notify(f"{report.run.folder.name} failed: {report.failure}", "error")
        if any(report.state is State.FINISHED for report in reports):
            self.trained.emit()

    def _ended(self) -> None:
        if self.job is not None and not self.job.running:  # `trained` may have begun another
            self.job = None
        self._refresh()
        self.changed.emit()

    def _show_comparison(self, result: Comparison) -> None:
        self.comparison = result
        self.changed.emit()

    def _refresh(self) -> None:
        if (experiment := self.experiment) is None:
            self._reading.cancel()
            return
        self._reading.start(
            "Reading the runs",
            lambda _: [run.report() for run in experiment.runs()],
            on_done=self._show_reports,
            needs_engine=False,
            quiet=True,
        )

    def _show_reports(self, reports: list[Report]) -> None:
        # A run may be training from the command line too.
        if self.job is not None or any(report.state is State.TRAINING for report in reports):
            self._timer.start()
        if reports != self.reports:
            self.reports = reports
            self.changed.emit()
