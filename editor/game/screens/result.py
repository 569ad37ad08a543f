"""The body of the sheet that ends a run: stars, score and objectives."""

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.game.look.controls import bare_column, centred, scrolling
from tilewright.editor.game.run import Run
from tilewright.editor.ui.scoreboard.objectives import ObjectiveList
from tilewright.editor.ui.scoreboard.stars import paint_star
from tilewright.editor.ui.scoreboard.terms import objectives_of
from tilewright.editor.ui.scoreboard.words import clock, extra
from tilewright.engine.mode import Mode, stars_earned
from tilewright.engine.position import Outcome
from tilewright.solver.wording import counted

_STAR_MS = 380
_ROW_HEIGHT, _ROWS_SHOWN = 42, 4


class Stars(QWidget):
    """The earned ones pop in, one after another."""

    def __init__(self, earned: int, still: bool) -> None:
        super().__init__()
        self.earned = earned
        self._shown = float(earned if still else 0)
        self.setFixedHeight(92)
        self.setAccessibleName(counted(earned, "star"))
        if not still and earned:
            popping = QVariantAnimation(self, duration=_STAR_MS * earned)
            popping.setStartValue(0.0)
            popping.setEndValue(float(earned))
            popping.valueChanged.connect(self._show)
            popping.start()

    def _show(self, shown: float) -> None:
        self._shown = shown
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pop = QEasingCurve(QEasingCurve.Type.OutBack)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(3):
                radius, y = (41, 48) if place == 1 else (32, 58)
                centre = QPointF(self.width() / 2 + 84 * (place - 1), y)
                paint_star(painter, centre, radius, earned=False)
                if (grown := min(1.0, self._shown - place)) > 0:
                    paint_star(painter, centre, radius * pop.valueForProgress(grown), earned=True)


class Result(QWidget):
    def __init__(self, run: Run, best_before: int | None, still: bool) -> None:
        super().__init__()
        attempt = run.attempt
        level, score = attempt.level, attempt.score
        won_level = attempt.outcome is Outcome.WON and attempt.mode is Mode.CAMPAIGN
        column = bare_column(self, 4)
        if won_level and level.stars:
            column.addWidget(Stars(stars_earned(level, score, attempt.extra_moves), still))
        column.addWidget(centred(f"{score:,}", "figure"))
        played = f"points in {counted(len(attempt.route), 'move')}"
        column.addWidget(centred(f"{played}  ·  {clock(attempt.seconds)}", "muted"))

        counts = won_level or not objectives_of(level, attempt.mode)
        self.new_best = counts and best_before is not None and score > best_before
        if self.new_best:
            column.addWidget(centred(f"A new best! It was {best_before:,}.", "good"))
        elif counts and best_before is not None:
            column.addWidget(centred(f"Your best: {best_before:,}", "muted"))
        if won_level and attempt.extra_moves:
            stars = ", which earn one star at most" if level.stars else ""
            column.addWidget(centred(f"With {extra(level, attempt.extra_moves)}{stars}.", "muted"))
        elif won_level and (higher := [star for star in level.stars or () if star > score]):
            column.addWidget(centred(f"The next star is at {higher[0]:,}.", "muted"))

        if objectives := objectives_of(level, attempt.mode):
            listed = ObjectiveList(32)
            # Without a parent it would show as a window of its own, and take the focus.
            area = scrolling(listed)
            listed.show_objectives(level, objectives)
            listed.show_progress(run.game.position)
            area.setFixedHeight(_ROW_HEIGHT * min(len(objectives), _ROWS_SHOWN))
            column.addSpacing(8)
            column.addWidget(area)
