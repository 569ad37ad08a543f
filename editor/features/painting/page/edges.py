"""The edges and corners of cells on the screen."""

from PySide6.QtCore import QLineF, QPointF

from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.engine.grid import Cell, Direction, Swap

_AT_A_CORNER, _LEFT_A_CORNER, _ON_AN_EDGE = 0.25, 0.62, 0.16  # in cells


def side_at(layout: BoardLayout, point: QPointF) -> Direction:
    """The nearest side of the cell under a point."""
    off = point - layout.rect(layout.nearest(point)).center()
    return max(Direction, key=lambda way: way.shift[0] * off.y() + way.shift[1] * off.x())


def is_on_edge(layout: BoardLayout, point: QPointF) -> bool:
    return _apart(layout, point, layout.rect(layout.nearest(point)).center()) > 0.5 - _ON_AN_EDGE


def corner_at(layout: BoardLayout, point: QPointF) -> Cell:
    """The nearest corner, named as the cell below it to the right."""
    row, col = layout.nearest(point + QPointF(layout.cell, layout.cell) / 2)
    return Cell(max(0, min(row, layout.rows)), max(0, min(col, layout.cols)))


def is_at_corner(layout: BoardLayout, point: QPointF) -> bool:
    return _apart(layout, point, layout.rect(corner_at(layout, point)).topLeft()) < _AT_A_CORNER


def next_corner(layout: BoardLayout, point: QPointF, last: Cell) -> Cell:
    """A hand that wavers does not leave its line: it must go most of the way to the next."""
    off, (row, col) = (point - layout.rect(last).topLeft()) / layout.cell, corner_at(layout, point)
    return Cell(
        row if abs(off.y()) > _LEFT_A_CORNER else last.row,
        col if abs(off.x()) > _LEFT_A_CORNER else last.col,
    )


def edge_line(layout: BoardLayout, edge: Swap) -> QLineF:
    middle = (layout.centre(*edge.a) + layout.centre(*edge.b)) / 2
    half = QPointF(edge.a.col == edge.b.col, edge.a.row == edge.b.row) * layout.cell * 0.45
    return QLineF(middle - half, middle + half)


def _apart(layout: BoardLayout, a: QPointF, b: QPointF) -> float:
    return max(abs(a.x() - b.x()), abs(a.y() - b.y())) / layout.cell
