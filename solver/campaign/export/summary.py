"""What a report or a table says of a pack. Its rates come from the certificates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilewright.levels.pack import Pack
from tilewright.solver.campaign.ladder import Ladder, ladder_of
from tilewright.solver.campaign.rows import Row, read_rows
from tilewright.solver.campaign.verify import state_flags
from tilewright.solver.checks import Problem, check
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class Summary:
    pack: Pack
    ladder: Ladder
    problems: Mapping[int, Sequence[Problem]]

    def findings(self, row: Row) -> list[str]:
        """All that needs attention in a level."""
        problems = (f"{one.severity}: {one.cause}" for one in self.problems.get(row.index, ()))
        flags = (*state_flags(row), *self.ladder.flags.get(row.index, ()))
        return [*problems, *map(str, flags)]


def summarise(pack: Pack, watch: Watch) -> Summary:
    rows, problems = read_rows(pack, watch.part(0, 0.2)), {}
    for row in rows:
        watch.report(0.2 + 0.8 * row.index / len(rows), "Checking the levels")
        if row.level is not None and (found := check(row.level, plays=0).problems):
            problems[row.index] = found
    return Summary(pack, ladder_of(rows, pack.tolerance), problems)
