"""The moves or time left, the score, the stars and the objectives."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.objectives import ObjectiveList
from tilewright.editor.ui.scoreboard.stars import StarMeter
from tilewright.editor.ui.scoreboard.terms import objectives_of
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode, stars_earned
from tilewright.engine.position import Position

_FEW_MOVES, _FEW_SECONDS = 3, 10


class Scoreboard(QWidget):
    def __init__(self, *, large: bool = False) -> None:
        super().__init__()
        self._stars: tuple[int, ...] = ()
        self._most_stars = 0
        self.caption = widgets.label(role="muted")
        self.budget = widgets.label()
        self.score = widgets.label()
        self.meter = StarMeter(28 if large else 20)
        self.objectives = ObjectiveList(40 if large else 28)
        for figure in (self.budget, self.score):
            figure.setStyleSheet(f"font-size: {34 if large else 24}px; font-weight: 700")

        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        figures.addWidget(self.caption, 0, 0)
        figures.addWidget(self.budget, 1, 0)
        figures.addWidget(widgets.label("Score", "muted"), 0, 1, Qt.AlignmentFlag.AlignRight)
        figures.addWidget(self.score, 1, 1, Qt.AlignmentFlag.AlignRight)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14 if large else 8)
        column.addLayout(figures)
        column.addWidget(self.meter)
        column.addWidget(self.objectives)

    def show_level(self, level: Level, mode: Mode, extra: int = 0) -> None:
        """`extra` is the moves, or seconds, that were taken after running out."""
        self._stars = (level.stars or ()) if mode is Mode.CAMPAIGN else ()
        self._most_stars = stars_earned(level, max(self._stars, default=0), extra)
        self.meter.setVisible(bool(self._stars))
        self.objectives.show_objectives(level, objectives_of(level, mode))

    def show_position(self, position: Position) -> None:
        self.score.setText(words.brief(position.score))
        self.meter.show_score(self._stars, position.score, self._most_stars)
        self.objectives.show_progress(position)

    def show_budget(self, moves_left: int | None, seconds_left: float | None, played: int) -> None:
        if seconds_left is not None:
            caption, text = "Time left", words.clock(seconds_left)
            low = seconds_left <= _FEW_SECONDS
        elif moves_left is not None:
            caption, text, low = "Moves left", f"{moves_left:,}", moves_left <= _FEW_MOVES
        else:
            caption, text, low = "Moves played", f"{played:,}", False
        self.caption.setText(caption)
        self.budget.setText(text)
        widgets.set_role(self.budget, "warning" if low else None)
