"""Flow and walls as things in a Tiled map."""

import itertools
import json
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from tilewright.engine import Cell, Flow, Level, Placed, Portal, Spawn, Supply, classic
from tilewright.engine.elements import Layer, Making
from tilewright.engine.identity import play_hash
from tilewright.engine.presets import PRESETS
from tilewright.levels import save
from tilewright.levels.formats import WRITABLE, read_file

from support.files import read, refusal
from support.mill import MILL
from support.random_flows import random_flow
from support.tiled import needs_tiled, run_tiled

SAGA = PRESETS["saga"]
TWO = Spawn(
    weights={},
    tiles=False,
    supplies=(
        Supply(charge="row_beam", either_way=True, every=2, restarts=True),
        Supply("husk", hits=2, wraps=True, chance=1e-05),
    ),
)
QUARRY = Level(
    ("?????", "?@?.?", "?????", "?????"),
    20,
    rulebook=SAGA,
    rules=replace(SAGA.rules, hits="round", dispenses="first"),
    elements=(
        Placed("workshop", Cell(1, 1), 4),
        Placed.between("fence", Cell(1, 2), Cell(1, 3), 2),
        Placed.between("iron_wall", Cell(1, 3), Cell(2, 3)),
    ),
    flow=Flow(
        gravity="left",
        spawns={Cell(0, 4): TWO, Cell(2, 4): Spawn()},
        exits=frozenset(),
        portals=(
            Portal(Cell(0, 0), Cell(3, 4)),
            Portal(Cell(2, 0), Cell(3, 4)),
            Portal(None, Cell(3, 4)),
            Portal(Cell(3, 4), None),
        ),
        conveyors={Cell(3, 0): Cell(3, 1), Cell(3, 2): Cell(0, 2)},
    ),
    makes={"workshop": Making("crate", 2, reach=3)},
    lost=("frogs",),
)
TURNED, QUARTER = 0xC0000000, 0xA0000000  # a tile's flags, clockwise


class Map:
    """A level's map, to be edited as in Tiled."""

    def __init__(self, level=MILL):
        self.data = json.loads(WRITABLE["tmj"].write(level, 1).data)
        self.layers = {layer["name"]: layer for layer in self.data["layers"]}

    def number(self, **wanted):
        tiles = [tile for tileset in self.data["tilesets"] for tile in tileset["tiles"]]
        said = [{one["name"]: one["value"] for one in tile["properties"]} for tile in tiles]
        return said.index(wanted) + 1

    def paint(self, layer, row, col, flags=0, **tile):
        self.layers[layer]["data"][row * self.data["width"] + col] = self.number(**tile) | flags

    def put(self, layer, row, col, flow, **said):
        place = {"x": col * 64, "y": (row + 1) * 64, "width": 64, "height": 64}
        properties = [{"name": name, "value": value} for name, value in said.items()]
        thing = {"gid": self.number(flow=flow), "properties": properties}
        self.layers[layer]["objects"].append(place | thing)

    def level(self):
        return read(json.dumps(self.data)).level


def test_a_map_carries_flow_and_walls_there_and_back():
    levels = (MILL, MILL, QUARRY, QUARRY, *map(random_flow, range(16)))
    for level, key in zip(levels, itertools.cycle(["tmx", "tmj"])):
        back = read(WRITABLE[key].write(level, 1).data).level
        assert replace(back, rulebook=level.rulebook) == level
        assert play_hash(back) == play_hash(level)


def test_every_element_of_saga_goes_there_and_back():
    for element in SAGA:
        if element.layer is Layer.WALL or element.id in classic.BY_ID:
            continue
        one = Placed(element.id, Cell(1, 1), element.hits, size=element.size)
        filled = one.cells if element.fills else ()
        board = tuple("".join("?@"[(r, c) in filled] for c in range(4)) for r in range(4))
        level = Level(board, 9, rulebook=SAGA, elements=(one,))
        assert Map(level).level() == level


def test_a_resize_takes_flow_and_walls_along():
    tiled = Map(replace(MILL, refill=Level.refill))
    tiled.data |= {"width": 8, "height": 7}
    for layer in tiled.layers.values():
        for thing in layer.get("objects", ()):
            thing |= {"x": thing["x"] + 128, "y": thing["y"] + 64}
        if tiles := layer.get("data"):
            rows = ([0, 0, *tiles[at : at + 6]] for at in range(0, 36, 6))
            layer["data"] = [0] * 8 + [tile for row in rows for tile in row]
    level = tiled.level()
    assert [str(wall.edge) for wall in level.walls] == ["r2c5-r2c6", "r3c5-r3c6", "r5c3-r6c3"]
    assert level.flow.portals == ((Cell(2, 5), Cell(4, 6)), (Cell(2, 6), Cell(4, 5)))
    assert level.flow.conveyors[Cell(5, 7)] == Cell(5, 2)
    assert level.flow.spawns[Cell(4, 7)] == MILL.flow.spawns[Cell(3, 5)]
    assert level.flow.exits == {Cell(6, 5), Cell(6, 6), Cell(6, 7)}
    assert list(level.flow.currents) == [Cell(6, 2), Cell(6, 3), Cell(6, 4)]


