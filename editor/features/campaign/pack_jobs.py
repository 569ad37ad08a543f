"""The long jobs on the open pack: one at a time, whether or not the campaign view is open."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.campaign.exports import Exports, saved_pack
from tilewright.editor.features.campaign.ratings import Found, Ratings, can_be_rated, rate_rows
from tilewright.editor.features.campaign.review import Review, accept
from tilewright.editor.features.campaign.settings import CLUSTER, RATING_PAGE, SettingsDialog
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.jobs import Job, JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.frame.workbench.notices import Tone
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

CAMPAIGN, CHANGES, REVIEW = "campaign", "pack changes", "certify"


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
        self.judged = False  # or else that was a plain measurement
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

    def show_settings(self, page: int = 0) -> None:
        if self.bench.pack is not None:
            dialog = SettingsDialog(self.bench, self.bench.pack)
            dialog.pages.setCurrentIndex(page)
            dialog.open()

    def certify(
        self,
        *,
        everything: bool = False,
        fit: bool = False,
        keep_budgets: bool = False,
        only: Collection[str] | None = None,
    ) -> None:
        """It writes nothing, and ends in a review of what it found, even if it is cancelled."""
        if self._busy() or not self.bench.tabs.close_view(REVIEW):
            return
        if (pack := saved_pack(self.bench, "certifying")) is None:
            return
        workers, document, so_far = self._workers(), self.bench.pack, list[certifying.Certified]()
        self.show_campaign()

        def work(watch: JobWatch) -> list[certifying.Certified]:
            return certifying.certify(
                pack,
                everything=everything,
                fit=fit,
                keep_budgets=keep_budgets,
                dry_run=True,
                only=only,
                workers=workers,
                watch=watch,
                on_result=so_far.append,
            )

        def done(results: list[certifying.Certified]) -> None:
            so_far.clear()
            if found := [one for one in results if one.was or one.failed]:
                self._review(found, whole=True)
            else:
                tone: Tone = "warning" if any(one.flags for one in results) else "good"
                missing = certifying.kept_off_target(results)
                again = partial(self.certify, everything=True, only=missing)
                offer = (f"Try the {len(missing):,} Off Target Again", again) if missing else None
                self.bench.notify(
                    f"Nothing to certify: {certifying.describe(results)}.", tone, offer
                )

        def stopped() -> None:
            if so_far and self.bench.pack is document:
                self._review(sorted(so_far, key=lambda one: one.row.index), whole=False)

        self._start("Certifying", work, done, writes=True, then=stopped)

    def _review(self, results: Sequence[certifying.Certified], whole: bool) -> None:
        """It does not take the place of a level that is being edited."""
        bench, front = self.bench, self.bench.tabs.currentWidget()
        review = Review(bench, results, whole)
        review.accepted.connect(self._accept)
        review.discarded.connect(lambda: bench.tabs.close_view(REVIEW))
        bench.tabs.show_view(REVIEW, "Certify", lambda: review, "mdi6.certificate-outline")
        if front is not None and front is not bench.tabs.view(CAMPAIGN):
            bench.tabs.setCurrentWidget(front)
            front.setFocus()

            def show() -> None:
                if (view := bench.tabs.view(REVIEW)) is not None:
                    bench.tabs.setCurrentWidget(view)

            bench.notify("The new budgets are ready for review.", action=("Review", show))

    def _accept(self, results: Sequence[certifying.Certified]) -> None:
        bench, document = self.bench, self.bench.pack
        if document is None:
            return
        bench.tabs.close_view(REVIEW)
        self.show_campaign()
        if (changed := accept(document, results)) == len(results):
            text = f"Certified {counted(changed, 'level')}."
            bench.notify(text, "good", bench.undo_offer(document))

    def verify(self, *, judge: bool = True) -> None:
        """Without `judge` it is a plain measurement, where a missing certificate is no failure."""
        doing = "Verifying" if judge else "Measuring"
        if self._busy() or (pack := saved_pack(self.bench, doing.lower())) is None:
            return
        workers = self._workers()
        self.show_campaign()

        def done(ladder: Ladder) -> None:
            self.verification, self.judged = ladder, judge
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
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self.job = self.bench.jobs.start(
            title,
            work,
            on_done=on_done,
            on_partial=on_partial,
            on_error=partial(self._tell_failed, title),
            on_progress=lambda *_: self.progressed.emit(),
            on_end=partial(self._end, then),
            owner=self,
            writes=writes,
        )
        self.progressed.emit()

    def _end(self, then: Callable[[], object]) -> None:
        self.job = None
        if self.bench.pack is not None:
            self.bench.pack.refresh()
        self.progressed.emit()
        then()

    def _tell_failed(self, title: str, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        # The address may have been set weeks ago, and nothing else shows where.
        settings = "Settings", partial(self.show_settings, RATING_PAGE)
        offer = settings if isinstance(error, ClusterError) else None
        self.bench.notify(f"{title}: {explain(error)}", "error", offer)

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
        if isinstance(review := self.bench.tabs.view(REVIEW), Review):
            review.give_up()
        for key in (REVIEW, CAMPAIGN, CHANGES):
            self.bench.tabs.close_view(key)
