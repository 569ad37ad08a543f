"""Progress for work that has to hold the window."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

_PATIENCE_MS = 200
_STEPS = 200


class Progress:
    """A dialog that appears only if the work lasts."""

    def __init__(self, text: str, parent: QWidget) -> None:
        self._text, self._parent = text, parent
        self._began = QElapsedTimer()
        self._dialog: QProgressDialog | None = None

    def show(self, share: float, stop: Callable[[], object]) -> None:
        """A share of 1 ends it."""
        if share >= 1:
            self._began.invalidate()
            if self._dialog is not None:
                self._dialog.reset()
                self._dialog.deleteLater()
                self._dialog = None
        elif not self._began.isValid():
            self._began.start()
        elif self._began.hasExpired(_PATIENCE_MS):
            if self._dialog is None:
                self._dialog = QProgressDialog(self._text, "Stop", 0, _STEPS, self._parent)
                self._dialog.setWindowModality(Qt.WindowModality.WindowModal)
                self._dialog.canceled.connect(stop)
                self._dialog.show()
            self._dialog.setValue(int(share * _STEPS))
