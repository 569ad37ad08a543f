"""The frame that every feature plugs into."""

from tilewright.editor.frame.workbench.bench import Workbench
from tilewright.editor.frame.workbench.commands import Command, Needs
from tilewright.editor.frame.workbench.menus import Menu
from tilewright.editor.frame.workbench.panels import Panel, Place
from tilewright.editor.frame.workbench.tabs import LevelTab, Page

__all__ = ["Command", "LevelTab", "Menu", "Needs", "Page", "Panel", "Place", "Workbench"]
