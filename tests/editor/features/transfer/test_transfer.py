import shutil
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QPushButton

from tilewright.editor.features.transfer.guide.dialog import Guide
from tilewright.editor.features.transfer.report import Report
from tilewright.engine.presets import JELLY_GARDEN
from tilewright.levels import load, load_pack, save
from tilewright.levels.formats import read_file
from tilewright.solver.campaign.export.archive import export_pack

from support.files import FULL, IMPORTS
from support.studio import studio_pack
from support.window import pump, stopping_at, wait_idle, wait_until


def drop(bench, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    how = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    middle = QPointF(bench.window.rect().center())
    for event in (QDragEnterEvent(middle, *how), QDropEvent(middle, *how)):
        QApplication.sendEvent(bench.window.windowHandle(), event)
        assert event.isAccepted()
        assert event.dropAction() == Qt.DropAction.CopyAction
    pump()
    wait_idle(bench)


def report(bench):
    wait_until(lambda: bench.window.findChild(Report))
    return bench.window.findChild(Report)


def test_one_file_opens_unsaved_with_its_warnings(bench, dialogs):
    dialogs.answer(IMPORTS / "candy-kit.json")
    bench.commands.run("file.import")
    assert report(bench).heading.text() == "Imported candy-kit.json"
    assert "end bonus is not played" in report(bench).text.toPlainText()
    assert (bench.document.level.moves, bench.document.path, bench.document.modified) == (
        22,
        None,
        True,
    )
    report(bench).close()


def test_a_dropped_folder_becomes_a_pack_that_can_be_measured(bench, dialogs, tmp_path):
    kit, out = tmp_path / "kit", tmp_path / "out"
    kit.mkdir()
    out.mkdir()
    for name in ("10.json", "2.json", "3.json"):
        shutil.copy(IMPORTS / "cookie-crunch.json", kit / name)
    (kit / "&lt;b.txt").write_bytes(b"<i>nonsense</i>")
    save(FULL, out / "3.json")
    dialogs.answer(out, "Keep")
    drop(bench, kit)
    shown = report(bench)
    assert shown.heading.text() == "Imported 2 of 4 files"
    assert shown.text.toPlainText().count("cookie-crunch preset") == 1
    assert "&lt;b.txt: not written" in shown.text.toPlainText()
    assert [entry.file for entry in bench.pack.pack.entries] == ["2.json", "3.json", "10.json"]
    assert load(out / "3.json") == FULL
    shown.buttons["Balance All"].click()
    wait_idle(bench)
    bench.tabs.view("certify").accept.click()
    assert load(out / "2.json").certificate is not None


def test_unknown_files_start_one_guide_whether_dropped_or_opened(bench, dialogs, tmp_path):
    files = [tmp_path / "1.json", tmp_path / "2.json"]
    for file in files:
        shutil.copy(IMPORTS.parent / "mappings" / "word-grid.json", file)

    def open_them():
        dialogs.answer(files)
        bench.commands.run("file.open")

    def listed():
        return [
            it.preview.files.count() for it in bench.window.findChildren(Guide) if it.isVisible()
        ]

    for bring in (lambda: drop(bench, *files), open_them):
        bring()
        wait_until(lambda: listed() == [2])
        next(it for it in bench.window.findChildren(Guide) if it.isVisible()).reject()


def test_a_bad_file_in_one_of_several_folders_is_named_with_its_folder(bench, dialogs, tmp_path):
    for world, text in (("meadow", "GTT\nTGR\nRRV"), ("cave", "hello")):
        (tmp_path / "kit" / world).mkdir(parents=True)
        (tmp_path / "kit" / world / "1.txt").write_text(text)
    dialogs.answer(tmp_path / "out")
    drop(bench, tmp_path / "kit")
    assert "cave/1.txt: not written" in report(bench).text.toPlainText()
    report(bench).close()


def test_measuring_imported_levels_does_not_fail_them_for_having_no_certificate(
    bench, dialogs, tmp_path
):
    kit, out = tmp_path / "kit", tmp_path / "out"
    for folder in (kit, out):
        folder.mkdir()
    (kit / "1.txt").write_text("moves 3\ngoal collect R 6\n" + "?????\n" * 5)
    (kit / "2.txt").write_text("moves 3\ngoal collect R 6\nRRR??\n" + "?????\n" * 4)
    dialogs.answer(out)
    drop(bench, kit)
    report(bench).buttons["Measure All"].click()
    wait_idle(bench)
    assert bench.notices.text == (
        "Measured 1 level, on 2,000 plays each. 1 could not be played: see Problems."
    )
    assert load(out / "1.json").certificate is None


def test_our_own_level_is_opened_when_dropped_and_another_imported_when_opened(bench, tmp_path):
    save(FULL, tmp_path / "a.json")
    drop(bench, tmp_path / "a.json")
    assert bench.document.path.name == "a.json"
    bench.open_path(IMPORTS / "map.tmx")
    wait_idle(bench)
    assert (bench.document.level, bench.document.path) == (FULL, None)


def test_a_board_is_pasted_from_a_spreadsheet(bench, dialogs):
    QGuiApplication.clipboard().setText("R\tG\tB\r\nG\tB\tR\r\nR\tG\tR\r\nmoves\t7\t\r\n")
    bench.commands.run("file.paste_level")
    report(bench).close()
    assert (bench.document.level.board, bench.document.level.moves) == (("RGB", "GBR", "RGR"), 7)
    QGuiApplication.clipboard().setText("hello")
    bench.commands.run("file.paste_level")
    wait_idle(bench)
    assert "no board was found" in dialogs.shown[-1][1]


def test_a_level_is_exported_as_it_is_on_screen_or_refused(bench, dialogs, tmp_path):
    bench.open_level(FULL)
    dialogs.answer("Tiled map (TMX)", tmp_path / "a.tmx", "Jelly Garden kit", tmp_path / "1.txt")
    bench.commands.run("file.export_level")
    wait_idle(bench)
    assert read_file(tmp_path / "a.tmx")[0].level == FULL
    bench.commands.run("file.export_level")
    assert report(bench).heading.text() == "Not exported: 1.txt"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tmx", "tilewright-tiles.png"]
    report(bench).close()


def test_a_pack_is_exported_by_number(bench, dialogs, tmp_path):
    for name in ("pond", "lake"):
        save(read_file(IMPORTS / "jelly-garden.txt")[0].level, tmp_path / f"{name}.json")
    bench.open_path(tmp_path)
    dialogs.answer("Jelly Garden kit", tmp_path / "game")
    bench.commands.run("file.export_levels")
    wait_idle(bench)
    assert sorted(path.name for path in (tmp_path / "game").iterdir()) == ["1.txt", "2.txt"]


def test_importing_an_exported_zip_makes_an_editable_pack(bench, dialogs, tmp_path):
    for folder in ("pack", "out"):
        (tmp_path / folder).mkdir()
    save(FULL, tmp_path / "pack" / "1.json")
    export_pack(load_pack(tmp_path / "pack"), tmp_path / "pack.zip", force=True)
    dialogs.answer(tmp_path / "pack.zip", tmp_path / "out")
    bench.commands.run("file.import")
    report(bench).close()
    assert load(bench.pack.path_at(0)) == FULL
    assert bench.pack.folder == tmp_path / "out"


def test_a_level_goes_to_tiled_with_its_pictures_and_returns_to_its_pack(bench, dialogs, tmp_path):
    pack = studio_pack(tmp_path.resolve() / "caves")
    bench.open_path(pack.folder)
    bench.open_path(pack.path_of(0))
    dialogs.answer("Tiled map (TMX)", tmp_path / "a.tmx")
    bench.commands.run("file.export_level")
    wait_until((tmp_path / "a.tmx").exists)
    (picture,) = tmp_path.glob("tilewright-tiles/egg-1-*.png")
    assert QImage(str(picture)).pixelColor(32, 32).name() == "#ff00ff"
    dialogs.answer(tmp_path / "a.tmx")
    bench.commands.run("file.import")
    wait_until(lambda: bench.document.path is None)
    assert bench.document.level == pack.level(0)
    assert bench.document.level.rulebook.path == pack.rulebook.path


def test_a_level_that_the_release_imported_is_offered_its_preset(bench, tmp_path):
    bench.open_path(Path(shutil.copy(IMPORTS / "release" / "jelly-garden.json", tmp_path)))
    wait_until(lambda: "Jelly Garden" in bench.notices.text)
    before = bench.document.level
    bench.notices.findChild(QPushButton).click()
    assert bench.document.level.rulebook == JELLY_GARDEN
    bench.commands.run("edit.undo")
    assert bench.document.level == before


def test_a_packs_move_can_be_stopped_while_it_is_written_and_then_undone(bench, tmp_path):
    folder = shutil.copytree(IMPORTS / "release", tmp_path / "pack")
    files = sorted(folder.iterdir())
    before = [file.read_bytes() for file in files]
    bench.open_path(folder)
    wait_until(lambda: "This pack has levels" in bench.notices.text)
    with stopping_at(files[0].name):
        bench.notices.findChild(QPushButton).click()
        wait_until(lambda: "Moved 1 level " in bench.notices.text)
    assert [load(file).rulebook.preset for file in files] == ["candy-kit", "classic"]
    assert bench.pack.peek(0) == load(files[0])
    bench.commands.run("edit.undo")
    assert [file.read_bytes() for file in files] == before


def test_such_a_pack_moves_in_one_step(bench, tmp_path):
    folder = shutil.copytree(IMPORTS / "release", tmp_path / "pack")
    save(FULL, folder / "own.json")
    files = sorted(folder.iterdir())
    before = list(map(load, files))
    bench.open_path(folder)
    wait_until(lambda: "This pack has levels" in bench.notices.text)
    bench.notices.findChild(QPushButton).click()
    assert list(map(load, files)) == before  # the work is another thread's
    wait_until(lambda: "Moved 2 levels" in bench.notices.text)
    assert [load(file).rulebook.preset for file in files] == [
        "candy-kit",
        "jelly-garden",
        "classic",
    ]
    bench.notices.findChild(QPushButton).click()  # which is now Undo
    assert list(map(load, files)) == before
