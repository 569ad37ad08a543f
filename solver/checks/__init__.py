"""Everything that can be wrong with a level, found all at once. See docs/checks.md."""

from tilewright.solver.checks.problem import Problem, Severity, tally
from tilewright.solver.checks.report import PLAYS, Report, check, static_errors, static_problems

__all__ = [
    "PLAYS",
    "Problem",
    "Report",
    "Severity",
    "check",
    "static_errors",
    "static_problems",
    "tally",
]
