"""Fits the bots to players' results, and shows how well that predicts each level."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from tilewright.editor.features.analysis.calibration.columns_dialog import ColumnsDialog
from tilewright.editor.features.analysis.parts.remark import Remark
from tilewright.editor.features.analysis.parts.run_bar import RunBar
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.plots import Axis, Line, Plot, Points
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.layouts import column, row, titled
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.levels.errors import explain
from tilewright.solver import wording
from tilewright.solver.batch.stats import wilson
from tilewright.solver.calibration.calibrate import (
    LEAST_ATTEMPTS,
    LEAST_LEVELS,
    Fit,
    Prediction,
    Refusal,
    calibrate,
    summary,
)
from tilewright.solver.calibration.columns import Chosen, Layout
from tilewright.solver.calibration.naming import AmbiguousNumbers, Numbering
from tilewright.solver.calibration.samples import gather
from tilewright.solver.calibration.stored import SUFFIX, check_destination, save_calibration

_ADVICE = (
    "Bots are not people. Open the pack that was played, and choose its telemetry: a CSV or xlsx "
    "table with level, num_attempts and num_success, or playtesters' attempt logs. It takes "
    f"{LEAST_LEVELS} levels with {LEAST_ATTEMPTS} attempts each. "
    "The method has been tested on simulated players only, so judge it by the miss that "
    "it reports for your data."
)
_POOR_FIT = 2  # times the mean miss
_NUMBERINGS = {
    Numbering.FILE: "Numbers in the File Names",
    Numbering.POSITION: "Positions in the Pack",
    Numbering.NAME: "Numbers in the Level Names",
}
_MOST_LINES = 3  # of tables, and of warnings; a tooltip has the rest
# The window has its own ways to do what these flags do.
_FLAG = re.compile(r" \(--column [^()]*\)")


class CalibrationView(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.fit: Fit | None = None
        self._sources: list[Path] = []
        self._columns: Chosen = {}
        self._layouts: list[Layout] = []
        self._plotted: list[Prediction] = []
        self._in_use = bench.service(CalibrationInUse)
        self.choose = button("Choose Data…", self._choose, "mdi6.table-account")
        self._chosen = widgets.label("No data chosen", "muted")
        self._chosen.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._chosen.setMaximumWidth(260)
        self.run_bar = RunBar(bench.jobs, "Calibrate")
        self.save = button("Save Calibration…", self._save, "mdi6.content-save-outline")
        self.columns = button("Columns…", self._choose_columns, "mdi6.table-column")
        tip = "Go back to the crowd's own win rates."
        self.stop_using = button("Stop Using", self._in_use.drop, tip=tip)
        self.verdict, self.read, self.notes, self.trouble = (Remark() for _ in range(4))
        self.plot = Plot(
            "Players' win rate against the prediction",
            x=Axis("Predicted without the level", "{:.0%}", low=0),
            y=Axis("Observed", "{:.0%}", low=0),
            legend=False,
        )
        self.table = Table[Prediction](
            "Levels, the worst fit first",
            [
                Column("Level", lambda p: p.sample.name),
                Column("Attempts", lambda p: f"{p.sample.attempts:,}", _attempts, width=90),
                Column("Players", _observed, lambda p: p.observed or 0, width=80),
                Column("Predicted", _predicted, lambda p: p.win_rate, width=90),
                Column("Miss", _miss, lambda p: abs(p.miss or 0), self._tone, width=110),
            ],
        )
        results = row(titled(self.plot), titled(self.table))
        for part in range(2):
            results.setStretch(part, 4 + part)
        results.setSpacing(14)
        bar = self.run_bar
        controls = row(self.choose, self._chosen, self.columns, bar, self.save, grow=bar)
        self.in_use = widgets.label(role="muted")
        title = row(widgets.label("Calibration", "title"), None, self.in_use, self.stop_using)
        remarks = self.verdict, self.trouble, self.read, self.notes
        layout = column(title, controls, *remarks, results, grow=results)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)
        self.setFocusProxy(self.choose)

        self.run_bar.requested.connect(self.run)
        self.run_bar.failed.connect(self._fail)
        self.plot.clicked.connect(lambda _, index: self.table.select(self._plotted[index]))
        self.table.on_activate(self._open_level)
        self._in_use.changed.connect(self._show_in_use)
        self._show_in_use()
        self._forget()

    def open(self, sources: Sequence[Path]) -> None:
        self._sources, self._columns = list(sources), {}
        more = f" and {len(sources) - 1} more" * (len(sources) > 1)
        self._chosen.setText(sources[0].name + more)
        self.run()

    def run(self, numbering: Numbering | None = None) -> None:
        """A numbering holds for one run only: the pack or the data may change before the next."""
        if not self._sources:
            self._choose()
            return
        self._forget()
        sources, columns = self._sources, self._columns
        layouts = self._layouts  # the job fills this run's list, which is read once it ends
        pack = None if self._bench.pack is None else self._bench.pack.pack

        def work(watch: JobWatch) -> tuple[Fit | Refusal, Numbering | None]:
            part = watch.part(0, 0.02)
            data = gather(sources, pack, numbering, part, columns=columns, on_layout=layouts.append)
            try:
                return calibrate(data, watch=watch.part(0.02, 1)), data.numbering
            except Refusal as refusal:
                return refusal, data.numbering

        self.run_bar.start("Calibrating", work, lambda result: self._finish(*result))

    def _choose_columns(self) -> None:
        dialog = ColumnsDialog(self._layouts, self._columns, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def take() -> None:
            self._columns = dialog.chosen()
            self.run()

        dialog.accepted.connect(take)
        dialog.open()

    def _choose(self) -> None:
        kinds = "Telemetry and attempt logs (*.csv *.tsv *.txt *.xlsx *.jsonl);;All files (*)"
        if sources := widgets.choose_open(self, "Choose the Players' Results", kinds):
            self.open(sources)

    def _forget(self) -> None:
        self.fit, self._layouts = None, []
        self.save.setEnabled(False)
        self.columns.setEnabled(False)
        self.verdict.say(_ADVICE)
        for remark in (self.read, self.notes, self.trouble):
            remark.say("")
        self.plot.clear("Each level will be a point here, as predicted from the others.")
        self.table.show_rows(())

    def _fail(self, error: Exception) -> None:
        self._show_read(None)
        if isinstance(error, AmbiguousNumbers):
            ways = {_NUMBERINGS[way]: way for way in error.ways}
            question = f"{wording.sentence(error.example)} Which does the table use?"
            self.trouble.say(wording.sentence(error.example), "error")
            if (answer := widgets.ask(self, "Level Numbers", question, [*ways, "Cancel"])) in ways:
                self.run(ways[answer])
        else:
            self.trouble.complain(error)
            self.trouble.setText(_FLAG.sub("", self.trouble.text()))

    def _finish(self, result: Fit | Refusal, numbering: Numbering | None) -> None:
        self._show_read(numbering)
        _list(self.notes, [_FLAG.sub("", note) for note in result.notes], "warning")
        if isinstance(result, Refusal):
            self.trouble.complain(result)
        else:
            self._show(result)

    def _show_read(self, numbering: Numbering | None) -> None:
        self.columns.setEnabled(bool(self._layouts))
        lines = [f"Read {each}." for each in self._layouts if each.read]
        if numbering and lines:
            lines[0] += f" Levels go by {numbering.words}."
        _list(self.read, lines, "muted")

    def _show_in_use(self) -> None:
        calibration = self._in_use.usable()
        self.stop_using.setVisible(calibration is not None)
        self.in_use.setText(f"In use: fitted to {calibration.levels} levels" if calibration else "")
        if self.fit is not None:
            used = " Ratings and Balance for Players now use it." * (
                calibration == self.fit.calibration
            )
            self.verdict.say(summary(self.fit.calibration) + used, None)

    def _show(self, fit: Fit) -> None:
        self.fit = fit
        self._in_use.keep(fit.calibration)
        self._show_in_use()
        self.save.setEnabled(True)
        self.table.show_rows(fit.predictions)
        shown = self._plotted = [each for each in fit.predictions if each.fitted]
        intervals = [wilson(each.sample.wins, each.sample.attempts) for each in shown]
        top = min(1.0, 1.1 * max(fit.calibration.seen[1], *(each.win_rate for each in shown)))
        self.plot.draw(
            Line([0, top], [0, top], colour="muted", dashed=True, faint=True),
            Points(
                [each.win_rate for each in shown],
                [each.observed or 0 for each in shown],
                colour=[self._tone(each) or "accent" for each in shown],
                errors=([low for low, _ in intervals], [high for _, high in intervals]),
                tips=[f"{p.sample.name}: {_observed(p)}, predicted {_predicted(p)}" for p in shown],
                key="levels",
            ),
        )

    def _tone(self, prediction: Prediction) -> str | None:
        if self.fit is None or prediction.miss is None:
            return "muted"
        return "warning" if abs(prediction.miss) > _POOR_FIT * self.fit.calibration.error else None

    def _open_level(self, prediction: Prediction) -> None:
        sample = prediction.sample
        if sample.path is not None:
            self._bench.open_path(sample.path)
        else:
            self._bench.open_level(sample.level, sample.name, modified=False)

    def _save(self) -> None:
        pack = None if self._bench.pack is None else self._bench.pack.pack
        suggested = self._sources[0].absolute().with_suffix(SUFFIX)
        path = widgets.choose_save(self, "Save Calibration", suggested, f"Calibrations (*{SUFFIX})")
        if path is None or self.fit is None:
            return
        try:
            check_destination(path, pack, self._sources)
            save_calibration(self.fit.calibration, path)
        except (OSError, ValueError) as error:
            self._bench.notify(explain(error), "error")
        else:
            self._in_use.use(self.fit.calibration, path)
            self._bench.notify(f"Saved {path.name}.", "good")


def _list(remark: Remark, lines: Sequence[str], role: str) -> None:
    more = [f"and {len(lines) - _MOST_LINES} more"] * (len(lines) > _MOST_LINES)
    remark.say("\n".join([*lines[:_MOST_LINES], *more]), role)
    remark.setToolTip(widgets.plain_tip("\n".join(lines[:40])))


def _attempts(prediction: Prediction) -> float:
    return prediction.sample.attempts


def _observed(prediction: Prediction) -> str:
    return "–" if prediction.observed is None else wording.percent(prediction.observed)


def _predicted(prediction: Prediction) -> str:
    return wording.percent(prediction.win_rate)


def _miss(prediction: Prediction) -> str:
    return "not in the fit" if prediction.miss is None else f"{100 * prediction.miss:+.1f} points"
