"""Progress and cancelling, for all long work."""

import threading
from collections.abc import Callable


class Cancelled(Exception):
    """The work was cancelled through its Watch."""


class Watch:
    """Given to long work, which reports to it and stops when it is cancelled from any thread.

    `on_progress` gets the share done, 0 to 1, and a few words on the current step. It is called
    on the thread that does the work.
    """

    def __init__(self, on_progress: Callable[[float, str], None] | None = None) -> None:
        self._on_progress = on_progress
        self._cancel = threading.Event()

    def cancel(self) -> None:
        self._cancel.set()

    @property
    def cancelled(self) -> bool:
        return self._cancel.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, done: float, step: str = "") -> None:
        """Report progress, and raise Cancelled if the work should stop."""
        self.check()
        if self._on_progress is not None:
            self._on_progress(done, step)

    def part(self, start: float, end: float, step: str = "") -> "Watch":
        """A watch for one stretch of this work, cancelled together with it."""
        part = Watch(lambda done, inner: self.report(start + done * (end - start), step or inner))
        part._cancel = self._cancel
        return part

    def quiet(self) -> "Watch":
        """A watch that is cancelled together with this one and reports nothing."""
        quiet = Watch()
        quiet._cancel = self._cancel
        return quiet
