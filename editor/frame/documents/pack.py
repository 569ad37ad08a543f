"""The open pack. It has no unsaved state: each edit is on disk at once, and can be undone."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from tilewright.editor.frame.documents.history import Change, new_history
from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.level_cache import LevelCache, Loaded
from tilewright.editor.frame.documents.outline import Line, Spot, is_released, outline
from tilewright.editor.frame.documents.pack_folder import PackFolder, carry_over
from tilewright.editor.frame.documents.rewriting import Rewrite, Rewriter, Versions
from tilewright.editor.frame.jobs import Jobs
from tilewright.engine.level import Level
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, explain
from tilewright.levels.pack import Pack, arranging
from tilewright.levels.paths import free_path
from tilewright.solver.campaign.rows import rating_bot
from tilewright.solver.wording import counted

_LAST = Spot()


class PackDocument(QObject):
    changed = Signal()  # `pack` is another value
    level_changed = Signal(int)  # this row was read, edited in a tab, or changed on disk
    rewriting = Signal()  # again and again, while many levels are written
    level_saved = Signal(object)  # its path
    folds_changed = Signal()
    failed = Signal(str)
    spared = Signal(str)  # a bulk edit has left released levels as they are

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
        self._rewriter = Rewriter(folder, self._cache, self)
        self._rewriter.progressed.connect(self.rewriting)
        self._rewriter.failed.connect(self.failed)
        self._rewriter.written.connect(self._announce_saved)
        self._take(self._disk.pack)
        shipped = list(self.pack.spans.items())[:-1]
        self.folded = frozenset(name for name, span in shipped if is_released(self.pack, span))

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

    @property
    def outline(self) -> Sequence[Line]:
        return outline(self.pack, self.folded)

    def fold(self, episodes: Iterable[str], folded: bool) -> None:
        before = self.folded
        self.folded = before.union(episodes) if folded else before.difference(episodes)
        if self.folded != before:
            self.folds_changed.emit()

    def is_trashed(self, path: Path) -> bool:
        """Whether this editor has taken the file out of the pack."""
        return path in self._trashed and not path.exists()

    def track(self, documents: Iterable[LevelDocument]) -> None:
        """Name the levels that are open in tabs."""
        before = self._open
        self._open = {d.path.name: d for d in documents if d.path and d.path.parent == self.folder}
        self._rewriter.open = self._open
        for document in self._open.values():
            for signal in (document.changed, document.title_changed):
                signal.connect(self._announce_sender, Qt.ConnectionType.UniqueConnection)
        for name in before.keys() - self._open.keys():
            self._cache.read_now(name)
            self._announce_level(name)

    def set_rules(self, under_rulebook: Callable[[Level], Level]) -> None:
        """Name what brings a level up to date with its rulebook, on any thread."""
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
                if ends[0].as_listed() != ends[1].as_listed():
                    self._write(ends[1], trashed)

        def again(before: Pack, after: Pack) -> None:
            with self._disk.changing():
                self._write(carry_over(before, after, self._disk.pack), trashed)

        def travel(before: Pack, after: Pack) -> bool:
            return self._attempt(label, lambda: again(before, after))

        done = self._attempt(label, first_time)
        if done and ends[0].as_listed() != ends[1].as_listed():
            self.undo_stack.push(Change(label, travel, ends[0], ends[1], merge, done=True))
        return done

    def set_target(self, row: int, target: float | None) -> None:
        file = self.pack.entries[row].file
        self.edit(
            "Set a level's target",
            lambda pack: arranging.marked(pack, {file}, target=target),
            merge=("target", file),
        )

    def move(self, files: Sequence[str], to: Spot) -> None:
        def reorder(pack: Pack) -> Pack:
            there = {entry.file for entry in pack.entries}
            return arranging.placed(pack, filter(there.__contains__, files), *to)

        self.edit("Reorder levels", reorder)

    def add(self, level: Level, at: Spot = _LAST, label: str = "Add a level") -> Path | None:
        written: list[Path] = []

        def insert(pack: Pack) -> Pack:
            written.append(free_path(self.folder, level.name, unique=bool(pack.episodes)))
            level_file.save(level, written[0])
            return arranging.placed(pack, [written[0].name], *at)

        if self.edit(label, insert):
            self.fold([self.pack.entries[self._rows[written[0].name]].episode], False)
            self.level_saved.emit(written[0])
            return written[0]
        for path in written:  # unlisted, it would still join the pack
            with suppress(OSError):
                path.unlink()
        return None

    def duplicate(self, row: int) -> Path | None:
        if (level := self._usable(row)) is None:
            return None
        name, episode = (
            f"{level.name or self.path_at(row).stem} copy",
            self.pack.entries[row].episode,
        )
        after = next((it.file for it in self.pack.entries[row + 1 :] if it.episode == episode), "")
        return self.add(replace(level, name=name), Spot(after, episode), "Duplicate a level")

    def rename(self, row: int, name: str) -> None:
        """The file keeps its name, by which a game or a studio's telemetry may know it."""
        if self._usable(row) is not None:
            names = [self.pack.entries[row].file]
            self._rewrite("Rename a level", names, lambda _, level: replace(level, name=name))

    def remove(self, rows: Iterable[int]) -> bool:
        names = {self.pack.entries[row].file for row in rows}

        def without(pack: Pack) -> Pack:
            return replace(pack, entries=tuple(it for it in pack.entries if it.file not in names))

        return self.edit(
            "Delete " + ("a level" if len(names) == 1 else f"{len(names)} levels"), without
        )

    def change_levels(self, label: str, paths: Iterable[Path], change: Rewrite) -> int:
        """One undo step, which spares released levels. It gives how many were changed."""
        self.refresh()
        return self._rewrite(
            label, self._unreleased(path.name for path in paths), change, bulk=True
        )

    def _rewrite(self, label: str, names: list[str], change: Rewrite, bulk: bool = False) -> int:
        def travel(old: Versions, new: Versions) -> bool:
            names = self._unreleased(new) if bulk else new
            self._rewriter.travel(label, old, {name: new[name] for name in names})
            return True

        before, after = self._rewriter.change(label, names, change)
        if before:
            self.undo_stack.push(Change(label, travel, before, after, done=True))
        return len(after)

    def _unreleased(self, names: Iterable[str]) -> list[str]:
        given, released = list(names), self.pack.released_files
        if spared := len(released.intersection(given)):
            self.spared.emit(f"Left as released: {counted(spared, 'level')}.")
        return [name for name in given if name not in released]

    def _usable(self, row: int) -> Level | None:
        try:
            return self._rewriter.current(self.pack.entries[row].file)
        except FileError as error:
            self.failed.emit(str(error))
            return None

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
        except (ValueError, OSError) as error:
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

    def _announce_saved(self, name: str) -> None:
        self._announce_level(name)
        self.level_saved.emit(self.folder / name)

    def _announce_sender(self) -> None:
        sender = self.sender()
        for name, document in self._open.items():
            if document is sender:
                self._announce_level(name)
