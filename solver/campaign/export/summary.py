"""What a report or a table says of a pack. Its rates come from the certificates."""

from collections.abc import Mapping
from dataclasses import dataclass

from tilewright.levels.pack import Pack
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.campaign import verdict
from tilewright.solver.campaign.ladder import Ladder
from tilewright.solver.campaign.rate import Rated, certified_by_the_crowd, player_flags, rate_each
from tilewright.solver.campaign.rows import Row, State, read_rows
from tilewright.solver.checks import Severity
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class Summary:
    pack: Pack
    ladder: Ladder
    problems: verdict.Problems
    ratings: Mapping[int, Rated]  # where the certificate does not say how players do

    def findings(self, row: Row) -> list[str]:
        """All that needs attention in a level: its flags, the checks' warnings, and advice."""
        problems = self.problems.get(row.index, ())
        return [
            *map(str, self.ladder.flags.get(row.index, ())),
            *(f"warning: {one.cause}" for one in problems if one.severity is Severity.WARNING),
            *(f"advice: {flag.message}" for flag in player_flags(row, self.ratings.get(row.index))),
        ]


def summarise(pack: Pack, watch: Watch, calibration: Calibration | None = None) -> Summary:
    rows = read_rows(pack, watch.part(0, 0.1))
    problems = verdict.problems_of(rows, watch.part(0.1, 0.3))
    # Any other level needs attention as it is, or has the crowd's rate in its certificate.
    fresh = (row for row in rows if row.state is State.FRESH)
    unknown = [row for row in fresh if calibration or not certified_by_the_crowd(row)]
    ratings: dict[int, Rated] = {}
    rate_each(
        len(unknown),
        lambda index: unknown[index].level or "",
        lambda index, rated: ratings.update({unknown[index].index: rated}),
        calibration=calibration,
        watch=watch.part(0.3, 1),
    )
    return Summary(pack, verdict.judge(pack, rows, problems), problems, ratings)
