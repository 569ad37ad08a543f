"""The key above a plot. It wraps like text, so it never covers the data."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tilewright.editor.ui.plots.items import pen
from tilewright.editor.ui.plots.marks import Bars, Line, Mark, Points, Rule, qcolour

_MARGIN, _SWATCH, _GAP = 8, 22, 14


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._marks: list[Line | Points | Bars] = []
        self._fit()

    def show_marks(self, marks: Sequence[Mark]) -> None:
        named = {mark.name: mark for mark in marks if not isinstance(mark, Rule) and mark.name}
        self._marks = list(named.values())
        self.setAccessibleName(f"Legend: {', '.join(named)}")
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark, box in zip(self._marks, self._boxes(), strict=True):
                _paint_swatch(painter, mark, QPointF(box.left() + 8, box.center().y()))
                painter.setPen(qcolour("text"))
                painter.drawText(
                    box.adjusted(_SWATCH, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, mark.name
                )

    def _boxes(self) -> Iterator[QRectF]:
        metrics = self.fontMetrics()
        left, top, height = _MARGIN, 4, metrics.height() + 2
        for mark in self._marks:
            width = _SWATCH + metrics.horizontalAdvance(mark.name) + 2
            if left > _MARGIN and left + width > self.width():
                left, top = _MARGIN, top + height
            yield QRectF(left, top, width, height)
            left += width + _GAP

    def _fit(self) -> None:
        self.setFixedHeight(round(max((box.bottom() for box in self._boxes()), default=0)))


def _paint_swatch(painter: QPainter, mark: Line | Points | Bars, centre: QPointF) -> None:
    if isinstance(mark, Line):
        painter.setPen(pen(mark.colour, 2, dashed=mark.dashed))
        painter.drawLine(centre - QPointF(8, 0), centre + QPointF(8, 0))
        return
    colour = next(iter(mark.colours()), 0)
    painter.setPen(pen(colour, 1.5))
    painter.setBrush(qcolour("field" if isinstance(mark, Points) and mark.hollow else colour))
    radius = 4 if isinstance(mark, Points) else 1
    painter.drawRoundedRect(QRectF(centre.x() - 4, centre.y() - 4, 8, 8), radius, radius)
