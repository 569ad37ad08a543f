"""The grid of charges by charges, in which each cell shows what that pair hits."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.icons import kind_icon
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.diagrams import effect_icon
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.charge import Call
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import explain_pair
from tilewright.solver.wording import capitalised

Halves = tuple[str, str | None]  # a charge, and another or a tile
_CELL_SIDES = 20, 36
_MARGINS = 40  # of the card around the grid


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: QTableWidget) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        colours, now, room = theme.colours(), self._grid.currentIndex(), option.rect
        heads_it = (index.row(), index.column()) in ((0, now.column()), (now.row(), 0))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index == now or heads_it:
            painter.setPen(Qt.PenStyle.NoPen if heads_it else QPen(QColor(colours.accent), 2))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(room.adjusted(1, 1, -1, -1), 4, 4)
        if icon := index.data(Qt.ItemDataRole.DecorationRole):
            icon.paint(painter, room.adjusted(3, 3, -3, -3))
        elif index.row() and index.column():
            painter.setPen(QColor(colours.disabled))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, "·")
        painter.restore()


class PairTable(Sheet):
    chosen = Signal(object)  # Halves
    switched = Signal(bool)  # whether the chosen pair has a line
    reversed = Signal()  # which of its halves is first

    def __init__(self) -> None:
        super().__init__()
        self._charges: list[str] = []
        self.card("When two are swapped")
        grid = self.grid = self.field(QTableWidget(), "Pair table")
        grid.setItemDelegate(_Cells(grid))
        grid.setTabKeyNavigation(False)
        grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        grid.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in self._headers():
            header.hide()
            header.setMinimumSectionSize(_CELL_SIDES[0])
        grid.currentCellChanged.connect(self._choose)
        lines = column(grid)
        lines.setAlignment(grid, Qt.AlignmentFlag.AlignHCenter)
        self.add_row("table", None, lines)
        self._own = self.switch("Has an effect of its own", self.switched.emit)
        self.add_row("own", "This pair", self._own)
        self._lead = self.choice("Which half leads", self._lead_with)
        self.add_row("lead", "", self._lead)

    def show_table(self, rulebook: Rulebook, shown: Halves, faults: dict[str, str]) -> None:
        self._charges = list(rulebook.charges)
        heads = [(art.charge_icon(it, rulebook), rulebook.charge_name(it)) for it in self._charges]
        across: list[str | None] = [*self._charges, None]
        self.grid.blockSignals(True)
        self.grid.setRowCount(len(heads) + 1)
        self.grid.setColumnCount(len(across) + 1)
        self._put(0, 0, None, "")
        for col, head in enumerate([*heads, (kind_icon("R", rulebook), "any tile")], 1):
            self._put(0, col, *head)
        for row, (first, head) in enumerate(zip(self._charges, heads, strict=True), 1):
            self._put(row, 0, *head)
            for col, second in enumerate(across, 1):
                if pair := rulebook.pair(first, second):
                    self._put(row, col, effect_icon(pair.effect), explain_pair(pair, rulebook))
                else:
                    other = rulebook.charge_name(second) if second else "a tile"
                    self._put(row, col, None, f"{head[1]} with {other}: no effect of its own")
        self.grid.setCurrentCell(*(across.index(half) + 1 for half in shown))
        self.grid.blockSignals(False)
        self.grid.viewport().update()
        self._fit()
        self._show_line(rulebook, shown, faults)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def minimumSizeHint(self) -> QSize:
        """The grid follows the room that there is, and does not ask for any."""
        return QSize(0, super().minimumSizeHint().height())

    def _show_line(self, rulebook: Rulebook, shown: Halves, faults: dict[str, str]) -> None:
        line = rulebook.pair(*shown)
        self._own.setChecked(line is not None)
        ordered = False
        if line is not None and line.second is not None and line.second != line.first:
            by_kind = line.effect.calls is Call.KIND
            kinded = not all(map(rulebook.kindless, line.halves))
            ordered = (by_kind and kinded) or line.effect.calls is Call.PATH
            halves = (line.second, line.first) if by_kind else (line.first, line.second)
            options = [
                (capitalised(rulebook.charge_name(it)), bool(n), art.charge_icon(it, rulebook))
                for n, it in enumerate(halves)
            ]
            self._lead.show_options(options, False)
            self.set_caption("lead", "Takes the kind of" if by_kind else "Goes the way of")
        self.show_rows(lambda name: ordered or name != "lead", faults)

    def _headers(self) -> tuple[QHeaderView, QHeaderView]:
        return self.grid.horizontalHeader(), self.grid.verticalHeader()

    def _fit(self) -> None:
        grid, (least, most) = self.grid, _CELL_SIDES
        side = max(least, min(most, (self.width() - _MARGINS) // max(1, grid.columnCount())))
        for header in self._headers():
            header.setDefaultSectionSize(side)
        grid.setFixedSize(side * grid.columnCount() + 2, side * grid.rowCount() + 2)

    def _put(self, row: int, col: int, icon: QIcon | None, words: str) -> None:
        if (item := self.grid.item(row, col)) is None:
            self.grid.setItem(row, col, item := QTableWidgetItem())
        item.setData(Qt.ItemDataRole.DecorationRole, icon)
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        item.setToolTip(widgets.plain_tip(capitalised(words)))
        item.setFlags(Qt.ItemFlag.ItemIsEnabled if row and col else Qt.ItemFlag.NoItemFlags)

    def _choose(self, row: int, col: int) -> None:
        if row > 0 and col > 0:
            self.chosen.emit((self._charges[row - 1], [*self._charges, None][col - 1]))

    def _lead_with(self, other: bool) -> None:
        if other:
            self.reversed.emit()
