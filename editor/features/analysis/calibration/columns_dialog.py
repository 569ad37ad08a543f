"""Lets the user say which column of a table holds what."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column
from tilewright.solver.calibration.columns import Chosen, Column, Layout

_ABOUT = (
    "It takes the level, and any two of attempts, wins and losses, or attempts and a win rate. "
    "With wins alone, each row is one attempt."
)
_TIPS = {
    Column.EXTRA_MOVES: "Where any were taken, the row's win does not count.",
    Column.EXTRA_WINS: "How many of the row's wins took extra moves. They do not count.",
    Column.EPISODE: "Only to see that the levels' numbers do not start again in each.",
    Column.PLAYER: "Only to notice rows that were exported twice.",
    Column.DAY: "Only to notice rows that were exported twice.",
}
_WIDEST = 28  # characters


class ColumnsDialog(QDialog):
    def __init__(self, layouts: Sequence[Layout], chosen: Chosen, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        headings = dict.fromkeys(heading for each in layouts for heading in each.headings)
        self.boxes: dict[Column, QComboBox] = {}
        form = QFormLayout()
        for what in Column:
            read = dict.fromkeys(each.read[what] for each in layouts if what in each.read)
            found = "" if what in chosen else f": {', '.join(read) or 'none'}"
            box = self.boxes[what] = choice(what.words.capitalize(), [f"By its heading{found}"])
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(_WIDEST)
            box.setToolTip(_TIPS.get(what, ""))
            if what is not Column.LEVEL:
                box.addItem("No such column", "")
            for heading in headings:
                box.addItem(heading, heading)
            box.setCurrentIndex(max(0, box.findData(chosen[what])) if what in chosen else 0)
            form.addRow(box.accessibleName(), box)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.button(standard.Ok).setText("Calibrate")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = column(widgets.label(_ABOUT, "muted", wrap=True), form, self.buttons)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)

    def chosen(self) -> dict[Column, str]:
        return {what: box.currentData() for what, box in self.boxes.items() if box.currentIndex()}
