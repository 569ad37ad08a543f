"""Real time, handed out in pieces while it is running."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

_TICK_MS = 100


class Stopwatch(QObject):
    passed = Signal(float)  # seconds since it last said so

    def __init__(self, parent: QObject, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(parent)
        self.now = now
        self._since: float | None = None
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.read)

    @property
    def running(self) -> bool:
        return self._since is not None

    def start(self) -> None:
        if self._since is None:
            self._since = self.now()
            self._timer.start()

    def stop(self) -> None:
        since, self._since = self._since, None
        self._timer.stop()
        if since is not None:
            self.passed.emit(self.now() - since)

    def read(self) -> None:
        """Hand out the time up to this moment, without waiting for the next tick."""
        if self._since is not None:
            since, self._since = self._since, self.now()
            self.passed.emit(self._since - since)
