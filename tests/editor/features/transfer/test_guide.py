import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.features.transfer.guide import meanings
from tilewright.editor.features.transfer.guide.dialog import Guide
from tilewright.editor.features.transfer.report import Report
from tilewright.editor.ui.widgets.picker import Picker
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS
from tilewright.levels import Format, Imported, Written, load, on_save
from tilewright.levels.destination import Destination
from tilewright.levels.formats import plugins
from tilewright.levels.formats.mapping import load_mapping, save_mapping
from tilewright.levels.formats.mapping.codes import meaning_of
from tilewright.levels.formats.words import Words
from tilewright.levels.transfer import Import

from support.window import pump, wait_idle, wait_until
from support.workspace import set_moves

SAMPLES = Path(__file__).parents[3] / "data" / "mappings"


def settle(bench):
    for _ in range(4):  # a job's end may start the next
        wait_idle(bench)
        pump()


def guide_for(bench, dialogs, *paths):
    dialogs.answers.appendleft(paths)
    bench.commands.run("file.import")
    return opened(bench)


def opened(bench):
    settle(bench)
    return next(it for it in bench.window.findChildren(Guide) if it.isVisible())


def mean(bench, table, code, *names, key=Qt.Key.Key_Return):
    assert table.select(lambda _, use: use.code == code)
    QTest.keyClick(table.tree, key)
    for name in names:
        picker = next(it for it in table.findChildren(Picker) if it.isVisible())
        QTest.keyClicks(picker.search, name)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)
    settle(bench)


def choose(bench, page, name, value):
    box = page.boxes[name]
    assert box.isVisibleTo(page)
    box.activated.emit(box.values.index(value))
    settle(bench)


def notes(guide):
    shown = guide.preview.notes
    return "\n".join(shown.item(row).text() for row in range(shown.count()))


def write(path, **fields):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(fields))
    return path


def words(path, odd="Box2", turns=9):
    board = [["Rd", "Gn", "Bl"], ["Gn", "Bl", odd], ["Rd", "Rd", "Gn"]]
    return write(path, rows=3, cols=3, turns=turns, board=board, music="calm")


@pytest.fixture
def pack(bench, tmp_path):
    """Open, with two levels that its mapping read from `game`."""
    folder = (tmp_path / "pack").resolve()
    save_mapping(load_mapping(SAMPLES / "word-grid.mapping.json"), folder)
    files = [words(tmp_path / "game" / f"{number}.json") for number in (1, 2)]
    for task in Import(files, Destination(folder)).tasks:
        task.run()
    bench.open_path(folder)
    settle(bench)
    return folder


def test_joined_codes_become_a_pack_that_exports_the_same_file(bench, dialogs, tmp_path):
    source = SAMPLES / "joined-codes.json"
    guide = guide_for(bench, dialogs, source)
    table = guide.codes_page.codes
    assert {use.code: use.times for _, use in table.rows.values()} == {
        "00": 1,
        "01": 8,
        "07": 1,
        "09": 1,
    }
    assert "r2c1: the code '07' has no meaning" in notes(guide)
    guide.preview.board.clicked.emit(Cell(0, 0))
    assert table.isVisible() and table.current[1].code == "00"
    for code, *names in (("00", "hole"), ("01", "dealt"), ("07", "jelly", "1"), ("09", "lock")):
        mean(bench, table, code, *names)
    assert guide.verdict.text() == "The file fits, and writes back equal"
    dialogs.answer(tmp_path / "pack")
    guide.finish.click()
    settle(bench)
    level = load(tmp_path / "pack" / "joined-codes.json")
    assert (level.board, level.moves) == ((".??", "???", "???"), 9)
    assert {(it.element, it.cell) for it in level.placed} == {
        ("jelly", Cell(1, 0)),
        ("lock", Cell(1, 2)),
    }
    dialogs.answer("studio mapping", tmp_path / "out")
    bench.commands.run("file.export_levels")
    settle(bench)
    assert (tmp_path / "out" / source.name).read_bytes() == source.read_bytes()


def test_every_guess_can_be_corrected(bench, dialogs, tmp_path):
    cells = ["r", "g", "b", "x", *["any"] * 8]
    source = write(tmp_path / "1.json", tier=3, across=4, budget=7, bar=500, stuff=cells)
    guide = guide_for(bench, dialogs, source)
    choose(bench, guide.board_page, "Width", "across")
    choose(bench, guide.board_page, "First row", "bottom")
    choose(bench, guide.level_page, "Moves", "budget")
    for kind in "RGBYP":
        guide.level_page.kinds[kind].click()
    guide.goals_page.rules.add.click()
    choose(bench, guide.goals_page, "Count", "bar")
    guide.steps.setCurrentIndex(1)
    mean(bench, guide.codes_page.codes, "x", "yellow")
    mean(bench, guide.codes_page.codes, "x", "burst", key=Qt.Key.Key_Plus)
    level = guide.preview.board.level
    assert (level.board, level.moves, level.kinds) == (("????", "????", "RGBY"), 7, "RGBYP")
    assert dict(level.charges) == {Cell(2, 3): "burst"}
    assert [(it.type, it.count) for it in level.objectives] == [("score", 500)]
    dialogs.answer("Keep Working")
    guide.reject()
    assert guide.isVisible()
    dialogs.answer("Discard")
    guide.reject()
    assert not guide.isVisible()


