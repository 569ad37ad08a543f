"""The menu bar, filled section by section."""

from enum import Enum

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar


class Menu(Enum):
    FILE = "&File"
    EDIT = "&Edit"
    VIEW = "&View"
    PAINT = "P&aint"
    PLAY = "&Play"
    MEASURE = "&Measure"
    PACK = "Pac&k"
    HELP = "&Help"

    @property
    def title(self) -> str:
        return self.value.replace("&", "")


_FILE_SECTIONS = ("new", "open", "save", "transfer", "picture", "close", "quit")


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self._menus = {menu: bar.addMenu(menu.value) for menu in Menu}
        # The separator that ends each section. Qt hides those that have nothing to separate.
        self._ends = {
            (Menu.FILE, section): self._menus[Menu.FILE].addSeparator()
            for section in _FILE_SECTIONS
        }
        self._submenus: dict[tuple[Menu, str], QMenu] = {}

    def __getitem__(self, menu: Menu) -> QMenu:
        return self._menus[menu]

    def add(self, action: QAction, menu: Menu, section: str) -> None:
        if (menu, section) not in self._ends:
            self._ends[menu, section] = self._menus[menu].addSeparator()
        self._menus[menu].insertAction(self._ends[menu, section], action)

    def submenu(self, menu: Menu, section: str, title: str) -> QMenu:
        if (menu, title) not in self._submenus:
            made = self._submenus[menu, title] = QMenu(title, self._menus[menu])
            self.add(made.menuAction(), menu, section)
        return self._submenus[menu, title]
