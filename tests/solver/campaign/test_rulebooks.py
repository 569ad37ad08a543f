"""A pack with a rulebook: its certificates, its ladder, its changes and its zip."""

import base64
import json
import pickle
import shutil
import zipfile
from dataclasses import replace

import jsonschema
import pytest

from tilewright.engine import Cell, Swap
from tilewright.engine.elements import Cause, Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.palette import Picture
from tilewright.engine.trace import trace
from tilewright.levels import FileError, load_pack
from tilewright.levels.destination import Destination
from tilewright.levels.rulebook_file import save_rulebook
from tilewright.levels.transfer import Import
from tilewright.solver.campaign.certify import Verdict, certify
from tilewright.solver.campaign.diff import diff
from tilewright.solver.campaign.export.archive import export_pack
from tilewright.solver.campaign.export.report import write_reports
from tilewright.solver.campaign.ladder import Concern, ladder_of
from tilewright.solver.campaign.rows import State, read_rows
from tilewright.solver.campaign.traits import layout_of, near_duplicates
from tilewright.solver.campaign.verify import verify
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker

from support.files import DATA
from support.random_rulebooks import random_game
from support.studio import MAGENTA, STUDIO, change_element, level_with, png, studio_pack


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    pack = studio_pack(tmp_path_factory.mktemp("caves"))
    assert {one.verdict for one in certify(pack)} == {Verdict.CERTIFIED}
    return pack


@pytest.fixture
def pack(certified, tmp_path):
    return load_pack(shutil.copytree(certified.folder, tmp_path / "pack"))


def stale(pack):
    flagged = verify(pack, plays=10).flags.items()
    return {at: f.message for at, flags in flagged for f in flags if f.concern is Concern.STALE}


def test_a_name_a_picture_or_another_element_leaves_certificates_fresh(pack):
    other = Picture("pictures/other.png", png(0, 9, 0))
    change_element(pack.folder, "egg", name="pearl", pictures=(other,), hits=4)
    change_element(pack.folder, "sponge", falls=False)
    assert stale(pack) == {}
    assert {one.verdict for one in certify(pack)} == {Verdict.KEPT}


def test_a_rule_makes_only_its_own_levels_stale(pack):
    change_element(pack.folder, "egg", swappable=False)
    ((index, why),) = stale(pack).items()
    assert index == 0 and "the rule of geodes" in why
    assert [one.verdict for one in certify(pack)] == [Verdict.CERTIFIED, Verdict.KEPT, Verdict.KEPT]
    assert json.loads(pack.read(0))["rulebook"] == "rules/rulebook.json"
    assert stale(pack) == {}


@pytest.mark.parametrize(
    ("change", "verdict"), [({"name": "pearl"}, "certified"), ({"falls": False}, "failed")]
)
def test_only_a_rule_that_changes_meanwhile_wastes_a_measurement(pack, change, verdict):
    workers = Workers(prepare=lambda: change_element(pack.folder, "egg", **change))
    results = certify(pack, everything=True, workers=workers)
    assert [one.verdict for one in results] == [verdict, "certified", "certified"]
    assert all(pack.level(index).rulebook.path for index in range(3))


def test_a_worker_gets_the_rules_and_no_picture(pack):
    sent = pickle.dumps(for_worker(pack.level(0)))
    assert MAGENTA.data not in sent and b"sponge" not in sent
    for level in (pack.level(0), *map(random_game, range(20))):
        assert play_hash(for_worker(level)) == play_hash(level)


def test_new_elements_are_told_under_the_studios_names(pack):
    assert ladder_of(read_rows(pack), 0.03).introduced == {
        0: ["geodes"],
        1: ["chains", "layered chains", "cupboards"],
    }


def test_levels_are_alike_by_their_elements():
    def row_of(element, columns):
        level = level_with(*(Placed(element, Cell(5, col)) for col in columns))
        return layout_of(replace(level, objectives=()))

    layouts = [row_of("egg", (0, 1, 2)), row_of("sponge", (0, 1, 2)), row_of("egg", (3, 4, 5))]
    assert near_duplicates(layouts) == {2: 0}


