"""Noticing what other programs do to the open levels, pack and rulebooks."""

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.levels.errors import FileError
from tilewright.levels.pack import MANIFEST

_SETTLE_MS = 300  # a pull changes many files, and some programs write one in several steps


class OutsideChanges(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self.check)
        self._watcher.fileChanged.connect(self._schedule)
        self._watcher.directoryChanged.connect(self._schedule)
        # Network drives report no changes, so also look whenever the designer comes back.
        QApplication.instance().applicationStateChanged.connect(self._schedule)  # type: ignore[union-attr]
        bench.tabs.opened.connect(self._follow)
        bench.tabs.closed.connect(self._watch)
        bench.pack_changed.connect(self._watch)
        bench.rulebook_changed.connect(self._watch)
        bench.closing.connect(self._stop)

    def check(self) -> None:
        bench = self._bench
        dragging = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if dragging or QApplication.activeModalWidget() is not None:
            self._timer.start()
            return
        for rulebook in bench.rulebooks.in_use:
            rulebook.refresh()
        if bench.pack is not None:
            bench.pack.refresh()
        for document in bench.documents:
            if document in bench.documents and document.changed_outside():
                self._reconcile(document)
        self._watch()

    def _reconcile(self, document: LevelDocument) -> None:
        bench, path = self._bench, document.path
        assert path is not None
        try:
            theirs = LevelDocument.open(path).level
            if theirs != document.level and document.edited and self._keeps_own(document):
                document.note_outside_change()
                return
            differs = theirs != document.level
            document.reload()
        except FileError as error:
            document.note_outside_change()
            cause = str(error) if path.exists() else f"{path.name} is no longer in its folder."
            bench.notify(f"{cause}\nYour version is still open.", "warning")
        else:
            if differs:
                bench.mention(f"Reloaded {path.name}")

    def _keeps_own(self, document: LevelDocument) -> bool:
        text = (
            f"“{document.title}” was changed outside the editor, and has unsaved changes here.\n\n"
            "If you reload it, Undo brings your version back."
        )
        choices = ["Reload", "Keep Mine"]
        return widgets.ask(self._bench.window, "File Changed", text, choices) == "Keep Mine"

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _stop(self) -> None:
        self._timer.timeout.disconnect(self.check)

    def _follow(self, document: LevelDocument) -> None:
        document.saved.connect(self._watch)
        self._watch()

    def _watch(self) -> None:
        """Qt drops a file that is replaced, as atomic saves do, so its folder is watched too."""
        bench = self._bench
        files = [document.path for document in bench.documents if document.path]
        files += [] if bench.pack is None else [bench.pack.folder / MANIFEST]
        files += [file for rulebook in bench.rulebooks.in_use for file in rulebook.files]
        wanted = {str(path) for file in files for path in (file, file.parent) if path.exists()}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if gone := watched - wanted:
            self._watcher.removePaths(list(gone))
        if new := wanted - watched:
            self._watcher.addPaths(list(new))
