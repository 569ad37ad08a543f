"""The level map of Campaign and Relaxed, beside a card for the chosen level."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import (
    BoardPicture,
    Card,
    bare_column,
    button,
    header,
    scrolling,
)
from tilewright.editor.game.progress import Progress
from tilewright.editor.game.screens.trail import HARD_MARKS, Trail
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.objectives import ObjectiveList
from tilewright.editor.ui.scoreboard.words import MODE_NAMES
from tilewright.engine.identity import play_hash
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.engine.mode import Mode
from tilewright.engine.position import Position
from tilewright.levels.errors import FileError
from tilewright.levels.pack.parts import Slot
from tilewright.solver import wording

_PILL = "background: {}; color: white; font-weight: 700; border-radius: 10px; padding: 3px 10px"


class MapScreen(QWidget):
    level_chosen = Signal(object, int)  # the mode, and the level's place in the pack
    left = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.progress: Progress | None = None
        self.title = widgets.label(role="title")
        self.totals = widgets.label(role="heading")
        self.trail = Trail()
        self.trail.selected.connect(self._show_level)
        self.episode = widgets.label(role="muted", wrap=True)
        self.tier = widgets.label()
        self.tier.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.number = widgets.label(role="muted")
        self.name = widgets.label(role="heading", wrap=True)
        self.picture = BoardPicture(230)
        self.objectives = ObjectiveList(32)
        self.note = widgets.label(role="muted", wrap=True)
        self.play = button("Play", self._choose, "mdi6.play", primary=True)
        self.trail.activated.connect(self.play.click)
        host.jobs.engine.became_ready.connect(self._deal_preview)

        about = QWidget()
        column = bare_column(about, 8)
        heading = self.episode, self.number, self.name, self.tier
        for widget in (*heading, self.picture, self.objectives, self.note):
            column.addWidget(widget)
        column.addStretch()
        card = Card(scrolling(about), self.play)
        card.setFixedWidth(300)
        middle = QHBoxLayout()
        middle.addWidget(self.trail, 1)
        middle.addWidget(card)
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 18, 24, 24)
        page.setSpacing(14)
        page.addLayout(header(self.left.emit, self.title, self.totals))
        page.addLayout(middle, 1)
        self.setFocusProxy(self.trail)

    def show_mode(self, mode: Mode, index: int | None = None) -> None:
        self.progress = progress = Progress(self._host.pack, mode, self._host.saves)
        self.title.setText(MODE_NAMES[mode])
        stars = f"   ★ {progress.stars:,}" if mode is Mode.CAMPAIGN else ""
        self.totals.setText(f"{progress.done:,} of {len(progress):,} done{stars}")
        self.trail.show_progress(progress, progress.current if index is None else index)

    def _choose(self) -> None:
        if self.progress is not None:
            self.level_chosen.emit(self.progress.mode, self.trail.index)

    def _show_level(self, index: int) -> None:
        progress = self.progress
        assert progress is not None
        self.play.setText("Continue" if index == progress.running else "Play")
        self.play.setEnabled(progress.is_open(index))
        self._show_slot(progress.pack.slot_of(index))
        try:
            level = progress.pack.level(index)
        except FileError as error:
            self.number.setText(f"Level {index + 1:,}")
            self.name.setText(progress.pack.entries[index].file)
            self.note.setText(f"This level cannot be read: {error.problems[0]}")
            self.picture.show_level(None)
            self.objectives.hide()
            return
        relaxed = progress.mode is Mode.RELAXED
        budget = "no limit" if relaxed else wording.budget(level, level.budget)
        self.number.setText(f"Level {index + 1:,}  ·  {budget}")
        self.name.setText(level.name or progress.pack.path_of(index).stem)
        self.picture.show_level(level, _preview(level, self._host.jobs.engine.ready))
        self.objectives.show_objectives(level, level.objectives)
        self.note.setText(_note(progress, index, level))

    def _deal_preview(self) -> None:
        if self.isVisible() and self.progress is not None:
            self._show_level(self.trail.index)

    def _show_slot(self, slot: Slot) -> None:
        self.episode.setText(slot.episode)
        self.episode.setVisible(bool(slot.episode))
        self.tier.setVisible(slot.tier in HARD_MARKS)
        if slot.tier in HARD_MARKS:
            self.tier.setText(f"{slot.tier.capitalize()} level")
            self.tier.setStyleSheet(_PILL.format(HARD_MARKS[slot.tier][0]))


def _preview(level: Level, ready: bool) -> Position:
    """As its own seed deals it. Until that can be known, the cells to be dealt are empty."""
    if ready:
        with suppress(ValueError):
            return engine.Game(level).position
    painted = Position.painted(level)
    return replace(painted, board=tuple(line.replace(DEALT, EMPTY) for line in painted.board))


def _note(progress: Progress, index: int, level: Level) -> str:
    record = progress.records[index]
    if not progress.is_open(index):
        return "Win the levels before it to open this one."
    if progress.mode is Mode.RELAXED or not record.won:
        return "Finished." if progress.is_done(index) else ""
    if record.level_hash != play_hash(level):
        return "This level has changed since you won it."
    return f"Your best: {record.score:,}"
