"""What a report or a table says of a pack. Its rates come from the certificates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilewright.levels.pack import Pack
from tilewright.solver.campaign.ladder import Ladder, ladder_of
from tilewright.solver.campaign.rate import Rated, certified_by_the_crowd, player_flags, rate_each
from tilewright.solver.campaign.rows import Row, State, read_rows
from tilewright.solver.campaign.verify import state_flags
from tilewright.solver.checks import Problem, check
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class Summary:
    pack: Pack
    ladder: Ladder
    problems: Mapping[int, Sequence[Problem]]
    ratings: Mapping[int, Rated]  # of those that another bot certified

    def findings(self, row: Row) -> list[str]:
        """All that needs attention in a level."""
        problems = (f"{one.severity}: {one.cause}" for one in self.problems.get(row.index, ()))
        flags = (*state_flags(row), *self.ladder.flags.get(row.index, ()))
        return [*problems, *map(str, (*flags, *player_flags(row, self.ratings.get(row.index))))]


def summarise(pack: Pack, watch: Watch) -> Summary:
    rows, problems = read_rows(pack, watch.part(0, 0.1)), {}
    for row in rows:
        watch.report(0.1 + 0.2 * row.index / len(rows), "Checking the levels")
        if row.level is not None and (found := check(row.level, plays=0).problems):
            problems[row.index] = found
    # Any other level needs attention as it is, or has the crowd's rate in its certificate.
    unknown = [row for row in rows if row.state is State.FRESH and not certified_by_the_crowd(row)]
    ratings: dict[int, Rated] = {}
    rate_each(
        len(unknown),
        lambda index: unknown[index].level or "",
        lambda index, rated: ratings.update({unknown[index].index: rated}),
        watch=watch.part(0.3, 1),
    )
    return Summary(pack, ladder_of(rows, pack.tolerance), problems, ratings)
