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
from tilewright.solver.campaign.verdict import OF_THE_STATE
from tilewright.solver.wording import counted

if TYPE_CHECKING:
    from tilewright.solver.campaign.export.archive import Export

_MOST_LINES = 8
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
        if pack is not None:
            self._export(pack)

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

    def _export(self, pack: Pack, path: Path | None = None, told: "Export | None" = None) -> None:
        """With no `path`, it looks for problems, and asks for one only after telling of them."""

        def work(watch: JobWatch) -> "Export":
            from tilewright.solver.campaign.export.archive import export_pack

            force = bool(told and told.blockers)
            return export_pack(pack, path, force=force, watch=watch, after=told)

        def done(export: "Export") -> None:
            if path is not None and export.written:
                self._tell_exported(export, path)
            elif self._goes_on(export, pack) and (
                chosen := path or self._choose(pack, "Export Pack", "Zip", ".zip")
            ):
                self._export(pack, chosen, export)

        title = "Exporting" if path else "Checking the pack for export"
        self._bench.jobs.start(title, work, on_done=done, writes=path is not None)

    def _tell_exported(self, export: "Export", path: Path) -> None:
        text = f"Exported {counted(export.levels, 'level')} to {path.name}."
        if export.blockers:
            text += f" Its manifest records {counted(len(export.blockers), 'override')}."
        show = "Show", lambda: _reveal(path.parent)
        self._bench.notify(text, "warning" if export.blockers else "good", show)

    def _goes_on(self, export: "Export", pack: Pack) -> bool:
        if not (objections := [*export.blockers, *export.warnings]):
            return True
        bench, concerns = self._bench, {each.flag.concern for each in objections}
        mends = {"Certify": "pack.certify"} if concerns & OF_THE_STATE else {}
        mends["Show the Levels"] = "pack.campaign"
        if bench.pack is None or bench.pack.folder != pack.folder:
            mends = {}
        text = first_lines([f"{each.level or each.file}: {each.flag}" for each in objections])
        if export.blockers:
            title, choices = "The Pack Is Not Ready", [*mends, "Export Anyway", "Cancel"]
            stop = counted(len({each.file for each in export.blockers}), "level")
            text += f"\n\nErrors or stale certificates in {stop} stop the export."
            text += " If you export anyway, the zip's manifest will record them."
        else:
            title, choices = "Before You Export", ["Export", *mends, "Cancel"]
            text += "\n\nNone of this stops the export."
        answer = widgets.ask(bench.window, title, text, choices)
        if answer in mends:
            bench.commands.run(mends[answer])
        return answer.startswith("Export")


def _reveal(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute())))
