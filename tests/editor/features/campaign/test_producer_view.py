"""Reviewing new budgets, and episodes, release marks and fields in the campaign view."""

import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QDialogButtonBox

from tilewright.editor.features.campaign.settings import SettingsDialog
from tilewright.editor.features.campaign.table.model import Column
from tilewright.editor.features.files.pack.episode_dialog import EpisodeDialog
from tilewright.editor.features.files.service import Episodes
from tilewright.editor.ui.widgets.field_values import FieldEditor
from tilewright.levels import load_pack, save, save_pack
from tilewright.levels.pack import Budgets, arranging
from tilewright.levels.pack.studio_fields import FieldType, StudioField
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.workers import Workers

from support.campaign_view import batch, cells, click, drag, names, open_view, wait_cells
from support.packs import STANDING_RUN, contents, edit_level, quick_level, quick_pack
from support.window import pump, wait_idle, wait_until

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def pack(tmp_path):
    return quick_pack(tmp_path.resolve() / "pack", 4)


@pytest.fixture
def seasons(pack):
    save_pack(arranging.divided(pack, {2: "Summer"}))
    return load_pack(pack.folder)


def review_of(bench, command="pack.certify"):
    bench.commands.run(command)
    wait_until(lambda: bench.tabs.view("certify"))
    return bench.tabs.view("certify")


def episodes_on_disk(pack):
    now = load_pack(pack.folder)
    return ["".join(now.entries[index].file[0] for index in span) for span in now.spans.values()]


def test_some_budgets_are_accepted_and_one_undo_restores_every_byte(bench, pack):
    for index in range(4):  # as somebody typed them
        path = pack.path_of(index)
        path.write_bytes(b"// mine\r\n" + b" ".join(path.read_bytes().split()))
    save_pack(replace(pack, budgets=Budgets(20, 30)))
    before = contents(pack.folder)
    bench.open_path(pack.path_of(0))
    document, view = bench.document, open_view(bench, pack)
    review = review_of(bench)
    assert (bench.tabs.currentWidget(), contents(pack.folder)) == (review, before)
    box = review.table.visualRect(review.table.model().index(1, 0)).center()
    QTest.mouseClick(review.table.viewport(), LEFT, pos=box)
    assert review.accept.text() == "Accept 3 Levels"
    review.accept.click()
    wait_cells(view, Column.CERTIFICATE, ["fresh", "uncertified", "fresh", "fresh"])
    assert [20 <= pack.level(index).moves <= 30 for index in range(4)] == [True, False, True, True]
    after = contents(pack.folder)
    QTest.keyClick(view.table, Qt.Key.Key_Z, CTRL)
    assert (contents(pack.folder), document.level.moves, document.modified) == (before, 9, False)
    bench.commands.run("edit.redo")
    assert contents(pack.folder) == after
    document.undo_stack.undo()  # its tab takes its own part back first
    bench.commands.run("pack.undo")
    assert (contents(pack.folder), document.level.moves, document.modified) == (before, 9, False)


def test_a_level_that_was_edited_since_it_was_measured_is_left(bench, pack):
    open_view(bench, pack)
    review = review_of(bench, "pack.keep")
    edit_level(pack.path_of(0), moves=3)
    bench.pack.set_target(2, 0.1)
    review.accept.click()
    assert "1.json: it was edited after it was measured" in bench.notices.text
    assert [bool(pack.level(index).certificate) for index in range(3)] == [False, True, False]
    assert pack.level(1).moves == 9


def test_what_was_measured_before_a_cancel_can_be_reviewed(bench, pack, monkeypatch):
    def only_one(workers, job, tasks, on_result, watch):
        on_result(0, job(tasks[0], 1, watch))
        watch.cancel()
        watch.check()

    open_view(bench, pack)
    monkeypatch.setattr(Workers, "run", only_one)
    assert review_of(bench).accept.text() == "Accept 1 Level"


def test_export_tells_of_problems_by_name_before_it_asks_for_a_file(bench, pack, dialogs):
    certify(pack)
    edit_level(pack.path_of(1), certificate=None)
    bench.open_path(pack.folder)
    dialogs.answer("Cancel")
    bench.commands.run("pack.export")
    wait_idle(bench)
    ((_, text),) = dialogs.shown
    assert "2. Level 2: uncertified" in text


def test_an_error_shows_in_the_list_and_on_its_episodes_heading(bench, seasons):
    edit_level(seasons.path_of(0), board=STANDING_RUN)
    view, listed = open_view(bench, seasons), bench.panels.widget("pack").list.levels
    wait_until(lambda: listed.summary(listed.index(1)).status == "9 moves, broken")
    wait_until(lambda: "1 flagged" in view.table.levels.about(view.table.heading_at(0)))


def test_an_episode_folds_in_the_table_the_list_and_the_ladder(bench, seasons):
    view, listed = open_view(bench, seasons), bench.panels.widget("pack").list
    assert cells(view, Column.LEVEL) == ["Episode 1", *names(1, 2), "Summer", *names(3, 4)]
    click(view, 0)
    assert cells(view, Column.LEVEL) == ["Episode 1", "Summer", *names(3, 4)]
    assert listed.model().rowCount() == 4
    folded = next(mark for mark in view.plot.marks if getattr(mark, "key", "") == "Folded episode")
    assert (list(folded.x), list(folded.y)) == ([1], [0.75])
    view.grab()
    QTest.mouseClick(view.plot.canvas, LEFT, pos=view.plot.place(1, 0.75))
    assert listed.model().rowCount() == 6
    QTest.mouseClick(
        listed.viewport(), LEFT, pos=listed.visualRect(listed.model().index(3)).center()
    )
    assert cells(view, Column.LEVEL) == ["Episode 1", *names(1, 2), "Summer"]
    QTest.keyClick(listed, Qt.Key.Key_Right)
    assert len(cells(view, Column.LEVEL)) == 6


