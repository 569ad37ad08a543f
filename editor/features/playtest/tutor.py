"""The tutorial in a playtest: showing its steps, recording them, and choosing bright cells."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from tilewright.editor.edits import shapes, tutorials
from tilewright.editor.features.playtest.fixtures import keep_tutorial
from tilewright.editor.features.playtest.session import Session
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.editor.ui.board.coach import Coach
from tilewright.engine import Cell, Swap, TutorialStep
from tilewright.engine.mode import Mode

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_TOGGLES = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


@dataclass(eq=False)
class _Stroke:
    """One press and drag, which is one step of the history."""

    brightens: bool
    last: Cell


class Tutor(QObject):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.recording = False
        self.choosing = False  # a click on the board makes a cell bright, or dim again
        self.coach = Coach(session.board)
        self._session, self._document = session, session.document
        self._selected = self._cursor = 0
        self._stroke: _Stroke | None = None
        session.recorder = self._record
        session.moved.connect(self._follow_cursor)
        session.changed.connect(self._show)
        session.refused.connect(self.coach.insist)
        session.board.installEventFilter(self)

    @property
    def selected(self) -> int | None:
        """The step that is being edited: the one on the board, or the one just recorded."""
        steps = len(self._document.level.tutorial)
        return min(self._selected, steps - 1) if steps else None

    @property
    def can_choose(self) -> bool:
        """Only a step that the board can come to."""
        timeline, index = self._session.timeline, self.selected
        return timeline is not None and index is not None and index < timeline.steps_played

    def select(self, index: int) -> None:
        self._session.seek_step(index)
        self._selected = index
        self._show()

    def set_caption(self, caption: str) -> None:
        if (index := self.selected) is not None:
            self._change(index, "Edit the caption", ("caption", index), caption=caption)

    def delete(self) -> None:
        if (index := self.selected) is not None:
            level = tutorials.delete_step(self._document.level, index)
            self._document.edit(f"Delete step {index + 1}", level)

    def set_choosing(self, choosing: bool) -> None:
        if choosing and (index := self.selected) is not None:
            self.select(index)
            self._session.board.setFocus()
        self.choosing = choosing
        self._show()

    def set_recording(self, recording: bool) -> None:
        """It starts at the step on the board, or else after the last one."""
        session, level = self._session, self._document.level
        if recording and session.timeline is not None:
            start = min(session.timeline.cursor, len(level.tutorial))
            if level.tutorial or level.route:
                session.set_seed(level.seed)
            if session.mode is not Mode.CAMPAIGN:
                session.set_mode(Mode.CAMPAIGN)
            session.seek_step(start)
            session.board.setFocus()
        self.recording, self.choosing = recording, False
        self._show()

    def follow_level(self) -> None:
        """Undoing a recorded step takes its move back too."""
        timeline = self._session.timeline
        if self.recording and timeline is not None and timeline.cursor > timeline.steps_played:
            self._session.seek(timeline.steps_played)

    def _record(self, swap: Swap) -> bool:
        """Make any move that is legal on this board the step, and play it."""
        session, level, timeline = self._session, self._document.level, self._session.timeline
        if not self.recording or timeline is None:
            return False
        index, free = timeline.cursor, Timeline(replace(level, tutorial=()), timeline.seed)
        free.load(timeline.played)
        if not free.play(swap).accepted:
            return False
        try:
            recorded = keep_tutorial(level, free)
        except ValueError as error:
            self.set_recording(False)
            self.refused.emit(str(error))
            return True
        self._document.edit(f"Record step {index + 1}", recorded)
        session.follow_level()
        session.seek_step(index)
        session.play(swap, paced=True)
        return True

    def _follow_cursor(self) -> None:
        timeline, level = self._session.timeline, self._document.level
        if timeline is None:
            self.recording = False
            return
        on_its_seed = timeline.seed == level.seed or not level.tutorial
        self.recording &= on_its_seed and timeline.mode is Mode.CAMPAIGN
        if self.recording and self._session.board.busy:
            self._selected, self.choosing = max(0, timeline.cursor - 1), False
        elif timeline.game.step and timeline.cursor != self._cursor:
            self._selected, self.choosing = timeline.cursor, False
        self._cursor = timeline.cursor
        self._show()

    def _due(self) -> TutorialStep | None:
        session = self._session
        shown = session.at_rest or (session.board.busy and session.rejected is not None)
        return session.timeline.game.step if session.timeline is not None and shown else None

    def _show(self) -> None:
        timeline, step = self._session.timeline, self._due()
        cursor = 0 if timeline is None else timeline.cursor
        self.choosing &= step is not None and cursor == self.selected
        self.coach.quiet = self.choosing
        self.coach.show(step, cursor + 1, len(self._document.level.tutorial))
        self.changed.emit()

    def _change(self, index: int, label: str, merge: object, **changes: object) -> None:
        level = tutorials.change_step(self._document.level, index, **changes)
        self._document.edit(label, level, merge)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent | QKeyEvent) or not self.choosing:
            return False
        board = self._session.board
        if isinstance(event, QKeyEvent):
            return self._key(event)
        if event.type() in _PRESSES and event.button() is Qt.MouseButton.LeftButton:
            self._stroke = None
        elif event.type() is not QEvent.Type.MouseMove or not (
            event.buttons() & Qt.MouseButton.LeftButton
        ):
            return False
        self._brighten(board.cell_at(event.position()))
        return True

    def _key(self, event: QKeyEvent) -> bool:
        if event.key() not in (*_TOGGLES, Qt.Key.Key_Escape):
            return False
        event.accept()  # before any shortcut
        if event.type() is QEvent.Type.KeyPress and event.key() in _TOGGLES:
            self._stroke = None
            self._brighten(self._session.board.picker.cursor)
        elif event.type() is QEvent.Type.KeyPress:
            self.set_choosing(False)
        return True

    def _brighten(self, cell: Cell | None) -> None:
        if cell is None or (index := self.selected) is None:
            return
        bright = self._document.level.tutorial[index].bright
        self._stroke = stroke = self._stroke or _Stroke(cell not in bright, cell)
        passed, stroke.last = set(shapes.line(stroke.last, cell)), cell
        cells = bright | passed if stroke.brightens else bright - passed
        self._change(index, "Choose the bright cells", stroke, bright=cells)
