"""Compiling the lab's kernels in a subprocess, since compiling would freeze a window."""

import threading
from pathlib import Path

from tilewright.engine.kernel.cache import is_ready
from tilewright.solver.launch import run_modules
from tilewright.solver.watch import Watch

SOURCES = [Path(__file__).parent / name for name in ("env/compiled.py", "policy/inference.py")]
_tried = threading.Event()


def prepare(watch: Watch | None = None) -> None:
    """It is tried once. If it fails, each kernel is still compiled when it is first called."""
    if not _tried.is_set() and not all(map(is_ready, SOURCES)):
        report = (watch or Watch()).report
        run_modules([[f"{__package__}.precompile"]], lambda: report(0, "compiling, this once"))
    _tried.set()
