"""The frame that every feature plugs into."""

from tilewright.editor.workbench.bench import Workbench
from tilewright.editor.workbench.commands import Command, Needs
from tilewright.editor.workbench.menus import Menu
from tilewright.editor.workbench.panels import Panel, Place
from tilewright.editor.workbench.tabs import LevelTab, Page

__all__ = ["Command", "LevelTab", "Menu", "Needs", "Page", "Panel", "Place", "Workbench"]
