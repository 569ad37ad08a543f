"""The searchable list at the side of the Elements editor."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QListWidgetItem, QWidget

from tilewright.editor.features.elements.pages import Entry
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column
from tilewright.editor.ui.widgets.picker import answers
from tilewright.solver.wording import capitalised


class Shelf(QWidget):
    chosen = Signal(str)  # an entry's key

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        self._key = ""
        self._keys: list[str | None] = []  # for each row; None for a heading
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rulebook")
        self.search.addAction(
            theme.icon("mdi6.magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition
        )
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._choose_first)
        self.list = widgets.List()
        self.list.setAccessibleName("The rulebook")
        self.list.setIconSize(QSize(28, 28))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self.setLayout(column(self.search, self.list))
        theme.changed().connect(self._fill)

    def show_entries(self, entries: Sequence[Entry], key: str) -> None:
        self._entries, self._key = entries, key
        self._fill()

    def _fill(self) -> None:
        """Rows are reused, which keeps the scrolling, and a click that is under way."""
        text, groups = self.search.text(), dict[str, list[Entry]]()
        for each in self._entries:
            if answers(text, each.name or each.usual, f"{each.group} {each.sentence} {each.words}"):
                groups.setdefault(each.group, []).append(each)
        rows: list[Entry | str] = []
        for group, entries in groups.items():
            rows += [*filter(None, [group]), *entries]
        rows = rows or ["Nothing matches"]
        self._keys = [None if isinstance(each, str) else each.key for each in rows]
        self.list.blockSignals(True)
        while self.list.count() > len(rows):
            self.list.takeItem(self.list.count() - 1)
        for index, row in enumerate(rows):
            _show(self.list.item(index) or QListWidgetItem(self.list), row)
        self.list.setCurrentRow(self._keys.index(self._key) if self._key in self._keys else -1)
        self.list.blockSignals(False)

    def _choose(self, index: int) -> None:
        if index >= 0 and (key := self._keys[index]) is not None:
            self.chosen.emit(key)

    def _choose_first(self) -> None:
        self._choose(next((index for index, key in enumerate(self._keys) if key), -1))


def _show(item: QListWidgetItem, row: Entry | str) -> None:
    colours, role = theme.colours(), Qt.ItemDataRole
    if isinstance(row, str):
        item.setText(row)
        item.setData(role.DecorationRole, None)
        item.setToolTip("")
        item.setSizeHint(QSize(0, 26))
        item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setForeground(QColor(colours.muted))
        return
    item.setText(capitalised(widgets.plain(row.name or row.usual)) + " (draft)" * row.unsaved)
    item.setIcon(row.icon)
    item.setSizeHint(QSize(0, 32))  # or rows grow once styled, under the first click
    item.setData(role.TextAlignmentRole, None)
    item.setToolTip(widgets.plain_tip(row.sentence))
    item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
    item.setForeground(QColor(colours.error if row.unsaved else colours.text))
