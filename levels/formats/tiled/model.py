"""A Tiled map in the terms of its JSON form. A TMX file is translated into the same."""

import base64
import contextlib
import re
import struct
import zlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tilewright.levels.errors import quote
from tilewright.levels.formats.tiled.tileset import TILE_SIZE

FLAGS = 0xF0000000  # of a tile's number. A quarter turn sets the diagonal flip
HORIZONTAL, VERTICAL, DIAGONAL = 0x80000000, 0x40000000, 0x20000000

_Shift = Annotated[float, Meta(ge=-(2**26), le=2**26)]
_Size = Annotated[int, Meta(ge=0, le=4096)]
_Pixels = Annotated[int, Meta(ge=0, le=2**20)]
_Offset = Annotated[int, Meta(ge=-(2**20), le=2**20)]


class Property(msgspec.Struct):
    name: str
    value: Any = ""  # a class's is its members, by name
    type: str = "string"
    propertytype: str = ""  # a class's or an enum's name


def typed(value: Any, sort: str) -> Any:
    """A property's value as the JSON form has it. In XML all are text."""
    if isinstance(value, str) and sort in ("bool", "int", "float", "object"):
        with contextlib.suppress(msgspec.DecodeError):
            return msgspec.json.decode(value, type=bool | int | float)
    return value


class Point(msgspec.Struct):
    x: _Shift = 0
    y: _Shift = 0


class TileInfo(msgspec.Struct):
    id: int
    type: str = ""
    class_: str = msgspec.field(default="", name="class")  # Tiled 1.9's name for `type`
    imagewidth: _Pixels = 0
    imageheight: _Pixels = 0
    properties: list[Property] = []


class Object(msgspec.Struct):
    id: int = 0
    gid: int = 0  # its tile, if it is made from one
    type: str = ""
    class_: str = msgspec.field(default="", name="class")
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    template: str = ""
    properties: list[Property] = []


class Tileset(msgspec.Struct):
    firstgid: int = 1
    source: str = ""  # the file of an external one
    name: str = ""
    image: str = ""
    objectalignment: str = ""
    tileoffset: Point | None = None
    tiles: list[TileInfo] = []


class Chunk(msgspec.Struct):
    width: _Size
    height: _Size
    data: Any
    x: _Offset = 0
    y: _Offset = 0


class Layer(msgspec.Struct):
    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    offsetx: _Shift = 0
    offsety: _Shift = 0
    encoding: str = ""
    compression: str = ""
    data: Any = None
    chunks: list[Chunk] = []  # in place of `data` on an infinite map
    layers: "list[Layer]" = []  # in a group
    objects: list[Any] = []
    properties: list[Property] = []


class Map(msgspec.Struct):
    width: _Size
    height: _Size
    layers: Annotated[list[Layer], Meta(max_length=256)]
    orientation: str = "orthogonal"
    tilewidth: _Pixels = 0
    tileheight: _Pixels = 0
    infinite: bool = False
    tilesets: list[Tileset] = []
    properties: Annotated[list[Property], Meta(max_length=1000)] = []

    def __post_init__(self) -> None:
        self.tilewidth, self.tileheight = self.tilewidth or TILE_SIZE, self.tileheight or TILE_SIZE


def tile_numbers(chunk: Chunk, layer: Layer) -> list[int]:
    """The global tile ids, flip flags and all, in reading order. Raises ValueError."""
    count, data = chunk.width * chunk.height, chunk.data
    if isinstance(data, str) and layer.encoding.lower() == "base64":
        packed = _unpack(data, layer.compression.lower(), 4 * count)
        data = [number for (number,) in struct.iter_unpack("<I", packed[: len(packed) // 4 * 4])]
    elif isinstance(data, str):
        data = [part for part in re.split(r"[\s,;]+", data) if part]
    if not isinstance(data, list):
        raise ValueError("it has no tile data")
    if len(data) != count:
        raise ValueError(f"it has {len(data):,} tiles, and its size needs {count:,}")
    for number in data:
        if not re.fullmatch(r"[0-9]{1,10}(\.0)?", str(number).strip()):
            raise ValueError(f"{quote(number)} is not a tile's number")
    return [int(float(number)) for number in data]


def _unpack(text: str, compression: str, size: int) -> bytes:
    if compression not in ("", "zlib", "gzip"):
        raise ValueError(
            f"{quote(compression)} compression cannot be read; in Tiled's Map Properties, "
            "set Tile Layer Format to CSV"
        )
    try:
        packed = base64.b64decode(text)
        # Either header is accepted, and no more is unpacked than shows that there is too much.
        return zlib.decompressobj(32 + 15).decompress(packed, size + 4) if compression else packed
    except (ValueError, zlib.error) as error:
        raise ValueError(f"its tile data is damaged: {error}") from None
