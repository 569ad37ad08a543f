"""Install Tilewright into .venv with its test tools, then run every check and test.

On Linux a short soak runs too. Arguments go to pytest, and leave the soak out.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")

QT_CHECK = (
    "import sys; from tilewright.editor.app.requirements import missing_for_qt;"
    "sys.exit(missing_for_qt({'QT_QPA_PLATFORM': 'offscreen'}) or 0)"
)


def start(tool: str, *arguments: str) -> subprocess.Popen[bytes]:
    print("+", tool, *arguments, flush=True)
    return subprocess.Popen([TOOLS / tool, *arguments], cwd=ROOT)


def finish(*running: subprocess.Popen[bytes]) -> None:
    if status := max(abs(each.wait()) for each in running):
        sys.exit(status)


def main() -> None:
    # The install leaves bytecode to the first import, which must then be allowed to keep it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not TOOLS.exists():
        venv.create(TOOLS.parent, with_pip=True)
    finish(start("python", "-m", "pip", "install", "-q", "--no-compile", "-e", ".[test]"))
    finish(start("python", "-c", QT_CHECK))
    finish(
        start("ruff", "check"),
        start("ruff", "format", "--check"),
        start("lint-imports", "--no-logo"),
    )
    # Compiled once here, or every test process would compile for itself.
    finish(start("mypy"), start("python", "-m", "tilewright.solver.warmup"))
    soak = "python", "-m", "benchmarks.soak", "--scale"
    soaking = sys.platform == "linux" and not sys.argv[1:]
    # Each of these compiles the rules once more: for the lab, and with bounds checks.
    finish(
        start("python", "-m", "tilewright.solver.learning.precompile"),
        *([start(*soak, "0.001", "moves")] if soaking else []),
    )
    finish(start("pytest", "-q", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:]))
    if soaking:
        finish(start(*soak, "0.005", "fuzz", "kills"), start(*soak, "0.01", "window"))


if __name__ == "__main__":
    main()
