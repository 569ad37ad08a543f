import json
import shutil
from dataclasses import fields, replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tilewright.editor.features.elements.form.traits import TraitSheet
from tilewright.editor.features.elements.shelf import Shelf
from tilewright.editor.features.files.outside import OutsideChanges
from tilewright.engine import Cell
from tilewright.engine.elements import Cause, Element, Layer, Placed
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.identity import play_hash
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import level_file, load, save
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import pack_rulebook_path, save_rulebook

from support.rulebook_editor import agreeing, answering, click, edit, field, files, on_disk, type_in
from support.window import pump, stopping_at, wait_engine, wait_idle, wait_until
from support.workspace import SMALL, set_moves, write_pack

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="red"/></svg>'
BOX = Placed("steel_box", Cell(2, 2), 3)


@pytest.fixture
def folder(tmp_path):
    """a and b hold a steel box, c follows the rulebook, and d is classic."""
    folder = write_pack(tmp_path / "pack")
    save_rulebook(catalogue().only(["steel_box", "chest"]), pack_rulebook_path(folder))
    blank = replace(SMALL, rulebook=on_disk(folder))
    boxed = replace(place(blank, BOX), objectives=(Objective.on("steel_box", Goal.DESTROY),))
    for name, level in zip("abc", (boxed, boxed, blank), strict=True):
        save(replace(level, name=name), folder / f"{name}.json")
    return folder


def new_element(view, search):
    def choose(gallery):
        QTest.keyClicks(gallery.search, search)
        QTest.keyClick(gallery.search, Qt.Key.Key_Return)

    answering(choose)
    click(view.new)
    view.window().activateWindow()
    pump()


def test_a_colour_box_from_nothing_is_on_disk_at_once_and_can_be_undone(bench, tmp_path):
    folder = write_pack(tmp_path / "pack")
    before = files(folder)
    view, document = edit(bench, folder / "a.json", None)
    assert files(folder) == before
    new_element(view, "")
    type_in(view.heading.name, "colour box")
    click(field(view, "Only those of its own kind"))
    assert "a shape of its kind beside it" in view.heading.sentence.text()
    (tmp_path / "box.svg").write_text(SVG, encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "box.svg")])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    view.heading.picture.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    pump()
    box = on_disk(folder)["colour_box"]
    assert (box.layer, box.by_kind, box.pictures[0].data) == (Layer.BLOCK, True, SVG.encode())
    assert bench.rulebook_for(document)["colour_box"] == box
    assert document.level.rulebook is CLASSIC and not document.modified
    assert before.items() <= files(folder).items()
    for _ in range(4):
        QTest.keyClick(view.heading.name, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert on_disk(folder) == CLASSIC


def test_every_trait_has_a_field(bench, folder):
    view, _ = edit(bench, folder / "a.json")
    reached = {"id", "name", "pictures"}
    page = view.elements
    for sheet in view.findChildren(TraitSheet):
        sheet.edited.disconnect()
        sheet.edited.connect(lambda traits: reached.update(traits))
    parts = {"makes": catalogue()["spring"].makes, "leaves": catalogue()["present"].leaves}
    page.drafts[page.key] = replace(
        page.thing, hurt_by=set(Cause), key="key", until=Objective(Goal.SCORE, 5), **parts
    )
    page.fill_form()
    for control in view.forms.widget(0).findChildren(QWidget):
        if control.accessibleName() and "Picture" not in control.accessibleName():
            for key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return):
                QTest.keyClick(control, key)
            getattr(control, "hidePopup", lambda: None)()
    page.drafts.clear()
    assert reached == {each.name for each in fields(Element)}


def test_an_edit_reaches_every_level_and_modifies_none(bench, folder):
    view, document = edit(bench, folder / "a.json")
    assert view.usage.count.text() == "A change reaches 2 levels."
    wait_until(lambda: bench.pack.peek(1))
    before, played = files(folder), play_hash(document.level)
    type_in(view.heading.name, "vault")
    for level in (document.level, bench.pack.peek(1), load(folder / "b.json")):
        assert (level.rulebook["steel_box"].name, play_hash(level)) == ("vault", played)
    set_moves(document, 9)
    click(field(view, "Stops beams"))
    document.undo_stack.undo()
    assert document.level.rulebook["steel_box"].stops_beams and not document.modified
    assert play_hash(bench.pack.peek(1)) != played
    assert [path.name for path, data in files(folder).items() if data != before[path]] == [
        "rulebook.json"
    ]


def test_a_contradiction_is_explained_and_not_written(bench, folder):
    view, _ = edit(bench, folder / "a.json")
    for cause in ("A beam", "A burst"):
        click(field(view, cause))
    before = files(folder)
    click(field(view, "A prism"))
    shown = [each.text() for each in view.forms.findChildren(QLabel) if each.isVisible()]
    assert any(text.startswith("Nothing hurts it") for text in shown)
    assert files(folder) == before
    click(field(view, "A shape beside it"))
    assert on_disk(folder)["steel_box"].hurt_by == {Cause.SHAPE_BESIDE}
    assert not view.warning.isVisible()


