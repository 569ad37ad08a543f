"""Heat maps over the board."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSizePolicy, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, HeatMap
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.engine.elements import Layer
from tilewright.engine.grid import Cell
from tilewright.resources.sentences import listed, some
from tilewright.solver import wording
from tilewright.solver.analysis.analyse import Analysis
from tilewright.solver.analysis.places import Heat


class _Map(NamedTuple):
    title: str  # takes a name, and its verb's ending
    meaning: str  # takes the elements' names
    format: str


_MAPS = {
    Heat.CLEARED: _Map("Where {} clear{}", "Moves a play in which the cell cleared.", "{:.1f}"),
    Heat.FLOORS: _Map("Where {} survive{}", "The share of layers left at the end.", "{:.0%}"),
    Heat.OBSTACLES: _Map("Where {} survive{}", "Plays that ended with {} there.", "{:.0%}"),
    Heat.CARGO: _Map("Where {} stall{}", "Moves a play that began with {} there.", "{:.1f}"),
    Heat.EXPIRED: _Map("Where {} run{} out", "Plays that were lost to {} there.", "{:.0%}"),
    Heat.DEAD: _Map(
        "Where {} go dead",
        "Times in 100 plays that a move cleared the cell and left no legal swap.",
        "{:.1f}",
    ),
}
_WIDTH = 210


class _Ramp(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        gradient = QLinearGradient(0, 0, self.width(), 0)
        for step in range(9):
            gradient.setColorAt(step / 8, HeatMap.colour(step / 8))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(gradient)
            painter.drawRoundedRect(QRectF(self.rect()), 5, 5)


class BoardPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._analysis: Analysis | None = None
        self.heat: Heat | None = Heat.CLEARED  # None for what the losses left of `element`
        self.overlay: HeatMap | None = None
        self.board = BoardCanvas(queues=False)
        self.board.setAccessibleName("Heat map")
        self.choices = {heat: QRadioButton() for heat in _MAPS}
        self.left, self.element = QRadioButton("What losses leave"), choice("The element left")
        self.element.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        group = QButtonGroup(self)
        for index, button in enumerate([*self.choices.values(), self.left]):
            group.addButton(button, index)
        group.idClicked.connect(lambda index: self.choose([*_MAPS, None][index]))
        self.element.activated.connect(lambda _: self.choose(None))
        self._meaning = widgets.label(role="muted", wrap=True)
        self._top = widgets.label(role="muted")
        ramp = _Ramp()
        side = column(
            *self.choices.values(),
            self.left,
            self.element,
            row("0", ramp, self._top, grow=ramp),
            self._meaning,
            None,
        )
        layout = row(holder(side, width=_WIDTH), self.board, grow=self.board)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        for button in self.choices.values():
            button.hide()  # until a level gives it its name

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        for heat, button in self.choices.items():
            button.setEnabled(analysis is not None and heat in analysis.heat)
        self.left.setEnabled(bool(analysis and analysis.left))
        if analysis is not None:
            self.board.show_level(analysis.level)
            self._name_maps(analysis)
            if not (self.left if self.heat is None else self.choices[self.heat]).isEnabled():
                self.heat = Heat.CLEARED
        self.choose(self.heat)

    def choose_left(self, element: str) -> None:
        self.element.setCurrentIndex(self.element.findData(element))
        self.choose(None)

    def choose(self, heat: Heat | None) -> None:
        self.heat = heat
        (self.left if heat is None else self.choices[heat]).setChecked(True)
        self.element.setEnabled(heat is None and self._analysis is not None)
        values, meaning = self._map(self._analysis) if self._analysis else (None, "")
        figure = "{:.0%}" if heat is None else _MAPS[heat].format
        self.overlay = HeatMap(values, figure) if values else None
        self.board.set_overlay("heat", self.overlay)
        self._meaning.setText(meaning)
        self._top.setText(figure.format(max(values.values())) if values else "")

    def _map(self, analysis: Analysis) -> tuple[Mapping[Cell, float] | None, str]:
        rulebook = analysis.level.rulebook
        if self.heat is not None:
            names = [some(it.id, rulebook) for it in self.heat.shows(analysis.level)]
            return analysis.heat.get(self.heat), _MAPS[self.heat].meaning.format(
                listed(names, "or")
            )
        it = rulebook[self.element.currentData()]
        what = f"no {it.called()}" if it.extends else some(it.id, rulebook)
        where = "on an edge of the cell" if it.layer is Layer.WALL else "there"
        return analysis.left[it.id].cells, f"Losses that ended with {what} {where}."

    def _name_maps(self, analysis: Analysis) -> None:
        level, chosen = analysis.level, self.element.currentData()
        for heat, button in self.choices.items():
            name, plural = heat.subject(level)
            title = _MAPS[heat].title.format(name, "s" * (not plural))
            short = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _WIDTH - 28)
            button.setText(widgets.menu_text(short))
            button.setAccessibleName(title)
            button.setVisible(heat in (Heat.CLEARED, Heat.DEAD) or bool(heat.shows(level)))
        self.element.clear()
        for element, left in analysis.left.items():
            name = wording.capitalised(level.rulebook[element].called(2))
            self.element.addItem(f"{name}: {wording.percent(left.share)}", element)
        self.element.setCurrentIndex(max(0, self.element.findData(chosen)))
        self.element.setVisible(bool(analysis.left))
