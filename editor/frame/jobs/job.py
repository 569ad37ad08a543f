"""One piece of background work.

The worker only fills slots that a timer on the UI thread empties. So it never calls into Qt, and
however often it reports, the window hears of it at most once a frame.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, QTimer

from tilewright.solver.watch import Cancelled, Watch

_POLL_MS = 15
_NICENESS = 10


def _give_way() -> None:
    """Let the UI thread go before this one, and before those that it starts.

    Windows and macOS favour the thread of the front window by themselves.
    """
    if sys.platform == "linux":  # where each thread has its own niceness
        with suppress(OSError):
            os.nice(_NICENESS)


class JobWatch(Watch):
    """A Watch through which the work can also show results before it is done."""

    def __init__(self) -> None:
        self.progress: deque[tuple[float, str]] = deque(maxlen=1)
        self.partial: deque[Any] = deque(maxlen=1)
        super().__init__(lambda share, step: self.progress.append((share, step)))

    def publish(self, value: object) -> None:
        """Only the newest value is sure to be delivered."""
        self.check()
        self.partial.append(value)


@dataclass(frozen=True)
class Callbacks:
    on_error: Callable[[Exception], object]
    on_done: Callable[[Any], object] | None = None
    on_partial: Callable[[Any], object] | None = None
    on_progress: Callable[[float, str], object] | None = None
    on_end: Callable[[], object] | None = None


class Job:
    """Made by Jobs.start. `running` holds from then until its last callback."""

    def __init__(
        self,
        title: str,
        work: Callable[[JobWatch], object],
        callbacks: Callbacks,
        *,
        owner: QObject,
        quiet: bool,
        writes: bool,
        gives_way: bool,
        may_start: Callable[[], bool],
        on_change: Callable[["Job"], None],
        parent: QObject,
    ) -> None:
        self.title = title
        self.quiet, self.writes = quiet, writes
        self.running = True
        self.share: float | None = None
        self.step = ""
        self._callbacks: Callbacks | None = callbacks
        self.owner = owner
        self._gives_way, self._may_start = gives_way, may_start
        self._on_change = on_change
        self._watch = JobWatch()
        self._result: object = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), name=title, daemon=True)
        self._timer = QTimer(parent, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    @property
    def cancelled(self) -> bool:
        return self._watch.cancelled

    def cancel(self) -> None:
        self._watch.cancel()

    def abandon(self, timeout: float) -> None:
        """Cancel, deliver nothing more, and wait for the thread."""
        self.cancel()
        self._finish()
        if self._thread.is_alive():
            self._thread.join(timeout)

    def start_if_allowed(self) -> None:
        try:
            if self._may_start():
                self._thread.start()
        except Cancelled:  # it never will be
            self.cancel()

    def _run(self, work: Callable[[JobWatch], object]) -> None:
        if self._gives_way:
            _give_way()
        try:
            self._result = work(self._watch)
        except Cancelled:
            self.cancel()
        except Exception as error:
            self._error = error
        except SystemExit as leaving:  # from a user's bot; the thread would end as if done
            self._error = ValueError(f"the work called sys.exit({leaving.code!r})")

    def _poll(self) -> None:
        if not shiboken6.isValid(self.owner):
            self.cancel()
        if self._thread.ident is None and not self.cancelled:
            self.start_if_allowed()
            return
        ended = not self._thread.is_alive()
        self._deliver_news()
        if ended and self._callbacks is not None:
            self._deliver_end(self._callbacks)

    def _deliver_news(self) -> None:
        callbacks = self._callbacks
        if callbacks is None or self.cancelled:
            return
        if self._watch.progress:
            self.share, self.step = self._watch.progress.pop()
            self._on_change(self)
            if callbacks.on_progress:
                callbacks.on_progress(self.share, self.step)
        if self._watch.partial and callbacks.on_partial and not self.cancelled:
            callbacks.on_partial(self._watch.partial.pop())

    def _deliver_end(self, callbacks: Callbacks) -> None:
        result, error = self._result, self._error
        self._finish()
        try:
            if self.cancelled:
                return
            if error is not None:
                callbacks.on_error(error)
            elif callbacks.on_done:
                callbacks.on_done(result)
        finally:
            if callbacks.on_end and shiboken6.isValid(self.owner):
                callbacks.on_end()

    def _finish(self) -> None:
        self.running = False
        self._callbacks = self._result = self._error = None
        self._timer.stop()
        self._timer.deleteLater()
        self._on_change(self)
