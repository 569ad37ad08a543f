"""Small tables of figures, and check boxes that stand for commands."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from tilewright.editor.ui import widgets

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def table(name: str, headings: Sequence[str]) -> QTreeWidget:
    """Its first column takes the spare room."""
    made = widgets.Tree()
    made.setAccessibleName(name)
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.setStyleSheet("QTreeView::item { padding: 2px 4px; }")
    made.setHeaderItem(figures_row(*headings))
    header = made.header()
    header.setStretchLastSection(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return made


def figures_row(name: str, *figures: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([name, *figures])
    for column in range(1, item.columnCount()):
        item.setTextAlignment(column, _RIGHT)
    return item


def check_box(action: QAction, text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(action.isChecked())
    box.setToolTip(action.toolTip())
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.clicked.connect(action.trigger)
    action.toggled.connect(box.setChecked)
    return box
