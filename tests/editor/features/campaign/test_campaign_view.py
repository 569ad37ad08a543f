"""The campaign view and the pack's commands, in the real window."""

import json
import shutil
import threading
import zipfile
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QPushButton

from tilewright.editor.features.campaign import ratings
from tilewright.editor.features.campaign.settings import CLUSTER, SettingsDialog
from tilewright.editor.features.campaign.table import thumbnails
from tilewright.editor.features.campaign.table.model import SHOWS, Column
from tilewright.editor.features.campaign.table.view import LadderTable
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.engine.certificate import BotSpec
from tilewright.levels import load, load_pack
from tilewright.levels.pack import TargetCurve
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.rating.plays import rate

from support.campaign_view import batch, cells, click, drag, names, open_view, wait_cells
from support.packs import STANDING_RUN, contents, edit_level, quick_level, quick_pack
from support.players import flat_calibration
from support.studio import change_element, studio_pack
from support.window import wait_engine, wait_idle, wait_until

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def pack(tmp_path):
    made = quick_pack(tmp_path.resolve() / "pack", 4)
    certify(made)
    return made


@pytest.fixture
def view(bench, pack):
    return open_view(bench, pack)


def test_the_table_tells_each_level_and_follows_changes_on_disk(view, pack):
    assert cells(view, Column.TARGET) == ["80%", "70%", "60%", "50%"]
    assert cells(view, Column.BUDGET) == [f"{pack.level(i).moves} moves" for i in range(4)]
    assert cells(view, Column.MEASURED)[0].startswith(f"{pack.level(0).certificate.win_rate:.0%} (")
    edit_level(pack.path_of(1), board=("RRR???", *["??????"] * 6))
    pack.path_of(2).write_text("{", encoding="utf-8")
    edit_level(pack.path_of(3), certificate=None)
    wait_cells(view, Column.CERTIFICATE, ["fresh", "stale", "unreadable", "uncertified"])
    wait_until(lambda: cells(view, Column.PROBLEMS)[1] == "1 error")
    assert cells(view, Column.MEASURED)[1:] == ["", "", ""]
    view.shows.setCurrentIndex([show.title for show in SHOWS].index("Errors or warnings"))
    assert cells(view, Column.NUMBER) == ["2", "3"]
    view.grab()  # every sort of cell paints


def rated(pack):
    found = [rate(pack.level(index)).difficulty for index in range(len(pack.entries))]
    return [f"{each // 1:.0f} {pack.tiers.of(each)}" for each in found]


def test_the_levels_are_rated_unasked_and_again_when_they_or_the_tiers_change(bench, view, pack):
    wait_cells(view, Column.DIFFICULTY, rated(pack))
    edit_level(pack.path_of(0), moves=1)
    wait_cells(view, Column.DIFFICULTY, rated(pack))
    assert cells(view, Column.PROBLEMS)[0] == "length, harsh"
    dialog = SettingsDialog(bench, bench.pack)
    dialog.bounds[2].setValue(-50)
    dialog.accept()
    assert load_pack(pack.folder).tiers == (-52, -51, -50)
    wait_cells(view, Column.DIFFICULTY, rated(load_pack(pack.folder)))
    view.shows.setCurrentText("Easy")
    assert cells(view, Column.NUMBER) == []


def test_a_calibration_in_use_decides_which_levels_are_harsh(bench, view, pack):
    for players, harsh in ((0.02, 4), (0.99, 0)):
        bench.service(CalibrationInUse).keep(flat_calibration(players))
        wait_cells(view, Column.DIFFICULTY, rated(pack))
        assert sum("harsh" in cell for cell in cells(view, Column.PROBLEMS)) == harsh
    assert "from your calibration" in view.caveat.text()


def test_rate_all_reaches_the_levels_that_are_not_on_screen(bench, pack, monkeypatch):
    monkeypatch.setattr(ratings, "MOST_UNASKED", 0)
    monkeypatch.setattr(LadderTable, "on_screen", lambda table: table.levels.rows[:1])
    view = open_view(bench, pack)
    wait_cells(view, Column.DIFFICULTY, [rated(pack)[0], "", "", ""])
    bench.commands.run("pack.rate")
    wait_cells(view, Column.DIFFICULTY, rated(pack))


