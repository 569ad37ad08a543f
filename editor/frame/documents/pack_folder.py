"""A pack on disk, changed in a way that lets several editors share it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

from PySide6.QtCore import QLockFile

from tilewright.editor.frame.documents.paths import stamp
from tilewright.levels.errors import FileError
from tilewright.levels.pack import MANIFEST, Entry, Pack, is_level_name, load_pack, save_pack
from tilewright.levels.pack.places import is_note_name
from tilewright.levels.paths import free_path

TRASH = ".trash"
_LOCK_WAIT_MS = 2000


class PackFolder:
    def __init__(self, folder: Path) -> None:
        self.path = folder
        self._seen = self._look()
        self.pack = load_pack(folder)

    def sync(self) -> None:
        """Take in what others have done. Raises FileError."""
        if (now := self._look()) != self._seen:
            self.pack = load_pack(self.path)
            self._seen = now

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds other editors off between reading the pack and writing it."""
        lock = QLockFile(str(self.path / ".tilewright.lock"))
        if not lock.tryLock(_LOCK_WAIT_MS):
            busy = lock.error() is QLockFile.LockError.LockFailedError
            cause = "another editor is changing this pack" if busy else "it cannot be written to"
            raise FileError(self.path, cause)
        try:
            self.sync()
            yield
        finally:
            lock.unlock()

    def write(self, pack: Pack) -> None:
        save_pack(pack.as_listed())
        self.pack = replace(pack, unlisted=pack.strays)
        self._seen = self._look()[0], {e.file for e in pack.entries} - pack.missing

    def discard(self, names: Iterable[str], trashed: dict[str, Path]) -> None:
        """Move files to the trash, and note in `trashed` where each went."""
        trash = self.path / TRASH
        for path in (self.path / name for name in names):
            if path.exists():
                trash.mkdir(exist_ok=True)
                trashed[path.name] = path.rename(free_path(trash, path.stem))

    def recover(self, names: Iterable[str], trashed: dict[str, Path]) -> None:
        for name in names:
            if (self.path / name).exists():
                cause = f"another file now has this name; the deleted one is {trashed[name]}"
                raise FileError(self.path / name, cause)
            trashed.pop(name).rename(self.path / name)

    def _look(self) -> tuple[object, set[str]]:
        try:
            names = os.listdir(self.path)  # noqa: PTH208  (10,000 Paths take ten times as long)
        except OSError:
            names = []
        stamps = {
            name: stamp(self.path / name) for name in (MANIFEST, *filter(is_note_name, names))
        }
        return stamps, set(filter(is_level_name, names))


def carry_over(before: Pack, after: Pack, onto: Pack) -> Pack:
    """Make in `onto` the change that leads from `before` to `after`, and keep its other changes."""
    settings = {
        field.name: getattr(after, field.name)
        for field in fields(Pack)
        if field.compare and getattr(before, field.name) != getattr(after, field.name)
    }
    if "entries" in settings and onto.entries != before.entries:
        settings["entries"] = _entries(before.entries, after.entries, onto.entries)
    unlisted = onto.unlisted.difference(before.strays) | after.strays
    return replace(onto, **settings, unlisted=unlisted)


def _entries(
    before: tuple[Entry, ...], after: tuple[Entry, ...], onto: tuple[Entry, ...]
) -> tuple[Entry, ...]:
    old, new, now = ({entry.file: entry for entry in each} for each in (before, after, onto))
    order = [name for name in now if name in new or name not in old]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        moved = (name for name in new if name in now)
        order = [next(moved) if name in new else name for name in order]
    for index, name in enumerate(new):
        if name not in old and name not in now:
            order.insert(index, name)
    changed = {name: entry for name, entry in new.items() if entry != old.get(name)}
    return tuple(changed.get(name) or now[name] for name in order)