def test_a_folder_is_counted_whole_and_a_misfit_names_its_field(bench, dialogs, tmp_path):
    for number in range(1, 31):
        words(
            tmp_path / "game" / f"{number}.json",
            "Zz" if number == 17 else "Box2",
            "many" if number == 8 else 9,
        )
    bench.open_path(tmp_path / "game")
    guide = opened(bench)
    table = guide.codes_page.codes
    counts = {use.code: use.times for _, use in table.rows.values()}
    assert counts == {"Rd": 90, "Gn": 90, "Bl": 60, "Box{n}": 29, "Zz": 1}
    assert "28 of 30" in guide.verdict.text()
    guide.misfit.click()
    settle(bench)
    assert guide.preview.files.currentText() == "8.json"
    assert "turns: expected a whole number, found 'many'" in notes(guide)
    guide.next.click()
    settle(bench)
    assert guide.preview.files.currentText() == "17.json"
    guide.reject()


def test_a_new_code_offers_the_packs_mapping(bench, dialogs, pack, tmp_path):
    dialogs.answer("Open the Mapping")
    guide = guide_for(bench, dialogs, words(tmp_path / "game" / "3.json", "Zz"))
    assert "r2c3: the code 'Zz'" in dialogs.shown[-1][1]
    mean(bench, guide.codes_page.codes, "Zz", "crate", "3")
    guide.finish.click()
    settle(bench)
    assert [it.file for it in bench.pack.pack.entries] == ["1.json", "2.json", "3.json"]
    assert [load(pack / f"{it}.json").board[1] for it in (1, 3)] == ["GB2", "GB3"]


def test_a_damaged_file_of_the_packs_format_is_told_its_field(bench, dialogs, pack, tmp_path):
    source = write(tmp_path / "3.json", rows=4, cols=3, turns=9, board=[["Rd"] * 3] * 3)
    dialogs.answer("Open the Mapping")
    guide = guide_for(bench, dialogs, source)
    assert "board: has 9 cells in 3 lines" in dialogs.shown[-1][1]
    assert "board: has 9 cells in 3 lines" in notes(guide)
    guide.reject()


def test_an_installed_plug_in_imports_and_exports(bench, dialogs, tmp_path, monkeypatch):
    plugin = Format(
        "lvl",
        "LVL",
        (".lvl",),
        lambda file: file.text.startswith("LVL"),
        lambda file: [Imported(Level(tuple(file.text.split()[1:]), 7))],
        lambda level, _: Written(" ".join(["LVL", *level.board]).encode()),
    )
    point = SimpleNamespace(name="lvl", value="lvl:FORMAT", load=lambda: plugin)
    monkeypatch.setattr(plugins, "entry_points", lambda group: [point])
    (tmp_path / "1.lvl").write_text("LVL RGB GBR ???")
    dialogs.answer(tmp_path / "1.lvl", "LVL", tmp_path / "2.lvl")
    for command in ("file.import", "file.export_level"):
        bench.commands.run(command)
        settle(bench)
    assert (tmp_path / "2.lvl").read_text() == "LVL RGB GBR ???"


def test_certify_writes_the_studios_files_and_tells_of_one_that_fails(bench, dialogs, tmp_path):
    game, folder = tmp_path / "game", (tmp_path / "pack").resolve()
    for number in (1, 2):
        write(game / f"{number}.json", turns=90, targetScore=400, cells=[["any"] * 6] * 6)
    guide = guide_for(bench, dialogs, game)
    dialogs.answer(folder)
    guide.finish.click()
    settle(bench)
    bench.window.findChild(Report).close()
    on_save.set_on_save(folder, "studio", game)
    (game / "2.json").write_text("a shopping list")
    bench.commands.run("pack.certify")
    settle(bench)
    bench.tabs.view("certify").accept.click()
    settle(bench)
    assert json.loads((game / "1.json").read_text())["turns"] == load(folder / "1.json").moves < 90
    assert "2.json is saved, but the studio's file was not written" in bench.notices.text


def test_a_corrected_meaning_reaches_the_levels_that_are_unedited(bench, dialogs, pack):
    edits = {"1.json": {"moves": 20}, "2.json": {"board": ("RGB", "GB4", "RRG")}}
    bench.pack.change_levels(
        "Edit", pack.glob("?.json"), lambda name, it: replace(it, **edits[name])
    )
    bench.commands.run("file.mapping")
    guide = opened(bench)
    mean(bench, guide.codes_page.codes, "Rd", "purple")
    guide.finish.click()
    settle(bench)
    assert [load(pack / f"{it}.json").board[0] for it in (1, 2)] == ["PGB", "RGB"]
    assert load(pack / "1.json").moves == 20
    assert "2.json" in bench.window.findChild(Report).text.toPlainText()
    bench.window.findChild(Report).close()


