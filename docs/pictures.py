"""Regenerates docs/pictures from the real editor: `python docs/pictures.py [SHOTS...]`.

Each module in docs/shots has a `take(studio)`, and gets a fresh window to stage its pictures in.
"""

import os
import runpy
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tilewright.editor.app import application
from tilewright.editor.app.features import build_workbench
from tilewright.editor.ui import theme

DOCS = Path(__file__).parent
_QUIET_SECONDS = 0.8  # longer than any feature waits after an edit before it starts a job


class Studio:
    def __init__(self) -> None:
        theme.apply("light")
        self.bench = build_workbench()
        self.bench.window.showNormal()
        self.bench.window.resize(1366, 768)
        self.bench.window.activateWindow()
        self.bench.jobs.engine.prepare()
        self.settle()

    def settle(self) -> None:
        """Wait until no job has run for a moment."""
        busy_at = time.monotonic()
        while time.monotonic() - busy_at < _QUIET_SECONDS:
            QTest.qWait(0)
            time.sleep(0.005)  # qWait would keep the GIL from the workers
            if self.bench.jobs.active:
                busy_at = time.monotonic()

    def save(self, name: str, widget: QWidget | None = None) -> None:
        self.bench.notices.hide()
        self.bench.window.statusBar().clearMessage()
        QTest.qWait(50)
        path = DOCS / "pictures" / f"{name}.png"
        if not (widget or self.bench.window).grab().save(str(path), quality=0):
            raise OSError(f"{path} could not be written")
        print(path)

    def close(self) -> None:
        for document in self.bench.documents:
            self.bench.tabs.remove_document(document)
        self.bench.window.close()
        self.bench.window.deleteLater()


def main(names: list[str]) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as homes:
        os.environ["TILEWRIGHT_HOME"] = homes
        application.start()
        for name in names or sorted(path.stem for path in (DOCS / "shots").glob("*.py")):
            os.environ["TILEWRIGHT_HOME"] = str(Path(homes, name))
            studio = Studio()
            try:
                runpy.run_path(str(DOCS / "shots" / f"{name}.py"))["take"](studio)
            finally:
                studio.close()


if __name__ == "__main__":
    main(sys.argv[1:])
