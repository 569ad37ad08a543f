"""A playtest's moves, with a cursor that can go back and forth among them. No Qt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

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
    recorded: Move | None

    @cached_property
    def move(self) -> Move:
        # Recorded only when looked at, so that a long route loads at the resolver's speed.
        return self.recorded or self.before.copy().play(self.swap)


class _Extra(NamedTuple):
    cursor: int
    amount: int  # of moves, or of seconds


class Timeline:
    """Playing from the middle replaces the moves ahead, unless it repeats the next of them.

    The clock is the caller's: `spend` puts real time on it, and a paced move takes the level's
    seconds_per_move, as a bot's does. Extra moves stay taken until an earlier move is replaced.
    """

    def __init__(self, level: Level, seed: int, mode: Mode = Mode.CAMPAIGN) -> None:
        self.level, self.seed, self.mode = level, seed, mode
        self._start = engine.Game(level, seed, mode, live_clock=True)
        self._limit = time_limit(level, mode)
        self._steps: list[_Step] = []
        self._extra: _Extra | None = None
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
        return max(0.0, float(self._limit + self.game.gained + self.game.extra - self._seconds))

    @cached_property
    def steps_played(self) -> int:
        """How many of the tutorial's steps a game comes to."""
        game = self._start.copy()
        while game.step is not None:
            game.advance(game.step.action)
        return game.moves_played

    @property
    def can_extend(self) -> bool:
        return not self.game.extra and self.game.can_extend

    @property
    def just_extended(self) -> bool:
        return bool(self.game.extra and self._extra and self._extra.cursor == self.cursor)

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
        self._seconds = step.seconds if step else Fraction(0)
        if self._extra is not None and self._extra.cursor == self.cursor:
            if self._limit is not None:
                self._seconds = max(self._seconds, Fraction(self._limit + self.game.gained))
                self.game.time_up()
            if self.game.can_extend:
                self.game.extend(self._extra.amount)
        self.spend(0)

    def seek_step(self, index: int) -> None:
        """Go to one of the tutorial's steps, or as near as its earlier ones lead."""
        self.seek(0)
        while self.cursor < index and (step := self.game.step) is not None:
            if self.next_swap == step.action:
                self.seek(self.cursor + 1)
            else:
                self._advance(step.action, paced=True)

    def extend(self, amount: int) -> None:
        """Go on from a loss with more moves, or seconds."""
        del self._steps[self.cursor :]
        self._extra = _Extra(self.cursor, amount)
        self.seek(self.cursor)

    def spend(self, seconds: float | Fraction) -> None:
        self._seconds += Fraction(seconds)
        if self.seconds_left == 0 and not self.over:
            self.game.time_up()

    def play(self, swap: Swap, *, paced: bool = True) -> Move:
        after = self.game.copy()
        if not (move := after.play(swap)).accepted:
            return move
        self._take(swap, after, paced, move)
        return self._steps[self.cursor - 1].move

    def forward(self) -> Move:
        """Make the next move again, at the time at which it was first made."""
        move = self._steps[self.cursor].move
        self.seek(self.cursor + 1)
        return move

    def load(
        self, route: Iterable[Swap], times: Iterable[float] = (), extra: int = 0
    ) -> list[Swap]:
        """Play a route, and return its rejected swaps.

        `times` has the clock at each swap, and may add where it stood in the end. Without them
        the moves are paced. `extra` moves, or seconds, are taken where the budget runs out.
        """
        clock = iter(times)
        rejected = []
        for swap in route:
            made_at = next(clock, None)
            self._pass_to(self._seconds if made_at is None else Fraction(made_at), extra)
            if not self._advance(swap, paced=made_at is None):
                rejected.append(swap)
        if self._steps and (ended_at := next(clock, None)) is not None:
            self._steps[-1] = replace(self._steps[-1], seconds=Fraction(ended_at))
            self.seek(len(self))
        self._pass_to(self._seconds, extra)
        return rejected

    def _pass_to(self, seconds: Fraction, extra: int) -> None:
        late = self._limit is not None and seconds > self._limit + self.game.gained
        if extra and not self.game.extra and (late or self.game.can_extend):
            self.extend(extra)
        self._seconds = seconds

    def under(self, level: Level) -> "Timeline":
        """The same swaps on an edited level, as far as they are still legal."""
        other = Timeline(level, self.seed, self.mode)
        other._extra = self._extra if level.budget == self.level.budget else None
        other.seek(0)
        for step in self._steps:
            other._seconds = step.seconds
            if not other._advance(step.swap, paced=False):
                other._drop_ahead()
                break
        return other

    def _advance(self, swap: Swap, paced: bool) -> bool:
        if accepted := (after := self.game.copy()).advance(swap):
            self._take(swap, after, paced)
        return accepted

    def _take(
        self, swap: Swap, after: "engine.Game", paced: bool, move: Move | None = None
    ) -> None:
        before = self.game
        swap = before.step.action if before.step else swap
        pace = Fraction(str(self.level.rules.seconds_per_move)) if paced else 0
        if self._limit is not None or not self._repeats(swap, after):
            if self.next_swap is not None:
                self._drop_ahead()
            self._steps.append(_Step(before, swap, after, self._seconds + pace, move))
        self.seek(self.cursor + 1)

    def _drop_ahead(self) -> None:
        del self._steps[self.cursor :]
        if self._extra is not None and self._extra.cursor > self.cursor:
            self._extra = None

    def _repeats(self, swap: Swap, after: "engine.Game") -> bool:
        """Whether it is the next move. Dragged the other way, a pair goes off elsewhere."""
        ahead = self.next_swap
        if ahead is None or ahead.ordered() != swap.ordered():
            return False
        return ahead == swap or self._steps[self.cursor].after.position == after.position
