"""Where the bundle is built, and what its parts are called on this system."""

import os
import platform
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "bundle"
STAGE = WORK / "stage"  # the program as it goes into the bundle
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
FOLDER = "Tilewright"
# Windows takes tilewright.exe and Tilewright.exe for one name.
WINDOWS_EDITOR = "Tilewright Editor"
COMMAND = {"windows": "tilewright.exe", "macos": "Tilewright.app/Contents/MacOS/tilewright"}.get(
    SYSTEM, "tilewright"
)
EDITOR = f"{WINDOWS_EDITOR}.exe" if SYSTEM == "windows" else COMMAND

_NAME = f"Tilewright-{PROJECT['version']}-{SYSTEM}-{platform.machine().lower()}"
ARCHIVE = ROOT / "dist" / (_NAME + (".tar.gz" if SYSTEM == "linux" else ".zip"))


def unbundled() -> dict[str, str]:
    """The environment in which this Python runs the staged program."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return kept | {"PYTHONPATH": str(STAGE), "PYTHONDONTWRITEBYTECODE": "1"}
