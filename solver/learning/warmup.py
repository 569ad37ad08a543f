"""Compiling the lab's kernels in a subprocess, since compiling would freeze a window."""

import platform
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from tilewright.engine.kernel.cache import cache_folder
from tilewright.solver.watch import Watch

_COMPILED = ("env/compiled.py", "policy/inference.py")
_POLL_SECONDS = 0.1
_tried = threading.Event()


def start_module(
    module: str, *arguments: str, output: IO[bytes] | int, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Run one of the lab's modules in a new Python."""
    return subprocess.Popen(
        # -P: a file in the working folder must not be imported in place of a library.
        [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        env=env,
    )


def markers() -> list[Path]:
    folders = (cache_folder(Path(__file__).parent / source) for source in _COMPILED)
    return [folder / f"ready-{platform.node()}" for folder in folders]


def prepare(watch: Watch | None = None) -> None:
    """It is tried once. If it fails, each kernel is still compiled when it is first called."""
    if not _tried.is_set() and not all(marker.exists() for marker in markers()):
        with start_module("precompile", output=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None:
                    (watch or Watch()).report(0, "compiling, this once")
                    time.sleep(_POLL_SECONDS)
            finally:
                process.kill()
    _tried.set()
