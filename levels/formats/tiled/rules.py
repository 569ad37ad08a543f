"""A map's rulebook: a preset's name, or a file beside it and a copy of the rules that it uses."""

import hashlib
import os
from typing import Any, NamedTuple

from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, Problem, quote
from tilewright.levels.formats.base import Input
from tilewright.levels.level_file import rules
from tilewright.levels.rulebook_file import rulebook_data, rulebook_files
from tilewright.levels.rulebook_file.data import preset_named
from tilewright.levels.rulebook_file.pictures import without_pictures

FILE, COPY = "rulebook", "rulebook copy"  # the map's properties


class Carried(NamedTuple):
    fields: dict[str, Any]
    files: dict[str, bytes]


def carried(level: Level) -> Carried:
    """Maps of one rulebook share its folder, and another version of it gets another."""
    if level.rulebook == CLASSIC:
        return Carried({}, {})
    if rules.is_preset(level.rulebook):
        return Carried({FILE: level.rulebook.preset}, {})
    files, digest = rulebook_files(level.rulebook, "rulebook.json"), hashlib.sha256()
    for data in files.values():
        digest.update(data)
    folder = f"tilewright-rules-{digest.hexdigest()[:8]}"
    copy = rulebook_data(without_pictures(rules.used_by(level)))
    fields = {FILE: f"{folder}/rulebook.json", COPY: copy}
    return Carried(fields, {f"{folder}/{name}": data for name, data in files.items()})


def taken(fields: dict[str, Any], file: Input, warnings: list[str]) -> Rulebook | None:
    """The one that these properties give, which are then removed. Raises FileError."""
    given, copy = fields.pop(FILE, None), fields.pop(COPY, None)
    if isinstance(given, str) and preset_named(given):
        copy = None
    if isinstance(given, str) and copy is not None and not _is_there(given, file):
        warnings.append(
            f"The rulebook {quote(given, 80)} is not beside the map. The map's own copy is used, "
            "which has no pictures, and only the elements that the level had."
        )
        given = None
    if (given := copy if given is None else given) is None:
        return None
    if not isinstance(given, str | dict):
        raise FileError.at(file.source, f"property {quote(FILE)}", "expected a file")
    problems: list[Problem] = []
    find = rules.beside(file.folder) if file.folder else None
    rulebook = rules.resolve(given, file.source, find, problems)
    if problems:
        raise FileError(file.source, problems)
    return rulebook


def _is_there(name: str, file: Input) -> bool:
    # A path that is not relative is not looked at, since it may be a network share.
    relative = name.isprintable() and not name.startswith(("/", "\\")) and ":" not in name
    return file.folder is not None and relative and os.path.isfile(file.folder / name)  # noqa: PTH113
