"""The pictures of walkthrough.md, made by following its steps. A test follows them too."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tilewright.editor import folders
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.features.properties.basics import Basics
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.features.transfer.guide.dialog import Guide
from tilewright.editor.features.transfer.report import Report
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.picker import Picker
from tilewright.engine import Cell, Goal, Objective, Swap

SAMPLES = Path(__file__).parents[1] / "tidepool"
_ENTER = Qt.Key.Key_Return


def take(studio: Any) -> None:
    for day in (set_up_the_rulebook, import_the_levels, make_an_episode, paint_a_level, balance):
        day(studio)


def set_up_the_rulebook(studio: Any) -> None:
    bench, folder = studio.bench, folders.projects_dir() / "Tidepool"
    _in_the_next_dialog(lambda dialog: (dialog.games.setCurrentRow(2), dialog.accept()))
    with patch.object(widgets, "choose_save", return_value=folder):
        bench.commands.run("pack.new")
    bench.commands.run("elements.open")
    view = bench.tabs.view("elements")
    for template, name in (("jelly", "sand"), ("chain", "kelp"), ("crate", "barnacle")):
        studio.settle()
        _in_the_next_dialog(lambda gallery: gallery.accept())
        view.new_element(template)
        _type(view.heading.name, name)
        picture = SAMPLES / "pictures" / f"{name}.svg"
        with patch.object(widgets, "choose_open", return_value=[picture]):
            view.heading.picture.click()
    studio.settle()
    studio.save("walkthrough-rulebook")
    bench.commands.run("file.close")


def import_the_levels(studio: Any) -> None:
    bench = studio.bench
    with patch.object(widgets, "choose_folder", return_value=SAMPLES / "levels"):
        bench.commands.run("file.import_folder")
    studio.settle()
    guide = bench.window.findChild(Guide)
    guide.next.click()
    for words in (["hole"], ["dealt"], ["barnacle", "1"], ["kelp", "1"]):
        guide.codes_page.codes.pick()
        for word in words:
            _type(_picker(guide).search, word)
        studio.settle()
    guide.session.turn_to(4)
    studio.settle()
    studio.save("walkthrough-import", guide)
    guide.finish.click()
    studio.settle()
    bench.window.findChild(Report).accept()


def make_an_episode(studio: Any) -> None:
    bench = studio.bench
    bench.commands.run("pack.edit_episode")
    _type(QApplication.activeModalWidget().name, "Rock Pools")  # type: ignore[union-attr]
    bench.commands.run("page.play")
    studio.settle()
    page, tab = bench.service(Playtest).page, bench.panels.widget("playtest").tutorial
    page.board.reduced_motion = True
    bench.commands.run("play.find_seed")
    _type(_picker(tab).search, "bomb")
    studio.settle()

    def record(move: Swap, caption: str) -> None:
        page.session.swap(move)
        page.board.skip()
        page.tutor.select(len(bench.document.level.tutorial) - 1)
        tab.caption.setPlainText(caption)
        page.session.seek(len(bench.document.level.tutorial))

    record(page.advisor.hinted, "Make an L or a T to earn a bomb.")
    record(Swap.tap(*page.session.timeline.game.position.charges), "Tap it to blow the sand away.")
    bench.commands.run("play.record")
    page.tutor.select(0)
    bench.commands.run("file.save")
    studio.settle()
    studio.save("walkthrough-tutorial")


def paint_a_level(studio: Any) -> None:
    bench, run = studio.bench, studio.bench.commands.run
    run("pack.add")
    panel, painting = bench.panels.show("level"), bench.service(Painting)
    _type(panel.findChild(Basics).name, "The Lagoon")
    run("paint.symmetry.left-right")
    run("paint.ink.hole")
    _drag(painting.board(), "r1c1")
    run("paint.rectangle")
    for name, corners in (("sand", ("r3c1", "r7c4")), ("barnacle", ("r8c1", "r8c4"))):
        _type(painting.palette.search, name)
        _drag(painting.board(), *corners)
    for name in ("sand", "barnacle"):
        measure = Goal.LAYERS if name == "sand" else Goal.DESTROY
        panel.findChild(Objectives).append(Objective.on(name, measure))
    run("measure.balance")
    studio.settle()
    run("file.save")
    studio.save("walkthrough-paint")


def balance(studio: Any) -> None:
    bench = studio.bench
    bench.commands.run("pack.certify")
    studio.settle()
    bench.tabs.view("certify").accept.click()
    bench.commands.run("pack.campaign")
    studio.settle()
    studio.save("walkthrough-campaign")


def _in_the_next_dialog(act: Callable[[Any], object]) -> None:
    QTimer.singleShot(0, lambda: act(QApplication.activeModalWidget()))


def _picker(within: QWidget) -> Picker:
    return next(each for each in within.findChildren(Picker) if each.isVisible())


def _type(field: Any, text: str) -> None:
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, _ENTER)


def _drag(board: Any, *cells: str) -> None:
    QTest.qWait(10)
    points = [board.cell_rect(Cell.parse(cell)).center().toPoint() for cell in cells]
    QTest.mousePress(board, Qt.MouseButton.LeftButton, pos=points[0])
    QTest.mouseMove(board, points[-1])
    QTest.mouseRelease(board, Qt.MouseButton.LeftButton, pos=points[-1])
