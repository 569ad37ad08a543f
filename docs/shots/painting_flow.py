"""The picture of painting-flow.md."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.features.painting.service import Painting
from tilewright.engine import Cell
from tilewright.levels.bundled import example_files


def take(studio: Any) -> None:
    bench = studio.bench
    bench.open_path(next(path for path in example_files() if "long-way-down" in path.name))
    bench.commands.run("paint.dispenser")
    studio.settle()
    board = bench.service(Painting).board()
    cell = board.cell_rect(Cell(0, 3)).center().toPoint()
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=cell)
    bench.panels.widget("spawn").section.cards[0].counts["total"].setValue(2)
    studio.settle()
    studio.save("painting-flow")
