"""The solver's ranking of the legal swaps and taps."""

from PySide6.QtWidgets import QTreeWidgetItem, QVBoxLayout, QWidget

from tilewright.editor.features.playtest.advisor import Ranking
from tilewright.editor.features.playtest.page import PlayPage
from tilewright.editor.features.playtest.panel.controls import check_box, figures_row, table
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets


class RankingTab(QWidget):
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        super().__init__()
        self._playtest = playtest
        self._shown: Ranking = []
        self.table = table("Legal moves, best first", ["Move", "Value", "Behind the best"])
        self.table.currentItemChanged.connect(self._point)
        self.table.itemActivated.connect(self._play)
        note = "Higher is better, over imagined futures. Double-click a move to play it."
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 0)
        column.addWidget(check_box(bench.commands["play.ranking"], "Rank the legal moves"))
        column.addWidget(self.table, 1)
        column.addWidget(widgets.label(note, "muted", wrap=True))

    def refresh(self, page: PlayPage) -> None:
        if page.advisor.ranking is self._shown:
            return
        self._shown = ranking = page.advisor.ranking
        self.table.clear()
        for place, (swap, value) in enumerate(ranking, 1):
            behind = f"{ranking[0][1] - value:,.2f}" if place > 1 else ""
            self.table.addTopLevelItem(figures_row(f"{place}.  {swap}", f"{value:,.2f}", behind))

    def _point(self, item: QTreeWidgetItem | None) -> None:
        row = -1 if item is None else self.table.indexOfTopLevelItem(item)
        if 0 <= row < len(self._shown) and (page := self._playtest.page):
            page.advisor.point_at(self._shown[row][0])

    def _play(self, item: QTreeWidgetItem) -> None:
        if page := self._playtest.page:
            page.session.swap(self._shown[self.table.indexOfTopLevelItem(item)][0])
