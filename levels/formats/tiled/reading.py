"""A level from a Tiled map. A tile means the same on whichever layer it is painted."""

import string
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilewright.engine.elements import ONE_CELL, Layer, Placed
from tilewright.engine.grid import Cell, Direction, name_cells
from tilewright.engine.level import DEALT, HOLE, MAX_KINDS, Level
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, quote
from tilewright.levels.formats import kits, words
from tilewright.levels.formats.base import Imported, Input, built
from tilewright.levels.formats.tiled import model, rules, tileset
from tilewright.levels.formats.tiled.flow import Posted, flow_fields
from tilewright.levels.formats.tiled.layers import Stamp, laid_out
from tilewright.levels.formats.tiled.meanings import Meaning, meanings_of, tilesets_of
from tilewright.levels.formats.tiled.objects import read_object
from tilewright.levels.formats.tiled.properties import Properties
from tilewright.levels.formats.tiled.signs import Sign
from tilewright.levels.formats.tiled.tileset import Tile
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.level_file.data import symbols
from tilewright.levels.text import check_version, convert
from tilewright.levels.text.records import mend, stated_version

_LETTERS = tuple(dict.fromkeys([*BUILT_IN, *string.ascii_uppercase]))


def read_map(data: object, file: Input) -> list[Imported]:
    return [_Reader(convert(data, model.Map, file.source), file).level()]


