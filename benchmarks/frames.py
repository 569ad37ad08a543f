"""How long the board takes to paint one frame of a cascade."""

import os
import random
import statistics
import time
from collections.abc import Iterator

from benchmarks.figure import Figure
from tilewright.engine.events import Move
from tilewright.engine.game import Game
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level

_MOVES, _DEEP = 8, 4
_SIZE = 760, 700
_LEVEL = Level(
    ("?" * 9,) * 9,
    moves=10_000,
    kinds="ROYGB",
    jelly={Cell(row, col): 3 for row in range(3, 9) for col in range(9)},
)


def _cascades() -> Iterator[Move]:
    """Moves of at least four waves in which charges fire, on a board with jelly."""
    for seed in range(10_000):
        game, chance = Game(_LEVEL, seed), random.Random(seed)
        for _ in range(10):
            move = game.play(chance.choice(game.legal_swaps()))
            if len(move.waves) >= _DEEP and sum(len(wave.blasts) for wave in move.waves) >= 2:
                yield move
                break


def measure() -> Iterator[Figure]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tilewright.editor.ui.board import BoardView

    app = QApplication.instance() or QApplication([])
    view = BoardView()
    view.resize(*_SIZE)
    view.show_level(_LEVEL)
    view.paused = True  # the frames are stepped here, sixty to the second
    view.show()
    assert QTest.qWaitForWindowExposed(view), "or nothing would be painted"
    app.processEvents()
    times = []
    for _, move in zip(range(_MOVES), _cascades(), strict=False):
        view.animate(move)
        while view.busy:
            start = time.perf_counter()
            view.advance(1 / 60)
            view.repaint()
            times.append(1000 * (time.perf_counter() - start))
    view.close()
    name = f"A frame of a 9x9 cascade at {view.devicePixelRatioF():g}x"
    yield Figure(f"{name}, median", statistics.median(times), "ms", at_most=8)
    slow = statistics.quantiles(times, n=100)[-1]
    yield Figure(f"{name}, 99th percentile", slow, "ms", at_most=8)
