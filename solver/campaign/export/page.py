"""A pack's report as one HTML page that needs no other file, no script and no network."""

import base64
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from tilewright.engine.certificate import RULES_VERSION
from tilewright.levels.pack.studio_fields import fields_text
from tilewright.levels.pack.tiers import Tier
from tilewright.resources import art
from tilewright.solver import wording
from tilewright.solver.campaign.export.legend import charge_legend, legend
from tilewright.solver.campaign.export.summary import Summary
from tilewright.solver.campaign.ladder import SPIKE_DEPTH
from tilewright.solver.campaign.plan_words import describe_episode, describe_targets
from tilewright.solver.campaign.rows import Row
from tilewright.solver.certificates import SOLVER_VERSION

if TYPE_CHECKING:
    import jinja2

MOST_BOARDS = 300  # some 10 MB; thousands would bring a browser to its knees
MOST_BYTES = 40_000_000  # of boards, each of which holds the studio's pictures again


@dataclass(frozen=True)
class _Chart:
    """Where levels and rates lie in the ladder's picture."""

    count: int
    width: int = 960
    height: int = 340
    left: int = 46
    top: int = 12

    @property
    def right(self) -> int:
        return self.width - 10

    @property
    def bottom(self) -> int:
        return self.height - 32

    def x(self, number: int) -> float:
        return round(self.left + (number - 0.5) / self.count * (self.right - self.left), 2)

    def y(self, rate: float) -> float:
        return round(self.bottom - rate * (self.bottom - self.top), 1)

    @property
    def radius(self) -> float:
        return round(max(0.8, min(4.5, self.width / 21 / math.sqrt(self.count))), 1)

    @property
    def ticks(self) -> range:
        steps = (first * 10**power for power in range(6) for first in (1, 2, 5))
        most = self.width // (32 if self.count < 100 else 64)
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


def _tallied(tiers: Mapping[int, Tier], levels: Iterable[int]) -> dict[Tier, int]:
    counts = Counter(map(tiers.get, levels))
    return {tier: counts[tier] for tier in Tier if counts[tier]}


@cache
def _templates() -> "jinja2.Environment":
    import jinja2

    folder = files("tilewright.resources") / "report"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=wording.percent, span=wording.span, embedded=_embedded)
    return environment


def rendered(template: str, **values: Any) -> bytes:
    page = _templates().get_template(template).render(values, wording=wording)
    return page.encode("utf-8", errors="replace")


def report_page(summary: Summary) -> bytes:
    pack, rows = summary.pack, summary.ladder.rows
    certificates = [row.level.certificate for row in rows if row.level and row.rate]
    return rendered(
        "report.html",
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
        charts={"wide": _Chart(len(rows)), "narrow": _Chart(len(rows), 460, 280)},
        tiers=summary.tiers,
        tallied=_tallied,
        boards=_boards(rows),
        legends={"Elements": legend(rows), "Charges and scoring": charge_legend(rows)},
        spike_depth=SPIKE_DEPTH,
        rules_version=RULES_VERSION,
        solver_version=SOLVER_VERSION,
        art=art,
    )