def test_a_level_crosses_an_episodes_edge_by_dragging_or_by_a_step(bench, seasons):
    view = open_view(bench, seasons)
    drag(view, 4, below=2)
    assert episodes_on_disk(seasons) == ["123", "4"]
    bench.open_path(seasons.path_of(2))
    for command, expected in (
        ("down", ["12", "34"]),
        ("down", ["12", "43"]),
        ("down", ["12", "43"]),
        ("up", ["12", "34"]),
        ("up", ["123", "4"]),
        ("up", ["132", "4"]),
    ):
        bench.commands.run(f"pack.{command}")
        assert episodes_on_disk(seasons) == expected


def test_a_new_episode_has_its_pattern_and_its_levels_the_packs_defaults(bench, pack):
    certify(pack)
    view = open_view(bench, pack)
    settings = SettingsDialog(bench, bench.pack)
    settings.rows.setValue(7)
    settings.kinds.setValue(4)
    settings.accept()
    bench.commands.run("pack.add_episode")
    dialog = bench.window.findChild(EpisodeDialog)
    dialog.by_pattern.click()
    dialog.pattern.setText("hrad")
    assert "'hrad' is not a tier" in dialog.preview.text()
    dialog.pattern.setText("Very hard")
    dialog.range.on.click()
    dialog.range.most.setValue(22)
    dialog.accept()
    manifest = (pack.folder / "pack.json").read_bytes()
    bench.commands.run("pack.add")
    level = bench.document.level
    assert (level.rows, level.kinds, level.moves, bench.target_of(bench.document)) == (
        7,
        "ROYG",
        22,
        0.25,
    )
    assert (pack.folder / "pack.json").read_bytes() == manifest
    bench.commands.run("pack.campaign")
    wait_cells(view, Column.CERTIFICATE, ["", *["fresh"] * 4, "", "uncertified"])
    bench.pack.undo_stack.undo()
    assert not list(pack.folder.glob("level-5*"))


def test_the_batch_menu_keeps_its_levels_if_they_leave_the_selection(bench, pack):
    view = open_view(bench, pack)
    click(view, 2)
    view.batch.aboutToShow.emit()
    view.table.clearSelection()
    batch(view, "Lock Budget")
    assert [pack.level(index).budget_locked for index in range(4)] == [False, False, True, False]


def test_bulk_edits_spare_released_levels_and_locked_budgets(bench, pack):
    view = open_view(bench, pack)
    bench.service(Episodes).release({"1.json"})
    wait_until(lambda: load_pack(pack.folder).entries[0].released)
    wait_until(lambda: cells(view, Column.CERTIFICATE)[0] == "released")
    click(view, 1)
    batch(view, "Lock Budget")
    view.table.selectAll()
    batch(view, "Add to Budget", 2)
    assert [pack.level(index).moves for index in range(4)] == [9, 9, 11, 11]
    assert bench.notices.text == "Left as released: 1 level."
    bench.open_path(pack.path_of(0))
    bench.commands.run("pack.delete")
    assert pack.path_of(0).exists()


def test_a_studios_fields_are_set_in_bulk_and_found_by_the_filter(bench, pack):
    coins, boss = (
        StudioField("coin prize", FieldType.NUMBER, default=10),
        StudioField("boss", FieldType.FLAG),
    )
    save_pack(replace(pack, fields=(coins, boss)))
    edit_level(pack.path_of(3), fields={"boss": True})
    view = open_view(bench, pack)
    click(view, 1)
    click(view, 3, modifier=CTRL)
    view.batch.fields.aboutToShow.emit()
    view.batch.fields.actions()[0].trigger()
    view.findChild(FieldEditor).set_value(250)
    view.findChild(QDialog).findChild(QDialogButtonBox).accepted.emit()
    for typed, found in (
        ("Coin Prize > 99", (2, 4)),
        ("coin prize=10", (1, 3)),
        ("coin prize>99 boss:no", (2,)),
        ("boss", (4,)),
    ):
        view.search.setText(typed)
        wait_cells(view, Column.LEVEL, names(*found))


def test_a_stray_file_stays_unlisted_until_it_is_added(bench, pack):
    shutil.copy(pack.path_of(0), pack.folder / "1 (conflicted copy).json")
    view = open_view(bench, pack)
    assert "1 (conflicted copy).json" in view.strays.text()
    bench.pack.edit("Rename", lambda old: replace(old, name="New"))
    bench.pack.add(quick_level(name="x"))
    assert load_pack(pack.folder).unlisted == {"1 (conflicted copy).json"}
    view.list_strays.click()
    assert not load_pack(pack.folder).unlisted
    bench.pack.undo_stack.undo()
    assert load_pack(pack.folder).unlisted


def test_the_chart_shows_where_each_element_begins(bench, pack):
    for index in (1, 3):
        level = pack.level(index)
        save(replace(level, board=("1?????", *level.board[1:])), pack.path_of(index))
    view = open_view(bench, pack)
    view.chart_choice.button(1).click()
    pump()
    assert view.chart.uses == {"crates": [1, 3]}
    view.grab()
    QTest.mouseClick(view.chart, LEFT, pos=QPoint(20, 42))
    assert cells(view, Column.LEVEL) == names(2, 4)
