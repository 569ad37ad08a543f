"""Each editor keeps its unsaved levels in a folder of its own, which it holds a lock on.

A clean exit removes the folder. One whose lock has no living owner was left by a crash.
"""

import shutil
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from tilewright.editor import folders
from tilewright.editor.features.files.recovery.drafts import Draft, read_draft, write_draft
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import Job
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, explain

DELAY_MS = 1000
_STOP_SECONDS = 10

_Kept = dict[Path, tuple[Level, Path | None]]  # what each recovery file holds


def _level_in_file(draft: Draft) -> Level | None:
    try:
        return level_file.load(draft.path) if draft.path else None
    except FileError:
        return None


class Autosave(QObject):
    found_changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self._root = folders.data_dir() / "recovery"
        self._folder = self._root / uuid.uuid4().hex
        self._locks: dict[Path, QLockFile] = {}
        self._files: dict[LevelDocument, Path] = {}
        self._kept: _Kept = {}
        self._job: Job | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep)
        self.found: dict[Path, Draft | FileError] = {}
        with suppress(OSError):
            self._find_orphans()
            self._claim(self._folder)
        bench.tabs.opened.connect(self._watch)
        bench.tabs.closed.connect(self._forget)
        bench.closing.connect(self._leave)

    def restore(self, file: Path) -> None:
        """Open a level that was found, as an edit on top of its own file if that still opens."""
        bench, draft = self._bench, self.found[file]
        assert isinstance(draft, Draft)
        document = self._reopen(draft) or bench.open_level(draft.level, draft.title)
        document.edit("Recover unsaved edits", draft.level)
        # The old copy goes only once this editor has its own.
        with suppress(OSError):
            self._claim(self._folder)
            file.replace(self._files[document])
            self._kept[self._files[document]] = draft.level, draft.path
        self._settle(file)
        self._schedule()

    def discard(self, file: Path) -> None:
        with suppress(OSError):
            file.unlink()
        self._settle(file)

    def _settle(self, file: Path) -> None:
        del self.found[file]
        self.found_changed.emit()

    def _reopen(self, draft: Draft) -> LevelDocument | None:
        bench = self._bench
        if draft.path is None or _level_in_file(draft) is None:
            return None
        bench.open_path(draft.path)
        if draft.path.stat().st_mtime > draft.time.timestamp():
            text = f"{draft.path.name} has changed since these edits. Undo shows its version."
            bench.notify(text, "warning")
        return bench.document_at(draft.path)

    def _claim(self, folder: Path) -> bool:
        if folder not in self._locks:
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = QLockFile(f"{folder}.lock")
            lock.setStaleLockTime(0)  # stale only when its process has gone
            if not lock.tryLock(0):
                return False
            self._locks[folder] = lock
        folder.mkdir(exist_ok=True)
        return True

    def _find_orphans(self) -> None:
        for folder in sorted(self._root.glob("*/")):
            if folder.is_dir() and self._claim(folder):
                for file in sorted(folder.glob("*.json")):
                    self._consider(file)

    def _consider(self, file: Path) -> None:
        try:
            draft = read_draft(file)
        except FileError as error:
            self.found[file] = error
            return
        if _level_in_file(draft) == draft.level:  # the crash came just after a save
            file.unlink()
        else:
            self.found[file] = draft

    def _watch(self, document: LevelDocument) -> None:
        self._files[document] = self._folder / f"{uuid.uuid4().hex}.json"
        document.changed.connect(self._schedule)
        document.title_changed.connect(self._schedule)
        self._schedule()

    def _forget(self, document: LevelDocument) -> None:
        del self._files[document]
        self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, or steady painting would never be kept
            self._timer.start()

    def _keep(self) -> None:
        if self._job is not None and self._job.running:
            self._schedule()
            return
        unsaved = {file: document for document, file in self._files.items() if document.modified}
        wanted: _Kept = {file: (each.level, each.path) for file, each in unsaved.items()}
        drafts = {
            file: Draft(each.level, each.title, each.path, datetime.now(UTC))
            for file, each in unsaved.items()
            if self._kept.get(file) != wanted[file]
        }
        obsolete = self._kept.keys() - wanted.keys()
        if not drafts and not obsolete:
            return
        try:
            self._claim(self._folder)
        except OSError as error:
            self._warn(error)
            return

        def write(_: object) -> None:
            for file in obsolete:
                file.unlink(missing_ok=True)
            for file, draft in drafts.items():
                write_draft(draft, file)

        self._kept = wanted
        self._job = self._bench.jobs.start(
            "Keeping unsaved edits", write, on_error=self._warn, needs_engine=False, quiet=True
        )

    def _warn(self, error: Exception) -> None:
        self._kept.clear()
        if not self._warned:
            self._warned = True
            text = f"Unsaved edits cannot be kept for recovery: {explain(error)}"
            self._bench.notify(text, "error")

    def _leave(self) -> None:
        self._timer.timeout.disconnect(self._keep)
        if self._job is not None and self._job.running:
            self._job.abandon(_STOP_SECONDS)
        for folder, lock in self._locks.items():
            if folder == self._folder or not any(folder.glob("*.json")):
                shutil.rmtree(folder, ignore_errors=True)
            lock.unlock()
