"""The Difficulty panel: the win rate of the level in front, or the prover's verdict on it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.difficulty.live.boosters import BoosterButton
from tilewright.editor.features.difficulty.live.gauge import Gauge
from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.features.difficulty.live.reading import Rate, Reading
from tilewright.editor.features.difficulty.proofs import VERDICT_LOOKS
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.bots import CrowdNote
from tilewright.editor.ui.widgets.losses import LossNote
from tilewright.editor.ui.widgets.tiers import RatingLine
from tilewright.engine.certificate import BotSpec
from tilewright.levels.pack.tiers import Tiers
from tilewright.solver import wording
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.bots.specs import bot_file
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.shippable import sensible_budget

_ABOUT = (
    "How often a bot wins, with its 95% interval. People will differ.\n"
    "Every version of the level is played on the same seeds."
)


class DifficultyPanel(QStackedWidget):
    def __init__(self, bench: Workbench, meter: Meter) -> None:
        super().__init__()
        self._bench, self._meter = bench, meter
        self.rate_page, self.word_page = _RatePage(bench, meter), _WordPage(bench)
        self.addWidget(self.rate_page)
        self.addWidget(self.word_page)
        meter.changed.connect(self._refresh)
        bench.jobs.engine.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        reading, engine, page = self._meter.reading, self._bench.jobs.engine, self.word_page
        if reading is None:
            return
        if reading.hindrance:
            page.say("mdi6.information-outline", "muted", "No win rate yet", reading.hindrance)
        elif proof := reading.proof:
            page.say(*VERDICT_LOOKS[proof.verdict], proof.headline, proof.summary)
        elif self._meter.paused and not (reading.rate or self._meter.busy):
            page.say("mdi6.pause", "muted", "Paused", "Edits are not measured until you resume.")
        elif not engine.ready:
            page.say("mdi6.timer-sand", "muted", "Getting ready", engine.status)
        elif is_scripted(reading.level):
            page.say("mdi6.timer-sand", "muted", "Proving…", "Every route is being tried.")
        else:
            self.rate_page.show_reading(reading)
            self.setCurrentWidget(self.rate_page)
            return
        self.rate_page.forget()
        page.solution.setVisible(reading.solution is not None)
        page.suggestion.show_reading(reading)
        self.setCurrentWidget(page)


class _Suggestion(QPushButton):
    """Takes a budget, or where none would be shipped, opens the tuner."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._commands, self._command = bench.commands, ""
        self.clicked.connect(lambda: self._commands.run(self._command))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board

    def show_reading(self, reading: Reading) -> None:
        level, budget = reading.level, reading.suggestion
        self.setVisible(budget is not None or bool(reading.reason_to_tune))
        if budget is not None:
            self._offer("measure.suggested", f"Use {wording.budget(level, budget)}")
        elif reading.reason_to_tune:
            amount = wording.budget(level, sensible_budget(level, reading.hold))
            self._offer("analysis.tune", "Tune it" if level.budget_locked else f"Tune at {amount}")

    def _offer(self, command: str, text: str) -> None:
        self._command = command
        self.setText(text)
        self.setToolTip(self._commands[command].toolTip())


