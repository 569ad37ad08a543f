"""Every ordinary respelling of each format's sample reads the same."""

import re
from dataclasses import replace

import pytest

from support.files import DATA, ENCODINGS, IMPORTS, read, refusal, sample

SAMPLES = sorted(path.name for path in IMPORTS.iterdir() if path.is_file())
JSON = [name for name in SAMPLES if name.endswith((".json", ".tmj"))]


def numbers_as_text(text):
    return re.sub(r'("(?:[^"\\]|\\.)*")|(-?\d+)', lambda found: found[1] or f'"{found[2]}"', text)


def trailing_commas(text):
    return re.sub(r'([\d"\]}el])(\n\s*[\]}])', r"\1,\2", text)


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_encodings(name, encode):
    text = sample(name).replace("Two lines,\n", "")  # in XML, a text's line ends are its own
    assert read(encode(text)).level == read(text).level


@pytest.mark.parametrize("respell", [numbers_as_text, trailing_commas])
@pytest.mark.parametrize("name", JSON)
def test_json(name, respell):
    clean, respelt = read(sample(name)).level, read(respell(sample(name))).level
    assert respell(sample(name)) != sample(name) or ",\n}" in sample(name)
    if name == "saga.json":  # it keeps each field as it was spelt, to write it back equal
        respelt = replace(respelt, foreign=clean.foreign)
    assert respelt == clean


@pytest.mark.parametrize("name", ["jelly-garden.txt", "cookie-crunch.json", "candy-kit.json"])
def test_lower_case(name):
    clean, respelt = read(sample(name)).level, read(sample(name).lower()).level
    assert vars(respelt) | {"foreign": {}} == vars(clean) | {"foreign": {}}


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "Level 3\n" + text,
        lambda text: "My garden, draft 2\n\n" + text,
        lambda text: text.replace("\n", ",\n"),
        lambda text: text.replace("/", " / ").replace(" ", "  "),
        lambda text: text.replace("1200/2100", "1,200/2,100"),
        lambda text: re.sub(r"(?<=\d) ", ";", text),
        lambda text: re.sub(r"(?<=\d) ", "", text),
        lambda text: text.replace("00 10", "0 10").replace("10 00", "10 0").replace(" ", "\t"),
    ],
)
def test_jelly_garden(respell):
    text = sample("jelly-garden.txt")
    assert read(respell(text)).level == read(text).level


@pytest.mark.parametrize("name", [*JSON, "map.tmx", DATA / "formats" / "level-1.json"])
def test_a_title_above_json_or_xml_is_named(name):
    assert "line 1, column" in refusal(read, "Level 3\n" + sample(name))
