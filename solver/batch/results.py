"""What a batch of plays measured."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.batch.stats import wilson

if TYPE_CHECKING:
    from tilewright.solver.bots.boards import Rows

OPEN_ENDED_MOVES = 2_000  # where Endless and Relaxed are cut off, as still playing
MOST_MOVES = 200  # as far as a search for a budget looks


@dataclass(frozen=True)
class Curve:
    """The win rate by budget.

    No bot looks at the moves left, so one set of plays gives every budget. Where the rules look,
    it holds only the budgets that were played, and need not rise.
    """

    plays: int
    budgets: tuple[int, ...]  # rising, in the level's unit
    wins: tuple[int, ...]
    played: tuple[int, ...] = ()  # at each budget, if some had fewer than `plays`

    @property
    def _tallies(self) -> list[tuple[int, int]]:
        return list(zip(self.wins, self.played or [self.plays] * len(self.wins), strict=True))

    @property
    def rates(self) -> tuple[float, ...]:
        return tuple(wins / max(1, plays) for wins, plays in self._tallies)

    def band(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The lower and the upper ends of the 95% intervals."""
        ends = [wilson(*each) for each in self._tallies]
        return tuple(low for low, _ in ends), tuple(high for _, high in ends)

    def rate_at(self, budget: int) -> float:
        """The rate at the next budget that was played, or past the last, at that one."""
        return self.rates[min(bisect_left(self.budgets, budget), len(self.budgets) - 1)]

    def closest(self, target: float) -> int:
        """The smallest budget whose rate is closest to the target, of those that ever win."""
        misses = [
            (abs(wins - target * plays) * (self.plays / plays), budget)
            for budget, (wins, plays) in zip(self.budgets, self._tallies, strict=True)
            if wins
        ]
        return min(misses)[1] if misses else self.budgets[0]


def longest_play(level: Level) -> int:
    """In moves. A game that elements keep giving moves to is cut off, as still playing."""
    return level.moves_in(level.budget) + OPEN_ENDED_MOVES * level.has_gifts


def without_gifts(level: Level) -> Level:
    """With elements that give no moves or seconds."""
    if not level.has_gifts:
        return level
    idle = (replace(each, gives=0) for each in level.rulebook if each.gives)
    return replace(level, rulebook=level.rulebook.with_elements(*idle))


def in_moves(level: Level, moves: int) -> Level:
    """With a budget in moves. A timed level gains no end bonus, and gives no seconds as moves."""
    if level.timed:
        level = without_gifts(level)
    if level.timed and level.rulebook.bonus:
        level = replace(level, rulebook=replace(level.rulebook, bonus=None))
    return replace(level, moves=moves, seconds=None)


def budget_for(level: Level, moves: int) -> int:
    """The largest budget that gives a bot no more than this many moves, and at least 1."""
    per_move = Fraction(str(level.rules.seconds_per_move)) if level.timed else 1
    return max(1, int(moves * per_move))


@dataclass(frozen=True)
class Simulation:
    """Totals over a number of plays by one bot. Two of them add up with +."""

    level: Level = field(repr=False)  # with the budget that was played
    outcomes: Mapping[Outcome, int] = field(default_factory=dict)
    wins_by_move: Mapping[int, int] = field(default_factory=dict, repr=False)
    total_score: int = 0
    moves_played: int = 0
    tiles_cleared: int = 0
    reshuffles: int = 0
    resolved_moves: int = 0  # imagined ones too
    seconds: float = field(default=0.0, compare=False)

    @classmethod
    def of_rows(cls, level: Level, rows: "Rows") -> "Simulation":
        outcomes = list(Outcome)
        won = rows["outcome"] == outcomes.index(Outcome.WON)
        return cls(
            level,
            {outcomes[each]: plays for each, plays in Counter(rows["outcome"].tolist()).items()},
            Counter(rows["moves"][won].tolist()),
            *(
                int(rows[name].sum())
                for name in ("score", "moves", "tiles", "reshuffles", "resolved")
            ),
        )

    def __add__(self, other: "Simulation") -> "Simulation":
        outcomes = Counter(self.outcomes) + Counter(other.outcomes)
        return Simulation(
            min(self.level, other.level, key=lambda level: level.budget),
            {outcome: outcomes[outcome] for outcome in Outcome if outcomes[outcome]},
            Counter(self.wins_by_move) + Counter(other.wins_by_move),
            self.total_score + other.total_score,
            self.moves_played + other.moves_played,
            self.tiles_cleared + other.tiles_cleared,
            self.reshuffles + other.reshuffles,
            self.resolved_moves + other.resolved_moves,
            self.seconds + other.seconds,
        )

    @property
    def plays(self) -> int:
        return sum(self.outcomes.values())

    @property
    def wins(self) -> int:
        return self.outcomes.get(Outcome.WON, 0)

    @property
    def win_rate(self) -> float:
        return self.wins / max(1, self.plays)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.plays)

    @property
    def mean_score(self) -> float:
        return self.total_score / max(1, self.plays)

    @cached_property
    def curve(self) -> Curve:
        """Up to the budget that was played; or where the rules look at that, there alone."""
        level = self.level
        if level.wins_by_budget:
            return Curve(self.plays, (level.budget,), (self.wins,))
        most = level.moves_in(level.budget)
        wins = list(accumulate(self.wins_by_move.get(move, 0) for move in range(most + 1)))
        budgets = sorted({budget_for(level, moves) for moves in range(1, most + 1)})
        at = (wins[min(most, level.moves_in(budget))] for budget in budgets)
        return Curve(self.plays, tuple(budgets), tuple(at))
