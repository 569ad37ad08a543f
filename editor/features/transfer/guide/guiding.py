"""Starting the guide, and saving what it made."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tilewright.editor.features.transfer.guide import rereading
from tilewright.editor.features.transfer.guide.dialog import Guide
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.features.transfer.sorting import inputs
from tilewright.editor.frame.jobs import Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.progress import hold
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.available import pack_mappings
from tilewright.levels.errors import FileError, explain
from tilewright.levels.formats import FORMATS
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.mapping import Mapping, Survey, problems_of, save_mapping
from tilewright.levels.formats.mapping.drafting import drafted, filled
from tilewright.levels.mapping_files import MAPPING_SUFFIX, mapping_path
from tilewright.levels.paths import free_path
from tilewright.solver.watch import Cancelled, Watch

_USUAL_NAME = "studio"


class Guiding:
    def __init__(
        self,
        bench: Workbench,
        choose_pack: Callable[[Sequence[Path]], Path | None],
        import_into: Callable[[Sequence[Path], Path], object],
    ) -> None:
        self._bench, self._choose_pack, self._import_into = bench, choose_pack, import_into
        self._reading = Latest(bench.jobs)
        self._paths: list[Path] = []
        self.guide: Guide | None = None

    def start(self, paths: Sequence[Path], saved: Mapping | None = None) -> None:
        """For these files and folders, with the open pack's levels if it has `saved` already."""
        bench = self._bench
        if self._reading.running or self.guide is not None:  # Open hands files over one by one
            paths = [*dict.fromkeys([*self._paths, *paths])]
        self._paths, folder = list(paths), bench.pack.folder if bench.pack else None

        def work(watch: Watch) -> tuple[Survey, Mapping]:
            rulebook, unread = PackRules(folder).offered() if folder else CLASSIC, list[FileError]()
            files = inputs(paths, rulebook, unread, watch.part(0, 0.3))
            if saved and folder:
                files += rereading.kept_files(folder, saved, rulebook, watch.part(0.3, 0.5))
                template = "\n".join(saved.template).encode(errors="replace")
                files = files or [Input(template, "The template", None, rulebook)]
            if not files:
                raise unread[0]
            survey = Survey(files, saved.container if saved else None, watch.part(0.5, 1).report)
            survey.unread += unread
            _ = survey.modes  # worked out here, not on the UI thread
            return survey, saved or drafted(survey, _free_name(folder))

        def show(found: tuple[Survey, Mapping]) -> None:
            if self.guide is not None:
                self.guide.done(0)
            session = Session(bench.jobs, *found, saved=saved is not None)
            pack = bench.pack.pack if bench.pack and bench.pack.folder == folder else None
            finish = partial(self._finish, paths, folder)
            self.guide = Guide(bench.window, session, pack, bool(paths), finish)
            self.guide.finished.connect(self._forget)
            self.guide.open()

        def refuse(error: Exception) -> None:
            if not isinstance(error, FileError):
                raise error
            widgets.tell(bench.window, "Cannot Describe These Files", str(error))

        self._reading.start(
            "Looking at the files", work, on_done=show, on_error=refuse, needs_engine=False
        )

    def _forget(self) -> None:
        self.guide = None

    def _finish(self, paths: Sequence[Path], open_pack: Path | None, guide: Guide) -> None:
        session, bench = guide.session, self._bench
        if (name := guide.name.text()) in ("", *(it.key for it in FORMATS)):
            widgets.tell(guide, "Not Saved", "Give the format a name that no built-in format has.")
            guide.name.setFocus()
            return
        draft = replace(session.draft, name=name)
        try:
            made = hold(
                guide, "Counting codes", lambda _: filled(session.survey, draft, session.saved)
            )
        except Cancelled:
            return
        blank = sum(not it.meaning and it.times > 0 for uses in made.uses.values() for it in uses)
        if blank and not _agreed(guide, _blank_text(blank), "Save Anyway"):
            return
        folder = open_pack if guide.into_open_pack else self._choose_pack(paths)
        if folder is None:
            return
        taken = not session.saved and mapping_path(folder, name).exists()
        if taken and not _agreed(guide, f"That pack has a mapping called {name}.", "Replace It"):
            return
        try:
            if problems := list(problems_of(made.mapping, PackRules(folder).offered())):
                raise FileError(f"the mapping {name}", problems)
            save_mapping(made.mapping, folder)
        except (FileError, OSError) as error:
            widgets.tell(guide, "Not Saved", explain(error))
            return
        saved = session.saved
        guide.accept()
        then = partial(self._import_into, paths, folder) if paths else None
        bench.notify(f"Saved the mapping {name} with the pack.", "good")
        if saved is not None:
            rereading.follow(bench, saved, made.mapping, then)
        elif then:
            then()

    def reopen(self) -> None:
        bench, notes = self._bench, list[str]()
        if bench.pack is None:
            return
        if mapping := choose_mapping(bench, pack_mappings(bench.pack.folder, notes), notes):
            self.start([], mapping)


def choose_mapping(bench: Workbench, found: Sequence[Mapping], notes: list[str]) -> Mapping | None:
    """Asks only if there are several. `notes` tell of those that are damaged."""
    if notes or not found:
        none = "This pack has no mapping yet. Drop your own level files on the window to make one."
        widgets.tell(bench.window, "Your Own Format", "\n\n".join(notes) or none)
    if len(found) < 2:
        return next(iter(found), None)
    named = {it.name: it for it in found}
    return named.get(
        widgets.ask(bench.window, "Your Own Format", "Which mapping?", [*named, "Cancel"])
    )


def _free_name(pack: Path | None) -> str:
    if pack is None:
        return _USUAL_NAME
    path = free_path(mapping_path(pack, _USUAL_NAME).parent, _USUAL_NAME, MAPPING_SUFFIX)
    return path.name.removesuffix(MAPPING_SUFFIX)


def _blank_text(count: int) -> str:
    codes = "One code has" if count == 1 else f"{count:,} codes have"
    return f"{codes} no meaning yet. A file that has such a code is not imported."


def _agreed(guide: Guide, text: str, deed: str) -> bool:
    return widgets.ask(guide, "Save the Mapping", text, [deed, "Go Back"]) == deed
