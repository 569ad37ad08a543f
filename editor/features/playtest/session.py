"""One level's playtest: it keeps the board, the timeline and the document in step."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QObject, Signal

from tilewright.editor.features.playtest.reasons import Reason, reasons_of
from tilewright.editor.features.playtest.stages import (
    Stage,
    opening_stages,
    stage_after,
    stages_of,
)
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui.board import BoardView, Highlight
from tilewright.editor.ui.scoreboard.clock import Stopwatch
from tilewright.editor.ui.scoreboard.draws import draws
from tilewright.engine import Level, Outcome, Swap
from tilewright.engine.events import Bonus, Move, Wave
from tilewright.engine.identity import play_hash
from tilewright.engine.mode import Mode, extra_budget, under_mode

_SHORT_SEEDS = 1_000_000  # easy to read out and type again


class Session(QObject):
    """It only reads the document. Call nothing on it before the engine is ready."""

    changed = Signal()  # anything that is shown, but for the running clock
    moved = Signal()  # the game at the cursor is another one
    settled = Signal()  # a move's animation has ended
    interrupted = Signal()  # the designer took over from whatever was playing
    refused = Signal()  # the designer's swap
    ticked = Signal()

    def __init__(self, document: LevelDocument, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.board = document, board
        self.timeline: Timeline | None = None
        self.unplayable = ""  # why there is no timeline
        self.title = ""  # of the replay that is loaded
        self.rejected: Swap | None = None
        self.stages: list[Stage] = []  # of the move before the cursor
        self.reasons: list[Reason] = []
        self.stage = 0
        self.real_clock = True
        self.offers_extra = True
        self.by_wave = False
        # Is handed the designer's swap first, and says whether it has dealt with it.
        self.recorder: Callable[[Swap], bool] = lambda _: False
        self.seed, self.mode = document.level.seed, Mode.CAMPAIGN
        self._level_seed = self.seed
        self.stopwatch = Stopwatch(self)
        self.stopwatch.passed.connect(self._spend)
        board.swap_requested.connect(self.swap)
        board.wave_shown.connect(self._wave_shown)
        board.bonus_shown.connect(self._bonus_shown)
        board.move_finished.connect(self._settle)
        board.opening_finished.connect(self._settle)

    @property
    def at_rest(self) -> bool:
        """The board shows the game at the cursor, and not some stage on the way there."""
        return not self.board.busy and self.stage == len(self.stages) - 1

    @property
    def awaits_swap(self) -> bool:
        return self.timeline is not None and self.at_rest and not self.timeline.over

    @property
    def offer(self) -> int:
        """The extra moves, or seconds, with which a lost game could go on; or 0."""
        timeline = self.timeline
        if timeline is None or not (self.offers_extra and self.at_rest and timeline.can_extend):
            return 0
        return extra_budget(timeline.level)

    def follow_level(self) -> None:
        """Take up the document's level. After an edit, the old moves stay ahead of the cursor."""
        level, old = self.document.level, self.timeline
        if level.seed != self._level_seed:
            self.seed = self._level_seed = level.seed
        if old is not None and old.level is level:
            return
        self.stopwatch.stop()
        if old is None or old.seed != self.seed:
            self.restart()
            return
        try:
            self.timeline = timeline = old.under(level)
        except ValueError:  # a run stands in the opening, or the flow has a fault
            self.restart()
            return
        if play_hash(level) == play_hash(old.level):
            timeline.seek(old.cursor)
            timeline.spend((timeline.seconds_left or 0) - (old.seconds_left or 0))
            self._show_cursor()
        elif _taught_anew(old.level, level):
            self.seek(min(old.cursor, len(timeline)))
        elif _resumes(old, level) and len(timeline) >= old.cursor > 0:
            self.seek(old.cursor - 1)
            self.forward()
        else:
            self.title = ""
            self.seek(0)
            self._open()

    def restart(self) -> None:
        self.interrupted.emit()
        self.stopwatch.stop()
        self.title = ""
        try:
            self.timeline = Timeline(self.document.level, self.seed, self.mode)
        except ValueError as error:
            self.timeline, self.unplayable = None, str(error)
        self._show_cursor()
        self._open()

    def set_seed(self, seed: int) -> None:
        if seed != self.seed:
            self.seed = seed
            self.restart()

    def reroll(self) -> None:
        self.set_seed((self.seed + 1 + secrets.randbelow(_SHORT_SEEDS - 1)) % _SHORT_SEEDS)

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.restart()

    def set_real_clock(self, real: bool) -> None:
        self.real_clock = real
        if not real:
            self.stopwatch.stop()

    def set_offers_extra(self, offers: bool) -> None:
        if offers != self.offers_extra:
            self.offers_extra = offers
            self.changed.emit()

    def take_offer(self) -> None:
        if self.timeline is not None and (offer := self.offer):
            self.interrupted.emit()
            self.timeline.extend(offer)
            self._show_cursor()
            self.board.setFocus()

    def set_by_wave(self, by_wave: bool) -> None:
        if by_wave != self.by_wave:
            self.by_wave = self.board.stepping = by_wave
            if not by_wave:
                self.board.step()

    def load(
        self,
        seed: int,
        mode: Mode,
        route: Sequence[Swap],
        title: str,
        times: Iterable[float] = (),
        extra: int = 0,
    ) -> list[Swap]:
        """Put a route ahead of the cursor, and return the swaps of it that are rejected."""
        self.seed, self.mode, self._level_seed = seed, mode, self.document.level.seed
        self.restart()
        if self.timeline is None:
            return []
        rejected = self.timeline.load(route, times, extra)
        self.title = title
        self.seek(0)
        return rejected

    def seek(self, cursor: int) -> None:
        self.interrupted.emit()
        self.stopwatch.stop()
        if self.timeline is not None:
            self.timeline.seek(cursor)
            self._show_cursor()

    def seek_step(self, index: int) -> None:
        """Show the board at one of the tutorial's steps, in a mode that plays them."""
        if (
            not under_mode(self.document.level, self.mode).tutorial
            and self.mode is not Mode.CAMPAIGN
        ):
            self.set_mode(Mode.CAMPAIGN)
        if self.timeline is not None:
            self.timeline.seek_step(index)
            self.seek(self.timeline.cursor)

    def back(self) -> None:
        if self.timeline is not None:
            self.seek(self.timeline.cursor - 1)

    def to_end(self) -> None:
        self.seek(len(self.timeline or ()))

    def play(self, swap: Swap, *, paced: bool) -> None:
        if self.timeline is not None:
            self._animate(self.timeline.play(swap, paced=paced), hold=self.by_wave)

    def forward(self, *, hold: bool = False) -> None:
        """Finish the move under way, or else make the next one again."""
        if self.board.busy:
            self.board.skip()
        elif not self.at_rest:
            self.show_stage(len(self.stages) - 1)
        elif self.timeline is not None and self.timeline.next_swap is not None:
            self.stopwatch.stop()
            self._animate(self.timeline.forward(), hold=hold or self.by_wave)

    def next_wave(self) -> None:
        self.interrupted.emit()
        if self.board.busy:
            self.board.stepping = True
            self.board.step()
        elif self.at_rest:
            self.forward(hold=True)
        else:
            self.show_stage(self.stage + 1)

    def previous_wave(self) -> None:
        if self.stage > (1 if self.timeline and self.timeline.cursor else 0):
            self.show_stage(self.stage - 1)
        else:
            self.back()

    def show_stage(self, index: int, reason: Reason | None = None) -> None:
        """Show the board as it stood at one stage of the last move."""
        if self.timeline is None or not self.stages:
            return
        self.interrupted.emit()
        self.stopwatch.stop()
        self.stage = index
        timeline, stage = self.timeline, self.stages[index]
        drawn = timeline.drawn(timeline.cursor - 1) if timeline.cursor else Counter()
        if shown := timeline.last_move or timeline.opening:
            drawn += draws(timeline.level, islice(shown.waves, stage.waves_done))
        self.board.show_position(timeline.level, stage.position, drawn)
        cells = reason.cells if reason else stage.matched
        self.board.set_overlay("stage", Highlight(cells, tone="accent") if cells else None)
        keeper = Highlight({reason.cell}, tone="good") if reason else None
        self.board.set_overlay("keeper", keeper)
        self._announce()

    def suspend(self) -> None:
        """The page is no longer seen."""
        self.interrupted.emit()
        self.stopwatch.stop()
        if self.board.busy:
            self.board.skip()

    def swap(self, swap: Swap) -> None:
        """The designer's own move."""
        self.stopwatch.read()
        if self.timeline is None or not self.awaits_swap or self.recorder(swap):
            return
        self.interrupted.emit()
        self.title = ""
        self.play(swap, paced=not self.real_clock or self.timeline.game.step is not None)
        if self.rejected is not None:
            self.refused.emit()
        elif self.real_clock and self.timeline.seconds_left and self.timeline.game.step is None:
            self.stopwatch.start()

    def _spend(self, seconds: float) -> None:
        if self.timeline is None or self.timeline.over:
            self.stopwatch.stop()
            return
        self.timeline.spend(seconds)
        if self.timeline.over:
            self._announce()
        self.ticked.emit()

    def _animate(self, move: Move, *, hold: bool) -> None:
        self.rejected = None if move.accepted else move.swap
        self.board.stepping = hold
        self.board.animate(move)
        if move.accepted:
            self._take_apart(move)
            self.stage = 1
            self.moved.emit()
        self._announce()

    def _open(self) -> None:
        if self.timeline is not None and self.timeline.opening is not None:
            self.board.stepping, self.stage = self.by_wave, 0
            self.board.animate_opening(self.timeline.opening, self.timeline.game.position)
            self._announce()

    def _wave_shown(self, wave: Wave) -> None:
        self.stage = stage_after(self.stages, wave.number)
        self.changed.emit()

    def _bonus_shown(self, bonus: Bonus) -> None:
        own = (index for index, it in enumerate(self.stages) if it.position is bonus.after)
        self.stage = next(own, self.stage)
        self.changed.emit()

    def _settle(self) -> None:
        self.stage = len(self.stages) - 1
        if (timeline := self.timeline) is not None and timeline.just_extended:
            self.board.show_position(timeline.level, timeline.game.position, self.board.drawn)
        self._announce()
        self.settled.emit()

    def _show_cursor(self) -> None:
        self.rejected = None
        if self.timeline is None:
            self.stages, self.reasons = [], []
            self.board.show_level(self.document.level)
            self._announce()
        else:
            self._take_apart(self.timeline.last_move)
            self.show_stage(len(self.stages) - 1)
        self.moved.emit()

    def _take_apart(self, move: Move | None) -> None:
        assert self.timeline is not None
        game, level, opening = self.timeline.game, self.timeline.level, self.timeline.opening
        if move is not None:
            self.stages = stages_of(level, move)
        elif opening is not None:
            self.stages = opening_stages(opening, game.position, game.moves_left)
        else:
            self.stages = [Stage("Opening", game.position, game.moves_left)]
        if self.timeline.just_extended:
            name, done = f"Extra {level.unit}", self.stages[-1].waves_done
            self.stages.append(Stage(name, game.position, game.moves_left, waves_done=done))
        shown = move or opening
        self.reasons = reasons_of(level, shown, self.stages) if shown else []

    def _announce(self) -> None:
        self.board.accept_swaps = self.awaits_swap
        self.changed.emit()


def _taught_anew(old: Level, level: Level) -> bool:
    """Whether the tutorial is all that plays differently."""
    return play_hash(replace(level, tutorial=old.tutorial)) == play_hash(old)


def _resumes(old: Timeline, level: Level) -> bool:
    """Whether play stopped at a spent queue, and only what is drawn has been edited since."""
    unedited = replace(
        level, refill=old.level.refill, flow=replace(level.flow, spawns=old.level.flow.spawns)
    )
    return old.game.outcome is Outcome.QUEUE_EMPTY and play_hash(unedited) == play_hash(old.level)
