"""A player's run: a game with no undo, on disk before any of its luck is seen. No Qt."""

from dataclasses import replace

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.ui.scoreboard.terms import time_limit
from tilewright.engine import Outcome, Swap
from tilewright.engine.events import Move
from tilewright.engine.mode import extra_budget
from tilewright.levels.attempts import Attempt
from tilewright.levels.saves import Saves


class Run:
    """Goes on from an attempt, new or saved. Raises ValueError if its moves do not replay."""

    def __init__(self, attempt: Attempt, saves: Saves) -> None:
        self.attempt = attempt
        self._start_limit = time_limit(attempt.level, attempt.mode)
        self._saves = saves
        self.over = False
        self.offer = 0  # the moves, or seconds, with which it could go on from its loss
        self.game = game = engine.Game(attempt.level, attempt.seed, attempt.mode, live_clock=True)
        scored = (
            attempt.route or attempt.score
        )  # a new attempt has yet to learn its opening's score
        if not all(map(self._replay, attempt.route)) or (
            scored and game.position.score != attempt.score
        ):
            raise ValueError("its swaps do not lead to its score")
        self._take_again()
        self.save()

    def _replay(self, swap: Swap) -> bool:
        self._take_again()
        return self.game.advance(swap)

    def _take_again(self) -> None:
        """Extra seconds need no replaying: they are only more on the clock."""
        if self.attempt.extra_moves and not self.game.extra and self.game.can_extend:
            self.game.extend(self.attempt.extra_moves)

    @property
    def limit(self) -> int | None:
        """In seconds, with those that elements have given and any extra ones."""
        added = self.game.gained + self.attempt.extra_moves
        return self._start_limit and self._start_limit + added

    @property
    def seconds_left(self) -> float | None:
        return None if self.limit is None else max(0.0, self.limit - self.attempt.seconds)

    def play(self, swap: Swap) -> Move:
        """The whole move settles and is saved here; its animation is only a retelling.

        So quitting in the middle of a cascade resumes after it, with the luck that it had.
        """
        paced, move = self._clock_stands, self.game.play(swap)
        if move.accepted:
            old = self.attempt
            times = (*old.times, round(old.seconds, 2))
            self.attempt = replace(old, route=(*old.route, swap), times=times)
            if paced:
                self._spend(float(old.level.pace))
            self.save()
        return move

    @property
    def _clock_stands(self) -> bool:
        """Reading a caption costs no time. Its step takes as long as a bot's move."""
        return self.limit is not None and self.game.step is not None

    def spend(self, seconds: float) -> None:
        """Put time on the clock. Where that ends the game, the move under way has settled."""
        if not (self.over or self._clock_stands):
            self._spend(seconds)

    def _spend(self, seconds: float) -> None:
        spent = self.attempt.seconds + seconds
        self.attempt = replace(self.attempt, seconds=min(spent, self.limit or spent))
        if self.seconds_left == 0:
            self.game.time_up()
            self.save()

    def take_offer(self) -> bool:
        """Says whether the board had to be reshuffled."""
        reshuffled = self.game.extend(self.offer)
        self.attempt = replace(self.attempt, extra_moves=self.offer)
        self.over, self.offer = False, 0
        self.save()
        return reshuffled

    def decline_offer(self) -> None:
        if self.offer:
            self.offer = 0
            self._saves.finish(self.attempt)

    def count_hint(self) -> None:
        self.attempt = replace(self.attempt, hints=self.attempt.hints + 1)

    def give_up(self) -> None:
        if not self.over:
            self.over = True
            self._saves.finish(self.attempt)

    def save(self) -> None:
        if self.over:
            return
        position, outcome = self.game.position, self.game.outcome
        met = position.remaining.count(0)
        self.attempt = replace(self.attempt, outcome=outcome, score=position.score, met=met)
        self.over = outcome is not Outcome.PLAYING
        if self.over and not self.attempt.extra_moves and self.game.can_extend:
            self.offer = extra_budget(self.attempt.level) * self._saves.settings().extra_moves
        self._saves.save_run(self.attempt, may_go_on=self.offer > 0)
