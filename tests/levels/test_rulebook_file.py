import json
import os
from dataclasses import fields, replace
from pathlib import Path

import jsonschema
import pytest

from tilewright.engine import Element, Look, Rulebook
from tilewright.engine.palette import Picture
from tilewright.engine.rulebook import CLASSIC, MAX_ELEMENTS
from tilewright.levels import load_rulebook, read_picture, save_rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.errors import NewerVersion
from tilewright.levels.limits import MAX_PICTURE
from tilewright.levels.rulebook_file import picture_faults, rulebook_data, rulebook_from_data
from tilewright.levels.rulebook_file.art import art_fault
from tilewright.levels.rulebook_file.schema import json_schema

from support.files import DATA, ENCODINGS, refusal
from support.orchard import BOX, ORCHARD, png, svg
from support.random_rulebooks import random_game

SAMPLE = DATA / "formats" / "rules" / "rulebook.json"
EGG = {"id": "egg", "layer": "piece", "hurt_by": ["shape_beside"]}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "rules" / "pictures").mkdir(parents=True)
    return tmp_path / "rules" / "rulebook.json"


def written(path, *elements, **more):
    path.write_text(json.dumps({"format": 1, "elements": elements} | more), "utf-8")
    return path


def test_the_stored_sample_opens_whole_and_is_written_the_same(path):
    assert load_rulebook(SAMPLE) == ORCHARD
    save_rulebook(ORCHARD, path)
    assert path.read_text("utf-8") == SAMPLE.read_text("utf-8")
    assert (load_rulebook(path), load_rulebook(path).path) == (ORCHARD, path.resolve())


def test_only_what_differs_from_the_preset_is_written():
    tame = replace(CLASSIC["moss"], after_move=None, name="ivy")
    data = rulebook_data(CLASSIC.with_elements(tame))
    assert data["elements"] == [{"id": "moss", "name": "ivy", "after_move": None}]
    assert rulebook_from_data(data)["moss"] == tame


def test_any_rulebook_comes_back_the_same_and_fits_the_schema():
    jsonschema.Draft202012Validator.check_schema(json_schema())
    validator = jsonschema.Draft202012Validator(json_schema())
    for rulebook in (ORCHARD, catalogue(), *(random_game(seed).rulebook for seed in range(20))):
        data = json.loads(json.dumps(rulebook_data(rulebook)))
        validator.validate(data)
        assert rulebook_from_data(data) == rulebook
    for element in ({"id": "egg"}, EGG | {"hurt": []}, EGG | {"layer": "roof"}, EGG | {"id": "E"}):
        assert not validator.is_valid({"format": 1, "elements": [element]})


def test_the_published_schema_is_current_and_has_every_trait():
    file = Path(__file__).parents[2] / "docs" / "rulebook.schema.json"
    published = json.loads(file.read_bytes())
    current = json.loads(json.dumps(json_schema()))
    assert published == current, f"run: tilewright schema --rulebook -o {file}"
    traits = published["properties"]["elements"]["items"]["properties"]
    assert set(traits) == {"removed", *(each.name for each in fields(Element))}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_a_hand_written_file_is_read_and_left_as_it_is(path, encode):
    text = """// ours
    {"format": "1", "Preset": "Classic", "charges": {"Row beam": {"name": "fusée"}},
     "elements": [{"id": "egg", "Layer": "Piece", "hits": "2", "hurt_by": ["shape beside"],},]}"""
    path.write_bytes(encode(text))
    rulebook = load_rulebook(path)
    assert rulebook["egg"] == Element("egg", "piece", hits=2, hurt_by=["shape_beside"])
    assert rulebook.charge_name("row_beam") == "fusée"
    save_rulebook(rulebook, path)
    assert path.read_bytes() == encode(text)


