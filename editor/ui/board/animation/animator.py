"""Runs a move's beats against a clock."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tilewright.editor.ui.board.animation import effects, script
from tilewright.editor.ui.board.animation.clips import Clip
from tilewright.editor.ui.board.animation.script import Beat, Cue
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.events import Move, Wave
from tilewright.engine.level import Level

MOST_WAVES_SHOWN = 40


def draws(waves: Iterable[Wave]) -> Counter[int]:
    """How many pieces each column drew."""
    return Counter(fall.path[0].col for wave in waves for fall in wave.falls if fall.drawn)


class Animator:
    """One move, from its swap to the position from which play goes on."""

    def __init__(self, level: Level, move: Move, still: bool, stepping: bool) -> None:
        self.move = move
        self.stepping = stepping
        self.held: Wave | None = None  # the wave that waits for a step
        self.done = False
        self._level, self._still = level, still
        self._refills = 0  # of how many waves the draws have been told
        self._beats = self._script()
        self.beat = next(self._beats)
        self._now = 0.0

    def _script(self) -> Iterator[Beat]:
        level, move, still = self._level, self.move, self._still
        yield script.opening_beat(level, move, still)
        position = move.swapped
        for index in range(len(move.waves)):
            if index >= MOST_WAVES_SHOWN and not self.stepping:
                middle = (level.rows - 1) / 2, (level.cols - 1) / 2
                note = effects.notice(f"{len(move.waves) - index:,} more waves", middle)
                position = move.settled
                yield Beat(script.fade(level, self.beat.ends_at, position), position, (note,))
                break
            wave = move.waves[index]
            yield from script.wave_beats(level, position, wave, still, self.stepping)
            position = wave.after
        yield from script.closing_beats(level, position, move, still)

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
                if cue is Cue.WAVE_FOUND and self.stepping:
                    self.held, self._now = wave, beat.clip.seconds / beat.pace
            yield beat
            if self.held is not None:
                return

    def unshown_waves(self) -> Iterator[Wave]:
        """Those whose refill has not been shown."""
        return (self.move.waves[i] for i in range(self._refills, len(self.move.waves)))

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
