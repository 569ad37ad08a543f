"""A pack's levels, read in the background as they are asked for."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from tilewright.editor.frame.documents.paths import Stamp, stamp
from tilewright.editor.frame.jobs import Jobs, JobWatch, Latest
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.errors import FileError

Loaded = Level | FileError
Known = tuple[Stamp, Loaded]
_Result = TypeVar("_Result")
_BATCH = 100


class LevelCache(QObject):
    loaded = Signal(str)  # a file's name

    def __init__(self, folder: Path, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = folder
        self._known: dict[str, Known] = {}
        self._brought_up: dict[str, tuple[Level, Level]] = {}  # as read, and under its rulebook
        self._wanted: dict[str, None] = {}  # in order of asking
        self._rechecks = 0
        self.under_rulebook: Callable[[Level], Level] = lambda level: level
        self._reader = Latest(jobs, self)
        self._checker = Latest(jobs, self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._read_more)

    def peek(self, name: str) -> Loaded | None:
        if name in self._known:
            return self._current(name)
        self._want(name)
        return None

    def read(self, name: str) -> Known:
        """For any thread."""
        path = self._folder / name
        before = stamp(path)
        try:
            return before, level_file.load(path)
        except FileError as error:
            return before, error.with_traceback(None)

    def keep(self, name: str, known: Known) -> None:
        self._known[name] = known

    def read_now(self, name: str) -> Loaded:
        self.keep(name, self.read(name))
        return self._current(name)

    def following(self, rulebook: Path) -> list[str]:
        """Those read so far that name this rulebook."""
        levels = ((name, known[1]) for name, known in self._known.items())
        return [n for n, one in levels if isinstance(one, Level) and one.rulebook.path == rulebook]

    def read_again(self) -> None:
        """Whether a level can be read depends on its rulebook too."""
        self._want(*self._known)

    def recheck(self) -> None:
        """Read again whatever has changed on disk."""
        self._rechecks += 1
        stamps = {name: known[0] for name, known in self._known.items()}

        def changed(watch: JobWatch) -> list[str]:
            return [
                n for n in stamps if not watch.cancelled and stamp(self._folder / n) != stamps[n]
            ]

        self._start(self._checker, changed, lambda names: self._want(*names))

    def _current(self, name: str) -> Loaded:
        if isinstance(read := self._known[name][1], FileError):
            return read
        source, level = self._brought_up.get(name, (read, read))
        level = self.under_rulebook(level if source is read else read)
        self._brought_up[name] = read, level
        return level

    def _want(self, *names: str) -> None:
        for name in names:
            self._wanted.pop(name, None)
            self._wanted[name] = None
        if not self._soon.isActive():
            self._soon.start()

    def _read_more(self) -> None:
        if self._reader.running or not self._wanted:
            return
        # The newest first: those are the rows on screen.
        names = list(islice(reversed(self._wanted), _BATCH))
        before = {name: self._known.get(name) for name in names}
        rechecks = self._rechecks

        def keep(batch: list[Known]) -> None:
            for name, known in zip(names, batch, strict=True):
                self._wanted.pop(name, None)
                if self._known.get(name) is before[name]:  # else read_now has been quicker
                    self._known[name] = known
                self.loaded.emit(name)
            if self._rechecks != rechecks:  # that check could not cover this batch
                self.recheck()
            self._read_more()

        self._start(self._reader, lambda _: [self.read(name) for name in names], keep)

    @staticmethod
    def _start(
        runner: Latest, work: Callable[[JobWatch], _Result], done: Callable[[_Result], object]
    ) -> None:
        runner.start("Reading levels", work, on_done=done, needs_engine=False, quiet=True)
