"""Traits, supplies and `makes` that cannot play are refused with their place and cause."""

import pytest

from tilewright.engine.elements import Made, Making
from tilewright.engine.presets import PRESETS
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import dumps, loads
from tilewright.levels.level_file.data import from_data
from tilewright.levels.rulebook_file.data import rulebook_from_data

LEVEL = {"format": 2, "rulebook": "saga", "board": ["???"] * 3, "moves": 5}


def refusal(read, data):
    with pytest.raises(FileError) as caught:
        read(data)
    return str(caught.value)


@pytest.mark.parametrize(
    ("element", "traits", "said"),
    [
        ("bale", {"hits_apart": True}, "hits_apart: it has one cell"),
        ("gate", {"hits_apart": True}, "hits_apart: this is for a block"),
        ("glass", {"beside_off_tiles": True}, "no shape beside it hurts it"),
        ("lock", {"shields": False}, "lets_act: it shields nothing"),
        ("bale", {"shields_floors": True}, "this is for a cover"),
        ("bramble", {"restarts": True}, "only a maker counts"),
        ("bale", {"regrows_to": 2}, "regrows_to: this is for what grows back"),
        ("crate", {"after_move": "regrows"}, "regrows_to: it grows back to at least 2"),
        ("crate", {"after_move": "regrows", "regrows_to": 6}, "at most its own 5, not 6"),
        *(
            (name, {"after_move": "regrows", "regrows_to": 2}, "cannot grow back")
            for name in ("stone", "core", "clover", "arsenal")
        ),
        ("fence", {"after_move": "regrows", "regrows_to": 2}, "for what lies in a cell"),
        ("workshop", {"every": 16}, "every: must be from 1 to 15"),
        ("bale", {"releases": "rocket"}, "releases: the rulebook has no charge 'rocket'"),
        ("pond", {"releases": "fish"}, "it acts when destroyed, but it is permanent"),
        ("bale", {"counts_as": "bale"}, "counts as itself"),
        ("bale", {"counts_as": "row_parcel"}, "counts as another element itself"),
        ("bale", {"counts_as": "barrel"}, "need the same layer"),
        ("bale", {"counts_as": "stone"}, "can be destroyed"),
        ("well", {"makes": {"element": "crate"}}, "crate does not spread"),
        ("well", {"makes": {"element": "moss", "reach": 2}}, "names only that and its hits"),
        ("bale", {"leaves": {"element": "crate", "up_to": 2}}, "only a floor's hits"),
        ("bale", {"leaves": {"element": "jelly", "up_to": 4}}, "up_to: must be from 1 to 3"),
        ("bale", {"leaves": {"wanted": True, "kind": "R"}}, "names nothing else"),
    ],
)
def test_a_trait_that_cannot_play(element, traits, said):
    data = {"format": 1, "preset": "saga", "elements": [{"id": element, **traits}]}
    assert said in refusal(rulebook_from_data, data)


@pytest.mark.parametrize(
    ("other", "said"),
    [("burst", "itself already"), ("fry", "counts as another"), ("eel", "no charge 'eel'")],
)
def test_a_charge_that_cannot_count_as_another(other, said):
    data = {"format": 1, "preset": "saga", "charges": {"burst": {"counts_as": other}}}
    assert said in refusal(rulebook_from_data, data)


def making(**fields):
    return {"makes": {"workshop": {"element": "crate", **fields}}}


def supplying(**supply):
    return {"flow": {"spawns": [{"cells": ["r1c1"], "supplies": [supply]}]}}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"makes": {"worksop": {"element": "crate"}}}, "makes.worksop: the rulebook has no"),
        ({"makes": {"crate": {"element": "crate"}}}, "makes.crate: crate makes nothing"),
        (making(hits=6), "makes.workshop: crate has at most 5"),
        (making(amount=0), "makes.workshop.amount: must be from 1 to 16"),
        (making(amuont=2), "amuont"),
        (making(then=[{"element": "lock", "reach": 2}]), "reach"),
        (making(then=[{"element": "arsenal"}]), "makes.workshop.then: arsenal is big"),
        (making(then=[{"element": "lock"}] * 16), "17 things in turn: the limit is 16"),
        (supplying(charge="burst", either_way=True), "only a charge that has a twin"),
        (supplying(element="key", wraps=True), "only a cover wraps"),
        (supplying(element="key", restarts=True), "say how many with every"),
        ({"objectives": [{"type": "layers", "element": "row_parcel"}]}, "counts as 'parcel'"),
    ],
)
def test_a_level_that_cannot_play(change, said):
    assert said in refusal(from_data, LEVEL | change)


def test_a_levels_makes_is_read_and_written_whole():
    level = from_data(LEVEL | making(hits=2, reach=30, then=[{"element": "timer", "hits": 9}]))
    assert level.element("workshop").makes == Making("crate", 2, 1, 30, (Made("timer", 9),))
    assert level.rulebook is PRESETS["saga"] and loads(dumps(level)) == level
