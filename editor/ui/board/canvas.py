"""A board that stands still: pieces, queues, rulers and overlays, with zoom and pan."""

from collections import Counter
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QHideEvent,
    QImage,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tilewright.editor.ui import theme
from tilewright.editor.ui.board import scenery
from tilewright.editor.ui.board.layout import BESIDE, BoardLayout
from tilewright.editor.ui.board.overlays import Overlay
from tilewright.editor.ui.board.stage import Scenes, Stage
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art import describe
from tilewright.resources.art.ground import open_cells
from tilewright.resources.art.lanes import Lane, lanes
from tilewright.resources.art.layers import Layer

QUEUE_ROWS = 4
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}
_ZOOM_STEP = 1.2
_NOTCH = 120  # of a mouse wheel, in Qt's eighths of a degree
_NOTHING = Level(("...",) * 3)


class BoardCanvas(QWidget):
    free_slots = 0  # left between a queue and its name

    queue_clicked = Signal(int)  # its column
    lane_clicked = Signal(object)  # the spawn point of a queue that lies beside the board

    def __init__(
        self,
        parent: QWidget | None = None,
        *,
        rulers: bool = True,
        queues: bool = True,
        navigable: bool = True,
        see_through: bool = False,
    ) -> None:
        super().__init__(parent)
        self.level = _NOTHING
        self.position = Position.painted(_NOTHING)
        self.drawn = Counter[Cell]()  # how much of each spawn point's queue is used up
        self._lanes: list[Lane] = []
        self.pointed: Cell | None = None  # the cell or slot under the mouse
        self.hidden = set[Layer]() if queues else {Layer.QUEUES}
        self._rulers, self._navigable, self._see_through = rulers, navigable, see_through
        self._overlays: dict[str, Overlay] = {}
        self._cover: str | None = None
        self._queue_from = 0
        self._wheel = 0  # turned, but not yet a whole notch
        self._camera: BoardLayout | None = None  # None: fitted to the widget
        self._grip: QPointF | None = None  # from the board's corner to the mouse, while panning
        self._backdrop: tuple[object, QImage] | None = None
        self._scenes = Scenes()
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not see_through)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)
        self.setAccessibleName("Board")
        theme.changed().connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(480, 480)

    def show_level(self, level: Level) -> None:
        self.show_position(level, Position.painted(level))

    def show_position(
        self, level: Level, position: Position, drawn: Mapping[Cell, int] | None = None
    ) -> None:
        if (level.rows, level.cols) != (self.level.rows, self.level.cols):
            self._camera = self.pointed = None
        self.level, self.position, self.drawn = level, position, Counter(drawn)
        self._lanes = self.lanes_of(level)
        self.scroll_queues(0)

    def set_covered(self, covered: bool, text: str = "") -> None:
        """Hide everything but the ground, as a paused game does."""
        self._cover = text if covered else None
        self.update()

    @property
    def covered(self) -> bool:
        return self._cover is not None

    def hide_layers(self, layers: Iterable[Layer]) -> None:
        """All others show."""
        self.hidden = set(layers)
        self.update()

    def show_default_flow(self, shown: bool) -> None:
        """Draw the default spawn points and exits even on a level where they go without saying."""
        self._scenes.defaults = shown
        self.update()

    def set_overlay(self, name: str, overlay: Overlay | None, *, lowest: bool = False) -> None:
        self._overlays.pop(name, None)
        if overlay is not None:
            new = {name: overlay}
            self._overlays = new | self._overlays if lowest else self._overlays | new
        self.update()

    def overlay(self, name: str) -> Overlay | None:
        return self._overlays.get(name)

    @property
    def lanes(self) -> list[Lane]:
        """Each with what its spawn point has still to draw."""
        return [it._replace(queue=it.queue[self.drawn[it.spawn] :]) for it in self._lanes]

    @property
    def queues(self) -> dict[int, str]:
        """What each column has still to draw."""
        return {it.line: it.queue for it in self.lanes if it.side is Direction.UP}

    def lanes_of(self, level: Level) -> list[Lane]:
        return lanes(level)

    def queue_length(self, side: Direction = Direction.UP) -> int:
        """How many slots there are to show on a side of the board."""
        return max((len(it.queue) for it in self._lanes if it.side is side), default=0)

    def scroll_queues(self, slots: int) -> None:
        longest = max(map(self.queue_length, Direction))
        self._queue_from = max(0, min(self._queue_from + slots, longest - QUEUE_ROWS))
        self.update()

    def lane_at(self, point: QPointF) -> Lane | None:
        """Among those that lie beside or below the board."""
        grid = self.grid
        beside = (it for it in self._lanes if it.side is not Direction.UP)
        return next((it for it in beside if grid.lane(it.side, it.line).contains(point)), None)

    @property
    def grid(self) -> BoardLayout:
        most = 0 if Layer.QUEUES in self.hidden else QUEUE_ROWS
        level, room, camera = self.level, QSizeF(self.size()), self._camera
        layout = BoardLayout(
            level.rows,
            level.cols,
            min(self.queue_length(), most),
            self._queue_from,
            self._rulers,
            self.devicePixelRatioF(),
            beside=tuple(min(self.queue_length(side), most) for side in BESIDE),
        )
        if camera is None:
            return layout.fitted(room)
        return layout.placed(camera.cell, camera.left, camera.top, room)

    def cell_rect(self, cell: Cell) -> QRectF:
        return self.grid.rect(cell)

    def cell_at(self, point: QPointF) -> Cell | None:
        cell = self.grid.nearest(point)
        return cell if cell in self.level else None

    def zoom_in(self) -> None:
        self._zoom(_ZOOM_STEP, QRectF(self.rect()).center())

    def zoom_out(self) -> None:
        self._zoom(1 / _ZOOM_STEP, QRectF(self.rect()).center())

    def zoom_to_fit(self) -> None:
        self._camera = None
        self.update()

    def _zoom(self, factor: float, about: QPointF) -> None:
        if factor != 1:
            self._camera = self.grid.zoomed(factor, about, QSizeF(self.size()))
            self.update()

    def pan(self, by: QPointF) -> None:
        grid, room = self.grid, QSizeF(self.size())
        self._camera = grid.placed(grid.cell, grid.left + by.x(), grid.top + by.y(), room)
        self.update()

    def reveal(self, cell: Cell) -> None:
        """Scroll and pan as little as brings a cell or slot into view."""
        if cell.row < 0:
            above = -1 - cell.row - self._queue_from
            self.scroll_queues(min(above, 0) + max(above - QUEUE_ROWS + 1, 0))
        rect = self.cell_rect(cell)
        across = max(-rect.left(), 0) - max(rect.right() - self.width(), 0)
        down = max(-rect.top(), 0) - max(rect.bottom() - self.height(), 0)
        if self._camera is not None and (across or down):
            self.pan(QPointF(across, down))

    def announce(self, cell: Cell) -> None:
        """Tell a screen reader what the keyboard's cursor is on."""
        self.setAccessibleDescription(f"{cell}: {describe(self.level, self.position, cell)}")

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._navigable:
            event.ignore()
            return
        turned = event.angleDelta().y()
        plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        spot = self.grid.at(event.position())
        if plain and ((spot is not None and spot.row < 0) or self.lane_at(event.position())):
            self._wheel += turned
            notches = int(self._wheel / _NOTCH)
            self._wheel -= notches * _NOTCH
            self.scroll_queues(notches)
        elif plain and event.phase() is not Qt.ScrollPhase.NoScrollPhase:  # a trackpad
            self.pan(QPointF(event.pixelDelta()))
        else:
            self._zoom(_ZOOM_STEP ** (turned / _NOTCH), event.position())
        self.point_at(self.grid.at(event.position()))

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture
            and self._navigable
        ):
            self._zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    @property
    def panning(self) -> bool:
        return self._grip is not None

    def grip(self, point: QPointF) -> None:
        """Pan with the mouse until its button comes up."""
        self._grip = point - self.grid.board.topLeft()
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.grid.at(event.position())
        if event.button() is Qt.MouseButton.MiddleButton and self._navigable:
            self.grip(event.position())
        elif event.button() is Qt.MouseButton.LeftButton and spot is not None and spot.row < 0:
            self.queue_clicked.emit(spot.col)
        elif event.button() is Qt.MouseButton.LeftButton and (
            lane := self.lane_at(event.position())
        ):
            self.lane_clicked.emit(lane.spawn)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.pan(event.position() - self._grip - self.grid.board.topLeft())
        self.point_at(self.grid.at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._grip = None
            self.unsetCursor()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def point_at(self, spot: Cell | None) -> None:
        if spot != self.pointed:
            self.pointed = spot
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            stage = Stage(
                painter, self.grid, self.level, self.hidden, theme.colours(), self._scenes
            )
            painter.drawImage(0, 0, self._ground(stage))
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self._cover is not None:
                stage.caption(self._cover, stage.layout.board.center(), 28)
            elif self.level is not _NOTHING:
                self._paint_all(stage)

    def _ground(self, stage: Stage) -> QImage:
        cells = open_cells(self.level.board)
        key = self.size(), stage.layout, cells, stage.colours, self._see_through
        if self._backdrop is None or self._backdrop[0] != key:
            self._backdrop = key, scenery.backdrop(*key)
        return self._backdrop[1]

    def hideEvent(self, event: QHideEvent) -> None:
        self._backdrop = None  # megabytes for each open tab

    def _paint_all(self, stage: Stage) -> None:
        scenery.paint_queues(stage, self.lanes, self.free_slots)
        self.paint_pieces(stage)
        scenery.paint_core_inlets(stage)
        if self._rulers:
            scenery.paint_rulers(stage, self.marked())
        for overlay in self._overlays.values():
            overlay.paint(stage)
        self.paint_front(stage)

    def paint_pieces(self, stage: Stage) -> None:
        stage.standing(self.position)

    def paint_front(self, stage: Stage) -> None:
        """For subclasses: what lies over the overlays."""

    def marked(self) -> Cell | None:
        """The cell whose row and column the rulers pick out."""
        return self.pointed
