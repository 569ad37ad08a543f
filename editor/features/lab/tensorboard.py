"""TensorBoard, in a process of its own that serves this computer only."""

import re
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from tilewright.solver.launch import module_command

_ADDRESS = re.compile(r"at (http://localhost:\d+/)")


class TensorBoard(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder: Path | None = None
        self._said = ""
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        self._process.readyRead.connect(self._listen)
        self._process.finished.connect(self._ended)

    def show(self, folder: Path) -> None:
        """Open a browser on these runs, once the server is up."""
        if folder == self._folder:
            self._browse()
            return
        self.stop()
        self._folder, self._said = folder, ""
        # The fast loader is a second process, which would outlive a kill.
        flags = ["--host=localhost", "--port=0", "--load_fast=false", f"--logdir={folder}"]
        program, *arguments = module_command("tensorboard.main", *flags)
        self._process.start(program, arguments)

    def stop(self) -> None:
        self._folder = None
        self._process.kill()
        self._process.waitForFinished()

    def _listen(self) -> None:
        waiting = not _ADDRESS.search(self._said)
        self._said += bytes(self._process.readAll().data()).decode(errors="replace")
        if waiting:
            self._browse()

    def _browse(self) -> None:
        if (found := _ADDRESS.search(self._said)) and not QDesktopServices.openUrl(QUrl(found[1])):
            self.failed.emit(f"No browser could be opened. TensorBoard is at {found[1]}")

    def _ended(self) -> None:
        if self._folder is not None:
            self._folder = None
            self.failed.emit(f"TensorBoard stopped: {self._said.strip().rpartition(chr(10))[2]}")
