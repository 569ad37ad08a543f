"""Charges, shapes, pairs and scoring in the files of rulebooks and levels."""

import json
from dataclasses import replace

import jsonschema
import pytest

from tilewright.engine import Cell, Element, Level, Objective, Placed
from tilewright.engine.charge import Effect
from tilewright.engine.identity import play_hash
from tilewright.engine.presets import PRESETS
from tilewright.levels import (
    attempts,
    load,
    load_pack,
    load_rulebook,
    save,
    save_rulebook,
    schema,
    validate,
)
from tilewright.levels.level_file import dumps, from_data, loads, to_data
from tilewright.levels.rulebook_file import rulebook_data, rulebook_from_data, rulebook_problems
from tilewright.levels.rulebook_file.schema import json_schema

from support.attempts import attempt_at
from support.files import DATA, refusal
from support.fireworks import FAIR, FIREWORKS

SAGA, MODERN = PRESETS["saga"], PRESETS["modern"]
SAMPLE = DATA / "formats" / "level-2-charges.json"
RULES = DATA / "formats" / "rules" / "charges.json"
SHARED = "rules/rulebook.json"
SMALL = {"format": 2, "rulebook": "saga", "board": ["???"] * 3, "moves": 5}


def rules_in(path):
    return json.loads(path.read_bytes()).get("rulebook")


def test_the_stored_samples_open_whole_fit_the_schemas_and_are_written_the_same(tmp_path):
    assert load_rulebook(RULES) == FIREWORKS and load(SAMPLE) == FAIR
    save_rulebook(FIREWORKS, tmp_path / "a.json")
    assert (tmp_path / "a.json").read_text("utf-8") == RULES.read_text("utf-8")
    assert dumps(load(SAMPLE), SAMPLE) == SAMPLE.read_text("utf-8")
    assert loads(dumps(load(SAMPLE))) == FAIR
    jsonschema.Draft202012Validator(json_schema()).validate(json.loads(RULES.read_bytes()))
    jsonschema.Draft202012Validator(schema.json_schema()).validate(json.loads(SAMPLE.read_bytes()))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_sound_and_can_be_written_over_any_other(name):
    preset, validator = PRESETS[name], jsonschema.Draft202012Validator(json_schema())
    assert not rulebook_problems(preset)
    assert rulebook_data(preset) == {"format": 1, "preset": name}
    for other in ("classic", "saga", "candy-kit"):
        data = json.loads(json.dumps(rulebook_data(told := replace(preset, preset=other))))
        validator.validate(data)
        assert rulebook_from_data(data) == told


def test_a_removed_charge_takes_its_pairs_and_the_order_of_pairs_means_nothing():
    book = rulebook_from_data({"format": 1, "preset": "Saga", "charges": {"Wheel": None}})
    assert "wheel" not in book.charges and len(SAGA.pairs) - len(book.pairs) == 4
    assert "pairs" not in rulebook_data(replace(book, pairs=book.pairs[::-1]))


def effect(**parts):
    return {"charges": {"saucer": {"effect": parts}}}


def pair(first, second, **parts):
    return {"first": first, "second": second, "effect": parts or None}


def cover(**traits):
    return {"elements": [{"id": "net", "layer": "cover", "hurt_by": ["shape_on"]} | traits]}


