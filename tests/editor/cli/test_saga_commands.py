import json
import lzma
from dataclasses import replace

import pytest

from tilewright.engine import Level
from tilewright.engine.level import Goal, Objective
from tilewright.levels import load, load_pack, save
from tilewright.levels.formats import arrays
from tilewright.levels.origin import episode_of

from support.files import IMPORTS
from support.saga import array_file, record

SAID = "Lost on import: frog."


def test_the_array_becomes_a_pack_in_the_games_order(cli, tmp_path):
    path, _ = array_file(tmp_path)
    done = cli("import", path, "-o", tmp_path / "pack", "--json")
    assert done.status == 2
    assert [line.get("lost") for line in done.lines] == [["frog"], [], None, []]
    assert "level 21, tileMap r6c2" in done.lines[2]["error"]
    pack = load_pack(tmp_path / "pack")
    assert [entry.file for entry in pack.entries] == ["3.json", "11.json", "22.json"]
    assert [episode_of(pack.level(index)) for index in range(3)] == [1, 2, 3]
    text = cli("import", path, "-o", tmp_path / "again").out
    assert "level 3 -> " in text
    assert "lost: frog" in text


def test_a_pack_goes_back_as_files_or_as_the_array(cli, tmp_path):
    path, records = array_file(tmp_path)
    (packed := tmp_path / "game.json.xz").write_bytes(lzma.compress(path.read_bytes()))
    cli("import", packed, "-o", tmp_path / "pack")
    save(replace(load(tmp_path / "pack/11.json"), moves=12), tmp_path / "pack/11.json")
    records[3]["gameData"]["moveLimit"] = 12
    for to in ("saga", "saga-array"):
        assert cli("convert", tmp_path / "pack", "--to", to, "-o", tmp_path / to).status == 0
    assert json.loads((tmp_path / "saga/11.json").read_text()) == records[3]
    back = json.loads((tmp_path / "saga-array/levels.json").read_text())
    assert back == [records[1], records[3], records[0]]


def test_an_array_that_would_lack_a_level_is_not_written(cli, tmp_path):
    cli("import", array_file(tmp_path)[0], "-o", tmp_path / "pack")
    save(Level(("???",) * 3, 5), tmp_path / "pack/4.json")
    done = cli("convert", tmp_path / "pack", "--to", "saga-array", "-o", tmp_path / "out")
    assert done.status == 2
    assert "would lack 1 of the levels" in done.err
    assert not (tmp_path / "out/levels.json").exists()


def test_only_the_array_may_be_larger_than_other_files(cli, tmp_path, monkeypatch):
    padding = " " * 1_100_000
    (tmp_path / "all.json").write_text(json.dumps([record()]) + padding)
    (tmp_path / "one.json").write_text(json.dumps(record()) + padding)
    assert cli("import", tmp_path / "all.json", "-o", tmp_path / "a").status == 0
    assert "too large" in cli("import", tmp_path / "one.json", "-o", tmp_path / "b").err
    monkeypatch.setattr(arrays, "MAX_LEVEL_ARRAY", 1_000_000)
    assert "too large" in cli("import", tmp_path / "all.json", "-o", tmp_path / "c").err


@pytest.mark.parametrize(
    ("name", "old", "new", "lost"),
    [
        ("board.txt", "", "", []),
        ("cookie-crunch.json", "", "", []),
        ("candy-kit.json", "", "", []),
        ("candy-kit.json", "RandomCandy", "Toffee", ["piece 'Toffee'"]),
        ("jelly-garden.txt", "", "", []),
        ("jelly-garden.txt", " 10", " 19", ["obstacle 9"]),
    ],
)
def test_every_formats_line_says_what_is_lost(cli, tmp_path, name, old, new, lost):
    (path := tmp_path / name).write_text((IMPORTS / name).read_text().replace(old, new))
    line = cli("import", path, "-o", tmp_path / "out", "--json").line
    assert line["lost"] == list(load(line["output"]).lost) == lost


def test_a_loss_is_told_wherever_the_level_is_rated(cli, tmp_path):
    goals = (Objective(Goal.COLLECT, 9, "R"),)
    (pack := tmp_path / "pack").mkdir()
    save(Level(("?????",) * 5, 8, objectives=goals, target=0.5, lost=("frog",)), pack / "1.json")
    for command in ("simulate", "balance", "check"):
        given = (command, pack / "1.json", "--plays", 40)
        assert cli(*given).out.count(SAID) == 1
        assert cli(*given, "--json").line["lost"] == ["frog"]
    for command in ("certify", "verify"):
        assert SAID in cli(command, pack, "--plays", 40).out
        assert cli(command, pack, "--plays", 40, "--json").line["results"][0]["lost"] == ["frog"]
    cli("report", pack, "-o", tmp_path / "report.html")
    assert SAID in (tmp_path / "report.html").read_text()
