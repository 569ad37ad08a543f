"""Whole commands, from start to exit."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from statistics import median

from benchmarks.figure import LEVELS, Figure

COLLECT = str(LEVELS / "bench-collect.json")


def _run(*arguments: str, **settings: str) -> tuple[float, float]:
    """Seconds and peak megabytes. Linux counts the parent's memory, so go through a small one."""
    script = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", script, sys.executable, "-m", *arguments]
    seconds, memory = subprocess.check_output(command, env=os.environ | settings).split()
    return float(seconds), int(memory) / (1e6 if sys.platform == "darwin" else 1e3)


def timed_command(*arguments: str, runs: int = 5) -> tuple[float, float]:
    seconds, memory = zip(
        *(_run("tilewright.editor", *arguments) for _ in range(runs)), strict=True
    )
    return median(seconds), max(memory)


def measure() -> Iterator[Figure]:
    seconds, memory = timed_command("balance", COLLECT, "--target", "0.7")
    yield Figure("balance bench-collect", seconds, "s", at_most=3)
    yield Figure("its memory", memory, "MB", at_most=400)
    yield Figure("check bench-collect", timed_command("check", COLLECT)[0], "s", at_most=1)
    few, many = (
        timed_command("simulate", COLLECT, "--plays", n, runs=1) for n in ("10000", "100000")
    )
    yield Figure("time of 100,000 plays / 10,000", many[0] / few[0], at_most=11)
    yield Figure("memory of 100,000 plays / 10,000", many[1] / few[1], at_most=1.05)
    with tempfile.TemporaryDirectory() as empty:
        first = _run("tilewright.solver.warmup", TILEWRIGHT_CACHE=empty)[0]
    yield Figure("the first compile", first, "s", at_most=30)
