"""A playtest's moves, with a cursor that can go back and forth among them. No Qt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.ui.scoreboard.draws import draws
from tilewright.editor.ui.scoreboard.terms import time_limit
from tilewright.engine import Cell, Level, Outcome, Swap
from tilewright.engine.events import Move, Opening, Wave
from tilewright.engine.mode import Mode
from tilewright.resources.art.lanes import lanes


@dataclass(frozen=True)
class _Step:
    before: "engine.Game"
    swap: Swap
    after: "engine.Game"
    seconds: Fraction  # on the clock once the move is made

    @cached_property
    def move(self) -> Move:
        # Recorded only when looked at, so that a long route loads at the resolver's speed.
        return self.before.copy().play(self.swap)


class Timeline:
    """Playing from the middle replaces the moves ahead, unless it repeats the next of them.

    The clock is the caller's: `spend` puts real time on it, and a paced move takes the level's
    seconds_per_move, as a bot's does.
    """

    def __init__(self, level: Level, seed: int, mode: Mode = Mode.CAMPAIGN) -> None:
        self.level, self.seed, self.mode = level, seed, mode
        self._start = engine.Game(level, seed, mode, live_clock=True)
        self._limit = time_limit(level, mode)
        self._steps: list[_Step] = []
        self.seek(0)

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def route(self) -> tuple[Swap, ...]:
        """Every swap, those ahead of the cursor too."""
        return tuple(step.swap for step in self._steps)

    @property
    def played(self) -> tuple[Swap, ...]:
        return self.route[: self.cursor]

    @property
    def next_swap(self) -> Swap | None:
        return self._steps[self.cursor].swap if self.cursor < len(self) else None

    @property
    def last_move(self) -> Move | None:
        return self._steps[self.cursor - 1].move if self.cursor else None

    @property
    def opening(self) -> Opening | None:
        """How the level settled before the first move, if anything happened."""
        opening = self._start.opening
        return opening if opening is not None and len(opening.waves) else None

    @property
    def spent_at(self) -> Cell | None:
        """The spawn point whose queue ran out, if that ended the game."""
        spent = self.game.spent_queue
        return None if spent is None else spent.spawn or self.level.routes.tops[spent.column]

    @property
    def over(self) -> bool:
        return self.game.outcome is not Outcome.PLAYING

    @property
    def seconds_left(self) -> float | None:
        if self._limit is None:
            return None
        return max(0.0, float(self._limit + self.game.gained - self._seconds))

    def moves(self) -> Iterator[Move]:
        """The moves up to the cursor."""
        return (step.move for step in self._steps[: self.cursor])

    def waves(self, moves: int) -> Iterator[Wave]:
        """Those of the opening and of the first so many moves."""
        yield from self.opening.waves if self.opening else ()
        for step in self._steps[:moves]:
            yield from step.move.waves

    def drawn(self, moves: int) -> Counter[Cell]:
        """How much of each queue the opening and the first so many moves used up."""
        drawn: Counter[Cell] = Counter()
        queued, waves = lanes(self.level), self.waves(moves)
        while any(drawn[it.spawn] < len(it.queue) for it in queued) and (wave := next(waves, None)):
            drawn += draws(self.level, [wave])
        return drawn

    def seek(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self)))
        step = self._steps[self.cursor - 1] if self.cursor else None
        self.game = (step.after if step else self._start).copy()
        self._seconds = Fraction(0)
        self.spend(step.seconds if step else 0)

    def spend(self, seconds: float | Fraction) -> None:
        self._seconds += Fraction(seconds)
        if self.seconds_left == 0 and not self.over:
            self.game.time_up()

    def play(self, swap: Swap, *, paced: bool = True) -> Move:
        if not self._advance(swap, paced):
            return self.game.copy().play(swap)
        return self._steps[self.cursor - 1].move

    def forward(self) -> Move:
        """Make the next move again, at the time at which it was first made."""
        move = self._steps[self.cursor].move
        self.seek(self.cursor + 1)
        return move

    def load(self, route: Iterable[Swap], times: Iterable[float] = ()) -> list[Swap]:
        """Play a route, and return its rejected swaps.

        `times` has the clock at each swap, and may add where it stood in the end. Without them
        the moves are paced.
        """
        clock = iter(times)
        rejected = []
        for swap in route:
            made_at = next(clock, None)
            if made_at is not None:
                self._seconds = Fraction(made_at)
            if not self._advance(swap, paced=made_at is None):
                rejected.append(swap)
        if self._steps and (ended_at := next(clock, None)) is not None:
            self._steps[-1] = replace(self._steps[-1], seconds=Fraction(ended_at))
            self.seek(len(self))
        return rejected

    def under(self, level: Level) -> "Timeline":
        """The same swaps on an edited level, as far as they are still legal."""
        other = Timeline(level, self.seed, self.mode)
        for step in self._steps:
            other._seconds = step.seconds
            if not other._advance(step.swap, paced=False):
                break
        return other

    def _advance(self, swap: Swap, paced: bool) -> bool:
        before, after = self.game, self.game.copy()
        if not after.advance(swap):
            return False
        pace = Fraction(str(self.level.rules.seconds_per_move)) if paced else 0
        if self._limit is not None or not self._repeats(swap, after):
            self._steps[self.cursor :] = [_Step(before, swap, after, self._seconds + pace)]
        self.seek(self.cursor + 1)
        return True

    def _repeats(self, swap: Swap, after: "engine.Game") -> bool:
        """Whether it is the next move. Dragged the other way, a pair goes off elsewhere."""
        ahead = self.next_swap
        if ahead is None or ahead.ordered() != swap.ordered():
            return False
        return ahead == swap or self._steps[self.cursor].after.position == after.position
