import base64
import gzip
import json
import struct
import zlib
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from tilewright.engine import Cell
from tilewright.engine.level import Charge
from tilewright.levels import load
from tilewright.levels.converting import convert
from tilewright.levels.formats import WRITABLE, read_file
from tilewright.levels.formats.tiled import tileset

from support.files import DATA, FULL, IMPORTS, read, refusal, warned
from support.random_levels import random_level
from support.tiled import needs_tiled, run_tiled

OURS = '<tileset firstgid="1" name="tilewright"/>'
NUMBERS = [1, 2, 3, 4, 0, 9, 10, 11, 16]
MAPS = DATA / "maps"
BOARD = ("ROY", "G.?", "*1#")
PACKED = struct.pack("<9I", *NUMBERS)


def layer(numbers=NUMBERS, attributes=""):
    return f'<layer {attributes}><data encoding="csv">{",".join(map(str, numbers))}</data></layer>'


def tmx(body, tilesets=OURS, attributes=""):
    return f'<map width="3" height="3" {attributes}>{tilesets}{body}</map>'


def encoded(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


@pytest.mark.parametrize("key", ["tmx", "tmj"])
def test_there_and_back_is_lossless(key):
    odd = replace(FULL, name="[1] \x1b\r", notes=" {x}\t", foreign={"$schema": "a"})
    bundled = map(load, (DATA / "levels").iterdir())
    for level in (FULL, odd, *bundled, *map(random_level, range(30))):
        written = WRITABLE[key].write(level, 1)
        result = read(written.data)
        assert (result.level, result.warnings, written.warnings) == (level, (), ())


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_our_map_as_tiled_saves_it_again(name):
    assert read_file(IMPORTS / name)[0].level == FULL


@needs_tiled
@pytest.mark.parametrize("key", ["tmx", "tmj"])
def test_tiled_renders_our_map(tmp_path, key):
    convert(FULL, WRITABLE[key], tmp_path / f"a.{key}", "a")
    run_tiled(tmp_path, "tmxrasterizer", tmp_path / f"a.{key}", tmp_path / "a.png")
    picture = QImage(str(tmp_path / "a.png"))
    assert (picture.width(), picture.height()) == (5 * 64, 3 * 64)
    green, hole = picture.pixelColor(32, 2 * 64 + 32), picture.pixelColor(2 * 64 + 32, 32)
    assert green.green() > max(green.red(), green.blue())
    assert hole.alpha() == 0


def test_the_picture_has_a_place_for_every_tile():
    picture = QImage.fromData(tileset.image())
    assert (picture.width(), picture.height()) == (tileset.COLUMNS * 64, tileset.ROWS * 64)


@pytest.mark.parametrize(
    "body",
    [
        layer(),
        encoded(PACKED),
        encoded(zlib.compress(PACKED), "zlib"),
        encoded(gzip.compress(PACKED), "gzip"),
        "<layer><data>"
        + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in NUMBERS)
        + "</data></layer>",
        layer([number and number | 0x80000000 for number in NUMBERS]),
        f"<group><group>{layer()}</group></group><objectgroup/>",
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml", "flipped", "groups"],
)
def test_every_layer_format(body):
    assert read(tmx(body)).level.board == BOARD


def test_an_infinite_map_is_cropped():
    numbers = [0] * 5 + [n for start in (0, 3, 6) for n in (0, *NUMBERS[start : start + 3], 0)]
    chunk = {"x": -16, "y": 16, "width": 5, "height": 4, "data": numbers}
    data = {
        **{"width": 30, "height": 20, "infinite": True, "layers": [{"chunks": [chunk]}]},
        "tilesets": [{"firstgid": 1, "name": "tilewright"}],
    }
    assert read(json.dumps(data)).level.board == BOARD


def test_a_turned_beam_points_the_other_way():
    beam = tileset.TILES.index(tileset.Tile("charges", "row_beam")) + 1
    level = read(tmx(layer() + layer([beam, beam | 0xA0000000, *[0] * 7]))).level
    assert level.charges == {Cell(0, 0): Charge.ROW_BEAM, Cell(0, 1): Charge.COLUMN_BEAM}


def test_a_studios_own_external_tileset(tmp_path):
    (tmp_path / "gems.tsx").write_bytes(
        b'<tileset><tile id="0" type="Red"/><tile id="1" class="crate 2"/><tile id="2"><properties>'
        b'<property name="tilewright" value="?"/></properties></tile></tileset>'
    )
    text = tmx(layer([5, 6, 7, 7, 7, 7, 7, 7, 9]), '<tileset firstgid="5" source="gems.tsx"/>')
    result = read(text, tmp_path)
    assert result.level.board == ("R2?", "???", "??.")
    assert warned(result, "no meaning", "r3c3")
    assert "gems.tsx" in refusal(read, text, tmp_path / "elsewhere")


def test_unnamed_tiles_become_kinds_with_a_warning():
    result = read(tmx(layer([7, 8, 30, 8, 30, 7, 0, 7, 8]), '<tileset firstgid="1" name="gems"/>'))
    assert result.level.board == ("TVG", "VGT", ".TV")
    assert warned(result, "7 as T", "8 as V")


def test_what_is_not_read_is_named():
    properties = '<properties><property name="music" value="waltz"/></properties>'
    objects = '<objectgroup name="spawns"><object id="1"/></objectgroup>'
    result = read(tmx(properties + layer(attributes='name="b" visible="0"') + objects))
    for word in ("music", "spawns", "hidden"):
        assert warned(result, word)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<!DOCTYPE map [<!ENTITY a "1">]>' + tmx(layer(["&a;"] * 9)), "entities"),
        (tmx("<group>" * 100 + "</group>" * 100), "nested too deeply"),
        (tmx(encoded(zlib.compress(bytes(10**6)), "zlib")), "its size needs 9"),
        (tmx(encoded(PACKED, "zstd")), "set Tile Layer Format to CSV"),
        (tmx(layer(), attributes='orientation="hexagonal"'), "orthogonal"),
        (tmx('<properties><property name="format" value="3"/></properties>'), "newer"),
        (
            tmx(layer() + layer(attributes='name="b" offsetx="32"')),
            "layer 'b': its offset of 32, 0",
        ),
        (tmx(layer() + layer(attributes='name="b" offsety="64"')), "off the map"),
        (tmx(layer())[:-3], "not XML"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(text, said):
    assert said in refusal(read, text)


def with_properties(*properties):
    listed = "".join(f"<property {one}/>" for one in properties)
    return tmx(f"<properties>{listed}</properties>{layer()}")


def test_a_layer_lies_where_tiled_shows_it():
    assert read_file(MAPS / "layer-offset.tmx")[0].level.jelly == {Cell(1, 2): 1}
    jelly = layer([tileset.TILES.index(tileset.Tile("jelly", "1")) + 1, *[0] * 8], 'offsetx="66"')
    result = read(tmx(f'{layer()}<group offsety="128">{jelly}</group>'))
    assert result.level.jelly == {Cell(2, 1): 1}
    assert warned(result, "66, 128", "not whole cells")


def test_an_offset_of_the_whole_board_moves_nothing():
    result = read(tmx(layer(attributes='offsetx="32"')))
    assert result.level.board == BOARD
    assert warned(result, "offset of 32, 0")


def test_a_tilesets_offset_counts_too():
    own = '<tileset firstgid="99"><tileoffset x="64" y="0"/><tile id="0" type="jelly 2"/></tileset>'
    assert read(tmx(layer() + layer([99, *[0] * 8]), OURS + own)).level.jelly == {Cell(0, 1): 2}


def test_a_class_or_a_dotted_name_gives_a_fields_members():
    for name in ("class-property.tmx", "class-property-j.tmj"):
        assert read_file(MAPS / name)[0].level.rules.charges is False
    rules = read(
        with_properties('name="rules.charges" value="no"', 'name="rules.fall" value="through"')
    ).level.rules
    assert (rules.charges, rules.fall) == (False, "through")


def test_one_tileset_has_one_meaning():
    a, b = (read_file(MAPS / f"gaps-{name}.tmx")[0].level for name in "ab")
    assert (a.board[0], b.board[0]) == ("ROYR", "OYGO")


@pytest.mark.parametrize("key", ["tmx", "tmj"])
def test_a_studios_own_properties_are_kept_and_written_back(key):
    text = (MAPS / "own-prop-mode.tmx").read_text("utf-8")
    sky = '<properties><property name="rain" type="bool" value="true"/></properties>'
    more = f'<property name="sky" type="class" propertytype="Sky">{sky}</property></properties>'
    result = read(text.replace("</properties>", more))
    assert (result.level.moves, result.level.lost) == (12, ())
    assert all(warned(result, name, "kept") for name in ("mode", "score", "time", "speed", "sky"))
    again = read(WRITABLE[key].write(result.level, 1).data).level
    assert again == result.level
    written = json.loads(WRITABLE["tmj"].write(again, 1).data)["properties"]
    assert {"name": "score", "type": "int", "value": 900} in written
    assert {
        "name": "sky",
        "type": "class",
        "propertytype": "Sky",
        "value": {"rain": True},
    } in written


@pytest.mark.parametrize(
    ("name", "value", "is_lost"),
    [
        *(
            (name, "boss", False)
            for name in ("stars", "target", "seed", "format", "rulebook", "lost")
        ),
        *((name, "a few", True) for name in ("moves", "objectives", "flow", "cores")),
        ("kinds", "5", True),
        ("rules", "{oops", True),
    ],
)
def test_so_is_one_with_our_name_and_a_value_of_no_use(name, value, is_lost):
    result = read(with_properties(f'name="{name}" value="{value}"'))
    assert warned(result, repr(name), "cannot be used", "kept")
    assert (result.level.board, bool(result.level.lost)) == (BOARD, is_lost)
    edited = replace(result.level, moves=7, stars=(1, 2, 3))
    written = WRITABLE["tmj"].write(edited, 1).data
    assert {"name": name, "type": "string", "value": value} in json.loads(written)["properties"]
    assert read(written).level == edited


def test_a_misspelt_field_is_pointed_out():
    assert warned(read(with_properties('name="movse" value="2"')), "did you mean 'moves'?")


def test_only_what_may_affect_play_is_lost():
    note = '<objectgroup><object id="1" name="too hard?"/></objectgroup>'
    crate = '<objectgroup><object id="1" type="crate" width="64" height="64"/></objectgroup>'
    assert read(tmx(layer([500] * 9) + layer() + note)).level.lost == ()
    level = read(tmx(layer() + layer([500, *[0] * 8]) + crate)).level
    assert level.lost == ("tiles with no meaning", "the map's objects")
