"""Checks that the level holds, or can bring, what its objectives ask for."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.level import CLEARING_GOALS, DEALT, Goal, Level, Objective
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.reach import Reach
from tilewright.solver.wording import counted


def objectives(level: Level, reach: Reach) -> Iterator[Problem]:
    if not level.objectives:
        yield Problem(
            Severity.WARNING,
            "no_objectives",
            "The level has no objectives, so it is never won.",
            "Add an objective.",
        )
    for objective in level.objectives:
        if objective.type in CLEARING_GOALS:
            yield from _clearing(level, objective)
        elif level.needed(objective) == 0:
            continue
        elif objective.kind is not None:
            yield from _collect(level, objective.kind, level.needed(objective), reach)
        elif objective.type is Goal.CHARGES and not reach.earns_charges:
            allowed = level.rules.charges
            why = "the board has no room for a shape of four" if allowed else "they are turned off"
            yield Problem(
                Severity.ERROR,
                "no_charges",
                f"An objective asks for charges, but {why}.",
                f"{'Open up the board' if allowed else 'Turn them on'}, or remove the objective.",
            )


def _collect(level: Level, kind: str, needed: int, reach: Reach) -> Iterator[Problem]:
    weighted = level.refill.weight(kind) > 0
    if weighted and level.refill.then == "random":
        return
    cells = tuple(level.cells(kind + DEALT * weighted))
    queued = {column: queue.count(kind) for column, queue in sorted(level.refill.queues.items())}
    supply, name = len(cells) + sum(queued.values()), level.look(kind).name
    columns = tuple(column for column, count in queued.items() if count)
    stops = level.refill.then == "stop"
    more = "Paint or queue more" if stops else "Put it among the kinds with a weight above 0"
    if supply == 0:
        cause = f"An objective asks for {name}, which is never painted, queued or drawn."
        remedy = f"{more}, or collect another kind."
        yield Problem(Severity.ERROR, "goal_kind_missing", cause, remedy)
    elif supply < needed:
        cause = f"An objective asks for {needed:,} {name}, but at most {supply:,} can appear."
        remedy = f"{more}, or lower the count."
        yield Problem(Severity.ERROR, "goal_kind_short", cause, remedy, cells, columns)
    elif supply < 3 and not reach.charges:
        cause = f"Only {supply} {name} can appear, and it takes three to make a run."
        yield Problem(Severity.ERROR, "goal_kind_short", cause, f"{more}.", cells, columns)


def _clearing(level: Level, objective: Objective) -> Iterator[Problem]:
    goal, needed = objective.type, level.needed(objective)
    painted = level.needed(replace(objective, count=None))
    if painted == 0 and needed == 0:
        yield Problem(
            Severity.WARNING,
            "nothing_to_clear",
            f"The board has no {goal}, so that objective is met from the start.",
            f"Paint some {goal}, or remove the objective.",
        )
    elif needed > painted and not (goal is Goal.MOSS and painted):  # moss grows
        has = painted or "none"
        unit = {Goal.JELLY: "jelly layer", Goal.MOSS: "moss cell"}.get(goal, goal.removesuffix("s"))
        yield Problem(
            Severity.ERROR,
            "too_few_to_clear",
            f"An objective asks for {counted(needed, unit)}, but the board has {has}.",
            "Paint more, or lower the count.",
        )
