"""Importing in the window: one file opens as a new level, and several become a pack."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tilewright.editor.features.files.service import Episodes
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.transfer.report import NextStep, Outcome, Report
from tilewright.editor.features.transfer.running import (
    in_the_way,
    run_tasks,
    settle_clashes,
    tell_notes,
)
from tilewright.editor.features.transfer.sorting import Sorted, holds_a_pack, sort_out
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import formats
from tilewright.levels.attempts import is_log
from tilewright.levels.destination import Destination
from tilewright.levels.errors import FileError
from tilewright.levels.formats import Imported, native
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.likeness import is_stranger
from tilewright.levels.formats.mapping import Mapping
from tilewright.levels.pack import MANIFEST, load_pack
from tilewright.levels.text import read_bytes
from tilewright.levels.transfer import Import
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.checks.imported import errors_in
from tilewright.solver.watch import Watch

if TYPE_CHECKING:
    from tilewright.editor.features.transfer.guide.guiding import Guiding

_MEND, _ANOTHER, _ANYWAY = "Open the Mapping", "Make Another", "Import the Rest"
_CLIPBOARD = "the clipboard"
_MOST_TABS = 12
_SAMPLE = 20  # files looked at to tell a folder of ours from another program's


class Importing:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    @cached_property
    def guiding(self) -> "Guiding":
        from tilewright.editor.features.transfer.guide.guiding import Guiding

        return Guiding(self._bench, self._choose_pack, self._fill_pack)

    def choose_files(self) -> None:
        self.take(widgets.choose_open(self._bench.window, "Import"))

    def describe(self) -> None:
        """Also for files that a built-in format would take for its own."""
        if paths := widgets.choose_open(self._bench.window, "Choose Your Own Level Files"):
            self.guiding.start(paths)

    def choose_folder(self) -> None:
        if folder := widgets.choose_folder(self._bench.window, "Import a Folder of Levels"):
            self.take([folder])

    def paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._open(
                _CLIPBOARD, "Pasted level", partial(formats.read_data, text, _CLIPBOARD, None)
            )
        else:
            self._bench.notify("Copy a board first, as text or from a spreadsheet.", "warning")

    def dropped(self, paths: Sequence[Path]) -> None:
        """Our own levels and packs are opened, and the rest imported."""

        def sort(watch: Watch) -> list[Path]:
            foreign = []
            for index, path in enumerate(paths):
                watch.report(index / len(paths))
                foreign += [] if _is_ours(path) else [path]
            return foreign

        def take(foreign: list[Path]) -> None:
            if len(paths) > _MOST_TABS:
                self.take(paths)
                return
            for path in paths:
                if path not in foreign:
                    self._bench.open_path(path)
            self.take(foreign)

        self._bench.jobs.start("Reading", sort, on_done=take, needs_engine=False)

    def open_foreign(self, path: Path) -> bool:
        """For File > Open: import a file that is not ours, and say whether it was taken."""
        if _is_ours(path):
            return False
        self.take([path])
        return True

    def take(self, paths: Sequence[Path]) -> None:
        bench = self._bench
        if paths:
            pack = bench.pack.folder if bench.pack else None
            work, done = partial(sort_out, paths, pack), partial(self._take_sorted, paths, pack)
            bench.jobs.start("Reading", work, on_done=done, needs_engine=False)

    def _take_sorted(self, paths: Sequence[Path], pack: Path | None, found: Sorted) -> None:
        tell_notes(self._bench, found.available)
        if found.mapping and pack:
            self._join(paths, pack, found.mapping, found.misfits)
        elif found.unknown:
            self.guiding.start(paths)
        elif len(paths) == 1 and not (paths[0].is_dir() or holds_a_pack(paths[0])):
            read = partial(formats.read_file, paths[0], own=found.available.own)
            self._open(paths[0].name, paths[0].stem, read)
        elif folder := self._choose_pack(paths):
            self._fill_pack(paths, folder)

    def _join(
        self, paths: Sequence[Path], pack: Path, mapping: Mapping, misfits: Sequence[FileError]
    ) -> None:
        """The studio's own files join the pack that has their mapping, under their own names."""
        answer = _ANYWAY
        if misfits:
            first = f"{Path(misfits[0].path).name}: {misfits[0].problems[0]}"
            files = "This file does" if len(misfits) == 1 else f"{len(misfits):,} files do"
            text = f"{files} not fit the pack's mapping, {mapping.name}.\n\n{first}"
            several = len(paths) > 1 or paths[0].is_dir()
            choices = [_MEND, _ANOTHER, *[_ANYWAY] * several, "Cancel"]
            answer = widgets.ask(self._bench.window, "Import", text, choices)
        if answer in (_MEND, _ANOTHER):
            self.guiding.start(paths, mapping if answer == _MEND else None)
        elif answer == _ANYWAY:
            self._fill_pack(paths, pack)

    def _open(self, label: str, title: str, read: Callable[[Rulebook], list[Imported]]) -> None:
        """A file that names no rulebook may name the elements of the open pack's."""
        bench = self._bench
        folder = bench.pack and bench.pack.folder

        def work(_watch: Watch) -> list[Imported]:
            shared = PackRules(folder).offered() if folder else CLASSIC
            return [replace(one, level=_apart(one.level, shared)) for one in read(shared)]

        def show(found: list[Imported]) -> None:
            if len(found) > _MOST_TABS:
                text = f"{label} holds {len(found)} levels. Import its folder to make them a pack."
                widgets.tell(bench.window, "Too Many Levels to Open", text)
                return
            opened = [bench.open_level(one.level, one.part or title) for one in found]
            if any(one.warnings or one.level.lost for one in found):
                outcomes = [
                    Outcome(it.part or label, it.warnings, lost=it.level.lost) for it in found
                ]
                detail = "It is open as a new level. The original is not changed."
                Report(bench.window, "Imported", outcomes, detail).show()
            else:
                bench.notify(f"Imported {label}", "good")
            if label == _CLIPBOARD and len(opened) == 1:
                bench.service(Painting).offer_elements(opened[0])

        def refuse(error: Exception) -> None:
            if not isinstance(error, FileError):
                raise error
            widgets.tell(bench.window, "Cannot Import", str(error))

        bench.jobs.start(
            f"Importing {label}",
            work,
            on_done=show,
            on_error=refuse,
            needs_engine=False,
        )

    def _choose_pack(self, paths: Sequence[Path]) -> Path | None:
        parent = QApplication.activeModalWidget() or self._bench.window
        folder = widgets.choose_folder(parent, "Choose a Folder for the Imported Pack")
        if folder and any(folder in (path, path.parent) for path in paths):
            folder /= "imported"  # a kit's own .json files would be taken for broken levels
        return folder

    def _fill_pack(self, paths: Sequence[Path], folder: Path) -> None:
        bench, into = self._bench, Destination(folder)

        def plan(_watch: Watch) -> tuple[Import, list[Path]]:
            batch = Import(paths, into, errors_in, bot=CROWD)
            return batch, in_the_way(batch.tasks)

        def begin(planned: tuple[Import, list[Path]]) -> None:
            batch, clashes = planned
            if settle_clashes(bench, into, clashes):
                done = partial(self._show_pack, batch, into)
                work = partial(run, batch)
                bench.jobs.start("Importing", work, on_done=done, needs_engine=False, writes=True)

        def run(batch: Import, watch: Watch) -> list[Outcome]:
            try:
                return run_tasks(batch.tasks, watch)
            finally:
                batch.finish()

        bench.jobs.start("Finding levels", plan, on_done=begin, needs_engine=False)

    def _show_pack(self, batch: Import, into: Destination, outcomes: list[Outcome]) -> None:
        bench, steps, detail = self._bench, [], ""
        if into.written:
            if bench.pack is not None:
                bench.pack.refresh()
            bench.open_path(into.folder)
            bench.open_path(into.written[0])
            bench.service(Episodes).drop_placeholder()
            detail = f"The pack is in {into.folder}. {batch.passed_over_text}".strip()
            steps = next_steps(bench, into.folder)
        Report(bench.window, "Imported", outcomes, detail, steps).show()


