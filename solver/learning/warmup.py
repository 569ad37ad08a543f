"""Compiling the lab's kernels in a subprocess, since compiling would freeze a window."""

import threading
from pathlib import Path

from tilewright.engine.kernel.cache import is_ready
from tilewright.solver.launch import start_module, wait_for
from tilewright.solver.watch import Watch

SOURCES = [Path(__file__).parent / name for name in ("env/compiled.py", "policy/inference.py")]
_tried = threading.Event()


def prepare(watch: Watch | None = None) -> None:
    """It is tried once. If it fails, each kernel is still compiled when it is first called."""
    if not _tried.is_set() and not all(map(is_ready, SOURCES)):
        report = (watch or Watch()).report
        compiler = start_module(f"{__package__}.precompile")
        wait_for([compiler], lambda: report(0, "compiling, this once"))
    _tried.set()
