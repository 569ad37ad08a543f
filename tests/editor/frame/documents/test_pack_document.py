import random
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QLockFile

from tilewright.editor.frame.documents import LevelDocument, PackDocument
from tilewright.editor.frame.documents.outline import Spot
from tilewright.levels import FileError, level_file, load, load_pack, save
from tilewright.levels.paths import free_path

from support.window import wait_until
from support.workspace import SMALL, order_on_disk, set_moves, write_pack


@pytest.fixture
def folder(tmp_path):
    return write_pack(tmp_path / "pack")


@pytest.fixture
def pack(folder, jobs):
    return PackDocument(folder, jobs)


@pytest.fixture
def failures(pack):
    heard = []
    pack.failed.connect(heard.append)
    return heard


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.json")}


def test_each_edit_is_on_disk_at_once(pack, folder):
    pack.move(["a.json", "c.json"], Spot())
    assert order_on_disk(folder) == ["b", "d", "a", "c"]
    pack.duplicate(0)
    pack.remove([2])
    pack.rename(0, "Bee")
    pack.set_target(3, 0.4)
    assert order_on_disk(folder) == ["b", "b-copy", "a", "c"]
    assert load(folder / "b.json").name == "Bee"
    assert load(folder / ".trash" / "d.json").name == "d"
    assert load_pack(folder).target_of(3) == 0.4


@pytest.mark.parametrize("seed", range(4))
def test_undoing_and_redoing_everything_restores_every_byte(pack, folder, failures, seed):
    chance, before = random.Random(seed), contents(folder)
    for step in range(20):
        row = chance.randrange(len(pack))
        match chance.randrange(6):
            case 0:
                pack.add(replace(SMALL, name=chance.choice("abz")), Spot(pack.path_at(row).name))
            case 1:
                pack.duplicate(row)
            case 2:
                pack.rename(row, f"Name {step}")
            case 3:
                before_one = chance.choice(["", *(entry.file for entry in pack.pack.entries)])
                pack.move([pack.path_at(row).name], Spot(before_one))
            case 4:
                pack.set_target(row, step / 20)
            case _:
                pack.remove([row] * (len(pack) > 1))
    after = contents(folder)
    assert after != before
    pack.undo_stack.setIndex(0)
    assert contents(folder) == before
    pack.undo_stack.setIndex(pack.undo_stack.count())
    assert (contents(folder), failures) == (after, [])


def test_two_editors_keep_each_others_changes_even_through_undo(pack, folder, jobs):
    other = PackDocument(folder, jobs)
    pack.move(["d.json"], Spot("a.json"))
    other.add(replace(SMALL, name="new"))
    pack.add(replace(SMALL, name="new"))
    other.set_target(0, 0.3)
    other.remove([2])
    assert order_on_disk(folder) == ["d", "a", "c", "new", "new-2"]
    pack.undo_stack.setIndex(0)
    assert order_on_disk(folder) == ["a", "c", "d", "new"]
    assert load_pack(folder).target_of(2) == 0.3
    other.undo_stack.undo()
    assert sorted(order_on_disk(folder)) == ["a", "b", "c", "d", "new"]


RIVAL = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from tilewright.editor.frame.documents import PackDocument, pack_folder
from tilewright.editor.frame.jobs import Jobs
from tilewright.engine.level import Level
app, pack_folder._LOCK_WAIT_MS = QCoreApplication([]), 60_000
pack = PackDocument(Path(sys.argv[1]), jobs := Jobs())
print(flush=True), input()
for number in range(15):
    path = pack.add(Level(("???",) * 3, moves=1, name="same", notes=sys.argv[2]))
    pack.set_target(pack.index_of(path), float(sys.argv[2]))
jobs.shutdown()
"""


def test_two_processes_racing_on_one_pack_lose_nothing(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = ([sys.executable, "-c", RIVAL, folder, target] for target in ("0.25", "0.75"))
    rivals = [subprocess.Popen(command, bufsize=0, **pipes) for command in commands]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.write(b"go\n")
    for rival in rivals:
        rival.communicate(timeout=120)
    pack = load_pack(folder)
    made = sorted((pack.level(row).notes, pack.target_of(row)) for row in range(4, 34))
    assert made == [("0.25", 0.25)] * 15 + [("0.75", 0.75)] * 15
    assert order_on_disk(folder)[:4] == list("abcd")


def test_an_edit_waits_its_turn_and_then_says_who_is_in_the_way(
    pack, folder, failures, monkeypatch
):
    monkeypatch.setattr("tilewright.editor.frame.documents.pack_folder._LOCK_WAIT_MS", 10)
    lock = QLockFile(str(folder / ".tilewright.lock"))
    assert lock.tryLock(0)
    pack.remove([0])
    assert "another editor" in failures[0]
    assert (len(order_on_disk(folder)), pack.undo_stack.count()) == (4, 0)


def test_a_manifest_in_conflict_is_not_written_over(pack, folder, failures):
    (folder / "pack.json").write_text("<<<<<<< HEAD", encoding="utf-8")
    pack.move(["a.json"], Spot())
    assert (folder / "pack.json").read_text(encoding="utf-8") == "<<<<<<< HEAD"
    assert "pack.json" in failures[0]


def test_undoing_a_delete_never_replaces_a_newer_file_of_that_name(pack, folder, failures):
    pack.remove([0])
    save(replace(SMALL, name="newer"), folder / "a.json")
    pack.undo_stack.undo()
    assert load(folder / "a.json").name == "newer"
    assert load(folder / ".trash" / "a.json").name == "a"
    assert ".trash" in failures[0]


def test_a_batch_edit_leaves_unsaved_tabs_unsaved_and_its_undo_spares_later_edits(
    pack, folder, failures
):
    clean, dirty = (LevelDocument.open(folder / name) for name in ("a.json", "b.json"))
    pack.track([clean, dirty])
    set_moves(dirty, 6)
    levels = {pack.path_at(row): replace(SMALL, moves=9) for row in range(4)}
    pack.change_levels("Budget", levels, lambda name, _: levels[pack.folder / name])
    assert [load(pack.path_at(row)).moves for row in range(4)] == [9, 5, 9, 9]
    assert (clean.modified, dirty.modified, dirty.level.moves) == (False, True, 9)
    save(replace(SMALL, moves=30), folder / "d.json")
    pack.undo_stack.undo()
    assert [load(pack.path_at(row)).moves for row in range(4)] == [5, 5, 5, 30]
    assert dirty.level.moves == 6
    assert "d.json" in failures[0]


def test_only_the_levels_asked_for_are_read(pack, folder, monkeypatch):
    read = []
    monkeypatch.setattr(level_file, "load", lambda path: read.append(path.name) or load(path))
    assert pack.peek(2) is None
    wait_until(lambda: pack.peek(2))
    assert (pack.peek(2).name, read) == ("c", ["c.json"])
    (folder / "c.json").write_text("{", encoding="utf-8")
    pack.refresh()
    wait_until(lambda: isinstance(pack.peek(2), FileError))


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Café: <b>2</b>", "café-b-2-b.json"),
        ("../..", "level.json"),
        ("CON", "con-1.json"),
        ("Pack", "pack-1.json"),
        ("A", "a-2.json"),
    ],
)
def test_any_title_gives_a_free_and_ordinary_file_name(folder, title, name):
    assert free_path(folder, title) == folder / name
