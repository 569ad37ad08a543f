"""The open pack. It has no unsaved state: each edit is on disk at once, and can be undone."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from tilewright.editor.frame.documents.history import Change, new_history
from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.level_cache import LevelCache, Loaded
from tilewright.editor.frame.documents.pack_folder import PackFolder, carry_over
from tilewright.editor.frame.jobs import Jobs
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, explain
from tilewright.levels.pack import Entry, Pack
from tilewright.levels.paths import free_path
from tilewright.solver.campaign.rows import rating_bot

_Levels = dict[str, Level]  # by file name
_Rewrite = Callable[[str, Level], Level]


class PackDocument(QObject):
    changed = Signal()  # `pack` is another value
    level_changed = Signal(int)  # this row was read, edited in a tab, or changed on disk
    rewriting = Signal(int, int)  # levels done, of how many; `interrupt` stops it
    level_saved = Signal(object)  # its path
    failed = Signal(str)

    def __init__(self, folder: Path, jobs: Jobs) -> None:
        """Raises FileError if the folder is no pack."""
        super().__init__()
        self.folder = folder
        self.undo_stack = new_history(self)
        self._disk = PackFolder(folder)
        self._cache = LevelCache(folder, jobs, self)
        self._cache.loaded.connect(self._announce_level)
        self._open: dict[str, LevelDocument] = {}
        self._trashed: set[Path] = set()
        self._interrupted = False
        self._take(self._disk.pack)

    def __len__(self) -> int:
        return len(self.pack.entries)

    def __bool__(self) -> bool:
        return True

    def path_at(self, row: int) -> Path:
        return self.pack.path_of(row)

    def index_of(self, path: Path) -> int | None:
        return self._rows.get(path.name) if path.parent == self.folder else None

    def peek(self, row: int) -> Loaded | None:
        """The level as it now stands, unsaved edits included. None until it has been read."""
        name = self.pack.entries[row].file
        return self._open[name].level if name in self._open else self._cache.peek(name)

    def document_at(self, row: int) -> LevelDocument | None:
        return self._open.get(self.pack.entries[row].file)

    def is_trashed(self, path: Path) -> bool:
        """Whether this editor has taken the file out of the pack."""
        return path in self._trashed and not path.exists()

    def track(self, documents: Iterable[LevelDocument]) -> None:
        """Name the levels that are open in tabs."""
        before = self._open
        self._open = {d.path.name: d for d in documents if d.path and d.path.parent == self.folder}
        for document in self._open.values():
            for signal in (document.changed, document.title_changed):
                signal.connect(self._announce_sender, Qt.ConnectionType.UniqueConnection)
        for name in before.keys() - self._open.keys():
            self._cache.read_now(name)
            self._announce_level(name)

    def set_rules(self, under_rulebook: Callable[[Level], Level]) -> None:
        """Name what brings a level up to date with its rulebook."""
        self._cache.under_rulebook = under_rulebook

    def follow_rulebook(self, path: Path) -> None:
        for name in self._cache.following(path):
            self._announce_level(name)
        self._cache.recheck()

    def read_again(self) -> None:
        self._cache.read_again()

    def refresh(self) -> None:
        """Take in changes made on disk."""
        self._attempt("The pack cannot be read again", self._disk.sync)
        self._cache.recheck()

    def edit(self, label: str, change: Callable[[Pack], Pack], merge: object = None) -> bool:
        """`change` is given the pack as it is on disk, so another editor's work is kept.

        A level that it drops goes to the pack's trash. False, with `failed`, if it cannot be done.
        """
        trashed: dict[str, Path] = {}
        ends: list[Pack] = []

        def first_time() -> None:
            with self._disk.changing():
                ends.extend((self._disk.pack, change(self._disk.pack)))
                if ends[0] != ends[1]:
                    self._write(ends[1], trashed)

        def again(before: Pack, after: Pack) -> None:
            with self._disk.changing():
                self._write(carry_over(before, after, self._disk.pack), trashed)

        def travel(before: Pack, after: Pack) -> bool:
            return self._attempt(label, lambda: again(before, after))

        done = self._attempt(label, first_time)
        if done and ends[0] != ends[1]:
            self.undo_stack.push(Change(label, travel, ends[0], ends[1], merge, done=True))
        return done

    def set_target(self, row: int, target: float | None) -> None:
        entry = Entry(self.pack.entries[row].file, target)
        self._edit_entries(
            "Set a level's target",
            lambda entries: [entry if each.file == entry.file else each for each in entries],
            merge=("target", entry.file),
        )

    def move(self, rows: Iterable[int], before_row: int) -> None:
        moving = self._names(rows)
        behind = (entry.file for entry in self.pack.entries[before_row:])
        anchor = next((name for name in behind if name not in moving), None)

        def reorder(entries: list[Entry]) -> list[Entry]:
            rest = [entry for entry in entries if entry.file not in moving]
            at = next((i for i, entry in enumerate(rest) if entry.file == anchor), len(rest))
            return [*rest[:at], *(e for e in entries if e.file in moving), *rest[at:]]

        self._edit_entries("Reorder levels", reorder)

    def add(self, level: Level, at: int | None = None, label: str = "Add a level") -> Path | None:
        written: list[Path] = []

        def insert(entries: list[Entry]) -> list[Entry]:
            written.append(free_path(self.folder, level.name))
            level_file.save(level, written[0])
            entries = [entry for entry in entries if entry.file != written[0].name]
            entries.insert(len(entries) if at is None else at, Entry(written[0].name))
            return entries

        if self._edit_entries(label, insert):
            self.level_saved.emit(written[0])
            return written[0]
        for path in written:  # unlisted, it would still join the pack
            with suppress(OSError):
                path.unlink()
        return None

    def duplicate(self, row: int) -> Path | None:
        if (level := self._usable(row)) is None:
            return None
        name = f"{level.name or self.path_at(row).stem} copy"
        return self.add(replace(level, name=name), row + 1, "Duplicate a level")

    def rename(self, row: int, name: str) -> None:
        """The file keeps its name, by which a game or a studio's telemetry may know it."""
        if (level := self._usable(row)) is not None:
            self.edit_levels("Rename a level", {self.path_at(row): replace(level, name=name)})

    def remove(self, rows: Iterable[int]) -> bool:
        names = self._names(rows)
        label = "Delete a level" if len(names) == 1 else f"Delete {len(names)} levels"
        return self._edit_entries(label, lambda all_: [e for e in all_ if e.file not in names])

    def edit_levels(self, label: str, levels: Mapping[Path, Level]) -> None:
        by_name = {path.name: level for path, level in levels.items()}
        self.change_levels(label, levels, lambda name, _: by_name[name])

    def change_levels(self, label: str, paths: Iterable[Path], change: _Rewrite) -> None:
        """One undo step. An open level is edited in its tab, and saved unless it was modified."""
        before, after = self._rewrite(label, [path.name for path in paths], change)

        def travel(old: _Levels, new: _Levels) -> bool:
            def unless_edited(name: str, level: Level) -> Level:
                if level not in map(self._cache.under_rulebook, (old[name], new[name])):
                    raise FileError(name, "it has been edited since, so it was left as it is")
                return new[name]

            self._rewrite(label, list(new), unless_edited)
            return True

        if before:
            self.undo_stack.push(Change(label, travel, before, after, done=True))

    def interrupt(self) -> None:
        self._interrupted = True

    def _rewrite(self, label: str, names: list[str], change: _Rewrite) -> tuple[_Levels, _Levels]:
        """Gives what was replaced, and by what."""
        before: _Levels = {}
        after: _Levels = {}
        faults: list[str] = []
        self._interrupted = False
        for done, name in enumerate(names):
            self.rewriting.emit(done, len(names))
            if self._interrupted:
                break
            try:
                old = self._current(name)
                level = self._cache.under_rulebook(change(name, old))
                if old != level or old.rulebook.path != level.rulebook.path:
                    self._put(label, name, level)
                    before[name], after[name] = old, level
            except (FileError, OSError) as error:
                faults.append(explain(error))
        self.rewriting.emit(len(names), len(names))
        if faults:
            more = f"\nand {len(faults) - 1} more" if len(faults) > 1 else ""
            self.failed.emit(f"{label}: {faults[0]}{more}")
        return before, after

    def _put(self, label: str, name: str, level: Level) -> None:
        if (document := self._open.get(name)) is None:
            level_file.save(level, self.folder / name)
            self._cache.read_now(name)
            self._announce_level(name)
            self.level_saved.emit(self.folder / name)
            return
        in_step = not document.modified and not document.changed_outside()
        document.edit(label, level)
        if in_step:
            document.save(self.folder / name)
            self.level_saved.emit(self.folder / name)

    def _current(self, name: str) -> Level:
        level = self._open[name].level if name in self._open else self._cache.read_now(name)
        if isinstance(level, FileError):
            raise level
        return level

    def _usable(self, row: int) -> Level | None:
        try:
            return self._current(self.pack.entries[row].file)
        except FileError as error:
            self.failed.emit(str(error))
            return None

    def _names(self, rows: Iterable[int]) -> set[str]:
        return {self.pack.entries[row].file for row in rows}

    def _edit_entries(
        self, label: str, change: Callable[[list[Entry]], list[Entry]], merge: object = None
    ) -> bool:
        return self.edit(label, lambda p: replace(p, entries=tuple(change([*p.entries]))), merge)

    def _write(self, pack: Pack, trashed: dict[str, Path]) -> None:
        """In this order a crash can leave a level unlisted, which puts it last, but not lost."""
        had, has = ({entry.file for entry in each.entries} for each in (self._disk.pack, pack))
        self._disk.recover(has & trashed.keys(), trashed)
        self._disk.write(pack)
        self._disk.discard(had - has, trashed)
        self._trashed.update(self.folder / name for name in had - has)
        self._cache.recheck()

    def _attempt(self, doing: str, step: Callable[[], None]) -> bool:
        try:
            step()
        except (FileError, OSError) as error:
            self.failed.emit(f"{doing}: {explain(error)}")
            return False
        finally:
            if self._disk.pack is not self.pack:
                self._take(self._disk.pack)
                self.changed.emit()
        return True

    def _take(self, pack: Pack) -> None:
        self.pack = pack
        self.bot = rating_bot(pack)
        self._rows = {entry.file: row for row, entry in enumerate(pack.entries)}

    def _announce_level(self, name: str) -> None:
        if name in self._rows:
            self.level_changed.emit(self._rows[name])

    def _announce_sender(self) -> None:
        sender = self.sender()
        for name, document in self._open.items():
            if document is sender:
                self._announce_level(name)