EXTRA = {f"c{n}": {"effect": {"rows": 1}} for n in range(6)}  # saga has 8, and 2 go off again


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (effect(), "charges.saucer.effect: it does nothing"),
        (effect(rows=2), "saucer.effect.rows: it reaches as far on each side"),
        (effect(square=16), "saucer.effect.square: must be from 0 to 15, not 16"),
        (effect(rows=1, count=2), "effect.count: only a call at random or on a path"),
        (effect(calls="random"), "effect.count: it calls tiles at random, so say how many"),
        (effect(rows=1, turns=["burst"]), "effect.turns: it turns the tiles that it calls"),
        (effect(calls="all", turns=["burst"] * 5), "effect.turns: has 5 charges: the limit is 4"),
        (effect(calls="all", turns=["fsh"]), "no charge 'fsh'; did you mean 'fish'?"),
        (effect(calls="all", waits=True), "effect.waits: only turned tiles can wait"),
        (effect(rows=1, carries="burst"), "effect.carries: only seekers carry"),
        (effect(seekers=1, carries="prism"), "colour bomb has no rows, columns"),
        (effect(row=1), "effect.row: unknown field; did you mean 'rows'?"),
        ({"charges": EXTRA}, "charges: has 16, where each effect that goes off again"),
        ({"charges": {"comet": {}}}, "charges.comet.effect: this field is required"),
        ({"charges": {"9 lives": {}}}, "'9 lives' is not an id"),
        ({"charges": {"comet": None}}, "charges.comet: the preset has no such charge"),
        ({"charges": {"fish": {}, "Fish": {}}}, "charges.Fish: is given twice"),
        ({"charges": {"fish": {"turned": "wheel"}}}, "fish.turned: its twin is wheel, so"),
        ({"charges": {"saucer": {"fired_by": []}}}, "saucer.fired_by: nothing sets it off"),
        ({"charges": {"saucer": {"fired_by": ["cleared"], "spared": True}}}, "blasts spare it"),
        ({"preset": "classic", "charges": {"prism": None}, "shapes": []}, "prism: every rulebook"),
        ({"shapes": [{"shape": "four"}, {"shape": "five"}]}, "shapes.five: every such shape takes"),
        ({"shapes": [{"shape": "square"}] * 2}, "shapes.square: two lines are for this shape"),
        ({"shapes": [{"shape": "four", "earns": "x"}]}, "shapes.four.earns: the rulebook has no"),
        ({"shapes": [{"shape": "six"}]}, "shapes[#1].shape: 'six' is not one of the choices"),
        ({"pairs": [pair("fish", "burst", rows=1), pair("burst", "fish")]}, "two lines are for"),
        ({"pairs": [pair("fish", None)]}, "pairs.fish+tile: the preset has no such line"),
        ({"pairs": [pair("fish", "x", rows=1)]}, "pairs.fish+x.second: the rulebook has no charge"),
        ({"pairs": [{"first": "fish", "effect": {"rows": 1}}]}, "pairs[#1].second: this field is"),
        ({"scoring": {"most": 0}}, "scoring.most: must be from 1 to 1,000, not 0"),
        ({"bonus": {}}, "bonus: it gives neither points nor charges"),
        ({"bonus": {"charges": ["x"]}}, "bonus.charges: the rulebook has no charge 'x'"),
        ({"rules": {"boosters": ["x"]}}, "rules.boosters: the rulebook has no charge 'x'"),
        ({"rules": {"dead": "never"}}, "rules.dead: 'never' is not one of the choices"),
        (cover(fires="x"), "elements.net.fires: the rulebook has no charge 'x'"),
        (cover(leaves={"charge": "x"}), "elements.net.leaves: the rulebook has no charge 'x'"),
        (cover(lets_past=["beam"]), "net.lets_past: it can let past only"),
        (cover(needs_piece=True), "net.needs_piece: this is for a floor"),
        (cover(spreads_to=["up"]), "net.spreads_to: this is for what spreads"),
        (cover(after_move="spreads", takes="any"), "net.takes: only a block or a piece"),
        (cover(permanent=True, lets_past=["shape_on"], gives=1), "it acts when destroyed"),
        (cover(permanent=True), "net.in_runs: a run through its tile could never be cleared"),
        (cover(layer="wall", hurt_by=["clear_beside"]), "net.hurt_by: a wall lies in no cell"),
        (cover(removed=True), "net.removed: only one of the preset's"),
    ],
)
def test_one_fault_in_a_rulebook_gives_one_problem(change, said):
    message = refusal(rulebook_from_data, {"format": 1, "preset": "saga"} | change)
    assert said in message and "\n" not in message


def test_a_value_of_the_wrong_type_is_named_in_a_rulebook_made_in_code():
    book = SAGA.with_charges(replace(SAGA.charges["fish"], effect=Effect(seekers="many")))
    assert [place for place, _ in rulebook_problems(book)] == ["charges.fish.effect.seekers"]


def test_a_level_has_its_presets_ways_and_writes_only_its_own():
    level = from_data(SMALL | {"rules": {"holes": "cross", "opening": "settled"}})
    assert level.rulebook is SAGA and from_data(SMALL).rules == SAGA.rules
    assert to_data(level) == SMALL | {"rules": {"holes": "cross"}}
    assert from_data(SMALL | {"charges": {"r1c1": "Row beam"}}).charges == {Cell(0, 0): "row_beam"}


