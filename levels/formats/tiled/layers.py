"""Where Tiled shows a map's tiles and objects, through groups and offsets."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tilewright.engine.grid import Cell
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, Source, quote
from tilewright.levels.formats import kits
from tilewright.levels.formats.tiled import model
from tilewright.levels.text import convert

_MOST_TILES = 100_000
_NEAR = 0.25  # of a cell: a smaller offset is a shadow or a nudge


class Stamp(NamedTuple):
    cell: Cell
    number: int  # the tile's, without its flags
    flags: int
    layer: int  # from the bottom


class Laid(NamedTuple):
    stamps: list[Stamp]  # from the bottom layer up
    objects: list[tuple[str, model.Object]]  # each with its layer's name, in the board's pixels


def laid_out(
    tiled: model.Map, shifts: Mapping[int, complex], source: Source, warnings: list[str]
) -> Laid:
    """`shifts` are the offsets of the tilesets that have one, by `firstgid`. Raises FileError.

    An infinite map takes the size of what is painted.
    """
    layers = list(_flattened(tiled.layers, warnings))
    grids = [it for it in layers if it.type.lower() == "tilelayer"]
    painted = _painted(tiled, grids, source)
    origin = _common_offset(tiled, grids, painted, warnings)
    stamps, problems = [], []
    for place, (layer, tiles) in enumerate(zip(grids, painted, strict=True)):
        exact = _in_cells(tiled, complex(layer.offsetx, layer.offsety) - origin)
        name, miss = f"layer {quote(layer.name)}", _miss(exact) if tiles else 0
        offset = f"its offset of {layer.offsetx:g}, {layer.offsety:g} pixels"
        moved = [_moved(cell, exact + _shift_of(tile, tiled, shifts)) for cell, tile in tiles]
        if miss > _NEAR:
            problems.append(Problem(name, f"{offset} is not whole cells; in Tiled, make it so"))
        elif not all(_is_on(cell, tiled) for cell in moved):
            problems.append(Problem(name, "an offset moves some of its tiles off the map"))
        elif miss:
            warnings.append(
                f"The {name} is read in the nearest cells: {offset} is not whole cells."
            )
        stamps += [
            Stamp(cell, tile & ~model.FLAGS, tile & model.FLAGS, place)
            for cell, (_, tile) in zip(moved, tiles, strict=True)
        ]
    if problems:
        raise FileError(source, problems)
    if tiled.infinite:
        stamps, (top, left) = _cropped(stamps, tiled, source)
        origin += complex(left * tiled.tilewidth, top * tiled.tileheight)
    if sum(len(layer.objects) for layer in layers) > schema.MAX_PLACED:
        raise FileError(source, f"too many objects: the limit is {schema.MAX_PLACED:,}")
    objects = [
        (
            it.name,
            replace(one, x=one.x + it.offsetx - origin.real, y=one.y + it.offsety - origin.imag),
        )
        for it in layers
        for one in convert(it.objects, list[model.Object], source)
    ]
    return Laid(stamps, objects)


def _flattened(
    layers: list[model.Layer], warnings: list[str], group: model.Layer | None = None
) -> Iterator[model.Layer]:
    for layer in layers:
        name, sort = quote(layer.name), layer.type.lower()
        if group is not None:
            x, y = layer.offsetx + group.offsetx, layer.offsety + group.offsety
            layer = replace(layer, offsetx=x, offsety=y, visible=layer.visible and group.visible)
        if layer.properties:
            warnings.append(f"The properties of the layer {name} are left out.")
        if sort == "group":
            yield from _flattened(layer.layers, warnings, layer)
        elif sort in ("tilelayer", "objectgroup"):
            if not layer.visible and (sort == "tilelayer" or layer.objects):
                warnings.append(f"The layer {name} is hidden, and is read all the same.")
            yield layer
        else:
            warnings.append(f"The layer {name} is not made of tiles, and is left out.")


def _painted(
    tiled: model.Map, grids: list[model.Layer], source: Source
) -> list[list[tuple[Cell, int]]]:
    """Each layer's tiles, where its data has them."""
    for layer in () if tiled.infinite else grids:
        layer.chunks = [model.Chunk(tiled.width, tiled.height, layer.data)]
    if sum(one.width * one.height for layer in grids for one in layer.chunks) > _MOST_TILES:
        cause = f"too many tiles: the limit for all layers together is {_MOST_TILES:,}"
        raise FileError(source, cause)
    painted, problems = [], []
    for layer in grids:
        try:
            painted.append(
                [
                    (Cell(chunk.y + index // chunk.width, chunk.x + index % chunk.width), tile)
                    for chunk in layer.chunks
                    for index, tile in enumerate(model.tile_numbers(chunk, layer))
                    if tile & ~model.FLAGS
                ]
            )
        except ValueError as error:
            problems.append(Problem(f"layer {quote(layer.name)}", str(error)))
    if problems:
        raise FileError(source, problems)
    return painted


def _common_offset(
    tiled: model.Map,
    grids: list[model.Layer],
    painted: list[list[tuple[Cell, int]]],
    warnings: list[str],
) -> complex:
    """One that takes the whole board off the map's grid moves nothing against the rest."""
    offsets = {
        complex(it.offsetx, it.offsety) for it, has in zip(grids, painted, strict=True) if has
    }
    if len(offsets) != 1 or not (offset := offsets.pop()):
        return 0
    exact = _in_cells(tiled, offset)
    cells = (_moved(cell, exact) for tiles in painted for cell, _ in tiles)
    if not _miss(exact) and all(_is_on(cell, tiled) for cell in cells):
        return 0
    warnings.append(
        f"All tiles have an offset of {offset.real:g}, {offset.imag:g} pixels, which is not whole "
        "cells on the map. The board is read as if they had none."
    )
    return offset


def _shift_of(tile: int, tiled: model.Map, shifts: Mapping[int, complex]) -> complex:
    """A tileset's offset of less than whole cells only centres its pictures."""
    if not any(shifts.values()):
        return 0
    first = max((it for it in shifts if it <= tile & ~model.FLAGS), default=0)
    exact = _in_cells(tiled, shifts.get(first, 0))
    return 0 if _miss(exact) else exact


def _in_cells(tiled: model.Map, pixels: complex) -> complex:
    return complex(pixels.real / tiled.tilewidth, pixels.imag / tiled.tileheight)


def _miss(cells: complex) -> float:
    return max(abs(part - round(part)) for part in (cells.real, cells.imag))


def _moved(cell: Cell, by: complex) -> Cell:
    return Cell(cell.row + round(by.imag), cell.col + round(by.real))


def _is_on(cell: Cell, tiled: model.Map) -> bool:
    return tiled.infinite or (0 <= cell.row < tiled.height and 0 <= cell.col < tiled.width)


def _cropped(stamps: list[Stamp], tiled: model.Map, source: Source) -> tuple[list[Stamp], Cell]:
    rows, cols = ({one.cell[axis] for one in stamps} or {0} for axis in (0, 1))
    top, left = min(rows), min(cols)
    tiled.height, tiled.width = max(rows) - top + 1, max(cols) - left + 1
    kits.check_size(tiled.height, tiled.width, source, "the painted area")
    shift = complex(-left, -top)
    return [one._replace(cell=_moved(one.cell, shift)) for one in stamps], Cell(top, left)
