"""The plot widget: a legend over a canvas, with read-outs, clicks and pictures."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QToolTip, QVBoxLayout, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.plots.canvas import Canvas
from tilewright.editor.ui.plots.items import floats
from tilewright.editor.ui.plots.legend import Legend
from tilewright.editor.ui.plots.marks import Axis, Bars, Items, Line, Mark, Numbers, qcolour
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import explain

_REACH = 10  # pixels from a point within which the pointer is on it
_PICTURE_SCALE = 2
_DRAW_MS = 30  # drawing takes most of a frame, so it keeps out of the one that asked for it
_BARE_AXIS = Axis()


class Plot(QWidget):
    clicked = Signal(str, int)  # the key of some points or bars, and which of them
    x_clicked = Signal(float)

    def __init__(
        self,
        title: str,
        *,
        x: Axis = _BARE_AXIS,
        y: Axis = _BARE_AXIS,
        legend: bool = True,
        zoom: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.marks: tuple[Mark, ...] = ()
        self._x, self._y, self._has_legend = x, y, legend
        self._pressed_at = QPointF()
        self._keyed_place = -1
        self._drawn = Canvas(zoom)
        self._behind = False
        self._due = QTimer(self, singleShot=True, interval=_DRAW_MS)
        self._due.timeout.connect(self._catch_up)
        self._legend = Legend()
        self._message = widgets.label("", role="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._canvas.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.widget.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.canvas: QWidget = self._canvas.widget.viewport()
        self.canvas.installEventFilter(self)

        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(0)
        column.addWidget(self._legend)
        column.addWidget(self._canvas.widget, 1)
        column.addWidget(self._message, 1)
        self.setMinimumSize(160, 110)
        self.setAccessibleName(title)
        self._canvas.widget.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, run in (("Copy as Picture", self._copy), ("Save as Picture…", self._save_as)):
            action = QAction(text, self)
            action.triggered.connect(run)
            self.addAction(action)
        theme.changed().connect(self._redraw)
        theme.changed().connect(self._catch_up)
        self.clear()

    def draw(self, *marks: Mark, x: Axis | None = None, y: Axis | None = None) -> None:
        """Show these marks in place of the last ones. Later marks lie over earlier ones."""
        self.marks, self._x, self._y = marks, x or self._x, y or self._y
        self._message.clear()
        self._redraw()

    def clear(self, message: str = "") -> None:
        self.marks = ()
        self._message.setText(message)
        self._redraw()

    def place(self, x: float, y: float) -> QPoint:
        """Where a value lies in `canvas`."""
        across, down = self._canvas.pixels([x], [y])
        return QPoint(round(across[0]), round(down[0]))

    def picture(self) -> QImage:
        """The plot as it is shown, under its title."""
        heading = 2 * self.fontMetrics().height()
        size = self.rect().adjusted(0, 0, 0, heading).size() * _PICTURE_SCALE
        image = QImage(size, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_SCALE)
        image.fill(qcolour("field"))
        with QPainter(image) as painter:
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(qcolour("text"))
            box = QRectF(12, 0, self.width(), heading)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, self.accessibleName())
            self._canvas.ring([], [])
            for part in (self._legend, self.canvas):
                corner = part.mapTo(self, QPoint(0, heading))
                part.render(painter, corner, renderFlags=QWidget.RenderFlag.DrawChildren)
        return image

    def save_picture(self, path: Path) -> None:
        buffer = QBuffer()
        self.picture().save(buffer, "PNG")  # type: ignore[call-overload]
        write_atomic(path, bytes(buffer.data().data()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(qcolour("accent" if self.hasFocus() else "border"))
            painter.setBrush(qcolour("field"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places = [(mark, i) for mark in self._items() if mark.key for i in range(len(mark.x))]
        key = Qt.Key(event.key())
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key)
        if places and step:
            self._keyed_place = min(max(self._keyed_place + step, 0), len(places) - 1)
            mark, index = places[self._keyed_place]
            spot = self.place(*(values[index] for values in _tops(mark)))
            self._point_at(mark, index, spot)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and 0 <= self._keyed_place < len(places):
            mark, index = places[self._keyed_place]
            self.clicked.emit(mark.key, index)
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._canvas.ring([], [])
        elif event.type() == QEvent.Type.Show:
            self._catch_up()
        elif isinstance(event, QMouseEvent):
            at, left = event.position(), event.button() == Qt.MouseButton.LeftButton
            match event.type():
                case QEvent.Type.MouseMove:
                    self._hover(at)
                case QEvent.Type.MouseButtonPress:
                    self._pressed_at = at
                case QEvent.Type.MouseButtonRelease if left:
                    if (at - self._pressed_at).manhattanLength() < _REACH:
                        self._click(at)
                case QEvent.Type.MouseButtonDblClick:
                    self._canvas.reset_zoom()
        # The scene has no tooltips of its own, and would hide the read-out to show none.
        return event.type() == QEvent.Type.ToolTip

    def _redraw(self) -> None:
        self._behind = True
        if not self._due.isActive():
            self._due.start()
        self._drawn.widget.setVisible(bool(self.marks))
        self._message.setVisible(not self.marks)
        self._legend.show_marks(self.marks if self._has_legend else ())

    def _catch_up(self) -> None:
        if self._behind:
            self._behind = False
            self._drawn.draw(self.marks, self._x, self._y)
            self._drawn.ring([], [])

    @property
    def _canvas(self) -> Canvas:
        self._catch_up()
        return self._drawn

    def _items(self) -> list[Items]:
        return [mark for mark in self.marks if isinstance(mark, Items) and len(mark.x)]

    def _item_at(self, pixel: QPointF) -> tuple[Items, int] | None:
        value = self._canvas.value_at(pixel)
        for mark in sorted(self._items(), key=lambda mark: (not mark.key, isinstance(mark, Bars))):
            if isinstance(mark, Bars):
                along = value.y() if mark.horizontal else value.x()
                distance, reach = abs(floats(mark.x) - along), mark.width / 2
            else:
                across, down = self._canvas.pixels(mark.x, mark.y)
                distance, reach = np.hypot(across - pixel.x(), down - pixel.y()), _REACH
            nearest = int(np.argmin(np.nan_to_num(distance, nan=np.inf)))
            if distance[nearest] <= reach:
                return mark, nearest
        return None

    def _click(self, pixel: QPointF) -> None:
        found = self._item_at(pixel)
        if found and found[0].key:
            self.clicked.emit(found[0].key, found[1])
        elif self._canvas.area().contains(pixel):
            self.x_clicked.emit(self._canvas.value_at(pixel).x())

    def _hover(self, pixel: QPointF) -> None:
        inside = self._canvas.area().contains(pixel)
        found = self._item_at(pixel) if inside else None
        shapes = Qt.CursorShape
        self.canvas.setCursor(
            shapes.PointingHandCursor if found and found[0].key else shapes.ArrowCursor
        )
        if found:
            self._point_at(*found, pixel.toPoint())
        elif inside:
            self._read_lines(pixel)
        else:
            self._canvas.ring([], [])
            QToolTip.hideText()

    def _point_at(self, mark: Items, index: int, pixel: QPoint) -> None:
        x, y = (values[index] for values in _tops(mark))
        self._canvas.ring([x], [y])
        plain = f"{self._x.text(x)}: {self._y.text(y)}"
        self._tell(mark.tips[index] if mark.tips else plain, pixel)

    def _read_lines(self, pixel: QPointF) -> None:
        """Each line's value at its x nearest to the pointer."""
        wanted = self._canvas.value_at(pixel).x()
        xs, ys, rows = [], [], []
        for line in self.marks:
            if isinstance(line, Line) and len(line.x) and not line.faint:
                index = int(np.argmin(abs(floats(line.x) - wanted)))
                if np.isfinite(line.y[index]):
                    xs.append(line.x[index])
                    ys.append(line.y[index])
                    rows.append(f"{line.name or self._y.label}: {self._y.text(ys[-1])}")
        self._canvas.ring(xs, ys)
        if rows:
            nearest = min(xs, key=lambda x: abs(x - wanted))
            heading = f"{self._x.label}: {self._x.text(nearest)}"
            self._tell("\n".join([heading, *rows]), pixel.toPoint())

    def _tell(self, text: str, pixel: QPoint) -> None:
        self.setAccessibleDescription(text)
        QToolTip.showText(self.canvas.mapToGlobal(pixel), widgets.plain_tip(text), self.canvas)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.picture())

    def _save_as(self) -> None:
        if path := widgets.choose_save(self, "Save as Picture", "plot.png", "PNG (*.png)"):
            try:
                self.save_picture(path)
            except (OSError, ValueError) as error:
                widgets.tell(self, "Not Saved", explain(error))


def _tops(mark: Items) -> tuple[Numbers, Numbers]:
    """Where each point, or the end of each bar, is in the plot."""
    return (mark.y, mark.x) if isinstance(mark, Bars) and mark.horizontal else (mark.x, mark.y)
