"""Choosing one of very many things by typing part of its name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.lists import DropDown, List

_Key = Qt.Key
_Index = QModelIndex | QPersistentModelIndex
_MOVES = _Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown
_ICON, _ROW, _WIDTH, _HEIGHT = 22, 28, 310, 440


@dataclass(frozen=True)
class Choice:
    value: Any
    name: str
    draw: Callable[[], QIcon]  # called only once its row is in view
    detail: str = ""
    heading: str = ""
    tip: str = ""
    enabled: bool = True
    words: str = ""  # others that it is found by

    @cached_property
    def icon(self) -> QIcon:
        return self.draw()


def answers(text: str, name: str, about: str = "") -> bool:
    """Whether each word typed is in the name, or starts a word about it: "hat" is not "that"."""
    name, about = _spelt(name), _spelt(about)
    words = re.sub(r"(?<=[a-z]{3})s\b", "", _spelt(text)).split()  # a plural finds one too
    return all(word in name or re.search(rf"(?<!\w){re.escape(word)}", about) for word in words)


def _spelt(text: str) -> str:
    return text.casefold().replace("color", "colour").replace("yz", "ys").replace("ize", "ise")


def matching(choices: Sequence[Choice], text: str) -> list[Choice]:
    """Those with every word typed: first by how their name starts, last by their tip."""
    start = " ".join(text.casefold().split())

    def rank(choice: Choice) -> int:
        near = f"{choice.detail} {choice.heading} {choice.words}"
        found = [choice.name.casefold().startswith(start)]
        found += [answers(text, choice.name, about) for about in ("", near, f"{near} {choice.tip}")]
        return found.index(True) if any(found) else -1

    ranked = [(rank(choice), choice) for choice in choices]
    return [choice for at, choice in sorted(ranked, key=lambda pair: pair[0]) if at >= 0]


class _Rows(QStyledItemDelegate):
    def __init__(self, view: "ChoiceList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        shown, colours, metrics = self._view.rows[index.row()], theme.colours(), option.fontMetrics
        room, middle = option.rect.adjusted(5, 0, -6, 0), Qt.AlignmentFlag.AlignVCenter
        painter.save()
        if isinstance(shown, str):
            painter.setPen(QColor(colours.muted))
            painter.drawText(room, middle, widgets.plain(shown))
        else:
            if index == self._view.currentIndex():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.selection))
                painter.drawRoundedRect(option.rect, 4, 4)
            painter.setOpacity(1 if shown.enabled else 0.4)
            shown.icon.paint(painter, room.x(), room.y() + (_ROW - _ICON) // 2, _ICON, _ICON)
            room.adjust(_ICON + 7, 0, 0, 0)
            for text, colour, side in (
                (shown.name, colours.text, Qt.AlignmentFlag.AlignLeft),
                (shown.detail, colours.muted, Qt.AlignmentFlag.AlignRight),
            ):
                text = widgets.fitted(metrics, text, room.width())
                painter.setPen(QColor(colour))
                painter.drawText(room, side | middle, text)
                room.adjust(metrics.horizontalAdvance(text) + 10, 0, 0, 0)
        painter.restore()


class ChoiceList(List):
    """What matches a search field, from which the arrows and Enter work it."""

    chosen = Signal(object)  # a choice's value

    def __init__(self, name: str, search: QLineEdit) -> None:
        super().__init__()
        self.rows: list[Choice | str] = []  # a string is a heading
        self._choices: Sequence[Choice] = ()
        self._search = search
        self.setAccessibleName(name)
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.itemEntered.connect(self._point_at)
        self.itemClicked.connect(self._choose)
        self.installEventFilter(self)
        search.textChanged.connect(self._fill)
        search.installEventFilter(self)

    def offer(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            if event.key() in _MOVES and watched is not self:
                QApplication.sendEvent(self, event)
                return True
            if event.key() in (_Key.Key_Return, _Key.Key_Enter):
                self._choose(self.currentItem())
                return True
        return super().eventFilter(watched, event)

    def _fill(self) -> None:
        self.clear()
        self.rows, heading = [], ""
        if self._search.text().strip():
            self.rows += matching(self._choices, self._search.text()) or ["Nothing matches"]
        else:
            for choice in self._choices:
                self.rows += [choice] if choice.heading == heading else [choice.heading, choice]
                heading = choice.heading
        for row in self.rows:
            item = QListWidgetItem(row if isinstance(row, str) else row.name, self)
            if isinstance(row, str) or not row.enabled:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            else:
                item.setToolTip(widgets.plain_tip(row.tip))
                if self.currentRow() < 0:
                    self.setCurrentItem(item)
        self.scrollToTop()

    def _point_at(self, item: QListWidgetItem) -> None:
        if item.flags():
            self.setCurrentItem(item)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item and isinstance(row := self.rows[self.row(item)], Choice) and row.enabled:
            self.chosen.emit(row.value)


class Picker(QFrame):
    """A search field over a list, which pops up like a menu."""

    def __init__(
        self, below: QWidget, name: str, choices: Sequence[Choice], take: Callable[[Any], object]
    ) -> None:
        super().__init__(below, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setAccessibleName(name)
        widgets.set_role(self, "card")
        self.search = QLineEdit(placeholderText="Type to find")
        self.search.setAccessibleName(f"Find: {name}")
        self.list = ChoiceList(name, self.search)
        self.list.offer(choices)
        self.list.chosen.connect(lambda value: (self.close(), take(value)))
        column = QVBoxLayout(self)
        column.setContentsMargins(5, 5, 5, 5)
        column.setSpacing(4)
        column.addWidget(self.search)
        column.addWidget(self.list)
        self.list.setMinimumHeight(_ROW)
        self.search.textChanged.connect(self._fit)
        self._fit()
        corner, screen = below.mapToGlobal(QPoint(0, below.height())), below.screen().geometry()
        left = min(corner.x(), screen.right() - self.width())
        self.move(left, max(screen.top(), min(corner.y(), screen.bottom() - self.height())))
        self.show()
        self.search.setFocus()

    def _fit(self) -> None:
        self.resize(_WIDTH, min(_HEIGHT, _ROW * len(self.list.rows) + 50))


class PickerBox(DropDown):
    """Looks like any other choice, and opens a picker."""

    picked = Signal(object)

    def __init__(self, choices: Callable[[], Sequence[Choice]]) -> None:
        super().__init__()
        self._choices = choices
        self.addItem("")
        self.setIconSize(QSize(18, 18))

    def show_choice(self, name: str, icon: QIcon) -> None:
        self.setItemText(0, name)
        self.setItemIcon(0, icon)

    def showPopup(self) -> None:
        Picker(self, self.accessibleName(), self._choices(), self.picked.emit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.showPopup()
        else:
            super().keyPressEvent(event)
