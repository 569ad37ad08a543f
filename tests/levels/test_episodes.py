import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from tilewright.engine.level import Level
from tilewright.levels import load, load_pack, save, save_pack
from tilewright.levels.errors import NewerVersion
from tilewright.levels.pack import Budgets, Entry, Episode, Pack, TargetCurve, arranging, dumps
from tilewright.levels.pack.parts import Defaults
from tilewright.levels.pack.releases import change_since, fingerprint
from tilewright.levels.pack.studio_fields import FieldType, StudioField, field_faults
from tilewright.levels.pack.tiers import Tier, TierTargets
from tilewright.levels.paths import free_path

from support.files import DATA, refusal

LEVEL = Level(("????",) * 4, 9)
SPRING = Episode("Spring", pattern=(Tier.NORMAL, Tier.NORMAL, Tier.HARD))
SUMMER = Episode("Summer", TargetCurve(0.9, 0.5, 0), 5, budgets=Budgets(25, 35))


def seasons(folder, spring="abcd", summer="ef"):
    folder.mkdir(exist_ok=True)
    entries = [Entry(f"{it}.json", episode="Spring") for it in spring]
    entries += [Entry(f"{it}.json", episode="Summer") for it in summer]
    for entry in entries:
        save(LEVEL, folder / entry.file)
    save_pack(Pack(folder, "Seasons", tuple(entries), episodes=(SPRING, SUMMER)))
    return load_pack(folder)


def targets(pack):
    return {entry.file: pack.target_of(index) for index, entry in enumerate(pack.entries)}


def order(pack):
    return "".join(entry.file[0] for entry in pack.entries)


def add(folder, title, before="", episode=""):
    save(LEVEL, path := free_path(folder, title, unique=True))
    save_pack(arranging.placed(load_pack(folder), [path.name], before, episode).as_listed())
    return path.name


def test_an_episode_follows_its_pattern_or_its_curve(tmp_path):
    pack = replace(seasons(tmp_path, summer="efghijk"), budgets=Budgets(20, 30))
    assert list(targets(pack).values()) == [0.7, 0.7, 0.45, 0.7, 0.9, 0.8, 0.7, 0.6, 0.5, 0.5, 0.5]
    assert [pack.slot_of(index).budgets for index in (3, 4)] == [(20, 30), (25, 35)]
    pack = arranging.marked(
        replace(pack, tier_targets=TierTargets(hard=0.4)), {"e.json"}, tier=Tier.HARD
    )
    assert [pack.target_of(index) for index in (2, 4)] == [0.4, 0.4]


def test_appending_a_level_or_an_episode_moves_no_other_target(tmp_path):
    before = targets(seasons(tmp_path))
    add(tmp_path, "x", episode="Spring")
    add(tmp_path, "y")
    save_pack(arranging.with_episode(load_pack(tmp_path), replace(SUMMER, name="Autumn")))
    add(tmp_path, "z")
    save(LEVEL, tmp_path / "unlisted.json")
    after = load_pack(tmp_path)
    assert order(after) == "abcdxefyzu"
    assert [len(span) for span in after.spans.values()] == [5, 3, 2]
    assert before.items() < targets(after).items()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(("before", "merged"), [("", "abcdefnll"), ("b.json", "allbcdefn")])
def test_two_people_each_add_a_level_and_merge(tmp_path, before, merged):
    def git(*words):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *words], cwd=tmp_path, check=True, capture_output=True)

    def commit():
        git("add", "-A")
        git("commit", "-m", "Add")

    seasons(tmp_path)
    add(tmp_path, "new")
    git("init", "-b", "ours")
    commit()
    git("branch", "theirs")
    for branch in ("ours", "theirs"):
        git("checkout", branch)
        add(tmp_path, "Level 8", before)
        commit()
    git("merge", "ours", "-m", "Merge")
    pack = load_pack(tmp_path)
    assert (order(pack), pack.unlisted, pack.missing) == (merged, set(), set())


