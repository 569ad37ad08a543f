"""Driving the campaign view."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from tilewright.editor.features.campaign.table.model import Column

from support.window import pump, wait_engine, wait_until

LEFT = Qt.MouseButton.LeftButton


def open_view(bench, pack):
    wait_engine(bench)
    bench.open_path(pack.folder)
    bench.commands.run("pack.campaign")
    view = bench.tabs.view("campaign")
    wait_until(lambda: view.live.complete)
    return view


def cells(view, column):
    model = view.table.levels
    return [model.index(place, column).data() for place in range(model.rowCount())]


def wait_cells(view, column, expected):
    wait_until(lambda: cells(view, column) == expected)


def spot(view, place, column=Column.BUDGET):
    return view.table.visualRect(view.table.levels.index(place, column)).center()


def click(view, place, column=Column.BUDGET, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(view.table.viewport(), LEFT, modifier, spot(view, place, column))


def drag(view, place, below):
    viewport, end = view.table.viewport(), spot(view, below) + QPoint(0, 15)
    QTest.mousePress(viewport, LEFT, pos=spot(view, place))
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)


def batch(view, title, number=None):
    (action,) = [one for one in view.batch.actions() if title in one.text().replace("&", "")]
    action.trigger()
    if number is not None:
        dialog = view.findChild(QInputDialog)
        dialog.setIntValue(number)
        dialog.accept()
        pump()


def names(*numbers):
    return [f"Level {number}" for number in numbers]
