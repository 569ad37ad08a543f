"""Opening levels and packs, and remembering which were opened."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilewright.editor import folders
from tilewright.editor.frame.documents import LevelDocument, PackDocument
from tilewright.editor.frame.documents.paths import canonical, is_bundled
from tilewright.editor.frame.workbench.state import WorkbenchState
from tilewright.editor.ui import widgets
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.levels.pack import MANIFEST, load_pack, save_pack
from tilewright.levels.paths import free_path
from tilewright.solver.watch import Watch

_RECENT = "workspace/recent"
_COPY_OF = "workspace/{.name}_copy"  # a bundled folder
_MOST_RECENT = 10


class Opening:
    def __init__(self, bench: WorkbenchState) -> None:
        self._bench = bench
        self.openers: list[Callable[[Path], bool]] = []

    @property
    def recent(self) -> list[Path]:
        """The newest first."""
        stored = self._bench.settings.value(_RECENT) or []
        return [Path(name) for name in (stored if isinstance(stored, list) else [str(stored)])]

    @property
    def last_folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.cwd())

    def note_use(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent if other != path)])

    def forget_recent(self) -> None:
        self._set_recent([])

    def open_path(self, path: Path) -> None:
        path = canonical(path)
        try:
            if path.name.lower() == MANIFEST:
                self._open_pack(path.parent)
            elif path.is_dir():
                loose_files = not (path / MANIFEST).exists() and any(path.glob("[!.]*"))
                if not (loose_files and self._hand_over(path)):
                    self._open_pack(path)
            elif path.suffix.lower() == ".zip":
                self._open_pack(path)
            else:
                self._open_level(path)
        except FileError as error:
            if not path.exists():
                self._set_recent([other for other in self.recent if other != path])
            foreign = path.is_file() and not isinstance(error, NewerVersion)
            if not (foreign and self._hand_over(path)):
                widgets.tell(self._bench.window, "Cannot Open", str(error))

    def _hand_over(self, path: Path) -> bool:
        """Whether a feature took this as another program's."""
        return any(opener(path) for opener in self.openers)

    def _open_level(self, path: Path) -> None:
        bench = self._bench
        if not self._is_pack(path.parent):  # a link stands for its file, unless a pack lists it
            path = path.resolve() if path.exists() else path
        if is_bundled(path):
            bench.open_level(level_file.load(path), path.stem, modified=False)
        elif document := bench.document_at(path):
            if bench.pack is not None and bench.pack.index_of(path) is not None:
                document.go_by(path)
            bench.tabs.show_document(document)
        else:
            document = LevelDocument.open(path)
            if bench.pack is None and (path.parent / MANIFEST).is_file():
                self.open_path(path.parent)
            bench.tabs.add_document(document)
            if bench.row_of(document) is None:
                self.note_use(path)

    def _is_pack(self, folder: Path) -> bool:
        pack = self._bench.pack
        return (folder / MANIFEST).is_file() or (pack is not None and pack.folder == folder)

    def _open_pack(self, path: Path) -> None:
        bench = self._bench
        copy = Path(str(bench.settings.value(_COPY_OF.format(path))))
        if is_bundled(path) and (copy / MANIFEST).is_file():
            self._open_copy(path, copy)
            return
        if path.is_file() or is_bundled(path):
            bench.jobs.start(
                f"Opening a copy of {path.name}",
                lambda watch: _copy_pack(path, watch),
                on_done=lambda folder: self._open_copy(path, folder),
                needs_engine=False,
            )
            return
        if bench.pack is None or bench.pack.folder != path:
            pack = PackDocument(path, bench.jobs)
            self.note_use(path)
            bench.set_pack(pack)

    def _open_copy(self, source: Path, folder: Path) -> None:
        bench = self._bench
        if is_bundled(source):
            bench.settings.setValue(_COPY_OF.format(source), str(folder))
        self.open_path(folder)
        bench.notify(f"You are editing a copy, in {folder}")

    def _set_recent(self, paths: list[Path]) -> None:
        self._bench.settings.setValue(_RECENT, [str(path) for path in paths[:_MOST_RECENT]])


def _copy_pack(source: Path, watch: Watch) -> Path:
    """Copy a zip or a bundled pack into a new folder among the user's projects."""
    pack = load_pack(source)
    folder = free_path(folders.projects_dir(), pack.name, suffix="")
    # The manifest goes first, so that a copy that is cut short shows what it lacks.
    save_pack(replace(pack.as_listed(), folder=folder, zipped=None))
    pack.copy_shared(folder)
    for index, entry in enumerate(pack.entries):
        watch.report(index / len(pack.entries))
        if entry.file not in pack.missing:
            pack.copy_level(index, folder)
    return folder
