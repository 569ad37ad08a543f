"""Input past a stated limit is refused with that limit, and not entry by entry."""

import json
from pathlib import Path

import pytest

from tilewright.levels import FileError, Input, load, load_rulebook
from tilewright.levels.converting import convert
from tilewright.levels.errors import Problem
from tilewright.levels.formats import WRITABLE, read_file
from tilewright.levels.formats.mapping import Survey, as_format, load_mapping, parse_mapping
from tilewright.levels.level_file import from_data
from tilewright.levels.rulebook_file import picture_faults, rulebook_from_data

MAPPINGS = Path(__file__).parents[1] / "data" / "mappings"
LEVEL = {"format": 2, "board": ["???"] * 3, "moves": 5}
MANY = [f"k{number}" for number in range(400_000)]


def problems(read, *given):
    with pytest.raises(FileError) as caught:
        read(*given)
    return list(map(str, caught.value.problems))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("place", "entry", "limit"),
    [("palette", {}, 26), ("refill.weights", 1, 26), ("refill.queues", "R", 16)],
)
def test_a_levels_huge_table_is_one_problem(version, place, entry, limit):
    value = dict.fromkeys(MANY, entry)
    for key in reversed(place.split(".")):
        value = {key: value}
    assert problems(from_data, LEVEL | {"format": version} | value) == [
        f"{place}: has 400,000 entries: the limit is {limit}"
    ]


def test_a_palette_may_have_every_letter():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    level = from_data(LEVEL | {"palette": {it: {"name": it * 1000} for it in letters}})
    assert "".join(level.palette) == letters


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ({"kinds": {it: {} for it in MANY[:27]}}, "kinds: has 27 entries: the limit is 26"),
        (
            {"elements": [{"id": "crate", "hurt_by": ["blast"] * 101}]},
            "elements.crate.hurt_by: has 101 entries: the limit is 100",
        ),
        (
            {"elements": [{"id": "crate", "pictures": ["a.png"] * 101}]},
            "elements.crate.pictures: has 101 entries: the limit is 100",
        ),
        (
            {"charges": {"row_beam": {"name": "x" * 301}}},
            "charges.row_beam.name: has 301 characters: the limit is 300",
        ),
    ],
)
def test_a_rulebooks_lists_and_words_are_limited(part, said):
    assert problems(rulebook_from_data, {"format": 1} | part) == [said]


def test_a_steps_bright_cells_are_limited():
    step = {"action": "r1c1-r1c2", "bright": ["r1c1:r3c3 " * 114]}
    assert problems(from_data, LEVEL | {"tutorial": [step]}) == [
        "tutorial[#1].bright: names too many cells: the limit is 1,024"
    ]


def test_a_name_too_long_for_the_disk_is_a_problem_like_any_other(tmp_path):
    (level := tmp_path / "a.json").write_text(json.dumps(LEVEL | {"rulebook": "x" * 300 + ".json"}))
    assert problems(load, level)[0].startswith("rulebook 'xxx")
    crate = {"id": "crate", "pictures": ["ж" * 200 + ".png"]}
    (book := tmp_path / "b.json").write_text(json.dumps({"format": 1, "elements": [crate]}))
    assert [it.key for it in picture_faults(load_rulebook(book))] == ["crate"]


def test_a_message_keeps_both_ends_of_a_cause_that_repeats_the_file():
    said = str(Problem("swaps", f"{'x' * 10**6!r} is not a swap"))
    assert said.startswith("swaps: 'xx") and said.endswith("x' is not a swap") and len(said) < 500


def test_a_mappings_meanings_are_limited():
    data = json.loads((MAPPINGS / "attributes.mapping.json").read_bytes())
    data["goals"][0]["codes"]["red"] = "red " * 76
    assert problems(parse_mapping, json.dumps(data).encode(), "m") == [
        "goals[#1].codes.red: has 304 characters: the limit is 300"
    ]


def test_a_studios_file_lists_a_limited_number_of_goals():
    text = (MAPPINGS / "unity.asset").read_text("utf-8")
    text = text.replace("  music:", "  - {tile: 1, amount: 0}\n" * 500 + "  music:")
    read = as_format(load_mapping(MAPPINGS / "unity.mapping.json")).read
    assert problems(read, Input(text.encode(), "a.asset")) == [
        "MonoBehaviour.goals: has 501 goals: the limit is 500"
    ]


def test_yaml_that_opens_with_an_anchor_is_refused_for_its_alias():
    file = Input(b"a: &a [1, 1]\nb: &b [*a, *a]\n", "a.yaml")
    assert problems(Survey, [file]) == [
        "line 2: an alias (*name) cannot be written back; spell its value out"
    ]


def test_what_a_level_lost_is_named_once():
    assert from_data(LEVEL | {"lost": ["a frog", "ice", "a frog"]}).lost == ("a frog", "ice")


@pytest.mark.parametrize("key", ["tmx", "tmj"])
def test_an_export_imports_again_or_warns(tmp_path, key):
    def keeping(letters):
        return from_data(LEVEL | {"foreign": {"studio": {"notes": "x" * letters}}}, "level")

    to, target = WRITABLE[key], tmp_path / f"level.{key}"
    (warning,) = convert(keeping(2**20), to, target, "level").warnings
    assert "over 1 MB, too large to import again" in warning and "`foreign`" in warning
    assert "1 MB" in problems(read_file, target)[0]
    target = target.with_stem("smaller")
    assert not convert(level := keeping(2**20 - 20_000), to, target, "level").warnings
    assert read_file(target)[0].level.foreign == level.foreign
