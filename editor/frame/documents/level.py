"""An open level: its value, its history and its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.documents.fitting import fit, fits
from tilewright.editor.frame.documents.history import Change, new_history
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.text import read_bytes


class LevelDocument(QObject):
    changed = Signal()  # `level` is another value
    title_changed = Signal()  # or the path, or whether it is modified
    saved = Signal()
    moved = Signal()

    def __init__(self, level: Level, label: str = "") -> None:
        """A level that has no file yet. `label` is its title for as long as it has no name."""
        super().__init__()
        self.level = level
        self.path: Path | None = None
        self.undo_stack = new_history(self)
        self._label = label or "Untitled"
        self._on_disk: bytes | None = None
        self.in_file: Level | None = None
        # A level that is as it was read keeps its file's own spelling when saved.
        self._as_read: tuple[Level, bytes] | None = None
        # Its history holds levels under the rulebook of their day, which this brings up to date.
        self.under_rulebook: Callable[[Level], Level] = lambda level: level
        self.undo_stack.cleanChanged.connect(self.title_changed)

    @classmethod
    def open(cls, path: Path) -> Self:
        data = read_bytes(path)
        document = cls(level_file.loads(data, path))
        document.path, document._on_disk = path, data
        document.in_file, document._as_read = document.level, (document.level, data)
        return document

    @property
    def title(self) -> str:
        return self.level.name.strip() or (self.path.stem if self.path else self._label)

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean() or (self.in_file is not None and self.edited)

    @property
    def edited(self) -> bool:
        """Whether the level differs from the one last read from its file or written to it."""
        return self.level != self.in_file

    def edit(self, label: str, level: Level, merge: object = None) -> None:
        """Consecutive edits with an equal `merge` other than None are one undo step."""
        if level.rulebook is not self.level.rulebook or level.objectives != self.level.objectives:
            level = self.under_rulebook(fit(level, level.rulebook))
        if level != self.level or level.rulebook.path != self.level.rulebook.path:
            self.undo_stack.push(Change(label, self._travel, self.level, level, merge))

    def follow_rulebook(self, fitted: Level | None = None) -> None:
        """Its shared rulebook has changed, which is no edit of the level."""
        if self.in_file is not None:
            self.in_file = self.under_rulebook(self.in_file)
        if self._as_read and fits(read := self._as_read[0], self.under_rulebook(read).rulebook):
            self._as_read = self.under_rulebook(read), self._as_read[1]
        else:
            self._as_read = None
        self._travel(self.level, fitted or self.level)
        self.title_changed.emit()

    def read_file(self) -> Level:
        """Take note of what the file now holds, and leave the level as it is."""
        assert self.path is not None
        fresh = LevelDocument.open(self.path)
        self._on_disk, self.in_file, self._as_read = fresh._on_disk, fresh.level, fresh._as_read
        return fresh.level

    def go_by(self, path: Path) -> None:
        """Take another name of the same file."""
        if path != self.path:
            self.path = path
            self.moved.emit()

    def mark_modified(self) -> None:
        """No file holds any state of this level."""
        self.undo_stack.resetClean()

    def save(self, path: Path) -> None:
        """If this raises, the old file is whole and the document is still modified."""
        own_file = path == self.path and not self.changed_outside()
        if own_file and self._as_read and self._as_read[0] == self.level:
            write_atomic(path, self._as_read[1])
        else:
            level_file.save(self.level, path, was_read=path == self.path)
        self.path = path
        # Far from its rulebook, the file embeds the rules, and no longer follows them.
        saved = self.level if self.level.rulebook is CLASSIC else self.read_file()
        if saved.rulebook.path != self.level.rulebook.path:
            self.edit("Take the rules as they were saved", saved)
        self._on_disk, self.in_file = self._read(), self.level
        self.undo_stack.setClean()
        self.title_changed.emit()
        self.saved.emit()

    def changed_outside(self) -> bool:
        """Whether the file was changed or removed since it was last read, written or noted."""
        return self._read() != self._on_disk

    def note_outside_change(self) -> None:
        """Keep this version, knowing that the file now holds another."""
        self._on_disk, self._as_read = self._read(), None
        self.mark_modified()

    def reload(self) -> None:
        """Take the file's version, as a step that can be undone."""
        self.edit("Reload from the file", self.read_file())
        self.undo_stack.setClean()

    def _read(self) -> bytes | None:
        if self.path is None or not self.path.exists():
            return None
        try:
            return read_bytes(self.path)
        except FileError:
            return b""  # there, but unreadable

    def _travel(self, old: Level, level: Level) -> bool:
        self.level = self.under_rulebook(level)
        self.changed.emit()
        if level.name != old.name:
            self.title_changed.emit()
        return True
