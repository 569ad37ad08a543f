"""Getting the compiled rules ready without stalling the window."""

import threading
from collections.abc import Callable

import shiboken6
from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.jobs.job import JobWatch

# For the whole process, whichever window loaded them.
_playable, _loaded = threading.Event(), threading.Event()


class Gate(QObject):
    became_ready = Signal()

    def __init__(self, ready: bool, prepare: Callable[[], object], parent: QObject) -> None:
        super().__init__(parent)
        self.ready = ready
        self._ask = prepare
        self._waiting: list[tuple[Callable[[], object], QObject]] = []

    def when_ready(self, run: Callable[[], object], owner: QObject | None = None) -> None:
        """Run now if it is open, and otherwise once it is, if `owner` still lives."""
        if self.ready:
            run()
        else:
            self._waiting.append((run, self if owner is None else owner))
            self._ask()

    def open(self) -> None:
        if self.ready:
            return
        self.ready = True
        self.became_ready.emit()
        while self._waiting:
            run, owner = self._waiting.pop(0)
            if shiboken6.isValid(owner):
                run()


class EngineGate(Gate):
    """Opens for the rules and the bots. `play` is for the rules alone, which compile first."""

    changed = Signal()

    def __init__(self, start_job: Callable[..., object], parent: QObject) -> None:
        super().__init__(_loaded.is_set(), lambda: self.prepare(), parent)
        self.play = Gate(self.ready or _playable.is_set(), self._ask, self)
        self._start_job = start_job
        self._preparing = False
        self.broken = False
        self.status = ""  # what is being waited for, in a few words
        self.became_ready.connect(lambda: self._show(""))

    def prepare(self) -> None:
        if self.ready or self._preparing:
            return
        self._preparing = True
        self._start_job(
            "Preparing the rules",
            _prepare,
            on_partial=self._show,
            on_done=lambda _: self.open(),
            on_error=self._fail,
            needs_engine=False,
            quiet=True,
            gives_way=False,  # its imports hold the GIL, so the window would wait with it
        )

    def _show(self, status: str) -> None:
        self.status = status
        self.changed.emit()
        if self.ready or _playable.is_set():
            self.play.open()

    def _fail(self, error: Exception) -> None:
        self.broken = True
        self._show("The rules could not be loaded: levels can be edited, but not played")
        raise error


def _prepare(watch: JobWatch) -> None:
    from tilewright.solver import warmup

    def meanwhile() -> None:
        watch.check()
        if not _playable.is_set() and warmup.can_play():
            warmup.load_play()
            _playable.set()
            watch.publish("Compiling the bots, this once. You can paint and play meanwhile")

    if not warmup.is_compiled():
        watch.publish("Compiling the rules, this once. You can paint meanwhile")
        warmup.compile_elsewhere(meanwhile)
        watch.check()
    watch.publish("Loading the rules")
    warmup.load()
    _loaded.set()
