"""Reward and entropy side by side: one colour a method, smoothed over the faint raw curves."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tilewright.editor.ui.plots import Axis, Line, Plot
from tilewright.solver.learning.methods import METHODS
from tilewright.solver.learning.results.comparison import Comparison
from tilewright.solver.learning.results.curves import LABELS, Measure, colour_of, curves_of
from tilewright.solver.learning.runs import Report

_EMPTY: dict[Measure, str] = {
    "reward": "The reward of each run is plotted here as it trains.",
    "entropy": "Entropy falls as a policy becomes sure of its swaps.",
}


class CurvePlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plots = {
            measure: Plot(label, y=Axis(label, "{:.4g}"), zoom=True)
            for measure, label in LABELS.items()
        }
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for plot in self.plots.values():
            row.addWidget(plot, 1)

    def draw(
        self, reports: Sequence[Report], comparison: Comparison | None, by_minutes: bool
    ) -> None:
        along = Axis("Minutes" if by_minutes else "Thousands of steps", low=0)
        for measure, plot in self.plots.items():
            lines = _lines(reports, measure, by_minutes)
            if not lines:
                plot.clear(_EMPTY[measure])
                continue
            if measure == "reward" and comparison is not None and comparison.on_training_levels:
                lines = _references(comparison, max(line.x[-1] for line in lines)) + lines
            plot.draw(*lines, x=along)


def _lines(reports: Sequence[Report], measure: Measure, by_minutes: bool) -> list[Line]:
    faint, bold, unit = [], [], 1 if by_minutes else 1000
    for method in METHODS.values():
        if own := [report for report in reports if report.run.method == method and report.curve]:
            curves, colour = curves_of(own, measure, by_minutes), colour_of(method)
            faint += [Line(x / unit, y, colour=colour, faint=True) for x, y in curves.raw]
            x, y = curves.smoothed
            bold.append(Line(x / unit, y, name=method.title, colour=colour))
    return faint + bold


def _references(comparison: Comparison, end: float) -> list[Line]:
    return [
        Line([0, end], [each.best.mean] * 2, name=bot.title, colour=colour_of(bot), dashed=True)
        for each in comparison.standings
        if (bot := each.entrant.method) is not None and bot.bot is not None
    ]
