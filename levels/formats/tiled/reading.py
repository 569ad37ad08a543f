"""A level from a Tiled map. A tile means the same on whichever layer it is painted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

import msgspec

from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import DEALT, HOLE, MAX_KINDS
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, is_typo, quote, suggest
from tilewright.levels.formats import kits, words
from tilewright.levels.formats.base import Imported, Input, built
from tilewright.levels.formats.tiled import model, rules, tileset
from tilewright.levels.formats.tiled.meanings import Meaning, meanings_of, placed_by
from tilewright.levels.formats.tiled.tileset import LAYERS, Tile
from tilewright.levels.formats.tiled.writing import AS_JSON, WALLS
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.level_file.data import symbols
from tilewright.levels.level_file.placed import read_placed
from tilewright.levels.text import check_version, convert, parse_json

_FLAGS, _DIAGONAL = 0xF0000000, 0x20000000  # a quarter turn sets the diagonal flip
_FIELDS = [
    field.encode_name
    for field in msgspec.structs.fields(schema.LevelFields)
    if field.encode_name not in LAYERS
] + ["flow", WALLS, rules.FILE, rules.COPY]
_TEXT_FIELDS = ("name", "notes", "$schema")
_MOST_TILES = 100_000


class _Walls(msgspec.Struct):
    walls: Annotated[list[schema.PlacedFields], msgspec.Meta(max_length=schema.MAX_PLACED)]


def read_map(data: object, file: Input) -> list[Imported]:
    return [_Reader(convert(data, model.Map, file.source), file).level()]


class _Reader:
    def __init__(self, tiled: model.Map, file: Input) -> None:
        self._map, self._file = tiled, file
        self._warnings: list[str] = []
        self._problems: list[Problem] = []
        self._known = Words()
        self._object_layers: list[model.Layer] = []
        self._origin = Cell(0, 0)  # of the board, on an infinite map

    def level(self) -> Imported:
        source = self._file.source
        fields = self._properties()
        check_version(fields, source, schema.FORMAT)
        if self._map.orientation.lower() != "orthogonal":
            cause = f"a board is an orthogonal map, and this is {quote(self._map.orientation)}"
            raise FileError.at(source, "orientation", cause)
        if not self._map.infinite:
            kits.check_size(self._map.height, self._map.width, source, "width and height")
        # A map that we wrote says which rulebook it has, if only by naming none.
        offered = CLASSIC if "format" in fields else self._file.rulebook
        rulebook = rules.taken(fields, self._file, self._warnings) or offered
        self._known = Words(rulebook)
        painted, placed = self._paint(self._placed())
        fields |= painted
        placed += self._walls(fields.pop(WALLS, []))
        self._fill_in(fields, placed)
        try:
            level = built(fields, placed, rulebook, source)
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

    def _walls(self, given: object) -> tuple[Placed, ...]:
        entries = convert({WALLS: given}, _Walls, self._file.source).walls
        return read_placed(entries, self._known.rulebook, self._problems)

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
            elif layer.objects and sort == "objectgroup" and self._known.rulebook != CLASSIC:
                self._object_layers.append(layer)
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
        top, left = self._origin = Cell(min(rows), min(cols))
        self._map.height, self._map.width = max(rows) - top + 1, max(cols) - left + 1
        kits.check_size(self._map.height, self._map.width, self._file.source, "the painted area")
        return [(Cell(cell.row - top, cell.col - left), tile) for cell, tile in placed]

    def _paint(self, tiles: list[tuple[Cell, int]]) -> tuple[dict[str, Any], list[Placed]]:
        """The board's tiles and charges as a level's fields, and the elements."""
        meanings, rulebook = self._meanings(tiles), self._known.rulebook
        # Each cell has room for one thing on the board, one charge, and one of each other element.
        held: dict[tuple[Cell, str], Tile | Named] = {}
        big, covered = list(self._objects(meanings)), set()
        for cell, number in tiles:
            if (found := meanings.get(number & ~_FLAGS)) is None:
                continue
            if isinstance(what := found.what, Tile):
                room: str = what.layer
                if number & _DIAGONAL and room == "charges":
                    what = what._replace(value=str(rulebook.with_twin(what.value)[-1]))
            elif what.element not in rulebook:
                room = f"element {what.element}"
            elif found.size != ONE_CELL and rulebook[what.element].big:  # it stands on its cell
                big.append(what.at(Cell(cell.row - found.size[0] + 1, cell.col), found.size))
                continue
            else:
                room = "board" if rulebook[what.element].fills else f"element {what.element}"
            if held.get((cell, room), what) != what:
                covered.add(cell)
            held[cell, room] = what
        dealt = Tile("board", DEALT)
        for cell in (c for one in big if rulebook[one.element].fills for c in one.cells):
            if held.pop((cell, "board"), dealt) != dealt:
                covered.add(cell)
        if covered:
            self._warnings.append(
                f"Of two tiles on one cell, the upper is used ({name_cells(covered)})."
            )
        named = ((cell, what) for (cell, _), what in held.items() if isinstance(what, Named))
        placed = [*words.gathered(named, rulebook), *big]
        values = {at: what.value for at, what in held.items() if isinstance(what, Tile)}
        board = {cell: value for (cell, room), value in values.items() if room == "board"}
        charges = {cell: value for (cell, room), value in values.items() if room == "charges"}
        # One with no kind is a piece of its own, so it needs no tile under it.
        board = {cell: DEALT for cell, it in charges.items() if rulebook.kindless(it)} | board
        if rulebook != CLASSIC:
            self._deal_under(placed, board)
        rows = [
            "".join(board.get(Cell(row, col), HOLE) for col in range(self._map.width))
            for row in range(self._map.height)
        ]
        return {"board": rows, "charges": {str(cell): it for cell, it in charges.items()}}, placed

    def _deal_under(self, placed: list[Placed], board: dict[Cell, str]) -> None:
        """Painting a floor or a cover on the board's own layer takes the tile's place."""
        rulebook = self._known.rulebook
        known = [(one, rulebook[one.element].fills) for one in placed if one.element in rulebook]
        filled = {cell for one, fills in known if fills for cell in one.cells}
        if bare := {cell for one, _ in known for cell in one.cells} - filled - board.keys():
            board |= dict.fromkeys(bare, DEALT)
            self._warnings.append(
                f"A tile is dealt where an element lies over nothing ({name_cells(bare)})."
            )

    def _objects(self, meanings: dict[int, Meaning]) -> Iterator[Placed]:
        if sum(len(layer.objects) for layer in self._object_layers) > schema.MAX_PLACED:
            cause = f"too many objects: the limit is {schema.MAX_PLACED:,}"
            raise FileError(self._file.source, cause)
        for layer in self._object_layers:
            name = quote(layer.name)
            for thing in convert(layer.objects, list[model.Object], self._file.source):
                try:
                    if (one := self._object(thing, meanings)) is not None:
                        yield one
                    else:
                        note = f"Objects that are no element are left out of the layer {name}."
                        self._warnings.append(note)
                except ValueError as error:
                    self._problems.append(Problem(f"layer {name}, object {thing.id}", str(error)))

    def _object(self, thing: model.Object, meanings: dict[int, Meaning]) -> Placed | None:
        tile = meanings.get(thing.gid & ~_FLAGS)
        if (one := placed_by(thing, tile, self._map, self._known)) is None:
            return None
        if one.element not in self._known.rulebook:
            raise ValueError(f"the rulebook has no element {quote(one.element)}")
        top, left = one.cell.row - self._origin.row, one.cell.col - self._origin.col
        rows, cols = one.size
        if min(top, left) < 0 or top + rows > self._map.height or left + cols > self._map.width:
            raise ValueError(f"{self._known.rulebook[one.element].called()} reaches off the board")
        return replace(one, cell=Cell(top, left))

    def _meanings(self, placed: list[tuple[Cell, int]]) -> dict[int, Meaning]:
        meanings = meanings_of(self._map, self._file, self._known)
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
            kinds = dict(zip(strange, BUILT_IN, strict=False))
            meanings = {number: Meaning(Tile("board", kind)) for number, kind in kinds.items()}
            pairs = ", ".join(f"{number} as {kind}" for number, kind in kinds.items())
            self._warnings.append(f"The tiles are read as kinds ({pairs}); to change that, {how}.")
        return meanings

    def _fill_in(self, fields: dict[str, Any], placed: list[Placed]) -> None:
        tied = "".join(one.kind or "" for one in placed if len(one.kind or "") == 1)
        if "kinds" not in fields:
            fields["kinds"] = words.guess_kinds(fields["board"], tied)
        elif isinstance(fields["kinds"], str):
            painted = set(filter(str.isalpha, "".join(fields["board"]) + tied))
            if added := "".join(sorted(painted - set(symbols(fields["kinds"])))):
                fields["kinds"] += added
                self._warnings.append(f"Painted, and so added to the level's kinds: {added}.")
        if not fields.keys() & {"moves", "seconds"}:
            fields["moves"] = words.DEFAULT_MOVES
            self._warnings.append(words.NO_BUDGET)
        if not fields.keys() & {"objectives", "format"}:
            self._warnings.append(words.NO_GOAL)