def test_sorting_and_filtering_keep_the_selection(view):
    click(view, 1)
    header = view.table.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(Column.TARGET) + 20, 8)
    QTest.mouseClick(header.viewport(), LEFT, pos=at)
    assert cells(view, Column.LEVEL) == names(4, 3, 2, 1)
    assert [row.name for row in view.table.chosen] == names(2)
    QTest.keyClicks(view.search, "33 RED")
    assert cells(view, Column.LEVEL) == names(3)


def test_a_click_on_a_name_or_on_the_ladder_opens_the_level(bench, view, pack):
    click(view, 2)
    assert bench.document is None
    click(view, 2, Column.LEVEL)
    assert bench.document.path == pack.path_of(2)
    bench.commands.run("pack.campaign")
    wait_idle(bench)
    point = view.plot.place(2, pack.level(1).certificate.win_rate)
    QTest.mouseClick(view.plot.canvas, LEFT, pos=point)
    assert bench.document.path == pack.path_of(1)


def test_dragging_reorders_and_undo_puts_back(bench, view, pack):
    click(view, 0)
    click(view, 1, modifier=CTRL)
    drag(view, 0, below=2)
    wait_cells(view, Column.LEVEL, names(3, 1, 2, 4))
    assert [entry.file[0] for entry in load_pack(pack.folder).entries] == list("3124")
    assert cells(view, Column.CERTIFICATE) == ["stale", "stale", "stale", "fresh"]
    assert all(cells(view, Column.MEASURED))  # the rates still hold; only the targets moved
    QTest.keyClick(view.table, Qt.Key.Key_Z, CTRL)
    wait_cells(view, Column.CERTIFICATE, ["fresh"] * 4)


def test_a_sorted_table_cannot_be_dragged(view, pack):
    view.table.sortByColumn(Column.TARGET, Qt.SortOrder.AscendingOrder)
    drag(view, 0, below=2)
    assert load_pack(pack.folder) == pack


def test_each_batch_edit_is_one_undo_step(bench, view, pack):
    before, budgets = contents(pack.folder), [pack.level(i).moves for i in range(4)]
    click(view, 1)
    click(view, 3, modifier=CTRL)
    batch(view, "Override Target", 95)
    wait_cells(view, Column.TARGET, ["80%", "95%", "60%", "95%"])
    batch(view, "Add to Budget", 2)
    budgets = [budgets[0], budgets[1] + 2, budgets[2], budgets[3] + 2]
    wait_cells(view, Column.BUDGET, [f"{moves} moves" for moves in budgets])
    batch(view, "Scale", 50)
    assert [pack.level(i).objectives[0].count for i in range(4)] == [31, 16, 33, 17]
    batch(view, "Move to Position", 1)
    batch(view, "Remove Target Override")
    wait_cells(view, Column.LEVEL, names(2, 4, 1, 3))
    wait_cells(view, Column.TARGET, ["80%", "70%", "60%", "50%"])
    for _ in range(5):
        bench.pack.undo_stack.undo()
    assert contents(pack.folder) == before


def test_settings_change_the_curve_and_the_bot_in_one_step(bench, view, pack):
    bench.commands.run("pack.settings")
    dialog = bench.window.findChild(SettingsDialog)
    dialog.curve.end.setValue(20)
    dialog.curve.every.setValue(2)
    dialog.bot.name.setCurrentText("solver")
    dialog.bot.name.activated.emit(dialog.bot.name.currentIndex())
    dialog.bot.strength.setValue(2)
    dialog.accept()
    changed = replace(pack, curve=TargetCurve(0.8, 0.2, 2), bot=BotSpec(futures=2))
    assert load_pack(pack.folder) == changed
    wait_cells(view, Column.TARGET, ["80%", "66%", "40%", "26%"])
    assert cells(view, Column.CERTIFICATE) == ["stale"] * 4
    bench.pack.undo_stack.undo()
    assert load_pack(pack.folder) == pack


