"""Loading and saving a level."""

from pathlib import Path

from tilewright.engine.level import Level
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, NewerVersion, Source
from tilewright.levels.level_file.data import from_data, to_data, validate
from tilewright.levels.limits import MAX_FILE
from tilewright.levels.text.decoding import check_size, read_bytes
from tilewright.levels.text.tolerant_json import dump_json, parse_json

__all__ = ["dumps", "from_data", "load", "loads", "save", "to_data", "validate"]


def load(path: Source) -> Level:
    """Read a level file. Raises FileError, with all of the file's problems."""
    return loads(read_bytes(path), path)


def loads(data: bytes | str, source: Source = "level") -> Level:
    return from_data(parse_json(data, source), source)


def dumps(level: Level) -> str:
    return dump_json(to_data(level))


def save(level: Level, path: Source) -> None:
    """Write a level file atomically. One that already holds this level is left as it is written.

    Raises FileError for a level that could not be opened again, or over a file from a newer
    version, and OSError if the disk refuses.
    """
    if problems := validate(level):
        raise FileError(path, problems)
    data = dumps(level).encode("utf-8", errors="replace")
    check_size(len(data), MAX_FILE, path)
    try:
        if Path(path).is_file() and load(path) == level:
            return
    except NewerVersion:
        raise
    except FileError:
        pass  # a damaged file is replaced like any other
    write_atomic(path, data)


def save_measured(path: Source, measured: Level, level: Level) -> None:
    """Save `level` over the file, unless that no longer holds the version that was measured."""
    if load(path) != measured:
        raise FileError(path, "the file changed while it was measured, so it was not written")
    save(level, path)
