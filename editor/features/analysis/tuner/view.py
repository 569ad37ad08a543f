"""The tuner's view: a version that meets the target, and single edits ranked by their effect."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPushButton

from tilewright.editor.features.analysis.parts.level_view import LevelView
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, Highlight
from tilewright.editor.ui.widgets.fields import PlaysField, RateField, choice, spin
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled, titled
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_MOVES, Level
from tilewright.engine.placing import with_placed
from tilewright.solver import wording
from tilewright.solver.shippable import length_remark, sensible_budget
from tilewright.solver.tuner.dials import By
from tilewright.solver.tuner.ranking import Effect, nearest_to, rank_edits
from tilewright.solver.tuner.tune import Tuning, summary, tune
from tilewright.solver.tuner.vetting import without_stale_route

_WAYS = {
    By.AUTO: "Whatever is least",
    By.COUNTS: "Objective counts",
    By.BOARD: "The board",
    By.WEIGHTS: "Kinds and weights",
    By.NUMBERS: "Counts, then weights",
}
_APPLY_COLUMN = 4
_TUNING_SHARE = 0.2  # of the progress bar


class _Results(NamedTuple):
    tuning: Tuning
    effects: list[Effect]


class TunerView(LevelView):
    def __init__(self, bench: Workbench, document: LevelDocument) -> None:
        super().__init__(bench, document, "Tune")
        self.results: _Results | None = None
        self._nearest: Effect | None = None
        self._own_aim = self._aim_of_level()
        self.budget = spin("Budget", 1, MAX_MOVES, sensible_budget(document.level))
        self.target = RateField("Target", bench.target_of(document))
        self.by = choice("What to change", _WAYS.values())
        self.plays = PlaysField()
        self.bot = widgets.label(role="muted")
        self.bot.setMaximumWidth(220)
        self.bot.setToolTip("The bot that rates this level. Choose another in the Balance panel.")

        self._rate = widgets.label(role="figure")
        self.verdict = widgets.label(role="muted", wrap=True)
        self.changes = widgets.label(wrap=True)
        self.apply_tuning = QPushButton("Apply")
        widgets.set_role(self.apply_tuning, "primary")
        self.apply_tuning.clicked.connect(self._apply_tuning)
        changes = scrolled(holder(column(self.changes, None)), "Changes")
        changes.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 4)
        self.show_tuning = QPushButton("Show")
        self.show_tuning.setToolTip("Show this version, in place of the selected edit.")
        heading = widgets.label("To meet the target", "heading")
        buttons = row(self._rate, None, self.show_tuning, self.apply_tuning)
        card = column(heading, buttons, self.verdict, changes)
        card.setSpacing(4)
        self.board = BoardCanvas(queues=False, navigable=False)
        self.board.setAccessibleName("Preview of the change")
        left = holder(column(holder(card, card=True), self.board, grow=self.board), width=340)

        self.edits = Table[Effect](
            "Single edits, by their effect on the same seeds",
            [
                Column("Edit", lambda effect: effect.edit.label),
                Column("Bot win rate", self._rate_after, self._difference, width=110),
                Column("Change", _change, self._difference, self._tone, width=185),
                Column("", self._note, tone=self._note_tone, width=125),
                Column("", lambda _: "Apply", tone=lambda _: "accent", width=50),
            ],
        )
        self.edits.on_select(self._preview)
        self.show_tuning.clicked.connect(self.edits.selectionModel().clear)
        self.edits.on_activate(self._apply_edit, or_click_on=_APPLY_COLUMN)
        right = titled(self.edits)
        body = row(left, right, grow=right)
        body.setSpacing(14)
        fields = ("Budget", self.budget, "Target", self.target, "Change", self.by, self.plays)
        self.build((*fields, self.bot), holder(body))
        for changed in (self.budget.valueChanged, self.target.valueChanged):
            changed.connect(self.run)
        for chosen in (self.by.activated, self.plays.activated):
            chosen.connect(self.run)

    def measure(self, level: Level) -> None:
        self._take_aim_from_level()
        self.bot.setText(f"Bot: {wording.bot(self.rating_bot())}")
        self.bot.setToolTip(wording.caveat(self.rating_bot()))
        self._remark_on_budget(level)
        work = partial(
            _measure,
            level.with_budget(self.budget.value()),
            self.target.rate(),
            list(_WAYS)[self.by.currentIndex()],
            self.plays.plays(),
            self.rating_bot(),
        )
        self.run_bar.start("Tuning", work, self._show, self._show)

    def question(self) -> object:
        return super().question(), self._aim_of_level()

    def forget(self) -> None:
        self.results = self._nearest = None
        self._rate.setText("–")
        self.verdict.clear()
        self.changes.clear()
        self.apply_tuning.setEnabled(False)
        self.edits.show_rows(())
        self._preview()

    def _aim_of_level(self) -> tuple[int, bool, float]:
        level = self.document.level
        return level.budget, level.budget_locked, self.bench.target_of(self.document)

    def _take_aim_from_level(self) -> None:
        """What was typed here stands, until the level's own budget or target changes."""
        level = self.document.level
        if self._own_aim != (aim := self._aim_of_level()):
            self._own_aim = aim
            with QSignalBlocker(self.budget), QSignalBlocker(self.target):
                self.budget.setValue(sensible_budget(level, self.bench.hold_of(self.document)))
                self.target.set_rate(self.bench.target_of(self.document))
        self.budget.setSuffix(f" {level.unit}")
        self.budget.setEnabled(not level.budget_locked)

    def _remark_on_budget(self, level: Level) -> None:
        tuned = level.with_budget(self.budget.value())
        amount = wording.budget(tuned, tuned.budget)
        if level.budget_locked:
            self.remark.say(f"The budget is locked at {amount}.")
        elif remark := length_remark(tuned):
            self.remark.say(wording.sentence(remark), "warning")
        elif remark := length_remark(level):
            self.remark.say(wording.sentence(f"{remark}, so the level is tuned at {amount}"))

    def _show(self, results: _Results) -> None:
        self.results, tuning = results, results.tuning
        self._nearest = nearest_to(tuning.target, results.effects)
        self._rate.setText(wording.percent(tuning.win_rate))
        self.verdict.setText(wording.sentence(summary(tuning)))
        widgets.set_role(self.verdict, "muted" if tuning.reached else "warning")
        own, tuned = self.document.level, tuning.level
        lines = [f"{own.unit}: {own.budget} → {tuned.budget}"] * (own.budget != tuned.budget)
        lines = [wording.capitalised(line) for line in (*lines, *tuning.changes)]
        self.changes.setText("\n".join(lines) or "Nothing needs to change." * tuning.reached)
        self.apply_tuning.setEnabled(tuning.reached)
        self.edits.show_rows(results.effects)
        self._preview()

    def _preview(self) -> None:
        """The selected edit, or else the version that meets the target."""
        effect = self.edits.selected()
        shown = effect.edit if effect else self.results and self.results.tuning
        self.board.show_level(shown.level if shown else self.document.level)
        self.board.set_overlay("edit", Highlight(shown.cells) if shown else None)
        self.show_tuning.setVisible(effect is not None)

    def _apply_tuning(self) -> None:
        if self.results is not None:
            tuned = self.results.tuning.level
            level = replace(self._adopt(tuned), certificate=tuned.certificate)
            self.apply_certified("Tune to the target", level)

    def _apply_edit(self, effect: Effect) -> None:
        self.document.edit(effect.edit.label, self._adopt(effect.edit.level))
        self.bench.notify(f"Applied: {effect.edit.label}", "good")

    def _adopt(self, measured: Level) -> Level:
        """With whatever was edited since that does not affect play, such as the name."""
        level = self.document.level
        level = replace(
            level.with_budget(measured.budget),
            board=measured.board,
            kinds=measured.kinds,
            palette={kind: look for kind, look in level.palette.items() if kind in measured.kinds},
            refill=measured.refill,
            cores=measured.cores,
            objectives=measured.objectives,
            charges=measured.charges,
            flow=measured.flow,
        )
        level = with_placed(level, measured.placed)
        return level if measured.route else without_stale_route(level)

    @staticmethod
    def _difference(effect: Effect) -> float:
        return effect.comparison.difference

    @staticmethod
    def _rate_after(effect: Effect) -> str:
        sides = effect.comparison.before, effect.comparison.after
        return " → ".join(wording.percent(side.win_rate) for side in sides)

    @staticmethod
    def _tone(effect: Effect) -> str | None:
        if effect.comparison.noise:
            return "muted"
        return "good" if effect.comparison.difference > 0 else "warning"

    def _note(self, effect: Effect) -> str:
        if effect is self._nearest:
            return "nearest the target"
        if effect.comparison.noise:
            return "may be noise"
        return "easier" if effect.comparison.difference > 0 else "harder"

    def _note_tone(self, effect: Effect) -> str | None:
        return None if effect is self._nearest else "muted"


def _change(effect: Effect) -> str:
    return effect.comparison.change


def _measure(
    level: Level, target: float, by: By, plays: int, bot: BotSpec, watch: JobWatch
) -> _Results:
    tuning = tune(level, target, by=by, plays=plays, bot=bot, watch=watch.part(0, _TUNING_SHARE))

    def publish(effects: list[Effect]) -> None:
        watch.publish(_Results(tuning, effects))

    publish([])
    part = watch.part(_TUNING_SHARE, 1)
    return _Results(tuning, rank_edits(level, plays=plays, bot=bot, watch=part, on_partial=publish))
