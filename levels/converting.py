"""Writing levels and packs in another format, for the window and the command line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilewright.engine.level import Level
from tilewright.levels import formats, level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.destination import Destination, Done, Task, identity, is_zip, refusal
from tilewright.levels.errors import FileError, name_some
from tilewright.levels.formats.base import CannotHold, Format, Written, written_as
from tilewright.levels.limits import MAX_LEVEL_ARRAY, size_text
from tilewright.levels.pack import (
    MANIFEST,
    is_level_name,
    load_pack,
)

# Writes each SVG as a PNG file, or raises OSError. It takes Qt, so the editor brings it.
Draw = Callable[[Mapping[Path, str]], None]


def conversions(
    paths: Iterable[Path], to: Format, into: Destination, draw: Draw | None = None
) -> list[Task]:
    """Level files and packs, in another format."""
    tasks: list[Task] = []
    gathered = _Gathered(to, into) if to.gather else None

    def add(source: Path, stem: str, load: Callable[[], Level]) -> None:
        into.protect(source)
        if gathered:
            tasks.append(gathered.task(source, load))
            return
        target = into.claim(stem, to.suffixes[0])

        def run() -> Done:
            level = load()
            _make_way_beside(source, target, into)
            return convert(level, to, target, source, draw)

        tasks.append(Task(source, target, run))

    for path in paths:
        if not (path.is_dir() or is_zip(path) or path.name == MANIFEST):
            add(path, path.stem, partial(_load, path))
            continue
        try:
            pack = load_pack(path)
            if not pack.entries:
                raise FileError(path, "this folder holds no level files")
        except FileError as error:
            tasks.append(refusal(path, error))
            continue
        stems = [pack.path_of(index).stem for index in range(len(pack.entries))]
        if to.numbered and not all(map(_is_number, stems)):
            stems = [str(index + 1) for index in range(len(stems))]
        elif to.numbered:  # the same numbers as before, given out in the pack's order
            stems.sort(key=int)
        for index, stem in enumerate(stems):
            add(pack.path_of(index), stem, partial(pack.level, index))
    return tasks


def _make_way_beside(source: Path, target: Path, into: Destination) -> None:
    beside = identity(source.parent) == identity(into.folder)
    if is_level_name(target.name) and (beside or (into.folder / MANIFEST).exists()):
        raise FileError(target, "the pack would take this for a level; choose another folder")
    into.make_way(target)


class _Gathered:
    """Levels on their way into one file. The last one's task writes it, if none has failed."""

    def __init__(self, to: Format, into: Destination) -> None:
        self._to, self._into = to, into
        self._target = into.claim("levels", to.suffixes[0])
        self._entries: list[bytes] = []
        self._planned = 0

    def task(self, source: Path, load: Callable[[], Level]) -> Task:
        self._planned += 1
        return Task(source, self._target, partial(self._run, source, load, self._planned))

    def _run(self, source: Path, load: Callable[[], Level], place: int) -> Done:
        assert self._to.gather is not None, "only such a format is gathered"
        _make_way_beside(source, self._target, self._into)
        level = load()
        number = int(source.stem) if _is_number(source.stem) else place
        written = _written(level, self._to, number, source)
        self._entries.append(written.data)
        if place == self._planned:
            if failed := place - len(self._entries):
                cause = f"not written, since it would lack {failed:,} of the levels"
                raise FileError(self._target, cause)
            write_atomic(self._target, data := self._to.gather(self._entries))
            if len(data) > MAX_LEVEL_ARRAY:
                large = f"the file is over {size_text(MAX_LEVEL_ARRAY)}, too large to import again"
                written = replace(written, warnings=(*written.warnings, large))
        return Done((self._target,), written.warnings, level.lost)


def _written(level: Level, to: Format, number: int | None, source: Path | str) -> Written:
    if to.write is None:
        raise FileError(source, f"{to.title} files can be read, but not written")
    untaught = level.tutorial and not to.whole
    try:
        written = written_as(to, replace(level, tutorial=()) if untaught else level, number)
    except CannotHold as error:
        raise FileError(source, f"cannot be written for the {to.title}: {error}") from None
    return replace(written, warnings=(*written.warnings, *(() if to.whole else _unheld(level, to))))


def _unheld(level: Level, to: Format) -> Iterator[str]:
    if level.tutorial:
        yield "The tutorial is lost: this format cannot hold one, so the level opens in free play."
    if level.budget_locked:
        yield "The format cannot hold the lock on its budget."
    if lost := sorted(level.fields.keys() - {tie.name for tie in to.ties}):
        yield f"The format has no place for its own fields: {name_some(lost, 8)}."


def _load(path: Path) -> Level:
    try:
        return level_file.load(path)
    except FileError as error:
        raise formats.explained(error, path) from None


def _is_number(stem: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", stem) is not None


def convert(
    level: Level, to: Format, target: Path, source: Path | str, draw: Draw | None = None
) -> Done:
    """Write one level in another format, with any files that it needs beside it."""
    written = _written(level, to, int(target.stem) if _is_number(target.stem) else None, source)
    folder, warnings = target.parent, list(written.warnings)
    missing = {folder / name for name in (*written.companions, *written.drawings)}
    missing = {path for path in missing if not path.exists()}  # a studio may have repainted it
    for parent in {path.parent for path in missing}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, data in written.companions.items():
        if folder / name in missing:
            write_atomic(folder / name, data)
    drawings = {folder / name: svg for name, svg in written.drawings.items()}
    if draw and (undrawn := {path: svg for path, svg in drawings.items() if path in missing}):
        try:
            draw(undrawn)
        except OSError as error:
            warnings.append(f"Its tiles have no pictures, which could not be drawn: {error}.")
    write_atomic(target, to.gather([written.data]) if to.gather else written.data)
    return Done((target,), tuple(warnings), level.lost)
