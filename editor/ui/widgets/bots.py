"""Choosing a bot and its strength."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QSizePolicy, QSpinBox, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.lists import DropDown
from tilewright.engine.certificate import BotSpec
from tilewright.solver import wording
from tilewright.solver.bots import specs

# For each bot that has a strength: its setting, the field's range and scale, and its label.
_STRENGTHS = {
    "solver": ("futures", 1, specs.MOST_FUTURES, 1, " futures"),
    "novice": ("skill", 0, 100, 100, "% skill"),
    "player": ("skill", 0, 100, 100, "% skill"),
    "mcts": ("rollouts", 1, specs.MOST_ROLLOUTS, 1, " rollouts"),
}


class CrowdNote(QLabel):
    """It stands beside the crowd's rates, and takes no room beside another bot's."""

    def __init__(self, *, one_line: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=not one_line)
        widgets.set_role(self, "muted")
        self.setText("The crowd's strength is an assumption." if one_line else wording.CROWD_CAVEAT)
        if one_line:
            self.setToolTip(widgets.plain_tip(wording.CROWD_CAVEAT))
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def show_bot(self, spec: BotSpec) -> None:
        self.setVisible(bool(wording.caveat(spec)))


class BotField(QWidget):
    chosen = Signal(BotSpec)

    def __init__(self, files: Sequence[str] | None = None) -> None:
        """Given `files`, those are offered in place of any file that the user may pick."""
        super().__init__()
        self._spec: BotSpec | None = None
        self.name = DropDown()
        self.name.setAccessibleName("Bot")
        self.name.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for name in (*specs.BOT_NAMES, *(files or ())):
            self.name.addItem(wording.bot(BotSpec(name)), name)
        if files is None:
            self.name.addItem("From a file…")
        self.name.activated.connect(self._choose_name)
        self.strength = QSpinBox()
        self.strength.setKeyboardTracking(False)
        self.strength.setAccessibleName("The bot's strength")
        self.strength.valueChanged.connect(self._choose_strength)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.name, 1)
        row.addWidget(self.strength, 1)

    def show_bot(self, spec: BotSpec) -> None:
        if self.name.findData(spec.name) < 0:
            self.name.insertItem(self.name.count() - 1, Path(spec.name).name, spec.name)
        self.name.setCurrentIndex(self.name.findData(spec.name))
        if spec == self._spec:
            return
        self._spec = spec
        self.name.setToolTip(wording.caveat(spec))
        self.strength.setVisible(spec.name in _STRENGTHS)
        if spec.name in _STRENGTHS:
            setting, least, most, scale, suffix = _STRENGTHS[spec.name]
            value = getattr(spec, setting)
            if value is None:
                value = getattr(specs.complete(BotSpec(spec.name)), setting)
            self.strength.blockSignals(True)
            self.strength.setRange(least, most)
            self.strength.setSuffix(suffix)
            self.strength.setValue(round(scale * value))
            self.strength.blockSignals(False)

    def _choose_name(self) -> None:
        name = self.name.currentData()
        spec = BotSpec(name) if name else _ask_for_file(self, "Choose a Bot")
        if self._spec is not None and (spec is None or spec.name == self._spec.name):
            self.show_bot(self._spec)
        elif spec is not None:
            self.chosen.emit(spec)

    def _choose_strength(self, value: int) -> None:
        assert self._spec is not None
        setting, _, _, scale, _ = _STRENGTHS[self._spec.name]
        strength = {setting: value if scale == 1 else value / scale}
        self.chosen.emit(replace(self._spec, **strength))  # type: ignore[arg-type]


def _ask_for_file(parent: QWidget, title: str) -> BotSpec | None:
    kinds = f"Policies and Python bots (*{specs.POLICY_SUFFIX} *.py)"
    for file in widgets.choose_open(parent, title, kinds)[:1]:
        if file.suffix == specs.POLICY_SUFFIX:
            return BotSpec(str(file))
        prompt = f"{file.name} will be run. Which of its classes is the bot?"
        if name := widgets.ask_text(parent, title, prompt, ""):
            return BotSpec(f"{file}:{name.strip()}")
    return None
