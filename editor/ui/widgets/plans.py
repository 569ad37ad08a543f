"""Fields for what a pack or an episode asks of its levels."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QWidget

from tilewright.editor.ui.widgets.fields import spin
from tilewright.editor.ui.widgets.layouts import row
from tilewright.engine.level import MAX_MOVES
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import Budgets, TargetCurve

_USUAL = Budgets(20, 30)


class ShareField(QDoubleSpinBox):
    def __init__(self, name: str, share: float, least: float = 1, suffix: str = "%") -> None:
        super().__init__(decimals=1, minimum=least, maximum=100, suffix=suffix)
        self.setAccessibleName(name)
        self.setValue(100 * share)
        self._given, self._shown = share, self.value()

    @property
    def share(self) -> float:
        """One that is finer than the field shows stands until it is changed."""
        return self._given if self.value() == self._shown else round(self.value() / 100, 3)


class CurveForm(QWidget):
    changed = Signal()

    def __init__(self, curve: TargetCurve) -> None:
        super().__init__()
        self.start = ShareField("First level", curve.start)
        self.end = ShareField("Last level", curve.end)
        self.every = spin("Easier every", 0, MAX_PACK_LEVELS, curve.easier_every, " levels")
        self.every.setSpecialValueText("never")
        self.by = ShareField("Easier by", curve.easier_by, 0, " points")
        self.form = QFormLayout(self)
        self.form.setContentsMargins(24, 0, 0, 0)
        for field in (self.start, self.end, self.every, self.by):
            self.form.addRow(field.accessibleName(), field)
            field.valueChanged.connect(self.changed)

    @property
    def curve(self) -> TargetCurve:
        return TargetCurve(self.start.share, self.end.share, self.every.value(), self.by.share)


class RangeField(QWidget):
    def __init__(self, title: str, given: Budgets | None, otherwise: Budgets | None = None) -> None:
        super().__init__()
        shown = given or otherwise or _USUAL
        self.on = QCheckBox(title)
        self.on.setChecked(given is not None)
        self.least = spin("Fewest moves", 1, MAX_MOVES, shown.least)
        self.most = spin("Most moves", 1, MAX_MOVES, shown.most)
        self.least.valueChanged.connect(lambda n: self.most.setValue(max(n, self.most.value())))
        self.most.valueChanged.connect(lambda n: self.least.setValue(min(n, self.least.value())))
        for field in (self.least, self.most):
            field.setEnabled(given is not None)
            self.on.toggled.connect(field.setEnabled)
        self.setLayout(row(self.on, self.least, "to", self.most, "moves", None))

    @property
    def budgets(self) -> Budgets | None:
        return Budgets(self.least.value(), self.most.value()) if self.on.isChecked() else None
