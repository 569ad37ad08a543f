import errno
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget

from tilewright.editor.frame.documents.outline import Spot
from tilewright.engine.certificate import BotSpec
from tilewright.levels import load, load_pack, save
from tilewright.levels.bundled import campaign_folder, campaigns, example_files

from support.window import wait_until
from support.workspace import SMALL, order_on_disk, set_moves, write_pack


@pytest.fixture
def path(tmp_path):
    save(SMALL, tmp_path / "a level.json")
    return (tmp_path / "a level.json").resolve()


def test_a_new_level_is_saved_opened_again_and_listed_as_recent(bench, dialogs, tmp_path):
    target = tmp_path.resolve() / "né w.json"
    bench.commands.run("file.new")
    set_moves(bench.document, 31)
    dialogs.answer(target)
    bench.commands.run("file.save")
    bench.commands.run("file.close")
    assert (bench.documents, bench.opening.recent) == ([], [target])
    dialogs.answer([target, tmp_path / "." / target.name])
    bench.commands.run("file.open")
    assert [document.level.moves for document in bench.documents] == [31]


@pytest.mark.parametrize(
    ("answer", "closes", "moves"), [("Save", True, 6), ("Discard", True, 5), ("Cancel", False, 5)]
)
def test_quitting_asks_about_unsaved_work(bench, dialogs, path, answer, closes, moves):
    bench.open_path(path)
    set_moves(bench.document, 6)
    dialogs.answer(answer)
    assert (bench.window.close(), load(path).moves) == (closes, moves)


def test_quitting_stops_if_the_save_is_called_off(bench, dialogs):
    bench.open_level(SMALL)
    dialogs.answer("Save", None)
    assert not bench.window.close()


def test_calling_off_one_save_as_does_not_stop_save_all_for_levels_with_files(bench, dialogs, path):
    bench.open_level(SMALL)
    bench.open_path(path)
    set_moves(bench.document, 6)
    dialogs.answer(None)
    bench.commands.run("file.save_all")
    assert load(path).moves == 6


def test_save_works_from_a_view_of_a_level(bench, path):
    bench.open_path(path)
    set_moves(document := bench.document, 6)
    bench.tabs.show_view("study", "Study", QWidget, "mdi6.cog", document.undo_stack)
    bench.commands.run("file.save")
    assert load(path).moves == 6


def test_a_refused_save_says_why_and_offers_another_place(bench, dialogs, path, monkeypatch):
    bench.open_path(path)
    set_moves(bench.document, 6)
    monkeypatch.setattr(os, "access", lambda file, _: Path(file) != path)
    dialogs.answer("Cancel")
    assert not bench.save(bench.document)
    assert "read-only" in dialogs.shown[-1][1]
    assert (bench.document.modified, load(path).moves) == (True, 5)
    dialogs.answer("Save As…", path.with_name("b.json"))
    assert bench.save(bench.document)
    assert (bench.document.modified, load(path.with_name("b.json")).moves) == (False, 6)


def test_a_malformed_file_is_explained_and_opens_no_tab(bench, dialogs, path):
    path.write_text('{"format": 1, "board": ["???","???","???"], "movs": 3}', encoding="utf-8")
    bench.open_path(path)
    wait_until(lambda: dialogs.shown)
    assert "did you mean 'moves'" in dialogs.shown[0][1]
    assert bench.documents == []


def test_what_is_bundled_opens_as_a_copy(bench, dialogs, home):
    bench.open_path(example_files()[0])
    assert (bench.document.path, bench.document.modified) == (None, False)
    dialogs.answer(example_files()[0].with_name("mine.json"))
    assert not bench.save(bench.document)
    bench.commands.run("pack.bundled")
    wait_until(lambda: bench.pack)
    assert bench.pack.folder.is_relative_to(home.resolve())
    assert bench.pack.pack.entries == load_pack(campaign_folder()).entries


def test_each_campaign_has_a_copy_of_its_own_and_is_copied_once(bench):
    copies = []
    for campaign in (*campaigns(), campaigns()[0]):
        bench.commands.run(f"pack.{campaign.key}")
        wait_until(lambda name=campaign.name: bench.pack and bench.pack.pack.name == name)
        copies.append(bench.pack.folder)
    assert copies[0] == copies[2] != copies[1]
    assert load_pack(copies[0]).level(59) == load_pack(campaigns()[0].folder).level(59)


def test_a_zip_opens_as_a_folder_with_the_same_order_targets_and_bytes(bench, tmp_path):
    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder)
    bench.pack.move(["d.json"], Spot("a.json"))
    bench.pack.set_target(1, 0.33)
    (folder / "mine.policy").write_bytes(b"weights")
    bench.pack.edit("Choose a bot", lambda pack: replace(pack, bot=BotSpec("mine.policy")))
    bench.open_path(Path(shutil.make_archive(tmp_path / "out", "zip", folder)))
    wait_until(lambda: bench.pack.folder != folder)
    copied = {file.name: file.read_bytes() for file in bench.pack.folder.iterdir()}
    assert copied == {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_level_saved_into_the_packs_folder_joins_it(bench, dialogs, tmp_path):
    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder)
    document = bench.open_level(SMALL)
    dialogs.answer(folder / "e.json")
    bench.save(document)
    assert (bench.row_of(document), order_on_disk(folder)[-1]) == (4, "e")


def test_a_full_disk_leaves_the_pack_as_it_was_with_a_notice(bench, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder)
    monkeypatch.setattr(os, "fsync", full)
    bench.pack.remove([0])
    assert "No space" in bench.notices.text
    assert (order_on_disk(folder), len(bench.pack)) == (list("abcd"), 4)


def test_a_level_that_cannot_be_listed_leaves_no_file(bench, tmp_path, monkeypatch):
    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder)
    monkeypatch.setattr(os, "access", lambda file, _: Path(file).name != "pack.json")
    bench.commands.run("pack.add")
    assert bench.notices.text == f"Add a level: {folder / 'pack.json'}: The file is read-only"
    assert order_on_disk(folder) == list("abcd")


@pytest.mark.skipif(sys.platform == "win32", reason="there a watched folder may stay")
def test_a_save_into_a_folder_that_has_gone_says_so(bench, dialogs, tmp_path):
    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder / "a.json")
    shutil.rmtree(folder)
    dialogs.answer("Cancel")
    assert not bench.save(bench.document)
    assert f"{folder}: this folder is not there" in dialogs.shown[-1][1]


def test_a_level_is_not_saved_over_a_packs_manifest(bench, dialogs, tmp_path):
    folder = write_pack(tmp_path / "pack")
    before = (folder / "pack.json").read_bytes()
    dialogs.answer(folder / "pack.json")
    assert not bench.save(bench.open_level(SMALL))
    assert (folder / "pack.json").read_bytes() == before


def test_after_save_as_the_packs_commands_act_on_the_new_file(bench, dialogs, tmp_path):
    folder = write_pack(tmp_path / "pack")
    bench.open_path(folder / "a.json")
    dialogs.answer(folder / "e.json", "Renamed", tmp_path / "outside.json")
    for command in ("file.save_as", "pack.rename", "file.save_as"):
        bench.commands.run(command)
    assert [file.stem for file in folder.glob("?.json") if load(file).name == "Renamed"] == ["e"]
    assert not bench.commands["pack.delete"].isEnabled()
