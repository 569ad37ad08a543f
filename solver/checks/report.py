"""All the checks together."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilewright import engine
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.checks import (
    cargo,
    dispensers,
    elements,
    flow,
    objectives,
    opening,
    origin,
    pictures,
    played,
    shape,
)
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.checks.reach import Reach
from tilewright.solver.checks.tutorial import tutorial_errors
from tilewright.solver.watch import Watch

PLAYS = 200

_OF_THE_OPENING = (opening.standing_runs, opening.colour_mix)
_OF_THE_REACH = (
    objectives.objectives,
    dispensers.dispensers,
    cargo.cargo,
    elements.countdowns,
    elements.beyond_reach,
    elements.weakened,
    shape.cells,
    flow.spawn_points,
    flow.conveyors,
    flow.exits,
)


@dataclass(frozen=True)
class Report:
    problems: tuple[Problem, ...]  # errors first
    legal_swaps: tuple[Swap, ...] = ()  # of the opening, before any reshuffle
    trial: played.Trial | None = None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity is Severity.ERROR]


def static_problems(level: Level) -> list[Problem]:
    """What can be told without playing, and so without the compiled rules. Errors come first."""
    found = list(flow.faults(level))
    if level.rules.opening == "painted":  # or it is played before the first move
        found += [problem for look in _OF_THE_OPENING for problem in look(level)]
    if not level.routes.faults:  # or it is not known where pieces go
        reach = Reach(level)
        found += [problem for look in _OF_THE_REACH for problem in look(level, reach)]
    return _ordered([*found, *pictures.pictures(level), *origin.losses(level)])


def static_errors(level: Level) -> list[Problem]:
    return [problem for problem in static_problems(level) if problem.severity is Severity.ERROR]


def errors_at_any_budget(level: Level) -> list[Problem]:
    """Those that more moves would not mend, and that make it pointless to look for a budget."""
    return [each for each in static_errors(level) if each.code != dispensers.TOO_SLOW]


def check(level: Level, *, plays: int = PLAYS, watch: Watch | None = None) -> Report:
    """Every check. `plays` random games show how the board behaves; 0 leaves that out."""
    return with_plays(level, static_problems(level), plays, watch or Watch())


def with_plays(level: Level, static: Iterable[Problem], plays: int, watch: Watch) -> Report:
    """The checks that need the compiled rules, added to the `static_problems`."""
    found = list(static)
    if level.routes.faults or any(problem.code == opening.STANDING_RUN for problem in found):
        return Report(tuple(found))
    game, trial = engine.Game(level), None
    found += [*played.opening(game), *tutorial_errors(level)]
    if game.outcome is Outcome.PLAYING:
        found += played.route(game.copy())
        if plays and is_scripted(level):
            found += played.puzzle(level, watch)
        elif plays:
            trial = played.trial(level, plays, watch)
            found += played.behaviour(level, trial)
    return Report(tuple(_ordered(found)), tuple(game.dealt_swaps), trial)


def _ordered(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda each: each.severity is not Severity.ERROR)
