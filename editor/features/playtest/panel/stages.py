"""The last move stage by stage, and the charges that it earned and fired."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidgetItem,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.playtest.page import PlayPage
from tilewright.editor.features.playtest.panel.controls import check_box, figures_row, table
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.features.playtest.session import Session
from tilewright.editor.features.playtest.stages import Stage
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, widgets

_THUMBNAIL = 44


class StagesTab(QWidget):
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        super().__init__()
        self._playtest = playtest
        self._shown: list[Stage] | None = None
        # The thumbnails follow a frame later, so that the move starts at once.
        self._pictures: list[QIcon] = []
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show_pictures)
        (blank := QPixmap(_THUMBNAIL, _THUMBNAIL)).fill(Qt.GlobalColor.transparent)
        self._blank = QIcon(blank)
        self.table = table("Stages of the last move", ["Board", "Cleared", "Points", "Moves\nleft"])
        self.table.setIconSize(QSize(_THUMBNAIL, _THUMBNAIL))
        self.table.currentItemChanged.connect(self._show_stage)
        self.reasons = widgets.SentenceList("The charges earned and fired")
        self.reasons.setIconSize(QSize(24, 24))
        self.reasons.setMaximumHeight(112)
        self.reasons.itemClicked.connect(self._show_reason)
        self.reasons.itemActivated.connect(self._show_reason)

        foot = QHBoxLayout()
        foot.setSpacing(0)
        foot.addWidget(check_box(bench.commands["play.by_wave"], "Step by wave"), 1)
        for name, text in (("pin", "Pin"), ("script", "To queues")):
            action = bench.commands[f"play.{name}"]
            action.setIconText(text)
            foot.addWidget(widgets.tool_button(action, text=True))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.table, 1)
        column.addWidget(self.reasons)
        column.addLayout(foot)

    def refresh(self, page: PlayPage) -> None:
        session = page.session
        with QSignalBlocker(self.table):
            if session.stages is not self._shown:
                self._fill(session)
            if (item := self.table.topLevelItem(session.stage)) is not None:
                self.table.setCurrentItem(item)

    def _fill(self, session: Session) -> None:
        self._shown = session.stages
        self.table.clear()
        self.reasons.clear()
        level = session.document.level
        for stage in session.stages:
            wave = stage.points is not None
            item = figures_row(
                stage.name,
                f"{stage.cleared}" if wave else "",
                f"{stage.points:,}" if wave else "",
                "–" if stage.moves_left is None else f"{stage.moves_left:,}",
            )
            item.setIcon(0, self._blank)
            item.setToolTip(0, f"<pre>{stage.position}</pre>")
            self.table.addTopLevelItem(item)
        for reason in session.reasons:
            icon = art.charge_icon(reason.charge, level.rulebook)
            QListWidgetItem(icon, reason.text, self.reasons)
        self.reasons.setVisible(bool(session.reasons))
        self._pictures = [art.board_icon(level, stage.position) for stage in session.stages]
        self._soon.start()

    def _show_pictures(self) -> None:
        for row, picture in enumerate(self._pictures):
            if item := self.table.topLevelItem(row):
                item.setIcon(0, picture)

    def _show_stage(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and (page := self._playtest.page):
            page.session.show_stage(self.table.indexOfTopLevelItem(item))

    def _show_reason(self, item: QListWidgetItem) -> None:
        if page := self._playtest.page:
            reason = page.session.reasons[self.reasons.row(item)]
            page.session.show_stage(reason.stage, reason)
