"""What is known about the level in front, as one value that the panels show."""

from dataclasses import dataclass

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver.batch.results import Curve, budget_for
from tilewright.solver.certificates import Standing, standing
from tilewright.solver.checks.prover import Proof, Route
from tilewright.solver.rating import Rating
from tilewright.solver.shippable import length_fault

_LEEWAY = 0.02  # whole moves seldom land on a target exactly
_CERTIFIED_LEEWAY = 0.06
_TELLING = 0.1  # an interval wider than this holds the target too easily


@dataclass(frozen=True)
class Rate:
    """A bot's win rate within the level's budget."""

    value: float
    interval: tuple[float, float]
    wins: tuple[bool, ...]  # play by play
    curve: Curve
    suggested: int | None  # the budget closest to the target
    out_of_reach: bool
    final: bool
    expired: float = 0.0  # the share of plays that a countdown ends, however many moves they get


@dataclass(frozen=True)
class Change:
    """Since the last edit."""

    before: float
    is_noise: bool


@dataclass(frozen=True)
class Reading:
    """Whatever it holds was measured on `level`, or on one that plays alike."""

    level: Level
    target: float
    bot: BotSpec
    rate: Rate | None = None
    change: Change | None = None
    proof: Proof | None = None
    hindrance: str = ""  # why nothing can be measured
    boosters: tuple[str, ...] = ()  # a second measurement starts with these
    boosted: float | str | None = None  # its win rate, or why it has none
    rating: Rating | None = None  # the crowd's, whichever bot gives the rate
    hold: range | None = None  # the budgets that its lock or its pack allows
    flagged: bool = False  # by the verdict, whichever bot gives the rate

    @property
    def solution(self) -> Route | None:
        return self.proof.routes[0] if self.proof and self.proof.routes else None

    @property
    def suggestion(self) -> int | None:
        """A budget to ship that is closer to the target, or that of a puzzle's shortest route."""
        if self.level.budget_locked:
            return None
        if self.proof and (fewest := self.proof.fewest_moves):
            # Where the rules look at the budget, the route need not win with another.
            spare = self.level.moves_in(self.level.budget) > fewest
            spare &= not self.level.wins_by_budget
            return budget_for(self.level, fewest) if spare else None
        if self.rate is None or self._is_balanced(self.rate):
            return None
        budget = self.rate.suggested
        if budget is None or budget == self.level.budget or length_fault(self.level, budget):
            return None
        return budget if self.hold is None or budget in self.hold else None

    @property
    def reason_to_tune(self) -> str:
        """Why the level must change rather than its budget, if it must."""
        level, rate = self.level, self.rate
        if rate is None or self.suggestion is not None:
            return ""
        missed = rate.out_of_reach or not (self._is_balanced(rate) or self._is_near(rate, _LEEWAY))
        if level.budget_locked:
            return "Its budget is locked." if missed else ""
        if rate.out_of_reach:
            return "No budget meets its target."
        needed = rate.suggested if missed else level.budget
        if missed and self.hold and needed is not None and needed not in self.hold:
            return "No budget in its range meets its target."
        # Until the search ends, it is not known whether a better budget will turn up.
        fault = rate.suggested is not None and length_fault(level, needed)
        return f"The level is too {fault} for its target." if fault else ""

    @property
    def capped(self) -> bool:
        """Whether countdowns alone keep the target out of reach."""
        rate = self.rate
        return rate is not None and rate.out_of_reach and 1 - rate.expired < self.target

    @property
    def verdict(self) -> tuple[str, str]:
        """The rate against the target in a word or two, and the theme's colour for that."""
        rate = self.rate
        if rate is None:
            return "", "accent"
        if self.capped:
            return "Capped", "error"
        if rate.out_of_reach:
            return "Out of reach", "error"
        if self._is_balanced(rate):
            return "Balanced", "good"
        if not self._is_near(rate, _LEEWAY):
            return "Too hard" if rate.value < self.target else "Too easy", "warning"
        telling = rate.final or rate.interval[1] - rate.interval[0] < _TELLING
        return ("On target", "good") if telling else ("", "accent")

    def _is_balanced(self, rate: Rate) -> bool:
        """A fresh certificate is not second-guessed, unless it rested on too few plays."""
        fresh = standing(self.level, self.target, self.bot) is Standing.FRESH
        closest = rate.suggested == self.level.budget
        return fresh and not self.flagged and (closest or self._is_near(rate, _CERTIFIED_LEEWAY))

    def _is_near(self, rate: Rate, leeway: float) -> bool:
        low, high = rate.interval
        return low - leeway <= self.target <= high + leeway
