"""The recovery file: one level with unsaved edits."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.schema import Record
from tilewright.levels.text import check_version, convert, dump_json, read_json

FORMAT = 1


@dataclass(frozen=True)
class Draft:
    level: Level
    title: str
    path: Path | None  # the level's own file
    time: datetime


class _Fields(Record, kw_only=True):
    format: int
    title: str
    path: str | None = None
    time: str
    level: dict[str, Any]


def write_draft(draft: Draft, file: Path) -> None:
    data = {
        "format": FORMAT,
        "title": draft.title,
        "path": draft.path and str(draft.path),
        "time": draft.time.isoformat(timespec="milliseconds"),
        "level": level_file.to_data(draft.level),
    }
    write_atomic(file, dump_json(data).encode(errors="replace"))


def read_draft(file: Path) -> Draft:
    """Raises FileError."""
    data = read_json(file)
    check_version(data, file, FORMAT)
    fields = convert(data, _Fields, file)
    try:
        time = datetime.fromisoformat(fields.time).astimezone()
    except (ValueError, OverflowError, OSError):
        raise FileError.at(file, "time", "not a date and time") from None
    level = level_file.from_data(fields.level, file)
    return Draft(level, fields.title, Path(fields.path) if fields.path else None, time)
