"""A level as a Tiled map: its board as layers, and the rest of its fields as map properties."""

import itertools
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilewright.engine import classic
from tilewright.engine.elements import Element, Layer, Placed, as_data
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, FILLED, Level
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import Written
from tilewright.levels.formats.tiled import rules, tileset
from tilewright.levels.formats.tiled.own_tiles import file_of, own_tiles
from tilewright.levels.formats.tiled.tileset import LAYERS, TILE_SIZE, TILES, Tile
from tilewright.levels.formats.words import Named
from tilewright.levels.level_file.data import to_data
from tilewright.levels.level_file.placed import placed_data
from tilewright.levels.rulebook_file.pictures import without_pictures

AS_JSON = " as JSON"  # ends the name of a property whose text XML could not hold as it is
WALLS = "walls"  # the property that holds them, as a level file's `elements` would

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_LARGEST_INT = 2**31 - 1  # in Tiled
_TILE_SIZE = {"tilewidth": TILE_SIZE, "tileheight": TILE_SIZE}

_Data = dict[str, Any]
_Numbers = Mapping[Tile | Named, int]


def write_map(level: Level, encode: Callable[[_Data], bytes]) -> Written:
    """`encode` makes the file of a map in its JSON form."""
    fields = to_data(replace(level, rulebook=without_pictures(level.rulebook)))
    fields = {key: fields[key] for key in fields.keys() - {*LAYERS, "elements", rules.FILE}}
    fields["kinds"] = level.kinds
    if level.walls:  # no tile can lie on an edge
        fields[WALLS] = placed_data(replace(level, elements=level.walls))
    if fields["format"] == 1 and level.rulebook == CLASSIC:
        numbers = {tileset.meaning(tile): number for number, tile in enumerate(TILES, 1)}
        data = _map(level, fields, [_built_in_tileset()], numbers)
        return Written(encode(data), companions={tileset.IMAGE: tileset.image()})
    tiles, carried = own_tiles(level), rules.carried(level)
    # Tiled's palette gives each tile the room of the largest, so big ones have their own.
    big: dict[Tile | Named, str] = {}
    small: dict[Tile | Named, str] = {}
    for tile, svg in tiles.items():
        (big if isinstance(tile, Named) and level.rulebook[tile.element].big else small)[tile] = svg
    numbers = {tile: number for number, tile in enumerate(small | big, 1)}
    tilesets = [
        {"firstgid": numbers[next(iter(some))], "name": name} | _own_tileset(level, some)
        for name, some in zip(tileset.OWN_NAMES, (small, big), strict=True)
        if some
    ]
    data = _map(level, fields | carried.fields | {"format": 2}, tilesets, numbers)
    drawings = {file_of(tile, svg): svg for tile, svg in tiles.items()}
    return Written(encode(data), companions=carried.files, drawings=drawings)


def _map(level: Level, fields: _Data, tilesets: list[_Data], numbers: _Numbers) -> _Data:
    ids = itertools.count(1)
    layers = [
        {"id": number} | layer for number, layer in enumerate(_layers(level, numbers, ids), 1)
    ]
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": level.cols,
        "height": level.rows,
        **_TILE_SIZE,
        "infinite": False,
        "backgroundcolor": "#e9ecf2",
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": [_property(key, fields[key]) for key in sorted(fields)],
        "tilesets": tilesets,
        "layers": layers,
    }


def _built_in_tileset() -> _Data:
    return {
        "firstgid": 1,
        "name": tileset.NAME,
        **_TILE_SIZE,
        "tilecount": tileset.COLUMNS * tileset.ROWS,
        "columns": tileset.COLUMNS,
        "image": tileset.IMAGE,
        "imagewidth": tileset.COLUMNS * TILE_SIZE,
        "imageheight": tileset.ROWS * TILE_SIZE,
        "tiles": [
            {"id": index, "properties": [_property(tileset.PROPERTY, tile.word)]}
            for index, tile in enumerate(TILES)
        ],
    }


