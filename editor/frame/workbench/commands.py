"""Commands as data. Menus, the tool bar, the search and the shortcut list are made from them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QIcon, QKeySequence
from PySide6.QtWidgets import QMainWindow

from tilewright.editor.frame.workbench.mac_keys import on_this_system
from tilewright.editor.frame.workbench.menus import Menu, Menus
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.fields import commit_typing


class Needs(Enum):
    """What must be in front for a command to be available."""

    NOTHING = auto()
    LEVEL = auto()
    PAINT = auto()
    PLAY = auto()
    PACK = auto()


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    run: Callable[[], object]
    _: KW_ONLY
    menu: Menu | None = None
    section: str = ""
    submenu: str = ""
    shortcut: str | tuple[str, ...] = ()
    icon: str = ""
    tip: str = ""
    needs: Needs = Needs.NOTHING
    enabled: Callable[[], bool] | None = None
    checked: bool | None = None  # None if it cannot be checked
    group: str = ""  # one of a group is checked at a time
    toolbar: bool = False
    words: str = ""  # others that the search finds it by
    picture: Callable[[], QIcon] | None = None  # in the search, in place of `icon`

    @property
    def keys(self) -> list[QKeySequence]:
        names = (self.shortcut,) if isinstance(self.shortcut, str) else self.shortcut
        return [QKeySequence(on_this_system(name)) for name in names if name]

    @property
    def keys_text(self) -> str:
        """As this system writes them."""
        return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys)

    @property
    def name(self) -> str:
        return re.sub("&(&?)", r"\1", self.title).rstrip("….")


class Commands(QObject):
    def __init__(self, window: QMainWindow, met: Callable[[Needs], bool]) -> None:
        super().__init__(window)
        self.menus = Menus(window.menuBar())
        # Each gives commands that only the search shows, such as one for each element.
        self.finders: list[Callable[[], Iterable[Command]]] = []
        self._window = window
        self._met = met
        self._was_met: set[Needs] = set()
        self._commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        self._groups: dict[str, QActionGroup] = {}

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands.values())

    def __contains__(self, command_id: str) -> bool:
        return command_id in self._commands

    def __getitem__(self, command_id: str) -> QAction:
        return self._actions[command_id]

    def add(self, command: Command) -> QAction:
        if command.id in self:
            raise ValueError(f"there is already a command {command.id!r}")
        action = self._action(command)
        self._commands[command.id], self._actions[command.id] = command, action
        self._window.addAction(action)
        if command.menu and command.submenu:
            self.menus.submenu(command.menu, command.section, command.submenu).addAction(action)
        elif command.menu:
            self.menus.add(action, command.menu, command.section)
        action.setEnabled(self.available(command))
        return action

    def run(self, command_id: str) -> None:
        """As if chosen from its menu: nothing happens if it is not available."""
        action = self._actions[command_id]
        action.setEnabled(self.available(self._commands[command_id]))
        action.trigger()

    def refresh(self) -> None:
        met = {needs for needs in Needs if self._met(needs)}
        # This runs on every cell painted, and most commands can only change with what is in front.
        for command in self:
            if command.enabled is not None or met != self._was_met:
                available = command.needs in met and (command.enabled is None or command.enabled())
                self._actions[command.id].setEnabled(available)
        self._was_met = met

    def available(self, command: Command) -> bool:
        return self._met(command.needs) and (command.enabled is None or command.enabled())

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self)
        action.setObjectName(command.id)
        action.setIconText(command.name)
        action.setShortcuts(command.keys)
        action.setStatusTip(command.tip)
        heading = f"{command.name} ({command.keys_text})" if command.keys else command.name
        action.setToolTip(widgets.plain_tip(f"{heading}\n{command.tip}".strip()))
        if command.icon:
            action.setIcon(theme.icon(command.icon))
        if command.checked is not None or command.group:
            action.setCheckable(True)
            action.setChecked(bool(command.checked))
        if command.group:
            if command.group not in self._groups:
                self._groups[command.group] = QActionGroup(self)
            self._groups[command.group].addAction(action)
        action.triggered.connect(lambda: self.carry_out(command))
        return action

    def carry_out(self, command: Command) -> None:
        commit_typing()
        if self.available(command):  # what was typed may have changed that
            command.run()
