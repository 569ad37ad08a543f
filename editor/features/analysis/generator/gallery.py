"""Generated levels as cards to pick from."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tilewright.editor.ui import art, theme, widgets
from tilewright.engine.level import Level
from tilewright.solver import wording

_Index = QModelIndex | QPersistentModelIndex
_PICTURE, _PADDING, _ICON = 160, 10, 20
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft


class Gallery(widgets.List):
    def __init__(self, empty: str) -> None:
        super().__init__()
        self.setAccessibleName("Generated levels")
        self.setUniformItemSizes(True)
        self.levels: list[Level] = []
        self._empty = empty
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setSpacing(4)
        self.setItemDelegate(_Card(self))

    def add(self, levels: Sequence[Level]) -> None:
        for level in levels:
            self.levels.append(level)
            item = QListWidgetItem(level.name)
            described = f"{level.name}\n{wording.demands(level)}\n{_measured(level)}"
            item.setToolTip(widgets.plain_tip(described))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, described)
            self.addItem(item)

    def picked(self) -> list[Level]:
        return [self.levels[row] for row in sorted(i.row() for i in self.selectedIndexes())]

    def keep_picked(self) -> None:
        picked, self.levels = self.picked(), []
        self.clear()
        self.add(picked)
        self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.levels:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(80, 0, -80, 0), flags, self._empty)


def _measured(level: Level) -> str:
    certificate = level.certificate
    assert certificate is not None
    return f"Bot win rate {wording.rate(certificate.win_rate, certificate.interval)}"


class _Card(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def _line(self) -> int:
        return max(_ICON + 2, self._gallery.fontMetrics().lineSpacing())

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(_PICTURE + 2 * _PADDING, _PICTURE + 2 * _PADDING + 3 * self._line())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        level, colours, box = self._gallery.levels[index.row()], theme.colours(), option.rect
        picked = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours.accent if picked or focused else colours.border), 1.5))
        painter.setBrush(QColor(colours.selection if picked else colours.field))
        painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), 8, 8)
        ratio = self._gallery.devicePixelRatio()
        picture = art.thumbnail(level, _PICTURE, ratio=ratio)
        left, top = box.left() + _PADDING, box.top() + _PADDING
        painter.drawPixmap(left, top, picture)

        line = QRect(left, top + _PICTURE + 2, _PICTURE, self._line())
        painter.setPen(QColor(colours.text))
        self._paint_objectives(painter, line.translated(0, line.height()), level)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        name = painter.fontMetrics().elidedText(
            widgets.plain(level.name), Qt.TextElideMode.ElideMiddle, _PICTURE
        )
        painter.drawText(line, _LEFT, name)
        painter.setFont(option.font)
        painter.setPen(QColor(colours.muted))
        rate = wording.percent(level.certificate.win_rate) if level.certificate else "?"
        footer = f"{wording.budget(level, level.budget)} · bot wins {rate}"
        painter.drawText(line.translated(0, 2 * line.height()), _LEFT, footer)
        painter.restore()

    def _paint_objectives(self, painter: QPainter, line: QRect, level: Level) -> None:
        room = QRect(line)
        for objective in level.objectives:
            count = f"{level.needed(objective):,}"
            width = _ICON + 2 + painter.fontMetrics().horizontalAdvance(count)
            if width > room.width():
                painter.drawText(room, _LEFT, "…")
                return
            art.objective_icon(level, objective).paint(
                painter, room.left(), room.top(), _ICON, room.height()
            )
            painter.drawText(room.adjusted(_ICON + 2, 0, 0, 0), _LEFT, count)
            room.setLeft(room.left() + width + 6)