def _own_tileset(level: Level, tiles: Mapping[Tile | Named, str]) -> _Data:
    listed: list[_Data] = []
    for index, (tile, svg) in enumerate(tiles.items()):
        said: Mapping[str, object]
        if isinstance(tile, Named):
            (rows, cols), said = level.rulebook[tile.element].size, tile._asdict()
        else:
            key = tileset.CHARGE if tile.layer == "charges" else tileset.PROPERTY
            (rows, cols), said = (1, 1), {key: tile.word}
        listed.append(
            {
                "id": index,
                "image": file_of(tile, svg),
                "imagewidth": cols * TILE_SIZE,
                "imageheight": rows * TILE_SIZE,
                "properties": [_property(name, value) for name, value in said.items() if value],
            }
        )
    return {
        "tilewidth": max(one["imagewidth"] for one in listed),
        "tileheight": max(one["imageheight"] for one in listed),
        "tilecount": len(listed),
        "columns": 0,
        "tiles": listed,
    }


def _layers(level: Level, numbers: _Numbers, ids: Iterator[int]) -> Iterator[_Data]:
    """From the bottom. Blocks and pieces share the board's; every other element has its own."""
    rulebook = level.rulebook
    present = {*classic.BY_ID, *(one.element for one in level.placed)}
    elements = [rulebook[each] for each in sorted(present, key=rulebook.depth)]
    own = {it.id: [one for one in level.placed if one.element == it.id] for it in elements}
    as_objects = {it.id for it in elements if it.big or any(one.until for one in own[it.id])}

    def tiles(name: str, painted: Mapping[Cell, Tile | Named]) -> _Data:
        cells = kits.grid(level.rows, level.cols)
        return {
            **{"name": name, "type": "tilelayer", "x": 0, "y": 0},
            **{"width": level.cols, "height": level.rows, "opacity": 1, "visible": True},
            "data": [numbers[painted[cell]] if cell in painted else 0 for cell in cells],
        }

    def layer_of(element: Element) -> _Data:
        name = " ".join(_NOT_XML.sub(" ", element.called(2)).split())
        if element.id in as_objects:
            return _objects(name, own[element.id], numbers, ids)
        return tiles(name, {one.cell: _named(one) for one in own[element.id]})

    # A tile lies under each object, so that moving it leaves no hole.
    board: dict[Cell, Tile | Named] = {
        cell: Tile("board", DEALT if level[cell] in (FILLED, *classic.SYMBOLS) else level[cell])
        for cell in level.cells()
    }
    for element in (it for it in elements if it.fills and it.id not in as_objects):
        board |= {one.cell: _named(one) for one in own[element.id]}
    yield from (layer_of(it) for it in elements if it.layer is Layer.FLOOR)
    yield tiles("board", board)
    yield from (layer_of(it) for it in elements if it.fills and it.id in as_objects)
    yield tiles("charges", {cell: Tile("charges", it) for cell, it in level.charges.items()})
    yield from (layer_of(it) for it in elements if it.layer in (Layer.MARK, Layer.COVER))


def _objects(name: str, placed: Sequence[Placed], numbers: _Numbers, ids: Iterator[int]) -> _Data:
    objects = [
        {
            "id": next(ids),
            "gid": numbers[_named(one)],
            "x": one.cell.col * TILE_SIZE,
            "y": (one.cell.row + one.size[0]) * TILE_SIZE,  # a tile object stands on its place
            "width": one.size[1] * TILE_SIZE,
            "height": one.size[0] * TILE_SIZE,
            **{"rotation": 0, "visible": True},
            "properties": [_property("until", as_data(one.until))] if one.until else [],
        }
        for one in placed
    ]
    return {"name": name, "type": "objectgroup", "opacity": 1, "visible": True, "objects": objects}


def _named(one: Placed) -> Named:
    return Named(one.element, one.hits, one.kind)


def _property(name: str, value: object) -> _Data:
    if isinstance(value, int) and value <= _LARGEST_INT:
        return {"name": name, "type": "int", "value": value}
    if isinstance(value, str) and (_NOT_XML.search(value) or value != value.strip()):
        name, value = name + AS_JSON, json.dumps(value)
    # A fraction is text too, since Tiled rounds its own floats.
    text = value if isinstance(value, str) else json.dumps(value)
    is_file = name == rules.FILE and text not in PRESETS
    return {"name": name, "type": "file" if is_file else "string", "value": text}
