"""Playing in the designer's place. Every bot thinks on a worker."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from tilewright import engine
from tilewright.editor.features.playtest.session import Session
from tilewright.editor.frame.jobs import Jobs, JobWatch, Latest
from tilewright.engine import Swap
from tilewright.engine.certificate import BotSpec
from tilewright.solver import bots

Chooser = Callable[["engine.Game"], Swap]

_PAUSE_MS = 450  # between moves, at normal speed


class Autoplay(QObject):
    """Plays on by itself: a bot's choices, or else the moves ahead on the timeline."""

    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self.running = False
        self.bot: BotSpec | None = None
        self._session = session
        self._choose: Chooser | None = None
        self._thinking = Latest(jobs, self)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._go_on)
        session.settled.connect(self._wait)
        session.interrupted.connect(self.stop)

    def replay(self) -> None:
        timeline = self._session.timeline
        if timeline is not None:
            if timeline.next_swap is None:
                self._session.seek(0)
            self._start(None)

    def watch(self, spec: BotSpec) -> None:
        """From the cursor, or from the opening if the game is over."""
        timeline = self._session.timeline
        if timeline is not None:
            self._session.seek(0 if timeline.over else timeline.cursor)
            self._start(spec)

    def stop(self) -> None:
        if self.running:
            self.running, self.bot, self._choose = False, None, None
            self._pause.stop()
            self._thinking.cancel()
            self.changed.emit()

    def _start(self, spec: BotSpec | None) -> None:
        self.stop()
        self.running, self.bot = True, spec
        self.changed.emit()
        if not self._session.board.busy:
            self._wait()

    def _wait(self) -> None:
        timeline = self._session.timeline
        if timeline is None or timeline.over or not (self.bot or timeline.next_swap):
            self.stop()
        elif self.running:
            self._pause.start(round(_PAUSE_MS / self._session.board.speed))

    def _go_on(self) -> None:
        session, spec, choose = self._session, self.bot, self._choose
        if spec is None or session.timeline is None:
            session.forward()
            if not session.board.busy:
                self._wait()
            return
        game = session.timeline.game.copy()

        def think(watch: JobWatch) -> tuple[Chooser, Swap]:
            chooser = choose or partial(bots.next_swap, bots.make_bot(spec))
            return chooser, chooser(game)

        def ended() -> None:
            # A bot that failed has had its error shown, and leaves nothing to wait for.
            if not job.cancelled and not session.board.busy:
                self.stop()

        job = self._thinking.start(
            f"Watching {spec}", think, on_done=self._play, on_end=ended, quiet=True
        )

    def _play(self, thought: tuple[Chooser, Swap]) -> None:
        self._choose, swap = thought
        self._session.play(swap, paced=True)
