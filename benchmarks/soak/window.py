"""Random actions in the real window with jobs running: no exception, leaked thread or growth."""

import gc
import json
import sys
import threading
import traceback

from benchmarks.editor_process import editor, in_new_process, run_until

_ACTIONS = 10_000
_ROUNDS = 10
# Caches fill and views are imported in the first rounds, so growth is judged on the second half.
_MOST_GROWTH_MB = 40
_MOST_NEW_OBJECTS = 300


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
    megabytes, objects = [], []
    with editor() as bench:
        qInstallMessageHandler(_hear)
        run_until(lambda: bench.jobs.engine.ready)
        monkey = Monkey(bench, seed)
        for done in range(1, actions + 1):
            monkey.act()
            if done % (actions // _ROUNDS) == 0:
                monkey.clear_the_desk()
                gc.collect()
                megabytes.append(psutil.Process().memory_info().rss / 2**20)
                objects.append(sum(1 for _ in descendants(bench.window)))
            assert not faults, f"after {done} actions, last {list(monkey.latest)}:\n{faults[0]}"
    assert not faults, f"on closing:\n{faults[0]}"
    left = [each.name for each in threading.enumerate() if each is not threading.main_thread()]
    assert not left, f"threads left running: {left}"
    half = _ROUNDS // 2 - 1
    growth, new_objects = megabytes[-1] - megabytes[half], objects[-1] - objects[half]
    if actions >= _ACTIONS:  # a short run is still filling its caches
        assert monkey.painted, "no drag ever changed a level"
        assert monkey.tapped, "no charge was ever tapped"
        assert all(monkey.used[it] for it in EDITORS), f"an editor was never used: {monkey.used}"
        assert growth <= _MOST_GROWTH_MB, f"memory grew: {[round(each) for each in megabytes]} MB"
        assert new_objects <= _MOST_NEW_OBJECTS, f"Qt objects piled up: {objects}"
    used = ", ".join(f"{name} {monkey.used[name]:,}" for name in EDITORS)
    return (
        f"{actions:,} actions, {monkey.while_busy:,} of them with jobs running, "
        f"{monkey.painted:,} brush strokes and {monkey.tapped:,} taps; "
        f"{monkey.used.total():,} controls used ({used}); "
        "no exception or leaked thread; "
        f"{megabytes[-1]:.0f} MB at the end, {growth:+.0f} MB and "
        f"{new_objects:+} Qt objects over the second half"
    )


if __name__ == "__main__":
    try:
        print(json.dumps(_soak(*map(int, sys.argv[1:]))))
    finally:
        sys.excepthook = sys.__excepthook__
