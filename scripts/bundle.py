"""Build the desktop bundle for this system into dist/, then unpack it and try it.

It installs what it needs into build/bundle/venv, so that nothing else can get into the bundle.
"""

import argparse
import os
import subprocess
import sys
import venv

from bundling.places import PROJECT, ROOT, WORK

PYTHON = WORK / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"


def python(*arguments: str) -> None:
    print("+ python", *arguments, flush=True)
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT / "scripts", env=settings):
        sys.exit(status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--build", action="store_true", help="only build it")
    only.add_argument("--trial", action="store_true", help="only try the one that was built last")
    asked = parser.parse_args()
    if not PYTHON.parent.exists():
        venv.create(PYTHON.parents[1], with_pip=True)
    needed = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["bundle"]]
    python("-m", "pip", "install", "-q", *needed)
    if not asked.trial:
        python("-m", "bundling.build")
    if not asked.build:
        python("-m", "bundling.trial")


if __name__ == "__main__":
    main()
