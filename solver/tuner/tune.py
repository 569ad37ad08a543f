"""Finds the objective counts or colour weights that meet a target at the level's own budget."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilewright.engine import classic
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.analysis.plays import require_objectives
from tilewright.solver.batch import DEFAULT_PLAYS, simulate
from tilewright.solver.batch.budget import confirm
from tilewright.solver.batch.stats import standard_error
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.tuner.dials import By, Dial, count_dial, counted_objectives, weight_dials
from tilewright.solver.tuner.search import Reading, nearest_notch
from tilewright.solver.watch import Watch

TOLERANCE = 0.05
_GOOD_ENOUGH = 0.02  # beyond this, and beyond sampling error, another dial is worth trying
_WORTH_A_CHANGE = 0.01
_LEAST_SCALE = 0.6
_SEARCH_SHARE = 0.7  # of the progress bar


@dataclass(frozen=True)
class Tuning:
    level: Level  # certified if the target was reached
    target: float
    reached: bool
    win_rate: float  # on seeds that the search did not use
    interval: tuple[float, float]
    changes: tuple[str, ...]


def require_tunable(level: Level) -> None:
    require_objectives(level)
    if is_scripted(level):
        raise ValueError(
            "the level is fully scripted, so it has no win rate to tune; prove it instead"
        )


def tune(
    level: Level,
    target: float,
    *,
    by: By = By.AUTO,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Tuning:
    """The nearest version that was found, whether or not it is within 5 points of the target."""
    require_tunable(level)
    if by is By.COUNTS and not counted_objectives(level):
        raise ValueError("no objective has a count to change; tune the colour weights instead")
    watch, bot = watch or Watch(), make_bot(bot)
    # On a few hundred plays, sampling error alone can be more than the tolerance.
    tolerance = max(TOLERANCE, 3 * standard_error(target, plays))
    for games, part in ((plays, watch.part(0, 0.8)), (2 * plays, watch.part(0.8, 1))):
        search = _Search(target, games, seed, bot, threads, part.part(0, _SEARCH_SHARE))
        tuned, miss = search.best_version(level, by)
        part = part.part(_SEARCH_SHARE, 1, "Confirming on fresh seeds")
        certificate = confirm(
            tuned, target, plays=games, seed=seed, bot=bot, threads=threads, watch=part
        )
        reached = abs(certificate.win_rate - target) <= tolerance
        # Where the search and the fresh seeds disagree, one was unlucky: try once more, on more.
        if reached or miss > tolerance:
            break
    return Tuning(
        replace(tuned, certificate=certificate) if reached else tuned,
        target,
        reached,
        certificate.win_rate,
        certificate.interval,
        tuple(_changes(level, tuned)),
    )


@dataclass
class _Search:
    target: float
    plays: int
    seed: int
    bot: Bot
    threads: int | None
    watch: Watch
    played: int = 0

    def best_version(self, level: Level, by: By) -> tuple[Level, float]:
        """With its miss. Each dial starts from the best so far, until that is good enough."""
        enough = max(_GOOD_ENOUGH, standard_error(self.target, self.plays))
        best, best_miss = level, math.inf

        def dials() -> Iterator[Dial]:
            counted = counted_objectives(level) if by is not By.WEIGHTS else []
            # Where something must also be cleared, easing the counts soon stops helping.
            held_back = by is By.AUTO and len(counted) < len(level.objectives)
            if counted:
                yield count_dial(best, counted, _LEAST_SCALE * held_back)
            if len(counted) > 1:  # one coarse count, as of cargo, leaves gaps
                finest = max(counted, key=lambda index: best.needed(best.objectives[index]))
                yield count_dial(best, [finest], _LEAST_SCALE)
            if by is not By.COUNTS:
                for index in range(len(weight_dials(level))):
                    yield weight_dials(best)[index]
            if counted and by is By.AUTO:
                yield count_dial(best, counted)

        for dial in dials():
            reading = self._nearest(dial)
            if (miss := abs(reading.rate - self.target)) < best_miss - _WORTH_A_CHANGE:
                best, best_miss = dial.turn(reading.notch), miss
            if best_miss <= enough:
                break
        return best, best_miss

    def _nearest(self, dial: Dial) -> Reading:
        def play(notch: int, first: int, plays: int) -> int:
            # The search's length is not known beforehand, so the bar slows as it fills.
            self.watch.report(self.played / (self.played + self.plays), "Trying versions")
            self.played += plays
            return simulate(
                dial.turn(notch),
                plays=plays,
                first=first,
                seed=self.seed,
                bot=self.bot,
                threads=self.threads,
                watch=self.watch.quiet(),
            ).wins

        return nearest_notch(play, dial.notches, dial.start, dial.stride, self.target, self.plays)


def _changes(before: Level, after: Level) -> Iterator[str]:
    for old, new in zip(before.objectives, after.objectives, strict=True):
        if old.count != new.count:
            yield f"{before.describe(old)}: {old.count:,} → {new.count:,}"
    if before.cores and after.cores and before.cores.total != after.cores.total:
        cargo = after.rulebook[classic.SUPPLIED].called(2)
        yield f"{cargo} supplied: {before.cores.total} → {after.cores.total}"
    for kind in after.kinds:
        name, weight = after.look(kind).name, after.refill.weight(kind)
        if kind not in before.kinds:
            yield f"{name}: a new kind, with weight {weight:g}"
        elif weight != before.refill.weight(kind):
            yield f"weight of {name}: {before.refill.weight(kind):g} → {weight:g}"
    old_spawns = before.flow.spawns
    if cells := [cell for cell, spawn in after.flow.spawns.items() if spawn != old_spawns[cell]]:
        yield f"weights of {wording.things_at('spawn point', cells)}: changed in proportion"


def summary(tuning: Tuning) -> str:
    """The result in a sentence."""
    rate = wording.rate(tuning.win_rate, tuning.interval)
    budget = wording.budget(tuning.level, tuning.level.budget)
    target = wording.percent(tuning.target)
    if not tuning.reached:
        return f"{target} is out of reach in {budget}; the bot wins the nearest version {rate}"
    state = "as tuned" if tuning.changes else "as it is"
    return f"bot win rate {rate} in {budget} {state}, on fresh seeds; the target is {target}"
