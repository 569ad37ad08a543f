"""Checks of the board's shape: what no match, blast or refill can ever get to."""

from collections.abc import Iterator

from tilewright.engine.grid import name_cells
from tilewright.engine.level import DEALT, Level
from tilewright.solver.checks.masks import cells_in, holding
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.reach import Reach


def cells(level: Level, reach: Reach) -> Iterator[Problem]:
    unreached = holding(level, level.kinds + DEALT) & ~reach.hit
    for group in reach.having(lambda it: not it.permanent):
        unreached &= ~group.painted | group.leads  # the rest are told of as elements
    if idle := cells_in(unreached):
        yield Problem(
            Severity.WARNING,
            "unreachable_cells",
            f"No match or blast can ever reach {name_cells(idle)}.",
            "Join each to a line of three cells, or make it a hole.",
            idle,
        )
    if unfed := cells_in(reach.paths.vacant & ~reach.fed):
        remedy = "Open a way from above or diagonally above, or let pieces fall through obstacles."
        if not level.falls_straight or level.rules.fall == "rest":
            remedy = "Put a spawn point where their stream starts, or lead pieces to them from one."
        yield Problem(
            Severity.WARNING,
            "unfed_cells",
            f"Refill can never feed {name_cells(unfed)}: once emptied, they stay empty.",
            remedy,
            unfed,
        )
