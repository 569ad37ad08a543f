"""Compiling the lab's kernels in a subprocess, since compiling would freeze a window."""

import platform
import threading
from pathlib import Path

from tilewright.engine.kernel.cache import cache_folder
from tilewright.solver.launch import run_modules
from tilewright.solver.watch import Watch

_COMPILED = ("env/compiled.py", "policy/inference.py")
_tried = threading.Event()


def markers() -> list[Path]:
    folders = (cache_folder(Path(__file__).parent / source) for source in _COMPILED)
    return [folder / f"ready-{platform.node()}" for folder in folders]


def prepare(watch: Watch | None = None) -> None:
    """It is tried once. If it fails, each kernel is still compiled when it is first called."""
    if not _tried.is_set() and not all(marker.exists() for marker in markers()):
        report = (watch or Watch()).report
        run_modules([[f"{__package__}.precompile"]], lambda: report(0, "compiling, this once"))
    _tried.set()
