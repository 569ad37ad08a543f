"""Other programs' level files. To add a format, write a module with a FORMAT and list it here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, NewerVersion, Problem, Source
from tilewright.levels.formats import (
    arrays,
    candy_kit,
    cookie_crunch,
    jelly_garden,
    kits,
    native,
    saga,
)
from tilewright.levels.formats.base import Format, Imported, Input, Listed
from tilewright.levels.formats.drawn import spreadsheet, typed_text
from tilewright.levels.formats.drawn.board import read_piece
from tilewright.levels.formats.likeness import UnknownFormat, is_ours, is_stranger, unknown
from tilewright.levels.formats.tiled import tmj, tmx
from tilewright.levels.level_file import validate
from tilewright.levels.rulebook_file.data import is_rulebook_data
from tilewright.levels.text.decoding import check_size, decode, read_bytes

__all__ = [
    "FORMATS",
    "KITS",
    "READABLE",
    "WRITABLE",
    "Format",
    "Imported",
    "UnknownFormat",
    "adopted",
    "explained",
    "holds_a_game",
    "levels_listed",
    "read_data",
    "read_file",
    "read_grid",
    "recognise",
]

# The first to recognise a file reads it, so the loosest come last.
FORMATS = (
    native.FORMAT,
    tmx.FORMAT,
    tmj.FORMAT,
    saga.FORMAT,
    saga.ARRAY,
    candy_kit.FORMAT,
    cookie_crunch.FORMAT,
    jelly_garden.FORMAT,
    spreadsheet.FORMAT,
    typed_text.FORMAT,
)
READABLE = tuple(one for one in FORMATS if one.read is not None)
WRITABLE = {one.key: one for one in FORMATS if one.write is not None}
KITS = {one.key: one for one in FORMATS if one.adopt is not None}


def recognise(file: Input, own: Sequence[Format] = ()) -> Format:
    """A file's format, told from its content. A studio's `own` come first. Raises FileError."""
    for candidate in own:
        if candidate.read is not None and candidate.recognises(file) and not _is_level(file):
            return candidate
    for candidate in READABLE:
        if candidate.recognises(file):
            check_size(len(file.text), candidate.limit, file.source)
            return candidate
    raise _unknown(file, own)


def _is_level(file: Input) -> bool:
    try:
        return is_ours(file) and file.has_field("format")
    except FileError:
        return False


def _unknown(file: Input, own: Sequence[Format]) -> UnknownFormat:
    """With the reason why each of the studio's formats for such files does not fit."""
    reasons = []
    for one in own:
        if one.read is not None and str(file.source).lower().endswith(one.suffixes):
            try:
                one.read(file)
            except FileError as error:
                reasons.append(Problem(f"by the {one.title}", str(error.problems[0])))
    return unknown(file.source, (one.title for one in READABLE), reasons)


def _read(known: Format, file: Input, own: Sequence[Format]) -> list[Imported]:
    assert known.read is not None, "only a readable format is recognised"
    try:
        return known.read(file)
    except FileError as error:
        if known in own or isinstance(error, NewerVersion) or not is_stranger(known.key, file):
            raise
    raise _unknown(file, own)


def read_file(
    path: Path, rulebook: Rulebook = CLASSIC, own: Sequence[Format] = ()
) -> list[Imported]:
    """The levels in a file of any format: one, or one for each sheet. Raises FileError.

    `rulebook` is for a file that cannot name one.
    """
    file = Input(read_bytes(path), path, path.parent, rulebook)
    known = recognise(file, own)
    found = _read(known, file, own)
    if known.numbered and path.stem.isdecimal():
        name = kits.NUMBERED.format(path.stem)
        return [replace(one, level=replace(one.level, name=name)) for one in found]
    return found


def holds_a_game(path: Path) -> bool:
    """Whether it is an array of levels, which makes a pack."""
    return arrays.listing_of(path, READABLE) is not None


def levels_listed(path: Path, rulebook: Callable[[], Rulebook]) -> list[Listed]:
    """The levels of a file that `holds_a_game`, and none for any other. Raises FileError."""
    listing = arrays.listing_of(path, READABLE)
    return arrays.listed(path, listing, rulebook()) if listing else []


def adopted(level: Level, kit: Format, source: Source) -> Imported:
    """The level under a kit's preset, counted as that kit counts. Raises FileError."""
    assert kit.adopt is not None, "only a kit has a preset"
    warnings: list[str] = []
    moved = kit.adopt(level, warnings)
    if problems := validate(moved):
        raise FileError(source, f"it cannot take the {kit.key} preset: {problems[0]}")
    return Imported(moved, tuple(warnings))


def explained(error: FileError, path: Path, data: bytes | None = None) -> FileError:
    """The error of loading a file as a level, or in its place that it only needs importing."""
    try:
        if data is None and not path.is_file():  # a pipe cannot be read twice
            return error
        if not holds_a_game(path):
            read_data(read_bytes(path) if data is None else data, path, path.parent)
    except UnknownFormat as foreign:
        file = Input(read_bytes(path) if data is None else data, path)
        return error if is_ours(file) or is_rulebook_data(file.json) else foreign
    except FileError:
        return error
    return FileError(
        path, "this is not a Tilewright level yet; make it one with `tilewright import`"
    )


def read_data(
    data: bytes | str,
    source: Source,
    folder: Path | None = None,
    rulebook: Rulebook = CLASSIC,
    own: Sequence[Format] = (),
) -> list[Imported]:
    data = data.encode("utf-8", "replace") if isinstance(data, str) else data
    file = Input(data, source, folder, rulebook)
    return _read(recognise(file, own), file, own)


def read_grid(text: str, source: Source) -> tuple[str, ...]:
    """The board's rows alone, for pasting. A piece of a board may be as small as one cell."""
    return read_piece(decode(text, source)) or read_data(text, source)[0].level.board
