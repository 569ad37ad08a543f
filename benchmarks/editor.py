"""How soon the editor is usable, and the longest that its event loop is ever held up."""

import itertools
import json
import operator
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.editor_process import editor, in_new_process, run_until
from benchmarks.figure import LEVELS, Figure

if TYPE_CHECKING:
    from tilewright.editor.frame.workbench import Workbench

_MODULE = "benchmarks.editor"
_STARTS = 3
_PAINT_SECONDS = 10
_MOUSE_MS = 16

Gap = tuple[float, float]  # milliseconds on the clock, and without stolen time


def measure() -> Iterator[Figure]:
    busy = in_new_process(_MODULE, "busy")  # first, since it leaves the rules compiled
    starts = [in_new_process(_MODULE, "start", time.time()) for _ in range(_STARTS)]
    yield Figure("Warm start to a drawn board that takes input", median(starts), "s", at_most=2)
    yield from _gap_figures("while the rules and plots load", busy["loading"], None)
    yield from _gap_figures("painting 16x16 with the solver busy", busy["painting"])
    yield from _gap_figures("during Balance", busy["balance"])
    for name, gap in in_new_process(_MODULE, "runaway").items():
        yield from _gap_figures(
            f"16x16 that runs away, {name}", gap, None if "open" in name else 50
        )
    with tempfile.TemporaryDirectory() as cache:
        first = in_new_process(_MODULE, "first", time.time(), TILEWRIGHT_CACHE=cache)
    yield Figure("First start to a drawn board that takes input", first["usable"], "s")
    yield from _gap_figures("painting in the first compile", first["gap"])
    yield Figure("First start until play is ready", first["ready"], "s", at_most=30)
    yield Figure("First start until the bots are too", first["bots"], "s")


def _gap_figures(name: str, gap: Gap, at_most: float | None = 50) -> Iterator[Figure]:
    yield Figure(f"Longest event-loop gap {name}", gap[0], "ms", at_most=at_most)
    if gap[1] < gap[0]:
        yield Figure("  less what a virtual machine's host took", gap[1], "ms", at_most=at_most)


def _longest_gap(until: Callable[[], object], act: Callable[[], object] = lambda: None) -> Gap:
    """Between two ticks of a timer that is due every millisecond."""
    import psutil
    from PySide6.QtCore import Qt, QTimer

    ticks: list[tuple[float, list[float]]] = []

    def tick() -> None:
        stolen = [getattr(core, "steal", 0.0) for core in psutil.cpu_times(percpu=True)]
        ticks.append((time.perf_counter(), stolen))

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    tick()
    timer.start()
    act()
    run_until(until)
    tick()
    timer.stop()
    gaps = [
        (1000 * (end - start), 1000 * max(map(operator.sub, after, before)))
        for (start, before), (end, after) in itertools.pairwise(ticks)
    ]
    return max(gap for gap, _ in gaps), max(gap - stolen for gap, stolen in gaps)


