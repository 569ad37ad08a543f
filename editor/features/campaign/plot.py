"""The ladder as a plot: each level's target beside what was measured."""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import overload

from PySide6.QtCore import Signal

from tilewright.editor.frame.documents.outline import Heading, Line
from tilewright.editor.ui.plots import Axis, Mark, Plot, Points, Rule
from tilewright.editor.ui.plots import Line as Plotted
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Flag, Ladder
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.campaign.verdict import OF_THE_STATE

_ROOMY = 120  # levels up to which each has room for its interval
_NOVICE, _FOLD = 1, 4  # of the theme's series
_FOLDED = "Folded episode"
_MOST_BORDERS, _LETTERS_ACROSS = 40, 110


class _Tips(Sequence[str]):
    """Written when pointed at, as there may be thousands."""

    def __init__(self, rows: Sequence[Row], tip: Callable[[Row], str]) -> None:
        self._rows, self._tip = rows, tip

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        rows = self._rows[index]
        return self._tip(rows) if isinstance(rows, Row) else _Tips(rows, self._tip)


class LadderPlot(Plot):
    opened = Signal(str)  # a level's file
    unfolded = Signal(str)  # an episode

    def __init__(self) -> None:
        super().__init__(
            "Target and measured win rate of each level",
            x=Axis(whole=True),
            y=Axis("Bot win rate", "{:.0%}", 0, 1.03),
            zoom=True,
        )
        self._ladder = Ladder((), {}, {})
        self._groups: dict[str, Sequence[Row]] = {}
        self._places: dict[Line, int] = {}
        self._folded: list[Heading] = []
        self.clicked.connect(self._choose)

    def show_ladder(self, ladder: Ladder, lines: Sequence[Line]) -> None:
        """A folded episode takes one place, at the mean of its levels."""
        self._ladder, self._groups = ladder, {}
        stops = [it for it in lines if not isinstance(it, Heading) or (it.folded and it.span)]
        self._places = {stop: place for place, stop in enumerate(stops, 1)}
        shown = (ladder.rows[stop] for stop in stops if not isinstance(stop, Heading))
        aimed = [row for row in shown if row.target is not None]
        self._folded = [it for it in stops if isinstance(it, Heading) and self._rows_of(it)]
        if not aimed and not self._folded:
            self.clear("No level has a target yet.")
            return
        rated, roomy = [row for row in aimed if row.rate], len(stops) <= _ROOMY
        flagged = {row.index for row in rated if self._flags(row)}
        calm = [row for row in rated if row.index not in flagged]
        marks: list[Mark] = [*self._borders(lines)]
        if aimed:
            places, targets = self._across(aimed), [row.target or 0 for row in aimed]
            marks.append(
                Plotted(
                    places, targets, name="Target", colour="muted", dashed=roomy, faint=not roomy
                )
            )
        for name, rows in (
            ("Novice", [row for row in rated if row.novice_rate is not None]),
            ("Not measured", [row for row in aimed if row.rate is None]),
            ("Measured", [row for row in calm if row.state is State.FRESH]),
            ("Stale", [row for row in calm if row.state is not State.FRESH]),
            ("Flagged", [row for row in rated if row.index in flagged]),
        ):
            if rows:
                self._groups[name] = rows
                marks.append(self._points(name, rows, roomy))
        marks += [self._folds()] if self._folded else []

        def number(place: float) -> str:
            stop = stops[round(place) - 1] if 1 <= round(place) <= len(stops) else None
            return "" if stop is None or isinstance(stop, Heading) else f"{stop + 1:,}"

        self.draw(*marks, x=Axis(whole=True, words=number))

    def _across(self, rows: Sequence[Row]) -> list[int]:
        return [self._places[row.index] for row in rows]

    def _flags(self, row: Row) -> list[Flag]:
        return [
            it for it in self._ladder.flags.get(row.index, ()) if it.concern not in OF_THE_STATE
        ]

    def _rows_of(self, heading: Heading) -> list[Row]:
        rows = self._ladder.rows[heading.span.start : heading.span.stop]
        return [row for row in rows if row.rate or row.target]

    def _borders(self, lines: Sequence[Line]) -> list[Rule]:
        """Where each unfolded episode begins."""
        begun = [it for it in lines if isinstance(it, Heading) and it.span and not it.folded]
        if len(begun) > _MOST_BORDERS:
            return []
        room = _LETTERS_ACROSS / max(1, len(self._places))
        return [
            Rule(
                x=self._places[it.span.start] - 0.5,
                label=it.name if len(it.name) <= room * len(it.span) else "",
                dashed=False,
                faint=True,
            )
            for it in begun
        ]

    def _folds(self) -> Points:
        means, tips = [], []
        for heading in self._folded:
            rows = self._rows_of(heading)
            means.append(mean(row.rate.win_rate if row.rate else row.target or 0 for row in rows))
            levels = f"Levels {heading.span.start + 1:,} to {heading.span.stop:,}"
            tips.append(
                f"{heading.name}\n{levels}, mean {wording.percent(means[-1])}\nClick to unfold"
            )
        places = [self._places[heading] for heading in self._folded]
        size = 13 if len(self._places) <= _ROOMY else 6
        return Points(places, means, name=_FOLDED, key=_FOLDED, colour=_FOLD, tips=tips, size=size)

    def _choose(self, key: str, at: int) -> None:
        if key == _FOLDED:
            self.unfolded.emit(self._folded[at].name)
        else:
            self.opened.emit(self._groups[key][at].file)

    def _points(self, name: str, rows: Sequence[Row], roomy: bool) -> Points:
        rates, errors = [row.rate for row in rows if row.rate], None
        colour: int | str
        title = name
        if name == "Novice":
            heights, colour = [row.novice_rate or 0 for row in rows], _NOVICE
            title = f"Novice, median {wording.percent(self._ladder.novice_rate or 0)}"
        elif name == "Not measured":
            heights, colour = [row.target or 0 for row in rows], "muted"
        else:
            heights = [rate.win_rate for rate in rates]
            colour = {"Flagged": "error", "Stale": "muted"}.get(name, "accent")
            errors = [rate.interval[0] for rate in rates], [rate.interval[1] for rate in rates]
        return Points(
            self._across(rows),
            heights,
            name=title,
            key=name,
            colour=colour,
            errors=errors if roomy else None,
            tips=_Tips(rows, self._tip),
            size=(9 if errors else 7) if roomy else 2,
            hollow=errors is None or not roomy,  # a crowd of solid ones hides under its rims
        )

    def _tip(self, row: Row) -> str:
        lines = [f"{row.number}. {row.name}", f"Target {wording.percent(row.target or 0)}"]
        if row.rate:
            lines.append(f"Measured {wording.rate(row.rate.win_rate, row.rate.interval)}")
        if row.novice_rate is not None:
            lines.append(f"Novice {wording.percent(row.novice_rate)}")
        if row.state is not State.FRESH:
            lines.append(row.state.capitalize())
        lines += [wording.sentence(str(flag)) for flag in self._flags(row)]
        return "\n".join(lines)
