"""Keeps a reading of the level in front up to date, in the background."""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand

from tilewright.editor.features.difficulty.live.reading import Change, Rate, Reading
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.batch.results import in_moves
from tilewright.solver.bots.specs import bot_file, complete
from tilewright.solver.campaign.ladder import Concern
from tilewright.solver.checks.prover import is_scripted, prove
from tilewright.solver.checks.report import errors_at_any_budget
from tilewright.solver.rating import Rating

if TYPE_CHECKING:
    from tilewright.editor.features.difficulty.live.estimate import Known

_UNBALANCED = Concern.STALE, Concern.OFF_TARGET, Concern.OUT_OF_RANGE
PAUSED_SETTING = "difficulty/paused"
_CALM_MS, _DRAG_CALM_MS = 25, 80  # a measurement begun in mid-stroke would only slow the brush
_MOST_REMEMBERED = 200
_PLAYS_BEFORE_RATING = 100  # the win rate comes first

_Subject = tuple[str, BotSpec]  # what plays alike
_News = tuple["Known", Rate, Change | None, float | str | None, Rating | None]


@dataclass
class _Trail:
    """One document's latest rate, and the one from before its last edit."""

    subject: _Subject | None = None
    step: QUndoCommand | None = None
    rate: Rate | None = None
    before: Rate | None = None
    bot: BotSpec | None = None  # the designer's choice
    boosters: tuple[str, ...] = ()


