"""Our tileset, and what a tile in any tileset stands for."""

import string
from importlib import resources
from typing import Literal, NamedTuple

from tilewright.engine import classic
from tilewright.engine.level import DEALT, EMPTY, HOLE, Charge
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.text.records import folded

NAME, IMAGE = "tilewright", "tilewright-tiles.png"
OWN_NAMES = (
    "elements and tiles",
    "elements, big",
    "flow and walls",
)  # the tilesets of a level with a rulebook
PROPERTY = "tilewright"  # on a tile, it says what the tile stands for
CHARGE = "charge"  # on a tile, a charge's id, which an element or a kind may share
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
    *(Tile("board", symbol) for symbol in (*BUILT_IN, DEALT, *"*12345#%", HOLE)),
    *(Tile("jelly", str(layers)) for layers in range(1, classic.MAX_JELLY + 1)),
    *(Tile("charges", charge.value) for charge in Charge),
    Tile("locks", ""),
    *(Tile("board", letter) for letter in string.ascii_uppercase if letter not in BUILT_IN),
)
ROWS = -(-len(TILES) // COLUMNS)

_CLASSIC_WORDS = Words()


def meaning(tile: Tile) -> Tile | Named:
    """A classic element's tile as that element."""
    if tile.layer == "board" and tile.value in classic.SYMBOLS:
        return Named(*classic.SYMBOLS[tile.value])
    return _CLASSIC_WORDS.element(tile.word) or tile


_BY_WORD = {folded(tile.word): meaning(tile) for tile in TILES}


def tile_named(word: str, known: Words) -> Tile | Named | None:
    """For a property or a class such as "R", "red", "crate 2", "egg" or "row_beam"."""
    if word == EMPTY:
        return Tile("board", EMPTY)
    if found := _BY_WORD.get(folded(word)) or known.element(word):
        return found
    if symbol := known.symbol(word):
        return Tile("board", symbol)
    return Tile("charges", str(charge)) if (charge := known.charge(word)) else None


def image() -> bytes:
    """The tileset's picture. scripts/draw_tileset.py draws it."""
    return resources.files("tilewright.resources").joinpath(IMAGE).read_bytes()
