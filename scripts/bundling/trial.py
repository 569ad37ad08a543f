"""Tries the archive as a designer gets it: a path with a space, no Python, an empty home.

The window opens on the screen, so on Linux it needs DISPLAY, or else is drawn off screen.
"""

import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import openpyxl

from bundling.launcher import abilities
from bundling.places import ARCHIVE, COMMAND, EDITOR, FOLDER, HERE, ROOT, SYSTEM, unbundled

READY_SECONDS = 5
# Each must print and write what it does from the sources, with rules compiled for this processor.
COMMANDS = """
--version
check pack/1.json
balance pack/1.json --target 0.7 --plays 200 --write
certify pack --plays 100
export pack -o pack.zip
report pack -o report.html -o report.csv
rate pack/1.json --plays 40
prove in/puzzle.json
analyse pack/1.json --plays 40 --bots novice,greedy
tune pack/1.json --moves 20 --target 0.6 --plays 60
generate -o generated --count 1 --size 6x6 --moves 10-30 --target 0.6 --plays 60
simulate in/flow.json --plays 20 --json
simulate pack/1.json --plays 4 --bot in/conv.policy --json
simulate pack/1.json --plays 4 --bot in/bot.py:First --json
elements pack --add egg
import in/map.tmx in/board.csv in/sheet.xlsx in/cp1252.csv in/candy-kit.json -o imported
import in/saga.json -o saga
import in/unity.asset --mapping in/unity.mapping.json -o studio
convert pack/1.json --to tmx -o maps
schema -o level.schema.json
"""
_BOT = """from tilewright.solver import Bot
class First(Bot):
    def choose(self, view):
        return view.legal_swaps[0]
"""
_INPUTS = {
    "pack/1.json": "levels/examples/1-lily-pond.json",
    "in/puzzle.json": "levels/examples/5-tile-conservatory.json",
    "in/flow.json": "levels/examples/11-egg-carousel.json",
    "in/conv.policy": "tests/data/formats/conv.policy",
    **{
        f"in/{name}": f"tests/data/mappings/{name}"
        for name in ("unity.asset", "unity.mapping.json")
    },
    **{
        f"in/{name}": f"tests/data/imports/{name}"
        for name in ("map.tmx", "board.csv", "candy-kit.json", "saga.json")
    },
}
_DESKTOP = "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "SYSTEMROOT", "WINDIR"


def expect(holds: object, claim: str, evidence: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED {claim}\n{evidence}")
    print("ok", claim, flush=True)


def unpack(into: Path) -> Path:
    """Read-only, and with other times than the files were built with."""
    if SYSTEM == "macos":
        subprocess.run(["ditto", "-x", "-k", ARCHIVE, into], check=True)
    else:
        shutil.unpack_archive(ARCHIVE, into)
    for path in into.rglob("*"):
        os.utime(path, (10**9, 10**9))
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    return into / FOLDER


def bare_environment(home: Path) -> dict[str, str]:
    home.mkdir()
    settings = {name: os.environ[name] for name in _DESKTOP if name in os.environ}
    settings |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TEMP"), str(home))
    if SYSTEM == "windows":  # which finds the user's folders without looking at those
        settings |= {"TILEWRIGHT_HOME": str(home), "TILEWRIGHT_CACHE": str(home / "cache")}
    if SYSTEM == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & {*settings}:
        settings["QT_QPA_PLATFORM"] = "offscreen"
    return settings


def lay_out_inputs(folder: Path) -> Path:
    for name, source in _INPUTS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / source, folder / name)
    board = (folder / "in/board.csv").read_text(encoding="utf-8-sig")
    (folder / "in/cp1252.csv").write_text(board, encoding="cp1252")
    (folder / "in/bot.py").write_text(_BOT, encoding="utf-8")
    book = openpyxl.Workbook()
    for line in board.splitlines():
        book.active.append(line.split(","))
    book.save(folder / "in/sheet.xlsx")
    return folder