def test_an_editors_link_to_the_schema_is_kept(path):
    save_rulebook(ORCHARD, written(path, **{"$schema": "rulebook.schema.json"}))
    assert json.loads(path.read_bytes())["$schema"] == "rulebook.schema.json"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"elements": [EGG | {"permanent": True, "hits": 2}]}, "elements.egg.hits: it is perm"),
        ({"elements": [{"id": "egg", "layer": "piece", "hurtby": []}]}, "did you mean 'hurt_by'?"),
        ({"elements": [EGG | {"hurt_by": ["bean"]}]}, "egg.hurt_by[#1]: 'bean' is not one of"),
        ({"elements": [EGG | {"hits": 16}]}, "elements.egg.hits: must be from 1 to 15"),
        ({"elements": [EGG | {"leaves": {"element": "crat"}}]}, "did you mean 'crate'?"),
        ({"elements": [EGG | {"leaves": {"chrage": "burst"}}]}, "egg.leaves.chrage: unknown"),
        ({"elements": [{"id": "egg"}]}, "elements.egg.layer: this field is required"),
        ({"elements": [{"layer": "piece"}]}, "elements[#1].id: this field is required"),
        ({"elements": [EGG, EGG]}, "elements.egg.id: two elements have this id"),
        ({"elements": [{"id": "stone", "layer": "floor"}]}, "stone.layer: it is built in"),
        ({"elements": ["egg"]}, "elements[#1]: expected an object"),
        ({"elements": [EGG] * (MAX_ELEMENTS + 1)}, "the limit is 400"),
        ({"preset": "clasic"}, "preset: 'clasic' is not a preset; did you mean 'classic'?"),
        ({"kinds": {"RR": {}}}, "kinds.RR: a kind is one letter"),
        ({"kinds": {"R": {"colour": "red"}}}, "kinds.R.colour"),
        ({"charges": {"brust": {}}}, "did you mean 'burst'?"),
        ({"board": []}, "this is a level"),
    ],
)
def test_one_fault_gives_one_problem_and_the_file_is_not_saved_over(path, change, said):
    before = written(path, **change).read_bytes()
    message = refusal(load_rulebook, path)
    assert said in message and message.startswith(f"{path}: ") and "\n" not in message
    assert "not saved over" in refusal(save_rulebook, ORCHARD, path)
    assert path.read_bytes() == before and not list((path.parent / "pictures").iterdir())


def test_all_problems_come_together_and_none_follows_from_another(path):
    nest = EGG | {"id": "nest", "leaves": {"element": "egg"}, "blast": 99}
    message = refusal(load_rulebook, written(path, EGG | {"layer": 1}, nest, nmae="x"))
    places = [line.removeprefix(f"{path}: ").split(": ")[0] for line in message.splitlines()]
    assert sorted(places) == ["elements.egg.layer", "elements.nest.blast", "nmae"]


def test_a_newer_file_is_neither_read_nor_saved_over(path):
    before = written(path, format=2, portals=[]).read_bytes()
    for action in (load_rulebook, lambda path: save_rulebook(ORCHARD, path)):
        with pytest.raises(NewerVersion, match="newer Tilewright"):
            action(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("rulebook", "said"),
    [
        (CLASSIC.with_elements(replace(BOX, hits="2")), "elements.box"),
        (CLASSIC.with_elements(replace(BOX, permanent=True)), "elements.box.hits"),
        (CLASSIC.without("lock"), "elements.lock.id"),
        (Rulebook(kinds={"R": Look(picture=Picture("a.svg", svg("<script/>")))}), "kinds.R"),
    ],
)
def test_one_that_would_not_open_again_is_not_saved(path, rulebook, said):
    assert said in refusal(save_rulebook, rulebook, path)
    assert not path.exists()


def test_it_is_read_again_only_when_it_or_a_picture_changes(path):
    save_rulebook(ORCHARD, path)
    first = load_rulebook(path)
    assert load_rulebook(path.parent / ".." / "rules" / path.name) is first
    (path.parent / "pictures" / "box-1.svg").write_bytes(redrawn := svg("<g/>"))
    assert load_rulebook(path)["box"].pictures[0].data == redrawn
    path.write_bytes(path.read_bytes().replace(b"Orchard", b"Orchids"))
    assert load_rulebook(path).name == "Orchids"


def test_a_missing_picture_is_told_of_and_keeps_its_place(path):
    save_rulebook(ORCHARD, path)
    (file := path.parent / "pictures" / "box-2.png").unlink()
    lacking = load_rulebook(path)
    assert list(map(str, picture_faults(lacking))) == [
        "the picture of apple box, pictures/box-2.png, is not shown: there is no such file"
    ]
    save_rulebook(replace(lacking, name="Renamed"), path)
    file.write_bytes(png())
    assert load_rulebook(path)["box"] == BOX


