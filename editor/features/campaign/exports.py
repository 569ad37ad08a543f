"""File > Export Pack and Pack > Save Report."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.levels import level_file
from tilewright.levels.pack import Entry, Pack
from tilewright.levels.paths import free_path
from tilewright.solver.campaign.ladder import Concern
from tilewright.solver.wording import counted, sentence

if TYPE_CHECKING:
    from tilewright.solver.campaign.export.archive import Export

_MOST_LINES = 6
_REPORTS = {"Web Page": ".html", "Excel Table": ".xlsx", "CSV Table": ".csv"}


def first_lines(items: Sequence[object]) -> str:
    more = [f"and {len(items) - _MOST_LINES:,} more"] if len(items) > _MOST_LINES else []
    return "\n".join([*map(str, items[:_MOST_LINES]), *more])


def saved_pack(bench: Workbench, doing: str) -> Pack | None:
    """The open pack once its unsaved edits are saved, or None if there is nothing to go on with."""
    if bench.pack is None:
        return None
    members = [document for document in bench.documents if bench.row_of(document) is not None]
    if not bench.settle_unsaved(members, doing):
        return None
    bench.pack.refresh()
    if len(bench.pack) == 0:
        bench.notify("This pack has no levels yet.")
        return None
    return bench.pack.pack


class Exports:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def export_zip(self) -> None:
        """With no pack open, the level in front goes out as it stands, as a pack of one."""
        bench = self._bench
        if bench.pack is None and bench.document is not None:
            pack: Pack | None = self._pack_of_one(bench.document)
        else:
            pack = saved_pack(bench, "exporting")
        if pack is not None and (path := self._choose(pack, "Export Pack", "Zip", ".zip")):
            self._export(pack, path, force=False)

    def save_report(self) -> None:
        bench = self._bench
        if (pack := saved_pack(bench, "writing the report")) is None:
            return
        question = "The web page has the ladder, the table and the boards, and prints well."
        form = widgets.ask(bench.window, "Save Report", question, [*_REPORTS, "Cancel"])
        if form not in _REPORTS:
            return
        if (path := self._choose(pack, "Save Report", form, _REPORTS[form])) is None:
            return
        calibration = bench.service(CalibrationInUse).usable()

        def work(watch: JobWatch) -> None:
            from tilewright.solver.campaign.export.report import write_reports

            write_reports(pack, [path], watch, calibration)

        def done(_: None) -> None:
            bench.notify(f"Saved {path.name}", "good", ("Open", lambda: _reveal(path)))

        bench.jobs.start("Writing the report", work, on_done=done, writes=True)

    def _pack_of_one(self, document: LevelDocument) -> Pack:
        """It is held in memory, as a pack that was read from a zip is."""
        folder = document.path.parent if document.path else self._bench.opening.last_folder
        place = folder / (document.path.stem if document.path else "level")
        file = f"{place.name}.json"
        data = level_file.dumps(document.level).encode("utf-8", errors="replace")
        return Pack(place, document.title, (Entry(file),), zipped={file: data})

    def _choose(self, pack: Pack, title: str, form: str, suffix: str) -> Path | None:
        suggested = free_path(pack.folder.parent, pack.name, suffix=suffix)
        return widgets.choose_save(self._bench.window, title, suggested, f"{form} (*{suffix})")

    def _export(self, pack: Pack, path: Path, force: bool) -> None:
        def work(watch: JobWatch) -> "Export":
            from tilewright.solver.campaign.export.archive import export_pack

            return export_pack(pack, path, force=force, watch=watch)

        def done(export: "Export") -> None:
            if export.written:
                self._tell_exported(export, path)
            else:
                self._ask_override(export, pack, path)

        self._bench.jobs.start("Exporting", work, on_done=done, writes=True)

    def _tell_exported(self, export: "Export", path: Path) -> None:
        text = f"Exported {counted(export.levels, 'level')} to {path.name}."
        pictures = [one.flag for one in export.warnings if one.flag.concern is Concern.PICTURE]
        if unbalanced := len(export.warnings) - len(pictures):
            text += f" Never balanced: {unbalanced:,}."
        if pictures:
            text += f" {sentence(pictures[0].message)}"
            text += f" And {len(pictures) - 1:,} more." * (len(pictures) > 1)
        if export.blockers:
            text += f" Its manifest records {counted(len(export.blockers), 'override')}."
        show = "Show", lambda: _reveal(path.parent)
        self._bench.notify(text, "warning" if export.warnings or export.blockers else "good", show)

    def _ask_override(self, export: "Export", pack: Pack, path: Path) -> None:
        stale = any(blocker.flag.concern is Concern.STALE for blocker in export.blockers)
        still_open = self._bench.pack is not None and self._bench.pack.folder == pack.folder
        mends = ["Certify" if stale else "Show the Levels"] if still_open else []
        choices = [*mends, "Export Anyway", "Cancel"]
        text = (
            f"Nothing was exported.\n\n{first_lines(export.blockers)}\n\n"
            "If you export anyway, the zip's manifest will record these."
        )
        answer = widgets.ask(self._bench.window, "The Pack Is Not Ready", text, choices)
        if answer == "Certify":
            self._bench.commands.run("pack.certify")
        elif answer == "Show the Levels":
            self._bench.commands.run("pack.campaign")
        elif answer == "Export Anyway":
            self._export(pack, path, force=True)


def _reveal(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute())))
