"""The real editor in a process of its own, with nobody at the keyboard."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tilewright.editor.frame.workbench import Workbench

ROOT = Path(__file__).parent.parent


def in_new_process(module: str, *args: object, at: Path = ROOT, **environment: str) -> Any:
    """Run a module with folders of its own, and give the JSON that it prints last."""
    with tempfile.TemporaryDirectory() as home:
        screenless = sys.platform == "linux" and not os.environ.get("DISPLAY")
        defaults = {"QT_QPA_PLATFORM": "offscreen"} if screenless else {}
        # An installed program has its bytecode, so an empty value turns this switch off.
        own = {"TILEWRIGHT_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        done = subprocess.run(
            [sys.executable, "-m", module, *map(str, args)],
            env={**defaults, **os.environ, **own, **environment},
            cwd=at,
            capture_output=True,
            encoding="utf-8",
        )
    if done.returncode:
        raise RuntimeError(f"{module} ended with status {done.returncode}:\n{done.stderr[-6000:]}")
    return json.loads(done.stdout.splitlines()[-1])


@contextmanager
def editor() -> Iterator["Workbench"]:
    """Started as `tilewright --example` starts it, and closed without saving."""
    from tilewright.solver.warmup import start_compilers

    start_compilers()
    from tilewright.editor.app import application
    from tilewright.editor.app.features import open_editor

    app = application.start()
    bench = open_editor([], example=True)
    bench.window.showNormal()
    bench.window.resize(1366, 768)
    try:
        yield bench
    finally:
        for document in bench.documents:
            bench.tabs.remove_document(document)
        bench.window.close()
        if app.platformName() == "offscreen":
            app.clipboard().clear()  # or Qt frees a copy after Python has ended, and crashes


def run_until(condition: Callable[[], object], seconds: float = 600) -> None:
    """Run the event loop as the application would."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, deadline = QEventLoop(), QTimer(interval=10), time.monotonic() + seconds

    def look() -> None:
        if condition() or time.monotonic() > deadline:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()
    if time.monotonic() > deadline:
        raise TimeoutError(f"still waiting after {seconds} s")
