"""The Balance panel: win rate against budget, and the level's certificate."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QGridLayout,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.difficulty.balance import certificate
from tilewright.editor.features.difficulty.balance.runs import Balancer, Run
from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.features.difficulty.live.reading import Reading
from tilewright.editor.features.difficulty.proofs import RoutesView
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.plots import Axis, Line, Mark, Plot, Points, Rule
from tilewright.editor.ui.widgets.bots import BotField
from tilewright.editor.ui.widgets.fields import PlaysField, RateField
from tilewright.editor.ui.widgets.losses import LossNote
from tilewright.engine.certificate import BotSpec
from tilewright.solver import wording
from tilewright.solver.batch.results import Curve
from tilewright.solver.checks.prover import is_scripted


class BalancePanel(QStackedWidget):
    def __init__(self, bench: Workbench, meter: Meter, balancer: Balancer) -> None:
        super().__init__()
        self._bench, self._meter, self._balancer = bench, meter, balancer
        self._drawn: object = None
        self.target, self.plays, self.bot = RateField("Target", 0.7), PlaysField(), BotField()
        self.target.setPrefix("Target ")
        self.target.valueChanged.connect(self._set_target)
        self.plays.activated.connect(self._set_plays)
        self.bot.chosen.connect(self._set_bot)
        self.plot = Plot(
            "Bot win rate against budget", y=Axis("Bot win rate", "{:.0%}", 0, 1), legend=False
        )
        self._icon = widgets.Sign(22)
        self.heading = widgets.label("", "heading", wrap=True)
        self.detail = widgets.label("", "muted", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.loss = LossNote()
        self.go = QPushButton()
        self.go.clicked.connect(self._go)
        self.routes = RoutesView(bench)
        self.addWidget(self._lay_out())
        self.addWidget(self.routes)
        for news in (meter.changed, balancer.changed, theme.changed()):
            news.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _lay_out(self) -> QWidget:
        players = QPushButton("For players…")
        players.setToolTip(self._bench.commands["analysis.players"].toolTip())
        players.clicked.connect(self._bench.commands["analysis.players"].trigger)
        form = QGridLayout()
        form.addWidget(self.target, 0, 0)
        form.addWidget(self.plays, 0, 1)
        form.addWidget(self.bot, 1, 0, 1, 2)
        form.addWidget(self.go, 2, 0)
        form.addWidget(players, 2, 1)
        for half in (self.target, self.plays, self.go, players, self.bot.name, self.bot.strength):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        status = QGridLayout()
        status.setVerticalSpacing(1)
        status.addWidget(self._icon, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        status.addWidget(self.heading, 0, 1)
        status.addWidget(self.detail, 1, 1)
        status.addWidget(self.loss, 2, 1)
        status.setColumnStretch(1, 1)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(12, 10, 12, 10)
        column.addWidget(self.plot, 1)
        column.addLayout(status)
        column.addLayout(form)
        return page

    def _refresh(self) -> None:
        document, reading = self._bench.document, self._meter.reading
        if document is None or reading is None or not self.isVisible():
            return
        self.setCurrentIndex(int(is_scripted(reading.level)))
        if is_scripted(reading.level):
            self.routes.show_proof(reading.proof)
            return
        run = self._balancer.run_of(document)
        running = run is not None and run.running
        self._show_choices(document, reading)
        self.go.setText("Cancel" if running else "Balance")
        widgets.set_role(self.go, None if running else "primary")
        for field in (self.target, self.plays, self.bot):
            field.setEnabled(not running)
        icon, tone, heading, detail = self._status(document, reading, run)
        self._icon.show_icon(icon, tone)
        self.heading.setText(heading)
        self.detail.setText(detail)
        self.loss.show_level(reading.level)
        shown = run if running or (run and run.result) else None
        self._draw(reading, shown, self._bench.hold_of(document))

    def _show_choices(self, document: LevelDocument, reading: Reading) -> None:
        if self.target.rate() != reading.target:
            self.target.blockSignals(True)
            self.target.set_rate(reading.target)
            self.target.blockSignals(False)
        if (plays := self._balancer.plays_for(document)) != self.plays.plays():
            if self.plays.findData(plays) < 0:
                self.plays.addItem(wording.counted(plays, "play"), plays)
            self.plays.setCurrentIndex(self.plays.findData(plays))
        self.bot.show_bot(reading.bot)

    def _status(
        self, document: LevelDocument, reading: Reading, run: Run | None
    ) -> tuple[str, theme.Tone, str, str]:
        if run and run.job and run.running:
            step = f"{run.job.step}: {run.job.share or 0:.0%} done."
            waiting = self._bench.jobs.engine.status
            return "mdi6.timer-sand", "accent", "Balancing…", step if run.job.step else waiting
        if run and run.result and not run.result.reachable:
            easier = run.result.best_rate < reading.target
            advice = f"Make the level {'easier' if easier else 'harder'}, or change the target."
            if 1 - run.result.expired < reading.target:
                advice = "Ease the countdowns, or lower the target."
            advice = run.result.remedy or advice
            heading = f"{wording.percent(reading.target)} is out of reach"
            return (
                "mdi6.close-octagon",
                "error",
                heading,
                f"{wording.sentence(run.result.reason)} {advice}",
            )
        in_pack = self._bench.row_of(document) is not None
        bot = self._bench.bot_of(document) if in_pack else None
        return certificate.describe(
            reading.level, reading.target, bot, self._bench.flags_of(document)
        )

    def _draw(self, reading: Reading, run: Run | None, hold: range | None) -> None:
        """Balance's own curve, or until there is one, the live estimate's."""
        level, result = reading.level, run and run.result
        # A plot takes longer than a frame to draw, so it waits for the brush and the bots to rest.
        live = reading.rate if reading.rate and reading.rate.final else None
        curve = run.curve if run else live and live.curve
        expired = result.expired if result else live.expired if live and not run else 0
        ceiling = (
            f"{wording.percent(expired)} lose to {wording.countdown(level)}" if expired else ""
        )
        drawing = (
            curve,
            result,
            reading.target,
            level.budget,
            level.unit,
            reading.hindrance,
            ceiling,
            hold,
        )
        if drawing == self._drawn:
            return
        self._drawn = drawing
        marks: list[Mark] = [Rule(y=reading.target, label=f"target {reading.target:.0%}")]
        if curve:
            marks.append(Line(curve.budgets, curve.rates, band=curve.band(), dashed=run is None))
        if curve and curve.played:  # only these budgets were played
            marks.append(Points(curve.budgets, curve.rates, size=5))
        if ceiling:
            marks.append(Rule(y=1 - expired, label=ceiling, colour="error"))
        if hold and len(hold) > 1:
            marks += (
                Rule(x=end, colour="accent", dashed=False, faint=True)
                for end in (hold[0], hold[-1])
            )
        if not run or result:
            now = wording.budget(level, level.budget)
            marks.append(Rule(x=level.budget, label=now, colour="text", dashed=False))
        if result and result.budget is not None:
            low, high = result.interval
            tip = f"Confirmed on fresh seeds: {wording.rate(result.win_rate, result.interval)}"
            marks.append(
                Points(
                    [result.budget],
                    [result.win_rate],
                    errors=([low], [high]),
                    colour="good",
                    tips=[tip],
                    size=11,
                )
            )
        end = max(_end_of(curve) if curve else 0, 1.25 * level.budget)
        self.plot.draw(*marks, x=Axis(level.unit.capitalize(), low=0, high=end, whole=True))

    def _go(self) -> None:
        document = self._bench.document
        if document and (run := self._balancer.run_of(document)) and run.running:
            self._balancer.stop(document)
        else:
            self._bench.commands.run("measure.balance")

    def _set_target(self) -> None:
        if document := self._bench.document:
            self._bench.set_target(document, self.target.rate())

    def _set_plays(self) -> None:
        if document := self._bench.document:
            self._balancer.choose_plays(document, self.plays.plays())

    def _set_bot(self, bot: BotSpec) -> None:
        if document := self._bench.document:
            self._meter.choose_bot(document, bot)


def _end_of(curve: Curve) -> float:
    """A little past where the curve goes flat."""
    top = max(curve.rates)
    return (
        min(1.15 * curve.closest(0.98 * top) + 1, curve.budgets[-1]) if top else curve.budgets[-1]
    )
