"""An unexpected exception gives a log entry and a dialog, and the window stays."""

import faulthandler
import logging
import sys
import threading
import traceback
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from tilewright.editor import folders
from tilewright.editor.ui import widgets

_LOG_BYTES = 1_000_000


class Reporter(QObject):
    _caught = Signal(str, str)

    def __init__(self, log: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._log = log
        self._seen: set[str] = set()
        self._showing = False
        # Queued: the exception may come from a worker, or from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting recurs with every frame, so each place is shown once.
        place = "".join(traceback.format_tb(trace)) + kind.__name__
        self._write(details)
        if place not in self._seen:
            self._seen.add(place)
            self._caught.emit(f"{kind.__name__}: {error}"[:400], details)

    def _write(self, details: str) -> None:
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._log, "a", _LOG_BYTES, 1, encoding="utf-8")
        except OSError:
            sys.stderr.write(details)
            return
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        heading = f"Tilewright {version('tilewright')} on {sys.platform}"
        handler.emit(logging.makeLogRecord({"msg": f"{heading}\n{details}"}))
        handler.close()

    def _show(self, summary: str, details: str) -> None:
        if self._showing:
            return
        self._showing = True
        text = (
            f"Tilewright met an error that it did not expect.\n\n{summary}\n\n"
            f"Your work is still open: save it, and restart if anything looks wrong. "
            f"The details are in {self._log}."
        )
        try:
            widgets.tell(QApplication.activeWindow(), "Unexpected Error", text, details)
        finally:
            self._showing = False


def install() -> None:
    reporter = Reporter(folders.log_dir() / "errors.log", QApplication.instance())
    sys.excepthook = reporter.report
    threading.excepthook = lambda caught: reporter.report(
        caught.exc_type, caught.exc_value, caught.exc_traceback
    )
    with suppress(OSError):  # a fault below Python cannot be shown, only recorded
        folders.log_dir().mkdir(parents=True, exist_ok=True)
        faulthandler.enable((folders.log_dir() / "faults.log").open("ab"))
