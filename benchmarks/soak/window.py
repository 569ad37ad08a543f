"""Random actions in the real window with jobs running: no exception, leaked thread or growth."""

import ctypes
import gc
import json
import sys
import threading
import traceback
from functools import lru_cache

from benchmarks.editor_process import editor, in_new_process, run_until

_ACTIONS = 3_000
_ROUNDS = 10
# Views are imported in the first rounds, so growth is judged on the second half.
_MOST_GROWTH_MB = 15  # of what is allocated once the caches are emptied
_MOST_NEW_BLOCKS = 100_000  # Python's own, which are small
_MOST_NEW_OBJECTS = 300
_MOST_MB = 700  # with full caches, and all that the allocator has yet to hand back
_Cached = type(lru_cache(len))


class _Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = [
        (name, ctypes.c_size_t)
        for name in ("arena", "a", "b", "c", "mapped", "d", "e", "used", "free", "top")
    ]


def _held_megabytes() -> float:
    """The process's size cannot show a small leak: it swings with the caches, and seldom falls."""
    from PySide6.QtGui import QPixmapCache

    gc.unfreeze()
    for each in gc.get_objects():
        if type(each) is _Cached and each.cache_parameters()["maxsize"]:
            each.cache_clear()
    QPixmapCache.clear()
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _Heap
    heap = mallinfo()
    return float(heap.used + heap.mapped) / 2**20


def run(scale: float, seed: int) -> str:
    return str(
        in_new_process("benchmarks.soak.window", max(_ROUNDS, round(_ACTIONS * scale)), seed)
    )


def _hear(kind: object, context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):  # the offscreen platform's chatter
        print(message, file=sys.stderr)


def _soak(actions: int, seed: int) -> str:
    import psutil
    from PySide6.QtCore import qInstallMessageHandler

    from benchmarks.soak.controls import descendants
    from benchmarks.soak.editors import EDITORS
    from benchmarks.soak.monkey import Monkey

    faults: list[str] = []
    sys.excepthook = lambda *caught: faults.append("".join(traceback.format_exception(*caught)))
    threading.excepthook = lambda caught: sys.excepthook(*caught[:3])
    sizes, held, blocks, objects = [], [], [], []
    with editor() as bench:
        qInstallMessageHandler(_hear)
        run_until(lambda: bench.jobs.engine.ready)
        monkey = Monkey(bench, seed)
        for done in range(1, actions + 1):
            monkey.act()
            if done % (actions // _ROUNDS) == 0:
                monkey.clear_the_desk()
                sizes.append(psutil.Process().memory_info().rss / 2**20)
                held.append(_held_megabytes() if len(sizes) % (_ROUNDS // 2) == 0 else 0)
                blocks.append(sys.getallocatedblocks())
                objects.append(sum(1 for _ in descendants(bench.window)))
            assert not faults, f"after {done} actions, last {list(monkey.latest)}:\n{faults[0]}"
    assert not faults, f"on closing:\n{faults[0]}"
    left = [each.name for each in threading.enumerate() if each is not threading.main_thread()]
    assert not left, f"threads left running: {left}"
    half = _ROUNDS // 2 - 1
    growth, new_blocks, new_objects = (it[_ROUNDS - 1] - it[half] for it in (held, blocks, objects))
    if actions >= _ACTIONS // 2:  # a short run is still importing views
        assert monkey.painted, "no drag ever changed a level"
        assert monkey.tapped, "no charge was ever tapped"
        assert all(monkey.used[it] for it in EDITORS), f"an editor was never used: {monkey.used}"
        assert growth <= _MOST_GROWTH_MB, f"{growth:.0f} MB leaked"
        assert new_blocks <= _MOST_NEW_BLOCKS, f"{new_blocks:,} of Python's objects leaked"
        assert max(sizes) <= _MOST_MB, f"memory grew: {[round(each) for each in sizes]} MB"
        assert new_objects <= _MOST_NEW_OBJECTS, f"Qt objects piled up: {objects}"
    used = ", ".join(f"{name} {monkey.used[name]:,}" for name in EDITORS)
    return (
        f"{actions:,} actions, {monkey.while_busy:,} of them with jobs running, "
        f"{monkey.painted:,} brush strokes and {monkey.tapped:,} taps; "
        f"{monkey.used.total():,} controls used ({used}); "
        "no exception or leaked thread; "
        f"{max(sizes):.0f} MB at most; {growth:+.0f} MB held, {new_blocks:+,} Python blocks and "
        f"{new_objects:+} Qt objects over the second half"
    )


if __name__ == "__main__":
    try:
        print(json.dumps(_soak(*map(int, sys.argv[1:]))))
    finally:
        sys.excepthook = sys.__excepthook__
