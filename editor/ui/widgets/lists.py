"""Lists and drop-downs. They keep each row's text as it was given, and draw it `plain`."""

from PySide6.QtCore import QLocale, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QTreeWidget,
)

from tilewright.editor.ui.widgets.text import plain

_PADDING = 16  # the style sheet's on both sides, and the spacing between items


class _Plain(QStyledItemDelegate):
    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return plain(super().displayText(value, locale))


class List(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_Plain(self))


class Tree(QTreeWidget):
    def __init__(self, columns: int = 1) -> None:
        super().__init__(columnCount=columns)
        self.setItemDelegate(_Plain(self))


class DropDown(QComboBox):
    def __init__(self, most_shown: int = 10) -> None:
        super().__init__(maxVisibleItems=most_shown)
        self.setItemDelegate(_Plain(self))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        option.currentText = plain(option.currentText)


class _Wrapping(_Plain):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        """Qt wraps without an item's padding here and with it on painting, losing a last word."""
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -_PADDING, 0)
        return super().sizeHint(narrower, index)


class SentenceList(List):
    """Each is wrapped to the list's width."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_Wrapping(self))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
