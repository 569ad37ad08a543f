"""Coverage-guided fuzzing of every reader: a result or a clear error, and nothing else."""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.soak.fuzzing.readers import READERS

_RUNS = 1_500  # for each reader
_FEWEST_GUIDED = 200  # runs; instrumenting a reader takes longer than this many
_MOST_SECONDS, _MOST_MB = 20, 1500  # for one input, on a busy machine; for the whole process


def run(scale: float, seed: int) -> str:
    runs = max(20, round(_RUNS * scale))
    # Unguided, one process serves them all, since starting it is most of the time.
    groups = [[name] for name in READERS] if runs >= _FEWEST_GUIDED else [list(READERS)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(lambda names: fuzz(names, runs, seed), groups)
        faults = [fault for some in found for fault in some]
    assert not faults, "\n\n".join(faults)
    return f"{runs:,} inputs to each of {len(READERS)} readers gave a result or a clear error"


def fuzz(names: list[str], each: int, seed: int) -> list[str]:
    """The faults in some readers, each with the smallest input found that shows it."""
    name, runs = ",".join(names), each * len(names)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        flags = [f"-runs={runs}", f"-seed={seed + 1}", f"-artifact_prefix={folder}/stopped-"]
        flags += [f"-timeout={_MOST_SECONDS}", f"-rss_limit_mb={_MOST_MB}", "-max_len=131072"]
        way = "guided" if each >= _FEWEST_GUIDED else "blind"
        done = subprocess.run(
            [sys.executable, "-m", "benchmarks.soak.fuzzing.worker", name, scratch, way, *flags],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=Path(__file__).parents[2],
        )
        faults = [json.loads(path.read_bytes()) for path in folder.glob("fault-*")]
        # libFuzzer plays an input twice if it suspects a leak, and so may pass the runs asked for.
        finished = re.search(r"^Done (\d+) runs", done.stderr, re.MULTILINE)
        if finished is None or int(finished[1]) < runs:
            inputs = [path.read_bytes()[:4000] for path in folder.glob("stopped-*")]
            faults.append(
                f"{name} hung, outgrew its memory or died on {inputs}\n{done.stderr[-3000:]}"
            )
        return faults
