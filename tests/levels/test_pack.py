import json
import shutil
import unicodedata
import zipfile
from dataclasses import replace

import pytest

from tilewright.engine.certificate import BotSpec
from tilewright.levels import load_pack, save, save_pack
from tilewright.levels.pack import Entry, TargetCurve, dumps
from tilewright.levels.pack.tiers import Tiers

from support.files import DATA, ENCODINGS, FULL, refusal

SAMPLE = DATA / "formats" / "pack-1.json"


def make(folder, *names, manifest=None):
    folder.mkdir(exist_ok=True)
    for name in names:
        save(replace(FULL, name=name), folder / name)
    if manifest is not None:
        (folder / "pack.json").write_bytes(json.dumps(manifest).encode())
    return folder


def files(pack):
    return [entry.file for entry in pack.entries]


def test_a_bare_folder_is_a_pack_in_natural_order(tmp_path):
    names = ["2.json", "10.json", "a.json", "a copy.json", "B2.JSON", "b10.json"]
    pack = load_pack(make(tmp_path / "Été", *reversed(names), ".a.json", "a.schema.json", "a.txt"))
    assert (pack.name, files(pack), pack.target_of(0)) == ("Été", names, None)
    assert pack.level(1).name == "10.json"


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_the_stored_sample_opens_in_any_encoding_and_is_left_alone(tmp_path, encode):
    text = SAMPLE.read_text(encoding="utf-8")
    (tmp_path / "pack.json").write_bytes(encode(text))
    pack = load_pack(tmp_path / "pack.json")
    assert pack.entries == (Entry("b.json"), Entry("a.json", 0.75))
    assert (pack.name, pack.curve) == ("Été", TargetCurve(0.9, 0.6, 4, 0.05))
    assert (pack.bot, pack.plays, pack.seed) == (BotSpec("solver", futures=8), 500, 3)
    assert dumps(pack) == text
    save_pack(pack)
    assert (tmp_path / "pack.json").read_bytes() == encode(text)


def test_only_tiers_of_its_own_take_the_second_format(tmp_path):
    text = (DATA / "formats" / "pack-2.json").read_text(encoding="utf-8")
    (tmp_path / "pack.json").write_text(text)
    pack = load_pack(tmp_path)
    assert pack.tiers == Tiers(40, 62.5, 70)
    assert json.loads(dumps(pack)) == json.loads(text)
    plain = json.loads(dumps(replace(pack, tiers=Tiers())))
    assert (plain["format"], plain.get("tiers")) == (1, None)


def test_tiers_out_of_order_are_named(tmp_path):
    make(tmp_path, manifest={"tiers": {"hard": 90}})
    assert "not normal 55, hard 90, very_hard 80" in refusal(load_pack, tmp_path)


def test_targets_follow_the_curve_with_breathers_and_overrides(tmp_path):
    entries = tuple(Entry(f"{n}.json", 0.33 if n == 1 else None) for n in range(5))
    pack = replace(load_pack(tmp_path), entries=entries, curve=TargetCurve(0.9, 0.5, 3, 0.05))
    assert [pack.target_of(index) for index in range(5)] == [0.9, 0.33, 0.75, 0.6, 0.5]
    bare = replace(pack, curve=None)
    assert bare.target_for(0, replace(FULL, target=0.4)) == 0.4
    assert bare.target_for(0, replace(FULL, target=None)) == FULL.certificate.target


def test_files_added_or_lost_behind_the_manifest_are_noticed(tmp_path):
    listing = {"levels": ["z.json", "gone.json"]}
    pack = load_pack(make(tmp_path, "z.json", "10.json", "9.json", manifest=listing))
    assert files(pack) == ["z.json", "gone.json", "9.json", "10.json"]
    assert (pack.missing, pack.unlisted) == ({"gone.json"}, {"9.json", "10.json"})
    assert "gone.json: there is no such file" in refusal(pack.level, 1)


def test_a_name_as_another_system_spells_it_is_the_same_level(tmp_path):
    on_disk = unicodedata.normalize("NFD", "café.json")
    pack = load_pack(make(tmp_path, on_disk, manifest={"levels": ["Café.json"]}))
    assert len(pack.entries) == 1
    assert not pack.missing


@pytest.mark.parametrize(
    ("manifest", "said"),
    [
        ({"format": 3}, "newer Tilewright"),
        ({"levles": []}, "did you mean 'levels'?"),
        ({"levels": ["../a.json"]}, "in the pack's own folder"),
        ({"levels": ["..\\a.json"]}, "in the pack's own folder"),
        ({"levels": ["C:a.json"]}, "in the pack's own folder"),
        ({"levels": ["pack.json"]}, "in the pack's own folder"),
        ({"levels": ["a.json", "a.json"]}, "listed twice"),
        ({"bot": "evil.py:Bot"}, "never Python code"),
        ({"curve": {"start": 92, "end": 0.5}}, "curve.start"),
        ({"levels": ["a.json"] * 100_001}, "the limit is 100,000"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, manifest, said):
    assert said in refusal(load_pack, make(tmp_path, manifest=manifest))


def test_a_newer_manifest_is_not_saved_over(tmp_path):
    pack = load_pack(tmp_path)
    make(tmp_path, manifest={"format": 3})
    assert "newer" in refusal(save_pack, pack)


def test_a_zipped_folder_opens_like_the_folder(tmp_path):
    folder = make(tmp_path / "p", "a.json", "b.json", manifest={"levels": ["b.json", "a.json"]})
    pack = load_pack(shutil.make_archive(str(tmp_path / "z"), "zip", tmp_path, "p"))
    assert [pack.level(index).name for index in range(2)] == files(load_pack(folder))
    assert "cannot be edited" in refusal(save_pack, pack)


@pytest.mark.parametrize(
    "name", ["../a.json", "/a.json", "p/../../a.json", "..\\a.json", "C:/a.json"]
)
def test_a_zip_entry_outside_its_folder_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
        archive.writestr(name, "{}")
    assert "leads outside" in refusal(load_pack, tmp_path / "z.zip")


def test_a_zip_that_unpacks_too_large_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "z.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", b" " * 9_000_000)
    assert "the limit for such a file is 8 MB" in refusal(load_pack, tmp_path / "z.zip")
    with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
        for number in range(200):
            archive.writestr(f"{number}.json", "{}")
            archive.filelist[-1].file_size = 8_000_000
    assert "too large unpacked" in refusal(load_pack, tmp_path / "z.zip")
