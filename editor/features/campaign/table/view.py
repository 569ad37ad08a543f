"""The table: choosing levels, opening them, and dragging them to another place."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from tilewright.editor.features.campaign.table.cells import Cells
from tilewright.editor.features.campaign.table.model import Column, LadderModel
from tilewright.editor.features.campaign.table.thumbnails import PICTURE
from tilewright.editor.frame.documents.outline import Heading, spot_before
from tilewright.editor.ui import theme
from tilewright.editor.ui.widgets.headings import fold_by_key
from tilewright.solver.campaign.rows import Row

# In digits, in a narrow window and in a wide one. The last column takes the rest.
_TIGHT = (6, 23, 15, 11, 9.5, 15, 8, 15.5, 12.5)
_ROOMY = (7, 28, 24, 12.5, 11, 24, 9.5, 17, 14)
_LAST = 22
_EDGE, _SCROLL_MS = 24, 30


def _name_of(key: str | Heading) -> str:
    return f"/{key.name}" if isinstance(key, Heading) else key  # no file's name has a slash


class LadderTable(QTableView):
    opened = Signal(str)  # a level's file
    moved = Signal(list, object)  # these files go to that Spot
    folded = Signal(str, bool)  # an episode

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Levels of the campaign")
        self.levels = LadderModel(self)
        self.placeholder = ""
        self.setModel(self.levels)
        self._cells = Cells(self.levels, self)
        self.setItemDelegate(self._cells)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        # Scrolling then moves the pixels that it has, and paints only the rows that come in.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._fitted: dict[int, int] = {}
        self._shape_headers()
        self._kept: tuple[set[str], int] = set(), 0
        self._press: QPoint | None = None
        self._pointer: QPoint | None = None  # while rows are dragged
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll_at_edge)
        self.levels.modelAboutToBeReset.connect(self._remember)
        self.levels.modelReset.connect(self._restore)
        self.doubleClicked.connect(lambda index: self._open(index.row()))

    def _shape_headers(self) -> None:
        metrics, across, down = self.fontMetrics(), self.horizontalHeader(), self.verticalHeader()
        down.hide()
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(max(PICTURE, 2 * metrics.height()) + 6)
        # With the table's own selection, a header asks about every row each time it is painted.
        across.setSelectionModel(QItemSelectionModel(self.levels, self))
        across.setStretchLastSection(True)
        across.setSortIndicator(Column.NUMBER, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The columns follow the window, but for those that have been dragged."""
        super().resizeEvent(event)
        digit = self.fontMetrics().horizontalAdvance("0")
        spare = self.viewport().width() / digit - sum(_TIGHT) - _LAST
        share = min(1, max(0, spare / (sum(_ROOMY) - sum(_TIGHT))))
        for column, (tight, roomy) in enumerate(zip(_TIGHT, _ROOMY, strict=True)):
            if self._fitted.get(column) in (None, self.columnWidth(column)):
                self._fitted[column] = round((tight + share * (roomy - tight)) * digit)
                self.setColumnWidth(column, self._fitted[column])

    @property
    def chosen(self) -> list[Row]:
        return self.levels.rows_at(self._chosen_places())

    def _chosen_places(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})

    def heading_at(self, place: int) -> Heading | None:
        return (
            line if place >= 0 and isinstance(line := self.levels.lines[place], Heading) else None
        )

    def on_screen(self) -> list[Row]:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        return self.levels.rows_at(range(len(self.levels.lines))[max(first, 0) : last + 1 or None])

    def choose(self, files: set[str]) -> None:
        spans: list[list[int]] = []
        for place, key in enumerate(self.levels.keys):
            if _name_of(key) in files:
                if spans and spans[-1][1] == place - 1:
                    spans[-1][1] = place
                else:
                    spans.append([place, place])
        selection, index = QItemSelection(), self.levels.index
        for first, last in spans:
            selection.select(index(first, 0), index(last, Column.PROBLEMS))
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if spans:
            self.selectionModel().setCurrentIndex(index(spans[0][0], Column.LEVEL), flag.NoUpdate)

    def _remember(self) -> None:
        self._end_drag()
        keys = self.levels.keys
        self._kept = (
            {_name_of(keys[it]) for it in self._chosen_places()},
            self.verticalScrollBar().value(),
        )

    def _restore(self) -> None:
        files, scrolled = self._kept
        self.choose(files)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _open(self, place: int) -> None:
        if place >= 0 and isinstance(file := self.levels.keys[place], str):
            self.opened.emit(file)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        heading = self.heading_at(self.currentIndex().row())
        if heading and (folded := fold_by_key(event, heading.folded)) is not None:
            self.folded.emit(heading.name, folded)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex().row())
        elif event.key() == Qt.Key.Key_Escape and self._pointer is not None:
            self._end_drag()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._press = point if plain and index.isValid() else None
        # Pressing on a chosen row keeps the others chosen, in case a drag follows.
        if self._press is None or not self.selectionModel().isSelected(index):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not event.buttons():
            over = self.indexAt(point).column() == Column.LEVEL
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if over else shapes.ArrowCursor)
        elif self._press is not None and (
            self._pointer is not None
            or (point - self._press).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._drag_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, dragged, gap = self._press, self._pointer is not None, self._gap()
        self._end_drag()
        if press is None:
            super().mouseReleaseEvent(event)
        elif gap is not None:
            files, model = [row.file for row in self.chosen], self.levels
            self.moved.emit(files, spot_before(model.pack, model.lines, gap, set(files)))
        elif not dragged and (index := self.indexAt(press)).isValid():
            self.selectRow(index.row())
            if heading := self.heading_at(index.row()):
                self.folded.emit(heading.name, not heading.folded)
            elif index.column() == Column.LEVEL:
                self._open(index.row())

    def _drag_to(self, point: QPoint) -> None:
        self._pointer, shapes = point, Qt.CursorShape
        allowed = self.levels.in_order
        self.viewport().setCursor(shapes.ClosedHandCursor if allowed else shapes.ForbiddenCursor)
        if allowed and not self._scroller.isActive():
            self._scroller.start()
        self.viewport().update()

    def _end_drag(self) -> None:
        self._press = self._pointer = None
        self._scroller.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def _gap(self) -> int | None:
        """Before which row the dragged ones would land."""
        if self._pointer is None or not self.levels.in_order or not self.chosen:
            return None
        y = self._pointer.y() + self.verticalOffset()
        gap = round(y / self.verticalHeader().defaultSectionSize())
        return max(0, min(gap, len(self.levels.lines)))

    def _scroll_at_edge(self) -> None:
        if self._pointer is not None:
            y, bar = self._pointer.y(), self.verticalScrollBar()
            beyond = min(0, y - _EDGE) + max(0, y - self.viewport().height() + _EDGE)
            if beyond:
                bar.setValue(bar.value() + beyond)
                self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours.panel))
        self._cells.thumbnails.begin_frame()
        super().paintEvent(event)
        if self._cells.thumbnails.owed:
            left, width = self.columnViewportPosition(Column.LEVEL), self.columnWidth(Column.LEVEL)
            self.viewport().update(left, 0, width, area.height())
        with QPainter(self.viewport()) as painter:
            if not self.levels.lines:
                painter.setPen(QColor(colours.muted))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.placeholder)
            elif (gap := self._gap()) is not None:
                y = gap * self.verticalHeader().defaultSectionSize() - self.verticalOffset()
                painter.fillRect(0, y - 2, area.width(), 3, QColor(colours.accent))
