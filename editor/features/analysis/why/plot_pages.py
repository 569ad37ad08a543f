"""The pages that are made of plots."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QGridLayout, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.plots import Axis, Bars, Line, Plot, Rule
from tilewright.editor.ui.plots.marks import Colour
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.layouts import column, holder, row, titled
from tilewright.engine.certificate import BotSpec
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.analysis.analyse import EXTRA_MOVES, Analysis
from tilewright.solver.analysis.plays import ended

_SHARE = "{:.0%}"
_BOT_COLOURS: dict[str, Colour] = {
    "solver": 0,
    "novice": 1,
    "greedy": 2,
    "mcts": 3,
    "random": "muted",
}
_STAR_COLOURS: tuple[Colour, ...] = ("muted", 0, 2, 1)
_SCORE_BARS = 30


def _histogram_plot(title: str, x: str, of: str) -> Plot:
    return Plot(title, x=Axis(x, whole=True), y=Axis(of, _SHARE, low=0))


def _bars(counts: NDArray[Any], total: int, first: int = 0, **style: Any) -> Bars:
    """Without a long, all but empty tail."""
    last = int(np.searchsorted(counts.cumsum(), 0.998 * counts.sum()))
    places = np.arange(first, last + 1)
    return Bars(places, counts[places] / max(1, total), **style)


class _Page(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 8, 0, 0)
        self.grid.setSpacing(10)

    def show_analysis(self, analysis: Analysis | None) -> None:
        if analysis is None:
            for plot in self.findChildren(Plot):
                plot.clear()
        else:
            self.draw(analysis)

    def draw(self, analysis: Analysis) -> None:
        raise NotImplementedError


class PlayersPage(_Page):
    def __init__(self) -> None:
        super().__init__()
        self.curves = Plot("Win rate of each bot, by budget")
        self.spare = _histogram_plot("Moves left on a win", "Moves left", "Wins")
        self.short = _histogram_plot("How near the losses were", "Extra moves needed", "Losses")
        self.grid.addWidget(titled(self.curves), 0, 0, 1, 2)
        self.grid.addWidget(titled(self.spare), 1, 0)
        self.grid.addWidget(titled(self.short), 1, 1)
        self.grid.setRowStretch(0, 3)
        self.grid.setRowStretch(1, 2)

    def draw(self, analysis: Analysis) -> None:
        level = analysis.level
        lines = [
            Line(
                player.curve.budgets,
                player.curve.rates,
                name=f"{wording.bot(BotSpec(player.bot.name))} {wording.percent(player.win_rate)}",
                colour=_BOT_COLOURS.get(player.bot.name, 4),
                band=player.curve.band(),
            )
            for player in sorted(analysis.players, key=lambda player: -player.win_rate)
        ]
        self.curves.draw(
            *lines,
            Rule(x=level.budget),
            x=Axis(level.unit.capitalize(), whole=True),
            y=Axis("Bot win rate", _SHARE, low=0, high=1),
        )
        if analysis.wins:
            self.spare.draw(_bars(analysis.moves_left, analysis.wins, colour="good"))
        else:
            self.spare.clear("No play was won.")
        if analysis.moves_short.any():
            share = wording.percent(analysis.rescued / analysis.losses)
            near = analysis.moves_short[: EXTRA_MOVES + 1]
            rare = analysis.moves_short.max() < 0.05 * analysis.losses
            self.short.draw(
                _bars(analysis.moves_short, analysis.losses, EXTRA_MOVES + 1, colour="muted"),
                _bars(
                    near, analysis.losses, 1, colour=1, name=f"{EXTRA_MOVES} more rescue {share}"
                ),
                y=Axis("Losses", "{:.1%}" if rare else _SHARE, low=0),
            )
        else:
            further = wording.counted(len(analysis.moves_short) - 1, "more move")
            beyond = f"No loss was won with {further}."
            if analysis.expired == analysis.losses:
                beyond = f"Every loss came when {wording.countdown(level)} ran out."
            self.short.clear(beyond if analysis.losses else "No play was lost.")


class ObjectivesPage(_Page):
    def __init__(self) -> None:
        super().__init__()
        self.missing = Plot("Which objective was missing", legend=False)
        self.progress = Plot(
            "Progress move by move, averaged over all plays",
            x=Axis("Move", whole=True),
            y=Axis("Of what is needed", _SHARE, low=0),
        )
        self.grid.addWidget(titled(self.missing), 0, 0)
        self.grid.addWidget(titled(self.progress), 1, 0)
        self.grid.setRowStretch(0, 2)
        self.grid.setRowStretch(1, 3)

    def draw(self, analysis: Analysis) -> None:
        level, reports = analysis.level, analysis.objectives
        colours: list[Colour] = [
            (objective.kind and level.look(objective.kind).colour) or index + 4
            for index, objective in enumerate(level.objectives)
        ]
        self.progress.draw(
            *(
                Line(
                    range(len(report.progress)),
                    report.progress / max(1, report.needed),
                    name=report.name,
                    colour=colour,
                )
                for report, colour in zip(reports, colours, strict=True)
            ),
            Rule(y=1),
        )
        if not analysis.losses:
            self.missing.clear("No play was lost.")
            return
        tips = [
            f"{report.name}: missing in {wording.percent(report.missing)} of losses, and the only "
            f"one missing in {wording.percent(report.only_missing)}"
            for report in reports
        ]
        places = range(len(reports) - 1, -1, -1)
        shares = [report.missing for report in reports]
        self.missing.draw(
            Bars(places, shares, colour=colours, tips=tips, horizontal=True, width=0.6),
            x=Axis("Losses", _SHARE, low=0, high=1),
            y=Axis(names=[report.name for report in reversed(reports)]),
        )


class PacePage(_Page):
    def __init__(self, set_stars: Callable[[tuple[int, int, int]], None]) -> None:
        super().__init__()
        self._set_stars = set_stars
        self._stars: tuple[int, int, int] | None = None
        names = ("choices a move", "waves a move", "charges a play", "reshuffles a play")
        self._figures = [widgets.label(role="title") for _ in names]
        cards = (
            holder(row(figure, name, None), card=True)
            for figure, name in zip(self._figures, names, strict=True)
        )
        self.choices = _histogram_plot("Choices", "Legal swaps", "Moves")
        self.waves = _histogram_plot("Cascades", "Waves", "Moves")
        self.scores = Plot("Scores of the wins", x=Axis("Score"), y=Axis("Wins", _SHARE, low=0))
        self._suggestion = widgets.label(wrap=True)
        self.use_stars = button("Use These Stars", self._use_stars, "mdi6.star-outline")
        stars = column(
            widgets.label("Suggested stars", "heading"), self._suggestion, self.use_stars, None
        )
        scores = titled(self.scores)
        self.grid.addLayout(row(*cards), 0, 0, 1, 2)
        self.grid.addWidget(titled(self.choices), 1, 0)
        self.grid.addWidget(titled(self.waves), 1, 1)
        self.grid.addLayout(row(scores, holder(stars, width=210), grow=scores), 2, 0, 1, 2)
        self.grid.setRowStretch(1, 1)
        self.grid.setRowStretch(2, 1)

    def _use_stars(self) -> None:
        if self._stars is not None:
            self._set_stars(self._stars)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._stars = analysis.stars if analysis else None
        self.use_stars.setEnabled(self._stars is not None)
        self._suggestion.clear()
        for figure in self._figures:
            figure.setText("–")
        super().show_analysis(analysis)

    def draw(self, analysis: Analysis) -> None:
        texts = (
            f"{analysis.mean_choices:.1f}",
            f"{analysis.mean_waves:.2f}",
            f"{analysis.charges:.1f}",
            f"{analysis.reshuffles:.2f}",
        )
        for figure, text in zip(self._figures, texts, strict=True):
            figure.setText(text)
        for plot, counts in ((self.choices, analysis.choices), (self.waves, analysis.waves)):
            plot.draw(_bars(counts, int(counts.sum()), 1))
        if analysis.stars is None:
            self.scores.clear("Too few plays were won.")
            return
        scores = analysis.rows["score"][ended(analysis.rows, Outcome.WON)]
        counts, edges = np.histogram(scores, _SCORE_BARS)
        middles, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
        marked = [("★" * n, score) for n, score in enumerate(analysis.stars, 1)]
        earned = np.searchsorted(analysis.stars, middles, side="right")
        self.scores.draw(
            *(
                Bars(
                    middles[earned == stars].round(),
                    counts[earned == stars] / len(scores),
                    name="★" * stars,
                    colour=colour,
                    width=width,
                )
                for stars, colour in enumerate(_STAR_COLOURS)
            ),
            *(Rule(x=score) for score in analysis.stars),
        )
        self._suggestion.setText(
            "\n".join(
                f"{stars} {score:,}: {wording.percent((scores >= score).mean())} of wins"
                for stars, score in marked
            )
        )
