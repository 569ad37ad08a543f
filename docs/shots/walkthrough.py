"""The pictures of walkthrough.md, made by following its steps, and the README's."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor import folders
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.properties.basics import Basics
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Objective
from tilewright.levels import Pack, save_pack


def take(studio: Any) -> None:
    bench: Workbench = studio.bench
    run = bench.commands.run
    run("view.start")
    studio.settle()
    studio.save("start")
    run("file.close")

    save_pack(pack := Pack(folders.projects_dir() / "garden", "Garden"))
    bench.open_path(pack.folder)
    run("pack.add")
    bench.tabs.close_view("start")
    panel = bench.panels.show("level")
    name = panel.findChild(Basics).name
    name.selectAll()
    QTest.keyClicks(name, "Rock Pool")
    run("paint.symmetry.both")
    run("paint.ink.hole")
    _drag(bench, "r1c1")
    run("paint.ink.jelly")
    run("paint.rectangle")
    _drag(bench, "r2c3", "r4c4")
    run("paint.brush")
    run("paint.ink.crate")
    _drag(bench, "r4c1")
    panel.findChild(Objectives).append(Objective(Goal.JELLY))
    run("paint.deal")
    studio.settle()
    studio.save("walkthrough-paint")

    run("page.play")
    studio.settle()
    run("play.hint")
    studio.settle()
    studio.save("walkthrough-play")

    run("page.paint")
    run("measure.balance")
    studio.settle()
    studio.save("walkthrough-balance")

    _show_the_campaign(studio)


def _show_the_campaign(studio: Any) -> None:
    bench: Workbench = studio.bench
    for document in bench.documents:
        bench.tabs.remove_document(document)
    bench.commands.run("pack.bundled")
    studio.settle()
    assert bench.pack is not None
    for row in (11, 22, 13):
        bench.open_path(bench.pack.path_at(row))
    bench.tabs.close_view("start")
    bench.commands.run("paint.symmetry.none")
    bench.panels.show("level")
    theme.apply("dark")
    studio.settle()
    _drag(bench, "r7c3", "r7c7")
    studio.settle()
    studio.save("editor")


def _drag(bench: Workbench, *cells: str) -> None:
    QTest.qWait(10)
    board = bench.service(Painting).board()
    points = [board.cell_rect(Cell.parse(cell)).center().toPoint() for cell in cells]
    QTest.mousePress(board, Qt.MouseButton.LeftButton, pos=points[0])
    QTest.mouseMove(board, points[-1])
    QTest.mouseRelease(board, Qt.MouseButton.LeftButton, pos=points[-1])