def test_fewer_hits_fit_open_and_closed_levels_in_one_step(bench, folder):
    view, document = edit(bench, folder / "a.json")
    before = files(folder)
    agreeing(False)
    type_in(field(view, "Hits"), "1")
    assert files(folder) == before and field(view, "Hits").value() == 3
    listed = agreeing()
    type_in(field(view, "Hits"), "1")
    assert listed == [["a: 1 changed", "b: 1 changed"]]
    for level in (document.level, load(folder / "a.json"), load(folder / "b.json")):
        assert level.placed == (replace(BOX, hits=1),)
    assert not document.modified and not document.changed_outside()
    bench.commands.run("edit.undo")
    assert files(folder) == before
    assert document.level.placed == (BOX,) and not document.modified


def test_deleting_keeps_unsaved_edits_and_undo_brings_all_back(bench, folder, dialogs):
    view, document = edit(bench, folder / "a.json", "key")
    click(view.delete)
    assert "chest" in dialogs.shown[-1][1] and "key" in on_disk(folder)
    set_moves(document, 9)
    before, level = files(folder), document.level
    view.show_element("steel_box")
    listed = agreeing()
    click(view.delete)
    assert listed[0][1] == "b: 1 removed, 1 objective dropped"
    assert (document.level.placed, document.level.moves, document.modified) == ((), 9, True)
    assert (load(folder / "a.json").placed, load(folder / "a.json").moves) == ((), 5)
    bench.commands.run("edit.undo")
    assert (files(folder), document.level) == (before, level)
    assert view.elements.key == "steel_box"


def test_undoing_an_element_that_was_painted_since_can_be_redone(bench, folder):
    view, document = edit(bench, folder / "d.json")
    new_element(view, "egg")
    adopted = replace(document.level, rulebook=bench.rulebook_for(document))
    document.edit("Paint", place(adopted, Placed("egg", Cell(0, 0))))
    bench.save(document)
    before = files(folder)
    bench.commands.run("edit.undo")
    assert document.level.placed == load(folder / "d.json").placed == ()
    bench.commands.run("edit.redo")
    assert files(folder) == before and len(document.level.placed) == 1


def test_a_full_disk_midway_leaves_everything_as_it_was(bench, folder, monkeypatch):
    view, document = edit(bench, folder / "a.json")
    before, write = files(folder), level_file.write_atomic

    def refuse(path, data):
        if path.name == "b.json":
            raise OSError(28, "No space left on device", str(path))
        write(path, data)

    monkeypatch.setattr(level_file, "write_atomic", refuse)
    agreeing()
    click(view.delete)
    assert "No space left" in bench.notices.text
    assert files(folder) == before and document.level.placed == (BOX,)
    monkeypatch.setattr(level_file, "write_atomic", write)
    agreeing()
    click(view.delete)
    for writer, restored in ((refuse, False), (write, True)):
        monkeypatch.setattr(level_file, "write_atomic", writer)
        bench.commands.run("edit.undo")
        pump()
        assert (files(folder) == before) is restored


def test_the_lists_rows_stay_where_they_are_under_the_first_click(bench, folder, qtbot):
    view, _ = edit(bench, folder / "a.json")
    qtbot.addWidget(shelf := Shelf())
    shelf.show_entries(view.shelf._entries, "")
    rows = [shelf.list.item(row) for row in range(shelf.list.count())]
    rows = [it for it in rows if it.flags() & Qt.ItemFlag.ItemIsSelectable]
    unstyled = [shelf.list.visualItemRect(it).height() for it in rows]
    shelf.show()
    pump()
    shelf.list.doItemsLayout()
    assert [shelf.list.visualItemRect(it).height() for it in rows] == unstyled
    assert len(set(unstyled)) == 1


def test_stopping_while_levels_are_written_puts_them_back(bench, folder):
    save(load(folder / "b.json"), folder / "e.json")
    view, document = edit(bench, folder / "a.json")
    before = files(folder)
    with stopping_at("b.json"):
        done = view.book.edit("Delete", lambda rulebook: rulebook.only(["chest"]))
    assert not done and QApplication.activeModalWidget() is None
    assert files(folder) == before and document.level.placed == (BOX,)
    assert "steel_box" in view.book.rulebook and not view.book.undo_stack.canUndo()


def test_classic_levels_join_when_asked_and_new_ones_at_once(bench, folder, dialogs):
    view, _ = edit(bench, folder / "a.json", "crate")
    assert not view.delete.isVisible() and not field(view, "Floor").isEnabled()
    view.parts.setCurrentIndex(1)
    type_in(view.heading.name, "cherry")
    assert load(folder / "d.json").look("R").name == "red hexagon"
    dialogs.answer("Apply")
    click(view.usage.apply)
    assert load(folder / "d.json").look("R").name == "cherry"
    bench.commands.run("edit.undo")
    assert json.loads((folder / "d.json").read_bytes())["format"] == 1
    click(view.reset)
    assert on_disk(folder).kinds == {}
    bench.commands.run("pack.add")
    assert load(bench.document.path).rulebook.path == pack_rulebook_path(folder)


