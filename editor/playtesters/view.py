"""Each level that playtesters tried, with the bots' results on it, above its attempts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from tilewright.editor import theme, widgets
from tilewright.editor.analysis.service import Calibrate
from tilewright.editor.jobs import JobWatch, Latest
from tilewright.editor.playtest.panel.controls import figures_row, table
from tilewright.editor.playtest.service import Playtest
from tilewright.editor.scoreboard import words
from tilewright.editor.scoreboard.terms import SCORE_MODES
from tilewright.editor.workbench import Workbench
from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import Attempt, AttemptLog, Tally, read_log, tally
from tilewright.solver import wording
from tilewright.solver.stats import wilson
from tilewright.solver.wording import counted

Results = dict[tuple[str, Mode], list[str]]

_BOTS, _PLAYS = ("novice", "solver"), 300
_FIRST_BOT_COLUMN = 5
_NOTE = (
    f"Win rates with 95% intervals; mean scores in Endless and Timed. Each bot plays {_PLAYS} "
    "games of the level as people had it. An attempt that was given up counts as a loss."
)


class PlaytestersView(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._logs: dict[Path, AttemptLog] = {}
        self._tallies: list[Tally] = []
        self._bots: Results = {}
        self._measuring = Latest(bench.jobs, self)
        self.summary = widgets.label(role="muted")
        headings = ["Level", "Mode", "Players", "Attempts", "People", "Novice bot", "Solver bot"]
        self.levels = table("Levels played", headings)
        self.levels.currentItemChanged.connect(self._show_attempts)
        headings = ["Player", "Started", "Outcome", "Moves", "Score", "Time", "Hints", "Seed"]
        self.attempts = table("Attempts at the chosen level", headings)
        self.attempts.itemActivated.connect(self._replay)
        for each in (self.levels, self.attempts):
            each.header().setMinimumSectionSize(96)
        self.replay = QPushButton(theme.icon("mdi6.play"), "Replay the attempt")
        self.replay.clicked.connect(self._replay)
        self.calibrate = QPushButton("Calibrate with these…")
        self.calibrate.setToolTip("Fit the bots' figures to these people's Campaign results.")
        self.calibrate.clicked.connect(self._calibrate)
        more = QPushButton("Add logs…")
        more.clicked.connect(bench.commands["play.logs"].trigger)

        top = QHBoxLayout()
        top.addWidget(widgets.label("Playtesters", "title"))
        top.addSpacing(8)
        top.addWidget(self.summary, 1)
        top.addWidget(more)
        top.addWidget(self.calibrate)
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        split.addWidget(self.levels)
        split.addWidget(self.attempts)
        foot = QHBoxLayout()
        foot.addWidget(widgets.label(_NOTE, "muted", wrap=True), 1)
        foot.addWidget(self.replay)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 12, 16, 12)
        column.addLayout(top)
        column.addWidget(split, 1)
        column.addLayout(foot)
        self.setFocusProxy(self.levels)
        self._show_levels()

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            self._bench.jobs.start(
                f"Reading {path.name}",
                partial(_read, path),
                on_done=partial(self._take, path),
                owner=self,
                needs_engine=False,
            )

    def _take(self, path: Path, log: AttemptLog) -> None:
        if log.skipped:
            lines = counted(len(log.skipped), "damaged line")
            self._bench.notify(f"{path.name}: left out {lines}. {log.skipped[0]}", "warning")
        self._logs[path] = log
        self._tallies = tallies = [row for mode in Mode for row in tally(self._logs.values(), mode)]
        self._show_levels()
        self._measuring.start(
            "Playing the playtesters' levels",
            partial(_measure, tallies, dict(self._bots)),
            on_partial=self._show_bots,
            on_done=self._show_bots,
        )

    def _show_levels(self) -> None:
        self.levels.clear()
        versions: dict[tuple[str, Mode], int] = {}
        for row in self._tallies:
            name = row.level.name or row.played[0].file
            version = versions[name, row.mode] = versions.get((name, row.mode), 0) + 1
            item = figures_row(
                name + f" (version {version})" * (version > 1),
                words.MODE_NAMES[row.mode],
                f"{row.players:,}",
                f"{row.attempts:,}",
                _figure(row.mode, row.wins, row.attempts, row.mean_score),
                *["…"] * len(_BOTS),
            )
            self.levels.addTopLevelItem(item)
        played = [attempt for row in self._tallies for attempt in row.played]
        players = counted(len({attempt.player for attempt in played}), "player")
        self.summary.setText(f"{counted(len(played), 'attempt')} by {players}")
        self.calibrate.setEnabled(any(row.mode is Mode.CAMPAIGN for row in self._tallies))
        self.replay.setEnabled(bool(played))
        self._show_bots(self._bots)
        if (first := self.levels.topLevelItem(0)) is not None:
            self.levels.setCurrentItem(first)

    def _show_bots(self, results: Results) -> None:
        self._bots = results
        for place, row in enumerate(self._tallies):
            item = self.levels.topLevelItem(place)
            figures = results.get((row.level_hash, row.mode), ())
            for column, figure in enumerate(figures if item else (), _FIRST_BOT_COLUMN):
                item.setText(column, figure)  # type: ignore[union-attr]

    def _listed(self) -> tuple[Attempt, ...]:
        place = self.levels.currentIndex().row()
        return self._tallies[place].played if place >= 0 else ()

    def _show_attempts(self) -> None:
        self.attempts.clear()
        for attempt in self._listed():
            item = figures_row(
                attempt.player,
                attempt.started.strftime("%Y-%m-%d %H:%M %Z"),
                words.headline(attempt.level, attempt.mode, attempt.outcome),
                f"{len(attempt.route):,}",
                f"{attempt.score:,}",
                words.clock(attempt.seconds),
                f"{attempt.hints:,}",
                str(attempt.seed),
            )
            self.attempts.addTopLevelItem(item)
        if (first := self.attempts.topLevelItem(0)) is not None:
            self.attempts.setCurrentItem(first)

    def _replay(self) -> None:
        if (place := self.attempts.currentIndex().row()) < 0:
            return
        attempt = self._listed()[place]
        if attempt.rules_version != RULES_VERSION:
            self._bench.notify("It was played under other rules, and may go otherwise.", "warning")
        self._bench.service(Playtest).open_replay(
            attempt.level,
            attempt.seed,
            attempt.route,
            mode=attempt.mode,
            title=f"Attempt by {attempt.player or 'a playtester'}",
            times=(*attempt.times, attempt.seconds),
        )

    def _calibrate(self) -> None:
        self._bench.service(Calibrate).open(list(self._logs))


def _read(path: Path, watch: JobWatch) -> AttemptLog:
    return read_log(path)


def _figure(mode: Mode, wins: int, plays: int, mean_score: float) -> str:
    if mode in SCORE_MODES:
        return f"{mean_score:,.0f} points"
    return wording.rate(wins / plays, wilson(wins, plays))


def _measure(tallies: list[Tally], results: Results, watch: JobWatch) -> Results:
    from tilewright.engine.game import standing_runs
    from tilewright.solver.batch import simulate

    for place, row in enumerate(tallies):
        watch.report(place / len(tallies), row.level.name)
        if (row.level_hash, row.mode) in results or standing_runs(row.level):
            continue
        batches = (
            simulate(row.level, plays=_PLAYS, bot=BotSpec(bot), mode=row.mode, watch=watch.quiet())
            for bot in _BOTS
        )
        figures = [_figure(row.mode, got.wins, got.plays, got.mean_score) for got in batches]
        results = results | {(row.level_hash, row.mode): figures}
        watch.publish(results)
    return results
