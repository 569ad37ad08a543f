"""Each level that playtesters tried, with the bots' results on it, above its attempts."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from tilewright.editor.features.analysis.service import Calibrate
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.terms import SCORE_MODES
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import Attempt, AttemptLog, Tally, read_log, tally
from tilewright.solver import wording
from tilewright.solver.batch.stats import wilson
from tilewright.solver.wording import counted


class _Figure(NamedTuple):
    text: str
    value: float  # to sort by


_Key = tuple[str, Mode]  # a level's hash, and the mode that it was played in
Results = dict[_Key, dict[str, _Figure]]

_BOTS, _PLAYS = ("novice", "solver"), 300
_NOTE = (
    f"Win rates with 95% intervals; mean scores in Endless and Timed. Each bot plays {_PLAYS} "
    "games of the level as people had it. An attempt that was given up counts as a loss, and so "
    "does one that was won with extra moves."
)


class AttemptLogsView(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._logs: dict[Path, AttemptLog] = {}
        self._names: dict[_Key, str] = {}
        self._bots: Results = {}
        self._measuring = Latest(bench.jobs, self)
        self.summary = widgets.label(role="muted")
        self.levels = Table[Tally](
            "Levels played",
            [
                Column("Level", lambda one: self._names[_key(one)]),
                Column("Mode", lambda one: words.MODE_NAMES[one.mode], width=110),
                _count("Players", lambda one: one.players),
                _count("Attempts", lambda one: one.attempts),
                _result("People", _of_people),
                _count("Won with extra", lambda one: one.wins_with_extra_moves, width=130),
                *(_result(f"{bot.capitalize()} bot", partial(self._of_bot, bot)) for bot in _BOTS),
            ],
        )
        self.attempts = Table[Attempt](
            "Attempts at the chosen level",
            [
                Column("Player", lambda one: one.player),
                Column("Started", lambda one: one.started.strftime("%Y-%m-%d %H:%M %Z"), width=180),
                Column("Outcome", _outcome),
                _count("Moves", lambda one: len(one.route)),
                _count("Score", lambda one: one.score),
                Column(
                    "Time", lambda one: words.clock(one.seconds), lambda one: one.seconds, width=100
                ),
                _count("Hints", lambda one: one.hints),
                Column("Seed", lambda one: str(one.seed), lambda one: one.seed, width=130),
            ],
        )
        self.levels.on_select(self._show_attempts)
        self.attempts.on_activate(lambda _: self._replay())
        self.replay = widgets.button("Replay the Attempt", self._replay, "mdi6.play")
        tip = "Fit the bots' figures to these people's Campaign results."
        self.calibrate = widgets.button("Calibrate with These…", self._calibrate, tip=tip)
        more = widgets.button("Add Logs…", bench.commands["play.logs"].trigger)

        top = row(widgets.label("Playtesters", "title"), self.summary, None, more, self.calibrate)
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        split.addWidget(self.levels)
        split.addWidget(self.attempts)
        note = widgets.label(_NOTE, "muted", wrap=True)
        layout = column(top, split, row(note, self.replay, grow=note), grow=split)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)
        self.setFocusProxy(self.levels)
        self._show_levels([])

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
            self._bench.notify(f"{path.name}: {log.damage}", "warning")
        self._logs[path] = log
        tallies = [each for mode in Mode for each in tally(self._logs.values(), mode)]
        self._show_levels(tallies)
        self._measuring.start(
            "Playing the playtesters' levels",
            partial(_measure, tallies, dict(self._bots)),
            on_partial=self._show_bots,
            on_done=self._show_bots,
        )

    def _show_levels(self, tallies: list[Tally]) -> None:
        versions: Counter[tuple[str, Mode]] = Counter()
        for each in tallies:
            name = each.level.name or each.played[0].file
            versions[name, each.mode] += 1
            version = versions[name, each.mode]
            self._names[_key(each)] = name + f" (version {version})" * (version > 1)
        self.levels.show_rows(tallies)
        self.levels.selectRow(0)
        played = [attempt for each in tallies for attempt in each.played]
        players = counted(len({attempt.player for attempt in played}), "player")
        extra = sum(each.wins_with_extra_moves for each in tallies)
        apart = f", {extra:,} won with extra moves" if extra else ""
        self.summary.setText(f"{counted(len(played), 'attempt')} by {players}{apart}")
        self.calibrate.setEnabled(any(each.mode is Mode.CAMPAIGN for each in tallies))
        self.replay.setEnabled(bool(played))

    def _show_bots(self, results: Results) -> None:
        self._bots = results
        self.levels.viewport().update()

    def _of_bot(self, bot: str, played: Tally) -> _Figure:
        return self._bots.get(_key(played), {}).get(bot, _Figure("…", -1))

    def _show_attempts(self) -> None:
        chosen = self.levels.selected()
        self.attempts.show_rows(chosen.played if chosen else ())
        self.attempts.selectRow(0)

    def _replay(self) -> None:
        if (attempt := self.attempts.selected()) is None:
            return
        if attempt.rules_version != RULES_VERSION:
            self._bench.notify("It was played under other rules, and may go otherwise.", "warning")
        self._bench.service(Playtest).open_replay(
            attempt.level,
            attempt.seed,
            attempt.route,
            mode=attempt.mode,
            title=f"Attempt by {attempt.player or 'a playtester'}",
            times=(*attempt.times, attempt.seconds),
            extra=attempt.extra_moves,
        )

    def _calibrate(self) -> None:
        self._bench.service(Calibrate).open(list(self._logs))


def _read(path: Path, watch: JobWatch) -> AttemptLog:
    return read_log(path)


def _key(played: Tally) -> _Key:
    return played.level_hash, played.mode


def _outcome(attempt: Attempt) -> str:
    text = words.headline(attempt.level, attempt.mode, attempt.outcome, len(attempt.route))
    if not attempt.extra_moves:
        return text
    return f"{text}, +{wording.budget(attempt.level, attempt.extra_moves)}"


def _count(heading: str, of: Callable[[Any], int], width: int = 100) -> Column[Any]:
    return Column(heading, lambda one: f"{of(one):,}", of, width=width)


def _result(heading: str, of: Callable[[Tally], _Figure]) -> Column[Tally]:
    return Column(heading, lambda one: of(one).text, lambda one: of(one).value, width=150)


def _of_people(played: Tally) -> _Figure:
    return _figure(played.mode, played.wins, played.attempts, played.mean_score)


def _figure(mode: Mode, wins: int, plays: int, mean_score: float) -> _Figure:
    if mode in SCORE_MODES:
        return _Figure(f"{mean_score:,.0f} points", mean_score)
    return _Figure(wording.rate(wins / plays, wilson(wins, plays)), wins / plays)


def _measure(tallies: list[Tally], results: Results, watch: JobWatch) -> Results:
    from tilewright.engine.game import standing_runs
    from tilewright.solver.batch import simulate

    for place, each in enumerate(tallies):
        level, mode = each.level, each.mode
        watch.report(place / len(tallies), level.name)
        if _key(each) in results or standing_runs(level):
            continue
        figures = {}
        for bot in _BOTS:
            got = simulate(level, plays=_PLAYS, bot=BotSpec(bot), mode=mode, watch=watch.quiet())
            figures[bot] = _figure(mode, got.wins, got.plays, got.mean_score)
        results = results | {_key(each): figures}
        watch.publish(results)
    return results
