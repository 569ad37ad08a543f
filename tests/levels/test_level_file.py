import dataclasses
import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from tilewright.engine import Cell, Level
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import MAX_QUEUE, MAX_ROUTE, Refill, Rules
from tilewright.levels import load, save, validate
from tilewright.levels.level_file import dumps, from_data, loads, to_data
from tilewright.levels.schema import LATER_FIELDS, json_schema

from support.files import DATA, ENCODINGS, FULL, refusal

SMALL = {"format": 1, "board": ["RGB", "?.#", "1*%"], "moves": 5}
CONSERVATORY = DATA / "levels" / "conservatory.json"


def test_the_stored_sample_holds_every_field():
    blank = Level(board=())
    same = [
        f.name for f in dataclasses.fields(Level) if getattr(FULL, f.name) == getattr(blank, f.name)
    ]
    # It has seconds, and is in format 1.
    assert sorted(same) == sorted(["moves", *LATER_FIELDS])
    assert load(DATA / "formats" / "level-1.json") == FULL
    assert loads(dumps(FULL)) == FULL


def test_a_locked_budget_and_a_studios_fields_are_kept_and_do_not_affect_play():
    plain = from_data(SMALL)
    own = replace(plain, budget_locked=True, fields={"music": "7", "coins": 7, "boss": False})
    assert to_data(own)["format"] == 2
    assert to_data(own)["fields"] == {"boss": False, "coins": 7, "music": "7"}
    assert loads(dumps(own)) == own
    assert play_hash(own) == play_hash(plain)


def test_the_worked_example_is_written_exactly_as_published():
    assert dumps(load(CONSERVATORY)) == CONSERVATORY.read_text(encoding="utf-8")


def test_equal_levels_give_equal_bytes():
    weights = {"X": np.float64(0.25), "R": 2.0}
    other = replace(
        FULL,
        charges=dict(reversed(FULL.charges.items())),
        refill=replace(FULL.refill, weights=weights),
        seconds=np.int64(45),
    )
    assert dumps(other) == dumps(FULL)


def test_saving_an_unchanged_level_keeps_a_hand_written_file(tmp_path):
    path = tmp_path / "dossier é" / "my level.json"
    path.parent.mkdir()
    written = '// mine\r\n{"moves": "5", "board": ["r g b", "? . #", "1*%",], "format": 1}'
    path.write_bytes(written.encode("utf-16"))
    level = load(path)
    save(level, path)
    assert path.read_bytes() == written.encode("utf-16")
    save(replace(level, moves=6), path)
    assert json.loads(path.read_bytes().removeprefix(b"// mine\n")) == SMALL | {"moves": 6}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_any_encoding_reads_the_same(encode):
    assert loads(encode(dumps(FULL))) == FULL


@pytest.mark.parametrize(
    "respelt",
    [
        {"board": ["r g b", "", " ?\u00a0.\t#", "1;*;%"]},
        {"board": ["ＲＧＢ", "?.#", "1*%"]},
        {"moves": "5"},
        {"moves": 5.0, "format": "1"},
        {"kinds": "r, o, y, g, b, p", "rules": {"Fall": " Slide", "charges": "TRUE"}},
        {"name": None, "jelly": ["000", "0.0", "0 0 0"], "locks": [], "refill": {}},
    ],
)
def test_respellings_read_the_same(respelt):
    assert from_data(SMALL | respelt) == from_data(SMALL)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"board": ["RGB", "RGB"]}, "board: a board has 3 to 16 rows, not 2"),
        ({"board": ["R" * 17] * 3}, "3 to 16 columns, not 17"),
        ({"board": ["RGB", "RG", "RGB"]}, "board, row 2: 'RG' has 2 cells"),
        ({"board": ["RGB", "RG_", "RGB"]}, "board r2c3: '_' is not a cell"),
        ({"board": ["RGB", "RGT", "RGB"]}, "board r2c3: 'T' is not one of the level's kinds"),
        ({"board": "RGB"}, "board: expected a list"),
        ({"kinds": "RGBR"}, "kinds: R is listed twice"),
        ({"kinds": "RGBABCDEF"}, "kinds: B is listed twice"),
        ({"kinds": "RGBACDEFH"}, "3 to 8 kinds, not 9"),
        ({"palette": {"R": {"color": "#fff"}}}, "did you mean 'colour'?"),
        ({"palette": {"R": {"colour": 'red"/>'}}}, "palette.R.colour"),
        ({"palette": {"R": {"shape": "lief"}}}, "did you mean 'leaf'?"),
        ({"charges": {"r3c2": "burst"}}, "charges r3c2: the cell is a core"),
        ({"charges": {"r0c1": "burst"}}, "charges r0c1: off the board"),
        ({"charges": {"r1c1": "burst", "R1C1": "prism"}}, "is given twice"),
        ({"charges": {"a1": "burst"}}, "'a1' is not a cell"),
        ({"locks": ["r3c1"]}, "locks r3c1: the cell is a crate"),
        ({"jelly": ["000", "010", "000"]}, "jelly r2c2: the cell is a hole"),
        ({"jelly": ["000", "001", "000"]}, "jelly r2c3: the cell is a stone"),
        ({"jelly": ["400", "000", "000"]}, "jelly r1c1: jelly has 1 to 3 layers"),
        ({"jelly": ["000", "000"]}, "jelly: has 2 rows, and the board has 3"),
        ({"refill": {"queues": {"c4": "R"}}}, "refill.queues.c4: there is no such column"),
        ({"refill": {"queues": {"c0": "R"}}}, "refill.queues.c0: there is no such column"),
        ({"refill": {"queues": {"c1": "RR?"}}}, "refill.queues.c1, piece 3"),
        ({"refill": {"queues": {"c1": "R" * (MAX_QUEUE + 1)}}}, "the limit is 10,000"),
        ({"refill": {"weights": {"R": -1}}}, "refill.weights.R: must be at least 0"),
        ({"refill": {"weights": {"R": float("nan")}}}, "not a finite number"),
        ({"refill": {"weights": {"T": 1}}}, "refill.weights.T"),
        ({"refill": {"weights": dict.fromkeys("ROYGBP", 0)}}, "a weight above 0"),
        ({"refill": {"worth": [0.7, 0.2, 0.2]}}, "add up to 1, not 1.1"),
        ({"cores": {"at_once": 1}}, "cores.total: this field is required"),
        ({"cores": {"total": 1, "columns": [4]}}, "there is no column 4"),
        ({"cores": {"total": 1, "columns": []}}, "at least one column"),
        ({"objectives": [{"type": "score"}]}, "objectives[#1].count"),
        ({"objectives": [{"type": "collect", "count": 2}]}, "objectives[#1].kind"),
        ({"objectives": [{"type": "collect", "kind": "X", "count": 2}]}, "'X' is not one of"),
        ({"objectives": [{"type": "jely"}]}, "did you mean 'jelly'?"),
        ({"objectives": [{"type": "jelly"}] * 17}, "the limit is 16"),
        ({"moves": 0}, "moves: must be at least 1"),
        ({"moves": 10**9}, "the limit is 100,000"),
        ({"moves": True}, "moves: expected a number, found true"),
        ({"moves": "1.200"}, "could mean 1200 or 1.2"),
        ({"moves": None}, "a level needs moves"),
        ({"seconds": 9}, "never both"),
        ({"moves": None, "seconds": 9000, "rules": {"seconds_per_move": 0.01}}, "past the limit"),
        ({"stars": [3, 2, 1]}, "must rise"),
        ({"seed": 2**32}, "seed"),
        ({"route": ["r1c1"]}, "route[#1]: 'r1c1' is not a swap"),
        ({"route": ["r1c1-r1c2"] * (MAX_ROUTE + 1)}, "the limit is 10,000"),
    ],
)
def test_one_fault_gives_one_problem(change, said):
    message = refusal(from_data, SMALL | change, "a.json")
    assert message.startswith("a.json: ")
    assert said in message
    assert "\n" not in message


