import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine import Level
from tilewright.levels import Pack, load, load_pack, save, save_pack
from tilewright.levels.pack import Entry, TargetCurve
from tilewright.levels.schema import json_schema
from tilewright.solver import BotSpec

from support.files import FULL, IMPORTS


@pytest.fixture
def kit(tmp_path):
    folder = tmp_path / "le jeu é"
    folder.mkdir()
    text = (IMPORTS / "jelly-garden.txt").read_bytes()
    for number in (1, 2, 10):
        (folder / f"{number}.txt").write_bytes(text.replace(b"0/27", b"0/%d" % number))
        (folder / f"{number}.txt.meta").write_bytes(b"guid: 1")
    return folder


def test_a_folder_becomes_a_pack_and_a_bad_file_stops_nothing(cli, kit, tmp_path):
    (kit / "3.txt").write_bytes(b"MODE 1\nSIZE 2/2")
    done = cli("import", kit, "-o", tmp_path / "out", "--json")
    assert done.status == 2
    assert ["error" in line for line in done.lines] == [False, False, True, False]
    assert [load(line["output"]).moves for line in done.lines if line.get("warnings")] == [1, 2, 10]
    pack = load_pack(tmp_path / "out")
    assert [pack.level(index).moves for index in range(len(pack.entries))] == [1, 2, 10]
    assert pack.level(2).name == "Level 10"
    assert "1.txt.meta" in done.err


def test_the_format_is_told_from_the_content(cli, tmp_path):
    shutil.copy(IMPORTS / "candy-kit.json", tmp_path / "level.csv")
    done = cli("import", tmp_path / "level.csv", "-o", tmp_path / "out", "--json")
    assert done.status == 0  # warnings alone are fine
    assert "candy-kit" in load(done.line["output"]).foreign


def test_nothing_is_overwritten_unasked(cli, kit, tmp_path):
    (tmp_path / "2.json").write_bytes(b"mine")
    done = cli("import", kit / "2.txt", kit / "1.txt", "-o", tmp_path)
    assert (done.status, (tmp_path / "2.json").read_bytes()) == (2, b"mine")
    assert "--overwrite" in done.err
    assert cli("import", kit / "2.txt", "-o", tmp_path, "--overwrite").status == 0
    assert load(tmp_path / "2.json").moves == 2


def test_an_input_is_never_overwritten(cli, tmp_path):
    source = Path(shutil.copy(IMPORTS / "candy-kit.json", tmp_path))
    assert cli("import", source, "-o", tmp_path, "--overwrite").status == 2
    assert source.read_bytes() == (IMPORTS / "candy-kit.json").read_bytes()


def test_inputs_of_one_name_are_all_kept_in_the_order_of_their_folders(cli, kit, tmp_path):
    shutil.copytree(kit, tmp_path / "game" / "world 2")
    shutil.copytree(kit, tmp_path / "game" / "world 10")
    assert cli("import", tmp_path / "game", "-o", tmp_path / "out").status == 0
    pack = load_pack(tmp_path / "out")
    assert [pack.level(index).moves for index in range(len(pack.entries))] == [1, 2, 10] * 2


@pytest.mark.parametrize("source", ["spring", "spring.zip"])
def test_a_pack_or_its_export_is_imported_with_nothing_lost(cli, tmp_path, source):
    entries = Entry("b.json", 0.35), Entry("a.json")
    pack = Pack(tmp_path / "spring", "Spring", entries, TargetCurve(), BotSpec("greedy"), seed=4)
    save_pack(pack)
    for moves, entry in enumerate(entries, 1):
        save(Level(board=("?????",) * 5, moves=moves), pack.folder / entry.file)
    assert cli("export", pack.folder, "-o", tmp_path / "spring.zip").status == 0
    done = cli("import", tmp_path / source, "-o", tmp_path / "out")
    assert (done.status, done.err) == (0, "")
    copy = load_pack(tmp_path / "out")
    assert copy == replace(pack, folder=tmp_path / "out")
    assert [copy.level(0), copy.level(1)] == [pack.level(0), pack.level(1)]


def test_a_run_in_the_opening_is_pointed_out(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"RRR\nGBG\nBGB")
    done = cli("import", tmp_path / "a.txt", "-o", tmp_path, "--json")
    assert any("r1c1, r1c2, r1c3" in warning for warning in done.line["warnings"])


def test_a_pack_goes_back_to_its_kit(cli, kit, tmp_path):
    cli("import", kit, "-o", tmp_path / "out")
    assert (
        cli("convert", tmp_path / "out", "--to", "jelly-garden", "-o", tmp_path / "back").status
        == 0
    )
    back = {path.name: path.read_bytes().split() for path in (tmp_path / "back").iterdir()}
    assert back == {path.name: path.read_bytes().split() for path in kit.glob("*.txt")}


def test_candy_ids_follow_the_files_numbers_when_a_pack_is_reordered(cli, tmp_path):
    sample = json.loads((IMPORTS / "candy-kit.json").read_bytes())
    for number, own_id in ((1, 1), (2, 2), (3, 40)):
        text = json.dumps(sample | {"id": own_id, "limit": number})
        (tmp_path / f"{number}.json").write_text(text, encoding="utf-8")
    cli("import", tmp_path, "-o", tmp_path / "out")
    order = tuple(map(Entry, ("2.json", "1.json", "3.json")))
    save_pack(replace(load_pack(tmp_path / "out"), entries=order))
    done = cli("convert", tmp_path / "out", "--to", "candy-kit", "-o", tmp_path / "back", "--json")
    back = [json.loads(Path(line["output"]).read_bytes()) for line in done.lines]
    assert [(one["id"], one["limit"]) for one in back] == [(1, 2), (2, 1), (40, 3)]


def test_a_level_that_a_kit_cannot_hold_is_refused(cli, tmp_path):
    save(FULL, tmp_path / "a.json")
    done = cli("convert", tmp_path / "a.json", "--to", "jelly-garden", "-o", tmp_path, "--json")
    assert done.status == 2
    assert "the kit's goal is" in done.line["error"]
    assert not (tmp_path / "a.txt").exists()
    assert "'tmx'" in cli("convert", tmp_path / "a.json", "--to", "tmz", "-o", tmp_path).err


def test_adopt_moves_the_kits_levels_of_a_pack_and_only_with_write(cli, tmp_path):
    folder = shutil.copytree(IMPORTS / "release", tmp_path / "pack")
    save(Level(("???",) * 3, 9), folder / "own.json")

    def presets():
        return [load(file).rulebook.preset for file in sorted(folder.iterdir())]

    assert [line["moved"] for line in cli("adopt", folder, "--json").lines] == [True, True, False]
    assert presets() == ["classic"] * 3
    assert cli("adopt", folder, "--write").status == 0
    assert presets() == ["candy-kit", "jelly-garden", "classic"]
    assert cli("adopt", folder / "own.json", "--kit", "cookie-crunch", "--write").status == 0
    assert presets()[2] == "cookie-crunch"


def test_schema(cli):
    assert json.loads(cli("schema").out) == cli("schema", "--json").line == json_schema()
