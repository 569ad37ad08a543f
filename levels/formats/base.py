"""What a format declares, and what its reader and writer are given and give back."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.engine import classic
from tilewright.engine.elements import Placed, as_data
from tilewright.engine.grid import Cell
from tilewright.engine.identity import play_hash
from tilewright.engine.level import FILLED, Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, Source
from tilewright.levels.formats.tie import Tie
from tilewright.levels.level_file.data import from_data, later_field, validate
from tilewright.levels.limits import MAX_FILE, MAX_FOREIGN_TEXT, size_text
from tilewright.levels.rulebook_file import PACK_RULEBOOK
from tilewright.levels.text import decode, parse_json
from tilewright.levels.text.tables import is_workbook

# An opening brace and a key. They may follow a title, which the JSON reader will then point out.
_JSON = re.compile(r"""^[ \t]*+(\[\s*+)?\{\s*+(["'“‘}/]|\w+\s*:|\Z)""", re.MULTILINE)


@dataclass(frozen=True)
class Input:
    """A file to be read, decoded once for all the formats that look at it."""

    data: bytes
    source: Source
    folder: Path | None = None  # where the files that it refers to are
    rulebook: Rulebook = CLASSIC  # for a file that names none: that of the pack which it joins

    @cached_property
    def text(self) -> str:
        """Empty for a workbook."""
        return "" if is_workbook(self.data) else decode(self.data, self.source)

    @cached_property
    def is_json(self) -> bool:
        return not self.is_xml and _JSON.search(self.text[:4096]) is not None

    @cached_property
    def is_xml(self) -> bool:
        return re.search(r"^[ \t]*+<[?!a-zA-Z]", self.text[:4096], re.MULTILINE) is not None

    @cached_property
    def json(self) -> Any:
        return parse_json(self.text, self.source) if self.is_json else None

    def has_field(self, *names: str) -> bool:
        """Whether it is a JSON object with any of these fields, given in lower case."""
        return isinstance(self.json, dict) and any(
            key.strip().lower() in names for key in self.json
        )


@dataclass(frozen=True)
class Imported:
    level: Level
    warnings: tuple[str, ...] = ()  # what was not carried over, or will play differently
    part: str = ""  # the sheet, where a file holds several levels


class Listed(NamedTuple):
    """One level of a file that holds a game's, not yet read, so that it can fail by itself."""

    number: int
    read: Callable[[], Imported]  # it need not validate the level, since saving does

    @property
    def part(self) -> str:
        return f"level {self.number}"


class Listing(NamedTuple):
    """How a format holds a whole game in one file."""

    begins: Callable[[str], bool]  # whether a file that begins with this text is one
    levels: Callable[[Input], list[Listed]]  # in the game's order


@dataclass(frozen=True)
class Written:
    data: bytes
    warnings: tuple[str, ...] = ()  # what the format cannot hold
    companions: Mapping[str, bytes] = field(default_factory=dict)  # files that it needs beside it
    drawings: Mapping[str, str] = field(default_factory=dict)  # and PNG files, each as its SVG


class CannotHold(ValueError):
    """A level that would be another level altogether in this format."""


@dataclass(frozen=True)
class Format:
    key: str  # on the command line, and in a level's `foreign` field
    title: str
    suffixes: tuple[str, ...]  # the first is the one written
    recognises: Callable[[Input], bool] = lambda _: False
    read: Callable[[Input], list[Imported]] | None = None  # given a file that it recognises
    write: Callable[[Level, int | None], Written] | None = None  # given its file's number, if any
    numbered: bool = False  # the game finds its levels as 1.txt, 2.txt and so on
    adopt: Callable[[Level, list[str]], Level] | None = None  # to a kit's preset; adds warnings
    listing: Listing | None = None
    gather: Callable[[Sequence[bytes]], bytes] | None = None  # what `write` gave, as one file
    whole: bool = False  # it keeps every field of a level, whether or not it has a use for it
    ties: tuple[Tie, ...] = ()  # the pack's own fields that it holds, if it is not whole
    limit: int = MAX_FOREIGN_TEXT  # characters in a file that is read


def written_as(to: Format, level: Level, number: int | None) -> Written:
    """With a warning if the file is too large to import again. Raises CannotHold."""
    assert to.write is not None, "only a writable format is offered"
    written = to.write(level, number)
    size = len(written.data)
    if size > MAX_FILE or (size > to.limit and len(Input(written.data, to.title).text) > to.limit):
        kept = ", and the level keeps other programs' data under `foreign`" * bool(level.foreign)
        warning = f"the file is over {size_text(to.limit)}, too large to import again{kept}"
        return replace(written, warnings=(*written.warnings, warning))
    return written


def checked(level: Level, warnings: list[str], file: Input) -> list[Imported]:
    """A kit's level, held to the rules of our own files, under a pack's version of its preset."""
    if problems := validate(level):
        raise FileError(file.source, problems)
    return [under_packs(level, warnings, file)]


def under_packs(level: Level, warnings: list[str], file: Input) -> Imported:
    if file.rulebook.preset == level.rulebook.preset:
        joined = level.under(file.rulebook)
        if file.rulebook == level.rulebook:
            level = joined
        elif problems := validate(joined):
            warnings.append(f"It keeps the kit's rules. Under the pack's, {problems[0]}.")
        else:
            if play_hash(joined) != play_hash(level):
                warnings.append("It plays by the pack's rulebook, which differs from the kit's.")
            level = joined
    return Imported(level, tuple(warnings))


def built(
    fields: dict[str, Any], placed: Iterable[Placed], rulebook: Rulebook, source: Source
) -> Level:
    """The level with a file's fields and these elements. Raises FileError."""
    placed = list(placed)
    spelt = classic.spell(placed)
    fillers = (one for one in placed if one.element in rulebook and rulebook[one.element].fills)
    filled = {cell: FILLED for one in fillers for cell in one.cells} | spelt.symbols
    cells = [[Cell(r, c) for c in range(len(line))] for r, line in enumerate(fields["board"])]
    data = {"format": 1} | fields
    data["board"] = [
        "".join(filled.get(cell, held) for cell, held in zip(row, line, strict=True))
        for row, line in zip(cells, fields["board"], strict=True)
    ]
    data["locks"] = [str(cell) for cell in sorted(spelt.locks)]
    if spelt.jelly:
        data["jelly"] = ["".join(str(spelt.jelly.get(cell, 0)) for cell in row) for row in cells]
    if rulebook != CLASSIC or spelt.elements or later_field(data):
        elements = [_entry(one) for one in spelt.elements]
        data |= {"format": 2, "rulebook": PACK_RULEBOOK, "elements": elements}
    return from_data(data, source, lambda _: rulebook)


def _entry(one: Placed) -> dict[str, Any]:
    where = {"between": [str(one.edge)]} if one.edge else {"cells": [str(one.cell)]}
    entry: dict[str, Any] = as_data(replace(one, side=None)) | {"size": list(one.size)} | where
    del entry["cell"]
    return entry
