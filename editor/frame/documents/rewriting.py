"""Changing many levels of a pack as one step, which undoing takes back byte for byte."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.level_cache import LevelCache
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, explain
from tilewright.levels.text import read_bytes

Rewrite = Callable[[str, Level], Level]  # given a file's name and its level


class Version(NamedTuple):
    level: Level
    data: bytes | None = None  # as its file spelt it, if that held this level


Versions = dict[str, Version]  # by file name


class Rewriter(QObject):
    progressed = Signal(int, int)  # levels done, of how many
    written = Signal(str)  # a file's name
    failed = Signal(str)

    def __init__(self, folder: Path, cache: LevelCache, parent: QObject) -> None:
        super().__init__(parent)
        self.open: Mapping[str, LevelDocument] = {}
        self._folder, self._cache = folder, cache
        self._interrupted = False

    def interrupt(self) -> None:
        self._interrupted = True

    def current(self, name: str) -> Level:
        """Raises FileError."""
        level = self.open[name].level if name in self.open else self._cache.read_now(name)
        if isinstance(level, FileError):
            raise level
        return level

    def change(
        self, label: str, names: Sequence[str], change: Rewrite
    ) -> tuple[Versions, Versions]:
        """Gives what was replaced, and by what."""
        return self._each(label, names, lambda name, now: Version(change(name, now.level)))

    def travel(self, label: str, old: Versions, new: Versions) -> None:
        def unless_edited(name: str, now: Version) -> Version:
            was, wanted = (self._cache.under_rulebook(it[name].level) for it in (old, new))
            if now.level not in (was, wanted):
                raise FileError(name, "it has been edited since, so it was left as it is")
            # Whatever its tab holds: that may have taken its own part of the step back.
            untouched = read_bytes(self._folder / name) == old[name].data
            untouched &= wanted == new[name].level
            return new[name] if untouched else Version(wanted)

        self._each(label, list(new), unless_edited)

    def _each(
        self, label: str, names: Sequence[str], change: Callable[[str, Version], Version]
    ) -> tuple[Versions, Versions]:
        before, after, faults = Versions(), Versions(), []
        self._interrupted = False
        for done, name in enumerate(names):
            self.progressed.emit(done, len(names))
            if self._interrupted:
                break
            try:
                old = Version(self.current(name), self._saved(name))
                new = change(name, old)
                level = self._cache.under_rulebook(new.level)
                moved = old.level.rulebook.path != level.rulebook.path
                if old.level != level or moved or new.data not in (None, old.data):
                    self._put(
                        label, name, new._replace(level=level), old.data is not None, len(names) > 1
                    )
                    before[name], after[name] = old, Version(level, self._saved(name))
            except (FileError, OSError) as error:
                faults.append(explain(error))
        self.progressed.emit(len(names), len(names))
        if faults:
            more = f"\nand {len(faults) - 1} more" if len(faults) > 1 else ""
            self.failed.emit(f"{label}: {faults[0]}{more}")
        return before, after

    def _saved(self, name: str) -> bytes | None:
        """The file's content, unless a tab holds something else."""
        document = self.open.get(name)
        if document is not None and (document.modified or document.changed_outside()):
            return None
        return read_bytes(self._folder / name)

    def _put(self, label: str, name: str, new: Version, in_step: bool, bulk: bool) -> None:
        """An open level is edited in its tab, and saved unless it was modified."""
        path, document = self._folder / name, self.open.get(name)
        label = f"{label} (this level)" if bulk else label
        if document is not None and not in_step and new.data is None:
            document.edit(label, new.level)
            return
        if new.data is not None:
            write_atomic(path, new.data)
        elif document is None:
            level_file.save(new.level, path)
        if document is None:
            self._cache.read_now(name)
        else:
            document.edit(label, new.level)
            if new.data is None:
                document.save(path)
            else:
                document.reload()
        self.written.emit(name)
