"""What the tiles of a map's tilesets stand for."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from tilewright.levels.errors import FileError, quote
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.tiled import model, signs, tileset
from tilewright.levels.formats.tiled.signs import Sign
from tilewright.levels.formats.tiled.tileset import Tile
from tilewright.levels.formats.tiled.xml_form import from_xml
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.text import convert, parse_int, read_bytes

_MOST_TILESETS = 64


class Meaning(NamedTuple):
    what: Tile | Named | Sign
    size: tuple[int, int] = (1, 1)  # of its picture, in cells
    alignment: str = ""  # which point of an object its x and y give
    upright: bool = False  # its picture is taller than it is wide
    said: Mapping[str, Any] = {}  # its properties


def tilesets_of(tiled: model.Map, file: Input) -> dict[int, model.Tileset]:
    """By their first tiles' numbers in the map, in order. Raises FileError."""
    if len(tiled.tilesets) > _MOST_TILESETS:
        raise FileError(file.source, f"too many tilesets: the limit is {_MOST_TILESETS}")
    ordered = sorted(tiled.tilesets, key=lambda entry: entry.firstgid)
    return {entry.firstgid: _load(entry, file) for entry in ordered}


def meanings_of(
    tilesets: Mapping[int, model.Tileset], tiled: model.Map, file: Input, known: Words
) -> dict[int, Meaning]:
    """By the tiles' numbers in the map. Raises FileError."""
    meanings: dict[int, Meaning] = {}
    for first, entry in tilesets.items():
        meanings = {number: one for number, one in meanings.items() if number < first}
        try:
            found = _tiles_of(entry, tiled, known)
        except ValueError as error:
            raise FileError.at(file.source, f"tileset {quote(entry.name)}", str(error)) from None
        meanings |= {first + index: one for index, one in found.items()}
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
        said = said_by(info.properties)
        words = (str(said.get(tileset.PROPERTY, "")), info.type, info.class_)
        what: Tile | Named | Sign | None
        what = next(filter(None, (tileset.tile_named(word, known) for word in words)), None)
        element = str(said.get("element", ""))
        if what is None and said.get(signs.PROPERTY):
            with contextlib.suppress(ValueError):  # a studio's own property of that name
                what = Sign.parse(str(said[signs.PROPERTY]))
        if what is None and element and found.name in tileset.OWN_NAMES:
            what = Named(element)  # one that the rulebook lacks is then named in the error
        elif what is None and element:
            what = known.element(element)
        if what is None and (charge := str(said.get(tileset.CHARGE, ""))):
            what = Tile("charges", str(known.charge(charge) or charge))
        if what is not None:
            size = _cells(info.imagewidth, info.imageheight, tiled)
            what = refined(what, said, known) if isinstance(what, Named) else what
            upright = info.imageheight > info.imagewidth
            tiles[info.id] = Meaning(what, size, found.objectalignment.lower(), upright, said)
    return tiles


def said_by(properties: Sequence[model.Property]) -> dict[str, Any]:
    """Each as text, but for a class's members."""
    return {
        one.name.strip().lower(): one.value
        if isinstance(one.value, dict)
        else str(one.value).strip()
        for one in properties
    }


def refined(named: Named, said: Mapping[str, Any], known: Words) -> Named:
    kind = str(said.get("kind", ""))
    return named._replace(
        hits=parse_int(str(said["hits"])) if said.get("hits") else named.hits,
        kind=(known.kind(kind) or kind) if kind else named.kind,
    )


def _cells(width: float, height: float, tiled: model.Map) -> tuple[int, int]:
    return max(1, round(height / tiled.tileheight)), max(1, round(width / tiled.tilewidth))
