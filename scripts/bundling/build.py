"""Stages the program, compiles its rules, freezes it and packs it, with this Python's libraries."""

import compileall
import shutil
import subprocess
import sys
import time
from pathlib import Path
from py_compile import PycInvalidationMode

from bundling import icons
from bundling.launcher import abilities, choose_processor
from bundling.places import (
    ARCHIVE,
    COMMAND,
    FOLDER,
    HERE,
    PROJECT,
    ROOT,
    STAGE,
    SYSTEM,
    WINDOWS_EDITOR,
    WORK,
    unbundled,
)

_MADE = WORK / "made"
_PACKAGES = ("editor", "engine", "levels", "resources", "solver")
_COMPILING = "tilewright.solver.warmup", "tilewright.solver.learning.precompile"
# Their symbols are a tenth of the bundle. Stripping breaks some of the other libraries.
_STRIPPED = "libpython*", "llvmlite/binding/*.so", "python3*/lib-dynload/*.so", "yaml/*.so"
_OPENING = {
    "linux": "Double-click tilewright. To put it in your desktop's menu, run add-to-menu.sh.",
    "windows": f"Unpack the whole folder, then double-click {WINDOWS_EDITOR}.",
    "macos": "Drag Tilewright to Applications, and double-click it.",
}
_READ_ME = """\
Tilewright {version}
{description}.

{opening}
The Start page leads to the examples and the game, and F1 lists the keys.

The command line is inside. In a terminal in this folder, try:

    {command} --help

The learning lab and Dask clusters are left out. To get them, install Python 3.11 or later, and run
this in the folder of Tilewright's source: pip install ".[learning,cluster]"

The licences of Tilewright, Qt and all else in here are in {inside}/licences.
"""


def stage() -> None:
    for name in _PACKAGES:
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, STAGE / "tilewright" / name, ignore=ignored)
    about = STAGE / f"tilewright-{PROJECT['version']}.dist-info"
    about.mkdir()
    text = f"Metadata-Version: 2.1\nName: tilewright\nVersion: {PROJECT['version']}\n"
    (about / "METADATA").write_text(text, encoding="utf-8")
    # Unpacking changes the files' times, and an installed bundle cannot write new bytecode.
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(STAGE, quiet=1, stripdir=STAGE, invalidation_mode=unchecked):
        sys.exit("The sources do not compile.")


def compile_rules() -> None:
    """The rules, the bots, and what a trained policy needs to play."""
    kept = WORK / "cache"  # from one build to the next
    settings = unbundled() | {"TILEWRIGHT_CACHE": str(kept)}
    choose_processor(settings, abilities())
    if "NUMBA_CPU_NAME" not in settings:
        sys.exit("This processor is too old to run the rules that the bundle ships.")
    began = time.time()
    for module in _COMPILING:
        subprocess.run([sys.executable, "-m", module], env=settings, check=True)
    for folder in kept.glob("compiled/*"):
        if folder.stat().st_mtime >= began:  # using a folder renews its time
            shipped = STAGE / "tilewright" / "compiled" / folder.name
            shutil.copytree(folder, shipped, ignore=shutil.ignore_patterns("ready-*"))


def freeze() -> Path:
    icons.write(_MADE)
    places = "--distpath", _MADE, "--workpath", _MADE / "work"
    command = sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places
    subprocess.run([*command, HERE / "tilewright.spec"], cwd=HERE.parent, check=True)
    folder = _MADE / FOLDER
    if SYSTEM == "macos":
        folder.mkdir()
        (_MADE / "Tilewright.app").rename(folder / "Tilewright.app")
    if SYSTEM == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(icons.DRAWING, folder)
        libraries = [file for name in _STRIPPED for file in folder.glob(f"_internal/{name}")]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
    text = _READ_ME.format(
        **PROJECT,
        opening=_OPENING[SYSTEM],
        command=Path(COMMAND) if SYSTEM == "windows" else f"./{COMMAND}",
        inside="Tilewright.app/Contents/Resources" if SYSTEM == "macos" else "_internal",
    )
    (folder / "README.txt").write_text(text, encoding="utf-8")
    return folder


def pack(folder: Path) -> None:
    ARCHIVE.parent.mkdir(exist_ok=True)
    if SYSTEM == "macos":  # Python's zip would lose the links, and with them the signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, ARCHIVE], check=True)
    else:
        form, suffix = ("gztar", ".tar.gz") if SYSTEM == "linux" else ("zip", ".zip")
        shutil.make_archive(str(ARCHIVE).removesuffix(suffix), form, folder.parent, folder.name)


def main() -> None:
    for folder in (STAGE, _MADE):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    stage()
    print("Compiling the rules", flush=True)
    compile_rules()
    print("Freezing", flush=True)
    folder = freeze()
    pack(folder)
    unpacked = sum(file.lstat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"{ARCHIVE}: {ARCHIVE.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB unpacked")


if __name__ == "__main__":
    main()
