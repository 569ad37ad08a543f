"""The long jobs on the open pack: one at a time, whether or not the campaign view is open."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.campaign.exports import Exports, first_lines, saved_pack
from tilewright.editor.features.campaign.ratings import Found, Ratings, can_be_rated, rate_rows
from tilewright.editor.features.campaign.settings import CLUSTER, SettingsDialog
from tilewright.editor.features.files.service import OutsideChanges
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.jobs import Job, JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.levels.errors import explain
from tilewright.levels.pack import load_pack
from tilewright.levels.pack.tiers import Tier
from tilewright.solver.campaign import certify as certifying
from tilewright.solver.campaign import diff as comparing
from tilewright.solver.campaign import verify as verifying
from tilewright.solver.campaign.ladder import Concern, Ladder
from tilewright.solver.campaign.rows import read_rows
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.cluster import ClusterError
from tilewright.solver.wording import counted

CAMPAIGN, CHANGES = "campaign", "pack changes"


class PackJobs(QObject):
    progressed = Signal()  # `job` began, advanced or ended
    verified = Signal()

    def __init__(
        self, bench: Workbench, make_view: Callable[["PackJobs", PackDocument], QWidget]
    ) -> None:
        super().__init__(bench)
        self.bench = bench
        self._make_view = make_view
        self.exports = Exports(bench)
        self.job: Job | None = None
        self.verification: Ladder | None = None
        self.ratings = Ratings(bench.service(CalibrationInUse), self)
        bench.pack_changed.connect(self._leave_pack)

    def show_campaign(self) -> None:
        if (pack := self.bench.pack) is not None:
            self.bench.tabs.show_view(
                CAMPAIGN,
                "Campaign",
                lambda: self._make_view(self, pack),
                "mdi6.stairs-up",
                pack.undo_stack,
            )

    def show_settings(self) -> None:
        if self.bench.pack is not None:
            SettingsDialog(self.bench, self.bench.pack).open()

    def certify(self, *, everything: bool = False, fit: bool = False) -> None:
        if self._busy() or (pack := saved_pack(self.bench, "certifying")) is None:
            return
        workers = self._workers()
        self.show_campaign()
        job = self._start(
            "Certifying",
            lambda watch: certifying.certify(
                pack, everything=everything, fit=fit, workers=workers, watch=watch
            ),
            self._tell_certified,
            writes=True,
        )
        self.bench.service(OutsideChanges).expect_certificates(job)

    def verify(self, *, judge: bool = True) -> None:
        """Without `judge` it is a plain measurement, where a missing certificate is no failure."""
        doing = "Verifying" if judge else "Measuring"
        if self._busy() or (pack := saved_pack(self.bench, doing.lower())) is None:
            return
        workers = self._workers()
        self.show_campaign()

        def done(ladder: Ladder) -> None:
            self.verification = ladder
            self.verified.emit()
            if judge:
                summary = verifying.describe(ladder, verifying.PLAYS)
                self.bench.notify(summary, "warning" if verifying.failed_levels(ladder) else "good")
            else:
                self._tell_measured(ladder)

        self._start(doing, lambda watch: verifying.verify(pack, workers=workers, watch=watch), done)

    def rate(self) -> None:
        if self._busy() or (pack := saved_pack(self.bench, "rating")) is None:
            return
        workers, calibration = self._workers(), self.ratings.calibration
        self.show_campaign()

        def work(watch: JobWatch) -> list[Found]:
            rows = list(filter(can_be_rated, read_rows(pack, watch)))
            return rate_rows(rows, calibration, workers, watch)

        def done(found: list[Found]) -> None:
            self.ratings.keep(found)
            rated = [each for _, _, each, _ in found if not isinstance(each, str)]
            tally = Counter(pack.tiers.of(each.difficulty) for each in rated)
            tiers = ", ".join(f"{tally[tier]:,} {tier}" for tier in Tier if tally[tier])
            summary = f"Rated {counted(len(rated), 'level')}{tiers and ': '}{tiers}."
            if failed := len(found) - len(rated):
                summary += f" {failed:,} could not be played: see Problems."
            self.bench.notify(summary, "warning" if failed else "good")

        self._start("Rating", work, done, on_partial=self.ratings.keep)

    def compare(self) -> None:
        from tilewright.editor.features.campaign.changes import ChangesView, choose_earlier

        bench = self.bench
        if self._busy() or (pack := saved_pack(bench, "comparing")) is None:
            return
        if (earlier := choose_earlier(bench.window)) is None:
            return
        workers = self._workers()

        def done(found: comparing.Diff) -> None:
            bench.tabs.close_view(CHANGES)
            view = ChangesView(bench, earlier, pack, found)
            bench.tabs.show_view(CHANGES, "Changes", lambda: view, "mdi6.file-compare")

        self._start(
            "Comparing",
            lambda watch: comparing.diff(load_pack(earlier), pack, workers=workers, watch=watch),
            done,
        )

    def _busy(self) -> bool:
        if self.job is not None:
            self.bench.notify(f"{self.job.title} is still under way. Wait for it, or cancel it.")
        return self.job is not None

    def _workers(self) -> Workers:
        return Workers(cluster=str(self.bench.settings.value(CLUSTER) or "") or None)

    def _start(
        self,
        title: str,
        work: Callable[[JobWatch], object],
        on_done: Callable[[Any], object],
        *,
        writes: bool = False,
        on_partial: Callable[[Any], object] | None = None,
    ) -> Job:
        job = self.job = self.bench.jobs.start(
            title,
            work,
            on_done=on_done,
            on_partial=on_partial,
            on_error=partial(self._tell_failed, title),
            on_progress=lambda *_: self.progressed.emit(),
            on_end=self._end,
            owner=self,
            writes=writes,
        )
        self.progressed.emit()
        return job

    def _end(self) -> None:
        self.job = None
        if self.bench.pack is not None:
            self.bench.pack.refresh()
        self.progressed.emit()

    def _tell_failed(self, title: str, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        # The address may have been set weeks ago, and nothing else shows where.
        offer = ("Settings", self.show_settings) if isinstance(error, ClusterError) else None
        self.bench.notify(f"{title}: {explain(error)}", "error", offer)

    def _tell_certified(self, results: Sequence[certifying.Certified]) -> None:
        summary = certifying.describe(results)
        reasons = [f"{one.row.name}: {one.reason}" for one in results if one.reason]
        # One that is certified has a reason only if the studio's file could not follow it.
        if noted := sum(bool(one.reason) and not one.failed for one in results):
            summary += f" The studio's file is amiss for {counted(noted, 'level')}."
        if not reasons:
            self.bench.notify(summary, "good")
            return

        def tell_why() -> None:
            shown = first_lines(reasons)
            widgets.tell(
                self.bench.window,
                "Certifying" if noted else "Not Certified",
                shown,
                "\n".join(reasons),
            )

        self.bench.notify(summary, "warning", ("Why", tell_why))

    def _tell_measured(self, ladder: Ladder) -> None:
        measured = counted(sum(row.rate is not None for row in ladder.rows), "level")
        summary = f"Measured {measured}, on {counted(verifying.PLAYS, 'play')} each."
        concerns = ({flag.concern for flag in flags} for flags in ladder.flags.values())
        if broken := sum(Concern.BROKEN in each for each in concerns):
            summary += f" {broken:,} could not be played: see Problems."
        self.bench.notify(summary, "warning" if broken else "good")

    def _leave_pack(self) -> None:
        self.verification = None
        self.ratings.clear()
        if self.job is not None and not self.job.cancelled:
            self.job.cancel()
            self.bench.notify(f"{self.job.title} stopped, because its pack was closed.", "warning")
        for key in (CAMPAIGN, CHANGES):
            self.bench.tabs.close_view(key)
