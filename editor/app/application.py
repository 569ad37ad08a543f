"""The Qt application that the editor and the player's window run in."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from importlib.resources import files

from PySide6.QtCore import (
    QMessageLogContext,
    QObject,
    QSettings,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from tilewright.editor import folders
from tilewright.editor.app import crash
from tilewright.editor.app.requirements import WITHOUT_A_WINDOW
from tilewright.editor.ui import theme
from tilewright.editor.ui.desktop import Application
from tilewright.editor.ui.keys import AnyLayout

# Each call from Qt into Python waits this long for a busy worker to hand over the GIL.
_SWITCH_SECONDS = 0.0002
_COLLECT_MS = 200


def run(make_window: Callable[[], QWidget]) -> int:
    app = start()
    crash.install()
    window = make_window()
    window.show()
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    return app.exec()


def start() -> QApplication:
    app = _create()
    app.setApplicationName("Tilewright")
    app.setWindowIcon(QIcon(str(files("tilewright.resources") / "themes" / "tilewright.svg")))
    theme.apply(theme.stored(open_settings()))
    sys.setswitchinterval(_SWITCH_SECONDS)
    Collector(app)
    AnyLayout(app)
    return app


def open_settings() -> QSettings:
    return QSettings(str(folders.config_dir() / "editor.ini"), QSettings.Format.IniFormat)


def _create() -> QApplication:
    """Qt aborts if its platform plugin cannot start. Say why and leave properly instead."""
    said: list[str] = []

    def hear(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind is not QtMsgType.QtFatalMsg:
            said.append(message)
            return
        lines = ["Tilewright could not open a window.", *(said or [message])[:1], WITHOUT_A_WINDOW]
        sys.stderr.write("\n".join(lines) + "\n")
        sys.stderr.flush()
        os._exit(2)

    qInstallMessageHandler(hear)
    app = Application()
    qInstallMessageHandler(None)
    return app


class Collector(QTimer):
    """Collects Python's garbage on the UI thread alone.

    Left to itself the collector also runs on workers, where freeing a widget crashes Qt. A full
    pass over every imported module would stall the window, so what imports made is set aside.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_COLLECT_MS)
        self._modules = 0
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            gc.freeze()
        due = zip(gc.get_count(), gc.get_threshold(), strict=True)
        generations = [age for age, (count, most) in enumerate(due) if count > most]
        if generations:
            gc.collect(generations[-1])
