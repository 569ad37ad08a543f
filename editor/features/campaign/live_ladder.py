"""The open pack's ladder, kept up to date in the background while it is on show."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from tilewright.editor.frame.checked import Checked
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.documents.paths import Stamp, stamp
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.pack import Pack
from tilewright.levels.rulebook_file import load_rulebook
from tilewright.solver.campaign.ladder import Ladder
from tilewright.solver.campaign.rows import Row, identified, read_row, row_of
from tilewright.solver.campaign.verdict import judge
from tilewright.solver.checks import Problem

_FIRST_SCREEN = 50  # rows that are shown before the rest are read
_SHOW_SECONDS = 1  # and then this often, on first reading a long pack
_SETTLE_MS = 200
_CHECK_PAUSE_MS, _CHECK_SECONDS, _CHECK_BATCH = 40, 0.05, 200


def _pause_after(seconds: float, least_ms: int) -> int:
    """So that work which repeats in the background leaves most of the time to the rest."""
    return max(least_ms, round(5000 * seconds))


class _Reader:
    """Remembers each file's row, so that a pack of thousands is read once. For workers only."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Stamp | Level, BotSpec, Row]] = {}
        self._rulebooks: dict[Path, Rulebook | None] = {}

    def begin(self) -> None:
        """Each rulebook is looked at once in a reading."""
        self._rulebooks = {}

    def _has_old_rules(self, level: Level) -> bool:
        """A level's file stays as it is when the rulebook that it names changes."""
        if (file := level.rulebook.path) is None:
            return False
        rulebooks = self._rulebooks
        if file not in rulebooks:
            try:
                rulebooks[file] = load_rulebook(file)
            except FileError:
                rulebooks[file] = None
        return rulebooks[file] is not level.rulebook and rulebooks[file] != level.rulebook

    def row(self, pack: Pack, index: int, bot: BotSpec, opened: Mapping[str, Level]) -> Row:
        file = pack.entries[index].file
        source = opened.get(file) or stamp(pack.path_of(index))
        seen, rated_by, row = self._known.get(file, (None, None, None))
        if (
            row is None
            or row.level is None
            or seen != source
            or (file not in opened and self._has_old_rules(row.level))
        ):
            if isinstance(source, Level):
                row = row_of(pack, index, source, bot)
            else:
                row = read_row(pack, index, bot)
        elif (
            rated_by != bot
            or row.slot != pack.slot_of(index)
            or row.target not in (None, pack.target_for(index, row.level))
        ):
            row = row_of(pack, index, row.level, bot)
        elif row.index != index:
            row = replace(row, index=index)
        self._known[file] = source, bot, row
        return row


class LiveLadder(QObject):
    changed = Signal()
    checked = Signal()  # more levels' problems are known

    def __init__(
        self,
        bench: Workbench,
        document: PackDocument,
        on_screen: Callable[[], Iterable[Row]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.ladder = Ladder((), {}, {})
        self.pack = document.pack  # the one that the ladder is of
        self.complete = False  # every level has been read
        self._bench, self._document, self._on_screen = bench, document, on_screen
        self._reader, self._checked = _Reader(), Checked(bench.jobs, self)
        self._checked.found.connect(self._tell_checked)
        self._next_unchecked = 0
        self._active = False
        self._reading = Latest(bench.jobs, self)
        self._read_timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._read_timer.timeout.connect(self._read_when_free)
        self._check_timer = QTimer(self, singleShot=True, interval=_CHECK_PAUSE_MS)
        self._check_timer.timeout.connect(self._check_more)
        self._watcher = QFileSystemWatcher([str(document.folder)], self)
        self._watcher.directoryChanged.connect(self.read_soon)
        bench.rulebook_changed.connect(self.read_soon)
        document.changed.connect(self._read)
        document.rewriting.connect(self.hold_checks)
        document.level_changed.connect(self._follow_level)

    def set_active(self, active: bool) -> None:
        self._active = active
        self._read()

    def problems_of(self, row: Row) -> Sequence[Problem] | None:
        """None until the level has been checked."""
        return () if row.level is None else self._checked.problems(row.file, row.level)

    def hold_checks(self) -> None:
        """Checking competes for the interpreter, so it waits out a scroll or a batch edit."""
        self._check_timer.start()

    def read_soon(self) -> None:
        if not self._read_timer.isActive():
            self._read_timer.start()

    def _follow_level(self, index: int) -> None:
        rows = self.ladder.rows
        if self._active and index < len(rows):
            level = self._document.peek(index)
            if rows[index].level != (level if isinstance(level, Level) else None):
                self.read_soon()

    def _read_when_free(self) -> None:
        if self._reading.running:
            self._read_timer.start()
        else:
            self._read()

    def _read(self) -> None:
        if not self._active:
            return
        pack, named, first = self._document.pack, self._document.bot, not self.complete
        reader = self._reader
        members = (one for one in self._bench.documents if self._bench.row_of(one) is not None)
        opened = {one.path.name: one.level for one in members if one.path}

        def work(watch: JobWatch) -> tuple[Ladder, float]:
            started = shown = time.monotonic()
            reader.begin()
            bot, rows = identified(named), list[Row]()
            for index in range(len(pack.entries)):
                watch.check()
                if first and (index == _FIRST_SCREEN or time.monotonic() > shown + _SHOW_SECONDS):
                    watch.publish(judge(pack, rows[:], {}))
                    shown = time.monotonic()
                rows.append(reader.row(pack, index, bot, opened))
            return judge(pack, rows, {}), time.monotonic() - started

        def done(result: tuple[Ladder, float]) -> None:
            ladder, seconds = result
            if self.complete:  # while a big pack is certified, most of the time goes to that
                self._read_timer.setInterval(_pause_after(seconds, _SETTLE_MS))
            self.complete = True
            self._show(pack, ladder)

        self._reading.start(
            "Reading the pack",
            work,
            on_done=done,
            on_partial=partial(self._show, pack),
            needs_engine=False,
            quiet=True,
        )

    def _show(self, pack: Pack, ladder: Ladder) -> None:
        self.pack, self.ladder, self._next_unchecked = pack, ladder, 0
        self.changed.emit()
        self._check_timer.start()

    def _check_more(self) -> None:
        if self._checked.running or not (self._active and self.complete):
            return
        rows = self.ladder.rows
        while self._next_unchecked < len(rows):
            if self.problems_of(rows[self._next_unchecked]) is None:
                break
            self._next_unchecked += 1
        else:
            return
        waiting = chain(self._on_screen(), islice(rows, self._next_unchecked, None))
        batch = [row for row in islice(waiting, _CHECK_BATCH) if self.problems_of(row) is None]
        self._checked.check(((it.file, it.level) for it in batch if it.level), _CHECK_SECONDS)

    def _tell_checked(self) -> None:
        began = time.monotonic()
        self.checked.emit()  # a long table may sort and filter itself again
        self._check_timer.start(_pause_after(time.monotonic() - began, _CHECK_PAUSE_MS))
