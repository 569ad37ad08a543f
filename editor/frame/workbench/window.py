"""The main window: only a frame."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from tilewright.editor.ui.widgets.focus import focus_next

_FIRST_SIZE = QSize(1440, 860)


class MainWindow(QMainWindow):
    closing = Signal()

    def __init__(self, may_close: Callable[[], bool]) -> None:
        super().__init__()
        self._may_close = may_close
        self._closed = False
        self.setWindowTitle("Tilewright")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.statusBar().setSizeGripEnabled(False)

    def restore(self, settings: QSettings) -> None:
        geometry = settings.value("window/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def remember(self, settings: QSettings) -> None:
        settings.setValue("window/geometry", self.saveGeometry())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return focus_next(self, forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if self._may_close():
            self._closed = True
            self.closing.emit()
        else:
            event.ignore()
