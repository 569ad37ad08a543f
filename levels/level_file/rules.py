"""How a level's file gives its rulebook: by a preset's name, by a path, or embedded."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

from tilewright.engine.elements import as_data
from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, NewerVersion, Problem, Source, quote, suggest
from tilewright.levels.rulebook_file import PACK_RULEBOOK, RULES, load_rulebook, pack_rulebook_path
from tilewright.levels.rulebook_file.data import preset_named, rulebook_from_data
from tilewright.levels.text.tolerant_json import read_json

Finder = Callable[[str], Rulebook]  # opens a relative path, or raises FileError


def beside(folder: Path) -> Finder:
    return lambda name: load_rulebook(folder / name)


def resolve(
    given: object, source: Source, find: Finder | None, problems: list[Problem]
) -> Rulebook:
    """If it cannot be had, that is added to `problems`, and the classic one stands in."""
    if not isinstance(given, str | dict):
        problems.append(Problem("rulebook", "expected text or an object in { }"))
        return CLASSIC
    try:
        if isinstance(given, dict):
            return _embedded(json.dumps(given))
        return _named(given.strip().replace("\\", "/"), source, find)
    except FileError as error:
        if isinstance(given, dict):
            found = [
                Problem(f"rulebook.{place}".rstrip("."), cause) for place, cause in error.problems
            ]
        else:
            found = [Problem(f"rulebook {quote(given, 80)}", str(one)) for one in error.problems]
        if isinstance(error, NewerVersion):
            raise NewerVersion(source, found) from None
        problems += found
        return CLASSIC


@lru_cache(maxsize=4)
def _embedded(text: str) -> Rulebook:
    """The lines of a log repeat their rules."""
    return rulebook_from_data(json.loads(text))


def _named(name: str, source: Source, find: Finder | None) -> Rulebook:
    if preset := preset_named(name):
        return PRESETS[preset]
    if not name.lower().endswith(".json") or not name.isprintable():
        raise FileError(name, f"not a preset or a .json file; {suggest(name, PRESETS)}")
    if PureWindowsPath(name).anchor:
        raise FileError(name, "give its path from the level's own folder")
    if find is None and not (isinstance(source, os.PathLike) or Path(source).is_file()):
        raise FileError(name, "it lies beside the level's file, so open that file instead")
    return (find or beside(Path(source).parent))(name)


def elements_named(level: Level) -> list[str]:
    """Those that play can meet, that a painted element waits for, and that its `makes` names."""
    counted = (one.until.subject for one in level.elements if one.until)
    made = (each.element for making in level.makes.values() for each in making.in_turn)
    return [*level.sorts, *filter(None, counted), *level.makes, *made]


def used_by(level: Level) -> Rulebook:
    """The part of its rulebook that has to travel with a level. That is all of its charges."""
    if level.rulebook is CLASSIC:
        return CLASSIC
    preset = PRESETS.get(level.rulebook.preset, CLASSIC)
    used = level.rulebook.only([*elements_named(level), *(each.id for each in preset)])
    return preset if replace(used, name="") == preset else used


def is_preset(rulebook: Rulebook) -> bool:
    return rulebook == PRESETS.get(rulebook.preset)


def to_keep(level: Level) -> Rulebook:
    """What a file that embeds the rules holds: all of them, if no other file does."""
    return level.rulebook if level.rulebook.path is None else used_by(level)


def for_file(level: Level, path: Path) -> str | Rulebook:
    """The relative path that a file at `path` should name, or else the rules to embed in it."""
    own = level.rulebook
    if own.path is None and is_preset(own) and (own == CLASSIC or _says(path) == own.preset):
        return own
    folder = Path(os.path.realpath(path.parent))
    files = [pack_rulebook_path(folder)]
    if own.path == files[0] and _is_unchanged(own, files[0]):
        return PACK_RULEBOOK
    wanted = to_keep(level)
    if own.path is not None and os.path.realpath(files[0]) != os.path.realpath(own.path):
        file = Path(os.path.realpath(own.path))
        if _belong_together(file, folder) or _names(path, file):
            files.insert(0, file)
    for file in files:
        if _holds(file, wanted, own.path):
            return Path(os.path.relpath(file, folder)).as_posix()
    return wanted


def _is_unchanged(rulebook: Rulebook, file: Path) -> bool:
    try:
        return load_rulebook(file) is rulebook
    except FileError:
        return False


def _belong_together(file: Path, folder: Path) -> bool:
    """Whether the rulebook will be moved, committed and sent along with the folder."""
    home = file.parent.parent if file.parent.name == RULES else file.parent
    return file.is_relative_to(folder) or folder.is_relative_to(home)


def _says(path: Path) -> str:
    """The preset or the path that the level file which is there names, as its author chose."""
    try:
        data = read_json(path) if path.is_file() else None
    except FileError:
        return ""
    named = data.get("rulebook") if isinstance(data, dict) else None
    if not isinstance(named, str):
        return ""
    return preset_named(named) or named.strip().replace("\\", "/")


def _names(path: Path, file: Path) -> bool:
    try:
        return (path.parent / _says(path)).samefile(file)
    except (ValueError, OSError):
        return False


def _holds(file: Path, wanted: Rulebook, source: Path | None) -> bool:
    """It may have more elements and charges besides."""
    try:
        found = load_rulebook(file)
    except FileError:
        return False
    if any(each.id not in found for each in wanted) or wanted.charges.keys() - found.charges.keys():
        return False

    def parts(book: Rulebook) -> tuple[Any, ...]:
        return (
            *(book[each.id] for each in wanted),
            *(book.charges[each] for each in wanted.charges),
            *(each for each in book.pairs if each.halves <= {None, *wanted.charges}),
            *(book.kinds, book.shapes, book.earning, book.scoring, book.bonus, book.rules),
        )

    theirs, ours = parts(found), parts(wanted)
    # A picture that was redrawn since it was read from there is no reason to leave the file.
    return theirs == ours or (found.path == source and as_data(theirs) == as_data(ours))
