"""Changing many levels of a pack as one step, which undoing takes back byte for byte."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.level_cache import Known, LevelCache
from tilewright.editor.ui.widgets.progress import hold
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, explain
from tilewright.levels.text import read_bytes
from tilewright.solver.watch import Cancelled, Watch

Rewrite = Callable[[str, Level], Level]  # given a file's name and its level, on any thread
_ANNOUNCE_MS = 30


class Version(NamedTuple):
    level: Level
    data: bytes | None = None  # as its file spelt it, if that held this level


Versions = dict[str, Version]  # by file name
_Step = Callable[[str, Version], Version]


class Rewriter(QObject):
    """Levels that are not open are read, changed and written on a worker, behind a dialog."""

    progressed = Signal()
    written = Signal(str)  # a file's name
    failed = Signal(str)

    def __init__(self, folder: Path, cache: LevelCache, parent: QObject) -> None:
        super().__init__(parent)
        self.open: Mapping[str, LevelDocument] = {}
        self._folder, self._cache = folder, cache
        self._writing = Lock()  # a job that ends behind the dialog may begin another rewrite
        self._unannounced = deque[tuple[str, Known]]()
        self._announcer = QTimer(self, interval=_ANNOUNCE_MS)
        self._announcer.timeout.connect(self._announce)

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

    def _each(self, label: str, names: Sequence[str], step: _Step) -> tuple[Versions, Versions]:
        """What was done before Stop is kept."""
        before, after, faults = Versions(), Versions(), list[str]()
        tabs = {name: self.open[name] for name in names if name in self.open}
        closed = [name for name in names if name not in tabs]

        def attempt(name: str, rewrite: Callable[[], tuple[Version, Version] | None]) -> None:
            try:
                if versions := rewrite():
                    before[name], after[name] = versions
            except (FileError, OSError) as error:
                faults.append(explain(error))

        def work(watch: Watch) -> None:
            for done, name in enumerate(closed):
                watch.report(done / len(closed))
                with self._writing:
                    attempt(name, partial(self._in_file, name, step))

        with suppress(Cancelled):
            if closed:
                self._hold(work)
            in_tab = f"{label} (this level)" if len(names) > 1 else label
            for name, document in tabs.items():
                attempt(name, partial(self._in_tab, in_tab, document, name, step))
        if faults:
            more = f"\nand {len(faults) - 1} more" if len(faults) > 1 else ""
            self.failed.emit(f"{label}: {faults[0]}{more}")
        return before, after

    def _hold(self, work: Callable[[Watch], None]) -> None:
        self.progressed.emit()
        self._announcer.start()
        try:
            hold(QApplication.activeWindow(), "Writing levels", work)
        finally:
            self._announcer.stop()
            self._announce()

    def _announce(self) -> None:
        self.progressed.emit()
        for _ in range(len(self._unannounced)):
            name, known = self._unannounced.popleft()
            self._cache.keep(name, known)
            self.written.emit(name)

    def _changed(self, name: str, old: Version, step: _Step) -> Version | None:
        new = step(name, old)
        level = self._cache.under_rulebook(new.level)
        moved = old.level.rulebook.path != level.rulebook.path
        changed = old.level != level or moved or new.data not in (None, old.data)
        return new._replace(level=level) if changed else None

    def _in_file(self, name: str, step: _Step) -> tuple[Version, Version] | None:
        """For any thread."""
        path = self._folder / name
        data = read_bytes(path)
        old = Version(self._cache.under_rulebook(level_file.loads(data, path)), data)
        if (new := self._changed(name, old, step)) is None:
            return None
        if new.data is None:
            level_file.save(new.level, path)
        else:
            write_atomic(path, new.data)
        self._unannounced.append((name, self._cache.read(name)))
        return old, Version(new.level, read_bytes(path))

    def _in_tab(
        self, label: str, document: LevelDocument, name: str, step: _Step
    ) -> tuple[Version, Version] | None:
        """It is edited there, and saved unless it was modified."""
        path = self._folder / name

        def version(level: Level) -> Version:
            apart = document.modified or document.changed_outside()
            return Version(level, None if apart else read_bytes(path))

        old = version(document.level)
        if (new := self._changed(name, old, step)) is None:
            return None
        if new.data is not None:
            write_atomic(path, new.data)
        document.edit(label, new.level)
        if new.data is not None:
            document.reload()
        elif old.data is not None:
            document.save(path)
        if (new.data, old.data) != (None, None):
            self.written.emit(name)
        return old, version(new.level)