def run(
    command: Sequence[object], folder: Path, settings: Mapping[str, str]
) -> tuple[int, str, str]:
    done = subprocess.run(
        [*map(str, command)],
        cwd=folder,
        env=settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    out, err = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    return done.returncode, re.sub(r'"seconds": [\d.e-]+', "", out), err


def files_in(folder: Path) -> dict[Path, bytes]:
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def try_window(bundle: Path, work: Path, settings: Mapping[str, str]) -> float:
    report = work.parent / "window.json"
    began = time.time()
    done = run([bundle / EDITOR, "-P", HERE / "window_trial.py", report], work, settings)
    expect(report.exists(), "the window opens", done)
    seen = json.loads(report.read_text(encoding="utf-8"))
    for step in seen["passed"]:
        print("ok", step)
    expect(done[0] == 0 and not seen["failed"], "the window closes", (seen["failed"], done))
    print(f"Ready to play after {seen['ready'] - began:.1f} s ({seen['cpu']:.1f} s of CPU time)")
    return seen["ready"] - began


def try_commands(bundle: Path, work: Path, settings: Mapping[str, str]) -> None:
    twin = shutil.copytree(work, work.with_name("from the sources"))
    usual = unbundled() | {"TILEWRIGHT_HOME": str(work.with_name("other home")), "PYTHONUTF8": "0"}
    for line in COMMANDS.strip().splitlines():
        words = shlex.split(line)
        got = run([bundle / COMMAND, *words], work, settings)
        wanted = run([sys.executable, "-m", "tilewright.editor", *words], twin, usual)
        expect(got[0] == 0 and got[:2] == wanted[:2], f"tilewright {line}", f"{got}\n{wanted}")
    ours, theirs = files_in(work), files_in(twin)
    differ = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    expect(not differ, f"all {len(ours)} files have the bytes that the sources give", differ)
    done = run([bundle / COMMAND, "report", "pack", "-o", "report.xlsx"], work, settings)
    expect(done[0] == 0, "it writes a workbook", done)
    for line in ("train pack/1.json", "certify pack --all --cluster nowhere"):
        done = run([bundle / COMMAND, *line.split()], work, settings)
        expect(done[0] == 2 and "leaves it out" in done[2], f"`{line}` says what to get", done)


def try_older_processor(bundle: Path, work: Path, settings: Mapping[str, str]) -> None:
    """NumPy is told to deny what this processor can do."""
    if "X86_V3" in abilities():
        asking = "from tilewright.solver import warmup; print(warmup.is_compiled())"
        (work / "ask.py").write_text(asking, encoding="utf-8")
        older = {**settings, "NPY_DISABLE_CPU_FEATURES": "X86_V3"}
        done = run([bundle / COMMAND, "-P", "ask.py"], work, older)
        expect(done[1].strip() == "False", "an older processor compiles for itself", done)


def main() -> None:
    expect(ARCHIVE.exists(), f"{ARCHIVE.name} is built")
    with tempfile.TemporaryDirectory(prefix="tilewright trial ") as name:
        top = Path(name)
        bundle, settings = unpack(top / "My Programs é"), bare_environment(top / "home")
        before = {path: path.stat().st_mtime for path in bundle.rglob("*")}
        seconds = try_window(bundle, lay_out_inputs(top / "in the window"), settings)
        work = lay_out_inputs(top / "by command")
        try_commands(bundle, work, settings)
        compiled = list((top / "home").rglob("compiled"))
        expect(not compiled, "nothing was compiled", compiled)
        after = {path: path.stat().st_mtime for path in bundle.rglob("*")}
        expect(after == before, "the bundle is unchanged", after.items() ^ before.items())
        try_older_processor(bundle, work, settings)
        expect(seconds <= READY_SECONDS, f"ready to play within {READY_SECONDS} s")


if __name__ == "__main__":
    main()
