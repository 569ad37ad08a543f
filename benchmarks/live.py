"""How soon the editor shows a win rate after an edit."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from statistics import median
from typing import TYPE_CHECKING, Any

from benchmarks.editor_process import editor, in_new_process, run_until
from benchmarks.figure import LEVELS, Figure
from tilewright.engine import Cell, Goal, Level, Objective
from tilewright.levels import load
from tilewright.solver import BotSpec
from tilewright.solver.bots.crowd import CROWD

if TYPE_CHECKING:
    from tilewright.editor.frame.workbench import Workbench

_LEVELS = ("bench-collect", "bench-cores", "bench-jelly")
_CRATES = [Cell(3 + col % 2, col) for col in range(8)]


def measure() -> Iterator[Figure]:
    seen = in_new_process("benchmarks.live")  # first, since it leaves the rules compiled
    yield Figure("Edit to first estimate, 8x8, median", median(seen["first"]), "ms", at_most=300)
    yield Figure("Edit to first estimate, 8x8, slowest", max(seen["first"]), "ms", at_most=300)
    yield Figure("The same, six sorts of element, median", median(seen["six"]), "ms", at_most=300)
    yield Figure("The same, six sorts of element, slowest", max(seen["six"]), "ms", at_most=300)
    yield Figure("All four by the crowd, median", median(seen["crowd"]), "ms", at_most=300)
    yield Figure("All four by the crowd, slowest", max(seen["crowd"]), "ms", at_most=300)
    yield Figure("Edit to a tight estimate, median", median(seen["tight"]), "s")
    yield Figure("Processor use once the estimate is tight", seen["idle"], "% of a core", at_most=5)


def _clicks(
    bench: "Workbench", level: Level, bot: BotSpec, ink: str, cells: Iterable[Cell]
) -> list[float]:
    """Milliseconds from each to its first estimate. Each comes while the last is tightened."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from tilewright.editor.features.difficulty.live.meter import Meter
    from tilewright.editor.features.painting.service import Painting

    meter, waits = bench.service(Meter), []

    def has_rate() -> bool:
        return meter.reading is not None and meter.reading.rate is not None

    meter.choose_bot(bench.open_level(level), bot)
    bench.commands.run(f"paint.{ink}")
    board = bench.service(Painting).board()
    run_until(has_rate)
    for cell in cells:
        began = time.perf_counter()
        spot = board.cell_rect(cell).center().toPoint()
        QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=spot)
        assert not has_rate(), "the click painted nothing"
        run_until(has_rate)
        board.window().repaint()
        waits.append(1000 * (time.perf_counter() - began))
    return waits


def _own_levels() -> dict[str, object]:
    from benchmarks.resolver import SIX_SORTS
    from tilewright.editor.features.difficulty.live.meter import Meter

    goals = tuple(Objective.on(each, Goal.DESTROY) for each in SIX_SORTS.sorts)
    levels = [load(LEVELS / f"{name}.json") for name in _LEVELS]
    six = replace(SIX_SORTS, moves=30, objectives=goals)
    seen: dict[str, Any] = {"first": [], "six": [], "crowd": [], "tight": []}
    with editor() as bench:
        for bot, level in product((BotSpec(), CROWD), (*levels, six)):
            waits = _clicks(bench, level, bot, "ink.crate", _CRATES)
            seen["crowd" if bot == CROWD else "six" if level is six else "first"] += waits
            began = time.perf_counter()
            run_until(lambda: not bench.service(Meter).busy)
            seen["tight"] += [waits[-1] / 1000 + time.perf_counter() - began] * (bot != CROWD)
        run_until(lambda: not bench.jobs.active)
        began, used = time.perf_counter(), time.process_time()
        run_until(lambda: time.perf_counter() > began + 2)
        return seen | {"idle": 100 * (time.process_time() - used) / (time.perf_counter() - began)}


def _other_levels(paths: list[str]) -> dict[str, list[float]]:
    """For each bot, the median of each level that has dealt tiles to paint over."""
    seen: dict[str, list[float]] = {"solver": [], "crowd": []}
    with editor() as bench:
        for path, (name, bot) in product(paths, zip(seen, (BotSpec(), CROWD), strict=True)):
            level = load(path)
            if waits := _clicks(bench, level, bot, "kind.1", [*level.cells("?")][::4][:3]):
                seen[name].append(median(waits))
            bench.tabs.remove_document(bench.document)
    return seen


if __name__ == "__main__":
    print(json.dumps(_other_levels(sys.argv[1:]) if sys.argv[1:] else _own_levels()))
