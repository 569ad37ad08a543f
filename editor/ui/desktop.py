"""Files that the desktop asks the running program to open.

macOS passes no arguments for a double-click, or a drop on the Dock's icon: it sends an event.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_GATHER_MS = 100  # files opened together come one event each


def open_files_with(take: Callable[[list[Path]], object]) -> None:
    """For the program's main window. `take` also gets those that came before now."""
    if isinstance(app := Application.instance(), Application):
        app.open_files_with(take)


class Application(QApplication):
    """A subclass, because a filter on the application would put Python in every event's way."""

    def __init__(self) -> None:
        self._asked: list[Path] = []
        self._take: Callable[[list[Path]], object] | None = None
        # Started from a terminal, the program is sent its own arguments as files too.
        self._echoes = [Path(argument).absolute() for argument in sys.argv[1:]]
        super().__init__(sys.argv[:1])
        self._timer = QTimer(self, interval=_GATHER_MS)
        self._timer.timeout.connect(self._hand_over)

    def open_files_with(self, take: Callable[[list[Path]], object]) -> None:
        self._take = take
        self._timer.start()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        if (path := Path(event.file()).absolute()) in self._echoes:
            self._echoes.remove(path)
        else:
            self._asked.append(path)
            self._timer.start()
        return True

    def _hand_over(self) -> None:
        if self.activeModalWidget():  # its question may be about what is open
            return
        self._timer.stop()
        if self._take and self._asked:
            asked, self._asked = self._asked, []
            self._take(asked)
