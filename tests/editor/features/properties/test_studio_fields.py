import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tilewright.editor.features.properties.basics import Basics
from tilewright.editor.features.properties.fields.dialog import FieldsDialog
from tilewright.editor.features.properties.fields.values import StudioFields
from tilewright.levels import load
from tilewright.levels.available import formats_for
from tilewright.levels.formats.mapping import parse_mapping, save_mapping
from tilewright.levels.pack import load_pack, releases, save_pack
from tilewright.levels.pack.parts import Budgets
from tilewright.levels.pack.studio_fields import FieldType, Redefinition, StudioField, redefined

from support.packs import edit_level, quick_pack
from support.window import stopping_at, wait_idle

COINS = StudioField("coins", FieldType.NUMBER, default=10)
BIOME = StudioField("biome", FieldType.CHOICE, ("forest", "cave"), "forest")
VALUES = [{"coins": 1, "biome": "cave"}, {"coins": 7, "biome": "forest"}, {"biome": "moon", "x": 2}]
GO_ON = "Change the Fields"


@pytest.fixture
def folder(tmp_path):
    pack = quick_pack(tmp_path / "pack", fields=(COINS, BIOME))
    for index, values in enumerate(VALUES):
        edit_level(pack.path_of(index), fields=values)
    return pack.folder


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def values_of(folder):
    return [load(folder / f"{number}.json").fields for number in (1, 2, 3)]


def release(folder, index):
    pack = load_pack(folder)
    entries = list(pack.entries)
    entries[index] = replace(entries[index], released=releases.fingerprint(pack.level(index)))
    save_pack(replace(pack, entries=tuple(entries)))


def dialog_for(bench, folder, row=0):
    bench.open_path(folder)
    bench.commands.run("pack.fields")
    wait_idle(bench)
    dialog = bench.window.findChild(FieldsDialog)
    dialog.fields.list.setCurrentRow(row)
    return dialog


def section_for(bench, path, kind=StudioFields):
    bench.open_path(path.parent)
    bench.open_path(path)
    return bench.panels.show("level").findChild(kind)


def retype(dialog, sort):
    dialog.form.type.activated.emit(list(FieldType).index(sort))


@pytest.mark.parametrize(
    ("old", "new", "value", "expected"),
    [
        ("number", "text", 2.5, "2.5"),
        ("text", "number", "12", 12),
        ("text", "number", "1e300", None),
        ("number", "flag", 1, True),
        ("number", "flag", 2, None),
        ("flag", "number", True, 1),
        ("flag", "text", False, "no"),
    ],
)
def test_retyping_keeps_what_says_the_same(old, new, value, expected):
    change = Redefinition(*(StudioField("a", FieldType(it)) for it in (old, new)))
    assert repr(change.carry(value)) == repr(expected)


def test_two_fields_can_swap_names():
    a, b = StudioField("a"), StudioField("b")
    swap = [Redefinition(a, b), Redefinition(b, a)]
    assert redefined({"a": "1", "b": "2"}, swap) == ({"a": "2", "b": "1"}, [])
    assert redefined({"a": "1", "b": "2"}, swap[:1]) == ({"b": "1"}, ["b"])


def test_renaming_carries_the_levels_and_the_mapping_along_in_one_step(bench, folder, qtbot):
    layers, tie = [{"path": "grid"}], {"name": "biome", "path": "land"}
    given = {"format": 1, "name": "s", "container": "json", "layers": layers, "fields": [tie]}
    save_mapping(parse_mapping(json.dumps(given).encode(), "s"), folder)
    before, dialog = files_of(folder), dialog_for(bench, folder, 1)
    qtbot.keyClicks(dialog.form.name, "s")
    dialog.form.choices.list.item(0).setText("wood")
    dialog.fields.up.click()
    dialog.accept()
    biomes = StudioField("biomes", FieldType.CHOICE, ("wood", "cave"), "wood")
    assert load_pack(folder).fields == (biomes, COINS)
    assert [it["biomes"] for it in values_of(folder)] == ["cave", "wood", "moon"]
    (tie,) = formats_for(folder).mappings[0].fields
    assert (tie.name, tie.codes) == ("biomes", {"forest": "wood"})
    after, at_each_save = files_of(folder), []
    bench.level_saved.connect(lambda _: at_each_save.append(formats_for(folder).mappings[0].fields))
    bench.pack.undo_stack.undo()
    assert files_of(folder) == before
    bench.pack.undo_stack.redo()
    assert files_of(folder) == after
    ties = [(tie.name, tie.choices[0]) for (tie,) in at_each_save]
    assert ties == [("biome", "forest")] * 3 + [("biomes", "wood")] * 3


