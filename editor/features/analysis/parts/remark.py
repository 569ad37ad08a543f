"""What a view says about its own state."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tilewright.editor.ui import widgets
from tilewright.levels.errors import FileError, explain
from tilewright.solver.wording import sentence


class Remark(QLabel):
    """A line or two about the state of a view. It takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.say("")

    def say(self, text: str, role: str | None = "muted") -> None:
        self.setText(text)
        widgets.set_role(self, role)
        self.setHidden(not text)

    def complain(self, error: Exception) -> None:
        lines = explain(error).splitlines()
        shown = "\n".join(lines[:5] + ["…"] * (len(lines) > 5))
        self.say(shown if isinstance(error, FileError | OSError) else sentence(shown), "error")
