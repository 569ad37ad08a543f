"""Finding a command by typing part of its name. The same list shows every shortcut."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidgetItem,
    QVBoxLayout,
)

from tilewright.editor.features.files.synonyms import SYNONYMS
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.picker import answers

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_MOST_PICTURES = 40  # drawing one takes a millisecond or two
_NEEDS = {
    Needs.LEVEL: "Open a level first.",
    Needs.PAINT: "It works while you paint a level.",
    Needs.PLAY: "It works while you play a level.",
    Needs.PACK: "Open a pack first.",
}


def place_of(command: Command) -> str:
    parts = (command.menu.title if command.menu else "", command.submenu.replace("&", ""))
    return " › ".join(filter(None, parts))


def rank(command: Command, query: str) -> int | None:
    """Lower is a better match. None if a word of the query is nowhere in the command."""
    name = command.name
    near = f"{command.words} {SYNONYMS.get(command.id, '')} {place_of(command)} {command.keys_text}"
    tests = (
        name.casefold().startswith(query.casefold().strip()),
        answers(query, "", name),
        answers(query, "", f"{name} {near}"),
        answers(query, name, f"{near} {command.tip}"),
    )
    return tests.index(True) if any(tests) else None


class CommandSearch(QDialog):
    def __init__(self, bench: Workbench, *, only_shortcuts: bool = False) -> None:
        super().__init__(bench.window)
        self._bench = bench
        self._only_shortcuts = only_shortcuts
        menus = [*Menu, None]
        self._commands = sorted(
            (
                replace(command, title=bench.commands[command.id].text())  # it may have changed
                for command in bench.commands
                if bench.commands[command.id].isVisible() and (command.keys or not only_shortcuts)
            ),
            key=lambda command: menus.index(command.menu),
        )
        finders = () if only_shortcuts else bench.commands.finders
        self._more = [command for finder in finders for command in finder()]
        self._rows: list[Command] = []
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Keyboard Shortcuts" if only_shortcuts else "Search Commands")
        self.query = QLineEdit(
            placeholderText="Type a command, an element, or a key such as Ctrl+S"
        )
        self.query.setAccessibleName("Search commands")
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._fill)
        self.query.returnPressed.connect(self._run)
        self.list = widgets.Tree(columns=3)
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
        self.list.currentItemChanged.connect(self._explain)
        self.note = widgets.label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        column = QVBoxLayout(self)
        column.addWidget(self.query)
        column.addWidget(self.list, 1)
        column.addWidget(self.note)
        self.resize(680, 560 if only_shortcuts else 440)
        bench.commands.refresh()
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and event.key() in _LIST_KEYS:  # type: ignore[attr-defined]
            return QApplication.sendEvent(self.list, event)
        return False

    def _fill(self) -> None:
        query = self.query.text().strip()
        found = [
            (not self._only_shortcuts and not self._available(command), score, command)
            for command in [*self._more * bool(query), *self._commands]
            if (score := rank(command, query)) is not None
        ]
        found.sort(key=lambda each: each[:2])
        self.list.clear()
        self._rows = [command for *_, command in found]
        for row, (unavailable, _, command) in enumerate(found):
            item = QTreeWidgetItem(self.list, [command.name, place_of(command), command.keys_text])
            if command.picture and row < _MOST_PICTURES:
                item.setIcon(0, command.picture())
            else:
                item.setIcon(0, theme.icon(command.icon or "mdi6.circle-small", "muted"))
            item.setForeground(1, QColor(theme.colours().muted))
            for column in range(3 * unavailable):
                item.setForeground(column, QColor(theme.colours().disabled))
        if not found:
            item = QTreeWidgetItem(self.list, [f"Nothing matches “{widgets.one_line(query)}”"])
            item.setForeground(0, QColor(theme.colours().muted))
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.note.setText("Try fewer words, or a general one such as blocker, booster or goal.")
        elif (first := self.list.topLevelItem(0)) is not None:
            self.list.setCurrentItem(first)

    def _current(self) -> Command | None:
        row = self.list.currentIndex().row()
        return self._rows[row] if 0 <= row < len(self._rows) else None

    def _explain(self) -> None:
        if (command := self._current()) is not None:
            lack = "" if self._available(command) else self._lack(command)
            self.note.setText(f"{lack} {command.tip}".strip())

    def _lack(self, command: Command) -> str:
        met = self._available(replace(command, enabled=None))
        return "There is nothing for it to do now." if met else _NEEDS[command.needs]

    def _available(self, command: Command) -> bool:
        return self._bench.commands.available(command)

    def _run(self) -> None:
        command, commands = self._current(), self._bench.commands
        if command is not None and self._available(command) and self.isVisible():
            self.accept()
            if command.id in commands:
                commands.run(command.id)
            else:
                commands.carry_out(command)
