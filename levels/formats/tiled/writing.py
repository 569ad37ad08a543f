"""A level as a Tiled map: four tile layers, and the rest of its fields as map properties."""

import json
import re
from typing import Any

from tilewright.engine.contents import content, every_cell
from tilewright.engine.grid import Cell
from tilewright.engine.level import HOLE, Level
from tilewright.levels.formats.tiled import tileset
from tilewright.levels.formats.tiled.tileset import LAYERS, TILE_SIZE, TILES, Layer, Tile
from tilewright.levels.level_file.data import to_data

AS_JSON = " as JSON"  # ends the name of a property whose text XML could not hold as it is

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_NUMBERS = {tile: number for number, tile in enumerate(TILES, 1)}
_LARGEST_INT = 2**31 - 1  # in Tiled


def to_map(level: Level) -> dict[str, Any]:
    fields = to_data(level) | {"kinds": level.kinds}
    size = {"width": level.cols, "height": level.rows}
    tile_size = {"tilewidth": TILE_SIZE, "tileheight": TILE_SIZE}
    cells = every_cell(level)
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        **tile_size,
        "infinite": False,
        "backgroundcolor": "#e9ecf2",
        "nextlayerid": len(LAYERS) + 1,
        "nextobjectid": 1,
        "properties": [_property(key, fields[key]) for key in sorted(fields.keys() - set(LAYERS))],
        "tilesets": [
            {
                "firstgid": 1,
                "name": tileset.NAME,
                **tile_size,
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
        ],
        "layers": [
            {
                **{"id": number, "name": layer, "type": "tilelayer", "x": 0, "y": 0, **size},
                **{"opacity": 1, "visible": True},
                "data": [_number(level, layer, cell) for cell in cells],
            }
            for number, layer in enumerate(LAYERS, 1)
        ],
    }


def _number(level: Level, layer: Layer, cell: Cell) -> int:
    held = content(level, cell)
    value = {
        "board": held.symbol if held.symbol != HOLE else None,
        "jelly": str(held.jelly) if held.jelly else None,
        "charges": held.charge,
        "locks": "" if held.locked else None,
    }[layer]
    return 0 if value is None else _NUMBERS[Tile(layer, value)]


def _property(name: str, value: object) -> dict[str, Any]:
    if isinstance(value, int) and value <= _LARGEST_INT:
        return {"name": name, "type": "int", "value": value}
    if isinstance(value, str) and (_NOT_XML.search(value) or value != value.strip()):
        name, value = name + AS_JSON, json.dumps(value)
    # A fraction is text too, since Tiled rounds its own floats.
    text = value if isinstance(value, str) else json.dumps(value)
    return {"name": name, "type": "string", "value": text}