def _longest_gap_painting(bench: "Workbench", until: Callable[[], object]) -> Gap:
    """The mouse crosses a cell each frame, in strokes a row long, with one ink after another."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from tilewright.editor.features.painting.service import Painting
    from tilewright.engine.grid import Cell

    board, document, left = (
        bench.service(Painting).board(),
        bench.document,
        Qt.MouseButton.LeftButton,
    )
    assert document is not None

    def strokes() -> Iterator[None]:
        for ink in itertools.cycle(("jelly", "crate", "dealt")):
            for row in range(1, document.level.rows, 2):
                bench.commands.run(f"paint.ink.{ink}")
                cells = [Cell(row, col) for col in range(1, document.level.cols - 1)]
                points = [rect.center().toPoint() for rect in map(board.grid.rect, cells)]
                QTest.mousePress(board, left, pos=points[0])
                for point in points:
                    yield QTest.mouseMove(board, point)
                yield QTest.mouseRelease(board, left, pos=points[-1])

    hand, timer = strokes(), QTimer(interval=_MOUSE_MS)
    timer.timeout.connect(lambda: next(hand))
    timer.start()
    gap = _longest_gap(until)
    timer.stop()
    QTest.mouseRelease(board, left)
    assert document.undo_stack.count() > 1, "nothing was painted"
    return gap


def _seconds_until_drawn(bench: "Workbench", began: float) -> float:
    window = bench.window.windowHandle()
    run_until(window.isExposed)
    bench.window.repaint()
    run_until(lambda: True)
    return time.time() - began


def _start(began: float) -> float:
    import tilewright.editor.cli  # noqa: F401  (the command imports it before any window)

    with editor() as bench:
        return _seconds_until_drawn(bench, began)


def _first(began: float) -> dict[str, float | Gap]:
    with editor() as bench:
        usable = _seconds_until_drawn(bench, began)
        times = {"usable": usable}
        bench.jobs.engine.play.when_ready(lambda: times.update(ready=time.time() - began))
        gap = _longest_gap_painting(bench, lambda: bench.jobs.engine.ready)
        return times | {"gap": gap, "bots": time.time() - began}


def _busy() -> dict[str, Gap]:
    from tilewright import levels, solver

    level = levels.load(LEVELS / "bench-collect.json")
    with editor() as bench:
        _seconds_until_drawn(bench, 0)
        gaps = {"loading": _longest_gap(lambda: bench.jobs.engine.ready and not bench.jobs.active)}

        document = bench.open_level(level)
        run_until(lambda: not bench.jobs.active)
        gaps["balance"] = _balance(bench)
        bench.tabs.remove_document(document)

        large = replace(level, board=("?" * 16,) * 16)
        bench.open_level(large)
        run_until(lambda: not bench.jobs.active)
        # Besides the live estimate, which every edit restarts.
        job = bench.jobs.start("Playing", lambda w: solver.simulate(large, plays=10**9, watch=w))
        end = time.monotonic() + _PAINT_SECONDS
        gaps["painting"] = _longest_gap_painting(bench, lambda: time.monotonic() > end)
        assert job.running, "the solver was not busy"
        return gaps


def _runaway() -> dict[str, Gap]:
    """With two kinds, many a move on so large a board goes on for its thousand waves."""
    from tilewright.editor.features.playtest.service import Playtest
    from tilewright.editor.frame.workbench.tabs import Page
    from tilewright.engine import Goal, Level, Objective, Outcome
    from tilewright.engine.presets import PRESETS

    goal = Objective(Goal.COLLECT, 9999, "R")
    level = Level(("?" * 16,) * 16, moves=20, kinds="RO", objectives=(goal,))
    gaps = {}
    with editor() as bench:
        run_until(lambda: bench.jobs.engine.ready and not bench.jobs.active)

        def step(act: Callable[[], object], seconds: float = 1) -> Gap:
            end = time.monotonic() + seconds
            return _longest_gap(lambda: time.monotonic() > end, act)

        for preset in ("classic", "saga"):
            gaps[f"opened under {preset}"] = step(
                partial(bench.open_level, level.under(PRESETS[preset]))
            )
            document = bench.document
            gaps[f"opened under {preset}, then Play"] = step(
                partial(bench.tabs.current.show_page, Page.PLAY)
            )
            step(lambda: None)
            session = bench.service(Playtest).page.session
            session.board.skip()
            game = session.timeline.game
            swap = next(it for it in game.legal_swaps() if len(game.copy().play(it).waves) > 999)
            steps = [step(partial(session.swap, swap), 4), step(session.forward)]
            assert session.timeline.game.outcome is Outcome.RUNAWAY
            steps += map(step, (session.previous_wave, session.back, session.to_end, session.back))
            steps.append(step(partial(bench.commands.run, "play.hint"), 2))
            gaps[f"played under {preset}"] = (
                max(raw for raw, _ in steps),
                max(net for _, net in steps),
            )
            bench.tabs.current.show_page(Page.PAINT)
            step(lambda: None)
            end = time.monotonic() + _PAINT_SECONDS / 2
            gaps[f"painted under {preset}"] = _longest_gap_painting(
                bench, lambda end=end: time.monotonic() > end
            )
            bench.tabs.remove_document(document)
    return gaps


def _balance(bench: "Workbench") -> Gap:
    from PySide6.QtCore import QTimer

    began: list[bool] = []

    def press() -> None:
        bench.commands.run("measure.balance")
        began.append(any(not job.quiet for job in bench.jobs.active))

    QTimer.singleShot(20, press)
    gap = _longest_gap(lambda: began and not bench.jobs.active)
    assert began == [True], "Balance did not start"
    return gap


if __name__ == "__main__":
    parts = {"start": _start, "first": _first, "busy": _busy, "runaway": _runaway}
    print(json.dumps(parts[sys.argv[1]](*map(float, sys.argv[2:]))))