def test_diff_says_whose_rule_changed(certified, pack):
    change_element(pack.folder, "egg", hurt_by={Cause.SHAPE_BESIDE})
    change_element(pack.folder, "chain", name="vine")
    change_element(pack.folder, "turf", height=2)
    found = diff(certified, pack, plays=20)
    rule = (
        'rule of geodes: "It is broken by a shape beside it or any charge" → '
        '"It is broken by a shape beside it"'
    )
    (change,) = found.changes
    assert (change.row.name, change.edits) == ("Geodes", (rule, "fresh → stale"))
    assert change.effect is not None
    assert found.settings == [
        'rulebook: "chain" is now called "vine"',
        f"rulebook: {rule}",
        "rulebook: rule of turf: height 0 → 2",
    ]


def lacking_pictures(export):
    return [str(each) for each in export.warnings if each.flag.concern == "no picture"]


def test_the_zip_holds_the_rulebook_and_opens_again(pack, tmp_path):
    (pack.folder / "rules" / "notes.txt").write_text("not for players", "utf-8")
    path = tmp_path / "a.zip"
    assert not lacking_pictures(export_pack(pack, path))
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert {name.removeprefix("levels/rules/") for name in files if "/rules/" in name} == {
        "rulebook.json",
        "pictures/geode.png",
        "pictures/ruby.svg",
    }
    assert json.loads(files["manifest.json"])["export_format"] == 2
    assert files["levels/1.json"] == pack.read(0)
    for data, schema in (("levels/1", "level"), ("levels/rules/rulebook", "rulebook")):
        schema = json.loads(files[f"schema/{schema}.schema.json"])
        jsonschema.validate(json.loads(files[f"{data}.json"]), schema)
    zipped = load_pack(path)
    assert list(map(zipped.level, range(3))) == list(map(pack.level, range(3)))
    assert stale(zipped) == {}
    export_pack(zipped, tmp_path / "b.zip")
    assert (tmp_path / "b.zip").read_bytes() == path.read_bytes()

    batch = Import([path], Destination(tmp_path / "edit"))
    assert [task.run().warnings for task in batch.tasks] == [()] * 3
    assert (tmp_path / "edit" / "1.json").read_bytes() == pack.read(0)
    assert load_pack(tmp_path / "edit").rulebook == pack.rulebook


def test_other_rulebooks_get_their_own_place_and_no_file_from_outside(pack, tmp_path):
    save_rulebook(STUDIO, tmp_path / "rulebook.json")
    data = json.loads(pack.read(1)) | {"rulebook": "../rulebook.json"}
    pack.path_of(1).write_text(json.dumps(data), "utf-8")
    (pack.folder / "rules" / "pictures" / "geode.png").unlink()
    missing, outside = lacking_pictures(export_pack(pack, tmp_path / "a.zip"))
    assert "geode.png" in missing and "outside the pack" in outside
    zipped = load_pack(tmp_path / "a.zip")
    assert [row.state for row in read_rows(zipped)] == [State.FRESH] * 3
    assert not zipped.level(1).rulebook["egg"].pictures


def test_an_altered_rulebook_fails_the_zips_verification(pack, tmp_path):
    export_pack(pack, tmp_path / "a.zip")
    with (
        zipfile.ZipFile(tmp_path / "a.zip") as old,
        zipfile.ZipFile(tmp_path / "b.zip", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name) + b" " * name.endswith("rules/rulebook.json"))
    with pytest.raises(FileError, match=r"rulebook\.json: it was altered"):
        verify(load_pack(tmp_path / "b.zip"), plays=1)


def test_the_sample_of_format_2_opens_and_its_replays_follow_the_elements():
    path = DATA / "formats" / "export-2.zip"
    level = load_pack(path).level(0)
    assert level.rulebook["egg"].pictures == (MAGENTA,)
    with zipfile.ZipFile(path) as archive:
        (replay,) = json.loads(archive.read("replays/1.json"))
    assert len(replay["start"]["elements"]) == 4 > len(replay["steps"][-1]["end"]["elements"])
    assert trace(level, map(Swap.parse, replay["route"]))["steps"] == replay["steps"]


def test_the_report_explains_the_elements_in_use_and_names_stay_text(pack, tmp_path):
    change_element(pack.folder, "chain", name="<script>vine")
    write_reports(pack, [tmp_path / "a.html", tmp_path / "a.csv"])
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<h3>Geode</h3>" in page and "A piece that falls and can be swapped." in page
    assert "Sponge" not in page and "<script" not in page and "&lt;script&gt;vine" in page
    pictures = [base64.b64decode(part.partition('"')[0]) for part in page.split("base64,")[1:]]
    assert any(base64.b64encode(MAGENTA.data) in picture for picture in pictures)
    assert "all geodes" in (tmp_path / "a.csv").read_text("utf-8")