def _apart(level: Level, shared: Rulebook) -> Level:
    """Editing its elements must not change the rulebook beside the original."""
    own = level.rulebook
    if own.path is None:
        return level
    return replace(level, rulebook=shared if own == shared else replace(own, path=None))


def next_steps(bench: Workbench, folder: Path) -> list[NextStep]:
    def run(command: str) -> None:
        bench.open_path(folder)  # another pack may have been opened meanwhile
        bench.commands.run("pack.campaign")
        bench.commands.run(command)

    measure = "Find each level's win rate at the budget that it came with. Nothing changes."
    balance = "Give each level the budget that meets its target win rate."
    return [
        NextStep("Measure All", measure, partial(run, "pack.measure")),
        NextStep("Balance All", balance, partial(run, "pack.certify")),
    ]


def _is_ours(path: Path) -> bool:
    """Broken JSON counts as ours, so that opening it says what is wrong."""
    if formats.holds_a_game(path):
        return False
    if path.name.lower() == MANIFEST or path.suffix.lower() == ".zip" or is_log(path):
        return True
    try:
        if path.is_dir():
            return (path / MANIFEST).is_file() or _holds_our_levels(path)
        file = Input(read_bytes(path), path)
        return native.FORMAT.recognises(file) and not is_stranger(native.FORMAT.key, file)
    except FileError:
        return path.suffix.lower() == ".json"


def _holds_our_levels(folder: Path) -> bool:
    files = [folder / entry.file for entry in load_pack(folder).entries[:_SAMPLE]]
    return bool(files) and all(map(_is_ours, files))
