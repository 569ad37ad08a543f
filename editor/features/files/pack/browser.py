"""The Pack panel: thumbnails and status."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QDropEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHBoxLayout,
    QListView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.files.pack.checking import Checks
from tilewright.editor.features.files.pack.episodes import Episodes
from tilewright.editor.features.files.pack.model import Index, PackModel
from tilewright.editor.frame.documents.outline import Heading, spot_before
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.headings import chevron, fold_by_key
from tilewright.solver.wording import counted

_PICTURE = 22
_ROW_COMMANDS = (
    ("add", "duplicate", "rename", "up", "down", "delete"),
    ("release", "unrelease", "begin_episode"),
)


class _Rows(QStyledItemDelegate):
    def __init__(self, view: "LevelList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, max(_PICTURE + 2, self._view.fontMetrics().height() + 6))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        row, colours = self._view.levels.summary(index), theme.colours()
        area: QRect = option.rect.adjusted(4, 0, -6, 0)
        box = QRect(area.left(), area.center().y() - _PICTURE // 2 + 1, _PICTURE, _PICTURE)
        painter.save()
        if heading := self._view.levels.heading(index):
            chevron(heading.folded).paint(painter, box.adjusted(2, 2, -2, -2))
        elif row.level is not None:
            picture = art.thumbnail(row.level, _PICTURE, ratio=self._view.devicePixelRatio())
            painter.drawPixmap(box.topLeft(), picture)
        area.adjust(_PICTURE + 6, 0, 0, 0)
        middle, right = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignRight
        brief = widgets.fitted(painter.fontMetrics(), row.brief, area.width() // 2)
        painter.setPen(QColor(getattr(colours, row.tone)))
        painter.drawText(area, right | middle, brief)
        area.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(f"{brief}  "), 0)
        font = painter.font()
        font.setBold(heading is not None)
        painter.setFont(font)
        painter.setPen(QColor(colours.text))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.drawText(
            area, middle, widgets.fitted(painter.fontMetrics(), row.title, area.width())
        )
        painter.restore()


class LevelList(QListView):
    delete_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.levels = PackModel(self)
        self.setModel(self.levels)
        self.setItemDelegate(_Rows(self))
        self.setAccessibleName("Levels of the pack")
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def chosen(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        places = {place for each in ranges for place in range(each.top(), each.bottom() + 1)}
        lines = (self.levels.lines[place] for place in sorted(places))
        return [line for line in lines if not isinstance(line, Heading)]

    def choose(self, rows: list[int]) -> None:
        """`rows` are in order. They are given to Qt as runs: one by one takes quadratic time."""
        rows = [self.levels.places[row] for row in rows if row in self.levels.places]
        runs, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _, row in pairs]
            runs.select(self.levels.index(run[0]), self.levels.index(run[-1]))
        self.selectionModel().select(runs, flag.ClearAndSelect)
        if rows:
            self.selectionModel().setCurrentIndex(self.levels.index(rows[0]), flag.NoUpdate)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out every row again, though none ever changes its size.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def event(self, event: QEvent) -> bool:
        # Here Delete means a level, whatever it means on the board.
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete:
            if event.type() == QEvent.Type.KeyPress:
                self.delete_pressed.emit()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        heading, pack = self.levels.heading(self.currentIndex()), self.levels.pack
        if heading and pack and (folded := fold_by_key(event, heading.folded)) is not None:
            pack.fold([heading.name], folded)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def dropEvent(self, event: QDropEvent) -> None:
        point = event.position().toPoint()
        index, row = self.indexAt(point), self.levels.rowCount()
        if index.isValid():
            row = index.row() + (point.y() > self.visualRect(index).center().y())
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)
        event.setDropAction(Qt.DropAction.IgnoreAction)
        if (pack := self.levels.pack) is not None:
            files = [self.levels.files[chosen] for chosen in self.chosen]
            pack.move(files, spot_before(pack.pack, self.levels.lines, row, set(files)))


class PackBrowser(QWidget):
    open_requested = Signal(int, bool)  # the row, and whether it is only being looked at

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._followed: Path | None = None  # the level in front, if it is of the pack
        self.list = LevelList()
        self.list.levels.checks = checks = Checks(bench.jobs, self)
        checks.found.connect(self.list.viewport().update)
        self._count = widgets.label(role="muted")
        self._empty = widgets.label("No levels yet. Add one with + above.", "muted", wrap=True)
        self._empty.setContentsMargins(4, 4, 4, 4)
        head = QHBoxLayout()
        head.setContentsMargins(4, 0, 0, 0)
        head.setSpacing(0)
        head.addWidget(self._count, 1)
        for command_id in ("pack.add", "pack.duplicate", "pack.delete", "pack.undo"):
            head.addWidget(widgets.tool_button(bench.commands[command_id]))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 2)
        column.setSpacing(2)
        column.addLayout(head)
        column.addWidget(self._empty)
        column.addWidget(self.list, 1)
        self.setFocusProxy(self.list)
        self._menu = QMenu(self)
        for section in _ROW_COMMANDS:
            self._menu.addActions([bench.commands[f"pack.{name}"] for name in section])
            self._menu.addSeparator()
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._activated)
        self.list.delete_pressed.connect(bench.commands["pack.delete"].trigger)
        self.list.selectionModel().selectionChanged.connect(bench.commands.refresh)
        bench.pack_changed.connect(self._follow_pack)
        bench.document_changed.connect(self._follow_document)
        bench.tabs.retitled.connect(self._follow_file)
        self._follow_pack()

    def _follow_pack(self) -> None:
        if self._bench.pack is not None:
            self._bench.pack.changed.connect(self._refresh)
            self._bench.pack.folds_changed.connect(self._refresh)
        self.list.clearSelection()
        self._refresh()
        self._follow_document()

    def _refresh(self) -> None:
        pack, levels = self._bench.pack, self.list.levels
        chosen = {levels.files[row] for row in self.list.chosen}
        place, scrolled = self.list.currentIndex().row(), self.list.verticalScrollBar().value()
        levels.show_pack(pack)
        self.list.doItemsLayout()
        # After a deletion the arrows go on from the gap, and not from the first level.
        gap = levels.index(min(place, len(levels.lines) - 1))
        self.list.selectionModel().setCurrentIndex(gap, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.list.verticalScrollBar().setValue(scrolled)
        self.list.choose([row for row, file in enumerate(levels.files) if file in chosen])
        self._follow_file()
        self._empty.setVisible(not levels.files)
        if pack is not None:
            self._bench.panels.set_title("pack", widgets.menu_text(pack.pack.name))
            self._count.setText(counted(len(pack), "level"))
            self._count.setToolTip(widgets.plain_tip(str(pack.folder)))

    def _file_in_front(self) -> Path | None:
        document = self._bench.document
        return document.path if document and self._bench.row_of(document) is not None else None

    def _follow_file(self) -> None:
        """After a Save As, Rename and Delete must not act on the file that was left."""
        pack, levels = self._bench.pack, self.list.levels
        behind = pack is not None and len(pack) != len(levels.files)  # `_refresh` is to come
        if self._file_in_front() != self._followed and not behind:
            self._follow_document()

    def _follow_document(self) -> None:
        self._followed = self._file_in_front()
        if self._bench.document is not None:
            row, pack = self._bench.row_of(self._bench.document), self._bench.pack
            if pack is not None and row is not None:
                pack.fold([pack.pack.entries[row].episode], False)
            self.list.choose([] if row is None else [row])

    def _clicked(self, index: Index) -> None:
        if QApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier:
            self._open(index, preview=True)

    def _activated(self, index: Index) -> None:
        if not self.list.levels.heading(index):  # a click has folded it already
            self._open(index, preview=False)

    def _open(self, index: Index, preview: bool) -> None:
        if not isinstance(line := self.list.levels.lines[index.row()], Heading):
            self.open_requested.emit(line, preview)
        elif self._bench.pack is not None:
            self._bench.pack.fold([line.name], not line.folded)

    def _show_menu(self, point: QPoint) -> None:
        heading = self.list.levels.heading(self.list.indexAt(point))
        menu = self._bench.service(Episodes).menu(heading.name, self) if heading else self._menu
        menu.popup(self.list.viewport().mapToGlobal(point))
