"""The ordered table of shapes, and one line of it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem

from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets import picker
from tilewright.editor.ui.widgets.diagrams import shape_icon
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine.charge import Reward, Shape
from tilewright.engine.elements import MAX_POINTS
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import AIMS, SHAPE_NAMES, explain_reward
from tilewright.solver.wording import capitalised

_ROW = 44


class ShapeTable(Sheet):
    chosen = Signal(object)  # a Shape
    added = Signal(object)  # one that has no line
    rearranged = Signal(object)  # all the lines

    def __init__(self) -> None:
        super().__init__()
        self._shapes: tuple[Reward, ...] = ()
        self.card("The table")
        self.lines = self.field(widgets.List(), "Shape table")
        self.lines.setIconSize(QSize(_ROW - 8, _ROW - 8))
        self.lines.setWordWrap(True)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.currentRowChanged.connect(lambda at: self.chosen.emit(self._shapes[at].shape))
        self.add = widgets.button("Add a Shape…", self._offer, "mdi6.plus")
        self.up = widgets.icon_button("mdi6.arrow-up", "Move up", partial(self._move, -1))
        self.down = widgets.icon_button("mdi6.arrow-down", "Move down", partial(self._move, 1))
        self.remove = widgets.icon_button("mdi6.trash-can-outline", "Remove the line", self._remove)
        buttons = row(self.add, None, self.up, self.down, self.remove)
        self.add_row("table", None, column(self.lines, buttons))

    def show_table(self, rulebook: Rulebook, shown: Reward | None, faults: dict[str, str]) -> None:
        shapes = self._shapes = rulebook.shapes
        at = -1 if shown is None else shapes.index(shown)
        self.lines.blockSignals(True)
        while self.lines.count() > len(shapes):
            self.lines.takeItem(0)
        for index, line in enumerate(shapes):
            item = self.lines.item(index) or QListWidgetItem(self.lines)
            item.setText(explain_reward(line, rulebook))
            item.setIcon(shape_icon(line.shape))
            item.setSizeHint(QSize(0, _ROW))
        self.lines.setCurrentRow(at)
        self.lines.blockSignals(False)
        self.lines.setFixedHeight(max(1, len(shapes)) * _ROW + 6)
        self.add.setEnabled(len(shapes) < len(Shape))
        self.up.setEnabled(at > 0)
        self.down.setEnabled(0 <= at < len(shapes) - 1)
        self.remove.setEnabled(at >= 0)
        self.show_rows(lambda _: True, faults)

    def _offer(self) -> None:
        choices = [
            picker.Choice(shape, capitalised(words), partial(shape_icon, shape))
            for shape, words in SHAPE_NAMES.items()
            if all(line.shape is not shape for line in self._shapes)
        ]
        picker.Picker(self.add, "Shape to add", choices, self.added.emit)

    def _move(self, by: int) -> None:
        lines, at = list(self._shapes), self.lines.currentRow()
        lines.insert(at + by, lines.pop(at))
        self.rearranged.emit(tuple(lines))

    def _remove(self) -> None:
        at = self.lines.currentRow()
        self.rearranged.emit(self._shapes[:at] + self._shapes[at + 1 :])


class RewardSheet(RecordSheet[Reward]):
    def __init__(self) -> None:
        super().__init__()
        self.card("The chosen line")
        tip = "Of two twins, choose the one that points along a row."
        earns = self._choice(
            "earns", "Earns", lambda _: [("Nothing", None), *self._charges("{}")], tip
        )
        self.add_row("earns", "Earns", earns)
        aims = [(capitalised(words), aim) for aim, words in AIMS.items()]
        self.add_row("aim", "It points", self._choice("aim", "It points", lambda _: aims))
        points = self._number("points", "Points for the shape", 0, MAX_POINTS)
        self.add_row("points", "Scores", points, "besides its tiles", None)

    def _idle(self, it: Reward) -> set[str]:
        return set() if it.earns and len(self.rulebook.with_twin(it.earns)) > 1 else {"aim"}
