"""A pack with charges of its own: what makes it stale, its changes, its zip and its report."""

import json
import zipfile
from dataclasses import replace

import pytest

from tilewright.engine import PRESETS, Cell, Effect, Level, Objective, Pair
from tilewright.engine.identity import play_hash
from tilewright.engine.trace import trace
from tilewright.levels import load_pack, save, save_rulebook
from tilewright.levels.rulebook_file import rulebook_from_data
from tilewright.solver.campaign.export.archive import export_pack
from tilewright.solver.campaign.export.report import write_reports
from tilewright.solver.campaign.rule_changes import changes, changes_for
from tilewright.solver.campaign.traits import elements_of

from support.fireworks import FAIR, FIREWORKS

SAGA = PRESETS["saga"]
EARNING = Level(("?????",) * 5, 5, rulebook=SAGA, objectives=(Objective("score", 900),))
LEVELS = {
    "earning": EARNING,
    "fish": replace(EARNING, charges={Cell(0, 0): "fish"}),
    "timed": replace(EARNING, moves=None, seconds=30),
    "bare": replace(EARNING, rules=replace(SAGA.rules, charges=False)),
}
CHARGED = "earning fish timed"


def charge(name, /, **traits):
    return SAGA.with_charges(replace(SAGA.charges[name], **traits))


def part(name, /, **traits):
    return replace(SAGA, **{name: replace(getattr(SAGA, name), **traits)})


def line(index, **traits):
    shapes = list(SAGA.shapes)
    shapes[index] = replace(shapes[index], **traits)
    return replace(SAGA, shapes=shapes)


def paired(*halves):
    others = (it for it in SAGA.pairs if it.halves != set(halves))
    return replace(SAGA, pairs=(Pair(*halves, Effect(rows=5)), *others))


@pytest.mark.parametrize(
    ("book", "stale", "said"),
    [
        (charge("burst", name="cider", art="fish"), "", '"wrapper" is now called "cider"'),
        (charge("saucer", spared=True), "", "rule of saucers: "),
        (charge("fish", effect=Effect(seekers=2)), "fish", "3 seekers"),
        (charge("burst", effect=Effect(square=2)), CHARGED, "rule of wrappers: "),
        (paired("fish", "burst"), "fish", "fish + wrapper: "),
        (paired("burst", None), CHARGED, 'wrapper + a tile: now "'),
        (line(2, aim="along"), CHARGED, "shapes: "),
        (line(3, points=5), f"{CHARGED} bare", "scores 5"),
        (replace(SAGA, shapes=SAGA.shapes[1::-1] + SAGA.shapes[2:]), f"{CHARGED} bare", "order of"),
        (part("earning", keeper="random"), CHARGED, "at random"),
        (part("scoring", earned=7, fired=9), CHARGED, "scoring: "),
        (part("scoring", blasted=7), f"{CHARGED} bare", "scoring: "),
        (part("bonus", points=5), "earning fish bare", "bonus: "),
    ],
)
def test_a_change_is_told_and_touches_only_the_levels_that_use_it(book, stale, said):
    assert said in "\n".join(changes(SAGA, book))
    for name, level in LEVELS.items():
        touched = play_hash(level.under(book)) != play_hash(level)
        assert touched == (name in stale.split()) == any(changes_for(level, level.under(book))), (
            name
        )


def test_a_zip_says_what_a_runtime_needs_and_the_report_explains_it(tmp_path):
    save_rulebook(FIREWORKS, tmp_path / "rules" / "rulebook.json")
    save(FAIR, tmp_path / "1.json")
    export_pack(load_pack(tmp_path), zipped := tmp_path / "a.zip")
    assert load_pack(zipped).level(0) == FAIR
    with zipfile.ZipFile(zipped) as archive:
        (listed,) = json.loads(archive.read("manifest.json"))["levels"]
        whole, replays = (
            json.loads(archive.read(listed[it])) for it in ("rulebook_in_full", "replays")
        )
    assert listed["flow"] == ["dispensers", "dead_deal"]
    assert " ".join(listed["charges"]) == "charges shapes pairs earning scoring bonus taps"
    assert rulebook_from_data(whole) == replace(FIREWORKS, preset="classic")
    assert replays[1]["route"] == ["r1c2-r1c1", "r6c6"] and replays[1]["steps"][0]["accepted"]
    again = trace(FAIR, replays[0]["route"])["steps"]
    assert again == replays[0]["steps"] and all(step["accepted"] for step in again)

    write_reports(load_pack(tmp_path), [page := tmp_path / "a.html"])
    text = page.read_text("utf-8")
    assert "<h3>Shooting star</h3>" in text and "<h3>Pairs</h3>" in text
    assert {"shooting stars", "taps"} <= set(elements_of(FAIR))


def test_a_zip_says_that_exits_wait(tmp_path):
    save(replace(FAIR, rules=replace(FAIR.rules, exits="clear")), tmp_path / "1.json")
    export_pack(load_pack(tmp_path), zipped := tmp_path / "a.zip")
    with zipfile.ZipFile(zipped) as archive:
        assert "exits_clear" in json.loads(archive.read("manifest.json"))["levels"][0]["flow"]
