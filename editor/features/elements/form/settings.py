"""The cards for a rulebook's preset, earning, scoring, end bonus and ways of playing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDoubleSpinBox

from tilewright.editor.edits.ways import WAYS, Way
from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Option, Sheet
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.games import ShapeChart
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.charge import MAX_TURNS, Earning, Keeper
from tilewright.engine.elements import MAX_POINTS
from tilewright.engine.level import MAX_SECONDS
from tilewright.engine.rules import MAX_BOOSTERS, Rules
from tilewright.engine.scoring import MAX_MULTIPLIER, EndBonus, Multiplier, Scoring

_KEEPERS = [("The one in the middle", Keeper.MIDDLE), ("One at random", Keeper.RANDOM)]
_EARNING = {
    "keeper_cleared": ("That tile", "Counts as cleared", "For the objectives and the score."),
    "once_a_wave": ("In a wave", "Only one shape earns", ""),
    "fizzles": (
        "",
        "A shape with a charge ends earning",
        "It and the later shapes of its wave earn nothing, and hurt nothing beside them.",
    ),
}
_RATES = {
    "tile": ("A tile", "in a shape"),
    "blasted": ("A tile", "cleared in any other way"),
    "run": ("A run", "for each tile after its second"),
    "earned": ("A charge", "when earned"),
    "fired": ("A charge", "when fired"),
}
_MULTIPLIERS = [
    ("The wave's number", Multiplier.WAVE),
    ("The run's number in its move", Multiplier.RUN),
    ("Nothing", Multiplier.NONE),
]


class PresetSheet(Sheet):
    def __init__(self, change: Callable[[], object]) -> None:
        super().__init__()
        self.card("What each shape earns, and what that hits")
        self.chart = ShapeChart()
        self.add_row("chart", None, column(self.chart))
        self.change = widgets.button("Change the Game…", change, "mdi6.swap-horizontal")
        self.add_row("change", None, self.change, None)


class EarningSheet(RecordSheet[Earning]):
    def __init__(self) -> None:
        super().__init__()
        self.card("Which tile keeps an earned charge")
        tip = "A swapped tile keeps it, if the shape has one."
        keeper = self._choice("keeper", "Keeper", lambda _: _KEEPERS, tip)
        self.add_row("keeper", "If none swapped", keeper)
        for trait, (caption, words, tip) in _EARNING.items():
            self.add_row(trait, caption, self._switch(trait, words, tip))


class ScoringSheet(RecordSheet[Scoring]):
    def __init__(self) -> None:
        super().__init__()
        self.card("Points")
        for trait, (what, when) in _RATES.items():
            points = self._number(trait, f"Points for {what.lower()} {when}", 0, MAX_POINTS)
            self.add_row(trait, what, points, when, None)
        self.card("Multiplier")
        by = self._choice("multiplier", "Multiplier", lambda _: _MULTIPLIERS)
        self.add_row("multiplier", "Multiplied by", by)
        most = self._number("most", "Highest multiplier", 1, MAX_MULTIPLIER)
        self.add_row("most", "Up to", most, None)
        tip = "Not those for blasts, firing and elements."
        only = self._switch("shapes_only", "Only the points of shapes", tip)
        self.add_row("shapes_only", "", only)
        self.card("Collecting")
        counts = self._switch("collects_charged", "Counts for its kind")
        self.add_row("collects_charged", "A charged tile", counts)

    def _idle(self, it: Scoring) -> set[str]:
        return {"most", "shapes_only"} if it.multiplier is Multiplier.NONE else set()


class BonusSheet(RecordSheet[EndBonus | None]):
    def __init__(self) -> None:
        super().__init__()
        self.card("Moves that are left")
        self._given = self.switch("Become a bonus", self._setter("given"))
        self.add_row("given", "After a win", self._given)
        points = self._number("points", "Points for each move left", 0, MAX_POINTS)
        self.add_row("points", "Each scores", points, None)
        charges = self._charge_list("charges", "the bonus's charges", MAX_TURNS)
        self.add_row("charges", "Each fires one of", column(charges))
        tip = "The game ends on the other objectives, and the score is judged after the bonus."
        self.add_row("wins", "It also", self._switch("wins", "Counts for a score objective", tip))

    def _fill(self, it: object) -> None:
        self._given.setChecked(it is not None)
        super()._fill(it or EndBonus())

    def _idle(self, it: EndBonus | None) -> set[str]:
        return {"points", "charges", "wins"} if it is None else set()


class WaysSheet(RecordSheet[Rules]):
    def __init__(self) -> None:
        super().__init__()
        self.card("Unless a level says otherwise")
        for trait, way in WAYS.items():
            self.add_row(trait, way.caption, self._choice(trait, way.name, partial(_options, way)))
        boosters = self._charge_list("boosters", "the boosters", MAX_BOOSTERS)
        self.add_row("boosters", "Boosters", column(boosters))
        pace = self.field(QDoubleSpinBox(minimum=0.01, maximum=MAX_SECONDS), "Seconds a move")
        pace.setKeyboardTracking(False)
        pace.valueChanged.connect(lambda seconds: self._set(seconds_per_move=round(seconds, 2)))
        self.add_row("seconds_per_move", "Bot's pace", pace, "seconds a move", None)
        self.add_row("charges", "", self._switch("charges", "Shapes earn charges"))
        self.add_row("swap_cores", "", self._switch("swap_cores", "Cargo can be swapped"))

        def show(it: Rules) -> None:
            pace.blockSignals(True)
            pace.setValue(it.seconds_per_move)
            pace.blockSignals(False)

        self._showers.append(show)


def _options(way: Way, _: Rules) -> list[Option]:
    return [(words, value) for value, words in way.options.items()]