def test_a_level_joins_a_pack_on_its_preset_unless_its_file_names_the_preset(tmp_path):
    level = from_data(SMALL)
    save(level, alone := tmp_path / "1.json")
    save_rulebook(SAGA, tmp_path / SHARED)
    save(replace(level, moves=6), alone)
    save(level, tmp_path / "2.json")
    save(level.under(MODERN), tmp_path / "3.json")
    assert [rules_in(tmp_path / f"{n}.json") for n in "123"] == ["saga", SHARED, "modern"]
    assert to_data(load_pack(tmp_path).level(1)) == SMALL


@pytest.mark.parametrize("field", ["charges", "shapes", "pairs", "earning", "scoring", "rules"])
def test_a_level_does_not_name_a_rulebook_whose_charges_differ(tmp_path, field):
    ours = replace(MODERN, name="Ours")
    other = {"charges": {**ours.charges, "burst": SAGA.charges["burst"]}, "pairs": ours.pairs[1:]}
    save_rulebook(
        replace(ours, **{field: other.get(field, getattr(SAGA, field))}), tmp_path / SHARED
    )
    save(level := from_data(SMALL).under(ours), tmp_path / "1.json")
    assert load(tmp_path / "1.json") == level


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"charges": {"r1c1": "fsh", "r1c2": "fsh"}}, "charges r1c1, r1c2: the rulebook has no"),
        (
            {"rules": {"boosters": ["burst"] * 17}},
            "rules.boosters: has 17 entries: the limit is 16",
        ),
        ({"rules": {"boosters": ["propeller"]}}, "rules.boosters: the rulebook has no charge"),
        ({"objectives": [{"type": "fired"}]}, "a fired objective needs a count"),
        ({"objectives": [{"type": "fired", "charge": "x", "count": 1}]}, "[#1].charge: the rule"),
        (
            {"objectives": [{"type": "jelly", "charge": "fish"}]},
            "a jelly objective names no charge",
        ),
        ({"objectives": [{"type": "pairs", "partner": "fish", "count": 1}]}, "name the charge too"),
        (
            {"flow": {"spawns": [{"cells": ["r1c1"], "supplies": [{"charge": "x"}]}]}},
            "flow.spawns r1c1: the rulebook has no charge 'x'",
        ),
    ],
)
def test_one_fault_in_a_level_gives_one_problem(change, said):
    message = refusal(from_data, SMALL | change)
    assert said in message and "\n" not in message


def test_there_is_a_limit_to_the_ways_of_counting_charges():
    gate = Element("gate", "floor", hurt_by=["count"], until=Objective("score", 1))
    counts = [
        Objective("pairs", 1, charge=a, partner=b) for a in SAGA.charges for b in SAGA.charges
    ]
    gates = [Placed("gate", Cell(*divmod(n, 7)), until=count) for n, count in enumerate(counts)]
    level = Level(("?" * 7,) * 7, 5, rulebook=SAGA.with_elements(gate), elements=gates[:32])
    assert not validate(level)
    assert "in 33 ways: the limit is 32" in str(*validate(replace(level, elements=gates[:33])))


def test_format_1_knows_nothing_of_this():
    old = {"format": 1, "board": ["???"] * 3, "moves": 5}
    assert to_data(from_data(still := old | {"route": ["r1c1-r1c1", "r1c2-r1c1"]})) == still
    assert "is not a swap" in refusal(from_data, old | {"route": ["r1c1"]})
    for later in ({"rules": {"boosters": []}}, {"objectives": [{"type": "pairs", "count": 1}]}):
        assert 'needs "format": 2' in refusal(from_data, old | later)
    counted = replace(from_data(old), objectives=(Objective("charges", 2, charge="burst"),))
    assert to_data(counted)["format"] == 2 and loads(dumps(counted)) == counted


def test_a_log_keeps_taps_and_the_direction_of_swaps():
    attempt = replace(attempt_at(), level=FAIR, route=FAIR.route, times=(1.0, 2.0))
    line = attempts.dumps(attempt := replace(attempt, level_hash=play_hash(FAIR)))
    assert json.loads(line)["swaps"] == ["r1c2-r1c1", "r6c6"]
    assert attempts.loads(line, "log") == attempt