def test_it_says_first_what_would_be_lost(bench, folder, dialogs):
    before, dialog = files_of(folder), dialog_for(bench, folder)
    retype(dialog, FieldType.FLAG)
    assert dialog.form.usage.text() == "Set in 2 levels. 1 would lose the value."
    dialog.fields.list.setCurrentRow(1)
    dialog.fields.remove.click()
    dialogs.answer("Go Back", GO_ON)
    dialog.accept()
    said = "“coins” loses its value in 1 level.", "“biome” loses its value in 3 levels."
    assert sorted(dialogs.shown[-1][1].split("\n")) == sorted(said)
    assert dialog.isVisible() and files_of(folder) == before
    dialog.accept()
    assert values_of(folder) == [{"coins": True}, {}, {"x": 2}]
    bench.pack.undo_stack.undo()
    assert files_of(folder) == before


def test_a_released_level_is_left_and_that_is_said(bench, folder, dialogs, qtbot):
    release(folder, 0)
    dialog = dialog_for(bench, folder)
    qtbot.keyClicks(dialog.form.name, "2")
    dialogs.answer(GO_ON)
    dialog.accept()
    assert "the old values stay in 1 of them" in dialogs.shown[-1][1]
    assert values_of(folder)[:2] == [VALUES[0], {"coins2": 7, "biome": "forest"}]


def test_carrying_values_into_the_open_tab_is_one_quiet_step(bench, folder, qtbot, qtlog):
    bench.open_path(folder)
    bench.open_path(folder / "1.json")
    before, dialog = files_of(folder), dialog_for(bench, folder, 1)
    qtbot.keyClicks(dialog.form.name, "s")
    dialog.accept()
    assert bench.document.level.fields == {"coins": 1, "biomes": "cave"}
    assert not bench.document.modified
    assert not [it.message for it in qtlog.records if "QUndoStack" in it.message]
    bench.commands.run("edit.undo")
    assert files_of(folder) == before and not bench.document.modified


def test_stopping_half_way_takes_it_all_back(bench, folder, qtbot):
    before, dialog = files_of(folder), dialog_for(bench, folder, 1)
    qtbot.keyClicks(dialog.form.name, "s")
    with stopping_at("1.json"):
        dialog.accept()
    assert files_of(folder) == before
    assert dialog.isVisible() and bench.pack.undo_stack.count() == 0


def test_new_fields_are_checked_and_undefined_values_can_be_defined(bench, folder, qtbot):
    dialog = dialog_for(bench, folder)
    dialog.adopt.click()
    dialog.fields.add.click()
    qtbot.keyClicks(dialog.form.name, "Coins")
    dialog.accept()
    assert dialog.fault.text() == "Coins: there are two fields called 'Coins'."
    qtbot.keyClicks(dialog.form.name, " note")
    qtbot.keyClicks(dialog.form.default.control, "none")
    dialog.accept()
    new = StudioField("x", FieldType.NUMBER), StudioField("Coins note", default="none")
    assert load_pack(folder).fields == (COINS, BIOME, *new)
    assert values_of(folder) == VALUES


def test_the_panel_edits_a_value_and_goes_back_to_the_default(bench, folder, qtbot):
    section = section_for(bench, folder / "3.json")
    coins, document = section.editors["coins"], bench.document
    assert section.resets["coins"].isHidden()
    coins.setFocus()
    qtbot.keyClicks(coins.control, "12.5")
    assert document.level.fields == VALUES[2] | {"coins": 12.5}
    assert document.undo_stack.count() == 1
    assert "'moon' is not one of" in section.editors["biome"].fault
    for name in ("coins", "x"):
        section.resets[name].click()
    assert (document.level.fields, coins.control.text()) == ({"biome": "moon"}, "")


def test_the_section_comes_with_the_packs_first_field(bench, tmp_path):
    section = section_for(bench, quick_pack(tmp_path / "plain").path_of(0))
    assert section.isHidden()
    bench.pack.edit("Define", lambda pack: replace(pack, fields=(COINS,)))
    assert not section.isHidden() and list(section.editors) == ["coins"]


def test_a_locked_budget_can_still_be_typed(bench, folder, qtbot):
    save_pack(replace(load_pack(folder), budgets=Budgets(20, 30)))
    release(folder, 0)
    basics = section_for(bench, folder / "1.json", Basics)
    assert basics.slot.text().endswith("as it is. Outside the pack's 20 to 30 moves.")
    qtbot.mouseClick(basics.lock, Qt.MouseButton.LeftButton)
    basics.budget.setValue(25)
    assert (bench.document.level.budget_locked, bench.document.level.moves) == (True, 25)
    assert basics.slot.text().endswith("The pack's range is 20 to 30 moves.")
    assert bench.commands["level.lock_budget"].isChecked()
    bench.commands.run("level.lock_budget")
    assert not (bench.document.level.budget_locked or basics.lock.isChecked())
