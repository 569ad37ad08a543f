"""A board in play: it takes swaps and animates moves."""

from collections.abc import Mapping

from PySide6.QtCore import QElapsedTimer, QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tilewright.editor.ui.board.animation.animator import Animator, Effects
from tilewright.editor.ui.board.animation.clips import swell, toward
from tilewright.editor.ui.board.animation.effects import GOLD
from tilewright.editor.ui.board.animation.script import Beat, Cue
from tilewright.editor.ui.board.canvas import ARROWS, BoardCanvas
from tilewright.editor.ui.board.loose import is_loose, is_one_way
from tilewright.editor.ui.board.overlays import paint_swap_badge
from tilewright.editor.ui.board.stage import Stage
from tilewright.editor.ui.board.swapping import SwapPicker
from tilewright.editor.ui.scoreboard.draws import draws
from tilewright.editor.ui.widgets import plain_tip
from tilewright.engine.events import Move, Opening, Wave
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.words import explain_cell

_FRAME_MS = 16
_LONGEST_FRAME = 0.1  # seconds; after a stall the animation goes on from where it was
_HINT_PERIOD, _HINT_PULSES = 0.8, 5
_PICK_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class BoardView(BoardCanvas):
    swap_requested = Signal(object)  # Swap, which may be a tap
    held = Signal(object)  # Wave, while stepping
    wave_shown = Signal(object)  # Wave
    bonus_shown = Signal(object)  # Bonus
    move_finished = Signal(object)  # Move
    opening_finished = Signal()

    def __init__(
        self,
        parent: QWidget | None = None,
        *,
        rulers: bool = True,
        queues: bool = True,
        navigable: bool = True,
        see_through: bool = False,
    ) -> None:
        super().__init__(
            parent, rulers=rulers, queues=queues, navigable=navigable, see_through=see_through
        )
        self.speed = 1.0
        self.reduced_motion = False
        self.paused = False
        self.hint: Swap | None = None
        self.picker = SwapPicker(self)
        self._accept_swaps = self._stepping = False
        self._hint_age = 0.0
        self._animator: Animator | None = None
        self._effects = Effects()
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def busy(self) -> bool:
        return self._animator is not None

    @property
    def accept_swaps(self) -> bool:
        return self._accept_swaps

    @accept_swaps.setter
    def accept_swaps(self, accept: bool) -> None:
        self._accept_swaps = accept
        if not accept:
            self.picker.drop()
        self.update()

    @property
    def stepping(self) -> bool:
        return self._stepping

    @stepping.setter
    def stepping(self, stepping: bool) -> None:
        self._stepping = stepping
        if self._animator is not None:
            self._animator.stepping = stepping
            if not stepping:
                self.step()

    def show_position(
        self, level: Level, position: Position, drawn: Mapping[Cell, int] | None = None
    ) -> None:
        if self.busy or position != self.position:
            self._effects = Effects()
            self.picker.drop()
        self._animator = self.hint = None
        super().show_position(level, position, drawn)

    def show_hint(self, swap: Swap | None) -> None:
        self.hint, self._hint_age = swap, 0
        self._run()

    def animate(self, move: Move) -> None:
        """Show a move of the level in view. One that is still under way is finished first."""
        self._start(move, move.end)

    def animate_opening(self, opening: Opening, end: Position) -> None:
        """Show the level in view settle, from its deal to the position of the first move."""
        self._start(opening, end)
        self.drawn.clear()

    def _start(self, shown: Move | Opening, end: Position) -> None:
        self.skip()
        self.picker.drop()
        self.hint, self.position = None, shown.before
        self._animator = Animator(self.level, shown, end, self.reduced_motion, self._stepping)
        self._run()

    def step(self) -> None:
        if self._animator is not None:
            self._animator.held = None
            self._run()

    def skip(self) -> None:
        if self._animator is not None:
            self._effects = Effects()
            self._finish(self._animator)

    def advance(self, seconds: float) -> None:
        """Move the animation on by this much of its own time, as its clock does each frame."""
        self._effects.advance(seconds)
        self.update()
        if (animator := self._animator) is None:
            return
        reached = animator.beat.ends_at
        for beat in animator.advance(seconds):
            self.position, reached = reached, beat.ends_at
            self._begin(animator, beat)
            if self._animator is not animator:  # a listener skipped or cancelled it
                return
        if animator.done:
            self._finish(animator)

    def _begin(self, animator: Animator, beat: Beat) -> None:
        self._effects.add(beat.effects, beat.pace)
        match beat.cue:
            case (Cue.WAVE_FOUND, wave) if animator.held is not None:
                self.held.emit(wave)
            case (Cue.WAVE_CLEARS, wave):
                self.wave_shown.emit(wave)
            case (Cue.WAVE_REFILLS, Wave() as wave):
                self.drawn += draws(self.level, [wave])
            case (Cue.BONUS, bonus):
                self.bonus_shown.emit(bonus)

    def _finish(self, animator: Animator) -> None:
        waves = animator.unshown_waves()
        # Reading a runaway's waves takes a while, so only as far as a queue in view depends on it.
        while Layer.QUEUES not in self.hidden and any(lane.queue for lane in self.lanes):
            if (wave := next(waves, None)) is None:
                break
            self.drawn += draws(self.level, [wave])
        self._animator, self.position = None, animator.end
        self.update()
        if isinstance(animator.shown, Move):
            self.move_finished.emit(animator.shown)
        else:
            self.opening_finished.emit()

    def _run(self) -> None:
        if not self._timer.isActive():
            self._clock.start()
            self._timer.start()
        self.update()

    def _tick(self) -> None:
        seconds = min(self._clock.restart() / 1000, _LONGEST_FRAME)
        if not self.paused:
            self._hint_age += seconds
            self.advance(seconds * self.speed)
        moving = self._animator is not None and self._animator.held is None
        if not (moving or self._effects or self._hint_pulses):
            self._timer.stop()

    @property
    def _hint_pulses(self) -> bool:
        young = self._hint_age < _HINT_PERIOD * _HINT_PULSES
        return self.hint is not None and young and not self.reduced_motion

    @property
    def _listening(self) -> bool:
        return self._accept_swaps and not (self.busy or self.covered)

    def _offer(self, swap: Swap | None) -> None:
        self.update()
        if swap is not None:
            self.swap_requested.emit(swap)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        listening = self._listening
        super().mousePressEvent(event)
        if listening and event.button() is Qt.MouseButton.LeftButton:
            self._offer(self.picker.press(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._listening and (swap := self.picker.drag(event.position())):
            self._offer(swap)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            swap = self.picker.drag(event.position()) if self._listening else None
            tap = self.picker.release()
            self._offer(swap or (tap if self._listening else None))

    def _takes(self, event: QKeyEvent) -> bool:
        if event.modifiers() & _COMMAND_KEYS or not self._accept_swaps or self.covered:
            return False
        if event.key() == Qt.Key.Key_Escape:
            return self.picker.picked is not None
        return event.key() in ARROWS or (event.key() in _PICK_KEYS and not self.busy)

    def event(self, event: QEvent) -> bool:
        overrides = event.type() is QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and self._takes(event):
            event.accept()
            return True
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(event.pos())), self)
            return True
        return super().event(event)

    def tip_at(self, point: QPoint) -> str:
        """What the cell's charge, elements, walls and flow do, if it has any."""
        cell, level = self.cell_at(QPointF(point)), self.level
        if cell is None or self.busy or self.covered:
            return ""
        return explain_cell(level, self.position, cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        swap = None
        if not self._takes(event):
            super().keyPressEvent(event)
            return
        if event.key() in ARROWS:
            # The cursor may move on while a cascade settles; only swaps have to wait.
            at_once = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            if not (at_once and self.busy):
                swap = self.picker.arrow(*ARROWS[event.key()], at_once)
        elif event.key() in _PICK_KEYS:
            # A key that is held down would pick a charge up and fire it.
            swap = None if event.isAutoRepeat() else self.picker.toggle()
        else:
            self.picker.drop()
        if (cursor := self.picker.cursor) is not None and cursor in self.level:
            self.reveal(cursor)
            self.announce(cursor)
        self._offer(swap)

    def marked(self) -> Cell | None:
        return self.picker.cursor or self.pointed

    def paint_pieces(self, stage: Stage) -> None:
        if self._animator is not None:
            self._animator.paint(stage)
            return
        position, picked, hint = self.position, self.picker.picked, self.hint or ()
        stage.floor(position)
        for cell in set(hint):
            stage.frame(stage.layout.rect(cell), GOLD, 3, 0.55)
        if picked is not None:
            stage.frame(stage.layout.rect(picked), stage.colours.accent, 3, 0.35)
        elif self._listening and self.pointed and is_loose(self.level, position, self.pointed):
            stage.frame(stage.layout.rect(self.pointed), stage.colours.accent, 0, 0.2)
        lifted = {picked, *hint} if picked else hint
        stage.pieces(position, lifted)
        lean = 0.13 * swell(self._hint_age / _HINT_PERIOD) ** 2 * self._hint_pulses
        for cell, other in set(zip(hint, reversed(hint), strict=True)):
            if cell != picked:
                stage.piece(position, cell, toward(cell, other, lean), 1 - lean * (cell == other))
        if picked is not None:
            stage.piece(position, picked, scale=1.08)
        stage.covers(position, lifted)

    def paint_front(self, stage: Stage) -> None:
        if self.hint is not None:
            one_way = is_one_way(self.level, self.position, self.hint)
            paint_swap_badge(stage, self.hint, QColor(GOLD), 1.15, one_way=one_way)
        cursor = self.picker.cursor
        if cursor is not None and cursor in self.level and self._accept_swaps and self.hasFocus():
            stage.frame(stage.layout.rect(cursor), stage.colours.text, 3)
        self._effects.paint(stage)
