"""Every level shipped, so an error or a level that is never won points at a fault of ours."""

from collections.abc import Iterator

from benchmarks.commercial.game import Game
from benchmarks.figure import Figure
from tilewright import solver
from tilewright.engine.game import UnplayableLevel
from tilewright.engine.level import Level
from tilewright.solver import checks, warmup, wording

PLAYS, BUDGETS = 20, 3


def check(game: Game) -> Iterator[Figure | str]:
    warmup.load()
    # The plays of a check only ever give warnings.
    errors = {number: checks.check(level, plays=0).errors for number, level in game.levels()}
    share = 100 * sum(map(bool, errors.values())) / len(errors)
    yield Figure(f"of {len(errors):,} whole levels, with an error", share, "%", at_most=1)
    yield from (f"{n}: [{it.code}] {it.cause}" for n, found in errors.items() for it in found)


def win(game: Game) -> Iterator[Figure | str]:
    warmup.load()
    failures = {number: _never_won(level) for number, level in game.levels()}
    share = 100 * sum(not failure for failure in failures.values()) / len(failures)
    name = f"of {len(failures):,} whole levels, won in {PLAYS} plays at {BUDGETS}x the budget"
    yield Figure(name, share, "%", at_least=90)
    yield from (f"{number}: {failure}" for number, failure in failures.items() if failure)


def _never_won(level: Level) -> str | None:
    """How its plays ended, unless one was a win. Most levels need only the first."""
    budget = BUDGETS * level.budget
    try:
        if solver.simulate(level, plays=1, budget=budget).wins:
            return None
        played = solver.simulate(level, plays=PLAYS, budget=budget)
    except UnplayableLevel as error:
        return str(error)
    ends = ", ".join(f"{count} {outcome}" for outcome, count in played.outcomes.items() if count)
    return None if played.wins else f"{wording.objectives(level)}: {ends}"
