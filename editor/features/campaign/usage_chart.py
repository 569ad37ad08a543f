"""Where each element is introduced, and how often it is used."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.plots.marks import qcolour
from tilewright.solver import wording
from tilewright.solver.campaign.rows import Row

_NAMES, _COUNTS, _PAD = 150, 180, 10
_TOP = 36  # room for the key
_LEAST_BIN = 4  # pixels
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class UsageChart(QWidget):
    """A strip for each element, in order of introduction, as dark as its use there is frequent."""

    opened = Signal(str)  # a level's file
    chosen = Signal(str)  # an element's name

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Where each element is introduced and used")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.uses: dict[str, list[int]] = {}  # the levels' indices
        self._rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        uses = defaultdict(list)
        for row in rows:
            for element in row.elements:
                uses[element].append(row.index)
        self._rows, self.uses = rows, dict(uses)
        self.setAccessibleDescription("\n".join(map(self._about, self.uses)))
        self.setMinimumHeight(self.sizeHint().height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(400, len(self.uses) * self._line + _TOP + _PAD)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 3

    @property
    def _step(self) -> float:
        """The width of a level."""
        return max(1, self.width() - _NAMES - _COUNTS) / max(1, len(self._rows))

    def _share(self, element: str) -> str:
        used = self.uses[element]
        return f"from {used[0] + 1:,}, in {wording.counted(len(used), 'level')}"

    def _about(self, element: str) -> str:
        first = self._rows[self.uses[element][0]]
        levels = wording.counted(len(self.uses[element]), "level")
        return f"{element}: introduced in {first.number}. {first.name}, and used in {levels}"

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), qcolour("field"))
            if not self.uses:
                painter.setPen(qcolour("muted"))
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "No level uses an element yet."
                )
            self._paint_key(painter)
            for place, element in enumerate(self.uses):
                strip = QRectF(0, _TOP + place * self._line, self.width(), self._line)
                if strip.intersects(QRectF(event.rect())):
                    self._paint_strip(painter, strip, element)
            starts = [b.index for a, b in pairwise(self._rows) if a.slot.episode != b.slot.episode]
            for start in starts if len(starts) * 4 * _LEAST_BIN < self.width() else ():
                border = QRectF(
                    _NAMES + start * self._step - 1, _TOP, 1, len(self.uses) * self._line
                )
                painter.fillRect(border, qcolour("muted", 0.5))

    def _paint_key(self, painter: QPainter) -> None:
        painter.setPen(qcolour("muted"))
        key = f"Levels 1 to {len(self._rows):,}. A dot marks where each is introduced."
        painter.drawText(QRectF(_NAMES, 0, self.width(), _TOP), Qt.AlignmentFlag.AlignVCenter, key)

    def _paint_strip(self, painter: QPainter, strip: QRectF, element: str) -> None:
        used, step, top, height = (
            self.uses[element],
            self._step,
            strip.top() + 2,
            strip.height() - 4,
        )
        name = widgets.fitted(painter.fontMetrics(), element, _NAMES - 2 * _PAD)
        painter.setPen(qcolour("text"))
        painter.drawText(QRectF(0, strip.top(), _NAMES - _PAD, strip.height()), _RIGHT, name)
        painter.setPen(qcolour("muted"))
        words = strip.adjusted(strip.width() - _COUNTS + _PAD, 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self._share(element))
        painter.fillRect(
            QRectF(_NAMES, top, step * len(self._rows), height), qcolour("border", 0.3)
        )
        size = math.ceil(_LEAST_BIN / step)  # levels to a bin
        for at, count in Counter(index // size for index in used).items():
            levels = min(size, len(self._rows) - at * size)
            box = QRectF(_NAMES + at * size * step, top, levels * step - (step > 6), height)
            painter.fillRect(box, qcolour("accent", 0.15 + 0.55 * count / levels))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(qcolour("field"))
        painter.setBrush(qcolour(1))
        painter.drawEllipse(QPointF(_NAMES + (used[0] + 0.5) * step, strip.center().y()), 5, 5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _at(self, point: QPoint) -> tuple[str, Row | None]:
        """The element, and the level near the pointer that uses it."""
        place = (point.y() - _TOP) // self._line
        if not 0 <= place < len(self.uses):
            return "", None
        element, across = list(self.uses)[place], (point.x() - _NAMES) / self._step - 0.5
        used = self.uses[element]
        after = bisect_left(used, across)
        nearest = min(used[max(0, after - 1) : after + 1], key=lambda index: abs(index - across))
        near = abs(nearest - across) <= max(0.5, _LEAST_BIN / self._step)
        return element, self._rows[nearest] if near else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        element, row = self._at(event.position().toPoint())
        if row is not None:
            self.opened.emit(row.file)
        elif element:
            self.chosen.emit(element)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        element, row = self._at(event.pos())
        click = f"Click to open {row.number}. {row.name}" if row else "Click to list its levels"
        tip = widgets.plain_tip(element and f"{wording.capitalised(self._about(element))}\n{click}")
        QToolTip.showText(event.globalPos(), tip, self)
        return True
