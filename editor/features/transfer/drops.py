"""Files and folders dropped on a window, or on the program's icon."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui.desktop import open_files_with


def accept_drops(window: QWidget, take: Callable[[list[Path]], None]) -> None:
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window, take))
    open_files_with(take)


class _Drops(QObject):
    def __init__(self, window: QWidget, take: Callable[[list[Path]], None]) -> None:
        super().__init__(window)
        self._take = take

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # entering and moving are drop events too
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes its files
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Later, because the file manager waits for the drop to end, and a dialog may follow.
            QTimer.singleShot(0, self, lambda: self._take(paths))
        return True
