"""Getting the compiled rules ready without stalling the window."""

import threading
from collections.abc import Callable

import shiboken6
from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.jobs.job import JobWatch

_loaded = threading.Event()  # for the whole process, whichever window loaded it


class EngineGate(QObject):
    became_ready = Signal()
    changed = Signal()

    def __init__(self, start_job: Callable[..., object], parent: QObject) -> None:
        super().__init__(parent)
        self._start_job = start_job
        self._waiting: list[tuple[Callable[[], object], QObject]] = []
        self._preparing = False
        self.ready = _loaded.is_set()
        self.broken = False
        self.status = ""  # what is being waited for, in a few words

    def prepare(self) -> None:
        if self.ready or self._preparing:
            return
        self._preparing = True
        self._start_job(
            "Preparing the rules",
            _prepare,
            on_partial=self._show,
            on_done=self._open,
            on_error=self._fail,
            needs_engine=False,
            quiet=True,
        )

    def when_ready(self, run: Callable[[], object], owner: QObject | None = None) -> None:
        """Run now if the rules are ready, and otherwise once they are, if `owner` still lives."""
        if self.ready:
            run()
        else:
            self._waiting.append((run, self if owner is None else owner))
            self.prepare()

    def _show(self, status: str) -> None:
        self.status = status
        self.changed.emit()

    def _open(self, _: None) -> None:
        self.ready = True
        self._show("")
        self.became_ready.emit()
        while self._waiting:
            run, owner = self._waiting.pop(0)
            if shiboken6.isValid(owner):
                run()

    def _fail(self, error: Exception) -> None:
        self.broken = True
        self._show("The rules could not be loaded: levels can be edited, but not played")
        raise error


def _prepare(watch: JobWatch) -> None:
    from tilewright.solver import warmup

    if not warmup.is_compiled():
        watch.publish("Compiling the rules, this once. You can paint meanwhile")
        warmup.compile_elsewhere(watch.check)
        watch.check()
    watch.publish("Loading the rules")
    warmup.load()
    _loaded.set()
