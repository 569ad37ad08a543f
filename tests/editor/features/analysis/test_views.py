"""The views in the real window, worked with the mouse and the keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.features.analysis.calibration.columns_dialog import ColumnsDialog
from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.workbench import Page
from tilewright.editor.ui.widgets import fields
from tilewright.engine import Objective, Spawn, Supply
from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.levels import load, save
from tilewright.levels.catalogue import catalogue, templates
from tilewright.levels.rulebook_file import pack_rulebook_path, save_rulebook
from tilewright.solver import simulate
from tilewright.solver.analysis.places import Heat
from tilewright.solver.calibration.stored import load_calibration
from tilewright.solver.certificates import Standing, standing

from support.players import write_telemetry
from support.small_levels import COLLECT, MIXED, graded_levels, with_timers
from support.streams import each, flowing
from support.window import pump, wait_engine, wait_until

LEFT = Qt.MouseButton.LeftButton
PLAYS = 40
FIRST_SWAP_BOT = """
from tilewright.solver import Bot

class First(Bot):
    def choose(self, view):
        return view.legal_swaps[0]
"""


@pytest.fixture(autouse=True)
def _few_plays(monkeypatch):
    monkeypatch.setattr(fields, "USUAL_PLAYS", PLAYS)


def open_view(bench, name, level=None):
    wait_engine(bench)
    document = level and bench.open_level(level)
    bench.commands.run(f"analysis.{name}")
    return settled(bench.tabs.currentWidget()), document


def settled(view):
    wait_until(lambda: not view.run_bar.running, 300)
    return view


def click_item(qtbot, items, row, column=0):
    place = items.visualRect(items.model().index(row, column)).center()
    qtbot.mouseClick(items.viewport(), LEFT, pos=place)


def test_a_finding_leads_to_its_map_and_a_play_to_its_replay(bench, qtbot):
    view, document = open_view(bench, "why", MIXED)
    assert view.analysis.wins == simulate(MIXED, plays=PLAYS).wins
    assert len(view.analysis.players) == 5
    found = view.summary.findings
    row = next(r for r in range(found.count()) if found.item(r).text().startswith("Jelly survives"))
    click_item(qtbot, found, row)
    assert view.pages.currentWidget() is view.board
    assert view.board.board.overlay("heat").values == view.analysis.heat[Heat.FLOORS]

    miss = view.analysis.notable["nearest miss"]
    qtbot.mouseClick(view.summary.replays["nearest miss"], LEFT)
    tab = bench.tabs.of(document)
    wait_until(lambda: tab.page is Page.PLAY and tab.widget(Page.PLAY).session.seed == miss.seed)


def test_what_losses_leave_is_mapped_and_follows_a_new_name(bench, qtbot):
    view, document = open_view(bench, "why", with_timers())
    found, rows = view.summary.findings, view.analysis.rows
    rulebook = document.level.rulebook
    ivy = rulebook.with_elements(replace(rulebook["moss"], name="ivy", plural="ivy"))
    document.edit("Rename", replace(document.level, rulebook=ivy))
    assert view.analysis.rows is rows and not view.run_bar.running
    click_item(qtbot, found, next(r for r in range(9) if "left ivy" in found.item(r).text()))
    assert view.board.element.currentText().startswith("Ivy: ") and view.board.left.isChecked()
    assert view.board.board.overlay("heat").values == view.analysis.left["moss"].cells
    assert view.board.choices[Heat.EXPIRED].text() == "Where timers run out"
    assert view.board.choices[Heat.CARGO].isHidden()


def test_a_bot_from_a_file_is_analysed_and_replayed(bench, qtbot, dialogs, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(FIRST_SWAP_BOT, encoding="utf-8")
    view, document = open_view(bench, "why", COLLECT)
    dialogs.answer(file, "First")
    view.bot.name.setCurrentIndex(view.bot.name.count() - 2)
    qtbot.keyClick(view.bot.name, Qt.Key.Key_Down)
    analysis = settled(view).analysis
    assert analysis.bot.name == "mine.py:First"
    assert analysis.wins == simulate(COLLECT, plays=PLAYS, bot=f"{file}:First").wins
    view.pages.setCurrentWidget(view.play_list)
    click_item(qtbot, view.play_list.table, 3)
    qtbot.mouseClick(view.play_list.watch, LEFT)
    tab, seed = bench.tabs.of(document), analysis.play(3).seed
    wait_until(lambda: tab.page is Page.PLAY and tab.widget(Page.PLAY).session.seed == seed)


def test_an_edit_drops_the_analysis_and_can_be_compared_with_it(bench, qtbot):
    view, document = open_view(bench, "why", COLLECT.with_budget(12))
    view.pages.setCurrentWidget(view.pace)
    analysis = view.analysis
    qtbot.mouseClick(view.pace.use_stars, LEFT)
    assert document.level.stars == analysis.stars is not None
    assert view.analysis is analysis  # stars do not affect play

    bench.tabs.show_document(document)
    document.edit("Fewer moves", document.level.with_budget(6))
    assert view.analysis is None
    bench.commands.run("analysis.why")
    assert settled(view).analysis.level.moves == 6
    view.pages.setCurrentWidget(view.comparison)
    qtbot.mouseClick(view.comparison.run_bar.button, LEFT)
    assert settled(view.comparison).verdict.text().endswith("harder")
    assert view.comparison.comparison.before.wins == analysis.wins

    bench.tabs.remove_document(document)
    assert bench.tabs.view("why") is None


def test_bad_input_and_cancelling_are_said_in_the_view(bench, qtbot):
    view, document = open_view(bench, "why", replace(COLLECT, objectives=()))
    assert view.remark.text().startswith("The level has no objectives")
    view.plays.setCurrentIndex(view.plays.count() - 1)
    document.edit("Add an objective", COLLECT)
    assert view.run_bar.button.text() == "Cancel"
    qtbot.mouseClick(view.run_bar.button, LEFT)
    wait_until(lambda: not any(job.title == "Analysing" for job in bench.jobs.active))
    assert (view.analysis, view.run_bar.button.text()) == (None, "Analyse")
    assert view.remark.text().startswith("Cancelled")


def test_the_tuner_applies_with_one_click_and_one_undo(bench, qtbot):
    view, document = open_view(bench, "tune", COLLECT)
    view.budget.setValue(14)
    tuning = settled(view).results.tuning
    document.edit("Rename", replace(COLLECT, name="Renamed"))
    qtbot.mouseClick(view.apply_tuning, LEFT)
    level = document.level
    assert (level.name, level.moves, level.objectives) == ("Renamed", 14, tuning.level.objectives)
    assert standing(level, bench.target_of(document)) is Standing.FRESH
    document.undo_stack.undo()
    assert document.level == replace(COLLECT, name="Renamed")

    edit = settled(view).edits.row_at(0).edit
    click_item(qtbot, view.edits, 0)
    assert (view.board.level, document.level.kinds) == (edit.level, COLLECT.kinds)
    click_item(qtbot, view.edits, 0, 4)
    assert document.level == edit.level
    assert document.undo_stack.undoText() == edit.label


def test_undo_takes_back_a_tuning_and_the_target_that_it_gave_the_pack(bench, qtbot, tmp_path):
    save(COLLECT, tmp_path / "1.json")
    bench.open_path(tmp_path)
    bench.open_path(tmp_path / "1.json")
    document = bench.document
    bench.set_target(document, 0.8)
    view, _ = open_view(bench, "tune")
    view.target.setValue(40)
    qtbot.mouseClick(settled(view).apply_tuning, LEFT)
    assert (
        bench.target_of(document) == document.level.certificate.target == view.target.rate() == 0.4
    )
    for _ in range(2):
        bench.commands.run("edit.undo")
    assert (document.level, bench.target_of(document), view.target.rate()) == (COLLECT, 0.8, 0.8)


def test_generated_levels_are_picked_from_the_gallery(bench, qtbot, dialogs, tmp_path):
    (tmp_path / "pack").mkdir()
    save(COLLECT, tmp_path / "pack" / "1.json")
    bench.open_path(tmp_path / "pack")
    wait_until(lambda: bench.pack is not None)
    view, _ = open_view(bench, "generate")
    form = view.form
    for field, value in ((form.rows, 6), (form.cols, 7), (form.most, 12), (form.how_many, 2)):
        field.setValue(value)
    qtbot.mouseClick(view.run_bar.button, LEFT)
    first, second = settled(view).gallery.levels
    assert (first.rows, first.cols, first.moves, view.open.isEnabled()) == (6, 7, 12, False)
    click_item(qtbot, view.gallery, 1)
    qtbot.mouseClick(view.add, LEFT)
    assert load(bench.pack.path_at(1)) == second
    dialogs.answer(tmp_path)
    qtbot.mouseClick(view.save, LEFT)
    assert [load(path) for path in tmp_path.glob("*.json")] == [second]

    form.how_many.setValue(1)
    qtbot.mouseClick(view.run_bar.button, LEFT)
    kept, new = settled(view).gallery.levels
    assert kept == second
    assert new not in (first, second)
    qtbot.mouseClick(view.open, LEFT)
    assert bench.document.level == second


def test_the_generator_offers_the_packs_elements_and_follows_its_rulebook(bench, qtbot, tmp_path):
    save_rulebook(catalogue(), pack_rulebook_path(tmp_path))
    save(COLLECT, tmp_path / "1.json")
    bench.open_path(tmp_path)
    wait_until(lambda: bench.pack is not None)
    view, _ = open_view(bench, "generate")
    form, choices = view.form, view.form.choices
    qtbot.mouseClick(choices.none, LEFT)
    qtbot.keyClicks(choices.search, "mail")
    qtbot.mouseClick(choices.all, LEFT)
    assert (choices.elements(), choices.aims()) == ({"mailbox"}, {("yield", "mailbox")})
    nut = replace(catalogue()["egg"], id="nut")
    bench.rulebooks.of_pack.edit("Add a nut", lambda rulebook: rulebook.with_elements(nut))
    assert choices.elements() == {"mailbox", "nut"}
    for field, value in ((form.rows, 6), (form.cols, 6), (form.most, 12), (form.how_many, 1)):
        field.setValue(value)
    qtbot.mouseClick(view.run_bar.button, LEFT)
    (level,) = settled(view).gallery.levels
    click_item(qtbot, view.gallery, 0)
    qtbot.mouseClick(view.add, LEFT)
    added = load(bench.pack.path_at(1))
    assert added.placed == level.placed and "mailbox" in added.sorts
    assert added.rulebook.path == pack_rulebook_path(tmp_path).resolve()


def test_the_tuner_applies_an_edit_of_any_element(bench):
    level = next(one.example for one in templates() if one.name == "Cupboard").with_budget(8)
    view, document = open_view(bench, "tune", level)
    (effect,) = (one for one in view.results.effects if one.edit.label.startswith("Move the"))
    view.edits.select(effect)
    QTest.keyClick(view.edits, Qt.Key.Key_Return)
    assert [str(one.cell) for one in document.level.placed] == ["r5c2"]
    assert document.level.board[4] == "?@@????"


def test_the_tuner_applies_a_change_of_flow_at_a_budget_to_ship(bench):
    spawns = each("r1c2 r1c5", Spawn(supplies=(Supply("egg", every=2),)))
    level = flowing(goals=[Objective("destroy", 12, element="egg")], spawns=spawns).with_budget(6)
    view, document = open_view(bench, "tune", level)
    assert view.remark.text().endswith("so the level is tuned at 20 moves.")
    assert view.changes.text().startswith("Moves: 6 → 20")
    (effect,) = (one for one in view.results.effects if "every 3 moves" in one.edit.label)
    view.edits.select(effect)
    QTest.keyClick(view.edits, Qt.Key.Key_Return)
    assert (document.level.moves, [it.every for it in document.level.supplies]) == (20, [3, 3])


def test_variations_keep_the_cells_that_were_marked(bench, qtbot):
    view, _ = open_view(bench, "vary", replace(MIXED, target=0.4))
    board = view.form.kept
    for cell in (Cell(3, 5), Cell(2, 2), Cell(2, 2)):
        qtbot.mouseClick(board, LEFT, pos=board.cell_rect(cell).center().toPoint())
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space):
        qtbot.keyClick(board, key)
    assert board.cells == {Cell(3, 5), Cell(0, 1)}
    view.form.how_many.setValue(1)
    qtbot.mouseClick(view.run_bar.button, LEFT)
    (varied,) = settled(view).gallery.levels
    assert (varied[Cell(3, 5)], varied[Cell(0, 1)]) == ("2", "?")


def test_calibrating_and_balancing_for_players(bench, qtbot, dialogs, tmp_path):
    levels, table, file = graded_levels(), tmp_path / "players.csv", tmp_path / "a.calibration"
    for number, level in enumerate(levels, 1):
        save(level, tmp_path / f"{number}.json")
    wait_engine(bench)
    write_telemetry(table, levels[:3], players=30)
    bench.open_path(tmp_path)
    wait_until(lambda: bench.pack is not None)
    view, _ = open_view(bench, "calibrate")
    dialogs.answer(table)
    qtbot.mouseClick(view.choose, LEFT)
    assert settled(view).trouble.text().startswith("Too little data")
    assert "attempts from 'num_attempts'" in view.read.text()
    assert not view.save.isEnabled()

    write_telemetry(table, levels, players=40)
    qtbot.mouseClick(view.run_bar.button, LEFT)
    calibration = settled(view).fit.calibration
    assert CalibrationInUse(bench).current() == calibration  # as the next run would find it
    dialogs.answer(file)
    qtbot.mouseClick(view.save, LEFT)
    assert load_calibration(file) == calibration == CalibrationInUse(bench).current()

    click_item(qtbot, view.table, 0)
    qtbot.keyClick(view.table, Qt.Key.Key_Return)
    wait_until(lambda: bench.document and bench.document.path == view.table.row_at(0).sample.path)
    document = bench.document
    players, _ = open_view(bench, "players")
    budget = players.result.budget
    qtbot.mouseClick(players.apply, LEFT)
    pump()
    assert document.level.moves == budget
    assert standing(document.level, bench.target_of(document)) is Standing.FRESH


def test_the_columns_of_a_refused_table_can_be_chosen(bench, qtbot, dialogs, tmp_path):
    for stem in ("1", "1b", "2"):
        save(COLLECT, tmp_path / f"{stem}.json")
    (table := tmp_path / "players.csv").write_text("stage,level,rounds,won\n1,2,40,9\n")
    wait_engine(bench)
    bench.open_path(tmp_path)
    wait_until(lambda: bench.pack is not None)
    view, _ = open_view(bench, "calibrate")
    view.open([table])
    assert settled(view).trouble.text().endswith("hold the level; choose its column")
    qtbot.mouseClick(view.columns, LEFT)
    dialog = view.findChild(ColumnsDialog)
    dialog.boxes["level"].setCurrentText("level")
    dialog.boxes["attempts"].setCurrentText("rounds")
    dialogs.answer("Numbers in the File Names")
    dialog.accept()
    wait_until(lambda: view.read.text().endswith("numbers in the file names."))
    assert "level from 'level', attempts from 'rounds'" in view.read.text()
    assert view.trouble.text().endswith("covers 1 level, 1 of them with that many.")
    dialogs.answer("Positions in the Pack")
    qtbot.mouseClick(view.run_bar.button, LEFT)
    wait_until(lambda: view.read.text().endswith("positions in the pack."))


def test_the_bot_chosen_for_balance_is_the_one_analysed_and_tuned_for(bench, qtbot):
    analysis, document = open_view(bench, "why", COLLECT)
    bench.tabs.show_document(document)
    bench.service(Meter).choose_bot(document, BotSpec("greedy"))
    open_view(bench, "why")
    assert analysis.analysis.wins == simulate(COLLECT, plays=PLAYS, bot=BotSpec("greedy")).wins

    tuner, _ = open_view(bench, "tune")
    qtbot.mouseClick(tuner.apply_tuning, LEFT)
    assert (tuner.bot.text(), document.level.certificate.bot.name) == ("Bot: greedy", "greedy")


def test_a_click_straight_after_typing_starts_the_work_and_does_not_cancel_it(bench, qtbot):
    view, _ = open_view(bench, "tune", COLLECT)
    view.budget.setFocus()
    view.budget.selectAll()
    qtbot.keyClicks(view.budget, "14")
    button = view.run_bar.button
    place = button.mapTo(bench.window, button.rect().center())
    QTest.mouseClick(bench.window.windowHandle(), LEFT, pos=place)  # so that the focus may move
    assert settled(view).results.tuning.level.moves == 14