def test_an_object_layers_offset_counts():
    tiled = Map()
    tiled.layers["walls"]["offsetx"] = 64
    assert [str(it.edge) for it in tiled.level().walls] == ["r1c4-r1c5", "r2c4-r2c5", "r4c2-r5c2"]


def test_flow_is_painted_turned_and_set_up():
    tiled = Map(Level(("????",) * 4, 9, rulebook=SAGA))
    tiled.paint("gravity", 0, 0, flow="gravity right")
    tiled.paint("currents", 1, 0, QUARTER, flow="current down")
    tiled.paint("currents", 1, 1, TURNED, flow="current down")
    tiled.paint("exits", 3, 3, flow="exit")
    tiled.paint("exits", 2, 0, flow="portal entry 2")
    tiled.paint("exits", 2, 2, element="fence", hits=3)
    tiled.put("portals", 0, 3, "portal exit 2")
    tiled.put("spawn points", 3, 0, "closed spawn point")
    tiled.put("spawn points", 0, 1, "spawn point", **{"supply element": "key", "supply every": 3})
    level = tiled.level()
    assert level.flow == Flow(
        gravity="right",
        currents={Cell(1, 0): "left", Cell(1, 1): "up"},
        exits=frozenset({Cell(3, 3)}),
        portals=(Portal(Cell(2, 0), Cell(0, 3)),),
        spawns={
            Cell(3, 0): Spawn(tiles=False),
            Cell(0, 1): Spawn(supplies=(Supply("key", every=3),)),
        },
    )
    assert level.walls == (Placed.between("fence", Cell(2, 2), Cell(3, 2), 3),)


def test_a_wall_that_is_turned_goes_to_the_nearest_edge():
    tiled = Map()
    tiled.layers["walls"]["objects"][-1] |= {"x": 110, "y": 70, "rotation": 90}
    assert Placed.between("fence", Cell(1, 1), Cell(1, 2), 2) in tiled.level().walls


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda it: it.paint("exits", 2, 4, flow="exit"), "flow.exits r3c5: it is a hole"),
        (
            lambda it: it.paint("conveyors", 0, 0, flow="conveyor up"),
            "r1c1: it leads off the board",
        ),
        (lambda it: it.put("portals", 0, 0, "portal exit 1"), "give each pair a number of its own"),
        (lambda it: it.put("portals", 9, 0, "portal exit 3"), "portal exit reaches off the board"),
        (lambda it: it.put("portals", 0, 0, "conveyor jump 2"), "needs both of its ends"),
        (lambda it: it.put("portals", 0, 0, "spawn point", qeue="R"), "did you mean 'queue'?"),
        (lambda it: it.put("portals", 0, 0, "spawn point", tiles="few"), "spawn point r1c1: tiles"),
        (lambda it: it.layers["walls"]["objects"][0].update(height=128), "along one edge"),
        (
            lambda it: [it.put("portals", 0, len(way), f"gravity {way}") for way in ("up", "left")],
            "gravity: it points left and up",
        ),
    ],
)
def test_a_fault_in_a_maps_flow_is_named(edit, said):
    edit(tiled := Map())
    assert said in refusal(tiled.level)


@needs_tiled
def test_tiled_shows_flow_and_saves_it_whole(tmp_path, cli):
    save(QUARRY, tmp_path / "a.json")
    assert cli("convert", tmp_path / "a.json", "--to", "tmx", "-o", tmp_path / "maps").status == 0
    path = tmp_path / "maps" / "a.tmx"
    run_tiled(tmp_path, "tmxrasterizer", "--show-layer", "walls", path, tmp_path / "a.png")
    run_tiled(tmp_path, "tiled", "--export-map", "json", path, tmp_path / "again.tmj")
    picture = QImage(str(tmp_path / "a.png"))
    assert picture.pixelColor(3 * 64 + 32, 2 * 64).alpha() == 255
    assert picture.pixelColor(3 * 64 + 32, 64).alpha() == 0
    assert read_file(tmp_path / "again.tmj")[0].level == QUARRY