class Meter(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.reading: Reading | None = None
        self.paused = bool(bench.settings.value(PAUSED_SETTING, False, bool))
        self._bench = bench
        self._job = Latest(bench.jobs, self)
        self._asked: tuple[LevelDocument, str, BotSpec, float, tuple[str, ...]] | None = None
        self._trails: dict[LevelDocument, _Trail] = {}
        self._estimates: OrderedDict[_Subject, Known] = OrderedDict()
        self._ratings: OrderedDict[str, Rating | None] = OrderedDict()
        self._edited_at = 0.0
        self._calm = QTimer(self, singleShot=True)
        self._calm.timeout.connect(self.measure)
        bench.level_changed.connect(self._follow)
        bench.service(CalibrationInUse).changed.connect(self._rate_anew)
        bench.tabs.closed.connect(lambda document: self._trails.pop(document, None))

    @property
    def busy(self) -> bool:
        return self._calm.isActive() or self._job.running

    def bot_of(self, document: LevelDocument) -> BotSpec:
        """The designer's choice, else the pack's, else the one that certified the level."""
        bot, certificate = self._bench.bot_of(document), document.level.certificate
        if chosen := self._trail(document).bot:
            bot = chosen
        elif certificate and not certificate.bot.digest and self._bench.row_of(document) is None:
            bot = certificate.bot
        try:
            return bot if bot_file(bot.name) else complete(bot)
        except ValueError:
            return bot  # measuring with it will say what is wrong

    def choose_bot(self, document: LevelDocument, bot: BotSpec) -> None:
        self._trail(document).bot = bot
        self._follow()

    def boosters_of(self, document: LevelDocument) -> tuple[str, ...]:
        """Those that were chosen and that the rulebook still has."""
        charges = document.level.rulebook.charges
        return tuple(each for each in self._trail(document).boosters if each in charges)

    def choose_boosters(self, document: LevelDocument, boosters: Iterable[str]) -> None:
        self._trail(document).boosters = tuple(boosters)
        self._follow()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._bench.settings.setValue(PAUSED_SETTING, paused)
        self._stop()
        if not paused:
            self._calm.start(_CALM_MS)
        self.changed.emit()

    def measure(self) -> None:
        """Measure the level in front now, paused or not."""
        self._stop()
        document, reading = self._bench.document, self.reading
        if document is None or reading is None:
            return
        level = reading.level
        self._note_step(document, reading)
        if not is_scripted(level):
            self._estimate(self._trail(document), reading)
        elif reading.proof is None:
            self._start(
                level,
                lambda watch: watch.publish(prove(level, watch=watch)),
                lambda proof: self._show(proof=proof),
            )
        self.changed.emit()

    def _start(
        self, level: Level, work: Callable[[JobWatch], None], show: Callable[[Any], None]
    ) -> None:
        """Work on a level unless something hinders it, which is told even while the rules load."""
        engine = self._bench.jobs.engine
        ready = engine.ready
        engine.prepare()

        def unless_hindered(watch: JobWatch) -> str:
            if not (hindrance := _hindrance(level)) and ready:
                watch.check()
                work(watch)
            return hindrance

        def end(hindrance: str) -> None:
            if hindrance:
                self._show(hindrance=hindrance)
            elif not ready:
                self._job.start("Measuring", work, on_partial=show, on_error=self._fail, quiet=True)

        self._job.start(
            "Measuring",
            unless_hindered,
            on_partial=show,
            on_done=end,
            on_error=self._fail,
            needs_engine=False,
            quiet=True,
        )

    def _trail(self, document: LevelDocument) -> _Trail:
        return self._trails.setdefault(document, _Trail())

    def _stop(self) -> None:
        self._calm.stop()
        self._job.cancel()

    def _rate_anew(self) -> None:
        self._ratings.clear()
        self._asked = None
        self._follow()

    def _follow(self) -> None:
        """Drop the reading at once if it no longer holds; a rename leaves it."""
        document, old = self._bench.document, self.reading
        if document is None:
            self._stop()
            self.reading = self._asked = None
        else:
            level, bot = document.level, self.bot_of(document)
            target, boosters = self._bench.target_of(document), self.boosters_of(document)
            # The rules of a booster are no part of the level's own hash.
            asked = (document, play_hash(level.with_boosters(*boosters)), bot, target, boosters)
            if old is not None and asked == self._asked:
                # A hindrance is worded in the rulebook's names.
                hindrance = old.hindrance and (_hindrance(level) or old.hindrance)
                self.reading = replace(old, level=level, hindrance=hindrance)
            else:
                self._stop()
                self._asked, self.reading = asked, Reading(level, target, bot, boosters=boosters)
                if not self.paused:
                    dragging = time.monotonic() < self._edited_at + _DRAG_CALM_MS / 1000
                    self._calm.start(_DRAG_CALM_MS if dragging else _CALM_MS)
                self._edited_at = time.monotonic()
            against = (
                flag for flag in self._bench.flags_of(document) if flag.concern in _UNBALANCED
            )
            self.reading = replace(
                self.reading, hold=self._bench.hold_of(document), flagged=any(against)
            )
        self.changed.emit()

    def _note_step(self, document: LevelDocument, reading: Reading) -> None:
        """A drag is many edits but one undo step, and is compared with the level before it."""
        trail, stack = self._trail(document), document.undo_stack
        subject, step = (play_hash(reading.level), reading.bot), stack.command(stack.index() - 1)
        if subject != trail.subject:
            if trail.subject is not None and trail.subject[1] != reading.bot:
                trail.before = None
            elif step is None or step is not trail.step:
                trail.before = trail.rate or trail.before
            trail.rate = None
        trail.subject, trail.step = subject, step

    def _estimate(self, trail: _Trail, reading: Reading) -> None:
        level, target, bot = reading.level, reading.target, reading.bot
        any_budget = level.with_budget(1) if level.wins_by_budget else in_moves(level, 1)
        subject = (play_hash(any_budget), bot)
        # A bot's file may have been changed since it last played.
        known, before = None if bot_file(bot.name) else self._estimates.get(subject), trail.before

        rated = play_hash(level)
        rating = self._ratings.get(rated)
        calibration = self._bench.service(CalibrationInUse).usable()

        def work(watch: JobWatch) -> None:
            from tilewright.editor.features.difficulty.live import estimate

            nonlocal rating
            boosted = reading.boosters and estimate.BoostedPlays(level, reading.boosters, bot)
            for found, rate, change in estimate.readings(level, target, bot, known, before, watch):
                for with_boosters in boosted.catch_up(len(rate.wins), watch) if boosted else [None]:
                    watch.publish((found, rate, change, with_boosters, rating))
                if rating is None and (rate.final or len(rate.wins) >= _PLAYS_BEFORE_RATING):
                    rating = estimate.rating(level, calibration, watch)
                    watch.publish((found, rate, change, with_boosters, rating))

        def show(news: _News) -> None:
            found, trail.rate, change, boosted, rating = news
            _remember(self._estimates, subject, found)
            _remember(self._ratings, rated, rating)
            self._show(rate=trail.rate, change=change, boosted=boosted, rating=rating)

        self._start(level, work, show)

    def _show(self, **news: Any) -> None:
        assert self.reading is not None
        self.reading = replace(self.reading, **news)
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        self._show(rate=None, change=None, rating=None, hindrance=wording.sentence(str(error)))


def _remember(memory: OrderedDict[Any, Any], key: object, value: object) -> None:
    memory[key] = value
    memory.move_to_end(key)
    if len(memory) > _MOST_REMEMBERED:
        memory.popitem(last=False)


def _hindrance(level: Level) -> str:
    if errors := errors_at_any_budget(level):
        return errors[0].cause
    return "" if level.objectives else "Add an objective, and the win rate appears here."
