"""Balance as a background job for each open level."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import Job, JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.levels.pack import manifest
from tilewright.solver import wording
from tilewright.solver.batch.results import Curve
from tilewright.solver.campaign.ladder import Concern

if TYPE_CHECKING:
    from tilewright.solver.batch.budget import Balance


_Asked = tuple[str, float, BotSpec, range | None]  # a play hash, the target, the bot and the hold


@dataclass
class Run:
    asked: _Asked
    job: Job | None = None
    curve: Curve | None = None
    result: "Balance | None" = None

    @property
    def running(self) -> bool:
        return self.job is not None and self.job.running and not self.job.cancelled


class Balancer(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench, self._meter = bench, bench.service(Meter)
        self._runs: dict[LevelDocument, Run] = {}
        self._plays: dict[LevelDocument, int] = {}
        bench.level_changed.connect(self._drop_outdated)
        bench.tabs.closed.connect(self._forget)

    def run_of(self, document: LevelDocument) -> Run | None:
        """The run under way or last finished, if it is about the level as it is now."""
        run = self._runs.get(document)
        return run if run and run.asked == self._asking(document) else None

    def plays_for(self, document: LevelDocument) -> int:
        pack = self._bench.pack if self._bench.row_of(document) is not None else None
        return self._plays.get(document) or (pack.pack.plays if pack else manifest.PLAYS)

    def choose_plays(self, document: LevelDocument, plays: int) -> None:
        self._plays[document] = plays

    def start(self, document: LevelDocument) -> None:
        self.stop(document)
        run = self._runs[document] = Run(self._asking(document))
        level, (_, target, bot, hold), plays = document.level, run.asked, self.plays_for(document)
        pack = self._bench.pack if self._bench.row_of(document) is not None else None
        seed = pack.pack.seed if pack else 0

        def work(watch: JobWatch) -> "Balance":
            from tilewright.solver.batch.within import balance_within

            how: dict[str, Any] = {"plays": plays, "seed": seed, "bot": bot, "watch": watch}
            return balance_within(level, target, hold, on_curve=watch.publish, **how).balance

        def fill_in(curve: Curve) -> None:
            run.curve = curve
            self.changed.emit()

        run.job = self._bench.jobs.start(
            f"Balancing {document.title}",
            work,
            on_partial=fill_in,
            on_progress=lambda *_: self.changed.emit(),
            on_done=lambda result: self._finish(document, run, result),
            on_end=self.changed.emit,
            owner=document,
        )
        self.changed.emit()

    def stop(self, document: LevelDocument) -> None:
        if (run := self._runs.pop(document, None)) and run.job:
            run.job.cancel()

    def _asking(self, document: LevelDocument) -> _Asked:
        target, bot = self._bench.target_of(document), self._meter.bot_of(document)
        return play_hash(document.level), target, bot, self._bench.hold_of(document)

    def _finish(self, document: LevelDocument, run: Run, result: "Balance") -> None:
        if self.run_of(document) is not run:
            self._abandon(document)
            return
        run.curve, run.result = result.curve, result
        if result.budget is None:
            aim = wording.percent(result.target)
            self._bench.notify(f"{aim} is out of reach: {result.reason}.", "warning")
            return
        budget = wording.budget(document.level, result.budget)
        run.job = None
        document.edit(f"Balance to {budget}", result.apply(document.level))
        run.asked = self._asking(document)
        rate = wording.rate(result.win_rate, result.interval)
        told = f"{document.title}: {budget} for a bot win rate of {rate}."
        concerns = {flag.concern for flag in self._bench.flags_of(document)}
        if Concern.STALE in concerns:
            bot = wording.bot(self._bench.bot_of(document))
            self._bench.notify(f"{told} It is stale, since {bot} rates the pack.", "warning")
        elif Concern.OFF_TARGET in concerns:
            why = (
                "no budget in range is nearer"
                if self._bench.hold_of(document)
                else "none is nearer"
            )
            why = "its budget is locked" if document.level.budget_locked else why
            tune = "Tune", lambda: self._bench.commands.run("analysis.tune")
            self._bench.notify(f"{told} That is off target, and {why}.", "warning", tune)
        else:
            self._bench.notify(told, "good")

    def _drop_outdated(self) -> None:
        document = self._bench.document
        run = self._runs.get(document) if document else None
        if document and run and run.running and self.run_of(document) is None:
            self._abandon(document)

    def _abandon(self, document: LevelDocument) -> None:
        self.stop(document)
        self._bench.notify(f"Balance stopped, because {document.title} was changed.", "warning")

    def _forget(self, document: LevelDocument) -> None:
        self.stop(document)
        self._plays.pop(document, None)
