"""Checks of the board's shape: what no match, blast or refill can ever get to."""

from collections.abc import Iterator

from tilewright.engine.grid import name_cells
from tilewright.engine.level import CRATES, DEALT, MOSS, Goal, Level
from tilewright.solver.checks.masks import cells_in, holding, mask_of
from tilewright.solver.checks.problem import Problem, Severity, error_if
from tilewright.solver.checks.reach import Reach


def most_needed(level: Level, goal: Goal) -> int:
    return max((level.needed(each) for each in level.objectives if each.type is goal), default=0)


def cells(level: Level, reach: Reach) -> Iterator[Problem]:
    told_apart = mask_of(level.jelly) | mask_of(level.locks)
    if idle := cells_in(holding(level, level.kinds + DEALT) & ~reach.hit & ~told_apart):
        yield Problem(
            Severity.WARNING,
            "unreachable_cells",
            f"No match or blast can ever reach {name_cells(idle)}.",
            "Join each to a line of three cells, or make it a hole.",
            idle,
        )
    if unfed := cells_in(reach.vacant & ~reach.fed):
        yield Problem(
            Severity.WARNING,
            "unfed_cells",
            f"Refill can never feed {name_cells(unfed)}: once emptied, they stay empty.",
            "Open a way from above or diagonally above, or let pieces fall through obstacles.",
            unfed,
        )


def jelly(level: Level, reach: Reach) -> Iterator[Problem]:
    peeled = reach.hit & (reach.tiled | reach.vacant)
    if lasting := cells_in(mask_of(level.jelly) & ~peeled):
        within_reach = sum(level.jelly.values()) - sum(level.jelly[cell] for cell in lasting)
        yield Problem(
            error_if(most_needed(level, Goal.JELLY) > within_reach),
            "unreachable_jelly",
            f"No match or blast can ever reach the jelly at {name_cells(lasting)}.",
            "Remove it, or join its cell to a line of three.",
            lasting,
        )


def obstacles(level: Level, reach: Reach) -> Iterator[Problem]:
    for goal, painted, struck in (
        (Goal.CRATES, holding(level, CRATES), reach.knocked),
        (Goal.LOCKS, mask_of(level.locks), reach.hit),
        (Goal.MOSS, holding(level, MOSS), reach.knocked),
    ):
        if not (lasting := cells_in(painted & ~struck)):
            continue
        if goal is Goal.MOSS:  # a count can be met by what grows from it
            fatal = any(each.type is goal and each.count is None for each in level.objectives)
        else:
            fatal = most_needed(level, goal) > (painted & struck).bit_count()
        yield Problem(
            error_if(fatal),
            "unreachable_obstacles",
            f"Nothing can ever hit the {goal} at {name_cells(lasting)}.",
            "Make room for a line of three tiles there, or paint a stone instead.",
            lasting,
        )
