"""A pack's report as one HTML page that needs no other file, no script and no network."""

import base64
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from tilewright.engine.certificate import RULES_VERSION
from tilewright.levels.pack.studio_fields import fields_text
from tilewright.resources import art
from tilewright.solver import wording
from tilewright.solver.campaign.export.legend import charge_legend, legend
from tilewright.solver.campaign.export.summary import Summary
from tilewright.solver.campaign.ladder import SPIKE_DEPTH
from tilewright.solver.campaign.plan_words import describe_episode, describe_targets
from tilewright.solver.campaign.rows import Row
from tilewright.solver.certificates import SOLVER_VERSION

MOST_BOARDS = 300  # some 10 MB; thousands would bring a browser to its knees
MOST_BYTES = 40_000_000  # of boards, each of which holds the studio's pictures again


@dataclass(frozen=True)
class _Chart:
    """Where levels and rates lie in the ladder's picture."""

    count: int
    width: int = 960
    height: int = 340
    left: int = 46
    right: int = 950
    top: int = 12
    bottom: int = 308

    def x(self, number: int) -> float:
        return round(self.left + (number - 0.5) / self.count * (self.right - self.left), 2)

    def y(self, rate: float) -> float:
        return round(self.bottom - rate * (self.bottom - self.top), 1)

    @property
    def radius(self) -> float:
        return round(max(0.8, min(4.5, 45 / math.sqrt(self.count))), 1)

    @property
    def ticks(self) -> range:
        steps = (first * 10**power for power in range(6) for first in (1, 2, 5))
        most = 30 if self.count < 100 else 15
        step = next(step for step in steps if self.count <= step * most)
        return range(step, self.count + 1, step)


def _embedded(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode("utf-8")).decode("ascii")


def _boards(rows: Sequence[Row]) -> dict[int, str]:
    """The first levels' pictures, by index."""
    boards, room = {}, MOST_BYTES
    for row in rows[:MOST_BOARDS]:
        if row.level is not None and room > 0:
            boards[row.index] = _embedded(art.board_svg(row.level))
            room -= len(boards[row.index])
    return boards


def report_page(summary: Summary) -> bytes:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(percent=wording.percent, span=wording.span, embedded=_embedded)
    folder = files("tilewright.resources") / "report"
    pack, rows = summary.pack, summary.ladder.rows
    certificates = [row.level.certificate for row in rows if row.level and row.rate]
    page = environment.from_string((folder / "report.html").read_text("utf-8")).render(
        style=(folder / "report.css").read_text("utf-8"),
        pack=pack,
        rows=rows,
        ladder=summary.ladder,
        findings=[summary.findings(row) for row in rows],
        states=Counter(row.state.value for row in rows),
        budgets=[row.level.moves for row in rows if row.level and row.level.moves],
        protocols=Counter((one.bot, one.plays, one.seed) for one in certificates if one),
        curve=describe_targets(pack),
        episodes={
            span.start: (it.name, describe_episode(pack, it))
            for it in pack.episodes
            if (span := pack.spans[it.name])
        },
        fields=[fields_text(row.level, pack.fields) if row.level else "" for row in rows],
        chart=_Chart(len(rows)),
        boards=_boards(rows),
        legends={"Elements": legend(rows), "Charges and scoring": charge_legend(rows)},
        spike_depth=SPIKE_DEPTH,
        rules_version=RULES_VERSION,
        solver_version=SOLVER_VERSION,
        art=art,
        wording=wording,
    )
    return page.encode("utf-8", errors="replace")
