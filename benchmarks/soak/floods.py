"""Each list, table and text of each sample grown huge or deep in turn: a result or a refusal, soon.

Fuzzing makes small files, and so misses work that grows with the square of a list's length.
"""

import faulthandler
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.soak.fuzzing.reader import is_fault
from benchmarks.soak.fuzzing.readers import READERS
from tilewright.levels.limits import MAX_FILE, MAX_FOREIGN_TEXT

ENTRIES = 400_000
# Seconds of CPU. What is accepted is also written, read again and played.
_TO_REFUSE, _TO_ACCEPT, _HUNG = 4, 20, 120
_MOST_MB = 1500
_TWICE = ("level-played", "flow-played", "tutorial-played", "episodes")  # another has its samples
_OURS = re.compile(rb'"format": ?\d')
_NAME = re.compile(rb"[A-Za-z]\w*+(?=[:=] ?[^\"])|(?<=name=\")\w+")

Flood = tuple[str, Callable[[], bytes]]


def _in_json(sample: bytes) -> Iterator[Flood]:
    room = (MAX_FILE if _OURS.search(sample) else MAX_FOREIGN_TEXT) - len(sample) - 100
    root = json.loads(sample)

    def grown(value: Any) -> str:
        if isinstance(value, str):
            return json.dumps(f"{value} " * (room // len(json.dumps(value))))
        if isinstance(value, list):
            last = json.dumps(value[-1], separators=(",", ":"))
            return f"[{','.join([last] * min(ENTRIES, room // (len(last) + 1)))}]"
        last = json.dumps([*value.values()][-1], separators=(",", ":"))
        last = last if len(last) < 12 else "{}" if last[0] == "{" else last
        more = (f'"k{n:x}":{last}' for n in range(min(ENTRIES, room // (len(last) + 10))))
        return f"{{{','.join(more)},{json.dumps(value)[1:]}"

    def flooded(parent: Any, key: Any) -> bytes:
        value, parent[key] = parent[key], "FLOOD"
        text, parent[key] = json.dumps(whole[0]), value
        return text.replace('"FLOOD"', grown(value)).encode()

    def walk(parent: Any, key: Any, place: str) -> Iterator[Flood]:
        if (value := parent[key]) and isinstance(value, str | list | dict):
            yield place, partial(flooded, parent, key)
        if isinstance(value, dict | list):
            for inner in value if isinstance(value, dict) else range(len(value)):
                named = isinstance(inner, str) and re.fullmatch(r"[a-z]\D\w+", inner)
                yield from walk(value, inner, f"{place}.{inner if named else '*'}")

    whole = [root]
    yield from walk(whole, 0, "")
    yield "deep", lambda: b'{"a":' + b"[" * ENTRIES


def _in_text(sample: bytes) -> Iterator[Flood]:
    lines, room = sample.splitlines(keepends=True), MAX_FOREIGN_TEXT - len(sample)

    def flooded(at: int, grow: Callable[[bytes], bytes]) -> bytes:
        return b"".join([*lines[:at], grow(lines[at]), *lines[at + 1 :]])

    def many(line: bytes) -> bytes:
        copies = range(room // (len(line) + 6))
        return b"".join(_NAME.sub(b"\\g<0>%x" % n, line, count=1) for n in copies)

    def long(line: bytes) -> bytes:
        head, tail = line[: len(line) // 2], line[len(line) // 2 :]
        return head + tail[:2] * (room // 2) + tail

    for at, line in enumerate(lines):
        sort = re.sub(rb"[\d,; ]+|=\S+", b"", line.strip())[:20].decode(errors="replace")
        yield f"many of {sort}", partial(flooded, at, many)
        yield f"a long {sort}", partial(flooded, at, long)
    for opening in (b"<a>", b"[", b"- ", b"a: {"):
        yield (
            f"deep {opening!r}",
            partial(flooded, len(lines) // 2, lambda _, it=opening: it * 10**5),
        )


def floods_of(samples: list[bytes]) -> dict[str, Callable[[], bytes]]:
    """One for each sort of place."""
    found: dict[str, Callable[[], bytes]] = {}
    for sample in samples:
        if b"\0" not in sample:  # it is text
            try:
                found = dict(_in_json(sample)) | found
            except ValueError:
                found = dict(_in_text(sample)) | found
    return found


def _flood(name: str, share: float, seed: int) -> None:
    reader, dice = READERS[name], random.Random(f"{name} {seed}")
    floods = [it for it in floods_of(reader.samples()).items() if dice.random() < share]
    readings = 3 if name.startswith("mapped") else 1  # by the sample mappings, and by the guide
    with tempfile.TemporaryDirectory() as scratch:
        desk = Path(scratch, "desk")
        for sample in reader.samples()[: bool(floods)]:  # imports are not timed
            reader.failure(sample, desk)
        for place, flooded in floods:
            print(place, file=sys.stderr, flush=True)
            faulthandler.dump_traceback_later(_HUNG, exit=True)
            data, began = flooded(), time.process_time()
            error = reader.failure(data, desk)
            seconds = time.process_time() - began
            fault = f"{type(error).__name__}: {str(error)[:300]}" * is_fault(error)
            if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > _MOST_MB * 1024:
                sys.exit("it outgrew its memory")
            if seconds > readings * (_TO_REFUSE if error else _TO_ACCEPT):
                fault += f" {'refused' if error else 'read'} only after {seconds:.1f} s"
            print(json.dumps([place, error is not None, seconds, fault]), flush=True)


def run(scale: float, seed: int) -> str:
    def flood(name: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", __name__, name, str(scale), str(seed)]
        return subprocess.run(
            command, capture_output=True, text=True, cwd=Path(__file__).parents[2]
        )

    faults, refusals, read = [], [0.0], 0
    names = [name for name in READERS if name not in _TWICE]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, done in zip(names, pool.map(flood, names), strict=True):
            for place, refused, seconds, fault in map(json.loads, done.stdout.splitlines()):
                faults += [f"{name}, {place}: {fault}"] * bool(fault)
                refusals += [seconds] * refused
                read += not refused
            faults += [f"{name} hung or died:\n{done.stderr[-3000:]}"] * bool(done.returncode)
    assert not faults, "\n".join(faults)
    return (
        f"{len(refusals) - 1:,} huge or deep inputs refused, the slowest in {max(refusals):.1f} s "
        f"of CPU, and {read:,} read"
    )


if __name__ == "__main__":
    _flood(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]))
