"""The recovery file: one level with unsaved edits."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.level_file.data import embedding
from tilewright.levels.level_file.rules import to_keep
from tilewright.levels.limits import MAX_EMBEDDING
from tilewright.levels.rulebook_file import load_rulebook
from tilewright.levels.schema import Record
from tilewright.levels.text import check_version, convert, dump_json, read_json

# A draft of a classic level is still written as 1.
FORMAT = 2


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
    level: dict[str, Any]  # with its rules embedded
    rulebook: str | None = None  # the file that they came from


def write_draft(draft: Draft, file: Path) -> None:
    level, rules = embedding(draft.level, to_keep(draft.level)), draft.level.rulebook.path
    data = {
        "format": FORMAT if rules or level["format"] > 1 else 1,
        "title": draft.title,
        "path": draft.path and str(draft.path),
        "time": draft.time.isoformat(timespec="milliseconds"),
        "level": level,
    } | ({"rulebook": str(rules)} if rules else {})
    write_atomic(file, dump_json(data).encode(errors="replace"))


def read_draft(file: Path) -> Draft:
    """Raises FileError."""
    data = read_json(file, MAX_EMBEDDING)
    check_version(data, file, FORMAT)
    fields = convert(data, _Fields, file)
    try:
        time = datetime.fromisoformat(fields.time).astimezone()
    except (ValueError, OverflowError, OSError):
        raise FileError.at(file, "time", "not a date and time") from None
    level = level_file.from_data(fields.level, file)
    if fields.rulebook and fields.rulebook.isprintable():
        level = _returned(level, fields.rulebook)
    return Draft(level, fields.title, Path(fields.path) if fields.path else None, time)


def _returned(level: Level, rulebook: str) -> Level:
    """Under its rulebook's file again, unless that is gone or no longer fits the level."""
    try:
        shared = level.under(load_rulebook(rulebook))
    except FileError:
        return level
    return level if level_file.validate(shared) else shared
