import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import zlib
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from tilewright.engine import Cell
from tilewright.engine.level import Charge
from tilewright.levels import load
from tilewright.levels.formats import WRITABLE, read_file
from tilewright.levels.formats.tiled import tileset
from tilewright.levels.transfer import convert

from support.files import DATA, FULL, IMPORTS, read, refusal, warned
from support.random_levels import random_level

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
OURS = '<tileset firstgid="1" name="tilewright"/>'
NUMBERS = [1, 2, 3, 4, 0, 9, 10, 11, 16]
BOARD = ("ROY", "G.?", "*1#")
PACKED = struct.pack("<9I", *NUMBERS)


def layer(numbers=NUMBERS, attributes=""):
    return f'<layer {attributes}><data encoding="csv">{",".join(map(str, numbers))}</data></layer>'


def tmx(body, tilesets=OURS, attributes=""):
    return f'<map width="3" height="3" {attributes}>{tilesets}{body}</map>'


def encoded(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


def run(*command):
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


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
    run("tmxrasterizer", tmp_path / f"a.{key}", tmp_path / "a.png")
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
    assert result.level.board == ("ROY", "OYR", ".RO")
    assert warned(result, "30 as Y")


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
        (tmx(layer() + '<properties><property name="movse" value="2"/></properties>'), "'moves'?"),
        (tmx(layer())[:-3], "not XML"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(text, said):
    assert said in refusal(read, text)
