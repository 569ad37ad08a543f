"""What the tiles of a map's tilesets stand for, and the objects that are made from them."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import NamedTuple

import msgspec

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.objectives import Objective
from tilewright.levels.errors import FileError, quote
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.tiled import model, tileset
from tilewright.levels.formats.tiled.tileset import Tile
from tilewright.levels.formats.tiled.xml_form import from_xml
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.text import convert, parse_int, parse_json, read_bytes

_MOST_TILESETS = 64
_FURTHEST = 2**26  # pixels


class Meaning(NamedTuple):
    what: Tile | Named
    size: tuple[int, int] = (1, 1)  # of its picture, in cells
    alignment: str = ""  # which point of an object its x and y give


def meanings_of(tiled: model.Map, file: Input, known: Words) -> dict[int, Meaning]:
    """By the tiles' numbers in the map. Raises FileError."""
    if len(tiled.tilesets) > _MOST_TILESETS:
        raise FileError(file.source, f"too many tilesets: the limit is {_MOST_TILESETS}")
    meanings: dict[int, Meaning] = {}
    for entry in sorted(tiled.tilesets, key=lambda entry: entry.firstgid):
        meanings = {number: one for number, one in meanings.items() if number < entry.firstgid}
        try:
            found = _tiles_of(_load(entry, file), tiled, known)
        except FileError:
            raise
        except ValueError as error:
            raise FileError.at(file.source, f"tileset {quote(entry.name)}", str(error)) from None
        meanings |= {entry.firstgid + index: one for index, one in found.items()}
    return meanings


def _load(entry: model.Tileset, of: Input) -> model.Tileset:
    if not entry.source:
        return entry
    name, folder = entry.source.replace("\\", "/"), of.folder
    # A map from elsewhere must not make us open a network share, or just any file.
    local = re.fullmatch(r"(?!//)[^\0]{1,250}\.(tsx|tsj|json|xml)", name, re.IGNORECASE)
    if folder is not None and local and (folder / name).is_file():
        file = Input(read_bytes(folder / name), folder / name)
        data = from_xml(file.text, file.source) if file.is_xml else file.json
        return convert(data, model.Tileset, file.source)
    if PureWindowsPath(name).stem.lower().startswith(tileset.NAME):
        return model.Tileset(name=tileset.NAME)
    cause = f"the tileset {quote(entry.source, 200)} is not where the map says it is"
    raise FileError.at(of.source, "tilesets", cause)


def _tiles_of(found: model.Tileset, tiled: model.Map, known: Words) -> dict[int, Meaning]:
    """By each tile's properties or class, or by its place in our own picture."""
    ours = found.name == tileset.NAME or PureWindowsPath(found.image).name == tileset.IMAGE
    built_in = enumerate(tileset.TILES if ours else ())
    tiles = {index: Meaning(tileset.meaning(tile)) for index, tile in built_in}
    for info in found.tiles:
        said = _said(info.properties)
        words = (said.get(tileset.PROPERTY, ""), info.type, info.class_)
        what = next(filter(None, (tileset.tile_named(word, known) for word in words)), None)
        element = said.get("element", "")
        if what is None and element and found.name in tileset.OWN_NAMES:
            what = Named(element)  # one that the rulebook lacks is then named in the error
        elif what is None and element:
            what = known.element(element)
        if what is None and (charge := said.get(tileset.CHARGE)):
            what = Tile("charges", str(known.charge(charge) or charge))
        if what is not None:
            size = _cells(info.imagewidth, info.imageheight, tiled)
            what = _refined(what, said, known) if isinstance(what, Named) else what
            tiles[info.id] = Meaning(what, size, found.objectalignment.lower())
    return tiles


def _said(properties: Sequence[model.Property]) -> dict[str, str]:
    return {one.name.strip().lower(): str(one.value).strip() for one in properties}


def _refined(named: Named, said: dict[str, str], known: Words) -> Named:
    kind = said.get("kind")
    return named._replace(
        hits=parse_int(said["hits"]) if said.get("hits") else named.hits,
        kind=(known.kind(kind) or kind) if kind else named.kind,
    )


def _cells(width: float, height: float, tiled: model.Map) -> tuple[int, int]:
    return max(1, round(height / tiled.tileheight)), max(1, round(width / tiled.tilewidth))


def placed_by(
    thing: model.Object, tile: Meaning | None, tiled: model.Map, known: Words
) -> Placed | None:
    """The element that an object is, in the nearest cells. Raises ValueError."""
    said = _said(thing.properties)
    words = (said.get("element", ""), said.get(tileset.PROPERTY, ""), thing.type, thing.class_)
    named = next(filter(None, map(known.element, words)), None)
    if said.get("element") and named is None:
        raise ValueError(f"the rulebook has no element {quote(said['element'])}")
    if tile is not None and isinstance(tile.what, Named):
        same = named is None or named.element == tile.what.element
        named = tile.what if same else named
    if named is None:
        return None
    if not all(abs(n) < _FURTHEST for n in (thing.x, thing.y, thing.width, thing.height)):
        raise ValueError("its place or its size is far off the board")
    alignment = (tile.alignment if tile else "").replace("unspecified", "") or "bottomleft"
    alignment = alignment if thing.gid else "topleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    if not math.isfinite(thing.rotation) or abs(thing.rotation / 90 % 1 - 0.5) < 0.45:
        raise ValueError("it is turned askew; set its rotation to 0")
    turn = 1j ** round(thing.rotation / 90 % 4)  # clockwise, about its place
    corners = [
        complex(thing.x, thing.y) + turn * complex(thing.width * dx, thing.height * dy)
        for dx, dy in ((-across, -down), (1 - across, 1 - down))
    ]
    (left, right), (top, bottom) = sorted(c.real for c in corners), sorted(c.imag for c in corners)
    cell = Cell(round(top / tiled.tileheight), round(left / tiled.tilewidth))
    placed = _refined(named, said, known).at(cell, _cells(right - left, bottom - top, tiled))
    if not said.get("until"):
        return placed
    try:
        return replace(placed, until=msgspec.convert(parse_json(said["until"], ""), Objective))
    except (FileError, msgspec.ValidationError):
        example = '{"type": "collect", "kind": "R", "count": 10}'
        raise ValueError(f"its property 'until' is not a count; write it like {example}") from None
