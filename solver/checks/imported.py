"""What an import says about a level besides the format's own warnings."""

from tilewright.engine.level import Level
from tilewright.solver.checks import static_errors


def errors_in(level: Level) -> list[str]:
    """Another game may allow what ours does not, such as a run standing in the opening."""
    return [one.message for one in static_errors(level)]
