import json
import re
import shutil
from dataclasses import replace

import pytest

from tilewright.engine import PRESETS, Cell, Level, Objective, Placed, Refill, place
from tilewright.levels import load, load_pack, save, save_rulebook, templates
from tilewright.levels.catalogue import catalogue

from support.files import FULL
from support.orchard import BOX, ORCHARD, orchard_pack


@pytest.fixture
def pack(tmp_path):
    return orchard_pack(tmp_path / "pack", levels=2)


def test_it_lists_each_element_with_the_levels_that_use_it(cli, pack):
    save(FULL, pack / "3.json")  # classic, so its crates are not the pack's barrels
    (pack / "4.json").write_bytes(b"{")
    (pack / "rules" / "pictures" / "apple.png").unlink()
    for given in (pack, pack / "rules" / "rulebook.json", shutil.make_archive(pack, "zip", pack)):
        done = cli("elements", given, "--json")
        used = {each["id"]: each["levels"] for each in done.line["elements"]}
        assert used["box"] == used["crate"] == ["1.json", "2.json"]
        assert (used["seeder"], used["moss"], done.line["unread"]) == ([], ["3.json"], ["4.json"])
        assert "the picture of apple, pictures/apple.png" in done.err
    assert "apple box (box), in 1 level: 1.json" in cli("elements", pack / "1.json").out


def test_with_no_pack_it_lists_the_templates(cli):
    lines = cli("elements", "--json").lines
    assert [line["template"] for line in lines] == [each.name for each in templates()]
    assert "Colour box\n  colour box (colour_box)\n" in cli("elements").out


def test_add_brings_a_template_once_with_all_that_it_needs(cli, tmp_path):
    flags = "--add", "chest AND key", "--add", "colour_box", "--add", "crate", "--json"
    assert set(cli("elements", tmp_path, *flags).line["added"]) == {"chest", "key", "colour_box"}
    assert load_pack(tmp_path).rulebook["chest"] == catalogue()["chest"]
    assert cli("elements", tmp_path, *flags).line["added"] == []


def test_add_replaces_nothing(cli, pack):
    save_rulebook(
        ORCHARD.with_elements(replace(BOX, id="egg")), file := pack / "rules/rulebook.json"
    )
    before = file.read_bytes()
    for args, said in (
        ((pack, "--add", "sponge", "--add", "egg"), "elements.egg"),
        ((pack, "--add", "spunge"), "did you mean 'Sponge'?"),
        (("--add", "sponge"), "name the pack"),
        ((shutil.make_archive(pack, "zip", pack), "--add", "sponge"), "a pack's folder"),
    ):
        done = cli("elements", *args)
        assert done.status == 2 and said in done.err
    assert file.read_bytes() == before


def test_the_rulebooks_schema_is_printed(cli):
    assert cli("schema", "--rulebook", "--json").line["title"] == "Tilewright rulebook"


def test_a_rulebook_in_place_of_a_level_is_named_for_what_it_is(cli, pack):
    assert "this is a rulebook" in cli("simulate", pack / "rules" / "rulebook.json").err


def test_writing_a_budget_keeps_the_level_on_its_packs_rulebook(cli, pack):
    done = cli("balance", pack / "1.json", "--target", 0.5, "--plays", 40, "--write", "--json")
    assert load(pack / "1.json").certificate.budget == done.line["moves"]
    assert json.loads((pack / "1.json").read_bytes())["rulebook"] == "rules/rulebook.json"


def test_trace_tells_what_becomes_of_the_elements(cli, tmp_path):
    refill = Refill({0: "G", 1: "B", 2: "Y"}, "stop")
    level = Level(("RRGR", "?BYB", "GYBG"), 5, kinds="RGBY", refill=refill, rulebook=catalogue())
    level = place(level, Placed("colour_box", Cell(1, 0), 2, "R"), Placed("timer", Cell(2, 3)))
    save(level, path := tmp_path / "a.json")
    out = cli("trace", path, "--route", "r1c3-r1c4").out
    assert "colour box: R 2 hits at r2c1" in out and "colour box: R 1 hit at r2c1" in out
    assert "r1c3-r1c4: a countdown reached 0" in out
    (step,) = cli("trace", path, "--route", "r1c3-r1c4", "--json").line["steps"]
    assert step["outcome"] == "expired"
    assert {"element": "colour_box", "cell": "r2c1", "kind": "R"} in step["end"]["elements"]


def test_it_lists_a_presets_charges_shapes_and_pairs(cli):
    data = cli("elements", "--preset", "Modern", "--json").line
    assert [each["traits"]["shape"] for each in data["shapes"]] == [
        "five",
        "cross",
        "four",
        "square",
    ]
    assert (len(data["charges"]), len(data["pairs"])) == (5, 15)  # every pair combines
    assert "\n  light ball (prism)\n" in cli("elements", "--preset", "modern").out
    assert "did you mean 'saga'?" in cli("elements", "--preset", "sage").err


def test_a_pack_moves_to_a_preset_with_its_levels_or_not_at_all(cli, pack):
    save(Level(("??2", "???", "???"), 5), pack / "3.json")
    save(Level(("???",) * 3, 5, rulebook=replace(catalogue(), name="Its own")), pack / "4.json")
    before = {file: file.read_bytes() for file in pack.rglob("*.json")}
    done = cli("elements", pack, "--preset", "candy-kit")  # whose crates have one hit
    assert done.status == 2 and "3.json" in done.err
    assert {file: file.read_bytes() for file in before} == before

    done = cli("elements", pack, "--preset", "saga", "--json")
    assert done.line["moved"] == ["1.json", "2.json", "3.json"] and "4.json" in done.err
    book, used = load_pack(pack).rulebook, {it["id"]: it["levels"] for it in done.line["charges"]}
    assert (book.pairs, book["box"], book.charge_name("burst")) == (
        PRESETS["saga"].pairs,
        BOX,
        "cider",
    )
    assert (load(pack / "3.json").rulebook, load(pack / "1.json").rules.holes) == (book, "rest")
    assert (used["burst"], used["fish"]) == (done.line["moved"], [])


def test_trace_tells_of_taps_pairs_seekers_and_the_bonus(cli, tmp_path):
    charges = {Cell(0, 0): "propeller", Cell(5, 0): "row_beam", Cell(5, 1): "column_beam"}
    goal = Objective("pairs", 1)
    level = Level(
        ("??????",) * 6, 3, rulebook=PRESETS["modern"], charges=charges, objectives=(goal,)
    )
    save(level, path := tmp_path / "a.json")
    tapped, paired = (cli("trace", path, "--route", it).out for it in ("r1c1", "r6c2-r6c1"))
    assert "charges: column rocket at r6c2; propeller at r1c1; row rocket at r6c1" in tapped
    assert "tap r1c1: playing" in tapped and re.search("propeller at r1c1 .* flies to r", tapped)
    assert "row rocket + column rocket at r6c1 reaches 1" in paired
    assert "bonus: 2 moves spent" in paired
