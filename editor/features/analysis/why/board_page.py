"""Heat maps over the board."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, HeatMap
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.solver.analysis.analyse import Analysis, Heat


class _Map(NamedTuple):
    title: str
    meaning: str
    format: str


_MAPS = {
    Heat.CLEARED: _Map("Where tiles clear", "Moves a play in which the cell cleared.", "{:.1f}"),
    Heat.JELLY: _Map("Where jelly survives", "The share of it left at the end.", "{:.0%}"),
    Heat.OBSTACLES: _Map(
        "Where obstacles survive", "Plays that ended with a crate, lock or moss there.", "{:.0%}"
    ),
    Heat.CORES: _Map("Where cores stall", "Moves a play that a core spent there.", "{:.1f}"),
    Heat.DEAD: _Map(
        "Where boards go dead",
        "Times in 100 plays that a move cleared the cell and left no legal swap.",
        "{:.1f}",
    ),
}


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
        self.heat = Heat.CLEARED
        self.overlay: HeatMap | None = None
        self.board = BoardCanvas(queues=False)
        self.board.setAccessibleName("Heat map")
        self.choices = {heat: QRadioButton(each.title) for heat, each in _MAPS.items()}
        group = QButtonGroup(self)
        for index, choice in enumerate(self.choices.values()):
            group.addButton(choice, index)
        group.idClicked.connect(lambda index: self.choose(list(_MAPS)[index]))
        self._meaning = widgets.label(role="muted", wrap=True)
        self._top = widgets.label(role="muted")
        ramp = _Ramp()
        side = column(
            *self.choices.values(), row("0", ramp, self._top, grow=ramp), self._meaning, None
        )
        layout = row(holder(side, width=210), self.board, grow=self.board)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        for heat, choice in self.choices.items():
            choice.setEnabled(analysis is not None and heat in analysis.heat)
        if analysis is not None:
            self.board.show_level(analysis.level)
        self.choose(self.heat if analysis is None or self.heat in analysis.heat else Heat.CLEARED)

    def choose(self, heat: Heat) -> None:
        self.heat, shown = heat, _MAPS[heat]
        values = self._analysis.heat.get(heat) if self._analysis else None
        self.choices[heat].setChecked(True)
        self.overlay = HeatMap(values, shown.format) if values else None
        self.board.set_overlay("heat", self.overlay)
        self._meaning.setText(shown.meaning)
        self._top.setText(shown.format.format(max(values.values())) if values else "")
