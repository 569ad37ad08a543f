import itertools
import json
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from tilewright.engine import Cell
from tilewright.engine.elements import Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Goal, Objective
from tilewright.levels import save
from tilewright.levels.catalogue import templates
from tilewright.levels.converting import convert
from tilewright.levels.formats import WRITABLE, read_file

from support.files import read, refusal, warned
from support.random_rulebooks import random_game
from support.studio import level_with
from support.tiled import needs_tiled, run_tiled

EGG, CUPBOARD = Placed("egg", Cell(0, 1)), Placed("cupboard", Cell(2, 2), 5, size=(2, 2))
LEVEL = level_with(EGG, CUPBOARD)


def exported(level, folder, key="tmj"):
    convert(level, WRITABLE[key], folder / f"a.{key}", "a")
    return folder / f"a.{key}"


class Map:
    """LEVEL's map, to be edited as in Tiled."""

    def __init__(self, folder):
        self.path = exported(LEVEL, folder)
        self.data = json.loads(self.path.read_text("utf-8"))
        self.layers = {layer["name"]: layer for layer in self.data["layers"]}
        (self.cupboard,) = self.layers["cupboards"]["objects"]

    def number(self, **wanted):
        tiles = [tile for tileset in self.data["tilesets"] for tile in tileset["tiles"]]
        said = [{one["name"]: one["value"] for one in tile["properties"]} for tile in tiles]
        return said.index(wanted) + 1

    def paint(self, layer, row, col, **tile):
        self.layers[layer]["data"][row * 6 + col] = self.number(**tile)

    def read(self):
        return read(json.dumps(self.data), self.path.parent)


@pytest.fixture
def tiled(tmp_path):
    return Map(tmp_path)


def test_any_rulebook_goes_there_and_back(tmp_path):
    levels = (LEVEL, *(one.example for one in templates()), *map(random_game, range(10)))
    for level, key in zip(levels, itertools.cycle(["tmx", "tmj"])):
        (result,) = read_file(exported(level, tmp_path, key))
        assert (result.level, result.warnings) == (level, ())


def test_a_map_sent_alone_plays_the_same():
    result = read(WRITABLE["tmx"].write(LEVEL, None).data)
    assert play_hash(result.level) == play_hash(LEVEL)
    assert result.level.rulebook["egg"].called() == "geode"
    assert warned(result, "not beside the map", "no pictures")


def test_an_object_is_moved_resized_and_given_hits(tiled):
    hits = [{"name": "hits", "value": 7}]
    tiled.cupboard |= {"x": 3, "y": 6 * 64 - 5, "width": 190, "properties": hits}
    moved = Placed("cupboard", Cell(4, 0), 7, size=(2, 3))
    assert tiled.read().level == replace(level_with(EGG, moved), objectives=LEVEL.objectives)


def test_a_turned_object_lies_where_it_is_seen(tiled):
    tiled.cupboard |= {"x": 64, "y": 64, "width": 192, "height": 128, "rotation": 90}
    assert Placed("cupboard", Cell(1, 1), 5, size=(3, 2)) in tiled.read().level.placed


def test_elements_that_the_level_lacked_can_be_painted(tiled):
    tiled.paint("board", 0, 0, element="colour_box", hits=2, kind="G")
    tiled.paint("board", 5, 4, element="fireworks_crate", hits=4)
    tiled.paint("locks", 0, 3, element="chain", hits=2)
    tiled.paint("board", 0, 5, element="turf", hits=1)
    result = tiled.read()
    assert set(result.level.placed) - {EGG, CUPBOARD} == {
        Placed("colour_box", Cell(0, 0), 2, "G"),
        Placed("fireworks_crate", Cell(4, 4), 4, size=(2, 2)),
        Placed("chain", Cell(0, 3), 2),
        Placed("turf", Cell(0, 5)),
    }
    assert result.level.board[0] == "@@????"
    assert warned(result, "dealt", "r1c6")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"x": 5 * 64}, "object 1: cupboard reaches off the board"),
        ({"rotation": 30}, "askew"),
        ({"properties": [{"name": "hits", "value": 9}]}, "1 to 8 hits, not 9"),
        ({"properties": [{"name": "element", "value": "piano"}]}, "no element 'piano'"),
        ({"properties": [{"name": "until", "value": "soon"}]}, "not a count"),
    ],
)
def test_a_bad_object_is_named(tiled, change, said):
    tiled.cupboard |= change
    assert said in refusal(tiled.read)


def test_overlapping_big_ones_are_refused(tiled):
    tiled.layers["cupboards"]["objects"].append(tiled.cupboard | {"id": 2, "x": 3 * 64})
    assert "overlaps the cupboard at r3c3" in refusal(tiled.read)


@needs_tiled
def test_tiled_shows_the_studios_pictures_and_saves_the_map_whole(tmp_path, cli):
    level = replace(LEVEL, objectives=(Objective.on("cupboard", Goal.LAYERS, 3),))
    save(level, tmp_path / "a.json")
    assert cli("convert", tmp_path / "a.json", "--to", "tmx", "-o", tmp_path / "maps").status == 0
    path = tmp_path / "maps" / "a.tmx"
    run_tiled(tmp_path, "tmxrasterizer", path, tmp_path / "a.png")
    run_tiled(tmp_path, "tiled", "--export-map", "json", path, tmp_path / "again.tmj")
    assert QImage(str(tmp_path / "a.png")).pixelColor(64 + 32, 32).name() == "#ff00ff"
    assert read_file(tmp_path / "again.tmj")[0].level == level
