"""Loading and saving a level."""

import re
from dataclasses import replace
from pathlib import Path

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, NewerVersion, Problem, Source
from tilewright.levels.level_file.data import checked_data, from_data, to_data, validate
from tilewright.levels.level_file.rules import Finder
from tilewright.levels.limits import MAX_FILE
from tilewright.levels.rulebook_file import is_rulebook
from tilewright.levels.text.comments import with_comments_of
from tilewright.levels.text.decoding import check_size, read_bytes, read_text
from tilewright.levels.text.tolerant_json import dump_json, parse_json

__all__ = ["dumps", "from_data", "load", "loads", "save", "to_data", "validate"]

_FORMAT_2 = re.compile(r'"format"\s*:\s*"?2', re.IGNORECASE)  # in text that may not parse


def load(path: Source) -> Level:
    """Read a level file, and the rulebook that it names. Raises FileError, with all problems."""
    return loads(read_bytes(path), path)


def loads(data: bytes | str, source: Source = "level", find: Finder | None = None) -> Level:
    return from_data(parse_json(data, source), source, find)


def dumps(level: Level, path: Source | None = None) -> str:
    """With no `path` that it is meant for, the text embeds the rules that the level uses."""
    return dump_json(to_data(level, path))


def save(level: Level, path: Source, *, was_read: bool = False) -> None:
    """Write a level file atomically. One that already holds this level is left as it is written.

    It names its rulebook's file if that holds its rules and lies with it, and else embeds them.

    Raises FileError for a level that could not be opened again, or over a file that is from a
    newer version, or is in format 2 and cannot be read whole. `was_read` says that the caller did
    read it whole, before its rulebook changed. Raises OSError if the disk refuses.
    """
    text = dump_json(checked_data(level, path))
    data = with_comments_of(path, text).encode("utf-8", errors="replace")
    check_size(len(data), MAX_FILE, path)
    try:
        if Path(path).is_file() and _says(load(path), level, text, path):
            return
    except NewerVersion:
        raise
    except FileError as error:
        # A damaged level in format 1 is replaced like any other.
        if is_rulebook(Path(path)) or (not was_read and _in_format_2(path)):
            kept = Problem("", "it cannot be read whole, so it was not saved over")
            raise FileError(path, [*error.problems, kept]) from None
    write_atomic(path, data)


def _says(old: Level, level: Level, text: str, path: Source) -> bool:
    same_source = old.rulebook.path == level.rulebook.path
    return same_source and (old == level or dumps(old, path) == text)


def _in_format_2(path: Source) -> bool:
    try:
        return bool(_FORMAT_2.search(read_text(path)))
    except FileError:
        return False


def save_measured(path: Source, measured: Level, level: Level) -> None:
    """Save `level` over the file, unless that no longer holds the version that was measured.

    The rulebook may have changed meanwhile in whatever that version does not play by.
    """
    now = load(path)
    if now != replace(measured, rulebook=now.rulebook) or play_hash(now) != play_hash(measured):
        raise FileError(path, "the file changed while it was measured, so it was not written")
    if level.rulebook == measured.rulebook:
        level = replace(level, rulebook=now.rulebook)
    save(level, path)