@pytest.mark.parametrize(
    "name",
    ["../outside.png", "{}/outside.png", "pictures\\..\\..\\outside.png", "link.png", "C:a.png"],
)
def test_a_picture_outside_the_folder_is_not_read(path, tmp_path, name):
    (tmp_path / "outside.png").write_bytes(png())
    if name == "link.png":
        if os.name == "nt":
            pytest.skip("links need a privilege")
        (path.parent / name).symlink_to(tmp_path / "outside.png")
    written(path, EGG | {"pictures": [name.format(tmp_path)]})
    (picture,) = load_rulebook(path)["egg"].pictures
    assert not picture.data and "outside the rulebook's folder" in picture.fault


def test_saving_replaces_no_picture_and_writes_none_outside(path, tmp_path):
    (theirs := path.parent / "pictures" / "a.png").write_bytes(png(9))
    names = "pictures/a.png", "../b.png", "pictures/c.png", "pictures/C.png"
    ours = [Picture(name, png(width)) for width, name in enumerate(names, 1)]
    save_rulebook(CLASSIC.with_elements(replace(BOX, pictures=ours)), path)
    assert [one.data for one in load_rulebook(path)["box"].pictures] == [one.data for one in ours]
    assert theirs.read_bytes() == png(9) and not (tmp_path / "b.png").exists()


def test_two_pictures_of_one_name_are_kept_apart(tmp_path):
    file, read = tmp_path / "My Box.PNG", []
    for width in (1, 2):
        file.write_bytes(png(width))
        read.append(read_picture(file))
    assert read[0].file != read[1].file and read[0].file.startswith("pictures/my-box-")
    file.write_bytes(b"GIF89a")
    assert "not a PNG or an SVG" in refusal(read_picture, file)


def test_pictures_past_the_total_are_left_out(path, monkeypatch):
    save_rulebook(ORCHARD, path)
    monkeypatch.setattr("tilewright.levels.rulebook_file.pictures.MAX_PICTURES", len(svg()))
    assert [fault.name for fault in picture_faults(load_rulebook(path))] == ["apple box", "apple"]


DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(20)
)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (svg('<image href="other.png"/>'), "links to 'other.png'"),
        (svg('<image xlink:href="#a"/>'), "links to '#a'"),
        (svg('<use xlink:href="other.svg#a"/>'), "links to"),
        (svg('<image href="data:image/png;base64,PHN2Zy8+"/>'), "links to"),
        (svg("<rect fill=\"URL( 'other.svg#a')\"/>"), "links to"),
        (svg("<style>a{fill:ur<!-- -->l(other.svg)}</style>"), "links to"),
        (svg('<style>@import "other.css";</style>'), "import"),
        (svg('<rect style="fill:\\75rl(other.svg)"/>'), "escape"),
        (svg(before='<?xml-stylesheet href="other.css"?>'), "style sheet"),
        (svg("<script>1</script>"), "'script'"),
        (svg('<rect onload="1"/>'), "script in 'onload'"),
        (svg('<a><set attributeName="href" to="other.svg"/></a>'), "script"),
        (svg("<foreignObject/>"), "may only draw"),
        (svg("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'), "entities"),
        (svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
        (svg(DOUBLING), "too many shapes"),
        (svg("<g>" * 99 + "</g>" * 99), "nested"),
        (svg()[:-3], "damaged"),
        (svg(" " * MAX_PICTURE), "the limit for a picture is 2 MB"),
        (b"<html/>", "not a PNG or an SVG"),
        (b"", "not a PNG or an SVG"),
        (png()[:-9], "cut short"),
        (png(5000), "5,000 by 1 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_art_that_does_more_than_draw_is_refused(data, said):
    assert said in art_fault(data)


def test_what_drawing_programs_export_is_accepted():
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    inside = (
        '<style>.a{fill:url("#g")}</style><linearGradient id="g"/><use xlink:href="#g"/>'
        '<g xmlns:n="urn:notes" n:export-filename="C:\\art (old)\\a.png" opacity="1" '
        'transform="rotate(9)"/><image href="data:image/png;base64,iVBORw0K\nGgo="/>'
    )
    assert not art_fault(svg(inside, f'<?xml version="1.0"?>{doctype}'))
