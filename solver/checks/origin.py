"""Checks on what an imported level has not brought with it."""

from collections.abc import Iterator

from tilewright.engine.level import Level
from tilewright.levels.origin import loss_text
from tilewright.solver.checks.problem import Problem, Severity


def losses(level: Level) -> Iterator[Problem]:
    if level.lost:
        remedy = "Once the level is as you want it, dismiss this in the Level panel."
        yield Problem(Severity.WARNING, "lost_on_import", loss_text(level.lost), remedy)
