"""The tileset of a level with a rulebook: a picture for each kind, charge and element."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from tilewright.engine.elements import Element, Layer
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.formats.tiled.tileset import TILE_SIZE, Tile
from tilewright.levels.formats.words import Named
from tilewright.resources.art import pictures

FOLDER = "tilewright-tiles"
_MOST_TILES = 1000  # past this, elements that the level does not use are not offered


def own_tiles(level: Level) -> dict[Tile | Named, str]:
    """What can be painted, each with its SVG, in the order of Tiled's palette."""
    rulebook = level.rulebook
    symbols = dict.fromkeys([*level.kinds, *BUILT_IN, *rulebook.kinds, DEALT, EMPTY])
    tiles: dict[Tile | Named, str] = {
        Tile("board", symbol): pictures.sprites_svg(
            [pictures.level_piece(level, symbol)], TILE_SIZE
        )
        for symbol in symbols
    }
    for charge in rulebook.charges:
        tiles[Tile("charges", str(charge))] = pictures.charge_svg(charge, TILE_SIZE, rulebook)
    wanted = dict.fromkeys(Named(it.element, it.hits, it.kind) for it in level.placed if it.cells)
    in_cells = (element for element in rulebook if element.layer is not Layer.WALL)
    for element in sorted(in_cells, key=lambda it: it.id not in level.sorts):
        variants = dict.fromkeys(_variants(element, level))
        wanted |= variants if len(wanted) + len(variants) <= _MOST_TILES else {}
    places = {element.id: place for place, element in enumerate(rulebook)}
    for named in sorted(wanted, key=lambda it: (places[it.element], it.kind or "", it.hits)):
        element, look = rulebook[named.element], level.look(named.kind) if named.kind else None
        sprite = pictures.element_sprite(element, named.hits, element.size, look)
        tiles[named] = pictures.sprites_svg([sprite], TILE_SIZE)
    return tiles


def _variants(element: Element, level: Level) -> Iterator[Named]:
    kinds = list(level.kinds) if element.by_kind else [None]
    for kind, hits in product(kinds, range(1, element.hits + 1)):
        yield Named(element.id, hits, kind)


@lru_cache(maxsize=2 * _MOST_TILES)
def file_of(tile: Tile | Named, svg: str) -> str:
    """Named by what it shows, so that maps share it, and a new picture is a new file."""
    if isinstance(tile, Named):
        name = f"{tile.element}-{tile.hits}"
    else:
        name = {DEALT: "dealt", EMPTY: "empty"}.get(tile.value, tile.value)
    return f"{FOLDER}/{name}-{hashlib.sha256(svg.encode()).hexdigest()[:8]}.png"
