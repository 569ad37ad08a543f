"""Mappings and plug-ins on the command line, and writing a studio's files on saving."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.levels import load, load_pack, save
from tilewright.levels.available import formats_for
from tilewright.levels.on_save import PERMIT, SETTING, after_save

DATA = Path(__file__).parents[2] / "data"
SOURCE = DATA / "mappings" / "word-grid.json"
PLUGIN = """
from tilewright.engine import Level
from tilewright.levels import Format, Imported, Written

def read(file):
    _, moves, *rows = file.text.split()
    return [Imported(Level(tuple(rows), int(moves)))]

def write(level, number):
    return Written(" ".join(["LVL", str(level.moves), *level.board]).encode())

FORMAT = Format("lvl", "LVL", (".lvl",), lambda file: file.text.startswith("LVL"), read, write)
"""


@pytest.fixture
def pack(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    cli("import", SOURCE, "--mapping", DATA / "formats" / "studio-1.mapping.json", "-o", "pack")
    return tmp_path / "pack"


def test_a_pack_keeps_its_mapping_and_uses_it_untold(pack, cli):
    shutil.copy(SOURCE, "2.json")
    cli("import", "2.json", "-o", pack)
    assert [entry.file for entry in load_pack(pack).entries] == ["2.json", "word-grid.json"]
    cli("import", shutil.make_archive("zipped", "zip", pack), "-o", "unzipped")
    cli("convert", "unzipped", "--to", "studio", "-o", "game")
    assert Path("game/2.json").read_bytes() == SOURCE.read_bytes()


def test_an_unknown_file_is_offered_a_mapping_and_told_why_the_packs_does_not_fit(pack, cli):
    assert "tilewright mapping" in cli("check", SOURCE).err
    other = cli("import", DATA / "mappings" / "two-layers.json", "-o", pack)
    assert "by the studio mapping: board: the mapping needs this field" in other.err


def test_a_draft_says_what_is_left(tmp_path, cli):
    draft = tmp_path / "studio.mapping.json"
    said = cli("mapping", DATA / "mappings" / "joined-codes.json", "-o", draft).out
    assert "Give a meaning to these codes of map: 00, 01, 07, 09." in said
    assert "already exists" in cli("mapping", SOURCE, "-o", draft).err


def test_saving_writes_the_studios_file_also_in_a_colleagues_copy(pack, cli, tmp_path):
    cli("on-save", pack, "-o", "game")
    assert (pack / SETTING).read_text() == (DATA / "formats" / "on-save-1.json").read_text()
    (tmp_path / "theirs").mkdir()
    for name in ("pack", "game"):
        shutil.move(name, tmp_path / "theirs" / name)
    path, target = (tmp_path / "theirs" / it / SOURCE.name for it in ("pack", "game"))
    target.write_text(json.dumps(json.loads(SOURCE.read_text()) | {"music": "new"}))
    assert after_save(path, replace(load(path), moves=4)) == []
    assert json.loads(target.read_text()) == json.loads(SOURCE.read_text()) | {
        "turns": 4,
        "music": "new",
    }


def test_a_command_that_rewrites_a_level_writes_the_studios_file(pack, cli):
    cli("on-save", pack, "-o", "game")
    save(replace(load(pack / SOURCE.name), moves=5), pack / SOURCE.name)
    cli("adopt", pack, "--kit", "cookie-crunch", "--write")
    assert json.loads(Path("game", SOURCE.name).read_text(encoding="utf-8"))["turns"] == 5


def test_a_pack_writes_nowhere_unasked_and_over_nothing_but_levels(pack, cli):
    cli("on-save", pack, "-o", "game")
    path, target = pack / SOURCE.name, Path("game", SOURCE.name)
    target.write_text('{"precious": 1}', encoding="utf-8")
    assert "not a studio level" in after_save(path, load(path))[0]
    assert target.read_text(encoding="utf-8") == '{"precious": 1}'
    target.unlink()
    stranger = shutil.copytree(pack, pack.with_name("stranger"))
    assert "no leave" in after_save(stranger / SOURCE.name, load(path))[0]
    assert [it.name for it in Path("game").iterdir()] == [PERMIT]


def test_a_plug_in_reads_and_writes_beside_a_broken_one(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    Path("lvl.py").write_text(PLUGIN, encoding="utf-8")
    Path("broken.py").write_text("\n1 / 0", encoding="utf-8")
    Path("1.lvl").write_text("LVL 7 RGB GBR BRG", encoding="utf-8")
    Path("2.lvl").write_text("LVL seven", encoding="utf-8")
    said = cli("import", "2.lvl", "1.lvl", "--plugin", "broken.py", "--plugin", "lvl.py", "-o", "p")
    assert "broken.py: it failed to load: ZeroDivisionError: division by zero (line 2)" in said.err
    assert "2.lvl: the plug-in lvl failed: ValueError" in said.err
    cli("convert", "p", "--plugin", "lvl.py:FORMAT", "--to", "lvl", "-o", "out")
    assert Path("out/1.lvl").read_text(encoding="utf-8") == "LVL 7 RGB GBR BRG"


def test_a_plug_in_is_found_by_its_entry_point(tmp_path, monkeypatch):
    (tmp_path / "studio_lvl.py").write_text(PLUGIN)
    (info := tmp_path / "studio_lvl-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: studio-lvl\nVersion: 1\n")
    points = "[tilewright.formats]\nbad = studio_lvl:NONE\nlvl = studio_lvl:FORMAT\n"
    (info / "entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    available = formats_for(tmp_path)
    assert "lvl" in available.writable
    assert [note.partition(":")[0] for note in available.notes] == ["the plug-in bad"]
