"""The tileset of a level with a rulebook: a picture for each kind, charge, element and sign."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from tilewright.engine.elements import Element, Layer
from tilewright.engine.grid import Direction
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.formats.tiled.signs import Sign, palette, sign_svg
from tilewright.levels.formats.tiled.tileset import TILE_SIZE, Tile
from tilewright.levels.formats.words import Named
from tilewright.resources.art import pictures
from tilewright.resources.art.drawing import BOX, document
from tilewright.resources.art.likeness import SPANS

FOLDER = "tilewright-tiles"
_MOST_TILES = 1000  # past this, elements that the level does not use are not offered
_SPARE_PAIRS = 4  # of portals and of jumps, beyond those in use
_WALL_WIDTH = TILE_SIZE * 3 // 8


class Strip(NamedTuple):
    """A wall's tile."""

    wall: Named
    side: Direction  # as Placed has it

    @property
    def pixels(self) -> tuple[int, int]:
        """Its width and height."""
        return (TILE_SIZE, _WALL_WIDTH) if self.side is Direction.DOWN else (_WALL_WIDTH, TILE_SIZE)


Paint = Tile | Named | Sign | Strip


def own_tiles(level: Level) -> dict[Paint, str]:
    """What can be painted, each with its SVG, in the order of Tiled's palette."""
    rulebook = level.rulebook
    symbols = dict.fromkeys([*level.kinds, *BUILT_IN, *rulebook.kinds, DEALT, EMPTY])
    tiles: dict[Paint, str] = {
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


def flow_tiles(level: Level, used: Iterable[Sign]) -> dict[Paint, str]:
    """The same for flow and walls."""
    used = list(used)
    offered = palette(level.flow.gravity, max((it.number for it in used), default=0) + _SPARE_PAIRS)
    tiles: dict[Paint, str] = {sign: sign_svg(sign) for sign in (*offered, *used)}
    sorts = (element for element in level.rulebook if element.layer is Layer.WALL)
    walls = [*islice((one for it in sorts for one in _variants(it, level)), _MOST_TILES)]
    walls += [Named(it.element, it.hits, it.kind) for it in level.walls]
    for wall, side in product(dict.fromkeys(walls), (Direction.DOWN, Direction.RIGHT)):
        look = level.look(wall.kind) if wall.kind else None
        sprite = pictures.element_sprite(level.rulebook[wall.element], wall.hits, SPANS[side], look)
        strip, (rows, cols) = Strip(wall, side), SPANS[side]
        width, height = (pixels * BOX / TILE_SIZE for pixels in strip.pixels)
        view = (cols * BOX - width) / 2, (rows * BOX - height) / 2, width, height
        tiles[strip] = document(sprite.markup, view, TILE_SIZE / BOX)
    return tiles


def _variants(element: Element, level: Level) -> Iterator[Named]:
    kinds = list(level.kinds) if element.by_kind else [None]
    for kind, hits in product(kinds, range(1, element.hits + 1)):
        yield Named(element.id, hits, kind)


@lru_cache(maxsize=2 * _MOST_TILES)
def file_of(tile: Paint, svg: str) -> str:
    """Named by what it shows, so that maps share it, and a new picture is a new file."""
    if isinstance(tile, Sign):
        name = tile.words.replace(" ", "-")
    elif isinstance(tile, Strip):
        name = f"{tile.wall.element}-{tile.wall.hits}"
    elif isinstance(tile, Named):
        name = f"{tile.element}-{tile.hits}"
    else:
        name = {DEALT: "dealt", EMPTY: "empty"}.get(tile.value, tile.value)
    return f"{FOLDER}/{name}-{hashlib.sha256(svg.encode()).hexdigest()[:8]}.png"
