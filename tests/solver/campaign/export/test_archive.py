import hashlib
import json
import os
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tilewright.engine import Swap
from tilewright.engine.certificate import BotSpec
from tilewright.engine.trace import trace
from tilewright.levels import load, load_pack, save, save_pack
from tilewright.levels.bundled import example_files
from tilewright.levels.destination import Destination
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.levels.pack import Entry, TargetCurve
from tilewright.levels.transfer import Import
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.checksums import check_export
from tilewright.solver.campaign.export.archive import export_pack
from tilewright.solver.campaign.verify import verify
from tilewright.solver.watch import Cancelled, Watch

from support.packs import STANDING_RUN, edit_level, quick_pack

SAMPLE = Path(__file__).parents[3] / "data" / "formats" / "export-1.zip"


@pytest.fixture
def pack(tmp_path):
    """Two certified levels and a puzzle, out of natural order and with an override."""
    pack = quick_pack(tmp_path / "pack", 2)
    save(load(example_files()[7]), pack.folder / "énigme 1.json")
    entries = (Entry("2.json", 0.6), Entry("énigme 1.json"), Entry("1.json"))
    save_pack(replace(pack, entries=entries))
    certify(load_pack(pack.folder))
    return load_pack(pack.folder)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out" / "pack.zip"


def unzip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def manifest_of(path):
    return json.loads(unzip(path)["manifest.json"])


def test_the_same_pack_gives_the_same_bytes_from_any_place_and_time(pack, out, tmp_path):
    export_pack(pack, out)
    copy = shutil.copytree(pack.folder, tmp_path / "elsewhere")
    (copy / "1.json").write_text(json.dumps(json.loads(pack.read(2))), encoding="utf-16")
    os.utime(copy / "2.json", (1e9, 1e9))
    for source in (copy, out):
        export_pack(load_pack(source), tmp_path / "again.zip")
        assert (tmp_path / "again.zip").read_bytes() == out.read_bytes()
    with zipfile.ZipFile(out) as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_it_opens_again_with_nothing_lost(pack, out):
    export_pack(pack, out)
    opened = load_pack(out)
    assert replace(opened, folder=pack.folder) == pack
    assert [opened.level(i) for i in range(3)] == [pack.level(i) for i in range(3)]


def test_the_manifest_lists_every_file_with_its_checksum(pack, out):
    export_pack(pack, out)
    files, manifest = unzip(out), manifest_of(out)
    del files["manifest.json"]
    assert manifest["sha256"] == {name: hashlib.sha256(files[name]).hexdigest() for name in files}
    assert [one["state"] for one in manifest["levels"]] == ["fresh", "scripted", "fresh"]
    assert manifest["overridden"] == []
    first = manifest["levels"][0]
    assert json.loads(files[first["certificate"]])["play_hash"] == first["play_hash"]
    assert ElementTree.fromstring(files[first["thumbnail"]]).tag.endswith("svg")
    assert "board" in json.loads(files["schema/level.schema.json"])["properties"]
    rules = (Path(__file__).parents[4] / "docs" / "rules.md").read_text(encoding="utf-8")
    published = re.findall(r"^" + r"\| (\d+) " * 6 + r"\|$", rules, re.MULTILINE)
    names = "seed", "move", "column", "drawn", "key", "bits"
    vectors = json.loads(files["hash-vectors.json"])
    assert published
    assert set(published) <= {tuple(str(one[name]) for name in names) for one in vectors}


def replayed(path):
    """Plays every replay from the zip alone, as a studio's runtime would. Gives their sources."""
    files, opened, sources = unzip(path), load_pack(path), []
    for index, listed in enumerate(manifest_of(path)["levels"]):
        for replay in json.loads(files[listed["replays"]]):
            again = trace(opened.level(index), map(Swap.parse, replay["route"]), replay["seed"])
            assert again == {"start": replay["start"], "steps": replay["steps"]}
            assert replay["steps"][-1]["outcome"] != "playing"
            sources.append(replay["source"])
    return sources


def test_the_replays_play_again(pack, out):
    export_pack(pack, out)
    assert replayed(out) == ["solver", "solver", "pinned", "solver"]


def test_the_first_export_format_still_opens_and_replays():
    check_export(SAMPLE)
    assert load_pack(SAMPLE).level(0).name == "Level 1"
    assert replayed(SAMPLE) == ["solver", "solver", "pinned"]


