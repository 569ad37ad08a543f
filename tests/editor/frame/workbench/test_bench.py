from collections import defaultdict

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDockWidget,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from tilewright.editor.frame.workbench import Needs, Page
from tilewright.editor.ui import theme
from tilewright.levels.bundled import example_files

from support.window import pump, wait_until
from support.workspace import SMALL, set_moves, write_pack


def dock(bench, name):
    return bench.window.findChild(QDockWidget, name)


def name_of(control):
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def has_a_key(control):
    """A shortcut, or the arrows within a group of buttons."""
    action = control.defaultAction() if isinstance(control, QToolButton) else None
    in_group = isinstance(control, QAbstractButton) and control.group()
    return bool(in_group or (action and action.shortcuts()))


def test_level_changed_follows_only_the_level_in_front(bench):
    behind, front = bench.open_level(SMALL), bench.open_level(SMALL)
    heard = []
    bench.level_changed.connect(lambda: heard.append(bench.document.level.moves))
    set_moves(behind, 6)
    set_moves(front, 7)
    bench.tabs.show_document(behind)
    assert heard == [7, 6]


def test_a_target_goes_to_the_pack_if_the_level_is_in_one(bench, tmp_path, qtbot):
    loose = bench.open_level(SMALL)
    bench.set_target(loose, 0.4)
    bench.open_path(write_pack(tmp_path / "pack") / "b.json")
    with qtbot.waitSignal(bench.level_changed):
        bench.set_target(bench.document, 0.55)
    assert (loose.level.target, bench.document.level.target) == (0.4, None)
    assert [bench.target_of(document) for document in bench.documents] == [0.4, 0.55]


def test_one_key_switches_between_painting_and_playing(bench, qtbot):
    bench.open_level(SMALL)
    qtbot.waitUntil(bench.window.isActiveWindow)
    pages = []
    for key in (Qt.Key.Key_P, Qt.Key.Key_F5):
        qtbot.keyClick(bench.window.focusWidget() or bench.window, key)
        pages.append(bench.tabs.current.page)
    assert pages == [Page.PLAY, Page.PAINT]


def test_no_shortcut_means_two_things_at_once(bench):
    users = defaultdict(list)
    for command in bench.commands:
        pages = {Needs.PAINT, Needs.PLAY} & {command.needs} or {Needs.PAINT, Needs.PLAY}
        for key in command.keys:
            assert key.toString(), f"{command.id} has a shortcut that Qt cannot read"
            for page in pages:
                users[page, key.toString()].append(command.id)
    assert {key: ids for key, ids in users.items() if len(ids) > 1} == {}