class _Reader:
    def __init__(self, tiled: model.Map, file: Input) -> None:
        self._map, self._file = tiled, file
        self._warnings: list[str] = []
        self._problems: list[Problem] = []
        self._lost: list[str] = []
        self._posted: list[Posted] = []
        self._known = Words()
        self._given = Properties(tiled.properties, self._warnings)

    def level(self) -> Imported:
        source, given = self._file.source, self._given
        check_version(given.fields, source, schema.FORMAT)
        if self._map.orientation.lower() != "orthogonal":
            cause = f"a board is an orthogonal map, and this is {quote(self._map.orientation)}"
            raise FileError.at(source, "orientation", cause)
        if not self._map.infinite:
            kits.check_size(self._map.height, self._map.width, source, "width and height")
        if "format" in given.fields and stated_version(given.fields) not in schema.FIELDS:
            given.set_aside("format", "it is no version of the level file")
        self._known = Words(self._rulebook())
        alone = {name: given.fields[name] for name in ("flow", "lost") if name in given.fields}
        given.set_aside_faulty(mend(alone, schema.Level2Fields)[1], but=given.fields.keys() - alone)
        tilesets = tilesets_of(self._map, self._file)
        offsets = {first: it.tileoffset or model.Point() for first, it in tilesets.items()}
        shifts = {first: complex(it.x, it.y) for first, it in offsets.items()}
        stamps, objects = laid_out(self._map, shifts, source, self._warnings)
        meanings = self._meanings(stamps, tilesets)
        painted, placed = self._paint(stamps, meanings, self._objects(objects, meanings))
        flow = flow_fields(self._posted, self._problems, self._warnings)
        try:
            level = self._built(painted, placed, flow)
        except FileError as error:
            self._problems += error.problems
        if self._problems:
            raise FileError(source, self._problems)
        return Imported(level, tuple(dict.fromkeys(self._warnings)))

    def _rulebook(self) -> Rulebook:
        # A map that we wrote says which rulebook it has, if only by naming none.
        fields = self._given.fields
        offered = CLASSIC if "format" in fields else self._file.rulebook
        try:
            return rules.taken(fields, self._file, self._warnings) or offered
        except FileError as error:
            if "format" in fields:
                raise
            self._given.set_aside(rules.FILE, error.problems[0].cause)
            return offered

    def _built(self, painted: dict[str, Any], placed: list[Placed], flow: dict[str, Any]) -> Level:
        """Without the properties whose values it cannot take."""
        given = self._given
        while True:
            fields, assumed = given.with_kept() | painted, list[str]()
            if flow:
                fields["flow"] = fields.get("flow", {}) | flow
            if lost := [*fields.get("lost", ()), *self._lost, *given.lost]:
                fields["lost"] = list(dict.fromkeys(lost))
            _fill_in(fields, placed, assumed)
            try:
                level = built(fields, placed, self._known.rulebook, self._file.source)
            except FileError as error:
                if not given.set_aside_faulty(error.problems, but=["flow"] if flow else []):
                    raise
            else:
                self._warnings += assumed
                return level

    def _paint(
        self, stamps: list[Stamp], meanings: Mapping[int, Meaning], big: list[Placed]
    ) -> tuple[dict[str, Any], list[Placed]]:
        """The board's tiles and charges as a level's fields, and the elements, with the objects."""
        rulebook = self._known.rulebook
        # Each cell has room for one thing on the board, one charge, and one of each other element.
        held: dict[tuple[Cell, str], Tile | Named] = {}
        covered, signs = set(), []
        for cell, number, flags, _ in stamps:
            if (found := meanings.get(number)) is None:
                continue
            if isinstance(found.what, Sign):
                signs.append(Posted(cell, found.what.flipped(flags), found.said))
                continue
            if isinstance(what := found.what, Tile):
                room: str = what.layer
                if flags & model.DIAGONAL and room == "charges":
                    what = what._replace(value=str(rulebook.with_twin(what.value)[-1]))
            elif what.element not in rulebook:
                room = f"element {what.element}"
            elif rulebook[what.element].layer is Layer.WALL:
                self._add_wall(what, cell, found.upright != bool(flags & model.DIAGONAL), big)
                continue
            elif found.size != ONE_CELL and rulebook[what.element].big:  # it stands on its cell
                big.append(what.at(Cell(cell.row - found.size[0] + 1, cell.col), found.size))
                continue
            else:
                room = "board" if rulebook[what.element].fills else f"element {what.element}"
            if held.get((cell, room), what) != what:
                covered.add(cell)
            held[cell, room] = what
        self._posted[:0] = signs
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

    def _add_wall(self, wall: Named, cell: Cell, upright: bool, placed: list[Placed]) -> None:
        """Tiled draws a small tile in its cell's lower left."""
        first = cell.towards(Direction.LEFT) if upright else cell
        if first.col < 0:
            self._problems.append(Problem(str(cell), "its wall is on the board's outer edge"))
        else:
            placed.append(
                replace(wall.at(first), side=Direction.RIGHT if upright else Direction.DOWN)
            )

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

    def _objects(
        self, objects: list[tuple[str, model.Object]], meanings: Mapping[int, Meaning]
    ) -> list[Placed]:
        # In a classic map, elements are tiles, and objects of theirs are a studio's own.
        classic = self._known.rulebook == CLASSIC and stated_version(self._given.fields) != 2
        placed = []
        for layer, thing in objects:
            tile, name = meanings.get(thing.gid & ~model.FLAGS), quote(layer)
            try:
                found = read_object(thing, tile, self._map, self._known)
            except ValueError as error:
                found = None
                if not classic or (tile and isinstance(tile.what, Sign)):
                    self._problems.append(Problem(f"layer {name}, object {thing.id}", str(error)))
            if isinstance(found, Posted):
                self._posted.append(found)
            elif found and not classic:
                placed.append(found)
            else:
                which = "Objects" if classic else "Objects that are no element"
                self._warnings.append(f"{which} are left out of the layer {name}.")
                if found or tile or thing.template:  # any other may be a note or a decoration
                    self._lost.append("the map's objects")
        return placed

    def _meanings(
        self, stamps: list[Stamp], tilesets: Mapping[int, model.Tileset]
    ) -> dict[int, Meaning]:
        meanings = meanings_of(tilesets, self._map, self._file, self._known)
        strange = [one for one in stamps if one.number not in meanings]
        numbers = sorted({one.number for one in strange})
        how = f'give each a "{tileset.PROPERTY}" property, such as R, ?, crate or jelly 1'
        if meanings and strange:
            cells = name_cells({one.cell for one in strange})
            self._warnings.append(f"Tiles with no meaning are left out; {how} ({cells}).")
            # A layer that is full of them is a backdrop.
            if (
                min(Counter(one.layer for one in strange).values())
                < self._map.width * self._map.height
            ):
                self._lost.append("tiles with no meaning")
        elif strange:
            # By its place in its tileset, so that a tile is the same kind in every map.
            first = max((it for it in tilesets if it <= numbers[0]), default=1)
            kinds = {number: _LETTERS[(number - first) % len(_LETTERS)] for number in numbers}
            if len(numbers) > min(MAX_KINDS, len(set(kinds.values()))):
                cause = f"its {len(numbers)} tiles have no meaning here; in Tiled, {how}"
                raise FileError.at(self._file.source, "tilesets", cause)
            meanings = {number: Meaning(Tile("board", kind)) for number, kind in kinds.items()}
            pairs = ", ".join(f"{number} as {kind}" for number, kind in kinds.items())
            self._warnings.append(f"The tiles are read as kinds ({pairs}); to change that, {how}.")
        return meanings


def _fill_in(fields: dict[str, Any], placed: list[Placed], warnings: list[str]) -> None:
    tied = "".join(one.kind or "" for one in placed if len(one.kind or "") == 1)
    if "kinds" not in fields:
        fields["kinds"] = words.guess_kinds(fields["board"], tied)
    elif isinstance(fields["kinds"], str):
        painted = set(filter(str.isalpha, "".join(fields["board"]) + tied))
        if added := "".join(sorted(painted - set(symbols(fields["kinds"])))):
            fields["kinds"] += added
            warnings.append(f"Painted, and so added to the level's kinds: {added}.")
    if not fields.keys() & {"moves", "seconds"}:
        fields["moves"] = words.DEFAULT_MOVES
        warnings.append(words.NO_BUDGET)
    if not fields.keys() & {"objectives", "format"}:
        warnings.append(words.NO_GOAL)
