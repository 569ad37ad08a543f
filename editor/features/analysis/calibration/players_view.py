"""Balances one level toward a win rate of players."""

from tilewright.editor.features.analysis.parts.level_view import LevelView
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.plots import Axis, Line, Plot, Rule
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.fields import PlaysField, RateField
from tilewright.editor.ui.widgets.layouts import column, holder, row, titled
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.calibration import aim, calibrate
from tilewright.solver.calibration.aim import PlayerBalance
from tilewright.solver.calibration.stored import SUFFIX, Calibration

_USUAL_TARGET = 0.3


class PlayersView(LevelView):
    def __init__(self, bench: Workbench, document: LevelDocument) -> None:
        super().__init__(bench, document, "Balance")
        self._in_use = bench.service(CalibrationInUse)
        self.result: PlayerBalance | None = None
        self.target = RateField("The players' win rate to aim at", _USUAL_TARGET)
        self.plays = PlaysField()
        self.load = button("Open Calibration…", self._choose, "mdi6.folder-open-outline")
        self._budget = widgets.label(role="figure")
        self.verdict = widgets.label(wrap=True)
        self._source = widgets.label(role="muted", wrap=True)
        self.apply = button("Apply", self._apply)
        widgets.set_role(self.apply, "primary")
        self.plot = Plot("Predicted win rate of players, by budget", legend=False)
        refit = button(
            "Calibrate…", bench.commands["analysis.calibrate"].trigger, "mdi6.table-account"
        )
        card = column(
            row(self._budget, None, self.apply),
            self.verdict,
            None,
            self._source,
            row(self.load, refit),
        )
        plot = titled(self.plot)
        body = row(holder(card, card=True, width=330), plot, grow=plot)
        body.setSpacing(14)
        self.build(("Players should win", self.target, self.plays), holder(body))
        self.target.valueChanged.connect(self.run)
        self.plays.activated.connect(self.run)
        self._in_use.changed.connect(self.run)

    def measure(self, level: Level) -> None:
        try:
            calibration = self._in_use.current()
        except ValueError as error:
            self.remark.complain(error)
            return
        if calibration is None:
            self._source.clear()
            self.plot.clear(
                "This needs a calibration: open one, or make one from players' results."
            )
            return
        self._source.setText(calibrate.summary(calibration))
        target, plays = self.target.rate(), self.plays.plays()
        bot = self.rating_bot()

        def work(watch: JobWatch) -> PlayerBalance:
            return aim.balance_for_players(
                level, target, calibration, plays=plays, bot=bot, watch=watch
            )

        self.run_bar.start("Balancing", work, lambda found: self._show(found, target, calibration))

    def forget(self) -> None:
        self.result = None
        self._budget.setText("–")
        self.verdict.clear()
        self.apply.setEnabled(False)
        self.plot.clear()

    def _show(self, result: PlayerBalance, target: float, calibration: Calibration) -> None:
        self.result, level = result, self.document.level
        self.verdict.setText(wording.sentence(aim.summary(level, result, calibration)))
        locked = level.budget_locked and result.budget != level.budget
        self.apply.setEnabled(result.budget is not None and not locked)
        self.apply.setToolTip("The level's budget is locked." if locked else "")
        marks = [Rule(y=target, label=f"target {wording.percent(target)}")]
        if level.budget != result.budget:
            marks.append(Rule(x=level.budget, label="now"))
        if result.budget is not None:
            self._budget.setText(wording.budget(level, result.budget))
            marks.append(Rule(x=result.budget, colour="accent", dashed=False))
        shown = slice(2 * max(level.budget, result.budget or len(result.budgets)))
        rates = result.rates[shown]
        band = (rates - calibration.error).clip(0), (rates + calibration.error).clip(max=1)
        self.plot.draw(
            Line(result.budgets[shown], rates, band=band),
            *marks,
            x=Axis(level.unit.capitalize(), whole=True),
            y=Axis("Players' win rate", "{:.0%}", low=0, high=1),
        )

    def _apply(self) -> None:
        if self.result is not None:
            self.apply_certified("Balance for players", self.result.apply(self.document.level))

    def _choose(self) -> None:
        kinds = f"Calibrations (*{SUFFIX} *.json);;All files (*)"
        if paths := widgets.choose_open(self, "Open Calibration", kinds):
            try:
                self._in_use.load(paths[0])
            except ValueError as error:
                self.remark.complain(error)