def test_a_stray_is_not_listed_by_the_weeks_work(tmp_path):
    seasons(tmp_path)
    save(LEVEL, tmp_path / "stray.json")
    save_pack(arranging.with_episode(load_pack(tmp_path), Episode("Autumn")).as_listed())
    save_pack(arranging.shifted_episode(load_pack(tmp_path), "Autumn", -1).as_listed())
    add(tmp_path, "x")
    assert (order(pack := load_pack(tmp_path)), pack.strays) == ("abcdefxs", {"stray.json"})


def test_a_level_stays_last_when_another_branch_has_listed_tied_notes(tmp_path):
    seasons(tmp_path, summer="")
    for name, position in zip("efgh", (1, 1, 2, 2), strict=True):
        save(LEVEL, tmp_path / f"{name}.json")
        note = {"format": 1, "episode": "Summer", "position": position}
        (tmp_path / f"{name}.json.place").write_text(json.dumps(note))
    listed = dumps(load_pack(tmp_path))
    add(tmp_path, "a new one")
    (tmp_path / "pack.json").write_text(listed)
    assert order(load_pack(tmp_path)) == "abcdefgha"


def test_a_manifest_that_lists_nothing_loses_no_level_to_episodes(tmp_path):
    save(LEVEL, tmp_path / "a.json")
    (tmp_path / "pack.json").write_text('{"format": 1, "curve": {"start": 0.9, "end": 0.5}}')
    pack = load_pack(tmp_path)
    assert arranging.next_episode(pack) == Episode("Episode 2", pack.curve, 15)
    assert order(arranging.in_episodes(pack).as_listed()) == "a"


def test_any_order_and_mark_survives_saving(tmp_path):
    seasons(tmp_path)
    x, y = add(tmp_path, "x", "a.json"), add(tmp_path, "y", "a.json")
    manifest = (tmp_path / "pack.json").read_bytes()
    save_pack(pack := arranging.marked(load_pack(tmp_path), {x}, target=0.2))
    assert (load_pack(tmp_path), (tmp_path / "pack.json").read_bytes()) == (pack, manifest)
    save_pack(pack := arranging.placed(pack, [y], before=x))
    assert order(pack) == "yxabcdef" and load_pack(tmp_path) == pack
    assert not list(tmp_path.glob("*.place"))


def test_a_stored_note_places_its_level(tmp_path):
    seasons(tmp_path)
    save(LEVEL, tmp_path / "level.json")
    note = shutil.copyfile(DATA / "formats" / "level.json.place", tmp_path / "level.json.place")
    assert load_pack(tmp_path).entries[1] == Entry("level.json", episode="Spring", tier=Tier.HARD)
    note.write_text('{"format": 1, "episode": "Gone", "position": 1}')
    assert load_pack(tmp_path).strays == {"level.json"}
    save_pack(load_pack(tmp_path).as_listed())
    assert note.exists()
    note.write_text('{"format": 2}')
    with pytest.raises(NewerVersion):
        load_pack(tmp_path)


