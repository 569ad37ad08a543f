"""Nothing is cut on a screen of 1366x768, less its task bar and the window's title."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QTabBar,
    QToolButton,
    QWidget,
)

from tilewright.editor.features.analysis.generator.forms import RecipeForm
from tilewright.editor.features.campaign.table.model import Column
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.dialogs import ask
from tilewright.editor.ui.widgets.folds import Fold
from tilewright.levels import load_pack, save_pack
from tilewright.levels.bundled import campaigns
from tilewright.solver.campaign.ladder import Concern

from support.clipping import clipped
from support.window import pump, wait_engine, wait_until

ROOM = 1366, 697
TOOLS = [
    *(f"analysis.{name}" for name in ("why", "tune", "generate", "vary", "calibrate", "players")),
    *("view.start", "elements.open", "pack.campaign", "lab.open"),
]
DIALOGS = [
    *("help.search", "help.shortcuts", "paint.queues"),
    *(f"pack.{name}" for name in ("new", "settings", "fields", "edit_episode", "divide")),
]


@pytest.fixture
def small(bench, tmp_path):
    """With the first levels of a campaign that has many elements."""
    pack = load_pack(campaigns()[0].folder)
    pack = replace(pack, entries=pack.entries[:5], episodes=pack.episodes[:1])
    save_pack(replace(pack, folder=tmp_path))
    pack.copy_shared(tmp_path)
    for index in range(5):
        pack.copy_level(index, tmp_path)
    bench.window.resize(*ROOM)
    bench.open_path(tmp_path / pack.entries[3].file)
    return bench


def faults_in(window, part=None):
    """On each tab of `part`, with all unfolded."""
    part = part or window
    for fold in part.findChildren(Fold):
        fold.setChecked(True)
    for _ in range(3):  # each layout tells the one around it
        pump()
    found = set(clipped(window))
    for bar in part.findChildren(QTabBar):
        for index in reversed(range(bar.count() * bar.isVisible())):
            bar.setCurrentIndex(index)
            pump()
            pump()
            found.update(clipped(window))
    if window.width() > ROOM[0] or window.height() > ROOM[1]:
        found.add(f"{window.windowTitle()} takes {window.width()}x{window.height()}")
    return sorted(found)


def test_the_search_for_clipping_finds_each_sort(qtbot):
    qtbot.addWidget(window := QWidget())
    row, choice = QHBoxLayout(window), QComboBox()
    choice.addItem("A long choice")
    parts = widgets.label("A long text"), widgets.label("a " * 90, wrap=True), choice
    for part in (*parts, QPushButton("A long button")):
        part.setFixedSize(40, 30)
        row.addWidget(part)
    row.addWidget(widgets.label("Fits"))
    QToolButton(window).move(-1 + 400, 0)
    window.resize(400, 60)
    window.show()
    sorts = [fault.split()[0] for fault in clipped(window)]
    assert sorts == ["Label", "Label", "QComboBox", "QPushButton", "QToolButton"]


def test_no_panel_is_clipped(small):
    wait_engine(small)
    found = []
    for page in ("page.paint", "page.play"):
        small.commands.run(page)
        for panel in filter(small.panels.applies, small.panels):
            found += faults_in(small.window, small.panels.show(panel.id))
    assert not sorted(set(found))


def test_no_tool_is_clipped(small):
    found, document = {}, small.document
    for command in TOOLS:
        small.tabs.show_document(document)
        small.commands.run(command)
        assert small.document is None
        found[command] = faults_in(small.window, small.tabs.currentWidget())
        small.commands.run("file.close")
    assert not {command: faults for command, faults in found.items() if faults}


def test_no_dialog_is_clipped(small):
    found = {}

    def look():
        dialog = QApplication.activeModalWidget()
        try:
            found[command] = faults_in(dialog)
        finally:
            dialog.reject()

    for command in DIALOGS:
        QTimer.singleShot(0, look)
        small.commands.run(command)
        wait_until(lambda: command in found, 5)  # noqa: B023
    assert not {command: faults for command, faults in found.items() if faults}


def test_a_question_with_many_answers_shows_each_whole(small):
    def answer():
        dialog = QApplication.activeModalWidget()
        found.extend(faults_in(dialog))
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            QTest.keyClick(dialog.focusWidget(), key)

    found, formats = [], [f"The format of kit {number}" for number in range(8)]
    QTimer.singleShot(0, answer)
    assert ask(small.window, "Export As", "Which?", [*formats, "Cancel"]) == formats[1]
    assert not found


def test_the_generator_starts_from_the_packs_range(small):
    small.commands.run("analysis.generate")
    form = small.tabs.view("generate").findChild(RecipeForm)
    assert (form.fewest.value(), form.most.value()) == (15, 35)


def test_the_campaigns_columns_have_room_for_their_longest_words(small):
    small.commands.run("pack.campaign")
    pump()
    pump()
    table = small.tabs.view("campaign").table
    longest = {Column.PROBLEMS: max(Concern, key=len), Column.MEASURED: ">99%  99-100%"}
    for column, text in longest.items():
        assert table.fontMetrics().horizontalAdvance(text) + 12 <= table.columnWidth(column)


def test_the_widest_win_rate_leaves_room_for_its_words(small):
    panel = small.panels.widget("difficulty")
    panel.setCurrentWidget(page := panel.rate_page)
    page.figure.setText(">99%")
    page.caption.setText("Bot win rate in 120 seconds")
    page.detail.setText("99-100% · solver · 2,000 plays…")
    assert not faults_in(small.window, page)
    assert page.detail.isVisible()


def test_the_pack_shows_ten_lines_beside_a_level(small):
    pump()
    pump()
    levels = small.panels.widget("pack").list
    assert levels.viewport().height() // levels.sizeHintForRow(0) >= 10
