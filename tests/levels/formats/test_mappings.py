"""A studio's own format, read and written by a mapping."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import yaml
from msgspec import structs

from tilewright.engine import Cell, Level, Objective
from tilewright.levels import CannotHold, FileError, Input
from tilewright.levels.formats import UnknownFormat, read_data, read_file
from tilewright.levels.formats.mapping import (
    Survey,
    as_format,
    drafted,
    json_schema,
    left_to_do,
    load_mapping,
    parse_mapping,
    preview,
)
from tilewright.levels.level_file import dumps, loads

DATA = Path(__file__).parents[2] / "data" / "mappings"
BOARDS = {
    "word-grid.json": ("RGB", "GB2", "RRG"),
    "flat-bottom-up.json": ("B?R", "RG?", "111"),
    "two-layers.json": (".??", "R?G", "???"),
    "joined-codes.json": (".??", "???", "???"),
    "cell-list.json": ("GGR", "RGB", "BRG"),
    "numbers.csv": ("RGBR", "GBRG", "RRGB", "BGRR"),
    "unity.asset": ("?RGB", "BRGR", "GB1?"),
    "attributes.xml": ("RGB", "G2R", "BRG"),
    "blocks.txt": ("RGB", "G2R", "BRG"),
}
every_sample = pytest.mark.parametrize("name", BOARDS)
RGB = {"r": "red", "g": "green", "b": "blue", "x": "crate"}


def sample(name):
    return load_mapping(DATA / f"{Path(name).stem}.mapping.json"), (DATA / name).read_bytes()


def mapping_of(layer=None, container="json", **fields):
    layer = {"path": "grid", "codes": RGB} | (layer or {})
    given = {"format": 1, "name": "studio", "container": container, "layers": [layer]} | fields
    return parse_mapping(json.dumps(given).encode(), "mapping")


def read(mapping, data):
    data = data if isinstance(data, bytes | str) else json.dumps(data)
    level = read_data(data, "file", own=[as_format(mapping, insist=True)])[0].level
    return loads(dumps(level))  # all that writing needs is in the level's own file


def write(mapping, level):
    return as_format(mapping).write(level, None)


def in_rows(**fields):
    return {"grid": [["r", "g", "b"], ["g", "b", "r"], ["x", "r", "g"]]} | fields


@every_sample
def test_a_sample_is_read_and_goes_back_byte_for_byte(name):
    mapping, data = sample(name)
    jsonschema.validate(
        json.loads((DATA / f"{mapping.name}.mapping.json").read_text()), json_schema()
    )
    assert read_file(DATA / name, own=[as_format(mapping)])[0].level.board == BOARDS[name]
    windows = data.replace(b"\n", b"\r\n")
    for saved in (data, b"\xef\xbb\xbf" + windows, windows.decode().encode("utf-16")):
        written = write(mapping, read(mapping, saved))
        assert (written.data, written.warnings) == (saved, ())


def test_layers_and_joined_codes_put_elements_in_their_cells():
    assert read(*sample("two-layers.json")).locks == {Cell(1, 0)}
    mapping, data = sample("two-layers.json")
    assert "gives no kinds" in as_format(mapping).read(Input(data, "file"))[0].warnings[-1]
    joined = read(*sample("joined-codes.json"))
    assert (joined.jelly, joined.locks, joined.moves) == ({Cell(1, 0): 1}, {Cell(1, 2)}, 9)


@pytest.mark.parametrize(
    ("name", "edit", "before", "after"),
    [
        ("word-grid.json", {"board": ("RGB", "GB5", "RRG")}, "Box2", "Box5"),
        ("word-grid.json", {"moves": 30}, '"turns":9', '"turns":30'),
        ("flat-bottom-up.json", {"board": ("B?R", "RG?", "G11")}, '["box"', '["g"'),
        ("two-layers.json", {"locks": frozenset()}, "[1,0,0]", "[0,0,0]"),
        ("joined-codes.json", {"locks": {Cell(1, 0), Cell(1, 2)}}, '"0107"', '"010709"'),
        ("joined-codes.json", {"jelly": {}}, '"0107"', '"01"'),
        (
            "cell-list.json",
            {"board": ("GG.", "RGB", "BRG")},
            ',{"Position":{"X":2,"Y":2},"Item":{"Id":0}}',
            "",
        ),
        ("numbers.csv", {"board": ("RGBR", "GBRG", "RRGB", "BGRB")}, "2,1,0,0", "2,1,0,2"),
        ("unity.asset", {"board": ("1RGB", "BRGR", "GB1?")}, "tiles: 00", "tiles: 04"),
        ("unity.asset", {"name": "Pond: 2"}, "Pond", '"Pond: 2"'),
        ("unity.asset", {"objectives": ()}, "goals:\n  - tile: 1\n    amount: 10", "goals: []"),
        (
            "unity.asset",
            {"objectives": (Objective("collect", 10, "R"), Objective("crates"))},
            "amount: 10\n",
            "amount: 10\n  - tile: 4\n    amount: 1\n",
        ),
        ("attributes.xml", {"name": "A < B"}, "Salt &amp; sand", "A &lt; B"),
        (
            "attributes.xml",
            {"objectives": (Objective("collect", 10, "R"), Objective("collect", 4, "G"))},
            "  </goals>",
            '    <goal type="green" count="4" />\n  </goals>',
        ),
        ("blocks.txt", {"jelly": {Cell(1, 0): 2}}, "1 0 2", "2 0 0"),
        ("blocks.txt", {"objectives": (Objective("score", 7),)}, "500", "7"),
    ],
)
def test_an_edit_changes_only_its_own_text(name, edit, before, after):
    mapping, data = sample(name)
    written = write(mapping, replace(read(mapping, data), **edit))
    assert (written.data.decode(), written.warnings) == (data.decode().replace(before, after), ())


@every_sample
@pytest.mark.parametrize("start", ["its file", "the template", "nothing"])
def test_a_resized_or_a_new_level_is_written(name, start):
    mapping, data = sample(name)
    level = read(mapping, data)
    rows = [row + row[-1] for row in level.board]
    level = replace(level, board=(*rows, rows[1], rows[2]))
    level = level if start == "its file" else replace(level, foreign={})
    mapping = structs.replace(mapping, template=[]) if start == "nothing" else mapping
    written = write(mapping, level)
    assert replace(read(mapping, written.data), foreign={}) == replace(level, foreign={})
    assert not written.warnings
    if name == "unity.asset" and start != "nothing":
        head, _, body = written.data.decode().partition("--- !u!114 &11400000\n")
        assert head.startswith("%YAML 1.1\n%TAG")
        assert yaml.safe_load(body)["MonoBehaviour"]["gridSize"] == {"x": 5, "y": 5}


def test_a_cells_unknown_fields_follow_it_when_a_row_is_added_above():
    mapping = mapping_of({"fields": ["t", "hp"], "codes": RGB | {"x|{n}": "crate {n}"}})
    grid = [[{"t": code, "glow": 0} for code in row] for row in ("rgb", "gbr", "brg")]
    grid[1][1] = {"t": "x", "hp": 2, "glow": 7}
    level = read(mapping, {"grid": grid, "id": 4})
    assert level.board == ("RGB", "G2R", "BRG")
    back = json.loads(write(mapping, replace(level, board=("BBR", "RGB", "G3R", "BRG"))).data)
    grid[1][1]["hp"] = 3
    assert back == {"grid": [[{"t": code, "glow": 0} for code in "bbr"], *grid], "id": 4}


@pytest.mark.parametrize(
    ("layer", "grid", "edited"),
    [
        ({"split": ""}, ["rgb", "gbr", "xrg"], ["bgb", "gbr", "xrg"]),
        ({"split": ",", "row_split": ";"}, "r, g, b;g, b, r;x, r, g;", "b, g, b;g, b, r;x, r, g;"),
        ({"split": ","}, ["r,g,b,", "g,b,r,", "x,r,g,"], ["b,g,b,", "g,b,r,", "x,r,g,"]),
        ({"shape": "flat", "split": "|"}, "r|g|b|g|b|r|x|r|g", "b|g|b|g|b|r|x|r|g"),
        (
            {"split": "", "by_column": True, "first_row": "bottom"},
            ["xgr", "rbg", "grb"],
            ["xgb", "rbg", "grb"],
        ),
        (
            {"split": "", "row": "c"},
            [{"c": "rgb", "n": 1}, {"c": "gbr"}, {"c": "xrg"}],
            [{"c": "bgb", "n": 1}, {"c": "gbr"}, {"c": "xrg"}],
        ),
    ],
)
def test_each_shape_of_grid(layer, grid, edited):
    level = read(mapping := mapping_of(layer), {"grid": grid})
    assert level.board == ("RGB", "GBR", "1RG")
    written = write(mapping, replace(level, board=("BGB", "GBR", "1RG")))
    assert json.loads(written.data) == {"grid": edited}


def test_goals_come_from_a_dictionary_a_field_and_the_board():
    rules = [
        {"path": "want", "codes": {"r": "red", "g": "green", "k": "lost keys"}},
        {"goal": "score", "count": "points"},
        {"goal": "crates", "when": {"mode": "dig"}},
    ]
    mapping, given = mapping_of(goals=rules), in_rows(want={"r": 5, "k": 1}, points=0, mode="dig")
    level = read(mapping, given)
    assert level.objectives == (Objective("collect", 5, "R"), Objective("crates"))
    assert level.lost == ("keys",)
    goals = Objective("collect", 3, "G"), Objective("score", 90), Objective("crates")
    back = json.loads(write(mapping, replace(level, objectives=goals)).data)
    assert back == given | {"want": {"r": 0, "k": 1, "g": 3}, "points": 90}
    with pytest.raises(CannotHold, match="goal of blue"):
        write(mapping, replace(level, objectives=(Objective("collect", 3, "B"),)))


def test_the_budget_kinds_stars_and_preset():
    mapping = mapping_of(
        moves="limit",
        seconds="limit",
        moves_when={"by": "moves"},
        seconds_when={"by": "time"},
        kinds="colours",
        stars=["stars.0", "stars.1", "stars.2"],
        rulebook="saga",
    )
    given = in_rows(limit=60, by="time", colours=4, stars=[10, 20, 30])
    level = read(mapping, given)
    assert (level.seconds, level.stars, level.rulebook.preset) == (60, (10, 20, 30), "saga")
    assert (level.kinds[:3], len(level.kinds)) == ("RGB", 4)
    edited = replace(level, seconds=None, moves=8, kinds="RGB", stars=(10, 25, 30))
    changes = {"limit": 8, "by": "moves", "colours": 3, "stars": [10, 25, 30]}
    assert json.loads(write(mapping, edited).data) == given | changes


def test_a_lost_code_is_named_and_kept_and_what_has_no_code_is_a_warning():
    mapping = mapping_of({"codes": RGB | {"x": "lost magnet"}})
    level = read(mapping, in_rows())
    assert (level.lost, level.board[2]) == (("magnet",), "?RG")
    written = write(mapping, replace(level, jelly={Cell(0, 1): 1}))
    assert json.loads(written.data) == in_rows()
    assert written.warnings == ("The mapping has no code that fits the jelly at r1c2.",)


@pytest.mark.parametrize(
    ("container", "text", "said"),
    [
        ("json", '{"grid": ["rgb", "rzb", "rgb"]}', "grid, r2c2: the code 'z' has no meaning"),
        ("json", '{"grids": ["rgb"]}', "grid: the mapping needs this field.*'grids'"),
        ("json", '{"grid": ["rgb", "rg", "rgb"]}', r"grid\[#2\]: has 2 cells"),
        ("json", json.dumps({"grid": ["r" * 17] * 3}), "the limit is 16"),
        ("yaml", "a: &a [1, 1]\nb: [*a, *a]", "line 2: an alias"),
        ("yaml", "a: " + "[" * 100, "nested too deeply"),
        ("xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("xml", "<a>" * 100 + "</a>" * 100, "nested too deeply"),
    ],
)
def test_a_file_that_does_not_fit_is_told_where(container, text, said):
    with pytest.raises(FileError, match=said):
        read(mapping_of({"split": ""}, container), text)


def test_a_mappings_problems_are_told_at_once():
    with pytest.raises(FileError) as caught:
        mapping_of({"codes": {"a": "crait", "b": "crate 9"}}, movse="m", rulebook="sage")
    assert "did you mean 'moves'" in str(caught.value)
    assert "did you mean 'saga'" in str(caught.value)
    with pytest.raises(FileError, match=r"(?s)did you mean 'crate'.*1 to 5 hits.*\"count\""):
        mapping_of({"codes": {"a": "crait", "b": "crate 9"}}, goals=[{"goal": "red"}])


@every_sample
def test_the_draft_finds_all_but_what_numbers_mean(name):
    finished, data = sample(name)
    file = Input(data, name)
    draft = drafted(Survey([file]), finished.name)
    assert len(preview(draft, file).level.board) == len(BOARDS[name])
    assert any("Give a meaning" in it for it in left_to_do(draft)) == (
        None in draft.layers[0].codes.values()
    )
    draft.layers[0].codes |= {
        code: text for code, text in finished.layers[0].codes.items() if code.isdigit()
    }
    level = preview(draft, file).level
    assert level.board == BOARDS[name]
    assert level.moves == {"json": 9, "csv": 20}.get(name.partition(".")[2], 12)


def test_codes_are_counted_across_the_files():
    files = [Input(json.dumps(in_rows(turns=n)).encode(), f"{n}.json") for n in (1, 2)]
    survey = Survey([*files, Input(b'{"grid": [', "broken.json")])
    draft = drafted(survey)
    assert survey.counts(draft, draft.layers[0]) == {"r": 6, "g": 6, "b": 4, "x": 2}
    assert [error.path for error in survey.unread] == ["broken.json"]


@pytest.mark.parametrize(
    "data",
    [
        *((DATA / name).read_bytes() for name in BOARDS if name != "blocks.txt"),
        b'{"score1": 5, "grid": [[1]], "turns": 3}',
        b'{"tiles": [1, 2, 3], "width": 3, "moves": 3}',
        b'{"layers": [[1]], "moves": 3}',
        b'{"board": [[1, 2, 3]], "moves": 3}',
        b"<map><row>1 2 3</row></map>",
    ],
)
def test_a_file_of_an_unknown_format_is_called_that(data):
    with pytest.raises(UnknownFormat, match="mapping"):
        read_data(data, "file")


@pytest.mark.parametrize(
    "data",
    [
        b'{"format": 1, "board": ["RGB"], "moves": "many"}',
        b'{"tiles": [[1, 1, 1]], "targetScore": "x", "moves": 3}',
        b'{"limitType": "Moves", "availableColors": []}',
    ],
)
def test_a_damaged_file_of_a_known_format_is_not(data):
    with pytest.raises(FileError) as caught:
        read_data(data, "file")
    assert not isinstance(caught.value, UnknownFormat)


def test_a_level_of_the_editors_is_written_with_a_stand_in():
    written = write(mapping_of(moves="turns"), Level(("RGB", "GBR", "3RG"), 7, kinds="RGB"))
    assert json.loads(written.data) == in_rows(turns=7)
    assert written.warnings == ("The mapping has no code that fits the crate 3 at r3c1.",)


def test_a_list_of_positions_alone_is_a_layer():
    given = in_rows(holes=[{"row": 0, "col": 1}])
    mapping = drafted(Survey([Input(json.dumps(given).encode(), "1.json")]))
    mapping.layers[0].codes["x"] = "crate"
    level = read(mapping, given)
    assert level.board == ("R.B", "GBR", "1RG")
    written = write(mapping, replace(level, board=("RGB", "GB.", "1RG")))
    assert json.loads(written.data) == in_rows(holes=[{"row": 1, "col": 2}])


def test_no_row_of_a_text_file_goes_unnoticed():
    mapping, data = sample("numbers.csv")
    with pytest.raises(FileError, match="r1c1: the code '#REF!'"):
        read(mapping, b"#REF!" + data[1:])
    (cut,) = as_format(mapping).read(Input(data.replace(b"\n2,1", b"\n\n2,1"), "file"))
    assert "The lines from '2,1,0,0' on are in no layer." in cut.warnings


@pytest.mark.parametrize("mark", [";", "\t"])
def test_a_table_saved_with_another_mark_is_read_and_keeps_it(mark):
    mapping, data = sample("numbers.csv")
    studio, data = as_format(mapping), data.replace(b",", mark.encode())
    level = studio.read(Input(data, "1.csv"))[0].level
    assert level.board == BOARDS["numbers.csv"]
    edited = replace(level, board=("BGBR", *level.board[1:]))
    assert studio.write(edited, None).data == b"2" + data[1:]


def test_yaml_indented_with_a_tab_is_told_so():
    with pytest.raises(FileError, match="line 2: this is not YAML: it is indented with a tab"):
        Survey([Input(b"level:\n\tmoves: 3\n", "1.yaml")], "yaml")


XML_GRID = {"path": "row", "split": " "}
XML_LEVEL = "<level><row>r g b</row><row>g b r</row><row>x r g</row></level>"


@pytest.mark.parametrize(
    "path", ["a..b", "@", "a.", "my title", "@a='1' b", "#title", "2nd", "a/b"]
)
def test_a_path_that_xml_cannot_have_is_named_when_it_is_written(path):
    mapping = mapping_of(XML_GRID, "xml", level_name=path)
    with pytest.raises(CannotHold, match=r"a path through .*, which is no name in XML"):
        write(mapping, replace(read(mapping, XML_LEVEL), name="Pond"))


@pytest.mark.parametrize("path", ["_a.b-2", "@xml:lang", "a\\.b", "название", "a.@b", "नाम"])
def test_any_name_that_xml_allows_is_written(path):
    mapping = mapping_of(XML_GRID, "xml", level_name=path)
    written = write(mapping, replace(read(mapping, XML_LEVEL), name="Pond"))
    assert read(mapping, written.data).name == "Pond"
