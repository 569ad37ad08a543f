"""Formats written in Python: installed ones, and those named on the command line."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from typing import Any

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError, Source
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written
from tilewright.levels.level_file import validate
from tilewright.levels.limits import MAX_FILE
from tilewright.levels.user_code import failure, names_in

GROUP = "tilewright.formats"


def installed(notes: list[str]) -> list[Format]:
    """One that is broken is left out, with a note."""
    found = []
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        try:
            found.append(_loaded(point.load, point.value, f"the plug-in {point.name}", notes))
        except FileError as error:
            notes.append(str(error))
    return found


def named(name: str, notes: list[str]) -> Format:
    """`file.py:NAME`, or `file.py` for its FORMAT. Runs that file. Raises FileError."""
    parts = re.fullmatch(r"(.+):(\w+)", name)
    file, wanted = parts.groups() if parts else (name, "FORMAT")
    return _loaded(lambda: names_in(file).get(wanted), wanted, file, notes)


def _loaded(load: Callable[[], Any], name: str, file: str, notes: list[str]) -> Format:
    with _blamed(file, file, "it failed to load"):
        found = load()
    if not isinstance(found, Format):
        raise FileError(file, f"it has no {name} that is a tilewright.levels.Format")
    if not (isinstance(found.key, str) and isinstance(found.suffixes, tuple) and found.suffixes):
        raise FileError(file, 'its format needs a key, and suffixes such as (".lvl",)')
    return replace(
        found,
        recognises=partial(_recognises, found, file, notes),
        read=found.read and partial(_read, found, file),
        write=found.write and partial(_write, found, file),
        limit=MAX_FILE,
    )


@contextmanager
def _blamed(source: Source, file: str, what: str) -> Iterator[None]:
    try:
        yield
    except (FileError, CannotHold):
        raise
    except (Exception, SystemExit) as error:
        raise FileError(source, f"{what}: {failure(error, file)}") from error


def _recognises(plugin: Format, file: str, notes: list[str], given: Input) -> bool:
    try:
        return bool(plugin.recognises(given))
    except FileError:  # not text, or not JSON: the other formats will say so
        return False
    except Exception as error:
        lead = f"the plug-in {plugin.key} failed to look at a file"
        if not any(note.startswith(lead) for note in notes):
            notes.append(f"{lead}, {given.source}: {failure(error, file)}")
        return False


def _read(plugin: Format, file: str, given: Input) -> list[Imported]:
    assert plugin.read is not None
    with _blamed(given.source, file, f"the plug-in {plugin.key} failed"):
        found = plugin.read(given)
        if not (isinstance(found, list) and found and all(type(it) is Imported for it in found)):
            raise TypeError("read must return a list of Imported")
        problems = [problem for one in found for problem in validate(one.level)]
    if problems:
        raise FileError(given.source, problems)
    return found


def _write(plugin: Format, file: str, level: Level, number: int | None) -> Written:
    assert plugin.write is not None
    with _blamed(file, file, f"the plug-in {plugin.key} failed"):
        if not isinstance(written := plugin.write(level, number), Written):
            raise TypeError("write must return a Written")
    return written
