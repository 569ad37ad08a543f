"""Holds the kit, and tells the pages and panels when it changes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from tilewright.editor.edits.inks import Ink
from tilewright.editor.features.painting.tools import Kit, Tool


class Hand(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.kit = Kit()
        self._ink_tool = Tool.BRUSH  # the last one that painted with an ink

    def change(self, **parts: Any) -> None:
        kit = replace(self.kit, **parts)
        if kit.tool.uses_ink:
            self._ink_tool = kit.tool
        if kit != self.kit:
            self.kit = kit
            self.changed.emit()

    def take_ink(self, ink: Ink) -> None:
        """With a tool that paints it, and its layer in view."""
        self.change(ink=ink, tool=self._ink_tool, hidden=self.kit.hidden - {ink.layer})

    def resume_painting(self) -> None:
        self.change(tool=self._ink_tool)
