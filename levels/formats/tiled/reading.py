"""A level from a Tiled map. A tile means the same on whichever layer it is painted."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

import msgspec

from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import HOLE, MAX_KINDS, Charge
from tilewright.engine.palette import BUILT_IN
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, is_typo, quote, suggest
from tilewright.levels.formats import kits, words
from tilewright.levels.formats.base import Imported, Input
from tilewright.levels.formats.tiled import model, tileset
from tilewright.levels.formats.tiled.tileset import LAYERS, Tile
from tilewright.levels.formats.tiled.writing import AS_JSON
from tilewright.levels.formats.tiled.xml_form import from_xml
from tilewright.levels.level_file.data import from_data, symbols
from tilewright.levels.text import check_version, convert, parse_json, read_bytes

_FLAGS, _DIAGONAL = 0xF0000000, 0x20000000  # a quarter turn sets the diagonal flip
_TURNED = {Charge.ROW_BEAM.value: Charge.COLUMN_BEAM.value}
_TURNED |= {after: before for before, after in _TURNED.items()}
_FIELDS = [
    field.encode_name
    for field in msgspec.structs.fields(schema.LevelFields)
    if field.encode_name not in LAYERS
]
_TEXT_FIELDS = ("name", "notes", "$schema")
_MOST_TILESETS, _MOST_TILES = 64, 100_000


def read_map(data: object, file: Input) -> list[Imported]:
    return [_Reader(convert(data, model.Map, file.source), file).level()]


class _Reader:
    def __init__(self, tiled: model.Map, file: Input) -> None:
        self._map, self._file = tiled, file
        self._warnings: list[str] = []
        self._problems: list[Problem] = []

    def level(self) -> Imported:
        source = self._file.source
        fields = self._properties()
        check_version(fields, source, schema.FORMAT)
        if self._map.orientation.lower() != "orthogonal":
            cause = f"a board is an orthogonal map, and this is {quote(self._map.orientation)}"
            raise FileError.at(source, "orientation", cause)
        if not self._map.infinite:
            kits.check_size(self._map.height, self._map.width, source, "width and height")
        fields |= self._paint(self._placed())
        self._fill_in(fields)
        try:
            level = from_data({"format": schema.FORMAT} | fields, source)
        except FileError as error:
            self._problems += error.problems
        self._stop_on_problems()
        return Imported(level, tuple(dict.fromkeys(self._warnings)))

    def _stop_on_problems(self) -> None:
        if self._problems:
            raise FileError(self._file.source, self._problems)

    def _properties(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for one in self._map.properties:
            encoded = one.name.lower().endswith(AS_JSON.lower())
            name, value = one.name.lower().removesuffix(AS_JSON.lower()).strip(), one.value
            place = f"property {quote(one.name)}"
            if name not in _FIELDS and is_typo(name, _FIELDS):
                self._problems.append(Problem(place, f"unknown field; {suggest(name, _FIELDS)}"))
            elif name not in _FIELDS:
                self._warnings.append(f"The map's {place} has no meaning here, and is left out.")
            elif isinstance(value, str) and (
                encoded or (name not in _TEXT_FIELDS and value.lstrip().startswith(("[", "{")))
            ):
                try:
                    fields[name] = parse_json(value, place)
                except FileError as error:
                    self._problems += [Problem(place, str(problem)) for problem in error.problems]
            elif value != "":
                fields[name] = value
        return fields

    def _layers(self, layers: list[model.Layer], shown: bool = True) -> Iterator[model.Layer]:
        for layer in layers:
            name, sort = quote(layer.name), layer.type.lower()
            if layer.properties:
                self._warnings.append(f"The properties of the layer {name} are left out.")
            if sort == "group":
                yield from self._layers(layer.layers, shown and layer.visible)
            elif sort == "tilelayer":
                if not (shown and layer.visible):
                    self._warnings.append(f"The layer {name} is hidden, and is read all the same.")
                yield layer
            elif layer.objects or sort != "objectgroup":
                self._warnings.append(f"The layer {name} is not made of tiles, and is left out.")

    def _placed(self) -> list[tuple[Cell, int]]:
        """Every tile's cell and number, from the bottom layer up."""
        layers = list(self._layers(self._map.layers))
        for layer in layers:
            if not self._map.infinite:
                layer.chunks = [model.Chunk(self._map.width, self._map.height, layer.data)]
        if sum(one.width * one.height for layer in layers for one in layer.chunks) > _MOST_TILES:
            cause = f"too many tiles: the limit for all layers together is {_MOST_TILES:,}"
            raise FileError(self._file.source, cause)
        placed: list[tuple[Cell, int]] = []
        for layer in layers:
            try:
                for chunk in layer.chunks:
                    placed += [
                        (Cell(chunk.y + index // chunk.width, chunk.x + index % chunk.width), tile)
                        for index, tile in enumerate(model.tile_numbers(chunk, layer))
                        if tile & ~_FLAGS
                    ]
            except ValueError as error:
                self._problems.append(Problem(f"layer {quote(layer.name)}", str(error)))
        self._stop_on_problems()
        return self._cropped(placed) if self._map.infinite else placed

    def _cropped(self, placed: list[tuple[Cell, int]]) -> list[tuple[Cell, int]]:
        """An infinite map's board is as large as what is painted."""
        rows, cols = ({cell[axis] for cell, _ in placed} or {0} for axis in (0, 1))
        top, left = min(rows), min(cols)
        self._map.height, self._map.width = max(rows) - top + 1, max(cols) - left + 1
        kits.check_size(self._map.height, self._map.width, self._file.source, "the painted area")
        return [(Cell(cell.row - top, cell.col - left), tile) for cell, tile in placed]

    def _paint(self, placed: list[tuple[Cell, int]]) -> dict[str, Any]:
        meanings = self._meanings(placed)
        layers: dict[str, dict[Cell, str]] = {layer: {} for layer in LAYERS}
        covered = set()
        for cell, number in placed:
            if (tile := meanings.get(number & ~_FLAGS)) is not None:
                value = _TURNED.get(tile.value, tile.value) if number & _DIAGONAL else tile.value
                if layers[tile.layer].get(cell, value) != value:
                    covered.add(cell)
                layers[tile.layer][cell] = value
        if covered:
            self._warnings.append(
                f"Of two tiles on one cell, the upper is used ({name_cells(covered)})."
            )

        def rows(layer: str, nothing: str) -> list[str]:
            return [
                "".join(
                    layers[layer].get(Cell(row, col), nothing) for col in range(self._map.width)
                )
                for row in range(self._map.height)
            ]

        return {
            "board": rows("board", HOLE),
            "jelly": rows("jelly", "0"),
            "charges": {str(cell): charge for cell, charge in layers["charges"].items()},
            "locks": [str(cell) for cell in layers["locks"]],
        }

    def _meanings(self, placed: list[tuple[Cell, int]]) -> dict[int, Tile]:
        if len(self._map.tilesets) > _MOST_TILESETS:
            raise FileError(self._file.source, f"too many tilesets: the limit is {_MOST_TILESETS}")
        meanings: dict[int, Tile] = {}
        for entry in sorted(self._map.tilesets, key=lambda entry: entry.firstgid):
            meanings = {
                number: tile for number, tile in meanings.items() if number < entry.firstgid
            }
            meanings |= {
                entry.firstgid + i: tile for i, tile in _tiles_of(self._load(entry)).items()
            }
        strange = sorted({number & ~_FLAGS for _, number in placed} - meanings.keys())
        how = f'give each a "{tileset.PROPERTY}" property, such as R, ?, crate or jelly 1'
        if meanings and strange:
            cells = {cell for cell, number in placed if number & ~_FLAGS not in meanings}
            self._warnings.append(
                f"Tiles with no meaning are left out; {how} ({name_cells(cells)})."
            )
        elif len(strange) > MAX_KINDS:
            cause = f"its {len(strange)} tiles have no meaning here; in Tiled, {how}"
            raise FileError.at(self._file.source, "tilesets", cause)
        elif strange:
            meanings = {n: Tile("board", kind) for n, kind in zip(strange, BUILT_IN, strict=False)}
            pairs = ", ".join(f"{number} as {tile.value}" for number, tile in meanings.items())
            self._warnings.append(f"The tiles are read as kinds ({pairs}); to change that, {how}.")
        return meanings

    def _load(self, entry: model.Tileset) -> model.Tileset:
        if not entry.source:
            return entry
        name, folder = entry.source.replace("\\", "/"), self._file.folder
        # A map from elsewhere must not make us open a network share, or just any file.
        local = re.fullmatch(r"(?!//)[^\0]{1,250}\.(tsx|tsj|json|xml)", name, re.IGNORECASE)
        if folder is not None and local and (folder / name).is_file():
            file = Input(read_bytes(folder / name), folder / name)
            data = from_xml(file.text, file.source) if file.is_xml else file.json
            return convert(data, model.Tileset, file.source)
        if PureWindowsPath(name).stem.lower().startswith(tileset.NAME):
            return model.Tileset(name=tileset.NAME)
        cause = f"the tileset {quote(entry.source, 200)} is not where the map says it is"
        raise FileError.at(self._file.source, "tilesets", cause)

    def _fill_in(self, fields: dict[str, Any]) -> None:
        if "kinds" not in fields:
            fields["kinds"] = words.guess_kinds(fields["board"])
        elif isinstance(fields["kinds"], str):
            painted = set(filter(str.isalpha, "".join(fields["board"])))
            if added := "".join(sorted(painted - set(symbols(fields["kinds"])))):
                fields["kinds"] += added
                self._warnings.append(f"Painted, and so added to the level's kinds: {added}.")
        if not fields.keys() & {"moves", "seconds"}:
            fields["moves"] = words.DEFAULT_MOVES
            self._warnings.append(words.NO_BUDGET)
        if not fields.keys() & {"objectives", "format"}:
            self._warnings.append(words.NO_GOAL)


def _tiles_of(found: model.Tileset) -> dict[int, Tile]:
    """What each tile stands for: by its property or class, or by its place in our own picture."""
    ours = found.name == tileset.NAME or PureWindowsPath(found.image).name == tileset.IMAGE
    tiles = dict(enumerate(tileset.TILES)) if ours else {}
    for info in found.tiles:
        named = [str(one.value) for one in info.properties if one.name.lower() == tileset.PROPERTY]
        if tile := next(
            filter(None, map(tileset.tile_named, (*named, info.type, info.class_))), None
        ):
            tiles[info.id] = tile
    return tiles
