"""Objectives with their shape, name and count, and a tick once met."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.scoreboard.stars import paint_bar
from tilewright.editor.ui.scoreboard.words import brief
from tilewright.engine.level import Level, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.position import Position
from tilewright.resources.sentences import explain, reached
from tilewright.solver.wording import capitalised

_GAP, _BAR = 8, 3


class ObjectiveRow(QWidget):
    def __init__(self, level: Level, objective: Objective, size: int) -> None:
        super().__init__()
        self._objective, self._size = objective, size
        self._icon = art.objective_icon(level, objective)
        self._share = 0.0
        name = level.describe(objective)
        self.name = widgets.label(capitalised(name), wrap=True)
        self.name.setMinimumWidth(40)
        if objective.subject in level.rulebook:
            said = explain(level.element(str(objective.subject)), level.rulebook)
            self.setToolTip(widgets.plain_tip(said))
        elif objective.measure in CHARGE_GOALS:
            self.setToolTip(widgets.plain_tip(f"Met once {reached(objective, level.rulebook)}."))
        self.count = widgets.label(role="heading")
        self.tick = QLabel()
        self.tick.setFixedWidth(size * 2 // 3)
        self.tick.hide()
        row = QHBoxLayout(self)
        row.setContentsMargins(size + _GAP, 0, 0, _BAR + 3)
        row.setSpacing(4)
        row.addWidget(self.name, 1)
        row.addWidget(self.count)
        row.addWidget(self.tick)
        self.setMinimumHeight(size)

    def show_progress(self, progress: int, remaining: int, *, started: bool) -> None:
        wanted = self._objective.count or progress + remaining
        met = started and not remaining
        self._share = progress / wanted if wanted else 1
        self.count.setText(f"{brief(progress)} / " * started + brief(wanted))
        self.tick.setVisible(met)
        self.setAccessibleName(f"{self.name.text()}: {self.count.text()}{', met' * met}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, met = self._size, not self.tick.isHidden()
        colours = theme.colours()
        left = size + _GAP
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._icon.paint(painter, 0, (self.height() - size) // 2, size, size)
            track = QRectF(left, self.height() - _BAR - 1, self.width() - left, _BAR)
            paint_bar(painter, track, self._share, colours.good if met else colours.accent)
            if met:
                box = self.tick.geometry()
                box.setHeight(min(box.height(), box.width()))
                box.moveCenter(self.tick.geometry().center())
                theme.icon("mdi6.check-circle", "good").paint(painter, box)


class ObjectiveList(QWidget):
    def __init__(self, icon_size: int) -> None:
        super().__init__()
        self._size = icon_size
        self.rows: list[ObjectiveRow] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(icon_size // 4)
        self._column.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_objectives(self, level: Level, objectives: tuple[Objective, ...]) -> None:
        """As asked for, before any progress."""
        for row in self.rows:
            self._column.removeWidget(row)
            row.hide()
            row.deleteLater()
        self.rows = [ObjectiveRow(level, objective, self._size) for objective in objectives]
        for row, objective in zip(self.rows, objectives, strict=True):
            row.show_progress(0, level.needed(objective), started=False)
            self._column.addWidget(row)
            row.show()
        self.setVisible(bool(objectives))

    def show_progress(self, position: Position) -> None:
        for row, done, left in zip(self.rows, position.progress, position.remaining, strict=False):
            row.show_progress(done, left, started=True)
