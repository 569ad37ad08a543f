"""A level as a Tiled map: its board as layers, and the rest of its fields as map properties."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tilewright.engine import classic
from tilewright.engine.elements import Element, Layer, Placed, as_data
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, FILLED, Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import Written
from tilewright.levels.formats.tiled import rules, signs, tileset
from tilewright.levels.formats.tiled.flow import Posted, posted_signs
from tilewright.levels.formats.tiled.own_tiles import Paint, Strip, file_of, flow_tiles, own_tiles
from tilewright.levels.formats.tiled.properties import written_properties, written_property
from tilewright.levels.formats.tiled.signs import Role, Sign
from tilewright.levels.formats.tiled.tileset import LAYERS, TILE_SIZE, TILES, Tile
from tilewright.levels.formats.words import Named
from tilewright.levels.level_file.data import to_data
from tilewright.levels.rulebook_file.pictures import without_pictures
from tilewright.levels.text.xml_text import NOT_XML

_PAINTED = {Role.GRAVITY: "gravity", Role.CURRENT: "currents", Role.CONVEYOR: "conveyors"}
_PAINTED |= {Role.EXIT: "exits"}
_OBJECTS = {
    "conveyor jumps": (Role.JUMP, Role.LANDING),
    "spawn points": (Role.SPAWN, Role.CLOSED),
    "portals": (Role.ENTRY, Role.OUTLET),
}
_TILE_SIZE = {"tilewidth": TILE_SIZE, "tileheight": TILE_SIZE}

_Data = dict[str, Any]
_Numbers = Mapping[Paint, int]


def write_map(level: Level, encode: Callable[[_Data], bytes]) -> Written:
    """`encode` makes the file of a map in its JSON form."""
    fields = to_data(replace(level, rulebook=without_pictures(level.rulebook)))
    drawn = {*LAYERS, "elements", "flow", rules.FILE}
    fields = {key: fields[key] for key in fields.keys() - drawn} | {"kinds": level.kinds}
    if fields["format"] == 1 and level.rulebook == CLASSIC:
        numbers: _Numbers = {tileset.meaning(tile): number for number, tile in enumerate(TILES, 1)}
        data = _map(level, fields, [_built_in_tileset()], numbers, None)
        return Written(encode(data), companions={tileset.IMAGE: tileset.image()})
    if level.flow.exits == frozenset():  # a map with no exit painted has the default ones
        fields["flow"] = {"exits": []}
    posted, carried = posted_signs(level), rules.carried(level)
    # Tiled's palette gives each tile the room of the largest, so big ones have their own.
    big: dict[Paint, str] = {}
    small: dict[Paint, str] = {}
    for tile, svg in own_tiles(level).items():
        (big if isinstance(tile, Named) and level.rulebook[tile.element].big else small)[tile] = svg
    flow = flow_tiles(level, (one.sign for one in posted))
    tiles = small | big | flow
    numbers = {tile: number for number, tile in enumerate(tiles, 1)}
    tilesets = [
        {"firstgid": numbers[next(iter(some))], "name": name} | _own_tileset(level, some)
        for name, some in zip(tileset.OWN_NAMES, (small, big, flow), strict=True)
        if some
    ]
    data = _map(level, fields | carried.fields | {"format": 2}, tilesets, numbers, posted)
    drawings = {file_of(tile, svg): svg for tile, svg in tiles.items()}
    return Written(encode(data), companions=carried.files, drawings=drawings)


def _map(
    level: Level,
    fields: _Data,
    tilesets: list[_Data],
    numbers: _Numbers,
    posted: list[Posted] | None,
) -> _Data:
    """`posted` is None for a map that has no place for flow."""
    ids = itertools.count(1)
    stack = list(_layers(level, numbers, ids))
    stack += () if posted is None else _flow_layers(level, posted, numbers, ids)
    layers = [{"id": number} | layer for number, layer in enumerate(stack, 1)]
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
        "properties": written_properties(fields),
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
            {"id": index, "properties": [written_property(tileset.PROPERTY, tile.word)]}
            for index, tile in enumerate(TILES)
        ],
    }


def _own_tileset(level: Level, tiles: Mapping[Paint, str]) -> _Data:
    listed: list[_Data] = []
    for index, (tile, svg) in enumerate(tiles.items()):
        said: Mapping[str, object]
        width = height = TILE_SIZE
        if isinstance(tile, Named):
            height, width = (side * TILE_SIZE for side in level.rulebook[tile.element].size)
            said = tile._asdict()
        elif isinstance(tile, Strip):
            (width, height), said = tile.pixels, tile.wall._asdict()
        elif isinstance(tile, Sign):
            said = {signs.PROPERTY: tile.words}
        else:
            said = {tileset.CHARGE if tile.layer == "charges" else tileset.PROPERTY: tile.word}
        listed.append(
            {
                "id": index,
                "image": file_of(tile, svg),
                "imagewidth": width,
                "imageheight": height,
                "properties": [
                    written_property(name, value) for name, value in said.items() if value
                ],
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

    def tiles(name: str, painted: Mapping[Cell, Paint]) -> _Data:
        return _tile_layer(name, painted, level, numbers)

    def layer_of(element: Element) -> _Data:
        name = " ".join(NOT_XML.sub(" ", element.called(2)).split())
        if element.id in as_objects:
            return _object_layer(name, [_element(one, numbers) for one in own[element.id]], ids)
        return tiles(name, {one.cell: _named(one) for one in own[element.id]})

    # A tile lies under each object, so that moving it leaves no hole.
    board: dict[Cell, Paint] = {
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


def _flow_layers(
    level: Level, posted: list[Posted], numbers: _Numbers, ids: Iterator[int]
) -> Iterator[_Data]:
    """Empty ones too, to paint on."""
    for role, name in _PAINTED.items():
        painted = {one.cell: one.sign for one in posted if one.sign.role is role}
        yield _tile_layer(name, painted, level, numbers)
    if any(element.layer is Layer.WALL for element in level.rulebook):
        yield _object_layer("walls", [_element(one, numbers) for one in level.walls], ids)
    for name, roles in _OBJECTS.items():
        own = (one for one in posted if one.sign.role in roles)
        objects = [_object(numbers[it.sign], *it.cell, 1, 1, it.said) for it in own]
        yield _object_layer(name, objects, ids)


def _tile_layer(name: str, painted: Mapping[Cell, Paint], level: Level, numbers: _Numbers) -> _Data:
    cells = kits.grid(level.rows, level.cols)
    return {
        **{"name": name, "type": "tilelayer", "x": 0, "y": 0},
        **{"width": level.cols, "height": level.rows, "opacity": 1, "visible": True},
        "data": [numbers[painted[cell]] if cell in painted else 0 for cell in cells],
    }


def _object_layer(name: str, objects: list[_Data], ids: Iterator[int]) -> _Data:
    objects = [{"id": next(ids)} | one for one in objects]
    return {"name": name, "type": "objectgroup", "opacity": 1, "visible": True, "objects": objects}


def _element(one: Placed, numbers: _Numbers) -> _Data:
    said = {"until": as_data(one.until)} if one.until else {}
    if one.side is None:
        return _object(numbers[_named(one)], *one.cell, *one.size, said)
    strip = Strip(_named(one), one.side)
    cols, rows = (pixels / TILE_SIZE for pixels in strip.pixels)
    down, across = (1 - rows / 2, 0.0) if one.side is Direction.DOWN else (0.0, 1 - cols / 2)
    return _object(numbers[strip], one.cell.row + down, one.cell.col + across, rows, cols, said)


def _object(
    gid: int, top: float, left: float, rows: float, cols: float, said: Mapping[str, object]
) -> _Data:
    return {
        "gid": gid,
        "x": round(left * TILE_SIZE),
        "y": round((top + rows) * TILE_SIZE),  # a tile object stands on its place
        "width": round(cols * TILE_SIZE),
        "height": round(rows * TILE_SIZE),
        **{"rotation": 0, "visible": True},
        "properties": [written_property(name, value) for name, value in said.items()],
    }


def _named(one: Placed) -> Named:
    return Named(one.element, one.hits, one.kind)