@pytest.mark.parametrize("size", [1, 7, 15, 99])
def test_dividing_a_pack_changes_no_target(tmp_path, size):
    entries = tuple(Entry(f"{number}.json") for number in range(40))
    flat = Pack(tmp_path, "", entries, TargetCurve(0.9, 0.4, 5, 0.06))
    patterned = replace(flat, episodes=(SPRING,))
    for pack in (flat, patterned):
        parts = arranging.divided(pack, dict.fromkeys(range(size, 40, size), ""))
        assert len(parts.episodes) == -(-40 // size)
        assert targets(parts) == pytest.approx(targets(pack), abs=0.0005)
        overridden = any(entry.target for entry in parts.entries)
        assert overridden == (pack is flat and size in (1, 7))  # the breathers fall out of step


def test_episodes_are_renamed_moved_and_joined(tmp_path):
    pack = arranging.with_episode(seasons(tmp_path), replace(SPRING, name="May"), "Spring")
    assert dict(pack.spans) == {"May": range(4), "Summer": range(4, 6)}
    assert order(arranging.shifted_episode(pack, "Summer", -1)) == "efabcd"
    assert dict(arranging.without_episode(pack, "Summer").spans) == {"May": range(6)}
    with pytest.raises(ValueError, match="already an episode called 'Summer'"):
        arranging.with_episode(pack, SUMMER, "May")


def test_a_program_that_knows_no_episodes_can_append_a_level(tmp_path):
    pack = seasons(tmp_path)
    assert replace(pack, entries=(*pack.entries, Entry("g.json"))).entries[-1].episode == "Summer"


def test_the_stored_manifest_holds_all_that_came_with_its_format(tmp_path):
    text = (DATA / "formats" / "pack-2-episodes.json").read_text(encoding="utf-8")
    (tmp_path / "pack.json").write_text(text)
    pack = load_pack(tmp_path)
    assert pack.episodes == (SPRING, SUMMER)
    assert (pack.budgets, pack.tier_targets.hard) == ((20, 30), 0.4)
    assert pack.defaults == Defaults(9, 9, "ROYGB", 25, budget_locked=True)
    assert pack.fields == (StudioField("music", FieldType.CHOICE, ("calm", "tense"), "calm"),)
    assert pack.entries[1] == Entry("b.json", episode="Spring", tier=Tier.VERY_HARD, released="0-0")
    assert json.loads(dumps(pack)) == json.loads(text)


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"budgets": [30, 20]}, "budgets: the fewest moves come first, like [20, 30]"),
        ({"episodes": [{"name": "A"}, {"name": "A"}]}, "episodes[#2]: there are two episodes"),
        ({"episodes": [{"name": "A"}], "levels": ["a.json"]}, "lists each level in its episode"),
        ({"episodes": [{"name": "A", "pattern": ["hrad"]}]}, "episodes[#1].pattern[#1]: 'hrad'"),
        (
            {"episodes": [{"name": "A", "pattern": ["hard"], "curve": {"start": 1, "end": 1}}]},
            "both a curve and a pattern",
        ),
        (
            {"episodes": [{"name": name, "levels": ["a.json"]} for name in "AB"]},
            "episodes[#2].levels[#1]: 'a.json' is listed twice",
        ),
        ({"defaults": {"kinds": "RRG"}}, "defaults.kinds: give 3 to 8 different capitals"),
        ({"fields": [{"name": "a", "type": "choice"}]}, "fields[#1]: a choice needs its choices"),
        ({"fields": [{"name": "a", "type": "number", "default": "x"}]}, "'x' is not a number"),
    ],
)
def test_a_faulty_plan_is_named(tmp_path, given, told):
    (tmp_path / "pack.json").write_text(json.dumps({"format": 2} | given))
    assert told in str(refusal(load_pack, tmp_path))


def test_a_change_since_release_is_told_by_its_sort():
    mark = fingerprint(LEVEL)
    assert change_since(mark, replace(LEVEL, budget_locked=True, target=0.5)) == ""
    assert "plays the same" in change_since(mark, replace(LEVEL, name="New"))
    assert "plays differently" in change_since(mark, LEVEL.with_budget(10))


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("level-1", "f391205b73aeb1f6bd11cce2-ad6d0f32"),
        ("level-2", "a6158478c3247b601b82c8b9-39423848"),
        ("level-2-flow", "675c6fb29839b8fbc9354903-75c15ff3"),
    ],
)
def test_the_marks_that_manifests_hold_still_fit_their_levels(name, mark):
    assert change_since(mark, load(DATA / "formats" / f"{name}.json")) == ""


def test_a_field_reads_what_is_typed_and_names_what_it_cannot_hold():
    coins, boss = StudioField("coins", FieldType.NUMBER), StudioField("boss", FieldType.FLAG)
    music = StudioField("music", FieldType.CHOICE, ("Calm", "Tense"))
    assert (coins.read("1200"), boss.read("Yes"), music.read("calm")) == (1200, True, "Calm")
    level = replace(LEVEL, fields={"coins": True, "music": "Loud", "hat": 1, "boss": False})
    assert [fault.split(":")[0] for fault in field_faults(level, [coins, boss, music])] == [
        "coins",
        "music",
        "the pack defines no field called 'hat'",
    ]
