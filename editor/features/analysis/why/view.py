"""The analysis view: the findings in words, beside pages of plots that show each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QTabWidget

from tilewright.editor.features.analysis.parts.level_view import LevelView
from tilewright.editor.features.analysis.why.board_page import BoardPage
from tilewright.editor.features.analysis.why.compare_page import ComparePage
from tilewright.editor.features.analysis.why.plays_page import PlaysPage
from tilewright.editor.features.analysis.why.plot_pages import ObjectivesPage, PacePage, PlayersPage
from tilewright.editor.features.analysis.why.summary import Summary
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui.widgets.bots import BotField
from tilewright.editor.ui.widgets.fields import PlaysField
from tilewright.editor.ui.widgets.layouts import holder, row
from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.solver.analysis.analyse import Analysis, analyse
from tilewright.solver.analysis.findings import Finding, Topic
from tilewright.solver.analysis.plays import Play
from tilewright.solver.batch import replay


class AnalysisView(LevelView):
    def __init__(self, bench: Workbench, document: LevelDocument) -> None:
        super().__init__(bench, document, "Analyse")
        self.analysis: Analysis | None = None
        self._replays = Latest(bench.jobs, self)
        self._chosen: BotSpec | None = None  # in place of the one that rates the level
        self._studied = self.rating_bot()
        self.bot = BotField()
        self.bot.setFixedWidth(250)
        self.bot.show_bot(self._studied)
        self.plays = PlaysField()

        self.summary = Summary(self.show_finding, self.open_replay)
        self.players, self.objectives = PlayersPage(), ObjectivesPage()
        self.board, self.pace = BoardPage(), PacePage(self._set_stars)
        self.play_list = PlaysPage(self.open_replay)
        self.comparison = ComparePage(bench, document, self._settings)
        self._topics = {
            Topic.PLAYERS: self.players,
            Topic.OBJECTIVES: self.objectives,
            Topic.BOARD: self.board,
            Topic.PACE: self.pace,
        }
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Parts of the analysis")
        for topic, page in self._topics.items():
            self.pages.addTab(page, topic.capitalize())
        self.pages.addTab(self.play_list, "Plays")
        self.pages.addTab(self.comparison, "Compare")
        body = row(self.summary, self.pages, grow=self.pages)
        body.setSpacing(14)
        self.build((self.bot, self.plays), holder(body))
        self.bot.chosen.connect(self._study)
        self.plays.activated.connect(self.run)

    def measure(self, level: Level) -> None:
        self._studied = self._chosen or self.rating_bot()
        self.bot.show_bot(self._studied)
        work = partial(_analyse, level, *self._settings())
        self.run_bar.start("Analysing", work, self._show, self._show)
        self.comparison.follow(level)

    def forget(self) -> None:
        self.analysis = None
        self._replays.cancel()
        for show in self._parts():
            show(None)
        self.comparison.forget()

    def show_finding(self, finding: Finding) -> None:
        self.pages.setCurrentWidget(self._topics[finding.topic])
        if finding.element is not None:
            self.board.choose_left(finding.element)
        elif finding.heat is not None:
            self.board.choose(finding.heat)

    def restyle(self) -> None:
        level, analysis = self.document.level, self.analysis
        if analysis and (analysis.level.rulebook, analysis.level.palette) != (
            level.rulebook,
            level.palette,
        ):
            self.analysis = None
            self._show(analysis)

    def open_replay(self, play: Play, title: str) -> None:
        if self.analysis is None:
            return
        level, bot = self.analysis.level, self._studied

        def show(route: tuple[Swap, ...]) -> None:
            self.bench.service(Playtest).open_replay(level, play.seed, route, title=title)

        self._replays.start("Replaying", lambda _: replay(level, bot, play.seed), on_done=show)

    def _study(self, bot: BotSpec) -> None:
        self._chosen = bot
        self.run()

    def _settings(self) -> tuple[BotSpec, int]:
        return self._studied, self.plays.plays()

    def _show(self, analysis: Analysis) -> None:
        """Later results of one run only add bots, so what the designer is looking at stays put."""
        analysis = analysis.restyled(self.document.level)
        first, self.analysis = self.analysis is None, analysis
        for show in self._parts() if first else self._parts()[:2]:
            show(analysis)

    def _parts(self) -> list[Callable[[Analysis | None], None]]:
        """First the two that show every bot."""
        parts = (self.summary, self.players, self.objectives, self.board, self.pace, self.play_list)
        return [part.show_analysis for part in parts]

    def _set_stars(self, stars: tuple[int, int, int]) -> None:
        self.document.edit("Use the suggested stars", replace(self.document.level, stars=stars))
        self.bench.notify(f"The stars are now at {', '.join(f'{s:,}' for s in stars)}.", "good")


def _analyse(level: Level, bot: BotSpec, plays: int, watch: JobWatch) -> Analysis:
    return analyse(level, plays=plays, bot=bot, watch=watch, on_partial=watch.publish)
