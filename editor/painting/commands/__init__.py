"""The painting commands, by what they act on."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QAction

from tilewright.editor.workbench import Command, Menu, Needs, Workbench


def adder(bench: Workbench, menu: Menu, section: str, submenu: str = "") -> Callable[..., QAction]:
    """Adds commands to one part of a menu. They are available while a level is being painted."""

    def add(name: str, title: str, keys: Any, run: Callable[[], object], **more: Any) -> QAction:
        place: dict[str, Any] = {"menu": menu, "section": section, "submenu": submenu}
        details = {"needs": Needs.PAINT, "shortcut": keys} | place | more
        return bench.commands.add(Command(name, title, run, **details))

    return add
