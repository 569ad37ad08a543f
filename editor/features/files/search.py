"""Finding a command by typing part of its name. The same list shows every shortcut."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from tilewright.editor.frame.workbench import Command, Menu, Workbench
from tilewright.editor.ui import theme

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ID = Qt.ItemDataRole.UserRole


def place_of(command: Command) -> str:
    parts = (command.menu.title if command.menu else "", command.submenu.replace("&", ""))
    return " › ".join(filter(None, parts))


def rank(command: Command, query: str) -> int | None:
    """Lower is a better match. None if a word of the query is nowhere in the command."""
    name, query = command.name.casefold(), query.casefold().strip()
    placed = f"{name} {place_of(command)} {command.keys_text}".casefold()
    words = query.split()
    tests = (
        name.startswith(query),
        all(word in name for word in words),
        all(word in placed for word in words),
        all(word in f"{placed} {command.tip.casefold()}" for word in words),
    )
    return tests.index(True) if any(tests) else None


class CommandSearch(QDialog):
    def __init__(self, bench: Workbench, *, only_shortcuts: bool = False) -> None:
        super().__init__(bench.window)
        self._bench = bench
        self._only_shortcuts = only_shortcuts
        menus = [*Menu, None]
        self._commands = sorted(
            (command for command in bench.commands if command.keys or not only_shortcuts),
            key=lambda command: menus.index(command.menu),
        )
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Keyboard Shortcuts" if only_shortcuts else "Search Commands")
        self.query = QLineEdit(placeholderText="Type a command, or a key such as Ctrl+S")
        self.query.setAccessibleName("Search commands")
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._fill)
        self.query.returnPressed.connect(self._run)
        self.list = QTreeWidget(columnCount=3)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName("Commands")
        self.list.setHeaderHidden(True)
        self.list.setAllColumnsShowFocus(True)
        self.list.itemActivated.connect(self._run)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        column = QVBoxLayout(self)
        column.addWidget(self.query)
        column.addWidget(self.list)
        self.resize(680, 560 if only_shortcuts else 400)
        bench.commands.refresh()
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and event.key() in _LIST_KEYS:  # type: ignore[attr-defined]
            return QApplication.sendEvent(self.list, event)
        return False

    def _fill(self) -> None:
        found = [
            (not self._only_shortcuts and not self._available(command), score, command)
            for command in self._commands
            if (score := rank(command, self.query.text())) is not None
        ]
        self.list.clear()
        for unavailable, _, command in sorted(found, key=lambda each: each[:2]):
            item = QTreeWidgetItem(self.list, [command.name, place_of(command), command.keys_text])
            item.setData(0, _ID, command.id)
            item.setIcon(0, theme.icon(command.icon or "mdi6.circle-small", "muted"))
            item.setForeground(1, QColor(theme.colours().muted))
            item.setDisabled(unavailable)
        if (first := self.list.topLevelItem(0)) is not None:
            self.list.setCurrentItem(first)

    def _available(self, command: Command) -> bool:
        return self._bench.commands[command.id].isEnabled()

    def _run(self) -> None:
        item = self.list.currentItem()
        if item is not None and not item.isDisabled() and self.isVisible():
            command_id = item.data(0, _ID)
            self.accept()
            self._bench.commands.run(command_id)