def test_saves_and_pack_edits_write_the_studios_files_until_turned_off(bench, dialogs, pack):
    game = pack.parent / "game"

    def turns(number):
        settle(bench)
        return json.loads((game / f"{number}.json").read_text())["turns"]

    dialogs.answer(game)
    bench.commands.run("file.on_save")
    bench.open_path(pack / "1.json")
    set_moves(bench.document, 14)
    bench.save(bench.document)
    assert (turns(1), turns(2)) == (14, 9)
    bench.pack.change_levels(
        "Budget", [pack / "1.json", pack / "2.json"], lambda _, it: it.with_budget(5)
    )
    assert (turns(1), turns(2)) == (5, 5)
    dialogs.answer("Turn Off")
    bench.commands.run("file.on_save")
    bench.pack.undo_stack.undo()
    assert (turns(2), load(pack / "2.json").moves) == (5, 9)


def test_a_file_that_cannot_be_written_is_told_and_can_be_tried_again(bench, dialogs, pack):
    target = pack.parent / "game" / "1.json"
    on_save.set_on_save(pack, "word-grid", target.parent)
    target.write_text("a shopping list")
    bench.open_path(pack / "1.json")
    set_moves(bench.document, 14)
    assert bench.save(bench.document)
    wait_until(lambda: "the studio's file was not written" in bench.notices.text)
    assert (target.read_text(), load(pack / "1.json").moves) == ("a shopping list", 14)
    target.unlink()
    bench.notices._button.click()
    wait_until(target.exists)
    assert json.loads(target.read_text())["turns"] == 14


def test_a_level_saved_on_the_way_out_is_written(bench, dialogs, pack):
    on_save.set_on_save(pack, "word-grid", pack.parent / "game")
    for number in (1, 2):
        bench.open_path(pack / f"{number}.json")
        set_moves(bench.document, 14)
    dialogs.answer("Save")
    bench.window.close()
    assert [
        json.loads(it.read_text())["turns"] for it in (pack.parent / "game").glob("*.json")
    ] == [14, 14]


@pytest.mark.parametrize("preset", PRESETS)
def test_all_that_the_picker_offers_has_a_name_and_a_picture(qapp, preset):
    known = Words(PRESETS[preset], in_full=True)
    offered = meanings.cell_choices(known)
    charges = [it for it in offered if it.heading == "Charges"]
    assert len(charges) == len(known.rulebook.charges)
    for choice in offered:
        word = getattr(choice.value, "id", choice.value)
        assert meaning_of(word, "7", known).content or choice.heading == "Other"
        assert meanings.cell_name(word, known) and not meanings.cell_icon(word, known).isNull()
    goals = meanings.goal_choices(known)
    assert {"Tiles and score", "Elements", "Charges", "Other"} == {it.heading for it in goals}
    assert not any(it.icon.isNull() for it in goals)


def test_ticked_values_become_the_packs_fields_and_a_later_tie_fills_edited_levels(
    bench, dialogs, tmp_path
):
    for number in range(1, 5):
        values = {"reward": 5 * number, "land": ["cave", "forest"][number % 2], "boss": number == 4}
        board = [["Rd", "Gn", "Bl"], ["Gn", "Bl", "Rd"], ["Rd", "Rd", "Gn"]]
        write(tmp_path / "game" / f"{number}.json", turns=9, board=board, **values)
    guide, folder = guide_for(bench, dialogs, *(tmp_path / "game").iterdir()), tmp_path / "pack"
    rows = guide.fields_page.rows
    assert [path for path, row in rows.items() if not row.tick.isHidden()] == [*values]
    rows["reward"].tick.click()
    rows["reward"].name.setEditText("coins")
    rows["land"].tick.click()
    settle(bench)
    assert guide.verdict.text() == "All 4 files fit, and write back equal"
    dialogs.answer(folder)
    guide.finish.click()
    settle(bench)
    defined = [(it.name, it.type, sorted(it.choices)) for it in bench.pack.pack.fields]
    assert defined == [("coins", "number", []), ("land", "choice", ["cave", "forest"])]

    edits = {"board": ("???",) * 3, "fields": {"coins": 99}}
    bench.pack.change_levels("Edit", [folder / "4.json"], lambda _, it: replace(it, **edits))
    bench.commands.run("file.mapping")
    guide = opened(bench)
    guide.fields_page.rows["boss"].tick.click()
    guide.finish.click()
    settle(bench)
    assert bench.pack.pack.fields[-1].type == "flag"
    assert load(folder / "1.json").fields == {"coins": 5, "land": "forest", "boss": False}
    assert load(folder / "4.json").fields == {"coins": 99, "boss": True}
