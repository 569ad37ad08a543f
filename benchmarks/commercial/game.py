"""The game's array, imported by the real command into a folder of the benchmark's own."""

import json
import lzma
import os
import random
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.engine import Level
from tilewright.levels import load
from tilewright.solver.launch import module_command


class Line(NamedTuple):
    """What `import --json` said of a level that it wrote."""

    number: int
    path: Path
    lost: list[str]


@dataclass(frozen=True)
class Game:
    folder: Path  # with levels.json.xz or levels.json
    array: Path
    imported: Sequence[Line]
    errors: Sequence[str]
    seconds: float
    cpu_seconds: float
    megabytes: float
    sample: int | None  # of the levels that a slow part looks at

    def records(self) -> list[dict[str, Any]]:
        data = self.array.read_bytes()
        records: list[dict[str, Any]] = json.loads(
            lzma.decompress(data) if self.array.suffix == ".xz" else data
        )
        return records

    def lines(self, whole: bool = True) -> list[Line]:
        """In the game's order. A sample is the same on every run."""
        lines = [line for line in self.imported if not (whole and line.lost)]
        return sorted(random.Random(0).sample(lines, min(self.sample or len(lines), len(lines))))

    def levels(self, whole: bool = True) -> Iterator[tuple[int, Level]]:
        return ((line.number, load(line.path)) for line in self.lines(whole))


def imported(folder: Path, into: Path, sample: int | None) -> Game:
    array = next(iter(sorted(folder.glob("levels.json*"))), folder / "levels.json")
    command = [*module_command("tilewright.editor"), "import", array, "-o", into, "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines = [json.loads(line) for line in process.stdout or ()]
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    paths = ((Path(line["output"]), line["lost"]) for line in lines if "output" in line)
    return Game(
        folder,
        array,
        [Line(int(path.stem), path, lost) for path, lost in paths],
        [line["error"] for line in lines if "error" in line],
        seconds,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,  # Linux counts kilobytes
        sample,
    )
