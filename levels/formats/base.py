"""What a format declares, and what its reader and writer are given and give back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError, Source
from tilewright.levels.level_file.data import validate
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


@dataclass(frozen=True)
class Written:
    data: bytes
    warnings: tuple[str, ...] = ()  # what the format cannot hold
    companions: Mapping[str, bytes] = field(default_factory=dict)  # files that it needs beside it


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


def checked(level: Level, warnings: list[str], source: Source) -> list[Imported]:
    """A reader's result, held to the rules of our own files."""
    if problems := validate(level):
        raise FileError(source, problems)
    return [Imported(level, tuple(warnings))]
