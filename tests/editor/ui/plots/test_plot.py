import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage
from PySide6.QtWidgets import QApplication, QToolTip

from tilewright.editor.ui import theme
from tilewright.editor.ui.plots import Axis, Bars, Line, Plot, Points, Rule

from support.window import pump

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def plot(qtbot):
    plot = Plot("Rates", x=Axis("Level", whole=True), y=Axis("<b>Rate</b>", "{:.0%}", 0, 1))
    qtbot.addWidget(plot)
    plot.resize(400, 300)
    plot.show()
    return plot


def colour_at(plot, x, y):
    pump()
    image = plot.canvas.grab().toImage()
    return image.pixelColor(plot.place(x, y) * image.devicePixelRatio())


def test_marks_are_drawn_where_their_values_are_and_follow_the_theme(plot):
    line = Line([0, 10], [0.5, 0.5], band=([0.3, 0.3], [0.7, 0.7]), name="solver")
    plot.draw(line, Points([4], [0.9], colour="error"), Rule(x=9, label="{odd}"))
    for choice in ("light", "dark"):
        theme.apply(choice)
        ground = QColor(theme.colours().field)
        assert colour_at(plot, 4, 0.9) == QColor(theme.colours().error)
        assert colour_at(plot, 2, 0.1) == ground != colour_at(plot, 2, 0.35)


def test_points_and_bars_are_chosen_by_mouse_and_keyboard(plot, qtbot):
    chosen, elsewhere = [], []
    plot.clicked.connect(lambda *what: chosen.append(what))
    plot.x_clicked.connect(elsewhere.append)
    points = Points([1, 2], [0.2, 0.8], errors=([0.1, 0.7], [0.3, 0.9]), key="points")
    plot.draw(points, Bars([5, 6], [0.5, 0.6], key="bars", colour=[0, "good"]))
    pump()
    for place in ((2, 0.8), (5, 0.2), (3.5, 0.5)):
        qtbot.mouseClick(plot.canvas, LEFT, pos=plot.place(*place))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(plot, key)
    assert chosen == [("points", 1), ("bars", 0), ("points", 0)]
    assert elsewhere == [pytest.approx(3.5, abs=0.1)]


def test_hovering_reads_out_the_lines(plot, qtbot):
    plot.draw(Line([1, 2, 3], [0.1, 0.4, 0.9], name="novice"))
    pump()
    qtbot.mouseMove(plot.canvas, plot.place(2.1, 0.7))
    qtbot.waitUntil(lambda: plot.accessibleDescription() == "Level: 2\nnovice: 40%")
    QApplication.sendEvent(plot.canvas, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))
    qtbot.wait(400)  # a tooltip that was told to hide lingers this long
    assert "novice: 40%" in QToolTip.text()
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_empty_flat_and_missing_values_can_be_drawn(plot):
    nan = float("nan")
    plot.draw(Line([], []), Points([nan], [nan]), Bars([], []), Points([3], [0.5], colour="good"))
    assert colour_at(plot, 3, 0.5) == QColor(theme.colours().good)


def test_a_picture_is_saved_at_twice_the_size(plot, tmp_path):
    plot.draw(Bars([0, 1], [0.4, 0.9], name="wins"))
    pump()
    plot.save_picture(tmp_path / "plot.png")
    image = QImage(str(tmp_path / "plot.png"))
    assert image.width() == 800
    assert image.pixelColor(640, 400) != image.pixelColor(2, 2)


def test_new_marks_and_axes_show_without_being_asked_for(plot, qtbot):
    plot.draw(Points([4], [0.9]))
    for axis in (None, Axis("Moves", whole=True)):
        before = plot.canvas.grab().toImage()
        plot.draw(Points([4], [0.2]), x=axis)
        qtbot.waitUntil(lambda before=before: plot.canvas.grab().toImage() != before)
