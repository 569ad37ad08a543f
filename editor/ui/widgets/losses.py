"""The line that stands beside the ratings of a level which was not imported whole."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tilewright.editor.ui.widgets.controls import set_role
from tilewright.engine.level import Level
from tilewright.levels.origin import loss_text


class LossNote(QLabel):
    """It takes no room for a whole level."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        set_role(self, "warning")
        self.hide()

    def show_level(self, level: Level) -> None:
        self.setText(loss_text(level.lost))
        self.setVisible(bool(level.lost))
