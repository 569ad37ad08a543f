"""Runs a move's beats against a clock."""

from collections.abc import Iterable, Iterator

from tilewright.editor.ui.board.animation import effects, script
from tilewright.editor.ui.board.animation.clips import Clip
from tilewright.editor.ui.board.animation.script import Beat, Cue
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.events import Move, Opening, Wave
from tilewright.engine.level import Level
from tilewright.engine.position import Position

MOST_WAVES_SHOWN = 40
_FIRST_LOOK = 0.5  # seconds for which a board shows as dealt, before it settles


class Animator:
    """A move from its swap, or an opening from its deal, to where play goes on."""

    def __init__(
        self, level: Level, shown: Move | Opening, end: Position, still: bool, stepping: bool
    ) -> None:
        self.shown, self.end = shown, end
        self.stepping = stepping
        self.held: Wave | None = None  # the wave that waits for a step
        self.done = False
        self._level, self._still = level, still
        self._refills = 0  # of how many waves the draws have been told
        self._beats = self._move(shown) if isinstance(shown, Move) else self._opening(shown)
        self.beat = next(self._beats)
        self._now = 0.0

    def _move(self, move: Move) -> Iterator[Beat]:
        yield script.swap_beat(self._level, move, self._still)
        yield from self._waves(move.settled, move)
        yield from script.closing_beats(self._level, self.beat.ends_at, move, self._still)

    def _opening(self, opening: Opening) -> Iterator[Beat]:
        dealt = opening.before
        yield Beat(Clip(_FIRST_LOOK, lambda stage, _: stage.standing(dealt)), dealt)
        yield from self._waves(self.end)
        level, settled, end = self._level, self.beat.ends_at, self.end
        if any(settled[cell] != end[cell] for cell in level.cells() if cell not in end.charges):
            yield script.reshuffle_beat(level, settled, end, self._still)
        elif settled.charges != end.charges:
            yield script.placing_beat(level, settled, end, self._still)

    def _waves(self, settled: Position, move: Move | None = None) -> Iterator[Beat]:
        level, waves, still = self._level, self.shown.waves, self._still
        conveyed, bonus = (move.conveyed, move.bonus) if move else (None, ())
        for index in range(len(waves) + 1):
            if conveyed is not None and conveyed.after_waves == index:
                yield script.conveyor_beat(level, conveyed, still)
            for each in bonus:
                if each.after_waves == index:
                    yield script.bonus_beat(level, self.beat.ends_at, each, still)
            if index == len(waves):
                return
            position = self.beat.ends_at
            if index >= MOST_WAVES_SHOWN and not self.stepping:
                middle = (level.rows - 1) / 2, (level.cols - 1) / 2
                note = effects.notice(f"{len(waves) - index:,} more waves", middle)
                yield Beat(script.fade(level, position, settled), settled, (note,))
                return
            swap = move.swap if move and not index else None
            yield from script.wave_beats(level, position, waves[index], still, self.stepping, swap)

    def advance(self, seconds: float) -> Iterator[Beat]:
        """Move the clock on, and give each beat that begins."""
        if self.held is not None:
            return
        self._now += seconds
        while self._now >= (length := self.beat.clip.seconds / self.beat.pace):
            self._now -= length
            beat = next(self._beats, None)
            if beat is None:
                self.done = True
                return
            self.beat = beat
            if beat.cue is not None:
                cue, wave = beat.cue
                self._refills += cue is Cue.WAVE_REFILLS
                if cue is Cue.WAVE_FOUND and self.stepping and isinstance(wave, Wave):
                    self.held, self._now = wave, beat.clip.seconds / beat.pace
            yield beat
            if self.held is not None:
                return

    def unshown_waves(self) -> Iterator[Wave]:
        """Those whose refill has not been shown."""
        return (self.shown.waves[i] for i in range(self._refills, len(self.shown.waves)))

    def paint(self, stage: Stage) -> None:
        clip = self.beat.clip
        clip.draw(stage, min(1, self._now * self.beat.pace / clip.seconds) if clip.seconds else 1)


class Effects:
    """The clips that play over the pieces."""

    def __init__(self) -> None:
        self._now = 0.0
        self._playing: list[tuple[float, Clip]] = []  # with the time at which each starts

    def __bool__(self) -> bool:
        return bool(self._playing)

    def add(self, clips: Iterable[Clip], pace: float) -> None:
        self._playing += [(self._now + clip.delay / pace, clip) for clip in clips]

    def advance(self, seconds: float) -> None:
        self._now += seconds
        self._playing = [(at, clip) for at, clip in self._playing if at + clip.seconds > self._now]

    def paint(self, stage: Stage) -> None:
        for start, clip in self._playing:
            if start <= self._now:
                clip.draw(stage, (self._now - start) / clip.seconds)
