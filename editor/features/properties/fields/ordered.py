"""A list whose items are added, removed and put in order."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, row


class OrderedList(QWidget):
    edited = Signal()  # an item came, went or moved

    def __init__(self, noun: str, most: int, add: Callable[[], object]) -> None:
        super().__init__()
        self._most = most
        self.list = widgets.List()
        self.list.setAccessibleName(f"{noun}s")
        widgets.set_role(self.list, "card")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.add = widgets.button(f"Add {noun}", add, "mdi6.plus")
        self.add.setAutoDefault(False)
        noun = noun.lower()
        self.up = widgets.icon_button(
            "mdi6.arrow-up", f"Move the {noun} up", lambda: self._move(-1)
        )
        self.down = widgets.icon_button(
            "mdi6.arrow-down", f"Move the {noun} down", lambda: self._move(1)
        )
        self.remove = widgets.icon_button("mdi6.delete-outline", f"Remove the {noun}", self._remove)
        for keys, button in (("Del", self.remove), ("Alt+Up", self.up), ("Alt+Down", self.down)):
            shortcut = QShortcut(QKeySequence(keys), self.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(button.click)
        buttons = row(self.add, None, self.up, self.down, self.remove)
        buttons.setSpacing(2)
        self.setLayout(column(self.list, buttons))
        self.list.model().rowsMoved.connect(self.edited)
        self.list.currentRowChanged.connect(self._enable)
        self.edited.connect(self._enable)
        self._enable()

    @property
    def items(self) -> list[QListWidgetItem]:
        return [self.list.item(index) for index in range(self.list.count())]

    def append(self, item: QListWidgetItem) -> None:
        self.list.addItem(item)
        self.list.setCurrentItem(item)
        self.edited.emit()

    def fill(self, items: list[QListWidgetItem]) -> None:
        self.list.clear()
        for item in items:
            self.list.addItem(item)
        self.list.setCurrentRow(0)
        self._enable()

    def _enable(self) -> None:
        at, count = self.list.currentRow(), self.list.count()
        self.add.setEnabled(count < self._most)
        self.up.setEnabled(at > 0)
        self.down.setEnabled(0 <= at < count - 1)
        self.remove.setEnabled(at >= 0)

    def _move(self, by: int) -> None:
        at, root = self.list.currentRow(), self.list.rootIndex()
        self.list.model().moveRow(root, at, root, at + by + (by > 0))

    def _remove(self) -> None:
        self.list.takeItem(self.list.currentRow())
        self.edited.emit()
