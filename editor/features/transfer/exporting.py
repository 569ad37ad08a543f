"""Writing a level or a whole pack in another program's format, from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tilewright.editor.features.transfer.drawing import draw
from tilewright.editor.features.transfer.report import Outcome, Report, summary
from tilewright.editor.features.transfer.running import (
    attempt,
    in_the_way,
    run_tasks,
    settle_clashes,
    tell_notes,
)
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.levels.available import Available, formats_for
from tilewright.levels.converting import conversions, convert
from tilewright.levels.destination import Destination, Task
from tilewright.levels.errors import FileError
from tilewright.levels.formats import Format
from tilewright.levels.paths import free_path
from tilewright.solver.watch import Watch


class Exporting:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def level(self) -> None:
        if (document := self._bench.document) is not None:
            self._with_formats(document.path, partial(self._level, document))

    def pack(self) -> None:
        self._with_formats(None, self._pack)

    def _with_formats(self, level: Path | None, go_on: Callable[[Available], object]) -> None:
        """Those of the level's own pack, of the open one and of the plug-ins."""
        bench = self._bench
        packs = [it for it in (level and level.parent, bench.pack and bench.pack.folder) if it]

        def done(available: Available) -> None:
            tell_notes(bench, available)
            go_on(available)

        bench.jobs.start(
            "Finding formats", lambda _: formats_for(*packs), on_done=done, needs_engine=False
        )

    def _level(self, document: LevelDocument, available: Available) -> None:
        bench = self._bench
        if (to := self._choose_format(document.level, available)) is None:
            return
        suffix, level = to.suffixes[0], document.level
        stem = (document.path or free_path(bench.opening.last_folder, document.title)).stem
        path = widgets.choose_save(
            bench.window, "Export Level", stem + suffix, f"{to.title} (*{suffix})"
        )
        if path is None:
            return
        if bench.document_at(path) is not None:
            text = f"{path} is a level that is open here. Choose another name or folder."
            widgets.tell(bench.window, "Cannot Export", text)
            return
        write = partial(convert, level, to, path, document.title, draw)
        bench.jobs.start(
            f"Exporting {path.name}",
            lambda _watch: [attempt(path.name, write)],
            on_done=partial(self._report, path.parent),
            needs_engine=False,
        )

    def _pack(self, available: Available) -> None:
        bench, pack = self._bench, self._bench.pack
        if pack is None:
            return
        documents = [one for one in bench.documents if bench.row_of(one) is not None]
        first = pack.peek(0) if len(pack) else None
        to = self._choose_format(None if isinstance(first, FileError) else first, available)
        if to is None or not bench.settle_unsaved(documents, "exporting"):
            return
        if (folder := widgets.choose_folder(bench.window, "Choose a Folder for the Files")) is None:
            return
        into, source = Destination(folder), pack.folder

        def plan(_watch: Watch) -> tuple[list[Task], list[Path]]:
            tasks = conversions([source], to, into, draw)
            return tasks, in_the_way(tasks)

        def begin(planned: tuple[list[Task], list[Path]]) -> None:
            tasks, clashes = planned
            if settle_clashes(bench, into, clashes):
                work, done = partial(run_tasks, tasks), partial(self._report, folder)
                bench.jobs.start("Exporting", work, on_done=done, needs_engine=False, writes=True)

        bench.jobs.start("Listing levels", plan, on_done=begin, needs_engine=False)

    def _choose_format(self, level: Level | None, available: Available) -> Format | None:
        """The format that the level came from is offered first, and then the studio's own."""
        origin = level.foreign if level else {}
        choices = {
            one.title: one
            for one in sorted(available.writable.values(), key=lambda one: one.key not in origin)
        }
        text = "Which format? You will be told of anything that it cannot hold."
        return choices.get(widgets.ask(self._bench.window, "Export As", text, [*choices, "Cancel"]))

    def _report(self, folder: Path, outcomes: list[Outcome]) -> None:
        if any(one.errors or one.warnings for one in outcomes):
            written = any(not one.errors for one in outcomes)
            Report(self._bench.window, "Exported", outcomes, f"In {folder}" * written).show()
        else:
            self._bench.notify(summary("Exported", outcomes), "good")
