"""From one draft to a certified level: size its counts, choose its budget, tune and check it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilewright.engine.kinds import set_kinds
from tilewright.engine.level import Goal, Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.plays import ended, play_rows, suggest_stars
from tilewright.solver.batch.results import Simulation
from tilewright.solver.batch.sweep import Sweep
from tilewright.solver.bots.boards import Rows
from tilewright.solver.bots.bot import Bot
from tilewright.solver.checks import Problem, Severity, check, static_problems
from tilewright.solver.generator.recipe import FEWEST_KINDS
from tilewright.solver.tuner.dials import By, counted_objectives, spare_kinds, with_counts
from tilewright.solver.tuner.needs import is_made, most_of, wanted_kinds
from tilewright.solver.tuner.tune import tune
from tilewright.solver.watch import Watch

_ROUGH_PLAYS, _STAR_PLAYS = 48, 120
_SIZINGS = 4
_MOST_KINDS = 6  # that sizing goes up to
_OFF_TARGET = 0.03  # on the fresh seeds, which leaves room for their own sampling error
_NEAR = 0.01


class Rejected(Exception):
    """Why a draft was dropped, to follow the words "most drafts"."""


class TooQuick(Rejected):
    """It is won in less than the lowest budget."""


@dataclass(frozen=True)
class Finisher:
    target: float
    budgets: tuple[int, int]
    may_change_kinds: bool
    plays: int
    seed: int
    bot: Bot
    threads: int | None
    excused: frozenset[str] = frozenset()  # the codes of warnings that a draft may have

    def finish(self, draft: Level, watch: Watch) -> Level:
        """Raises Rejected. The cheap reasons to do so come first."""
        quiet = watch.quiet()
        self._require_none(static_problems(draft))
        level = self._sized(self._paced(draft, quiet), quiet)
        self._require_none(check(level, watch=quiet).problems)
        if all(level.objectives[index].measure is Goal.DELIVER for index in _scaled(level)):
            level = self._just_too_hard(level, quiet)
        tuning = tune(
            level,
            self.target,
            by=By.NUMBERS,
            plays=self.plays,
            seed=self.seed,
            bot=self.bot,
            threads=self.threads,
            watch=watch.part(0.1, 0.9),
        )
        allowed = max(_OFF_TARGET, (tuning.interval[1] - tuning.interval[0]) / 2)
        if not tuning.reached or abs(tuning.win_rate - self.target) > allowed:
            raise Rejected("could not be tuned to the target; widen the range of moves")
        level = tuning.level
        self._require_none(check(level, watch=quiet).problems)
        return replace(level, stars=suggest_stars(self._rows(level, _STAR_PLAYS, quiet)))

    def _require_none(self, problems: Sequence[Problem]) -> None:
        for problem in problems:
            if problem.severity is Severity.ERROR or problem.code not in self.excused:
                raise Rejected(f"failed the check {problem.code!r}")

    def _paced(self, level: Level, watch: Watch) -> Level:
        """With counts that each take about the whole budget, so that every objective matters."""
        scaled = _scaled(level)
        if not scaled:
            return level
        doubled = with_counts(level, {i: 2 * level.needed(level.objectives[i]) for i in scaled})
        progress = self._rows(doubled, _ROUGH_PLAYS, watch)["progress"].mean(axis=0)
        return _recounted(level, {index: 0.85 * progress[index] for index in scaled})

    def _sized(self, level: Level, watch: Watch) -> Level:
        """With a budget in the range that comes near the target."""
        low, high = self.budgets
        for attempt in range(_SIZINGS):
            needed = self._needed(level, watch)
            if low <= needed <= high:
                return level.with_budget(round(needed))
            scaled = _scaled(level)
            if scaled and (attempt != 1 or needed < low or not self.may_change_kinds):
                factor = level.budget / needed
                counts = {i: factor * level.needed(level.objectives[i]) for i in scaled}
                level = _recounted(level, counts)
            elif (other := self._with_other_kinds(level, more=needed < low)) is not None:
                level = other
            else:
                break
        if needed < low:
            raise TooQuick(f"needed fewer {level.unit} than {low}")
        raise Rejected(f"needed more {level.unit} than {high}")

    def _just_too_hard(self, level: Level, watch: Watch) -> Level:
        """For a level with no fine count to tune.

        From there, one kind a little rarer finishes the job. From the easy side it would take a
        stray extra kind.
        """
        longest = level.with_budget(self.budgets[1])
        if level.wins_by_budget:
            curve = self._swept(level, self.plays, watch).curve
        else:
            curve = Simulation.of_rows(longest, self._rows(longest, self.plays, watch)).curve
        rates = zip(curve.budgets, curve.rates, strict=True)
        hard = [min(b, longest.budget) for b, rate in rates if rate <= self.target + _NEAR]
        return level.with_budget(max([self.budgets[0], *hard]))

    def _needed(self, level: Level, watch: Watch) -> float:
        """Roughly the budget that gives the target."""
        longest = 2 * self.budgets[1]
        if level.wins_by_budget:
            plays = min(_ROUGH_PLAYS, self.plays)
            found = self._swept(level, plays, watch).closest(self.target, plays)
            return min(found or longest, longest)
        rows = self._rows(level.with_budget(longest), _ROUGH_PLAYS, watch)
        a_move = longest / level.moves_in(longest)
        budgets = np.where(ended(rows, Outcome.WON), rows["moves"] * a_move, longest)
        return float(np.quantile(budgets, self.target))

    def _with_other_kinds(self, level: Level, *, more: bool) -> Level | None:
        """With one kind more, which slows everything down, or one fewer."""
        unwanted = [kind for kind in level.kinds if kind not in wanted_kinds(level)]
        if self.may_change_kinds and more and len(level.kinds) < _MOST_KINDS:
            return replace(level, kinds=level.kinds + spare_kinds(level.kinds)[0])
        if self.may_change_kinds and not more and unwanted and len(level.kinds) > FEWEST_KINDS + 1:
            return set_kinds(level, level.kinds.replace(unwanted[-1], ""))
        return None

    def _swept(self, level: Level, plays: int, watch: Watch) -> Sweep:
        return Sweep(level, self.bot, self.seed, self.threads).searched(self.target, plays, watch)

    def _rows(self, level: Level, plays: int, watch: Watch) -> Rows:
        # The seeds after the first `self.plays` are the certificate's alone.
        return play_rows(level, min(plays, self.plays), self.seed, self.bot, self.threads, watch)


def _scaled(level: Level) -> list[int]:
    """The objectives whose count can go as high as is wanted."""
    return [
        index
        for index in counted_objectives(level)
        if most_of(level, one := level.objectives[index]) is None
        # What only spreads can be wiped out.
        and (one.measure not in (Goal.DESTROY, Goal.LAYERS) or is_made(level, one.subject))
    ]


def _recounted(level: Level, counts: dict[int, float]) -> Level:
    digits = {index: -2 if level.objectives[index].type is Goal.SCORE else 0 for index in counts}
    whole = {i: max(10 ** -digits[i], int(round(count, digits[i]))) for i, count in counts.items()}
    return with_counts(level, whole)
