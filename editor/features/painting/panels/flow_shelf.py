"""The palette's row of flow tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.icons import flow_icon
from tilewright.editor.features.painting.panels.buttons import ButtonGrid, PaletteButton
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui.widgets.folds import Fold
from tilewright.editor.ui.widgets.picker import Choice

_BUTTON = 37
_TOOLS = {tool.command: tool for tool in Tool if tool.flows} | {"paint.wall": None}


class FlowShelf(QWidget):
    def __init__(self, bench: Workbench, hand: Hand, parent: QWidget) -> None:
        super().__init__(parent)
        self._bench, self._hand = bench, hand
        self.buttons: dict[str, PaletteButton] = {}
        self.choices: list[Choice] = []  # each has its command's id for a value
        grid = ButtonGrid(_BUTTON)
        grid.hold(len(_TOOLS), self._wire)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(grid)
        fold = Fold("Flow", grid, bench.settings, "painting/flow")
        fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column.insertWidget(0, fold)
        hand.changed.connect(self._follow_hand)
        self._follow_hand()

    def take(self, command: str) -> None:
        self._bench.commands.run(command)
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _wire(self, button: PaletteButton, index: int) -> None:
        command = list(_TOOLS)[index]
        action, draw = self._bench.commands[command], partial(flow_icon, _TOOLS[command])
        name, tip = action.iconText(), action.statusTip()
        button.present(name, draw, action.shortcut().toString(), tip)
        button.clicked.connect(lambda: self.take(command))
        self.buttons[command] = button
        self.choices.append(Choice(command, name, draw, "Flow", tip=tip))

    def _follow_hand(self) -> None:
        kit = self._hand.kit
        for command, tool in _TOOLS.items():
            self.buttons[command].setChecked(kit.tool is tool if tool else kit.holds_wall)
