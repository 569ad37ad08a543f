"""A sortable table of values, however many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from tilewright.editor.ui import theme, widgets

_Row = TypeVar("_Row")
_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Column(Generic[_Row]):
    heading: str
    text: Callable[[_Row], str]
    number: Callable[[_Row], float] | None = None  # to sort by; such a column is set flush right
    tone: Callable[[_Row], str | None] | None = None  # the name of a theme colour
    width: int = 0  # 0 shares out the room that is left
    ticked: Callable[[_Row], bool | None] | None = None  # None for a row that has no box


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: Sequence[Any] = ()
        self.order: list[int] = []
        self._sorting = -1, Qt.SortOrder.AscendingOrder

    def show(self, rows: Sequence[Any]) -> None:
        self.beginResetModel()
        self.rows, self.order = rows, list(range(len(rows)))
        section, order = self._sorting
        if section >= 0:
            key = self.columns[section].number or self.columns[section].text
            self.order.sort(key=lambda i: key(rows[i]), reverse=order is order.DescendingOrder)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order
        self.show(self.rows)

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return {
            _Role.DisplayRole: _padded(column, column.heading),
            _Role.TextAlignmentRole: _side(column),
        }.get(_Role(role))

    def data(self, index: _Index, role: int = 0) -> object:
        column, row = self.columns[index.column()], self.rows[self.order[index.row()]]
        if role == _Role.DisplayRole:
            return _padded(column, widgets.plain(column.text(row)))
        if role == _Role.ToolTipRole and not column.width:  # it may have been cut short
            return widgets.plain_tip(column.text(row))
        if role == _Role.TextAlignmentRole:
            return _side(column)
        if (
            role == _Role.CheckStateRole
            and column.ticked
            and (on := column.ticked(row)) is not None
        ):
            return Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and column.tone and (tone := column.tone(row)):
            return QColor(getattr(theme.colours(), tone))
        return None


def _padded(column: Column[Any], text: str) -> str:
    """Keeps a number apart from a text that follows it."""
    return text + "\N{EM SPACE}" if column.number else text


def _side(column: Column[Any]) -> Qt.AlignmentFlag:
    flags = Qt.AlignmentFlag
    return flags.AlignVCenter | (flags.AlignRight if column.number else flags.AlignLeft)


class Table(QTableView, Generic[_Row]):
    ticked = Signal(object)  # the row whose box was clicked, or had Space pressed on it
    _activated = Signal(int)  # Qt's own fires on a single click on some desktops

    def __init__(self, name: str, columns: Sequence[Column[_Row]]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._model = _Model(columns, self)
        self._link = -1
        self.setModel(self._model)
        self.clicked.connect(self._click)
        self.doubleClicked.connect(self._double_click)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        for section, column in enumerate(columns):
            if column.width:
                header.resizeSection(section, column.width)
            else:
                header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Sequence[_Row]) -> None:
        """The selected row stays selected, if it is among them."""
        selected = self.selected()
        self._model.show(rows)
        if selected is not None:
            self.select(selected)

    def row_at(self, place: int) -> _Row:
        row: _Row = self._model.rows[self._model.order[place]]
        return row

    def selected(self) -> _Row | None:
        index = self.currentIndex()
        return self.row_at(index.row()) if index.isValid() else None

    def select(self, row: _Row) -> None:
        for place in range(self._model.rowCount()):
            if self.row_at(place) is row:
                self.selectRow(place)
                return

    def on_select(self, run: Callable[[], object]) -> None:
        self.selectionModel().currentRowChanged.connect(lambda: run())
        self._model.modelReset.connect(run)

    def on_activate(self, run: Callable[[_Row], object], or_click_on: int = -1) -> None:
        """On Enter or a double click, or a single click in one column."""
        self._activated.connect(lambda place: run(self.row_at(place)))
        self._link = or_click_on

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._activated.emit(self.currentIndex().row())
        elif event.key() == Qt.Key.Key_Space and (row := self.selected()) is not None:
            self.ticked.emit(row)
        else:
            super().keyPressEvent(event)

    def _double_click(self, index: QModelIndex) -> None:
        if self._model.columns[index.column()].ticked:
            self._click(index)
        else:
            self._activated.emit(index.row())

    def _click(self, index: QModelIndex) -> None:
        if self._model.columns[index.column()].ticked:
            self.ticked.emit(self.row_at(index.row()))
        elif index.column() == self._link:
            self._activated.emit(index.row())