def test_all_problems_come_together():
    data = SMALL | {"objectivs": [], "seed": "x", "locks": ["r9c9"], "board": ["RGB", "RGZ", "RGB"]}
    places = [line.split(": ")[1] for line in refusal(from_data, data).splitlines()]
    assert sorted(places) == ["board r2c3", "locks r9c9", "objectivs", "seed"]


def test_an_impossible_route_is_well_formed():
    assert len(from_data(SMALL | {"route": ["r1c1-r3c3", "r9c9-r0c0"]}).route) == 2


def test_a_newer_file_is_neither_read_nor_saved_over(tmp_path):
    path = tmp_path / "a.json"
    path.write_bytes(newer := json.dumps(SMALL | {"format": 3, "portals": []}).encode())
    assert "newer Tilewright" in refusal(load, path)
    assert "portals" not in refusal(load, path)
    assert "newer Tilewright" in refusal(save, FULL, path)
    assert path.read_bytes() == newer


def test_a_level_that_would_not_open_again_is_not_saved(tmp_path):
    broken = replace(FULL, jelly={Cell(9, 9): 1}, refill=Refill(weights={"R": float("inf")}))
    assert {problem.place for problem in validate(broken)} == {"jelly r10c10", "refill.weights.R"}
    assert "off the board" in refusal(save, broken, tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


def test_a_level_made_in_code_is_not_respelt():
    level = from_data(SMALL)
    assert validate(replace(level, moves="5"))
    assert "fall" in str(validate(replace(level, rules=Rules(fall="Through")))[0])


def test_a_certificate_cannot_point_at_code():
    data = to_data(FULL)
    data["certificate"]["bot"] = {"name": "../evil.py:Bot"}
    assert from_data(data).certificate.bot == BotSpec("custom Bot")


@pytest.mark.parametrize("seed", [1e308, "1e308"])
def test_a_number_too_long_to_be_read_again_is_not_read(seed):
    data = to_data(FULL)
    data["certificate"]["seed"] = seed
    assert "certificate.seed" in refusal(from_data, data)


def test_an_editors_link_to_the_schema_is_kept():
    data = {"$schema": "level.schema.json"} | SMALL
    assert to_data(from_data(data)) == data


def test_the_published_schema_is_current():
    path = Path(__file__).parents[2] / "docs" / "level.schema.json"
    assert json.loads(path.read_bytes()) == json_schema(), f"run: tilewright schema -o {path}"


def test_the_schema_works_in_another_validator():
    jsonschema.Draft202012Validator.check_schema(json_schema())
    validator = jsonschema.Draft202012Validator(json_schema())
    for path in [DATA / "formats" / "level-1.json", *(DATA / "levels").iterdir()]:
        validator.validate(json.loads(path.read_bytes()))
    for change in (
        {"movse": 1},
        {"seconds": 9},
        {"board": ["RG"] * 3},
        {"charges": {"a": "burst"}},
    ):
        assert not validator.is_valid(SMALL | change)
