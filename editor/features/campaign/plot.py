"""The ladder as a plot: each level's target beside what was measured."""

from collections.abc import Callable, Sequence
from typing import overload

from PySide6.QtCore import Signal

from tilewright.editor.ui.plots import Axis, Line, Mark, Plot, Points
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Ladder
from tilewright.solver.campaign.rows import Row, State

_ROOMY = 120  # levels up to which each has room for its interval
_NOVICE = 1  # of the theme's series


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

    def __init__(self) -> None:
        super().__init__(
            "Target and measured win rate of each level",
            x=Axis(whole=True),
            y=Axis("Bot win rate", "{:.0%}", 0, 1.03),
            zoom=True,
        )
        self._ladder = Ladder((), {}, {})
        self._groups: dict[str, Sequence[Row]] = {}
        self.clicked.connect(lambda key, at: self.opened.emit(self._groups[key][at].file))

    def show_ladder(self, ladder: Ladder) -> None:
        self._ladder, self._groups = ladder, {}
        aimed = [row for row in ladder.rows if row.target is not None]
        if not aimed:
            self.clear("No level has a target yet.")
            return
        rated = [row for row in aimed if row.rate]
        calm = [row for row in rated if row.index not in ladder.flags]
        line = Line(
            [row.number for row in aimed],
            [row.target or 0 for row in aimed],
            name="Target",
            colour="muted",
            dashed=len(aimed) <= _ROOMY,
            faint=len(aimed) > _ROOMY,
        )
        marks: list[Mark] = [line]
        for name, rows in (
            ("Novice", [row for row in rated if row.novice_rate is not None]),
            ("Not measured", [row for row in aimed if row.rate is None]),
            ("Measured", [row for row in calm if row.state is State.FRESH]),
            ("Stale", [row for row in calm if row.state is not State.FRESH]),
            ("Flagged", [row for row in rated if row.index in ladder.flags]),
        ):
            if rows:
                self._groups[name] = rows
                marks.append(self._points(name, rows, roomy=len(aimed) <= _ROOMY))
        self.draw(*marks)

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
            [row.number for row in rows],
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
        lines += [wording.sentence(str(flag)) for flag in self._ladder.flags.get(row.index, ())]
        return "\n".join(lines)