def test_a_loose_level_embeds_its_rules_until_it_joins_a_pack(bench, folder, tmp_path):
    save(replace(SMALL, name="loose"), tmp_path / "loose.json")
    view, document = edit(bench, tmp_path / "loose.json", None)
    new_element(view, "statue")
    assert document.modified
    bench.commands.run("file.save")
    assert {"statue", "turf"} <= {each.id for each in load(tmp_path / "loose.json").rulebook}
    bench.open_path(folder)
    bench.tabs.show_document(document)
    bench.commands.run("pack.adopt")
    assert {"statue", "turf", "steel_box"} <= {each.id for each in on_disk(folder)}
    assert json.loads(document.path.read_bytes())["rulebook"] == "rules/rulebook.json"
    assert bench.tabs.view("elements") is None and not document.modified


def test_outside_changes_are_taken_in_and_lose_nothing(bench, folder):
    view, document = edit(bench, folder / "a.json")
    path, check = pack_rulebook_path(folder), bench.service(OutsideChanges).check
    renamed = on_disk(folder).with_elements(replace(catalogue()["steel_box"], name="vault"))
    save_rulebook(renamed, path)
    wait_until(lambda: view.heading.name.text() == "vault")
    assert document.level.rulebook == renamed and not document.modified
    good = path.read_bytes()
    for text, cause in (("{", "line 1"), ('{"format": 99}', "newer")):
        path.write_text(text, encoding="utf-8")
        check()
        assert cause in view.warning.text() and not view.new.isEnabled()
        assert not bench.add_elements(document, [catalogue()["egg"]])
        assert path.read_text(encoding="utf-8") == text
    path.write_bytes(good.replace(b'"name": "vault"', b'"pictures": ["gone.png"]'))
    check()
    assert "gone.png" in bench.notices.text and view.new.isEnabled()
    save_rulebook(renamed.without("steel_box"), path)
    check()
    assert document.level.placed == (BOX,) and document.modified
    assert "keeps the old rules" in bench.notices.text


def test_the_designer_or_a_bot_plays_the_trial(bench, folder):
    wait_engine(bench)
    view, _ = edit(bench, folder / "a.json", "crate")
    trial = view.trial
    wait_idle(bench)
    for cell in trial.game.legal_swaps()[0]:
        at = trial.board.cell_rect(cell).center().toPoint()
        QTest.mouseClick(trial.board, Qt.MouseButton.LeftButton, pos=at)
    trial.board.skip()
    assert trial.standing.text().startswith("29 moves left")
    type_in(view.heading.name, "barrel")
    assert trial.game.moves_played == 1 and trial.objectives.rows[0].name.text() == "Barrels"
    click(trial.bot)
    wait_until(lambda: trial.game.moves_played == 2)
    click(trial.bot)
    click(field(view, "Stops beams"))
    assert trial.game.moves_played == 0 and trial.game.level.rulebook["crate"].stops_beams


def test_pictures_fill_the_slots_in_order_and_a_bad_one_is_refused(bench, folder, dialogs):
    view, _ = edit(bench, folder / "a.json")
    paths = [folder.parent / name for name in ("hit10.svg", "hit2.svg", "notes.svg")]
    texts = SVG, SVG.replace("red", "blue"), "hello"
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    view.forms.currentWidget().setCurrentIndex(1)
    dialogs.answer(paths[:2], paths[2])
    click(field(view, "Picture 2"))
    click(field(view, "Picture 1"))
    assert "notes.svg" in dialogs.shown[-1][1]
    held = [each.data.decode() for each in on_disk(folder)["steel_box"].pictures]
    assert held == [texts[1], texts[1], texts[0]]


def test_a_zip_brings_its_rulebook_and_a_level_without_one_is_refused(bench, folder, dialogs):
    bench.open_path(Path(shutil.make_archive(folder, "zip", folder)))
    wait_until(lambda: bench.pack)
    assert bench.pack.folder != folder and bench.rulebooks.of_pack.rulebook == on_disk(folder)
    pack_rulebook_path(folder).unlink()
    bench.open_path(folder / "a.json")
    wait_idle(bench)
    assert bench.document is None and "rules/rulebook.json" in dialogs.shown[-1][1]


def test_an_element_that_is_only_dispensed_is_counted_and_goes_from_its_dispenser(bench, folder):
    giving = Flow(spawns={Cell(0, 0): Spawn(supplies=(Supply("egg", keep=1),))})
    save_rulebook(on_disk(folder).with_elements(catalogue()["egg"]), pack_rulebook_path(folder))
    save(replace(load(folder / "c.json"), flow=giving), folder / "c.json")
    view, _ = edit(bench, folder / "a.json", "egg")
    assert view.usage.count.text() == "A change reaches 1 level."
    listed = agreeing()
    click(view.delete)
    assert listed == [["c: 1 no longer dispensed"]]
    assert load(folder / "c.json").supplies == []
    bench.commands.run("edit.undo")
    assert load(folder / "c.json").flow == giving
