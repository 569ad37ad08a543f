"""The conformance cases, and the rest of what a zip holds for a runtime's author."""

import ast
import json
import zipfile
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from random import Random

import jsonschema
import pytest

from tilewright.engine import Level, Swap
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.trace import Recording, trace
from tilewright.levels import level_file, load_pack, save
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file.data import rulebook_from_data
from tilewright.solver.campaign import verdict
from tilewright.solver.campaign.checksums import check_export
from tilewright.solver.campaign.export.archive import export_pack
from tilewright.solver.campaign.export.conformance import checks, elements, staging, suite
from tilewright.solver.campaign.export.conformance.search import Scene, search
from tilewright.solver.campaign.export.names import portable_names
from tilewright.solver.campaign.export.rules_page import rules_files
from tilewright.solver.watch import Cancelled, Watch

from support.oracle.runtime import divergence

ROOT = Path(__file__).parents[4]
LEVEL = Level(("?????",) * 5, 3)


def exported(folder, names=("1.json",), level=LEVEL):
    (folder / "pack").mkdir()
    for number, name in enumerate(names):
        save(replace(level, name=name, seed=number), folder / "pack" / name)
    assert export_pack(load_pack(folder / "pack"), folder / "pack.zip").written
    with zipfile.ZipFile(folder / "pack.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.all_cases
def test_a_classic_pack_has_a_case_in_format_1_for_each_rule(tmp_path):
    files = exported(tmp_path)
    manifest = json.loads(files["manifest.json"])
    assert manifest["export_format"] == 1
    assert "not_shown" not in manifest
    cases = {it["name"]: json.loads(files[it["case"]]) for it in manifest["conformance"]}
    assert len(cases) == sum(name.startswith("conformance/") for name in files) > 200
    assert {tuple(case) for case in cases.values()} == {
        ("name", "level", "seed", "route", "start", "steps")
    }
    assert {case["level"]["format"] for case in cases.values()} == {1}
    steps = [step for case in cases.values() for step in case["steps"]]
    outcomes = {"playing", "won", "lost", "stuck", "runaway", "queue_empty"}
    assert {step["outcome"] for step in steps} == outcomes
    assert any(step["reshuffled"] for step in steps)
    last = cases["classic: ending: won on the last move"]["steps"][-1]
    assert (last["outcome"], last["moves_left"]) == ("won", 0)
    for case in list(cases.values())[::12]:
        level = level_file.from_data(case["level"])
        assert divergence(level, case) is None, case["name"]
        again = trace(level, map(Swap.parse, case["route"]), case["seed"])
        assert again == {"start": case["start"], "steps": case["steps"]}


@pytest.mark.all_cases
def test_recording_can_be_cancelled_between_scenes():
    def cancel(fraction, _):
        if fraction:
            raise Cancelled

    part = suite._part("general", PRESETS["modern"], suite._general)
    with pytest.raises(Cancelled):
        list(suite._played(part, "cancelled", Watch(cancel)))
    assert len(suite._kept(part, "cancelled")) < len(list(part.scenes()))


def test_after_a_first_look_only_the_levels_that_changed_are_checked(tmp_path, monkeypatch):
    for name in ("1.json", "2.json"):
        save(replace(LEVEL, name=name), tmp_path / name)
    first, checked, check = export_pack(load_pack(tmp_path), None), [], verdict.problems_in
    monkeypatch.setattr(verdict, "problems_in", lambda it, w: checked.append(it.name) or check(it))
    save(Level(("RRR", "???", "???"), 3, name="a run"), tmp_path / "2.json")
    second = export_pack(load_pack(tmp_path), tmp_path / "pack.zip", after=first)
    assert (checked, second.written, second.blockers[0].file) == (["a run"], False, "2.json")


def test_an_element_is_staged_by_its_traits_whatever_it_is_called():
    it = replace(catalogue()["sponge"], id="con", name="")
    found = dict(search(next(elements.scenes(CLASSIC.with_elements(it), it))))
    assert all(found.values())
    played = found["element con: stops_beams"]
    case = json.loads(suite._case("", played).text)
    assert divergence(level_file.from_data(case["level"]), case) is None
    porous = CLASSIC.with_elements(replace(it, stops_beams=False))
    assert divergence(replace(played.level, rulebook=porous), case)


def test_the_cases_of_what_grows_back_tell_a_runtime_that_grows_it_otherwise():
    book = CLASSIC.with_elements(it := catalogue()["hedge"])
    (scene,) = (each for each in elements.scenes(book, it) if "grows back" in each.rules)
    found = {name.partition(": ")[2]: played for name, played in search(scene)}
    for rule, wrong in {"grows back": {"every": 9}, "grows back fully": {"regrows_to": 2}}.items():
        level, case = found[rule].level, json.loads(suite._case("", found[rule]).text)
        assert divergence(level, case) is None
        other = level.rulebook.with_elements(replace(it, **wrong))
        assert divergence(replace(level, rulebook=other), case)
    assert found["does not grow back once hit"]


def test_a_rule_that_no_game_shows_gets_no_case():
    rules = {"scores": checks.in_a_move(lambda it: it.end.score)}
    rules["has a seed of its own"] = checks.unlike(lambda it: replace(it, seed=it.seed + 1))
    scene = Scene("a move", lambda dice: staging.painted(dice, CLASSIC), rules, patience=2)
    assert [bool(played) for _, played in search(scene)] == [True, False]


def test_a_rulebook_adds_only_what_classic_does_not_cover():
    classic = set(suite._parts(CLASSIC, later=False))
    added = set(suite._parts(CLASSIC.with_elements(catalogue()["egg"]), later=True)) - classic
    assert {"element egg", "later"} <= {part.sort for part in added}
    assert not {"element crate", "general"} & {part.sort for part in added}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rulebook_in_the_zip_says_all_of_its_rules(preset):
    book = PRESETS[preset]
    level = staging.painted(Random(0), book)
    paths, files = rules_files(book, [level], 1)
    data = json.loads(files[paths["rulebook"]])
    assert rulebook_from_data(data) == replace(book, preset="classic")
    assert (data["scoring"]["most"], "preset" in data) == (book.scoring.most, False)
    assert {f"sprites/elements/{it.id}-{it.hits}.svg" for it in book if not it.by_kind} <= {*files}
    page = files[paths["page"]].decode().lower()
    assert all(it.called().lower() in page for it in (*book, *book.charges.values()))


@pytest.mark.parametrize("preset", ["classic", "modern"])
def test_every_file_fits_its_schema(preset, tmp_path):
    files = exported(tmp_path, level=LEVEL.under(PRESETS[preset]))
    sorts = {"levels/pack": "pack", "levels/rules/": "rulebook", "rules/": "rulebook"}
    sorts |= {"levels/": "level", "conformance/": "case"}
    sorts |= {it: it for it in ("manifest", "replays", "events", "hash-vectors")}
    for name in (it for it in files if it.endswith(".json") and not it.startswith("schema/")):
        sort = next(sort for start, sort in sorts.items() if name.startswith(start))
        schema = json.loads(files[f"schema/{sort}.schema.json"])
        jsonschema.Draft202012Validator(schema).validate(json.loads(files[name]))


def test_events_tell_a_wave_step_by_step(cli, tmp_path):
    level = Level(("RRORY", "GBRGB", "1YGBO"), 5)
    save(level, tmp_path / "level.json")
    told = json.loads(cli("trace", tmp_path / "level.json", "--route", "r1c3-r2c3", "--events").out)
    wave = told["events"]["steps"][0]["waves"][0]
    row = ["r1c1", "r1c2", "r1c3", "r1c4"]
    assert wave["earned"] == [{"charge": "row_beam", "keeper": "r1c3", "shape": row}]
    assert (wave["matched"], wave["cleared"]) == (row, ["r1c1", "r1c2", "r1c4"])
    assert (wave["after_clear"][0], wave["points"]) == ("__R_Y", 3 * 20 + 60)
    assert told["steps"] == Recording(level, 0, [Swap.parse("r1c3-r2c3")]).trace()["steps"]


@pytest.mark.parametrize(
    ("names", "mended"),
    [
        (
            ["CON.json", "nul .a.json", "console.json"],
            ["CON_.json", "nul_ .a.json", "console.json"],
        ),
        (["a:b.json", "a_b.json", 'a"b.json'], ["a_b-2.json", "a_b.json", "a_b-3.json"]),
        (["a.json", "A.json", "a-2.json"], ["a.json", "A-3.json", "a-2.json"]),
        (["\u00e9.json", "e\u0301.json"], ["\u00e9.json", "e\u0301-2.json"]),
    ],
)
def test_names_are_mended_only_where_they_must_be(names, mended):
    assert portable_names(names) == mended


@pytest.mark.skipif("sys.platform != 'linux'", reason="the pack itself needs such names")
def test_a_zip_unpacks_on_windows_and_opens_in_the_same_order(tmp_path):
    files = exported(tmp_path, ["A.json", "a.json", "CON.json", "lpt1.x.json", "why?.json"])
    assert len({name.lower() for name in files}) == len(files)
    assert not any(PureWindowsPath(name).is_reserved() or "?" in name for name in files)
    check_export(tmp_path / "pack.zip")
    given, opened = load_pack(tmp_path / "pack"), load_pack(tmp_path / "pack.zip")
    assert [opened.level(it) for it in range(5)] == [given.level(it) for it in range(5)]
    listed = json.loads(files["manifest.json"])["levels"]
    assert listed[2]["renamed_from"] == "CON.json"


def test_each_bug_of_the_benchmark_can_still_be_planted(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.conformance import BUGS, ORACLE

    bugs = [bug for each in BUGS.values() for bug in each]
    assert len(bugs) >= 40
    for bug in bugs:
        source = (ORACLE / f"{bug.module}.py").read_text("utf-8")
        assert bug.planted_in(source) != source
        ast.parse(bug.planted_in(source))
