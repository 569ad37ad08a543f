"""The mode and the seed, above the panel's tabs."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QHBoxLayout,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.playtest.panel.bots import BotsTab
from tilewright.editor.features.playtest.panel.ranking import RankingTab
from tilewright.editor.features.playtest.panel.stages import StagesTab
from tilewright.editor.features.playtest.panel.tutorial import TutorialTab
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.words import MODE_NAMES, rules
from tilewright.engine.level import MAX_SEED
from tilewright.engine.mode import Mode

_MODES = list(Mode)


class PlaytestPanel(QWidget):
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        super().__init__()
        self._playtest = playtest
        self.mode = widgets.DropDown()
        self.mode.setAccessibleName("Play under the rules of")
        self.mode.addItems([MODE_NAMES[mode] for mode in _MODES])
        self.mode.activated.connect(self._choose_mode)
        # A QSpinBox stops at half the largest seed.
        self.seed = QDoubleSpinBox(decimals=0, maximum=MAX_SEED, prefix="Seed ")
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Seed")
        self.seed.setMinimumWidth(90)
        self.seed.valueChanged.connect(self._choose_seed)
        self.stages = StagesTab(bench, playtest)
        self.ranking = RankingTab(bench, playtest)
        self.bots = BotsTab(bench, playtest)
        self.tutorial = TutorialTab(bench, playtest)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Playtest views")
        for tab, title in ((self.stages, "Stages"), (self.ranking, "Ranking"), (self.bots, "Bots")):
            self.tabs.addTab(tab, title)
        self.tabs.addTab(self.tutorial, "Tutorial")

        top = QHBoxLayout()
        top.setSpacing(3)
        top.addWidget(self.mode)
        top.addWidget(self.seed, 1)
        for name in ("reroll", "keep_seed"):
            top.addWidget(widgets.tool_button(bench.commands[f"play.{name}"]))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 4)
        column.addLayout(top)
        column.addWidget(self.tabs, 1)
        playtest.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        page = self._playtest.page
        self.setEnabled(page is not None and page.session.timeline is not None)
        if page is None:
            return
        self.mode.setCurrentIndex(_MODES.index(page.session.mode))
        self.mode.setToolTip(rules(page.session.document.level, page.session.mode))
        if self.seed.value() != page.session.seed:
            with QSignalBlocker(self.seed):
                self.seed.setValue(page.session.seed)
        for tab in (self.stages, self.ranking, self.bots, self.tutorial):
            tab.refresh(page)

    def _choose_mode(self, place: int) -> None:
        if page := self._playtest.page:
            page.session.set_mode(_MODES[place])
            page.setFocus()

    def _choose_seed(self, seed: float) -> None:
        if page := self._playtest.page:
            page.session.set_seed(int(seed))