class _RatePage(QWidget):
    def __init__(self, bench: Workbench, meter: Meter) -> None:
        super().__init__()
        self._bench, self._meter = bench, meter
        self._last: float | None = None
        self.figure = widgets.label("", "figure")
        self.figure.setToolTip(widgets.plain_tip(_ABOUT))
        self.figure.setContentsMargins(0, 0, 8, 0)
        self.figure.ensurePolished()
        self.figure.setMinimumWidth(self.figure.fontMetrics().horizontalAdvance("88%") + 8)
        self.verdict, self.caption, self.detail = (
            widgets.short_label(role="heading"),
            widgets.short_label(),
            widgets.short_label(role="muted"),
        )
        self.change, self.reason = (
            widgets.short_label(role="muted"),
            widgets.short_label(role="warning"),
        )
        self.reason.hide()
        self.boosters, self.boosted = BoosterButton(bench, meter), widgets.label("", wrap=True)
        self.boosted.hide()
        self.loss, self.caveat = LossNote(), CrowdNote(one_line=True)
        self.rating = RatingLine()
        self.gauge = Gauge()
        self.gauge.target_set.connect(self._set_target)
        self.suggestion = _Suggestion(bench)
        keeps_room = self.suggestion.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.suggestion.setSizePolicy(keeps_room)

        top = QGridLayout()
        top.setHorizontalSpacing(0)
        top.setVerticalSpacing(0)
        top.addWidget(self.figure, 0, 0, 2, 1)
        top.addWidget(self.caption, 0, 1, 1, 3, Qt.AlignmentFlag.AlignBottom)
        top.addWidget(self.detail, 1, 1, 1, 3, Qt.AlignmentFlag.AlignTop)
        top.addWidget(_pause_button(bench), 2, 3, Qt.AlignmentFlag.AlignTop)
        top.addWidget(self.gauge, 2, 0, 1, 2)
        top.addWidget(self.boosters, 2, 2, Qt.AlignmentFlag.AlignTop)
        top.setColumnStretch(1, 1)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        bottom = QHBoxLayout()
        bottom.setSpacing(8)
        bottom.addWidget(self.verdict)
        bottom.addWidget(self.change, 1)
        bottom.addWidget(self.suggestion)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 2, 10, 4)
        column.setSpacing(2)
        column.addLayout(top)
        column.addLayout(bottom)
        column.addWidget(self.reason)
        column.addWidget(self.rating)
        column.addWidget(self.boosted)
        column.addWidget(self.loss)
        column.addWidget(self.caveat)
        column.addStretch()
        bench.document_changed.connect(self.forget)

    def forget(self) -> None:
        self._last = None
        self.gauge.clear()
        self.reason.hide()

    def show_reading(self, reading: Reading) -> None:
        level, rate = reading.level, reading.rate
        self.caption.setText(f"Bot win rate in {wording.budget(level, level.budget)}")
        self.gauge.show_target(reading.target)
        self.figure.setEnabled(rate is not None)
        self.suggestion.show_reading(reading)
        self._show_boosted(reading)
        self.loss.show_level(level)
        for label in (self.boosted, self.loss):
            self._make_room(label)
        calibrated = self._bench.service(CalibrationInUse).usable() is not None
        self.caveat.show_bot(BotSpec() if calibrated else reading.bot)
        self.rating.show_rating(reading.rating, self._tiers(), crowd=reading.bot.name != CROWD.name)
        self.reason.setText(reading.reason_to_tune)
        # While an edit is measured the line keeps its room, so that the panels below stay put.
        if reading.reason_to_tune or (rate is not None and (rate.suggested or rate.final)):
            self.reason.setVisible(bool(reading.reason_to_tune))
        if rate is not None:
            self._show_rate(reading, rate)
            return
        # The old rate stays only as the start of the change, never as the figure.
        self.figure.setText("…")
        self.detail.setText("Playing…")
        self.verdict.hide()
        self.change.setText("" if self._last is None else f"{wording.percent(self._last)} → …")
        self.gauge.clear(self._last)

    def _tiers(self) -> Tiers:
        pack, document = self._bench.pack, self._bench.document
        in_pack = document is not None and self._bench.row_of(document) is not None
        return pack.pack.tiers if pack is not None and in_pack else Tiers()

    def _show_boosted(self, reading: Reading) -> None:
        level, boosters, boosted = reading.level, reading.boosters, reading.boosted
        self.boosters.light(bool(boosters))
        self.boosted.setVisible(bool(boosters))
        if isinstance(boosted, str):
            text = boosted
        elif boosted is None or reading.rate is None:
            text = f"{wording.starting_with(level, boosters)} this is …"
        else:
            text = wording.with_boosters(level, boosters, boosted, reading.rate.value)
        self.boosted.setText(wording.sentence(text) if boosters else "")

    def _make_room(self, label: QLabel) -> None:
        """A dock makes none for wrapped lines by itself."""
        room, wrap = self.gauge.rect(), Qt.TextFlag.TextWordWrap
        label.setMinimumHeight(label.fontMetrics().boundingRect(room, wrap, label.text()).height())

    def _show_rate(self, reading: Reading, rate: Rate) -> None:
        self._last, change = rate.value, reading.change
        name = reading.bot.name
        bot = "your bot" if bot_file(name) else {"peek": "peek (cheats)"}.get(name, name)
        plays = f"{len(rate.wins):,} plays{'…' * (not rate.final)}"
        if self._meter.paused and not rate.final:
            plays = "paused"
        self.figure.setText(wording.percent(rate.value))
        self.detail.setText(f"{wording.span(rate.interval)} · {bot} · {plays}")
        words, tone = reading.verdict
        self.verdict.setText(words)
        self.verdict.setVisible(bool(words))
        widgets.set_role(self.verdict, tone)
        self.gauge.show_rate(rate.value, rate.interval, change.before if change else None, tone)
        level, expiry = reading.level, ""
        if rate.expired:
            expiry = wording.sentence(f"whatever the budget, {wording.expiry(level, rate.expired)}")
        for label in (self.verdict, self.change):
            label.setToolTip(widgets.plain_tip(expiry))
        if reading.capped:
            self.change.setText(
                f"{wording.percent(rate.expired)} lose to {wording.countdown(level)}"
            )
            widgets.set_role(self.change, "muted")
        elif change is None or wording.percent(change.before) == wording.percent(rate.value):
            self.change.clear()
        else:
            step = f"{wording.percent(change.before)} → {wording.percent(rate.value)}"
            self.change.setText(step + " (noise)" * change.is_noise)
            widgets.set_role(self.change, "muted" if change.is_noise else "heading")
        self.setAccessibleName(
            f"{self.caption.text()}: {self.figure.text()}. {words} {expiry}".strip()
        )

    def _set_target(self, target: float) -> None:
        document = self._bench.document
        if document is not None and target != self._bench.target_of(document):
            self._bench.set_target(document, target)


class _WordPage(QWidget):
    """Shown in place of a win rate."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._icon = widgets.Sign(26)
        self.heading = widgets.short_label(role="heading")
        self.text = widgets.label("", "muted", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.solution = QPushButton("Watch the solution")
        self.solution.clicked.connect(bench.commands["measure.solution"].trigger)
        self.suggestion = _Suggestion(bench)
        buttons = QHBoxLayout()
        buttons.addWidget(self.solution)
        buttons.addWidget(self.suggestion)
        buttons.addStretch()
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 6, 10, 8)
        grid.setVerticalSpacing(2)
        grid.addWidget(self._icon, 0, 0)
        grid.addWidget(self.heading, 0, 1)
        grid.addWidget(_pause_button(bench), 0, 2)
        grid.addWidget(self.text, 1, 1, 1, 2)
        grid.addLayout(buttons, 2, 1, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)

    def say(self, icon: str, tone: theme.Tone, heading: str, text: str) -> None:
        self._icon.show_icon(icon, tone)
        self.heading.setText(heading)
        self.text.setText(text)
        self.text.setToolTip(widgets.plain_tip(text))


def _pause_button(bench: Workbench) -> QWidget:
    return widgets.tool_button(bench.commands["measure.pause"])
