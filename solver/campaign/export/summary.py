"""What a report or a table says of a pack. Its rates come from the certificates."""

from collections.abc import Mapping
from dataclasses import dataclass

from tilewright.levels.pack import Pack
from tilewright.levels.pack.tiers import Tier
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
    tiers: Mapping[int, Tier]  # as measured

    def findings(self, row: Row) -> list[str]:
        """All that needs attention in a level: its flags, the checks' warnings, and advice."""
        problems = self.problems.get(row.index, ())
        return [
            *map(str, self.ladder.flags.get(row.index, ())),
            *(f"warning: {one.cause}" for one in problems if one.severity is Severity.WARNING),
            *(f"advice: {flag.message}" for flag in player_flags(row, self.ratings.get(row.index))),
        ]


def summarise(
    pack: Pack, watch: Watch, calibration: Calibration | None = None, tiers: bool = True
) -> Summary:
    """`tiers` has every level rated, and not only those whose advice depends on it."""
    rows = read_rows(pack, watch.part(0, 0.1))
    problems = verdict.problems_of(rows, watch.part(0.1, 0.3))
    # Any other level needs attention as it is, or has the crowd's rate in its certificate.
    fresh = (row for row in rows if row.state is State.FRESH)
    unknown = {row.index for row in fresh if calibration or not certified_by_the_crowd(row)}
    played = [row for row in rows if row.level and (tiers or row.index in unknown)]
    ratings: dict[int, Rated] = {}
    rate_each(
        len(played),
        lambda index: played[index].level or "",
        lambda index, rated: ratings.update({played[index].index: rated}),
        calibration=calibration,
        watch=watch.part(0.3, 1),
    )
    advising = {index: rated for index, rated in ratings.items() if index in unknown}
    measured = {
        index: pack.tiers.of(rated.difficulty)
        for index, rated in ratings.items()
        if not isinstance(rated, str)
    }
    return Summary(pack, verdict.judge(pack, rows, problems), problems, advising, measured)