def test_everything_fits_a_small_laptop_and_every_control_has_a_name_and_a_key(bench, tmp_path):
    bench.open_path(write_pack(tmp_path / "pack"))
    bench.commands.run("view.start")
    bench.open_path(example_files()[0])
    for page in Page:
        bench.tabs.current.show_page(page)
        for panel in bench.panels:
            bench.panels.show(panel.id)
        pump()
        least = bench.window.minimumSizeHint()
        assert least.width() <= 1366 - 16 and least.height() <= 768 - 80, (page, least)
    kinds = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit
    parts_of_others = QAbstractSpinBox | QComboBox | QTabBar | QLineEdit
    controls = [
        control
        for control in bench.window.findChildren(QWidget)
        if isinstance(control, kinds | QPlainTextEdit | QSlider)
        and control.window() is bench.window
        and (control.isVisible() or not control.inherits("QPushButton"))
        and not isinstance(control, QHeaderView)
        and not isinstance(control.parent(), parts_of_others)
        and not control.objectName().startswith("qt_")
        and not control.inherits("QTableCornerButton")
    ]
    assert len(controls) > 100
    assert [control for control in controls if not name_of(control)] == []
    skipped_by_tab = [c for c in controls if not c.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert [name_of(control) for control in skipped_by_tab if not has_a_key(control)] == []


def tab_stops(bench):
    """The names of the controls that Tab visits, until it comes round."""
    bench.window.activateWindow()
    wait_until(bench.window.isActiveWindow)
    stops = []
    while (control := bench.window.focusWidget()) not in stops:
        stops.append(control)
        QTest.keyClick(control, Qt.Key.Key_Tab)
    return [control.accessibleName() or name_of(control) for control in stops]


@pytest.mark.parametrize(
    ("command", "reached", "covered"),
    [
        ("page.paint", {"Brush", "Add Level", "Rows"}, set()),
        ("page.play", {"Add Level", "Speed"}, {"Rows"}),
        ("analysis.generate", {"Symmetry", "Open tools"}, set()),
        ("pack.campaign", {"Find levels", "Open tools"}, set()),
    ],
)
def test_tab_goes_through_all_that_shows(bench, tmp_path, command, reached, covered):
    bench.open_path(write_pack(tmp_path / "pack") / "a.json")
    bench.commands.run(command)
    pump()
    assert set(tab_stops(bench)) & (reached | covered) == reached


def test_tab_takes_the_objectives_where_they_stand(bench):
    bench.open_path(example_files()[0])
    pump()
    stops = tab_stops(bench)
    places = [stops.index(name) for name in ("Objective 1", "Objective 2", "Add objective")]
    assert places == [stops.index("Objectives") + step for step in (1, 4, 7)]


def test_the_keyboard_stays_near_a_control_that_goes(bench):
    for _ in range(2):
        bench.open_level(SMALL, modified=False)
    wait_until(bench.window.isActiveWindow)
    bench.commands.run("analysis.generate")
    for _ in ("the view", "a level"):
        bench.commands.run("file.close")
        pump()
        assert name_of(bench.window.focusWidget()) == "Board to paint"
    rows = next(
        box for box in bench.window.findChildren(QAbstractSpinBox) if name_of(box) == "Rows"
    )
    rows.setFocus()
    rows.hide()
    assert name_of(bench.window.focusWidget()) == "Columns"


def test_docks_and_the_theme_are_remembered(make_bench, qtbot):
    first = make_bench()
    first.open_level(SMALL, modified=False)
    pump()
    separator = dock(first, "level").geometry().topLeft() + QPoint(-2, 40)
    qtbot.mousePress(first.window, Qt.MouseButton.LeftButton, pos=separator)
    qtbot.mouseMove(first.window, separator - QPoint(90, 0))
    wait_until(lambda: dock(first, "level").width() == 420)
    qtbot.mouseRelease(first.window, Qt.MouseButton.LeftButton, pos=separator - QPoint(90, 0))
    dock(first, "history").close()
    first.commands.run("theme.dark")
    pump()
    assert theme.colours().dark
    assert first.window.close()

    second = make_bench()
    second.open_level(SMALL, modified=False)
    pump()
    assert (dock(second, "level").width(), dock(second, "history").isHidden()) == (420, True)
    assert second.commands["theme.dark"].isChecked()
    second.commands.run("view.reset")
    pump()
    assert (dock(second, "level").width(), dock(second, "history").isHidden()) == (330, False)


def test_a_full_size_view_puts_the_levels_panels_away_and_they_come_back_the_same(bench):
    document = bench.open_level(SMALL)
    pump()
    before = dock(bench, "level").geometry()
    bench.commands.run("view.start")
    pump()
    assert (bench.document, dock(bench, "level").isHidden()) == (None, True)
    bench.tabs.show_document(document)
    pump()
    assert dock(bench, "level").geometry() == before


def test_a_wide_view_behind_a_level_does_not_squeeze_its_panels(bench):
    document = bench.open_level(SMALL)
    pump()
    before = [dock(bench, name).geometry() for name in ("palette", "level")]
    bench.tabs.show_view("wide", "Wide", lambda: QWidget(minimumWidth=1100), "mdi6.cog")
    pump()
    bench.tabs.show_document(document)
    pump()
    assert [dock(bench, name).geometry() for name in ("palette", "level")] == before


def test_a_click_in_a_small_window_does_not_keep_its_squeezed_panels(bench, qtbot):
    bench.open_level(SMALL)
    bench.window.resize(bench.window.minimumSizeHint().width(), 768)
    wait_until(lambda: dock(bench, "level").visibleRegion().boundingRect().width() in range(1, 330))
    qtbot.mouseClick(bench.window, Qt.MouseButton.LeftButton, pos=QPoint(5, 760))
    bench.window.resize(1366, 768)
    for _ in range(3):  # the window is laid out, and then the panels get their sizes
        pump()
    assert dock(bench, "level").width() == 330


def test_a_pages_panel_covers_its_neighbour_only_while_that_page_shows(make_bench):
    bench = make_bench()
    bench.open_path(example_files()[0])
    pump()
    assert dock(bench, "balance").widget().findChildren(QWidget) == [], "built before it was seen"

    def in_front():
        pump()
        names = ("level", "balance", "playtest")
        return [name for name in names if not dock(bench, name).visibleRegion().isEmpty()]

    for name in ("level", "balance"):
        bench.panels.show(name)
        assert in_front() == [name]
        bench.commands.run("page.switch")
        assert in_front() == ["playtest"]
        bench.commands.run("page.switch")
        assert in_front() == [name]
