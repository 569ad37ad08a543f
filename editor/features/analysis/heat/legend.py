"""The strip under the painted board that says what its heat map shows."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.analysis.parts.ramp import Ramp
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column, holder, row


class Legend(QWidget):
    def __init__(self, close: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Legend of the heat map")
        self.title, self.top = widgets.short_label(role="heading"), widgets.label(role="muted")
        self.meaning, self.state = widgets.short_label(role="muted"), widgets.label(role="muted")
        self.element = choice("The element left")
        self.element.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the keys stay with the board
        self.element.setSizeAdjustPolicy(self.element.SizeAdjustPolicy.AdjustToContents)
        self.element.setMaximumWidth(170)
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight)
        ramp = Ramp()
        ramp.setFixedWidth(90)
        self._scale = holder(row("0", ramp, self.top))
        button = widgets.tool_button(close)
        first = holder(row(self.title, self.element, self._scale, button, grow=self.title))
        # Its height never changes, or the board would move under the brush.
        first.setFixedHeight(max(self.element.sizeHint().height(), button.sizeHint().height()))
        layout = column(first, row(self.meaning, self.state, grow=self.meaning))
        layout.setContentsMargins(10, 2, 10, 2)
        layout.setSpacing(0)
        self.setLayout(layout)

    def tell(self, title: str, meaning: str, top: str = "", state: str = "") -> None:
        """`top` is the figure of the hottest colour, if there is a map."""
        self.title.setText(title)
        self.meaning.setText(meaning)
        self.meaning.setToolTip(widgets.plain_tip(meaning))
        self.top.setText(top)
        self._scale.setVisible(bool(top))
        self.state.setText(state)

    def offer(self, titles: Mapping[str, str], chosen: str | None) -> None:
        """The elements that losses leave."""
        box = self.element
        box.setVisible(bool(titles))
        if titles != {box.itemData(n): box.itemText(n) for n in range(box.count())}:
            box.clear()
            for element, title in titles.items():
                box.addItem(title, element)
        box.setCurrentIndex(box.findData(chosen))
