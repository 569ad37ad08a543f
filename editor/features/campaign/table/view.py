"""The table: choosing levels, opening them, and dragging them to another place."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from tilewright.editor.features.campaign.table.cells import Cells
from tilewright.editor.features.campaign.table.model import Column, LadderModel
from tilewright.editor.features.campaign.table.thumbnails import PICTURE
from tilewright.editor.ui import theme
from tilewright.solver.campaign.rows import Row

# In digits, in a narrow window and in a wide one. The last column takes the rest.
_TIGHT = (6, 24, 17, 11, 8, 13.5, 8, 15.5, 12.5)
_ROOMY = (7, 28, 24, 12.5, 9.5, 24, 9.5, 17, 14)
_LAST = 16
_EDGE, _SCROLL_MS = 24, 30


class LadderTable(QTableView):
    opened = Signal(str)  # a level's file
    moved = Signal(list, str)  # these files go before that one, or last if it is ""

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
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.levels.rows[place] for place in sorted(places)]

    def on_screen(self) -> list[Row]:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        return self.levels.rows[max(first, 0) : last + 1 or None]

    def choose(self, files: set[str]) -> None:
        spans: list[list[int]] = []
        for place, row in enumerate(self.levels.rows):
            if row.file in files:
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
        self._kept = {row.file for row in self.chosen}, self.verticalScrollBar().value()

    def _restore(self) -> None:
        files, scrolled = self._kept
        self.choose(files)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _open(self, place: int) -> None:
        if place >= 0:
            self.opened.emit(self.levels.rows[place].file)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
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
            following = self.levels.rows[gap : gap + 1]
            self.moved.emit(
                [row.file for row in self.chosen], following[0].file if following else ""
            )
        elif not dragged and (index := self.indexAt(press)).isValid():
            self.selectRow(index.row())
            if index.column() == Column.LEVEL:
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
        if self._pointer is None or not self.levels.in_order:
            return None
        y = self._pointer.y() + self.verticalOffset()
        gap = round(y / self.verticalHeader().defaultSectionSize())
        return max(0, min(gap, len(self.levels.rows)))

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
            if not self.levels.rows:
                painter.setPen(QColor(colours.muted))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.placeholder)
            elif (gap := self._gap()) is not None:
                y = gap * self.verticalHeader().defaultSectionSize() - self.verticalOffset()
                painter.fillRect(0, y - 2, area.width(), 3, QColor(colours.accent))
