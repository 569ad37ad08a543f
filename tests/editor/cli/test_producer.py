"""Budgets that the designer owns, the one verdict, episodes and release marks."""

import csv
import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from tilewright.editor.frame.documents.census import Census
from tilewright.editor.frame.documents.refitting import plan_files
from tilewright.levels import FileError, load, load_pack, save, save_pack
from tilewright.levels.pack import Budgets
from tilewright.levels.pack.studio_fields import FieldType, StudioField
from tilewright.solver.campaign import certify as certifying
from tilewright.solver.campaign.rows import read_rows
from tilewright.solver.watch import Watch

from support.files import DATA
from support.packs import STANDING_RUN, contents, edit_level, quick_level, quick_pack
from support.studio import change_element, studio_pack


@pytest.fixture
def stored(tmp_path):
    """A pack that the first release wrote."""
    return lambda name: shutil.copytree(DATA / "certify" / name, tmp_path / name)


def concerns(done):
    return [[flag["concern"] for flag in one["flags"]] for one in done.line["results"]]


def budgets(pack):
    return [pack.level(index).budget for index in range(len(pack.entries))]


def free_budgets(cli, pack):
    return [
        one["moves"] for one in cli("certify", pack.folder, "--dry-run", "--json").line["results"]
    ]


def test_a_dry_run_tells_what_certifying_then_writes(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack")
    before, told = contents(pack.folder), cli("certify", pack.folder, "--dry-run", "--json").line
    assert (contents(pack.folder), told["written"]) == (before, False)
    assert cli("certify", pack.folder, "--json").line == told | {"written": True}
    assert [(one["old_budget"], one["moves"]) for one in told["results"]] == [
        (9, it) for it in budgets(pack)
    ]


def test_a_range_and_a_lock_hold_and_what_misses_is_said(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", plays=400)
    free = free_budgets(cli, pack)
    save_pack(replace(pack, budgets=Budgets(free[1], free[1] + 1)))
    edit_level(pack.path_of(2), moves=free[2] + 12, budget_locked=True)
    done = cli("certify", pack.folder, "--json")
    assert budgets(pack) == [min(max(free[0], free[1]), free[1] + 1), free[1], free[2] + 12]
    assert (done.status, concerns(done)[1], concerns(done)[2][0]) == (0, [], "off target")
    remedy = done.line["results"][2]["remedy"]
    assert f"{free[2]} moves would give" in remedy and " gives " in remedy
    assert cli("certify", pack.folder, "--json").line["certified"] == 0


def test_keeping_budgets_changes_none_and_a_later_range_is_then_met(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", 1, budgets=Budgets(12, 14))
    done = cli("certify", pack.folder, "--keep-budgets", "--json")
    assert (budgets(pack), pack.level(0).certificate.budget) == ([9], 9)
    assert "out of range" in concerns(done)[0]
    assert "out of range" not in concerns(cli("certify", pack.folder, "--json"))[0]
    assert budgets(pack)[0] in (12, 13, 14)


def test_a_timed_level_gets_the_seconds_that_the_ranges_moves_take(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", 1, budgets=Budgets(60, 70))
    edit_level(pack.path_of(0), moves=None, seconds=9)
    cli("certify", pack.folder)
    assert pack.level(0).moves_in(budgets(pack)[0]) == 60


def test_balance_measures_a_locked_budget_and_keeps_it(cli, tmp_path):
    save(replace(quick_level(), budget_locked=True), path := tmp_path / "a.json")
    assert (
        "9 moves (locked)" in cli("balance", path, "--target", 0.99, "--plays", 50, "--write").out
    )
    assert (load(path).moves, load(path).certificate.budget) == (9, 9)


def test_every_command_gives_the_same_flags(cli, stored, tmp_path):
    folder = stored("coarse")
    save(replace(quick_level(), board=STANDING_RUN), folder / "b.json")
    expected = [["off target"], ["uncertified", "broken"]]
    assert concerns(cli("certify", folder, "--json")) == expected
    assert concerns(cli("verify", folder, "--json")) == expected
    exported = cli("export", folder, "-o", tmp_path / "a.zip", "--json").line
    told = [(one["file"], one["concern"]) for one in exported["warnings"] + exported["blockers"]]
    assert told == [("a.json", "off target"), ("b.json", "uncertified"), ("b.json", "broken")]
    cli("report", folder, "-o", tmp_path / "a.csv")
    first, second = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert first["findings"].startswith("off target: ")
    assert second["findings"].startswith("uncertified: ") and "; broken: " in second["findings"]


@pytest.mark.parametrize(
    ("name", "stray", "status"),
    [("conflicted-copy", "b_BACKUP_123.json", 0), ("renamed", "boss.json", 1)],
)
def test_a_stray_file_is_named_and_moves_no_listed_budget(
    cli, stored, tmp_path, name, stray, status
):
    folder = stored(name)
    before = contents(folder)
    done = cli("certify", folder)
    assert (done.status, f"{stray}: unlisted" in done.out) == (status, True)
    changed = {file for file, data in contents(folder).items() if data != before[file]}
    assert changed == ({stray} if name == "conflicted-copy" else set())
    edit_level(folder / "e.json", certificate=None, moves=1)
    cli("certify", folder)
    assert load(folder / "e.json").certificate.target == 0.5  # the end of the curve, as if alone


def test_levels_that_were_certified_beside_an_unlisted_one_stay_fresh(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", 4)
    cli("certify", pack.folder)
    save_pack(replace(pack, entries=pack.entries[:3]))
    assert [load_pack(pack.folder).target_of(index) for index in range(4)] == [0.8, 0.7, 0.6, 0.5]
    assert cli("certify", pack.folder, "--json").line["kept"] == 4
    save(quick_level(40), pack.folder / "5.json")
    verdicts = [one["verdict"] for one in cli("certify", pack.folder, "--json").line["results"]]
    assert verdicts[:3] == ["kept"] * 3
    assert cli("export", pack.folder, "-o", tmp_path / "a.zip").status == 0
    assert cli("export", tmp_path / "a.zip", "-o", tmp_path / "b.zip").status == 0


def test_appending_an_episode_plays_only_its_levels(cli, tmp_path, monkeypatch):
    pack = quick_pack(tmp_path / "pack", 4)
    cli("certify", pack.folder)
    before, played, measure = contents(pack.folder), [], certifying.measure
    monkeypatch.setattr(
        certifying,
        "measure",
        lambda task, *rest: played.append(task.target) or measure(task, *rest),
    )
    for name in "yx":
        save(quick_level(25), pack.folder / f"{name}.json")
    told = cli(
        "episode", pack.folder, "Summer", "y.json", "x.json", "--pattern", "easy,hard", "--json"
    )
    assert [(it["name"], it["first"], it["count"]) for it in told.line["episodes"]] == [
        ("Episode 1", 1, 4),
        ("Summer", 5, 2),
    ]
    results = cli("certify", pack.folder, "--threads", 1, "--json").line["results"]
    assert played == [0.85, 0.45]
    assert [(it["file"], it["tier"]) for it in results[4:]] == [
        ("y.json", "easy"),
        ("x.json", "hard"),
    ]
    del before["pack.json"]
    assert before.items() < contents(pack.folder).items()


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["A", "--pattern", "hrad"], "'hrad' is not a tier"),
        (["A", "--budgets", "30-20"], "budgets rise"),
        (["A", "--curve", "90%"], "is not two numbers"),
        (["A", "nothing.json"], "no level of the pack"),
        (["A", "--begin", 9], "no episode can begin at level 9"),
        (["--budgets", "20-30"], "name the episode"),
    ],
)
def test_a_slip_in_an_episode_changes_nothing(cli, tmp_path, words, told):
    pack = quick_pack(tmp_path / "pack")
    before, done = contents(pack.folder), cli("episode", pack.folder, *words)
    assert (done.status, told in done.err, contents(pack.folder)) == (2, True, before)


def test_nothing_rewrites_a_released_level_and_a_change_is_called_out(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", 2, plays=300, tolerance=0.08)
    cli("certify", pack.folder)
    edit_level(pack.path_of(1), certificate=None)
    assert cli("release", pack.folder, "--json").line["levels"] == ["1.json", "2.json"]
    earlier, before = shutil.copytree(pack.folder, tmp_path / "earlier"), contents(pack.folder)
    assert cli("certify", pack.folder, "--all", "--fit").out.endswith("2 released\n")
    for command in (
        ["balance", pack.path_of(0), "--target", 0.2, "--write"],
        ["analyse", pack.path_of(0), "--plays", 40, "--bot", "greedy", "--write-stars"],
        ["adopt", pack.path_of(0), "--kit", "cookie-crunch", "--write"],
        ["import", earlier / "1.json", "-o", pack.folder, "--overwrite"],
    ):
        done = cli(*command)
        assert (done.status, "marked as released" in done.err) == (2, True)
    assert contents(pack.folder) == before
    assert cli("verify", pack.folder).status == 0

    edit_level(pack.path_of(0), name="Renamed")
    done = cli("verify", pack.folder, "--json")
    assert (done.status, concerns(done)) == (1, [["changed since release"], []])
    assert cli("release", pack.folder, "--json").line["changed"] == ["1.json"]
    assert cli("verify", pack.folder).status == 1
    cli("release", pack.folder, "1.json", "--undo")
    (change,) = cli("diff", earlier, pack.folder, "--json").line["changes"]
    assert change["released"] and change["edits"][0].startswith("changed since release")


def test_a_released_level_is_held_to_no_target_but_to_its_number_and_fields(cli, tmp_path):
    coins = StudioField("coins", FieldType.NUMBER, default=10)
    pack = quick_pack(tmp_path / "pack", 2, fields=(coins,))
    edit_level(pack.path_of(0), fields={"coins": 500})
    assert "--fit or --all" not in cli("certify", pack.folder, "--keep-budgets").out
    assert "Fresh but off target: 2. --fit or --all" in cli("certify", pack.folder).out
    cli("release", pack.folder)
    assert cli("verify", pack.folder, "--plays", 200).status == 0
    earlier, pack = shutil.copytree(pack.folder, tmp_path / "earlier"), load_pack(pack.folder)
    save_pack(replace(pack, entries=pack.entries[::-1], fields=(replace(coins, name="reward"),)))
    assert concerns(cli("certify", pack.folder, "--json")) == [[], ["field"]]
    first, _ = cli("diff", earlier, pack.folder, "--json").line["changes"]
    told = [edit.partition(": ")[2] for edit in first["edits"][:2]]
    assert told == ["its fields export differently", "it shipped as level 2"]


def test_a_released_level_with_a_rulebook_is_the_same_in_its_zip_and_stops_a_refit(cli, tmp_path):
    pack = studio_pack(tmp_path.resolve() / "caves")
    cli("release", pack.folder)
    assert cli("export", pack.folder, "-o", tmp_path / "a.zip", "--json").line["warnings"] == []
    assert [row.state for row in read_rows(load_pack(tmp_path / "a.zip"))] == ["released"] * 3
    weaker = pack.rulebook.with_elements(replace(pack.rulebook["chain"], hits=1))
    with pytest.raises(FileError, match=r"2\.json: this would rewrite it"):
        plan_files(Census(), [pack.folder], pack.rulebook, weaker, {}, (), Watch())
    change_element(pack.folder, "egg", falls=False)
    assert [bool(row.change) for row in read_rows(load_pack(pack.folder))] == [True, False, False]


def test_episodes_and_fields_reach_the_export_and_the_reports(cli, tmp_path):
    fields = (
        StudioField("=music", FieldType.CHOICE, ("calm", "<b>"), "calm"),
        StudioField("coins", FieldType.NUMBER),
    )
    pack = quick_pack(tmp_path / "pack", 2, fields=fields)
    edit_level(pack.path_of(1), fields={"=music": "<b>", "coins": 5})
    cli("episode", pack.folder, "<i>Boss", "--begin", 2, "--pattern", "very hard")
    cli("export", pack.folder, "-o", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
    assert manifest["episodes"][1] == {"name": "<i>Boss", "first": 2, "count": 1}
    assert [one["fields"] for one in manifest["levels"]] == [
        {"=music": "calm", "coins": None},
        {"=music": "<b>", "coins": 5},
    ]
    assert load_pack(tmp_path / "a.zip").episodes == load_pack(pack.folder).episodes
    for _ in range(2):  # an earlier report is known as one, and replaced
        assert (
            cli("report", pack.folder, "-o", tmp_path / "a.csv", "-o", tmp_path / "a.html").status
            == 0
        )
    _, line = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [line[key] for key in ("episode", "tier", "field: =music", "field: coins")] == [
        "<i>Boss",
        "very hard",
        "<b>",
        "5",
    ]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "&lt;i&gt;Boss" in page and "=music: &lt;b&gt; · coins: 5" in page
    edit_level(pack.path_of(0), fields={"coins": "many"})
    assert "field" in concerns(cli("certify", pack.folder, "--json"))[0]
