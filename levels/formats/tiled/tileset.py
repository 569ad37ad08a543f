"""Our tileset, and what a tile in any tileset stands for."""

import string
from importlib import resources
from typing import Literal, NamedTuple

from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MAX_JELLY, MOSS, STONE, Charge
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.formats.words import symbol_of
from tilewright.levels.text.records import folded

NAME, IMAGE = "tilewright", "tilewright-tiles.png"
PROPERTY = "tilewright"  # on a tile, it says what the tile stands for
TILE_SIZE, COLUMNS = 64, 9

Layer = Literal["jelly", "board", "charges", "locks"]
LAYERS: tuple[Layer, ...] = ("jelly", "board", "charges", "locks")  # bottom first


class Tile(NamedTuple):
    layer: Layer
    value: str  # a board's symbol, a number of layers, a charge, or nothing for a lock

    @property
    def word(self) -> str:
        return {"jelly": f"jelly {self.value}", "locks": "lock"}.get(self.layer, self.value)


# A map stores places in this list, so a new tile goes at its end.
TILES = (
    *(Tile("board", symbol) for symbol in (*BUILT_IN, DEALT, CORE, *CRATES, STONE, MOSS, HOLE)),
    *(Tile("jelly", str(layers)) for layers in range(1, MAX_JELLY + 1)),
    *(Tile("charges", charge.value) for charge in Charge),
    Tile("locks", ""),
    *(Tile("board", letter) for letter in string.ascii_uppercase if letter not in BUILT_IN),
)
ROWS = -(-len(TILES) // COLUMNS)

_BY_WORD = {folded(tile.word): tile for tile in TILES} | {"jelly": Tile("jelly", "1")}


def tile_named(word: str) -> Tile | None:
    """The tile for a property or a class such as "R", "red", "crate 2" or "row_beam"."""
    symbol = symbol_of(word)
    return Tile("board", symbol) if symbol else _BY_WORD.get(folded(word))


def image() -> bytes:
    """The tileset's picture. scripts/draw_tileset.py draws it."""
    return resources.files("tilewright.resources").joinpath(IMAGE).read_bytes()
