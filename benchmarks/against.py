"""`python -m benchmarks.against CHECKOUT`: this checkout's speed as a share of another's.

The two take short turns on one core, so that a change of clock speed touches both alike.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.editor_process import ROOT, in_new_process
from benchmarks.figure import LEVELS, Figure

TURNS, WINDOWS, STARTS = 31, 5, 5
# A level, a bot, its plays in a turn, and the least share that will do.
WORK = (
    ("bench-plain", "random", 500, 0.9),
    ("bench-charges", "random", 500, None),
    ("bench-jelly", "random", 5_000, None),
    ("bench-collect", "solver", 100, None),
    ("bench-cores", "solver", 100, None),
    ("bench-jelly", "solver", 100, None),
)
# It uses the public API alone, which every release has.
_PLAYER = """
import sys
from tilewright.levels import load
from tilewright.solver import simulate
for line in sys.stdin:
    bot, plays, path = line.strip().split(" ", 2)
    result = simulate(load(path), plays=int(plays), bot=bot, threads=1)
    print(result.resolved_moves / result.seconds, flush=True)
"""


def _start(checkout: Path) -> subprocess.Popen[str]:
    player = subprocess.Popen(
        [sys.executable, "-P", "-c", _PLAYER],
        env=os.environ | {"PYTHONPATH": str(checkout / ".dev")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    _rate(player, f"random 1 {LEVELS / WORK[0][0]}.json")  # it may compile, on every core
    if hasattr(os, "sched_setaffinity"):  # a virtual machine's cores can differ by a third
        os.sched_setaffinity(player.pid, {min(os.sched_getaffinity(0))})
    return player


def _rate(player: subprocess.Popen[str], work: str) -> float:
    print(work, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def _first_start(checkout: Path) -> float:
    """Seconds until play is ready, painting all the while, by the checkout's own benchmark."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {"PYTHONPATH": str(checkout / ".dev"), "TILEWRIGHT_CACHE": cache}
        first = in_new_process("benchmarks.editor", "first", time.time(), at=checkout, **settings)
    return float(first["ready"])


def _gaps(checkout: Path) -> dict[str, list[float]]:
    settings = {"PYTHONPATH": str(checkout / ".dev")}
    return in_new_process("benchmarks.editor", "busy", at=checkout, **settings)


def main(other: Path) -> int:
    if not (other / ".dev" / "tilewright").is_dir():
        sys.exit(f"{other} is not a checkout of Tilewright")
    missed = False
    with ExitStack() as stack:
        ours, theirs = (stack.enter_context(_start(at)) for at in (ROOT, other))
        for name, bot, plays, least in WORK:
            work = f"{bot} {plays} {LEVELS / name}.json"
            share = median(_rate(ours, work) / _rate(theirs, work) for _ in range(TURNS))
            print(figure := Figure(f"{name}, {bot}", share, at_least=least), flush=True)
            missed |= figure.missed
    runs = [(_gaps(ROOT), _gaps(other)) for _ in range(WINDOWS)]
    for name, gaps in zip(("here", "there"), zip(*runs, strict=True), strict=True):
        for work in ("painting", "balance"):
            longest = median(run[work][1] for run in gaps)
            print(Figure(f"longest gap less stolen time, {work}, {name}", longest, "ms"))
    starts = [(_first_start(ROOT), _first_start(other)) for _ in range(STARTS)]
    for name, seconds in zip(("here", "there"), zip(*starts, strict=True), strict=True):
        print(Figure(f"a first start until play is ready, {name}", median(seconds), "s"))
    print(figure := Figure("here / there", median(a / b for a, b in starts), at_most=1))
    return int(missed or figure.missed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if sys.argv[1:] else __doc__)
