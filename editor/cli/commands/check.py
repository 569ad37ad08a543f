"""`tilewright check`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from tilewright.editor.cli import options
from tilewright.editor.cli.runner import Result, Status, run_levels
from tilewright.engine.level import Level
from tilewright.solver import checks, wording
from tilewright.solver.watch import Watch


def check(
    levels: options.Levels,
    plays: Annotated[
        int, options.whole("Games that look for dead boards; 0 for none.", 0, options.MAX_PLAYS)
    ] = checks.PLAYS,
    as_json: options.Json = False,
) -> Status:
    """List every problem of each level. Exits 1 on an error; warnings alone give 0."""

    def work(path: Path, level: Level, watch: Watch) -> Result:
        report = checks.check(level, plays=plays, watch=watch)
        data = {
            "legal_swaps": [str(swap) for swap in report.legal_swaps],
            "problems": [problem.to_data() for problem in report.problems],
            "simulation": report.trial and asdict(report.trial),
        }
        swaps = wording.legal_moves(report.legal_swaps)
        lines = [f"{path}: {checks.tally(report.problems)}"]
        if report.legal_swaps or not report.errors:  # an error may keep them from being counted
            lines[0] += f"; {swaps} in the opening"
        for problem in report.problems:
            lines.append(f"  {problem.severity} [{problem.code}] {problem.cause}")
            lines.append(f"    {problem.remedy}")
        if report.trial and not report.problems:
            lines.append(f"  {report.trial}")
        return Result(data, "\n".join(lines), finding=bool(report.errors))

    return run_levels(levels, work, as_json=as_json)
