"""Watching a bot, and simulating the level under the chosen mode's rules."""

from statistics import mean, quantiles

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from tilewright.editor.features.playtest.page import PlayPage
from tilewright.editor.features.playtest.panel.controls import figures_row, table
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.terms import SCORE_MODES
from tilewright.editor.ui.scoreboard.words import MODE_NAMES
from tilewright.editor.ui.widgets.bots import BotField, CrowdNote
from tilewright.editor.ui.widgets.layouts import row
from tilewright.engine import Level, Outcome
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.mode import Mode
from tilewright.solver import wording
from tilewright.solver.batch.stats import wilson

Figures = list[tuple[str, str]]

_PLAYS = 400


class BotsTab(QWidget):
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        super().__init__()
        self._playtest = playtest
        self._simulating = Latest(bench.jobs, self)
        self._simulated: tuple[str, Mode, BotSpec] | None = None
        self._seen: Level | None = None
        self._seen_hash = ""
        self.bot, self.caveat = BotField(), CrowdNote()
        self.bot.chosen.connect(self._choose)
        self.watch = QPushButton("Watch")
        self.watch.clicked.connect(bench.commands["play.watch"].trigger)
        self.simulate = QPushButton()
        self.simulate.clicked.connect(self._simulate)
        self.figures = table("The bot's results", ["Bot results", ""])
        self.figures.setHeaderHidden(True)
        note = "These are a bot's results, not people's. Choose the mode above."

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 0)
        column.addWidget(self.bot)
        column.addLayout(row(self.watch, self.simulate, grow=self.simulate))
        column.addWidget(self.figures, 1)
        column.addWidget(self.caveat)
        column.addWidget(widgets.label(note, "muted", wrap=True))

    def refresh(self, page: PlayPage) -> None:
        spec, session = self._playtest.bot, page.session
        self.bot.show_bot(spec)
        self.caveat.show_bot(spec)
        self.watch.setText("Watch" if page.autoplay.bot is None else "Stop")
        self.simulate.setText(f"Simulate {_PLAYS} plays of {MODE_NAMES[session.mode]}")
        if session.document.level is not self._seen:
            self._seen, self._seen_hash = session.document.level, play_hash(session.document.level)
        if self._simulated != (self._seen_hash, session.mode, spec):
            self._simulating.cancel()
            self.figures.clear()

    def _choose(self, spec: BotSpec) -> None:
        self._playtest.bot = spec
        if page := self._playtest.page:
            if page.autoplay.bot is not None:
                page.autoplay.watch(self._playtest.bot)
            self.refresh(page)

    def _simulate(self) -> None:
        if (page := self._playtest.page) is None:
            return
        level, mode, spec = page.session.document.level, page.session.mode, self._playtest.bot
        self._simulated = (play_hash(level), mode, spec)
        self._simulating.start(
            f"Simulating {MODE_NAMES[mode]}",
            lambda watch: _measure(level, mode, spec, watch),
            on_done=self._show,
        )

    def _show(self, figures: Figures) -> None:
        self.figures.clear()
        self.figures.addTopLevelItems([figures_row(*figure) for figure in figures])


def _measure(level: Level, mode: Mode, spec: BotSpec, watch: JobWatch) -> Figures:
    from tilewright.solver.batch import OPEN_ENDED_MOVES, iter_plays

    chunks = list(iter_plays(level, plays=_PLAYS, bot=spec, mode=mode, watch=watch))
    scores, moves, ends = (
        [int(value) for chunk in chunks for value in chunk[field]]
        for field in ("score", "moves", "outcome")
    )
    outcomes = {outcome: ends.count(index) for index, outcome in enumerate(Outcome)}
    low, median, high = quantiles(scores, n=4)
    wins = outcomes.pop(Outcome.WON)
    figures = [("Win rate", wording.rate(wins / _PLAYS, wilson(wins, _PLAYS)))]
    figures = [] if mode in SCORE_MODES else figures
    figures += [
        ("Median score", f"{median:,.0f}"),
        ("Middle half", f"{low:,.0f} to {high:,.0f}"),
        ("Best score", f"{max(scores):,}"),
        ("Mean moves", f"{mean(moves):,.1f}"),
        ("Longest game", wording.counted(max(moves), "move")),
    ]
    names = {
        Outcome.PLAYING: f"Cut off at {OPEN_ENDED_MOVES:,} moves",
        Outcome.EXPIRED: words.headline(level, mode, Outcome.EXPIRED),
    }
    return figures + [
        (names.get(outcome, outcome.replace("_", " ").capitalize()), wording.counted(count, "play"))
        for outcome, count in outcomes.items()
        if count and outcome is not Outcome.LOST
    ]
