"""The painting commands, by what they act on."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction

from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench

_SMALL_WORDS = {"a", "and", "as", "in", "of", "the", "to", "with"}


def _menu_case(title: str) -> str:
    """Titles are written as the history words them, and menus capitalise them."""
    return " ".join(word if word in _SMALL_WORDS else word.title() for word in title.split())


def adder(bench: Workbench, menu: Menu, section: str, submenu: str = "") -> Callable[..., QAction]:
    """Adds commands to one part of a menu. They are available while a level is being painted."""

    def add(name: str, title: str, keys: Any, run: Callable[[], object], **more: Any) -> QAction:
        place: dict[str, Any] = {"menu": menu, "section": section, "submenu": _menu_case(submenu)}
        details = {"needs": Needs.PAINT, "shortcut": keys} | place | more
        return bench.commands.add(Command(name, _menu_case(title), run, **details))

    return add


def add_tools(
    add: Callable[..., QAction],
    tools: Mapping[Tool, tuple[str, str, str]],
    take: Callable[[Tool], None],
) -> None:
    """`tools` has each one's key, icon and tip."""
    for tool, (key, icon, tip) in tools.items():
        run = partial(take, tool)
        add(tool.command, tool.value, key, run, icon=f"mdi6.{icon}", tip=tip, group="tool")
