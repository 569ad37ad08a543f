"""What to train: levels, methods, seeds and a budget."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QSpinBox, QWidget

from tilewright.editor.features.lab.level_choice import LevelChoice
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.solver.learning.methods import (
    LEARNERS,
    MAX_SEEDS,
    METHODS,
    REFERENCES,
    STEPS,
    Method,
)
from tilewright.solver.learning.results.curves import colour_of
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import Budget

_MINUTES = 2


def swatch(method: Method) -> QIcon:
    """A dot in the method's colour."""
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        series = theme.colours().series
        painter.setBrush(QColor(series[colour_of(method) % len(series)]))
        painter.drawEllipse(6, 6, 20, 20)
    return QIcon(pixmap)


class PlanForm(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.levels = LevelChoice(bench, "Levels to train on")
        self.reward = widgets.DropDown()
        self.reward.addItem("Automatic", None)
        self.reward.addItem("Objectives' progress", Reward.PROGRESS.value)
        self.reward.addItem("Worth cleared", Reward.WORTH.value)
        self.reward.setToolTip("Automatic is progress if every level has objectives, else worth.")
        self.methods = {name: QCheckBox(method.title) for name, method in METHODS.items()}
        for name, box in self.methods.items():
            box.setToolTip(METHODS[name].about)
            box.setChecked(name in ("conv", "simple", "greedy"))
        self.seeds = QSpinBox(minimum=1, maximum=MAX_SEEDS)
        self.seeds.setToolTip("Runs of each method. Three or more show the luck of training.")
        self.amount = QSpinBox(minimum=1, maximum=2_000_000_000)
        self.amount.setGroupSeparatorShown(True)
        self.amount.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
        self.amount.setAccessibleName("Budget of each run")
        self.unit = widgets.DropDown()
        self.unit.addItems(["steps", "minutes"])
        self.unit.setAccessibleName("Unit of the budget")
        self.unit.currentIndexChanged.connect(self._suggest_amount)
        self._suggest_amount()
        self._lay_out()
        theme.changed().connect(self._colour)
        self._colour()

    def chosen(self, among: tuple[str, ...]) -> list[str]:
        return [name for name in among if self.methods[name].isChecked()]

    def budget(self) -> Budget:
        return Budget(self.amount.value(), in_minutes=bool(self.unit.currentIndex()))

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Levels", self.levels)
        form.addRow("Reward", self.reward)
        form.addRow("Seeds", self.seeds)
        budget = QHBoxLayout()
        self.amount.setMinimumWidth(90)
        budget.addWidget(self.amount, 1)
        budget.addWidget(self.unit)
        form.addRow("Budget", budget)
        for heading, names in (("Methods to train", LEARNERS), ("Compare with", REFERENCES)):
            title = widgets.label(heading, "heading")
            title.setContentsMargins(0, 8, 0, 0)
            form.addRow(title)
            for name in names:
                form.addRow(self.methods[name])

    def _suggest_amount(self) -> None:
        self.amount.setValue(_MINUTES if self.unit.currentIndex() else STEPS)

    def _colour(self) -> None:
        for name, box in self.methods.items():
            box.setIcon(swatch(METHODS[name]))