def test_certify_saves_edits_first_and_the_open_tab_follows(bench, view, pack, dialogs):
    click(view, 0, Column.LEVEL)
    document = bench.document
    document.edit("Harder", replace(document.level, objectives=quick_level(45).objectives))
    bench.commands.run("pack.campaign")
    wait_cells(view, Column.CERTIFICATE, ["stale", "fresh", "fresh", "fresh"])
    dialogs.answer("Save")
    QTest.mouseClick(view.run, LEFT)
    assert view.run.text() == "Cancel"
    wait_until(lambda: bench.tabs.view("certify"))
    bench.tabs.view("certify").accept.click()
    wait_cells(view, Column.CERTIFICATE, ["fresh"] * 4)
    wait_until(lambda: view.run.text() == "Certify")
    assert document.level == pack.level(0)
    assert document.level.objectives[0].count == 45


def test_the_cluster_setting_is_where_the_jobs_go(bench, view, monkeypatch):
    used = []
    monkeypatch.setattr(Workers, "run", lambda workers, *_: used.append(workers.cluster))
    bench.settings.setValue(CLUSTER, "tcp://127.0.0.1:8786")
    bench.commands.run("pack.recertify")
    wait_idle(bench)
    assert used == ["tcp://127.0.0.1:8786"]


@pytest.fixture
def gate(monkeypatch):
    """Holds the pack's jobs back until it is set."""
    gate, run = threading.Event(), Workers.run

    def held(workers, job, tasks, on_result, watch):
        while not gate.wait(0.005):
            watch.check()
        run(workers, job, tasks, on_result, watch)

    monkeypatch.setattr(Workers, "run", held)
    return gate


@pytest.mark.parametrize("command", ["pack.certify", "pack.fit"])
def test_certifying_does_not_interrupt_the_editing_of_a_level(bench, pack, gate, dialogs, command):
    path = pack.path_of(1)
    edit_level(path, moves=99)
    wait_engine(bench)
    bench.open_path(path)
    document = bench.document
    bench.commands.run(command)
    bench.tabs.show_document(document)
    document.edit("Rename", replace(document.level, name="Mine"))
    gate.set()
    wait_until(lambda: bench.tabs.view("certify"))
    assert bench.document is document and "ready for review" in bench.notices.text
    bench.tabs.view("certify").accept.click()
    assert (dialogs.shown, document.level.name, document.modified) == ([], "Mine", True)
    assert document.level.moves < load(path).moves == 99


def test_quitting_asks_while_certifying_and_closing_the_pack_says_that_it_stops(
    bench, view, gate, dialogs
):
    bench.commands.run("pack.recertify")
    dialogs.answer("Cancel")
    assert not bench.window.close()
    assert "Certifying is still under way" in dialogs.shown[-1][1]
    bench.commands.run("pack.close")
    assert "Certifying stopped" in bench.notices.text
    assert bench.window.close()


def test_a_cluster_that_fails_offers_its_setting(bench, view):
    bench.settings.setValue(CLUSTER, "not an address")
    bench.commands.run("pack.recertify")
    wait_until(lambda: "not an address" in bench.notices.text)
    bench.notices.findChild(QPushButton).click()
    dialog = bench.window.findChild(SettingsDialog)
    assert dialog.cluster.text() == "not an address"
    dialog.reject()


def test_a_verification_shows_until_the_pack_changes(bench, view, pack):
    bench.commands.run("pack.verify")
    wait_until(lambda: view.summary.text().startswith("Verified"))
    assert {row.rate.plays for row in view.table.levels.rows} == {2000}
    edit_level(pack.path_of(0), moves=2)
    wait_until(lambda: not view.summary.text().startswith("Verif"))
    assert view.table.levels.rows[1].rate.plays == pack.plays


def test_compare_lists_what_changed(bench, pack, dialogs, tmp_path):
    earlier = shutil.copytree(pack.folder, tmp_path / "earlier")
    edit_level(pack.path_of(2), moves=99)
    bench.open_path(pack.folder)
    dialogs.answer("Folder…", earlier)
    bench.commands.run("pack.diff")
    wait_until(lambda: bench.tabs.view("pack changes"), 600)
    change = bench.tabs.view("pack changes").table.row_at(0)
    assert (change.row.name, change.effect.difference > 0.2) == ("Level 3", True)


def manifest_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))


