"""Every play of the batch, any of which opens as a replay."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.analyse import Analysis
from tilewright.solver.analysis.plays import Play

_TONES = {Outcome.WON: "good", Outcome.LOST: None}


class PlaysPage(QWidget):
    """Its rows are the plays' numbers, so that a play is only unpacked when it is in view."""

    def __init__(self, open_replay: Callable[[Play, str], None]) -> None:
        super().__init__()
        self._open_replay = open_replay
        self._analysis: Analysis | None = None
        self.table = Table[int](
            "Plays",
            [
                Column("Play", str, float, width=70),
                Column("Outcome", self._outcome, tone=self._tone, width=110),
                Column("Still needed", self._needed),
                self._counts("Moves", "moves"),
                self._counts("Score", "score"),
                self._counts("Charges", "charges"),
                self._counts("Reshuffles", "reshuffles"),
            ],
        )
        self.watch = button("Watch the Replay", self._watch, "mdi6.play")
        self.table.on_activate(lambda _: self._watch())
        self.table.on_select(lambda: self.watch.setEnabled(self.table.selected() is not None))
        layout = column(self.table, row(self.watch, None), grow=self.table)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.table.show_rows(())
        self._analysis = analysis
        self.table.show_rows(range(analysis.plays if analysis else 0))

    @property
    def _shown(self) -> Analysis:
        assert self._analysis is not None  # or the table has no rows
        return self._analysis

    def _counts(self, heading: str, field: str) -> Column[int]:
        def count(index: int) -> int:
            return int(self._shown.rows[field][index])

        return Column(heading, lambda index: f"{count(index):,}", count, width=90)

    def _outcome(self, index: int) -> str:
        return self._shown.play(index).outcome.replace("_", " ")

    def _tone(self, index: int) -> str | None:
        return _TONES.get(self._shown.play(index).outcome, "warning")

    def _needed(self, index: int) -> str:
        left = zip(self._shown.play(index).remaining, self._shown.objectives, strict=True)
        return ", ".join(f"{count:,} {objective.name}" for count, objective in left if count)

    def _watch(self) -> None:
        if (index := self.table.selected()) is not None:
            self._open_replay(self._shown.play(index), f"Play {index}")
