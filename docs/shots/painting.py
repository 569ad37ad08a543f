"""The pictures of painting.md."""

from dataclasses import replace
from typing import Any

from PySide6.QtTest import QTest

from tilewright.editor import edits
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.ui.board import BoardCanvas
from tilewright.engine import Cell, Level
from tilewright.engine.level import Charge
from tilewright.engine.palette import Look
from tilewright.levels import load
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.catalogue import catalogue, templates

_PIECES = Level(
    ("ROYGBPTVS?*", "ROYG???B.#%", "12345......"),
    palette={"S": Look(colour="#e0a800")},
    charges={Cell(1, col): charge for col, charge in enumerate(Charge)},
    jelly={Cell(1, 3 + layers): layers for layers in (1, 2, 3)},
    locks=frozenset({Cell(1, 7)}),
)


def take(studio: Any) -> None:
    bench = studio.bench
    level = load(sorted(campaign_folder().glob("[0-9]*.json"))[22])
    level = edits.set_queue(edits.set_queue(level, 1, "RG"), level.cols - 2, "RG")
    bench.open_level(replace(level, certificate=None))
    for command in ("paint.symmetry.left-right", "paint.ink.jelly", "paint.ink.jelly"):
        bench.commands.run(command)
    studio.settle()
    board = bench.service(Painting).board()
    QTest.mouseMove(board, board.cell_rect(Cell(1, 2)).center().toPoint())
    studio.save("painting")

    bench.commands.run("paint.symmetry.none")
    bench.open_level(load(sorted(campaign_folder().glob("[0-9]*.json"))[13]))
    bench.commands.run("view.heat.cleared")
    studio.settle()
    studio.save("painting-heat", bench.service(Painting).page())
    bench.commands.run("view.heat.none")

    examples = {template.name: template.example for template in templates()}
    bench.open_level(replace(examples["Colour box"], rulebook=catalogue()))
    painting = bench.service(Painting)
    for element in ("egg", "colour_box", "timer", "cupboard"):
        painting.hand.take_element(element)
    studio.settle()
    QTest.mouseMove(painting.board(), painting.board().cell_rect(Cell(0, 0)).center().toPoint())
    studio.save("painting-elements")

    sheet = BoardCanvas(rulers=False)
    sheet.resize(700, 216)
    sheet.show_level(_PIECES)
    studio.save("pieces", sheet)
