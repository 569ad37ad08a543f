"""First runs: two at once, with a damaged compile cache, and with nowhere to write."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.figure import LEVELS

ROOT = Path(__file__).parents[2]
PACKAGES = ("editor", "engine", "levels", "resources", "solver")
BALANCE = ["balance", str(LEVELS / "bench-collect.json"), "--target", "0.7", "--json"]


def _start(cache: Path, install: Path) -> subprocess.Popen[bytes]:
    # Root ignores permissions, so it gives up that power for the child.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    humble = ["setpriv", "--bounding-set=-dac_override"] if as_root else []
    return subprocess.Popen(
        [*humble, sys.executable, "-m", "tilewright.editor", *BALANCE],
        env=os.environ | {"TILEWRIGHT_CACHE": str(cache), "PYTHONPATH": str(install)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def _result(process: subprocess.Popen[bytes]) -> bytes:
    printed, complaints = process.communicate(timeout=600)
    assert process.returncode == 0, complaints.decode()
    return printed


def _set_writable(folder: Path, writable: bool) -> None:
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if writable else 0o555)


def run(scale: float, seed: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shared, closed, install = (Path(folder, name) for name in ("shared", "closed", "install"))
        for name in PACKAGES:
            shutil.copytree(ROOT / name, install / "tilewright" / name)
        _set_writable(install, False)
        results = [_result(each) for each in [_start(shared, install), _start(shared, install)]]
        _set_writable(shared, False)
        results.append(_result(_start(shared, install)))
        _set_writable(shared, True)
        summary = "two first runs sharing a cache, then a read-only install and cache"
        if scale >= 0.5:
            for file in shared.rglob("*.nb?"):
                file.write_bytes(file.read_bytes()[: 50 + seed % 50])
            closed.mkdir(mode=0o555)
            results += [
                _result(each) for each in [_start(shared, install), _start(closed, install)]
            ]
            assert not any(closed.iterdir())
            summary += ", a torn cache and an empty read-only one"
        assert len(set(results)) == 1, results
    return f"{summary}: the same result each time"
