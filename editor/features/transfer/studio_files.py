"""Writing the studio's own file for each level that is saved, and turning that on and off."""

from collections import deque
from functools import partial
from pathlib import Path
from threading import Lock

from tilewright.editor.features.transfer.guide.guiding import choose_mapping
from tilewright.editor.features.transfer.report import Outcome, Report
from tilewright.editor.features.transfer.running import attempt
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.levels import level_file, on_save
from tilewright.levels.available import pack_mappings
from tilewright.levels.destination import Done
from tilewright.levels.errors import FileError, explain
from tilewright.solver.watch import Watch

_TITLE = "Write on Every Save"
_CHOOSE, _OFF, _CANCEL = "Choose Folder…", "Turn Off", "Cancel"


class StudioFiles:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._waiting, self._written = deque[Path](), deque[tuple[Path, Outcome]]()
        self._writing, self._started = Lock(), False
        bench.closing.connect(self._flush)

    def write(self, *paths: Path) -> None:
        """For levels' files that have just been saved."""
        self._waiting += paths
        if not self._started:
            self._start()

    def _start(self) -> None:
        self._started = True
        job = self._bench.jobs.start(
            "Writing the studio's files",
            self._drain,
            on_end=lambda: self._end(job.cancelled),
            needs_engine=False,
        )

    def _drain(self, watch: Watch) -> None:
        with self._writing:
            while self._waiting:
                watch.report(len(self._written) / (len(self._written) + len(self._waiting)))
                path = self._waiting.popleft()
                self._written.append((path, attempt(path.name, partial(_write, path))))

    def _end(self, cancelled: bool) -> None:
        self._started = False
        if self._waiting and not cancelled:
            self._start()
            return
        stopped = ((it, Outcome(it.name, errors=("writing was stopped",))) for it in self._waiting)
        outcomes = dict([*self._written, *stopped])
        self._waiting.clear()
        self._written.clear()
        bench, failed = self._bench, [path for path, it in outcomes.items() if it.errors]
        warned = [it for it in outcomes.values() if it.warnings]
        if failed:
            retry = "Try Again", partial(self.write, *failed)
            bench.notify(_failure([outcomes[path] for path in failed]), "error", retry)
        elif len(warned) == 1:
            bench.notify(
                f"In the studio's file for {warned[0].name}: {' '.join(warned[0].warnings)}",
                "warning",
            )
        elif warned:
            details = "Details", lambda: Report(bench.window, "Wrote", [*outcomes.values()]).show()
            bench.notify(
                f"{len(warned):,} of the studio's files cannot hold all of their levels.",
                "warning",
                details,
            )

    def _flush(self) -> None:
        """A level that is saved on the way out must still reach the game."""
        self._drain(Watch())
        if failed := [it for it in dict(self._written).values() if it.errors]:
            widgets.tell(self._bench.window, "Not Written", _failure(failed))

    def ask(self) -> None:
        bench, notes = self._bench, list[str]()
        if bench.pack is None:
            return
        pack = bench.pack.folder
        try:
            now = on_save.on_save(pack)
            folder = (pack / now.folder).resolve() if now else None
            text = now and f"Saving a level also writes its {now.mapping} file, in {folder}"
        except FileError as error:
            folder, text = None, str(error)
        answer = (
            widgets.ask(bench.window, _TITLE, text, [_CHOOSE, _OFF, _CANCEL]) if text else _CHOOSE
        )
        try:
            if answer == _OFF:
                on_save.clear_on_save(pack)
                bench.notify("Saving a level no longer writes the studio's file.")
            elif answer == _CHOOSE and (
                mapping := choose_mapping(bench, pack_mappings(pack, notes), notes)
            ):
                title = "Choose the Folder That the Game Reads Its Levels From"
                if chosen := widgets.choose_folder(bench.window, title, folder):
                    on_save.set_on_save(pack, mapping.name, chosen)
                    bench.notify(
                        f"Saving a level now writes its {mapping.name} file too, in {chosen}",
                        "good",
                    )
        except (FileError, OSError) as error:
            widgets.tell(bench.window, _TITLE, explain(error))


def _write(path: Path) -> Done:
    try:
        return Done((), on_save.write_for(path, level_file.load(path)))
    except FileError as error:  # the file or folder that it names is not the level's
        raise FileError(path, str(error)) from None


def _failure(failed: list[Outcome]) -> str:
    more = f"\nNor were {len(failed) - 1:,} more." * (len(failed) > 1)
    name, cause = failed[0].name, failed[0].errors[0]
    return f"{name} is saved, but the studio's file was not written: {cause}{more}"