@pytest.mark.parametrize(
    ("change", "concerns"),
    [({"moves": 3}, ["stale"]), ({"board": STANDING_RUN, "certificate": None}, ["broken"])],
)
def test_errors_and_stale_certificates_stop_it_unless_overridden(pack, out, change, concerns):
    edit_level(pack.path_of(0), **change)
    assert not export_pack(pack, out).written
    assert not out.exists()
    assert export_pack(pack, out, force=True).written
    overridden = manifest_of(out)["overridden"]
    assert [(one["file"], one["concern"]) for one in overridden] == [("2.json", *concerns)]


def test_a_level_that_was_never_balanced_is_only_a_warning(pack, out):
    edit_level(pack.path_of(2), certificate=None)
    export = export_pack(pack, out)
    assert export.written
    assert [warning.file for warning in export.warnings] == ["1.json"]
    listed = manifest_of(out)["levels"][2]
    assert listed["state"] == "uncertified"
    assert "certificate" not in listed


def test_a_level_that_became_a_puzzle_is_not_held_to_its_old_certificate(pack, out):
    edit_level(pack.path_of(1), certificate=pack.level(0).certificate)
    assert [result.verdict for result in certify(pack)] == ["kept", "scripted", "kept"]
    assert export_pack(pack, out).written
    listed = manifest_of(out)["levels"][1]
    assert (listed["state"], "certificate" in listed) == ("scripted", False)


def test_unreadable_and_missing_levels_are_never_left_out(pack, out):
    pack.path_of(0).unlink()
    pack.path_of(2).write_text('{"format": 1}', encoding="utf-8")
    with pytest.raises(FileError) as raised:
        export_pack(load_pack(pack.folder), out, force=True)
    assert [problem.place for problem in raised.value.problems] == ["2.json", "1.json"]


def test_a_cancelled_export_leaves_the_old_zip(pack, out):
    export_pack(replace(pack, name="Old"), out)

    def cancel(_, step):
        if step.startswith("Writing level 2"):
            raise Cancelled

    with pytest.raises(Cancelled):
        export_pack(pack, out, watch=Watch(cancel))
    assert manifest_of(out)["name"] == "Old"
    assert list(out.parent.iterdir()) == [out]


def test_the_policy_that_rates_a_pack_goes_with_it(pack, out):
    shutil.copy(SAMPLE.with_name("conv.policy"), pack.folder)
    pack = replace(pack, bot=BotSpec("conv.policy"), plays=8, curve=TargetCurve(0.5, 0.5, 0))
    save_pack(pack)
    certify(pack)
    assert export_pack(pack, out).written
    assert unzip(out)["levels/conv.policy"] == (pack.folder / "conv.policy").read_bytes()

    assert export_pack(load_pack(out), again := out.with_name("again.zip")).written
    assert again.read_bytes() == out.read_bytes()
    assert [row.state for row in verify(load_pack(out), plays=2).rows if row.rate] == ["fresh"] * 2

    for source in (out, pack.folder):
        copied = Import([source], Destination(out.with_name(f"from {source.name}")))
        outputs = [task.run().outputs for task in copied.tasks]
        copied.finish()
        assert load_pack(outputs[0][0].parent).policy() == pack.policy()


def test_a_level_is_not_replaced_by_the_zip(pack):
    with pytest.raises(FileError, match="not a zip"):
        export_pack(pack, pack.path_of(0))


def test_checksums_tell_what_was_altered_lost_or_added(pack, out):
    export_pack(pack, out)
    check_export(out)
    files = unzip(out)
    del files["replays/1.json"]
    rezip(out, files | {"levels/2.json": files["levels/1.json"], "levels/3.json": b"{}"})
    with pytest.raises(FileError) as raised:
        check_export(out)
    assert sorted(map(str, raised.value.problems)) == [
        "levels/2.json: it was altered after the export",
        "levels/3.json: it was added after the export",
        "replays/1.json: it is missing",
    ]


def test_a_newer_export_is_refused(pack, out):
    export_pack(pack, out)
    rezip(out, unzip(out) | {"manifest.json": json.dumps({"export_format": 3})})
    with pytest.raises(NewerVersion):
        load_pack(out)
