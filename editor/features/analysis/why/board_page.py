"""Heat maps over the board."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSizePolicy, QWidget

from tilewright.editor.features.analysis.parts.maps import Map, applies, heat_map, leftover_map
from tilewright.editor.features.analysis.parts.ramp import Ramp
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, HeatMap
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.solver.analysis.analyse import Analysis
from tilewright.solver.analysis.places import Heat

_WIDTH = 210


class BoardPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._analysis: Analysis | None = None
        self.heat: Heat | None = Heat.CLEARED  # None for what the losses left of `element`
        self.overlay: HeatMap | None = None
        self.board = BoardCanvas(queues=False)
        self.board.setAccessibleName("Heat map")
        self.choices = {heat: QRadioButton() for heat in Heat}
        self.left, self.element = QRadioButton("What losses leave"), choice("The element left")
        self.element.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        group = QButtonGroup(self)
        for index, button in enumerate([*self.choices.values(), self.left]):
            group.addButton(button, index)
        group.idClicked.connect(lambda index: self.choose([*Heat, None][index]))
        self.element.activated.connect(lambda _: self.choose(None))
        self._meaning = widgets.label(role="muted", wrap=True)
        self._top = widgets.label(role="muted")
        ramp = Ramp()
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
        shown = self._map(self._analysis) if self._analysis else None
        self.overlay = HeatMap(shown.values, shown.format) if shown and shown.values else None
        self.board.set_overlay("heat", self.overlay)
        self._meaning.setText(shown.meaning if shown else "")
        self._top.setText(shown.top if shown else "")

    def _map(self, analysis: Analysis) -> Map:
        if self.heat is not None:
            return heat_map(analysis.level, self.heat, analysis.heat.get(self.heat, {}))
        element = self.element.currentData()
        return leftover_map(analysis.level, element, analysis.left[element])

    def _name_maps(self, analysis: Analysis) -> None:
        level, chosen = analysis.level, self.element.currentData()
        for heat, button in self.choices.items():
            title = heat_map(level, heat, {}).title
            short = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _WIDTH - 28)
            button.setText(widgets.menu_text(short))
            button.setAccessibleName(title)
            button.setVisible(applies(heat, level))
        self.element.clear()
        for element, left in analysis.left.items():
            self.element.addItem(leftover_map(level, element, left).title, element)
        self.element.setCurrentIndex(max(0, self.element.findData(chosen)))
        self.element.setVisible(bool(analysis.left))
