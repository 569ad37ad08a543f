"""How soon the editor shows a win rate after an edit."""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from statistics import median

from benchmarks.editor_process import editor, in_new_process, run_until
from benchmarks.figure import LEVELS, Figure

_LEVELS = ("bench-collect", "bench-cores", "bench-jelly")
_EDITS = 8  # of each level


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


def _paint_and_wait() -> dict[str, object]:
    """Each click comes while the last estimate is still being tightened."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from benchmarks.resolver import SIX_SORTS
    from tilewright.editor.features.difficulty.live.meter import Meter
    from tilewright.editor.features.painting.service import Painting
    from tilewright.engine import Cell, Goal, Objective
    from tilewright.levels import load
    from tilewright.solver import BotSpec
    from tilewright.solver.bots.crowd import CROWD

    goals = tuple(Objective.on(each, Goal.DESTROY) for each in SIX_SORTS.sorts)
    levels = [load(LEVELS / f"{name}.json") for name in _LEVELS]
    levels.append(replace(SIX_SORTS, moves=30, objectives=goals))
    first, tight = [], []
    crowd = len(levels) * _EDITS  # the edits from this one on
    with editor() as bench:
        meter = bench.service(Meter)

        def has_rate() -> bool:
            return meter.reading is not None and meter.reading.rate is not None

        for bot, level in product((BotSpec(), CROWD), levels):
            bench.open_level(level)
            assert bench.document is not None
            meter.choose_bot(bench.document, bot)
            bench.commands.run("paint.ink.crate")
            board = bench.service(Painting).board()
            run_until(has_rate)
            for edit in range(_EDITS):
                spot = board.cell_rect(Cell(3 + edit % 2, edit)).center().toPoint()
                began = time.perf_counter()
                QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=spot)
                assert not has_rate(), "the click painted nothing"
                run_until(has_rate)
                board.window().repaint()
                first.append(1000 * (time.perf_counter() - began))
            run_until(lambda: not meter.busy)
            tight.append(time.perf_counter() - began)
        run_until(lambda: not bench.jobs.active)
        began, used = time.perf_counter(), time.process_time()
        run_until(lambda: time.perf_counter() > began + 2)
        idle = 100 * (time.process_time() - used) / (time.perf_counter() - began)
    six = crowd - _EDITS
    firsts = {"first": first[:six], "six": first[six:crowd], "crowd": first[crowd:]}
    return {**firsts, "tight": tight[: len(levels)], "idle": idle}


if __name__ == "__main__":
    print(json.dumps(_paint_and_wait()))