def test_export_never_leaves_unsaved_edits_out(bench, pack, dialogs, tmp_path):
    bench.open_path(pack.path_of(0))
    bench.document.edit("Rename", replace(bench.document.level, name="Edited"))
    dialogs.answer("Cancel")
    bench.commands.run("pack.export")
    assert not dialogs.answers
    dialogs.answer("Save", tmp_path / "out.zip")
    bench.commands.run("pack.export")
    wait_until((tmp_path / "out.zip").exists, 600)
    assert load_pack(tmp_path / "out.zip").level(0).name == "Edited"


def test_export_stops_at_an_error_until_it_is_overridden(bench, pack, dialogs, tmp_path):
    edit_level(pack.path_of(0), board=STANDING_RUN)
    bench.open_path(pack.folder)
    for answer in ("Cancel", "Export Anyway"):
        assert not (tmp_path / "out.zip").exists()
        dialogs.answer(answer, *[tmp_path / "out.zip"] * (answer != "Cancel"))
        bench.commands.run("pack.export")
        wait_idle(bench)
        assert any("1. Level 1: broken" in text for _, text in dialogs.shown[-2:])
    overridden = manifest_of(tmp_path / "out.zip")["overridden"]
    assert [one["concern"] for one in overridden] == ["broken", "stale"]


def test_a_level_outside_any_pack_exports_as_a_pack_of_one(bench, dialogs, tmp_path):
    bench.open_level(quick_level(name="Alone"))
    dialogs.answer("Export", tmp_path / "out.zip")
    bench.commands.run("pack.export")
    wait_until((tmp_path / "out.zip").exists, 600)
    assert load_pack(tmp_path / "out.zip").level(0) == quick_level(name="Alone")


def test_the_report_is_saved_and_the_view_closes_with_its_pack(bench, view, dialogs, tmp_path):
    dialogs.answer("Web Page", tmp_path / "report.html")
    bench.commands.run("pack.report")
    wait_until((tmp_path / "report.html").exists)
    assert "Level 4" in (tmp_path / "report.html").read_text(encoding="utf-8")
    bench.commands.run("pack.close")
    assert bench.tabs.view("campaign") is None


def test_thumbnails_that_a_frame_has_no_time_for_follow_by_themselves(bench, pack, monkeypatch):
    drawn, draw = [], thumbnails.art.thumbnail

    def counting(level, size, **options):
        drawn.extend([level.name] * (size == thumbnails.PICTURE))
        return draw(level, size, **options)

    monkeypatch.setattr(thumbnails, "FRAME_SECONDS", 0)  # one a frame
    monkeypatch.setattr(thumbnails.art, "thumbnail", counting)
    view = open_view(bench, pack)
    wait_until(lambda: len(drawn) == 4)
    view.table.viewport().repaint()
    assert drawn == cells(view, Column.LEVEL)


def test_the_plot_gives_the_novices_median(view, pack):
    rates = sorted(pack.level(index).certificate.novice_rate for index in range(4))
    assert f"Novice, median {(rates[1] + rates[2]) / 2:.0%}" in [m.name for m in view.plot.marks]


def test_a_batch_edit_builds_on_what_changed_while_its_question_was_open(view, pack):
    click(view, 0)
    batch(view, "Add to Budget")
    edit_level(pack.path_of(0), moves=77)
    wait_until(lambda: cells(view, Column.BUDGET)[0] == "77 moves")
    view.findChild(QInputDialog).accept()
    assert pack.level(0).moves == 78


def test_checks_coming_in_do_not_search_the_table_again(view, monkeypatch):
    model = view.table.levels
    view.search.setText("31 red")
    model.sort(Column.PROBLEMS)
    monkeypatch.setattr(model, "_search", None)
    model.show_problems()
    assert cells(view, Column.LEVEL) == names(1)


def test_the_view_follows_a_rulebook_whose_level_files_stay_as_they_are(bench, tmp_path):
    pack = studio_pack(tmp_path.resolve() / "caves")
    certify(pack)
    view = open_view(bench, pack)
    wait_cells(view, Column.CERTIFICATE, ["fresh"] * 3)
    change_element(pack.folder, "egg", name="pearl", falls=False)
    wait_cells(view, Column.CERTIFICATE, ["stale", "fresh", "fresh"])
    assert view.live.ladder.introduced[0] == ["pearls"]
