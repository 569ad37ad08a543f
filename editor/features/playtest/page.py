"""The Play page of a level's tab: the scoreboard, the board and the timeline."""

from dataclasses import replace
from pathlib import PurePath

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QScrollArea,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.playtest.advisor import Advisor
from tilewright.editor.features.playtest.autoplay import Autoplay
from tilewright.editor.features.playtest.session import Session
from tilewright.editor.features.playtest.status import StatusCard
from tilewright.editor.features.playtest.tutor import Tutor
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.board import BoardView, FlowMap, Highlight
from tilewright.editor.ui.board.stage import Stage
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.view import Scoreboard
from tilewright.engine import Level
from tilewright.engine.mode import Mode
from tilewright.resources.art.flow_scene import has_routes
from tilewright.resources.art.lanes import heads_column
from tilewright.solver import wording

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

_SIDE_WIDTH = 248
_TRANSPORT = ("start", "back", "previous_wave", "run", "next_wave", "forward", "end")


class _FollowingMap:
    """The flow map, with cargo's ways from wherever the board has it just now."""

    def __init__(self, board: BoardView) -> None:
        self._board, self._map = board, FlowMap(board.level, board.position)

    def paint(self, stage: Stage) -> None:
        now, last = FlowMap(self._board.level, self._board.position), self._map
        if now.level is not last.level or now.cargo_ways != last.cargo_ways:
            self._map = now
        self._map.paint(stage)


class PlayPage(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench, document: LevelDocument) -> None:
        super().__init__()
        self._bench = bench
        self._scored: tuple[Level, Mode, int] | None = None
        self.board = BoardView()
        self.board.show_level(document.level)
        self.session = Session(document, self.board, self)
        self.autoplay = Autoplay(self.session, bench.jobs)
        self.advisor = Advisor(self.session, bench.jobs)
        self.tutor = Tutor(self.session)
        self.tutor.refused.connect(lambda cause: bench.notify(cause, "warning"))
        self.scoreboard = Scoreboard()
        self.scoreboard.hide()
        self.status = StatusCard(self.session, self.tutor, bench.commands["play.extend"])
        self.buttons = {
            name: widgets.tool_button(bench.commands[f"play.{name}"], text=name not in _TRANSPORT)
            for name in ("hint", "restart", "flow", *_TRANSPORT)
        }
        bench.commands["play.flow"].setIconText("Flow")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(0)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Timeline of moves")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self.session.seek)
        self.place = widgets.label(role="muted")
        self.speed = widgets.DropDown()
        self.speed.setAccessibleName("Speed")
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._lay_out()
        self.setFocusProxy(self.board)
        for source in (
            self.tutor,
            self.autoplay,
            self.advisor,
        ):  # the tutor passes on the session's
            source.changed.connect(self._refresh)
        self.session.ticked.connect(self._show_budget)
        document.changed.connect(self._follow_level)

    def show_flow(self, shown: bool) -> None:
        self.board.set_overlay("flow", _FollowingMap(self.board) if shown else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_level()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.suspend()

    def _lay_out(self) -> None:
        scores = QWidget()
        listed = QVBoxLayout(scores)
        listed.setContentsMargins(2, 0, 2, 0)
        listed.addWidget(self.scoreboard)
        listed.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(scores)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        actions = QHBoxLayout()
        actions.addWidget(self.buttons["hint"])
        actions.addWidget(self.buttons["restart"])
        actions.addWidget(self.buttons["flow"])
        actions.addStretch()
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(10, 10, 8, 2)
        column.addWidget(scroll, 1)
        column.addWidget(self.status)
        column.addLayout(actions)
        middle = QHBoxLayout()
        middle.addWidget(side)
        middle.addWidget(self.board, 1)

        transport = QHBoxLayout()
        transport.setContentsMargins(8, 4, 8, 4)
        transport.setSpacing(1)
        for name in _TRANSPORT:
            self.buttons[name].setIconSize(QSize(22, 22))
            transport.addWidget(self.buttons[name])
        for widget, stretch in ((self.slider, 1), (self.place, 0), (self.speed, 0)):
            transport.addSpacing(8)
            transport.addWidget(widget, stretch)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addLayout(middle, 1)
        page.addLayout(transport)

    def _follow_level(self) -> None:
        if self.isVisible():
            self._bench.jobs.engine.play.when_ready(self._take_level, self)

    def _take_level(self) -> None:
        self.session.follow_level()
        self.tutor.follow_level()

    def _refresh(self) -> None:
        session, timeline = self.session, self.session.timeline
        self.status.refresh(self._doing())
        self.scoreboard.setVisible(timeline is not None)
        cursor, length = (timeline.cursor, len(timeline)) if timeline is not None else (0, 0)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(length)
            self.slider.setValue(cursor)
        self.slider.setEnabled(length > 0)
        self.place.setText(f"Move {cursor} of {length}")
        marked = None
        if timeline is not None and session.at_rest and (spent := timeline.spent_at):
            above = heads_column(timeline.level, spent)
            marked = Highlight([spent] * (not above), "warning", [spent.col] * above)
        elif timeline is None and has_routes(level := session.document.level):
            marked = Highlight([cell for it in level.routes.faults for cell in it.cells], "error")
        self.board.set_overlay("marked", marked)
        if timeline is not None:
            if self._scored != (scored := (timeline.level, timeline.mode, timeline.game.extra)):
                self._scored = scored
                self.scoreboard.show_level(*self._scored)
            self.scoreboard.show_position(session.stages[session.stage].position)
            self._show_budget()
        if self.isVisible():
            icon = "mdi6.pause" if self.autoplay.running else "mdi6.play"
            self._bench.commands["play.run"].setIcon(theme.icon(icon))
        self.changed.emit()

    def _show_budget(self) -> None:
        session, timeline = self.session, self.session.timeline
        if timeline is not None:
            moves_left = session.stages[session.stage].moves_left
            self.scoreboard.show_budget(moves_left, timeline.seconds_left, timeline.cursor)

    def _doing(self) -> str:
        if (bot := self.autoplay.bot) is not None:
            name = "/".join(PurePath(bot.name).parts[-2:])  # a trained policy's folder names it
            return f"Watching {wording.bot(replace(bot, name=name))}"
        if self.advisor.hinted is not None:
            return words.hint(self.advisor.hinted)
        return self.session.title
